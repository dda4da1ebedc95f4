"""Made-up patterns: uniform points, classed by a line or plane through further such points."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from operator import mul

from perceptron_tui.engine.data.patterns import Number, Patterns
from perceptron_tui.engine.rng import draws, shuffle, stream

UNIT = 1000
"""Points have three decimals."""
FRESH = 1000
"""How many more are drawn, to measure the error on points that were not trained on."""
SMALLEST_PIVOT = 1e-6
"""A smaller one is rounding error: the points do not fix a plane, as when two are the same."""
PLANE_UNIT = 2**60
"""A plane's weights are made whole multiples of 1/this, so that a point's side is found exactly."""
Point = tuple[int, ...]


def _points(seed: int, purpose: str, inputs: int) -> Iterator[Point]:
    """An endless series of points, with each coordinate from -1 to 1."""
    values = (n - UNIT for n in draws(stream(seed, purpose), 2 * UNIT + 1))
    # Each of zip's arguments is the same iterator, so a point takes the next `inputs` values.
    return zip(*[values] * inputs, strict=False)


def _plane(points: list[Point]) -> list[float] | None:
    """The w with w·p = 1 at each point p, if there is just one, by Gauss-Jordan elimination.

    NumPy's solver could round differently on another machine, and so change a seed's patterns.
    """
    rows = [[*map(float, point), 1.0] for point in points]
    for i in range(len(rows)):
        best = max(range(i, len(rows)), key=lambda r: abs(rows[r][i]))
        rows[i], rows[best] = rows[best], rows[i]
        pivot = rows[i][i]
        if abs(pivot) < SMALLEST_PIVOT:
            return None
        rows[i] = [value / pivot for value in rows[i]]
        for r, row in enumerate(rows):
            if r != i:
                rows[r] = [a - row[i] * b for a, b in zip(row, rows[i], strict=True)]
    return [row[-1] for row in rows]


def _flipped(sides: list[bool], share: Number, key: int, attempt: int) -> list[bool]:
    """The sides, with a random share of them turned over, as noise."""
    count = int(share * len(sides) + Fraction(1, 2))
    if count == 0:
        return sides
    ranks = [0] * len(sides)
    shuffle(ranks, key, attempt)
    return [not side if rank < count else side for side, rank in zip(sides, ranks, strict=True)]


@lru_cache(maxsize=2)
def generated(
    seed: int, low: int, patterns: int, inputs: int = 2, flip: Number = 0
) -> tuple[Patterns, Patterns]:
    """The patterns, and fresh ones of the same kind."""
    series = _points(seed, "generate", inputs)
    attempt = 0

    def labelled(rows: list[Point], plane: list[int], purpose: str) -> Patterns:
        *w, bound = plane
        sides = [sum(map(mul, w, row)) > bound for row in rows]
        sides = _flipped(sides, flip, stream(seed, purpose), attempt)
        return Patterns(rows, UNIT, [1 if side else low for side in sides])

    while True:  # Until a plane has patterns of both classes.
        attempt += 1
        sign = 1 if next(series)[0] >= 0 else -1
        if found := _plane(list(islice(series, inputs))):
            plane = [round(sign * value * PLANE_UNIT) for value in (*found, 1)]
            training = labelled(list(islice(series, patterns)), plane, "flip")
            if len(training.sizes) == 2:
                fresh = list(islice(_points(seed, "fresh", inputs), FRESH))
                return training, labelled(fresh, plane, "fresh flip")
