"""From each study's two 2x2 tables to the pooled differences between the tests."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, field, replace

from bayescalc import parsing
from bayescalc.fields import Form
from bayescalc.notes import Note, note
from bayescalc.stats import bivariate_bayes, weighted
from bayescalc.stats.convolution import MOST_PATIENTS
from bayescalc.stats.estimate import Estimate
from bayescalc.stats.job import part_of
from bayescalc.stats.paired_chains import Priors
from bayescalc.stats.paired_sampler import MOST_SWEEPS
from bayescalc.studies import Study, read_priors, read_studies
from bayescalc.tools.paired_meta import COLUMNS, fitting
from bayescalc.tools.paired_meta.fitting import RATES, Evidence, Fit

# With heavy tails a weight is often low by the prior alone, so only near certainty marks a study.
OUTLIER_PROBABILITY = 0.9
_NOTABLE_CHANGE = 0.1


@dataclass(frozen=True, kw_only=True)
class Inputs:
    studies: list[Study]
    notes: tuple[Note, ...]
    first_priors: bivariate_bayes.Priors
    priors: Priors
    seed: int
    most_sweeps: int


@dataclass(frozen=True, kw_only=True)
class Weight:
    study: str
    probability_low: float
    # Far below 1, only its order of magnitude is known.
    estimate: Estimate = field(repr=False)


@dataclass(frozen=True, kw_only=True, eq=False)
class Result(Fit):
    """`normal_effects` is None until its turn comes; `outliers` is None if the run did not converge."""

    outliers: list[str] | None
    weights: list[Weight]
    normal_effects: Fit | None = None
    evidence: Evidence = field(repr=False)
    notes: tuple[Note, ...]


def read(form: Form) -> Inputs:
    studies, notes = read_studies(form, COLUMNS)
    if not form.problems:
        _check_totals(form, studies)
    first_priors = read_priors(form)
    priors = Priors(
        mu_sd=form.optional("prior_mu_sd", parsing.between(0.5, 20), Priors.mu_sd),
        lambda_shape=form.optional("prior_lambda_shape", parsing.between(0.5, 20), Priors.lambda_shape),
        lambda_rate=form.optional("prior_lambda_rate", parsing.between(0.01, 20), Priors.lambda_rate),
        rho_sd=form.optional("prior_rho_sd", parsing.between(0.1, 3), Priors.rho_sd),
        nu_rate=form.optional("prior_nu_rate", parsing.between(0.01, 2), Priors.nu_rate),
        nu=form.optional("nu", parsing.between(0.5, 1000), None),
    )
    most_sweeps = form.optional("most_sweeps", parsing.whole_between(100, 1_000_000), MOST_SWEEPS)
    return Inputs(
        studies=studies,
        notes=notes,
        first_priors=first_priors,
        priors=priors,
        seed=form.seed(),
        most_sweeps=most_sweeps,
    )


def _check_totals(form: Form, studies: list[Study]) -> None:
    unequal, unusable = [], []
    for study in studies:
        tp1, fp1, fn1, tn1, tp2, fp2, fn2, tn2 = study.counts
        totals = (tp1 + fn1, fp1 + tn1)
        if totals != (tp2 + fn2, fp2 + tn2):
            unequal.append(study.name)
        elif not 0 < min(totals) <= max(totals) <= MOST_PATIENTS:
            unusable.append(study.name)
    if unequal:
        form.reject("exclude", note("error.unequal_totals", names=", ".join(unequal)))
    if unusable:
        form.reject("exclude", note("error.group_size", names=", ".join(unusable), limit=MOST_PATIENTS))


def run(inputs: Inputs) -> Generator[float | Result, None, Result]:
    evidence, seed = fitting.evidence_of(tuple(study.counts for study in inputs.studies)), inputs.seed
    first = yield from part_of(fitting.first_test(evidence, inputs.first_priors, seed), 0, 0.05)
    fit = yield from part_of(fitting.fit(evidence, first, inputs.priors, seed, inputs.most_sweeps), 0.05, 0.7)
    weights = []
    for index, study in enumerate(inputs.studies if fit.converged else ()):
        chance, draws = float(fit.sample.chance_of_low_weight[index]), fit.sample.weights[:, index]
        weights.append(Weight(study=study.name, probability_low=chance, estimate=weighted.credible_unweighted(draws)))
        yield 0.7
    outliers = [weight.study for weight in weights if weight.probability_low > OUTLIER_PROBABILITY]
    result = Result(
        **vars(fit),
        outliers=outliers if fit.converged else None,
        weights=weights,
        evidence=evidence,
        notes=inputs.notes,
    )
    if not fit.converged:
        return result
    yield result
    priors = fitting.with_normal_effects(inputs.priors)
    normal = yield from part_of(fitting.fit(evidence, first, priors, seed, inputs.most_sweeps), 0.7, 1)
    return replace(result, normal_effects=normal, notes=(*_disagreement(fit, normal), *result.notes))


def _disagreement(fit: Fit, normal: Fit) -> Iterator[Note]:
    def differs(rate: str) -> bool:
        change = abs((fit.probability(rate) or 0) - (normal.probability(rate) or 0))
        return change >= _NOTABLE_CHANGE or fit.better_test(rate) != normal.better_test(rate)

    if normal.converged and (rates := list(filter(differs, RATES))):
        yield note(f"note.prior_matters.{rates[0]}" if len(rates) == 1 else "note.prior_matters.both")
