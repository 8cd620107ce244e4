"""The page of the paired meta-analysis."""

import htpy as h

from bayescalc import sources
from bayescalc.tools.paired_meta import COLUMNS, figures
from bayescalc.tools.paired_meta.analysis import Inputs, Result
from bayescalc.tools.paired_meta.fitting import RATES
from bayescalc.tools.paired_meta.wording import Wording
from bayescalc.ui import results, study_grid
from bayescalc.ui.controls import button, fold, fold_of_fields, number_field
from bayescalc.ui.layout import form_and_results
from bayescalc.ui.report import Report
from bayescalc.ui.screen import AnyScreen, Effect, Interactions, Regions, Screen
from bayescalc.ui.tables import data_table
from bayescalc.ui.words import Words

PairedScreen = Screen[Inputs, Result]

_WIDE = ("against", "forests", "posteriors", "indirect")
_NARROW = ("weights", "diagnostics")
_PRIORS = ("prior_nu_rate", "nu", "prior_mu_sd", "prior_rho_sd", "prior_lambda_shape", "prior_lambda_rate")
_FIRST_PRIORS = ("prior_mean_sd", "prior_sigma_scale")
_SAMPLING = ("seed", "most_sweeps")


def layout(screen: PairedScreen, regions: Regions) -> h.Node:
    words = screen.words

    def fields(keys: tuple[str, ...]) -> h.Node:
        return h.div(".pair")[[number_field(screen, key) for key in keys]]

    priors = [
        h.p(".hint")[words("paired.priors_hint")],
        fields(_PRIORS),
        h.p(".hint")[words("paired.first_priors_hint")],
        fields(_FIRST_PRIORS),
    ]
    return form_and_results(
        form=[h.p[words("paired.comparator_hint")], study_grid.study_form(screen, COLUMNS)],
        options=[
            study_grid.exclusion_fold(screen),
            fold_of_fields(screen, (*_PRIORS, *_FIRST_PRIORS), words("meta.priors"), priors),
            fold_of_fields(screen, _SAMPLING, words("paired.sampling"), fields(_SAMPLING)),
        ],
        answer=regions["answer"],
        results=regions["summary"],
        details=[
            [h.div(".across")[regions[name]] for name in _WIDE],
            [regions[name] for name in _NARROW],
            fold("methods", words("results.methods"), [h.p[words("paired.methods")], regions["references"]]),
        ],
    )


def _label(key: str, words: Words) -> str:
    return study_grid.label("input" if key == "exclude" else key, words)


def _refused_studies(screen: AnyScreen) -> str:
    problem = screen.outcome.problems.get("exclude")
    return str(problem.parameters.get("names", "")) if problem else ""


def regions(screen: PairedScreen) -> Regions:
    words, empty = screen.words, dict.fromkeys((*_WIDE, *_NARROW, "summary", "references"))
    if not screen.outcome.result:
        offer = h.div(".actions")[button(words("paired.leave_out"), "leave_out")] if _refused_studies(screen) else None
        return {**empty, "answer": [results.answer(screen, list, _label), offer]}
    wording = Wording(screen)
    return {
        **empty,
        "answer": results.answer(screen, wording.lead),
        **(_findings(wording) if wording.result.converged else {}),
        "diagnostics": _diagnostics(wording),
        "references": results.references(report(screen), words),
    }


def _findings(wording: Wording) -> Regions:
    words = wording.words

    def section(title: str, hint: str, pair: h.Node) -> h.Node:
        return [h.h2[title], h.p(".hint")[hint], h.div(".abreast.paired")[pair]]

    return {
        "summary": [
            data_table(wording.summary(), words),
            h.p(".hint")[words("paired.summary_hint")],
            [data_table(table, words) for table in wording.checks()],
        ],
        "against": section(
            words("paired.against"),
            words("paired.against_hint"),
            [figures.one_against_other(wording, rate) for rate in RATES],
        ),
        "forests": section(
            words("paired.each_study"),
            words("paired.each_study_hint"),
            [figures.differences(wording, rate) for rate in RATES],
        ),
        "posteriors": section(words("paired.posteriors"), words("paired.posteriors_hint"), figures.posteriors(wording)),
        "indirect": section(
            words("paired.indirect"),
            words("paired.fallacy"),
            [figures.indirect_evidence(wording, group) for group in (0, 1)],
        ),
        "weights": [
            h.h2[words("paired.weights")],
            h.p(data_quantity="outliers")[wording.outliers()],
            figures.weights(wording),
            h.p(".hint")[words("paired.weights_hint")],
        ],
    }


def _diagnostics(wording: Wording) -> h.Node:
    words, result = wording.words, wording.result
    content: h.Node = [
        [h.p[h.strong[name, ": "], wording.convergence(fit)] for name, fit in wording.fits],
        h.p(".hint")[words("paired.parameters_hint")],
        [data_table(wording.parameters(name, fit), words) for name, fit in wording.fits],
        h.p(".hint")[words("paired.traces_hint")],
        [figures.trace(wording, name, draws) for name, draws in result.sample.draws.items()],
    ]
    return fold("diagnostics", words("meta.diagnostics_title"), content)


def report(screen: PairedScreen) -> Report:
    wording = Wording(screen)
    sentences = [*map(results.plain, wording.lead())]
    tables = [wording.counts(), *(wording.parameters(name, fit) for name, fit in wording.fits)]
    if wording.result.converged:
        sentences += [wording.outliers(), screen.words("paired.summary_hint"), screen.words("paired.each_study_hint")]
        tables[:0] = (wording.summary(), *wording.checks(), wording.studies())
    return Report(sentences, tables, [sources.VERDE, sources.CHU_COLE], procedure=wording.procedure())


def _leave_out(screen: AnyScreen, _: str) -> Effect:
    names = filter(None, (screen.case.get("exclude").strip(), _refused_studies(screen)))
    return Effect(case=screen.case.updated({"exclude": ", ".join(names)}))


INTERACTIONS = Interactions(
    actions={**study_grid.study_actions(COLUMNS), "leave_out": _leave_out},
    form_depends_on=study_grid.study_names,
    on_upload=study_grid.on_upload,
)
