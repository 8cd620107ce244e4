"""Installing pinned dependencies into the checkout, once. This module uses the standard library only."""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from collections.abc import Callable, Iterable
from pathlib import Path

from tooling.paths import ENVIRONMENT, NODE_MODULES, REQUIREMENTS, ROOT, WHEELS

# MarkupSafe has no WebAssembly or pure wheel, so its Python files are taken from the Linux one.
_PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux_2_28_x86_64")


def fingerprint(contents: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for content in contents:
        digest.update(hashlib.sha256(content).digest())
    return digest.hexdigest()[:10]


def unless_done(stamp: Path, inputs: Iterable[Path], step: Callable[[], object]) -> None:
    """Run `step` unless it has already finished for these same input files."""
    wanted = fingerprint(part for path in sorted(inputs) for part in (path.name.encode(), path.read_bytes()))
    if not stamp.exists() or stamp.read_text() != wanted:
        stamp.unlink(missing_ok=True)
        step()
        stamp.write_text(wanted)


def program(name: str) -> str:
    return shutil.which(name) or sys.exit(f"Bayescalc's build needs Node.js 18 or later: {name} was not found.")


def inside_environment() -> bool:
    return Path(sys.prefix).resolve() == ENVIRONMENT.resolve() and "BAYESCALC_INSTALLED" in os.environ


def rerun_in_environment(requirements: str) -> int:
    python = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    unless_done(ENVIRONMENT / "created", [], lambda: venv.create(ENVIRONMENT, with_pip=True))
    pip = [str(python), "-m", "pip", "--disable-pip-version-check", "--quiet", "--quiet"]

    def install_packages() -> None:
        _run("Installing Python packages", [*pip, "install", "-r", str(REQUIREMENTS / f"{requirements}.txt")])

    def download_wheels() -> None:
        shutil.rmtree(WHEELS, ignore_errors=True)
        target = ["--python-version=3.14", "--only-binary=:all:", *(f"--platform={name}" for name in _PLATFORMS)]
        wheels = ["--no-deps", "-r", str(REQUIREMENTS / "browser.txt"), "-d", str(WHEELS)]
        _run("Downloading the browser's wheels", [*pip, "download", *target, *wheels])

    unless_done(ENVIRONMENT / f"installed-{requirements}", REQUIREMENTS.iterdir(), install_packages)
    unless_done(WHEELS / "downloaded", [REQUIREMENTS / "browser.txt"], download_wheels)
    unless_done(
        NODE_MODULES / ".installed",
        [ROOT / "package-lock.json"],
        lambda: _run("Installing Pyodide and PyScript", [program("npm"), "ci", "--loglevel=error"]),
    )
    command, variables = [str(python), *sys.argv], {**os.environ, "BAYESCALC_INSTALLED": "1"}
    if os.name == "nt":
        return subprocess.run(command, env=variables).returncode
    return os.execve(python, command, variables)


def _run(title: str, command: list[str]) -> None:
    print(f"{title}...", flush=True)
    if subprocess.run(command, cwd=ROOT).returncode:
        sys.exit(f"{title} failed.")
