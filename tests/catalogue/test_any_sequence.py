"""Seeded sequences of corrections, undos, reruns, renames, moves and interruptions.

Each sentence holds a number of its own and each correction a value of its own, so the test knows
where a correction belongs without asking the catalogue. SEQUENCES=200 tries more of them.
"""

import os
import random
import re
import shutil
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import pytest

from speech2title.catalogue import requests
from speech2title.catalogue.operations import Operations
from tests.support.catalogues import edited, exported, subtitled
from tests.support.commands import TINY, catalogue

STEPS = 50
STORIES = (
    "云溪市第{}座跨江大桥今天正式通车。大桥全长{}米。两岸居民过江只要{}秒。",
    "青禾县今年水稻总产量达到{}万吨。农民平均增收{}元。当地还将新修{}条水渠。",
    "星海队昨晚夺得第{}届足球联赛冠军。有{}名球迷到场。球队全年打进{}个球。",
)
OPTIONS = ((), ("--stories", "one"), ("--script", "traditional"), ("--max-length", 8))
FOLDERS = ("", "a/", "b/")


class Killed(BaseException):
    """Nothing catches it, so nothing tidies up."""


@dataclass
class Typed:
    field: str
    value: str
    sentences: set[int]
    """Those of the story that it was typed on, and of any that a person then moved into it."""
    change: str
    overruled_by: set[str] = field(default_factory=set)


def numbers(text):
    return {int(number) for number in re.findall(r"\d{3}", text)}


def numbers_of(segment):
    return numbers("".join(sentence.text for sentence in segment.sentences))


class Archive:
    """Contents 1 to 3 are subtitles at the same times, and 4 is a table whose ids repeat."""

    def __init__(self, chance):
        self.chance = chance
        self.root = Path("archive")
        self.names = {1: "a/news.srt", 2: "b/news.srt", 3: "late.srt", 4: "a/rows.csv"}
        self._serial = count()
        for content in self.names:
            self.write(content, content)

    def path(self, content):
        return self.root / self.names[content]

    def write(self, content, words):
        own = count(100 * words)
        stories = [story.format(next(own), next(own), next(own)) for story in STORIES]
        if content == 4:
            self.chance.shuffle(stories)
            rows = "".join(f"1,{story}\n" for story in stories)
            self.path(content).write_text(f"id,text\n{rows}", "utf-8")
        else:
            subtitled(self.path(content), stories)

    def rename(self):
        content = self.chance.choice(list(self.names))
        old = self.path(content)
        self.names[content] = f"{self.chance.choice(FOLDERS)}{next(self._serial)}{old.suffix}"
        self.path(content).parent.mkdir(exist_ok=True)
        old.rename(self.path(content))

    def swap_names(self):
        one, other = self.chance.sample([1, 2, 3], 2)
        self.path(one).rename("aside"), self.path(other).rename(self.path(one))
        Path("aside").rename(self.path(other))
        self.names[one], self.names[other] = self.names[other], self.names[one]

    def move(self):
        self.root = Path(shutil.move(self.root, f"disk {next(self._serial)}"))

    def shuffle_rows(self):
        self.write(4, 4)


