"""Lists, NumPy arrays and pandas frames as exact patterns. 0.1 is one tenth, as it prints.

A table may be any of those, so it is typed `Any`. pandas need not be installed: a frame is
recognised by its `columns`.
"""

import re
from array import array
from collections.abc import Iterable, Mapping, Sequence
from math import lcm
from os import PathLike, fspath
from typing import Any

import numpy as np

from perceptron_tui.api.decimals import EXACT_POWERS, Floats, long_decimals, short_decimals
from perceptron_tui.engine import limits
from perceptron_tui.engine.data.patterns import Label, Number, Patterns, common_unit, in_one_unit
from perceptron_tui.engine.data.rows import INT64, Column
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.settings import values
from perceptron_tui.engine.settings.node import Node
from perceptron_tui.engine.settings.numbers import parse_number, unify
from perceptron_tui.files.datasets.bitmaps import pixels_of
from perceptron_tui.files.datasets.word_codes import WordCode
from perceptron_tui.files.disk import typed_path
from perceptron_tui.files.scenario.document import Document

Scaled = tuple[Column, int]
"""Whole multiples of 1/unit, and the unit."""
_PLAIN_TYPE = re.compile(r"bool|u?int\d+|float64")
"""NumPy's types whose values print as Python's do."""
_MISSING = ("nan", "None", "<NA>", "NaT")
"""How Python, NumPy and pandas print a missing value."""
_SMALL_INTEGER = 10**18
"""One below this is surely within the limits, and need not be checked."""
_SMALL_FLOAT = 1e15
"""Below this, a double holds every digit before the point."""
_LONG_LIST = 500
"""A shorter list is quick enough to read a cell at a time."""


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def _is_frame(table: object) -> bool:
    return hasattr(table, "columns")


def _typed(value: object) -> str:
    """A value as it would be typed in a file, where True is 1 and False is 0."""
    return {"True": "1", "False": "0"}.get(str(value), str(value))


def _number(value: object) -> Number:
    if type(value) is int and abs(value) < _SMALL_INTEGER:
        return value
    return parse_number(_typed(value))


