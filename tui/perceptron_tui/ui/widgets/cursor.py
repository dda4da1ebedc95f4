"""The highlighted row of a list, and the rows in view around it."""

from collections.abc import Callable, Sequence


class Cursor:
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
        at, count = (among.index(self.row), len(among)) if among else (self.row, self.count())
        above, below = margins or (height // 2, (height - 1) // 2)
        self._top = max(0, min(max(self._top, at + below + 1 - height), at - above, count - height))
        return range(self._top, min(count, self._top + height))


class RowActions:
    """For a screen with a list, which binds those that it offers."""

    cursor: Cursor

    def leap(self) -> int:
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
