"""Whether a problem's inputs are the pixels of a picture, and how many columns and rows it has."""

import re
from math import ceil, isqrt

import numpy as np

from perceptron_tui.engine.data.scenario import Scenario
from perceptron_tui.engine.problem import Problem
from perceptron_tui.render.charts.axes import Floats

_PATTERNS_LOOKED_AT = 200
_SMALLEST_NAMED = 3
_SMALLEST_SIDE = 5
"""In a smaller square, no two pixels are far enough apart to compare with neighbours."""
_FEWEST_VALUES = 600
"""Among fewer, neighbours could be alike by chance."""
_LEAST_SPAN = 0.25
"""Pixels share a scale, so a typical one covers at least this much of the range of them all."""
_NEIGHBOURS_DIFFER = 0.8
"""At most, as a share of how much distant pixels differ. Unrelated inputs give about 1."""
_MOST_COMPARED = 8
"""Of the distances along a row, to keep wide pictures quick."""
_PIXEL_NAME = re.compile(r"(p[ií]xel|pix|px)[\d\W_]+", re.IGNORECASE)


def some_inputs(problem: Problem) -> Floats:
    """A spread of the patterns as they were given, a row for each."""
    if "some inputs" not in problem.derived:
        patterns = problem.scenario.patterns
        indices = range(0, len(patterns), ceil(len(patterns) / _PATTERNS_LOOKED_AT))
        rows = [patterns.rows[index] for index in indices]
        problem.derived["some inputs"] = np.array(rows, float) / float(patterns.unit)
    inputs: Floats = problem.derived["some inputs"]
    return inputs


def _are_named_as_pixels(scenario: Scenario) -> bool:
    return bool(scenario.names) and all(map(_PIXEL_NAME.fullmatch, scenario.names))


def _share_a_scale(inputs: Floats) -> bool:
    spans = np.ptp(inputs, axis=0)
    varying = spans[spans > 0]  # A picture's margin may always be blank.
    return len(varying) > 0 and bool(np.median(varying) >= _LEAST_SPAN * np.ptp(inputs))


def _neighbours_are_alike(inputs: Floats, side: int) -> bool:
    """Is an input more like the next, and the one a row on, than like some that lie between?

    In a series, such as a spectrum, the one a row on is the least alike of them.
    """
    centred = (inputs - inputs.mean(axis=0)) / np.ptp(inputs)

    def difference(apart: int) -> float:
        return float(np.mean((centred[:, apart:] - centred[:, :-apart]) ** 2))

    between = range(2, side - 1, ceil(side / _MOST_COMPARED))
    distant = max(map(difference, between))
    return max(difference(1), difference(side)) < _NEIGHBOURS_DIFFER * distant


def _look_like_squares(problem: Problem, side: int) -> bool:
    if side >= _SMALLEST_NAMED and _are_named_as_pixels(problem.scenario):
        return True
    if side < _SMALLEST_SIDE:
        return False
    inputs = some_inputs(problem)
    if inputs.size < _FEWEST_VALUES:
        return False
    return _share_a_scale(inputs) and _neighbours_are_alike(inputs, side)


def picture_grid(problem: Problem) -> tuple[int, int] | None:
    """The scenario's `grid`; or with none given, a square, if the inputs bear that out."""
    scenario = problem.scenario
    if scenario.grid is not None:
        return scenario.grid or None
    side = isqrt(scenario.patterns.width)
    if side * side == scenario.patterns.width and _look_like_squares(problem, side):
        return side, side
    return None
