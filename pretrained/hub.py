"""Fetch weights from the Hugging Face hub, which locks each file and renames it whole."""

import errno
import io
import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pretrained.errors import DownloadError

OnDownload = Callable[[int, int], None]  # bytes done, and bytes in all

WEIGHTS_FILE = "model.safetensors"
SHARD_INDEX = "model.safetensors.index.json"


@dataclass(frozen=True)
class Repository:
    name: str
    description_files: tuple[str, ...]
    option: str  # the one that takes a folder of these weights
    answer_seconds: float | None = None
    """For weights that a run can do without: how long the hub has to answer, with no retry."""

    def is_in(self, folder: Path) -> bool:
        """Whether a folder has this repository's layout."""
        is_described = all((folder / name).is_file() for name in self.description_files)
        return is_described and any(folder.glob("model*.safetensors"))


def download(repository: Repository, on_download: OnDownload | None) -> Path:
    """The repository's folder, using the network only if something is missing from it."""
    try:
        return _fetch_all(repository, local_files_only=True)
    except OSError:
        pass
    try:
        _check_answers(repository)
        return _fetch_all(repository, tqdm_class=_progress_class(on_download))
    except Exception as error:  # the hub's client lets several libraries' errors through
        is_local = isinstance(error, OSError) and error.errno and error.filename
        if is_local or getattr(error, "errno", None) == errno.ENOSPC:
            remedy = (
                f"{getattr(error, 'strerror', '')}; make room, or set HF_HOME to another folder"
            )
        else:
            remedy = (
                "the Hugging Face hub can't be reached; connect to the network for this first run, "
                "or fetch the weights on another machine and give their folder to "
                + repository.option
            )
        name = repository.name.rpartition("/")[2]
        raise DownloadError(f"{name} can't be downloaded: {remedy}") from error


def _check_answers(repository: Repository) -> None:
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    if repository.answer_seconds:
        address = hf_hub_url(repository.name, repository.description_files[0])
        get_hf_file_metadata(address, timeout=repository.answer_seconds)


def _fetch_all(repository: Repository, **options: Any) -> Path:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import EntryNotFoundError

    def fetch(name: str) -> Path:
        return Path(hf_hub_download(repository.name, name, **options))

    for name in repository.description_files:
        fetch(name)
    try:
        return fetch(WEIGHTS_FILE).parent
    except EntryNotFoundError:
        index = fetch(SHARD_INDEX)
    for shard in sorted(set(json.loads(index.read_text("utf-8"))["weight_map"].values())):
        fetch(shard)
    return index.parent


def _progress_class(on_download: OnDownload | None) -> type:
    """The hub reports progress only to a tqdm class; this one prints nothing and passes it on."""
    from tqdm import tqdm

    class Progress(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            wanted = {key: options[key] for key in ("total", "initial") if key in options}
            super().__init__(*args, **wanted, file=io.StringIO(), disable=False)

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            if on_download and self.total and self.total > 10_000_000:
                on_download(int(self.n), int(self.total))

    return Progress
