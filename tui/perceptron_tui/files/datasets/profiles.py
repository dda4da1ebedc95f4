"""What a column's values look like, before anything is decided about it."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby, product

from perceptron_tui.files.datasets.bare_numbers import MEASURE
from perceptron_tui.files.datasets.grid import looks_numeric
from perceptron_tui.files.datasets.repeating import abridged, counts
from perceptron_tui.files.datasets.table import Table, is_missing
from perceptron_tui.files.datasets.word_codes import MOST_WORDS

_WHOLE = re.compile(r"([-+]?[0-9]{1,18})(?:[.,]0*(?:[eE]\+?0+)?)?").fullmatch
_TIME = r"\d\d?:\d\d(:\d\d(\.\d+)?)?( ?([AP]M|Z|[-+]\d\d:?\d\d))?"
_DAY = r"\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])(\d\d?|[a-z]{3})\2(\d\d){1,2}|\d{4}-\d\d"
_DATE = re.compile(rf"(?:{_DAY})([ T]{_TIME})?|{_TIME}", re.IGNORECASE).fullmatch


def whole_values(cells: Sequence[str], most: int) -> set[int] | None:
    """A column's values, if they are whole numbers and there are few enough."""
    values = set()
    seen = set()
    for cell in abridged(cells):
        if cell not in seen:
            seen.add(cell)
            if whole := _WHOLE(cell.replace("−", "-")):
                values.add(int(whole[1]))
            if (not whole and looks_numeric(cell)) or len(values) > most:
                return None
    return values


def truth_table_inputs(columns: Sequence[Sequence[str]]) -> int:
    """How many of the first columns count through every case in binary, or else 0."""
    count = len(columns[0])
    inputs = count.bit_length() - 1
    if count != 2**inputs or not 2 <= inputs < len(columns):
        return 0
    if not all(whole_values(cells, 2) in ({0, 1}, {-1, 1}) for cells in columns[:inputs]):
        return 0
    bits = [[cell != cells[0] for cell in cells] for cells in columns[:inputs]]
    rows = list(zip(*bits, strict=True))
    mirrored = [row[::-1] for row in rows]  # The first input may be the one that changes fastest.
    cases = list(product((False, True), repeat=inputs))
    return inputs if cases in (rows, mirrored) else 0


class Profile:
    """Facts about one column. Each is found when first asked for, since most columns need few."""

    def __init__(self, table: Table, column: int) -> None:
        self.cells = table.columns[column]
        self.name = table.name(column)
        self.numeric = table.numeric[column]
        self.count = len(table.lines)

    @cached_property
    def tally(self) -> Counter[str]:
        """How often each value occurs. Missing ones are left out."""
        return Counter(
            {cell: times for cell, times in counts(self.cells).items() if not is_missing(cell)}
        )

    @cached_property
    def codes(self) -> set[int] | None:
        """Its whole numbers, if they are few enough to be classes."""
        most = max(3, min(MOST_WORDS, self.count // 2))
        return whole_values(self.cells, most) if self.numeric else None

    @cached_property
    def values(self) -> frozenset[object]:
        """Its few codes or words. Empty if there are many."""
        if self.numeric:
            return frozenset(self.codes or ())
        words = frozenset(map(str.casefold, self.tally))
        return words if len(words) <= MOST_WORDS else frozenset()

    @property
    def is_class_like(self) -> bool:
        """From 2 to 50 words; up to 12 whole numbers that repeat; or an even numbering up to 50."""
        kinds = len(self.values)
        if kinds < 2:
            return False
        if not self.numeric:
            return not self.has_units
        if kinds <= 12:
            return kinds < self.count
        numbers = self.codes or {0}
        is_a_numbering = min(numbers) in (0, 1) and max(numbers) - min(numbers) < kinds
        return is_a_numbering and min(self.tally.values()) * kinds * 3 >= self.count

    @property
    def is_whole(self) -> bool:
        return self.numeric and all(map(_WHOLE, self.cells[:: 1 + self.count // 50]))

    @property
    def holds_dates(self) -> bool:
        """Does it hold dates, or times of day?"""
        sample = [cell for cell in self.cells[:: 1 + self.count // 20] if not is_missing(cell)]
        return bool(sample) and all(map(_DATE, sample))

    @property
    def is_binary(self) -> bool:
        """Is it all 0 and 1, or all -1 and 1?"""
        return bool(self.codes and (self.codes <= {0, 1} or self.codes <= {-1, 1}))

    @property
    def mostly_distinct(self) -> bool:
        """Has nearly every row a value of its own?"""
        filled = self.tally.total()
        return len(self.tally) >= (0.7 * filled if filled > 6 else max(2, filled))

    @cached_property
    def whole(self) -> set[int]:
        """Its values, if they are whole numbers. Otherwise empty."""
        if not self.numeric:
            return set()
        return whole_values(self.cells, self.count) or set()

    @property
    def counts_rows(self) -> bool:
        """Is it 1, 2, 3, … or 0, 1, 2, …, in any order?"""
        if self.count < 3 or len(set(self.cells[:100])) < min(100, self.count):
            return False
        whole = self.whole
        return len(whole) == self.count == max(whole) - min(whole) + 1 and min(whole) in (0, 1)

    @property
    def rises(self) -> bool:
        """Is it whole numbers, each larger than the one above?"""
        cells = self.cells
        if not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
            return False
        return len(set(cells)) == len(cells) > 1 and list(cells) == sorted(cells, key=int)

    @property
    def in_blocks(self) -> bool:
        """Is the file sorted by it?"""
        return sum(1 for _ in groupby(self.cells)) == len(self.tally)

    @cached_property
    def digits(self) -> int:
        """How many digits a middling value has before its decimals."""
        sample = self.cells[:: 1 + self.count // 50]
        lengths = sorted(len(re.split(r"\D", cell.lstrip("+-"))[0]) for cell in sample)
        return lengths[len(lengths) // 2]

    @property
    def unrounded(self) -> bool:
        """Whole numbers that seldom repeat, and are not rounded as prices are."""
        tens = sum(value % 10 == 0 for value in self.whole)
        return 2 * tens < len(self.whole) and self.mostly_distinct

    @property
    def has_units(self) -> bool:
        """Does it hold quantities with their units, such as 70 kg or 10%, and not words?"""
        found = [MEASURE(cell) for cell in list(self.tally)[:50]]
        units = Counter(match.group(1, 3) for match in found if match)
        return bool(units) and 2 * max(units.values()) > len(found)

    @cached_property
    def holds_words(self) -> bool:
        """Words; or a few grades such as 2, 4 and more, whose word is too common to be a slip."""
        if self.numeric and len(set(self.cells[:200])) > 8:
            return False
        word_counts = [times for cell, times in self.tally.items() if not looks_numeric(cell)]
        if len(word_counts) == len(self.tally):
            return bool(word_counts) and not self.has_units
        common = bool(word_counts) and min(word_counts) >= max(5, self.count / 10)
        return common and len(self.tally) <= 6 and not any(cell[0] == "#" for cell in self.tally)

    @property
    def stray_number(self) -> str:
        """The first number in a column that is nearly all a few words."""
        if self.numeric or self.has_units or not self.values:
            return ""
        numbers = [cell for cell in self.tally if looks_numeric(cell)]
        rare = 3 * sum(self.tally[cell] for cell in numbers) < self.count
        return numbers[0] if numbers and rare else ""
