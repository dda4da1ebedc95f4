"""Lines of text whose parts each have a role, which a theme turns into colours."""

import re
import textwrap
from collections.abc import Sequence
from itertools import zip_longest

from rich.cells import cell_len, chop_cells, set_cell_size

Span = tuple[str, str]
"""(text, role)"""
Line = list[Span]
_NARROW = re.compile("[ -~\xae-\u024f\u0391-\u03c9\u2190-\u22ff\u2500-\u25d7\u2800-\u28ff]*")
"""Latin and Greek letters, arrows, mathematics, boxes and braille: a cell each."""
_NARROWEST_WRAP = 8
"""However little room there is, text is not wrapped to fewer cells than this."""


def text_width(text: str) -> int:
    """In the terminal's cells. Some characters take two, and some none."""
    return len(text) if text.isascii() or _NARROW.fullmatch(text) else cell_len(text)


def width_of(line: Sequence[Span]) -> int:
    return text_width(plain(line))


def plain(line: Sequence[Span]) -> str:
    return "".join([text for text, _ in line])


def shorten(text: str, width: int) -> str:
    if text_width(text) <= width:
        return text
    return set_cell_size(text, max(0, width - 2)) + ".."[: max(0, width)]


def pad(text: str, width: int, right: bool = False) -> str:
    gap = " " * (width - text_width(text))
    return gap + text if right else text + gap


def fit(line: Line, width: int, role: str = "") -> Line:
    """Exactly `width` cells. A cut is marked, so part of a number never passes for all of it."""
    room = width - width_of(line)
    if room >= 0:
        return [*line, (" " * room, role)] if room else line
    kept: Line = []
    for text, text_role in line:
        if text_width(text) > width - len(".."):
            return [*kept, (shorten(text + "...", width), text_role)]
        kept.append((text, text_role))
        width -= text_width(text)
    return kept


def spread(left: Line, right: Line, width: int, role: str = "") -> Line:
    """`right` goes against the right edge, if there is room for it."""
    gap = width - width_of(left) - width_of(right)
    return [*left, (" " * gap, role), *right] if gap > 0 else fit(left, width, role)


def wrap(text: str, width: int, role: str = "", indent: str = "") -> list[Line]:
    if text_width(text) <= width:
        return [[(text, role)]]
    width = max(_NARROWEST_WRAP, width)
    rows = textwrap.wrap(text, width, subsequent_indent=indent, break_on_hyphens=False)
    # textwrap counts characters, so a row of wide ones may still be too long.
    return [[(part, role)] for row in rows for part in chop_cells(row, width)]


def padded(lines: Sequence[Line], height: int) -> list[Line]:
    """Exactly `height` lines."""
    return [*lines[: max(0, height)], *([] for _ in range(height - len(lines)))]


def beside(left: Sequence[Line], width: int, right: Sequence[Line]) -> list[Line]:
    """Two columns, of which the left is `width` wide."""
    nothing: Line = []
    return [fit(a, width) + b for a, b in zip_longest(left, right, fillvalue=nothing)]


def indented(lines: Sequence[Line], margin: Span = (" ", "")) -> list[Line]:
    return [[margin, *line] for line in lines]
