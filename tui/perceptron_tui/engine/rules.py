"""The learning rules: what happens when one pattern is presented.

Each rule is written here once. The same functions serve a single step on the screen and a run
of millions of steps, on integers or doubles, in Python or compiled by Numba. That is why they
are plain loops that fill in lists.
"""

from typing import Any, NamedTuple

from perceptron_tui.engine.arithmetic import Vector, add, dot, dot_in_order, exp

BY_ERROR, BY_TARGET, BY_OUTPUT = 0, 1, 2


class Conventions(NamedTuple):
    """The choices on which textbooks differ."""

    rate: Any
    low: Any
    """The output for one class: 0 or -1."""
    high: Any
    """The output for the other class: 1."""
    tie: Any
    """The output for a net from `lower` to `upper`."""
    lower: Any
    """threshold - band"""
    upper: Any
    """threshold + band"""
    update: int
    """What multiplies rate·x: `BY_ERROR`, `BY_TARGET` or `BY_OUTPUT`."""
    compete: bool
    """There is a neuron per class, and the largest net wins."""
    sigmoid: bool


class Neurons(NamedTuple):
    """One entry per neuron, hidden layers first. x[0] is the constant input, so w[0] is w0."""

    weights: Vector
    changed: Vector
    """Where changes are added: `weights` itself, or in batch training the epoch's sum."""
    net: Vector
    output: Vector
    delta: Vector
    """What multiplies rate·x in this neuron's update."""
    answer: Vector
    """`low` or `high`, for each neuron of the last layer. A step neuron outputs its answer."""
    layers: Vector
    """Layer k is neurons `layers[k]` up to `layers[k + 1]`."""
    signals: Vector
    """What each layer passes on: the constant input, then its outputs."""


# Step neurons: the perceptron and Hebb's rule


def weigh(neurons: Neurons, x: Vector, how: Conventions) -> None:
    for j in range(len(neurons.net)):
        neurons.net[j] = dot(neurons.weights[j], x)


def step_function(net: Any, how: Conventions) -> Any:
    if net > how.upper:
        return how.high
    if net < how.lower:
        return how.low
    return how.tie


def perceptron(neurons: Neurons, x: Vector, target: Vector, how: Conventions) -> bool:
    """On a mistake, w ← w + rate·(target - output)·x. Returns whether there was an update."""
    updated = False
    for j in range(len(target)):
        error = target[j] - neurons.output[j]
        neurons.delta[j] = 0
        if error != 0:
            neurons.delta[j] = error if how.update == BY_ERROR else target[j]
            add(neurons.changed[j], how.rate * neurons.delta[j], x)
            updated = True
    return updated


def hebb(neurons: Neurons, x: Vector, target: Vector, how: Conventions) -> bool:
    """Right or wrong, w ← w + rate·target·x. With no teacher, the output stands for the target."""
    updated = False
    for j in range(len(target)):
        neurons.delta[j] = target[j] if how.update == BY_TARGET else neurons.output[j]
        add(neurons.changed[j], how.rate * neurons.delta[j], x)
        updated = updated or neurons.delta[j] != 0
    return updated


# Smooth neurons: the delta rule and backpropagation


def activation(net: Any, how: Conventions) -> Any:
    if how.sigmoid:
        return (how.high - how.low) / (1.0 + exp(-net)) + how.low
    return net


def slope(output: Any, how: Conventions) -> Any:
    """The activation's derivative: output·(1 - output), or (1 - output²)/2 when bipolar."""
    if how.sigmoid:
        return (output - how.low) * (how.high - output) / (how.high - how.low)
    return 1.0


def feed_forward(neurons: Neurons, x: Vector, how: Conventions) -> None:
    weights, _, net, output, _, _, layers, signals = neurons
    inputs = x
    for k in range(len(layers) - 1):
        signals[k][0] = x[0]
        for j in range(layers[k], layers[k + 1]):
            net[j] = dot_in_order(weights[j], inputs)
            output[j] = signals[k][1 + j - layers[k]] = activation(net[j], how)
        inputs = signals[k]


def descend(neurons: Neurons, x: Vector, target: Vector, how: Conventions) -> bool:
    """w ← w + rate·delta·x: the delta rule for one layer, and backpropagation for several."""
    weights, changed, _, output, delta, _, layers, signals = neurons
    last = len(layers) - 2
    for j in range(layers[last], layers[last + 1]):
        error = target[j - layers[last]] - output[j]
        delta[j] = error * slope(output[j], how)

    # A hidden neuron has no target. Its error is its share of the deltas of those that it feeds.
    for k in range(last - 1, -1, -1):
        for j in range(layers[k], layers[k + 1]):
            error = 0.0
            for fed in range(layers[k + 1], layers[k + 2]):
                error += delta[fed] * weights[fed][1 + j - layers[k]]
            delta[j] = error * slope(output[j], how)

    updated = False
    inputs = x
    for k in range(last + 1):
        for j in range(layers[k], layers[k + 1]):
            add(changed[j], how.rate * delta[j], inputs)
            updated = updated or delta[j] != 0
        inputs = signals[k]
    return updated


# From nets to a class, for every rule


def decide(net: Vector, answer: Vector, how: Conventions) -> None:
    """Fill in each output neuron's answer. Their nets are the last in `net`."""
    first = len(net) - len(answer)
    if not how.compete:
        for j in range(len(answer)):
            answer[j] = step_function(net[first + j], how)
        return
    winner, shared = 0, False
    for j in range(1, len(answer)):
        if net[first + j] > net[first + winner]:
            winner, shared = j, False
        elif net[first + j] == net[first + winner]:
            winner, shared = (j if how.tie == how.high else winner), True
    undecided = shared and how.low < how.tie < how.high
    for j in range(len(answer)):
        answer[j] = how.high if j == winner and not undecided else how.low
