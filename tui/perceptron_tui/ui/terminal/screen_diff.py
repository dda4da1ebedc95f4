"""Sends only the characters that differ from what the terminal already shows.

Textual repaints a changed row from its widget's left edge, which for one step is about twice
the size of a network packet. Most of those characters are already on the screen.
"""

import re
from functools import lru_cache
from time import monotonic

from perceptron_tui.render.lines import text_width

_TOKEN = re.compile(
    r"\x1b\[(\d+);(\d+)H"  # Move to a row and a column.
    r"|\x1b\[([\d;]*)m"  # Change the style.
    r"|([^\x1b\n\r]+)"  # Text.
    r"|(\n)"
    r"|(.)",  # Anything else, which no repaint has.
    re.DOTALL,
)
_SHOWS_ON_BLANKS = re.compile(r"(^|;)(4|7|9|21|53|4[0-8]|10[0-7])(;|$)")
"""The style codes for lines under, through or over the text, for reverse, and for backgrounds."""
SLOW_LINK = 28_000
"""Bytes a second: a little under 256 kbit/s."""
_UNKNOWN = "\0"
_JUMP = 4
"""Bytes. Unchanged cells are written again when that is shorter than moving over them."""
_INK = re.compile(r"(?:^|;)38;5;\d+$")
"""A style's last code, if it sets the colour of the text."""
_RESET = "\x1b[m"
_LONGEST_BACKLOG = 0.2
"""Seconds. The link may well be fast, so it is never taken to be further behind than this."""


@lru_cache(maxsize=512)
def _on_blanks(style: str) -> str:
    """The style, if a blank would show it."""
    return style if _SHOWS_ON_BLANKS.search(_INK.sub("", style)) else ""


@lru_cache(maxsize=512)
def _switch(old: str, new: str) -> str:
    """The codes that lead from one style to another. A colour replaces the last by itself."""
    if (ink := _INK.search(new)) and _INK.sub("", old) == new[: ink.start()]:
        return f"\x1b[{ink[0].lstrip(';')}m"
    if not new:
        return _RESET
    return f"\x1b[0;{new}m" if old else f"\x1b[{new}m"


class Shadow:
    """A copy of what the terminal shows."""

    def __init__(self) -> None:
        self._rows: dict[int, tuple[list[str], list[str]]] = {}
        """Each cell's character and style."""
        self._clear_at = 0.0
        self.size = (10**6, 10**6)
        """A repaint that was made for a larger window would pile up at this one's edges."""

    @property
    def backlog(self) -> float:
        """Seconds that a slow link would still need for what has been sent."""
        return max(0.0, self._clear_at - monotonic())

    def forget(self) -> None:
        self._rows.clear()

    def _changes(self, x: int, y: int, text: str, style: str) -> list[tuple[int, int]]:
        """Record text as shown. Returns the stretches of it that have to be sent."""
        chars, styles = self._rows.setdefault(y, ([], []))
        end = x + text_width(text)
        if end > len(chars):
            styles += [""] * (end - len(chars))
            chars += _UNKNOWN * (end - len(chars))
        if end - x != len(text):  # With wide or combining characters, it is always sent.
            chars[x:end] = _UNKNOWN * (end - x)
            return [(0, len(text))]
        old_chars = chars[x:end]
        old_styles = styles[x:end]
        if old_styles.count(style) == len(text) and "".join(old_chars) == text:
            return []
        chars[x:end] = text
        styles[x:end] = [style] * len(text)
        stretches: list[tuple[int, int]] = []
        for i, (char, old_char, old) in enumerate(zip(text, old_chars, old_styles, strict=True)):
            looks_the_same = char == old_char and (
                old == style or (char == " " and _on_blanks(old) == _on_blanks(style))
            )
            if looks_the_same:
                continue
            if stretches:
                start, stop = stretches[-1]
                if len(text[stop:i].encode(errors="replace")) <= _JUMP:
                    stretches[-1] = (start, i + 1)
                    continue
            stretches.append((i, i + 1))
        return stretches

    def thinned(self, update: str) -> str:
        """What to send in place of `update`. Anything but a repaint passes through."""
        tokens = _TOKEN.findall(update)
        starts_with_a_move = tokens and tokens[0][0]
        if not starts_with_a_move or any(other for _, _, _, _, _, other in tokens):
            if not update.startswith("\x1b[?2026"):  # These only bracket a repaint.
                self.forget()
            return update
        sent: list[str] = []
        # Where Textual means to write, and in what style.
        x, y = 0, 0
        style = ""
        # Where the terminal's cursor is, and its style, after what has been sent.
        cursor_x, cursor_y = -1, -1
        in_force = ""
        width, height = self.size
        for row, column, codes, text, newline, _ in tokens:
            if text:
                text = text[: max(0, width - x)] if y < height else ""
                for start, stop in self._changes(x, y, text, style):
                    if cursor_y != y or cursor_x > x + start:
                        sent.append(f"\x1b[{y + 1};{x + start + 1}H")
                    elif cursor_x < x + start:
                        sent.append(f"\x1b[{x + start - cursor_x}C")  # Move right.
                    part = text[start:stop]
                    unseen = not (part.strip(" ") or _on_blanks(style) or _on_blanks(in_force))
                    if style != in_force and not unseen:
                        sent.append(_switch(in_force, style))
                        in_force = style
                    sent.append(part)
                    cursor_x, cursor_y = x + start + text_width(part), y
                x += text_width(text)
            elif row:
                x, y = int(column) - 1, int(row) - 1
            elif newline:
                x, y = 0, y + 1
            else:
                style = "" if codes in ("", "0") else f"{style};{codes}".lstrip(";")
        if in_force:
            sent.append(_RESET)
        sent.append(f"\x1b[{y + 1};{x + 1}H")
        thin = "".join(sent)
        seconds_to_send = len(thin.encode(errors="replace")) / SLOW_LINK
        self._clear_at = monotonic() + min(self.backlog, _LONGEST_BACKLOG) + seconds_to_send
        return thin
