"""Chooses how to run the loop. The choice changes how long a run takes, and never its result."""

from functools import cache
from importlib.util import find_spec
from time import perf_counter
from typing import TYPE_CHECKING

from perceptron_tui.engine.loop import NO_PAUSE, Log
from perceptron_tui.engine.methods import Method
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.trainer import State, Trainer

if TYPE_CHECKING:
    from perceptron_tui.engine.fast.compiled import CompiledTrainer

LONG_RUN_SECONDS = 3
"""After this long without Numba, it is worth telling the user about it."""
_compiled: set[tuple[Method, bool]] = set()
"""The loops that are worth compiling in this process, or already are compiled."""


@cache
def can_compile() -> bool:
    return find_spec("numba") is not None


def expect_long_work(problem: Problem) -> None:
    """Use the compiled loop from now on for problems like this one, if Numba is installed."""
    if can_compile():
        _compiled.add((problem.method, problem.exact))


class Pacer:
    """Starts in plain Python, and pays for NumPy and then Numba once the run has earned them."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self.trainer = Trainer(problem)
        self._fast: CompiledTrainer | None = None
        self._spent = 0.0
        self._last_step = min(problem.plan.max_steps, problem.max_epochs * len(problem.order))
        self._stride = max(16, 100_000 // (20 + sum(problem.shape.widths)))

    def advance(self, state: State, until: int, pause: int = NO_PAUSE) -> tuple[State, Log]:
        """As `Trainer.advance`, for a few hundredths of a second at most."""
        problem, step = self._problem, state.at.step
        until = min(until, self._last_step)
        if until - step > 256 and (problem.method, problem.exact) in _compiled:
            if self._fast is None:
                from perceptron_tui.engine.fast import compiled

                self._fast = compiled.CompiledTrainer(problem, self.trainer.units)
            if fast := self._fast.advance(state, min(until, step + 200 * self._stride), pause):
                return fast

        began = perf_counter()
        done = self.trainer.advance(state, min(until, step + 4 * self._stride), pause)
        if until - step > 256:
            took = perf_counter() - began
            self._spent += took
            if self._spent > 0.01 and len(problem.order) > 32:
                self.trainer.look_ahead()
            left = took / max(1, done[0].at.step - step) * (self._last_step - step)
            if self._spent > 0.2 and left > 1.5:
                expect_long_work(problem)
        return done
