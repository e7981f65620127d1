"""One token a character, so that BERT's states line up with the text."""

from collections.abc import Sequence

import numpy as np

# BERT learned from full-width marks and corner quotes, and has no token for a space.
_AS_BERT_WRITES = str.maketrans(",;:!?()“”‘’ \n—…", "，；：！？（）「」『』，。－。")


def _is_spelled(character: str) -> bool:
    return character.isascii() and character.isalnum()


class Tokeniser:
    def __init__(self, vocabulary: Sequence[str]) -> None:
        self.vocabulary = vocabulary
        self._numbers = {token: number for number, token in enumerate(vocabulary)}

    def number(self, token: str) -> int | None:
        return self._numbers.get(token)

    def encode(self, text: str) -> np.ndarray:
        """The tokens of lower-case Simplified text, between BERT's opening and closing ones."""
        written = text.translate(_AS_BERT_WRITES)
        tokens = [
            "##" * (_is_spelled(before) and _is_spelled(character)) + character
            for before, character in zip(f" {written}", written, strict=False)
        ]
        unknown = self._numbers["[UNK]"]
        return np.array(
            [self._numbers.get(token, unknown) for token in ("[CLS]", *tokens, "[SEP]")], np.int64
        )
