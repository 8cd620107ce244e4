"""The model's result as sentences and tables."""

import math

import htpy as h

from bayescalc.stats.calibration import Performance
from bayescalc.stats.estimate import Estimate
from bayescalc.tools.model.analysis import Inputs, Result
from bayescalc.ui import patient_form, results
from bayescalc.ui.data_panel import left_out_table, selection_sentence
from bayescalc.ui.report import Cell, Rows, Table
from bayescalc.ui.screen import Screen


class Wording:
    def __init__(self, screen: Screen[Inputs, Result]) -> None:
        (self.inputs, self.result), self.words = screen.solved, screen.words
        self.model = self.inputs.described.model
        self.recipe = self.inputs.fitting.recipe if self.inputs.fitting else None
        self.file = next(
            (screen.outcome.files[role].name for role in ("second", "data") if role in screen.outcome.files), ""
        )

    def validation(self) -> str:
        if not (validation := self.result.validation):
            return "" if self.recipe else self.words("model.validated.unknown")
        if validation.held_out:
            return self.words("model.validated.split", count=validation.held_out)
        return self.words("model.validated.bootstrap", replicates=validation.replicates)

    def lead(self) -> list[h.Node]:
        words, result, level, event = self.words, self.result, self.inputs.level, self.model.event
        leads, context = [], [self.validation()]
        if not self.recipe:
            leads.append(words.rich("model.answer.saved", event=event, n=result.n, events=result.events))
        if validation := result.validation:
            c_statistic = results.highlighted(validation.performance.c_statistic, "index", validation.level, "", words)
            leads.append(words.rich("model.answer.discrimination", c_statistic=c_statistic))
        elif self.recipe:
            leads.append(words.rich("model.answer.validating"))
        if self.recipe:
            context.append(selection_sentence(self.recipe.selection, result.events, result.n - result.events, words))
        if result.dropped:
            context.append(words("model.dropped", names=", ".join(result.dropped)))
        for tally in result.classified.tallies[:1] if result.classified else ():
            rate = results.highlighted(tally.multiple_rate, "percent", level, "positive", words)
            leads.append(words.rich("model.answer.classified", n=tally.n, rate=rate, event=event))
            context.append(self.records())
        return [*(h.p(".lead")[lead] for lead in leads), h.p(".context")[" ".join(filter(None, context))]]

    def records(self) -> str:
        """Which rows of which file were classified."""
        target, file = self.inputs.target, self.file or self.words("data.example")
        return self.words("model.records.blank" if target and target.source.outcome else "model.records.all", file=file)

    def predictors(self) -> Table:
        words = self.words
        rows = [(each.name, patient_form.described(each, words)) for each in self.inputs.measures]
        return Table(words("field.predictors"), (words("model.column.predictor"), words("one_patient.range")), rows)

    def patient(self) -> h.Node:
        if not self.result.probability:
            return None
        probability = results.highlighted(self.result.probability, "percent", self.inputs.level, "positive", self.words)
        return self.words.rich("model.patient.answer", event=self.model.event, probability=probability)

    def coefficients(self) -> Table:
        words, result = self.words, self.result
        rows = [
            (
                words("model.intercept") if index == 0 else term,
                Cell(estimate, "ratio", f"coefficients.{term}"),
                Cell(result.odds_ratios[term], "ratio") if index else "",
                Cell(result.p_values.get(term), "p"),
            )
            for index, (term, estimate) in enumerate(result.coefficients.items())
        ]
        columns = [words(f"model.column.{name}") for name in ("term", "coefficient", "odds_ratio", "p")]
        return Table(words("model.coefficients"), columns, rows)

    def terms(self) -> str:
        predictors = self.model.predictors
        references = ", ".join(f"{each.column}={each.levels[0]}" for each in predictors if each.levels)
        sentences = [
            self.words("model.per_unit"),
            self.words("model.per_log", factor=math.e) if any(each.kind == "log" for each in predictors) else "",
            references and self.words("model.references", references=references),
        ]
        return " ".join(filter(None, sentences))

    def performance(self) -> Table | None:
        words, result = self.words, self.result
        if not result.c_statistic:
            return None
        keys = [key for key in Performance.__annotations__ if result.n_held_out or key != "calibration_in_the_large"]
        rows: Rows = [
            (
                words(f"model.measure.{key}"),
                Cell(getattr(result, key), "index", key),
                *([Cell(_rounded(getattr(result.apparent, key)), "index")] if result.apparent else []),
            )
            for key in keys
        ]
        columns = (words("results.measure"), words("model.column.validated"), words("model.column.apparent"))
        return Table(words("model.performance"), columns[: len(rows[0])], rows)

    def fit(self) -> Table | None:
        words, test = self.words, self.result.hosmer_lemeshow
        if not test:
            return None
        rows = [
            (words("model.measure.log_likelihood"), Cell(self.result.log_likelihood, "ratio", "log_likelihood")),
            (words("model.measure.hosmer_lemeshow", df=test.df), Cell(_rounded(test.statistic), "ratio")),
            (words("model.measure.its_p"), Cell(test.p_value, "p")),
        ]
        return results.measures_table(words("model.fit"), rows, self.inputs.level, words)

    def threshold(self) -> str:
        thresholds = self.result.thresholds
        ties = ", ".join(self.words.number(threshold, "percent") for threshold in thresholds[1:9])
        sentence = self.words("model.threshold", threshold=thresholds[0])
        ratio = self.inputs.described.cost_ratio
        costs = ratio and self.words("model.threshold_costs", ratio=float(f"{ratio:.4g}"))
        return " ".join(filter(None, [sentence, costs or "", ties and self.words("model.threshold_ties", others=ties)]))

    def classified(self) -> list[Table]:
        words, classified = self.words, self.result.classified
        if not (classified and classified.tallies):
            return []
        ways = (words("model.column.single"), words("model.column.multiple"))
        names = [
            words(
                "data.label",
                name=words("model.all") if t.group is None else t.group or words("model.no_group"),
                count=t.n,
            )
            for t in classified.tallies
        ]
        pairs = list(zip(names, classified.tallies, strict=True))
        counts = [(name, Cell(t.single_count, "count"), Cell(t.multiple_count, "count")) for name, t in pairs]
        rates = [(name, Cell(t.single_rate, "percent"), Cell(t.multiple_rate, "percent")) for name, t in pairs]
        ratios = [
            (term, Cell(single, "ratio"), Cell(classified.pooled_odds_ratios[term], "ratio"))
            for term, single in classified.single_odds_ratios.items()
        ]
        tables = (("counts", counts), ("rates", rates), ("regression", ratios))
        return [Table(words(f"model.table.{name}"), ("", *ways), rows) for name, rows in tables if rows]

    def unclassified(self) -> list[Table]:
        groups = self.result.classified.left_out if self.result.classified else []
        return [left_out_table(groups, self.words, "model.unclassified")] if groups else []

    def procedure(self) -> list[str]:
        words, result = self.words, self.result
        sentences = [
            words("model.procedure.firth" if result.firth else "model.procedure.fit", n=result.n, events=result.events)
        ]
        sentences += [words("model.procedure.backward")] * bool(self.recipe.backward if self.recipe else result.dropped)
        sentences.append(self.validation())
        if result.classified and self.inputs.target:
            sentences += [self.threshold(), words("model.procedure.imputation", draws=self.inputs.target.imputations)]
        return sentences


def _rounded(value: Estimate | float | None) -> Estimate | float | None:
    """A fit's own intercept is zero but for rounding, which should not show as 0.0000000000000002."""
    return round(value, 9) + 0.0 if isinstance(value, float) else value
