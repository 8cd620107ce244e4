"""Reading the patient, the tests and the thresholds."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from bayescalc import parsing
from bayescalc.fields import LEVELS, Form
from bayescalc.notes import Answer, note, question
from bayescalc.stats.bayes import INTERVAL_KINDS, Coverage, Evidence, rates_from_ratios
from bayescalc.stats.combination import Rates
from bayescalc.stats.counts import CELLS, Counts
from bayescalc.stats.estimate import Interval
from bayescalc.stats.proportion import Proportion
from bayescalc.stats.thresholds import treatment_threshold
from bayescalc.tools.bedside.keys import (
    BAND_PARTS,
    COVERAGE_KEYS,
    TEST_KEYS,
    WAYS,
    band_count,
    key_of,
    tests_in,
    way_of,
    ways_filled,
)

USES = ("sequence", "alternatives")
_RATES = ("sensitivity", "specificity")


@dataclass(frozen=True)
class Possibility:
    """A result that a test can give. `key` is "positive", "negative" or a band's number."""

    key: str
    evidence: Evidence
    name: str = ""


@dataclass(frozen=True, kw_only=True)
class Test:
    number: int
    name: str
    source: str
    possibilities: tuple[Possibility, ...]
    rates: Rates | None
    result: Possibility | None
    coverage: Coverage
    # A sensitivity or specificity that may have been meant as a fraction of 1.
    doubtful_rate: float | None

    @property
    def ratios(self) -> dict[str, float]:
        """Of each result that has one."""
        return {each.key: each.evidence.ratio for each in self.possibilities if each.evidence.ratio is not None}


@dataclass(frozen=True, kw_only=True)
class Stakes:
    harm: float
    benefit: float
    test_harm: float


@dataclass(frozen=True, kw_only=True)
class Inputs:
    pretest: float
    pretest_range: Interval | None
    condition: str
    tests: tuple[Test, ...]
    in_sequence: bool
    test_threshold: float | None
    treatment_threshold: float | None
    stakes: Stakes | None


def read(form: Form) -> Inputs:
    pretest = form.required("pretest", parsing.probability, 0.5)
    pretest_range = form.limits("pretest_low", "pretest_high", parsing.probability, around="pretest")
    typed = tests_in(form.case)
    # A setting whose control is off the page is kept, and not used: `use` with one test, `result` with alternatives.
    form.allow(["use"])
    in_sequence = len(typed) == 1 or form.choice("use", USES, "sequence") == "sequence"
    tests = tuple(read_test(form, number, test, has_result=in_sequence) for number, test in enumerate(typed, 1))
    stakes = _stakes(form)
    lower = form.optional("test_threshold", parsing.threshold, None)
    upper = form.optional("treatment_threshold", parsing.threshold, None)
    if stakes:
        if upper:
            form.reject("treatment_threshold", note("error.threshold_twice"))
        upper = treatment_threshold(harm=stakes.harm, benefit=stakes.benefit)
    if lower and upper and lower > upper:
        form.reject("test_threshold", note("error.thresholds_crossed", limit=upper))
    return Inputs(
        pretest=pretest,
        pretest_range=pretest_range,
        condition=form.text("condition"),
        tests=tests,
        in_sequence=in_sequence,
        test_threshold=lower,
        treatment_threshold=upper,
        stakes=stakes,
    )


def read_test(form: Form, number: int, typed: Mapping[str, str], *, has_result: bool = False) -> Test:
    key = {name: key_of(name, number) for name in TEST_KEYS}
    # What was typed for another way of describing the test is kept, and not used.
    form.allow(key.values())
    way = form.choice(key["given"], tuple(WAYS), way_of(typed))
    if len(ways_filled(typed)) > 1 and not form.has(key["given"]):
        form.reject(key["given"], note("error.two_ways", options=", ".join(ways_filled(typed))))
    coverage = Coverage(
        form.choice(key["level"], LEVELS, Coverage.level),
        form.choice(key["interval"], INTERVAL_KINDS, Coverage.kind)
        if "interval" in COVERAGE_KEYS[way]
        else Coverage.kind,
    )
    rates = None
    if way == "bands":
        possibilities = _bands(form, key, band_count(typed), coverage)
    elif way == "ratios":
        possibilities, rates = _ratios(form, key, coverage)
    else:
        possibilities, rates = _counts(form, key, coverage) if way == "counts" else _accuracy(form, key, coverage)
    return Test(
        number=number,
        name=form.text(key["test_name"]),
        source=form.text(key["source"]),
        possibilities=tuple(possibilities),
        rates=rates,
        result=_marked(form, key["result"], possibilities) if has_result else None,
        coverage=coverage,
        doubtful_rate=_doubtful_rate(form, key, rates) if rates and way == "accuracy" else None,
    )


def _marked(form: Form, key: str, possibilities: list[Possibility]) -> Possibility | None:
    by_key = {possibility.key: possibility for possibility in possibilities}
    marked = form.text(key).lower()
    if marked and marked not in by_key and not form.problems:
        form.reject(key, note("error.result_without_ratio", options=", ".join(by_key)))
    return by_key.get(marked)


