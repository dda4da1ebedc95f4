"""The perceptron convergence theorem (Novikoff, 1962), worked out for one problem."""

from dataclasses import dataclass
from fractions import Fraction
from math import floor, sqrt
from operator import mul

from perceptron_tui.engine.analysis.margin import widest_margin
from perceptron_tui.engine.analysis.separability import clearance
from perceptron_tui.engine.data.patterns import Number
from perceptron_tui.engine.faults import Progress
from perceptron_tui.engine.problem import Problem


@dataclass(frozen=True)
class Bound:
    radius: float
    """R: the length of the longest input, x0 included."""
    margin: float
    """γ: the least of |net - threshold| / |w| over the patterns, w0 included."""
    from_zero: int | None
    """(R/γ)², the most updates from zero weights. `None` if the margin is 0."""
    from_start: int | None
    """The most updates from this problem's start. `None` if the theorem does not apply."""


@dataclass(frozen=True)
class TightestBound:
    radius: float
    margin: float | None
    """The widest that any weights have. `None` if there is none, or it was not found."""

    @property
    def updates(self) -> int | None:
        """(R/γ)², rounded down. In doubles, an exact 27 may have come out just under."""
        return floor((self.radius / self.margin) ** 2 * (1 + 1e-12)) if self.margin else None


def tightest_bound(problem: Problem, separable: bool, progress: Progress) -> TightestBound:
    margin = widest_margin(problem.training, progress) if separable else None
    return TightestBound(sqrt(_radius_squared(problem)), margin)


def _radius_squared(problem: Problem) -> Fraction:
    sample = problem.training
    longest = max(sum(map(mul, row, row)) for row in sample.rows)
    return Fraction(longest, sample.unit**2)


def convergence_bound(problem: Problem, separating: tuple[Number, ...]) -> Bound:
    """The most updates that training can take, given any weights that separate the classes."""
    radius_squared = _radius_squared(problem)
    # How near the nearest pattern's net comes to the threshold.
    lead = min(abs(net - problem.cut) for net in clearance(problem, separating).values())
    length_squared = sum(w * w for w in separating)
    if not lead or not length_squared or not radius_squared:
        return Bound(sqrt(radius_squared), 0.0, None, None)
    from_start = None
    if theorem_applies(problem):
        # Each update brings w/stride nearer to the goal: the squared distance falls by R² or more.
        goal = [w * radius_squared / lead for w in separating]
        stride = Fraction(problem.rate) * (2 if _errors_are_doubled(problem) else 1)
        start = [w / stride for w in problem.given_start[0]]
        distance_squared = sum((a - b) ** 2 for a, b in zip(start, goal, strict=True))
        from_start = floor(distance_squared / radius_squared)
    margin_squared = lead * lead / length_squared
    from_zero = floor(radius_squared / margin_squared)
    return Bound(sqrt(radius_squared), sqrt(margin_squared), from_zero, from_start)


def _errors_are_doubled(problem: Problem) -> bool:
    """With outputs of ±1, target - output is ±2."""
    return problem.coding.low != 0 and problem.update == "error"


def theorem_applies(problem: Problem) -> bool:
    scenario = problem.scenario
    if scenario.threshold or scenario.band or scenario.batch:
        return False
    if _errors_are_doubled(problem) and problem.tie == "undecided":
        return False  # At a tie the error is ±1, so the steps are not all the same size.
    return problem.rule.mistake_driven and problem.rate > 0
