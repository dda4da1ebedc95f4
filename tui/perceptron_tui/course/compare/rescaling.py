"""Notices a comparison of rates that can show nothing, since each run is another's multiple."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from perceptron_tui.course.compare.experiment import Group
from perceptron_tui.engine.problem import Problem


def _scale_free(problem: Problem) -> bool:
    """Its steps depend only on how nets compare with each other or with 0, and it starts at 0."""
    learner = problem.learner
    by_signs = learner.compiles and learner.exact and learner.lower == learner.upper == 0
    return by_signs and problem.rate > 0 and not any(map(any, problem.start))


def _in_rates(group: Group) -> list[object]:
    rate, endings = group.problem.rate, (trial.ending for trial in group.trials)
    return [
        (own.steps, own.updates, [Fraction(w) / rate for row in own.weights for w in row])
        for own in endings
    ]


def only_rescaled(groups: Sequence[Group]) -> bool:
    """Is it so for some settings that differ only in their rate? The runs must bear it out."""
    alike = defaultdict(list)
    for group in (group for group in groups if _scale_free(group.problem)):
        alike[tuple(pair for pair in group.settings if pair[0] != "rate")].append(group)
    sets = [own for own in alike.values() if len({group.problem.rate for group in own}) > 1]
    pairs = ((first, other) for first, *others in sets for other in others)
    return bool(sets) and all(_in_rates(first) == _in_rates(other) for first, other in pairs)
