"""Where a figure or a stepper goes: into a notebook's cell, pyplot, or the caller's own axes."""

import sys
from typing import TYPE_CHECKING

from perceptron_tui.engine.run import Run
from perceptron_tui.language.words import Words
from perceptron_tui.render.export.look import Plate
from perceptron_tui.render.export.pictures import Pictures, page_of
from perceptron_tui.render.export.plain_matplotlib import plain_matplotlib

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_LEAST_ROOM = (30, 12)
"""In characters. On smaller axes a figure is laid out as for this room, and squeezed."""


def in_notebook() -> bool:
    """IPython in a terminal has no kernel."""
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def show_in_cell(html: str, otherwise: str) -> None:
    sys.modules["IPython"].display.display({"text/html": html, "text/plain": otherwise}, raw=True)


def shown_page(plate: Plate) -> "Figure":
    """A page that `pyplot.show()` or the end of a cell will show, if either may come."""
    if not (in_notebook() or "matplotlib.pyplot" in sys.modules):
        return page_of(plate)
    from perceptron_tui.render.export.image import pyplot_page

    return page_of(plate, pyplot_page())


def plot_on(axes: "Axes", run: Run, words: Words, view: str | None, step: int | None) -> None:
    from perceptron_tui.render.export.image import characters_in, draw_on

    width, height = map(max, characters_in(axes), _LEAST_ROOM)
    plate = Pictures(run, words, view, size=(width, height)).plate(step)
    if plate.figure.names:  # Only a diagram needs room for text. Finer axes fit the data better.
        plate = Pictures(run, words, view, size=(2 * width, 2 * height)).plate(step)
    with plain_matplotlib():
        draw_on(axes, plate)
