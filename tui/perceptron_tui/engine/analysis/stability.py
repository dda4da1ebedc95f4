"""The largest constant rate at which a linear neuron's weights stay bounded.

A step multiplies the weights' distance from any others by I - rate·x·xᵀ, whatever the targets.
So they grow without limit if an epoch's product of those has an eigenvalue larger than 1.
"""

from typing import Literal, NamedTuple

import numpy as np

from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.data.exact_text import significant
from perceptron_tui.engine.data.matrices import Array
from perceptron_tui.engine.problem import Problem

RATES_AT_ONCE = 64
SEARCH_STEP = 1.01
"""The search goes up by 1% at a time."""
MOST_ROUNDS = 20
"""Of `RATES_AT_ONCE` rates, which takes it to 300,000 times where it started."""
REFINEMENTS = 3
"""Each narrows that 1% `RATES_AT_ONCE` times, which leaves `DIGITS` right."""
DIGITS = 6
GROWING = 1 + 1e-9
"""An input that repeats another gives an eigenvalue of 1, but for rounding."""
# Past any of these, the search would take over a second or so.
MOST_STEPS = 10_000
MOST_WEIGHTS = 64
MOST_WORK = 1_500_000
"""An epoch's steps, times the entries of its matrix."""


class StableRate(NamedTuple):
    rate: float
    kind: Literal["batch", "in-order", "any-order"]
    """Just over the first two, the weights diverge. The last is only a guarantee."""


def stable_rate(problem: Problem) -> StableRate | None:
    """For the delta rule on one linear layer. `None` for any other, or if it is not known."""
    if not problem.linear:
        return None
    inputs = matrices.matrix(problem.training)[np.asarray(problem.order)]
    if problem.rule.frozen_bias:
        inputs = inputs[:, 1:]
    longest = float((inputs**2).sum(axis=1).max())
    if not longest:
        return None
    momentum = float(problem.rule.settings["momentum"])
    if problem.scenario.batch:
        steepest = float(np.linalg.eigvalsh(inputs.T @ inputs)[-1])
        return StableRate(2 * (1 + momentum) / steepest, "batch")

    safe = 2 / longest  # Under this, and with no momentum, no step lengthens any distance.
    steps, weights = inputs.shape
    if momentum:
        weights *= 2  # Each one's last change is kept too.
    is_small = steps <= MOST_STEPS and weights <= MOST_WEIGHTS and steps * weights**2 <= MOST_WORK
    if is_small and problem.scenario.order != "shuffle":
        # Momentum can make far lower rates diverge, so then the search starts well below.
        lowest = safe * (1 - momentum) ** 2 / 4 if momentum else safe / SEARCH_STEP
        if rate := _last_stable(inputs, momentum, lowest):
            return StableRate(rate, "in-order")
    return None if momentum else StableRate(safe, "any-order")


def _last_stable(inputs: Array, momentum: float, lowest: float) -> float | None:
    """Going up from `lowest`, the rate just before the first that diverges."""
    for _ in range(MOST_ROUNDS):
        rates = lowest * SEARCH_STEP ** np.arange(RATES_AT_ONCE)
        stable = _count_stable(inputs, momentum, rates)
        if stable < len(rates):
            break
        lowest = rates[-1]
    if not 0 < stable < len(rates):
        return None
    for _ in range(REFINEMENTS):
        rates = np.linspace(rates[stable - 1], rates[stable], RATES_AT_ONCE)
        stable = 1 + _count_stable(inputs, momentum, rates[1:-1])  # The two ends are known.
    return float(significant(float(rates[stable - 1]), DIGITS))


def _count_stable(inputs: Array, momentum: float, rates: Array) -> int:
    """How many of the rates come before the first that diverges."""
    with np.errstate(all="ignore"):
        epochs = _epoch_matrices(inputs, momentum, rates)
    for count, epoch in enumerate(epochs):
        if not np.isfinite(epoch).all() or abs(np.linalg.eigvals(epoch)).max() > GROWING:
            return count
    return len(rates)


def _epoch_matrices(inputs: Array, momentum: float, rates: Array) -> Array:
    """For each rate, what an epoch multiplies the weights by, and with momentum their changes."""
    width = inputs.shape[1]
    epochs = np.tile(np.eye(2 * width if momentum else width), (len(rates), 1, 1))
    weights = epochs[:, :width]
    last_change = epochs[:, width:]
    for x in inputs:
        errors = -(x @ weights)
        change = x[:, np.newaxis] * (rates[:, np.newaxis] * errors)[:, np.newaxis, :]
        if momentum:
            change += momentum * last_change
            last_change[:] = change
        weights += change
    return epochs
