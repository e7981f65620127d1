"""Open a media file safely and read what its header declares."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from asr.errors import AudioError

_SUFFIXES = """
    .3gp .aac .ac3 .aif .aifc .aiff .amr .ape .asf .au .avi .bwf .caf .dts .eac3 .f4v .flac .flv
    .m2ts .m4a .m4b .m4v .mka .mkv .mov .mp2 .mp3 .mp4 .mpeg .mpg .mts .mxf .oga .ogg .ogv .opus
    .ra .rf64 .rm .rmvb .spx .ts .vob .w64 .wav .webm .wma .wmv .wv
"""
MEDIA_SUFFIXES = frozenset(_SUFFIXES.split())
# FFmpeg goes by content, not name: without this list it follows a playlist to other files.
CONTAINERS = (
    "aac,ac3,aiff,amr,ape,asf,au,avi,caf,dts,eac3,flac,flv,loas,matroska,mov,mp3,mpeg,mpegts,"
    "mxf,ogg,rm,w64,wav,wv"
)
MICROSECONDS = 1_000_000


@dataclass(frozen=True)
class Recording:
    """What a file's header declares. Tag names are in lower case."""

    duration: float | None
    tags: dict[str, str]


def probe(path: Path) -> Recording:
    """The declared length and tags, without decoding. Raises AudioError for a bad file."""
    with open_sound(path) as (container, stream):
        tags = container.metadata | stream.metadata
        return Recording(
            declared_seconds(container, stream), {key.lower(): tags[key] for key in tags}
        )


def declared_seconds(container: Any, stream: Any) -> float | None:
    if stream.duration and stream.time_base:
        return float(stream.duration * stream.time_base)
    return container.duration / MICROSECONDS if container.duration else None


@contextmanager
def open_sound(path: Path) -> Iterator[tuple[Any, Any]]:
    """Yield the PyAV container and its main audio stream."""
    _check_readable(path)
    with _open_container(path) as container:
        stream = container.streams.best("audio")
        if stream is None:
            raise AudioError(f"{path}: has no sound track; use a copy that has one")
        yield container, stream


def _check_readable(path: Path) -> None:
    try:
        if path.is_dir():
            raise AudioError(f"{path}: is a folder; name a recording in it")
        with path.open("rb") as file:
            if not file.read(1):
                raise AudioError(f"{path}: the file is empty; copy or download it again")
    except FileNotFoundError as error:
        raise AudioError(f"{path}: no such file; check the name") from error
    except OSError as error:
        raise AudioError(f"{path}: {error.strerror}; check that you can open it") from error


def _open_container(path: Path) -> Any:
    import av

    # Tags in GBK crash PyAV 18 without this argument, and PyAV 19 rejects it.
    is_old = int(av.__version__.split(".")[0]) < 19
    tolerance: dict[str, Any] = {"metadata_errors": "ignore"} if is_old else {}
    try:
        # An absolute path, since FFmpeg reads "12:30 news.wav" as a protocol.
        return av.open(str(path.absolute()), options={"format_whitelist": CONTAINERS}, **tolerance)
    except av.FFmpegError as error:
        raise AudioError(
            f"{path}: not audio or video of a known kind; check that it plays, or convert it to WAV"
        ) from error
