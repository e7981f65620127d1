"""Whisper's vocabulary, as the fast engine needs it on either device."""

import json
from itertools import groupby
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from asr.settings import Settings
from asr.whisper.engine import MAX_TOKENS, Hypothesis, unknown_language

TIMESTAMP_SECONDS = 0.02
MULTILINGUAL_END = 50257  # the English-only vocabulary is a token shorter


class Tokens:
    def __init__(self, folder: Path, settings: Settings) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        config = json.loads((folder / "config.json").read_text("utf-8"))
        self.end, self.start = self._special("endoftext"), self._special("startoftranscript")
        self.first_timestamp = self._special("notimestamps") + 1
        self.suppressed = np.array(
            [*config["suppress_ids"], *range(self.end + 1, self.first_timestamp)]
        )
        self.languages = {self._name(token): token for token in config["lang_ids"]}
        self._task = [self.start]
        if self.end == MULTILINGUAL_END and settings.language in self.languages:
            self._task += [self.languages[settings.language], self._special("transcribe")]
        elif settings.language == "en":
            self.languages = {}
        else:
            raise unknown_language(settings)

    def opening(self, prompt: str) -> list[int]:
        """The tokens that decoding starts from."""
        previous = f"<|startofprev|>{prompt}" if prompt else ""
        return self._tokenizer.encode(previous, add_special_tokens=False).ids + self._task

    def hypothesis(self, tokens: list[int], log_probability: float) -> Hypothesis:
        parts = []
        for is_time, group in groupby(tokens, lambda token: token >= self.first_timestamp):
            if is_time:
                steps = (token - self.first_timestamp for token in group)
                parts += [f"<|{step * TIMESTAMP_SECONDS:.2f}|>" for step in steps]
            else:
                parts.append(self._tokenizer.decode(list(group)))
        return Hypothesis("".join(parts), log_probability, len(tokens) >= MAX_TOKENS - 1)

    def _special(self, name: str) -> int:
        [token] = self._tokenizer.encode(f"<|{name}|>", add_special_tokens=False).ids
        return token

    def _name(self, token: int) -> str:
        return self._tokenizer.decode([token], skip_special_tokens=False).strip("<|>")
