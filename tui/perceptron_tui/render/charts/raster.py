"""Axes and lines as characters, from plotext. Only this touches its global figure.

Places here are in character cells, from the plot's bottom left corner.
"""

import threading
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any

import plotext

from perceptron_tui.render.charts.figure import Point

Ticks = tuple[tuple[int, str], ...]
"""(cell, label)"""

_SHORT_PATH = 12
"""With fewer points than this, each may be a corner that matters."""
_INSIDE = 0.001
"""A point on the plot's edge, or past it, is moved this far inside."""
_lock = threading.Lock()
plotext.terminal.limit(False, False)


@lru_cache(maxsize=1)
def _laid_out(width: int, height: int, margin: int, foot: int, ticks: object) -> Any:
    """Setting the figure up takes longer than drawing on it, so the last layout is kept.

    `ticks` only tells layouts apart: `frame` adds them to the one that it is given.
    """
    figure = plotext.figure
    figure.clear()
    figure.plot_size(width + margin, height + foot)
    figure.axes(False)
    for name, size in (("x", width), ("y", height)):
        figure.ruler(name).lim(0, size).alignment(lim="edge").ticks([])
    return figure


@lru_cache(maxsize=32)
def frame(width: int, height: int, x_ticks: Ticks, y_ticks: Ticks) -> list[str]:
    """A left and a bottom axis with their labels, around an empty plot of this many cells."""
    margin = 1 + max((len(label) for _, label in y_ticks), default=0)
    foot = 2 if x_ticks else 1
    with _lock:
        figure = _laid_out(width, height, margin, foot, (x_ticks, y_ticks))
        figure.axes(True, side=0)
        for name, ticks in (("x", x_ticks), ("y", y_ticks)):
            centres = [cell + 0.5 for cell, _ in ticks]
            figure.ruler(name).ticks(centres, [label for _, label in ticks])
        rows: list[str] = figure.build().string(colorless=True).split("\n")
    return [row.ljust(width + margin) for row in [*rows, ""][: height + 2]]


def _thinned(path: Sequence[Point]) -> Sequence[Point]:
    """plotext takes its time over each point, and a curve needs no more than one to a cell."""
    if len(path) < _SHORT_PATH:
        return path
    kept = [path[0]]
    for x, y in path[1:-1]:
        last_x, last_y = kept[-1]
        if abs(x - last_x) > 1.2 or abs(y - last_y) > 0.6:  # A row is as long as two columns.
            kept.append((x, y))
    return [*kept, path[-1]]


@lru_cache(maxsize=64)
def draw(
    width: int, height: int, paths: tuple[tuple[Point, ...], ...], thick: bool
) -> Mapping[tuple[int, int], str]:
    """The cells that paths pass through, by (column, row from the top).

    Points are held inside the plot: plotext's memory grows with the length of a line, seen or not.
    """
    pieces = [_thinned(path) for path in paths]
    xs = [min(max(x, _INSIDE), width - _INSIDE) for piece in pieces for x, _ in piece]
    ys = [min(max(y, _INSIDE), height - _INSIDE) for piece in pieces for _, y in piece]
    with _lock:
        figure = _laid_out(width, height, 0, 0, None)
        figure.clear.data()
        signal = figure.signal(xs, ys, marker="hd" if thick else "braille").lines(True)
        for start in accumulate(len(piece) for piece in pieces[:-1]):
            signal.line(start, False)  # No line joins a piece to the one before it.
        rows = figure.draw(signal).build().string(colorless=True).split("\n")
    cells = {}
    for y, row in enumerate(rows[:height]):
        indent = len(row) - len(row.lstrip())
        for x, char in enumerate(row.strip(), indent):
            if char != " ":
                cells[x, y] = char
    return cells
