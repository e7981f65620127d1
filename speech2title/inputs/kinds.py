"""What kind of input a path is, and which files a folder stands for."""

from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from pathlib import Path

import asr
from speech2title.errors import InputError
from speech2title.inputs.files import plain_suffix
from speech2title.inputs.folders import is_catalogue, walk
from speech2title.inputs.plain import TEXT_SUFFIXES
from speech2title.inputs.subtitles import SUBTITLE_SUFFIXES
from speech2title.inputs.tables import TABLE_SUFFIXES
from speech2title.records import Result


class Kind(Enum):
    RECORDING = auto()
    TEXT = auto()
    SUBTITLES = auto()
    TABLE = auto()
    UNSUPPORTED = auto()


_REMEDIES = {
    **dict.fromkeys(
        ".doc .docx .epub .htm .html .odt .pages .pdf .ppt .pptx .rtf .wps".split(),
        "save its text as a .txt file",
    ),
    **dict.fromkeys(
        ".dfxp .idx .lrc .sbv .scc .smi .stl .sub .sup .ttml".split(),
        "convert it to SRT, WebVTT or ASS",
    ),
    **dict.fromkeys((".et", ".numbers", ".parquet", ".xml"), "save it as CSV, XLSX or SRT"),
    **dict.fromkeys((".7z", ".rar", ".tar", ".tgz", ".zip"), "unpack it, and name the folder"),
}
_KINDS = {
    **dict.fromkeys(_REMEDIES, Kind.UNSUPPORTED),
    **dict.fromkeys(TEXT_SUFFIXES, Kind.TEXT),
    **dict.fromkeys(SUBTITLE_SUFFIXES, Kind.SUBTITLES),
    **dict.fromkeys((*TABLE_SUFFIXES, ".xls", ".ods"), Kind.TABLE),
}
_WRITTEN = (Kind.TEXT, Kind.SUBTITLES, Kind.TABLE)
# The names that playout systems, recorders and camcorders give to the same containers.
_MEDIA_SUFFIXES = asr.MEDIA_SUFFIXES.union(
    ".3g2 .3ga .adts .awb .divx .dvr-ms .ec3 .latm .m1a .m2a .m2p .m2t .mp1 .mpa .mpe .mpga "
    ".qt .s48 .tod .tp .trp .vro .wave .weba".split()
)
# Video CDs and some recorders use these, but so does any program: the content decides.
_SHARED_SUFFIXES = (".dat", ".mod", ".rec", ".snd")


def kind_of(path: Path) -> Kind:
    """Anything not known to be written is tried as a recording."""
    return _KINDS.get(plain_suffix(path), Kind.RECORDING)


def unsupported(path: Path) -> InputError:
    suffix = plain_suffix(path)
    return InputError(f"{path}: {suffix} files can't be read; {_REMEDIES[suffix]}")


def is_table(source: str, result: Result) -> bool:
    """Transcripts share the suffixes of tables, but only they are divided into segments."""
    return kind_of(Path(source)) is Kind.TABLE and result.layout is None


def files_in(path: Path, passed_over: Counter[str] | None = None) -> Iterator[Path | InputError]:
    """A file itself; a folder's recordings; or, in a folder without any, its written files.

    The folder's other files are counted by suffix in `passed_over`, except a catalogue's own.
    """
    if not path.is_dir():
        yield path
        return
    found = list(walk(path, lambda _: True))
    files = [file for file in found if isinstance(file, Path)]
    recordings = set(filter(_is_recording, files))
    in_catalogue = cache(lambda folder: _is_in_catalogue(folder, path))
    others = [file for file in files if file not in recordings and not in_catalogue(file.parent)]
    wanted = recordings or {file for file in others if kind_of(file) in _WRITTEN}
    if passed_over is not None and wanted:
        passed_over.update(file.suffix.lower() for file in others if file not in wanted)
    yield from [file for file in found if isinstance(file, InputError) or file in wanted] or [
        InputError(f"{path}: holds no recordings, subtitles, text or tables; check the path")
    ]


def _is_recording(file: Path) -> bool:
    suffix = file.suffix.lower()
    if suffix not in _SHARED_SUFFIXES:
        return suffix in _MEDIA_SUFFIXES
    try:
        asr.probe(file)
    except asr.AudioError:
        return False
    return True


def _is_in_catalogue(folder: Path, top: Path) -> bool:
    within = folder.relative_to(top)
    return any(is_catalogue(top / parent) for parent in (within, *within.parents))
