"""Shipped as Pyodide's `sitecustomize`: it spares the start-up two kinds of repeated work, and changes no result.

Both hooks are private to the pinned Python. Were one to go, the build or a browser test would fail; `--plain`
builds without them.
"""

import dataclasses
import zipimport
from functools import lru_cache
from types import CodeType
from typing import Any

# By source text. The build fills this for every dataclass of the opening page.
compiled: dict[str, CodeType] = {}


def _exec_compiled(source: str, *namespaces: Any) -> None:
    if source not in compiled:
        compiled[source] = compile(source, "<string>", "exec")
    exec(compiled[source], *namespaces)


# A dataclass writes its methods as source, and compiling that is slow in a cold WebAssembly interpreter.
vars(dataclasses)["exec"] = _exec_compiled
# zipimport reads and unmarshals each module twice: once for its file name, once to run it.
vars(zipimport)["_get_module_code"] = lru_cache(maxsize=1)(vars(zipimport)["_get_module_code"])
