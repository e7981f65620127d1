"""The subjects' names, for a browser."""

import json
from functools import cache

from textproc.media_topics import MEDIA_TOPICS
from textproc.script import to_traditional


@cache
def subjects_script() -> str:
    """Each subject's name in the interface's three languages, by its code."""
    names = {code: [en, zh, to_traditional(zh)] for code, (zh, en) in MEDIA_TOPICS.items()}
    return f"const SUBJECTS = {json.dumps(names)};\n"
