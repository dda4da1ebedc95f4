"""A figure as a titled page of matplotlib's. Import and call this inside `plain_matplotlib`."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure as Canvas

from perceptron_tui.render.charts.figure import Figure
from perceptron_tui.render.export.image_shapes import artists, ink, key
from perceptron_tui.render.export.look import CELL, GREY, LETTER, Look, Plate, legend_rows
from perceptron_tui.render.export.plain_matplotlib import plain_matplotlib
from perceptron_tui.render.lines import plain, shorten, wrap

PRINT_DPI = 200
_EDGE, _ROW = 14.0, 15.0
"""In points, as all lengths here are: the page's margin, and a line of text."""
_UNDATED: dict[str, dict[str, None]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


class Page(Canvas):
    """Shows in a notebook without pyplot, and is as quiet when its owner draws it again."""

    def draw(self, renderer: Any) -> None:
        with plain_matplotlib():
            super().draw(renderer)

    def as_file(self, format: str, dpi: int = PRINT_DPI) -> bytes:
        with plain_matplotlib(), BytesIO() as file:
            self.savefig(file, format=format, dpi=dpi, metadata=_UNDATED.get(format))
            return file.getvalue()

    def pixels(self, dpi: int) -> Any:
        """Rows of RGBA."""
        self.set_dpi(dpi)
        canvas: Any = self.canvas
        canvas.draw()
        return np.asarray(canvas.buffer_rgba())

    def _repr_png_(self) -> bytes:
        return self.as_file("png", 100)


@dataclass(frozen=True)
class Room:
    """What a page has room for, across and then down."""

    left: float
    width: float
    above: float
    height: float
    below: float

    @classmethod
    def for_all(cls, plates: Sequence[Plate]) -> "Room":
        """In which any of them fits, so that an animation holds still."""
        return cls(*map(max, zip(*(astuple(_room(plate)) for plate in plates), strict=True)))


def _width(figure: Figure) -> float:
    return max(figure.x.count, 52) * CELL[0]


def _wrapped(texts: Sequence[str], figure: Figure, letter: float = LETTER) -> list[str]:
    letters = int(_width(figure) / letter)
    return [plain(line) for text in texts if text for line in wrap(text, letters)]


def _heading(plate: Plate) -> tuple[list[str], list[str]]:
    title = _wrapped([shorten(plate.title, 120)], plate.figure, 8.2)
    return title, _wrapped([plate.subtitle, plate.figure.remark], plate.figure)


def _axis_depth(figure: Figure) -> float:
    return 38.0 if figure.names else 6.0


def _room(plate: Plate) -> Room:
    figure = plate.figure
    rows = len(legend_rows(figure, _width(figure))) + len(_wrapped(figure.notes, figure))
    return Room(
        _EDGE + (20 + 6 * figure.y.margin if figure.names else 0),
        _width(figure),
        _EDGE + _ROW * sum(map(len, _heading(plate))) + 8,
        figure.y.count * CELL[1],
        _axis_depth(figure) + _ROW * rows + _EDGE,
    )


def _frame(axes: Axes, figure: Figure) -> None:
    axes.set(xlim=(0, figure.x.count), ylim=(0, figure.y.count))
    if not figure.names:
        axes.set_axis_off()
        return
    sides = zip((axes.xaxis, axes.yaxis), (figure.x, figure.y), figure.names, CELL, strict=True)
    for side, axis, name, cell in sides:
        side.set_ticks([at + 0.5 for at, _ in axis.ticks], [label for _, label in axis.ticks])
        side.set_label_text(shorten(name, max(20, int(axis.count * cell / LETTER))))
    axes.tick_params(color=ink(GREY))
    axes.spines[:].set(color=ink(GREY), zorder=len(figure.shapes))


def draw(plate: Plate, room: Room | None = None) -> Page:
    figure, look, room = plate.figure, Look.of(plate.figure), room or _room(plate)
    across, down = room.left + room.width + 1.5 * _EDGE, room.above + room.height + room.below
    page = Page((across / 72, down / 72))
    FigureCanvasAgg(page)

    def write(lines: Sequence[str], top: float, **style: Any) -> float:
        for line in lines:
            top -= _ROW
            page.text(room.left / across, (top + 4) / down, line, **style)
        return top

    title, subtitle = _heading(plate)
    top = write(title, down - _EDGE + 2, fontsize=12, fontweight="bold")
    write(subtitle, top - 2, color=ink(GREY))

    width, height = figure.x.count * CELL[0], figure.y.count * CELL[1]
    left = room.left + (0 if figure.names else (room.width - width) / 2)
    axes = page.add_axes((left / across, room.below / down, width / across, height / down))
    _frame(axes, figure)
    for n, shape in enumerate(look.stacked(figure)):
        for artist in artists(shape, look):
            axes.add_artist(artist).set_zorder(n)

    top = room.below - _axis_depth(figure)
    for row in legend_rows(figure, _width(figure)):
        page.legend(
            [key(shape, look) for _, shape in row],
            [""] * len(row),
            loc="center left",
            bbox_to_anchor=(room.left / across, (top - _ROW / 2) / down),
            ncols=len(row),
            frameon=False,
            borderpad=0,
            borderaxespad=0,
            handletextpad=0.5,
            columnspacing=1.2,
        )
        # Given as labels, names that start with an underscore would be dropped.
        for text, (label, _) in zip(page.legends[-1].get_texts(), row, strict=True):
            text.set_text(label)
        top -= _ROW
    write(_wrapped(figure.notes, figure), top - 2, color=ink(GREY))
    return page
