"""Tables of whole numbers, with a row for each pattern.

A small table is a list of tuples. A large one is a `ByColumn`, which reads like such a list but
takes a fifth of the memory. `rows_of` chooses between them, so other code need not know.
"""

from array import array
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, overload

import numpy as np
from numpy.typing import DTypeLike, NDArray

Row = tuple[int, ...]
Rows = Sequence[Row]
Column = Sequence[int]

MANY = 10_000
"""A table with more rows than this is kept by column."""
INT64 = "q"
"""The `array` module's code for signed integers of eight bytes, which are NumPy's `int64`."""
INT64_LIMIT = 2**63
"""The first number that is too large for them."""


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
        return np.array([np.asarray(column, dtype) for column in self.columns]).T


def compact(column: Column) -> Column:
    """A long column packed into eight bytes a number, if all fit. Any other comes back as it is."""
    if len(column) > MANY and not isinstance(column, array):
        with suppress(OverflowError):
            return array(INT64, column)
    return column


def repeated(value: int, count: int) -> Column:
    """A column that holds `value`, `count` times."""
    if count > MANY and abs(value) < INT64_LIMIT:
        return array(INT64, [value]) * count
    return [value] * count


def rows_of(columns: Sequence[Column]) -> Rows:
    if columns and len(columns[0]) > MANY:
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
        return rows_of([compact([column[i] for i in indices]) for column in rows.columns])
    return [rows[i] for i in indices]


def extent(column: Column) -> tuple[int, int]:
    """The smallest entry and the largest."""
    if isinstance(column, array) and len(column) > MANY:
        # NumPy reads a packed column where it lies. A list it would first have to copy.
        return int(np.min(column)), int(np.max(column))
    return min(column), max(column)
