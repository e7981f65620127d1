"""The manual's Python examples run, its command lines parse, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import asr
from speech2title import cli
from tests.support.commands import ROOT, write_corpus

PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])


def blocks(page, languages):
    return re.findall(rf"^```(?:{languages})\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def command_lines(page):
    text = "\n".join(blocks(page, "sh|bash|console")).replace("\\\n", " ")
    found = re.findall(
        r"(?:^|^\$ |&& )(?:speech2title|\S*python3? pipeline\.py) ([^|>&\n]+)", text, re.M
    )
    return [shlex.split(line, comments=True) for line in found]


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_python_examples_run(page, workplace, monkeypatch):
    shutil.copytree(ROOT / "examples", "examples")
    write_corpus("stories.csv"), write_corpus("test.csv", 6)
    assert cli.run(["examples/news.txt", "--out", "catalogue", "--method", "lead"]) == 0
    settings = asr.Settings
    monkeypatch.setattr(asr, "Settings", lambda **given: settings(**given | {"whisper": "tiny"}))
    exec(compile("\n".join(blocks(page, "python")), str(page), "exec"), {})


@pytest.mark.parametrize("page", [p for p in PAGES if command_lines(p)], ids=lambda p: p.name)
def test_command_lines_parse(page, monkeypatch, capsys):
    monkeypatch.setattr("typer.core.TyperCommand.invoke", lambda *_: None)
    for arguments in command_lines(page):
        assert cli.run(arguments) == 0, capsys.readouterr().err


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / Path(link)).exists()] == []


def test_the_examples_are_found():
    readme = ROOT / "README.md"
    assert blocks(readme, "python") and len(command_lines(readme)) > 1


def test_every_option_is_documented(capsys):
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    for command in ([], *([name] for name in cli._SUBCOMMANDS)):
        cli.run([*command, "--help"])
        options = re.findall(r"^  (?:--\S+ / )?(--[\w-]+)", capsys.readouterr().out, re.M)
        assert options
        assert [name for name in options if not re.search(rf"{name}(?![\w-])", manual)] == []
