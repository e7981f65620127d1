"""Simplified and Traditional Chinese.

OpenCC damages text that needs no conversion (乾安县 becomes 干安县), so only what is in the other
script goes through it. Conversions keep the text's length, so positions carry over.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, Literal

Script = Literal["simplified", "traditional"]

HAN = "\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U0002ffff"
_HAN_RUN = re.compile(f"[{HAN}]+")


@cache
def _converter(target: Script) -> Any:
    import opencc

    return opencc.OpenCC("tw2s" if target == "simplified" else "s2tw")


def _encodes(character: str, encoding: str) -> bool:
    return bool(character.encode(encoding, "ignore"))


@cache
def _only_script(character: str) -> Script | None:
    """The one script that uses this character, or None if both or neither do."""
    if not _HAN_RUN.match(character):
        return None
    if _encodes(character, "gb2312"):
        if character in "後於麽夥":  # in the Simplified character set for rare uses alone
            return "traditional"
        return None if _encodes(character, "big5") else "simplified"
    return "traditional" if _converter("simplified").convert(character) != character else None


def detect_script(text: str) -> Script | None:
    """The script of most of the text, or None when no character tells."""
    scripts = list(map(_only_script, set(text)))
    simplified, traditional = scripts.count("simplified"), scripts.count("traditional")
    if not simplified and not traditional:
        return None
    return "traditional" if traditional > simplified else "simplified"


def _run_converter(target: Script, whole_text_foreign: bool) -> Callable[[re.Match[str]], str]:
    def convert(match: re.Match[str]) -> str:
        run = match[0]
        converted: str = _converter(target).convert(run)
        if len(converted) != len(run):
            return run
        script = detect_script(run)
        if script != target and (script or whole_text_foreign):
            return converted
        pairs = zip(run, converted, strict=True)
        return "".join(old if _only_script(old) in (target, None) else new for old, new in pairs)

    return convert


def in_script(text: str, script: Script) -> str:
    """Convert the stretches that are in the other script, and leave the rest as written."""
    found = set(map(_only_script, set(text))) - {None}
    if found <= {script}:
        return text
    if script not in found and text.replace("\n", "").isprintable():
        converted: str = _converter(script).convert(text)
        if len(converted) == len(text):
            return converted
    return _HAN_RUN.sub(_run_converter(script, detect_script(text) != script), text)


def to_simplified(text: str) -> str:
    return in_script(text, "simplified")


def to_traditional(text: str) -> str:
    return in_script(text, "traditional")


def label_in_script(label: str, script: Script) -> str:
    """For a label known to be Simplified. One as short as 体育 doesn't show that itself."""
    return label if script == "simplified" else str(_converter(script).convert(label))
