"""Axes and lines as characters, from plotext. Only this touches its global figure."""

import sys
import threading
from collections.abc import Iterable, Sequence
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

from perceptron_tui.text.charts.axes import Ticks
from perceptron_tui.text.charts.figure import Point

# On import plotext typesets its whole manual, which would be a fifth of the app's launch time.
_NO_MANUAL: Any = SimpleNamespace(docs=None)
sys.modules.setdefault("plotext._doc.doc", _NO_MANUAL)
import plotext  # noqa: E402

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


def draw(
    width: int, height: int, paths: Iterable[Sequence[Point]], thick: bool
) -> dict[tuple[int, int], str]:
    """The cells that paths pass through, by (column, row from the top).

    Points are held inside the plot: plotext's memory grows with the length of a line, seen or not.
    """
    with _lock:
        figure = _laid_out(width, height, 0, 0, None)
        figure.clear.data()
        for path in filter(None, paths):
            xs = [min(max(x, 0.001), width - 0.001) for x, _ in path]
            ys = [min(max(y, 0.001), height - 0.001) for _, y in path]
            figure.draw(figure.signal(xs, ys, marker="hd" if thick else "braille").lines(True))
        rows = figure.build().string(colorless=True).split("\n")
    cells = {}
    for y, row in enumerate(rows[:height]):
        text = row.strip()
        for x, char in enumerate(text, len(row) - len(row.lstrip())):
            if char != " ":
                cells[x, y] = char
    return cells
