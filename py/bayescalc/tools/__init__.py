"""The tools, loaded by name on first use. Each is a folder with analysis.py, view.py and examples.json."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.resources import files
from typing import Any, Protocol

from bayescalc import i18n
from bayescalc.case import Case
from bayescalc.fields import Form
from bayescalc.notes import BadInput
from bayescalc.outcome import Outcome
from bayescalc.ui.screen import View


class Analysis(Protocol):
    def read(self, form: Form) -> Any: ...
    def run(self, inputs: Any) -> Any: ...


@dataclass(frozen=True)
class Tool:
    name: str
    analysis: Analysis
    view: View
    examples: Mapping[str, Mapping[str, str]]

    def example(self, language: str, name: str | None = None) -> Case:
        """By default the first, on which the tool opens. A value "@key" is a text of the locale files."""
        texts, values = i18n.catalogue(language), self.examples[name or next(iter(self.examples))]
        return Case(self.name, {key: texts[text[1:]] if text[0] == "@" else text for key, text in values.items()})

    def which_example(self, case: Case) -> str | None:
        similar = (name for name, values in self.examples.items() if values.keys() == case.values.keys())
        return next((name for name in similar for code in i18n.languages() if self.example(code, name) == case), None)

    def compute(self, case: Case) -> Outcome[Any, Any]:
        form = Form(case)
        try:
            inputs = self.analysis.read(form)
            form.check()
            result = self.analysis.run(inputs)
        except BadInput as error:
            return Outcome(problems=error.problems, unknown_keys=tuple(form.unknown_keys()))
        return Outcome(inputs, result, parsed=form.parsed, unknown_keys=tuple(form.unknown_keys()))


@cache
def names() -> tuple[str, ...]:
    """In menu order; the first is the opening page. A tool exists once the locale files name it."""
    keys = (key.split(".") for key in i18n.catalogue(i18n.DEFAULT_LANGUAGE))
    return tuple(parts[1] for parts in keys if parts[0] == "tool" and parts[-1] == "question")


@cache
def load(name: str) -> Tool:
    folder = name.replace("-", "_")
    examples = json.loads((files(__name__) / folder / "examples.json").read_text(encoding="utf-8"))
    return Tool(
        name,
        import_module(f"{__name__}.{folder}.analysis"),
        import_module(f"{__name__}.{folder}.view"),
        examples,
    )
