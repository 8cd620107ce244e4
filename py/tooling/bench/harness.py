"""What the benchmark groups share."""

from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Page, sync_playwright

from tooling import browser, server
from tooling.paths import DIST

SETTLED = "html[data-state=ready]:not([data-waiting], [data-busy])"


@contextmanager
def opened(fragment: str) -> Iterator[Page]:
    """The built page, once Python is live and the offline copy no longer competes for the processor."""
    with server.running(DIST) as address, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=browser.chromium(), args=browser.ARGUMENTS)
        page = chromium.new_page(viewport={"width": 1280, "height": 900})
        page.set_default_timeout(600_000)
        page.goto(address + fragment)
        page.wait_for_selector(f"{SETTLED}[data-offline=ready]")
        yield page


def show(label: str, figure: str, target: str = "", *, met: bool = True) -> None:
    verdict = f"  [target {target}: {'met' if met else 'MISSED'}]" if target else ""
    print(f"  {label:<58} {figure}{verdict}", flush=True)


def compare(label: str, ours: float, peer: str, theirs: float, target: float | None = None) -> None:
    """Both in seconds."""
    figure = f"{ours:.3g} s; {peer} {theirs:.3g} s; {theirs / ours:.1f}x"
    show(label, figure, f"{target:g}x" if target else "", met=theirs / ours >= (target or 0))
