"""The rows and columns of a large table whose cells repeat, as pixels do.

Each different cell is kept once, and rows and columns hold two-byte codes. So 60,000 pictures
fit in memory, and whatever is asked of a column's cells need be asked only of the different ones.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import compress
from operator import eq, itemgetter
from string import digits
from struct import pack
from typing import overload

import numpy as np
from numpy.typing import NDArray

from perceptron_tui.engine import limits

EMPTY = 0
"""The code of the empty cell."""
LARGEST_NUMBER = 1023
"""Of those that are read in bulk. Every number up to the largest gets a code."""
BLOCK = 256
"""So many rows are worked on at a time, since they fit in the processor's cache."""


class TooVaried(Exception):
    """The cells do not repeat enough to be coded."""


class CodedCells(Sequence[str]):
    """It reads like a list: the codes [1, 0, 1] of the texts ["a", "b"] are b, a and b."""

    def __init__(self, codes: NDArray[np.uint16], texts: Sequence[str]) -> None:
        self.codes = codes
        self.texts = texts

    def __len__(self) -> int:
        return len(self.codes)

    def __iter__(self) -> Iterator[str]:
        return map(self.texts.__getitem__, self.codes.data)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and len(other) == len(self) and all(map(eq, self, other))

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        if isinstance(index, slice):
            return [self.texts[code] for code in self.codes[index].tolist()]
        return self.texts[int(self.codes[index])]

    @cached_property
    def _counts_by_code(self) -> dict[int, int]:
        """In the order in which they first occur."""
        counts = np.bincount(self.codes)
        first_rows = np.full(len(counts), len(self))
        np.minimum.at(first_rows, self.codes, np.arange(len(self)))
        codes = np.argsort(first_rows)[: np.count_nonzero(counts)]
        return dict(zip(codes.tolist(), counts[codes].tolist(), strict=True))

    def counts(self) -> dict[str, int]:
        return {self.texts[code]: times for code, times in self._counts_by_code.items()}

    def only(self, kept: NDArray[np.bool_]) -> "CodedCells":
        return CodedCells(self.codes[kept], self.texts)

    def spread(self, numbers: NDArray[np.int64]) -> NDArray[np.int64]:
        """A number for each row, from one for each of the cells in `counts`."""
        by_code = np.zeros(len(self.texts), np.int64)
        by_code[list(self._counts_by_code)] = numbers
        return by_code[self.codes]


class Codebook:
    """Numbers cells as it meets them. Past `limits.DIFFERENT_CELLS`, it raises `TooVaried`."""

    def __init__(self) -> None:
        self._code_of = {"": EMPTY}
        self._texts = [""]

    def coded(self, cells: Sequence[str]) -> CodedCells:
        try:
            return self._look_up(cells)
        except KeyError:
            self._add(cells)
            return self._look_up(cells)

    def coded_numbers(self, lines: Sequence[str], delimiter: str) -> list[CodedCells] | None:
        """A row for each line, if they are a table of small whole numbers. NumPy reads those
        three times as fast as they can be split and looked up."""
        text = "".join(lines).encode(errors="replace")
        if not all(map(str.strip, lines)) or text.translate(None, f"{digits}{delimiter}".encode()):
            return None
        try:
            numbers = np.loadtxt(lines, np.int32, delimiter=delimiter, ndmin=2)
        except (ValueError, OverflowError):  # A gap, or rows of different widths.
            return None
        if numbers.max() > LARGEST_NUMBER:
            return None
        every_number = [str(number) for number in range(numbers.max() + 1)]
        code_of_number = self.coded(every_number).codes
        return [CodedCells(codes, self._texts) for codes in code_of_number.take(numbers)]

    def _look_up(self, cells: Sequence[str]) -> CodedCells:
        # `itemgetter` is far quicker than a loop. It gives a tuple only for two or more keys, so
        # it is asked for an empty cell too.
        codes = itemgetter(*cells, "")(self._code_of)
        packed = pack(f"{len(codes)}H", *codes)
        return CodedCells(np.frombuffer(packed, np.uint16, len(cells)), self._texts)

    def _add(self, cells: Sequence[str]) -> None:
        for cell in cells:
            if cell not in self._code_of:
                self._code_of[cell] = len(self._texts)
                self._texts.append(cell)
        if len(self._texts) > limits.DIFFERENT_CELLS:
            raise TooVaried


def columns_of_cells(rows: Sequence[Sequence[str]]) -> list[Sequence[str]]:
    """The columns of rows that have one width. Coded rows give coded columns."""
    coded = [cells for cells in rows if isinstance(cells, CodedCells)]
    if len(coded) < len(rows):
        return list(zip(*rows, strict=True))
    by_column = np.empty((len(rows[0]), len(rows)), np.uint16)
    for first in range(0, len(rows), BLOCK):
        block = np.array([cells.codes for cells in coded[first : first + BLOCK]])
        by_column[:, first : first + BLOCK] = block.T
    return [CodedCells(codes, coded[0].texts) for codes in by_column]


def padded(cells: Sequence[str], width: int) -> Sequence[str]:
    """With empty cells added, up to that width."""
    missing = width - len(cells)
    if not missing:
        return cells
    if isinstance(cells, CodedCells):
        return CodedCells(np.pad(cells.codes, (0, missing), constant_values=EMPTY), cells.texts)
    return [*cells, *[""] * missing]


def only_kept(cells: Sequence[str], kept: NDArray[np.bool_]) -> Sequence[str]:
    if isinstance(cells, CodedCells):
        return cells.only(kept)
    return tuple(compress(cells, kept.tolist()))


def counts(cells: Sequence[str]) -> Mapping[str, int]:
    """How often each cell occurs, in the order in which they first do."""
    return cells.counts() if isinstance(cells, CodedCells) else Counter(cells)


def abridged(cells: Sequence[str]) -> Sequence[str]:
    """Every different cell, in order. Repeats are left out where that costs nothing."""
    return list(cells.counts()) if isinstance(cells, CodedCells) else cells
