import builtins

import lightgbm
import numpy as np
import pytest

from titling import ModelError
from titling.trim.forest import Forest


@pytest.fixture(scope="module")
def rows():
    rows = np.random.default_rng(0).normal(size=(300, 5)).astype(np.float32)
    rows[::7, 1] = np.nan
    return rows


def fitted(rows, **settings):
    settings |= {"verbose": -1, "num_threads": 1}
    return lightgbm.train(settings, lightgbm.Dataset(rows, (rows[:, 0] > 0) * 1.0), 8)


@pytest.mark.parametrize("objective", ["regression", "cross_entropy"])
def test_it_predicts_as_lightgbm_does(rows, objective):
    booster = fitted(rows, objective=objective)
    forest = Forest(booster.model_to_string().encode())
    assert forest.predict(rows[::2]).tolist() == booster.predict(rows[::2]).tolist()


def test_trees_of_another_shape_are_refused(rows):
    with pytest.raises(ModelError):
        Forest(fitted(rows, objective="multiclass", num_class=3).model_to_string().encode())
    with pytest.raises(ModelError):
        Forest(fitted(rows).model_to_string().encode()).predict(rows[:, :2])


def test_a_system_without_openmp_is_told_what_to_install(monkeypatch):
    def refuse(name, *_):
        raise OSError("libgomp.so.1: cannot open shared object file: No such file or directory")

    with pytest.raises(ModelError, match=r"libgomp1.*libomp"), monkeypatch.context() as patch:
        patch.setattr(builtins, "__import__", refuse)
        Forest(b"")
