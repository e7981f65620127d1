"""Fits `trim`'s gradient-boosted trees."""

import re

import numpy as np

from titling.model.model_folder import Parts
from titling.model.training.trim_examples import TrainingRows
from titling.trim.forest import import_lightgbm

# Objective, leaves, rounds for a large corpus, and the fewest rows in a leaf.
_SHAPES = {
    "keep": ("cross_entropy", 63, 170, 100),
    "opens": ("cross_entropy", 31, 90, 40),
    "closes": ("cross_entropy", 31, 90, 40),
    "joins": ("cross_entropy", 31, 120, 20),
    "ranker": ("regression", 31, 180, 200),
    "confidence": ("regression", 15, 80, 100),
}
_SETTINGS = {
    "learning_rate": 0.11,
    "feature_fraction": 0.4,
    "max_bin": 63,
    "lambda_l2": 10.0,
    "deterministic": True,
    "force_col_wise": True,
    "seed": 0,
    "verbose": -1,
}
_STORIES_PER_FURTHER_ROUND = 25
_TRAINING_NOTES = re.compile(
    r"^(?:tree_sizes|split_gain|leaf_weight|leaf_count|internal_\w+)=.*\n|^feature_importances:(?s:.*)",
    re.MULTILINE,
)


def write_forest(
    parts: Parts, name: str, training_rows: list[TrainingRows], base_text: bytes, jobs: int | None
) -> None:
    """Fit and store a forest. From a base, add only as many trees as the stories can bear."""
    lightgbm = import_lightgbm()
    objective, leaves, rounds, smallest = _SHAPES[name]
    forest = base = lightgbm.Booster(model_str=base_text.decode()) if base_text else None
    if base is not None:
        leaves, rounds = 15, min(rounds // 2, len(training_rows) // _STORIES_PER_FURTHER_ROUND)
    if rounds and training_rows:
        rows = np.vstack([rows for rows, _ in training_rows])
        answers = np.concatenate([answers for _, answers in training_rows]).astype(np.float64)
        shape = {"objective": objective, "num_leaves": leaves, "min_data_in_leaf": smallest}
        settings = _SETTINGS | shape | {"num_threads": jobs or 0}
        forest = lightgbm.train(settings, lightgbm.Dataset(rows, answers), rounds, init_model=base)
    text = forest.model_to_string() if forest else ""
    # The notes at the end name the machine's thread count, and the same corpus must give one model.
    parts.pack(f"headline/{name}.txt", _TRAINING_NOTES.sub("", text).encode())
