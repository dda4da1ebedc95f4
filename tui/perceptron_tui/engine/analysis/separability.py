"""Could any weights separate the two classes?

A linear program in doubles proposes an answer, and integers check it: either weights that get
every pattern right, or a few patterns whose inequalities add up to a contradiction (Motzkin's
theorem says that exactly one of the two exists). What fails the check is reported as unknown.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import gcd, lcm
from operator import mul

import numpy as np
from numpy.typing import NDArray

from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.data.exact_text import exact_text, significant
from perceptron_tui.engine.data.matrices import Array
from perceptron_tui.engine.data.patterns import Number
from perceptron_tui.engine.data.samples import Sample
from perceptron_tui.engine.faults import Progress, unwatched
from perceptron_tui.engine.problem import Problem, prepare
from perceptron_tui.engine.rounding import rounding_error

FEW = 1200
"""Up to this many patterns, each one's net is worked out exactly."""
SAFE_IN_INT64 = 2**60
"""Smaller inputs can be doubled and shifted without overflowing NumPy's integers."""
SAFE_IN_DOUBLES = (1e-100, 1e100)
"""Weights of a size between these make nets that neither overflow nor vanish."""
CLEARLY_NEGATIVE = -1e-9
"""A result in doubles that is below this is not just 0 with a rounding error."""
MANY_WEIGHTS = 12
KEPT_DIGITS = 18
"""Many exact weights have a huge common denominator. They are rounded, finer than a double."""
SHORT_TEXT = 5
"""A weight of up to this many characters is not worth shortening."""
LONG_WHOLE = 1000
"""Whole weights read best only while they are below this."""

Conflict = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Demand:
    """What one class asks of the net: to be above `bound` (`sign` 1) or below it (-1)."""

    sign: int
    bound: Fraction
    strict: bool
    """A net that equals the bound will not do."""


@dataclass(frozen=True)
class Verdict:
    separable: bool | None
    """`None` if it is not known."""
    weights: tuple[Number, ...] = ()
    """Weights that get every pattern right, under the problem's conventions. They are short
    enough to be printed with every digit."""
    conflict: Conflict = ()
    """(index in the training sample, how many times to take its inequality)"""
    with_bias: bool = False
    """This neuron has no bias, and one that had could separate the classes."""
    only_of: str = ""
    """`rounded` or `scaled`, if it is of such inputs and might not hold for the user's own."""


def scope(problem: Problem) -> str:
    """A verdict's `only_of`: empty if it holds for the user's inputs, or `rounded` or `scaled`.

    A bias undoes any exact scaling, of the inputs and of the products of two.
    """
    recipe = problem.recipe
    if recipe.rounded_to:
        return "rounded"
    undone = problem.shape.biased and all(len(product) == 2 for product in recipe.products)
    return "scaled" if recipe.scaling and not undone else ""


def demands(problem: Problem) -> tuple[Demand, Demand]:
    """What the low class asks of the net, and what the high class asks.

    Nets from `lower` to `upper` are ties, which go to one of the classes or to neither.
    """
    lower = Fraction(problem.cut - problem.scenario.band)
    upper = Fraction(problem.cut + problem.scenario.band)
    if problem.tie == "low":
        return Demand(-1, upper, strict=False), Demand(1, upper, strict=True)
    if problem.tie == "high":
        return Demand(-1, lower, strict=True), Demand(1, lower, strict=False)
    return Demand(-1, lower, strict=True), Demand(1, upper, strict=True)


def separability(problem: Problem, progress: Progress = unwatched) -> Verdict:
    """The verdict on the training sample, for one neuron with this problem's conventions."""
    if problem.coding.kind != "two" or not problem.rule.by_nets:
        return Verdict(None)
    sample = problem.training
    key = ("verdict", demands(problem))
    if key not in sample.derived:
        verdict = _decide(problem, progress, lenient=False)
        if verdict.separable is None and not problem.shape.biased:
            # With no bias to shift it, the only line may be one through some pattern.
            verdict = _decide(problem, progress, lenient=True)
        if verdict.separable is False and not problem.shape.biased:
            biased = prepare(replace(problem.settled, bias=1, weights="zeros"))
            verdict = replace(verdict, with_bias=bool(separability(biased, progress).separable))
        sample.derived[key] = replace(verdict, only_of=scope(problem))
    known: Verdict = sample.derived[key]
    return known


