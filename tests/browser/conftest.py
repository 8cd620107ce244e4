"""The built site in Chromium. Any test fails on a request to another origin, or on an uncaught error."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import Visitor
from tooling import browser, server
from tooling.paths import DIST, ROOT

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def site():
    """Served under a sub-path, with no special headers, as on GitHub Pages."""
    assert (DIST / "index.html").exists(), "run the tests with: python build.py test"
    with server.running(ROOT) as address:
        yield f"{address}dist/"


@pytest.fixture(scope="session")
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=browser.chromium(), args=browser.ARGUMENTS)


@pytest.fixture
def visitor(chromium, site):
    """Makes visitors, each with a new browser profile."""
    made = []

    def make(*, address=site, width=1280, **options):
        settings = {"locale": "en-GB", "service_workers": "block", **options}
        made.append(Visitor(chromium.new_context(viewport={"width": width, "height": 800}, **settings), address))
        return made[-1]

    yield make
    for each in made:
        each.context.close()
    assert [url for each in made for url in each.foreign_requests] == []
    assert [error for each in made for error in each.errors] == []


@pytest.fixture
def user(visitor):
    return visitor()
