"""Rows of whole numbers. A few are a list of tuples; many are kept by column, which takes a fifth
of the memory and which NumPy reads at once."""

from array import array
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, overload

Rows = Sequence[tuple[int, ...]]
Column = Sequence[int]
MANY = 10_000


class ByColumn(Rows):
    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = list(map(compact, columns))

    def __len__(self) -> int:
        return len(self.columns[0])

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        return zip(*self.columns, strict=True)

    @overload
    def __getitem__(self, index: int) -> tuple[int, ...]: ...
    @overload
    def __getitem__(self, index: slice) -> Rows: ...
    def __getitem__(self, index: Any) -> Any:
        own = [column[index] for column in self.columns]
        return rows_of(own) if isinstance(index, slice) else tuple(own)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy as np

        return np.array([np.asarray(column, dtype) for column in self.columns]).T


def compact(column: Column) -> Column:
    """In eight bytes a number, if they are many and all fit."""
    if len(column) > MANY and not isinstance(column, array):
        with suppress(OverflowError):
            return array("q", column)
    return column


def repeated(value: int, count: int) -> Column:
    return array("q", [value]) * count if count > MANY and abs(value) < 2**63 else [value] * count


def rows_of(columns: Sequence[Column]) -> Rows:
    many = columns and len(columns[0]) > MANY
    return ByColumn(columns) if many else list(zip(*columns, strict=True))


def columns_of(rows: Rows) -> Sequence[Column]:
    return rows.columns if isinstance(rows, ByColumn) else list(zip(*rows, strict=True))


def picked(rows: Rows, indices: Sequence[int]) -> Rows:
    """Those at rising `indices`."""
    if len(indices) == len(rows):
        return rows
    if isinstance(rows, ByColumn):
        return rows_of([compact([column[i] for i in indices]) for column in rows.columns])
    return [rows[i] for i in indices]


def extent(column: Column) -> tuple[int, int]:
    """The smallest entry and the largest."""
    if len(column) <= MANY or not isinstance(column, array):
        return min(column), max(column)
    import numpy as np

    return int(np.min(column)), int(np.max(column))
