"""PBCore 2.1: a document for each file, with a part for each story.

The schema fixes the order of the elements, which is the order here.
"""

from collections.abc import Iterable, Iterator, Mapping
from xml.etree.ElementTree import Element

from speech2title.exports.markup import SCHEMA_INSTANCE, add, document, known
from speech2title.exports.text import common_metadata, timestamp
from speech2title.records import Result, Story

_NAMESPACE = "http://www.pbcore.org/PBCore/PBCoreNamespace.html"
_SCHEMA = "https://raw.githubusercontent.com/PBCore-AV-Metadata/PBCore_2.1/master/pbcore-2.1.xsd"
_MEDIA_TOPICS = "http://cv.iptc.org/newscodes/mediatopic/"
_OURS = "speech2title"


def as_pbcore(files: Iterable[tuple[Result, str]]) -> Iterator[str]:
    """Each result comes with its file's path."""
    namespaces = (
        f'xmlns="{_NAMESPACE}" xmlns:xsi="{SCHEMA_INSTANCE}" '
        f'xsi:schemaLocation="{_NAMESPACE} {_SCHEMA}"'
    )
    return document("pbcoreCollection", namespaces, (_asset(*file) for file in files))


def _asset(result: Result, path: str) -> Element:
    asset, metadata = Element("pbcoreDescriptionDocument"), common_metadata(result)
    dates = {story.date for story in result.stories}
    _add_identity(asset, dates.pop() if len(dates) == 1 else None, result.source, metadata)
    _add_programmes(asset, metadata)
    add(asset, "pbcoreTitle", result.source, titleType="File name")
    titles = "\n".join(story.title for story in result.stories)
    add(asset, "pbcoreDescription", titles, descriptionType="Rundown")
    _add_ownership(asset, metadata)
    file = add(asset, "pbcoreInstantiation")
    add(file, "instantiationIdentifier", result.source, source=_OURS)
    add(file, "instantiationLocation", path)
    if result.duration is not None:
        add(file, "instantiationDuration", timestamp(result.duration))
    _add_annotations(asset, metadata)
    for story in result.stories:
        _add_part(asset, story, {k: v for k, v in story.metadata.items() if k not in metadata})
    return asset


def _add_part(asset: Element, story: Story, metadata: Mapping[str, str]) -> None:
    times = {"startTime": story.start, "endTime": story.end}
    written = {name: timestamp(time) for name, time in times.items() if time is not None}
    part = add(asset, "pbcorePart", partType="Story", **written)
    _add_identity(part, story.date, story.id, metadata)
    add(part, "pbcoreTitle", story.title, titleType="Segment", annotation=story.status or "")
    _add_programmes(part, metadata)
    _add_subjects(part, story)
    if story.summary:
        add(part, "pbcoreDescription", story.summary, descriptionType="Summary")
    add(part, "pbcoreDescription", story.text, descriptionType="Transcript")
    for place in story.places:
        coverage = add(part, "pbcoreCoverage")
        add(coverage, "coverage", place)
        add(coverage, "coverageType", "Spatial")
    _add_ownership(part, metadata)
    _add_annotations(part, metadata)


def _add_identity(parent: Element, date: str | None, id: str, metadata: Mapping[str, str]) -> None:
    if date:
        add(parent, "pbcoreAssetDate", date, dateType="Broadcast")
    add(parent, "pbcoreIdentifier", id, source=_OURS)
    for column, number in known(metadata, "call number").items():
        add(parent, "pbcoreIdentifier", number, source=column)


def _add_programmes(parent: Element, metadata: Mapping[str, str]) -> None:
    for programme in known(metadata, "programme").values():
        add(parent, "pbcoreTitle", programme, titleType="Program")


def _add_subjects(part: Element, story: Story) -> None:
    for subject in story.subjects:
        address = _MEDIA_TOPICS + subject["code"].removeprefix("medtop:")
        add(part, "pbcoreSubject", subject["name"], source="IPTC Media Topics", ref=address)
    kinds = {
        "topic": [story.topic] if story.topic else [],
        "personal name": story.people,
        "corporate name": story.organisations,
        "keyword": story.keywords,
    }
    for kind, terms in kinds.items():
        for term in terms:
            add(part, "pbcoreSubject", term, subjectType=kind)


def _add_ownership(parent: Element, metadata: Mapping[str, str]) -> None:
    for channel in known(metadata, "channel").values():
        add(add(parent, "pbcorePublisher"), "publisher", channel)
    for rights in known(metadata, "rights").values():
        add(add(parent, "pbcoreRightsSummary"), "rightsSummary", rights)


def _add_annotations(parent: Element, metadata: Mapping[str, str]) -> None:
    for column, value in metadata.items():
        add(parent, "pbcoreAnnotation", value, annotationType=column)
