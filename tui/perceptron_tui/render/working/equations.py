"""Sets out `label = expression = result` in the width that there is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from perceptron_tui.language.digits import Shown
from perceptron_tui.render.lines import Line, Span, pad, text_width, width_of, wrap
from perceptron_tui.render.maths import ALIGN
from perceptron_tui.render.working.dialect import BREAK
from perceptron_tui.render.working.expressions import ALL
from perceptron_tui.render.working.formulas import Formulas

T = TypeVar("T")
_EQUALS_WIDTH = len(" = ")
_LEFT_OUT = "+ ..."


@dataclass(frozen=True)
class Room:
    width: int = 88
    sum_rows: int = ALL
    """How many rows one sum may take before its middle is left out."""


class Equations:
    """An equation's `tail` follows its expression, and is never split: `= 2`, and any remark."""

    def __init__(self, formulas: Formulas, room: Room | None = None) -> None:
        self.formulas = formulas
        self.room = room or Room(formulas.dialect.line_width)
        self.margin = max(len(formulas.words(key)) for key in ("term.output", "term.new_w"))
        """Labels are padded to this width, so that the equals signs line up."""

    def equals(self, result: Shown, operands_rounded: bool, role: str = "bold") -> Line:
        """`= result`, or `≈` if it is rounded or an operand was."""
        text, rounded = result
        sign = self.formulas.digits.sign(rounded or operands_rounded)
        return [(f" {sign} ", ""), (self.formulas.dialect.number(text), role)]

    def fits(self, text: str, tail: Line) -> bool:
        return self.margin + _EQUALS_WIDTH + text_width(text) + width_of(tail) <= self.room.width

    def value(self, label: str, result: Shown, role: str = "", remark: str = "") -> list[Line]:
        """`label = result`, or `≈` if it is rounded."""
        text, rounded = result
        tail = [(self.formulas.dialect.number(text), role), (remark, "")]
        return self.row(label, "", tail, self.formulas.digits.sign(rounded))

    def row(self, label: str, text: str, tail: Sequence[Span] = (), sign: str = "=") -> list[Line]:
        """On one line if at all possible."""
        if self.formulas.dialect.typeset:
            return [[(label + ALIGN + f"{sign} " + text, ""), *tail]]
        width = self.room.width
        needed = _EQUALS_WIDTH + text_width(text) + width_of(tail)
        if max(self.margin, len(label)) + needed <= width:
            return [[(f"{pad(label, self.margin)} {sign} {text}", ""), *tail]]
        if len(label) + needed <= width:
            return [[(f"{label} {sign} {text}", ""), *tail]]
        lines = wrap(f"{pad(label, self.margin)} {sign} {text}", width, "", self._indent())
        return self._with_tail(lines, tail)

    def _indent(self) -> str:
        return " " * (self.margin + _EQUALS_WIDTH)

    def _with_tail(self, lines: list[Line], tail: Sequence[Span]) -> list[Line]:
        if width_of(lines[-1]) + width_of(tail) > self.room.width:
            return [*lines, [(" " * self.margin, ""), *tail]]
        return [*lines[:-1], [*lines[-1], *tail]]

    def asked(self, label: str) -> list[Line]:
        """`label = ?`"""
        return self.row(label, "", [("?", "ask")])

    def sum(self, label: str, text: str, tail: Line, rows: int) -> list[Line]:
        """A sum over as many rows as it may take. The last term and the result always show."""
        if self.formulas.dialect.typeset:
            return self.row(label, text, tail)
        room = self.room.width - max(self.margin, len(label)) - _EQUALS_WIDTH
        packed = _packed_within(text.split(BREAK), room, width_of(tail), rows)
        first, *later = (" ".join(terms) for terms in packed)
        if not later:
            return self.row(label, first, tail)
        lines = self.row(label, first) + [[(self._indent() + terms, "")] for terms in later]
        return self._with_tail(lines, tail)

    def each(
        self, slots: Sequence[tuple[T, int]], write: Callable[[T, int], list[Line]], rows: int
    ) -> list[Line]:
        """Lines for as many weights as there are rows for, and how many are left out."""
        lines: list[Line] = []
        for n, slot in enumerate(slots):
            new_lines = write(*slot)
            is_last = n == len(slots) - 1
            available = rows if is_last else rows - 1  # One is kept to say that there are more.
            if len(lines) + len(new_lines) > available:
                more = self.formulas.words("working.more", count=len(slots) - n)
                return [*lines, [(more, "dim")]]
            lines += new_lines
        return lines


def _packed(terms: Sequence[str], room: int, tail_width: int) -> list[list[str]]:
    """The terms in rows, with room for the tail after the last."""
    rows: list[list[str]] = []
    left = 0
    for n, term in enumerate(terms, 1):
        width = text_width(term)
        if n == len(terms):
            width += tail_width
        if width > left:
            rows.append([])
            left = room
        rows[-1].append(term)
        left -= width + 1
    return rows


def _packed_within(terms: Sequence[str], room: int, tail_width: int, rows: int) -> list[list[str]]:
    """As `_packed`, leaving out terms before the last until it takes no more than `rows`."""
    packed = _packed(terms, room, tail_width)
    most_kept = len(terms) - 2  # Not the last, and not the one that the dots stand for.
    if _LEFT_OUT in terms:
        most_kept -= 1
    kept = min(sum(map(len, packed[:rows])), most_kept)
    while len(packed) > rows and kept > 0:
        packed = _packed([*terms[:kept], _LEFT_OUT, terms[-1]], room, tail_width)
        kept -= 1
    return packed
