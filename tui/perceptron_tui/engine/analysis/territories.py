"""Which patterns each competing neuron wins, and what they mostly are."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from perceptron_tui.engine import answering
from perceptron_tui.engine.data.patterns import Label, Value, label_key
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.settings.records.prototype import PrototypesRecord


class Territory(NamedTuple):
    wins: int
    commonest: Label
    """Of the labels of the patterns that it wins, which training may never have seen. Of several
    that are as common, the first in sorted order."""
    commonest_wins: int


def winners(problem: Problem, weights: Weights) -> list[int]:
    """Each training pattern's."""
    record = problem.rule
    assert isinstance(record, PrototypesRecord)
    return record.winners(answering.frozen(record, weights))


def territories(problem: Problem, winners: Sequence[int]) -> list[Territory]:
    labels = problem.scenario.patterns.labels
    won = [Counter[Label]() for _ in problem.shape.neurons]
    for number, winner in zip(problem.training.numbers, winners, strict=True):
        won[winner][labels[number - 1]] += 1
    found = []
    for counts in won:
        labelled = sorted((label for label in counts if label is not None), key=label_key)
        commonest = max(labelled, key=counts.__getitem__, default=None)
        found.append(Territory(counts.total(), commonest, counts[commonest] if labelled else 0))
    return found


def place_in_data(problem: Problem, weights: Sequence[Value]) -> list[float]:
    """Where a neuron stands, in the units that the inputs had before they were scaled."""
    place = [float(w) for w in weights[1:]]
    for i, (centre, spread) in enumerate(problem.recipe.scaling):
        place[i] = float(centre) + place[i] * float(spread)
    return place
