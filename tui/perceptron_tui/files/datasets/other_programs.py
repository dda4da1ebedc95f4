"""Layouts that say what they hold: ARFF, LIBSVM, FANN, and a first line of counts."""

import re
from collections.abc import Sequence
from dataclasses import replace

from perceptron_tui.files.datasets.finding import filled_rows, find_table
from perceptron_tui.files.datasets.grid import Grid, Row, check_size, looks_numeric
from perceptron_tui.files.datasets.table import Table, fault_at

_ATTRIBUTE = re.compile(r"""@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))""", re.IGNORECASE)
_ARFF_TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[,%]|[^\s,%]+""")
_SPARSE = re.compile(r"\s*[-+.,\d]+(?:\s+\w+:[-+.\deE]+)+\s*(?:#.*)?").fullmatch
_PAIR = re.compile(r"([0-9]{1,9}):([-+.\deE]+)")


def arff(grid: Grid) -> Table | None:
    if not any(line.lstrip().lower().startswith("@attribute") for line in grid.lines[:2000]):
        return None
    names: list[str] = []
    rows: list[Row] = []
    for number, line in enumerate(map(str.strip, grid.lines), 1):
        if named := _ATTRIBUTE.match(line):
            names.append(named[named.lastindex or 0])
        elif line and line[0] not in "%@" and names:
            if line[0] == "{":
                raise fault_at(number, "sparse_arff")
            cells = _arff_values(line)
            if len(cells) != len(names):
                raise fault_at(number, "row_width", found=len(cells), wanted=len(names))
            rows.append((number, [cell.strip() for cell in cells]))
    return Table.of(grid, rows, names).noting("format", format="ARFF")


def _arff_values(line: str) -> list[str]:
    """Commas or spaces part them, either quote may hold one, and % starts a comment."""
    found = []
    for token in _ARFF_TOKEN.findall(line):
        if token.startswith(("%", "{")):  # What stands in braces at the end is the row's weight.
            break
        is_quoted = token[0] in "'\"" and len(token) > 1
        found.append(re.sub(r"\\(.)", r"\1", token[1:-1]) if is_quoted else token)
    if "," not in found:
        return found
    cells: list[list[str]] = [[]]
    for token in found:
        if token == ",":
            cells.append([])
        else:
            cells[-1].append(token)
    return [" ".join(words) for words in cells]


def _sparse_row(line: str) -> tuple[str, dict[int, str]] | None:
    """A LIBSVM line's class and its values by index, or `None` if it is not such a line."""
    label, *pairs = line.partition("#")[0].split() or [""]
    found = [match for pair in pairs if (match := _PAIR.fullmatch(pair))]
    if len(found) < len(pairs) or not looks_numeric(label) or "," in label:
        return None
    values = {int(match[1]): match[2] for match in found}
    return (label, values) if len(values) == len(pairs) else None


def libsvm(grid: Grid, known: range | None = None) -> Table | None:
    """A class, then `index:value` for each input that is not 0. A file of new rows may not use
    all the indices that are `known` from the training file."""
    head = [line for line in grid.lines[:50] if line.partition("#")[0].strip()]
    mostly_sparse = 2 * sum(1 for line in head if _SPARSE(line)) > len(head)
    if not (mostly_sparse or (known and _has_pairs(head))):
        return None
    sparse = []
    for number, line in enumerate(grid.lines, 1):
        if line.partition("#")[0].strip():
            row = _sparse_row(line)
            if not row:
                raise fault_at(number, "libsvm_row")
            label, values = row
            if known and (unknown := [index for index in values if index not in known]):
                raise fault_at(number, "libsvm_index", index=unknown[0], last=known[-1])
            sparse.append((number, label, values))
    used = {index for _, _, values in sparse for index in values}
    span = known or range(min(1, *used), max(used) + 1)
    check_size(len(sparse), len(span))
    rows = [(n, [*(values.get(i, "0") for i in span), label]) for n, label, values in sparse]
    table = replace(Table.of(grid, rows), outputs=1, all_inputs=True, features=span)
    return table.noting("format", format="LIBSVM")


def _has_pairs(lines: list[str]) -> bool:
    """Are all LIBSVM lines, and some with an `index:value`? A row of all 0 has none."""
    return all(map(_sparse_row, lines)) and any(map(_SPARSE, lines))


