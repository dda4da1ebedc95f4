"""The training loop: patterns in order, epoch after epoch, until there is a reason to stop.

Like the rules, it is plain enough for Numba to compile.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from perceptron_tui.engine.arithmetic import Vector, add, bits, surely_right
from perceptron_tui.engine.methods import Method
from perceptron_tui.engine.rng import shuffle
from perceptron_tui.engine.rules import Conventions, Neurons, decide

GOING, CLEAN_EPOCH, CLEAN_RUN, TOLERANCE, SETTLED, EPOCH_LIMIT, STEP_LIMIT, DIVERGED = range(8)
NO_PAUSE, AT_MISTAKE, AT_UPDATE = range(3)
NEVER = 2**62
PATIENCE = 10
"""Epochs without progress after which the squared error counts as settled."""


class Lesson(NamedTuple):
    inputs: Vector
    targets: Vector
    order: Vector
    shuffled: Vector
    """One number: the epoch that `order` is shuffled for."""
    spare: Neurons
    """The same weights with other nets and outputs, to measure without disturbing the step."""


class Plan(NamedTuple):
    """How patterns are presented, and when training stops."""

    shuffle_key: int
    """-1 for a fixed order."""
    restart: bool
    batch: bool
    graded: bool
    """Targets are classes, so an answer is right or wrong."""
    clean_epoch: bool
    clean_run: int
    cycles: bool
    tolerance: float
    confirm: bool
    """Converge only if the error is also that low with the weights frozen. On sorted data the
    error while training flatters, as the weights chase each class in turn."""
    progress: float
    """The share by which the squared error must fall to count as still falling."""
    settles_below: float
    diverged_above: float
    max_epochs: int
    max_steps: int


class Position(NamedTuple):
    """Where a run stands after some step."""

    step: int = 0
    epochs: int = 0
    """Epochs completed."""
    place: int = 0
    """Patterns presented since the last complete epoch."""
    streak: int = 0
    mistakes: int = 0
    """In the step's epoch."""
    updates: int = 0
    pending: bool = False
    """A batch has changes to apply."""
    squared: float = 0.0
    """The sum of squared errors in the step's epoch."""
    best: float = 1e300
    best_epoch: int = 0
    pattern: int = 0
    mistake: bool = False
    updated: bool = False
    end: int = GOING


class Log(NamedTuple):
    """One entry per epoch completed during a call."""

    ends: Vector
    mistakes: Vector
    errors: Vector
    fingerprints: Vector


def fingerprint(weights: Vector) -> int:
    """Equal weights give equal fingerprints, so a cycle is found without storing every epoch."""
    a = b = 0
    for j in range(len(weights)):
        for i in range(len(weights[j])):
            value = bits(weights[j][i]) % (2**61 - 1)
            a = ((a ^ a >> 15 ^ value & 0x7FFFFFFF) * 1103515245 + 1) & 0x7FFFFFFF
            b = ((b ^ b >> 15 ^ value >> 30 ^ a) * 1664525 + 1) & 0x7FFFFFFF
    return a << 31 | b


def apply_batch(neurons: Neurons) -> None:
    for j in range(len(neurons.weights)):
        add(neurons.weights[j], 1, neurons.changed[j])
        add(neurons.changed[j], -1, neurons.changed[j])


def training_loop(method: Method, single: bool) -> Callable[..., tuple[Position, int]]:
    forward, learn, smooth = method.forward, method.learn, method.smooth

    def train(
        neurons: Neurons,
        lesson: Lesson,
        how: Conventions,
        plan: Plan,
        at: Position,
        until: int,
        pause: int,
        log: Log,
        lookahead: Any,
        look_after: int,
    ) -> tuple[Position, int]:
        """Train up to step `until`. Returns the new position and the number of epochs logged.

        After `look_after` right answers in a row, the patterns that are right beyond doubt are
        passed over in bulk. A rule that learns only from mistakes would do nothing with them.
        """
        step, epochs, place, streak, mistakes, updates, pending, squared = at[:8]
        best, best_epoch, pattern, mistake, updated, end = at[8:]
        inputs, targets, order, shuffled, spare = lesson
        net, output, answer = neurons.net, neurons.output, neurons.answer
        length, logged = len(order), 0
        until = min(until, plan.max_steps)
        if single and not len(net) == len(answer) == len(targets[0]) == 1:
            return at, 0  # It never happens, but knowing so lets a compiler drop the neuron loops.

        while step < until and end == GOING and logged < len(log.ends):
            if place == 0:
                mistakes, squared = 0, 0.0
            if plan.shuffle_key >= 0 and shuffled[0] != epochs:
                shuffle(order, plan.shuffle_key, epochs)
                shuffled[0] = epochs
            if streak >= look_after:
                room = min(length - place, until - step, plan.clean_run - streak) - 1
                right = surely_right(lookahead, neurons.weights[0], order, place, room, streak)
                step, place, streak = step + right, place + right, streak + right

            pattern = order[place]
            x, target = inputs[pattern], targets[pattern]
            forward(neurons, x, how)
            decide(net, answer, how)
            updated = learn(neurons, x, target, how)
            step, place = step + 1, place + 1

            mistake = False
            for j in range(len(target)):
                if answer[j] != target[j]:
                    mistake = plan.graded
            if smooth:
                error = squared_error(output, target)
                squared += error
                end = DIVERGED if error > plan.diverged_above else end
            streak = 0 if mistake else streak + 1
            mistakes += mistake
            if plan.batch:
                pending = pending or updated
            else:
                updates += updated

            if place == length or (mistake and plan.restart):
                if pending:
                    apply_batch(neurons)
                    pending, updated, updates, streak = False, True, updates + 1, 0
                mean = squared / (place * len(target))
                epochs, place = epochs + 1, 0
                log.ends[logged], log.mistakes[logged], log.errors[logged] = step, mistakes, mean
                log.fingerprints[logged] = fingerprint(neurons.weights) if plan.cycles else 0
                logged += 1
                if mean < best * (1.0 - plan.progress):
                    best, best_epoch = mean, epochs
                if end == GOING:
                    end = epoch_verdict(plan, mistakes, mean, best, epochs - best_epoch)
                if plan.confirm and (end == TOLERANCE or end == SETTLED):  # noqa: SIM109
                    frozen = 0.0
                    for index in order:
                        forward(spare, inputs[index], how)
                        frozen += squared_error(spare.output, targets[index])
                    allowed = plan.tolerance if end == TOLERANCE else plan.settles_below
                    end = end if frozen <= allowed * length * len(target) else GOING
                if end == GOING and epochs == plan.max_epochs:
                    end = EPOCH_LIMIT
            if streak >= plan.clean_run:
                end = CLEAN_RUN
            elif step == plan.max_steps and end == GOING:
                end = STEP_LIMIT
            if (pause == AT_MISTAKE and mistake) or (pause == AT_UPDATE and updated):
                break

        return Position(
            step, epochs, place, streak, mistakes, updates, pending, squared,
            best, best_epoch, pattern, mistake, updated, end,
        ), logged  # fmt: skip

    return train


def squared_error(output: Vector, target: Vector) -> float:
    total, first = 0.0, len(output) - len(target)
    for j in range(len(target)):
        total += (target[j] - output[first + j]) * (target[j] - output[first + j])
    return total


def epoch_verdict(plan: Plan, mistakes: int, error: float, best: float, stale: int) -> int:
    if plan.clean_epoch and mistakes == 0:
        return CLEAN_EPOCH
    if stale >= PATIENCE and error < min(plan.settles_below, 1.1 * best):
        return SETTLED
    return TOLERANCE if error <= plan.tolerance else GOING
