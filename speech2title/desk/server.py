"""Put the desk together, and run it on the loopback address."""

import errno
import mimetypes
import secrets
import socket
import threading
from importlib.resources import files
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from speech2title.catalogue.operations import Operations
from speech2title.desk.api import Api
from speech2title.desk.guard import LOOPBACK, Guard
from speech2title.desk.parameters import LARGEST_BODY_BYTES
from speech2title.desk.publisher import Publisher
from speech2title.desk.responses import error_handlers
from speech2title.desk.watcher import Watcher
from speech2title.errors import OutputError
from speech2title.observer import Observer
from speech2title.page.subjects import subjects_script
from speech2title.page.variants import variants_script
from speech2title.search.indexer import Indexer

_VIEWS = ("/", "/stories", "/programme", "/recordings")
_GRACE_SECONDS = 1


class Desk:
    """Once made, it holds its port, and requests wait for `run`."""

    def __init__(self, folder: Path, port: int, observer: Observer) -> None:
        operations = Operations(folder, observer)
        self._socket = _listen(port)
        self._indexer = Indexer(folder, operations)
        self._watcher = Watcher(folder, self._indexer)
        self.publisher = Publisher(folder, observer)
        port, token = self._socket.getsockname()[1], secrets.token_urlsafe(24)
        self.address = f"http://{LOOPBACK}:{port}/?token={token}"
        api = Api(folder, operations, self._indexer, self._watcher, self.publisher)
        app = Starlette(
            routes=[*api.routes(), *_files()],
            exception_handlers=error_handlers(self._indexer, observer),
            max_body_size=LARGEST_BODY_BYTES,
        )
        self._app = Guard(app, token, port)

    def run(self) -> None:
        """Until a signal stops it."""
        stop = threading.Event()
        for worker in (self._watcher.run, self.publisher.run):
            threading.Thread(target=worker, args=(stop,), daemon=True).start()
        config = uvicorn.Config(
            self._app,
            http="h11",  # the one that bounds the size of headers
            ws="none",
            lifespan="off",
            proxy_headers=False,
            log_level="critical",
            timeout_graceful_shutdown=_GRACE_SECONDS,  # a player never lets go by itself
        )
        try:
            uvicorn.Server(config).run([self._socket])
        finally:
            stop.set()


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else "is not open to you"
        raise OutputError(f"port {port} {cause}; give another with --port") from error
    # Without it, an answer's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _files() -> list[BaseRoute]:
    page = (files(__package__) / "assets" / "index.html").read_text("utf-8")

    def view(_: Request) -> Response:
        return HTMLResponse(page)

    def variants(_: Request) -> Response:
        return Response(variants_script(), media_type="text/javascript")

    def subjects(_: Request) -> Response:
        return Response(subjects_script(), media_type="text/javascript")

    folders = [("speech2title.desk", "assets"), ("speech2title.page", "assets/common")]
    # Some Windows machines call scripts plain text, which browsers then refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    return [
        *(Route(path, view) for path in _VIEWS),
        Route("/assets/variants.js", variants),
        Route("/assets/subjects.js", subjects),
        Mount("/assets", StaticFiles(packages=[*folders])),
    ]
