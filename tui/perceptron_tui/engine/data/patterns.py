"""A numbered list of patterns, with exact inputs."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import gcd, lcm
from operator import mul

from perceptron_tui.engine.data.rows import Column, Rows, columns_of, compact, extent, rows_of
from perceptron_tui.engine.faults import Fault

Number = int | Fraction
Value = int | Fraction | float
Label = Number | str | tuple[Number, ...] | None
"""A target as the user wrote it: a number, a class name, one number per neuron, or nothing."""

MAX_UNIT = 10**50
BY_HAND = 12
"""Up to this many patterns may well be an exercise."""


def ratio(top: int, bottom: int) -> Number:
    """top/bottom, as an `int` when it is whole, since those hash and compare much faster."""
    return Fraction(top, bottom) if top % bottom else top // bottom


def common_unit(denominators: Iterable[int]) -> int:
    unit = 1
    for denominator in set(denominators):
        unit = lcm(unit, denominator)
        if unit > MAX_UNIT:
            raise Fault("denominators", "patterns")
    return unit


def in_one_unit(columns: Sequence[tuple[Column, int]]) -> tuple[Rows, int]:
    """Rows and their unit, from columns that are each in whole multiples of 1/its own."""
    # Trailing zeros, as in 1.0000, would only make the integers larger.
    unit = common_unit(own // _shared_factor(own, values) for values, own in columns)
    return rows_of([_in_unit(values, own, unit) for values, own in columns]), unit


def _in_unit(values: Column, own: int, unit: int) -> Column:
    times, over = Fraction(unit, own).as_integer_ratio()
    if over > 1:
        values = compact([x // over for x in values])
    return compact([x * times for x in values]) if times > 1 else values


def _shared_factor(factor: int, values: Column) -> int:
    for value in values:
        if (factor := gcd(factor, value)) == 1:
            break
    return factor


def label_key(label: Label) -> tuple[int, object]:
    """Sorts labels. Names that differ only in case, accents or a full stop are the same class."""
    if not isinstance(label, str):
        return (0, label)
    return (
        1,
        re.sub("[\u0300-\u0308]", "", unicodedata.normalize("NFKD", label.casefold())).rstrip("."),
    )


@dataclass(frozen=True, eq=False)
class Patterns:
    """Inputs are whole multiples of 1/`unit`, so that a long list holds no fractions."""

    rows: Rows
    unit: int
    labels: Sequence[Label]

    @classmethod
    def of(cls, inputs: Sequence[Sequence[Number]], labels: Iterable[Label]) -> "Patterns":
        unit = common_unit(x.denominator for row in inputs for x in row)
        rows = [tuple(x.numerator * (unit // x.denominator) for x in row) for row in inputs]
        return cls(rows, unit, tuple(labels))

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    def inputs(self, index: int) -> tuple[Number, ...]:
        return tuple(ratio(x, self.unit) for x in self.rows[index])

    @cached_property
    def sizes(self) -> dict[Label, int]:
        """How many patterns have each label, in sorted order. Empty if there are no labels."""
        counts = Counter(self.labels)
        counts.pop(None, None)
        return {label: counts[label] for label in sorted(counts, key=label_key)}

    @cached_property
    def need_scaling(self) -> bool:
        """Is some input large, or tiny, or far from 0 for how little it varies?"""
        count, unit = len(self), self.unit
        for column in columns_of(self.rows):
            low, high = extent(column)
            if max(-low, high) > (5 if count <= BY_HAND else 3) * unit:
                return True
            if low == high or not any(x % unit for x in column):
                continue
            total = sum(column)
            spread = count * sum(map(mul, column, column)) - total * total  # (count·deviation)²
            faint, far = (400, 100) if count <= BY_HAND else (20, 5)
            if faint * spread < (count * unit) ** 2 or total * total > far * spread:
                return True
        return False

    def spliced(self, start: int, stop: int, new: "Patterns | None" = None) -> "Patterns":
        """A copy with patterns `start` to `stop` replaced."""
        new = new or Patterns((), 1, ())
        unit = common_unit((self.unit, new.unit))
        old, added = self._rows_in(unit), new._rows_in(unit)
        labels = (*self.labels[:start], *new.labels, *self.labels[stop:])
        return Patterns([*old[:start], *added, *old[stop:]], unit, labels)

    def _rows_in(self, unit: int) -> Rows:
        factor = unit // self.unit
        return self.rows if factor == 1 else [tuple(x * factor for x in r) for r in self.rows]
