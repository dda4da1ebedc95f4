"""A page of text that scrolls."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import ClassVar

from rich.cells import cell_len

from perceptron_tui.language.words import Words
from perceptron_tui.render.blocks import Block, as_lines
from perceptron_tui.render.lines import Line, indented, width_of
from perceptron_tui.ui.keys import keys
from perceptron_tui.ui.page import Page

Content = Callable[[Words, int], Iterable[Block]]
"""Makes a page's text, in these words and for this width."""
_WIDEST_TEXT = 110
_PAN_COLUMNS = 20
_LONGEST_LEAP = 20_000
"""Lines. End goes no further than this at once, since each has to be made on the way."""


def _from_column(line: Line, skip: int) -> Line:
    kept: Line = []
    for text, role in line:
        kept.append((text[skip:], role))
        skip = max(0, skip - cell_len(text))
    return kept


class Reader(Page):
    BINDINGS = keys(
        scroll_on="down", scroll_back="up", page_on="pagedown,space", page_back="pageup",
        to_start="home", to_end="end", pan_right="right", pan_left="left", close="escape,enter,q",
    )  # fmt: skip
    FOOTER: ClassVar[tuple[str, ...]] = ("scroll_on", "page_on", "pan_right", "help", "close")

    def __init__(self, title: str, content: Content) -> None:
        """`title` is a catalog key. `content` is asked again when the language or width changes."""
        super().__init__()
        self._title = title
        self._content = content
        self._made_for: tuple[Words, int] | None = None
        self._lines: list[Line] = []
        self._rest: Iterable[Line] = ()
        self._top = 0
        self._left = 0
        self._rows = 0
        self._is_too_wide = False
        self._has_more = False

    def heading(self) -> tuple[Sequence[str], str]:
        return [self.words(self._title)], self.words("page.goes_on") if self._has_more else ""

    def start_again(self) -> None:
        """The content has changed, so it is asked for anew and shown from the top."""
        self._made_for = None
        self._top = 0

    def text(self, width: int, height: int) -> list[Line]:
        if self._made_for != (self.words, width):
            self._made_for = (self.words, width)
            self._lines = []
            room = min(width - 2, _WIDEST_TEXT)
            self._rest = as_lines(self._content(self.words, room), room, self.words.signs("│"))
        # Lines are made only as far as they are read, so a long table opens at once.
        lacking = self._top + height + 1 - len(self._lines)
        self._lines += islice(self._rest, max(0, lacking))
        self._top = max(0, min(self._top, len(self._lines) - height))
        self._rows = height
        shown = self._lines[self._top : self._top + height]
        spare = max(map(width_of, shown), default=0) - (width - 1)
        self._left = max(0, min(self._left, spare))
        self._is_too_wide = spare > 0
        self._has_more = self._top + height < len(self._lines)
        return indented([_from_column(line, self._left) for line in shown] if self._left else shown)

    def body(self, width: int, height: int) -> list[Line]:
        return self.with_notice(lambda rows: [[], *self.text(width, rows - 1)], width, height)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action.startswith("pan_"):
            return self._is_too_wide
        if action.endswith("_on"):
            return self._has_more or self._top > 0
        return action != "quit"

    def _move(self, rows: int, columns: int = 0) -> None:
        self._top = max(0, self._top + rows)
        self._left += columns

    def action_scroll_on(self) -> None:
        self._move(1)

    def action_scroll_back(self) -> None:
        self._move(-1)

    def action_page_on(self) -> None:
        self._move(self._rows - 1)

    def action_page_back(self) -> None:
        self._move(1 - self._rows)

    def action_to_start(self) -> None:
        self._top = 0

    def action_to_end(self) -> None:
        self._move(_LONGEST_LEAP)

    def action_pan_right(self) -> None:
        self._move(0, _PAN_COLUMNS)

    def action_pan_left(self) -> None:
        self._move(0, -_PAN_COLUMNS)

    def action_close(self) -> None:
        self.app.pop_screen()
