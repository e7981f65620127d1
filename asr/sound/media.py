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
UNMEASURED_CONTAINERS = ("aac", "ac3", "amr", "dts", "eac3", "loas", "mpeg", "mpegts", "ogg")
LONGEST_MP3_FRAME_BYTES = 2881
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
        return Recording(declared_seconds(container, stream), {k.lower(): tags[k] for k in tags})


def declared_seconds(container: Any, stream: Any) -> float | None:
    """Where the header says that the sound ends, in a player's time."""
    if stream.duration and stream.time_base:
        late = (stream.start_time or 0) * stream.time_base - clock_start(container)
        return float(stream.duration * stream.time_base + max(late, 0))
    return container.duration / MICROSECONDS if container.duration else None


def clock_start(container: Any) -> float:
    """What the file's own clock shows where a player shows 0:00."""
    return (container.start_time or 0) / MICROSECONDS


def states_its_length(path: Path, container: Any, first_byte: int) -> bool:
    """False where FFmpeg only estimates the length, from the bit rate or the last timestamp."""
    if container.format.name != "mp3":
        return container.format.name not in UNMEASURED_CONTAINERS
    with path.open("rb") as file:
        file.seek(max(0, first_byte - LONGEST_MP3_FRAME_BYTES))
        header_frame = file.read(min(first_byte, LONGEST_MP3_FRAME_BYTES))
    return any(mark in header_frame for mark in (b"Xing", b"Info", b"VBRI"))


@contextmanager
def open_sound(path: Path, track: int | None = None) -> Iterator[tuple[Any, Any]]:
    """Yield the PyAV container and one audio stream: the main one, or a track counted from 1."""
    _check_readable(path)
    with _open_container(path) as container:
        tracks = container.streams.audio
        if not tracks:
            raise no_sound_track(path)
        if track and track > len(tracks):
            raise AudioError(f"{path}: has no track {track}, only {len(tracks)}; change --track")
        # FFmpeg finds no best stream if the sound starts long after the picture.
        main = container.streams.best("audio") or tracks[0]
        yield container, tracks[track - 1] if track else main


def no_sound_track(path: Path) -> AudioError:
    return AudioError(f"{path}: has no sound track; use a copy that has one")


def open_part(path: Path, part: range) -> Any:
    """Some bytes of an MPEG stream, as a container of their own."""
    address = f"subfile,,start,{part.start},end,{part.stop},,:{path.absolute()}"
    return _open(address)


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

    try:
        # An absolute path, since FFmpeg reads "12:30 news.wav" as a protocol.
        return _open(str(path.absolute()))
    except av.FFmpegError as error:
        raise AudioError(
            f"{path}: not audio or video of a known kind; check that it plays, or convert it to WAV"
        ) from error


def _open(address: str) -> Any:
    import av

    # Tags in GBK crash PyAV 18 without this argument, and PyAV 19 rejects it.
    is_old = int(av.__version__.split(".")[0]) < 19
    tolerance: dict[str, Any] = {"metadata_errors": "ignore"} if is_old else {}
    return av.open(address, options={"format_whitelist": CONTAINERS}, **tolerance)
