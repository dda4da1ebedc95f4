"""A control file, or inputs to classify, read to match the training patterns.

A few rows give little to guess from, so names and the training file's layout come first. A
column is left out only if its values bear out what it is taken for.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from perceptron_tui.engine.data.patterns import Label, label_key
from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.datasets import roles
from perceptron_tui.files.datasets.columns import Columns
from perceptron_tui.files.datasets.reading import DataSpec, Reading, read_columns, read_table
from perceptron_tui.files.datasets.table import Table, fault_at
from perceptron_tui.files.disk import blamed

Layout = tuple[list[int], list[int]]
"""The input columns, and the target columns."""


def read_companion(
    path: Path,
    names: Sequence[str],
    labels: Collection[Label],
    model: Reading | None,
    labelled: bool,
) -> Reading:
    with blamed(path):
        table = read_table(DataSpec(path))
        layouts = list(_layouts(table, names, model, labelled))
        fitting = [(i, t) for i, t in layouts if len(i) == len(names) and (t or not labelled)]
        if not fitting and labelled and any(len(inputs) == len(names) for inputs, _ in layouts):
            raise Fault("control_unlabelled")
        # A control file's classes are checked later, with a message of their own.
        usable = [(i, t) for i, t in fitting if labelled or _are_classes(table, t, labels)]
        if not usable:
            raise Fault("other_columns", found=len(table.columns), wanted=list(names))
        inputs, targets = next(
            (x for x in usable if all(table.numeric[c] for c in x[0])), usable[0]
        )
        header, wanted = _folded(table.header), _folded(names)
        if any(
            name in header and header[c] != name for name, c in zip(wanted, inputs, strict=True)
        ):
            raise fault_at(table.header_line, "other_names", found=table.header, wanted=names)
        if targets and not labelled:
            with suppress(Fault):  # New inputs need no classes, so these may be left blank.
                return read_columns(DataSpec(path), table, inputs, targets)
        try:
            return read_columns(DataSpec(path), table, inputs, targets if labelled else [])
        except Fault as fault:
            # The usual advice, to leave the column out, would act on the training file.
            fault.code = fault.code.replace("word_in_inputs", "not_a_number")
            raise


def _folded(names: Sequence[str]) -> list[str]:
    return [roles.folded(name) or name for name in names]


def _are_classes(table: Table, columns: list[int], labels: Collection[Label]) -> bool:
    if len(columns) != 1 or not table.numeric[columns[0]]:
        return True
    if not all(isinstance(label, int | str) for label in labels):
        return True
    known = set(map(label_key, labels))
    with suppress(Fault):
        return known >= set(map(label_key, Columns(table, columns, None).labels(columns[0])))
    return False


def _layouts(
    table: Table, names: Sequence[str], model: Reading | None, labelled: bool
) -> Iterator[Layout]:
    """Ways to read the columns, most trustworthy first."""
    everything, header, wanted = (
        list(range(len(table.columns))),
        _folded(table.header),
        _folded(names),
    )
    plain = [c for c in everything if c not in roles.index_columns(table, everything)]
    alike = model if model and model.width == len(everything) else None
    if len(set(wanted)) == len(wanted) and set(wanted) <= set(header):
        inputs = [header.index(name) for name in wanted]
        rest = [c for c in plain if c not in inputs]
        if len(rest) > 1:
            rest = [
                c
                for c in (alike.targets if alike else roles.target_columns(table, plain))
                if c in rest
            ]
        yield from [(inputs, rest)] if labelled else [(inputs, rest), (inputs, [])]
        return
    if alike and (labelled or set(alike.inputs) <= set(plain)):
        yield list(alike.inputs), list(alike.targets)
    yield everything, []
    if model and model.width - len(model.targets) == len(everything):
        inputs = [c - sum(target < c for target in model.targets) for c in model.inputs]
        if all(roles.carries_nothing(table, c) for c in everything if c not in inputs):
            yield inputs, []
    for free in (plain, [c for c in plain if c not in roles.bias_columns(table, plain)]):
        yield free, []
        if len(free) > len(names):
            targets = roles.target_columns(table, free)
            yield [c for c in free if c not in targets], targets
