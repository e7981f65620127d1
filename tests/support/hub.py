"""A small model hub on this machine that can misbehave, and a SOCKS proxy in front of it."""

import hashlib
import select
import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import StreamRequestHandler, ThreadingTCPServer

COMMIT = "c0ffee" + "0" * 34


class Hub(ThreadingHTTPServer):
    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), _Request)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.files = files
        self.revisions = {"main", COMMIT}
        self.takes_ranges = True
        self.bytes_an_answer = self.bytes_in_all = 1 << 40
        self.damage = lambda content: content
        self.is_silent = False
        self.bytes_sent = 0
        self.requests = []

    def handle_error(self, *_):
        pass  # a client that has given up


class _Request(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self._start()

    def do_GET(self):
        hub, content = self.server, self._start()
        piece = hub.damage(content)[: min(hub.bytes_an_answer, hub.bytes_in_all - hub.bytes_sent)]
        hub.bytes_sent += len(piece)
        self.wfile.write(piece)

    def _start(self):
        hub, (revision, name) = self.server, self.path.split("/")[-2:]
        hub.requests.append((self.path, self.headers))
        if hub.is_silent:
            return self.rfile.read()
        if revision not in hub.revisions or name not in hub.files:
            self.send_error(404)
            return b""
        content, wanted = hub.files[name], hub.takes_ranges and self.headers["Range"]
        start = int(wanted.removeprefix("bytes=").rstrip("-")) if wanted else 0
        self.send_response(206 if wanted else 200)
        self.send_header("X-Repo-Commit", COMMIT)
        self.send_header("ETag", f'"{hashlib.sha256(content).hexdigest()}"')
        self.send_header("Content-Length", str(len(content) - start))
        self.end_headers()
        return content[start:]

    def log_message(self, *_):
        pass


class SocksProxy(ThreadingTCPServer):
    """Whatever it is asked for, it connects to the hub."""

    daemon_threads = True

    def __init__(self, hub):
        super().__init__(("127.0.0.1", 0), _Tunnel)
        self.address = f"socks5://127.0.0.1:{self.server_address[1]}"
        self.hub, self.tunnels = hub, 0


class _Tunnel(StreamRequestHandler):
    def handle(self):
        client = self.connection
        for answer in (b"\5\0", b"\5\0\0\1" + bytes(6)):  # no password; connected
            client.recv(512)
            client.sendall(answer)
        self.server.tunnels += 1
        with socket.create_connection(self.server.hub.server_address) as hub:
            other = {client: hub, hub: client}
            while data := (ready := select.select(list(other), [], [])[0][0]).recv(65536):
                other[ready].sendall(data)


@contextmanager
def running(server):
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    with server:
        try:
            yield server
        finally:
            server.shutdown()
