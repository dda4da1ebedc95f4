"""Everything that stops a file from being read, and the options that get past it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.datasets.roles import Roles
from perceptron_tui.files.datasets.spec import DataSpec
from perceptron_tui.files.datasets.table import Table, is_missing

PREVIEW_ROWS = 5
_MOST_TRIES = 3
"""Getting past some problems may uncover others, and each try reads the columns again."""


@dataclass(frozen=True)
class Preview:
    """Each column's title, role and first cells."""

    columns: list[tuple[str, str, tuple[str, ...]]]

    @classmethod
    def of(cls, table: Table, roles: Roles) -> "Preview":
        role = {c: "input" if table.numeric[c] else "words" for c in roles.inputs}
        role |= dict.fromkeys(roles.targets, "target")
        columns = []
        for column, number in enumerate(table.numbers):
            title = f"{number} {table.name(column)}".strip()
            columns.append(
                (title, role.get(column, "out"), tuple(table.columns[column][:PREVIEW_ROWS]))
            )
        return cls(columns)


class Problems(Fault):
    """All of a file's faults. Once raised, it reads as the first, and the rest are its `others`."""

    def __init__(self, preview: Preview) -> None:
        super().__init__("")
        self.preview = preview
        self.found: list[Fault] = []
        self.remedy: DataSpec | None = None
        """Options with which the file has been read."""
        self._skip = False
        self._ignore: list[int] = []
        self._keep: list[int] = []

    def add(
        self, fault: Fault, skip: bool = False, ignore: int | None = None, keep: int | None = None
    ) -> None:
        """Adds a fault and what may get past it: to skip rows, or to ignore or keep a column."""
        self.found.append(fault)
        if skip:
            self._skip = True
        if ignore:
            self._ignore.append(ignore)
        if keep:
            self._keep.append(keep)

    def applied_to(self, spec: DataSpec) -> DataSpec:
        return replace(
            spec,
            ignore=spec.ignore + tuple(map(str, sorted(self._ignore))),
            keep=spec.keep + tuple(map(str, sorted(self._keep))),
            missing="skip" if self._skip else spec.missing,
        )

    def raise_any(self) -> None:
        if self.found:
            first, *self.others = sorted(self.found, key=lambda fault: fault.line)
            self.code = first.code
            self.facts = first.facts
            self.line = first.line
            self.file = first.file
            self.choices = first.choices
            raise self


def remedied(problems: Problems, spec: DataSpec, read: Callable[[DataSpec], object]) -> Problems:
    """The problems, with the options that open the file, if trying them shows that they do."""
    tried = spec
    latest = problems
    for _ in range(_MOST_TRIES):
        changed = latest.applied_to(tried)
        if changed == tried:
            break
        tried = changed
        try:
            read(tried)
        except Problems as more:
            latest = more
        except Fault:
            break
        else:
            problems.remedy = tried
            problems.options = spec.options_for(tried)
            break
    for other in problems.others:
        other.at(spec.file)
    return problems


def _missing_rows(cells: Sequence[str], only: Sequence[str] = ()) -> list[int]:
    marks = {cell for cell in set(cells) if len(cell) < 5 and is_missing(cell)}
    if only:
        marks &= set(only)
    return [row for row, cell in enumerate(cells) if cell in marks] if marks else []


def _lacking(table: Table, column: int, is_target: bool) -> list[int]:
    """The rows in which a column has no value. NA may well be the name of a class."""
    named = is_target and not table.numeric[column]
    return _missing_rows(table.columns[column], ("", "?") if named else ())


def gaps(table: Table, inputs: Sequence[int], targets: Sequence[int], problems: Problems) -> None:
    """Adds a problem for each column that lacks values."""
    count = len(table.lines)
    for column in (*inputs, *targets):
        if rows := _lacking(table, column, column in targets):
            first_gap = table.columns[column][rows[0]]
            # Skipping rows for a column that lacks so many would lose too much of the rest.
            sparse = column in inputs and count >= 20 and 4 * len(rows) > count
            if sparse:
                number = table.numbers[column]
                fault = Fault("often_missing", count=len(rows), total=count, number=number)
                problems.add(table.placed(fault, column, first_gap), ignore=number)
            else:
                fault = Fault("missing_values", count=len(rows), total=count)
                problems.add(table.placed(fault, column, first_gap), skip=True)


def skipping(table: Table, inputs: Sequence[int], targets: Sequence[int]) -> Table:
    """Without the rows in which a value is missing."""
    rows = sorted({row for c in (*inputs, *targets) for row in _lacking(table, c, c in targets)})
    if not rows:
        return table
    if len(rows) == len(table.lines):
        raise Fault("all_missing")
    rest = table.without(set(rows))
    rest = rest.noting("missing", count=len(rows), lines=[table.lines[row] for row in rows])
    if rows[0] >= len(rest.lines):
        return rest
    return rest.noting("renumbered", pattern=rows[0] + 1, line=rest.lines[rows[0]])
