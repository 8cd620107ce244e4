"""From each study's two 2x2 tables to the pooled differences between the tests."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field, replace

from bayescalc import parsing
from bayescalc.fields import Form
from bayescalc.notes import Note, note
from bayescalc.stats.convolution import MOST_PATIENTS
from bayescalc.stats.job import part_of
from bayescalc.stats.paired_chains import Priors
from bayescalc.stats.paired_sampler import MOST_SWEEPS
from bayescalc.studies import Study, read_priors, read_studies
from bayescalc.tools.paired_meta import COLUMNS, fitting, orders
from bayescalc.tools.paired_meta.fitting import RATES, Evidence, Fit, Settings
from bayescalc.tools.paired_meta.orders import Agreement, Order

_NOTABLE_CHANGE = 0.1


@dataclass(frozen=True, kw_only=True)
class Inputs:
    studies: list[Study]
    notes: tuple[Note, ...]
    settings: Settings


@dataclass(frozen=True, kw_only=True, eq=False)
class Result(Order):
    """The fit with test 1 as the comparator, and its checks, which are None until their turn comes.

    Every claim comes from `both_orders`, which stays None unless both converge.
    """

    other_order: Order | None = None
    both_orders: Agreement | None = None
    normal_effects: Fit | None = None
    evidence: Evidence = field(repr=False)
    notes: tuple[Note, ...]

    def better_test(self, rate: str) -> int | None:
        return self.both_orders.better_test(rate) if self.both_orders else None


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
    settings = Settings(first_priors=first_priors, priors=priors, seed=form.seed(), most_sweeps=most_sweeps)
    return Inputs(studies=studies, notes=notes, settings=settings)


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
    names, settings = [study.name for study in inputs.studies], inputs.settings
    evidence, exchanged = fitting.both_orders(tuple(study.counts for study in inputs.studies))
    given = yield from part_of(orders.fit(evidence, names, settings), 0, 0.4)
    result = Result(**vars(given), evidence=evidence, notes=inputs.notes)
    if not given.converged:
        return result
    yield result

    other = yield from part_of(orders.fit(exchanged, names, settings), 0.4, 0.7)
    result = replace(result, other_order=other, both_orders=orders.agreement(given, other))
    result = replace(result, notes=(*_order_matters(given, other), *result.notes))
    yield result

    normal = yield from part_of(fitting.fit(evidence, settings.with_normal_effects()), 0.7, 1)
    return replace(result, normal_effects=normal, notes=(*_prior_matters(result, normal), *result.notes))


def _order_matters(given: Fit, other: Fit) -> Iterator[Note]:
    if other.converged and (rates := _which(lambda rate: given.favoured_test(rate) != other.favoured_test(rate))):
        yield note(f"note.order_matters.{rates}")


def _prior_matters(result: Result, normal: Fit) -> Iterator[Note]:
    def differs(rate: str) -> bool:
        change = abs((result.probability(rate) or 0) - (normal.probability(rate) or 0))
        # To lose a lead that the other order had already denied changes no finding.
        verdicts = (result.favoured_test(rate), result.better_test(rate))
        return change >= _NOTABLE_CHANGE or normal.favoured_test(rate) not in verdicts

    if normal.converged and (rates := _which(differs)):
        yield note(f"note.prior_matters.{rates}")


def _which(holds: Callable[[str], bool]) -> str | None:
    rates = list(filter(holds, RATES))
    return "both" if len(rates) > 1 else next(iter(rates), None)
