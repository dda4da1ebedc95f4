"""The honest ways to carry digits from cell to cell. A value is right if any of them gives it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import pairwise
from operator import add, mul
from typing import Any, NamedTuple

from perceptron_tui.course.marking.hand import Hand, added, agrees, to_even, with_weights
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.functions import Real
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.rounding import by_hand
from perceptron_tui.engine.step import Step
from perceptron_tui.engine.tracing.terms import OPERATIONS, Cell, Term
from perceptron_tui.engine.training.trainer import State
from perceptron_tui.language.digits import Digits
from perceptron_tui.render.working.columns import AFTER, BEFORE, CHANGE, WORKED, Column

Row = Mapping[Column, Value]
Rounding = Callable[[Real, int], Real]


_UNMOVED = 1e-12
"""A weight that differs by no more than this is the same weight, but for a double's last bits."""


class RoundingConvention(NamedTuple):
    carries: tuple[int, ...] = ()
    """The groups of columns in which it goes on from the digits written, even when right."""
    rounds_cells: bool = False
    """Every value is rounded when it is finished, even one that is not in the table."""
    rounds_operations: bool = False
    """So is every product and every part of a formula."""
    rounding: Rounding = by_hand
    """They differ on halves. `round` is a program's, and goes by the double's last bit."""
    bias_first: bool = False
    """Many programs add up that way, which in doubles can tip a tie."""


def rounding_conventions(problem: Problem, rows: Sequence[Row]) -> list[RoundingConvention]:
    """The first is the one that feedback follows. The last keeps all digits."""
    keeps_all_digits = RoundingConvention()
    if problem.exact:
        return [keeps_all_digits]
    if not problem.rule.smooth:
        return [keeps_all_digits, RoundingConvention(bias_first=True)]
    as_written = RoundingConvention(carries=(BEFORE, WORKED, CHANGE, AFTER))
    of_cells: list[Rounding] = [by_hand]
    of_operations: list[Rounding] = [by_hand]
    # Halves that go down can round every change away. That is no excuse for not learning.
    if not _a_layer_never_moves(problem, rows):
        of_cells += [to_even]
        of_operations += [to_even, round]
    by_cell = as_written._replace(rounds_cells=True)
    by_operation = by_cell._replace(rounds_operations=True)
    return [
        as_written,
        *(by_cell._replace(rounding=rounding) for rounding in of_cells),
        *(by_operation._replace(rounding=rounding) for rounding in of_operations),
        RoundingConvention(carries=(BEFORE, AFTER)),
        keeps_all_digits,
    ]


def _a_layer_never_moves(problem: Problem, rows: Sequence[Row]) -> bool:
    still: set[int] = set()
    moved: set[int] = set()
    for row in rows:
        at_start = standing_still(row, problem.start)
        written = {column.neuron for column in row if column.group in (BEFORE, AFTER)}
        still |= at_start
        moved |= written - at_start
    layers = (range(first, end) for first, end in pairwise(problem.shape.layers))
    return any(still.intersection(layer) and moved.isdisjoint(layer) for layer in layers)


@dataclass(frozen=True)
class Followed:
    due: Step
    """Each value as it follows from the cells before it."""
    step: Step
    """With the values that the student goes on from."""
    hand: Hand
    """Before the next step."""


