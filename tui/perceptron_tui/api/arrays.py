"""Lists, NumPy arrays and pandas frames as exact patterns. 0.1 is one tenth, as it prints."""

import re
from array import array
from collections.abc import Iterable, Mapping, Sequence
from math import lcm
from os import PathLike, fspath
from typing import Any

from perceptron_tui.engine import limits
from perceptron_tui.engine.data.patterns import Label, Number, Patterns, common_unit, in_one_unit
from perceptron_tui.engine.data.rows import Column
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
_PLAIN = re.compile(r"bool|u?int\d+|float64").fullmatch
"""NumPy's types whose values print as Python's do."""


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def _typed(value: object) -> str:
    return {"True": "1", "False": "0"}.get(str(value), str(value))


def _number(value: object) -> Number:
    return value if type(value) is int and abs(value) < 10**18 else parse_number(_typed(value))


def _exactly(cells: Iterable[object], name: object) -> Scaled:
    numbers = []
    for row, cell in enumerate(cells):
        try:
            numbers.append(_number(cell))
        except Fault as fault:
            fault.facts["column"] = name
            raise fault.at(f"inputs[{row}]") from None
    unit = common_unit(number.denominator for number in numbers)
    return [number.numerator * (unit // number.denominator) for number in numbers], unit


def _column(cells: Any, name: object) -> Scaled:
    if not hasattr(cells, "dtype") and (len(cells) < 500 or set(map(type, cells)) - {int, float}):
        return _exactly(cells, name)
    import numpy as np

    from perceptron_tui.api.decimals import long_decimals, short_decimals

    values = np.ascontiguousarray(cells)
    if values.dtype.kind in "biu":
        fits = np.can_cast(values.dtype, np.int64)
        return array("q", values.astype(np.int64).tobytes()) if fits else values.tolist(), 1
    if values.dtype not in (np.float32, np.float64) or not (np.abs(values) < 1e15).all():
        return _exactly(cells, name)
    if short := short_decimals(values):
        return array("q", short[0].tobytes()), short[1]
    digits, places, sure = long_decimals(values)
    others, back = np.unique(values[~sure], return_inverse=True)
    try:
        rest, own = _exactly(others, name)
    except Fault:
        return _exactly(cells, name)  # Which names the row.
    unit = lcm(own, 10 ** int(places.max()))
    whole = digits.astype(object) * np.array([unit // 10**n for n in range(23)], object)[places]
    whole[~sure] = np.array(rest, object)[back] * (unit // own)
    return whole.tolist(), unit


def _coded(cells: Any, name: object, code: WordCode) -> list[Scaled]:
    rows = []
    for row, cell in enumerate(cells):
        try:
            rows.append(code.inputs(str(cell)))
        except Fault as fault:
            fault.facts["column"] = name
            raise fault.at(f"inputs[{row}]") from None
    return [(list(own), 1) for own in zip(*rows, strict=True)]


def _rows(table: Any) -> list[list[Any]]:
    given = table if _is_list(table) else ()
    return [row if type(row) is list else list(row) if _is_list(row) else [row] for row in given]


def _by_name(frame: Any) -> dict[str, Any]:
    """Its headings, by the names that inputs take from them, which have no stray spaces."""
    return {" ".join(str(heading).split()): heading for heading in frame.columns}


def _columns(table: Any) -> tuple[list[Any], list[str]]:
    """The columns, and their names if they have any."""
    if hasattr(table, "columns"):
        names = [" ".join(name.split()) for name in table.columns if isinstance(name, str)]
        return [own.to_numpy() for _, own in table.items()], names
    if getattr(table, "ndim", 0) == 2:
        return list(table.T), []
    rows = _rows(table)
    for n, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise Fault("ragged", found=len(row), wanted=len(rows[0])).at(f"inputs[{n}]")
    return list(zip(*rows, strict=True)), []


def _class_name(value: object) -> str:
    """Empty if it is missing. The word "None" is a name like any other."""
    is_missing = not isinstance(value, str) and str(value) in ("nan", "None", "<NA>", "NaT")
    return "" if is_missing else _typed(value)


def _labels(targets: Any, count: int) -> Sequence[Label]:
    if targets is None:
        return (None,) * count
    if hasattr(targets, "columns"):
        targets = targets.to_numpy()
    given: list[Any]
    if getattr(targets, "ndim", 0) == 1 and _PLAIN(str(targets.dtype)):
        given = targets.tolist()
    elif isinstance(targets, list) and set(map(type, targets)) == {int}:
        given = targets
    else:
        given = [
            tuple(map(_typed, own)) if _is_list(own) else _class_name(own)
            for own in (targets if _is_list(targets) else ())
        ]
    if len(given) != count:
        raise Fault("target_count", found=len(given), wanted=count)
    known = {}
    for own in dict.fromkeys(given):
        text = own if isinstance(own, tuple) else _class_name(own)
        try:
            if text == "":
                raise Fault("empty_cell")
            known[own] = values.label(Node.of(text))
        except Fault as fault:
            raise fault.at(f"targets[{given.index(own)}]") from None
    if len({len(own) if isinstance(own, tuple) else 0 for own in known.values()}) > 1:
        raise Fault("targets_mixed")
    same = dict(zip(known, unify(list(known.values())), strict=True))
    return tuple(map(same.__getitem__, given))


def patterns_of(
    inputs: Any,
    targets: Any = None,
    wanted: Sequence[str] = (),
    codes: Sequence[WordCode | None] = (),
) -> tuple[Patterns, list[str]]:
    """The patterns and their inputs' names. In a frame, `targets` may be a column's name, and
    columns that have the `wanted` names are taken in that order. `codes` are for words."""
    if hasattr(inputs, "columns"):
        headings = list(inputs.columns)
        if isinstance(targets, str) and targets not in headings:
            raise Fault("no_such_column", name=targets, columns=headings)
        if isinstance(targets, str):
            inputs, targets = inputs.drop(columns=targets), inputs[targets]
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
    whole: list[Scaled] = []
    for n, own in enumerate(columns):
        name, code = names[n] if names else n + 1, codes[n] if codes else None
        whole += _coded(own, name, code) if code else [_column(own, name)]
    rows, unit = in_one_unit(whole)
    return Patterns(rows, unit, _labels(targets, len(rows))), names


def new_patterns(inputs: Any, document: Document, targets: Any = None) -> Patterns:
    """More patterns like the document's: a file, or rows with its words, or pictures."""
    reading, names = document.reading, document.scenario.names
    if isinstance(inputs, str | PathLike):
        return document.new_inputs(typed_path(fspath(inputs))).patterns
    framed = hasattr(inputs, "columns")
    if reading and reading.picture and not framed and _is_list(inputs):
        inputs = [_flattened(own, reading.picture.blank) for own in inputs]
    if not (reading and any(reading.codes)):
        return patterns_of(inputs, targets, names)[0]
    if framed:
        coded = set(names) <= _by_name(inputs).keys()
    else:
        inputs = _rows(inputs)
        coded = all(
            len(row) == len(names) and not any(isinstance(x, str) for x in row) for row in inputs
        )
    if coded:
        return patterns_of(inputs, targets, names)[0]
    return patterns_of(inputs, targets, reading.headings, reading.codes)[0]


def _flattened(picture: Any, blank: str) -> list[Any]:
    """From rows of numbers, or of characters such as `.#.`"""
    if isinstance(picture, str):
        return pixels_of(picture, blank)
    if not _is_list(picture):
        return [picture]
    if all(isinstance(row, str) for row in picture):
        return pixels_of(" ".join(picture), blank)
    return [x for row in picture for x in (row if _is_list(row) else [row])]
