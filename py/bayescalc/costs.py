"""Reading the costs of a classification: one ratio, or all four unit costs."""

from bayescalc import parsing
from bayescalc.fields import Form
from bayescalc.notes import note
from bayescalc.stats.counts import CELLS
from bayescalc.stats.cutoffs import Costs


def read_costs(form: Form) -> Costs | None:
    ratio = form.optional("cost_ratio", parsing.positive, None)
    typed = [form.has(f"cost_{cell}") for cell in CELLS]
    if not any(typed):
        return Costs(fn=ratio) if ratio else None
    if ratio:
        form.reject("cost_ratio", note("error.costs_twice"))
    costs = Costs(
        tp=form.optional("cost_tp", parsing.number, 0.0),
        fp=form.required("cost_fp", parsing.number, 1.0),
        fn=form.required("cost_fn", parsing.number, 1.0),
        tn=form.optional("cost_tn", parsing.number, 0.0),
    )
    for key, wrong, right in (("cost_fn", costs.fn, costs.tp), ("cost_fp", costs.fp, costs.tn)):
        if wrong <= right:
            form.reject(key, note("error.error_costs_less"))
    return costs
