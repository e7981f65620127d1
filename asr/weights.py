"""Turn `Settings.whisper` into a folder that an engine can load, converting it once if need be."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable
from pathlib import Path

from asr.download import DESCRIPTION_FILES, SIZES, download
from asr.errors import WeightsError
from asr.records import OnDownload, Settings

FORMAT_VERSION = 3
MANIFEST = "speech2title.json"
ENCODER, MEMORY, DECODER = "encoder.onnx", "memory.onnx", "decoder.onnx"
SILENCE, SHAPE = "silence.npy", "shape.json"


def fetch_weights(settings: Settings, on_download: OnDownload | None = None) -> Path:
    """Download and convert ahead of use. A copy of the returned path works as `whisper` offline."""
    if settings.engine == "fast":
        return converted_weights(settings.whisper, on_download)
    source = original_weights(settings.whisper, on_download)
    if settings.whisper not in SIZES:
        return source
    # The hub's own folder is made of links, which don't survive a copy.
    return _build(_home() / f"{SIZES[settings.whisper]}-openai", source, _copy)


def original_weights(whisper: str, on_download: OnDownload | None) -> Path:
    """A folder in the hub's layout, or a `.pt` file."""
    if whisper in SIZES:
        return download(whisper, on_download)
    path = Path(whisper).expanduser()
    if path.is_file() and path.suffix == ".pt":
        return path
    if (path / ENCODER).exists():
        raise WeightsError(f"{whisper}: is converted for the fast engine; use --engine fast")
    is_described = all((path / name).is_file() for name in DESCRIPTION_FILES)
    if not (is_described and any(path.glob("model*.safetensors"))):
        raise WeightsError(
            f"{whisper}: neither a Whisper size nor a folder of its weights; "
            f"choose from {', '.join(SIZES)}"
        )
    return path


def converted_weights(whisper: str, on_download: OnDownload | None) -> Path:
    if whisper in SIZES:
        folder = _home() / f"{SIZES[whisper]}-v{FORMAT_VERSION}"
        if _is_whole(folder):
            return folder
        return _build(folder, download(whisper, on_download), _convert)
    path = Path(whisper).expanduser()
    if (path / ENCODER).exists():
        if not _is_whole(path):
            raise WeightsError(f"{whisper}: is incomplete or from another release; fetch it again")
        return path
    source = original_weights(whisper, on_download)
    if source.is_file():
        raise WeightsError(f"{whisper}: only openai-whisper reads .pt files; add --engine openai")
    return _build(_home() / f"{_fingerprint(source)}-v{FORMAT_VERSION}", source, _convert)


def _home() -> Path:
    from platformdirs import user_cache_path

    chosen = os.environ.get("SPEECH2TITLE_WEIGHTS")
    return Path(chosen) if chosen else user_cache_path("speech2title", appauthor=False) / "whisper"


def _fingerprint(source: Path) -> str:
    files = [(path, path.stat()) for path in sorted(source.resolve().glob("model*.safetensors"))]
    facts = [(str(path), stat.st_size, stat.st_mtime_ns) for path, stat in files]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]


def _is_whole(folder: Path) -> bool:
    try:
        manifest = json.loads((folder / MANIFEST).read_text("utf-8"))
        return manifest["version"] == FORMAT_VERSION and all(
            (folder / name).stat().st_size == size for name, size in manifest["sizes"].items()
        )
    except (OSError, ValueError, KeyError, TypeError):
        return False


def _build(folder: Path, source: Path, write: Callable[[Path, Path], None]) -> Path:
    """Fill the folder under a lock and beside its place, so that no run sees half of it."""
    from filelock import FileLock

    partial = folder.with_name(f"{folder.name}.partial")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if _is_whole(folder):
                return folder
            for stale in (partial, folder):
                shutil.rmtree(stale, ignore_errors=True)
            partial.mkdir()
            write(source, partial)
            sizes = {path.name: path.stat().st_size for path in partial.iterdir()}
            (partial / MANIFEST).write_text(json.dumps({"version": FORMAT_VERSION, "sizes": sizes}))
            return partial.rename(folder)
    except OSError as error:
        raise WeightsError(
            f"{folder}: Whisper's weights can't be stored ({error.strerror}); "
            "make room, or set SPEECH2TITLE_WEIGHTS to another folder"
        ) from error


def _copy(source: Path, folder: Path) -> None:
    for path in [*source.glob("model*.safetensors"), *(source / n for n in DESCRIPTION_FILES)]:
        shutil.copyfile(path, folder / path.name)


def _convert(source: Path, folder: Path) -> None:
    from asr.convert import convert

    convert(source, folder)
