"""Reads a table that was worked by hand, matching its headings to the trace's columns."""

import json
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

from perceptron_tui.course.marking.calculator import calculate
from perceptron_tui.course.marking.headings import Headings
from perceptron_tui.course.marking.matrix_reading import Matrix, split_matrix, stray_numbers
from perceptron_tui.engine import limits
from perceptron_tui.engine.data.patterns import Number
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.settings.numbers import is_number, parse_number
from perceptron_tui.files.datasets.grid import (
    FAILED,
    SEPARATORS,
    WORKBOOKS,
    Grid,
    Row,
    failure,
    meant_as_number,
    read_grid,
    sheet_grids,
)
from perceptron_tui.files.datasets.headings import folded
from perceptron_tui.files.datasets.table import fault_at
from perceptron_tui.files.datasets.workbook_parts import UNCOMPUTED
from perceptron_tui.files.disk import blamed, read_text
from perceptron_tui.language.words import LANGUAGES, catalog
from perceptron_tui.render.working.columns import COUNTER, GIVEN, WORKED, Column, columns

DITTO = ("", "-", "–", "—", "=", '"', "”")
"""What a student writes for nothing, or for the same as above."""
SPARE_ROWS = 30
"""A table is read to twice the run's length and this many rows more."""
Cells = dict[Column, str]
_YES_OR_NO = {"yes": "1", "si": "1", "true": "1", "no": "0", "false": "0"}
_RESULT_FOLLOWS = re.compile(r"=>|->|(?<![<>!])=|[≈→⇒]")
_DOUBLE = re.compile(r"-?\d+(\.\d*)?([eE][-+]?\d+)?")
_REMARK = re.compile(r"(?<=\d) *\(.*([<>≤≥]|[^\W\d]{2}).*\)$")
"""In brackets after a number, with a comparison or a word in it."""
_LATEX_MARKUP = re.compile(
    r"\\ensuremath\{\\approx\}|\\text(asciitilde|superscript)|\\hline|\\\\|[${}]"
)
_LONGEST_HEADING = 60
"""In a message."""
# Limits on the search for a table, so that a huge file cannot hold up the class.
_MOST_SHEETS = 20
_MOST_ROWS_SEARCHED = 20_000
_HEADER_CELLS_CHECKED = 12
_ROW_CELLS_CHECKED = 16
_ROWS_OF_PROSE = 1000


@dataclass(frozen=True)
class Submission:
    rows: list[tuple[int, Cells]]
    """Each row's line and cells. A column that the table has is in every row, even if blank."""
    unread: list[str]
    """Headings that are no column of the trace."""
    alternatives: tuple["Submission", ...] = ()
    """Other ways in which the same headings can be meant."""
    by_epoch: bool = False
    matrix: Matrix = field(default_factory=dict)
    """The weights that a table of recall starts from, if they are written apart."""
    stray_numbers: bool = False
    """There is no such matrix, but there are numbers that may be meant as one."""


@lru_cache(4096)  # A class's tables hold the same few numbers over and over.
def cell_value(text: str) -> Number | None:
    """A number; the result of some working, as in `2·1 - 3 = -1` or `1 (net ≥ 0)`; or a sum."""
    if (value := _number(text)) is not None:
        return value
    without_remark = _REMARK.sub("", text).rstrip("= ")
    result = _RESULT_FOLLOWS.split(without_remark)[-1].strip()
    if (value := _number(result)) is not None:
        return value
    try:
        return calculate(result)
    except Fault:
        return None


def _number(text: str) -> Number | None:
    """Also in the forms `≈0.5`, `(-1)` and `0,5`."""
    text = re.sub(r"^\(([-−].*)\)$", r"\1", text.lstrip("'~≈ ")).replace(",", ".")
    if not is_number(text):
        return None
    try:
        return parse_number(text)
    except Fault:
        # Doubles in our own exports may be larger or smaller than anything a scenario may hold.
        double = float(text) if _DOUBLE.fullmatch(text) else math.inf
        return Fraction(double) if math.isfinite(double) else None


def _is_value(text: str) -> bool:
    """Rather than a note under the table, such as `w0 = 1.5`."""
    return not text[:1].isalpha() and cell_value(text) is not None


def _latex_rows(text: str) -> list[Row]:
    """Of the product's own LaTeX table."""
    rows: list[Row] = []
    for number, line in enumerate(_LATEX_MARKUP.sub("", text).split("\n"), 1):
        if "&" in line:
            rows.append((number, [cell.strip() for cell in re.split(r"(?<!\\)&", line)]))
    return rows


