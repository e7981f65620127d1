"""Turn `Settings.whisper` into a folder that an engine can load, converting it once if need be."""

import shutil
from functools import partial
from pathlib import Path

from asr.settings import Settings
from asr.whisper.files import CTRANSLATE2_MODEL, ENCODER
from pretrained import DownloadError, WeightsError
from pretrained.hub import OnDownload, Repository, download
from pretrained.store import Store, fingerprint

SIZES = {
    **{size: size for size in ("tiny", "base", "small", "medium")},
    **{f"{size}.en": f"{size}.en" for size in ("tiny", "base", "small", "medium")},
    **{size: size for size in ("large-v2", "large-v3", "large-v3-turbo")},
    "large-v1": "large",
    "large": "large-v3",
    "turbo": "large-v3-turbo",
}
DESCRIPTION_FILES = ("config.json", "generation_config.json", "tokenizer.json")

_REVISIONS = {
    "tiny": "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    "base": "e37978b90ca9030d5170a5c07aadb050351a65bb",
    "small": "973afd24965f72e36ca33b3055d56a652f456b4d",
    "large-v3-turbo": "41f01f3fe87f28c78e2fbf8b568835947dd65ed9",
}
CONVERTER_VERSION = 5

_STORE = Store("Whisper", CONVERTER_VERSION)
_FIRST_STORE = Store("Whisper", version=3)  # release 1.0.0's: slower, and for either device


def fetch_weights(settings: Settings, on_download: OnDownload | None = None) -> Path:
    """Download and convert ahead of use. A copy of the returned path works as `whisper` offline."""
    if settings.engine == "fast":
        return converted_weights(settings, on_download)
    source = original_weights(settings.whisper, on_download)
    if settings.whisper not in SIZES:
        return source
    # The hub's own folder is made of links, which don't survive a copy.
    return _STORE.build(_STORE.home / f"{SIZES[settings.whisper]}-openai", source, _copy)


def recognition_facts(settings: Settings) -> list[object]:
    """All that changes a transcript, besides the recording and the choice of weights."""
    converter = CONVERTER_VERSION if settings.engine == "fast" else None
    return [settings.engine, settings.language, settings.device, converter, *settings.choice]


def original_weights(whisper: str, on_download: OnDownload | None) -> Path:
    """A folder in the hub's layout, or a `.pt` file."""
    if whisper in SIZES:
        return download(_repository(whisper), on_download)
    path = Path(whisper).expanduser()
    if path.is_file() and path.suffix == ".pt":
        return path
    if (path / ENCODER).exists():
        raise WeightsError(f"{whisper}: is converted for the fast engine; use --engine fast")
    if not _repository("small").is_in(path):
        raise WeightsError(
            f"{whisper}: neither a Whisper size nor a folder of its weights; "
            f"choose from {', '.join(SIZES)}"
        )
    return path


def converted_weights(settings: Settings, on_download: OnDownload | None) -> Path:
    whisper, for_cuda = settings.whisper, settings.device == "cuda"
    suffix, write = "-cuda" * for_cuda, partial(_convert, for_cuda=for_cuda)
    if whisper in SIZES:
        folder = _STORE.folder(SIZES[whisper] + suffix)
        if _STORE.is_whole(folder):
            return folder
        try:
            return _STORE.build(folder, original_weights(whisper, on_download), write)
        except DownloadError:
            if _FIRST_STORE.is_whole(earlier := _FIRST_STORE.folder(SIZES[whisper])):
                return earlier
            raise
    path = Path(whisper).expanduser()
    if (path / ENCODER).exists():
        return _checked(path, for_cuda)
    source = original_weights(whisper, on_download)
    if source.is_file():
        raise WeightsError(f"{whisper}: only openai-whisper reads .pt files; add --engine openai")
    return _STORE.build(_STORE.folder(fingerprint(source) + suffix), source, write)


def _checked(folder: Path, for_cuda: bool) -> Path:
    if not _FIRST_STORE.is_whole(folder):
        _STORE.checked(folder)
    if for_cuda and not (folder / CTRANSLATE2_MODEL).exists():
        raise WeightsError(f"{folder}: is for the processor; fetch it again with --device cuda")
    return folder


def _repository(size: str) -> Repository:
    name = SIZES[size]
    return Repository(
        f"openai/whisper-{name}", DESCRIPTION_FILES, "--whisper", _REVISIONS.get(name)
    )


def _copy(source: Path, folder: Path) -> None:
    for path in [*source.glob("model*.safetensors"), *(source / n for n in DESCRIPTION_FILES)]:
        shutil.copyfile(path, folder / path.name)


def _convert(source: Path, folder: Path, for_cuda: bool) -> None:
    from asr.whisper.conversion.convert import convert

    convert(source, folder, for_cuda)
