"""From the user's patterns to what the neuron sees: split, scaled, with x0 and any products."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from math import isqrt, lcm, prod
from operator import mul
from typing import Any

import numpy as np

from perceptron_tui.engine.data.exact_text import last_place, significant
from perceptron_tui.engine.data.patterns import Number, Patterns, ratio
from perceptron_tui.engine.data.rows import (
    ByColumn,
    Column,
    Rows,
    columns_of,
    compact,
    converted,
    extent,
    picked,
    repeated,
    rows_of,
    sum_and_squares,
)
from perceptron_tui.engine.data.targets import Coding
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.rng import shuffle, stream

ROUNDING_SCALES = ("standard", "minmax")
"""These scalings round the inputs, so that they can be checked by hand."""
SCALED_UNIT = 10_000
"""They round to 4 decimals."""
ROOT_UNIT = 10**15
"""A square root is seldom exact. It is taken to 15 decimals, about what a double would keep."""
LOSSLESS_DIGITS = 3
"""The `lossless` scaling uses short numbers, as in (x - 5.84)·1.21."""


@dataclass(frozen=True, eq=False)
class Sample:
    """Patterns as a neuron sees them.

    Rows are (x0, x1, …), in whole multiples of 1/`unit`: if that is 10, (10, 25) is (1, 2.5).
    """

    rows: Rows
    unit: int
    numbers: Sequence[int] = ()
    """Each pattern's number in the user's list, from 1."""
    classes: Sequence[int] = ()
    targets: Sequence[tuple[Number, ...]] = ()
    source: Patterns | None = None
    """The list that `numbers` are of."""
    derived: dict[object, Any] = field(default_factory=dict)
    """Other forms of these rows, kept here so that they live exactly as long as the sample."""

    def __len__(self) -> int:
        return len(self.rows)

    def x(self, index: int) -> tuple[Number, ...]:
        return tuple(ratio(x, self.unit) for x in self.rows[index])

    def as_given(self) -> Patterns:
        """These patterns as they were before any scaling."""
        assert self.source
        source = self.source
        indices = [number - 1 for number in self.numbers]
        labels = [source.labels[i] for i in indices]
        return Patterns(picked(source.rows, indices), source.unit, labels)

    @cached_property
    def extents(self) -> list[tuple[int, int]]:
        """Each column's smallest and largest entry."""
        return list(map(extent, columns_of(self.rows)))

    @cached_property
    def peaks(self) -> list[int]:
        """Each column's largest absolute value."""
        return [max(-low, high) for low, high in self.extents]

    @cached_property
    def peak(self) -> int:
        return max(self.peaks)

    @cached_property
    def reach(self) -> int:
        """No row's absolute values add up to more than this."""
        return sum(self.peaks)

    @cached_property
    def squared_lengths(self) -> tuple[float, float]:
        """The sum of the patterns' squared lengths, and the largest of them. Never 0."""
        lengths: list[float]
        if isinstance(self.rows, ByColumn):  # Doubles are near enough, and far quicker.
            totals = np.zeros(len(self))
            for column in self.rows.columns:
                totals += np.array(column, float) ** 2
            lengths = totals.tolist()
        else:
            lengths = [sum(map(mul, row, row)) for row in self.rows]
        return sum(lengths) / self.unit**2 or 1.0, max(lengths) / self.unit**2 or 1.0


