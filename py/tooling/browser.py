"""Finding, or else getting, a Chromium for the tests and the benchmark."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from tooling.paths import CACHE

ARGUMENTS = ["--disable-gpu", "--disable-quic"]
_INSTALLED = (
    *("chromium", "chromium-browser", "google-chrome", "chrome", "msedge"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
_DOWNLOADS = CACHE / "browsers"


@cache
def chromium() -> str:
    if found := _find():
        return found
    for command in _ways_to_get_one():
        print(f"No Chromium yet; running: {' '.join(command)}", flush=True)
        subprocess.run(command, env={**os.environ, "PLAYWRIGHT_BROWSERS_PATH": str(_DOWNLOADS)})
        if found := _find():
            return found
    return sys.exit("Install Chromium, Chrome or Edge, or set BAYESCALC_CHROMIUM to its path.")


def _find() -> str | None:
    downloaded = (
        path for name in ("chrome", "chrome.exe", "Google Chrome for Testing") for path in _DOWNLOADS.rglob(name)
    )
    candidates = [os.environ.get("BAYESCALC_CHROMIUM", ""), *_INSTALLED, *map(str, filter(Path.is_file, downloaded))]
    return next(filter(None, map(shutil.which, candidates)), None)


def _ways_to_get_one() -> Iterator[list[str]]:
    yield [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
    # A container that reaches package mirrors but not Playwright's own downloads.
    if sys.platform == "linux" and shutil.which("apt-get") and os.geteuid() == 0:
        yield ["apt-get", "update", "-qq"]
        yield ["apt-get", "install", "-qq", "--yes", "chromium"]
