"""One step worked from a student's own numbers, by the rule itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from perceptron_tui.course.marking import known_steps
from perceptron_tui.course.marking.misconceptions import Misconception, SoFar
from perceptron_tui.engine.data.exact_text import decimal_places
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.functions import Real
from perceptron_tui.engine.memory import Memory
from perceptron_tui.engine.problem import Problem, prepare
from perceptron_tui.engine.rounding import by_hand
from perceptron_tui.engine.step import Step
from perceptron_tui.engine.tracing.terms import Cell, Term
from perceptron_tui.engine.tracing.watcher import Adopt
from perceptron_tui.engine.training.recorder import Recorder
from perceptron_tui.engine.training.trainer import State
from perceptron_tui.language.digits import Digits, read_back
from perceptron_tui.render.working.columns import COUNTER, Column

TRUSTED_DIGITS = 12
"""Of a double. Past those, two right calculations differ by the order of their sums."""
_SPREADSHEET_PLACES = 14
"""Spreadsheets hold 15 digits, and show more that mean nothing."""
_FEWEST_PLACES = 2
"""For a fraction that never ends, such as 1/3, unless the scenario asks for its own number."""


@dataclass(frozen=True)
class Hand:
    """A simulated student, about to work a step by hand: their numbers, and their wrong ideas.

    It answers "what would they write if...?". `hand.step` is the step as it follows from their
    numbers; `hand.holding(w=hand.stale).step` is what they get if they overlook the last update;
    and `hand.believing(NO_UPDATE).step`, if they think that weights never change.
    """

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
        """The same student with other numbers on the page, such as other weights, `w`."""
        return replace(self, state=State(self.state.at, {**self.state.memory, **memory}))

    def believing(self, misconception: Misconception) -> "Hand":
        recorder = _under(self.recorder, misconception.settings)
        return replace(
            self, recorder=recorder, misconceptions=(*self.misconceptions, misconception)
        )

    def after(self, step: Step, state: State) -> "Hand":
        """The same student, ready for the next step."""
        stale = step.before if step.after != step.before else self.stale
        return Hand(self.recorder, state, stale, misconceptions=self.misconceptions)

    def take(self, adopt: Adopt) -> tuple[Step, State]:
        """The step under the student's formulas, going on from the values that `adopt` gives.

        Its new weights are the rule's: `new_weights` gives the student's.
        """
        if not self.misconceptions:
            return known_steps.take(self.recorder, self.state, adopt)
        attributes: dict[str, Any] = dict(self.problem.numbers_after(self.state.at.epochs))
        for misconception in self.misconceptions:
            attributes |= misconception.attributes
        # A student who leaves the rate out of the update still writes it in its own column.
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

        step, state = known_steps.take(self.recorder, self.state, misworked, **attributes)
        return replace(step, rate=stated_rate), state

    def kept_with(self, step: Step) -> Memory:
        """What a user's rule keeps besides its weights, which may be worked out from the new ones,
        as it follows from the student's."""

        def as_written(cell: Cell, term: Term) -> Real:
            is_kept = cell.name in self.problem.rule.kept
            return term.value if is_kept else step.values.get(cell, term.value)

        state = self.holding(w=step.before).state
        memory = self.recorder.take(state, as_written, new_weights=step.after)[1].memory
        names = self.problem.rule.users_names
        return {name: memory[name] for name in names if name in memory and not step.of(name)}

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
            if self.places and term.sign:  # What is only copied, by no operator, is not rounded.
                value = by_hand(value, self.places)
            return self.written.get(cell, value)

        step = self.take(taken)[0]
        if not self.misconceptions:
            return step
        values = {cell: value * self.factor(cell.name) for cell, value in step.values.items()}
        return replace(step, values=values, after=self.new_weights(step.before, step.after))


def _under(recorder: Recorder, settings: Mapping[str, Any]) -> Recorder:
    """For the same problem with these settings, unless they make no sense for it."""
    if not settings:
        return recorder
    problem = recorder.problem
    key = ("recorder", *settings.items())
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
    """`a + b`, weight by weight; or with a `sign` of -1, `a - b`."""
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
    """What can be written exactly must be exact. The rest must agree to the digits shown.

    For 1/3, both 0.33 and 0.3333 agree, and 0.3 does not. For 1/8, 0.13 does not.
    `idle` says that what is `given` is a 0, or the weight of a neuron that has not moved.
    """
    if truth is None:
        return False
    if given == truth:
        return True
    if column.group == COUNTER:
        return False
    if isinstance(truth, float):
        distance = abs(float(given) - truth)
        if distance <= abs(truth) / 10**TRUSTED_DIGITS:
            return True
        if problem.rule.smooth or problem.exact:
            return _agrees_as_shown(_digits(problem), float(given), truth, idle)
    gap = abs(Fraction(given) - Fraction(truth))
    is_noise_of_doubles = not problem.exact and gap <= 1e-9 * max(1e-4, abs(float(truth)))
    return is_noise_of_doubles or _is_fair_rounding(problem, given, truth, gap)


def _agrees_as_shown(digits: Digits, given: float, truth: float, idle: bool) -> bool:
    """For a value that nobody could write exactly, such as a sigmoid's output."""
    distance = abs(given - truth)
    # The last digit may be off by one. But if `idle`, that could hide all the learning there is.
    last_digits_allowed = 0.5 if idle else 1
    if distance * 10**digits.places <= last_digits_allowed + 1e-6:
        return True
    # Very large and very small numbers are shown with three digits.
    return distance < abs(truth) / 100 and read_back(digits.show(truth)[0]) == given


def _is_fair_rounding(problem: Problem, given: Value, truth: Value, gap: Fraction) -> bool:
    """Only a value that we ourselves round, or show as a fraction, may be rounded. It must then
    be right to every decimal that is written, and there must be enough of them."""
    digits = _digits(problem)
    shown, is_rounded = digits.show(truth)
    if not (is_rounded or "/" in shown):
        return False
    if Fraction(shown) == given:
        return True
    places_written = decimal_places(Fraction(given).denominator)
    if places_written is None:  # It is some other fraction.
        return False
    never_ends = problem.exact and decimal_places(Fraction(truth).denominator) is None
    fewest = _FEWEST_PLACES if never_ends and problem.scenario.decimals is None else digits.places
    places = min(_SPREADSHEET_PLACES, max(fewest, places_written))
    return gap <= Fraction(1, 2 * 10**places)
