"""The honest ways to carry digits from cell to cell. A value is right if any of them gives it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import pairwise
from operator import add, mul
from typing import Any, NamedTuple

from perceptron_tui.course.marking.hand import Hand, added, agrees, to_even, with_weights
from perceptron_tui.engine.arithmetic import Real
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.rounding import by_hand
from perceptron_tui.engine.step import Step
from perceptron_tui.engine.tracing.terms import OPERATIONS, Cell, Term
from perceptron_tui.engine.trainer import State
from perceptron_tui.language.digits import Digits
from perceptron_tui.render.working.columns import AFTER, BEFORE, CHANGE, WORKED, Column

Row = Mapping[Column, Value]
Rounding = Callable[[Real, int], Real]


class Habit(NamedTuple):
    carries: tuple[int, ...] = ()
    """The groups of columns in which it goes on from the digits written, even when right."""
    rounds_cells: bool = False
    """Those that are not in the table, too."""
    rounds_operations: bool = False
    rounding: Rounding = by_hand
    """They differ on halves. `round` is a program's, and goes by the double's last bit."""
    bias_first: bool = False
    """Many programs add up that way, which in doubles can tip a tie."""


def habits(problem: Problem, rows: Sequence[Row]) -> list[Habit]:
    """The first is the one that feedback follows. The last keeps all digits."""
    written = (BEFORE, WORKED, CHANGE, AFTER)
    if problem.exact:
        return [Habit()]
    if not problem.learner.smooth:
        return [Habit(), Habit(bias_first=True)]
    # Halves that go down can round every change away. That is no excuse for not learning.
    idle = _a_layer_never_moves(problem, rows)
    ways: list[Rounding] = [by_hand] if idle else [by_hand, to_even, round]
    cells = [Habit(written, True, False, way) for way in ways[:2]]
    operations = [Habit(written, True, True, way) for way in ways]
    return [Habit(written), *cells, *operations, Habit((BEFORE, AFTER)), Habit()]


def _a_layer_never_moves(problem: Problem, rows: Sequence[Row]) -> bool:
    still, moved = set[int](), set[int]()
    for row in rows:
        own = standing_still(row, problem.start)
        still |= own
        moved |= {c.neuron for c in row if c.group in (BEFORE, AFTER)} - own
    layers = (range(*ends) for ends in pairwise(problem.shape.layers))
    return any(still.intersection(layer) and moved.isdisjoint(layer) for layer in layers)


@dataclass(frozen=True)
class Followed:
    due: Step
    """Each value as it follows from the cells before it."""
    step: Step
    """With the values that the student goes on from."""
    hand: Hand
    """Before the next step."""


class _Follower:
    def __init__(self, hand: Hand, habit: Habit, row: Row, right: set[Column]) -> None:
        self._problem, self._habit, self._row, self._right = hand.problem, habit, row, right
        self._places = Digits(hand.problem).places if habit.rounds_cells else 0
        self._held: dict[Cell | None, Real] = {}
        """The changes held back, with this step's added as this habit adds them."""

    def short(self, value: Real) -> Real:
        return self._habit.rounding(value, self._places) if self._habit.rounds_cells else value

    def worked(self, term: Term) -> Real:
        if self._habit.bias_first and term.sign == "dot":
            return reduce(add, map(mul, *(part.value for part in term.parts)))
        if self._habit.rounds_operations and term.cell in self._held:
            return self._held[term.cell]
        if not (self._habit.rounds_operations and term.sign):
            return term.value
        if term.sign == "dot":
            pairs = zip(*(part.value for part in term.parts), strict=True)
            return sum(self.short(a * b) for a, b in pairs)
        return self.short(OPERATIONS[term.sign](*map(self.worked, term.parts)))

    def memory(self, step: Step, state: State) -> dict[str, tuple[Any, ...]]:
        """At the end of the step, with the weights and the changes held back worked this way."""
        memory = dict(state.memory)
        if not self._habit.rounds_cells:
            return memory
        for (name, j, _), term, *_ in step.working:
            if name in ("w", "held") and name in memory and j is not None and term.is_vector:
                row = tuple(self.short(self.worked(part)) for part in term)
                if name == "held":
                    self._held |= {Cell(name, j, i): value for i, value in enumerate(row)}
                if name == "w" or not step.ends_epoch:
                    memory[name] = (*memory[name][:j], row, *memory[name][j + 1 :])
        return memory

    def taken(self, column: Column, due: Real, idle: bool = False) -> Real:
        """`idle` says that the student has written that nothing happens."""
        if (given := self._row.get(column)) is None:
            return due
        if not agrees(self._problem, column, given, due, idle):
            names_nothing = column.names and given not in range(1, len(column.names) + 1)
            return due if names_nothing else self._problem.number(given)
        self._right.add(column)
        return self._problem.number(given) if column.group in self._habit.carries else due

    def is_right(self, column: Column, step: Step) -> bool:
        """As that step has it. If so, nothing goes on from what is written."""
        if found := agrees(self._problem, column, self._row[column], column.value(step)):
            self._right.add(column)
        return found

    def changed(self, step: Step, held: Weights | None, memory: Mapping[str, Weights]) -> Weights:
        """The new weights, as they follow from the changes that are written."""
        after = {}
        for column in (c for c in self._row if c.group == CHANGE):
            j, i, idle = column.neuron, column.index, self._row[column] == 0
            due = step.after[j][i] - step.before[j][i]
            taken = self.taken(column, due, idle)
            if held and self._problem.scenario.batch:
                # Here Δw may also be this pattern's share, or the sum of the shares so far.
                total = due if step.ends_epoch else memory["held"][j][i]
                self.taken(column, total, idle)
                self.taken(column, total - held[j][i], idle)
            elif taken != due:
                after[column] = step.before[j][i] + taken
        return with_weights(step.after, after)

    def renewed(self, column: Column, by_rule: Step, by_changes: Step, idle: bool) -> Real:
        """A new weight may follow from the written change, or from the rule in spite of it."""
        due = column.value(by_changes)
        if due != column.value(by_rule) and not agrees(
            self._problem, column, self._row[column], due, idle
        ):
            due = column.value(by_rule)
        return self.taken(column, due, idle)


