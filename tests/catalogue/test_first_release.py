"""What release 1.0.0 stored opens whole, and what a later release stores is called newer."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

import asr
from tests.support.catalogues import titles
from tests.support.commands import TINY, catalogue, recorded

FIXTURE = Path(__file__).parent / "first_release" / "release-1.0.0.zip"
RECORDING = "catalogue/早间/2025-03-04.opus"
RERUN = ("archive", "archive/stories.csv", "--out", "catalogue", *TINY)


@pytest.fixture
def no_whisper(monkeypatch):
    def refuse(*_, **__):
        pytest.fail("a recording was recognised again")

    monkeypatch.setattr(asr.Recogniser, "transcribe_many", refuse)


@pytest.fixture
def old(workplace):
    with zipfile.ZipFile(FIXTURE) as fixture:
        fixture.extractall()
    return catalogue("catalogue")


def test_it_opens_whole_and_takes_its_own_copies_and_page_files(old, cli):
    log = Path("catalogue/corrections.jsonl").read_bytes()
    finished = cli("correct", "catalogue", "taken.csv", "waiting.csv", "page.jsonl")
    assert (finished.status, finished.err) == (0, "Took in 2 corrections.\n")
    now = catalogue("catalogue")
    assert (now[1]["topic"], now[-1]["title"]) == ("足球", "页面上改的标题")
    for number in (0, 2, 3):
        assert old[number].items() <= now[number].items()
    assert [story["status"] for story in now] == [*["corrected"] * 3, "machine", "corrected"]
    assert "页面上改的标题" in Path(f"{RECORDING}.vtt").read_text("utf-8")
    assert Path("catalogue/corrections.jsonl").read_bytes().startswith(log)


def test_it_gains_the_new_fields_with_no_new_recognition(old, cli, no_whisper):
    finished = cli(*RERUN)
    # Whisper tiny garbled these transcripts, so a later splitter may part them otherwise.
    assert "2 done" in finished.err
    assert finished.err.count("warning") == finished.err.count("split anew")
    now = catalogue("catalogue")
    assert (now[0]["title"], now[0]["metadata"]) == ("青禾水稻丰收", {"索书号": "A-1"})
    assert (now[2]["title"], now[2]["topic"]) == ("云溪跨江大桥通车", "交通")
    assert {"summary", "people", "places", "organisations", "subjects"} <= now[2].keys()
    assert cli("correct", "catalogue", "waiting.csv", "page.jsonl").status == 0
    assert titles("catalogue")[-1] == "页面上改的标题"


def test_its_corrections_can_be_undone(old, cli):
    change = cli("correct", "catalogue", "--history").out.split()[0]
    assert cli("correct", "catalogue", "--undo", change).status == 0
    assert catalogue("catalogue")[0]["status"] == "machine"


def test_files_that_were_edited_before_the_upgrade_are_kept(old, cli):
    Path(f"{RECORDING}.vtt").write_text("mine")
    shutil.copy("waiting.csv", "catalogue/catalogue.csv")
    finished = cli("correct", "catalogue", "page.jsonl")
    assert finished.err.count("left alone") == 1 and Path(f"{RECORDING}.vtt").read_text() == "mine"
    assert catalogue("catalogue")[1]["topic"] == "足球"


@pytest.mark.shared
def test_the_releases_own_sample(shared, cli, no_whisper):
    shutil.copytree(
        shared / "release-1.0.0", ".", dirs_exist_ok=True, copy_function=shutil.copyfile
    )
    for folder in Path().rglob("**/"):
        folder.chmod(0o755)

    def corrected():
        return [(s["id"], s["title"]) for s in catalogue("catalogue") if s.get("corrected")]

    before = corrected()
    assert cli("correct", "catalogue", "edited.csv").err == "Took in 1 correction.\n"
    after = corrected()
    assert len(before) == 2 and len(after) == 3 and set(before) < set(after)
    finished = cli("archive", "--out", "catalogue", "--method", "lead")
    assert "2 done" in finished.err
    assert finished.err.count("warning") == finished.err.count("written as 20亿元") == 1
    assert {title for _, title in corrected()} >= {title for _, title in before}


def raise_version(file):
    text = file.read_text("utf-8")
    first, rest = (text, "") if file.suffix == ".json" else text.split("\n", 1)
    file.write_text(json.dumps(json.loads(first) | {"version": 99}) + "\n" + rest, "utf-8")
    return file.read_bytes()


@pytest.mark.parametrize(
    "pattern", ["corrections.jsonl", ".speech2title/ledger.jsonl", ".speech2title/results/*/*"]
)
@pytest.mark.parametrize("command", [RERUN, ("correct", "catalogue", "waiting.csv", "page.jsonl")])
def test_what_a_later_release_stored_is_called_newer_and_left_alone(old, cli, pattern, command):
    cli("correct", "catalogue", "--history")
    file = min(Path("catalogue").glob(pattern))
    content = raise_version(file)
    finished = cli(*command)
    assert finished.status == 1 and "is from a newer release; upgrade" in finished.err
    assert "damaged" not in finished.err and file.read_bytes() == content


def test_a_later_releases_page_file_or_output_is_called_newer(old, cli):
    raise_version(Path("page.jsonl"))
    assert "newer release" in cli("correct", "catalogue", "page.jsonl").err
    content = raise_version(Path(f"{RECORDING}.json"))
    assert "newer release" in cli(*RERUN).err
    assert Path(f"{RECORDING}.json").read_bytes() == content


def test_a_later_releases_transcript_is_not_replaced(cli):
    recorded("news.wav")
    [file] = Path("cache").glob("transcripts/*/*.json")
    content = raise_version(file)
    finished = cli("news.wav", *TINY)
    assert finished.status == 1 and "newer release" in finished.err
    assert file.read_bytes() == content
