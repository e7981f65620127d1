"""Whisper's vocabulary, as the fast engine needs it on either device."""

import json
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from asr.settings import Settings
from asr.whisper.confidence import Rivals, rate_letters
from asr.whisper.engine import MAX_TOKENS, Hypothesis, unknown_language
from asr.whisper.files import SPECIAL_TOKENS

TIMESTAMP_SECONDS = 0.02
MULTILINGUAL_END = 50257  # the English-only vocabulary is a token shorter
# The vocabulary writes each byte as a printable character: itself, or else one from U+0100 on.
_PRINTABLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
_BYTES = dict(enumerate(sorted(set(range(256)) - set(_PRINTABLE)), 256))


def token_bytes(written: str) -> bytes:
    return written.translate(_BYTES).encode("latin-1")


class Tokens:
    def __init__(self, folder: Path, settings: Settings) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        config = json.loads((folder / SPECIAL_TOKENS).read_text("utf-8"))
        self.end, self.start = self._special("endoftext"), self._special("startoftranscript")
        self.first_timestamp = self._special("notimestamps") + 1
        self.suppressed = np.array(
            [*config["suppress_ids"], *range(self.end + 1, self.first_timestamp)]
        )
        self.languages = {self._name(token): token for token in config["lang_ids"]}
        if self.end != MULTILINGUAL_END:
            self.languages = {}
        if settings.language not in (self.languages or ["en"]):
            raise unknown_language(settings)

    def opening(self, prompt: str, language: str) -> list[int]:
        """The tokens that decoding starts from."""
        previous = f"<|startofprev|>{prompt}" if prompt else ""
        task = [self.languages[language], self._special("transcribe")] if self.languages else []
        return [*self._tokenizer.encode(previous, add_special_tokens=False).ids, self.start, *task]

    def hypothesis(
        self, tokens: list[int], log_probability: float, rivals: Sequence[Rivals[int]] = ()
    ) -> Hypothesis:
        """`rivals` has the likeliest tokens at each step, if the search kept them."""
        parts = []
        for is_time, group in groupby(tokens, lambda token: token >= self.first_timestamp):
            if is_time:
                steps = (token - self.first_timestamp for token in group)
                parts += [f"<|{step * TIMESTAMP_SECONDS:.2f}|>" for step in steps]
            else:
                parts.append(self._tokenizer.decode(list(group)))
        letters = rate_letters(
            (self._bytes(token), [(self._bytes(rival), odds) for rival, odds in likeliest])
            for token, likeliest in zip(tokens, rivals, strict=False)
        )
        return Hypothesis("".join(parts), log_probability, len(tokens) >= MAX_TOKENS - 1, letters)

    def _bytes(self, token: int) -> bytes:
        """A timestamp parts two words, as a space does."""
        return token_bytes(self._tokenizer.id_to_token(token) or "") if token < self.end else b" "

    def _special(self, name: str) -> int:
        [token] = self._tokenizer.encode(f"<|{name}|>", add_special_tokens=False).ids
        return token

    def _name(self, token: int) -> str:
        return self._tokenizer.decode([token], skip_special_tokens=False).strip("<|>")
