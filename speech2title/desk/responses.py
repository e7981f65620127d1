"""JSON answers, and one line for whatever goes wrong."""

import json
import sqlite3
from typing import Any

from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from asr import AudioError
from speech2title.errors import InputError, Speech2TitleError, UsageError
from speech2title.observer import Observer
from speech2title.search.indexer import Indexer


class Json(Response):
    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        """A file's name may hold bytes that are no text, and must not spoil the whole answer."""
        return json.dumps(content, ensure_ascii=False).encode(errors="replace")


def error_handlers(indexer: Indexer, observer: Observer) -> dict[Any, Any]:
    """After 503, the browser sends a change again later. After any other, it asks the user."""

    def explain(error: Exception) -> tuple[int, str]:
        match error:
            case HTTPException():
                return error.status_code, error.detail
            case ValidationError():
                first = error.errors()[0]
                return 400, f"{'.'.join(map(str, first['loc'])) or 'request'}: {first['msg']}"
            case InputError() | UsageError() | AudioError():
                return 400, str(error)
            case sqlite3.Error():
                return 503, str(indexer.explain(error))
            case Speech2TitleError():
                return 503, str(error)
        fault = f"a fault in speech2title ({type(error).__name__}: {error}); please report it"
        observer.warn(fault)
        return 500, fault

    def respond(_: Request, error: Exception) -> Response:
        status, message = explain(error)
        return Json({"error": message}, status, getattr(error, "headers", None))

    expected = (HTTPException, ValidationError, AudioError, sqlite3.Error, Speech2TitleError)
    return dict.fromkeys((*expected, Exception), respond)
