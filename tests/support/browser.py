"""A real browser: Chromium, found on PATH or in $CHROMIUM, or the Firefox that $FIREFOX names."""

import importlib.util
import os
import shutil
from contextlib import contextmanager

import pytest

from tests.support.commands import needs

CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
FIREFOX = os.environ.get("FIREFOX")
PATIENCE_MILLISECONDS = 60_000
MARKUP = "<img src=x onerror=alert(1)></script>'\\"


@contextmanager
def running_browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MILLISECONDS)
    with sync_playwright() as playwright:
        if FIREFOX:
            # This channel drives an ordinary Firefox, where the default needs a patched one.
            browser = playwright.firefox.launch(
                channel="moz-firefox",
                executable_path=shutil.which(FIREFOX),
                firefox_user_prefs={"media.autoplay.default": 0, "media.volume_scale": "0.0"},
            )
        else:
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--mute-audio"])
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def browser():
    needs("a browser", (CHROMIUM or FIREFOX) and importlib.util.find_spec("playwright"))
    with running_browser() as running:
        yield running


@pytest.fixture
def new_tab(browser):
    """Opens tabs, which share their storage if their language is the same. No script may fail."""
    contexts, troubles = {}, []

    def opened(url, locale="en-GB"):
        if locale not in contexts:
            contexts[locale] = browser.new_context(locale=locale)
            contexts[locale].set_default_timeout(PATIENCE_MILLISECONDS)
        page = contexts[locale].new_page()
        for event in ("pageerror", "dialog"):
            page.on(event, lambda trouble: troubles.append(trouble))
        page.goto(url)
        return page

    yield opened
    for context in contexts.values():
        context.close()
    assert troubles == []
