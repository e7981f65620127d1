"""A splitter on disk: one NumPy archive of figures, with no text and no pickle."""

import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from textproc.segments.gaps.cohesion import GramWeights
from textproc.segments.gaps.network import Network
from textproc.segments.gaps.wording import Wording

FILE_NAME = "splitter.npz"
FORMAT_VERSION = 1

Parts = tuple[str, Wording, GramWeights, tuple[Network, Network]]


def write(
    folder: Path,
    language: str,
    wording: Wording,
    vocabulary: GramWeights,
    networks: tuple[Network, Network],
) -> None:
    arrays: dict[str, Any] = {"version": FORMAT_VERSION, "language": language}
    # Sorted keys compress far better as differences.
    arrays["wording_keys"] = np.diff(wording.known, prepend=0).astype(np.int32)
    arrays["idf_keys"] = np.diff(vocabulary.known, prepend=0).astype(np.int32)
    arrays["subject_keys"] = np.diff(vocabulary.subject_keys, prepend=0).astype(np.int32)
    arrays["wording"] = wording.weights.astype(np.float16)
    arrays["idf"] = vocabulary.idf.astype(np.float16)
    # Each vector is stored as bytes, with a scale of its own.
    scales = np.abs(vocabulary.subject_vectors).max(axis=1, keepdims=True) / 127 + 1e-12
    arrays["subjects"] = np.round(vocabulary.subject_vectors / scales).astype(np.int8)
    arrays["subject_scales"] = scales.astype(np.float32)
    for number, network in enumerate(networks):
        arrays[f"hidden_{number}"], arrays[f"output_{number}"] = network.hidden, network.output
    folder.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(folder / FILE_NAME, **arrays)


def read(folder: Path) -> Parts:
    path = folder / FILE_NAME
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            version = int(arrays["version"])
            if version == FORMAT_VERSION:
                return _parts(arrays)
    except (OSError, EOFError, KeyError, TypeError, ValueError, zipfile.BadZipFile, zlib.error):
        raise ValueError(f"{path} is missing or damaged: train the model again") from None
    raise ValueError(
        f"{path} has format {version}, and this version reads {FORMAT_VERSION}: "
        "upgrade speech2title, or train the model again"
    )


def _parts(arrays: Mapping[str, np.ndarray]) -> Parts:
    wording_keys, idf_keys, subject_keys = (
        np.cumsum(arrays[f"{name}_keys"], dtype=np.int32) for name in ("wording", "idf", "subject")
    )
    wording = Wording(wording_keys, arrays["wording"].astype(np.float32))
    subjects = arrays["subjects"] * arrays["subject_scales"]
    vocabulary = GramWeights(idf_keys, arrays["idf"].astype(np.float32), subject_keys, subjects)
    sizes = len(wording.weights), len(vocabulary.idf) - 1, len(subjects)
    if sizes != (len(wording_keys), len(idf_keys), len(subject_keys)):
        raise ValueError("keys and figures differ in number")
    alone, again = (Network(arrays[f"hidden_{n}"], arrays[f"output_{n}"]) for n in range(2))
    return str(arrays["language"]), wording, vocabulary, (alone, again)
