"""Small boxes over a page: a question, a choice, and work in progress."""

from collections import deque
from collections.abc import Callable, Sequence
from time import monotonic
from typing import Any, Generic, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.suggester import Suggester
from textual.widget import Widget
from textual.widgets import Input, Static

from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.speed import LONG_RUN_SECONDS, can_compile
from perceptron_tui.language.characters import clean
from perceptron_tui.language.words import Words
from perceptron_tui.render.lines import shorten
from perceptron_tui.ui.keys import Typing, keys
from perceptron_tui.ui.terminal.themes import RoleStyles
from perceptron_tui.ui.widgets.lists import Cursor, Row, RowActions, row_line, row_starting
from perceptron_tui.ui.widgets.sheet import Sheet

WIDTH = 68
"""Inside a dialog's border."""
_BAR_WIDTH = 50
_ROWS_SHOWN = 6
"""Of the rows that have been typed so far."""
_EDITING = {
    binding.key: binding.action
    for binding in Binding.make_bindings(Input.BINDINGS)
    if binding.key != "enter"
}
"""The keys that edit a field, with their actions."""

T = TypeVar("T")


async def type_into(field: Input, event: events.Key) -> bool:
    """What `field` would do with a key, done now."""
    if event.is_printable or event.key == "paste":
        field.replace((event.character or "").partition("\n")[0], *field.selection)
        return True
    return event.key in _EDITING and await field.app.run_action(_EDITING[event.key], field)


class Dialog(ModalScreen[Any], Typing):
    """Closes with a value in a tuple, or with `None` if the user backs out."""

    BINDINGS = keys(cancel="escape")

    def __init__(self, words: Words, title: str, hint: str, footer: str, *inner: Widget) -> None:
        super().__init__()
        self.words = words
        self._parts = (title, hint, footer, inner)

    def compose(self) -> ComposeResult:
        title, hint, footer, inner = self._parts
        with Vertical(id="box"):
            yield Static(clean(title), id="title", markup=False)
            if hint:
                yield Static("\n".join(map(clean, hint.split("\n"))), id="hint", markup=False)
            yield from inner
            yield Static(self.words(f"dialog.{footer}"), id="keys", markup=False)

    def action_cancel(self) -> None:
        self.dismiss(None)


class Ask(Dialog):
    """Asks for a line of text. `read` turns it into the answer, or raises a `Fault`."""

    BINDINGS = keys(accept="enter")
    KEYS = "ask"

    def __init__(
        self,
        words: Words,
        title: str,
        hint: str,
        value: str,
        read: Callable[[str], object],
        suggester: Suggester | None,
        *above: Widget,
    ) -> None:
        self._input = Input(clean(value), suggester=suggester, select_on_focus=False)
        self._fault = Static(id="fault", markup=False)
        self._offered = value
        self._input.cursor_blink = False
        self._fault.display = False
        self._read = read
        super().__init__(words, title, hint, self.KEYS, *above, self._input, self._fault)

    def on_mount(self) -> None:
        self.set_focus(self._input)
        self._input.select_all()

    async def type_ahead(self, event: events.Key) -> bool:
        return await type_into(self._input, event)

    def action_accept(self) -> None:
        # Control characters are shown as ?, but a name that was not changed still has them.
        typed = self._input.value
        if typed == clean(self._offered):
            typed = self._offered
        try:
            self.dismiss((self._read(typed),))
        except Fault as fault:
            self.refuse(fault)

    def refuse(self, fault: Fault | None) -> None:
        self._fault.update(self.words.fault(fault) if fault else "")
        self._fault.display = bool(fault)


class AskRows(Ask, Generic[T]):
    """Asks for many lines, typed one by one or pasted together. An empty line ends it.

    Pasted lines wait behind one that has to be corrected.
    """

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
        """Reads these lines and then the waiting ones, up to the first that has a fault."""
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
        """Puts a line in the field, under the last rows that were read."""
        self._input.value = line
        self._input.cursor_position = len(line)
        self.refuse(None)
        room = _ROWS_SHOWN - 1 if self._waiting else _ROWS_SHOWN
        first = max(0, len(self._rows) - room)
        lines = [
            shorten(f"{n:>3}  {self._show_row(row)}", WIDTH)
            for n, row in enumerate(self._rows[first:], first + 1)
        ]
        if self._waiting:
            lines.append(self.words("dialog.waiting", count=len(self._waiting)))
        self._listing.update("\n".join(lines))

    async def type_ahead(self, event: events.Key) -> bool:
        if event.key == "paste" and "\n" in (text := event.character or ""):
            start, end = sorted(self._input.selection)
            typed = self._input.value
            self._take((typed[:start] + text + typed[end:]).split("\n"))
            return True
        return await super().type_ahead(event)

    def action_take_back(self) -> None:
        if self._rows:
            if self._input.value.strip():
                self._waiting.appendleft(self._input.value)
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


