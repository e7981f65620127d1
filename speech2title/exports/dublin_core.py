"""Simple Dublin Core: a record for each story, in the form that OAI-PMH gives it."""

from collections.abc import Iterable, Iterator
from urllib.parse import quote
from xml.etree.ElementTree import Element

from speech2title.exports.markup import add, document, known
from speech2title.records import Story

_NAMESPACES = (
    'xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/" '
    'xmlns:dc="http://purl.org/dc/elements/1.1/"'
)


def as_dublin_core(stories: Iterable[Story]) -> Iterator[str]:
    return document("records", _NAMESPACES, map(_record, stories))


def _record(story: Story) -> Element:
    metadata = story.metadata
    subjects = [subject["name"] for subject in story.subjects]
    columns = [f"{name}: {value}" for name, value in metadata.items()]
    elements: dict[str, Iterable[str | None]] = {
        "title": [story.title],
        "identifier": [story.id, *known(metadata, "call number").values()],
        "date": [story.date],
        "subject": [*subjects, story.topic, *story.people, *story.organisations, *story.keywords],
        "coverage": story.places,
        "description": [story.summary, story.text, *columns],
        "source": [story.source],
        "relation": [_fragment(story), *known(metadata, "programme").values()],
        "publisher": known(metadata, "channel").values(),
        "rights": known(metadata, "rights").values(),
    }
    record = Element("oai_dc:dc")
    for name, values in elements.items():
        for value in dict.fromkeys(filter(None, values)):
            add(record, f"dc:{name}", value)
    return record


def _fragment(story: Story) -> str | None:
    """Dublin Core has no element for times, so they go in a W3C media fragment."""
    if story.start is None:
        return None
    return f"{quote(story.source, errors='replace')}#t={story.start},{story.end}"
