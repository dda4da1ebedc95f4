"""What marking finds in a table."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.step import Step
from perceptron_tui.render.working.columns import Column

Place = tuple[int, Column]
"""A cell of a table, by its step and its column."""


@dataclass(frozen=True)
class Slip:
    """A wrong cell that is not just carried on from an earlier one."""

    line: int
    column: Column
    written: str
    right: Step
    """The step as it follows from the cells before this one."""
    causes: list[str]

    @property
    def place(self) -> Place:
        return self.right.number, self.column


class Judged(NamedTuple):
    """A cell that bears on the score. One that is wrong loses marks even if none are due."""

    step: int
    column: Column
    verdict: Literal["right", "wrong", "blank"]
    due: bool = False
    """It has marks to earn. A copy has none, and nor has a weight that should stay."""

    @property
    def place(self) -> Place:
        return self.step, self.column


@dataclass(frozen=True)
class Grade:
    worth: Mapping[str, Fraction]
    earned: Mapping[str, Fraction]
    """The marks of each part."""
    doubt: str = ""
    """Why a person must look, if one must."""
    misconceptions: tuple[str, ...] = ()
    """Those that the table holds throughout."""
    explained: frozenset[Place] = frozenset()
    """The cells that are wrong because of them."""
    remaining: frozenset[Place] = frozenset()
    """The cells that are wrong even so."""
    baseless: str = ""
    """A part that is so often wrong, for no known reason, that nothing follows from it."""

    @property
    def shares(self) -> dict[str, float] | None:
        """What each part adds to the score."""
        total = sum(self.worth.values())
        shares = {part: round(float(marks / total), 4) for part, marks in self.earned.items()}
        return None if self.doubt else shares

    @property
    def score(self) -> float | None:
        """From 0 to 1."""
        if self.doubt:
            return None
        return round(float(sum(self.earned.values()) / sum(self.worth.values())), 4)


@dataclass
class Mark:
    """All that was found in one table."""

    total_steps: int
    unread: list[str]
    """Headings that are no column of the trace."""
    absent: list[Column]
    """Columns that have marks to earn, and that the table does not have."""
    checked: list[Column]
    by_epoch: bool = False
    """It has a row for each epoch, which `missing` and `total_steps` then count."""
    slips: list[Slip] = field(default_factory=list)
    rows: int = 0
    carried: int = 0
    """Cells that are wrong only because of an earlier slip."""
    missing: int = 0
    """The first step that is absent or has a blank cell."""
    fits: dict[str, object] | None = None
    """The fewest changed settings under which every cell is right. They earn nothing.

    `{}`: the table is right as it is. `{"tie": "low"}`: it would be right with that setting.
    `None`: it is not right, and no settings were found that would make it so.
    """
    nearly: dict[str, object] | None = None
    """With no `fits`, those under which all is right but the output and the error."""

    has_matrix: bool = False
    """Its weights are written apart, as a matrix."""
    stray_numbers: bool = False
    """The file has numbers that were not read, and may be meant as such a matrix."""

    # What the grade is made from
    cells: list[Judged] = field(default_factory=list)
    miscopied: dict[object, Column] = field(default_factory=dict)
    """The givens that the table has other values for, and the column of each."""
    illegible: list[tuple[int, str]] = field(default_factory=list)
    """The line and text of each cell that holds no number."""
    changing: list[int] = field(default_factory=list)
    """The steps in which the table's weights change."""
    nets: set[Value] = field(default_factory=set)
    """The different values that are written for a net."""
    steps_left: int = 0
    updates_left: int = 0
    """Of the run, those that the table has no row for."""
    total_updates: int = 0
    grade: Grade = field(default_factory=lambda: Grade({}, {}, "empty"))

    @property
    def status(self) -> str:
        if self.slips:
            return "wrong"
        if not (self.rows or self.has_matrix):
            return "empty"
        return "unfinished" if self.missing else "correct"

    @property
    def score(self) -> float | None:
        return self.grade.score
