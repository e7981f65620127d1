"""A real `speech2title serve`, in a process of its own."""

import http.client
import json
import os
import secrets
import subprocess
import sys
import time
from dataclasses import dataclass
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest

from tests.support.commands import ROOT

PATIENCE_SECONDS = 120


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.05)
    return found


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Served:
    def __init__(self, folder, port=0):
        self.process = subprocess.Popen(
            [
                sys.executable,
                "-m",
                "speech2title",
                "serve",
                folder,
                f"--port={port}",
                "--no-browser",
            ],
            env=os.environ | {"PYTHONPATH": str(ROOT)},
            stdout=subprocess.PIPE,
            text=True,
        )
        self.address = self.process.stdout.readline().strip()
        parts = urlsplit(self.address)
        self.port, [self.token] = parts.port, parse_qs(parts.query)["token"]
        self.origin = f"http://127.0.0.1:{self.port}"
        self.key = self.ask("catalogue")["key"]

    def request(self, path, body=None, headers=(), **parameters):
        """A header that is None is left out."""
        usual = {"Cookie": f"speech2title-{self.port}={self.token}"}
        usual |= {"Content-Type": "application/json", **dict(headers)}
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        try:
            url = f"{path}?{urlencode(parameters)}" if parameters else path
            given = {name: value for name, value in usual.items() if value is not None}
            connection.request("GET" if body is None else "POST", url, body, given)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())
        finally:
            connection.close()

    def ask(self, route, /, **parameters):
        answer = self.request(f"/api/{route}", **parameters)
        assert answer.status == 200, answer.body
        return answer.json

    def indexed(self):
        eventually(lambda: self.ask("catalogue")["indexed"] == 1)
        return self

    def titles(self, **parameters):
        return [story["title"] for story in self.ask("stories", **parameters)["stories"]]

    def change(self, *requests, headers=(), **more):
        body = {"catalogue": self.key, "change": secrets.token_hex(8), "requests": requests}
        return self.request("/api/changes", json.dumps(body | more), headers)

    def retitle(self, story, title, **more):
        where = {"source": story["source"], "place": story["place"]}
        field = {"field": "title", "value": title, "was": story["title"]}
        return self.change({"action": "correct"} | where | field, **more)

    def stop(self):
        """As Ctrl-C does."""
        self.process.terminate()
        return self._wait()

    def kill(self):
        self.process.kill()
        self._wait()

    def _wait(self):
        self.process.stdout.close()
        return self.process.wait(PATIENCE_SECONDS)


@pytest.fixture
def serve(workplace):
    started = []

    def start(folder="out", port=0):
        started.append(Served(folder, port))
        return started[-1].indexed()

    yield start
    for served in started:
        served.kill()
