"""A meta-analysis as sentences and tables."""

import htpy as h

from bayescalc.case import Case
from bayescalc.stats.bivariate import Hsroc
from bayescalc.stats.counts import CELLS, Counts
from bayescalc.stats.estimate import Estimate
from bayescalc.stats.proportion import share
from bayescalc.studies import Study
from bayescalc.tools.meta.analysis import Inputs, Result
from bayescalc.tools.meta.pooling import Accuracy
from bayescalc.ui import results
from bayescalc.ui.hand_off import ratio_settings
from bayescalc.ui.report import Cell, Rows, Table
from bayescalc.ui.screen import Screen

RATES = ("sensitivity", "specificity")


def own_rate(study: Study, rate: str) -> Estimate:
    proportion = getattr(Counts(**dict(zip(CELLS, study.counts, strict=True))), rate)
    missing = "no_diseased" if rate == "sensitivity" else "no_non_diseased"
    return share(proportion, 0.95) if proportion.total else Estimate.undefined("wilson", missing)


class Wording:
    def __init__(self, screen: Screen[Inputs, Result]) -> None:
        (self.inputs, self.result), self.words = screen.solved, screen.words
        self._rate_titles = [self.words(f"field.{rate}") for rate in RATES]

    def lead(self) -> list[h.Node]:
        words, result = self.words, self.result
        if not result.converged:
            return [h.p(".lead")[words("meta.not_converged")]]
        tones = dict(zip(RATES, ("positive", "negative"), strict=True))
        pooled = {
            rate: results.highlighted(getattr(result, rate), "percent", 95, tone, words) for rate, tone in tones.items()
        }
        ranges = {rate: words.interval(getattr(result.prediction, rate).interval, "percent") for rate in RATES}
        return [
            h.p(".lead")[words.rich("meta.answer.pooled", count=len(self.inputs.studies), **pooled)],
            h.p(".context")[words("meta.answer.prediction", **ranges)],
        ]

    def summary(self) -> Table:
        words, result = self.words, self.result
        rows: Rows = [
            (
                words(f"quantity.{key}.name"),
                Cell(getattr(result, key), "percent" if key in RATES else "ratio", key),
                Cell(getattr(result.prediction, key), "percent" if key in RATES else "ratio"),
            )
            for key in Accuracy.__annotations__
        ]
        return Table(
            words("meta.summary"), (words("results.measure"), words("meta.pooled"), words("meta.new_setting")), rows
        )

    def fits(self) -> Table | None:
        """The two fits side by side, with the parameters of both of RevMan's forms."""
        words, result, other = self.words, self.result, self.result.maximum_likelihood
        if not other:
            return None
        rows: list[tuple[str | Cell, ...]] = [
            (
                words(f"field.{rate}"),
                Cell(getattr(result, rate), "percent"),
                Cell(getattr(other, rate), "percent", f"maximum_likelihood.{rate}"),
            )
            for rate in RATES
        ]
        rows += [
            (
                words(f"meta.parameter.{key}"),
                Cell(estimate, "index"),
                Cell(getattr(other.parameters, key, None), "index"),
            )
            for key, estimate in result.parameters.items()
        ]
        rows += [
            (words(f"meta.parameter.{key}"), "", Cell(getattr(other.parameters, key, None), "ratio"))
            for key in ("se_mu_sens", "se_mu_spec", "cov_mu", "log_likelihood")
        ]
        rows += [
            (
                words(f"meta.hsroc.{key}"),
                *(Cell(getattr(hsroc, key, None), "ratio") for hsroc in (result.hsroc, other.hsroc)),
            )
            for key in Hsroc.__annotations__
        ]
        return Table(words("meta.fits"), ("", words("meta.bayesian"), words("meta.maximum_likelihood")), rows)

    def about_fits(self) -> list[str]:
        other = self.result.maximum_likelihood
        return [self.words("meta.boundary")] if other and other.parameters and other.parameters.boundary else []

    def per_thousand(self) -> Table:
        words, cases = self.words, self.result.per_thousand
        rows: Rows = [
            (words(f"field.{cell}"), *(Cell(getattr(case, cell), "count") for case in cases))
            for cell in ("tp", "fn", "fp", "tn")
        ]
        return Table(
            words("meta.per_thousand"),
            (words("meta.prevalence"), *(words.number(case.prevalence, "percent") for case in cases)),
            rows,
        )

    def studies(self) -> Table:
        words = self.words
        rows: Rows = [
            (
                study.name,
                *(Cell(count, "count") for count in study.counts),
                *(Cell(own_rate(study, rate), "percent") for rate in RATES),
            )
            for study in self.inputs.studies
        ]
        return Table(
            words("meta.each_study"), (*(words(f"short.{key}") for key in ("study", *CELLS)), *self._rate_titles), rows
        )

    def leave_one_out(self) -> Table:
        rows: Rows = [
            (each.study, *(Cell(getattr(each, rate), "percent") for rate in RATES))
            for each in self.result.leave_one_out
        ]
        return Table(self.words("meta.leave_one_out"), (self.words("meta.without"), *self._rate_titles), rows)

    def subgroups(self) -> Table:
        words, groups = self.words, self.result.subgroups
        rows: Rows = [
            (
                words("data.label", name=group.name, count=group.studies),
                *(Cell(getattr(group, rate), "percent") for rate in RATES),
            )
            for group in groups
        ]
        gaps: Rows = [
            (
                f"{group.name} − {groups[0].name}",
                *(Cell(getattr(group, f"{rate}_difference"), "points") for rate in RATES),
            )
            for group in groups[1:]
        ]
        return Table(words("meta.subgroups"), (words("short.subgroup"), *self._rate_titles), [*rows, *gaps])

    def diagnostics(self) -> str:
        posterior = self.result.pooled.posterior
        return self.words(
            "meta.diagnostics",
            draws=len(posterior.draws),
            ess=posterior.ess,
            largest=float(posterior.weights.max()),
            nodes=" × ".join(map(str, posterior.nodes)),
        )

    def procedure(self) -> list[str]:
        priors = self.inputs.priors
        return [
            self.words(
                "meta.procedure", count=len(self.inputs.studies), mean_sd=priors.mean_sd, scale=priors.sigma_scale
            ),
            self.diagnostics(),
        ]

    def for_bedside(self, *, new_setting: bool) -> Case:
        accuracy: Accuracy = self.result.prediction if new_setting else self.result
        source = "meta.source.new_setting" if new_setting else "meta.source.pooled"
        values = {
            "source": self.words(source, count=len(self.inputs.studies)),
            "interval": "prediction" if new_setting else "credible",
        }
        for key, ratio in (("lr_positive", accuracy.lr_positive), ("lr_negative", accuracy.lr_negative)):
            values |= ratio_settings(ratio, (key, f"{key}_low", f"{key}_high"), self.words)
        return Case("bedside", values)
