"""Layouts that say what they hold: ARFF, LIBSVM, FANN, and a first line of counts."""

import re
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
    label, *pairs = line.partition("#")[0].split() or [""]
    found = [own for pair in pairs if (own := _PAIR.fullmatch(pair))]
    if len(found) < len(pairs) or not looks_numeric(label) or "," in label:
        return None
    values = {int(own[1]): own[2] for own in found}
    return (label, values) if len(values) == len(pairs) else None


def libsvm(grid: Grid, known: range | None = None) -> Table | None:
    """A class, then `index:value` for each input that is not 0. A file of new rows may not use
    all the indices that are `known` from the training file."""
    head = [line for line in grid.lines[:50] if line.partition("#")[0].strip()]
    if 2 * sum(map(bool, map(_SPARSE, head))) <= len(head) and not (known and _has_pairs(head)):
        return None
    sparse = []
    for number, line in enumerate(grid.lines, 1):
        if line.partition("#")[0].strip():
            if not (row := _sparse_row(line)):
                raise fault_at(number, "libsvm_row")
            if known and (unknown := [index for index in row[1] if index not in known]):
                raise fault_at(number, "libsvm_index", index=unknown[0], last=known[-1])
            sparse.append((number, *row))
    used = {index for _, _, values in sparse for index in values}
    span = known or range(min(1, *used), max(used) + 1)
    check_size(len(sparse), len(span))
    rows = [(n, [*(values.get(i, "0") for i in span), label]) for n, label, values in sparse]
    table = replace(Table.of(grid, rows), outputs=1, all_inputs=True, features=span)
    return table.noting("format", format="LIBSVM")


def _has_pairs(lines: list[str]) -> bool:
    """A row whose inputs are all 0 has none."""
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
        if len(cells) != (inputs, outputs)[n % 2]:
            raise fault_at(line, "fann_row", inputs=inputs, outputs=outputs)
    if len(rows) != 2 * count:
        raise fault_at(rows[-1][0], "fann_count", wanted=count, found=len(rows) // 2)
    joined = [(line, x + d) for (line, x), (_, d) in zip(rows[::2], rows[1::2], strict=True)]
    table = Table.of(replace(grid, separator="space"), joined)
    return replace(table, outputs=outputs, all_inputs=True).noting("format", format="FANN")


def set_apart(grid: Grid) -> Table | None:
    """Inputs that commas or spaces part, and then a semicolon and the targets."""
    rows = filled_rows(grid) if grid.separator in ("comma", "space") else []
    if len(rows) < 3 or not all(";" in "".join(cells) for _, cells in rows[1:50]):
        return None
    split = [(line, re.split(r"\s*;\s*", "\0".join(cells))) for line, cells in rows]
    names = [] if len(split[0][1]) > 1 else split.pop(0)[1][0].split("\0")
    if any(len(halves) != 2 for _, halves in split):
        return None
    parted = [(line, [half.strip("\0").split("\0") for half in halves]) for line, halves in split]
    inputs, outputs = map(len, parted[0][1])
    for line, (x, d) in parted:
        if (len(x), len(d)) != (inputs, outputs):
            raise fault_at(line, "row_width", found=len(x + d), wanted=inputs + outputs)
    if not all(map(looks_numeric, parted[0][1][0])):
        names = [*parted[0][1][0], *parted[0][1][1]]
        parted = parted[1:]
    if len(names) != inputs + outputs:
        names = [*names[:inputs], *[""] * outputs] if len(names) > inputs else []
    table = Table.of(grid, [(line, x + d) for line, (x, d) in parted], names)
    return replace(table, outputs=outputs).noting("set_apart")


def _counts(cells: list[str]) -> list[int]:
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
    lone = next((n for n, (_, cells) in enumerate(head[:4]) if len(cells) > 1), 0)
    counts = _counts(first[:2] if named else [c for _, own in head[: lone or 1] for c in own])
    if len(first) == width == len(head[1][1]) and counts[:1] < [(len(grid.rows) - 50) // 2]:
        return None
    rows = filled_rows(grid)[lone or 1 :]
    sizes = list(counts)
    if len(rows) in sizes:
        sizes.remove(len(rows))
    elif len(first) >= width or len(counts) != 2:
        return None
    split = len(sizes) == 2 and sum(sizes) == width and 0 not in sizes
    if not (split or (sizes != counts and (not sizes or sizes[0] in (width, width - 1)))):
        return None
    # As wide as a pattern, it could be one, unless the count is unlike the values under it.
    under = _counts([cells[0] for _, cells in rows]) if len(first) == width else []
    if under and 2 * max(under) >= counts[0]:
        return None
    if len(first) == width and not (split or (named and len(first) > 3)):
        return None
    table = find_table(replace(grid, rows=rows))
    return replace(table, outputs=sizes[1] if split else None).noting("counts", line=head[0][0])
