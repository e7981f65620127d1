"""Predicts with a stored LightGBM forest, through LightGBM's C library.

Its Python package imports scikit-learn, which would be a third of the time to title one file.
"""

import ctypes
import weakref
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from titling.title import ModelError

_FLOAT32, _ROW_MAJOR, _NORMAL_PREDICTION, _FIRST_TREE, _ALL_TREES = 0, 1, 0, 0, -1


@cache
def _library() -> ctypes.CDLL:
    spec = find_spec("lightgbm")
    for path in Path(spec.origin).parent.glob("*/lib_lightgbm.*") if spec and spec.origin else ():
        if path.suffix in (".so", ".dylib", ".dll"):
            return ctypes.CDLL(str(path))
    from lightgbm.libpath import _LIB  # some builds keep it elsewhere

    return _LIB


def _check(status: int) -> None:
    if status:
        raise ModelError("the model's trees can't be read; copy or train it again")


class Forest:
    def __init__(self, text: bytes) -> None:
        self._handle, library = ctypes.c_void_p(), _library()
        rounds = ctypes.byref(ctypes.c_int())
        _check(library.LGBM_BoosterLoadModelFromString(text, rounds, ctypes.byref(self._handle)))
        weakref.finalize(self, library.LGBM_BoosterFree, self._handle)
        outputs = ctypes.c_int()
        _check(library.LGBM_BoosterGetNumClasses(self._handle, ctypes.byref(outputs)))
        _check(outputs.value != 1)  # `predict` has room for one answer a row

    def predict(self, rows: np.ndarray) -> np.ndarray:
        figures, answers = np.ascontiguousarray(rows, np.float32), np.zeros(len(rows))
        _check(
            _library().LGBM_BoosterPredictForMat(
                self._handle,
                figures.ctypes.data_as(ctypes.c_void_p),
                _FLOAT32,
                *figures.shape,
                _ROW_MAJOR,
                _NORMAL_PREDICTION,
                _FIRST_TREE,
                _ALL_TREES,
                b"num_threads=1 verbosity=-1",
                ctypes.byref(ctypes.c_int64()),
                answers.ctypes.data_as(ctypes.c_void_p),
            )
        )
        return answers
