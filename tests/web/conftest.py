"""A real `demine serve`, a client for its API, and a browser for its page."""

import shutil

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.server import serving

PATIENCE = 60  # Seconds. It only bounds a test that has already failed.


@pytest.fixture(scope="session")
def url():
    with serving() as address:
        yield address


@pytest.fixture
def api(url):
    with httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False) as client:
        yield client


# Not for the session: Playwright's event loop would get in the way of tests that run their own.
@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("there is no browser: put chromium on the PATH")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture
def device():
    return {"viewport": {"width": 1280, "height": 800}}


@pytest.fixture
def page(browser, url, device):
    """A page on which a script error, a blocked resource or an outside request fails the test."""
    faults = []
    with browser.new_context(base_url=url, **device) as context:
        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: url not in sent.url and faults.append(sent.url))
        yield page
    assert not faults
