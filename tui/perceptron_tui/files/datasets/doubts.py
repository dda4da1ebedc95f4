"""Other readings of a file that are about as likely as the one that was taken."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from perceptron_tui.engine.data.patterns import Patterns
from perceptron_tui.files.datasets import headings
from perceptron_tui.files.datasets.profiles import truth_table_inputs
from perceptron_tui.files.datasets.roles import Roles, Scales
from perceptron_tui.files.datasets.spec import DataSpec, Fact


@dataclass(frozen=True)
class Doubt:
    fact: Fact
    spec: DataSpec | None
    """The options that choose the other reading. `None` if only editing the file can."""


def doubts(spec: DataSpec, scales: Scales, roles: Roles, patterns: Patterns) -> list[Doubt]:
    found = list(_other_readings(spec, scales, roles))
    sizes = patterns.sizes
    lone = [label for label, size in sizes.items() if size == 1]
    common = sum(size > 2 for size in sizes.values())
    named = all(isinstance(label, str) for label in sizes)
    classes = named or (len(sizes) <= 5 and all(isinstance(label, int) for label in sizes))
    told = any(own.fact[0] == "doubt_rare" for own in found)
    if classes and not told and common >= max(2, len(lone), len(sizes) - len(lone)):
        for label in lone[:3]:
            facts = {"label": label, "pattern": patterns.labels.index(label) + 1}
            found.append(Doubt(("doubt_lone", dict(facts)), None))
    return found


def _lies_sideways(scales: Scales, roles: Roles) -> bool:
    """Is it a truth table when turned, or wider than long and all of one class?"""
    table = scales.table
    if table.header or table.picture or not 2 <= len(table.lines) < min(12, len(table.columns)):
        return False
    alike = len(roles.targets) == 1 and len(scales.of[roles.targets[0]].tally) == 1
    rows = list(zip(*table.columns, strict=True))
    return all(table.numeric) and (alike or truth_table_inputs(rows) > 0)


def _is_serial(scales: Scales, column: int, inputs: list[int]) -> bool:
    """Are its numbers long, close together and far larger than the other inputs?"""
    own = scales.of[column]
    if column != inputs[0] or not own.numeric or own.size < 4 or own.count < 5:
        return False
    dwarfs = bool(inputs[1:]) and all(own.size >= 3 + scales.of[c].size for c in inputs[1:])
    return dwarfs and own.unrounded and max(own.whole) < 2 * min(own.whole)


def _other_readings(spec: DataSpec, scales: Scales, roles: Roles) -> Iterator[Doubt]:
    table = scales.table

    def doubt(code: str, other: DataSpec, **facts: object) -> Doubt:
        return Doubt((f"doubt_{code}", facts | {"options": spec.options_for(other)}), other)

    def numbers(*columns: int) -> tuple[str, ...]:
        return tuple(str(table.numbers[c]) for c in columns)

    turnable = spec.transpose is None and not (spec.target or table.transposed)
    if turnable and table.outputs is None and _lies_sideways(scales, roles):
        yield doubt("sideways", replace(spec, transpose=True))
        return
    for rival in roles.rivals[:2]:
        titles = [table.title(c) for c in rival]
        code = "targets" if len(rival) > 1 else "target"
        yield doubt(code, replace(spec, target=numbers(*rival)), columns=titles)
    if table.picture or len(roles.targets) != 1:
        return
    target, count = scales.of[roles.targets[0]], len(table.lines)
    for column in roles.inputs:
        own = scales.of[column]
        if str(table.numbers[column]) in spec.keep or own.name in spec.keep:
            continue
        without = replace(spec, ignore=(*spec.ignore, *numbers(column)))
        if column == roles.inputs[0] and own.counts_rows and not headings.says_input(own.name):
            if count > 4:
                yield doubt("counter", without, column=table.title(column))
        elif _is_serial(scales, column, roles.inputs) and not headings.says_input(own.name):
            yield doubt("serial", without, column=table.title(column))
        elif not (own.numeric and target.numeric) and count >= 12 and len(target.values) > 1:
            kinds = len(target.tally)
            if len(own.values) == kinds == len(set(zip(own.cells, target.cells, strict=True))):
                yield doubt("copy", without, column=table.title(column))
    if spec.target or table.outputs is not None:
        return
    bits = all(scales.of[c].logical for c in roles.inputs)
    if not (bits or target.numeric) and len(target.tally) == count > 3 and len(roles.inputs) > 1:
        without = replace(spec, ignore=(*spec.ignore, *numbers(*roles.targets)))
        yield doubt("names", without, column=table.title(roles.targets[0]))
    if bits and target.logical and not table.header and len(roles.inputs) >= max(8, count):
        yield doubt("pixel", replace(spec, target=("none",)), column=table.title(roles.targets[0]))
    wide = len(roles.inputs) >= max(6, 2 * count) and not table.header and target.numeric
    classes = len(target.values) > 2 and min(target.tally.values()) > 2
    if wide and not classes and turnable:
        facts = {"inputs": len(roles.inputs), "patterns": count}
        yield doubt("wide", replace(spec, transpose=True), **facts)
    ends = [c for c in (roles.inputs[0], roles.inputs[-1]) if len(scales.of[c].values) > 1]
    rare = [value for value, n in target.tally.items() if n == 1] if target.values else []
    settled = roles.rivals or headings.says_target(target.name) or (bits and not target.numeric)
    if rare and count >= 12 and ends and not settled and min(scales.of[ends[0]].tally.values()) > 2:
        other = replace(spec, target=numbers(ends[0]))
        yield doubt("rare", other, classes=rare, column=table.title(ends[0]))
