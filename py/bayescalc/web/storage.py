"""The device's local storage, which a browser may refuse or find full."""

from pyodide.ffi import JsException
from pyscript import window

_PREFIX = "bayescalc."


def read(key: str) -> str | None:
    try:
        return window.localStorage.getItem(_PREFIX + key) or None
    except JsException:
        return None


def write(key: str, text: str) -> bool:
    """False if it was refused; what was stored before is then untouched."""
    try:
        window.localStorage.setItem(_PREFIX + key, text)
    except JsException:
        return False
    return True