class Sequence:
    def __init__(self, seed, cli):
        self.chance, self.cli = random.Random(seed), cli
        self.archive, self.options = Archive(self.chance), ()
        self.typed, self.changes, self.undone, self.copies = [], [], set(), []
        self.log, self.values = b"", (f"甲{chr(0x4E01 + number)}" for number in count())
        self.kills = 0
        self.seen = {}
        """For each set of options, all that people had set when it was last used since an edit."""
        self.cli(self.archive.root, "--out", "out", *TINY)
        self.operations = Operations(Path("out"))
        self.look()

    def step(self):
        people = [self.correct, self.correct, self.mend, self.reshape, self.reshape, self.undo]
        people += [self.edit_a_copy, self.take_a_copy_in]
        machine = [self.other_options, self.rearrange, self.rearrange, self.replace_for_a_while]
        action = self.chance.choice([*people, *machine])
        print(action.__name__, self.archive.names, self.options)  # noqa: T201  (shown on failure)
        boundaries = self.boundaries()
        action()
        self.look()
        if action in people:
            self.seen.clear()
        else:
            assert self.boundaries() == boundaries
        self.check()

    # What happens to the archive

    def run(self):
        command = (self.archive.root, "--out", "out", *TINY, *self.options)
        with self.perhaps_killed():
            self.cli(*command)
        finished = self.cli(*command)
        assert finished.status == 0 and "as we wrote" not in finished.err, finished.err
        assert "edited" not in finished.err
        views = map(self.view, self.archive.names)
        shown = sorted((s.source, s.title) for view in views for s in view.result.stories)
        assert sorted((story["source"], story["title"]) for story in catalogue()) == shown

    @contextmanager
    def perhaps_killed(self):
        writes = iter(range(self.chance.randrange(40)))

        def write(_):
            if next(writes, None) is None:
                self.kills += 1
                raise Killed

        with pytest.MonkeyPatch.context() as patch, suppress(Killed):
            patch.setattr(os, "fsync", write)
            yield

    def other_options(self):
        self.options = self.chance.choice(OPTIONS)
        self.run()

    def rearrange(self):
        archive = self.archive
        changes = [archive.rename, archive.swap_names, archive.move, archive.shuffle_rows]
        self.chance.choice(changes)()
        self.run()

    def replace_for_a_while(self):
        content = self.chance.choice(list(self.archive.names))
        self.archive.write(content, 9), self.run()
        assert not any(s.story and s.story.corrected for s in self.view(content).segments)
        self.archive.write(content, content), self.run()

    # What people do

    def view(self, content):
        return self.operations.view(self.archive.names[content])

    def look(self):
        self.segments = [s for content in self.archive.names for s in self.view(content).segments]

    def choose(self, wanted=lambda segment: segment.story):
        segment = self.chance.choice(list(filter(wanted, self.segments)))
        return self.archive.names[min(numbers_of(segment)) // 100], segment

    def apply(self, request):
        """As the desk does: a change that got no answer is sent again under the same name."""
        change = f"change{len(self.changes)}"
        with self.perhaps_killed():
            self.operations.apply([request], change)
        outcome = self.operations.apply([request], change)
        assert not outcome.conflicts
        self.changes += [change] * outcome.applied
        return change

    def note(self, name, value, sentences, change):
        for earlier in self.typed:
            if earlier.field == name and earlier.sentences & sentences:
                earlier.overruled_by.add(change)
        self.typed.append(Typed(name, value, sentences, change))

    def correct(self):
        (source, segment), value = self.choose(), next(self.values)
        name = self.chance.choice(["title", "title", "topic", "summary"])
        was = getattr(segment.story, name)
        change = self.apply(requests.Correct(source, segment.place, name, value, was))
        self.note(name, value, numbers_of(segment), change)
        assert value in [getattr(s, name) for s in self.operations.view(source).result.stories]

    def mend(self):
        (source, segment), value = self.choose(), next(self.values)
        at = self.chance.randrange(len(segment.sentences))
        was = segment.sentences[at].text
        text = f"{value}说的是{min(numbers(was))}号。"
        change = self.apply(requests.Mend(source, segment.sentence_places[at], text, was))
        self.note("text", value, numbers(was), change)

    def reshape(self):
        source, segment = self.choose(lambda _: True)
        segments = self.operations.view(source).segments
        after = segments[segments.index(segment) + 1 :][: source.endswith(".srt")]
        size = len(segment.sentences)
        kind = "advert" if segment.story else "story"
        choices = [requests.SetKind(source, segment.place, kind, segment.kind)]
        choices += [requests.Split(source, segment.place, at) for at in range(1, size)][:2]
        for other in after:
            at = self.chance.randrange(1, size + len(other.sentences))
            choices += [requests.Merge(source, segment.place, other.place)]
            choices += [requests.MoveBoundary(source, segment.place, other.place, at)]
        request = self.chance.choice(choices)
        self.apply(request)
        if isinstance(request, requests.MoveBoundary):
            both = sorted(numbers_of(segment) | numbers_of(after[0]))
            for old, new in ((segment, both[: request.at]), (after[0], both[request.at :])):
                for typed in self.typed:
                    if old.story and typed.value == getattr(old.story, typed.field):
                        typed.sentences |= set(new)

    def undo(self):
        candidates = [change for change in self.changes if change not in self.undone]
        if candidates:
            change, before = self.chance.choice(candidates), self.peoples_work()
            outcome = self.operations.undo(change)
            if not outcome.conflicts and self.chance.random() < 0.7:
                self.undone.add(change)
                return
            assert outcome.conflicts or not self.operations.undo(outcome.change).conflicts
            self.look()
            assert self.peoples_work() == before

    def edit_a_copy(self):
        """It is taken in later, when its story may have changed."""
        self.operations.refresh()
        rows, value = exported(), next(self.values)
        at = self.chance.randrange(len(rows))
        copy = edited(f"copy {ord(value[1])}.csv", {at: {"title": value}})
        self.copies.append((copy, value, numbers(rows[at]["text"])))

    def take_a_copy_in(self):
        if not self.copies:
            return
        copy, value, sentences = self.copies.pop(0)
        with self.perhaps_killed():
            self.cli("correct", "out", copy)
        finished = self.cli("correct", "out", copy)
        [edit] = [e for item in self.operations.history() for e in item.edits if e.value == value]
        assert edit.conflict == ("conflict" in finished.err) == bool(finished.status), finished.err
        if not edit.conflict:
            self.note("title", value, sentences, edit.change)
            self.changes.append(edit.change)

    # What must hold after every step

    def boundaries(self):
        marked = (s for s in self.segments if s.story and "boundaries" in (s.story.corrected or ()))
        return sorted(sorted(numbers_of(segment)) for segment in marked)

    def peoples_work(self):
        return sorted(
            (sorted(numbers_of(s)), s.kind, [getattr(s.story, n, None) for n in own])
            for s in self.segments
            for own in [[n for n in (s.story and s.story.corrected) or () if n != "boundaries"]]
        )

    def check(self):
        log = Path("out/corrections.jsonl")
        earlier, self.log = self.log, log.read_bytes() if log.exists() else b""
        assert self.log.startswith(earlier)
        work = self.peoples_work()
        assert self.seen.setdefault(self.options, work) == work
        assert sum(len(sentences) for sentences, *_ in work) == 36
        for typed in self.typed:
            self.check_place(typed, self.segments)

    def check_place(self, typed, segments):
        own = [segment for segment in segments if numbers_of(segment) & typed.sentences]
        if typed.field == "text":
            said = [sentence.text for segment in segments for sentence in segment.sentences]
            showing = [text for text in said if typed.value in text]
            assert all(numbers(text) == typed.sentences for text in showing), typed
        else:
            showing = [
                s for s in segments if s.story and getattr(s.story, typed.field) == typed.value
            ]
            assert len(showing) <= 1 and all(segment in own for segment in showing), typed
        if typed.change in self.undone:
            assert not showing, typed
        elif typed.overruled_by <= self.undone and not showing:
            # Only a merge with another corrected story, or a change of kind, may hide it.
            hidden = (not s.story or typed.value in "".join(s.story.warnings) for s in own)
            assert typed.field != "text" and any(hidden), typed


@pytest.mark.parametrize("seed", range(10, 10 + int(os.environ.get("SEQUENCES", 4))))
def test_no_correction_is_lost_or_put_on_another_story(seed, cli, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)  # no power is cut, and it saves much time
    sequence = Sequence(seed, cli)
    for _ in range(STEPS):
        sequence.step()
    assert len(sequence.typed) > 3 and sequence.kills > 3
