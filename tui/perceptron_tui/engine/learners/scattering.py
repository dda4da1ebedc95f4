"""Patterns drawn far apart, for competing neurons to start on."""

from bisect import bisect_right
from itertools import accumulate

from perceptron_tui.engine.arithmetic import distance
from perceptron_tui.engine.data.samples import Sample
from perceptron_tui.engine.data.shape import Start
from perceptron_tui.engine.rng import draws, stream

CANDIDATES, TRIES = 1000, 3


def scattered(sample: Sample, count: int, seed: int) -> Start:
    """Greedy k-means++ (Arthur and Vassilvitskii, 2007): a pattern is drawn in proportion to its
    squared distance from those chosen, and the best of a few such draws is kept."""
    shares = (n / 2**30 for n in draws(stream(seed, "weights"), 2**30))
    among = range(len(sample))
    if len(among) > CANDIDATES:
        among = [int(next(shares) * len(sample)) for _ in range(CANDIDATES)]  # type: ignore[assignment]
    points = [[x / sample.unit for x in sample.rows[i]] for i in among]
    tries = TRIES if count * len(points[0]) < 1000 else 1
    gaps, chosen = [1e300 / len(points)] * len(points), []
    for _ in range(count):
        totals = list(accumulate(gaps if any(gaps) else [1.0] * len(gaps)))
        drawn = [bisect_right(totals, next(shares) * totals[-1]) for _ in range(tries)]
        after = {
            i: [min(gap, distance(points[i], x)) for gap, x in zip(gaps, points, strict=True)]
            for i in drawn
        }
        best = min(after, key=lambda i: sum(after[i]))
        gaps = after[best]
        chosen.append(sample.x(among[best]))
    return tuple(chosen)
