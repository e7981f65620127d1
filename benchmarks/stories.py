"""How well programmes and bulletins are split into stories and other segments.

    python benchmarks/stories.py DATA [--model DIR] [--bert none] [--folder PROGRAMMES]
                                      [--only programmes text speech english time]

Transcripts are cached, so only the first run of `speech` waits for Whisper.
"""

import argparse
import json
import random
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, groupby, pairwise
from pathlib import Path
from statistics import fmean

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import asr
from lm.bert import Bert
from speech2title.evaluation.boundaries import Times, boundary_overlap, pk
from speech2title.evaluation.measures import Overlap
from speech2title.evaluation.references import reference_stories
from speech2title.evaluation.run import evaluate_corpora
from speech2title.inputs.corpus import Row, read_corpus
from speech2title.inputs.tidy import join_text
from speech2title.options import Options
from speech2title.pipeline import Pipeline
from speech2title.records import STORY, Result
from textproc.segments import Cue, Span, Splitter, fit_splitter
from textproc.segments.gaps import practice
from textproc.sentences import split_sentences

CHARACTERS_A_SECOND = 4.5
LEAST_SHARED = 0.7
NAMED_KINDS = ("headlines", "teaser", "advert", "weather", "traffic")
Stories = Callable[[Sequence[str]], list[Span]]
Cutter = Callable[[Sequence[str]], list[str]]


def stories_in(splitter: Splitter, bert: Bert | None, lines: Sequence[str]) -> list[Span]:
    return [span for span in splitter.split(splitter.read(lines, bert)) if span.kind == STORY]


def by_text(pipeline: Pipeline) -> Stories:
    return partial(stories_in, pipeline.builder.model.splitter, pipeline.builder.bert)


def common_seconds(one: Times, other: Times) -> float:
    return max(0, min(one[1], other[1]) - max(one[0], other[0]))


def is_match(one: Times, other: Times) -> bool:
    return common_seconds(one, other) >= LEAST_SHARED * (max(*one, *other) - min(*one, *other))


def programme_counts(programme: dict, result: Result) -> Counter[str]:
    """Stories found, expected and matched, and the seconds that got a right or a wrong kind."""
    segments = [(s.kind, (s.start or 0, s.end or 0)) for s in result.segments]
    found = [times for kind, times in segments if kind == STORY]
    counts = Counter(found=len(found), expected=len(programme["stories"]))
    counts["warned"] = sum(bool(story.warnings) for story in result.stories)
    for part in (*programme["stories"], *programme.get("other", ())):
        kind, times = part.get("kind", STORY), (part["start"], part["end"])
        given = [(k, common_seconds(t, times)) for k, t in segments]
        if kind == STORY:
            counts["matched"] += any(is_match(times, other) for other in found)
            counts["news"] += times[1] - times[0]
            counts["lost"] += sum(seconds for k, seconds in given if k != STORY)
        elif kind in NAMED_KINDS:
            counts["other"] += times[1] - times[0]
            counts["named"] += sum(seconds for k, seconds in given if k == kind)
    return counts


def measure_programmes(data: Path, pipeline: Pipeline, folder: Path | None = None) -> None:
    folder, totals = folder or data / "programmes/test", defaultdict[str, Counter[str]](Counter)
    for programme in map(json.loads, (folder / "manifest.jsonl").read_bytes().splitlines()):
        [(_, result)] = pipeline.title_files([folder / programme["file"]])
        for name in (programme["kind"], "all"):
            totals[name].update(programme_counts(programme, result))
    for name, counts in totals.items():
        overlap = Overlap(counts["matched"], counts["found"], counts["expected"])
        more = f"  {counts['warned']} warned; news lost {counts['lost'] / counts['news']:.2%}"
        named = f"; kinds right {counts['named'] / counts['other']:.0%}" if counts["other"] else ""
        show(f"Stories of programmes, {name}", [overlap], more + named)


def as_written(texts: Sequence[str]) -> list[str]:
    """Joined with no line breaks, so a story that lacks a full stop runs on into the next."""
    return split_sentences(join_text(line for text in texts for line in text.split("\n")))


def as_subtitles(texts: Sequence[str]) -> list[str]:
    style, rng = (
        practice.Style(cut_at_stop=1, cut_at_comma=1, marked=0, heard=False),
        random.Random(0),
    )
    return [line for text in texts for line in practice.cut_sentences(text, style, rng)]


def letters_before(pieces: Sequence[str]) -> list[int]:
    return list(accumulate((sum(map(str.isalnum, piece)) for piece in pieces), initial=0))


def text_overlap(find: Stories, texts: Sequence[str], cut: Cutter) -> Overlap:
    """A boundary is right only at the very character."""
    sentences = cut(texts)
    offsets = letters_before(sentences)
    stories = find(sentences)
    found, expected = {offsets[s.first] for s in stories[1:]}, set(letters_before(texts)[1:-1])
    return Overlap(len(found & expected), len(found), len(expected))


def show(name: str, overlaps: Sequence[Overlap], more: str = "") -> None:
    pooled = sum(overlaps, Overlap(0, 0, 0))
    print(
        f"{name:44} F1 {pooled.f1:.3f}  precision {pooled.precision:.3f}  "
        f"recall {pooled.recall:.3f} of {pooled.expected}{more}"
    )


def days_of(data: Path) -> list[list[str]]:
    rows = read_corpus(data / "corpus/test/cctv.jsonl.xz")
    return [[row.text for row in day] for _, day in groupby(rows, lambda row: row.date)]


