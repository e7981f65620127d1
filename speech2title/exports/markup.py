"""What the XML formats share: elements whose text stays text, and the archive's known columns."""

from collections.abc import Iterable, Iterator, Mapping
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from speech2title.exports.text import printable_lines
from speech2title.inputs.columns import header_key

SCHEMA_INSTANCE = "http://www.w3.org/2001/XMLSchema-instance"

_KNOWN_COLUMNS = {
    "call number": "callnumber callno 索书号 索書號 典藏号 典藏號",
    "programme": "programme program 节目 節目 栏目 欄目 节目名称 節目名稱",
    "channel": "channel station 频道 頻道 电台 電台",
    "rights": "rights copyright 版权 版權 著作权 著作權",
}


def add(parent: Element, tag: str, text: str = "", **attributes: str) -> Element:
    attributes = {name: printable_lines(value) for name, value in attributes.items()}
    element = ElementTree.SubElement(parent, tag, attributes)
    element.text = printable_lines(text)
    return element


def document(root: str, namespaces: str, children: Iterable[Element]) -> Iterator[str]:
    """A piece at a time, so that a catalogue of any size fits in memory."""
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n<{root} {namespaces}>\n'
    for child in children:
        ElementTree.indent(child, level=1)
        yield f"  {ElementTree.tostring(child, encoding='unicode')}\n"
    yield f"</{root}>\n"


def known(metadata: Mapping[str, str], meaning: str) -> dict[str, str]:
    """The archive's columns that have this meaning, for which the standards have an element."""
    headers = _KNOWN_COLUMNS[meaning].split()
    return {name: value for name, value in metadata.items() if header_key(name) in headers}
