"""The `train` command."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from speech2title.cli.console import Reporter, count, say
from speech2title.cli.options import Bert, Columns, Encoding, Jobs, parse_columns
from speech2title.training import train_model
from titling import TrainSettings

Corpora = Annotated[
    list[Path], Argument(help="Tables with text and title, folders of them, or catalogues.")
]
Out = Annotated[Path, Option(metavar="MODEL", help="The folder to write the model to.")]
FiguresOnly = Annotated[
    bool, Option("--figures-only", help="Keep no story or title, so the model can be shared.")
]
KeyPhrases = Annotated[bool, Option(help="Learn phrases that count as one word.")]
Segmenter = Annotated[Literal["jieba", "longest"], Option(help="What cuts text into words.")]
Language = Annotated[
    Literal["zh", "en"] | None, Option(help="The corpus's language.  [default: detected]")
]


def train_command(
    corpora: Corpora,
    out: Out,
    figures_only: FiguresOnly = False,
    key_phrases: KeyPhrases = True,
    segmenter: Segmenter = "jieba",
    language: Language = None,
    columns: Columns = None,
    jobs: Jobs = None,
    bert: Bert = None,
    encoding: Encoding = None,
) -> None:
    """Learn titles, topics and story boundaries from your own stories."""
    settings = TrainSettings(
        figures_only=figures_only,
        key_phrases=key_phrases,
        segmenter=segmenter,
        language=language,
        jobs=jobs,
    )
    with Reporter() as reporter:
        model = train_model(
            corpora, out, settings, parse_columns(columns), reporter, bert, encoding
        )
    say(
        f"Trained on {count(model.stories, 'story', 'stories')} "
        f"({model.titled_stories:,} with titles, {count(len(model.topics), 'topic')}). "
        f"Use it with --model {out}"
    )
