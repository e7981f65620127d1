"""Asks a server for chat completions. Nothing goes to any other address, a proxy included."""

import json
import os
import time
from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any

import urllib3
from urllib3.exceptions import HTTPError, MaxRetryError, NewConnectionError, ReadTimeoutError

from titling.llm.server import KEY_VARIABLE, Server

MOST_TOKENS = 2048  # room for a model that thinks although it was asked not to
# The first is Ollama's switch, and the second that of llama.cpp and vLLM.
NO_THINKING = {"reasoning_effort": "none", "chat_template_kwargs": {"enable_thinking": False}}
FAILURES_BEFORE_PAUSE, PAUSE_SECONDS = 3, 300
# A request that timed out isn't sent again, since the server may still be working on it.
RETRY = urllib3.Retry(
    total=3,
    connect=1,
    read=0,
    other=0,
    allowed_methods=None,
    status_forcelist=(429, 500, 502, 503, 504),
    backoff_factor=1,
    retry_after_max=60,
    raise_on_status=False,
)

_REFUSED_REQUEST = (HTTPStatus.BAD_REQUEST, HTTPStatus.UNPROCESSABLE_ENTITY)
_REMEDIES = {
    401: f"set {KEY_VARIABLE} to its key",
    403: f"set {KEY_VARIABLE} to its key",
    404: "check --llm-url and --llm-model",
    429: "it is too busy, so try --jobs 1",
}
_CONNECT_SECONDS = 10
_MOST_REPLY_BYTES = 1 << 20
_MOST_QUOTED = 160


class ServerError(Exception):
    """The server gave no completion. The message says what it did instead."""


class Client:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        self._pool = urllib3.PoolManager(
            headers={"Authorization": f"Bearer {self._key}"} if self._key else None,
            retries=RETRY,
            timeout=urllib3.Timeout(connect=_CONNECT_SECONDS, read=server.timeout_seconds),
        )
        self._optional: Mapping[str, Any] = NO_THINKING
        self._failures, self._paused_until, self._last_failure = 0, 0.0, ""

    def complete(self, messages: Sequence[Mapping[str, str]]) -> str:
        """The model's words, or none if it ran out of tokens.

        A server that keeps failing is left alone for a while, so that a long run isn't held up.
        """
        if time.monotonic() < self._paused_until:
            raise ServerError(self._last_failure)
        try:
            content = _content(self._ask({"model": self._server.model, "messages": messages}))
        except ServerError as error:
            self._failures, self._last_failure = self._failures + 1, str(error)
            if self._failures >= FAILURES_BEFORE_PAUSE:
                self._paused_until = time.monotonic() + PAUSE_SECONDS
            raise
        self._failures = 0
        return content

    def _ask(self, request: dict[str, Any]) -> bytes:
        request |= {"max_tokens": MOST_TOKENS, "temperature": 0, "stream": False}
        status, reply = self._post(request | dict(self._optional))
        if status in _REFUSED_REQUEST and self._optional:  # some refuse fields that they don't know
            status, reply = self._post(request)
            self._optional = {} if status == HTTPStatus.OK else self._optional
        if status != HTTPStatus.OK:
            causes = (self._quoted(reply), _REMEDIES.get(status))
            raise ServerError(": ".join([f"answered with status {status}", *filter(None, causes)]))
        return reply

    def _post(self, request: Mapping[str, Any]) -> tuple[int, bytes]:
        try:
            response = self._pool.request(
                "POST", self._server.endpoint, json=request, redirect=False, preload_content=False
            )
            return response.status, self._read(response)
        except HTTPError as error:
            cause = error.reason if isinstance(error, MaxRetryError) else error
            if isinstance(cause, ReadTimeoutError):
                raise self._timed_out() from error
            if isinstance(cause, NewConnectionError):
                raise ServerError("can't be reached; start it, or check --llm-url") from error
            raise ServerError(f"broke off the exchange ({type(cause).__name__})") from error

    def _read(self, response: urllib3.BaseHTTPResponse) -> bytes:
        """A reply that trickles in never trips the socket's own time-out."""
        deadline, reply = time.monotonic() + self._server.timeout_seconds, b""
        with response:
            while piece := response.read1(_MOST_REPLY_BYTES):
                reply += piece
                if len(reply) > _MOST_REPLY_BYTES:
                    raise ServerError("sent over 1 MiB, which is no title")
                if time.monotonic() > deadline:
                    raise self._timed_out()
        return reply

    def _timed_out(self) -> ServerError:
        seconds = self._server.timeout_seconds
        return ServerError(f"gave no answer in {seconds:g} s; raise --llm-timeout")

    def _quoted(self, reply: bytes) -> str:
        """The server's own explanation. It is stored with the story, so it mustn't hold the key."""
        try:
            found = json.loads(reply)
        except (ValueError, RecursionError):
            return ""
        for name in ("error", "detail", "message"):
            found = found.get(name, found) if isinstance(found, dict) else found
        if not isinstance(found, str):
            return ""
        said = found.replace(self._key, "[key]") if self._key else found
        return "".join(filter(str.isprintable, " ".join(said.split())))[:_MOST_QUOTED]


def _content(reply: bytes) -> str:
    try:
        choice = json.loads(reply)["choices"][0]
        content = choice["message"].get("content") or ""
        if isinstance(content, list):
            content = "".join(part["text"] for part in content if part["type"] == "text")
        return "" if choice.get("finish_reason") == "length" else content.strip()
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ServerError("sent no chat completion; check --llm-url") from error
