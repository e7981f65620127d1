"""Tell from a recording's header how a browser can be given it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from asr.settings import OPEN_CHOICE, Choice
from asr.sound.media import declared_seconds, open_sound

_CLOCK_TOLERANCE_SECONDS = 1.0
# What current browsers all play, by FFmpeg's first name for the container.
_PLAYABLE = {
    "mp3": ("mpeg", {"mp3"}),
    "wav": ("wav", {"pcm_u8", "pcm_s16le"}),
    "flac": ("flac", {"flac"}),
    "ogg": ("ogg", {"opus", "vorbis"}),
    "mov": ("mp4", {"aac", "mp3", "h264"}),
    "matroska": ("webm", {"opus", "vorbis", "vp8", "vp9"}),
}


@dataclass(frozen=True)
class MediaFormat:
    media_type: str | None
    """The type under which the file can be sent as it is, or None if it must be converted."""
    has_picture: bool
    has_true_clock: bool
    """False for a damaged or joined file, in which seeking would miss the transcript's times."""


def read_format(path: Path, duration: float, choice: Choice = OPEN_CHOICE) -> MediaFormat:
    """`duration` is the length of the sound as it was decoded for the transcript."""
    with open_sound(path, choice.track) as (container, sound):
        picture = picture_stream(container)
        declared = declared_seconds(container, sound) or 0
        has_true_clock = abs(declared - duration) < _CLOCK_TOLERANCE_SECONDS
        subtype, playable = _PLAYABLE.get(container.format.name.split(",")[0], ("", set()))
        codecs = {_codec(stream) for stream in (sound, picture) if stream is not None}
        # Of several tracks, a browser may play another than the one that was transcribed.
        is_all_heard = len(container.streams.audio) == 1 and not choice.channel
        as_it_is = codecs <= playable and has_true_clock and is_all_heard
    media_type = f"{'audio' if picture is None else 'video'}/{subtype}"
    return MediaFormat(media_type if as_it_is else None, picture is not None, has_true_clock)


def picture_stream(container: Any) -> Any:
    """The moving picture, if there is one. A cover image is not."""
    from av.stream import Disposition

    moving = (s for s in container.streams.video if not s.disposition & Disposition.attached_pic)
    return next(moving, None)


def _codec(stream: Any) -> str | None:
    context = stream.codec_context
    if context is None:
        return None
    # Browsers decode only the usual sampling of colour, not a studio's 4:2:2 or ten bits.
    if stream.type == "video" and context.pix_fmt not in ("yuv420p", "yuvj420p"):
        return None
    return str(context.codec.canonical_name)
