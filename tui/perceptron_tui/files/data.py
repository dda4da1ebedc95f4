"""A data file as patterns, with an account of how it was read."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.patterns import Label, Patterns
from perceptron_tui.files import limits, roles
from perceptron_tui.files.columns import Columns
from perceptron_tui.files.disk import blamed
from perceptron_tui.files.grid import WORKBOOKS, read_grid
from perceptron_tui.files.table import Table, find_table

DATA_SUFFIXES = (".csv", ".tsv", ".txt", ".dat", ".data", ".tab", *WORKBOOKS)


@dataclass(frozen=True)
class DataSpec:
    """The `data` key. What it leaves out is guessed. Columns are names, or numbers from 1."""

    file: Path | None = None
    target: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    separator: str | None = None
    decimal: str | None = None
    header: bool | None = None
    sheet: str | None = None

    def amended(self, other: "DataSpec") -> "DataSpec":
        if other.file:
            return other
        return replace(self, **{k: v for k, v in vars(other).items() if v not in (None, ())})


@dataclass(frozen=True, eq=False)
class Reading:
    file: Path
    patterns: Patterns
    names: tuple[str, ...]
    """The inputs' names. Empty if the file has no header."""
    width: int
    inputs: tuple[int, ...]
    targets: tuple[int, ...]
    facts: list[tuple[str, dict[str, object]]] = field(default_factory=list)
    """How the file was read, as messages of the catalogs' `reading` table."""


def read_data(spec: DataSpec, keep_bias: bool = False) -> Reading:
    assert spec.file
    with blamed(spec.file):
        return _read_data(spec, keep_bias, _version(spec.file))


def _version(path: Path) -> object:
    status = path.stat()
    return status.st_ino, status.st_mtime_ns, status.st_size


def _table(spec: DataSpec) -> Table:
    assert spec.file
    return find_table(read_grid(spec.file, spec.separator, spec.sheet), spec.header)


@lru_cache(maxsize=3)
def _read_data(spec: DataSpec, keep_bias: bool, version: object) -> Reading:
    return _guessed(spec, _table(spec), keep_bias)


def _guessed(spec: DataSpec, table: Table, keep_bias: bool) -> Reading:
    labelled = [name.casefold() for name in spec.target] != ["none"]
    targets = [roles.find_column(table, name) for name in spec.target if labelled]
    ignored = [roles.find_column(table, name) for name in spec.ignore]
    kept = [roles.find_column(table, name) for name in spec.keep]
    remarks = [c for c in roles.remark_columns(table) if c not in (*targets, *ignored)]
    free = [c for c in range(len(table.columns)) if c not in (*ignored, *remarks)]
    indices = [c for c in roles.index_columns(table, free) if c not in (*kept, *targets)]
    free = [c for c in free if c not in indices]
    if free and labelled and not targets:
        roles.refuse_unfilled_class(table)
        targets = roles.target_columns(table, free)
    inputs = [c for c in free if c not in targets]
    constant = [] if keep_bias else [c for c in roles.bias_columns(table, inputs) if c not in kept]
    inputs = [c for c in inputs if c not in constant]
    if not inputs:
        raise Fault("no_inputs")
    reading = _reading(spec, table, inputs, targets)
    counter = [c for c in inputs[:1] if c not in kept and roles.counts_rows(table, c)]
    for code, columns in (
        ("ignored", ignored),
        ("remarks", remarks),
        ("index", indices),
        ("constant", constant),
        ("counter", counter),
    ):
        reading.facts.extend(
            (code, {"column": table.title(c), "number": table.numbers[c]}) for c in columns
        )
    return reading


def _reading(spec: DataSpec, table: Table, inputs: list[int], targets: list[int]) -> Reading:
    assert spec.file
    if len(inputs) > limits.INPUTS:
        raise Fault("too_many_inputs", limit=limits.INPUTS)
    columns = Columns(table, [*inputs, *targets], spec.decimal)
    rows, unit = columns.inputs(inputs)
    labels: Sequence[Label] = (None,) * len(rows)
    if targets:
        labels = columns.one_hot(targets) if len(targets) > 1 else columns.labels(targets[0])
    names = tuple(table.name(c) for c in inputs)
    if not all(names) or len({name.casefold() for name in names}) < len(names):
        names = ()
    if all(name.isdigit() for name in names):
        names = ()

    grid = table.grid
    facts: list[tuple[str, dict[str, object]]] = [
        (f"separator_{grid.separator}", {}) if grid.separator else ("sheet", {"sheet": grid.sheet}),
        (f"decimal_{columns.decimal}", {}),
        ("header", {"line": table.header_line}) if table.header else ("no_header", {}),
        ("inputs", {"columns": [table.title(c) for c in inputs]}),
        (
            ("no_target", "target", "one_hot")[min(2, len(targets))],
            {"columns": [table.title(c) for c in targets]},
        ),
    ]
    if grid.other_sheets:
        facts.append(("other_sheets", {"sheets": grid.other_sheets}))
    if table.skipped:
        facts.append(("skipped", {"lines": table.skipped}))
    patterns = Patterns(rows, unit, labels)
    return Reading(
        spec.file, patterns, names, len(table.columns), tuple(inputs), tuple(targets), facts
    )


def read_companion(
    path: Path, names: tuple[str, ...], model: Reading | None, labelled: bool
) -> Reading:
    """A control file, or inputs to classify, read to match the training patterns."""
    with blamed(path):
        return _read_companion(path, names, model, labelled, _version(path))


@lru_cache(maxsize=2)
def _read_companion(
    path: Path, names: tuple[str, ...], model: Reading | None, labelled: bool, version: object
) -> Reading:
    spec = DataSpec(path)
    table = _table(spec)
    everything = range(len(table.columns))
    header = [name.casefold() for name in table.header]
    plain = [c for c in everything if c not in roles.index_columns(table, everything)]
    # A few rows give little to guess from, so names and the training file's layout come first.
    same_layout = model if model and model.width == len(everything) else None
    if all(name.casefold() in header for name in names):
        inputs = [header.index(name.casefold()) for name in names]
    elif same_layout:
        inputs = list(same_layout.inputs)
    elif not labelled and len(everything) == len(names):
        inputs = list(everything)
    else:
        inputs = plain
        if len(inputs) > len(names) + labelled or not labelled:
            inputs = [c for c in inputs if c not in roles.bias_columns(table, inputs)]
        if labelled or len(inputs) > len(names):
            inputs = [c for c in inputs if c not in roles.target_columns(table, inputs)]
    if len(inputs) != len(names):
        raise Fault("other_width", found=len(inputs), wanted=len(names))
    targets: list[int] = []
    if labelled and same_layout and not set(same_layout.targets) & set(inputs):
        targets = list(same_layout.targets)
    elif labelled:
        rest = [c for c in plain if c not in inputs]
        targets = rest if len(rest) == 1 else roles.target_columns(table, plain)
        if not targets or set(targets) & set(inputs):
            raise Fault("control_unlabelled")
    return _reading(spec, table, inputs, targets)
