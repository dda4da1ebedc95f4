"""Changing the probe that recall starts from: cell by cell, or with noise."""

from collections.abc import Sequence
from math import ceil

from perceptron_tui.render.charts.gallery import Gallery, cell_rows
from perceptron_tui.render.charts.matrix import page_with
from perceptron_tui.render.lines import Line, indented, padded, wrap
from perceptron_tui.ui.flows.what_if import switch
from perceptron_tui.ui.keys import keys
from perceptron_tui.ui.page import Page
from perceptron_tui.ui.run_page import RunPage
from perceptron_tui.ui.session import Session
from perceptron_tui.ui.widgets.lists import Cursor


def probe(page: RunPage) -> None:
    page.open(ProbePage(page))


def noise(page: RunPage) -> None:
    session = page.session
    _recall(page, _noisier(session, _probe_of(session)), "probe.noisier")


def _probe_of(session: Session) -> list[int]:
    return list(session.problem.start_memory["probe"])


def _noisier(session: Session, cells: Sequence[int]) -> list[int]:
    session.draws += 1
    return Gallery(session.problem).noisier(cells, session.draws)


def _recall(page: RunPage, cells: Sequence[int], message: str) -> None:
    session = page.session
    changed = sum(1 for new, old in zip(cells, _probe_of(session), strict=True) if new != old)
    document = session.document
    if changed:
        document = document.edited(probe=tuple(cells), noise=None)
    said = page.words(message, count=changed) if changed else ""
    switch(page, document, session.problem.presentations, said)


class ProbePage(Page):
    BINDINGS = keys(
        cell_below="down", cell_above="up", next_cell="right", previous_cell="left",
        flip_cell="space", memory="m", noise="n", recall="enter", close="escape,b,q",
    )  # fmt: skip
    FOOTER = ("flip_cell", "memory", "noise", "recall", "help", "close")

    def __init__(self, page: RunPage) -> None:
        super().__init__()
        self._page = page
        self._gallery = Gallery(page.session.problem)
        self._cells = _probe_of(page.session)
        drawn = page.session.entries.get("probe", [])
        if len(drawn) == len(self._cells):  # A place was left here.
            self._cells = [1 if cell == "1" else self._gallery.low for cell in drawn]
        self._memory = -1
        self._cursor = Cursor(lambda: len(self._cells))

    @property
    def _columns(self) -> int:
        """A picture keeps its rows, and cells with no grid are broken into rows that fit."""
        if self._gallery.columns < self._gallery.cells:
            return self._gallery.columns
        return min(self._gallery.columns, self._room)

    @property
    def _room(self) -> int:
        """For so many cells across."""
        return max(1, (self.app.size.width - 3) // 3)

    def heading(self) -> tuple[Sequence[str], str]:
        title = self.words.own(self._page.session.problem.scenario.title)
        return [title, self.words("probe.title")], ""

    def _picture(self, width: int, height: int) -> list[Line]:
        """The probe's cells, with brackets round the one at the cursor."""
        columns = self._columns
        chosen = self._cursor.row
        shares = self._gallery.shares(self._cells)
        count = ceil(len(shares) / columns)
        scale = 2 if 2 * count <= height and 5 * columns < width else 1
        shown = Cursor(lambda: count, chosen // columns).window(height)
        if columns > self._room:  # Only the columns around the cursor.
            part = page_with(chosen % columns, columns, self._room)
            shares = [share for cell, share in enumerate(shares) if cell % columns in part]
            chosen = chosen // columns * len(part) + part.index(chosen % columns)
            columns = len(part)
        rows = cell_rows(shares, columns, chosen, self.words, scale)
        return [rows[row] for row in shown for _ in range(scale)]

    def _status(self) -> str:
        cell = self._cursor.row + 1
        if not self._gallery.memories:
            return self.words("probe.cell", cell=cell)
        index, differing = self._gallery.nearest(self._cells)
        name = self._gallery.name(index, self.words)
        return self.words("probe.nearest", cell=cell, name=name, count=len(differing))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "memory" or bool(self._gallery.memories)

    def body(self, width: int, height: int) -> list[Line]:
        words = self.words
        hint = wrap(words("probe.hint"), width - 2)
        rows = height - len(hint) - 4
        said = self._status()
        lines = [[], *hint, [], *padded(self._picture(width - 2, rows), rows + 1), [(said, "")]]
        return self.with_notice(lambda _: indented(lines), width, height)

    def _go(self, by: int) -> None:
        if 0 <= self._cursor.row + by < len(self._cells):
            self._cursor.row += by

    def action_cell_below(self) -> None:
        self._go(self._columns)

    def action_cell_above(self) -> None:
        self._go(-self._columns)

    def action_next_cell(self) -> None:
        self._cursor.move(1)

    def action_previous_cell(self) -> None:
        self._cursor.move(-1)

    def _keep(self) -> None:
        self._page.session.keep_entries("probe", self._cells)

    def action_flip_cell(self) -> None:
        cell = self._cursor.row
        self._cells[cell] = self._gallery.low if self._cells[cell] == 1 else 1
        self._keep()

    def action_memory(self) -> None:
        self._memory = (self._memory + 1) % len(self._gallery.memories)
        self._cells[:] = self._gallery.memories[self._memory]
        self._keep()

    def action_noise(self) -> None:
        self._cells[:] = _noisier(self._page.session, self._cells)
        self._keep()

    def action_recall(self) -> None:
        self.action_close()
        _recall(self._page, self._cells, "probe.changed")

    def action_close(self) -> None:
        self._page.session.keep_entries("probe", ())
        self.app.pop_screen()
