"""What every layout becomes: columns of text, with a pattern to a row."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress, filterfalse, islice
from pathlib import Path

import numpy as np

from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.datasets.grid import FAILED, Grid, Row, failure, meant_as_number
from perceptron_tui.files.datasets.repeating import abridged, columns_of_cells, only_kept
from perceptron_tui.files.datasets.spec import Fact

MISSING = frozenset(("", "?", "na", "n/a", "nan", "#n/a", "null", "n/d", "s/d"))


def fault_at(line: int, code: str, **facts: object) -> Fault:
    fault = Fault(code, **facts)
    fault.line = line
    return fault


@dataclass(frozen=True)
class Picture:
    """How a file draws its bitmaps."""

    width: int
    height: int
    blank: str = "0"
    classes: frozenset[str] = frozenset()
    """In lower case."""


@dataclass(frozen=True)
class Table:
    grid: Grid
    header: list[str]
    """Empty if there is none."""
    header_line: int
    lines: list[int]
    """Each row's line in the file."""
    columns: list[Sequence[str]]
    numbers: list[int]
    """Each column's number in the file, from 1. Columns with nothing in them are left out."""
    skipped: Sequence[int] = ()
    unfilled: Mapping[int, str] = field(default_factory=dict)
    """The numbers and names of columns with nothing in them."""
    facts: Sequence[Fact] = ()
    outputs: int | None = None
    """How many of the last columns are targets, if the layout itself says."""
    picture: Picture | None = None
    transposed: bool = False
    """If so, `lines` are the file's columns and `numbers` its rows."""
    target_file: Path | None = None
    target_lines: Sequence[int] = ()
    all_inputs: bool = False
    """The layout says that every column but the targets is an input."""
    features: range | None = None
    """In a sparse file, the indices of the inputs."""

    @classmethod
    def of(
        cls, grid: Grid, rows: Sequence[Row], header: Sequence[str] = (), line: int = 0
    ) -> "Table":
        """From rows of one width."""
        if not rows:
            raise Fault("no_numbers")
        columns = columns_of_cells([cells for _, cells in rows])
        kept = [i for i, column in enumerate(columns) if any(column)]
        return cls(
            grid,
            [" ".join(header[i].split())[:100] for i in kept] if header else [],
            line,
            [number for number, _ in rows],
            [columns[i] for i in kept],
            [i + 1 for i in kept],
            unfilled={i + 1: name for i, name in enumerate(header) if name and not any(columns[i])},
        )

    def name(self, column: int) -> str:
        return self.header[column] if self.header else ""

    def title(self, column: int) -> str:
        """How a message names a column."""
        number = self.numbers[column]
        name = self.name(column)
        return f"{number} ({name})" if name else str(number)

    def is_unfilled(self, wanted: str) -> bool:
        """Is this the name or the number of a column with nothing in it?"""
        empty = {str(number) for number in self.unfilled}
        empty |= {name.casefold() for name in self.unfilled.values()}
        return wanted.casefold() in empty - set(map(str.casefold, self.header))

    def find(self, wanted: str) -> int:
        """A column, by name or by number from 1."""
        if self.is_unfilled(wanted):
            raise fault_at(self.lines[0], "empty_column", column=wanted)
        for column in range(len(self.columns)):
            if self.name(column).casefold() == wanted.casefold() and not wanted.isdigit():
                return column
        if wanted.isdecimal() and len(wanted) < 6 and int(wanted) in self.numbers:
            return self.numbers.index(int(wanted))
        titles = [self.title(column) for column in range(len(self.columns))]
        raise Fault("no_such_column", name=wanted, columns=titles)

    def noting(self, code: str, **facts: object) -> "Table":
        """The table with one more fact about how it was read, to tell the user."""
        return replace(self, facts=[*self.facts, (code, facts)])

    def without(self, rows: Collection[int]) -> "Table":
        kept = np.array([row not in rows for row in range(len(self.lines))], bool)
        return replace(
            self,
            lines=list(compress(self.lines, kept)),
            columns=[only_kept(column, kept) for column in self.columns],
            target_lines=list(compress(self.target_lines, kept)),
        )

    def placed(self, fault: Fault, column: int, cell: str) -> Fault:
        """The fault, at the first place where the column has this cell."""
        row = self.columns[column].index(cell)
        if self.target_file and column >= len(self.columns) - (self.outputs or 0):
            return fault.at(self.target_file, self.target_lines[row])
        fault.line = self.lines[row]
        fault.facts["column"] = self.title(column)
        if self.transposed:
            fault.line = self.numbers[column]
            fault.facts["column"] = self.lines[row]
        return fault

    @cached_property
    def numeric(self) -> list[bool]:
        """Whether each column is mostly numbers."""
        return [_mostly_numbers(column) for column in self.columns]

    def failed(self, column: int) -> Fault | None:
        """The column's first spreadsheet error."""
        cells = abridged(self.columns[column])
        if "#" in "".join(cells) and (cell := next(filter(FAILED.fullmatch, cells), "")):
            return self.placed(failure(cell, 0, ""), column, cell)
        return None


def is_missing(cell: str) -> bool:
    return cell.casefold() in MISSING


def _mostly_numbers(column: Sequence[str]) -> bool:
    cells = [cell for cell in column[:: 1 + len(column) // 50] if not is_missing(cell)]
    cells = cells or list(islice(filterfalse(is_missing, column), 50))
    return not cells or 2 * sum(map(meant_as_number, cells)) > len(cells)
