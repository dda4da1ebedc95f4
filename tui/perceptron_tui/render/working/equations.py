"""Sets out `label = expression = result` in the width that there is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from perceptron_tui.language.digits import Shown
from perceptron_tui.render.lines import Line, pad, text_width, width_of, wrap
from perceptron_tui.render.maths import ALIGN
from perceptron_tui.render.working.expressions import ALL, BREAK
from perceptron_tui.render.working.formulas import Formulas

T = TypeVar("T")


@dataclass(frozen=True)
class Room:
    width: int = 88
    sum_rows: int = ALL
    """How many rows one sum may take before its middle is left out."""


class Equations:
    def __init__(self, formulas: Formulas, room: Room | None = None) -> None:
        self.formulas, self.room = formulas, room or Room(formulas.dialect.width)
        self._digits, self._words = formulas.digits, formulas.words
        self.margin = max(len(self._words(f"term.{term}")) for term in ("output", "new_w"))

    def equals(self, result: Shown, rounded: bool, role: str = "bold", form: str = "{}") -> Line:
        """`= result`, or `≈` if it is rounded or an operand was."""
        sign = self._digits.about if result[1] or rounded else "="
        return [(f" {sign} ", ""), (form.format(self.formulas.dialect.number(result[0])), role)]

    def fits(self, text: str, tail: Line) -> bool:
        return self.margin + 3 + text_width(text) + width_of(tail) <= self.room.width

    def row(self, label: str, text: str, tail: Line = []) -> list[Line]:  # noqa: B006 (never changed)
        """On one line if at all possible."""
        if self.formulas.dialect.typeset:
            return [[(f"{label}{ALIGN}= {text}", ""), *tail]]
        width, needed = self.room.width, text_width(text) + width_of(tail) + 3
        if max(self.margin, len(label)) + needed <= width:
            return [[(f"{pad(label, self.margin)} = {text}", ""), *tail]]
        if len(label) + needed <= width:
            return [[(f"{label} = {text}", ""), *tail]]
        indent = " " * self.margin
        lines = wrap(f"{pad(label, self.margin)} = {text}", width, "", indent + "   ")
        if width_of(lines[-1]) + width_of(tail) > width:
            lines.append([(indent, "")])
        return [*lines[:-1], lines[-1] + tail]

    def asked(self, label: str) -> list[Line]:
        return self.row(label, "", [("?", "ask")])

    def sum(self, label: str, text: str, tail: Line, rows: int) -> list[Line]:
        """A sum over as many rows as it may take. The last term and the result always show."""
        if self.formulas.dialect.typeset:
            return self.row(label, text.replace(BREAK, " "), tail)
        parts, room = text.split(BREAK), self.room.width - max(self.margin, len(label)) - 3
        packed = _packed(parts, room, width_of(tail))
        kept = min(sum(map(len, packed[:rows])), len(parts) - 2 - ("+ ..." in parts))
        while len(packed) > rows and kept > 0:
            packed = _packed([*parts[:kept], "+ ...", parts[-1]], room, width_of(tail))
            kept -= 1
        texts = list(map(" ".join, packed))
        if len(texts) == 1:
            return self.row(label, texts[0], tail)
        lines = self.row(label, texts[0]) + [[(" " * (self.margin + 3) + t, "")] for t in texts[1:]]
        if width_of(lines[-1]) + width_of(tail) > self.room.width:
            lines.append([(" " * self.margin, "")])
        return [*lines[:-1], lines[-1] + tail]

    def each(
        self, slots: Sequence[tuple[T, int]], write: Callable[[T, int], list[Line]], rows: int
    ) -> list[Line]:
        """Lines for as many weights as there are rows for, and how many are left out."""
        lines: list[Line] = []
        for n, slot in enumerate(slots):
            own = write(*slot)
            if len(lines) + len(own) + (n + 1 < len(slots)) > rows:
                return [*lines, [(self._words("working.more", count=len(slots) - n), "dim")]]
            lines += own
        return lines


def _packed(parts: Sequence[str], room: int, tail: int) -> list[list[str]]:
    """The parts in rows, with room for `tail` after the last."""
    rows: list[list[str]] = []
    left = 0
    for n, part in enumerate(parts, 1):
        width = text_width(part) + tail * (n == len(parts))
        if width > left:
            rows.append([])
            left = room
        rows[-1].append(part)
        left -= width + 1
    return rows
