"""Predicts with a stored LightGBM forest."""

from types import ModuleType

import numpy as np

from titling.title import ModelError


def _unreadable() -> ModelError:
    return ModelError("the model's trees can't be read; copy or train it again")


def import_lightgbm() -> ModuleType:
    """Its wheels use the system's OpenMP library, which small Linux images and macOS lack."""
    try:
        import lightgbm
    except OSError as error:
        raise ModelError(
            "LightGBM can't be loaded, most likely for want of OpenMP; install libgomp on Linux "
            "(apt install libgomp1), or libomp on macOS (brew install libomp)"
        ) from error
    return lightgbm


class Forest:
    def __init__(self, text: bytes) -> None:
        lightgbm = import_lightgbm()
        try:
            self._booster = lightgbm.Booster(model_str=text.decode())
        except (lightgbm.basic.LightGBMError, ValueError) as error:
            raise _unreadable() from error
        if self._booster.num_model_per_iteration() != 1:
            raise _unreadable()

    def predict(self, rows: np.ndarray) -> np.ndarray:
        if rows.shape[1] != self._booster.num_feature():
            raise _unreadable()
        if not len(rows):
            return np.zeros(0)
        return self._booster.predict(np.asarray(rows, np.float32), num_threads=1)
