"""The cut-off tool's figures. Each has a remembered background, and the few marks that follow the cut-off."""

import math
from dataclasses import dataclass

import htpy as h
import numpy as np
from markupsafe import Markup

from bayescalc.memory import remembered
from bayescalc.stats import cutoffs
from bayescalc.stats.arrays import Floats
from bayescalc.tools.roc.analysis import Result
from bayescalc.tools.roc.findings import Findings
from bayescalc.tools.roc.study import Study
from bayescalc.ui.figures import roc_curve
from bayescalc.ui.figures.frame import Frame, Ticks, log_ticks, round_ticks
from bayescalc.ui.figures.svg import canvas, legend
from bayescalc.ui.words import Words

_BINS = 36
# The bars reach from -1 to 1, and the grey zone has a lane below them.
_ZONE_LANE, _FLOOR = -1.12, -1.2
_RISKS = np.linspace(0, 0.9, 46)


@dataclass(frozen=True)
class Axis:
    """Results along a figure, on a log scale if they are skewed. The extreme 0.5% fall in the end bins."""

    span: tuple[float, float]
    logarithmic: bool

    def place(self, value: float) -> float:
        if self.logarithmic:
            value = math.log10(value) if value > 0 else -math.inf
        return min(max(value, self.span[0]), self.span[1])

    def values(self, places: Floats) -> Floats:
        return 10**places if self.logarithmic else places

    def ticks(self, words: Words) -> Ticks:
        return log_ticks(self.span, words) if self.logarithmic else round_ticks(self.span, words, most=5)


@remembered
def axis_of(study: Study) -> Axis:
    positives = study.curve.tp + study.curve.fp
    at = np.searchsorted(positives, np.array([0.005, 0.5, 0.995]) * positives[-1])
    low, middle, high = sorted((study.curve.thresholds[at] * study.sign).tolist())
    logarithmic = low > 0 and high > 12 * low and high - middle > 3 * (middle - low)
    if logarithmic:
        low, high = math.log10(low), math.log10(high)
    margin = (high - low) / 30 or abs(low) / 10 or 1
    return Axis((low - margin, high + margin), logarithmic)


def distribution_frame(study: Study) -> Frame:
    return Frame(axis_of(study).span, (_FLOOR, 1), height=276, left=0.03, right=0.97)


def distributions(result: Result, marker: str, rule: str, words: Words) -> h.Node:
    study = result.study
    frame, at = distribution_frame(study), axis_of(study).place(result.chosen.value)
    edge = frame.x[study.sign > 0]
    style, shift = ("reading end", -8) if frame.across(at) > 0.6 else ("reading", 8)
    marks: list[h.Node] = [
        h.g(".positive")[frame.path("area faint", [(at, _FLOOR), (edge, _FLOOR), (edge, 1), (at, 1)])],
        _histograms(study, marker, words),
        _grey_zone(result.findings, study, words),
        frame.vertical("ray", at),
        frame.dot("handle", at, 0, 8),
        frame.label(style, at, 1, rule, right=shift, down=-12),
    ]
    return canvas(frame.height, words("roc.figure.distributions"), marks)


@remembered
def _histograms(study: Study, marker: str, words: Words) -> Markup:
    axis, frame, curve = axis_of(study), distribution_frame(study), study.curve
    edges = np.linspace(*axis.span, _BINS + 1)
    scores = axis.values(edges) * study.sign
    scores[[0, -1]] = -np.inf * study.sign, np.inf * study.sign
    vertices = curve.vertices_at(scores)
    shares = [np.abs(np.diff(rate[vertices])) for rate in (curve.true_rate, curve.false_rate)]
    tallest = max(share.max() for share in shares) * 1.2
    steps = np.repeat(edges, 2).tolist()
    groups = []
    for share, side, tone, name in zip(
        shares, (1, -1), ("positive", "negative"), ("diseased", "non_diseased"), strict=True
    ):
        heights = [0, *np.repeat(side * share / tallest, 2).tolist(), 0]
        title = frame.label("caption", frame.x[0], side * 0.92, words(f"grid.{name}"))
        groups.append(h.g(class_=tone)[frame.path("bars", zip(steps, heights, strict=True)), title])
    title = words("roc.figure.log_scale", marker=marker) if axis.logarithmic else marker
    return Markup(h.fragment[frame.axes(title, axis.ticks(words), "", ()), groups])


@remembered
def _grey_zone(findings: Findings, study: Study, words: Words) -> Markup:
    if not (findings.grey_zone and findings.rule_out and findings.rule_in):
        return Markup()
    axis, frame = axis_of(study), distribution_frame(study)
    low, high = sorted(axis.place(cutoff.value) for cutoff in (findings.rule_out, findings.rule_in))
    middle = frame.x_at(min(max(frame.across((low + high) / 2), 0.15), 0.85))
    return Markup(
        h.g(".series-0")[
            [frame.vertical("guide", end) for end in (low, high)],
            frame.line("band", (low, _ZONE_LANE), (high, _ZONE_LANE)),
            frame.label("caption middle", middle, _ZONE_LANE, words("roc.figure.grey_zone")),
        ]
    )


