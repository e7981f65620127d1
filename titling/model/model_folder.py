"""A model on disk: `model.json`, which lists checksummed files in a folder beside it.

Replacing `model.json` switches from one whole model to the next in a single step.
"""

import hashlib
import io
import json
import lzma
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from titling.title import ModelError

FORMAT = 2
MANIFEST = "model.json"
MOST_UNPACKED_BYTES = 2 << 30
_BUILDING = "parts-building"
_LOCK = "training.lock"
_PARTS_FOLDER = re.compile(r"parts-(?:[0-9a-f]{12}|building)")
_PART_NAME = re.compile(r"(?:\w[\w-]*/)*\w[\w.-]*")
_FACTS = {"language": str, "segmenter": str, "figures_only": bool, "topics": list, "stories": int}


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _damaged(folder: Path, cause: str) -> ModelError:
    return ModelError(f"{folder}: the model is damaged ({cause}); copy or train it again")


def _read_manifest(folder: Path) -> dict[str, Any]:
    if not (folder / MANIFEST).is_file():
        raise ModelError(
            f"{folder}: no model is here ({MANIFEST} is missing); build one with train"
        )
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] > FORMAT:
            raise ModelError(
                f"{folder}: the model is from a newer release (format {manifest['format']}); "
                "upgrade speech2title"
            )
        whole = (
            all(isinstance(manifest["facts"][name], kind) for name, kind in _FACTS.items())
            and _PARTS_FOLDER.fullmatch(manifest["parts"])
            and all(_PART_NAME.fullmatch(name) for name, _ in manifest["checksums"].items())
            and manifest["parts"] == _parts_name(manifest["facts"], manifest["checksums"])
        )
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        whole = False
    if not whole:
        raise _damaged(folder, f"{MANIFEST} can't be read")
    return manifest


def _parts_name(facts: dict[str, Any], checksums: dict[str, str]) -> str:
    return "parts-" + _checksum(json.dumps([facts, checksums], sort_keys=True).encode())[:12]


@dataclass
class Parts:
    """The files of one model, and the facts about it. Without checksums, it is being built."""

    folder: Path
    facts: dict[str, Any]
    checksums: dict[str, str] | None = None
    format: int = FORMAT

    @classmethod
    def open(cls, folder: Path) -> "Parts":
        manifest = _read_manifest(folder)
        inner = folder.absolute() / manifest["parts"]
        parts = cls(inner, manifest["facts"], manifest["checksums"], manifest["format"])
        for name in manifest["checksums"]:
            parts.read_bytes(name)  # better refused now than after hours of recognition
        return parts

    def has(self, name: str) -> bool:
        return name in self.checksums if self.checksums else (self.folder / name).exists()

    def read_bytes(self, name: str) -> bytes:
        try:
            data = (self.folder / name).read_bytes()
        except OSError:
            raise _damaged(self.folder.parent, f"{name} is missing") from None
        if self.checksums is not None and self.checksums.get(name) != _checksum(data):
            raise _damaged(self.folder.parent, f"{name} has changed")
        return data

    def write_bytes(self, name: str, data: bytes) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)

    def unpack(self, name: str) -> bytes:
        unpacker = lzma.LZMADecompressor()
        with suppress(lzma.LZMAError):
            data = unpacker.decompress(self.read_bytes(f"{name}.xz"), MOST_UNPACKED_BYTES)
            if unpacker.eof:
                return data
        raise _damaged(self.folder.parent, f"{name}.xz doesn't unpack to under 2 GB")

    def pack(self, name: str, data: bytes) -> None:
        # Only the figures-only model has to be small; the tighter setting is ten times slower.
        preset = 6 if self.facts["figures_only"] else 0
        self.write_bytes(f"{name}.xz", lzma.compress(data, preset=preset))

    def read_lines(self, name: str) -> list[str]:
        return self.unpack(f"{name}.txt").decode().split("\n")[:-1]

    def write_lines(self, name: str, lines: Iterable[str]) -> None:
        self.pack(f"{name}.txt", "".join(f"{line}\n" for line in lines).encode(errors="replace"))

    def read_arrays(self, name: str) -> dict[str, np.ndarray]:
        with np.load(io.BytesIO(self.unpack(f"{name}.npz")), allow_pickle=False) as arrays:
            return dict(arrays)

    def write_arrays(self, name: str, **arrays: Any) -> None:
        buffer = io.BytesIO()
        np.savez(buffer, **arrays)
        self.pack(f"{name}.npz", buffer.getvalue())


def _check_is_ours(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise ModelError(f"{folder}: this is a file, and a model needs a folder; name another")
    names = [path.name for path in folder.glob("*") if path.name != _LOCK]
    if names and not any(map(_PARTS_FOLDER.fullmatch, names)):
        raise ModelError(f"{folder}: this folder holds other files; name a new or empty one")


def _publish(parts: Parts) -> None:
    folder = parts.folder.parent
    checksums = {}
    for path in sorted(path for path in parts.folder.rglob("*") if path.is_file()):
        with path.open("rb+") as file:
            checksums[path.relative_to(parts.folder).as_posix()] = _checksum(file.read())
            os.fsync(file.fileno())
    name = _parts_name(parts.facts, checksums)
    for part in checksums:  # file by file, since the same model may be there already
        (folder / name / part).parent.mkdir(parents=True, exist_ok=True)
        (parts.folder / part).replace(folder / name / part)
    manifest = {"format": FORMAT, "parts": name, "facts": parts.facts, "checksums": checksums}
    with (parts.folder / MANIFEST).open("wb") as file:
        file.write(json.dumps(manifest, ensure_ascii=False, indent=1).encode() + b"\n")
        file.flush()
        os.fsync(file.fileno())
    (parts.folder / MANIFEST).replace(folder / MANIFEST)
    for path in folder.iterdir():
        if _PARTS_FOLDER.fullmatch(path.name) and path.name != name:
            shutil.rmtree(path, ignore_errors=True)


@contextmanager
def building(folder: Path, facts: dict[str, Any]) -> Iterator[Parts]:
    """Parts to write, which become the model in `folder` if the block ends without error."""
    from filelock import FileLock, Timeout

    _check_is_ours(folder)
    parts = Parts(folder.absolute() / _BUILDING, facts)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / _LOCK, timeout=0):
            shutil.rmtree(parts.folder, ignore_errors=True)
            try:
                yield parts
                _publish(parts)
            finally:
                shutil.rmtree(parts.folder, ignore_errors=True)
        with suppress(OSError):
            (folder / _LOCK).unlink()
    except Timeout:
        raise ModelError(f"{folder}: another run is training here; wait for it to end") from None
    except OSError as error:
        raise ModelError(f"{folder}: the model can't be written ({error.strerror})") from error
