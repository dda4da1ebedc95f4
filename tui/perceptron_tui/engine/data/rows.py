"""Tables of whole numbers, with a row for each pattern.

A small table is a list of tuples. A large one is a `ByColumn`, which reads like such a list but
takes at most a fifth of the memory. `rows_of` chooses between them, so other code need not know.
"""

from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from operator import mul
from typing import Any, overload

import numpy as np
from numpy.typing import DTypeLike, NDArray

Row = tuple[int, ...]
Rows = Sequence[Row]
Column = Sequence[int]

MANY = 10_000
"""A table with more rows than this is kept by column."""
MANY_CELLS = 500_000
"""So is one with more numbers than this."""
LONG = 500
"""A column of NumPy's integers that is longer than this is packed."""
INT64 = "q"
"""The `array` module's code for signed integers of eight bytes, which are NumPy's `int64`."""
INT64_LIMIT = 2**63
"""The first number that is too large for them."""
NARROW_CODES = ("h", "i")
"""Those for two bytes and for four, which NumPy spells the same way."""
HASH_MULTIPLIER = 1_000_003
"""Any large odd number would do."""


class ByColumn(Sequence[Row]):
    """A table that stores its columns, and puts a row together when it is asked for one.

    `ByColumn([[1, 2, 3], [4, 5, 6]])` reads like `[(1, 4), (2, 5), (3, 6)]`. Given `__len__` and
    `__getitem__`, the base class `Sequence` supplies the rest, such as `in` and `reversed`.
    """

    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = [compact(column) for column in columns]

    def __len__(self) -> int:
        return len(self.columns[0])

    def __iter__(self) -> Iterator[Row]:
        return zip(*self.columns, strict=True)

    # The two overloads never run. They tell the type checker that `table[3]` is one row and
    # `table[3:5]` is a table.
    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> Rows: ...
    def __getitem__(self, index: int | slice) -> Row | Rows:
        if isinstance(index, slice):
            return rows_of([column[index] for column in self.columns])
        return tuple([column[index] for column in self.columns])

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """`np.array(table)` calls this, and so copies whole columns and makes no tuples."""
        are_packed = all(isinstance(column, array) for column in self.columns)
        if dtype is None and not are_packed:
            return np.array([np.asarray(list(column)) for column in self.columns]).T
        # Packed columns may be narrow, and sums of them would overflow.
        table = np.empty((len(self.columns), len(self)), dtype or np.int64)
        for place, column in enumerate(self.columns):
            table[place] = column
        return table.T


def compact(column: Column) -> Column:
    """A long column packed into eight bytes a number, if all fit. Any other comes back as it is."""
    if len(column) > MANY and not isinstance(column, array):
        with suppress(OverflowError):
            return array(INT64, column)
    return column


def column_of(numbers: NDArray[np.int64]) -> Column:
    """NumPy's integers as a column. A long one is packed into as few bytes as hold them."""
    if len(numbers) <= LONG:
        short: list[int] = numbers.tolist()
        return short
    largest = max(-int(numbers.min()), int(numbers.max()))
    code = next((code for code in NARROW_CODES if largest <= np.iinfo(code).max), INT64)
    return array(code, numbers.astype(code).tobytes())


def converted(column: Column, convert: Callable[[Column], list[int]]) -> Column:
    """`convert` makes a new number of each. In a packed column, it is asked once for equal ones."""
    if not isinstance(column, array) or column.typecode == INT64:
        return compact(convert(column))
    different = np.unique(column)
    new = convert(different.tolist())
    if max(map(abs, new)) >= INT64_LIMIT:
        return convert(column)
    return column_of(np.array(new, np.int64)[np.searchsorted(different, column)])


def sum_and_squares(column: Column) -> tuple[int, int]:
    """Σx and Σx²."""
    if isinstance(column, array):
        low, high = extent(column)
        if len(column) * max(-low, high) ** 2 < INT64_LIMIT:
            numbers = np.array(column, np.int64)
            return int(numbers.sum()), int(numbers @ numbers)
    return sum(column), sum(map(mul, column, column))


def repeated(value: int, count: int) -> Column:
    """A column that holds `value`, `count` times."""
    if count > MANY and abs(value) < INT64_LIMIT:
        return array(INT64, [value]) * count
    return [value] * count


def rows_of(columns: Sequence[Column]) -> Rows:
    count = len(columns[0]) if columns else 0
    if count > MANY or count * len(columns) > MANY_CELLS:
        return ByColumn(columns)
    return list(zip(*columns, strict=True))


def columns_of(rows: Rows) -> Sequence[Column]:
    if isinstance(rows, ByColumn):
        return rows.columns
    return list(zip(*rows, strict=True))


def picked(rows: Rows, indices: Sequence[int]) -> Rows:
    """The rows at `indices`, which must be in rising order, with no repeats."""
    if len(indices) == len(rows):
        return rows
    if isinstance(rows, ByColumn):
        places = np.array(indices, np.int64)
        return rows_of([_picked_from(column, places) for column in rows.columns])
    return [rows[i] for i in indices]


def _picked_from(column: Column, places: NDArray[np.int64]) -> Column:
    if isinstance(column, array):
        return array(column.typecode, np.asarray(column)[places].tobytes())
    return [column[i] for i in places.tolist()]


def hashes(rows: Rows) -> list[int]:
    """A number for each row, which equal rows share and others seldom do."""
    if not (isinstance(rows, ByColumn) and all(isinstance(c, array) for c in rows.columns)):
        return list(map(hash, rows))
    mixed = np.zeros(len(rows), np.int64)
    for column in rows.columns:
        mixed = mixed * HASH_MULTIPLIER + np.asarray(column)  # It is meant to overflow.
    numbers: list[int] = mixed.tolist()
    return numbers


def extent(column: Column) -> tuple[int, int]:
    """The smallest entry and the largest."""
    if isinstance(column, array) and len(column) > LONG:
        # NumPy reads a packed column where it lies. A list it would first have to copy.
        return int(np.min(column)), int(np.max(column))
    return min(column), max(column)
