"""Tell an archive that was moved or copied from another that merely has some of its files."""

from collections import Counter
from pathlib import Path, PurePosixPath

from speech2title.cache import Fingerprint
from speech2title.catalogue.ledger import Entry, Ledger
from speech2title.errors import InputError
from speech2title.inputs.folders import is_there, readable_name

# How much of an archive a folder must hold to be that archive: more if the archive is still there.
_MOVED_SHARE, _COPIED_SHARE = 0.5, 0.9


class Contents:
    """Compares files with the ledger's entries, and reads none twice."""

    def __init__(self) -> None:
        self._read: dict[Path, Fingerprint] = {}

    def matching(self, path: Path, entry: Entry) -> Fingerprint | None:
        """The file's fingerprint, if it has the entry's content. Only a copy needs reading."""
        try:
            stat, known = path.stat(), entry.fingerprint
            if stat.st_size != known.size:
                return None
            is_that_file = entry.path == str(path) or not is_there(entry.path)
            if is_that_file and stat.st_mtime_ns == known.modified_ns:
                return known
            found = self.of(path)
        except (OSError, InputError):
            return None
        return found if found.digest == known.digest else None

    def of(self, path: Path) -> Fingerprint:
        self._read[path] = Fingerprint.of(path, self._read.get(path))
        return self._read[path]


def would_overwrite(path: Path, entry: Entry, contents: Contents) -> bool:
    """Whether the entry's own file is still there, and differs from this one of the same name."""
    original = contents.matching(Path(entry.path), entry)
    return bool(original) and is_there(path) and not contents.matching(path, entry)


def former_prefix(root: Path, files: list[Path], ledger: Ledger, contents: Contents) -> str | None:
    """Where this folder's files already stand in the catalogue, if it was moved or copied."""
    names = {file: readable_name(file.relative_to(root).as_posix()) for file in files}
    for prefix in _likely_prefixes(names, ledger):
        named = {f: ledger.entries.get(str(PurePosixPath(prefix, n))) for f, n in names.items()}
        same = [entry for file, entry in named.items() if entry and contents.matching(file, entry)]
        share = _COPIED_SHARE if any(is_there(entry.path) for entry in same) else _MOVED_SHARE
        if len(same) == len(files) or _holds(same, _under(prefix, ledger), share):
            return prefix
    return _rearranged_prefix(names, ledger, contents)


def _likely_prefixes(names: dict[Path, str], ledger: Ledger) -> list[str]:
    """The catalogue's folders that have files of the same name and size, those with most first."""
    sources: dict[tuple[str, int], list[str]] = {}
    for source, entry in ledger.entries.items():
        sources.setdefault((source.rpartition("/")[2], entry.fingerprint.size), []).append(source)
    votes = Counter(
        f"/{source}".removesuffix(f"/{name}").lstrip("/")
        for file, name in names.items()
        for source in sources.get((name.rpartition("/")[2], _size(file)), ())
        if f"/{source}".endswith(f"/{name}")
    )
    return [prefix for prefix, _ in votes.most_common()]


def _rearranged_prefix(names: dict[Path, str], ledger: Ledger, contents: Contents) -> str | None:
    """That of an archive which is gone, and most of whose files are here under other names."""
    by_size: dict[int, list[Path]] = {}
    for file in names:
        by_size.setdefault(_size(file), []).append(file)
    for prefix in dict.fromkeys(p for folder, p in ledger.roots.items() if not is_there(folder)):
        entries = [entry for entry in _under(prefix, ledger) if not is_there(entry.path)]
        alike = {file for entry in entries for file in by_size.get(entry.fingerprint.size, ())}
        digests = {_digest(file, contents) for file in alike}
        same = [entry for entry in entries if entry.fingerprint.digest in digests]
        if _holds(same, _under(prefix, ledger), _MOVED_SHARE):
            return prefix
    return None


def _under(prefix: str, ledger: Ledger) -> list[Entry]:
    """Without the later archives, which have folders at the top."""
    if prefix:
        return [e for source, e in ledger.entries.items() if source.startswith(f"{prefix}/")]
    later = set(ledger.roots.values())
    return [e for source, e in ledger.entries.items() if source.partition("/")[0] not in later]


def _holds(some: list[Entry], entries: list[Entry], share: float) -> bool:
    """By size too, since archives share idents and jingles, which are many but small."""
    sizes = [sum(entry.fingerprint.size for entry in group) for group in (some, entries)]
    return len(some) > share * len(entries) and sizes[0] > share * sizes[1]


def _size(file: Path) -> int:
    try:
        return file.stat().st_size
    except OSError:
        return -1


def _digest(file: Path, contents: Contents) -> str | None:
    try:
        return contents.of(file).digest
    except InputError:
        return None
