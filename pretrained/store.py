"""Folders of converted weights, each written once and listed in a manifest."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from pretrained.errors import WeightsError

MANIFEST = "speech2title.json"


def fingerprint(source: Path) -> str:
    """A name for the conversion of a user's own folder, which changes when its weights do."""
    files = [(path, path.stat()) for path in sorted(source.resolve().glob("model*.safetensors"))]
    facts = [(str(path), stat.st_size, stat.st_mtime_ns) for path, stat in files]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Store:
    """Where one network's conversions are kept, and the version of their format."""

    network: str
    version: int

    @property
    def home(self) -> Path:
        from platformdirs import user_cache_path

        chosen = os.environ.get("SPEECH2TITLE_WEIGHTS")
        usual = user_cache_path("speech2title", appauthor=False) / self.network.lower()
        return Path(chosen) if chosen else usual

    def folder(self, name: str) -> Path:
        return self.home / f"{name}-v{self.version}"

    def is_whole(self, folder: Path) -> bool:
        try:
            manifest = json.loads((folder / MANIFEST).read_text("utf-8"))
            return manifest["version"] == self.version and all(
                (folder / name).stat().st_size == size for name, size in manifest["sizes"].items()
            )
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            return False

    def checked(self, folder: Path) -> Path:
        """A converted folder that the user named."""
        if not self.is_whole(folder):
            raise WeightsError(f"{folder}: is incomplete or from another release; fetch it again")
        return folder

    def build(self, folder: Path, source: Path, write: Callable[[Path, Path], None]) -> Path:
        """Fill the folder under a lock and beside its place, so that no run sees half of it."""
        from filelock import FileLock

        if self.is_whole(folder):
            return folder
        partial = folder.with_name(f"{folder.name}.partial")
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{folder}.lock"):
                if self.is_whole(folder):
                    return folder
                for stale in (partial, folder):
                    shutil.rmtree(stale, ignore_errors=True)
                partial.mkdir()
                write(source, partial)
                sizes = {path.name: path.stat().st_size for path in partial.iterdir()}
                manifest = {"version": self.version, "sizes": sizes}
                (partial / MANIFEST).write_text(json.dumps(manifest))
                return partial.rename(folder)
        except OSError as error:
            raise WeightsError(
                f"{folder}: {self.network}'s weights can't be stored ({error.strerror}); "
                "make room, or set SPEECH2TITLE_WEIGHTS to another folder"
            ) from error