class _Program:
    """A problem as the rows of a linear program, and the way back from its answer to weights.

    The solver is most accurate on numbers from -1 to 1, so it gets each input x as
    (2x - shift)/span. Only a neuron with a bias can undo a shift.
    """

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.shifts = []
        self.spans = []
        for i, (low, high) in enumerate(problem.training.extents):
            shift = low + high if problem.shape.biased and i > 0 else 0
            self.shifts.append(shift)
            self.spans.append(max(abs(2 * low - shift), abs(2 * high - shift)) or 1)
        self.largest_bound = max(abs(want.bound) for want in demands(problem)) or Fraction(1)
        self.is_high = matrices.classes(problem.training) == 1

    def rows(self) -> Array:
        """A row for each pattern, negated for the low class, and one more.

        With no bias the demands' bounds matter. They are the last column, and the extra row
        asks for that column's weight to be positive.
        """
        sample = self.problem.training
        # In integers up to the division, so that nothing is lost.
        kind = np.int64 if sample.peak < SAFE_IN_INT64 else object
        shifted = 2 * np.array(sample.rows, kind) - np.array(self.shifts, kind)
        inputs = (shifted / np.array(self.spans, kind)).astype(float)
        if self.problem.shape.biased:
            bounds = np.zeros(len(sample))
        else:
            low, high = (float(want.bound / self.largest_bound) for want in demands(self.problem))
            bounds = np.where(self.is_high, -high, -low)
        signs = np.where(self.is_high, 1.0, -1.0)
        rows = np.column_stack([inputs, bounds]) * signs[:, np.newaxis]
        extra = np.zeros(rows.shape[1])
        extra[-1] = 1
        return np.vstack([rows, extra])

    def strict(self, lenient: bool) -> NDArray[np.bool_]:
        """Which rows must be above 0. All must, unless it is `lenient` to those that may tie."""
        strict = np.ones(len(self.is_high) + 1, bool)
        if lenient:
            low, high = demands(self.problem)
            strict[:-1] = np.where(self.is_high, high.strict, low.strict)
        return strict

    def weights(self, answer: list[Fraction]) -> list[Fraction]:
        """The solver's answer as weights for the sample's inputs."""
        unit = self.problem.training.unit
        *input_weights, bound_weight = answer
        w = [2 * unit * v / span for v, span in zip(input_weights, self.spans, strict=True)]
        if len(w) > MANY_WEIGHTS:
            w = [significant(v, KEPT_DIGITS) for v in w]
        if self.problem.shape.biased:
            moved = sum(v * shift for v, shift in zip(w, self.shifts, strict=True))
            w[0] -= Fraction(moved) / (2 * unit * self.problem.scenario.bias)
        elif bound_weight > 0:
            w = [Fraction(0), *(v * self.largest_bound / bound_weight for v in w[1:])]
        return w


def _decide(problem: Problem, progress: Progress, lenient: bool) -> Verdict:
    # HiGHS is slow to load, and many runs never need it.
    from perceptron_tui.engine.analysis.linear_program import MAX_CONFLICT, SOLVING_SHARE, propose

    program = _Program(problem)
    rows = program.rows()
    found, suspects = propose(rows, program.strict(lenient), progress)
    for answer in _roundings(found):
        if (rows @ np.array(answer, float)).min() < CLEARLY_NEGATIVE:
            continue
        if weights := _separating(problem, program.weights(answer)):
            return Verdict(True, _shortened(problem, weights))

    def checking(share: float) -> None:
        progress(SOLVING_SHARE + (1 - SOLVING_SHARE) * share)

    checking(0)
    indices = [i for i in suspects if i < len(problem.training)]
    if not indices or len(indices) > MAX_CONFLICT:
        return Verdict(None)
    # If the extra row is no part of the conflict, the solver made the bounds cancel too.
    bounds_cancel = indices == suspects and not problem.shape.biased
    conflict = _conflict(problem, indices, bounds_cancel, checking)
    return Verdict(False, conflict=conflict) if conflict else Verdict(None)


def _roundings(found: Sequence[float]) -> Iterator[list[Fraction]]:
    """The solver's answer as exact fractions, in several ways, with the simplest first."""
    if any(found):
        yield [Fraction(v).limit_denominator(12) for v in found]
        for unit in (10**2, 10**4, 10**7, 10**16):
            yield [Fraction(round(v * unit), unit) for v in found]
        yield [Fraction(v).limit_denominator(10**6) for v in found]


def clearance(problem: Problem, weights: Sequence[Number]) -> dict[int, Fraction]:
    """For each class, the net of its pattern that is nearest to the other side."""
    sample = problem.training
    unit = lcm(*(w.denominator for w in weights))
    whole = [int(w * unit) for w in weights]
    nets: dict[int, list[int]] = {0: [], 1: []}
    for i in _maybe_nearest(sample, weights):
        nets[sample.classes[i]].append(sum(map(mul, whole, sample.rows[i])))
    nearest = {}
    if nets[0]:
        nearest[0] = Fraction(max(nets[0]), unit * sample.unit)
    if nets[1]:
        nearest[1] = Fraction(min(nets[1]), unit * sample.unit)
    return nearest


def _maybe_nearest(sample: Sample, weights: Sequence[Number]) -> Sequence[int]:
    """The indices of the patterns that may be their class's nearest to the other side.

    Exact nets are slow, so doubles first rule out those that are surely further in.
    """
    if not any(weights[1:]):  # Every net is the same, so one pattern of each class will do.
        return [sample.classes.index(k) for k in set(sample.classes)]
    tiny, huge = SAFE_IN_DOUBLES
    if len(sample) <= FEW or not all(tiny < max(w, -w) < huge for w in weights if w):
        return range(len(sample))
    w = np.array(weights, float)
    is_high = matrices.classes(sample) == 1
    leads = np.where(is_high, 1, -1) * (matrices.matrix(sample) @ w)
    largest_net = np.abs(w) @ [peak / sample.unit for peak in sample.peaks]
    slack = 2 * rounding_error(largest_net, len(w))
    least_high = leads.min(where=is_high, initial=np.inf)
    least_low = leads.min(where=~is_high, initial=np.inf)
    least = np.where(is_high, least_high, least_low)
    return np.flatnonzero(leads <= least + slack).tolist()


