"""Title methods, and the training, saving and loading of the models that they use."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from titling.title import (
    BERT_METHODS,
    DEFAULT_METHOD,
    GIVES_WAY,
    LLM_METHOD,
    METHODS,
    SERVER_FAILURE,
    SUMMARY_CHARACTERS,
    VARIANTS,
    Example,
    ModelError,
    OnProgress,
    Title,
    Titled,
    TitleSettings,
    TrainSettings,
)
from titling.titler import Titler

if TYPE_CHECKING:
    from titling.model.loaded import Model

__all__ = [
    "BERT_METHODS",
    "DEFAULT_METHOD",
    "GIVES_WAY",
    "LLM_METHOD",
    "METHODS",
    "SERVER_FAILURE",
    "SUMMARY_CHARACTERS",
    "VARIANTS",
    "Example",
    "ModelError",
    "Title",
    "TitleSettings",
    "Titled",
    "Titler",
    "TrainSettings",
    "learns_with_bert",
    "load_model",
    "train",
]


def load_model(folder: Path | None = None) -> "Model":
    """Open a model, or the default one. Its parts load when first needed."""
    from titling.model.loaded import DEFAULT_FOLDER, Model
    from titling.model.model_folder import Parts

    return Model(Parts.open(folder or DEFAULT_FOLDER))


def learns_with_bert(examples: Sequence[Example], settings: TrainSettings) -> bool:
    """Whether `train` has a use for BERT."""
    from titling.model.training.build import main_language
    from titling.model.training.house import FEWEST_FOR_BERT

    has_enough = sum(bool(example.title) for example in examples) >= FEWEST_FOR_BERT
    return has_enough and (settings.language or main_language(examples)) == "zh"


def train(
    examples: Sequence[Example],
    folder: Path,
    settings: TrainSettings | None = None,
    on_progress: OnProgress | None = None,
) -> None:
    """Build a model in `folder`. A model already there stays whole until the new one is."""
    from titling.model.training.build import build_model

    build_model(examples, folder, settings or TrainSettings(), on_progress or (lambda *_: None))
