"""Reading a case's settings by what each one means, collecting every problem on the way."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from bayescalc import parsing
from bayescalc.case import Case
from bayescalc.notes import BadInput, BadValue, Note, note
from bayescalc.stats.estimate import Interval

if TYPE_CHECKING:
    from bayescalc.tabular import Sheet

LEVELS = (90, 95, 99)
T = TypeVar("T")
D = TypeVar("D")


class Form:
    """A field with a problem reads as a stand-in, so call `check` before computing with what was read."""

    def __init__(self, case: Case, sheet: "Sheet | None" = None) -> None:
        self.case = case
        # By the role of their file. `role` is where columns are being looked for.
        self.sheets: dict[str, Sheet] = {"data": sheet} if sheet else {}
        self.role = "data"
        self.roles_used: set[str] = set()
        self.parsed: dict[str, object] = {}
        self.defaults: dict[str, object] = {}
        self.problems: dict[str, Note] = {}
        self._known: set[str] = set()
        self._apart: set[str] = set()

    @property
    def sheet(self) -> "Sheet | None":
        return self.sheets.get(self.role)

    @contextmanager
    def reading(self, role: str) -> Iterator[None]:
        """Columns named meanwhile are looked for in this file."""
        usual, self.role = self.role, role
        try:
            yield
        finally:
            self.role = usual

    @contextmanager
    def apart(self) -> Iterator[None]:
        """Problems found meanwhile hold back only their own part of the result, such as one patient's."""
        before = set(self.problems)
        yield
        self._apart |= self.problems.keys() - before

    def has(self, key: str) -> bool:
        self._known.add(key)
        return bool(self.case.get(key).strip())

    def optional(self, key: str, parse: Callable[[str], T], default: D, longest: int = parsing.LONGEST_TEXT) -> T | D:
        value: T | D = default
        self.defaults[key] = default
        if self.has(key):
            text = self.case.get(key).strip()
            try:
                if len(text) > longest:
                    raise BadValue("error.too_long", limit=longest)
                value = parse(text)
            except BadValue as error:
                self.reject(key, error.note)
        if value is not None:
            self.parsed[key] = value
        return value

    def required(self, key: str, parse: Callable[[str], T], stand_in: T, longest: int = parsing.LONGEST_TEXT) -> T:
        if not self.has(key):
            self.reject(key, note("error.missing"))
        value = self.optional(key, parse, None, longest)
        return stand_in if value is None else value

    def count(self, key: str) -> int:
        if not self.has(key):
            self.reject(key, note("error.missing_count"))
        return self.optional(key, parsing.count, None) or 0

    def text(self, key: str) -> str:
        return self.optional(key, str, None) or ""

    def choice(self, key: str, options: Sequence[T], default: D) -> T | D:
        def parse(text: str) -> T:
            for option in options:
                if str(option) == text.lower():
                    return option
            raise BadValue("error.not_a_choice", options=", ".join(map(str, options)))

        return self.optional(key, parse, default)

    def level(self) -> int:
        return self.choice("level", LEVELS, 95)

    def seed(self) -> int:
        return self.optional("seed", parsing.count, 1)

    def limits(self, low_key: str, high_key: str, parse: Callable[[str], float], *, around: str) -> Interval | None:
        """Both ends or neither, enclosing the value already read for the key `around`."""
        if not self.has(low_key) | self.has(high_key):
            return None
        low, high = self.required(low_key, parse, 0.0), self.required(high_key, parse, 0.0)
        value = self.parsed.get(around)
        if isinstance(value, float) and around not in self.problems:
            if low > value:
                self.reject(low_key, note("error.above_estimate"))
            if high < value:
                self.reject(high_key, note("error.below_estimate"))
        return low, high

    def allow(self, keys: Iterable[str]) -> None:
        """Keys that the tool knows, even when this case does not read them."""
        self._known.update(keys)

    def reject(self, key: str, problem: Note) -> None:
        self.problems.setdefault(key, problem)

    def check(self) -> None:
        if self.problems.keys() - self._apart:
            raise BadInput(self.problems)

    def unknown_keys(self) -> list[str]:
        return [key for key in self.case.values if key not in self._known]
