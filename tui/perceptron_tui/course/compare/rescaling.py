"""Notices a comparison of rates that can show nothing, since each run is another's multiple."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from perceptron_tui.course.compare.experiment import Group
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.step import Ending


def _scale_free(problem: Problem) -> bool:
    """Its steps depend only on how nets compare with each other or with 0, and it starts at 0."""
    rule = problem.rule
    is_steady = problem.scenario.decay == 1 and not (rule.rounding or rule.draws)
    is_plain = rule.is_bundled and rule.learns and is_steady
    by_signs = is_plain and rule.exact and rule.lower == rule.upper == 0
    return by_signs and problem.rate > 0 and not any(map(any, problem.start))


def _in_rates(ending: Ending, problem: Problem) -> object:
    """How a run ended, with its weights as multiples of the rate."""
    weights = [Fraction(w) / problem.rate for row in ending.weights for w in row]
    return ending.steps, ending.updates, weights


def _endings_in_rates(group: Group) -> list[object]:
    return [_in_rates(trial.ending, group.problem) for trial in group.trials]


def is_rescaled(first: Run, second: Run) -> bool:
    """For two runs that differ in one setting: is that the rate, to no effect but the scale?"""
    if first.problem.rate == second.problem.rate:
        return False
    if not (_scale_free(first.problem) and _scale_free(second.problem)):
        return False
    return _in_rates(first.finish(), first.problem) == _in_rates(second.finish(), second.problem)


def only_rescaled(groups: Sequence[Group]) -> bool:
    """Is it so for some settings that differ only in their rate? The runs must bear it out."""
    alike = defaultdict(list)
    for group in groups:
        if _scale_free(group.problem):
            other_settings = tuple((key, value) for key, value in group.settings if key != "rate")
            alike[other_settings].append(group)
    found = False
    for first, *others in alike.values():
        if all(other.problem.rate == first.problem.rate for other in others):
            continue
        if any(_endings_in_rates(other) != _endings_in_rates(first) for other in others):
            return False
        found = True
    return found
