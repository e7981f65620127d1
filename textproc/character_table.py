"""A table for `str.translate` that fills as characters are met."""

from collections.abc import Callable


class CharacterTable(dict[int, str]):
    """Far quicker than converting whole texts, since each character is converted once."""

    def __init__(self, convert: Callable[[str], str]) -> None:
        self._convert = convert

    def __missing__(self, code: int) -> str:
        self[code] = self._convert(chr(code))
        return self[code]
