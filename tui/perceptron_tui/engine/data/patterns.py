"""A numbered list of patterns, with exact inputs."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import gcd, lcm
from typing import NamedTuple

from perceptron_tui.engine.data.rows import (
    Column,
    Rows,
    columns_of,
    converted,
    extent,
    rows_of,
    sum_and_squares,
)
from perceptron_tui.engine.faults import Fault

Number = int | Fraction
Value = int | Fraction | float
Label = Number | str | tuple[Number, ...] | None
"""A target as the user wrote it: a number, a class name, one number per neuron, or nothing."""

MAX_UNIT = 10**50
"""The largest common denominator. Every input is multiplied by it, and long integers are slow."""
BY_HAND = 12
"""Up to this many patterns may well be an exercise."""
FEWEST_PIXELS = 25
"""Those of a picture of 5 by 5."""
_ACCENTS = re.compile("[\u0300-\u0308]")
"""The marks that Unicode's form NFKD splits from letters such as á, ñ and ü."""


class ScalingLimits(NamedTuple):
    """An input that is past any of these makes training slow, unless it is scaled."""

    large: int
    """The largest absolute value that is allowed."""
    faint: int
    """The variance must be at least 1 over this."""
    far: int
    """The square of the mean may be up to this many times the variance."""


DATA_LIMITS = ScalingLimits(large=3, faint=20, far=5)
EXERCISE_LIMITS = ScalingLimits(large=5, faint=400, far=100)
"""Looser, since a student expects to see an exercise's numbers as they were set."""


def ratio(top: int, bottom: int) -> Number:
    """top/bottom, as an `int` when it is whole, since those hash and compare much faster."""
    return Fraction(top, bottom) if top % bottom else top // bottom


def common_unit(denominators: Iterable[int]) -> int:
    """The least common denominator: 20 for quarters and tenths."""
    unit = 1
    for denominator in set(denominators):
        unit = lcm(unit, denominator)
        if unit > MAX_UNIT:
            raise Fault("denominators", "patterns")
    return unit


def in_one_unit(columns: Sequence[tuple[Column, int]]) -> tuple[Rows, int]:
    """Rows and their unit, from columns that each come with a unit.

    The halves `([1, 3], 2)` and the fifths `([1, 2], 5)` give the tenths `[(5, 2), (15, 4)], 10`.
    """
    # Trailing zeros, as in 1.0000, would only make the integers larger.
    new_unit = common_unit(unit // _shared_factor(unit, values) for values, unit in columns)
    return rows_of([_in_unit(values, unit, new_unit) for values, unit in columns]), new_unit


def _in_unit(values: Column, unit: int, new_unit: int) -> Column:
    times, over = Fraction(new_unit, unit).as_integer_ratio()
    if times == over == 1:
        return values
    return converted(values, lambda numbers: [x // over * times for x in numbers])


def _shared_factor(factor: int, values: Column) -> int:
    """The greatest common divisor of `factor` and all the values."""
    for value in values:
        if (factor := gcd(factor, value)) == 1:
            break
    return factor


def label_key(label: Label) -> tuple[int, object]:
    """What labels are sorted and compared by. Numbers come before names.

    Names that differ only in case, accents or a full stop are the same class: `Sí.` is `si`.
    """
    if not isinstance(label, str):
        return (0, label)
    decomposed = unicodedata.normalize("NFKD", label.casefold())
    return (1, _ACCENTS.sub("", decomposed).rstrip("."))


def parts_of(label: Label) -> tuple[Label, ...]:
    """A vector's numbers, or any other label as a tuple of one."""
    return label if isinstance(label, tuple) else (label,)


def _needs_scaling(column: Column, unit: int, limits: ScalingLimits) -> bool:
    low, high = extent(column)
    if max(-low, high) > limits.large * unit:
        return True
    if low == high or unit == 1 or not any(x % unit for x in column):
        return False  # A constant, or small whole numbers such as a logic gate's.
    count = len(column)
    total, squares = sum_and_squares(column)
    # To stay in integers, the variance and the mean's square are both times (count·unit)².
    variance = count * squares - total**2
    is_faint = limits.faint * variance < (count * unit) ** 2
    is_far = total**2 > limits.far * variance
    return is_faint or is_far


@dataclass(frozen=True, eq=False)
class Patterns:
    """Inputs are whole multiples of 1/`unit`, so that a long list holds no fractions.

    The inputs (0.5, 2) may be kept as the row (1, 4), with a unit of 2.
    """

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
        limits = EXERCISE_LIMITS if len(self) <= BY_HAND else DATA_LIMITS
        return any(_needs_scaling(column, self.unit, limits) for column in columns_of(self.rows))

    @cached_property
    def brightest(self) -> Number | None:
        """The largest input, if the inputs look like pixels: there are many, none is negative, and
        most of them run from 0 to over half of that."""
        if self.width < FEWEST_PIXELS:
            return None
        extents = [extent(column) for column in columns_of(self.rows)]
        largest = max(high for _, high in extents)
        spanning = sum(low == 0 and 2 * high > largest for low, high in extents)
        if min(low for low, _ in extents) < 0 or 2 * spanning <= self.width:
            return None
        return ratio(largest, self.unit)

    def spliced(self, start: int, stop: int, new: "Patterns | None" = None) -> "Patterns":
        """A copy with patterns `start` to `stop` replaced."""
        new = new or Patterns((), 1, ())
        unit = common_unit((self.unit, new.unit))
        old = self._rows_in(unit)
        added = new._rows_in(unit)
        labels = (*self.labels[:start], *new.labels, *self.labels[stop:])
        return Patterns([*old[:start], *added, *old[stop:]], unit, labels)

    def _rows_in(self, unit: int) -> Rows:
        factor = unit // self.unit
        if factor == 1:
            return self.rows
        return [tuple(x * factor for x in row) for row in self.rows]
