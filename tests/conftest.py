from pathlib import Path

import pytest
from hypothesis import settings

SHARED = Path(__file__).resolve().parents[2] / "shared"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_runtest_setup(item):
    if item.get_closest_marker("shared") and not (SHARED / "corpus").is_dir():
        pytest.skip("needs the measurement data in ../shared")


@pytest.fixture(scope="session")
def shared():
    return SHARED


@pytest.fixture(scope="session")
def bert_folder():
    from lm.bert import fetch_bert

    return fetch_bert()
