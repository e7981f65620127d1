"""Gives the recipes stories as the title methods see them."""

from pathlib import Path

from recipes.state_cache import CachedBert
from textproc.words import Segmenter
from titling import TitleSettings
from titling.model.loaded import default_model
from titling.story import AnalysedStory


class Reader:
    """Reads stories as the default model does, with BERT's states from the cache."""

    def __init__(self, work: Path) -> None:
        self._bert, self._segmenter = CachedBert(work), Segmenter()

    def read(self, text: str) -> AnalysedStory:
        model, settings = default_model(), TitleSettings()
        return AnalysedStory(text, model, settings, self._segmenter, lambda: self._bert)
