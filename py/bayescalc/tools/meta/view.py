"""The page of the meta-analysis of one test."""

import htpy as h
import numpy as np

from bayescalc import sources
from bayescalc.stats.arrays import Floats
from bayescalc.stats.counts import CELLS
from bayescalc.stats.logistic import expit
from bayescalc.tools.meta.analysis import Inputs, Result
from bayescalc.tools.meta.wording import RATES, Wording, own_rate
from bayescalc.ui import results, study_grid
from bayescalc.ui.controls import fold, fold_of_fields, link_to, number_field, text_field
from bayescalc.ui.figures import roc_curve
from bayescalc.ui.figures.density import Draws, densities
from bayescalc.ui.figures.forest import Row, forest
from bayescalc.ui.figures.frame import Point
from bayescalc.ui.figures.svg import canvas, legend
from bayescalc.ui.layout import form_and_results
from bayescalc.ui.report import Report
from bayescalc.ui.screen import Interactions, Regions, Screen
from bayescalc.ui.tables import data_table

MetaScreen = Screen[Inputs, Result]

INTERACTIONS = Interactions(
    actions=study_grid.study_actions(CELLS), form_depends_on=study_grid.study_names, on_upload=study_grid.on_upload
)
_DETAILS = ("summary", "per-thousand", "subgroups", "fits", "leave-one-out", "diagnostics")
_PRIORS = ("prior_mean_sd", "prior_sigma_scale", "seed")


def layout(screen: MetaScreen, regions: Regions) -> h.Node:
    words = screen.words
    prevalences = text_field(
        screen, "prevalences", words("field.prevalences"), keypad="text", hint=words("meta.prevalences_hint")
    )
    return form_and_results(
        form=study_grid.study_form(screen, CELLS, subgroups=True),
        options=[
            study_grid.exclusion_fold(screen),
            fold_of_fields(screen, ("prevalences",), words("field.prevalences"), prevalences),
            fold_of_fields(
                screen, _PRIORS, words("meta.priors"), h.div(".pair")[[number_field(screen, key) for key in _PRIORS]]
            ),
        ],
        answer=regions["answer"],
        results=regions["sroc"],
        details=[
            h.div(".across")[regions["forests"]],
            [regions[name] for name in _DETAILS],
            fold("methods", words("results.methods"), [h.p[words("meta.methods")], regions["references"]]),
        ],
    )


def regions(screen: MetaScreen) -> Regions:
    words = screen.words
    if not screen.outcome.result:
        return {
            **dict.fromkeys((*_DETAILS, "sroc", "forests", "references")),
            "answer": results.answer(screen, list, study_grid.label),
        }
    wording = Wording(screen)
    result, fits, posterior = wording.result, wording.fits(), wording.result.pooled.posterior
    hand_offs = [
        link_to(wording.for_bedside(new_setting=True), words("meta.send.new_setting"), words),
        link_to(wording.for_bedside(new_setting=False), words("meta.send.pooled"), words),
    ]
    draws = [
        Draws(words(f"field.{rate}"), expit(posterior.draws[:, index]), posterior.weights)
        for index, rate in enumerate(RATES)
    ]
    return {
        "answer": results.answer(screen, wording.lead),
        "sroc": result.converged
        and [
            h.div(".actions")[hand_offs],
            h.h2[words("meta.sroc")],
            _sroc(wording),
            h.p(".hint")[words("meta.sroc_hint")],
        ],
        "forests": [h.h2[words("meta.each_study")], h.div(".abreast")[[_forest(wording, rate) for rate in RATES]]],
        "summary": data_table(wording.summary(), words),
        "per-thousand": data_table(wording.per_thousand(), words),
        "subgroups": bool(result.subgroups) and data_table(wording.subgroups(), words),
        "fits": [data_table(fits, words), [h.p(".hint")[sentence] for sentence in wording.about_fits()]]
        if fits
        else None,
        "leave-one-out": bool(result.leave_one_out) and data_table(wording.leave_one_out(), words),
        "diagnostics": fold(
            "diagnostics",
            words("meta.diagnostics_title"),
            [h.p[wording.diagnostics()], densities(draws, words("meta.posterior"), words)],
        ),
        "references": results.references(report(screen), words),
    }


def _forest(wording: Wording, rate: str) -> h.Node:
    words, result = wording.words, wording.result
    tone = "positive" if rate == "sensitivity" else "negative"
    rows = [Row(study.name, own_rate(study, rate)) for study in wording.inputs.studies]
    rows += [
        Row(words("meta.pooled"), getattr(result, rate), tone, True),
        Row(words("meta.new_setting"), getattr(result.prediction, rate), tone),
    ]
    return forest(rows, "percent", words("meta.axis", rate=words(f"field.{rate}")), words, span=(0, 1))


def _on_plane(logits: Floats) -> list[Point]:
    return list(zip(expit(-logits[:, 1]).tolist(), expit(logits[:, 0]).tolist(), strict=True))


def _sroc(wording: Wording) -> h.Node:
    words, pooled, frame = wording.words, wording.result.pooled, roc_curve.FRAME
    mu_sens, mu_spec, sigma_sens, sigma_spec, _ = (estimate.value or 0.0 for estimate in pooled.parameters.values())
    largest = max(sum(study.counts) for study in wording.inputs.studies)
    points = [
        (1 - specificity, sensitivity, 3 + 7 * (sum(study.counts) / largest) ** 0.5)
        for study in wording.inputs.studies
        if (sensitivity := own_rate(study, "sensitivity").value) is not None
        and (specificity := own_rate(study, "specificity").value) is not None
    ]
    # The curve is drawn only where there are studies.
    seen = np.clip([x for x, _, _ in points] or [0.5], 0.005, 0.995)
    specificities = np.linspace(np.log(1 / seen.min() - 1), np.log(1 / seen.max() - 1), 60)
    curve = np.column_stack([mu_sens - sigma_sens / sigma_spec * (specificities - mu_spec), specificities])
    outlines = (curve, pooled.credible_region, pooled.prediction_region)
    names = [words(f"meta.legend.{name}") for name in ("curve", "credible", "prediction")]
    return canvas(
        frame.height,
        words("meta.sroc"),
        [
            roc_curve.roc_axes(words),
            [frame.dot("study-point", x, y, round(radius, 1)) for x, y, radius in points],
            [
                h.g(class_=f"series-{index}")[frame.path("ray", _on_plane(outline))]
                for index, outline in enumerate(outlines)
            ],
            frame.dot("handle", *_on_plane(np.array([[mu_sens, mu_spec]]))[0], 7),
            legend(names, frame.right - 0.02, frame.bottom - 14),
        ],
    )


def report(screen: MetaScreen) -> Report:
    wording = Wording(screen)
    tables = [
        wording.summary(),
        wording.per_thousand(),
        wording.studies(),
        wording.subgroups(),
        wording.fits(),
        wording.leave_one_out(),
    ]
    return Report(
        [*map(results.plain, wording.lead()), *wording.about_fits()],
        [table for table in tables if table and table.rows],
        [sources.CHU_COLE, sources.HARBORD],
        procedure=wording.procedure(),
    )