def follow(hand: Hand, habit: Habit, row: Row, right: set[Column], still: set[int]) -> Followed:
    """Work a row as a student with this habit would, and add the cells that agree to `right`.

    `still` has the neurons whose weights the row leaves as they were.
    """
    own, w = _Follower(hand, habit, row, right), hand.state.memory["w"]
    before = {
        c: own.taken(c, w[c.neuron][c.index], c.neuron in still) for c in row if c.group == BEFORE
    }
    by_cell, due = {column.cell: column for column in row}, {}

    def adopt(cell: Cell, term: Term) -> Real:
        due[cell] = own.short(own.worked(term)) if term.sign else term.value
        column = by_cell.get(cell)
        return own.taken(column, due[cell], row[column] == 0) if column else due[cell]

    def judge(cell: Cell, term: Term) -> Real:
        adopt(cell, term)
        return due[cell]

    starting = hand.holding(w=with_weights(w, before))
    try:
        step, state = starting.take(adopt)
    except ArithmeticError:  # Nothing can follow from a total of 0, say.
        step, state = starting.take(judge)
    memory = own.memory(step, state)
    memory["w"] = hand.new_weights(step.before, memory["w"])
    # A move works out one neuron's state, and the student copies the others'.
    for column in row:
        if column.cell in step.values and column.cell not in due:
            values = list(memory[column.kind])
            values[column.neuron] = own.taken(column, values[column.neuron])
            memory[column.kind] = tuple(values)
    follows = replace(step, values={**step.values, **due}, after=memory["w"])
    moved = replace(follows, after=own.changed(follows, hand.state.memory.get("held"), memory))
    renewed = [column for column in row if column.group == AFTER]
    if "held" in memory and not step.ends_epoch:
        # In a batch, a "new" weight may be where the changes so far would put it.
        so_far = replace(step, after=added(step.before, memory["held"]))
        ahead = [c for c in renewed if c.neuron not in still and own.is_right(c, so_far)]
        renewed = [column for column in renewed if column not in ahead]
    after = {c: own.renewed(c, follows, moved, c.neuron in still) for c in renewed}
    step = replace(step, after=with_weights(moved.after, after))
    return Followed(follows, step, hand.after(step, State(state.at, memory | {"w": step.after})))


def standing_still(row: Row, weights: Weights) -> set[int]:
    """The neurons whose written weights are all as in `weights`."""
    written = [c for c in row if c.group == AFTER] or [c for c in row if c.group == BEFORE]
    moved = {c.neuron for c in written if abs(float(row[c] - weights[c.neuron][c.index])) > 1e-12}
    return {c.neuron for c in written} - moved
