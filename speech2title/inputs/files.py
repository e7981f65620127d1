"""A file's text, whatever its compression, encoding and line ends."""

import gzip
import io
import lzma
import zlib
from pathlib import Path

from speech2title.errors import InputError, unreadable
from speech2title.inputs import limits
from speech2title.inputs.encoding import decode

PACKED_SUFFIXES = (".gz", ".xz")


def plain_suffix(path: Path) -> str:
    """The suffix that names the format: ".csv" for both news.CSV and news.csv.gz."""
    if path.suffix.lower() in PACKED_SUFFIXES:
        path = path.with_suffix("")
    return path.suffix.lower()


def read_text(
    path: Path, limit_bytes: int, encoding: str | None = None, *, long_lines: bool = False
) -> str:
    """The whole file, with every line ending in "\\n"."""
    try:
        with path.open("rb") as file:
            data = _read_within_limits(_unpacked(file), path, limit_bytes, long_lines)
    except (gzip.BadGzipFile, lzma.LZMAError, zlib.error, EOFError) as error:
        message = f"{path}: the compressed data is damaged or cut short; copy or pack it again"
        raise InputError(message) from error
    except OSError as error:
        raise unreadable(path, error) from error
    text = decode(data, str(path), encoding)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # Files joined end to end keep a byte-order mark each; old editors end on Ctrl-Z.
    return text.replace("\ufeff", "").rstrip("\x1a")


def _unpacked(file: io.BufferedReader) -> io.BufferedIOBase:
    # Browsers unpack a download and keep its name, so the content decides.
    start = file.peek(6)
    if start.startswith(b"\x1f\x8b"):
        return gzip.GzipFile(fileobj=file)
    if start.startswith(b"\xfd7zXZ\x00"):
        return lzma.LZMAFile(file)
    return file


def _read_within_limits(
    file: io.BufferedIOBase, path: Path, limit_bytes: int, long_lines: bool
) -> bytearray:
    data = bytearray()
    line_start = 0
    while chunk := file.read(limits.MEBIBYTE):
        line_end = max(chunk.rfind(b"\n"), chunk.rfind(b"\r"))
        if line_end >= 0:
            line_start = len(data) + line_end
        data += chunk
        if len(data) > limit_bytes:
            raise limits.too_large(path, limit_bytes)
        if not long_lines and len(data) - line_start > limits.LINE_BYTES:
            line = data.count(b"\n") + 1
            raise InputError(
                f"{path}: line {line} is over the limit of "
                f"{limits.LINE_BYTES // limits.MEBIBYTE} MiB; check that this is the right file"
            )
    return data
