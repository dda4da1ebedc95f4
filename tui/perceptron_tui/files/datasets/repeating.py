"""The columns of a large table whose cells repeat, as pixels do.

Each different cell is kept once, and a column holds two-byte codes for them. So 60,000 pictures
fit in memory, and whatever is asked of a column's cells need be asked only of the different ones.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import compress, count
from typing import overload

import numpy as np
from numpy.typing import NDArray

MOST_CODES = 2**16
FEWEST_CELLS = 100_000
"""A smaller table is read quickly enough as it is."""
FEWEST_COLUMNS = 12
"""A narrower one is within `limits.CELLS` whatever its length, and gains little."""


class RepeatingColumn(Sequence[str]):
    """It reads like a tuple: the codes [1, 0, 1] of the texts ["a", "b"] are ("b", "a", "b")."""

    def __init__(self, codes: NDArray[np.uint16], texts: Sequence[str]) -> None:
        self._codes = codes
        self._texts = texts

    def __len__(self) -> int:
        return len(self._codes)

    def __iter__(self) -> Iterator[str]:
        return map(self._texts.__getitem__, self._codes.data)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[str, ...]: ...
    def __getitem__(self, index: int | slice) -> str | tuple[str, ...]:
        if isinstance(index, slice):
            return tuple([self._texts[code] for code in self._codes[index].tolist()])
        return self._texts[int(self._codes[index])]

    @cached_property
    def _counts_by_code(self) -> dict[int, int]:
        """In the order in which they first occur."""
        codes, first_rows, counts = np.unique(self._codes, return_index=True, return_counts=True)
        order = np.argsort(first_rows)
        return dict(zip(codes[order].tolist(), counts[order].tolist(), strict=True))

    def counts(self) -> dict[str, int]:
        return {self._texts[code]: times for code, times in self._counts_by_code.items()}

    def only(self, kept: NDArray[np.bool_]) -> "RepeatingColumn":
        return RepeatingColumn(self._codes[kept], self._texts)

    def spread(self, numbers: NDArray[np.int64]) -> NDArray[np.int64]:
        """A number for each row, from one for each of the cells in `counts`."""
        by_code = np.zeros(len(self._texts), np.int64)
        by_code[list(self._counts_by_code)] = numbers
        return by_code[self._codes]


def columns_of_cells(rows: Sequence[Sequence[str]]) -> list[Sequence[str]]:
    """The columns of rows that have one width."""
    width = len(rows[0])
    if len(rows) * width < FEWEST_CELLS or width < FEWEST_COLUMNS:
        return list(zip(*rows, strict=True))
    code_of: dict[str, int] = defaultdict(count().__next__)  # A new cell gets the next number.
    codes = np.empty((len(rows), width), np.uint16)
    for number, cells in enumerate(rows):
        if len(code_of) + width > MOST_CODES:
            return list(zip(*rows, strict=True))
        codes[number] = np.fromiter(map(code_of.__getitem__, cells), np.uint16, width)
    texts = list(code_of)
    return [RepeatingColumn(column, texts) for column in np.ascontiguousarray(codes.T)]


def only_kept(cells: Sequence[str], kept: NDArray[np.bool_]) -> Sequence[str]:
    if isinstance(cells, RepeatingColumn):
        return cells.only(kept)
    return tuple(compress(cells, kept.tolist()))


def counts(cells: Sequence[str]) -> Mapping[str, int]:
    """How often each cell occurs, in the order in which they first do."""
    return cells.counts() if isinstance(cells, RepeatingColumn) else Counter(cells)


def abridged(cells: Sequence[str]) -> Sequence[str]:
    """Every different cell, in order. Repeats are left out where that costs nothing."""
    return list(cells.counts()) if isinstance(cells, RepeatingColumn) else cells
