"""Fetch weights from the Hugging Face hub, or a mirror of it, into the hub's usual cache."""

import errno
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pretrained.errors import DownloadError
from pretrained.transfer import Corrupted, transfer

if TYPE_CHECKING:
    from huggingface_hub import HfFileMetadata

OnDownload = Callable[[int, int], None]  # bytes done, and bytes in all

WEIGHTS_FILE = "model.safetensors"
SHARD_INDEX = "model.safetensors.index.json"
_NEWEST = "main"
_REFUSALS = (401, 403, 404)


@dataclass(frozen=True)
class Repository:
    name: str
    description_files: tuple[str, ...]
    option: str  # the one that takes a folder of these weights
    revision: str | None = None
    """The commit that was measured. A mirror that lacks it is asked for its newest."""
    answer_seconds: float | None = None
    """For weights that a run can do without: how long the hub has to answer at first."""

    def is_in(self, folder: Path) -> bool:
        """Whether a folder has this repository's layout."""
        is_described = all((folder / name).is_file() for name in self.description_files)
        return is_described and any(folder.glob("model*.safetensors"))


def download(repository: Repository, on_download: OnDownload | None) -> Path:
    """The repository's folder, using the network only if something is missing from it."""
    try:
        return _cached(repository) or _fetch(repository, on_download or _unreported)
    except Exception as error:  # the hub's client lets several libraries' errors through
        name = repository.name.rpartition("/")[2]
        raise DownloadError(f"{name} can't be downloaded: {_explain(error, repository)}") from error


def _home(repository: Repository) -> Path:
    from huggingface_hub.constants import HF_HUB_CACHE

    return Path(HF_HUB_CACHE, "--".join(["models", *repository.name.split("/")]))


def _cached(repository: Repository) -> Path | None:
    home = _home(repository)
    newest = home / "refs" / _NEWEST
    commits = (repository.revision, newest.read_text().strip() if newest.is_file() else None)
    for folder in (home / "snapshots" / commit for commit in commits if commit):
        names = (*repository.description_files, *_weight_files(folder))
        if all((folder / name).is_file() for name in names):
            return folder
    return None


def _weight_files(folder: Path) -> list[str]:
    if not (folder / SHARD_INDEX).is_file():
        return [WEIGHTS_FILE]
    shards = json.loads((folder / SHARD_INDEX).read_text("utf-8"))["weight_map"].values()
    return sorted({Path(shard).name for shard in shards})


def _fetch(repository: Repository, on_download: OnDownload) -> Path:
    revision, commit = _choose_revision(repository)
    home = _home(repository)
    folder = home / "snapshots" / commit
    fetch = partial(_fetch_files, repository, revision, folder)
    fetch(repository.description_files, _unreported)
    try:
        fetch(_weight_files(folder), on_download)
    except Exception as error:
        if _status(error) != 404:
            raise
        fetch([SHARD_INDEX], _unreported)
        fetch(_weight_files(folder), on_download)
    if revision == _NEWEST:
        (home / "refs").mkdir(exist_ok=True)
        (home / "refs" / _NEWEST).write_text(commit)
    return folder


def _fetch_files(
    repository: Repository,
    revision: str,
    folder: Path,
    names: Sequence[str],
    on_download: OnDownload,
) -> None:
    """Progress is that of all the files together."""
    files = {name: _describe(repository, name, revision) for name in names}
    sizes = dict.fromkeys(names, 0)
    total = sum(file.size or 0 for file in files.values())

    def report(name: str, size: int) -> None:
        sizes[name] = size
        on_download(sum(sizes.values()), total)

    for name, file in files.items():
        transfer(file, folder / name, partial(report, name))


def _unreported(done: int, total: int) -> None:
    pass


def _choose_revision(repository: Repository) -> tuple[str, str]:
    """What to ask the hub for, and the commit that this stands for."""
    first, seconds = repository.description_files[0], repository.answer_seconds
    if repository.revision:
        try:
            _describe(repository, first, repository.revision, seconds)
            return repository.revision, repository.revision
        except Exception as error:
            if _status(error) not in _REFUSALS:
                raise
    commit = _describe(repository, first, _NEWEST, seconds).commit_hash
    if not (commit and commit.isalnum()):
        raise ConnectionError("the answer is not a hub's")
    return _NEWEST, commit


def _describe(
    repository: Repository, name: str, revision: str, seconds: float | None = None
) -> "HfFileMetadata":
    from huggingface_hub import get_hf_file_metadata, hf_hub_url
    from huggingface_hub.constants import HF_HUB_DOWNLOAD_TIMEOUT

    address = hf_hub_url(repository.name, name, revision=revision)
    # The models are public, and a mirror has no business with the user's token.
    return get_hf_file_metadata(address, token=False, timeout=seconds or HF_HUB_DOWNLOAD_TIMEOUT)


def _status(error: Exception) -> int | None:
    return getattr(getattr(error, "response", None), "status_code", None)


def _explain(error: Exception, repository: Repository) -> str:
    if isinstance(error, OSError) and (error.filename or error.errno == errno.ENOSPC):
        return f"{error.strerror}; make room, or set HF_HOME to another folder"
    if "proxy" in f"{type(error).__name__} {error}".lower():
        return (
            "the proxy can't be used; check HTTPS_PROXY and ALL_PROXY, "
            "which must begin with http://, https:// or socks5://"
        )
    if isinstance(error, Corrupted):
        cause = "what arrived is damaged; run again"
    elif status := _status(error):
        cause = f"the Hugging Face hub answers with status {status}; try again later"
    else:
        cause = (
            "the Hugging Face hub can't be reached; connect to the network and run again, "
            "which resumes the download"
        )
    return (
        f"{cause}, or set HF_ENDPOINT to a mirror and HF_HUB_DISABLE_XET=1, "
        f"or fetch the weights on another machine and give their folder to {repository.option}"
    )
