"""Sums for neurons that feed each other. w[i + 1] is the weight for neuron i, with no bias."""

from itertools import islice
from operator import mul

from perceptron_tui.engine.arithmetic import Real, Reals


def dot_states(w: Reals, states: Reals) -> Real:
    if type(w) is not list:
        return w.dot([0, *states])  # type: ignore[attr-defined]
    return sum(map(mul, islice(w, 1, None), states))


def add_others(w: Reals, rate: Real, states: Reals, j: int) -> None:
    """w ← w + rate·sj·s, but for neuron j's link to itself."""
    others = [0, *states[:j], 0, *states[j + 1 :]]
    if type(w) is not list:
        w.add(rate, states[j], others)  # type: ignore[attr-defined]
    else:
        factor = rate * states[j]
        w[:] = [own + factor * s for own, s in zip(w, others, strict=True)]
