"""From one mended name to the other places where it was misheard."""

from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from itertools import accumulate
from typing import Any

from speech2title.catalogue.view import View
from speech2title.page.variants import folded

_LONGEST_NAME = 12
_LONGEST_SENTENCE = 2000


def mended_name(was: str, text: str) -> dict[str, str] | None:
    """The first word that a mend changed, as it was heard and as it is now, if it may be a name."""
    import rjieba

    if max(len(was), len(text)) > _LONGEST_SENTENCE:
        return None
    opcodes = SequenceMatcher(None, was, text, autojunk=False).get_opcodes()
    changes = [opcode[1:] for opcode in opcodes if opcode[0] != "equal"]
    if not changes:
        return None
    old_start, old_stop, start, stop = changes[0]
    edges = [0, *accumulate(map(len, rjieba.cut(text)))]
    first = max(edge for edge in edges if edge <= start)
    last = min(edge for edge in edges if edge >= stop)
    # One character alone would be found everywhere.
    if last - first < 2 and text[last : last + 1].isalnum():
        last = edges[edges.index(last) + 1]
    elif last - first < 2 and first:
        first = edges[edges.index(first) - 1]
    for _, later_old_stop, later_start, later_stop in changes[1:]:
        if later_start < last:
            old_stop, stop, last = later_old_stop, later_stop, max(last, later_stop)
    heard, name = was[old_start - (start - first) : old_stop + (last - stop)], text[first:last]
    is_name = all(1 < len(word) <= _LONGEST_NAME and word.isalnum() for word in (heard, name))
    return {"heard": heard, "name": name} if is_name else None


def respelled(text: str, heard: str, name: str) -> str:
    """The text with the name wherever `heard` stands in either script, unless within the name."""
    plain, wanted = folded(text), folded(heard)
    inside = name.find(heard) if name != heard else -1
    parts, done = [], 0
    while (start := plain.find(wanted, done)) >= 0:
        stop = start + len(wanted)
        is_right = 0 <= inside <= start and plain.startswith(folded(name), start - inside)
        parts.append(text[done:stop] if is_right else text[done:start] + name)
        done = stop
    return "".join(parts) + text[done:]


def occurrences(view: View, heard: str, name: str, by_sound: bool) -> Iterator[dict[str, Any]]:
    """A request for each sentence to mend, and for each title that no new one would replace."""
    also: Callable[[str], str] = str
    if by_sound:
        from textproc.glossary import Glossary

        also = Glossary([name]).repair
    recording = {"source": view.recording.source, "digest": view.recording.digest}
    for segment in view.segments:
        story = segment.story
        found = recording | {"id": story and story.id, "start": story and story.start}
        if story and story.is_reviewed:
            title = {"action": "correct", "field": "title", "place": segment.place}
            if (value := respelled(story.title, heard, name)) != story.title:
                yield found | title | {"value": value, "was": story.title}
        for sentence, place in zip(segment.sentences, segment.sentence_places, strict=True):
            if (text := also(respelled(sentence.text, heard, name))) != sentence.text:
                mend = {"action": "mend", "place": place, "text": text, "was": sentence.text}
                yield found | mend | {"start": sentence.start}
