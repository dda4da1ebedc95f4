"""Guesses what each column of a table is for. Every guess is reported, and can be overruled."""

import re
import unicodedata
from collections.abc import Sequence

from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.datasets.grid import looks_numeric
from perceptron_tui.files.datasets.table import Table, fault_at

_TARGET_NAMES = (
    "class classes clase clases classe target targets label labels etiqueta objetivo "
    "salidadeseada deseada deseado desired desiredoutput species especie variety category "
    "categoria diagnosis diagnostico outcome output salida resultado result yd",
    "y d t tipo type",
)
"""Most telling first: `y` may also be a coordinate, as in `x, y, class`."""
_INDEX_NAMES = "id idx index indice unnamed0 rownames"
_COUNTER_NAMES = (
    "n no nro num numero number pattern patron sample muestra amostra row fila obs item caso "
    "case ejemplo example"
)
"""These may also be real quantities, so their values must go up from row to row."""
_REMARK_NAMES = (
    "remark remarks note notes comment comments notas comentario comentarios observaciones"
)


def folded(name: str) -> str:
    """Without case, accents, spaces or punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name.casefold()))


def find_column(table: Table, wanted: str) -> int:
    """By name, or by number from 1."""
    for column in range(len(table.columns)):
        if table.name(column).casefold() == wanted.casefold() and not wanted.isdigit():
            return column
    if wanted.isdecimal() and len(wanted) < 6 and int(wanted) in table.numbers:
        return table.numbers.index(int(wanted))
    titles = [table.title(column) for column in range(len(table.columns))]
    raise Fault("no_such_column", name=wanted, columns=titles)


def _whole_values(cells: Sequence[str], most: int) -> set[int] | None:
    """A column's values, if they are whole numbers and there are few enough."""
    values = set()
    for cell in dict.fromkeys(cells):
        whole = re.fullmatch(r"([-+]?[0-9]{1,9})(?:[.,]0*(?:[eE]\+?0+)?)?", cell.replace("−", "-"))
        if whole:
            values.add(int(whole[1]))
        if (not whole and looks_numeric(cell)) or len(values) > most:
            return None
    return values


def _logical(cells: Sequence[str]) -> bool:
    values = _whole_values(cells, 2)
    return bool(values and (values <= {0, 1} or values <= {-1, 1}))


def counts_rows(table: Table, column: int) -> bool:
    """Is it 1, 2, 3, … or 0, 1, 2, …, in any order?"""
    count = len(table.lines)
    if count < 3 or not table.numeric[column]:
        return False
    values = _whole_values(table.columns[column], count)
    return bool(
        values
        and len(values) == count
        and min(values) in (0, 1)
        and max(values) - min(values) == count - 1
    )


def _rises(cells: Sequence[str]) -> bool:
    return all(cell.isdecimal() and len(cell) < 10 for cell in cells) and list(cells) == sorted(
        cells, key=int
    )


def carries_nothing(table: Table, column: int) -> bool:
    """Where the training file had a pattern's number or name, or a bias: is this one too?"""
    cells = table.columns[column]
    numbers = len(set(cells)) == len(cells) > 1 and _rises(cells)
    return numbers or not table.numeric[column] or _whole_values(cells, 1) in ({1}, {-1})


def index_columns(table: Table, free: Sequence[int]) -> list[int]:
    """Columns that number or name the patterns. Sorted data would leak its class through them."""
    found, count = list[int](), len(table.lines)
    for column in free:
        name, others = folded(table.name(column)), [c for c in free if c != column]
        title, cells = table.name(column).casefold(), table.columns[column]
        certain = name in _INDEX_NAMES.split() or re.search(r"(^|[ _.])id([ _.]|$)", title)
        likely = name in _COUNTER_NAMES.split() or re.match("n[º°o.]+ ", title)
        if len(others) - len(found) < 2 or not (certain or likely or column == free[0]):
            continue
        if len(set(cells)) < count or count < 2:
            continue
        if not table.numeric[column]:
            # 70 kg and 10% are quantities with their units, and P1 is a name.
            named = count > 3 and 2 * len(set(table.columns[others[-1]])) <= count
            is_index = bool(certain) or (
                bool(likely or named) and all(c[:1].isalpha() for c in cells)
            )
        elif certain or (table.header and not title):
            is_index = _whole_values(cells, count) is not None
        elif likely:
            is_index = counts_rows(table, column) or _rises(cells)
        else:
            is_index = (
                not re.fullmatch(r"[xe]\d*", name)
                and counts_rows(table, column)
                and (count >= 8 or all(_logical(table.columns[c]) for c in others))
            )
        if is_index:
            found.append(column)
    return found


