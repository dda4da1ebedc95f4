"""A row of a list: a phrase, with the word that a file would use beside it."""

from collections.abc import Sequence
from typing import NamedTuple

from perceptron_tui.render.lines import Line, pad, shorten, text_width


class Row(NamedTuple):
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
    return min(found, key=lambda n: n <= now, default=now)
