"""A paired meta-analysis as sentences and tables."""

import math

import htpy as h

from bayescalc.stats import mcmc
from bayescalc.stats.counts import CELLS, Counts
from bayescalc.stats.difference import newcombe
from bayescalc.stats.estimate import Estimate
from bayescalc.stats.paired_sampler import CHAINS, WARM_UP
from bayescalc.stats.proportion import Proportion
from bayescalc.studies import Study
from bayescalc.tools.paired_meta import COLUMNS
from bayescalc.tools.paired_meta.analysis import OUTLIER_PROBABILITY, Inputs, Result
from bayescalc.tools.paired_meta.fitting import RATES, Fit
from bayescalc.ui.report import Cell, Rows, Table
from bayescalc.ui.screen import Screen
from bayescalc.ui.study_grid import column_name

TONES = {"sensitivity": "positive", "specificity": "negative"}
_SYMBOLS = {"mu": "μ", "sigma": "σ", "rho": "ρ", "nu": "ν"}  # noqa: RUF001


def own_rates(study: Study, rate: str) -> tuple[Proportion, Proportion]:
    first, second = (Counts(**dict(zip(CELLS, study.counts[start:], strict=False))) for start in (0, 4))
    return getattr(first, rate), getattr(second, rate)


def own_difference(study: Study, rate: str) -> Estimate:
    """Margins give no paired interval: this one treats the two tests' patients as different people."""
    first, second = own_rates(study, rate)
    return Estimate(second.value - first.value, newcombe(second, first, 0.95), "newcombe")


def symbol(parameter: str) -> str:
    name, _, number = parameter.partition("_")
    return _SYMBOLS[name] + number


def _rounded_down(r_hat: float) -> float:
    """So that one just under its limit is not shown as equal to it."""
    return math.floor(1000 * r_hat) / 1000 if r_hat < mcmc.LARGEST_R_HAT else r_hat


