"""Exact need not be slow: scaled once, inputs and weights are whole numbers all through a run."""

from math import lcm
from typing import Any

from perceptron_tui.engine.data.patterns import Value, ratio
from perceptron_tui.engine.data.samples import Sample
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.keeping import Memory
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.trainer import Numbers


class Integers(Numbers):
    """Weights are in whole multiples of 1/`unit`, and inputs of 1/`sample.unit`."""

    def __init__(self, problem: Problem, sample: Sample, weights: Weights) -> None:
        own, self._sample, self.inputs = problem.learner, sample, sample.rows
        values = (own.lower, own.upper, *(w for row in weights for w in row))
        self.unit = unit = lcm(
            sample.unit * own.rate.denominator, *(v.as_integer_ratio()[1] for v in values)
        )
        whole = self.whole
        self.learner = own.copy(
            w=[list(map(whole, row)) for row in weights],
            unit=unit,
            rate=whole(own.rate) // sample.unit,
            lower=whole(own.lower) * sample.unit,
            upper=whole(own.upper) * sample.unit,
        )

    def whole(self, value: Value) -> int:
        top, bottom = value.as_integer_ratio()
        return top * (self.unit // bottom)

    def weights(self, held: Weights) -> Weights:
        unit = self.unit
        return tuple(tuple([ratio(int(w), unit) for w in row]) for row in held)

    def nets(self) -> tuple[Value, ...]:
        return tuple([ratio(net, self.unit * self._sample.unit) for net in self.learner.net])


def bounds(numbers: Numbers, sample: Sample, memory: Memory, steps: int) -> tuple[Any, Any]:
    """The most that a weight can be after `steps` more, and that a net's terms can add up to."""
    learner, scale = numbers.learner, 1 if numbers.learner.exact else 1 / sample.unit
    peak, reach = sample.peak * scale, sample.reach * scale
    weight = sum(max(max(max(row), -min(row)) for row in rows) for rows in memory.values())
    weight += steps * 2 * learner.rate * peak
    return weight, weight * reach + abs(learner.lower) + abs(learner.upper)