def measure_text(data: Path, pipeline: Pipeline) -> None:
    find, days = by_text(pipeline), days_of(data)
    for name, cut in (("as written", as_written), ("a clause a line, no marks", as_subtitles)):
        show(f"Text alone, {name}", [text_overlap(find, day, cut) for day in days])
    rows = [row for table in sorted((data / "corpus/test").iterdir()) for row in read_corpus(table)]
    long = [row.text for row in rows if len(row.text) >= 800]
    whole = [len(find(as_written([text]))) == 1 for text in long]
    print(
        f"Written stories of 800 characters or more kept whole: {fmean(whole):.1%} of {len(long)}"
    )


def measure_english(data: Path, _: Pipeline) -> None:
    train, test = (
        read_corpus(data / f"corpus/english/reuters_{part}.jsonl.xz").rows
        for part in ("train", "test")
    )
    splitter = fit_splitter([row.text for row in train], [row.date for row in train], "en")
    tens = [[row.text for row in test[first : first + 10]] for first in range(0, len(test), 10)]
    show(
        "English text alone, ten stories a time",
        [text_overlap(partial(stories_in, splitter, None), t, as_written) for t in tens],
    )


def measure_time(data: Path, pipeline: Pipeline) -> None:
    sentences = [sentence for day in days_of(data) for sentence in as_written(day)]
    starts = [count / CHARACTERS_A_SECOND for count in letters_before(sentences)]
    splitter, bert = pipeline.builder.model.splitter, pipeline.builder.bert
    splitter.read(sentences[:50], bert)
    for minutes in (18, 180, 600):
        lines = sentences[: sum(start < minutes * 60 for start in starts[1:])]
        began = time.process_time()
        splitter.split(splitter.read(lines, bert), [Cue(0.5)] * len(lines))
        print(f"Splitting {minutes} minutes: {time.process_time() - began:.2f} CPU-seconds")


def transcribed(rows: Sequence[Row], pipeline: Pipeline) -> list[asr.Transcript]:
    transcripts = []
    for _, outcome in pipeline.transcripts([row.audio for row in rows if row.audio]):
        if not isinstance(outcome, asr.Transcript):
            raise outcome
        transcripts.append(outcome)
    return transcripts


def at_pauses(transcript: asr.Transcript, seconds: float) -> list[Times]:
    sentences = transcript.sentences
    cuts = [i for i, sentence in enumerate(sentences) if i and sentence.pause_before >= seconds]
    edges = pairwise([0, *cuts, len(sentences)])
    return [(sentences[first].start, sentences[stop - 1].end) for first, stop in edges]


def without_cues(transcript: asr.Transcript, find: Stories) -> list[Times]:
    sentences = transcript.sentences
    spans = find([sentence.text for sentence in sentences])
    return [(sentences[s.first].start, sentences[s.stop - 1].end) for s in spans]


def measure_boundaries(rows: Sequence[Row], pipeline: Pipeline) -> None:
    builder, transcripts = pipeline.builder, transcribed(rows, pipeline)
    expected = [[story.times for story in reference_stories(row)] for row in rows]

    def pause_f1(seconds: float) -> float:
        found = [at_pauses(transcript, seconds) for transcript in transcripts]
        return sum(map(boundary_overlap, found, expected), Overlap(0, 0, 0)).f1

    # The baseline gets the threshold that suits these very recordings best.
    pause = max((step / 20 for step in range(1, 61)), key=pause_f1)
    results = [builder.from_transcript(transcript, "bulletin") for transcript in transcripts]
    splits = {
        "text and sound": [[(s.start or 0, s.end or 0) for s in r.stories] for r in results],
        "transcript alone": [without_cues(t, by_text(pipeline)) for t in transcripts],
        f"pauses of {pause:.2f} s alone": [at_pauses(t, pause) for t in transcripts],
    }
    for name, found in splits.items():
        overlaps = list(map(boundary_overlap, found, expected))
        show(f"Bulletins, {name}", overlaps, f"  Pk {fmean(map(pk, found, expected)):.3f}")


def measure_speech(data: Path, pipeline: Pipeline) -> None:
    manifests = [data / f"speech/{name}/manifest.jsonl" for name in ("bulletins", "stories")]
    bulletins, clips = (read_corpus(manifest).rows for manifest in manifests)
    measure_boundaries(bulletins, pipeline)
    results = [pipeline.builder.from_transcript(t, "clip") for t in transcribed(clips, pipeline)]
    whole = [len(result.stories) == 1 for result in results]
    print(f"Single stories kept whole: {fmean(whole):.1%} ({sum(whole)} of {len(whole)})")

    method = pipeline.builder.methods[0]
    matched, separate = (
        {s.id: s.spoken[method].f1 for s in evaluate_corpora([path], pipeline).stories if s.spoken}
        for path in manifests
    )
    ids = [story.id for row in bulletins for story in reference_stories(row)]
    joined, apart = fmean(matched.get(id, 0) for id in ids), fmean(separate[id] for id in ids)
    print(
        f"Title F1 of {len(ids)} stories: {joined:.3f} from bulletins ({len(ids) - len(matched)} "
        f"not found, each scoring 0), {apart:.3f} from clips; {joined / apart:.1%} kept"
    )


PARTS = {
    "programmes": measure_programmes,
    "text": measure_text,
    "speech": measure_speech,
    "english": measure_english,
    "time": measure_time,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds corpus/ and speech/")
    parser.add_argument("--model", type=Path, help="a trained model, in place of the default")
    parser.add_argument("--bert", help="a folder of BERT's weights, or none")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--folder", type=Path, help="programmes in place of DATA/programmes/test")
    arguments = parser.parse_args()
    pipeline = Pipeline(Options(model=arguments.model, bert=arguments.bert))
    parts = PARTS | {"programmes": partial(measure_programmes, folder=arguments.folder)}
    for part in arguments.only:
        parts[part](arguments.data, pipeline)


if __name__ == "__main__":
    main()
