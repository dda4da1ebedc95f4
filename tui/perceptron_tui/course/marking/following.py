"""Follows a student down their table, a row at a time, and says which cells are right.

A cell is right if it follows from the student's own earlier cells, so a slip counts once. If a
net of 0.5 is written as -0.5, the net is wrong, but an output of 0 after it is right.

Nobody says how they round, so the table is followed on several tracks, one for each convention.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from perceptron_tui.course.marking.definitions import by_definition
from perceptron_tui.course.marking.hand import Hand, agrees
from perceptron_tui.course.marking.rounding_conventions import (
    Followed,
    RoundingConvention,
    Row,
    follow,
    rounding_conventions,
    standing_still,
)
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.step import Step
from perceptron_tui.language.digits import Digits
from perceptron_tui.render.working.columns import AFTER, BEFORE, COUNTER, GIVEN, WORKED, Column

UNSEEN_UNITS = 10
MOST_UNSEEN = 0.02
"""After a slip, nobody knows what digits the student kept and did not write. They may be worth
`UNSEEN_UNITS` of the last decimal, and no more than `MOST_UNSEEN` in all."""


@dataclass(frozen=True)
class Taken:
    """One row's step."""

    hand: Hand
    """Before it."""
    previous: Weights
    """The weights from which the row above started."""
    due: Step
    """Each value as it follows from the cells before it."""
    step: Step
    """With the values that the student goes on from."""
    row: Row
    wrong: list[Column]
    """In the order in which they are worked."""

    def expected(self, column: Column) -> Value | None:
        if column.group == BEFORE:
            weights: Weights = self.hand.state.memory["w"]
            return weights[column.neuron][column.index]
        return column.value(self.hand.step if column.group == GIVEN else self.due)


class _Track:
    """Where the table has got to under one rounding convention. It catches up only when asked."""

    def __init__(self, start: Hand, convention: RoundingConvention) -> None:
        self.hand = start
        self._convention = convention
        self.waiting: list[tuple[Row, set[int]]] = []
        """The rows that it has yet to follow, each with the neurons that stand still in it."""

    def catch_up(self, right: set[Column]) -> Followed:
        """Adds to `right` the cells of the latest row that this convention gives."""
        *earlier, (row, still) = self.waiting
        for earlier_row, earlier_still in earlier:
            self.hand = follow(self.hand, self._convention, earlier_row, set(), earlier_still).hand
        followed = follow(self.hand, self._convention, row, right, still)
        self.hand = followed.hand
        self.waiting = []
        return followed


class Follower:
    def __init__(self, start: Hand, rows: Sequence[Row]) -> None:
        self._problem = start.problem
        self._tracks = [
            _Track(start, convention) for convention in rounding_conventions(start.problem, rows)
        ]
        self._previous: Weights = start.state.memory["w"]
        self._slipped = False
        self._epoch_starts = {self._learnt()}
        self._cycled = False

    @property
    def hand(self) -> Hand:
        return self._tracks[0].hand

    def take(self, row: Row, truth: Step | None = None) -> Taken:
        """The next step. A cell that has the value of the run's own step, `truth`, is right too:
        the slip before it was one of writing, and was not carried on."""
        hand = self.hand
        previous = self._previous
        row = {column: self._meant(column, value) for column, value in row.items()}
        has_new = any(column.group == AFTER for column in row)
        still = standing_still(row, hand.state.memory["w"] if has_new else previous)
        first, right = self._follow_tracks(row, still)
        due = first.due
        step = first.step
        self._previous = step.before

        taken = Taken(hand, previous, due, step, row, [])
        for column in in_working_order([column for column in row if column not in right], step):
            idle = row[column] == 0 if column.group == WORKED else column.neuron in still
            if not self._is_right(column, taken, truth, idle):
                taken.wrong.append(column)
                self._slipped = True
        if self._slipped:
            # Only the tracks of the digits as written, and of all digits, are still needed. The
            # allowance for unseen digits covers those between.
            del self._tracks[1:-1]
        if step.ends_epoch:
            self._cycled = self._learnt() in self._epoch_starts
            self._epoch_starts.add(self._learnt())
        return taken

    def _follow_tracks(self, row: Row, still: set[int]) -> tuple[Followed, set[Column]]:
        """The row as the first track works it, and the cells that are right on any track."""
        for track in self._tracks:
            track.waiting.append((row, still))
        right: set[Column] = set()
        first = self._tracks[0].catch_up(right)
        # The other conventions are tried only while some cell is still not accounted for.
        for track in reversed(self._tracks[1:]):
            if any(column.group >= BEFORE and column not in right for column in row):
                track.catch_up(right)
        return first, right

    def _meant(self, column: Column, value: Value) -> Value:
        """Under a misconception, a student may write a multiple: twice the energy, say."""
        factor = self.hand.factor(column.kind)
        return value if factor == 1 else Fraction(value) / factor

    def _is_right(self, column: Column, taken: Taken, truth: Step | None, idle: bool) -> bool:
        """For a cell that no rounding convention gives."""
        problem = self._problem
        written = taken.row[column]
        expected = taken.expected(column)
        if expected is None:  # A move does not work out all that its row has room for.
            return not taken.step.pattern
        if column.group == COUNTER or column.kind == "rate":
            return agrees(problem, column, written, column.value(taken.due))
        if column.group == GIVEN or not (self._slipped or self.hand.misconceptions):
            return False
        in_the_key = column.value(truth) if truth else None
        others = (in_the_key, by_definition(column, taken.step, self.hand))
        if any(agrees(problem, column, written, other, idle) for other in others):
            return True
        return not idle and self._may_be_unseen_digits(written, expected)

    def _may_be_unseen_digits(self, written: Value, expected: Value) -> bool:
        problem = self._problem
        if not (self._slipped and problem.rule.smooth):
            return False
        allowed = min(UNSEEN_UNITS / 10 ** Digits(problem).places, MOST_UNSEEN)
        return abs(float(written - expected)) <= allowed

    def _learnt(self) -> object:
        """If an epoch ends with this as an earlier one started, the run is in a cycle."""
        memory = self.hand.state.memory
        return memory["w"], memory.get("state")

    @property
    def ended(self) -> bool:
        """Has the run ended, going by the student's own cells? After a slip it may end sooner."""
        problem = self._problem
        at = self.hand.state.at
        if at.updates >= problem.schedule.max_updates:
            return True
        if problem.goal == "clean-run":
            return at.step - at.last_mistake >= problem.schedule.clean_run
        if at.place:  # In the middle of an epoch.
            return False
        if problem.goal in ("clean-epoch", "quiet-epoch", "still") and not at.changes:
            return True
        return problem.schedule.cycles and self._cycled


def in_working_order(table: Sequence[Column], step: Step) -> list[Column]:
    order = {entry.cell: place for place, entry in enumerate(step.working)}

    def position(column: Column) -> tuple[int, int]:
        if column.cell is None:
            return column.group, len(order)
        return column.group, order.get(column.cell, len(order))

    return sorted(table, key=position)
