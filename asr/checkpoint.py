"""Keep each finished window in a JSON Lines file, so that an interrupted recording resumes."""

import hashlib
import json
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path

from asr.decoding.decoder import Heard
from asr.decoding.phrases import Phrase
from asr.settings import Settings
from asr.sound.windows import Window
from asr.transcript import Letter, Problem
from asr.whisper.weights import recognition_facts

FORMAT_VERSION = 2


class Checkpoint:
    """Windows are keyed by their sound and the settings, so a stale line can never be used."""

    def __init__(self, path: Path | None, settings: Settings) -> None:
        self._path = path
        self._salt = [FORMAT_VERSION, settings.whisper, *recognition_facts(settings)]
        self._stored: dict[str, Heard] = {}
        if path is not None:
            with suppress(OSError):
                for line in path.read_bytes().splitlines():
                    self._read(line)

    def key(self, window: Window) -> str:
        times = [(utterance.start, utterance.end) for utterance in window.utterances]
        digest = hashlib.sha256(json.dumps([self._salt, times]).encode())
        digest.update(window.samples.tobytes())
        return digest.hexdigest()[:32]

    def get(self, key: str) -> Heard | None:
        return self._stored.get(key)

    def add(self, key: str, heard: Heard) -> None:
        if self._path is None or key in self._stored:
            return
        fields = {
            "version": FORMAT_VERSION,
            "key": key,
            "phrases": [astuple(phrase) for phrase in heard.phrases],
            "problems": [astuple(problem) for problem in heard.problems],
        }
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with self._path.open("a", encoding="utf-8") as file:
            # The break comes first, to close a line that an earlier run left torn.
            file.write("\n" + json.dumps(fields, ensure_ascii=False))

    def _read(self, line: bytes) -> None:
        with suppress(ValueError, KeyError, TypeError):
            fields = json.loads(line)
            self._stored[fields["key"]] = Heard(
                tuple(
                    Phrase(start, end, text, odds, tuple(map(Letter.from_row, letters)))
                    for start, end, text, odds, letters in fields["phrases"]
                ),
                tuple(Problem(*row) for row in fields["problems"]),
            )
