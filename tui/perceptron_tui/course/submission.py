"""Reads a table that was worked by hand, matching its headings to the trace's columns."""

import json
import math
import re
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.patterns import Number
from perceptron_tui.engine.problem import Problem
from perceptron_tui.files import limits
from perceptron_tui.files.disk import blamed, read_text
from perceptron_tui.files.grid import Row, read_grid
from perceptron_tui.files.numbers import is_number, parse_number
from perceptron_tui.files.roles import folded
from perceptron_tui.files.table import fault_at
from perceptron_tui.text.trace import Column, columns
from perceptron_tui.text.words import LANGUAGES, catalog

DITTO = ("", "-", "–", "—", "=", '"', "”")


@dataclass(frozen=True)
class Submission:
    rows: list[tuple[int, dict[Column, str]]]
    """Each row's line and cells. A column that the table has is in every row, even if blank."""
    unread: list[str]
    """Headings that are no column of the trace."""


def cell_value(text: str) -> Number | None:
    text = text.lstrip("'~≈ ").replace(",", ".")
    if not is_number(text):
        return None
    try:
        return parse_number(text)
    except Fault:
        # Doubles in our own exports may be larger or smaller than anything a scenario may hold.
        double = float(text) if re.fullmatch(r"-?[\d.]+e[-+]?\d+", text) else math.inf
        return Fraction(double) if math.isfinite(double) else None


def _spelling(heading: str) -> str:
    return folded(re.sub(r"(?<=\w)\\?['′’]|\(t ?\+ ?1\)", "new", heading).replace("δ", "delta"))


def _spellings(problem: Problem) -> dict[str, Column]:
    def synonyms(kind: str) -> list[str]:
        return [
            word for language in LANGUAGES for word in catalog(language)[f"heading.{kind}"].split()
        ]

    known: dict[str, Column] = {}
    for column in columns(problem):
        if column.kind in ("before", "after"):
            name = _spelling(problem.shape.name(column.neuron, column.index))
            spelt = [text for word in synonyms(column.kind) for text in (name + word, word + name)]
        elif column.kind == "input":
            spelt = [f"x{column.index}"]
        else:
            neuron = column.key.rpartition(".")[0]
            spelt = [
                text for word in synonyms(column.kind) for text in (neuron + word, word + neuron)
            ]
        known |= dict.fromkeys(spelt, column)
    return known | {_spelling(column.key): column for column in columns(problem)}


def _match(problem: Problem, known: dict[str, Column], headings: list[str]) -> dict[int, Column]:
    renewed = {(c.neuron, c.index): c for c in columns(problem) if c.kind == "after"}
    found: dict[int, Column] = {}
    for place, heading in enumerate(headings):
        column = known.get(_spelling(heading)) or known.get(
            _spelling(heading.partition("(")[0].partition("=")[0])
        )
        if column in found.values() and column and column.kind == "before":
            column = renewed[column.neuron, column.index]
        if column and column not in found.values():
            found[place] = column
    # Books differ on whether y is the output or the target, so it needs the other one beside it.
    ys = [
        place
        for place, heading in enumerate(headings)
        if _spelling(heading) == "y" and place not in found
    ]
    missing = [
        known[kind]
        for kind in ("target", "output")
        if kind in known and known[kind] not in found.values()
    ]
    if ys and len(missing) == 1:
        found[ys[0]] = missing[0]
    return found


def _exported_rows(path: Path, problem: Problem) -> list[Row]:
    """The product's own LaTeX and JSON tables, as a grid."""
    text = read_text(path, limits.DATA_BYTES)
    if path.suffix.lower() == ".tex":
        lines = re.sub(
            r"\\ensuremath\{\\approx\}|\\textasciitilde|\\hline|\\\\|[${}]", "", text
        ).split("\n")
        return [
            (n, [c.strip() for c in re.split(r"(?<!\\)&", line)])
            for n, line in enumerate(lines, 1)
            if "&" in line
        ]
    shape, table = problem.shape, columns(problem)

    def cell(step: Any, column: Column) -> str:
        if column.kind == "input":
            return str(step["inputs"][column.index - 1])
        value = step[column.kind]
        if isinstance(value, dict) and not shape.single:
            value = value[shape.neurons[column.neuron]]
        if column.kind in ("before", "after"):
            return str(value[f"w{column.index}"])
        return str(value[column.index] if isinstance(value, list) else value)

    try:
        trace = json.loads(text, parse_float=str)["trace"]
        return [
            (0, [c.key for c in table]),
            *((0, [cell(step, c) for c in table]) for step in trace),
        ]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise Fault("no_headings") from None


def _is_prose(cells: list[str], aligned: bool) -> bool:
    """A subheading, a repeated header or a remark, and not a step."""
    numeric = [cell_value(cell) is not None for cell in cells[:16] if cell not in DITTO]
    return not any(numeric[:1]) and (aligned or 2 * sum(numeric) <= len(numeric))


def read_submission(path: Path, problem: Problem) -> Submission:
    with blamed(path):
        grid = None if path.suffix.lower() in (".tex", ".json") else read_grid(path)
        rows = grid.rows if grid else _exported_rows(path, problem)
        if not rows:
            return Submission([], [])
        known = _spellings(problem)
        matches = [_match(problem, known, cells) for _, cells in rows[:60]]
        at = max(range(len(matches)), key=lambda n: len(matches[n]))
        found, headings = matches[at], rows[at][1]
        if not found:
            raise Fault("no_headings")
        table = []
        for line, cells in rows[at + 1 :]:
            if ("|" in headings and "|" not in cells) or _is_prose(
                cells, aligned=bool(grid and grid.separator in ("space", "bar"))
            ):
                continue
            if len(cells) > len(headings) and any(
                cell_value(cell) is not None for cell in cells[len(headings) :]
            ):
                raise fault_at(line, "row_width", found=len(cells), wanted=len(headings))
            cells = cells + [""] * (len(headings) - len(cells))
            table.append((line, {column: cells[place] for place, column in found.items()}))
    unread = [h for place, h in enumerate(headings) if place not in found and folded(h)]
    return Submission(table, unread)