def _doubtful_rate(form: Form, key: Mapping[str, str], rates: Rates) -> float | None:
    """Papers print 96% as 0.96. Two such rates are asked about, and one is returned; a % sign leaves no doubt."""
    typed = {key[name]: form.case.get(key[name]).strip() for name in _RATES}
    values = dict(zip(typed, (rates.sensitivity, rates.specificity), strict=True))
    doubtful = [value for field, value in values.items() if 0 < value <= 0.01 and not typed[field].endswith("%")]
    if not doubtful or max(values.values()) > 0.01:
        return next(iter(doubtful), None)
    digits = {field: text.removesuffix("%").strip() for field, text in typed.items()}
    readings = (
        {field: _times_100(text) for field, text in digits.items()},
        {field: f"{text}%" for field, text in digits.items()},
    )
    answers = (
        Answer(note("bedside.fractions.answer", **{name: parsing.percent(texts[key[name]]) for name in _RATES}), texts)
        for texts in readings
    )
    form.reject(key["sensitivity"], question(note("bedside.fractions.question"), *answers))
    return None


def _times_100(digits: str) -> str:
    shifted = f"{Decimal(digits.replace(',', '.')).scaleb(2):f}"
    return shifted.replace(".", ",") if "," in digits else shifted


def _from_groups(sensitivity: Proportion, specificity: Proportion, level: int) -> tuple[list[Possibility], Rates]:
    possibilities = [
        Possibility("positive", Evidence.counted(sensitivity, specificity.complement, level)),
        Possibility("negative", Evidence.counted(sensitivity.complement, specificity, level)),
    ]
    return possibilities, Rates(sensitivity.value, specificity.value)


def _accuracy(form: Form, key: Mapping[str, str], coverage: Coverage) -> tuple[list[Possibility], Rates]:
    rates = Rates(*(form.required(key[name], parsing.percent, 0.5) for name in _RATES))
    sizes = (key["n_diseased"], key["n_non_diseased"])
    if any(map(form.has, sizes)):
        diseased, non_diseased = (form.required(size, parsing.sample_size, 1) for size in sizes)
        return _from_groups(
            Proportion(rates.sensitivity * diseased, diseased),
            Proportion(rates.specificity * non_diseased, non_diseased),
            coverage.level,
        )
    positive, negative = Evidence(rates.ratio(positive=True)), Evidence(rates.ratio(positive=False))
    return [Possibility("positive", positive), Possibility("negative", negative)], rates


def _counts(form: Form, key: Mapping[str, str], coverage: Coverage) -> tuple[list[Possibility], Rates | None]:
    counts = Counts(**{cell: form.count(key[cell]) for cell in CELLS})
    if counts.diseased and counts.non_diseased:
        return _from_groups(counts.sensitivity, counts.specificity, coverage.level)
    if not any(key[cell] in form.problems for cell in CELLS):
        form.reject(key["tn" if counts.diseased else "tp"], note("error.empty_column"))
    return [], None


def _published(form: Form, keys: list[str], coverage: Coverage) -> Evidence:
    ratio_key, low_key, high_key = keys
    ratio = form.required(ratio_key, parsing.ratio, 1.0)
    return Evidence(ratio, limits=form.limits(low_key, high_key, parsing.ratio, around=ratio_key), coverage=coverage)


def _ratios(form: Form, key: Mapping[str, str], coverage: Coverage) -> tuple[list[Possibility], Rates | None]:
    """Either ratio is enough: a paper may give only one."""
    keys = {result: [key[f"lr_{result}{end}"] for end in ("", "_low", "_high")] for result in ("positive", "negative")}
    typed = [result for result in keys if any(map(form.has, keys[result]))] or list(keys)
    possibilities = [Possibility(result, _published(form, keys[result], coverage)) for result in typed]
    ratios = [possibility.evidence.ratio or 0.0 for possibility in possibilities]
    rates = rates_from_ratios(*ratios) if len(ratios) == 2 else None
    return possibilities, Rates(*rates) if rates else None


def _bands(form: Form, key: Mapping[str, str], rows: int, coverage: Coverage) -> list[Possibility]:
    keys = {row: [key[f"band{row}_{part}"] for part in BAND_PARTS] for row in range(1, rows + 1)}
    typed = [row for row in keys if any(map(form.has, keys[row]))] or [1]
    return [Possibility(str(row), _published(form, keys[row][1:], coverage), form.text(keys[row][0])) for row in typed]


def _stakes(form: Form) -> Stakes | None:
    typed = [form.has(name) for name in ("harm", "benefit", "test_harm")]
    if not any(typed):
        return None
    return Stakes(
        harm=form.required("harm", parsing.positive, 1.0),
        benefit=form.required("benefit", parsing.positive, 1.0),
        test_harm=form.optional("test_harm", parsing.non_negative, 0.0),
    )
