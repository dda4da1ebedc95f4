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
Point = tuple[int, ...]


def _points(seed: int, purpose: str, inputs: int) -> Iterator[Point]:
    values = (n - UNIT for n in draws(stream(seed, purpose), 2 * UNIT + 1))
    return zip(*[values] * inputs, strict=False)


def _plane(points: list[Point]) -> list[float] | None:
    """The w with w·p = 1 at each point. NumPy's solver could round otherwise on another machine."""
    rows = [[*map(float, point), 1.0] for point in points]
    for i in range(len(rows)):
        best = max(range(i, len(rows)), key=lambda r: abs(rows[r][i]))
        pivot, rows[best] = rows[best], rows[i]
        if abs(pivot[i]) < 1e-6:
            return None
        rows[i] = pivot = [value / pivot[i] for value in pivot]
        for row in (own for own in rows if own is not pivot):
            row[:] = [a - row[i] * b for a, b in zip(row, pivot, strict=True)]
    return [row[-1] for row in rows]


def _flipped(sides: list[bool], share: Number, key: int, attempt: int) -> list[bool]:
    if not (count := int(share * len(sides) + Fraction(1, 2))):
        return sides
    ranks = [0] * len(sides)
    shuffle(ranks, key, attempt)
    return [side != (rank < count) for side, rank in zip(sides, ranks, strict=True)]


@lru_cache(maxsize=2)
def generated(
    seed: int, low: int, patterns: int, inputs: int = 2, flip: Number = 0
) -> tuple[Patterns, Patterns]:
    """The patterns, and fresh ones of the same kind."""
    series, attempt = _points(seed, "generate", inputs), 0

    def labelled(rows: list[Point], plane: list[int], purpose: str) -> Patterns:
        *w, bound = plane
        sides = [sum(map(mul, w, row)) > bound for row in rows]
        sides = _flipped(sides, flip, stream(seed, purpose), attempt)
        return Patterns(rows, UNIT, [1 if side else low for side in sides])

    while True:
        attempt += 1
        sign = 1 if next(series)[0] >= 0 else -1
        if found := _plane(list(islice(series, inputs))):
            plane = [round(sign * value * 2**60) for value in (*found, 1)]
            own = labelled(list(islice(series, patterns)), plane, "flip")
            if len(own.sizes) == 2:
                fresh = list(islice(_points(seed, "fresh", inputs), FRESH))
                return own, labelled(fresh, plane, "fresh flip")
