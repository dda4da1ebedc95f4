"""What people write in a column of numbers: a unit on every value, and a dash for a gap."""

import re
from dataclasses import replace

from perceptron_tui.files.datasets import headings
from perceptron_tui.files.datasets.grid import looks_numeric
from perceptron_tui.files.datasets.table import Table, is_missing

MEASURE = re.compile(r"([$€£]?) ?([-+−]?\d[\d.,]*)\s?([^\d]*)").fullmatch
"""A currency, a number and a unit."""
_DASHES = frozenset(("-", "--", "---", "–", "—", "−", "."))


def _is_gap(cell: str) -> bool:
    return cell in _DASHES or is_missing(cell)


def _without_unit(cells: tuple[str, ...]) -> dict[str, str]:
    """Each value's number, if all have the same unit. Grams among kilos stay an error."""
    numbers = {}
    units = set()
    for cell in cells:
        if cell not in numbers and not _is_gap(cell):
            found = MEASURE(cell)
            if not (found and headings.is_unit(found[1].replace("£", "$") + found[3])):
                return {}
            numbers[cell] = found[2]
            units.add((found[1], found[3]))
    return numbers if len(units) == 1 else {}


def bare_numbers(table: Table) -> Table:
    columns = list(table.columns)
    for c, cells in enumerate(columns):
        if bare := _without_unit(cells):
            text, number = next(iter(bare.items()))
            table = table.noting("unit", column=table.title(c), text=text, number=number)
        # Beside + or other words, a dash is a value.
        if not _DASHES.isdisjoint(cells):
            values = [bare.get(cell, cell) for cell in cells if not _is_gap(cell)]
            if 2 * sum(map(looks_numeric, values)) > len(values):
                bare |= dict.fromkeys(_DASHES, "?")
        if bare:
            columns[c] = tuple(bare.get(cell, cell) for cell in cells)
    return replace(table, columns=columns)
