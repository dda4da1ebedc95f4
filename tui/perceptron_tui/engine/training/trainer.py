"""Runs the loop from any saved state, and logs the epochs that it goes through."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from perceptron_tui.engine.memory import Memory
from perceptron_tui.engine.position import Position
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.training.loop import Pause, train
from perceptron_tui.engine.training.recalling import RecallStepper
from perceptron_tui.engine.training.steppers import BaseStepper, Order, array_stepper

Result = TypeVar("Result")
STRIDE_SECONDS = 0.03
"""Training comes back about this often, so that it can show its progress and be cancelled."""


class State(NamedTuple):
    at: Position
    memory: Memory


@dataclass
class Log:
    """Of the epochs that were gone through, with an item for each in every list."""

    last_steps: list[int] = field(default_factory=list)
    mistakes: list[int] = field(default_factory=list)
    losses: list[float] = field(default_factory=list)
    """The mean, of the patterns as they were presented."""
    fingerprints: list[int] = field(default_factory=list)
    """The same for epochs that end in the same state. Empty if no cycle is looked for."""
    memories: dict[int, Memory] = field(default_factory=dict)
    """As some epochs ended, by their numbers."""


def fingerprints(states: ArrayLike) -> list[int]:
    """One for each row of values."""
    return [hash(row.tobytes()) for row in np.asarray(states, float) + 0.0]  # -0 + 0 is 0.


class Trainer:
    """It uses NumPy's arrays. `fast/` has one that finds quicker ways."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.order = Order(problem)
        self._arrays: BaseStepper | None = None
        self._loaded: tuple[BaseStepper, State] | None = None
        """The stepper that has just reached a state, and so need not be given it."""
        self._compared = "state" if problem.stores else "w"
        """What has to come round again, for a run to be in a cycle."""
        self._losses_per_step = len(problem.training.targets[0])
        self.start = State(Position(), problem.start_memory)
        if problem.stop == "error-change":  # The first epoch's is measured from the start's error.
            loss = self.with_stepper(
                self.start, lambda stepper, _: stepper.try_every_pattern().loss
            )
            count = len(problem.order) * problem.shape.outputs
            self.start = State(Position(frozen_loss=loss / count), problem.start_memory)

    def stepper_for(self, state: State) -> tuple[BaseStepper, int]:
        """The one to go on with, and how many steps it may take at a stretch."""
        if self._arrays is None:
            is_recall = self.problem.rule.on_whole_numbers
            self._arrays = (RecallStepper if is_recall else array_stepper)(self.problem, self.order)
        return self._arrays, stride(self.problem.seconds_on_arrays)

    def with_stepper(self, state: State, work: Callable[[BaseStepper, int], Result]) -> Result:
        """Does some work with a stepper that is in this state."""
        stepper, most_steps = self.stepper_for(state)
        has_it = self._loaded and self._loaded[0] is stepper and self._loaded[1] is state
        self._loaded = None
        if not has_it or self.problem.changes_by_epoch:
            stepper.load(state.memory, self.problem.numbers_after(state.at.epochs))
        with np.errstate(all="ignore"):
            return work(stepper, most_steps)

    def advance(
        self, state: State, until: int, pause: Pause = Pause.NEVER, keep_every: int = 0
    ) -> tuple[State, Log]:
        """Train from `state` towards step `until`. It may stop short, after at least a step.

        The log has the memory of each epoch whose number is a multiple of `keep_every`.
        """

        def work(stepper: BaseStepper, most_steps: int) -> tuple[State, Log]:
            at = state.at.copy()
            log = Log()
            last_step = min(until, at.step + most_steps, self.problem.schedule.max_steps)

            def epoch_ended(at: Position, length: int) -> None:
                self._log_epoch(stepper, log, keep_every, at, length)
                if self.problem.changes_by_epoch and not at.end:
                    stepper.load(stepper.save(), self.problem.numbers_after(at.epochs))
                if pause is Pause.NEVER and not at.end:
                    self.hurry(stepper, log, at, last_step)

            train(stepper, self.problem.schedule, at, last_step, pause, epoch_ended)
            reached = State(at, stepper.save())
            self._loaded = (stepper, reached)
            return reached, log

        return self.with_stepper(state, work)

    def _log_epoch(
        self, stepper: BaseStepper, log: Log, keep_every: int, at: Position, length: int
    ) -> None:
        log.last_steps.append(at.step)
        log.mistakes.append(at.mistakes)
        log.losses.append(at.loss / (length * self._losses_per_step))
        if self.problem.schedule.cycles:
            log.fingerprints += fingerprints([stepper.values_of(self._compared)])
        if keep_every and at.epochs % keep_every == 0:
            log.memories[at.epochs] = stepper.save()

    def hurry(self, stepper: BaseStepper, log: Log, at: Position, until: int) -> None:
        """Between epochs, a quicker trainer may take and log more of them, short of `until`."""

    @property
    def first_fingerprint(self) -> int:
        """That of the start."""
        values = self.start.memory[self._compared]
        if self._compared == "w":
            values = tuple(chain.from_iterable(values[self.problem.shape.first_output :]))
        return fingerprints([values])[0]


def stride(seconds_per_step: float) -> int:
    return max(2, int(STRIDE_SECONDS / seconds_per_step))
