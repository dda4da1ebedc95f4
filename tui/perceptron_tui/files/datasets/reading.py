"""A data file as patterns, with an account of how it was read."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from perceptron_tui.engine import limits
from perceptron_tui.engine.data.patterns import Label, Patterns
from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.datasets import roles
from perceptron_tui.files.datasets.columns import Columns
from perceptron_tui.files.datasets.grid import WORKBOOKS, read_grid
from perceptron_tui.files.datasets.table import Table, find_table
from perceptron_tui.files.disk import blamed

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

    @property
    def guesses(self) -> list[tuple[str, dict[str, object]]]:
        """The facts that decide which numbers are trained on, which are never kept quiet."""
        routine = ("separator", "decimal", "sheet", "header", "no_header", "inputs", "ignored")
        return [fact for fact in self.facts if not fact[0].startswith(routine)]


def read_data(spec: DataSpec, keep_bias: bool) -> Reading:
    assert spec.file
    with blamed(spec.file):
        return _guessed(spec, read_table(spec), keep_bias)


def read_table(spec: DataSpec) -> Table:
    assert spec.file
    return find_table(read_grid(spec.file, spec.separator, spec.sheet), spec.header)


def _guessed(spec: DataSpec, table: Table, keep_bias: bool) -> Reading:
    labelled = [name.casefold() for name in spec.target] != ["none"]
    targets = [roles.find_column(table, name) for name in spec.target if labelled]
    ignored = [roles.find_column(table, name) for name in spec.ignore]
    kept = [roles.find_column(table, name) for name in spec.keep]
    remarks = [c for c in roles.remark_columns(table) if c not in (*targets, *ignored)]
    free = [c for c in range(len(table.columns)) if c not in (*ignored, *remarks)]
    table.refuse_failed(free)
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
    reading = read_columns(spec, table, inputs, targets)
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


def read_columns(spec: DataSpec, table: Table, inputs: list[int], targets: list[int]) -> Reading:
    assert spec.file
    if len(inputs) > limits.INPUTS:
        raise Fault("too_many_inputs", limit=limits.INPUTS)
    table.refuse_failed([*inputs, *targets])
    columns = Columns(table, [*inputs, *targets], spec.decimal)
    rows, unit = columns.inputs(inputs)
    labels: Sequence[Label] = (None,) * len(rows)
    if targets:
        labels = columns.several(targets) if len(targets) > 1 else columns.labels(targets[0])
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
            ("no_target", "target", "targets")[min(2, len(targets))],
            {"columns": [table.title(c) for c in targets]},
        ),
    ]
    if table.header and all(name.isdigit() or not name for name in table.header):
        facts.append(("numbered_header", {"line": table.header_line}))
    if grid.other_sheets:
        facts.append(("other_sheets", {"sheets": grid.other_sheets}))
    if table.unfilled:
        facts.append(("unfilled", {"columns": table.unfilled}))
    if table.skipped:
        facts.append(("skipped", {"lines": table.skipped}))
    patterns = Patterns(rows, unit, labels)
    return Reading(
        spec.file, patterns, names, len(table.columns), tuple(inputs), tuple(targets), facts
    )
