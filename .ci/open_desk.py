"""Serve a catalogue with the installed command, and fetch the desk's page and its files."""

import re
import subprocess
import sys
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

command = ["speech2title", "serve", sys.argv[1], "--port", "0", "--no-browser"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as desk:
    try:
        address = desk.stdout.readline().strip()
        browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        page = browser.open(address, timeout=60).read().decode()
        links = re.findall(r'"([^"]+\.(?:js|css))"', page)
        assert links, page
        for link in [*links, "/api/catalogue"]:
            assert browser.open(urljoin(address, link), timeout=60).read(), link
    finally:
        desk.terminate()