def _leads(problem: Problem, w: Sequence[Number]) -> list[tuple[Fraction, bool]]:
    """For each class, how far its nearest pattern is inside, and whether it must be over 0."""
    wants = demands(problem)
    nets = clearance(problem, w).items()
    return [(wants[k].sign * (net - wants[k].bound), wants[k].strict) for k, net in nets]


def _separates(problem: Problem, w: Sequence[Number]) -> bool:
    return all(lead > 0 or (lead == 0 and not strict) for lead, strict in _leads(problem, w))


def _shortened(problem: Problem, w: tuple[Number, ...]) -> tuple[Number, ...]:
    """Separating weights, rounded so slightly that no net can cross its bound."""
    if all(len(exact_text(v)) <= SHORT_TEXT for v in w):
        return w
    sample = problem.training
    lead = min(lead for lead, _ in _leads(problem, w))
    if lead <= 0:
        return w
    largest_net = sum(
        abs(Fraction(v * peak, sample.unit)) for v, peak in zip(w, sample.peaks, strict=True)
    )
    digits = 1 + len(str(int(largest_net / lead)))
    return tuple(significant(v, digits) for v in w)


def _separating(problem: Problem, w: list[Fraction]) -> tuple[Number, ...]:
    """Weights in the direction of `w` that surely get every pattern right, or () if `w` fails."""
    wants = demands(problem)
    if not problem.shape.biased:
        return tuple(w) if _separates(problem, w) else ()
    unit = lcm(*(v.denominator for v in w))
    divisor = gcd(*(int(v * unit) for v in w)) or 1
    w = [v * unit / divisor for v in w]
    largest = max(map(abs, w))
    if largest >= LONG_WHOLE:
        w = [v / largest for v in w]
    lead = min(wants[k].sign * net for k, net in clearance(problem, w).items())
    if lead <= 0:
        return ()
    # Any strictly separating line will do, once it is steep enough to clear the band.
    w = [v * (problem.scenario.band // lead + 1) for v in w]
    w[0] += problem.cut * problem.scenario.bias
    return tuple(w)


def _conflict(
    problem: Problem, indices: list[int], bounds_cancel: bool, progress: Progress
) -> Conflict:
    """Multiples of these patterns' inequalities that add up to a contradiction, or ().

    XOR asks for w0 + w1 > 0, w0 + w2 > 0, -w0 ≥ 0 and -w0 - w1 - w2 ≥ 0. Their sum is 0 > 0.
    """
    sample = problem.training
    wants = demands(problem)
    asked = [wants[sample.classes[i]] for i in indices]
    signed_rows = []
    for i, demand in zip(indices, asked, strict=True):
        signed_rows.append([demand.sign * x for x in sample.rows[i]])
    columns = [list(column) for column in zip(*signed_rows, strict=True)]
    bounds = [demand.sign * demand.bound for demand in asked]

    equations = list(columns)
    if bounds_cancel:
        unit = lcm(*(want.bound.denominator for want in wants))
        equations.append([int(bound * unit) for bound in bounds])
    times = _null_vector([_lowest_terms(equation) for equation in equations], progress)
    if not times or min(times) < 0:
        return ()
    if any(sum(map(mul, times, column)) != 0 for column in columns):
        return ()
    # The weights cancel, which leaves 0 > total, or 0 >= total.
    total = sum(map(mul, times, bounds))
    strict = any(demand.strict for t, demand in zip(times, asked, strict=True) if t)
    if total < 0 or (total == 0 and not strict):
        return ()
    return tuple((i, t) for i, t in zip(indices, times, strict=True) if t)


def _lowest_terms(equation: list[int]) -> list[int]:
    divisor = gcd(*equation) or 1
    return [value // divisor for value in equation]


def _null_vector(rows: list[list[int]], progress: Progress) -> list[int]:
    """Whole numbers, not all 0, that every row maps to 0: [2, 1] for the row [1, -2]. Or [].

    This is Bareiss's form of Gaussian elimination, whose divisions are all exact.
    """
    width = len(rows[0])
    previous = 1
    for column in range(width):
        progress(column / width)
        pivot = next((r for r in range(column, len(rows)) if rows[r][column]), None)
        if pivot is None:  # This column is a combination of those before it.
            times = [-row[column] for row in rows[:column]] + [previous]
            divisor = gcd(*times) * (1 if previous > 0 else -1)
            return [t // divisor for t in times] + [0] * (width - column - 1)
        rows[column], rows[pivot] = rows[pivot], rows[column]
        top = rows[column]
        for row in rows:
            if row is not top:
                factor = row[column]
                row[column:] = [
                    (top[column] * a - factor * b) // previous
                    for a, b in zip(row[column:], top[column:], strict=True)
                ]
        previous = top[column]
    return []
