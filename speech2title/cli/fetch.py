"""The `fetch` command."""

from pathlib import Path

import asr
from lm.bert import fetch_bert
from speech2title.cli.console import Reporter, say
from speech2title.cli.options import Bert, Device, Engine, Whisper
from speech2title.cli.output import with_output
from speech2title.finding_bert import NO_BERT
from speech2title.options import Options


@with_output
def fetch_command(
    whisper: Whisper = str(Options.whisper),
    engine: Engine = Options.engine,
    bert: Bert = None,
    device: Device = Options.device,
) -> None:
    """Download and prepare Whisper and BERT, and print the folder that holds Whisper."""
    with Reporter() as reporter:
        folder = asr.fetch_weights(asr.Settings(whisper, engine, device=device), reporter.download)
        # Scripts take all of standard output for Whisper's folder.
        reporter.write(f"{folder}\n")
        if bert != NO_BERT:
            bert_folder = fetch_bert(Path(bert).expanduser() if bert else None, reporter.download)
    say("Ready. For a machine with no network, copy that folder and pass it as --whisper DIR.")
    if bert != NO_BERT:
        say(f"Copy BERT's folder too, and pass it as --bert DIR: {bert_folder}")
