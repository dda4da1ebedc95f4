"""A data file as patterns, with an account of how it was read, or of all that stops it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from perceptron_tui.engine import limits
from perceptron_tui.engine.data.patterns import Label, Patterns
from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.datasets.columns import Columns
from perceptron_tui.files.datasets.doubts import Doubt, doubts
from perceptron_tui.files.datasets.grid import check_size
from perceptron_tui.files.datasets.headings import hints_target, says_target
from perceptron_tui.files.datasets.problems import Preview, Problems, gaps, remedied, skipping
from perceptron_tui.files.datasets.questions import question
from perceptron_tui.files.datasets.roles import ColumnRoles, Roles
from perceptron_tui.files.datasets.shapes import open_grid, shaped
from perceptron_tui.files.datasets.spec import DataSpec, Fact
from perceptron_tui.files.datasets.table import Picture, Table
from perceptron_tui.files.datasets.targets import Wanted
from perceptron_tui.files.datasets.word_codes import MOST_WORDS, WordCode
from perceptron_tui.files.disk import blamed


@dataclass(frozen=True, eq=False)
class Reading:
    file: Path
    spec: DataSpec
    patterns: Patterns
    headings: tuple[str, ...]
    """The input columns' names. Empty if the file has no header."""
    codes: tuple[WordCode | None, ...]
    """For each input column, its code if it holds words."""
    width: int
    inputs: tuple[int, ...]
    targets: tuple[int, ...]
    facts: list[Fact]
    """How the file was read."""
    preview: Preview
    picture: Picture | None = None
    transposed: bool = False
    features: range | None = None
    doubts: Sequence[Doubt] = ()
    settled: DataSpec | None = None
    """The options that give this reading with no guess about its columns, for storing."""
    is_plain: bool = True
    """Any way of guessing would have given its columns these roles."""

    @property
    def column_names(self) -> tuple[str, ...]:
        return self.headings or tuple(f"x{i + 1}" for i in range(len(self.inputs)))

    @property
    def names(self) -> tuple[str, ...]:
        """The inputs' names, such as `colour=red`. Empty if they are only x1, x2, …"""
        if not any(self.codes):
            return self.headings
        return tuple(
            own
            for name, code in zip(self.column_names, self.codes, strict=True)
            for own in ([f"{name}={word}" for word in code.marked] if code else [name])
        )

    @property
    def grid(self) -> tuple[int, int] | None:
        own = self.picture
        whole = own and own.height > 1 and own.width * own.height == self.patterns.width
        return (own.width, own.height) if own and whole else None

    @property
    def numbered_pictures(self) -> bool:
        """Pictures named 0, 1 and 7 are of three classes, and not quantities to fit."""
        labels = self.patterns.sizes
        named = bool(self.picture) and not self.spec.target_file
        return named and len(labels) > 2 and all(isinstance(label, int) for label in labels)

    @property
    def guesses(self) -> list[Fact]:
        """The facts that decide which numbers are trained on, which are never kept quiet."""
        routine = ("separator", "decimal", "sheet", "header", "no_header", "inputs", "ignored")
        return [fact for fact in self.facts if not fact[0].startswith(routine)]


def read_data(spec: DataSpec, keep_bias: bool, wanted: Wanted) -> Reading:
    assert spec.file
    with blamed(spec.file):
        found = ColumnRoles(shaped(open_grid(spec), spec))

        def read(tried: DataSpec) -> Reading:
            return _guessed(tried, found, found.roles(tried, keep_bias, wanted), wanted)

        try:
            return read(spec)
        except Problems as problems:
            raise remedied(problems, spec, read) from None


def _guessed(spec: DataSpec, found: ColumnRoles, roles: Roles, wanted: Wanted) -> Reading:
    table = found.table
    problems = Problems(Preview.of(table, roles))
    if (wanted != "none" or roles.serial is not None) and (asked := question(spec, found, roles)):
        problems.add(asked)
    if not roles.inputs:
        raise Fault("no_inputs")
    codes = _word_codes(spec, found, roles, problems)
    reading = read_columns(spec, table, roles, codes, problems)
    reading.facts.extend(
        (why, {"column": table.title(c), "number": table.numbers[c]})
        for c, why in roles.left_out.items()
    )
    oddities = doubts(spec, found, roles, reading.patterns)
    reading.facts.extend(doubt.fact for doubt in oddities)
    return replace(
        reading,
        doubts=oddities,
        settled=_settled(spec, table, roles),
        is_plain=_is_plain(spec, found, roles),
    )


def _settled(spec: DataSpec, table: Table, roles: Roles) -> DataSpec:
    """Columns go by name where they can, so that it outlasts a change in their order."""
    folded = [name.casefold() for name in table.header]

    def named(column: int) -> str:
        name = table.name(column)
        is_sure = name and not name.isdigit() and folded.count(name.casefold()) == 1
        return name if is_sure and name.casefold() != "none" else str(table.numbers[column])

    if table.outputs is None:
        spec = replace(spec, target=tuple(map(named, roles.targets)) or ("none",))
    if not table.picture:
        # Whether a constant column is left out goes with the scenario's `bias`.
        guessed = [c for c, why in roles.left_out.items() if why not in ("ignored", "constant")]
        spec = replace(spec, ignore=(*spec.ignore, *map(named, guessed)))
    return replace(spec, transpose=True) if table.transposed else spec


