"""One step worked from a student's own numbers, by the learner itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

from perceptron_tui.engine.arithmetic import Real
from perceptron_tui.engine.data.exact_text import decimal_places
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.recorder import Recorder
from perceptron_tui.engine.rounding import by_hand
from perceptron_tui.engine.step import Step
from perceptron_tui.engine.trainer import State
from perceptron_tui.engine.working.terms import Cell, Term
from perceptron_tui.engine.working.watcher import Adopt
from perceptron_tui.text.digits import Digits
from perceptron_tui.text.working.columns import COUNTER, Column


@dataclass(frozen=True)
class Hand:
    """What a student has in front of them before a step."""

    recorder: Recorder
    state: State
    stale: Weights | None = None
    """The weights that were replaced most recently."""
    written: Mapping[Cell, Value] = field(default_factory=dict)
    """Values of this step that the student has already rounded, and goes on from."""
    places: int | None = None
    """If the student rounds every other value too."""

    @property
    def problem(self) -> Problem:
        return self.recorder.problem

    @cached_property
    def right(self) -> tuple[Step, State]:
        """The step as it follows from there."""
        return self.recorder.take(self.state)

    @cached_property
    def step(self) -> Step:
        return self.work() if self.written or self.places else self.right[0]

    def holding(self, **memory: Weights) -> "Hand":
        kept: Mapping[str, Weights] = {**self.state.memory, **memory}
        return replace(self, state=State(self.state.at, kept))

    def after(self, step: Step, state: State) -> "Hand":
        return Hand(self.recorder, state, step.before if step.after != step.before else self.stale)

    def work(self, adopt: Adopt | None = None, **settings: object) -> Step:
        """The step, going on from the values that `adopt` gives, under any other settings."""

        def taken(cell: Cell, term: Term) -> Real:
            value = adopt(cell, term) if adopt else term.value
            rounds = self.places and term.sign
            return self.written.get(cell, by_hand(value, self.places or 0) if rounds else value)

        return self.recorder.take(self.state, taken, None, **settings)[0]


def to_even(value: Value, places: int) -> float:
    """As `by_hand`, but a half goes to the even digit."""
    return float(round(Fraction(f"{float(value):.13g}"), places))


def added(a: Weights, b: Weights, sign: int = 1) -> Weights:
    return tuple(
        tuple(v + sign * w for v, w in zip(*rows, strict=True)) for rows in zip(a, b, strict=True)
    )


def last_changes(state: State) -> Weights | None:
    """What momentum carries into the next step, if there is any momentum."""
    earlier = state.memory.get("earlier")
    return added(state.memory["w"], earlier, -1) if earlier else None


def with_weights(weights: Weights, changes: Mapping[Column, Value]) -> Weights:
    rows = [list(row) for row in weights]
    for column, value in changes.items():
        rows[column.neuron][column.index] = value
    return tuple(map(tuple, rows))


def agrees(
    problem: Problem, column: Column, given: Value, truth: Value | None, idle: bool = False
) -> bool:
    """What can be written exactly must be exact. The rest must agree to the digits shown."""
    if given == truth or truth is None:
        return truth is not None
    digits, chosen = Digits(problem), problem.scenario.decimals
    gap, (shown, is_rounded) = abs(Fraction(given) - Fraction(truth)), digits.show(truth)
    if column.group == COUNTER:
        return False
    if problem.learner.smooth or (problem.exact and isinstance(truth, float)):
        # The last digit may be off by one. But if `idle`, the value is a 0 or an unmoved neuron's
        # weight, and that allowance could hide all the learning that there is.
        units = float(gap * 10**digits.places)
        return units <= (0.5 if idle else 1) + 1e-6 or Fraction(shown) == given
    if not problem.exact and gap <= 1e-9 * max(1e-4, abs(float(truth))):
        return True
    if not (is_rounded or "/" in shown):
        return False
    endless = problem.exact and decimal_places(Fraction(truth).denominator) is None
    written = decimal_places(Fraction(given).denominator)
    least = digits.places if chosen is not None or not endless else 2
    # Spreadsheets hold 15 digits, and show more that mean nothing.
    places = min(14, max(least, written)) if written is not None else None
    return Fraction(shown) == given or (places is not None and gap <= Fraction(1, 2 * 10**places))
