"""A stopping rule as sentences and tables."""

import math
from collections.abc import Iterable, Sequence

import htpy as h
import numpy as np

from bayescalc.case import Case
from bayescalc.stats.sequential import CONTINUE
from bayescalc.tools.sequential.analysis import Result, Zone, to_model, zones
from bayescalc.tools.sequential.figures import usual_span
from bayescalc.tools.sequential.inputs import BOUND_KEYS, GROUPS, Inputs, Sample
from bayescalc.ui import results
from bayescalc.ui.data_panel import selection_sentence
from bayescalc.ui.figures.frame import round_ticks
from bayescalc.ui.report import Cell, Rows, Table
from bayescalc.ui.screen import Screen

_TONES = {"disease": "positive", "no_disease": "negative"}


class Wording:
    def __init__(self, screen: Screen[Inputs, Result]) -> None:
        (self.inputs, self.result), self.words = screen.solved, screen.words
        self.names = self.inputs.names

    def lead(self) -> list[h.Node]:
        words, result, level, headline = self.words, self.result, self.inputs.level, self.result.headline
        rates = {
            "missed": results.highlighted(headline.miss_rate, "percent", level, "negative", words),
            "alarms": results.highlighted(headline.false_alarm_rate, "percent", level, "positive", words),
        }
        samples = h.strong[words.digits(round(headline.mean_samples, 2), "number")]
        context = [self.evaluated_by(), words("sequential.not_validated")]
        if isinstance(self.inputs.source, Sample):
            sizes = (
                headline.tp + headline.fn + headline.outside_diseased,
                headline.fp + headline.tn + headline.outside_non_diseased,
            )
            context.insert(1, selection_sentence(self.inputs.source.selection, *sizes, words))
        return [
            h.p(".lead")[
                words.rich("sequential.answer.samples", samples=samples, readings=len(result.headline.stopped_at))
            ],
            h.p(".lead")[words.rich("sequential.answer.errors", **rates)],
            h.p(".context")[" ".join(context)],
        ]

    def evaluated_by(self) -> str:
        if self.result.leave_one_out:
            return self.words("sequential.by_jack_knife")
        return self.words("sequential.by_simulation", prevalence=self.result.rule.prevalence)

    def _range(self, zone: Zone) -> str:
        low, high = (self.words.digits(float(f"{end:.4g}"), "number") for end in (zone.low, zone.high))
        if math.isinf(zone.low):
            return self.words("roc.rule.any") if math.isinf(zone.high) else f"<\u00a0{high}"
        return (
            f">\u00a0{low}"
            if math.isinf(zone.high)
            else self.words("number.signed_range" if zone.low < 0 else "number.range", low=low, high=high)
        )

    def zones_table(self, reading: int, found: Sequence[Zone]) -> Table:
        rows = [(self._range(zone), self.words(f"verdict.{zone.verdict}")) for zone in found]
        title = self.words("sequential.what_it_means", number=reading + 1)
        return Table(title, (self.names[reading], self.words("sequential.column.verdict")), rows)

    def verdict(self) -> h.Node:
        course, words = self.result.patient, self.words
        taken = len(course.log_ratios)
        if not taken:
            return None
        verdict = h.strong(class_=_TONES.get(course.verdict))[words(f"verdict.{course.verdict}")]
        sentence = words.rich("sequential.verdict", verdict=verdict, number=taken)
        return [sentence, " ", words("sequential.outside") if course.verdict == "outside" else None]

    def open_values(self, known: Sequence[float], most: int) -> list[float]:
        """Round values of the next reading, within the usual range, that leave the question open."""
        design = self.result.design
        grid = np.linspace(*usual_span(design, len(known)), 200)

        def still_open(values: Iterable[float]) -> list[float]:
            listed = list(values)
            rows = to_model(
                design, np.array([[*known, value] for value in listed]).reshape(len(listed), len(known) + 1)
            )
            verdicts = design.groups.paths(rows).decide(self.result.bounds, len(self.names))[0]
            return [value for value, verdict in zip(listed, verdicts, strict=True) if verdict == CONTINUE]

        inside = still_open(grid.tolist())
        ticks = round_ticks((inside[0], inside[-1]), self.words, most) if inside else ()
        return still_open(float(f"{value:.6g}") for value, _ in ticks)

    def look_up(self) -> list[Table]:
        words, design, bounds = self.words, self.result.design, self.result.bounds
        columns = (words("verdict.no_disease"), words("verdict.disease"))

        def row(known: Sequence[float]) -> tuple[str, ...]:
            found = zones(design, bounds, known)
            ranges = (
                "; ".join(self._range(zone) for zone in found if zone.verdict == verdict) or "—"
                for verdict in ("no_disease", "disease")
            )
            return (*(words.digits(value, "number") for value in known), *ranges)

        pairs = (
            [(first, second) for first in self.open_values((), 5) for second in self.open_values((first,), 5)]
            if len(self.names) > 2
            else []
        )
        stages: tuple[Sequence[Sequence[float]], ...] = ([(first,) for first in self.open_values((), 12)], pairs)
        return [
            Table(
                words("sequential.look_up_for", name=self.names[count]),
                (*self.names[:count], *columns),
                [row(known) for known in cases],
            )
            for count, cases in enumerate(stages, 1)
            if cases
        ]

    def evaluations(self) -> list[Table]:
        words = self.words
        ways = ("leave_one_out", "apparent", "split") if self.result.leave_one_out else ("simulated",)
        shown = {way: evaluation for way in ways if (evaluation := getattr(self.result, way))}
        titles = ("", *(words(f"sequential.way.{way}") for way in shown))
        measures: Rows = [
            (
                words(f"sequential.measure.{key}"),
                *(
                    Cell(
                        getattr(each, key),
                        "percent" if "rate" in key else "ratio" if "mean" in key else "count",
                        f"{way}.{key}",
                    )
                    for way, each in shown.items()
                ),
            )
            for key in (
                "miss_rate",
                "false_alarm_rate",
                "mean_samples",
                "tp",
                "fn",
                "fp",
                "tn",
                "outside_diseased",
                "outside_non_diseased",
            )
        ]
        stages: Rows = [
            (name, *(Cell(each.stopped_at[index], "count") for each in shown.values()))
            for index, name in enumerate(self.names)
        ]
        return [
            Table(words("sequential.evaluation"), titles, measures),
            Table(words("sequential.stages"), titles, stages),
        ]

    def savings(self) -> tuple[Table, list[str]]:
        words, inputs, savings, historical = self.words, self.inputs, self.result.savings, self.result.nddg
        rows: Rows = [
            (
                words(f"sequential.saved.{key}"),
                *(
                    Cell(getattr(each, key), "percent" if key == "share" else "ratio" if key == "samples" else "count")
                    for each in savings.values()
                ),
            )
            for key in ("samples", "share", "minutes", "yearly_cost")
        ]
        sentences = [
            words(
                "sequential.savings_basis", cost=inputs.sample_cost, tests=inputs.tests_per_year, minutes=inputs.minutes
            )
        ]
        if historical:
            sentences.append(
                words(
                    "sequential.nddg",
                    samples=historical.mean_samples(self.result.rule.prevalence),
                    fasting=historical.fasting,
                )
            )
            if historical.disease_not_called_diabetic is not None:
                sentences.append(
                    words(
                        "sequential.nddg_errors",
                        missed=historical.disease_not_called_diabetic,
                        alarms=historical.healthy_not_called_normal,
                    )
                )
        return Table(
            words("sequential.savings"), ("", *(words(f"sequential.against.{name}") for name in savings)), rows
        ), sentences

    def normality(self) -> Table:
        words = self.words
        rows = [
            (
                f"{check.reading}, {words('grid.diseased' if check.diseased else 'grid.non_diseased').lower()}",
                Cell(check.skewness, "index"),
                Cell(check.excess_kurtosis, "index"),
                Cell(check.p_value, "p"),
            )
            for check in self.result.normality
        ]
        return Table(
            words("sequential.normality"),
            ("", words("sequential.column.skewness"), words("sequential.column.kurtosis"), words("model.column.p")),
            rows,
        )

    def procedure(self) -> list[str]:
        words, model, bounds = self.words, self.inputs.model, self.result.bounds
        origin = "typed" if self.inputs.targets.bounds else "tuned" if self.result.targets_reachable else "wald"
        return [
            words("sequential.procedure.independent" if model.independent_baseline else "sequential.procedure.full"),
            *[words("sequential.procedure.log")] * model.logarithmic,
            words("sequential.procedure.bounds", **vars(bounds), origin=words(f"sequential.origin.{origin}")),
            self.evaluated_by(),
        ]

    def rule_alone(self) -> Case:
        """The same rule as typed figures, with no row behind it."""
        groups, values = self.result.design.groups, {"names": "; ".join(name.replace(";", ",") for name in self.names)}
        for group, fit in zip(GROUPS, (groups.healthy, groups.diseased), strict=True):
            pairs = (fit.covariance / np.outer(fit.spread, fit.spread))[np.triu_indices(len(fit.mean), 1)]
            for part, numbers in (("mean", fit.mean), ("sd", fit.spread), ("correlation", pairs)):
                values[f"{part}_{group}"] = "; ".join(map(repr, numbers.tolist()))
        values |= dict(zip(BOUND_KEYS, map(repr, vars(self.result.bounds).values()), strict=True))
        values["prevalence"] = f"{self.result.rule.prevalence * 100:.6f}"
        return Case("sequential", values | ({"scale": "log"} if self.inputs.model.logarithmic else {}))