class _RowWorker:
    """Works one row under one convention, and adds each cell that agrees to `right`."""

    def __init__(
        self, hand: Hand, convention: RoundingConvention, row: Row, right: set[Column]
    ) -> None:
        self._problem = hand.problem
        self._convention = convention
        self._row = row
        self._right = right
        self._places = Digits(hand.problem).places if convention.rounds_cells else 0
        self._held: dict[Cell | None, Real] = {}
        """The changes held back, with this step's added as this convention adds them."""

    def rounded(self, value: Real) -> Real:
        return (
            self._convention.rounding(value, self._places)
            if self._convention.rounds_cells
            else value
        )

    def worked(self, term: Term) -> Real:
        """The term's value, with its operations done as this convention does them."""
        if self._convention.bias_first and term.sign == "dot":
            return reduce(add, map(mul, *(part.value for part in term.parts)))
        if self._convention.rounds_operations and term.cell in self._held:
            return self._held[term.cell]
        if not (self._convention.rounds_operations and term.sign):
            return term.value
        if term.sign == "dot":
            pairs = zip(*(part.value for part in term.parts), strict=True)
            return sum(self.rounded(a * b) for a, b in pairs)
        return self.rounded(OPERATIONS[term.sign](*map(self.worked, term.parts)))

    def memory(self, step: Step, state: State) -> dict[str, tuple[Any, ...]]:
        """At the end of the step, with the weights and the changes held back worked this way."""
        memory = dict(state.memory)
        if not self._convention.rounds_cells:
            return memory
        for entry in step.working:
            name, j, _ = entry.cell
            is_row_of_weights = name in ("w", "held") and name in memory and entry.term.is_vector
            if j is None or not is_row_of_weights:
                continue
            row = tuple(self.rounded(self.worked(part)) for part in entry.term)
            if name == "held":
                self._held |= {Cell(name, j, i): value for i, value in enumerate(row)}
            if name == "w" or not step.ends_epoch:
                memory[name] = (*memory[name][:j], row, *memory[name][j + 1 :])
        return memory

    def taken(self, column: Column, due: Real, idle: bool = False) -> Real:
        """The value to go on from: what is `due`, or what the student wrote in its place.

        `idle` says that the student has written that nothing happens.
        """
        if (given := self._row.get(column)) is None:
            return due
        if not agrees(self._problem, column, given, due, idle):
            names_nothing = column.names and given not in range(1, len(column.names) + 1)
            return due if names_nothing else self._problem.number(given)
        self._right.add(column)
        return self._problem.number(given) if column.group in self._convention.carries else due

    def is_right(self, column: Column, step: Step) -> bool:
        """Is the cell as that step has it? If so, nothing goes on from what is written."""
        if found := agrees(self._problem, column, self._row[column], column.value(step)):
            self._right.add(column)
        return found

    def old_weights(self, carried: Weights, still: set[int]) -> Weights:
        """Those `carried` from the row above, but for any that this row goes on from instead."""
        before = {
            column: self.taken(column, carried[column.neuron][column.index], column.neuron in still)
            for column in self._row
            if column.group == BEFORE
        }
        return with_weights(carried, before)

    def take_step(self, hand: Hand) -> tuple[Step, State, dict[Cell, Real]]:
        """Runs the rule on the student's values. Also gives what was due in each cell."""
        by_cell = {column.cell: column for column in self._row}
        due: dict[Cell, Real] = {}

        def adopt(cell: Cell, term: Term) -> Real:
            """Judges the student's value, and goes on from it."""
            due[cell] = self.rounded(self.worked(term)) if term.sign else term.value
            column = by_cell.get(cell)
            return self.taken(column, due[cell], self._row[column] == 0) if column else due[cell]

        def judge(cell: Cell, term: Term) -> Real:
            """Judges the student's value, but goes on from the right one."""
            adopt(cell, term)
            return due[cell]

        try:
            step, state = hand.take(adopt)
        except ArithmeticError:  # Nothing can follow from a total of 0, say.
            step, state = hand.take(judge)
        return step, state, due

    def take_copies(
        self, step: Step, due: Mapping[Cell, Real], memory: dict[str, tuple[Any, ...]]
    ) -> None:
        """A move works out one neuron's state. The student's copies of the rest go in `memory`."""
        for column in self._row:
            if column.cell in step.values and column.cell not in due:
                values = list(memory[column.kind])
                values[column.neuron] = self.taken(column, values[column.neuron])
                memory[column.kind] = tuple(values)

    def new_weights(
        self, by_rule: Step, by_changes: Step, memory: Mapping[str, Weights], still: set[int]
    ) -> Weights:
        """Those that the next row goes on from."""
        # In a batch, a "new" weight may be where the changes so far would put it.
        so_far = None
        if "held" in memory and not by_rule.ends_epoch:
            so_far = replace(by_rule, after=added(by_rule.before, memory["held"]))
        after = {}
        for column in self._row:
            if column.group != AFTER:
                continue
            idle = column.neuron in still
            if so_far and not idle and self.is_right(column, so_far):
                continue
            after[column] = self.renewed(column, by_rule, by_changes, idle)
        return with_weights(by_changes.after, after)

    def changed(self, step: Step, held: Weights | None, memory: Mapping[str, Weights]) -> Weights:
        """The new weights, as they follow from the changes that are written."""
        after = {}
        for column in self._row:
            if column.group != CHANGE:
                continue
            j = column.neuron
            i = column.index
            idle = self._row[column] == 0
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
        written = self._row[column]
        if due != column.value(by_rule) and not agrees(self._problem, column, written, due, idle):
            due = column.value(by_rule)
        return self.taken(column, due, idle)


def follow(
    hand: Hand, convention: RoundingConvention, row: Row, right: set[Column], still: set[int]
) -> Followed:
    """Work a row as a student with this convention would, and add the cells that agree to `right`.

    It goes from left to right: old weights, worked values, changes, new weights. If a net of 0.5
    is due and -0.5 is written, the net is wrong, and the output is judged as that of -0.5.
    `still` has the neurons whose weights the row leaves as they were.
    """
    worker = _RowWorker(hand, convention, row, right)
    old_weights = worker.old_weights(hand.state.memory["w"], still)
    step, state, due = worker.take_step(hand.holding(w=old_weights))

    memory = worker.memory(step, state)
    memory["w"] = hand.new_weights(step.before, memory["w"])
    worker.take_copies(step, due, memory)

    by_rule = replace(step, values={**step.values, **due}, after=memory["w"])
    changed = worker.changed(by_rule, hand.state.memory.get("held"), memory)
    by_changes = replace(by_rule, after=changed)
    step = replace(step, after=worker.new_weights(by_rule, by_changes, memory, still))
    if step.after != state.memory["w"] and hand.problem.rule.users_names:
        memory |= hand.kept_with(step)
    next_hand = hand.after(step, State(state.at, memory | {"w": step.after}))
    return Followed(by_rule, step, next_hand)


def standing_still(row: Row, weights: Weights) -> set[int]:
    """The neurons whose written weights are all as in `weights`."""
    written = [column for column in row if column.group == AFTER] or [
        column for column in row if column.group == BEFORE
    ]
    still = {column.neuron for column in written}
    for column in written:
        if abs(float(row[column] - weights[column.neuron][column.index])) > _UNMOVED:
            still.discard(column.neuron)
    return still