def fann(grid: Grid) -> Table | None:
    """The counts of patterns, inputs and outputs; then each pattern's inputs, and on the next line
    its targets."""
    head = [line.split() for line in grid.lines[:50] if line.strip()]
    counts = _counts(head[0]) if head else []
    if len(counts) != 3 or 0 in counts or len(head) < 3:
        return None
    count, inputs, outputs = counts
    if [len(cells) for cells in head[1:3]] != [inputs, outputs]:
        return None
    rows = [(n, line.split()) for n, line in enumerate(grid.lines, 1) if line.strip()][1:]
    if inputs == outputs == 3 and len(rows) != 2 * count:
        return None  # A plain table, whose first row happens to end in 3 3.
    for n, (line, cells) in enumerate(rows):
        if len(cells) != (outputs if n % 2 else inputs):
            raise fault_at(line, "fann_row", inputs=inputs, outputs=outputs)
    if len(rows) != 2 * count:
        raise fault_at(rows[-1][0], "fann_count", wanted=count, found=len(rows) // 2)
    joined = [
        (line, x + target) for (line, x), (_, target) in zip(rows[::2], rows[1::2], strict=True)
    ]
    table = Table.of(replace(grid, separator="space"), joined)
    return replace(table, outputs=outputs, all_inputs=True).noting("format", format="FANN")


def set_apart(grid: Grid) -> Table | None:
    """Inputs that commas or spaces part, and then a semicolon and the targets."""
    rows = filled_rows(grid) if grid.separator in ("comma", "space") else []
    if len(rows) < 3 or not all(";" in "".join(cells) for _, cells in rows[1:50]):
        return None
    # The cells are joined by a character that no cell has, to be split again on each side.
    split = [(line, re.split(r"\s*;\s*", "\0".join(cells))) for line, cells in rows]
    names: list[str] = []
    _, first_halves = split[0]
    if len(first_halves) == 1:  # A header need not have the semicolon.
        names = first_halves[0].split("\0")
        split = split[1:]
    if any(len(halves) != 2 for _, halves in split):
        return None
    parted = [(line, [half.strip("\0").split("\0") for half in halves]) for line, halves in split]
    _, (first_x, first_target) = parted[0]
    inputs = len(first_x)
    outputs = len(first_target)
    for line, (x, target) in parted:
        if len(x) != inputs or len(target) != outputs:
            raise fault_at(line, "row_width", found=len(x + target), wanted=inputs + outputs)
    if not all(map(looks_numeric, first_x)):
        names = first_x + first_target
        parted = parted[1:]
    if len(names) != inputs + outputs:
        names = names[:inputs] + [""] * outputs if len(names) > inputs else []
    table = Table.of(grid, [(line, x + target) for line, (x, target) in parted], names)
    return replace(table, outputs=outputs).noting("set_apart")


def _counts(cells: Sequence[str]) -> list[int]:
    """The cells as whole numbers. Empty if any is not one."""
    whole = all(cell.isascii() and cell.isdecimal() and len(cell) < 8 for cell in cells)
    return list(map(int, cells)) if whole else []


def counted(grid: Grid) -> Table | None:
    """First lines that count the patterns, inputs or outputs. They must agree with the rest."""
    head = filled_rows(replace(grid, rows=grid.rows[:50]))
    if len(head) < 3 or not _counts(head[0][1][:2]):
        return None
    width = len(head[-1][1])
    first = head[0][1]
    # scikit-learn's own files follow the counts with the classes' names.
    named = len(first) > 2 and not any(map(looks_numeric, first[2:]))
    if len(first) > 3 and not named:
        return None
    # The counts share the first line, or have a line each.
    count_lines = next((n for n, (_, cells) in enumerate(head[:4]) if len(cells) > 1), 0) or 1
    written = [cell for _, cells in head[:count_lines] for cell in cells]
    counts = _counts(first[:2] if named else written)
    too_few = not counts or counts[0] < (len(grid.rows) - 50) // 2
    if too_few and len(first) == width == len(head[1][1]):
        return None
    rows = filled_rows(grid)[count_lines:]
    sizes = list(counts)  # Those that count columns, and not rows.
    counts_rows = len(rows) in counts
    if counts_rows:
        sizes.remove(len(rows))
    elif len(first) >= width or len(counts) != 2:
        return None
    counts_outputs = len(sizes) == 2 and sum(sizes) == width and 0 not in sizes
    fits_width = not sizes or sizes[0] in (width, width - 1)
    if not (counts_outputs or (counts_rows and fits_width)):
        return None
    # As wide as a pattern, it could be one, unless the count is unlike the values under it.
    if len(first) == width:
        under = _counts([cells[0] for _, cells in rows])
        if under and 2 * max(under) >= counts[0]:
            return None
        if not (counts_outputs or (named and len(first) > 3)):
            return None
    table = find_table(replace(grid, rows=rows))
    outputs = sizes[1] if counts_outputs else None
    return replace(table, outputs=outputs).noting("counts", line=head[0][0])
