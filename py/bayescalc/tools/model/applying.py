"""Classifying records that nobody reviewed, in both of the ways of Richardson et al. (2010, appendix B)."""

from dataclasses import dataclass, field

import numpy as np

from bayescalc.cohort import LeftOut, Sieve
from bayescalc.memory import remembered_job
from bayescalc.notes import BadInput, Note, note
from bayescalc.stats import imputation, logistic
from bayescalc.stats.arrays import Flags, Floats, Indices
from bayescalc.stats.estimate import Estimate, around
from bayescalc.stats.job import Job
from bayescalc.stats.odds import odds_from_logit
from bayescalc.tools.model.fitted import Model
from bayescalc.tools.model.predictors import Design, Predictor, terms_of
from bayescalc.tools.model.records import Records, Source

MOST_GROUPS = 500


@dataclass(frozen=True, kw_only=True)
class Target:
    """The records, and what is to be counted and estimated in them."""

    source: Source
    group: str
    covariates: tuple[Predictor, ...]
    imputations: int
    seed: int
    level: float


@dataclass(frozen=True, kw_only=True)
class Tally:
    """`group` is None for all the records, and empty for those in no group."""

    group: str | None
    n: int
    single_count: int
    single_rate: float
    multiple_count: Estimate
    multiple_rate: Estimate


@dataclass(frozen=True, kw_only=True, eq=False)
class Classified:
    tallies: list[Tally]
    single_odds_ratios: dict[str, Estimate]
    pooled_odds_ratios: dict[str, Estimate]
    left_out: list[LeftOut]
    rows: Indices = field(repr=False)
    probabilities: Floats = field(repr=False)
    classes: Floats = field(repr=False)
    notes: list[Note]


class _Regression:
    """The status on the covariates. Reviewed rows of the same file take part with their real status."""

    def __init__(self, target: Target, records: Records) -> None:
        classified = records.sieve.kept
        known, self.status = np.zeros(len(classified), dtype=bool), np.zeros(len(classified))
        source = target.source
        if source.outcome:
            yes, no = source.outcome.masks(source.sheet)
            known, self.status = yes | no, yes.astype(np.float64)
        sieve = Sieve(source.sheet, source.decimal_mark, among=known | classified)
        reader = Design(sieve, target.covariates, "covariates")
        sieve.one_row_each(records.patient, source.repeats)
        reader.settle_levels()
        if not sieve.kept.any():
            raise BadInput({"covariates": note("error.no_usable_rows")})
        self._design, self._used, self._classified = reader.matrix(), sieve.kept, classified
        reader.check_rank(self._design)
        self.terms, self.rows = terms_of(reader.predictors), len(self._design)
        self.rows_lacking = sum(group.count for group in sieve.left_out if group.reason != "repeat")

    def fit(self, imputed: Floats | Flags) -> logistic.Fit:
        self.status[self._classified] = imputed
        return logistic.fit(self._design, self.status[self._used])


@remembered_job
def classify(records: Records, model: Model, target: Target) -> Job[Classified]:
    sieve, design, level = records.sieve, records.reader.matrix(), target.level
    logits = design @ model.coefficients
    classes, (names, codes) = model.positives(logits), _groups(target, sieve.kept)
    regression = _Regression(target, records) if target.covariates and len(design) else None

    def tally(statuses: Floats | Flags) -> Floats:
        return np.append(statuses.sum(), np.bincount(codes, statuses, len(names))[: len(names)])

    counts, fits = [], []
    for chances, statuses in imputation.imputations(
        design, model.coefficients, model.covariance, draws=target.imputations, seed=target.seed
    ):
        counts.append((tally(chances), tally(chances * (1 - chances))))
        fits += [regression.fit(statuses)] if regression else []
        yield len(counts) / target.imputations
    tallies = []
    for name, size, single, drawn in zip(
        [None, *names], tally(np.ones(len(design))), tally(classes), np.transpose(counts), strict=True
    ):
        if size:
            count = imputation.pooled_count(drawn[0], drawn[1], int(size), level)
            tallies.append(
                Tally(
                    group=name,
                    n=int(size),
                    single_count=int(single),
                    single_rate=float(single / size),
                    multiple_count=count,
                    multiple_rate=count.transformed(float(size).__rtruediv__),
                )
            )
    notes, single_ratios, pooled_ratios = list(records.notes), {}, {}
    if regression:
        once = regression.fit(classes)
        for index, term in list(enumerate(regression.terms))[1:]:
            value, error = float(once.coefficients[index]), float(once.covariance[index, index]) ** 0.5
            method = "firth" if once.is_firth else "wald"
            single_ratios[term] = Estimate(value, around(value, error, level), method).transformed(odds_from_logit)
            estimates, variances = np.transpose(
                [(fit.coefficients[index], fit.covariance[index, index]) for fit in fits]
            )
            pooled = imputation.pool(estimates, variances, max(1, regression.rows - len(regression.terms)))
            pooled_ratios[term] = pooled.at(level).transformed(odds_from_logit)
        if outside := {each.column for each in target.covariates} - {each.column for each in model.predictors}:
            notes.append(note("note.covariate_outside_model", columns=", ".join(sorted(outside))))
        if regression.rows_lacking:
            notes.append(note("note.covariates_lacking", count=regression.rows_lacking))
    return Classified(
        tallies=tallies,
        single_odds_ratios=single_ratios,
        pooled_odds_ratios=pooled_ratios,
        left_out=sieve.left_out,
        rows=np.flatnonzero(sieve.kept),
        probabilities=logistic.expit(logits),
        classes=classes,
        notes=notes,
    )


def _groups(target: Target, kept: Flags) -> tuple[tuple[str, ...], Indices]:
    """The last group, which has no name, is of the records with no label or one of their own."""
    if not target.group:
        return (), np.zeros(int(kept.sum()), dtype=np.intp)
    labels = target.source.sheet.labels(target.group)
    if len(labels.names) > MOST_GROUPS:
        raise BadInput({"group": note("error.too_many_labels", count=len(labels.names))})
    # A label that reviewed rows have too is a group, even if one record to classify is all that it has.
    codes = labels.shared(kept if target.source.patient else np.ones_like(kept))[kept]
    return (*labels.names, ""), np.where(codes < 0, len(labels.names), codes).astype(np.intp)
