"""Axes and lines as characters, from plotext. Only this touches its global figure."""

import sys
import threading
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from types import SimpleNamespace
from typing import Any

from perceptron_tui.render.charts.axes import Ticks
from perceptron_tui.render.charts.figure import Point


def _lean_plotext() -> Any:
    """On import it would typeset its manual, and load its tests and Pillow: together, a quarter of
    the app's launch time."""
    nothing: Any = SimpleNamespace(docs=None, test=None)
    unwanted = {"plotext._doc.doc": nothing, "plotext._tests.run": nothing, "PIL": None}
    absent = {name: stand_in for name, stand_in in unwanted.items() if name not in sys.modules}
    sys.modules.update(absent)
    try:
        import plotext
    finally:
        for name in absent:
            del sys.modules[name]
    return plotext


plotext = _lean_plotext()
_lock = threading.Lock()
plotext.terminal.limit(False, False)


@lru_cache(maxsize=1)
def _laid_out(width: int, height: int, margin: int, foot: int, framed: object) -> Any:
    """Setting the figure up takes longer than drawing on it, so the last layout is kept."""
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
    with _lock:
        figure = _laid_out(width, height, margin, 1 + bool(x_ticks), (x_ticks, y_ticks))
        figure.axes(True, side=0)
        for name, ticks in (("x", x_ticks), ("y", y_ticks)):
            figure.ruler(name).ticks([cell + 0.5 for cell, _ in ticks], [text for _, text in ticks])
        rows: list[str] = figure.build().string(colorless=True).split("\n")
    return [row.ljust(width + margin) for row in [*rows, ""][: height + 2]]


def _thinned(path: Sequence[Point]) -> Sequence[Point]:
    """plotext takes its time over each point, and a curve needs no more than one to a cell."""
    if len(path) < 12:
        return path
    kept = [path[0]]
    for x, y in path[1:-1]:
        if abs(x - kept[-1][0]) > 1.2 or abs(y - kept[-1][1]) > 0.6:
            kept.append((x, y))
    return [*kept, path[-1]]


@lru_cache(maxsize=64)
def draw(
    width: int, height: int, paths: tuple[tuple[Point, ...], ...], thick: bool
) -> Mapping[tuple[int, int], str]:
    """The cells that paths pass through, by (column, row from the top).

    Points are held inside the plot: plotext's memory grows with the length of a line, seen or not.
    """
    pieces = list(map(_thinned, paths))
    xs = [min(max(x, 0.001), width - 0.001) for piece in pieces for x, _ in piece]
    ys = [min(max(y, 0.001), height - 0.001) for piece in pieces for _, y in piece]
    with _lock:
        figure = _laid_out(width, height, 0, 0, None)
        figure.clear.data()
        signal = figure.signal(xs, ys, marker="hd" if thick else "braille").lines(True)
        for start in accumulate(map(len, pieces[:-1])):
            signal.line(start, False)
        rows = figure.draw(signal).build().string(colorless=True).split("\n")
    cells = {}
    for y, row in enumerate(rows[:height]):
        text = row.strip()
        for x, char in enumerate(text, len(row) - len(row.lstrip())):
            if char != " ":
                cells[x, y] = char
    return cells