def _is_plain(spec: DataSpec, found: ColumnRoles, roles: Roles) -> bool:
    table = found.table
    last = len(found.of) - 1
    if table.transposed or set(roles.left_out.values()) - {"ignored"}:
        return False
    if spec.target or table.outputs is not None:
        return True
    is_named = says_target(table.name(last)) or hints_target(table.name(last))
    has_rival = any(found.of[column].is_class_like for column in roles.inputs)
    return roles.targets == [last] and (is_named or not has_rival)


def _word_codes(
    spec: DataSpec, found: ColumnRoles, roles: Roles, problems: Problems
) -> dict[int, WordCode]:
    """Columns of words that cannot be coded are problems, and are taken out of the inputs."""
    table = found.table
    codes = {}
    kept = {name.casefold() for name in spec.keep}
    for column in list(roles.inputs) if not table.picture else ():
        own = found.of[column]
        number = table.numbers[column]
        forced = bool({str(number), own.name.casefold()} & kept) and not own.numeric
        if not (own.wordy or forced):
            if stray := own.stray_number:
                fault = Fault("number_in_words", text=stray, number=number)
                problems.add(table.placed(fault, column, stray), keep=number)
                roles.inputs.remove(column)
            continue
        code = WordCode.of(own.cells)
        if forced or len(code.words) <= (3 if own.distinct else MOST_WORDS):
            codes[column] = code
        else:
            fault = Fault("many_words", count=len(code.words), example=code.words[0])
            fault.facts["column"] = table.title(column)
            problems.add(fault, ignore=number)
            roles.inputs.remove(column)
    return codes


def read_columns(
    spec: DataSpec, table: Table, roles: Roles, codes: Mapping[int, WordCode], problems: Problems
) -> Reading:
    """Raises `problems`, with those that it finds, if there are any."""
    assert spec.file
    inputs = roles.inputs
    targets = roles.targets
    width = len(inputs) + sum(len(code.marked) - 1 for code in codes.values())
    if width > limits.INPUTS:
        raise Fault("too_many_inputs", limit=limits.INPUTS)
    check_size(len(table.lines), width)
    if spec.missing == "skip":
        table = skipping(table, inputs, targets)
    columns = Columns(table, [*inputs, *targets], spec.decimal)
    rows, unit = columns.inputs(inputs, codes)
    for column, fault in columns.faults.items():
        # A slip in a cell or two is no reason to lose an input.
        slip = 4 * table.columns[column].count(str(fault.facts.get("text"))) <= len(table.lines)
        sound = fault.code in ("thousands_in_data", "word_in_inputs")
        sound = sound or (fault.code == "failed_cell" and slip)
        problems.add(fault, ignore=table.numbers[column] * (not sound))
    gaps(table, sorted(columns.gaps - set(columns.faults)), targets, problems)
    labels: Sequence[Label] = (None,) * len(rows)
    try:
        if targets:
            labels = columns.several(targets) if len(targets) > 1 else columns.labels(targets[0])
    except Fault as fault:
        problems.add(fault)
    problems.raise_any()
    names = tuple(table.name(c) for c in inputs)
    if not all(names) or len({name.casefold() for name in names}) < len(names):
        names = ()
    if all(name.isdigit() for name in names):
        names = ()
    return Reading(
        spec.file,
        spec,
        Patterns(rows, unit, labels),
        names,
        tuple(map(codes.get, inputs)),
        len(table.columns),
        tuple(inputs),
        tuple(targets),
        list(_facts(table, roles, codes, columns.decimal)),
        problems.preview,
        table.picture,
        table.transposed,
        table.features,
    )


def _facts(
    table: Table, roles: Roles, codes: Mapping[int, WordCode], decimal: str
) -> Iterator[Fact]:
    grid = table.grid
    if grid.sheet:
        yield "sheet", {"sheet": grid.sheet}
    if not table.picture:
        if grid.separator:
            yield f"separator_{grid.separator}", {}
        yield f"decimal_{decimal}", {}
        if table.header_line or not table.header:
            yield ("header", {"line": table.header_line}) if table.header else ("no_header", {})
    yield from table.facts
    if not table.picture:
        yield "inputs", {"columns": [table.title(c) for c in roles.inputs]}
    if not (roles.targets and (table.picture or table.target_file)):
        code = ("no_target", "target", "targets")[min(2, len(roles.targets))]
        yield code, {"columns": [table.title(c) for c in roles.targets]}
    for column, own in codes.items():
        facts: dict[str, object] = {"column": table.title(column), "words": own.words}
        if len(own.words) == 2:
            yield "two_words", facts | {"low": own.words[0], "high": own.words[1]}
        else:
            yield "words", facts
    if table.header_line and all(name.isdigit() or not name for name in table.header):
        yield "numbered_header", {"line": table.header_line}
    if grid.other_sheets:
        yield "other_sheets", {"sheets": grid.other_sheets}
    if table.unfilled:
        yield "unfilled", {"columns": list(table.unfilled.values())}
    if table.skipped:
        yield "skipped", {"lines": table.skipped}
