"""Every English sentence in the source that can reach the desk or the static page.

A sentence counts unless it is shown to be for the terminal alone, so a new one is never missed.
"""

import ast
import re

from tests.support.commands import ROOT

GAP = "◇"
PACKAGES = ("pretrained", "asr", "lm", "textproc", "titling", "speech2title")
NEVER_IN_A_BROWSER = (
    # Commands and Python's arguments
    "speech2title/cli/",
    "speech2title/evaluation/",
    "speech2title/api.py",
    "speech2title/arguments.py",
    "speech2title/own_packages.py",
    "speech2title/options.py",
    "titling/llm/server.py",
    "speech2title/samples.py",
    "speech2title/search/opening.py",
    "speech2title/desk/server.py",
    "speech2title/media/clips.py",
    "speech2title/exports/",
    "speech2title/catalogue/exporting.py",
    "given_rows.py",
    # Training
    "speech2title/training.py",
    "speech2title/catalogue/reviewed.py",
    "titling/model/training/",
    "titling/model/model_folder.py",
    "textproc/segments/gaps/",
    "textproc/stories/",
    # What `correct` says of an edited table
    "speech2title/catalogue/intake.py",
    "speech2title/catalogue/finding.py",
    "speech2title/catalogue/row_edits.py",
    "speech2title/catalogue/check_cell.py",
    "speech2title/catalogue/spreadsheet_damage.py",
    # What is checked before a run begins
    "asr/recogniser.py",
    "asr/whisper/conversion/",
    "asr/whisper/weights.py",
    "engine.py",
    "speech2title/metadata.py",
    # These hold their own translations, or only names of columns.
    "titling/trim/features.py",
    "speech2title/desk/guard.py",
    "textproc/media_topics.py",
)
# What these are given goes to the terminal, stops a run, or is no message.
NOT_SHOWN_CALLS = (
    *(
        "ConnectionError",
        "warn",
        "stage",
        "ModelError",
        "UsageError",
        "Speech2TitleError",
        "ModuleNotFoundError",
    ),
    *("compile", "split", "startswith", "execute", "filterwarnings"),
)
NOT_SHOWN = (
    *("[not a story]", "no such table", "source ◇, number ◇", "is not as we wrote it"),
    *("its title was written for ", "◇ cues were given for ◇ lines"),
    "the array holds ◇ in shape ◇; give one channel of floats from -1 to 1, at 16 kHz",
)
_WORDS = re.compile(rf"(?<![\w-])([a-z'{GAP}]+,? )+[a-z'{GAP}]+")
_SQL_OR_CHINESE = re.compile(r"\b(SELECT|FROM|WHERE|AND|IS|IN)\b| = |[一-鿿]")


def has_english(text):
    """Whether it has a run of three words, of which one may be a gap."""
    runs = [found[0].split() for found in _WORDS.finditer(text)]
    return any(len(run) >= 3 and sum(GAP not in word for word in run) >= 2 for run in runs)


def messages_in(source):
    texts = filter(has_english, _texts(ast.parse(source)))
    return [text for text in texts if text not in NOT_SHOWN and not _SQL_OR_CHINESE.search(text)]


def shown_messages():
    """Each with the file that it stands in."""
    files = sorted(file for package in PACKAGES for file in (ROOT / package).rglob("*.py"))
    return {
        message: name
        for file in files
        if (name := file.relative_to(ROOT).as_posix())
        if not any(part in name for part in NEVER_IN_A_BROWSER)
        for message in messages_in(file.read_text("utf-8"))
    }


def _texts(node):
    match node:
        case ast.Expr(value=ast.Constant()):
            return  # a docstring
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)) if name in NOT_SHOWN_CALLS:
            return
        case ast.Constant(value=str(text)):
            yield text
        case ast.JoinedStr(values=parts):
            yield "".join(part.value if isinstance(part, ast.Constant) else GAP for part in parts)
            for part in parts:
                yield from _texts(part) if isinstance(part, ast.FormattedValue) else ()
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _texts(child)
