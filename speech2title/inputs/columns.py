"""Find our columns among a table's headers."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from speech2title.errors import InputError, UsageError

_OTHER_NAMES = {
    "text": "正文 内文 內文 内容 內容 全文 文本 新闻内容 新聞內容 content body article transcript",
    "title": "标题 標題 题目 題目 题名 題名 新闻标题 新聞標題 headline",
    "topic": "分类 分類 类别 類別 主题 主題 category label section",
    "date": "日期 播出日期 发布日期 發布日期 發佈日期 发布时间 發布時間 published pubdate",
    "id": "编号 編號 序号 序號",
    "audio": "音频 音頻 音檔 录音 錄音 recording audiofile audiopath",
    "file": "文件 文件名 檔案 档案 檔名 檔案名稱 filename filepath path",
}
STORY_COLUMNS = ("text", "title", "topic", "date", "id", "audio")


def header_key(header: str) -> str:
    return re.sub(r"[\s_\-*:\"']", "", unicodedata.normalize("NFKC", header)).casefold()


def _numbered(headers: Sequence[str]) -> list[str]:
    """A second column of the same name must not take the place of the first."""
    seen, names = Counter[str](), []
    for header in headers:
        seen[header] += bool(header)
        names.append(f"{header} {seen[header]}" if seen[header] > 1 else header)
    return names


@dataclass(frozen=True)
class Columns:
    """What a reader looks for: at least one column of `needed`, under our names or the user's."""

    needed: Sequence[str] = ("text", "audio")
    named: Mapping[str, str] = field(default_factory=dict)
    optional: Sequence[str] = STORY_COLUMNS
    """The others that get our names. The rest keep the table's."""
    remedy: str = ""
    """What to do about a missing column, for a command that has no --columns."""

    def __post_init__(self) -> None:
        for name in self.named:
            if name not in _OTHER_NAMES:
                raise UsageError(f"unknown column {name!r}; choose from {', '.join(_OTHER_NAMES)}")

    def is_header(self, cells: Iterable[str]) -> bool:
        keys = {header_key(cell) for cell in cells if len(cell) < 100}
        return any(keys.intersection(self._names(column)) for column in self.needed)

    def count(self, cells: Iterable[str]) -> int:
        """How many of our columns a row names."""
        keys = {header_key(cell) for cell in cells if len(cell) < 100}
        columns = {*self.optional, *self.needed}
        return sum(bool(keys.intersection(self._names(column))) for column in columns)

    def rename(self, headers: Sequence[str], source: str) -> list[str]:
        """The headers with our names in place of the table's."""
        keys = [header_key(header) for header in headers]
        # A column called "text" gives way when the user says that another one holds the text.
        renamed = [
            f"other {key}" if key in self.named else header.strip()
            for header, key in zip(headers, keys, strict=True)
        ]
        taken = {header_key(header) for header in self.named.values()}
        for column in dict.fromkeys([*self.optional, *self.needed]):
            names = set(self._names(column)) - (set() if column in self.named else taken)
            found = [index for index, key in enumerate(keys) if key in names]
            found = [index for index in found if keys[index] == column] or found
            if len(found) > 1:
                rivals = " and ".join(repr(headers[index]) for index in found)
                option = "" if self.remedy else f", or choose with --columns {column}=NAME"
                raise InputError(
                    f"{source}: both {rivals} could be the {column}; rename one{option}"
                )
            if found:
                renamed[found[0]] = column
        return _numbered(renamed)

    def missing(self, headers: Iterable[str], source: str, column: str = "") -> InputError:
        column = column or self.needed[0]
        found = ", ".join([header[:20] for header in headers if header.strip()][:8]) or "nothing"
        remedy = f"add a header row, or name the column with --columns {column}=NAME"
        return InputError(
            f"{source}: no {self.named.get(column, column)!r} column (found {found}); "
            f"{self.remedy or remedy}"
        )

    def _names(self, column: str) -> list[str]:
        if column in self.named:
            return [header_key(self.named[column])]
        return [column, *_OTHER_NAMES.get(column, "").split()]
