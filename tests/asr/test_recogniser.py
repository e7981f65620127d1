"""Real whisper-tiny on real audio. It mishears much Mandarin, so the limits on error are loose."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

import asr
from asr.whisper.fast_engine import FastEngine
from speech2title.evaluation.measures import character_errors
from tests.support import sounds
from tests.support.sounds import ENGLISH, EXAMPLE, GREETING, SCRIPT, music, silence, speech, write

TINY = asr.Settings("tiny", jobs=2)


def error(transcript, script):
    return character_errors(" ".join(s.text for s in transcript.sentences), script).rate


@pytest.fixture(scope="module")
def recogniser():
    return asr.Recogniser(TINY)


@pytest.fixture(scope="module")
def example(recogniser):
    return recogniser.transcribe(EXAMPLE)


def test_the_example_is_heard_sentence_by_sentence(example):
    assert error(example, SCRIPT) < 0.25
    assert len(example.sentences) == SCRIPT.count("。")
    assert example.problems == ()
    assert [n for n, s in enumerate(example.sentences) if s.pause_before > 1.2] == [1, 4, 6, 8]
    assert [n for n, s in enumerate(example.sentences) if s.voice_change > 0.7] == [4, 6]


@pytest.mark.parametrize("kind", ["quiet", "music first", "music bed", "fast", "telephone"])
def test_awkward_sound_is_heard(recogniser, tmp_path, kind):
    source = {
        "quiet": lambda: speech() / 80,
        "music first": lambda: np.concatenate([music(35), speech()]),
        "music bed": lambda: speech() + music(4, speech().std() / 5.6),
        "fast": lambda: np.interp(np.arange(0, 64000, 1.2), np.arange(64000), speech()),
        "telephone": lambda: write(tmp_path / "a.wav", speech(), "pcm_mulaw", 8000),
    }[kind]()
    transcript = recogniser.transcribe(source)
    assert error(transcript, GREETING) <= 0.3
    assert transcript.sentences[0].start == pytest.approx(
        35.3 if kind == "music first" else 0.3, abs=0.3
    )


@pytest.mark.parametrize("samples", [silence(0), silence(5), music(10)])
def test_without_speech_there_is_no_text_and_no_whisper(samples):
    transcript = asr.Recogniser(asr.Settings("never-loaded")).transcribe(samples)
    assert (transcript.sentences, transcript.duration) == ((), len(samples) / 16000)


def test_english_is_heard():
    transcript = asr.Recogniser(replace(TINY, language="en")).transcribe(ENGLISH)
    first, second = (sentence.text for sentence in transcript.sentences)
    assert first.startswith("The new bridge opened to traffic this morning")
    assert "across the river" in second


def test_a_passage_in_english_is_written_in_english_with_a_warning(recogniser):
    mixed = np.concatenate([speech(0, 8), sounds.read(ENGLISH), speech(11.5, 17)])
    transcript = recogniser.transcribe(mixed)
    assert "bridge opened to traffic" in "".join(s.text for s in transcript.sentences)
    [problem] = [p for p in transcript.problems if "language (en)" in p.message]
    assert 7 < problem.start < 14 < problem.end < 20


def test_a_foreign_passage_is_found_where_the_states_cannot_locate_it(monkeypatch):
    """As with turbo, which is too slow to test."""
    recogniser = asr.Recogniser(TINY)
    monkeypatch.setattr(recogniser._load().engine, "locates_languages", False)
    mixed = np.concatenate([speech(0, 4), sounds.read(ENGLISH), speech(4, 8)])
    foreign = [p for p in recogniser.transcribe(mixed).problems if p.is_foreign]
    assert (foreign[0].start, foreign[-1].end) == pytest.approx((4.5, 13), abs=0.5)


def test_a_batch_gives_each_file_its_own_result_in_order(example, tmp_path):
    short = write(tmp_path / "short.wav", speech())
    jobs = [asr.Job(path) for path in (short, tmp_path / "missing.wav", EXAMPLE, short)]
    progress = []
    results = list(asr.Recogniser(replace(TINY, jobs=1)).transcribe_many(jobs, progress.append))
    assert [job for job, _ in results] == jobs
    assert isinstance(results[1][1], asr.AudioError)
    assert results[2][1] == example
    assert results[0][1] == results[3][1]
    assert sum(progress) == pytest.approx(example.duration + 8, abs=0.02)


def test_a_torn_checkpoint_resumes_to_the_same_transcript(
    recogniser, example, tmp_path, monkeypatch
):
    job = asr.Job(EXAMPLE, tmp_path / "checkpoint.jsonl")
    list(recogniser.transcribe_many([job]))
    job.checkpoint.write_bytes(job.checkpoint.read_bytes()[:-40])
    encoded, encode = [], FastEngine.encode
    monkeypatch.setattr(FastEngine, "encode", lambda e, s: encoded.append(s) or encode(e, s))
    assert list(recogniser.transcribe_many([job])) == [(job, example)]
    assert len(encoded) == 1
    assert list(recogniser.transcribe_many([job])) == [(job, example)]
    assert len(encoded) == 1


def test_a_checkpoint_of_other_sound_is_not_used(recogniser, tmp_path):
    job = asr.Job(write(tmp_path / "a.wav", speech(4, 8)), tmp_path / "checkpoint.jsonl")
    list(recogniser.transcribe_many([job]))
    write(job.path, speech())
    [(_, transcript)] = recogniser.transcribe_many([job])
    assert error(transcript, GREETING) <= 0.3


@pytest.mark.parametrize("step", ["encode", "decode"])
def test_a_fault_in_one_recording_fails_that_one_alone(tmp_path, monkeypatch, step):
    whole = getattr(FastEngine, step)

    def faulty(engine, given, *rest):
        seconds = [len(given) / 16000] if step == "encode" else [e.seconds for e in given]
        return 1 / 0 if max(seconds) > 5 else whole(engine, given, *rest)

    monkeypatch.setattr(FastEngine, step, faulty)
    good, bad = write(tmp_path / "good.wav", speech()), write(tmp_path / "bad.wav", speech(0, 8))
    jobs = map(asr.Job, (good, bad, good))
    first, failed, last = (
        r for _, r in asr.Recogniser(replace(TINY, jobs=1)).transcribe_many(jobs)
    )
    assert first == last
    assert error(first, GREETING) <= 0.3
    assert isinstance(failed, asr.AudioError)
    assert "bad.wav: brought out a fault in recognition (ZeroDivisionError" in str(failed)


def test_a_missing_gpu_is_named_before_any_download(monkeypatch):
    monkeypatch.setattr("asr.whisper.cuda_engine.get_cuda_device_count", lambda: 0)
    with pytest.raises(asr.WeightsError, match="no CUDA device was found; use --device cpu"):
        asr.Recogniser(asr.Settings("large-v2", device="cuda")).transcribe(speech())


def test_each_letter_is_rated_and_wrong_ones_lower(example):
    assert asr.Transcript.from_json(example.to_json()) == example
    right, wrong = [], []
    for sentence in example.sentences:
        for character, letter in zip(
            filter(str.isalnum, sentence.text), sentence.letters, strict=True
        ):
            (right if character in SCRIPT else wrong).append(letter.probability)
    assert np.mean(wrong) < np.mean(right) - 0.15


def test_an_unknown_language_is_refused():
    with pytest.raises(asr.WeightsError, match="language 'xx'"):
        asr.Recogniser(replace(TINY, language="xx")).transcribe(speech())


def test_the_fast_engine_loads_no_torch_and_importing_loads_no_engine():
    code = (
        "import sys, pathlib, asr; assert not {'av', 'numpy', 'onnxruntime'} & set(sys.modules);"
        "asr.Recogniser(asr.Settings('tiny')).transcribe(pathlib.Path(sys.argv[1]));"
        "assert 'torch' not in sys.modules"
    )
    asr.fetch_weights(TINY)
    subprocess.run([sys.executable, "-c", code, ENGLISH], cwd=sounds.ROOT, check=True)
