"""A question whose answer is many lines, typed one by one or pasted together."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from textual import events
from textual.widgets import Static

from perceptron_tui.engine.faults import Fault
from perceptron_tui.language.words import Words
from perceptron_tui.render.lines import shorten
from perceptron_tui.ui.keys import keys
from perceptron_tui.ui.widgets.dialogs import WIDTH, Ask

T = TypeVar("T")
SHOWN = 6


class AskRows(Ask, Generic[T]):
    """An empty line ends it. Pasted lines wait behind one that has to be corrected."""

    BINDINGS = keys(take_back="up")
    KEYS = "rows"

    def __init__(
        self,
        words: Words,
        title: str,
        hint: str,
        read: Callable[[str, Sequence[T]], T],
        show: Callable[[T], str],
        finish: Callable[[Sequence[T]], object],
        keep: Callable[[Sequence[T]], None],
        pasted: str = "",
    ) -> None:
        """`read` is given a line and the rows before it. It and `finish` may raise a `Fault`.
        `keep` is told the rows whenever they change, and none if they are given up."""
        self._keep = keep
        self._read_row = read
        self._show_row = show
        self._finish = finish
        self._rows: list[T] = []
        self._waiting: deque[str] = deque()
        self._pasted = pasted
        self._listing = Static(markup=False)
        super().__init__(words, title, hint, "", str, None, self._listing)

    def on_mount(self) -> None:
        self._take(self._pasted.split("\n"))

    def _take(self, lines: Sequence[str]) -> None:
        self._waiting.extendleft(reversed([line for line in lines if line.strip()]))
        line = ""
        try:
            while self._waiting:
                line = self._waiting.popleft()
                self._rows.append(self._read_row(line, self._rows))
        except Fault as fault:
            self._edit(line)
            self.refuse(fault)
        else:
            self._edit("")
        self._keep(self._rows)

    def _edit(self, line: str) -> None:
        self._input.value = line
        self._input.cursor_position = len(line)
        self.refuse(None)
        first = max(0, len(self._rows) - SHOWN + bool(self._waiting))
        lines = [
            shorten(f"{n:>3}  {self._show_row(row)}", WIDTH)
            for n, row in enumerate(self._rows[first:], first + 1)
        ]
        lines += [self.words("dialog.waiting", count=len(self._waiting))] * bool(self._waiting)
        self._listing.update("\n".join(lines))

    async def type_ahead(self, event: events.Key) -> bool:
        if event.key == "paste" and "\n" in (text := event.character or ""):
            (start, end) = sorted(self._input.selection)
            typed = self._input.value
            self._take((typed[:start] + text + typed[end:]).split("\n"))
            return True
        return await super().type_ahead(event)

    def action_take_back(self) -> None:
        if self._rows:
            self._waiting.extendleft(filter(str.strip, [self._input.value]))
            self._edit(self._show_row(self._rows.pop()))

    def action_cancel(self) -> None:
        self._keep([])
        super().action_cancel()

    def action_accept(self) -> None:
        if self._input.value.strip() or self._waiting:
            self._take([self._input.value])
            return
        try:
            self.dismiss((self._finish(self._rows),) if self._rows else None)
        except Fault as fault:
            self.refuse(fault)
