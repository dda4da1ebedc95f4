"""A table's columns as exact numbers, whichever decimal and thousands marks the file uses."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal

import numpy as np

from perceptron_tui.engine.data.patterns import Label, Number, common_unit, in_one_unit
from perceptron_tui.engine.data.rows import INT64_LIMIT, Column, Rows, column_of, compact
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.settings.numbers import SIGNS, parse_label, parse_number, unify
from perceptron_tui.files.datasets.grid import looks_numeric
from perceptron_tui.files.datasets.repeating import CodedCells, abridged
from perceptron_tui.files.datasets.table import Table, fault_at, is_missing
from perceptron_tui.files.datasets.word_codes import WordCode

_ALL_EASY = re.compile(
    r"(?:[-+]?(?:[0-9]{1,10}+(?:\.[0-9]{0,30}+)?|\.[0-9]{1,30}+)(?:[eE][-+]?0?[01]?[0-9])?\n)*+"
).fullmatch
"""Numbers that are surely within the limits, and can be read a column at a time."""
_AMBIGUOUS = re.compile(r"^[-+−]?[1-9][0-9]{0,2}([.,])[0-9]{3}$", re.MULTILINE)
"""1.234 is a decimal in some files, and over a thousand in others."""
_SURELY_DECIMAL = {
    mark: re.compile(
        rf"(?:^[-+−]?(?:0|[0-9]{{4,}})?\{mark}[0-9]"
        rf"|\{mark}(?:[0-9]{{1,2}}|[0-9]{{4,}})(?:$|[eE])"
        rf"|\{other}[0-9]{{3}}\{mark})",
        re.MULTILINE,
    )
    for mark, other in (".,", ",.")
}
"""For each mark, what shows it to be decimal: 0.5, 1.25, 1.2345, 1234.567 or 1,234.567."""
_MARKS = {"point": ".", "comma": ","}


def _easy_numbers(text: str) -> tuple[Column, int]:
    """Lines that are `_ALL_EASY` as whole multiples of 1/unit, and the unit."""
    if "e" in text or "E" in text:
        text = "\n".join(f"{Decimal(n):f}" if "e" in n else n for n in text.lower().split())
    cells = text.split()
    places = 0
    while longer := re.search(rf"\.([0-9]{{{places + 1},}})", text):
        places = len(longer[1])
    unit = 10**places
    # With 15 digits at most, a double is far nearer than a half to the whole number.
    if places < 15:
        scale = float(unit)
        whole = [round(float(cell) * scale) for cell in cells]
        if max(map(abs, whole)) < 10**15:
            return compact(whole), unit
    parts = (cell.partition(".") for cell in cells)
    return compact([int(before + after.ljust(places, "0")) for before, _, after in parts]), unit


class Columns:
    """Reads the columns that are used, and gathers what is wrong with them."""

    def __init__(self, table: Table, used: Sequence[int], decimal: str | None) -> None:
        self._table = table
        self.faults: dict[int, Fault] = {}
        """For each column that cannot be read, its first fault. Missing values are passed over."""
        self.gaps: set[int] = set()
        """The input columns in which a value is missing."""
        self._joined = {c: "\n".join(abridged(table.columns[c])) + "\n" for c in used}
        texts = [text for c, text in self._joined.items() if table.numeric[c]]
        self._marks = {_MARKS[decimal]} if decimal else self._find_marks(texts)

    def _find_marks(self, texts: list[str]) -> set[str]:
        """The marks that the file surely uses for decimals."""
        separator = self._table.grid.separator
        present = [mark for mark in ".," if any(mark in text for text in texts)]
        marks = {mark for mark in present if any(map(_SURELY_DECIMAL[mark].search, texts))}
        if marks or len(present) != 1:
            return marks
        # Only 1.234-like values. Beside whole hundreds, they could well be thousands.
        hundreds = any(
            re.search(r"^\d{3}$", t, re.MULTILINE) and _AMBIGUOUS.search(t) for t in texts
        )
        if present == ["."]:
            return set() if hundreds and separator not in ("comma", "") else {"."}
        return {","} if separator == "semicolon" and not hundreds else set()

    @property
    def decimal(self) -> str:
        return "comma" if self._marks == {","} else "point"

    def _with_point(self, cell: str) -> str:
        """The cell with a decimal point and no thousands marks."""
        if not looks_numeric(cell) and not re.fullmatch(r"-?\d{1,3}( \d{3})+([.,]\d+)?", cell):
            return cell
        cell = re.sub("['’ \u00a0\u202f]", "", cell.translate(SIGNS))
        marks = [c for c in cell if c in ".,"]
        if ambiguous := _AMBIGUOUS.fullmatch(cell):
            if len(self._marks) != 1:
                plain = cell.replace(ambiguous[1], "")
                raise Fault("thousands_in_data", text=cell, a=cell.replace(",", "."), b=plain)
            if ambiguous[1] not in self._marks:
                return cell.replace(ambiguous[1], "")
        elif len(marks) > 1:
            cell = cell.replace(marks[0], "")
        return cell.replace(",", ".")

    def _number(self, column: int, cell: str) -> Number:
        if is_missing(cell):
            self.gaps.add(column)
            return 0
        try:
            return parse_number(self._with_point(cell))
        except Fault as fault:
            if fault.code == "not_a_number":
                cells = self._table.columns[column][:1000]
                number = self._table.numbers[column]
                strays = sum(not (looks_numeric(other) or is_missing(other)) for other in cells)
                if strays > max(4, len(cells) / 20):  # Too many to be slips of the keys.
                    fault = Fault("texts_in_inputs", text=cell, number=number)
                else:
                    fault = Fault("word_in_inputs", text=cell)
            raise self._table.placed(fault, column, cell) from None

    def _whole_numbers(self, column: int) -> tuple[Column, int]:
        """The column in whole multiples of 1/unit, and the unit."""
        cells = self._table.columns[column]
        numbers, unit = self._in_a_unit(column, abridged(cells))
        if not isinstance(cells, CodedCells):
            return numbers, unit
        if max(map(abs, numbers)) < INT64_LIMIT:
            return column_of(cells.spread(np.array(numbers, np.int64))), unit
        number_of = dict(zip(abridged(cells), numbers, strict=True))
        return [number_of[cell] for cell in cells], unit

    def _in_a_unit(self, column: int, cells: Sequence[str]) -> tuple[Column, int]:
        """`cells` are the column's, abridged."""
        text = self._joined[column]
        points_are_decimal = self._marks == {"."} or "." not in text
        if self._marks == {","} and points_are_decimal:
            text = text.replace(",", ".")
        if points_are_decimal and len(cells) == text.count("\n") and _ALL_EASY(text):
            return _easy_numbers(text)
        values = {cell: self._number(column, cell) for cell in dict.fromkeys(cells)}
        unit = common_unit(value.denominator for value in values.values())
        whole = {
            cell: value.numerator * (unit // value.denominator) for cell, value in values.items()
        }
        return compact([whole[cell] for cell in cells]), unit

    def _coded(self, column: int, code: WordCode) -> list[tuple[Column, int]]:
        """A column of words as one or more columns of 0 and 1, each with the unit 1."""
        cells = self._table.columns[column]
        values = {}
        for cell in dict.fromkeys(cells):
            try:
                if is_missing(cell):
                    self.gaps.add(column)
                values[cell] = code.inputs(code.words[0] if is_missing(cell) else cell)
            except Fault as fault:
                raise self._table.placed(fault, column, cell) from None
        rows = map(values.__getitem__, cells)
        return [(list(bits), 1) for bits in zip(*rows, strict=True)]

    def inputs(self, used: Sequence[int], codes: Mapping[int, WordCode]) -> tuple[Rows, int]:
        """The rows, and their unit. They mean nothing if there are `faults` or `gaps`."""
        columns = []
        for c in used:
            try:
                if failed := self._table.failed(c):
                    raise failed
                if c in codes:
                    columns += self._coded(c, codes[c])
                else:
                    columns.append(self._whole_numbers(c))
            except Fault as fault:
                self.faults[c] = fault
        return in_one_unit(columns)

    def labels(self, column: int) -> tuple[Label, ...]:
        cells = self._table.columns[column]
        numeric = self._table.numeric[column]
        known: dict[str, Label] = {}
        if failed := self._table.failed(column):
            raise failed
        for cell in dict.fromkeys(cells):
            try:
                if numeric and is_missing(cell):
                    known[cell] = 0  # A stand-in: `problems.gaps` reports it.
                else:
                    known[cell] = parse_label(self._with_point(cell))
                if numeric and isinstance(known[cell], str):
                    raise Fault("word_in_targets", text=cell)
            except Fault as fault:
                raise self._table.placed(fault, column, cell) from None
        return unify([known[cell] for cell in cells])

    def several(self, columns: Sequence[int]) -> tuple[Label, ...]:
        """A column per class, of which each row marks one; or else a target per output neuron."""
        table = self._table
        rows = list(zip(*map(self.labels, columns), strict=True))
        if all(row.count(1) == 1 and set(row) <= {1, 0, -1} for row in rows):
            names = [table.name(column) or n for n, column in enumerate(columns, 1)]
            return tuple(names[row.index(1)] for row in rows)
        vectors = [tuple(value for value in row if isinstance(value, Number)) for row in rows]
        for line, vector in zip(table.lines, vectors, strict=True):
            if len(vector) < len(columns):
                raise fault_at(line, "targets_mixed")
        return tuple(vectors)
