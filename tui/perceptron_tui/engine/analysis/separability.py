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
from typing import Any

from perceptron_tui.engine.analysis.scoring import FEW
from perceptron_tui.engine.data.exact_text import exact_text, significant
from perceptron_tui.engine.data.patterns import Number
from perceptron_tui.engine.data.samples import Sample
from perceptron_tui.engine.faults import Progress, unwatched
from perceptron_tui.engine.problem import Problem, prepare
from perceptron_tui.engine.rounding import rounding_error


@dataclass(frozen=True)
class Demand:
    """What one class asks of the net: to be above `bound` (`sign` 1) or below it (-1)."""

    sign: int
    bound: Fraction
    strict: bool


@dataclass(frozen=True)
class Verdict:
    separable: bool | None
    weights: tuple[Number, ...] = ()
    """Weights that get every pattern right, under the problem's conventions. They are short
    enough to be printed with every digit."""
    conflict: tuple[tuple[int, int], ...] = ()
    """(index in the training sample, how many times to take its inequality)"""
    with_bias: bool = False
    """This neuron has no bias, and one that had could separate the classes."""
    only_of: str = ""
    """`rounded` or `scaled`, if it is of such inputs and might not hold for the user's own."""


def scope(problem: Problem) -> str:
    """A bias undoes any exact scaling, of the inputs and of the products of two."""
    recipe = problem.recipe
    if recipe.rounded_to:
        return "rounded"
    undone = problem.shape.biased and all(len(product) == 2 for product in recipe.products)
    return "scaled" if recipe.scaling and not undone else ""


def demands(problem: Problem) -> tuple[Demand, Demand]:
    """Of the low class and of the high class."""
    tie, band = problem.tie, problem.scenario.band
    lower, upper = Fraction(problem.cut - band), Fraction(problem.cut + band)
    return (
        Demand(-1, upper if tie == "low" else lower, tie != "low"),
        Demand(1, lower if tie == "high" else upper, tie != "high"),
    )


def separability(problem: Problem, progress: Progress = unwatched) -> Verdict:
    """The verdict on the training sample, for one neuron with this problem's conventions."""
    if problem.coding.kind != "two" or not problem.learner.by_nets:
        return Verdict(None)
    sample, key = problem.training, ("verdict", demands(problem))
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


def _decide(problem: Problem, progress: Progress, lenient: bool) -> Verdict:
    import numpy as np

    from perceptron_tui.engine.analysis.linear_program import MAX_CONFLICT, propose

    sample, wants, biased = problem.training, demands(problem), problem.shape.biased
    # Each input is mapped onto -1…1 for the solver, in integers so that nothing is lost.
    middles = [0, *(low + high if biased else 0 for low, high in sample.extents[1:])]
    spans = [
        max(abs(2 * x - m) for x in ends) or 1
        for ends, m in zip(sample.extents, middles, strict=True)
    ]
    columns = np.array(sample.rows, np.int64 if sample.peak < 2**60 else object)
    columns = (
        (2 * columns - np.array(middles, columns.dtype)) / np.array(spans, columns.dtype)
    ).astype(float)
    high = np.array(sample.classes) == 1
    # With no bias the bounds matter: they get a column, whose own weight must be positive.
    size = max(abs(want.bound) for want in wants) or Fraction(1)
    bounds = np.where(high, -float(wants[1].bound / size), -float(wants[0].bound / size))
    rows = np.column_stack([columns, bounds * (not biased)]) * np.where(high, 1.0, -1.0)[:, None]
    rows = np.vstack([rows, np.eye(1, rows.shape[1], rows.shape[1] - 1)])
    strict = np.append(np.where(high, wants[1].strict, wants[0].strict) | (not lenient), True)

    found, support = propose(rows, strict, progress)
    for rough in _roundings(found):
        if (rows @ np.array(rough, float)).min() < -1e-9:
            continue
        w = [2 * sample.unit * v / span for v, span in zip(rough, spans, strict=False)]
        if len(w) > 12:  # Each span would go into their common denominator.
            w = [significant(v, 18) for v in w]
        if biased:
            shift = sum(v * middle for v, middle in zip(w, middles, strict=True))
            w[0] -= Fraction(shift) / (2 * sample.unit * problem.scenario.bias)
        elif rough[-1] > 0:
            w = [Fraction(0), *(v * size / rough[-1] for v in w[1:])]
        if weights := _separating(problem, w):
            return Verdict(True, _shortened(problem, weights))
    progress(0.9)
    is_checkable = sum(i < len(sample) for i in support) <= MAX_CONFLICT
    conflict = _conflict(problem, support, progress) if is_checkable else ()
    return Verdict(False, conflict=conflict) if conflict else Verdict(None)


def _roundings(found: Sequence[float]) -> Iterator[list[Fraction]]:
    """The solver's answer, in small numbers first."""
    if any(found):
        yield [Fraction(v).limit_denominator(12) for v in found]
        for unit in (10**2, 10**4, 10**7, 10**16):
            yield [Fraction(round(v * unit), unit) for v in found]
        yield [Fraction(v).limit_denominator(10**6) for v in found]


