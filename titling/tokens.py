"""A text's tokens, as training and titling both see them."""

from dataclasses import dataclass
from itertools import accumulate, compress

from textproc.boilerplate import strip_boilerplate
from textproc.normalise import Normalised, align
from textproc.sentences import unwrap
from textproc.words import Segmenter

CLAUSE_MARKS = frozenset(",。;:!?\n .")


@dataclass(frozen=True)
class TokenisedText:
    """Words and punctuation. A space is a token only between Chinese words, as a weak comma."""

    normalised: Normalised
    tokens: list[str]
    starts: list[int]

    def source(self, first: int, stop: int) -> str:
        """The user's own characters for tokens[first:stop]."""
        end = self.starts[stop - 1] + len(self.tokens[stop - 1])
        return self.normalised.source(self.starts[first], end)


def _is_chinese_word(character: str) -> bool:
    return character >= "\u3400" and character.isalnum()


def tokenise(text: str, segmenter: Segmenter) -> TokenisedText:
    normalised = align(text)
    tokens = segmenter.tokens(normalised.text)
    starts = [0, *accumulate(map(len, tokens))][:-1]
    spaces = list(compress(range(len(tokens)), map(str.isspace, tokens)))
    for place in spaces:
        start, end = starts[place], starts[place] + len(tokens[place])
        sides = normalised.text[start - 1 : start], normalised.text[end : end + 1]
        is_comma = all(map(_is_chinese_word, sides))
        tokens[place] = "\n" if "\n" in tokens[place] else " " * is_comma
    if spaces:
        tokens, starts = list(compress(tokens, tokens)), list(compress(starts, tokens))
    return TokenisedText(normalised, tokens, starts)


def story_body(text: str) -> str:
    """The story proper, without hard wrapping, datelines, greetings or sign-offs."""
    return strip_boilerplate(unwrap(text))