class Choose(Dialog, RowActions):
    """Drawn like the pages' lists: Textual's own cannot show its cursor without colour."""

    BINDINGS = keys(previous_row="up,pageup", next_row="down,pagedown", choose="enter")
    ROWS = 11
    KEYS = "choose"

    def __init__(
        self,
        words: Words,
        title: str,
        hint: str,
        options: Sequence[tuple[str | Row, object]],
        first: int,
        styles: RoleStyles,
    ) -> None:
        self._rows = [Row(clean(row)) if isinstance(row, str) else row for row, _ in options]
        self._values = [value for _, value in options]
        self._role_styles = styles
        self._list = Sheet()
        self._list.styles.height = min(len(options), self.ROWS + 1)
        super().__init__(words, title, hint, self.KEYS, self._list)
        self.cursor = Cursor(lambda: len(options), first)

    def on_mount(self) -> None:
        self._draw()

    def _row(self, n: int) -> Row:
        return self._rows[n]

    def _draw(self) -> None:
        count = len(self._rows)
        shown = self.cursor.window(count if count <= self.ROWS + 1 else self.ROWS)
        lines = [row_line(self._row(n), WIDTH, n == self.cursor.row) for n in shown]
        more = self.words("picker.below") if shown.stop < count else ""
        lines.append([(more, "dim")])
        self._list.show(lines, WIDTH, len(lines), self._role_styles, self.words.ascii)

    async def type_ahead(self, event: events.Key) -> bool:
        names = [row.word or row.text for row in self._rows]
        self.cursor.row = row_starting(event.character or "", names, self.cursor.row)
        self.call_later(self._draw)  # By then a binding may have moved the cursor too.
        return False

    def action_choose(self) -> None:
        self.dismiss((self._values[self.cursor.row],))


class Tick(Choose):
    """Any number of the options."""

    BINDINGS = keys(tick="space")
    KEYS = "tick"

    def __init__(
        self,
        words: Words,
        title: str,
        options: Sequence[tuple[Row, str]],
        ticked: Sequence[str],
        styles: RoleStyles,
    ) -> None:
        self._ticked = {n for n, (_, value) in enumerate(options) if value in ticked}
        first = next((n for n in range(len(options)) if n not in self._ticked), 0)
        super().__init__(words, title, "", options, first, styles)

    def _row(self, n: int) -> Row:
        row = self._rows[n]
        return row._replace(text=f"[{'x' if n in self._ticked else ' '}] {row.text}")

    def action_tick(self) -> None:
        self._ticked ^= {self.cursor.row}
        self._draw()

    def action_choose(self) -> None:
        self.dismiss(([self._values[n] for n in sorted(self._ticked)],))


class Busy(Dialog):
    """A job's progress. It takes no keys: they wait for the job."""

    mentioned_fast = False

    def __init__(self, words: Words, share: Callable[[], float], seconds: float) -> None:
        self._share = share
        self._began = monotonic() - seconds
        self._bar = Static(markup=False)
        self._advice = Static(markup=False)
        super().__init__(words, words("dialog.working"), "", "busy", self._bar, self._advice)

    def on_mount(self) -> None:
        self.set_interval(0.1, self._update_bar)

    def _update_bar(self) -> None:
        share = self._share()
        done = round(min(share, 1) * _BAR_WIDTH)
        seconds = monotonic() - self._began
        bar = self.words.signs("█" * done + "░" * (_BAR_WIDTH - done))
        self._bar.update(f"{bar} {share:4.0%}  {seconds:.0f} s")
        if seconds > LONG_RUN_SECONDS and share and not (Busy.mentioned_fast or can_compile()):
            Busy.mentioned_fast = True
            self._advice.update(self.words("cli.fast"))