def clearance(problem: Problem, weights: Sequence[Number]) -> dict[int, Fraction]:
    """For each class, the net of its pattern that is nearest to the other side."""
    sample, unit = problem.training, lcm(*(w.denominator for w in weights))
    whole = [int(w * unit) for w in weights]
    nets: dict[int, list[int]] = {0: [], 1: []}
    for i in _maybe_nearest(sample, weights):
        nets[sample.classes[i]].append(sum(map(mul, whole, sample.rows[i])))
    return {
        k: Fraction(min(own) if k else max(own), unit * sample.unit)
        for k, own in nets.items()
        if own
    }


def _maybe_nearest(sample: Sample, weights: Sequence[Number]) -> Sequence[int]:
    """Doubles rule out the patterns that are surely further in than another of their class."""
    if not any(weights[1:]):
        return [sample.classes.index(k) for k in set(sample.classes)]
    if len(sample) <= FEW or not all(1e-100 < max(w, -w) < 1e100 for w in weights if w):
        return range(len(sample))
    import numpy as np

    from perceptron_tui.engine.data.matrices import classes, matrix

    w, high = np.array(weights, float), classes(sample) == 1
    leads = np.where(high, 1, -1) * (matrix(sample) @ w)
    slack = 2 * rounding_error(np.abs(w) @ [peak / sample.unit for peak in sample.peaks], len(w))
    least = np.where(high, *(leads.min(where=own, initial=np.inf) for own in (high, ~high)))
    return np.flatnonzero(leads <= least + slack).tolist()


def _leads(problem: Problem, w: Sequence[Number]) -> list[tuple[Fraction, bool]]:
    """For each class, how far its nearest pattern is inside, and whether it must be over 0."""
    wants = demands(problem)
    nets = clearance(problem, w).items()
    return [(wants[k].sign * (net - wants[k].bound), wants[k].strict) for k, net in nets]


def _separates(problem: Problem, w: Sequence[Number]) -> bool:
    return all(lead > 0 or (lead == 0 and not strict) for lead, strict in _leads(problem, w))


def _shortened(problem: Problem, w: tuple[Number, ...]) -> tuple[Number, ...]:
    """With so few digits lost that no net can cross its bound."""
    if all(len(exact_text(v)) <= 5 for v in w):
        return w
    sample, lead = problem.training, min(lead for lead, _ in _leads(problem, w))
    size = sum(
        abs(Fraction(v * peak, sample.unit)) for v, peak in zip(w, sample.peaks, strict=True)
    )
    if lead <= 0:
        return w
    digits = 1 + len(str(int(size / lead)))
    return tuple(significant(v, digits) for v in w)


def _separating(problem: Problem, w: list[Fraction]) -> tuple[Number, ...]:
    wants = demands(problem)
    if not problem.shape.biased:
        return tuple(w) if _separates(problem, w) else ()
    unit = lcm(*(v.denominator for v in w))
    divisor = gcd(*(int(v * unit) for v in w)) or 1
    w = [v * unit / divisor for v in w]
    if (largest := max(map(abs, w))) >= 1000:  # Whole numbers read best only while they are short.
        w = [v / largest for v in w]
    lead = min(wants[k].sign * net for k, net in clearance(problem, w).items())
    if lead <= 0:
        return ()
    # Any strictly separating line will do, once it is steep enough to clear the band.
    w = [v * (problem.scenario.band // lead + 1) for v in w]
    w[0] += problem.cut * problem.scenario.bias
    return tuple(w)


def _conflict(
    problem: Problem, support: list[int], progress: Progress
) -> tuple[tuple[int, int], ...]:
    sample, wants = problem.training, demands(problem)
    indices = [i for i in support if i < len(sample)]
    if not indices:
        return ()
    asked = [wants[sample.classes[i]] for i in indices]
    signed = [[d.sign * x for x in sample.rows[i]] for i, d in zip(indices, asked, strict=True)]
    equations = [list(column) for column in zip(*signed, strict=True)]
    if indices == support and not problem.shape.biased:  # The solver cancelled the bounds too.
        unit = lcm(*(want.bound.denominator for want in wants))
        equations.append([int(d.sign * d.bound * unit) for d in asked])
    times = _null_vector(list(map(_lowest_terms, equations)), progress)
    if not times or min(times) < 0:
        return ()
    if any(
        sum(t * x for t, x in zip(times, column, strict=True))
        for column in zip(*signed, strict=True)
    ):
        return ()
    # The weights cancel, which leaves 0 > total, or 0 >= total.
    total = sum(t * d.sign * d.bound for t, d in zip(times, asked, strict=True))
    strict = any(t and d.strict for t, d in zip(times, asked, strict=True))
    if total < 0 or (total == 0 and not strict):
        return ()
    return tuple((i, t) for i, t in zip(indices, times, strict=True) if t)


def _lowest_terms(equation: list[int]) -> list[int]:
    divisor = gcd(*equation) or 1
    return [value // divisor for value in equation]


def _null_vector(rows: list[list[Any]], progress: Progress) -> list[int]:
    """Whole numbers, not all 0, that every row maps to 0. Bareiss's fraction-free elimination."""
    width, previous = len(rows[0]), 1
    for column in range(width):
        progress(0.9 + 0.1 * column / width)
        pivot = next((r for r in range(column, len(rows)) if rows[r][column]), None)
        if pivot is None:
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