def _exactly(cells: Iterable[object], name: object) -> Scaled:
    """Read a column a cell at a time. This is slow, but takes anything and names a bad cell."""
    numbers = []
    for row, cell in enumerate(cells):
        try:
            numbers.append(_number(cell))
        except Fault as fault:
            fault.facts["column"] = name
            raise fault.at(f"inputs[{row}]") from None
    unit = common_unit(number.denominator for number in numbers)
    return [number.numerator * (unit // number.denominator) for number in numbers], unit


def _is_long_list_of_numbers(cells: Sequence[object]) -> bool:
    return len(cells) >= _LONG_LIST and set(map(type, cells)) <= {int, float}


def _column(cells: Any, name: object) -> Scaled:
    """Read a column, all at once if it holds only plain numbers."""
    if not hasattr(cells, "dtype") and not _is_long_list_of_numbers(cells):
        return _exactly(cells, name)
    numbers = np.ascontiguousarray(cells)
    if numbers.dtype.kind in "biu":  # Booleans, integers and unsigned integers.
        if np.can_cast(numbers.dtype, np.int64):
            return array(INT64, numbers.astype(np.int64).tobytes()), 1
        return numbers.tolist(), 1
    is_float = numbers.dtype in (np.float32, np.float64)
    if not is_float or not (np.abs(numbers) < _SMALL_FLOAT).all():
        return _exactly(cells, name)
    if short := short_decimals(numbers):
        multiples, unit = short
        return array(INT64, multiples.tobytes()), unit
    try:
        return _long_floats(numbers, name)
    except Fault:
        return _exactly(cells, name)  # It fails too, and names the right row.


def _long_floats(floats: Floats, name: object) -> Scaled:
    """Floats with many digits. The few that `long_decimals` is not sure of are read singly."""
    digits, places, sure = long_decimals(floats)
    unsure, positions = np.unique(floats[~sure], return_inverse=True)
    unsure_multiples, unsure_unit = _exactly(unsure, name)
    unit = lcm(unsure_unit, 10 ** int(places.max()))
    # Arrays of `object` hold Python's integers, which cannot overflow.
    factors = np.array([unit // 10**n for n in range(EXACT_POWERS)], object)
    multiples = digits.astype(object) * factors[places]
    multiples[~sure] = np.array(unsure_multiples, object)[positions] * (unit // unsure_unit)
    return multiples.tolist(), unit


def _coded(cells: Any, name: object, code: WordCode) -> list[Scaled]:
    """A column of words, as the columns of numbers that stand for them."""
    rows = []
    for row, cell in enumerate(cells):
        try:
            rows.append(code.inputs(str(cell)))
        except Fault as fault:
            fault.facts["column"] = name
            raise fault.at(f"inputs[{row}]") from None
    return [(list(column), 1) for column in zip(*rows, strict=True)]


def _rows(table: Any) -> list[list[Any]]:
    """The table as a list of lists. A lone value is a row of one."""
    if not _is_list(table):
        return []
    # Most rows are lists already, and over many rows copying them would be slow.
    return [row if type(row) is list else _as_list(row) for row in table]


def _as_list(value: Any) -> list[Any]:
    return list(value) if _is_list(value) else [value]


def _by_name(frame: Any) -> dict[str, Any]:
    """Its headings, by the names that inputs take from them, which have no stray spaces."""
    return {" ".join(str(heading).split()): heading for heading in frame.columns}


def _columns(table: Any) -> tuple[list[Any], list[str]]:
    """The columns, and their names if they have any."""
    if _is_frame(table):
        names = [" ".join(name.split()) for name in table.columns if isinstance(name, str)]
        return [column.to_numpy() for _, column in table.items()], names
    if getattr(table, "ndim", 0) == 2:
        return list(table.T), []
    rows = _rows(table)
    for n, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise Fault("ragged", found=len(row), wanted=len(rows[0])).at(f"inputs[{n}]")
    return list(zip(*rows, strict=True)), []


def _class_name(value: object) -> str:
    """Empty if it is missing. The word "None" is a name like any other."""
    is_missing = not isinstance(value, str) and str(value) in _MISSING
    return "" if is_missing else _typed(value)


def _target_list(targets: Any) -> list[Any]:
    """One hashable value for each pattern. Plain numbers are left as they are, for speed."""
    if _is_frame(targets):
        targets = targets.to_numpy()
    if getattr(targets, "ndim", 0) == 1 and _PLAIN_TYPE.fullmatch(str(targets.dtype)):
        numbers: list[Any] = targets.tolist()
        return numbers
    if isinstance(targets, list) and set(map(type, targets)) == {int}:
        return targets
    if not _is_list(targets):
        return []
    return [
        tuple(map(_typed, target)) if _is_list(target) else _class_name(target)
        for target in targets
    ]


def _label(target: object) -> Label:
    text = target if isinstance(target, tuple) else _class_name(target)
    if text == "":
        raise Fault("empty_cell")
    return values.label(Node.of(text))


def _labels(targets: Any, count: int) -> Sequence[Label]:
    if targets is None:
        return (None,) * count
    given = _target_list(targets)
    if len(given) != count:
        raise Fault("target_count", found=len(given), wanted=count)
    labels = {}
    for target in dict.fromkeys(given):  # Each is read once, however many patterns have it.
        try:
            labels[target] = _label(target)
        except Fault as fault:
            raise fault.at(f"targets[{given.index(target)}]") from None
    widths = {len(label) if isinstance(label, tuple) else 0 for label in labels.values()}
    if len(widths) > 1:
        raise Fault("targets_mixed")
    unified = dict(zip(labels, unify(list(labels.values())), strict=True))
    return tuple([unified[target] for target in given])


def patterns_of(
    inputs: Any,
    targets: Any = None,
    wanted: Sequence[str] = (),
    codes: Sequence[WordCode | None] = (),
) -> tuple[Patterns, list[str]]:
    """The patterns and their inputs' names. In a frame, `targets` may be a column's name, and
    columns that have the `wanted` names are taken in that order. `codes` are for words."""
    if _is_frame(inputs):
        headings = list(inputs.columns)
        if isinstance(targets, str):
            heading = targets
            if heading not in headings:
                raise Fault("no_such_column", name=heading, columns=headings)
            targets = inputs[heading]
            inputs = inputs.drop(columns=heading)
        by_name = _by_name(inputs)
        if wanted and set(wanted) <= by_name.keys():
            inputs = inputs[[by_name[name] for name in wanted]]
        elif set(wanted) & by_name.keys():
            raise Fault("other_names", found=headings, wanted=wanted)
    columns, names = _columns(inputs)
    if not columns or not len(columns[0]):
        raise Fault("no_numbers")
    if len(columns) > limits.INPUTS:
        raise Fault("too_many_inputs", limit=limits.INPUTS)
    if len(columns[0]) > limits.PATTERNS or len(columns) * len(columns[0]) > limits.CELLS:
        raise Fault("too_many_patterns", rows=limits.PATTERNS, cells=limits.CELLS)
    names = names if len(names) == len(columns) else []
    if codes and len(codes) != len(columns):
        raise Fault("other_width", found=len(columns), wanted=len(codes))
    scaled: list[Scaled] = []
    for n, cells in enumerate(columns):
        name = names[n] if names else n + 1
        code = codes[n] if codes else None
        if code:
            scaled.extend(_coded(cells, name, code))
        else:
            scaled.append(_column(cells, name))
    rows, unit = in_one_unit(scaled)
    return Patterns(rows, unit, _labels(targets, len(rows))), names


def new_patterns(inputs: Any, document: Document, targets: Any = None) -> Patterns:
    """More patterns like the document's: a file, or rows with its words, or pictures."""
    if isinstance(inputs, str | PathLike):
        return document.new_inputs(typed_path(fspath(inputs))).patterns
    reading = document.reading
    names = document.scenario.names
    if reading and reading.picture and _is_list(inputs) and not _is_frame(inputs):
        inputs = [_flattened(picture, reading.picture.blank) for picture in inputs]
    if reading and any(reading.codes):
        if not _is_frame(inputs):
            inputs = _rows(inputs)
        if not _is_coded(inputs, names):
            patterns, _ = patterns_of(inputs, targets, reading.headings, reading.codes)
            return patterns
    patterns, _ = patterns_of(inputs, targets, names)
    return patterns


def _is_coded(table: Any, names: Sequence[str]) -> bool:
    """Does it already have a number for each input, where the training file had words?"""
    if _is_frame(table):
        return set(names) <= _by_name(table).keys()
    return all(len(row) == len(names) and not any(isinstance(x, str) for x in row) for row in table)


def _flattened(picture: Any, blank: str) -> list[Any]:
    """A picture's pixels in one row, from rows of numbers or of characters such as `.#.`"""
    if isinstance(picture, str):
        return pixels_of(picture, blank)
    if not _is_list(picture):
        return [picture]
    if all(isinstance(row, str) for row in picture):
        return pixels_of(" ".join(picture), blank)
    return [pixel for row in picture for pixel in _as_list(row)]