@dataclass(frozen=True)
class Recipe:
    """How any inputs, old or new, become a neuron's inputs."""

    bias: int
    products: tuple[tuple[int, ...], ...]
    scaling: tuple[tuple[Fraction, Fraction], ...]
    """For each input, (centre, spread): it becomes (x - centre)/spread."""
    rounded_to: int | None = None
    """Scaled inputs are rounded to multiples of 1/this. With `None` they are exact."""

    def apply(self, rows: Rows, unit: int) -> tuple[Rows, int]:
        """Scale the inputs, then add x0 and the products. Returns the new rows and their unit."""
        if not self.scaling:
            return self.extend(rows, unit)
        new_unit = self.rounded_to or self._exact_unit(unit)
        scaled = [
            _scaled(column, unit, new_unit, centre, spread)
            for column, (centre, spread) in zip(columns_of(rows), self.scaling, strict=True)
        ]
        return self.extend(rows_of(scaled), new_unit)

    def _exact_unit(self, unit: int) -> int:
        """A unit in which every scaled input is a whole number, with no rounding."""
        denominators = []
        for centre, spread in self.scaling:
            denominators.append((centre / spread).denominator)
            denominators.append((Fraction(1, unit) / spread).denominator)
        return lcm(*denominators)

    def extend(self, rows: Rows, unit: int) -> tuple[Rows, int]:
        """Add x0 and the products to inputs that need no scaling."""
        columns = columns_of(rows)
        # A product of two inputs in tenths is in hundredths, and all columns must share a unit.
        most_factors = max(map(len, self.products), default=1)
        new_unit = unit**most_factors

        def product_of(factors: Sequence[int]) -> Column:
            """The inputs at those indices multiplied together, in the new unit."""
            times = new_unit // unit ** len(factors)
            if len(factors) == 1 and times == 1:
                return columns[factors[0]]
            factor_columns = [columns[i] for i in factors]
            return compact([times * prod(values) for values in zip(*factor_columns, strict=True)])

        x0 = repeated(self.bias * new_unit, len(rows))
        inputs = [product_of([i]) for i in range(len(columns))]
        products = [product_of(factors) for factors in self.products]
        return rows_of([x0, *inputs, *products]), new_unit


