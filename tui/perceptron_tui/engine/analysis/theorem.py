"""The perceptron convergence theorem (Novikoff, 1962), worked out for one problem."""

from dataclasses import dataclass
from fractions import Fraction
from math import floor, sqrt

from perceptron_tui.engine.analysis.separability import clearance
from perceptron_tui.engine.data.patterns import Number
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


def convergence_bound(problem: Problem, separating: tuple[Number, ...]) -> Bound:
    scenario, sample = problem.scenario, problem.training
    radius2 = Fraction(max(sum(x * x for x in row) for row in sample.rows), sample.unit**2)
    lead = min(abs(net - problem.cut) for net in clearance(problem, separating).values())
    length2 = sum(w * w for w in separating)
    if not lead or not length2 or not radius2:
        return Bound(sqrt(radius2), 0.0, None, None)
    # Bipolar errors are ±2, except at an undecided tie, where the step would be half as long.
    doubled = problem.coding.low != 0 and problem.update == "error"
    applies = (
        problem.learner.mistake_driven
        and problem.rate > 0
        and not (scenario.threshold or scenario.band or scenario.batch)
        and not (doubled and problem.tie == "undecided")
    )
    from_start = None
    if applies:
        # Each update brings w/stride nearer to separating·R²/lead, by at least R² in squares.
        stride = Fraction(problem.rate) * (2 if doubled else 1)
        pairs = zip(problem.given_start[0], separating, strict=True)
        from_start = floor(sum((w / stride - s * radius2 / lead) ** 2 for w, s in pairs) / radius2)
    margin2 = lead * lead / length2
    return Bound(sqrt(radius2), sqrt(margin2), floor(radius2 / margin2), from_start)
