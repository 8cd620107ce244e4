"""The arrangement that most tools share."""

import htpy as h


def form_and_results(
    *, form: h.Node, options: h.Node, answer: h.Node, results: h.Node, details: h.Node = None
) -> h.Node:
    """Side by side on a wide screen, with `details` two abreast below. On a phone the answer comes straight after
    the form, before the options."""
    return [
        h.div(".columns.form-and-results")[
            h.div[h.div(".stack")[form], h.div(".later")[options]], h.div[answer, h.div(".last")[results]]
        ],
        h.div(".details")[details] if details else None,
    ]


def patient_first(*, title: h.Node, patient: h.Node, about: h.Node, details: h.Node) -> h.Node:
    """For a rule or model that is made already: the patient's form, then what it is and how well it does."""
    return [h.div(".columns")[h.div[title, patient], h.div[about]], h.div(".details")[details]]
