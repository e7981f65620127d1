"""Whether two texts are one story, whatever options each was written out with."""

from speech2title.records import Result
from speech2title.storage import checksum
from textproc.conversion import convert
from textproc.script import in_script, to_simplified
from textproc.sounds import sounds

_SAME_TIME_SECONDS = 0.5


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, to_simplified(text))).casefold()


def same_words(first: str, second: str) -> bool:
    """Script, punctuation and like-sounding characters may differ, as glossaries change them.

    Nothing else may: two days' market reports can differ in a single number.
    """
    return bool(first) and (first == second or same_letters(letters(first), letters(second)))


def same_letters(first: str, second: str) -> bool:
    return 0 < len(first) == len(second) and all(
        one == other or set(sounds(one)).intersection(sounds(other))
        for one, other in zip(first, second, strict=True)
    )


def checksums(text: str) -> set[str]:
    """Those that a run with any --script may have given the text."""
    # Release 1.0.0 converted with `in_script` alone.
    versions = {
        converter(given, script)
        for converter in (in_script, convert)
        for given in (text, to_simplified(text))
        for script in ("simplified", "traditional")
    }
    return set(map(checksum, versions | {text}))


def same_speech(old: Result | None, new: Result) -> bool:
    """As when a recording was retagged, or subtitles were saved in another encoding."""
    if old is None or new.duration is None:
        return False
    before, after = ([s for part in r.segments for s in part.sentences] for r in (old, new))
    return 0 < len(before) == len(after) and all(
        abs((one.start or 0) - (other.start or 0)) < _SAME_TIME_SECONDS
        and same_words(one.text, other.text)
        for one, other in zip(before, after, strict=True)
    )
