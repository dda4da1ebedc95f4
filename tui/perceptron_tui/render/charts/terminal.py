"""A figure as lines of characters: its plot, in a frame, with a legend and notes."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from perceptron_tui.language.characters import to_ascii_in_place
from perceptron_tui.render.charts import raster
from perceptron_tui.render.charts.canvas import WRONG, Canvas, dot_mark, tint_mark
from perceptron_tui.render.charts.figure import Area, Dots, Figure, Flags, Path, Shape
from perceptron_tui.render.charts.grid import Grid
from perceptron_tui.render.lines import Line, shorten, spread, text_width, width_of, wrap

_LINE_SIGNS = {"thick": "━━", "dashed": "╌╌", "thin": "──", "arrow": "──"}
_GAP = "  "
"""Between the legend's entries."""
_LONG_NAME = 12
"""An axis's name of this length would hide its ticks."""


class _Key(NamedTuple):
    """An entry of the legend."""

    sign: str
    role: str
    label: str


@lru_cache(maxsize=24)
def _canvas(grid: Grid, shapes: tuple[Shape, ...]) -> Canvas:
    return Canvas(grid, shapes)


def _plot(shapes: Sequence[Shape], grid: Grid) -> list[Line]:
    """Often only the current pattern has changed, so it is marked on a canvas that is kept."""
    current = [shape for shape in shapes if isinstance(shape, Flags) and shape.kind == "current"]
    canvas = _canvas(grid, tuple(shape for shape in shapes if shape not in current))
    return canvas.pointing_at(current[0]) if current else canvas.rows


def _keys(shapes: Sequence[Shape], ascii: bool) -> Iterator[_Key]:
    """The classes come first, since a narrow legend may have to stop short."""
    for shape in shapes:
        if isinstance(shape, Dots) and shape.label:
            yield _Key(*dot_mark(shape), shape.label)
    for shape in shapes:
        if isinstance(shape, Flags) and shape.label:
            yield _Key(*WRONG, shape.label)
    for shape in shapes:
        if isinstance(shape, Area) and shape.label:
            shade, tint = tint_mark(shape)
            yield _Key(shade + " ", tint, shape.label)
        elif isinstance(shape, Path) and shape.label:
            in_ascii = "- -" if shape.style == "dashed" else "--"
            yield _Key(in_ascii if ascii else _LINE_SIGNS[shape.style], shape.role, shape.label)


@lru_cache(maxsize=24)
def _legend(keys: tuple[_Key, ...], width: int, rows: int) -> list[Line]:
    """The classes' names are shortened until they all fit. Other entries may be left out."""
    classes = sum(key.role.startswith("class") and len(key.sign) == 1 for key in keys)
    room_for_a_class = width
    if classes > 1:
        entry_width = (width + len(_GAP)) // ceil(classes / rows)
        room_for_a_class = max(4, entry_width - len("● " + _GAP))
    lines: list[Line] = [[]]
    for n, key in enumerate(keys):
        room = room_for_a_class if n < classes else width
        label = shorten(key.label, min(room, width - len(key.sign) - 1))
        entry = [(key.sign, key.role), ("" if label == key.sign else f" {label}", "dim")]
        longer = [*lines[-1], (_GAP, ""), *entry] if lines[-1] else entry
        if width_of(longer) <= width:
            lines[-1] = longer
        elif len(lines) < rows:
            lines.append(entry)
    return lines if keys else []


@lru_cache(maxsize=32)
def _frame(grid: Grid) -> list[str]:
    return raster.frame(grid.columns, grid.rows, *grid.ticks())


def _framed(plot: list[Line], grid: Grid, names: tuple[str, str], remark: Line) -> list[Line]:
    *sides, bottom_axis, bottom_labels = _frame(grid)
    margin = grid.y.margin
    width = margin + grid.columns
    x_name, y_name = names
    if not y_name and len(x_name) >= _LONG_NAME:
        x_name, y_name = "", x_name
    if x_name:
        x_name = " " + shorten(x_name, width * 2 // 3)
    y_name = shorten(y_name, max(6, width - width_of(remark) - 1))
    return [
        spread([(y_name, "dim")], remark, width),
        *([(side[:margin], "frame"), *row] for side, row in zip(sides, plot, strict=False)),
        [(bottom_axis[: width - text_width(x_name)], "frame"), (x_name, "dim")],
        [(bottom_labels.rstrip(), "frame")],
    ]


def as_lines(figure: Figure, width: int, height: int, ascii: bool) -> list[Line]:
    grid = Grid(figure.x, figure.y, ascii)
    plot = _plot(figure.shapes, grid)
    keys = list(_keys(figure.shapes, ascii))
    remark = [(shorten(figure.remark, width), "dim")]
    # Faint lines come and go, so they are named above the plot, and the legend stays still.
    faint = next((key for key in keys if key.role == "old"), None)
    if faint and not figure.remark:
        remark = [(shorten(f"{faint.sign} {faint.label}", width - 3), "old")]
        keys.remove(faint)
    lines = _framed(plot, grid, figure.names, remark) if figure.names else [remark, *plot]
    notes = [line for note in figure.notes for line in wrap(note, width, "dim")]
    legend = _legend(tuple(keys), width, max(1, height - len(lines) - len(notes)))
    lines = [*lines, *legend, *notes][:height]
    if ascii:
        return [[(to_ascii_in_place(text), role) for text, role in line] for line in lines]
    return lines
