"""Other readings of a file that are about as likely as the one that was taken."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from perceptron_tui.files.datasets import headings
from perceptron_tui.files.datasets.roles import Roles, Scales
from perceptron_tui.files.datasets.spec import DataSpec, Fact


@dataclass(frozen=True)
class Doubt:
    fact: Fact
    spec: DataSpec
    """The options that choose the other reading."""


def doubts(spec: DataSpec, scales: Scales, roles: Roles) -> Iterator[Doubt]:
    table = scales.table

    def doubt(code: str, other: DataSpec, **facts: object) -> Doubt:
        return Doubt((f"doubt_{code}", facts | {"options": spec.options_for(other)}), other)

    def numbers(*columns: int) -> tuple[str, ...]:
        return tuple(str(table.numbers[c]) for c in columns)

    for rival in roles.rivals[:2]:
        titles = [table.title(c) for c in rival]
        yield doubt("target", replace(spec, target=numbers(*rival)), columns=titles)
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
        elif not (own.numeric and target.numeric) and count >= 12 and len(target.values) > 1:
            kinds = len(target.tally)
            if len(own.values) == kinds == len(set(zip(own.cells, target.cells, strict=True))):
                yield doubt("copy", without, column=table.title(column))
    if spec.target or table.outputs is not None:
        return
    bits = all(scales.of[c].logical for c in roles.inputs)
    if bits and target.logical and not table.header and len(roles.inputs) >= max(8, count):
        yield doubt("pixel", replace(spec, target=("none",)), column=table.title(roles.targets[0]))
    wide = len(roles.inputs) >= max(6, 2 * count) and not table.header and target.numeric
    classes = len(target.values) > 2 and min(target.tally.values()) > 2
    if wide and not classes and spec.transpose is None and not table.transposed:
        facts = {"inputs": len(roles.inputs), "patterns": count}
        yield doubt("wide", replace(spec, transpose=True), **facts)
    ends = [c for c in (roles.inputs[0], roles.inputs[-1]) if len(scales.of[c].values) > 1]
    rare = [value for value, n in target.tally.items() if n == 1] if target.values else []
    settled = roles.rivals or headings.says_target(target.name) or (bits and not target.numeric)
    if rare and count >= 12 and ends and not settled and min(scales.of[ends[0]].tally.values()) > 2:
        other = replace(spec, target=numbers(ends[0]))
        yield doubt("rare", other, classes=rare, column=table.title(ends[0]))
