"""The ROC curve and its bootstrap in the browser, beside pROC in native R."""

import numpy as np

from tooling.bench import keystroke
from tooling.bench.harness import SETTLED, compare, file_to_result, in_page, in_r, opened, saved

_OURS = """
import numpy as np
from bayescalc.stats import job
from bayescalc.stats.roc import auc, cutoff_bootstrap, cutoffs
from bayescalc.stats.roc.curve import Curve
rng = np.random.default_rng(1)
diseased = rng.random({rows}) < 0.3
scores = rng.normal(size={rows}) + diseased
curve = Curve.of(scores, diseased)
"""
_THEIRS = """suppressMessages(library(pROC)); set.seed(1); y <- rbinom({rows}, 1, 0.3); x <- rnorm({rows}) + y
curve_of <- function(y, x) roc(y, x, levels = 0:1, direction = "<"); r <- curve_of(y, x)"""
_OUR_ANALYSIS = "c = Curve.of(scores, diseased); auc.estimate(c, 0.95); cutoffs.best(c, np.arange(len(c.tp)), 1)"
_THEIR_ANALYSIS = "r <- curve_of(y, x); ci.auc(r); coords(r, 'best')"


def run() -> None:
    with opened("#/roc") as page:
        for rows in (100_000, 1_000_000):
            ours = in_page(page, _OURS.format(rows=rows), _OUR_ANALYSIS)
            theirs = in_r(_THEIRS.format(rows=rows), _THEIR_ANALYSIS)
            compare(f"curve, DeLong and best cut-off, {rows:,} rows", ours, "pROC", theirs, 3)
        bootstrap = "cutoff_bootstrap.resample(curve, np.arange(len(curve.tp)), 1, replicates=2000, seed=1)"
        ours = in_page(page, _OURS.format(rows=2000), f"job.finish({bootstrap})")
        theirs = in_r(_THEIRS.format(rows=2000), "ci.coords(r, 'best', best.policy = 'random', progress = 'none')")
        compare("2,000 bootstrap cut-offs, 2,000 rows", ours, "ci.coords", theirs, 8)

        page.evaluate("location.hash = '#/roc?marker=result&outcome=status&diseased=1'")
        for rows in (10, 1000, 100_000, 1_000_000):
            path = saved("markers.csv", _file(rows))
            ours = file_to_result(page, path, "auc")
            page.wait_for_selector(SETTLED)
            if rows == 10:  # That one loaded the file readers.
                continue
            theirs = in_r(
                _THEIRS.format(rows=50),
                f"d <- read.csv({path.as_posix()!r}); x <- d$result; y <- d$status; {_THEIR_ANALYSIS}",
            )
            compare(f"file to first result, {rows:,} rows", ours, "read.csv and pROC", theirs)
        keystroke.drag(page, "cut-off, 1,000,000 rows", "cutoff")


def _file(rows: int) -> str:
    rng = np.random.default_rng(rows)
    diseased = (np.arange(rows) % 3 == 0).astype(int)
    results = np.exp(4 + rng.normal(size=rows) + diseased).round(2)
    lines = (f"P{index},{value},{status}" for index, (value, status) in enumerate(zip(results, diseased, strict=True)))
    return "id,result,status\n" + "\n".join(lines) + "\n"
