"""A figure as a titled page of matplotlib's. Import and call this inside `plain_matplotlib`.

Lengths are in points.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any, cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure as MatplotlibFigure
from numpy.typing import NDArray

from perceptron_tui.render.charts.axes import LogAxis
from perceptron_tui.render.charts.figure import Figure
from perceptron_tui.render.export.image_shapes import artists, key
from perceptron_tui.render.export.look import (
    COLUMN,
    GREY,
    LETTER,
    ROW,
    Keyed,
    Look,
    Plate,
    ink,
    legend_rows,
    plot_size,
)
from perceptron_tui.render.export.plain_matplotlib import plain_matplotlib
from perceptron_tui.render.lines import plain, shorten, wrap

PRINT_DPI = 200
SCREEN_DPI = 100
_INCH = 72
_MARGIN = 14.0
_LINE = 15.0
"""The height of a line of text."""
_NARROWEST = 52 * COLUMN
"""A page has room for its headings, however narrow its plot."""
_TITLE_LETTER = 8.2
"""The width of an average letter of the title."""
_LONGEST_TITLE = 120
_NARROWEST_TITLE = 24
_UNDATED: dict[str, dict[str, None]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
"""So that the same figure is always the same file."""
_AS_TYPED: dict[str, Any] = {"parse_math": False, "usetex": False}
"""On a caller's own axes, a name with dollar signs would be taken for mathematics."""


class Page(MatplotlibFigure):
    """Shows in a notebook without pyplot, and is as quiet when its owner draws it again."""

    def draw(self, renderer: RendererBase) -> None:
        with plain_matplotlib():
            super().draw(renderer)

    def as_file(self, format: str, dpi: int = PRINT_DPI) -> bytes:
        with plain_matplotlib(), BytesIO() as file:
            self.savefig(file, format=format, dpi=dpi, metadata=_UNDATED.get(format))
            return file.getvalue()

    def pixels(self, dpi: int = SCREEN_DPI) -> NDArray[np.uint8]:
        """Rows of RGBA."""
        self.set_dpi(dpi)
        canvas: Any = self.canvas  # Agg's, whose methods have no types.
        canvas.draw()
        return np.asarray(canvas.buffer_rgba())

    def _repr_mimebundle_(self, **_: object) -> dict[str, object]:
        """Closes the page, or pyplot would show it a second time when the cell ends.

        IPython always calls this. It passes over `_repr_png_` once pyplot has started.
        """
        if self.canvas.manager:
            from matplotlib import pyplot

            pyplot.close(self)
        return {}

    def _repr_png_(self) -> bytes:
        return self.as_file("png", SCREEN_DPI)


def pyplot_page() -> Page:
    """An empty page that `pyplot.show()` will show. Call this outside `plain_matplotlib`, which
    would undo the settings that pyplot makes when it starts."""
    from matplotlib import pyplot

    return cast(Page, pyplot.figure(FigureClass=Page, facecolor="white", layout="none"))


def _text_width(figure: Figure) -> float:
    plot_width, _ = plot_size(figure)
    return max(plot_width, _NARROWEST)


def _wrapped(texts: Sequence[str], figure: Figure, letter: float = LETTER) -> list[str]:
    letters = int(_text_width(figure) / letter)
    return [plain(line) for text in texts if text for line in wrap(text, letters)]


def _title(plate: Plate) -> list[str]:
    return _wrapped([shorten(plate.title, _LONGEST_TITLE)], plate.figure, _TITLE_LETTER)


def _subtitle(plate: Plate) -> list[str]:
    return _wrapped([plate.subtitle, plate.figure.remark], plate.figure)


def _under_plot(figure: Figure) -> float:
    """For the ticks' labels and the axis's name; or under a diagram, a gap."""
    return 38.0 if figure.names else 6.0


@dataclass(frozen=True)
class Room:
    """The plot's width and height, and what a page has around it."""

    left: float
    width: float
    above: float
    height: float
    below: float

    @classmethod
    def for_one(cls, plate: Plate) -> "Room":
        figure = plate.figure
        width = _text_width(figure)
        _, height = plot_size(figure)
        name_and_labels = 20 + 6 * figure.y.margin if figure.names else 0
        lines_above = len(_title(plate)) + len(_subtitle(plate))
        lines_below = len(legend_rows(figure, width)) + len(_wrapped(figure.notes, figure))
        return cls(
            left=_MARGIN + name_and_labels,
            width=width,
            above=_MARGIN + _LINE * lines_above + 8,
            height=height,
            below=_under_plot(figure) + _LINE * lines_below + _MARGIN,
        )

    @classmethod
    def for_all(cls, plates: Sequence[Plate]) -> "Room":
        """In which any of them fits, so that an animation holds still."""
        rooms = [cls.for_one(plate) for plate in plates]
        return cls(
            left=max(room.left for room in rooms),
            width=max(room.width for room in rooms),
            above=max(room.above for room in rooms),
            height=max(room.height for room in rooms),
            below=max(room.below for room in rooms),
        )

    @property
    def page_width(self) -> float:
        return self.left + self.width + 1.5 * _MARGIN

    @property
    def page_height(self) -> float:
        return self.above + self.height + self.below

    def shares(self, x: float, y: float) -> tuple[float, float]:
        """Of the page's width and height, which is how matplotlib places things on it."""
        return x / self.page_width, y / self.page_height


