"""What all full screens share: a header, a body of lines, messages and a footer of keys."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from time import monotonic
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen
from textual.timer import Timer

from perceptron_tui.engine.faults import Fault, Progress
from perceptron_tui.language.words import Words
from perceptron_tui.render.lines import Line, indented, padded, shorten, spread, wrap
from perceptron_tui.ui.base_app import BaseApp
from perceptron_tui.ui.jobs import Cancelled
from perceptron_tui.ui.keys import Typing, footer, keys
from perceptron_tui.ui.widgets.bars import Message, message_lines
from perceptron_tui.ui.widgets.sheet import Sheet

T = TypeVar("T")
LEAST_WIDTH = 72
LEAST_HEIGHT = 20
_TITLE_ROOM = 24
"""The columns that a long title keeps in the header, whatever else has to go."""
_TOLERATED_BACKLOG = 0.03
"""Seconds that the link may be behind before a held key skips frames."""
HELD_KEY = 0.06
"""Seconds between presses, below which a key is being held down."""


class Page(Screen[None], Typing):
    """An action that a page binds but has no method for is looked up in the app's `ROUTES`."""

    app: BaseApp
    BINDINGS = keys(
        help="question_mark,f1", palette="colon,ctrl+p", language="l", theme="f2", quit="q"
    )
    FOOTER: ClassVar[tuple[str, ...]] = ()
    AUTO_FOCUS = ""

    def __init__(self) -> None:
        super().__init__()
        self.sheet = Sheet()
        self.notice: list[Message] = []
        """Shown until the next key."""
        self._last_request = 0.0
        self._delayed_redraw: Timer | None = None

    @property
    def words(self) -> Words:
        return self.app.words

    @property
    def topics(self) -> tuple[str, ...]:
        """For which the catalogs may word its keys differently."""
        return ()

    # What a page provides

    def heading(self) -> tuple[Sequence[str], str]:
        """The header's parts on the left, and its text on the right."""
        raise NotImplementedError

    def body(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def footer_actions(self) -> Sequence[str]:
        return self.FOOTER

    def with_notice(self, draw: Callable[[int], list[Line]], width: int, height: int) -> list[Line]:
        """What `draw` makes of the rows that are left above the notice."""
        notice = message_lines(self.notice, width, height // 2, self.words)
        return padded(draw(height - len(notice)), height - len(notice)) + notice

    # Drawing

    def compose(self) -> ComposeResult:
        yield self.sheet

    def on_mount(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def redraw_soon(self) -> None:
        """Under a held key, steps that a slow link could not keep up with are not painted.

        The link's buffers hide how far behind it is, so this goes by what has been sent.
        """
        held = monotonic() - self._last_request < HELD_KEY
        self._last_request = monotonic()
        if self._delayed_redraw is not None:
            return
        backlog = self.app.shadow.backlog
        if held and backlog > _TOLERATED_BACKLOG:
            # A little before the link is clear, so that it does not stand idle.
            self._delayed_redraw = self.set_timer(backlog - 0.02, self._catch_up)
        else:
            self.redraw()

    def _catch_up(self) -> None:
        self._delayed_redraw = None
        self.redraw()

    def redraw(self) -> None:
        if self.app.jobs.running:  # Its thread is using the run.
            return
        width, height = self.app.size
        words = self.words
        if width < LEAST_WIDTH or height < LEAST_HEIGHT:
            least = f"{LEAST_WIDTH}x{LEAST_HEIGHT}"
            text = words("page.too_small", width=width, height=height, least=least)
            lines = indented(wrap(text, width - 2, "bold"))
        else:
            body = padded(self.body(width, height - 2), height - 2)
            known = self.actions()
            shown = [known[name] for name in self.footer_actions() if self.check_action(name, ())]
            lines = [
                self._header(width),
                *body,
                footer(tuple(shown), words.within(self.topics), width),
            ]
        self.sheet.show(lines, width, height, self.app.role_styles, words.ascii)

    def _header(self, width: int) -> Line:
        (title, *rest), right = self.heading()
        tail = "".join(f"   {part}" for part in rest if part)
        room = width - len(tail) - 3
        while ", " in right and len(right) + 2 + min(len(title), _TITLE_ROOM) > room:
            right = right.rpartition(", ")[0]  # The settings that matter most come first.
        title = shorten(title, max(min(_TITLE_ROOM, room), room - len(right) - 2))
        return spread(
            [(f" {title}", "bar_bold"), (tail, "bar")], [(f"{right} ", "bar")], width, "bar"
        )

    @classmethod
    def actions(cls) -> dict[str, Binding]:
        """The page's own bindings in order, then those that all pages have."""
        found: dict[str, Binding] = {}
        for owner in cls.__mro__[: cls.__mro__.index(Page) + 1]:
            for binding in vars(owner).get("BINDINGS", ()):
                found.setdefault(binding.action, binding)
        return found

    def before_action(self, action: str) -> None:
        self.notice = []

    def open(self, page: "Page") -> None:
        """Show a page over this one. It is drawn now, since the next key may depend on that."""
        self.app.push_screen(page)
        page.redraw()

    # Work that may fail or take long

    def tell(self, text: str, role: str = "note") -> None:
        self.notice = [(text, role)]
        self.redraw()

    def complain(self, fault: Fault) -> None:
        self.tell(self.words.fault(fault), "bad")

    @contextmanager
    def answering(self) -> Iterator[None]:
        """Shows what comes of the block: the page as it then is, with any `Fault` on it."""
        try:
            yield
        except Fault as fault:
            self.complain(fault)
        self.redraw()

    def work(self, task: Callable[[Progress], T], then: Callable[[T], object]) -> None:
        """Run `task` in a thread, and `then` with its result, before any later key is handled."""

        def run(progress: Progress) -> Callable[[], object]:
            try:
                return partial(finished, task(progress))
            except Fault as fault:
                return partial(self.complain, fault)
            except Cancelled:
                return partial(self.tell, self.words("page.cancelled"))

        def finished(value: T) -> None:
            with self.answering():
                then(value)

        action_of_q = next(
            name for name, bound in self.actions().items() if "q" in bound.key.split(",")
        )
        may_quit = action_of_q == "quit" and not (self.app.session and self.app.session.unsaved)
        self.app.jobs.start(run, self.words, may_quit)

    # Keys that every page has

    def action_language(self) -> None:
        self.app.next_language()

    def action_theme(self) -> None:
        self.app.next_theme()
        self.tell(self.words(f"theme.{self.app.theme_name}"))
