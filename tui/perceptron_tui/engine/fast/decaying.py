"""A rate that decays has no one unit for a whole run, but it has for each epoch."""

from dataclasses import replace
from functools import cached_property

from perceptron_tui.engine.fast.integers import Integers, bounds
from perceptron_tui.engine.guard import MOST_BITS, WILD
from perceptron_tui.engine.loop import NO_PAUSE, Log
from perceptron_tui.engine.problem import Problem, prepare
from perceptron_tui.engine.trainer import State, Trainer


def decays(problem: Problem) -> bool:
    """Only the decay keeps this problem from being trained on integers."""
    learner = problem.learner
    plain = type(learner).compiles and learner.mistake_driven and learner.kept == ("w",)
    steady = problem.scenario.decay == 1 or problem.picks or learner.rounding
    return plain and problem.exact and not steady


class _OneEpoch(Trainer):
    LOG_LENGTH = 1
    """The loop stops when its log is full, even if a mistake has cut the epoch short."""


class Decaying(Trainer):
    """Its states are in true numbers. Each epoch is trained on integers of its own."""

    _epoch: tuple[int, Trainer, Integers] | None = None

    @cached_property
    def _steady(self) -> Problem:
        return prepare(replace(self.problem.settled, decay=1))

    def _for_epoch(self, state: State) -> tuple[Trainer, Integers]:
        if not self._epoch or self._epoch[0] != state.at.epochs:
            learner = self._steady.learner.copy(rate=self.problem.rate_after(state.at.epochs))
            steady = replace(self._steady, learner=learner)
            numbers = Integers(steady, steady.training, state.memory["w"])
            self._epoch = state.at.epochs, _OneEpoch(steady, numbers), numbers
        return self._epoch[1:]

    def advance(self, state: State, until: int, pause: int = NO_PAUSE) -> tuple[State, Log]:
        at, length = state.at, self.problem.epoch_length
        until = min(until, at.step - at.place + length)
        if until - at.step > 1:
            trainer, numbers = self._for_epoch(state)
            whole = {"w": tuple(tuple(map(numbers.whole, row)) for row in state.memory["w"])}
            largest = bounds(numbers, self.problem.training, whole, length)[0]
            # Near its limits, the guard must see each step.
            if numbers.unit.bit_length() <= MOST_BITS and largest < WILD * numbers.unit:
                done, log = trainer.advance(State(at, whole), until, pause)
                return trainer.in_true_numbers(done), log
        return super().advance(state, until, pause)
