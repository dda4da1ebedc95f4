"""Chooses how to take a run's steps. That changes how long it takes, and never an exact result."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from importlib.util import find_spec

import numpy as np

from perceptron_tui.engine.fast.counting import CountingStepper
from perceptron_tui.engine.fast.epochs import are_uneventful
from perceptron_tui.engine.fast.recording import CannotSpell, record_all
from perceptron_tui.engine.fast.skipping import SkippingStepper, can_skip
from perceptron_tui.engine.fast.spelt import (
    CompiledIntegersStepper,
    CompiledStepper,
    Program,
    SpeltStepper,
    TooLarge,
)
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.position import NEVER, Position
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.training.steppers import BaseStepper
from perceptron_tui.engine.training.trainer import Log, Result, State, Trainer, fingerprints, stride

PATIENCE = 0.2
"""Seconds of training before a run is compiled, since it may end by itself."""
PATIENCE_ON_DATA = 1.2
"""The same for a network that stops when its error does, as most do within a second."""
WORTH_COMPILING = 1.5
"""Seconds that a run must be able to take. Compiling takes about one."""
SHORTEST_EPOCH = 20e-6
"""Seconds. Python goes from one epoch to the next, so a shorter one gains little by compiling."""
MOST_PROGRAMS = 64
COMPILED = (CompiledStepper, CompiledIntegersStepper, CountingStepper)
"""The quickest first. An exact run takes the first that its numbers fit."""

_programs: dict[object, Program | None] = {}
compiling: set[object] = set()
"""The kinds of run that are compiled from their first step in this process."""


@cache
def can_compile() -> bool:
    return find_spec("numba") is not None


def _kind(problem: Problem) -> object:
    return type(problem.rule), problem.exact, problem.shape


def expect_long_work(problem: Problem) -> None:
    compiling.add(_kind(problem))


def _program(problem: Problem) -> Program | None:
    """Runs of a bundled rule share one, if they differ only in their weights, patterns and rate."""
    if not problem.rule.is_bundled:  # It may read anything, such as a global variable.
        return _recorded(problem)
    record = problem.rule
    fixed = [
        value.tobytes() if isinstance(value, np.ndarray) else value
        for layer in record.equipment
        for name, value in layer.items()
        if name != "rate" and name not in record.settings
    ]
    asked = (problem.picks, problem.schedule.may_converge, tuple(record.rounding.items()))
    key = (_kind(problem), record.judge, *asked, *fixed)
    if key not in _programs:
        if len(_programs) > MOST_PROGRAMS:
            _programs.clear()
        _programs[key] = _recorded(problem)
    return _programs[key]


def _recorded(problem: Problem) -> Program | None:
    record = problem.rule
    if (
        problem.goal == "own"
        or not record.presenting
        or (record.rounding and not record.is_bundled)
    ):
        return None
    try:
        with np.errstate(all="ignore"):
            recordings = record_all(problem)
    except (CannotSpell, Fault, ArithmeticError, AttributeError, TypeError, IndexError, ValueError):
        return None  # If the rule is at fault, it will fail on NumPy's arrays too, and say why.
    writes_weights = any(
        slot.name == "w" and slot.writes for slot in recordings["step"].slots.values()
    )
    return None if record.batch and writes_weights else Program(recordings)


class FastTrainer(Trainer):
    broken: Exception | None = None
    """Why Numba has been given up, if it has."""

    def __init__(self, problem: Problem) -> None:
        self._steppers: dict[object, BaseStepper | None] = {}
        """Those that have been tried, by class. One that cannot be used is `None`."""
        self._trying: type[SpeltStepper] | None = None
        """The class of the one in use, unless that is on NumPy's arrays."""
        self._plain: type[SpeltStepper] | None = None
        self._seconds = problem.seconds_on_arrays
        weights = sum(problem.shape.widths)
        if can_skip(problem):
            self._plain, self._seconds = SkippingStepper, 3e-7 + 1e-8 * weights
        elif problem.sums_in_order and not problem.rule.on_whole_numbers:
            self._plain, self._seconds = SpeltStepper, 5e-7 + 1e-7 * weights
        self._are_uneventful = are_uneventful(problem)
        self._compiled_from = self._first_compiled_step(problem)
        super().__init__(problem)

    def _first_compiled_step(self, problem: Problem) -> int:
        """It goes by estimates and not by the clock, so that a step is always taken in one way."""
        if not can_compile() or problem.picks or problem.rule.moves:
            return NEVER
        if _kind(problem) in compiling:
            return 0
        schedule = problem.schedule
        steps = min(schedule.max_steps, schedule.max_epochs * problem.epoch_length)
        has_long_epochs = problem.epoch_length * self._seconds > SHORTEST_EPOCH
        is_long = steps * self._seconds > WORTH_COMPILING and has_long_epochs
        patience = PATIENCE_ON_DATA if problem.goal == "flat" else PATIENCE
        return int(patience / self._seconds) if is_long else NEVER

    def _spelt(self, kind: type[SpeltStepper]) -> BaseStepper | None:
        """`None` if the rule cannot be taken in that way."""
        if kind not in self._steppers:
            self._steppers[kind] = None
            with suppress(CannotSpell):
                if self._program:
                    self._steppers[kind] = kind(self.problem, self.order, self._program)
        return self._steppers[kind]

    @cached_property
    def _program(self) -> Program | None:
        return _program(self.problem)

    def stepper_for(self, state: State) -> tuple[BaseStepper, int]:
        until_compiled = self._compiled_from - state.at.step
        if until_compiled <= 0 and not FastTrainer.broken:
            for kind in COMPILED if self.problem.exact else COMPILED[:1]:
                self._trying = kind
                if stepper := self._spelt(kind):
                    return stepper, stride(2e-8 + 5e-10 * sum(self.problem.shape.widths))
        self._trying = self._plain
        if self._plain and (stepper := self._spelt(self._plain)):
            steps = stride(self._seconds)
        else:
            self._trying = None
            stepper, steps = super().stepper_for(state)
        return stepper, min(steps, until_compiled) if until_compiled > 0 else steps

    def hurry(self, stepper: BaseStepper, log: Log, at: Position, until: int) -> None:
        """The last epoch is left to the loop, since the run may end there."""
        if not (self._are_uneventful and isinstance(stepper, CompiledStepper | CountingStepper)):
            return
        schedule = self.problem.schedule
        length = len(self.problem.order)
        count = min((until - at.step - 1) // length, schedule.max_epochs - at.epochs - 1)
        if count < 1:
            return
        epochs = stepper.take_epochs(at.epochs, count)
        done = len(epochs.mistakes)
        first_steps = at.step + 1 + length * np.arange(done)
        log.last_steps += (first_steps + length - 1).tolist()
        log.mistakes += epochs.mistakes.tolist()
        log.losses += [0.0] * done
        if schedule.cycles:
            log.fingerprints += fingerprints(epochs.ends)
        steps_of_last_mistakes = (first_steps + epochs.places_of_last_mistakes)[epochs.mistakes > 0]
        at.last_mistake = int(steps_of_last_mistakes.max(initial=at.last_mistake))
        at.updates += int(epochs.mistakes.sum())
        at.epochs += done
        at.step += done * length

    def with_stepper(self, state: State, work: Callable[[BaseStepper, int], Result]) -> Result:
        """If a stepper fails, the work is done again from its start, by the next slower one."""
        while True:
            try:
                result = super().with_stepper(state, work)
            except (CannotSpell, TooLarge, ArithmeticError, ValueError):
                if not self._trying:
                    raise
            except Exception as error:
                if self._trying not in COMPILED:
                    raise
                FastTrainer.broken = error  # Numba can be broken in any way.
            else:
                if self._trying in COMPILED:
                    expect_long_work(self.problem)
                return result
            self._steppers[self._trying] = None
