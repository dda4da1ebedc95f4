"""What is odd about a reading that is still much the likeliest. It is said, but not asked."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from perceptron_tui.engine.data.patterns import Patterns
from perceptron_tui.files.datasets import headings
from perceptron_tui.files.datasets.profiles import Profile
from perceptron_tui.files.datasets.roles import ColumnRoles, Roles
from perceptron_tui.files.datasets.spec import DataSpec, Fact


@dataclass(frozen=True)
class Doubt:
    fact: Fact
    spec: DataSpec | None
    """The options that choose the other reading. `None` if only editing the file can."""


def doubts(spec: DataSpec, columns: ColumnRoles, roles: Roles, patterns: Patterns) -> list[Doubt]:
    found = list(_lone_classes(patterns))
    if len(roles.targets) == 1 and not columns.table.picture:
        found = [*_about_inputs(spec, columns, roles), *_about_layout(spec, columns, roles), *found]
    return found


def _doubt(code: str, spec: DataSpec, other: DataSpec, **facts: object) -> Doubt:
    return Doubt((f"doubt_{code}", facts | {"options": spec.options_for(other)}), other)


def _lone_classes(patterns: Patterns) -> Iterator[Doubt]:
    """A class of one pattern, among classes of many, may be a slip of the keys."""
    sizes = patterns.sizes
    lone = [label for label, size in sizes.items() if size == 1]
    common = sum(size > 2 for size in sizes.values())
    named = all(isinstance(label, str) for label in sizes)
    are_classes = named or (len(sizes) <= 5 and all(isinstance(label, int) for label in sizes))
    if are_classes and common >= max(2, len(lone), len(sizes) - len(lone)):
        for label in lone[:3]:
            pattern = patterns.labels.index(label) + 1
            yield Doubt(("doubt_lone", {"label": label, "pattern": pattern}), None)


def _about_inputs(spec: DataSpec, columns: ColumnRoles, roles: Roles) -> Iterator[Doubt]:
    """Inputs that may only number the rows, or give the class away."""
    table = columns.table
    target = columns.profiles[roles.targets[0]]
    for column in roles.inputs:
        profile = columns.profiles[column]
        number = str(table.numbers[column])
        if number in spec.keep or profile.name in spec.keep:
            continue
        without = replace(spec, ignore=(*spec.ignore, number))
        is_first = column == roles.inputs[0] and not headings.says_input(profile.name)
        if is_first and profile.counts_rows:
            if profile.count > 4:
                yield _doubt("counter", spec, without, column=table.title(column))
        elif is_first and _is_serial(columns, roles.inputs):
            yield _doubt("serial", spec, without, column=table.title(column))
        elif _copies(profile, target):
            yield _doubt("copy", spec, without, column=table.title(column))


def _copies(profile: Profile, target: Profile) -> bool:
    """Is an input the target under other names, with one value for each class?"""
    if (profile.numeric and target.numeric) or profile.count < 12:
        return False
    pairs = set(zip(profile.cells, target.cells, strict=True))
    return 1 < len(target.values) == len(profile.values) == len(pairs)


def _is_serial(columns: ColumnRoles, inputs: list[int]) -> bool:
    """Are the first input's numbers long, close together and far larger than the others?"""
    first, *others = (columns.profiles[column] for column in inputs)
    if not others or not first.numeric or first.digits < 4 or first.count < 5:
        return False
    dwarfs = all(first.digits >= 3 + other.digits for other in others)
    return dwarfs and first.unrounded and max(first.whole) < 2 * min(first.whole)


def _about_layout(spec: DataSpec, columns: ColumnRoles, roles: Roles) -> Iterator[Doubt]:
    """A target that may be the rows' names or a last pixel, and a table that may lie sideways."""
    table = columns.table
    target = columns.profiles[roles.targets[0]]
    if spec.target or table.outputs is not None:
        return
    title = table.title(roles.targets[0])
    count = len(table.lines)
    inputs = len(roles.inputs)
    bits = all(columns.profiles[c].is_binary for c in roles.inputs)
    names_each_row = not target.numeric and len(target.tally) == count > 3
    if names_each_row and not bits and inputs > 1:
        without = replace(spec, ignore=(*spec.ignore, str(table.numbers[roles.targets[0]])))
        yield _doubt("names", spec, without, column=title)
    if bits and target.is_binary and not table.header and inputs >= max(8, count):
        yield _doubt("pixel", spec, replace(spec, target=("none",)), column=title)
    wide = inputs >= max(6, 2 * count) and not table.header and target.numeric
    classes = len(target.values) > 2 and min(target.tally.values()) > 2
    if wide and not classes and spec.transpose is None and not table.transposed:
        yield _doubt("wide", spec, replace(spec, transpose=True), inputs=inputs, patterns=count)
