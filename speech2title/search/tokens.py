"""Text as FTS5 is given it: every character a token, and every word of a query a phrase.

Chinese has no spaces to split at, and FTS5's trigrams can't find words of one or two characters.
"""

from collections.abc import Iterable

from speech2title.page.variants import folded

_WIDE_OFFSET = 0xFEE0
# It has two letters, so no text gives it.
_BETWEEN_ITEMS = "xx "


class _Tokens(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = folded(chr(code))
        if not character.isprintable() or character.isspace():
            character = "\u3000"
        elif character.isascii() and not character.isalnum():
            # The ascii tokenizer drops ASCII punctuation, and keeps whatever is not ASCII.
            character = chr(ord(character) + _WIDE_OFFSET)
        self[code] = character + " "
        return self[code]


_TOKENS = _Tokens()


def tokens(text: str) -> str:
    """No character of the text is ever FTS5's syntax."""
    return text.translate(_TOKENS)


def list_tokens(items: Iterable[str]) -> str:
    """With the items' edges marked, so that one can be matched whole."""
    marked = "".join(tokens(item) + _BETWEEN_ITEMS for item in items)
    return marked and _BETWEEN_ITEMS + marked
