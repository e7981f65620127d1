"""Decides which BERT a run uses, if any."""

from collections.abc import Callable
from pathlib import Path

from lm.bert import bert_at_hand, fetch_bert
from pretrained import DownloadError
from pretrained.hub import OnDownload

NO_BERT = "none"


def find_bert(
    given: str | Path | None,
    download: bool,
    on_download: OnDownload,
    on_absence: Callable[[str], None],
) -> Path | None:
    """The converted weights. With `download`, `on_absence` is told why there are none.

    A folder that the user named has to work; a run can do without the usual one.
    """
    if given is not None and str(given) != NO_BERT:
        return fetch_bert(Path(given).expanduser()).absolute()
    if not download:
        return None if given else bert_at_hand()
    try:
        if not given:
            return fetch_bert(None, on_download)
        on_absence("--bert none turns it off")
    except DownloadError as error:
        on_absence(str(error))
    return None
