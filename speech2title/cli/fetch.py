"""The `fetch` command."""

import asr
from speech2title.cli.console import Reporter, say, write
from speech2title.cli.options import Engine, Whisper
from speech2title.cli.output import with_output
from speech2title.options import Options


@with_output
def fetch_command(whisper: Whisper = str(Options.whisper), engine: Engine = Options.engine) -> None:
    """Download and prepare Whisper's weights, and print the folder that holds them."""
    with Reporter() as reporter:
        folder = asr.fetch_weights(asr.Settings(whisper=whisper, engine=engine), reporter.download)
    write(f"{folder}\n")
    say("Ready. For a machine with no network, copy that folder and pass it as --whisper DIR.")
