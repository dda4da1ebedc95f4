"""Lists to choose from: their rows, the cursor that highlights one, and the keys that move it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from perceptron_tui.render.lines import Line, pad, shorten, text_width


class Row(NamedTuple):
    """A phrase, with the word that a file would use beside it."""

    text: str
    word: str = ""
    role: str = ""


def row_line(row: Row, width: int, chosen: bool) -> Line:
    word = f" {shorten(row.word, width // 2)} " if row.word else ""
    room = width - text_width(word)
    text = pad(shorten(f" {row.text}", room), room)
    return [(text + word, "cursor")] if chosen else [(text, row.role), (word, "dim")]


def row_starting(letter: str, names: Sequence[str], now: int) -> int:
    """The next row whose name starts with a typed letter or digit, or else this one."""
    found = [n for n, name in enumerate(names) if name and name[0].casefold() == letter.casefold()]
    below = [n for n in found if n > now]
    if below:
        return below[0]
    return found[0] if found else now


class Cursor:
    """The highlighted row of a list, and the rows in view around it."""

    def __init__(self, count: Callable[[], int], row: int = 0, wraps: bool = True) -> None:
        """`count` is asked each time, since a list may grow or shrink under its cursor."""
        self.count = count
        self._row = row
        self._wraps = wraps
        self._top = 0

    @property
    def row(self) -> int:
        return max(0, min(self._row, self.count() - 1))

    @row.setter
    def row(self, row: int) -> None:
        self._row = row

    def move(self, by: int) -> None:
        """Only a single step wraps round."""
        row = self.row + by
        self._row = row % self.count() if self._wraps and abs(by) == 1 else row

    def window(
        self, height: int, margins: tuple[int, int] | None = None, among: Sequence[object] = ()
    ) -> range:
        """The lines in view: centred on the cursor, or keeping `margins` above and below it.

        `among` lists the lines when the rows' numbers have headings between them.
        """
        place = among.index(self.row) if among else self.row
        count = len(among) if among else self.count()
        above, below = margins or (height // 2, (height - 1) // 2)
        top = max(self._top, place + below + 1 - height)  # Scroll down to the cursor,
        top = min(top, place - above)  # or up to it,
        self._top = max(0, min(top, count - height))  # but not past either end.
        return range(self._top, min(count, self._top + height))


class RowActions:
    """The actions that move a list's cursor. A screen binds keys to those that it offers."""

    cursor: Cursor

    def leap(self) -> int:
        """How many rows Page Up and Page Down move."""
        return 10

    def action_next_row(self) -> None:
        self.cursor.move(1)

    def action_previous_row(self) -> None:
        self.cursor.move(-1)

    def action_next_rows(self) -> None:
        self.cursor.move(self.leap())

    def action_previous_rows(self) -> None:
        self.cursor.move(-self.leap())

    def action_to_start(self) -> None:
        self.cursor.row = 0

    def action_to_end(self) -> None:
        self.cursor.row = self.cursor.count() - 1
