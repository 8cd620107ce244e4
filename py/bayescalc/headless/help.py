"""`bayescalc TOOL --help`: the tool's keys, as they are declared."""

from collections.abc import Sequence

from bayescalc.core.keys import AnyKey
from bayescalc.ui.words import Words


def keys_text(keys: Sequence[AnyKey], words: Words) -> str:
    width = max(map(len, keys))
    lines = [f"  {key:{width}}  {words(key.label)} [{_terms(key, words)}]" for key in keys]
    families = [words("command.families")] * any("N" in key for key in keys)
    further = [words("command.further_tests")] * any(key.suffix for key in keys)
    return "\n".join([words("command.keys"), *lines, *families, *further])


def _terms(key: AnyKey, words: Words) -> str:
    takes = " | ".join(key.syntax.options) or words(f"command.holds.{key.syntax.holds}")
    return words("command.with_default", takes=takes, default=default) if (default := default_text(key)) else takes


def default_text(key: AnyKey) -> str:
    """As it would be typed. Empty if there is none, or if it follows from the case."""
    values = key.default if isinstance(key.default, tuple) else () if key.default is None else (key.default,)
    factor = 100 if key.syntax.holds in ("probability", "probabilities") else 1
    return "; ".join(value if isinstance(value, str) else f"{value * factor:g}" for value in values)
