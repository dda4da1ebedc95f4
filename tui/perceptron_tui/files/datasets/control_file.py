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
    training: Reading | None,
    labelled: bool,
) -> Reading:
    """Reads the file in the training file's layout, or else as it stands.

    `names` and `labels` are the training patterns' inputs and classes, and `training` is how their
    file was read, if they came from one. A `labelled` file must have targets.
    """
    spec = DataSpec(path)
    known: set[str] = set()
    if training:
        spec = DataSpec(path, missing=training.spec.missing)
        known = {word.casefold() for code in training.codes if code for word in code.words}
        if known:
            names = training.column_names
    with blamed(path):
        grid = open_grid(spec)
        like = training.picture if training else None

        def read(spec: DataSpec) -> Reading:
            table = shaped(grid, spec, like, known, training.features if training else None)
            return _matched(spec, table, names, labels, training, labelled)

        if training and training.spec.rows == 1 and not like:
            return read(replace(spec, rows=1))
        headed = any(set(_folded(names)) <= set(_folded(cells)) for _, cells in grid.rows[:5])
        if headed or not (training and training.transposed):
            return read(spec)
        try:
            return read(replace(spec, transpose=True))
        except Fault:
            with suppress(Fault):
                return read(replace(spec, transpose=False))
            raise


def _usable_layouts(
    table: Table,
    names: Sequence[str],
    labels: Collection[Label],
    training: Reading | None,
    labelled: bool,
) -> list[Layout]:
    """Those with the right number of inputs, and targets if need be. A fault if there are none."""
    layouts = list(_layouts(table, names, training, labelled))
    fitting = [(inputs, targets) for inputs, targets in layouts if len(inputs) == len(names)]
    if labelled:
        # A control file's classes are checked later, with a message of their own.
        usable = [(inputs, targets) for inputs, targets in fitting if targets]
        if fitting and not usable:
            has_target_file = training and training.spec.target_file
            raise Fault("control_targets_apart" if has_target_file else "control_unlabelled")
    else:
        usable = [
            (inputs, targets)
            for inputs, targets in fitting
            if table.picture or _are_classes(table, targets, labels)
        ]
    if usable:
        return usable
    if table.picture:
        pixels, _ = layouts[0]
        raise Fault("other_width", found=len(pixels), wanted=len(names))
    raise Fault("other_columns", found=len(table.columns), wanted=list(names))


def _matched(
    spec: DataSpec,
    table: Table,
    names: Sequence[str],
    labels: Collection[Label],
    training: Reading | None,
    labelled: bool,
) -> Reading:
    """The table's patterns, in the first of its layouts that matches the training patterns."""
    codes = training.codes if training and any(training.codes) else (None,) * len(names)
    usable = _usable_layouts(table, names, labels, training, labelled)

    def suits(layout: Layout) -> bool:
        """Has it words and numbers in the inputs where the training file had them?"""
        inputs, _ = layout
        return all(
            code.knows(table.columns[c][0]) if code else table.numeric[c]
            for c, code in zip(inputs, codes, strict=True)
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
        return read(Roles(inputs, targets if labelled else [], {}))
    except Problems as problems:
        # The usual advice, to leave the column out, would act on the training file.
        for fault in (problems, *problems.others):
            fault.code = _WITHOUT_IGNORING.get(fault.code, fault.code)
        for fault in problems.others:
            fault.at(spec.file)
        raise


def _folded(names: Sequence[str]) -> list[str]:
    return [folded(name) or name for name in names]


def _carries_nothing(profile: Profile) -> bool:
    """Where the training file had a pattern's number or name, or a bias: is this one too?"""
    serial = profile.digits >= 5 and bool(profile.whole)
    return profile.rises or serial or not profile.numeric or profile.codes in ({1}, {-1})


def _are_classes(table: Table, columns: list[int], labels: Collection[Label]) -> bool:
    """Could these columns be targets? Not if they hold a number that is none of the `labels`."""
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
    table: Table, names: Sequence[str], training: Reading | None, labelled: bool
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
    codes = [code for code in training.codes if code] if training else []
    # In a few rows, words and classes may all differ, as names do.
    worded = [c for c in everything if any(code.knows(table.columns[c][0]) for code in codes)]
    left_out = found.codes(everything, [*worded, everything[-1]], may_be_class=True)
    remaining = [c for c in everything if c not in left_out]
    same_width = training if training and training.width == len(everything) else None
    if len(set(wanted)) == len(wanted) and set(wanted) <= set(header):
        inputs = [header.index(name) for name in wanted]
        rest = [c for c in remaining if c not in inputs]
        if len(rest) > 1:
            likely = same_width.targets if same_width else found.targets(remaining)
            rest = [c for c in likely if c in rest]
        yield inputs, rest
        if not labelled:
            yield inputs, []
        return
    if same_width and (labelled or set(same_width.inputs) <= set(remaining)):
        yield list(same_width.inputs), list(same_width.targets)
    yield everything, []
    if training and training.width - len(training.targets) == len(everything):
        # The training file's columns without its targets, so those after a target move left.
        inputs = [c - sum(target < c for target in training.targets) for c in training.inputs]
        asked = bool(training.spec.ignore)
        if asked or all(_carries_nothing(found.profiles[c]) for c in everything if c not in inputs):
            yield inputs, []
    for free in (remaining, [c for c in remaining if c not in found.bias(remaining)]):
        yield free, []
        if len(free) > len(names):
            targets = found.targets(free)
            yield [c for c in free if c not in targets], targets
