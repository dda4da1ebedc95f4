"""From the user's patterns to what the neuron sees: split, scaled, with x0 and any products."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import starmap
from math import floor, isqrt, lcm, log10, prod
from operator import mul
from typing import Any

from perceptron_tui.engine.data.exact_text import significant
from perceptron_tui.engine.data.patterns import Number, Patterns, ratio
from perceptron_tui.engine.data.rows import (
    Column,
    Rows,
    columns_of,
    compact,
    extent,
    picked,
    repeated,
    rows_of,
)
from perceptron_tui.engine.data.targets import Coding
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.rng import shuffle, stream

ROUNDING, SCALED_UNIT = ("standard", "minmax"), 10_000
"""These scalings round to 4 decimals, so that inputs can be checked by hand."""


@dataclass(frozen=True, eq=False)
class Sample:
    """Rows are (x0, x1, …), in whole multiples of 1/`unit`."""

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
        source, indices = self.source, [number - 1 for number in self.numbers]
        labels = [source.labels[i] for i in indices]
        return Patterns(picked(source.rows, indices), source.unit, labels)

    @cached_property
    def floats(self) -> list[list[float]]:
        unit = self.unit
        return [[x / unit for x in row] for row in self.rows]

    @cached_property
    def float_targets(self) -> list[list[float]]:
        return [[float(value) for value in target] for target in self.targets]

    @cached_property
    def extents(self) -> list[tuple[int, int]]:
        """Each column's smallest and largest entry."""
        return list(map(extent, columns_of(self.rows)))

    @cached_property
    def peaks(self) -> list[int]:
        return [max(-low, high) for low, high in self.extents]

    @cached_property
    def peak(self) -> int:
        return max(self.peaks)

    @cached_property
    def reach(self) -> int:
        return sum(self.peaks)

    @cached_property
    def energy(self) -> tuple[float, float]:
        """The sum of the patterns' squared lengths, and the largest of them. Never 0."""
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
        if self.scaling:
            columns = zip(columns_of(rows), self.scaling, strict=True)
            new_unit = self.rounded_to or self._exact_unit(unit)
            scaled = [compact(_scaled(column, unit, new_unit, *by)) for column, by in columns]
            rows, unit = rows_of(scaled), new_unit
        return self.extend(rows, unit)

    def _exact_unit(self, unit: int) -> int:
        parts = (
            top / spread for centre, spread in self.scaling for top in (centre, Fraction(1, unit))
        )
        return lcm(*(part.denominator for part in parts))

    def extend(self, rows: Rows, unit: int) -> tuple[Rows, int]:
        """Add x0 and the products to inputs that need no scaling."""
        columns = columns_of(rows)
        lift = unit ** (max(map(len, self.products), default=1) - 1)

        def term(*factors: int) -> Column:
            """Those inputs multiplied together, in the new unit."""
            times = lift * unit // unit ** len(factors)
            if times == len(factors) == 1:
                return columns[factors[0]]
            own = zip(*(columns[i] for i in factors), strict=True)
            return compact([times * prod(values) for values in own])

        x0 = repeated(self.bias * unit * lift, len(rows))
        terms = [x0, *map(term, range(len(columns))), *starmap(term, self.products)]
        return rows_of(terms), unit * lift


def _scaled(
    column: Column, unit: int, new_unit: int, centre: Fraction, spread: Fraction
) -> list[int]:
    gain, shift = new_unit / (spread * unit), new_unit * centre / spread
    bottom = gain.denominator * shift.denominator
    times, minus = int(2 * gain * bottom), int(2 * shift * bottom)
    # Halves round away from zero, as they do by hand.
    return [
        (top + bottom) // (2 * bottom) if top >= 0 else -((bottom - top) // (2 * bottom))
        for top in (x * times - minus for x in column)
    ]


def _fit(column: Column, unit: int, scale: str) -> tuple[Fraction, Fraction]:
    if scale == "minmax":
        low, high = extent(column)
        return Fraction(low, unit), Fraction(high - low or unit, unit)
    count, total, digits = len(column), sum(column), 10**15
    root = isqrt((count * sum(map(mul, column, column)) - total * total) * digits * digits)
    mean, deviation = Fraction(total, count * unit), Fraction(root, count * unit * digits)
    if scale == "standard" or not deviation:
        return mean, deviation or Fraction(1)
    # Round the centre and the factor, and the inputs themselves need no rounding.
    step = Fraction(10) ** (floor(log10(deviation)) - 2)
    return round(mean / step) * step, 1 / significant(1 / deviation, 3)


def _control_indices(groups: Sequence[Sequence[int]], share: Number, seed: int) -> set[int]:
    """A share of each group, always leaving one of it to train on."""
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
    """They alone may decide any default."""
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
        whole = len(indices) == len(source)
        labels = source.labels if whole else [source.labels[i] for i in indices]
        classes = {label: coding.class_of(label) for label in set(labels)}
        targets = {label: coding.target_of(label) for label in classes}
        return Sample(
            *recipe.apply(rows, source.unit),
            range(1, len(source) + 1) if whole else [i + 1 for i in indices],
            [classes[label] for label in labels],
            [targets[label] for label in labels],
            source,
        )

    training, held = split(patterns, coding, control, seed)
    source = patterns
    if isinstance(control, Patterns):
        if control.width != patterns.width:
            raise Fault("other_width", "control", found=control.width, wanted=patterns.width)
        held, source = _kept(control, coding), control

    rows = picked(patterns.rows, training)
    columns = columns_of(rows) if scale != "none" else ()
    scaling = tuple(_fit(column, patterns.unit, scale) for column in columns)
    recipe = Recipe(bias, products, scaling, SCALED_UNIT if scale in ROUNDING else None)
    own = sample(patterns, training, rows)
    return recipe, own, sample(source, held, picked(source.rows, held)) if held else None
