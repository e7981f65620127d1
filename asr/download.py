"""Fetch OpenAI's weights from the Hugging Face hub, which locks each file and renames it whole."""

import io
import json
from pathlib import Path
from typing import Any

from asr.errors import WeightsError
from asr.records import OnDownload

SIZES = {
    **{size: size for size in ("tiny", "base", "small", "medium")},
    **{f"{size}.en": f"{size}.en" for size in ("tiny", "base", "small", "medium")},
    **{size: size for size in ("large-v2", "large-v3", "large-v3-turbo")},
    "large-v1": "large",
    "large": "large-v3",
    "turbo": "large-v3-turbo",
}
DESCRIPTION_FILES = ("config.json", "generation_config.json", "tokenizer.json")
WEIGHTS_FILE = "model.safetensors"
SHARD_INDEX = "model.safetensors.index.json"


def download(size: str, on_download: OnDownload | None) -> Path:
    """The folder of an official size, using the network only if something is missing from it."""
    try:
        return _fetch_all(size, local_files_only=True)
    except OSError:
        pass
    try:
        return _fetch_all(size, tqdm_class=_progress_class(on_download))
    except Exception as error:  # the hub's client lets several libraries' errors through
        is_local = isinstance(error, OSError) and error.errno and error.filename
        if is_local or getattr(error, "errno", None) == 28:
            remedy = (
                f"{getattr(error, 'strerror', '')}; make room, or set HF_HOME to another folder"
            )
        else:
            remedy = (
                "the Hugging Face hub can't be reached; connect to the network for this first run, "
                "or fetch the weights on another machine and give their folder to --whisper"
            )
        raise WeightsError(f"whisper-{size} can't be downloaded: {remedy}") from error


def _fetch_all(size: str, **options: Any) -> Path:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import EntryNotFoundError

    def fetch(name: str) -> Path:
        return Path(hf_hub_download(f"openai/whisper-{SIZES[size]}", name, **options))

    for name in DESCRIPTION_FILES:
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