def remark_columns(table: Table) -> list[int]:
    named = (c for c in range(len(table.columns)) if folded(table.name(c)) in _REMARK_NAMES.split())
    return [column for column in named if not table.numeric[column]]


def refuse_unfilled_class(table: Table) -> None:
    """Otherwise the last input would be taken for the class."""
    for name in table.unfilled:
        if folded(name) in " ".join(_TARGET_NAMES).split():
            raise fault_at(table.lines[0], "empty_cell", column=name)


def bias_columns(table: Table, inputs: Sequence[int]) -> list[int]:
    """A column that is all 1 or all -1, which is the constant input that the neuron already has."""
    if len(inputs) < 2:
        return []
    for column in inputs:
        name = folded(table.name(column))
        named = name in ("x0", "bias", "sesgo", "umbral", "b", "const", "intercept")
        edge = column in (inputs[0], inputs[-1]) and len(table.lines) > 3
        likely = named or (edge and not re.fullmatch(r"x[1-9]\d*", name))
        if likely and _whole_values(table.columns[column], 1) in ({1}, {-1}):
            return [column]
    return []


def target_columns(table: Table, free: Sequence[int]) -> list[int]:
    """The class column, or a column per class. Empty if nothing looks like one."""
    count, first, last = len(table.lines), free[0], free[-1]
    if len(free) < 2:
        return []

    def codes(column: int) -> set[int] | None:
        return _whole_values(table.columns[column], max(3, min(50, count // 2)))

    for rank, names in enumerate(_TARGET_NAMES):
        for column in reversed(free):
            words = [folded(word) for word in re.split(r"[ _(]", table.name(column))]
            named = "".join(words) in names.split() or (not rank and words[0] in ("class", "clase"))
            coordinate = words == ["y"] and "x" in map(folded, table.header)
            if named and (not rank or column == last or (codes(column) and not coordinate)):
                return [column]
    numbered = [
        c for c in free if re.fullmatch(r"(d|y|t|target|salida|output)\d", folded(table.name(c)))
    ]
    if 1 < len(numbered) < len(free) and numbered == list(free[-len(numbered) :]):
        return numbered
    for column in (last, first):
        if not table.numeric[column]:
            return [column]
    if group := _one_hot(table, free):
        return group
    ends = codes(first), codes(last)
    if ends[0] and len(ends[0]) > 1 and not ends[1]:
        return [first]
    if ends[0] and ends[1] and 1 < len(ends[0]) <= 3 and len(ends[1]) > 5:
        raise Fault("which_target", first=table.title(first), last=table.title(last))
    if ends[1]:
        return [last]
    return [] if re.fullmatch(r"x\d+", folded(table.name(last))) else [last]


def _one_hot(table: Table, free: Sequence[int]) -> list[int]:
    group: list[int] = []
    for column in reversed(free[1:]):
        if len(table.lines) < 6 or not _logical(table.columns[column]):
            break
        group.insert(0, column)
        if len(group) > 1:
            rows = set(zip(*(table.columns[c] for c in group), strict=True))
            marks = {sum(_whole_values([cell], 1) == {1} for cell in row) for row in rows}
            if marks == {1} and (len(group) > 2 or not _logical(table.columns[free[0]])):
                return group
            if max(marks) > 1:
                break
    return []