def curve_figure(result: Result, rule: str, words: Words) -> h.Node:
    frame = roc_curve.FRAME
    ((x, y),) = roc_curve.points(result.study.curve, [result.chosen.vertex])
    style, shift = ("caption end", -10) if x > 0.6 else ("caption", 12)
    marks = [frame.dot("handle", x, y, 7), frame.label(style, x, y, rule, right=shift, down=14 if y > 0.1 else -14)]
    return canvas(frame.height, words("roc_figure.description"), [_curve(result.findings, result.study, words), marks])


@remembered
def _hull(study: Study) -> list[int]:
    return study.curve.hull(study.candidates)


@remembered
def _curve(findings: Findings, study: Study, words: Words) -> Markup:
    frame = roc_curve.FRAME
    ((x, y),) = roc_curve.points(study.curve, [findings.headline[0].vertex])
    # The tangent is cut where it leaves the square.
    left, right = max(-x, -y / findings.slope), min(1 - x, (1 - y) / findings.slope)
    lines = [
        roc_curve.points(study.curve),
        roc_curve.points(study.curve, _hull(study)),
        [(x + run, y + run * findings.slope) for run in (left, right)],
    ]
    names = [words("roc.figure.curve"), words("roc.figure.hull"), words("roc.figure.tangent")]
    drawn = [
        h.g(class_=f"series-{index}")[frame.path("ray thin" if index else "ray", line)]
        for index, line in enumerate(lines)
    ]
    return Markup(
        h.fragment[roc_curve.roc_axes(words), drawn[::-1], legend(names, frame.right - 0.02, frame.bottom - 14)]
    )


def cost_figure(result: Result, marker: str, words: Words) -> h.Node:
    frame, background = _costs(result.findings, result.study, marker, words)
    ((false_rate, true_rate),) = roc_curve.points(result.study.curve, [result.chosen.vertex])
    cost = result.costs.per_patient(true_rate, false_rate, result.prevalence)
    mark = frame.dot("handle", axis_of(result.study).place(result.chosen.value), cost, 6)
    return canvas(frame.height, words("roc.figure.cost"), [background, mark])


@remembered
def _costs(findings: Findings, study: Study, marker: str, words: Words) -> tuple[Frame, Markup]:
    axis, curve = axis_of(study), study.curve
    places = np.linspace(*axis.span, 300)
    scores = axis.values(places) * study.sign
    usable = (scores >= study.span[0]) & (scores <= study.span[1])
    vertices = curve.vertices_at(scores[usable])
    costs = findings.costs.per_patient(curve.true_rate[vertices], curve.false_rate[vertices], findings.prevalence)
    heights = min(0.0, findings.expected_cost), float(costs.max(initial=findings.expected_cost)) + 1e-9
    frame = Frame(axis.span, heights, height=240, left=0.14)
    return frame, Markup(
        h.fragment[
            frame.axes(marker, axis.ticks(words), words("roc.figure.cost_axis"), round_ticks(heights, words, most=5)),
            frame.path("ray", zip(places[usable].tolist(), costs.tolist(), strict=True)),
        ]
    )


def decision_figure(result: Result, words: Words) -> h.Node:
    frame, background = _decision(result.findings, result.study, words)
    ((false_rate, true_rate),) = roc_curve.points(result.study.curve, [result.chosen.vertex])
    own = [(risk, cutoffs.net_benefit(true_rate, false_rate, result.prevalence, risk)) for risk in _RISKS.tolist()]
    return canvas(frame.height, words("roc.figure.decision"), [background, frame.path("ray", own)])


@remembered
def _decision(findings: Findings, study: Study, words: Words) -> tuple[Frame, Markup]:
    prevalence, hull, curve = findings.prevalence, _hull(study), study.curve
    frame, risks = Frame((0, 0.9), (-0.1 * prevalence, 1.3 * prevalence), height=280, left=0.14), _RISKS.tolist()
    rates = curve.true_rate[hull], curve.false_rate[hull]
    lines = [
        [(risk, float(cutoffs.net_benefit(*rates, prevalence, risk).max())) for risk in risks],
        [(risk, cutoffs.net_benefit(1.0, 1.0, prevalence, risk)) for risk in risks],
        [(0.0, 0.0), (0.9, 0.0)],
    ]
    names = [words(f"roc.figure.strategy.{name}") for name in ("chosen", "best", "all", "none")]
    x_ticks, y_ticks = round_ticks(frame.x, words, factor=100), round_ticks(frame.y, words)
    return frame, Markup(
        h.fragment[
            frame.axes(words("roc.figure.risk_axis"), x_ticks, words("roc.figure.benefit_axis"), y_ticks),
            [h.g(class_=f"series-{index}")[frame.path("ray thin", line)] for index, line in enumerate(lines, 1)],
            legend(names, frame.right - 0.02, 90),
        ]
    )
