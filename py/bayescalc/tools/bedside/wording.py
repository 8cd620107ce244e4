"""The bedside result as sentences and tables."""

from collections.abc import Iterable

import htpy as h

from bayescalc.stats.estimate import Estimate, Interval
from bayescalc.tools.bedside.analysis import Result, Step
from bayescalc.tools.bedside.inputs import Inputs, Test
from bayescalc.ui import results
from bayescalc.ui.report import Cell, Table
from bayescalc.ui.screen import Screen

LEVEL = 95


class Wording:
    def __init__(self, screen: Screen[Inputs, Result]) -> None:
        (self.inputs, self.result), self.words = screen.solved, screen.words
        self.current = self.inputs.tests[self.result.current_test - 1]
        self.condition = self.inputs.condition or self.words("generic.condition")

    def test_name(self, number: int) -> str:
        return self.inputs.tests[number - 1].name or self.words("bedside.test", number=number)

    def result_name(self, key: str, test: Test | None = None) -> str:
        if not key.isdigit():
            return self.words(f"result.{key}")
        named = next(each.name for each in (test or self.current).possibilities if each.key == key)
        return named or self.words("bedside.band", number=key)

    def tone(self, key: str) -> str:
        ratio = self.result.likelihood_ratios[key].value or 0
        return key if not key.isdigit() else "positive" if ratio > 1 else "negative" if ratio < 1 else "third"

    def lead(self) -> list[h.Node]:
        words, result = self.words, self.result
        sentences: list[h.Node] = []
        if result.post_test:
            marked = "; ".join(self._step_name(step) for step in result.steps)
            probability = self._probability(result.post_test, "")
            sentences.append(
                words.rich("bedside.answer.marked", results=marked, condition=self.condition, probability=probability)
            )
        if not self.current.result:
            sentences += [self._if(key, index == 0) for index, key in enumerate(result.after)]
        shown = [result.post_test, *result.after.values()]
        reasons = dict.fromkeys(estimate.reason for estimate in shown if estimate and estimate.reason)
        return [
            *(h.p(".lead")[sentence] for sentence in sentences),
            *(h.p(".note")[words(f"bedside.why.{reason}")] for reason in reasons),
            *(h.p(".context")[sentence] for sentence in self._range()),
        ]

    def _probability(self, estimate: Estimate, tone: str) -> h.Node:
        return results.highlighted(estimate, "percent", LEVEL, tone, self.words)

    def _if(self, key: str, is_first: bool) -> h.Node:
        alone = len(self.inputs.tests) == 1 and not self.current.name
        parameters = {
            "test": self.words("generic.test") if alone else self.test_name(self.current.number),
            "condition": self.condition,
            "band": self.result_name(key),
            "probability": self._probability(self.result.after[key], self.tone(key)),
        }
        kind = "band" if key.isdigit() else key
        if is_first:
            return self.words.rich(f"bedside.answer.first_if.{kind}", **parameters)
        return self.words.rich("bedside.answer.then_band" if key.isdigit() else "table.answer.negative", **parameters)

    def _range(self) -> list[str]:
        words, pretests = self.words, self.inputs.pretest_range
        if not (pretests and self.result.over_pretest_range):
            return []
        spans = "; ".join(
            f"{words('bedside.so_far') if key == 'marked' else self.result_name(key)} {self._span(span)}"
            for key, span in self.result.over_pretest_range.items()
        )
        return [words("bedside.answer.range", pretests=self._span(pretests), spans=spans)]

    def _span(self, span: Interval | None) -> str:
        return self.words.interval(span, "percent") if span else self.words("number.undefined")

    def _step_name(self, step: Step) -> str:
        outcome = self.result_name(step.result, self.inputs.tests[step.test - 1])
        outcome = outcome if step.result.isdigit() else outcome.lower()
        return self.words("bedside.step", test=self.test_name(step.test), result=outcome)

    def _steps_table(self, title: str, rows: Iterable[tuple[str, Estimate | str, Estimate, str | None]]) -> Table:
        words = self.words
        return Table(
            title,
            (words("bedside.column.result"), words("bedside.column.ratio"), words("bedside.column.probability")),
            [
                (name, ratio if isinstance(ratio, str) else Cell(ratio, "ratio"), Cell(probability, "percent", key))
                for name, ratio, probability, key in rows
            ],
        )

    def outcomes(self) -> Table:
        result = self.result
        rows = [
            (self.result_name(key), result.likelihood_ratios[key], after, None if key.isdigit() else f"post_test_{key}")
            for key, after in result.after.items()
        ]
        first = (self.words("bedside.before_test"), "", result.before, "before")
        return self._steps_table(self.test_name(self.current.number), [first, *rows])

    def steps(self) -> Table | None:
        steps = self.result.steps
        if not steps or len(self.inputs.tests) == 1 or not self.inputs.in_sequence:
            return None
        rows = [
            (self._step_name(step), step.likelihood_ratio, step.probability, "post_test" if step is steps[-1] else None)
            for step in steps
        ]
        first = (self.words("field.pretest"), "", Estimate(self.result.pretest, None, "none"), None)
        return self._steps_table(self.words("bedside.steps"), [first, *rows])

    def frequencies(self) -> str | None:
        cells = self.result.natural_frequencies
        if not cells:
            return None
        totals = {"diseased": cells["tp"] + cells["fn"], "others": cells["fp"] + cells["tn"]}
        condition = self.inputs.condition or self.words("generic.the_condition")
        return self.words("bedside.frequencies.sentence", condition=condition, **cells, **totals)

    def decision(self) -> tuple[list[str], Table] | None:
        words, decision = self.words, self.result.decision
        if not decision:
            return None
        ranges = words("roc.or").join(map(self._span, decision.decisive_ranges))
        sentences = [words("bedside.decision.could" if decision.could_change else "bedside.decision.could_not")]
        stakes, worth = self.inputs.stakes, decision.worth_testing
        is_worth_it = bool(worth and worth[0] < (self.result.before.value or 0) < worth[1])
        if decision.could_change and stakes and stakes.test_harm and self.current.rates and not is_worth_it:
            sentences = [words("bedside.decision.not_here")]
        if ranges:
            sentences.append(words("bedside.decision.range", ranges=ranges))
        if self.inputs.stakes:
            sentences.append(words("bedside.decision.derived", threshold=decision.treatment_threshold))
            if decision.worth_testing:
                low, high = decision.worth_testing
                sentences.append(words("bedside.decision.worth", low=low, high=high))
            elif self.current.rates:
                sentences.append(words("bedside.decision.not_worth"))
            elif self.inputs.stakes.test_harm:
                sentences.append(words("bedside.decision.harm_unused"))
        sentences += [
            words(
                "bedside.decision.reaches" if crossing.pretest < crossing.threshold else "bedside.decision.stays_under",
                result=self.result_name(crossing.result),
                threshold=crossing.threshold,
                pretest=crossing.pretest,
            )
            for crossing in decision.crossings
        ]
        sentences += [words("bedside.decision.uncertain", result=self.result_name(key)) for key in decision.uncertain]
        rows = [(words("bedside.before_test"), self.result.before, decision.before)]
        rows += [(self.result_name(key), self.result.after[key], action) for key, action in decision.after.items()]
        table = Table(
            words("bedside.decision.table"),
            (words("bedside.column.result"), words("bedside.column.probability"), words("bedside.column.action")),
            [
                (name, Cell(estimate.value, "percent"), words(f"bedside.action.{action}"))
                for name, estimate, action in rows
            ],
        )
        return sentences, table

    def dependence(self) -> Table | None:
        words = self.words
        columns = ("results", "independent", "agreeing", "any")
        rows = [
            (
                ", ".join(map(self.result_name, pair.results)).capitalize(),
                Cell(pair.independent, "percent"),
                self._span(pair.if_agreeing),
                self._span(pair.at_most),
            )
            for pair in self.result.dependence
        ]
        return (
            Table(words("bedside.dependence.title"), [words(f"bedside.dependence.{c}") for c in columns], rows)
            if rows
            else None
        )

    def rules(self) -> Table | None:
        words, every, some = self.words, self.result.all_positive, self.result.any_positive
        if not (every and some):
            return None
        names = ("both", "either") if len(self.inputs.tests) == 2 else ("all", "any")
        rows: list[tuple[str | Cell, ...]] = [
            (
                words(f"field.{key}"),
                *(Cell(getattr(rule, key), "ratio" if key.startswith("lr") else "percent") for rule in (every, some)),
            )
            for key in vars(every)
        ]
        return Table(
            words("bedside.rules.title"),
            (words("results.measure"), *(words(f"bedside.rules.{name}") for name in names)),
            rows,
        )

    def comparison(self) -> tuple[list[str], Table] | None:
        words, comparison = self.words, self.result.comparison
        if not self.result.alone:
            return None
        rows = [
            (self._step_name(step), step.likelihood_ratio, step.probability, None)
            for test in self.result.alone
            for step in test
        ]
        sentences = []
        if comparison:
            rules_in, rules_out = (
                ", ".join(map(self.test_name, best)) for best in (comparison.rules_in, comparison.rules_out)
            )
            if not set(comparison.rules_in) & set(comparison.rules_out):
                sentences.append(words("bedside.comparison.trade_off", rules_in=rules_in, rules_out=rules_out))
            sentences += [
                words("bedside.comparison.better", better=self.test_name(a), worse=self.test_name(b))
                for a, b in comparison.better
            ]
            sentences = [*(sentences or [words("bedside.comparison.same")]), words("bedside.comparison.caveat")]
        return sentences, self._steps_table(words("bedside.comparison.table"), rows)
