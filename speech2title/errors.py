"""The errors that users see. Each message is one line: the file, the cause and the remedy."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike

import asr
import pretrained
import titling

_WRITING_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS)
_REMEDIES: dict[int | None, str] = {
    **dict.fromkeys(
        (errno.EACCES, errno.EPERM, errno.EBUSY),
        "check its permissions, close it if it is open, and run again",
    ),
    **dict.fromkeys(
        (errno.ENOENT, errno.EEXIST, errno.ENOTDIR, errno.EISDIR, errno.ELOOP),
        "check the path, and which of its parts are files or folders",
    ),
    **dict.fromkeys(
        (errno.ENOMEM, errno.EMFILE, errno.ENFILE, errno.EAGAIN),
        "close other programs or lower --jobs, and run again",
    ),
    **dict.fromkeys((errno.EIO, errno.ESTALE), "check the disk or the network share"),
    errno.ENAMETOOLONG: "use a shorter name",
}


class Speech2TitleError(Exception):
    """The base of every error that speech2title raises on purpose."""


class UsageError(Speech2TitleError, ValueError):
    """An option or argument makes no sense."""


class InputError(Speech2TitleError):
    """A recording, text, table or glossary can't be used."""


class NewerFormat(InputError, ValueError):
    """Something stored has a later version than this release knows."""

    def __str__(self) -> str:
        return f"{self.args[0]} is from a newer release; upgrade speech2title"


class ModelError(Speech2TitleError):
    """The title model, Whisper or BERT can't be loaded, fetched or trained."""


class OutputError(Speech2TitleError):
    """A result can't be written."""


def unreadable(path: str | PathLike[str], error: OSError) -> InputError:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return InputError(f"{path}: no such file or folder; check the path")
    if isinstance(error, IsADirectoryError):
        return InputError(f"{path}: is a folder; name a file")
    cause = error.strerror or error
    return InputError(f"{path}: can't be read ({cause}); check the file and its permissions")


@contextmanager
def public_errors() -> Iterator[None]:
    """Turn the stages' errors, and the system's, into the public ones."""
    try:
        yield
    except asr.AudioError as error:
        raise InputError(str(error)) from error
    except (asr.AsrError, pretrained.WeightsError, titling.ModelError) as error:
        raise ModelError(str(error)) from error
    except BrokenPipeError:
        raise
    except OSError as error:
        raise _system_failure(error) from error


def _system_failure(error: OSError) -> Speech2TitleError:
    place = error.filename2 or error.filename
    cause = error.strerror or str(error).partition("\n")[0]
    if error.errno in _WRITING_ERRORS:
        return OutputError(
            f"{place or 'the output'}: can't be written ({cause}); "
            "make room or choose another place, and run again"
        )
    remedy = _REMEDIES.get(error.errno, "run again, and please report it if this persists")
    if not place:
        return Speech2TitleError(f"the system refused a request ({cause}); {remedy}")
    return Speech2TitleError(f"{str(place)[:500]}: can't be used ({cause}); {remedy}")


@contextmanager
def one_input(source: str) -> Iterator[None]:
    """Make a fault that one input brings out that input's failure, so a long run goes on."""
    try:
        with public_errors():
            yield
    except Speech2TitleError:
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {error}".partition("\n")[0]
        raise InputError(
            f"{source}: brought out a fault in speech2title ({cause}); "
            "try another --method, and please report it"
        ) from error
