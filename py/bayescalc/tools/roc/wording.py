"""The cut-off tool's result as sentences and tables."""

import htpy as h
import numpy as np

from bayescalc.tools.roc.analysis import Result
from bayescalc.tools.roc.inputs import Inputs
from bayescalc.tools.roc.study import Band, Cutoff
from bayescalc.ui import results
from bayescalc.ui.data_panel import selection_sentence
from bayescalc.ui.report import Cell, Table
from bayescalc.ui.screen import Screen
from bayescalc.ui.words import Words

_SIGNS = {">=": "≥", ">": ">", "<=": "≤", "<": "<"}
_OPPOSITES = {">=": "<", ">": "<=", "<=": ">", "<": ">="}
_TIES_SHOWN = 8


def in_full(value: float, words: Words) -> str:
    """Every digit: a rounded cut-off would be a different rule for the patient who sits on it."""
    return np.format_float_positional(value, trim="-").replace(".", words("number.decimal_mark")).replace("-", "−")


class Wording:
    def __init__(self, screen: Screen[Inputs, Result]) -> None:
        (self.inputs, self.result), self.words = screen.solved, screen.words
        self.marker, self.level = self.inputs.sample.marker, self.inputs.criteria.level

    def _signed(self, value: float, sign: str) -> str:
        return f"{_SIGNS[sign]}\u00a0{in_full(value, self.words)}"

    def rule(self, cutoff: Cutoff) -> str:
        return self._signed(cutoff.value, cutoff.sign) if cutoff.is_a_rule else self.words(f"roc.rule.{cutoff.sign}")

    def band_name(self, band: Band) -> str:
        ends = [band.start, band.end and (band.end[0], _OPPOSITES[band.end[1]])]
        return ", ".join(self._signed(*end) for end in ends if end) or self.words("roc.rule.any")

    def lead(self) -> list[h.Node]:
        words, result, first = self.words, self.result, self.result.headline[0]
        criterion = words("roc.criterion.cost" if self.inputs.criteria.by_cost else "roc.criterion.youden")
        rules = words("roc.or").join(self.rule(cutoff) for cutoff in result.headline[:_TIES_SHOWN])
        leads = [words.rich("roc.answer.cutoff", criterion=criterion, marker=self.marker, rule=h.strong[rules])]
        context = []
        if len(result.headline) > 1:
            context.append(words("roc.answer.ties", count=len(result.headline), rule=self.rule(first)))
        if not result.corrected:
            context.append(words("roc.answer.correcting"))
        elif first.is_a_rule:
            corrected = result.corrected[0]
            sensitivity = results.highlighted(corrected.sensitivity, "percent", self.level, "positive", words)
            specificity = results.highlighted(corrected.specificity, "percent", self.level, "negative", words)
            leads.append(words.rich("roc.answer.accuracy", sensitivity=sensitivity, specificity=specificity))
            interval = words.interval(corrected.cutoff.interval or (first.value, first.value), "number")
            context.append(
                words("roc.answer.corrected", replicates=result.replicates, level=self.level, interval=interval)
            )
        direction = "high" if self.inputs.sample.sign > 0 else "low"
        context += [
            words(f"roc.answer.direction.{direction}", marker=self.marker, auc=words.estimate(result.auc, "index")),
            selection_sentence(self.inputs.sample.selection, result.n_diseased, result.n_non_diseased, words),
        ]
        return [*(h.p(".lead")[lead] for lead in leads), h.p(".context")[" ".join(context)]]

    def at_cutoff(self) -> Table:
        words, result = self.words, self.result
        rows = [
            (
                words(f"quantity.{key}.name"),
                Cell(getattr(result.at_chosen, key), "ratio" if "lr" in key else "percent", key),
            )
            for key in ("sensitivity", "specificity", "lr_positive", "lr_negative")
        ]
        rows += [
            (words(f"roc.after.{tone}", prevalence=result.prevalence), Cell(estimate, "percent", f"post_test_{tone}"))
            for tone, estimate in (("positive", result.post_test_positive), ("negative", result.post_test_negative))
        ]
        rows.append(
            (
                words("roc.net_benefit", threshold=self.inputs.risk_threshold),
                Cell(result.net_benefit, "index", "net_benefit"),
            )
        )
        return results.measures_table(words("roc.at_cutoff", rule=self.rule(result.chosen)), rows, self.level, words)

    def overall(self) -> Table:
        words, result, criteria = self.words, self.result, self.inputs.criteria
        partial = words(f"roc.partial.{criteria.partial_focus}", start=criteria.partial_from)
        rows = [
            (words("roc.auc"), Cell(result.auc, "index", "auc")),
            (words("roc.auc_error"), Cell(result.auc_standard_error, "ratio", "auc_standard_error")),
            (partial, Cell(result.partial_auc, "ratio", "partial_auc")),
            (words("roc.partial_standardised"), Cell(result.partial_auc_standardised, "index")),
            (words("field.n_diseased"), Cell(result.n_diseased, "count", "n_diseased")),
            (words("field.n_non_diseased"), Cell(result.n_non_diseased, "count", "n_non_diseased")),
        ]
        return results.measures_table(words("roc.overall"), rows, self.level, words)

    def cutoffs(self) -> Table:
        words, result, criteria = self.words, self.result, self.inputs.criteria
        named = [
            ("youden_cutoffs", words("roc.row.youden"), result.youden),
            ("cost_cutoffs", words("roc.row.cost"), result.cheapest),
            ("rule_out", words("roc.row.rule_out", least=criteria.min_sensitivity), [result.rule_out]),
            ("rule_in", words("roc.row.rule_in", least=criteria.min_specificity), [result.rule_in]),
        ]
        rows = [
            (
                name,
                Cell(self.rule(cutoff), "number", key),
                Cell(cutoff.sensitivity, "percent"),
                Cell(cutoff.specificity, "percent"),
            )
            for key, name, tied in named
            for cutoff in tied[:100]
        ]
        columns = ("roc.column.criterion", "roc.column.rule", "field.sensitivity", "field.specificity")
        return Table(words("roc.cutoffs"), [words(column) for column in columns], rows)

    def grey_zone(self) -> str:
        words, low, high = self.words, self.result.rule_out, self.result.rule_in
        if not self.result.grey_zone:
            return words("roc.grey.none")
        sentences = [
            words("roc.grey.out", rule=self._signed(low.value, _OPPOSITES[low.sign]))
            if low.is_a_rule
            else words("roc.grey.no_out"),
            words("roc.grey.in", rule=self.rule(high)) if high.is_a_rule else words("roc.grey.no_in"),
            words("roc.grey.between", share=words.estimate(self.result.grey_zone, "percent")),
        ]
        return " ".join(sentences)

    def cost(self) -> str:
        costs, result = self.result.costs, self.result
        return self.words("roc.cost_sentence", **vars(costs), prevalence=result.prevalence, cost=result.expected_cost)

    def bands(self) -> Table:
        words = self.words
        rows = [
            (
                self.band_name(band),
                Cell(band.diseased, "count"),
                Cell(band.non_diseased, "count"),
                Cell(band.likelihood_ratio, "ratio"),
            )
            for band in self.result.interval_likelihood_ratios
        ]
        return Table(
            words("roc.bands"),
            (self.marker, words("grid.diseased"), words("grid.non_diseased"), words("field.band_lr")),
            rows,
        )

    def groups(self) -> Table | None:
        words = self.words
        rows = [
            (
                words("roc.group_name", name=group.name, diseased=group.n_diseased, others=group.n_non_diseased),
                Cell(group.auc, "index"),
                Cell(group.sensitivity, "percent"),
                Cell(group.specificity, "percent"),
            )
            for group in self.result.groups
        ]
        columns = (
            self.inputs.sample.group,
            words("roc.column.auc"),
            words("field.sensitivity"),
            words("field.specificity"),
        )
        return Table(words("roc.groups", rule=self.rule(self.result.chosen)), columns, rows) if rows else None

    def procedure(self) -> list[str]:
        words, criteria = self.words, self.inputs.criteria
        return [
            words("roc.procedure.curve", marker=self.marker, level=self.level),
            words("roc.procedure.cost" if criteria.by_cost else "roc.procedure.youden"),
            words("roc.procedure.bootstrap", replicates=self.result.replicates, seed=self.inputs.seed),
            words("roc.procedure.zones", sensitivity=criteria.min_sensitivity, specificity=criteria.min_specificity),
        ]