def _set_axes(axes: Axes, figure: Figure) -> None:
    if isinstance(figure.x, LogAxis):
        axes.set_xscale("function", functions=(figure.x.share, figure.x.value_at))
    axes.set_xlim(figure.x.low, figure.x.high)
    axes.set_ylim(figure.y.low, figure.y.high)
    if not figure.names:
        axes.set_axis_off()
        return
    for side, axis, name, length in zip(
        (axes.xaxis, axes.yaxis), (figure.x, figure.y), figure.names, plot_size(figure), strict=True
    ):
        labels = [tick.label for tick in axis.ticks]
        side.set_ticks([tick.value for tick in axis.ticks], labels, **_AS_TYPED)
        side.set_label_text(shorten(name, max(20, int(length / LETTER))), **_AS_TYPED)
    axes.tick_params(color=ink(GREY))
    axes.spines[:].set(color=ink(GREY))


def _fill(axes: Axes, figure: Figure, look: Look) -> None:
    _set_axes(axes, figure)
    for n, shape in enumerate(look.stacked(figure)):
        for artist in artists(shape, look):
            # Below 1, so that whatever a user adds to the axes lies on top.
            axes.add_artist(artist).set_zorder(n / len(figure.shapes))
            artist.set_in_layout(False)  # `tight_layout` would make room for what is cut off.


def _add_plot(page: Page, room: Room, figure: Figure, look: Look) -> None:
    width, height = plot_size(figure)
    left = room.left
    if not figure.names:  # A diagram is centred.
        left += (room.width - width) / 2
    axes = page.add_axes((*room.shares(left, room.below), *room.shares(width, height)))
    _fill(axes, figure, look)


def _legend(owner: Page | Axes, keyed: list[tuple[str, Keyed]], look: Look, **style: Any) -> None:
    legend = owner.legend([key(shape, look) for _, shape in keyed], ["" for _ in keyed], **style)
    # Given as labels, names that start with an underscore would be dropped.
    for text, (label, _) in zip(legend.get_texts(), keyed, strict=True):
        text.set_text(label)


def _add_legend_row(
    page: Page, room: Room, top: float, row: list[tuple[str, Keyed]], look: Look
) -> None:
    _legend(
        page,
        row,
        look,
        loc="center left",
        bbox_to_anchor=room.shares(room.left, top - _LINE / 2),
        ncols=len(row),
        frameon=False,
        borderpad=0,
        borderaxespad=0,
        handletextpad=0.5,
        columnspacing=1.2,
    )


def _write(page: Page, room: Room, top: float, lines: Sequence[str], **style: Any) -> float:
    """Returns how far down the page it got."""
    for line in lines:
        top -= _LINE
        x, baseline = room.shares(room.left, top + 4)
        page.text(x, baseline, line, **style)
    return top


def draw(plate: Plate, room: Room | None = None, page: Page | None = None) -> Page:
    figure = plate.figure
    look = Look.of(figure)
    room = room or Room.for_one(plate)
    if page is None:
        page = Page()
        FigureCanvasAgg(page)
    page.set_size_inches(room.page_width / _INCH, room.page_height / _INCH)

    top = room.page_height - _MARGIN + 2
    top = _write(page, room, top, _title(plate), fontsize=12, fontweight="bold")
    _write(page, room, top - 2, _subtitle(plate), color=ink(GREY))
    _add_plot(page, room, figure, look)
    top = room.below - _under_plot(figure)
    for row in legend_rows(figure, _text_width(figure)):
        _add_legend_row(page, room, top, row, look)
        top -= _LINE
    _write(page, room, top - 2, _wrapped(figure.notes, figure), color=ink(GREY))
    return page


def characters_in(axes: Axes) -> tuple[int, int]:
    """How many columns and rows of a figure's text it has room for."""
    width, height = (pixels * _INCH / axes.figure.dpi for pixels in axes.bbox.size)
    return int(width / COLUMN), int(height / ROW)


def draw_on(axes: Axes, plate: Plate) -> None:
    """On a caller's own axes, which have no room around them for more than a title."""
    figure = plate.figure
    look = Look.of(figure)
    _fill(axes, figure, look)
    columns, _ = characters_in(axes)
    title = [plain(line) for line in wrap(plate.subtitle, max(columns, _NARROWEST_TITLE))]
    axes.set_title("\n".join([*title, figure.remark]).strip(), fontsize=9.5, **_AS_TYPED)
    if keyed := [each for row in legend_rows(figure, _text_width(figure)) for each in row]:
        _legend(axes, keyed, look, fontsize=8, loc="best")
