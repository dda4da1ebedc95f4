"""What the views of pictures share: a pattern's picture, and rows of pictures under titles."""

from collections.abc import Sequence
from functools import cached_property
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from perceptron_tui.engine.data.samples import Sample
from perceptron_tui.render.charts.axes import Floats, diagram_axis
from perceptron_tui.render.charts.figure import Figure, Pixels, Shape, Text
from perceptron_tui.render.charts.picture_grid import picture_grid, some_inputs
from perceptron_tui.render.charts.view import NARROW, View
from perceptron_tui.render.lines import shorten, text_width, wrap


class _Size(NamedTuple):
    """A pixel's columns and rows, and the columns between two pictures."""

    wide: float
    tall: float
    gap: int


_SQUARE = (_Size(6, 3, 4), _Size(4, 2, 3), _Size(2, 1, 3), _Size(2, 1, 2))
"""From the largest to the smallest."""
_NARROW = (_Size(1, 1, 2), _Size(1, 1, 1))
_TALLEST_NARROW = 12
"""In pixels. A taller picture is better shrunk both ways than drawn twice as high as it is wide."""
_SHRUNK = (_Size(1, 1 / 2, 1), _Size(1 / 2, 1 / 4, 1), _Size(1 / 4, 1 / 8, 1))
"""Several pixels to a character."""
_FEWEST_SHRUNK = 8
"""Columns. A narrower picture could not be made out."""
_FEWEST_PICTURES = 3
"""Pixels share characters only when there is no room for this many pictures otherwise."""
_LONGEST_TITLE = 28
_PAPER_SIDE = 9
"""In columns, the longer side of each picture on a page of many."""
_FINE = 0.75
"""In columns. On paper, a narrower pixel has no room for a minus sign."""


class Picture(NamedTuple):
    title: str
    shares: Sequence[float]
    """As `Pixels` has them."""


class Layout(NamedTuple):
    pixel_size: tuple[float, float]
    pitch: int
    """The columns from one picture to the next."""
    drop: int
    """The rows from one to the next: a title, the picture and any gap."""
    across: int
    """How many go side by side."""
    width: int
    height: int
    room: int
    """How many pictures fit."""


def shares_of(values: Floats, largest: float = 0) -> list[float]:
    """Of the largest among them, or of `largest` if that is more."""
    values = np.nan_to_num(values)
    shares: list[float] = (values / (max(largest, abs(values).max()) or 1)).tolist()
    return shares


class Album(View):
    most_on_paper = 48

    @cached_property
    def grid(self) -> tuple[int, int]:
        grid = picture_grid(self.problem)
        assert grid
        return grid

    @cached_property
    def _darkest(self) -> float:
        """Patterns share a scale, so that a faint one looks faint."""
        return float(abs(some_inputs(self.problem)).max())

    def as_given(self, sample: Sample, index: int) -> list[float]:
        """The shares of a pattern's inputs, before any scaling."""
        source = sample.source
        assert source
        row = source.rows[sample.numbers[index] - 1]
        return shares_of(np.array(row, float) / float(source.unit), self._darkest)

    def is_fine(self, layout: Layout) -> bool:
        return self.on_paper and layout.pixel_size[0] < _FINE

    def _sized(self, size: _Size, title_width: int, width: int, height: int) -> Layout:
        columns, rows = self.grid
        pitch = max(ceil(columns * size.wide), min(title_width, width)) + size.gap
        rows_between = 1 if size.tall >= 1 else 0
        drop = 1 + ceil(rows * size.tall) + rows_between
        # The last picture needs no gap after it, or under it.
        across = (width + size.gap) // pitch
        room = across * ((height + rows_between) // drop)
        return Layout((size.wide, size.tall), pitch, drop, max(1, across), width, height, room)

    def _page_of_many(self, count: int, title_width: int, width: int) -> Layout:
        """Paper has no edge to keep within, so the page grows to hold them."""
        columns, rows = self.grid
        count = min(count, self.most_on_paper)
        wide = _PAPER_SIDE / max(columns, rows)
        pitch = max(ceil(columns * wide), title_width) + 1
        drop = 1 + ceil(rows * wide / 2)
        across = max(width // pitch, ceil(sqrt(count * 2 * drop / pitch)))
        height = ceil(count / across) * drop
        return Layout((wide, wide / 2), pitch, drop, across, across * pitch, height, count)

    def layout(self, count: int, titles: Sequence[str], note: str, size: tuple[int, int]) -> Layout:
        """With the largest pixels at which `count` pictures fit, or else at which a few do.

        `titles` are those that must not be cut short.
        """
        width, height = size
        height -= 1 + len(wrap(note, width))
        title_width = min(_LONGEST_TITLE, max(map(text_width, titles), default=0))
        columns, rows = self.grid
        sizes = list(_SQUARE)
        if rows <= _TALLEST_NARROW and not self.on_paper:
            sizes += _NARROW
        for pixel in sizes:
            layout = self._sized(pixel, title_width, width, height)
            if layout.room >= count:
                return layout
        if self.on_paper:
            return self._page_of_many(count, title_width, width)
        for pixel in _SHRUNK:
            if (
                layout.room < min(count, _FEWEST_PICTURES)
                and columns * pixel.wide >= _FEWEST_SHRUNK
            ):
                layout = self._sized(pixel, title_width, width, height)
        return layout._replace(room=max(layout.room, layout.across))

    def some_of(self, shown: int, total: int, width: int) -> str:
        """The remark when pictures are left out."""
        if shown == total:
            return ""
        if self.on_paper or width >= NARROW:  # A wide chart may be enlarged already.
            return self.words("chart.pictures_shown", shown=shown, total=total)
        return self.words("chart.more", count=total - shown)

    def set_out(
        self, pictures: Sequence[Picture], layout: Layout, remark: str, note: str
    ) -> Figure:
        count = max(1, len(pictures))
        x = diagram_axis(min(layout.width, min(layout.across, count) * layout.pitch))
        y = diagram_axis(min(layout.height, ceil(count / layout.across) * layout.drop))
        columns, _ = self.grid
        fine = self.is_fine(layout)
        shapes: list[Shape] = []
        for n, (title, shares) in enumerate(pictures):
            left = n % layout.across * layout.pitch
            top = y.high - n // layout.across * layout.drop
            shapes.append(Text((left, top - 0.5), shorten(title, layout.pitch - 1), "head", "left"))
            shapes.append(Pixels((left, top - 1), columns, shares, layout.pixel_size, fine))
        return Figure(x, y, shapes, remark=remark, notes=[note] if note else [])
