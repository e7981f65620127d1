"""The command line: the only code that prints, parses arguments or exits."""

import os
import re
import sys
from collections.abc import Callable, Sequence
from importlib import import_module

import typer

from speech2title.cli.console import prepare_streams, say
from speech2title.errors import Speech2TitleError, UsageError, public_errors

# Any other first word is an input of the main command.
_SUBCOMMANDS = ("train", "evaluate", "correct", "export", "fetch", "search", "serve")
_FAILED, _WRONG_USAGE, _INTERRUPTED = 1, 2, 130


def main() -> None:
    prepare_streams()
    sys.exit(run(sys.argv[1:]))


def run(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit status."""
    name = arguments[0] if arguments and arguments[0] in _SUBCOMMANDS else None
    program = f"speech2title {name}" if name else "speech2title"
    if name == "search":
        arguments = _with_minus_as_query(arguments)
    try:
        with public_errors():
            status = _invoke(_command(name or "title"), program, arguments[bool(name) :])
            sys.stdout.flush()
        return status
    except typer.TyperException as error:
        say(f"error: {error.format_message().rstrip('.')}; see `{program} --help`")
        return _WRONG_USAGE
    except Speech2TitleError as error:
        say(f"error: {error}")
        return _WRONG_USAGE if isinstance(error, UsageError) else _FAILED
    except KeyboardInterrupt:
        say("Interrupted. The same command carries on from what was finished.")
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader has all it wants. Python would complain again while flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _with_minus_as_query(arguments: Sequence[str]) -> Sequence[str]:
    """A query may start with -word, which the parser would take for short options."""
    for number, word in enumerate(arguments if "--" not in arguments else ()):
        is_value = re.fullmatch("--[^=]+", arguments[number - 1])
        if re.match("-[^-]", word) and word != "-h" and not is_value:
            return [*arguments[:number], *arguments[number + 1 :], "--", word]
    return arguments


def _command(name: str) -> Callable[..., None]:
    return getattr(import_module(f"speech2title.cli.{name}"), f"{name}_command")


def _invoke(function: Callable[..., None], program: str, arguments: Sequence[str]) -> int:
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(context_settings={"help_option_names": ["-h", "--help"]})(function)
    command = typer.main.get_command(app)
    try:
        with command.make_context(program, list(arguments)) as context:
            command.invoke(context)
    except typer.Exit as stop:
        return stop.exit_code
    return 0
