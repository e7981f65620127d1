"""Running command lines, and recordings whose transcripts are already in the cache."""

import functools
import json
import os
import subprocess
import sys
import wave
from dataclasses import dataclass
from pathlib import Path

import pytest

import asr
import titling
from lm.bert import Bert
from speech2title.cache import TranscriptCache, user_cache
from speech2title.cli import run
from speech2title.evaluation.measures import character_f1
from speech2title.storage import file_digest, short_hash
from textproc.sentences import split_sentences

ROOT = Path(__file__).resolve().parents[2]
EXAMPLE = ROOT / "examples" / "news.wav"
TINY = ("--whisper", "tiny", "--method", "lead", "--no-repair")

GREETING = "各位听众，早上好，欢迎收听今天的新闻。"
BRIDGE = (
    "云溪市第一座跨江大桥今天正式通车。大桥全长三公里，"
    "通车以后，两岸居民过江的时间将从一个小时缩短到十分钟。"
)
HARVEST = (
    "青禾县今年水稻喜获丰收，总产量达到五十万吨。"
    "当地农业部门推广节水灌溉和优良品种，农民收入比去年增长百分之八。"
)
FOOTBALL = (
    "星海队昨晚夺得全国青年足球联赛冠军。"
    "在决赛中，他们以三比一战胜白山队，这是球队成立以来第一次赢得冠军。"
)
BULLETIN = (GREETING, BRIDGE, HARVEST, FOOTBALL)

_default_model = functools.cache(titling.load_model)


@functools.cache
def _default_bert(folder):
    """Many tests title the same few stories, whose states are worked out once."""
    bert = Bert(folder)
    bert.states = functools.lru_cache(512)(bert.states)
    return bert


@dataclass
class Finished:
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def workplace(tmp_path, monkeypatch, bert_folder):
    """An empty working folder and transcript cache. The default model and BERT load only once."""

    class SharedBert(Bert):
        def __new__(cls, folder, threads=1):
            return _default_bert(folder) if folder == bert_folder else Bert(folder, threads)

    monkeypatch.setattr("lm.bert.Bert", SharedBert)
    monkeypatch.setenv("SPEECH2TITLE_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("speech2title.api._latest", {})
    load = titling.load_model
    monkeypatch.setattr(titling, "load_model", lambda at=None: load(at) if at else _default_model())
    return tmp_path


@pytest.fixture
def cli(workplace, capsys):
    def command(*arguments):
        status = run([str(argument) for argument in arguments])
        return Finished(status, *capsys.readouterr())

    return command


def python(*arguments, **environment):
    """A fresh interpreter that imports this clone."""
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        env=os.environ | {"PYTHONPATH": str(ROOT)} | environment,
        capture_output=True,
        check=False,
    )


def needs(what, available):
    """Skip in a clone without an optional part."""
    if not available:
        pytest.skip(f"needs {what}")


def transcript_of(paragraphs, problems=()):
    sentences, now = [], 0.0
    for paragraph in paragraphs:
        for number, text in enumerate(split_sentences(paragraph)):
            pause = 0.3 if number else 2.0
            sentences.append(asr.Sentence(now + pause, now + pause + len(text) / 4, text, pause))
            now = sentences[-1].end
    return asr.Transcript(tuple(sentences), tuple(problems), now + 1, "zh")


def recorded(path, paragraphs=BULLETIN, problems=(), tag=""):
    """A silent recording with a cached transcript: if it has stories, Whisper was not run."""
    path, transcript = Path(path), transcript_of(paragraphs, problems)
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        own = b"".join(bytes([byte % 4, 0]) for byte in short_hash(paragraphs, tag).encode())
        file.writeframes(own.ljust(int(transcript.duration * 8000) * 2, b"\0"))
    TranscriptCache([user_cache()], asr.Settings("tiny")).store(file_digest(path), transcript)
    return path


def spoken(path, start, end, times=1):
    """A stretch of the example bulletin, in seconds."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(EXAMPLE)) as example, wave.open(str(path), "wb") as file:
        file.setparams(example.getparams())
        example.setpos(start * example.getframerate())
        file.writeframes(example.readframes((end - start) * example.getframerate()) * times)
    return path


def resembles(heard, said):
    """Whisper tiny mishears many characters, but not most."""
    return character_f1(heard, said) > 0.45


def catalogue(folder="out"):
    lines = (Path(folder) / "catalogue.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


def published(folder):
    """Every file of a catalogue that its users see."""
    files = (file for file in Path(folder).rglob("*") if file.is_file())
    return {
        file.relative_to(folder).as_posix(): file.read_bytes()
        for file in files
        if ".speech2title" not in file.parts
    }


def write_corpus(path, count=24):
    """Fictional titled stories, enough to train on."""
    towns = ["云溪", "青禾", "星海", "白山", "松川", "柳湾", "石桥", "南岭"]
    kinds = [
        ("{}大桥正式通车", BRIDGE.replace("云溪", "{}"), "交通"),
        ("{}水稻喜获丰收", HARVEST.replace("青禾", "{}"), "农业"),
        ("{}队夺得联赛冠军", FOOTBALL.replace("星海", "{}"), "体育"),
    ]
    rows = [(t.format(town), x.format(town), topic) for town in towns for t, x, topic in kinds]
    lines = [("title", "text", "topic"), *rows[:count]]
    Path(path).write_text("".join(",".join(line) + "\n" for line in lines), "utf-8")
    return Path(path)
