"""Turn bytes into text, in the encoding that chardet finds or the user names."""

import re

from speech2title.errors import InputError

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-32")
_CANDIDATES = (*_UNICODE, "ascii", "utf-16-le", "utf-16-be", "gb18030", "big5hkscs", "cp1252")
_SAMPLE_BYTES = 16 << 20
# Times and markup say nothing of the encoding, and make a file with little Chinese look Western.
_LONG_ASCII = re.compile(rb"([\t-~]{12})[\t-~]+([\t-~]{12})")
_LEAST_CONFIDENCE, _LEAST_LEAD = 0.02, 3
# Python's table for Big5 gives these signs other characters than Windows' does.
_BIG5_SIGNS = str.maketrans("•､∼¥", "‧﹑～￥")


def decode(data: bytes | bytearray, source: str, named: str | None = None) -> str:
    """`named` is for files that aren't plainly Unicode, so one run may read both kinds."""
    encoding = _encoding(data, named)
    remedy = "save it as UTF-8, or give its encoding to --encoding, such as gb18030 or big5"
    if encoding is None:
        raise InputError(f"{source}: its encoding can't be told, or it is not text; {remedy}")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise InputError(
            f"{source}: line {line} is not valid {encoding.upper()}, so the file is damaged or "
            f"has another encoding; {remedy}"
        ) from error
    return text.translate(_BIG5_SIGNS) if encoding.startswith("big5") else text


def _encoding(data: bytes | bytearray, named: str | None) -> str | None:
    import chardet

    sample = _LONG_ASCII.sub(rb"\1\2", data[:_SAMPLE_BYTES])
    best, *others = chardet.detect_all(
        sample,
        ignore_threshold=True,
        include_encodings=_CANDIDATES,
        compat_names=False,
        no_match_encoding=None,
    )
    found = "utf-8" if best["encoding"] == "ascii" else best["encoding"]
    if named:
        # A short name in GBK can pass for UTF-8's two-byte letters, but not for its Chinese.
        return found if found in _UNICODE and max(sample, default=0) >= 0xE0 else named
    least = max([_LEAST_CONFIDENCE, *(_LEAST_LEAD * other["confidence"] for other in others)])
    return found if best["confidence"] >= least else None
