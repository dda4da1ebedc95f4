"""One step worked from a student's own numbers, by the learner itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from perceptron_tui.course.marking.misconceptions import Misconception, SoFar
from perceptron_tui.engine.arithmetic import Real
from perceptron_tui.engine.data.exact_text import decimal_places
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.problem import Problem, prepare
from perceptron_tui.engine.recorder import Recorder
from perceptron_tui.engine.rounding import by_hand
from perceptron_tui.engine.step import Step
from perceptron_tui.engine.tracing.terms import Cell, Term
from perceptron_tui.engine.tracing.watcher import Adopt
from perceptron_tui.engine.trainer import State
from perceptron_tui.language.digits import Digits, read_back
from perceptron_tui.render.working.columns import COUNTER, Column

TRUSTED_DIGITS = 12
"""Of a double. Past those, two right calculations differ by the order of their sums."""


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
    misconceptions: tuple[Misconception, ...] = ()

    @property
    def problem(self) -> Problem:
        return self.recorder.problem

    @cached_property
    def step(self) -> Step:
        """The step as it follows from there."""
        return self.work()

    def holding(self, **memory: tuple[Any, ...]) -> "Hand":
        return replace(self, state=State(self.state.at, {**self.state.memory, **memory}))

    def believing(self, misconception: Misconception) -> "Hand":
        recorder = _under(self.recorder, misconception.settings)
        return replace(
            self, recorder=recorder, misconceptions=(*self.misconceptions, misconception)
        )

    def after(self, step: Step, state: State) -> "Hand":
        stale = step.before if step.after != step.before else self.stale
        return Hand(self.recorder, state, stale, misconceptions=self.misconceptions)

    def take(self, adopt: Adopt) -> tuple[Step, State]:
        """The step under the student's formulas, going on from the values that `adopt` gives.

        Its new weights are the rule's: `new_weights` gives the student's.
        """
        if not self.misconceptions:
            return self.recorder.take(self.state, adopt)
        attributes: dict[str, Any] = {"rate": self.problem.rate_after(self.state.at.epochs)}
        for misconception in self.misconceptions:
            attributes |= misconception.attributes
        stated_rate = attributes["rate"]
        for misconception in self.misconceptions:
            attributes["rate"] = misconception.rate(attributes["rate"])
        values: dict[Cell, Real] = {}
        so_far = SoFar(self.problem, self.state.memory, attributes["rate"], values)

        def misworked(cell: Cell, term: Term) -> Real:
            for misconception in self.misconceptions:
                if formula := misconception.formulas.get(cell.name):
                    term = formula(cell, term, so_far)
            values[cell] = adopt(cell, term)
            return values[cell]

        step, state = self.recorder.take(self.state, misworked, None, **attributes)
        return replace(step, rate=stated_rate), state

    def new_weights(self, old: Weights, by_rule: Weights) -> Weights:
        for misconception in self.misconceptions:
            by_rule = misconception.weights(old, by_rule)
        return by_rule

    def factor(self, name: str) -> int:
        """What the student writes for each unit of this quantity."""
        return next((m.factors[name] for m in self.misconceptions if name in m.factors), 1)

    def work(self, adopt: Adopt | None = None) -> Step:
        """The step as the student would write it."""

        def taken(cell: Cell, term: Term) -> Real:
            value = adopt(cell, term) if adopt else term.value
            rounds = self.places and term.sign
            return self.written.get(cell, by_hand(value, self.places or 0) if rounds else value)

        step = self.take(taken)[0]
        if not self.misconceptions:
            return step
        values = {cell: value * self.factor(cell.name) for cell, value in step.values.items()}
        return replace(step, values=values, after=self.new_weights(step.before, step.after))


def _under(recorder: Recorder, settings: Mapping[str, Any]) -> Recorder:
    """For the same problem with these settings, unless they make no sense for it."""
    if not settings:
        return recorder
    problem, key = recorder.problem, ("recorder", *settings.items())
    if key not in problem.derived:
        try:
            problem.derived[key] = Recorder(prepare(replace(problem.settled, **settings)))
        except Fault:
            return recorder
    changed: Recorder = problem.derived[key]
    return changed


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


def _digits(problem: Problem) -> Digits:
    if "digits" not in problem.derived:
        problem.derived["digits"] = Digits(problem)
    digits: Digits = problem.derived["digits"]
    return digits


def agrees(
    problem: Problem, column: Column, given: Value, truth: Value | None, idle: bool = False
) -> bool:
    """What can be written exactly must be exact. The rest must agree to the digits shown."""
    if given == truth or truth is None:
        return truth is not None
    if column.group == COUNTER:
        return False
    digits, chosen = _digits(problem), problem.scenario.decimals
    if isinstance(truth, float):
        distance = abs(float(given) - truth)
        if distance <= abs(truth) / 10**TRUSTED_DIGITS:
            return True
        if problem.learner.smooth or problem.exact:
            # The last digit may be off by one. But if `idle`, the value is a 0 or an unmoved
            # neuron's weight, and that allowance could hide all the learning that there is.
            if distance * 10**digits.places <= (0.5 if idle else 1) + 1e-6:
                return True
            # Very large and very small numbers are shown with three digits.
            return distance < abs(truth) / 100 and read_back(digits.show(truth)[0]) == float(given)
    gap, (shown, is_rounded) = abs(Fraction(given) - Fraction(truth)), digits.show(truth)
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
