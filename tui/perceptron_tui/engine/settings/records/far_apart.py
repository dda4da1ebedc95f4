"""Chooses patterns that lie far apart, for competing neurons to start on."""

from bisect import bisect_right
from itertools import accumulate

import numpy as np

from perceptron_tui.engine.data.samples import Sample
from perceptron_tui.engine.data.shape import Start
from perceptron_tui.engine.rng import draws, stream

MOST_CANDIDATES = 1000
"""Of a larger sample, so many patterns are drawn to choose among."""


def far_apart(sample: Sample, count: int, seed: int) -> Start:
    """Greedy k-means++ (Arthur and Vassilvitskii, 2007): a pattern is drawn in proportion to its
    squared distance from those chosen, and the best of a few such draws is kept."""
    shares = (draw / 2**30 for draw in draws(stream(seed, "weights"), 2**30))
    candidates = list(range(len(sample)))
    if len(sample) > MOST_CANDIDATES:
        candidates = [int(next(shares) * len(sample)) for _ in range(MOST_CANDIDATES)]
    points = np.array([[x / sample.unit for x in sample.rows[i]] for i in candidates])
    tries = 3 if count * points.shape[1] < 1000 else 1

    def gaps_after_choosing(i: int) -> list[float]:
        # These sums are taken in order, so that a seed chooses alike on every machine.
        to_this = np.add.accumulate((points - points[i]) ** 2, axis=1)[:, -1]
        return list(np.minimum(gaps, to_this).tolist())

    gaps = [1e300 / len(points)] * len(points)  # Each point's, from the nearest that is chosen.
    chosen = []
    for _ in range(count):
        totals = list(accumulate(gaps if any(gaps) else [1.0] * len(gaps)))
        drawn = [bisect_right(totals, next(shares) * totals[-1]) for _ in range(tries)]
        after = {i: gaps_after_choosing(i) for i in drawn}
        best = min(after, key=lambda i: sum(after[i]))
        gaps = after[best]
        chosen.append(sample.x(candidates[best]))
    return tuple(chosen)
