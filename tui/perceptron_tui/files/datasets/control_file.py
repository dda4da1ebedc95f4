"""A control file, or inputs to classify, read to match the training patterns.

A few rows give little to guess from, so names and the training file's layout come first. A
column is left out only if its values bear out what it is taken for.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from perceptron_tui.engine.data.patterns import Label, label_key
from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.datasets.columns import Columns
from perceptron_tui.files.datasets.headings import folded
from perceptron_tui.files.datasets.problems import Preview, Problems, skipping
from perceptron_tui.files.datasets.profiles import Profile
from perceptron_tui.files.datasets.reading import Reading, read_columns
from perceptron_tui.files.datasets.roles import ColumnRoles, Roles
from perceptron_tui.files.datasets.shapes import open_grid, shaped
from perceptron_tui.files.datasets.spec import DataSpec
from perceptron_tui.files.datasets.table import Table, fault_at, is_missing
from perceptron_tui.files.disk import blamed

Layout = tuple[list[int], list[int]]
"""The input columns, and the target columns."""
_WITHOUT_IGNORING = {
    "texts_in_inputs": "not_a_number",
    "often_missing": "missing_values",
}


def read_companion(
    path: Path,
    names: Sequence[str],
    labels: Collection[Label],
    model: Reading | None,
    labelled: bool,
) -> Reading:
    """It is tried in the training file's layout, and then as it stands."""
    spec = DataSpec(path)
    known = set[str]()
    if model:
        spec = DataSpec(path, missing=model.spec.missing)
        known = {word.casefold() for code in model.codes if code for word in code.words}
        names = model.column_names if known else names
    with blamed(path):
        grid = open_grid(spec)
        like = model.picture if model else None

        def read(spec: DataSpec) -> Reading:
            table = shaped(grid, spec, like, known, model.features if model else None)
            return _matched(spec, table, names, labels, model, labelled)

        if model and model.spec.rows == 1 and not like:
            return read(replace(spec, rows=1))
        headed = any(set(_folded(names)) <= set(_folded(cells)) for _, cells in grid.rows[:5])
        if headed or not (model and model.transposed):
            return read(spec)
        try:
            return read(replace(spec, transpose=True))
        except Fault:
            with suppress(Fault):
                return read(replace(spec, transpose=False))
            raise


def _matched(
    spec: DataSpec,
    table: Table,
    names: Sequence[str],
    labels: Collection[Label],
    model: Reading | None,
    labelled: bool,
) -> Reading:
    codes = model.codes if model and any(model.codes) else (None,) * len(names)
    layouts = list(_layouts(table, names, model, labelled))
    fitting = [(i, t) for i, t in layouts if len(i) == len(names) and (t or not labelled)]
    if not fitting and labelled and any(len(inputs) == len(names) for inputs, _ in layouts):
        apart = model and model.spec.target_file
        raise Fault("control_targets_apart" if apart else "control_unlabelled")
    # A control file's classes are checked later, with a message of their own.
    usable = [
        (i, t) for i, t in fitting if labelled or table.picture or _are_classes(table, t, labels)
    ]
    if not usable and table.picture:
        raise Fault("other_width", found=len(layouts[0][0]), wanted=len(names))
    if not usable:
        raise Fault("other_columns", found=len(table.columns), wanted=list(names))

    def suits(layout: Layout) -> bool:
        return all(
            code.knows(table.columns[c][0]) if code else table.numeric[c]
            for c, code in zip(layout[0], codes, strict=True)
        )

    inputs, targets = next(filter(suits, usable), usable[0])
    header = _folded(table.header)
    wanted = _folded(names)
    if any(name in header and header[c] != name for name, c in zip(wanted, inputs, strict=True)):
        raise fault_at(table.header_line, "other_names", found=table.header, wanted=names)
    coded = {c: code for c, code in zip(inputs, codes, strict=True) if code}
    if spec.missing == "skip":
        table = skipping(table, inputs, targets if labelled else [])

    def read(roles: Roles) -> Reading:
        problems = Problems(Preview.of(table, roles))
        return read_columns(replace(spec, missing=None), table, roles, coded, problems)

    if targets and not labelled:
        with suppress(Fault):  # New inputs need no classes, so these may be left blank.
            return read(Roles(inputs, targets, {}))
    try:
        return read(Roles(inputs, targets * labelled, {}))
    except Problems as problems:
        # The usual advice, to leave the column out, would act on the training file.
        for fault in (problems, *problems.others):
            fault.code = _WITHOUT_IGNORING.get(fault.code, fault.code)
        for fault in problems.others:
            fault.at(spec.file)
        raise


def _folded(names: Sequence[str]) -> list[str]:
    return [folded(name) or name for name in names]


def _carries_nothing(own: Profile) -> bool:
    """Where the training file had a pattern's number or name, or a bias: is this one too?"""
    serial = own.size >= 5 and bool(own.whole)
    return own.rises or serial or not own.numeric or own.codes in ({1}, {-1})


def _are_classes(table: Table, columns: list[int], labels: Collection[Label]) -> bool:
    if len(columns) != 1 or not table.numeric[columns[0]]:
        return True
    if not all(isinstance(label, int | str) for label in labels):
        return True
    if any(map(is_missing, set(table.columns[columns[0]]))):
        return False
    known = set(map(label_key, labels))
    with suppress(Fault):
        return known >= set(map(label_key, Columns(table, columns, None).labels(columns[0])))
    return False


def _layouts(
    table: Table, names: Sequence[str], model: Reading | None, labelled: bool
) -> Iterator[Layout]:
    """Ways to read the columns, most trustworthy first."""
    everything = list(range(len(table.columns)))
    header = _folded(table.header)
    wanted = _folded(names)
    if table.outputs is not None:
        split = len(everything) - table.outputs
        yield everything[:split], everything[split:]
        if table.picture or table.all_inputs:
            return
    found = ColumnRoles(table)
    codes = [code for code in model.codes if code] if model else []
    # In a few rows, words and classes may all differ, as names do.
    worded = [c for c in everything if any(code.knows(table.columns[c][0]) for code in codes)]
    left_out = found.codes(everything, [*worded, everything[-1]], may_be_class=True)
    plain = [c for c in everything if c not in left_out]
    alike = model if model and model.width == len(everything) else None
    if len(set(wanted)) == len(wanted) and set(wanted) <= set(header):
        inputs = [header.index(name) for name in wanted]
        rest = [c for c in plain if c not in inputs]
        if len(rest) > 1:
            rest = [c for c in (alike.targets if alike else found.targets(plain)) if c in rest]
        yield from [(inputs, rest)] if labelled else [(inputs, rest), (inputs, [])]
        return
    if alike and (labelled or set(alike.inputs) <= set(plain)):
        yield list(alike.inputs), list(alike.targets)
    yield everything, []
    if model and model.width - len(model.targets) == len(everything):
        inputs = [c - sum(target < c for target in model.targets) for c in model.inputs]
        asked = bool(model.spec.ignore)
        if asked or all(_carries_nothing(found.of[c]) for c in everything if c not in inputs):
            yield inputs, []
    for free in (plain, [c for c in plain if c not in found.bias(plain)]):
        yield free, []
        if len(free) > len(names):
            targets = found.targets(free)
            yield [c for c in free if c not in targets], targets