def _json_rows(text: str, problem: Problem) -> list[Row]:
    """Of the product's own JSON. They have no lines, so each is given line 0."""
    shape = problem.shape
    table = columns(problem)

    def cell(step: dict[str, Any], column: Column) -> str:
        if (value := step.get("inputs" if column.kind == "input" else column.kind)) is None:
            return ""
        if column.kind == "input":
            return str(value[column.index - 1])
        if isinstance(value, dict) and not shape.single:
            value = value[shape.neurons[column.neuron]]
        if column.kind in ("before", "after"):
            return str(value[f"w{column.index}"])
        return str(value[column.index] if isinstance(value, list) else value)

    try:
        run = json.loads(text, parse_float=str)
        trace = run["trace"]
        afterwards = problem.rule.afterwards
        if afterwards != "trace":
            trace += [move | {"step": len(trace) + move["step"]} for move in run[afterwards]]
        header = [column.key for column in table]
        rows = [[cell(step, column) for column in table] for step in trace]
        return [(0, cells) for cells in (header, *rows)]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Fault("no_headings") from None


def _candidates(path: Path, problem: Problem, most_rows: int) -> Iterator[Grid]:
    """The table may be on any sheet, or between bars in the middle of a document."""
    suffix = path.suffix.lower()
    if suffix in (".tex", ".json"):
        text = read_text(path, limits.DATA_BYTES)
        yield Grid(_latex_rows(text) if suffix == ".tex" else _json_rows(text, problem), "bar")
        return
    if suffix in WORKBOOKS:
        yield from islice(sheet_grids(path, None, most_rows), _MOST_SHEETS)
        return
    grid = read_grid(path, most_rows=most_rows)
    yield grid
    # A table with many blanks has few numbers to tell its separator by.
    if suffix != ".csv" or grid.separator not in ("comma", "semicolon"):
        others = (name for name in SEPARATORS if name != grid.separator)
        yield from (read_grid(path, name, most_rows=most_rows) for name in others)


def _tidied(column: Column, text: str) -> str:
    """`P1` is pattern 1, and "no change" is a blank."""
    if column.names:
        return str(column.number_of(text) or text)
    if column.kind in ("accepted", "reward") and folded(text) in _YES_OR_NO:
        return _YES_OR_NO[folded(text)]
    if column.group == COUNTER:
        return re.sub(r"^[^\W\d]+\.? ?(?=\d+$)", "", text)
    unchanged = (word for code in LANGUAGES for word in catalog(code)["heading.unchanged"].split())
    return "" if column.kind in ("before", "moved", "after") and folded(text) in unchanged else text


def _is_not_a_row(
    cells: Sequence[str], are_numbers: list[bool], header: Sequence[str], separator: str
) -> bool:
    """Is it a line of prose, or of something else that lies among the table's rows?"""
    in_document = separator in ("space", "bar")
    starts_with_number = bool(are_numbers) and are_numbers[0]
    mostly_numbers = 2 * sum(are_numbers) > len(are_numbers)
    if not starts_with_number and (in_document or not mostly_numbers):
        return True
    if in_document and "|" in header and "|" not in cells:
        return True
    return separator == "bar" and len(cells) < len(header) // 2


def _rows(
    grid: Grid, at: int, found: dict[int, Column], headings: Headings, steps: int
) -> list[tuple[int, Cells]]:
    """Those under the header, which is row `at`. `found` has the column at each place in it."""
    _, header = grid.rows[at]
    table: list[tuple[int, Cells]] = []
    for line, cells in grid.rows[at + 1 :]:
        row = {
            column: _tidied(column, cells[place]) if place < len(cells) else ""
            for place, column in found.items()
        }
        failed = [column for column, text in row.items() if FAILED.fullmatch(text)]
        # Formulas that were filled down go on long after the run, or fail where its patterns end.
        if len(table) >= (steps if failed else 2 * steps + SPARE_ROWS):
            break
        if uncomputed := [place for place, column in found.items() if row[column] == UNCOMPUTED]:
            raise failure(UNCOMPUTED, line, header[uncomputed[0]][:_LONGEST_HEADING])
        are_numbers = [
            column in failed or _is_value(text)
            for column, text in islice(row.items(), _ROW_CELLS_CHECKED)
            if text not in DITTO
        ]
        if not any(are_numbers) and cells != header and len(headings.match(cells)) > 2:
            break  # It is the header of another table.
        if _is_not_a_row(cells, are_numbers, header, grid.separator):
            continue
        if any(_number(cell) is not None for cell in cells[len(header) :]):
            raise fault_at(line, "row_width", found=len(cells), wanted=len(header))
        table.append((line, row))
    return table


