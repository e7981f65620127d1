"""BERT's states on disk, so that no recipe works them out twice."""

import sqlite3
from pathlib import Path

import numpy as np

from lm.bert import Bert, fetch_bert
from lm.bert.states import WIDTH


class CachedBert(Bert):
    def __init__(self, work: Path) -> None:
        super().__init__(fetch_bert())
        work.mkdir(parents=True, exist_ok=True)
        self._table = sqlite3.connect(work / "states.sqlite", timeout=600, isolation_level=None)
        self._table.executescript(
            "PRAGMA page_size = 32768; PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;"
            "CREATE TABLE IF NOT EXISTS states (text TEXT PRIMARY KEY, rows BLOB)"
        )

    def has(self, text: str) -> bool:
        return bool(self._table.execute("SELECT 1 FROM states WHERE text = ?", (text,)).fetchone())

    def half_states(self, text: str) -> np.ndarray:
        row = self._table.execute("SELECT rows FROM states WHERE text = ?", (text,)).fetchone()
        if row is None:
            row = (super().states(text).astype(np.float16).tobytes(),)
            self._table.execute("INSERT OR IGNORE INTO states VALUES (?, ?)", (text, *row))
        return np.frombuffer(row[0], np.float16).reshape(-1, WIDTH)

    def states(self, text: str) -> np.ndarray:
        return self.half_states(text).astype(np.float32)
