"""Chooses how to run the loop. The choice changes how long a run takes, and never its result."""

from functools import cache
from importlib.util import find_spec
from time import perf_counter
from typing import Any

from perceptron_tui.engine.fast.integers import bounds
from perceptron_tui.engine.loop import NO_PAUSE, Log
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.rounding import rounding_error
from perceptron_tui.engine.trainer import Numbers, State, Trainer

compiling: set[tuple[type, bool]] = set()
"""The loops that are worth compiling in this process, or already are compiled."""
PATIENCE = 0.2
"""Seconds of Python before compiling is considered."""
SHORT = 256
"""Steps that are not worth any preparation."""


@cache
def can_compile() -> bool:
    return find_spec("numba") is not None


def _kind(problem: Problem) -> tuple[type, bool]:
    return type(problem.learner), problem.exact


def expect_long_work(problem: Problem) -> None:
    if can_compile():
        compiling.add(_kind(problem))


class FastTrainer(Trainer):
    """Starts in plain Python, and pays for NumPy and then Numba once the work has earned them."""

    spent_by_all = 0.0
    broken: Exception | None = None
    """Why compiling has been given up."""

    def __init__(self, problem: Problem, numbers: Numbers) -> None:
        super().__init__(problem, numbers)
        self.compiled: Any = None
        self._skipping: Any = None
        self._plain, self._spent = self.data, 0.0
        self._last_step = min(
            problem.schedule.max_steps, problem.schedule.max_epochs * problem.epoch_length
        )

    def advance(self, state: State, until: int, pause: int = NO_PAUSE) -> tuple[State, Log]:
        problem, step = self.problem, state.at.step
        until, self.data = self.set_rate(state, min(until, self._last_step)), self._plain
        if until - step <= SHORT:
            return super().advance(state, until, pause)
        if _kind(problem) in compiling and not self.broken:
            if done := self._advance_compiled(state, min(until, step + 50 * self.stride), pause):
                return done
            until = min(until, step + 16 * SHORT)

        self._skip_ahead(state)
        began = perf_counter()
        done = super().advance(state, until, pause)
        took = perf_counter() - began
        self._spent += took
        FastTrainer.spent_by_all += took
        left = took / max(1, done[0].at.step - step) * (self._last_step - step)
        if self._spent > PATIENCE and left > 1.5 and pause == NO_PAUSE:
            expect_long_work(problem)
        return done

    def _advance_compiled(self, state: State, until: int, pause: int) -> tuple[State, Log] | None:
        try:
            if self.compiled is None:
                from perceptron_tui.engine.fast.compiled import Compiled

                self.compiled = Compiled(self.problem, self.numbers, self._plain)
            return self.compiled.advance(state, until, self._plans[pause])  # type: ignore[no-any-return]
        except Exception as error:  # Numba can be broken in any way. Python gives the same.
            FastTrainer.broken = error
            return None

    def _skip_ahead(self, state: State) -> None:
        problem, sample, learner = self.problem, self.problem.training, self.numbers.learner
        suits = learner.mistake_driven and problem.shape.single and len(problem.order) > 32
        if not suits or self.spent_by_all < 0.01:
            return
        size = bounds(self.numbers, sample, state.memory, self.stride)[1]
        if max(size, sample.unit, sample.peak) > 1e100:
            return
        if self._skipping is None:
            from perceptron_tui.engine.fast.skipping import Skipping

            self._skipping = Skipping(self._plain, problem, learner)
        self._skipping.slack[()] = rounding_error(size, problem.shape.widths[0])
        self.data = self._skipping