def _renumbered(table: list[tuple[int, Cells]]) -> list[tuple[int, Cells]]:
    """Students count from 0, start again in each epoch, or give the starting weights a row."""
    if not table:
        return table
    _, first = table[0]
    counters = [column for column in first if column.group == COUNTER]
    worked = any(column.group == WORKED and text not in DITTO for column, text in first.items())
    if not worked and any(first[column] == "0" for column in counters):
        table = table[1:]
    for column in counters:
        numbers = [n for _, row in table if isinstance(n := cell_value(row[column]), int)]
        restarts = column.kind == "step" and bool(numbers) and numbers.count(numbers[0]) > 1
        for _, row in table:
            if restarts:
                del row[column]
            elif numbers[:1] == [0] and isinstance(n := cell_value(row[column]), int):
                row[column] = str(n + 1)
    return table


def _best_header(grids: list[Grid], headings: Headings) -> tuple[dict[int, Column], Grid, int]:
    """The row that names the most of the working: its columns, its grid and its place there."""
    best: tuple[dict[int, Column], Grid, int] = ({}, grids[0], 0)
    best_merit = (0, 0)
    for grid in grids:
        for at, (_, cells) in enumerate(grid.rows[:_MOST_ROWS_SEARCHED]):
            if any(map(meant_as_number, cells[:_HEADER_CELLS_CHECKED])):
                continue
            found = headings.match(cells)
            merit = (sum(column.group > GIVEN for column in found.values()), len(found))
            if merit > best_merit:
                best = (found, grid, at)
                best_merit = merit
    return best


def read_submission(path: Path, problem: Problem) -> Submission:
    headings = Headings(problem)
    steps = Run(problem).reach(limits.PATTERNS)
    # In a worked solution, the table comes after the patterns and every step's calculations.
    most_rows = _ROWS_OF_PROSE + len(problem.training) + 3 * steps * len(columns(problem))
    with blamed(path):
        grids = [grid for grid in _candidates(path, problem, most_rows) if grid.rows]
        if not grids:
            return Submission([], [])
        matrix: Matrix = {}
        stray = False
        if problem.stores:
            matrix, stray, grids = _without_matrix(grids, problem, headings)
        found, grid, at = _best_header(grids, headings)
        if matrix and not any(column.group == WORKED for column in found.values()):
            if not stray:
                return Submission([], [], matrix=matrix)
            raise Fault("no_headings")
        if not found:
            raise Fault("no_headings")
        table = _readings(grid, at, headings.with_counters(found, grid.rows[at:]), headings, steps)
        return replace(table, matrix=matrix, stray_numbers=stray)


def _without_matrix(
    grids: list[Grid], problem: Problem, headings: Headings
) -> tuple[Matrix, bool, list[Grid]]:
    """The first matrix that any of them has; whether other numbers are left over; and the rest."""

    def is_header(cells: Sequence[str]) -> bool:
        if any(map(meant_as_number, cells)):
            return False
        kinds = {column.kind for column in headings.match(cells).values()}
        return bool(kinds & {"step", "pattern", "neuron", "net"})

    split = [split_matrix(grid, problem.shape.outputs, is_header) for grid in grids]
    matrix = next((found for found, _ in split if found), {})
    rest = [grid for _, grid in split]
    return matrix, any(stray_numbers(grid, is_header) for grid in rest), rest


def _readings(
    grid: Grid, at: int, found: dict[int, Column], headings: Headings, steps: int
) -> Submission:
    """The table as its headings most plainly mean it, with the other readings as alternatives."""
    _, header = grid.rows[at]

    def read(meant: dict[int, Column], by_epoch: bool = False) -> Submission:
        rows = _rows(grid, at, meant, headings, steps)
        unread = [
            heading[:_LONGEST_HEADING]
            for place, heading in enumerate(header)
            if place not in meant and folded(heading)
        ]
        return Submission(rows if by_epoch else _renumbered(rows), unread, by_epoch=by_epoch)

    others = []
    if meant := headings.as_results(found):
        others.append(read(meant))
    if meant := headings.as_epochs(found, header):
        epochs = read(meant, by_epoch=True)
        numbers = [
            row[column] for _, row in epochs.rows for column in row if column.kind == "epoch"
        ]
        if not numbers:
            others.append(epochs)
        elif len(set(numbers)) == len(numbers) and set(numbers[1:]).isdisjoint(DITTO):
            return epochs  # Every row says that it is of a new epoch.
    return replace(read(found), alternatives=tuple(others))
