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
    """A file's patterns, and how they were got from it."""

    file: Path
    spec: DataSpec
    patterns: Patterns
    headings: tuple[str, ...]
    """The input columns' names. Empty if the file has no header."""
    codes: tuple[WordCode | None, ...]
    """For each input column, its code if it holds words."""
    width: int
    """How many columns the table has. `inputs` and `targets` are indices of those."""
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
        names: list[str] = []
        for name, code in zip(self.column_names, self.codes, strict=True):
            if code:
                names += [f"{name}={word}" for word in code.marked]
            else:
                names.append(name)
        return tuple(names)

    @property
    def grid(self) -> tuple[int, int] | None:
        """The pictures' width and height, if the inputs are just their pixels."""
        picture = self.picture
        if picture and picture.height > 1 and picture.width * picture.height == self.patterns.width:
            return picture.width, picture.height
        return None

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
        return [(code, details) for code, details in self.facts if not code.startswith(routine)]


def read_data(spec: DataSpec, keep_bias: bool, wanted: Wanted) -> Reading:
    """Reads a training file. Unless `keep_bias`, a column of all 1 or all -1 is left out."""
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
    may_ask = wanted != "none" or roles.serial is not None
    if may_ask and (asked := question(spec, found, roles)):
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
    """The options with the guesses written in.

    Columns go by name where they can, so that the options outlast a change in their order.
    """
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
    last = len(found.profiles) - 1
    if table.transposed or set(roles.left_out.values()) - {"ignored"}:
        return False
    if spec.target or table.outputs is not None:
        return True
    is_named = says_target(table.name(last)) or hints_target(table.name(last))
    has_rival = any(found.profiles[column].is_class_like for column in roles.inputs)
    return roles.targets == [last] and (is_named or not has_rival)


def _word_codes(
    spec: DataSpec, found: ColumnRoles, roles: Roles, problems: Problems
) -> dict[int, WordCode]:
    """A code for each input of words. One that cannot be coded is a problem, and is taken out."""
    table = found.table
    if table.picture:
        return {}
    codes = {}
    kept = {name.casefold() for name in spec.keep}
    for column in list(roles.inputs):
        profile = found.profiles[column]
        number = table.numbers[column]
        forced = bool({str(number), profile.name.casefold()} & kept) and not profile.numeric
        if not (profile.holds_words or forced):
            if stray := profile.stray_number:
                fault = Fault("number_in_words", text=stray, number=number)
                problems.add(table.placed(fault, column, stray), keep=number)
                roles.inputs.remove(column)
            continue
        code = WordCode.of(profile.cells)
        if forced or len(code.words) <= (3 if profile.mostly_distinct else MOST_WORDS):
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
    """The patterns, once the columns' roles are known. Raises `problems` if there are any."""
    assert spec.file
    inputs = roles.inputs
    targets = roles.targets
    width = len(inputs) + sum(len(code.marked) - 1 for code in codes.values())
    if width > limits.INPUTS:
        raise Fault("too_many_inputs", limit=limits.INPUTS)
    # Words make more inputs than there are cells, and those are not kept as compactly.
    most_cells = limits.CELLS if width > len(inputs) else limits.REPEATING_CELLS
    check_size(len(table.lines), width, most_cells)
    if spec.missing == "skip":
        table = skipping(table, inputs, targets)
    columns = Columns(table, [*inputs, *targets], spec.decimal)
    rows, unit = columns.inputs(inputs, codes)
    for column, fault in columns.faults.items():
        if _is_worth_mending(fault, table.columns[column]):
            problems.add(fault)
        else:
            problems.add(fault, ignore=table.numbers[column])
    gaps(table, sorted(columns.gaps - set(columns.faults)), targets, problems)
    labels: Sequence[Label] = (None,) * len(rows)
    try:
        if len(targets) > 1:
            labels = columns.several(targets)
        elif targets:
            labels = columns.labels(targets[0])
    except Fault as fault:
        problems.add(fault)
    problems.raise_any()
    names = tuple(table.name(c) for c in inputs)
    if not all(names) or len({name.casefold() for name in names}) < len(names):
        names = ()
    if all(name.isdigit() for name in names):
        names = ()
    return Reading(
        file=spec.file,
        spec=spec,
        patterns=Patterns(rows, unit, labels),
        headings=names,
        codes=tuple(map(codes.get, inputs)),
        width=len(table.columns),
        inputs=tuple(inputs),
        targets=tuple(targets),
        facts=list(_facts(table, roles, codes, columns.decimal)),
        preview=problems.preview,
        picture=table.picture,
        transposed=table.transposed,
        features=table.features,
    )


def _is_worth_mending(fault: Fault, cells: Sequence[str]) -> bool:
    """A slip in a cell or two is no reason to lose an input."""
    if fault.code == "failed_cell":
        return 4 * cells.count(str(fault.facts.get("text"))) <= len(cells)
    return fault.code in ("thousands_in_data", "word_in_inputs")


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
        if not table.header:
            yield "no_header", {}
        elif table.header_line:
            yield "header", {"line": table.header_line}
    yield from table.facts
    if not table.picture:
        yield "inputs", {"columns": [table.title(c) for c in roles.inputs]}
    if not (roles.targets and (table.picture or table.target_file)):
        code = {0: "no_target", 1: "target"}.get(len(roles.targets), "targets")
        yield code, {"columns": [table.title(c) for c in roles.targets]}
    for column, word_code in codes.items():
        facts: dict[str, object] = {"column": table.title(column), "words": word_code.words}
        if len(word_code.words) == 2:
            yield "two_words", facts | {"low": word_code.words[0], "high": word_code.words[1]}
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
