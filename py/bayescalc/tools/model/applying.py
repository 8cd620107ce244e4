"""Classifying records that nobody reviewed, in both of the ways of Richardson et al. (2010, appendix B)."""

from dataclasses import dataclass, field

import numpy as np

from bayescalc import cohort, columns
from bayescalc.cohort import LeftOut, Sieve, Split
from bayescalc.columns import DecimalMark
from bayescalc.memory import remembered_job
from bayescalc.notes import BadInput, Note, note
from bayescalc.stats import imputation, logistic
from bayescalc.stats.arrays import Flags, Floats, Indices
from bayescalc.stats.estimate import Estimate, around
from bayescalc.stats.job import Job
from bayescalc.stats.odds import odds_from_logit
from bayescalc.tabular import Sheet
from bayescalc.tools.model.fitted import Model
from bayescalc.tools.model.predictors import Design, Predictor, terms_of


@dataclass(frozen=True, kw_only=True)
class Target:
    """With an `outcome`, only the rows where it is blank are classified. `key` is the field to blame."""

    sheet: Sheet
    key: str
    outcome: Split | None
    decimal_mark: DecimalMark
    group: str
    covariates: tuple[Predictor, ...]
    imputations: int
    seed: int
    level: float


@dataclass(frozen=True, kw_only=True)
class Tally:
    """`group` is None for all the records."""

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

    def __init__(self, target: Target, classified: Flags) -> None:
        known, self.status = np.zeros(len(classified), dtype=bool), np.zeros(len(classified))
        if target.outcome:
            yes, no = target.outcome.masks(target.sheet)
            known, self.status = yes | no, yes.astype(np.float64)
        sieve = Sieve(target.sheet, target.decimal_mark, among=known | classified)
        reader = Design(sieve, target.covariates, "covariates")
        if not sieve.kept.any():
            raise BadInput({"covariates": note("error.no_usable_rows")})
        reader.drop_unused_levels()
        self._design, self._used, self._classified = reader.matrix(), sieve.kept, classified
        reader.check_rank(self._design)
        self.terms, self.rows = terms_of(reader.predictors), len(self._design)
        self.rows_lacking = sum(group.count for group in sieve.left_out)

    def fit(self, imputed: Floats | Flags) -> logistic.Fit:
        self.status[self._classified] = imputed
        return logistic.fit(self._design, self.status[self._used])


@remembered_job
def classify(model: Model, target: Target) -> Job[Classified | None]:
    sheet, level = target.sheet, target.level
    wanted = sheet.labels(target.outcome.column).codes < 0 if target.outcome else np.ones(sheet.size, dtype=bool)
    if not wanted.any():
        return None
    sieve = Sieve(sheet, target.decimal_mark, among=wanted)
    design = Design(sieve, model.predictors, target.key).matrix()
    logits = design @ model.coefficients
    classes, (names, codes) = model.positives(logits), _groups(target, sieve.kept)
    regression = _Regression(target, sieve.kept) if target.covariates and len(design) else None

    def tally(statuses: Floats | Flags) -> Floats:
        return np.append(statuses.sum(), np.bincount(codes + 1, statuses, len(names) + 1)[1:])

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
    notes, single_ratios, pooled_ratios = list(sieve.notes), {}, {}
    if unclassified := int(wanted.sum()) - len(design):
        notes.append(note("note.not_classified", count=unclassified))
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
    if not target.group:
        return (), np.full(int(kept.sum()), -1, dtype=np.intp)
    labels = target.sheet.labels(columns.find(target.sheet, target.group, key="group"))
    if len(labels.names) > cohort.MOST_LABELS:
        raise BadInput({"group": note("error.too_many_labels", count=len(labels.names))})
    return labels.names, labels.codes[kept].astype(np.intp)
