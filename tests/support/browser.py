"""Headless Chromium for the pages' tests."""

import contextlib
import os
import shutil
import time

import pytest

HOSTILE = '</script><img src=x onerror="self.pwned=1"><script>self.pwned=1</script>\'&amp;'
DESKTOP, PHONE = {"width": 1280, "height": 900}, {"width": 375, "height": 760}
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextlib.contextmanager
def chromium(*flags):
    """Skips the test where there is no browser, except in CI, where that must not go unnoticed."""
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        path = None
    if path is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("needs chromium on PATH, and playwright")
    args = [*_FLAGS, *flags]
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path, args=args) as browser:
        yield browser


@contextlib.contextmanager
def visit(browser, url, viewport=DESKTOP, **options):
    """The page. A script error, a breach of its policy or a request to anywhere else fails the test."""
    faults = []
    with browser.new_context(viewport=viewport, **options) as context:
        page = context.new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith((url, "data:", "blob:")) or faults.append(sent.url))
        page.goto(url)
        yield page
        assert page.evaluate("window.pwned") is None
    assert faults == []


def stop_clock(page):
    """From here on, a served page's rest after a change of screen ends only with `wake`, however slow the machine."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)


def wake(page):
    """Waits for the page's action to finish, and lets its rest pass."""
    for _ in range(3000):
        if page.locator("button[aria-disabled=false]").count():
            return
        page.clock.run_for(1000)
        time.sleep(0.01)
    pytest.fail("the page never became ready")


def in_view(page, selector):
    box = page.locator(selector).bounding_box()
    return 0 <= box["y"] <= page.viewport_size["height"] - box["height"]


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
