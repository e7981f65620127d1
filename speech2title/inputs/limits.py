"""Sizes far beyond real use. Past them an input is refused before it can exhaust memory."""

from speech2title.errors import InputError

MEBIBYTE = 1 << 20
STORY_CHARACTERS = 200_000  # about twelve hours of speech
LINE_BYTES = 16 * MEBIBYTE
TEXT_FILE_BYTES = 32 * MEBIBYTE  # subtitles, a glossary or one story
TABLE_BYTES = 1024 * MEBIBYTE  # unpacked: about 800,000 stories


def check_story_length(text: str, source: str) -> None:
    if len(text) > STORY_CHARACTERS:
        raise InputError(
            f"{source}: {len(text):,} characters is over the limit of {STORY_CHARACTERS:,} "
            "for one story; split it"
        )


def too_large(source: object, limit_bytes: int) -> InputError:
    return InputError(
        f"{source}: holds more than the limit of {limit_bytes // MEBIBYTE:,} MiB unpacked; "
        "split it into smaller files"
    )