class Wording:
    def __init__(self, screen: Screen[Inputs, Result]) -> None:
        (self.inputs, self.result), self.words = screen.solved, screen.words
        self._rate_titles = [self.words(f"field.{rate}") for rate in RATES]

    @property
    def fits(self) -> list[tuple[str, Fit]]:
        """The main fit and, once it is there, the comparison, each with its name."""
        normal = self.result.normal_effects
        main = (self.words("paired.model.mixture"), self.result)
        return [main, (self.words("paired.model.normal"), normal)] if normal else [main]

    def chance(self, probability: float | None) -> str:
        """To the whole per cent, which is as much as the draws can tell."""
        if probability is None:
            return self.words("reason.not_converged")
        percent = "<1" if probability < 0.01 else ">99" if probability > 0.99 else f"{100 * probability:.0f}"
        return self.words("number.percent", number=percent)

    def lead(self) -> list[h.Node]:
        words, result = self.words, self.result
        if not result.converged:
            return [h.p(".lead")[words("paired.not_converged")], h.p(".context")[self.convergence(result)]]
        verdicts = {
            rate: words(f"paired.better.{rate}", test=test)
            if (test := result.better_test(rate))
            else words(f"paired.unclear.{rate}")
            for rate in RATES
        }
        return [
            h.p(".lead")[words("paired.answer", count=len(self.inputs.studies), **verdicts)],
            *(h.p(".finding")[self._finding(rate)] for rate in RATES),
            h.p(".context")[self._comparison()],
        ]

    def _finding(self, rate: str) -> h.Node:
        words, estimate = self.words, self.result.difference(rate)
        value, (low, high) = estimate.value or 0.0, estimate.interval or (0, 0)

        def signed(number: float) -> str:
            return "+" * (number > 0) + words.digits(number, "points")

        interval = words("number.signed_range", low=signed(low), high=signed(high))
        return words.rich(
            f"paired.finding.{rate}",
            difference=h.strong(class_=TONES[rate])[signed(value)],
            interval=h.span(".aside")[words("results.inline_credible", level=95, interval=interval)],
            chance=h.strong(class_=TONES[rate])[self.chance(self.result.probability(rate))],
        )

    def _comparison(self) -> str:
        normal = self.result.normal_effects
        if not normal:
            return self.words("paired.comparison.waiting")
        if not normal.converged:
            return self.words("paired.comparison.not_converged")
        return self.words("paired.comparison.found", **{rate: self.chance(normal.probability(rate)) for rate in RATES})

    def outliers(self) -> str:
        words, names = self.words, self.result.outliers
        near = [each.study for each in self.result.weights if 0 <= OUTLIER_PROBABILITY - each.probability_low < 0.03]
        found = words("paired.outliers", names=", ".join(names)) if names else words("paired.no_outliers")
        return f"{found} {words('paired.borderline', names=', '.join(near))}" if near else found

    def summary(self) -> Table:
        words = self.words
        names = {"1": words("paired.test", test=1), "2": words("paired.test", test=2)}
        rows: Rows = [
            (
                name,
                *(
                    Cell(
                        getattr(self.result, f"{rate}_{end}"),
                        "points" if end == "difference" else "percent",
                        f"{rate}_{end}",
                    )
                    for rate in RATES
                ),
            )
            for end, name in {**names, "difference": words("paired.difference")}.items()
        ]
        return Table(words("paired.summary"), ("", *self._rate_titles), [*rows, self._chances(self.result, "")])

    def _chances(self, fit: Fit, prefix: str) -> tuple[str | Cell, ...]:
        cells = (
            Cell(self.chance(fit.probability(rate)), "percent", f"{prefix}probability_higher_{rate}") for rate in RATES
        )
        return (self.words("paired.probability"), *cells)

    def normal_effects(self) -> Table | None:
        words, normal = self.words, self.result.normal_effects
        if not normal:
            return None
        cells = (Cell(normal.difference(rate), "points", f"normal_effects.{rate}_difference") for rate in RATES)
        rows: Rows = [(words("paired.difference"), *cells), self._chances(normal, "normal_effects.")]
        return Table(words("paired.with_normal"), ("", *self._rate_titles), rows)

    def studies(self) -> Table:
        words = self.words
        rows: Rows = [
            (
                study.name,
                *(Cell(own_difference(study, rate), "points") for rate in RATES),
                self.chance(weight.probability_low),
            )
            for study, weight in zip(self.inputs.studies, self.result.weights, strict=False)
        ]
        columns = (words("short.study"), *self._rate_titles, words("paired.low_weight"))
        return Table(words("paired.each_study"), columns, rows)

    def counts(self) -> Table:
        rows: Rows = [(study.name, *(Cell(count, "count") for count in study.counts)) for study in self.inputs.studies]
        return Table(self.words("paired.counts"), [column_name(key, self.words) for key in ("study", *COLUMNS)], rows)

    def parameters(self, name: str, fit: Fit) -> Table:
        words = self.words
        rows: Rows = [
            (
                symbol(key),
                Cell(fit.parameters[key], "index") if fit.converged else "—",
                Cell(_rounded_down(found.r_hat), "index"),
                Cell(found.ess, "count"),
            )
            for key, found in fit.diagnostics.items()
        ]
        return Table(
            words("paired.parameters", fit=name),
            ("", words("paired.median"), words("paired.r_hat"), words("paired.ess")),
            rows,
        )

    def convergence(self, fit: Fit) -> str:
        return self.words(
            "paired.convergence",
            chains=CHAINS,
            sweeps=fit.sweeps,
            warm_up=WARM_UP,
            r_hat=_rounded_down(max(found.r_hat for found in fit.diagnostics.values())),
            ess=min(found.ess for found in fit.diagnostics.values()),
            first=fit.first_test_effective_draws,
            r_hat_limit=mcmc.LARGEST_R_HAT,
            ess_limit=mcmc.SMALLEST_ESS,
        )

    def procedure(self) -> list[str]:
        words, priors, first = self.words, self.inputs.priors, self.inputs.first_priors
        return [
            words("paired.procedure.model", count=len(self.inputs.studies)),
            words(
                "paired.procedure.priors",
                mu_sd=round(priors.mu_sd, 3),
                shape=priors.lambda_shape,
                rate=priors.lambda_rate,
                rho_sd=priors.rho_sd,
            ),
            words("paired.procedure.fixed_nu", nu=priors.nu)
            if priors.nu
            else words("paired.procedure.free_nu", rate=priors.nu_rate),
            words("paired.procedure.first_test", mean_sd=round(first.mean_sd, 3), scale=first.sigma_scale),
            self.convergence(self.result),
            words("paired.procedure.summaries", seed=self.inputs.seed),
        ]
