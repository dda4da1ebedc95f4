"""What people write in a column of numbers: a unit on every value, and a dash for a gap."""

import re
from collections.abc import Sequence
from dataclasses import replace

from perceptron_tui.files.datasets import headings
from perceptron_tui.files.datasets.grid import looks_numeric
from perceptron_tui.files.datasets.repeating import abridged
from perceptron_tui.files.datasets.table import Table, is_missing

MEASURE = re.compile(r"([$€£]?) ?([-+−]?\d[\d.,]*)\s?([^\d]*)").fullmatch
"""A currency, a number and a unit."""
_DASHES = frozenset(("-", "--", "---", "–", "—", "−", "."))


def _is_gap(cell: str) -> bool:
    return cell in _DASHES or is_missing(cell)


def _without_unit(cells: Sequence[str]) -> dict[str, str]:
    """Each value's number, if all have the same unit. Grams among kilos stay an error."""
    numbers = {}
    units = set()
    for cell in cells:
        if cell not in numbers and not _is_gap(cell):
            found = MEASURE(cell)
            if not found:
                return {}
            currency, number, unit = found.groups()
            if not headings.is_unit(currency.replace("£", "$") + unit):
                return {}
            numbers[cell] = number
            units.add((currency, unit))
    return numbers if len(units) == 1 else {}


def bare_numbers(table: Table) -> Table:
    """The table with units taken off its numbers, and dashes among numbers marked as missing."""
    columns = list(table.columns)
    for column, cells in enumerate(columns):
        if rewritten := _without_unit(abridged(cells)):
            text, number = next(iter(rewritten.items()))
            table = table.noting("unit", column=table.title(column), text=text, number=number)
        # Beside + or other words, a dash is a value.
        if not _DASHES.isdisjoint(abridged(cells)):
            values = [rewritten.get(cell, cell) for cell in cells if not _is_gap(cell)]
            if 2 * sum(map(looks_numeric, values)) > len(values):
                rewritten |= dict.fromkeys(_DASHES, "?")
        if rewritten:
            columns[column] = tuple(rewritten.get(cell, cell) for cell in cells)
    return replace(table, columns=columns)