def _scaled(column: Column, unit: int, new_unit: int, centre: Fraction, spread: Fraction) -> Column:
    """(x - centre)/spread for each x, as the nearest whole multiple of 1/`new_unit`."""
    gain = new_unit / (spread * unit)
    shift = new_unit * centre / spread
    if gain == 1 and shift == 0:  # Only the unit changes.
        return column
    # Fractions are slow, so x·gain - shift is written as top/bottom, in integers.
    half = gain.denominator * shift.denominator
    bottom = 2 * half
    times = int(gain * bottom)
    minus = int(shift * bottom)

    def nearest(numbers: Column) -> list[int]:
        tops = (x * times - minus for x in numbers)
        # Halves round away from zero, as they do by hand.
        return [(top + half) // bottom if top >= 0 else -((half - top) // bottom) for top in tops]

    return converted(column, nearest)


def _scaling(rows: Rows, unit: int, scale: str) -> tuple[tuple[Fraction, Fraction], ...]:
    """Each input's centre and spread."""
    if scale == "none":
        return ()
    columns = columns_of(rows)
    if scale == "pixels":
        largest = max(max(-low, high) for low, high in map(extent, columns))
        return ((Fraction(0), Fraction(largest, unit) or Fraction(1)),) * len(columns)
    return tuple(_centre_and_spread(column, unit, scale) for column in columns)


def _centre_and_spread(column: Column, unit: int, scale: str) -> tuple[Fraction, Fraction]:
    """How to scale one input. One that never varies gets a spread of 1."""
    if scale == "minmax":
        low, high = extent(column)
        spread = Fraction(high - low, unit)
        return Fraction(low, unit), spread or Fraction(1)
    mean, deviation = _mean_and_deviation(column, unit)
    if deviation == 0:
        return mean, Fraction(1)
    if scale == "standard":
        return mean, deviation
    # Round the centre and the factor, and the inputs themselves need no rounding.
    step = last_place(deviation, LOSSLESS_DIGITS)
    return round(mean / step) * step, 1 / significant(1 / deviation, LOSSLESS_DIGITS)


def _mean_and_deviation(column: Column, unit: int) -> tuple[Fraction, Fraction]:
    count = len(column)
    total, squares = sum_and_squares(column)
    # n·Σx² - (Σx)² is the square of n times the standard deviation.
    root = isqrt((count * squares - total**2) * ROOT_UNIT**2)
    return Fraction(total, count * unit), Fraction(root, count * unit * ROOT_UNIT)


def _control_indices(groups: Sequence[Sequence[int]], share: Number, seed: int) -> set[int]:
    """Draw a share of each group for the control sample, always leaving one of it to train on."""
    key = stream(seed, "split")
    drawn: set[int] = set()
    for index, group in enumerate(groups):
        order = [0] * len(group)
        shuffle(order, key, index)
        count = min(int(share * len(group) + Fraction(1, 2)), len(group) - 1)
        drawn.update(group[place] for place in order[:count])
    if not drawn:
        raise Fault("control_empty", "control")
    return drawn


def _kept(patterns: Patterns, coding: Coding) -> Sequence[int]:
    """The indices of the patterns whose class has not been left out."""
    if not coding.dropped:
        return range(len(patterns))
    return [i for i, label in enumerate(patterns.labels) if label not in coding.dropped]


def split(
    patterns: Patterns, coding: Coding, control: Number | Patterns | None, seed: int
) -> tuple[Sequence[int], Sequence[int]]:
    """The indices of the patterns that are trained on, and of those that a share holds out."""
    kept = _kept(patterns, coding)
    if not control or isinstance(control, Patterns):
        return kept, []
    groups = defaultdict(list)
    for i in kept:
        groups[patterns.labels[i] if coding.graded else None].append(i)
    drawn = _control_indices(list(groups.values()), control, seed)
    return [i for i in kept if i not in drawn], sorted(drawn)


@lru_cache(maxsize=4)
def trained_on(
    patterns: Patterns, coding: Coding, control: Number | Patterns | None, seed: int
) -> Patterns:
    """The patterns that are not held out. Defaults come from these alone, so control stays fair."""
    training, _ = split(patterns, coding, control, seed)
    if len(training) == len(patterns):
        return patterns
    labels = [patterns.labels[i] for i in training]
    return Patterns(picked(patterns.rows, training), patterns.unit, labels)


@lru_cache(maxsize=4)
def make_samples(
    patterns: Patterns,
    coding: Coding,
    control: Number | Patterns | None,
    seed: int,
    scale: str,
    bias: int,
    products: tuple[tuple[int, ...], ...],
) -> tuple[Recipe, Sample, Sample | None]:
    """The recipe, the training sample and the control sample."""

    def sample(source: Patterns, indices: Sequence[int], rows: Rows) -> Sample:
        numbers: Sequence[int]
        if len(indices) == len(source):
            labels = source.labels
            numbers = range(1, len(source) + 1)
        else:
            labels = [source.labels[i] for i in indices]
            numbers = [i + 1 for i in indices]
        classes = {label: coding.class_of(label) for label in set(labels)}
        targets = {label: coding.target_of(label) for label in classes}
        inputs, unit = recipe.apply(rows, source.unit)
        return Sample(
            rows=inputs,
            unit=unit,
            numbers=numbers,
            classes=[classes[label] for label in labels],
            targets=[targets[label] for label in labels],
            source=source,
        )

    training, held = split(patterns, coding, control, seed)
    source = patterns
    if isinstance(control, Patterns):
        if control.width != patterns.width:
            raise Fault("other_width", "control", found=control.width, wanted=patterns.width)
        held = _kept(control, coding)
        source = control

    rows = picked(patterns.rows, training)
    scaling = _scaling(rows, patterns.unit, scale)
    recipe = Recipe(bias, products, scaling, SCALED_UNIT if scale in ROUNDING_SCALES else None)
    training_sample = sample(patterns, training, rows)
    control_sample = sample(source, held, picked(source.rows, held)) if held else None
    return recipe, training_sample, control_sample
