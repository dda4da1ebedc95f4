"""Sends only the characters that differ from what the terminal already shows.

Textual repaints a changed row from its widget's left edge, which for one step is about twice
the size of a network packet. Most of those characters are already on the screen.
"""

import re
from time import monotonic

from rich.cells import cell_len

_TOKEN = re.compile(r"\x1b\[(\d+);(\d+)H|\x1b\[([\d;]*)m|([^\x1b\n\r]+)|(\n)|(.)", re.DOTALL)
_SHOWS_ON_BLANKS = re.compile(r"(^|;)(4|7|9|21|53|4[0-8]|10[0-7])(;|$)")
SLOW_LINK = 28_000
"""Bytes a second: a little under 256 kbit/s."""
_UNKNOWN = "\0"
_WORTH_A_JUMP = 5
"""Unchanged cells are written again when that is shorter than moving the cursor over them."""


class Shadow:
    def __init__(self) -> None:
        self._rows: dict[int, tuple[list[str], list[str]]] = {}
        """Each cell's character and style. A plain blank has no style."""
        self._drained = 0.0
        self.size = (10**6, 10**6)
        """A repaint that was made for a larger window would pile up at this one's edges."""

    @property
    def backlog(self) -> float:
        """Seconds that a slow link would still need for what has been sent."""
        return max(0.0, self._drained - monotonic())

    def forget(self) -> None:
        self._rows.clear()

    def _changes(self, x: int, y: int, text: str, style: str) -> list[tuple[int, int]]:
        """Record text as shown. Returns the stretches of it that have to be sent."""
        chars, styles = self._rows.setdefault(y, ([], []))
        width = len(text) if text.isascii() else cell_len(text)
        end = x + width
        chars += _UNKNOWN * (end - len(chars))
        styles += [""] * (end - len(styles))
        if width != len(text):
            chars[x:end] = _UNKNOWN * width
            return [(0, len(text))]
        blank = style if _SHOWS_ON_BLANKS.search(style) else ""
        new = [style] * width if blank == style else [blank if c == " " else style for c in text]
        old_chars, old = chars[x:end], styles[x:end]
        if old == new and "".join(old_chars) == text:
            return []
        chars[x:end], styles[x:end] = text, new
        stretches: list[tuple[int, int]] = []
        for i in [i for i in range(width) if text[i] != old_chars[i] or new[i] != old[i]]:
            start = stretches.pop()[0] if stretches and i - stretches[-1][1] < _WORTH_A_JUMP else i
            stretches.append((start, i + 1))
        return stretches

    def thinned(self, update: str) -> str:
        """What to send in place of `update`. Anything but a repaint passes through."""
        tokens = _TOKEN.findall(update)
        if not tokens or not tokens[0][0] or any(token[5] for token in tokens):
            if not update.startswith("\x1b[?2026"):  # These only bracket a repaint.
                self.forget()
            return update
        sent: list[str] = []
        x = y = 0
        style = in_force = ""
        cursor = (-1, -1)
        for row, column, codes, text, newline, _ in tokens:
            if text:
                text = text[: max(0, self.size[0] - x)] if y < self.size[1] else ""
                for start, stop in self._changes(x, y, text, style):
                    if cursor[1] != y or cursor[0] > x + start:
                        sent.append(f"\x1b[{y + 1};{x + start + 1}H")
                    elif cursor[0] < x + start:
                        sent.append(f"\x1b[{x + start - cursor[0]}C")
                    if style != in_force:
                        sent.append(f"\x1b[{'0;' * bool(in_force)}{style}m" if style else "\x1b[m")
                    sent.append(text[start:stop])
                    cursor, in_force = (x + start + cell_len(sent[-1]), y), style
                x += cell_len(text)
            elif row:
                x, y = int(column) - 1, int(row) - 1
            elif newline:
                x, y = 0, y + 1
            else:
                style = "" if codes in ("", "0") else f"{style};{codes}".lstrip(";")
        thin = "".join(sent) + ("\x1b[m" if in_force else "") + f"\x1b[{y + 1};{x + 1}H"
        self._drained = (
            monotonic() + min(self.backlog, 0.2) + len(thin.encode(errors="replace")) / SLOW_LINK
        )
        return thin
