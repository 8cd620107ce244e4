"""How much choosing a cut-off flatters its accuracy.

The bootstrap is stratified; optimism is estimated as by Harrell, Lee and Mark (Stat Med 1996;15:361-87).
"""

from dataclasses import dataclass

import numpy as np

from bayescalc.stats.arrays import Indices
from bayescalc.stats.job import Job
from bayescalc.stats.roc.curve import Curve

# Small enough to stay in the processor's cache.
_DRAWS_A_BATCH = 60_000


@dataclass(frozen=True)
class Resampled:
    replicates: int
    sensitivity_optimism: float
    specificity_optimism: float


def resample(curve: Curve, candidates: Indices, slope: float, *, replicates: int, seed: int) -> Job[Resampled]:
    # Only a vertex that has just gained diseased patients can be best, so the rest are merged into the next.
    options = candidates[np.append(True, np.diff(curve.tp[candidates]) > 0)]
    rng = np.random.Generator(np.random.SFC64(seed))
    sizes = curve.n_diseased, curve.n_non_diseased
    batch = max(2, _DRAWS_A_BATCH // sum(sizes) // 2 * 2)
    # The first option at which each patient is positive; past the last for those who never are.
    first_positive = [
        np.searchsorted(counts[options], np.arange(size), side="right")
        for counts, size in zip((curve.tp, curve.fp), sizes, strict=True)
    ]
    width, rows = len(options) + 1, np.arange(batch)
    offsets = rows[:, None] * width
    chosen, own_tp, own_fp = [], [], []
    for done in range(0, replicates, batch):
        tp, fp = (
            np.bincount((bins.take(_draws(rng, batch, len(bins))) + offsets).ravel(), minlength=batch * width)
            .reshape(batch, width)[:, :-1]
            .cumsum(axis=1)
            for bins in first_positive
        )
        net = tp * float(sizes[1]) - fp * (sizes[0] * slope)
        # Ties go to the strictest and the most lenient option in turn, so that neither is favoured.
        picks = net.argmax(axis=1)
        picks[1::2] = len(options) - 1 - net[1::2, ::-1].argmax(axis=1)
        # An option that gained nobody in this sample was not observed in it: step back to one that was.
        picks[1::2] = (tp[1::2] < tp[rows, picks][1::2, None]).sum(axis=1)
        chosen.append(options[picks])
        own_tp.append(tp[rows, picks])
        own_fp.append(fp[rows, picks])
        yield done / replicates
    vertices, tps, fps = (np.concatenate(parts)[:replicates] for parts in (chosen, own_tp, own_fp))
    return Resampled(
        replicates,
        float(np.mean(tps - curve.tp[vertices])) / sizes[0],
        float(np.mean(curve.fp[vertices] - fps)) / sizes[1],
    )


def _draws(rng: np.random.Generator, batch: int, size: int) -> Indices:
    return rng.integers(size, size=(batch, size), dtype=np.intp)
