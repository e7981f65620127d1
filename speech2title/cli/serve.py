"""The `serve` command."""

import signal
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from speech2title.cli.console import Reporter, say, write

# The same at each start, so that bookmarks and open tabs find the desk again.
DEFAULT_PORT = 8737

Folder = Annotated[Path, typer.Argument(help="The folder that was given to --out.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The port to use; 0 takes a free one.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Only print the address.")]


def serve_command(
    catalogue: Folder, port: Port = DEFAULT_PORT, no_browser: NoBrowser = False
) -> None:
    """Review and correct a catalogue in your browser. Only this computer can reach it."""
    from speech2title.desk.server import Desk

    with Reporter() as reporter:
        desk = Desk(catalogue, port, reporter)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            write(f"{desk.address}\n")
            say("The desk is at that address. Press Ctrl-C to stop it.")
            if not no_browser:  # some browsers return only when they close
                threading.Thread(target=webbrowser.open, args=(desk.address,), daemon=True).start()
            desk.run()
        if not desk.publisher.is_current:
            say("Every change is saved. Bringing the tables and the page up to date.")
            desk.publisher.publish()
