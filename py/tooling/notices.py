"""THIRD-PARTY-NOTICES.txt, gathered from the packages that are really shipped."""

import json
import re
import zipfile
from collections.abc import Iterator
from functools import cache

from tooling import runtime
from tooling.paths import NODE_MODULES, ROOT

_INTRODUCTION = """Bayescalc includes the software and fonts below.

Pyodide (Mozilla Public License 2.0; source at https://github.com/pyodide/pyodide) is built with Emscripten
(MIT) and holds CPython, Copyright (c) 2001 Python Software Foundation, All Rights Reserved. CPython's licence,
with those of the libraries it incorporates, is at https://docs.python.org/3.14/license.html.

Changes: Python files are compiled to bytecode and unused ones are left out. In the single file, PyScript's
relative imports are renamed. micropip's source is at https://github.com/pyodide/micropip."""
# Pyodide's dependencies under Node, which no browser loads.
_NOT_SHIPPED = ("ws", "@types/emscripten")


@cache
def text() -> str:
    own = ("Bayescalc", (ROOT / "LICENSE").read_text(encoding="utf-8"))
    holders: dict[str, list[str]] = {}
    for name, licence in (own, *_node_packages(), *_wheels()):
        holders.setdefault(licence.strip(), []).append(name)
    sections = ("\n".join(["=" * 80, *names, "", licence]) for licence, names in holders.items())
    return "\n\n".join([_INTRODUCTION, *sections]) + "\n"


def _node_packages() -> Iterator[tuple[str, str]]:
    packages = json.loads((ROOT / "package-lock.json").read_text(encoding="utf-8"))["packages"]
    for path, package in packages.items():
        name = path.removeprefix("node_modules/")
        if name and not package.get("dev") and name not in _NOT_SHIPPED:
            files = sorted((NODE_MODULES / name).glob("LICENSE*"))
            licence = files[0].read_text(encoding="utf-8") if files else f"Licence: {package['license']}"
            yield f"{name} {package['version']}", licence


def _wheels() -> Iterator[tuple[str, str]]:
    for path in runtime.wheels().values():
        with zipfile.ZipFile(path) as wheel:
            for file in wheel.namelist():
                if re.search(r"(LICENSE[^/]*|COPYING)$", file):
                    yield " ".join(path.name.split("-")[:2]) + f" ({file})", wheel.read(file).decode()
                elif file.endswith(".cyclonedx.json"):
                    yield f"Compiled into {path.name.split('-')[0]}", _components(wheel.read(file))


def _components(bill_of_materials: bytes) -> str:
    """A wheel's Rust crates. It lists their licences by SPDX name, and holds no text of them."""
    lines = ["Each licence's text is at https://spdx.org/licenses/, and its copyright notice with the source.", ""]
    for crate in json.loads(bill_of_materials)["components"]:
        if crate.get("scope") != "excluded":
            licences = ", ".join(licence["expression"] for licence in crate["licenses"])
            source = next(link["url"] for link in crate["externalReferences"] if link["type"] == "vcs")
            authors = re.sub(" <.*?>", "", crate.get("author", "its contributors"))
            lines.append(f"{crate['name']} {crate['version']}, by {authors}: {licences}; {source}")
    return "\n".join(lines)
