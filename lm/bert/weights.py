"""Finds BERT's converted weights, downloading and converting them once if need be."""

import hashlib
from pathlib import Path

from pretrained import WeightsError
from pretrained.hub import OnDownload, Repository, download
from pretrained.store import Store, fingerprint

GRAPH, GUESSES = "states.onnx", "guesses.onnx"
VOCABULARY, CHECKSUM = "vocab.txt", "checksum.txt"

_NAME = "bert-base-chinese"
_REPOSITORY = Repository(
    f"google-bert/{_NAME}",
    ("config.json", VOCABULARY),
    "--bert",
    revision="8f23c25b06e129b6c986331a13d8d025a92cf0ea",
    answer_seconds=8,
)
_STORE = Store("BERT", version=2)


def bert_at_hand() -> Path | None:
    """The converted weights, if an earlier run fetched them."""
    folder = _STORE.folder(_NAME)
    return folder if _STORE.is_whole(folder) else None


def published_weights(on_download: OnDownload | None = None) -> Path:
    """The folder as the hub has it."""
    return download(_REPOSITORY, on_download)


def fetch_bert(given: Path | None = None, on_download: OnDownload | None = None) -> Path:
    """A converted folder. `given` is a copy of one, or the weights in the hub's layout."""
    if given is None:
        return bert_at_hand() or _STORE.build(
            _STORE.folder(_NAME), published_weights(on_download), _convert
        )
    if (given / GRAPH).exists() or (given / CHECKSUM).exists():
        return _STORE.checked(given)
    if not _REPOSITORY.is_in(given):
        raise WeightsError(
            f"{given}: BERT's weights are not here; give --bert the folder that "
            f"speech2title fetch prints, or a copy of {_REPOSITORY.name}"
        )
    return _STORE.build(_STORE.folder(f"bert-{fingerprint(given)}"), given, _convert)


def folder_checksum(folder: Path) -> str:
    digest = hashlib.sha256((folder / VOCABULARY).read_bytes())
    for name in (GRAPH, GUESSES):
        with (folder / name).open("rb") as file:
            hashlib.file_digest(file, lambda: digest)
    return digest.hexdigest()


def _convert(source: Path, folder: Path) -> None:
    from lm.bert.convert import convert

    convert(source, folder / GRAPH, folder / GUESSES, folder / VOCABULARY)
    (folder / CHECKSUM).write_text(folder_checksum(folder))
