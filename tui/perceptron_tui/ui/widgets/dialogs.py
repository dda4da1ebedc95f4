"""Small boxes over a page: a question, a choice, and work in progress."""

from collections.abc import Awaitable, Callable, Sequence
from time import monotonic
from typing import TYPE_CHECKING, Any, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.suggester import Suggester
from textual.widget import Widget
from textual.widgets import Input, Static

from perceptron_tui.engine.fast.backend import LONG_RUN_SECONDS, can_compile
from perceptron_tui.engine.faults import Fault
from perceptron_tui.text.lines import pad, shorten
from perceptron_tui.text.words import Words
from perceptron_tui.ui.jobs import Job
from perceptron_tui.ui.keys import keys
from perceptron_tui.ui.screens.page import Page
from perceptron_tui.ui.widgets.sheet import Sheet

if TYPE_CHECKING:
    from perceptron_tui.ui.app import PerceptronApp

T = TypeVar("T")
Then = Callable[[T], Awaitable[object] | object]


class Dialog(ModalScreen[Any]):
    """Closes with a value in a tuple, or with `None` if the user backs out."""

    BINDINGS = keys(cancel="escape")

    def __init__(self, words: Words, title: str, hint: str, footer: str, *inner: Widget) -> None:
        super().__init__()
        self.words, self._parts = words, (title, hint, footer, inner)

    def compose(self) -> ComposeResult:
        title, hint, footer, inner = self._parts
        with Vertical(id="box"):
            yield Static(title, id="title", markup=False)
            if hint:
                yield Static(hint, id="hint", markup=False)
            yield from inner
            yield Static(self.words(f"dialog.{footer}"), id="keys", markup=False)

    def action_cancel(self) -> None:
        self.close(None)

    def close(self, result: object) -> None:
        if self.is_active:
            self.dismiss(result)


class Ask(Dialog):
    def __init__(
        self,
        words: Words,
        title: str,
        hint: str,
        value: str,
        read: Callable[[str], object],
        suggester: Suggester | None,
    ) -> None:
        self._input, self._fault = (
            Input(value, suggester=suggester),
            Static(id="fault", markup=False),
        )
        self._input.cursor_blink, self._fault.display, self._read = False, False, read
        super().__init__(words, title, hint, "ask", self._input, self._fault)

    def on_mount(self) -> None:
        self.set_focus(self._input)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            self.close((self._read(event.value),))
        except Fault as fault:
            self._fault.update(self.words.fault(fault))
            self._fault.display = True


class Choose(Dialog):
    """Drawn like the pages' lists: Textual's own cannot show its cursor without colour."""

    app: "PerceptronApp"
    BINDINGS = keys(up="up,pageup", down="down,pagedown", choose="enter")
    ROWS = 11

    def __init__(
        self, words: Words, title: str, hint: str, options: Sequence[tuple[str, object]], first: int
    ) -> None:
        self._options, self._row, self._list = options, first, Sheet()
        self._list.styles.height = min(len(options), self.ROWS + 1)
        super().__init__(words, title, hint, "choose", self._list)

    def on_mount(self) -> None:
        self._move(0)

    def _move(self, by: int) -> None:
        count, width = len(self._options), 68
        self._row = (self._row + by) % count
        rows = count if count <= self.ROWS + 1 else self.ROWS
        top = max(0, min(self._row - rows // 2, count - rows))
        lines = [
            [(pad(shorten(f" {label}", width), width), "cursor" if n == self._row else "")]
            for n, (label, _) in enumerate(self._options[top : top + rows], top)
        ]
        lines.append([(self.words("picker.below") * (top + rows < count), "dim")])
        self._list.show(lines, width, len(lines), self.app.role_styles, self.words.ascii)

    def on_key(self, event: events.Key) -> None:
        """A letter or digit goes to the next option that starts with it."""
        typed, count = (event.character or "").casefold(), len(self._options)
        ahead = (
            n
            for n in range(1, count + 1)
            if self._options[(self._row + n) % count][0][:1].casefold() == typed
        )
        self._move(next(ahead, 0))

    def action_up(self) -> None:
        self._move(-1)

    def action_down(self) -> None:
        self._move(1)

    def action_choose(self) -> None:
        self.close((self._options[self._row][1],))


class Busy(Dialog):
    BINDINGS = keys(cancel="q")
    mentioned_fast = False

    def __init__(self, job: Job, words: Words) -> None:
        self._job, self._bar, self._advice = job, Static(markup=False), Static(markup=False)
        super().__init__(words, words("dialog.working"), "", "busy", self._bar, self._advice)

    def on_mount(self) -> None:
        self.set_interval(0.1, self._look)

    def _look(self) -> None:
        job = self._job
        if job.wait(0):
            self.close(None)
            return
        done, seconds = round(min(job.share, 1) * 50), monotonic() - job.began
        self._bar.update(
            self.words.signs("█" * done + "░" * (50 - done)) + f" {job.share:4.0%}  {seconds:.0f} s"
        )
        if seconds > LONG_RUN_SECONDS and job.share and not (Busy.mentioned_fast or can_compile()):
            Busy.mentioned_fast = True
            self._advice.update(self.words("cli.fast"))

    def action_cancel(self) -> None:
        self._job.cancel()


async def _open(page: Page, dialog: Dialog, then: Then[Any]) -> None:
    async def closed(result: tuple[object] | None) -> None:
        try:
            if result is not None and isinstance(outcome := then(result[0]), Awaitable):
                await outcome
        except Fault as fault:
            page.complain(fault)
        page.redraw()

    await page.app.push_screen(dialog, closed)


async def ask(
    page: Page,
    title: str,
    hint: str,
    value: str,
    read: Callable[[str], T],
    then: Then[T],
    suggester: Suggester | None = None,
) -> None:
    """`read` turns the answer into a value. If it raises a `Fault`, the question stays open."""
    await _open(page, Ask(page.words, title, hint, value, read, suggester), then)


async def choose(
    page: Page,
    title: str,
    options: Sequence[tuple[str, T]],
    then: Then[T],
    hint: str = "",
    first: int = 0,
) -> None:
    await _open(page, Choose(page.words, title, hint, options, first), then)
