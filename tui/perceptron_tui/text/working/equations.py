"""Sets out `label = expression = result` in the width that there is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.text.digits import Shown
from perceptron_tui.text.lines import Line, pad, text_width, width_of, wrap
from perceptron_tui.text.working.formulas import Formulas, signed

ALL = 10**6
Slot = tuple[int, int]


@dataclass(frozen=True)
class Room:
    width: int = 88
    sum_rows: int = ALL
    """How many rows one sum may take before its middle is left out."""


class Equations:
    def __init__(self, formulas: Formulas, room: Room) -> None:
        self.formulas, self.room = formulas, room
        self._digits, self._words = formulas.digits, formulas.words
        self.margin = max(len(self._words(f"term.{term}")) for term in ("output", "new_w"))
        self._rounded = False

    def operand(self, value: Value, first: bool = False) -> str:
        text, rounded = self._digits.show(value)
        self._rounded |= rounded
        return f"({text})" if "/" in text or (text[0] == "-" and not first) else text

    def product(self, a: Value, b: Value) -> str:
        """With the first factor's sign in front, to be joined into a sum."""
        size = self.operand(-a if a < 0 else a)
        return f"{'-' * (a < 0)}{size}{self.formulas.times}{self.operand(b)}"

    def equals(self, shown: Shown, role: str = "bold", form: str = "{}") -> Line:
        """`= result`, or `≈` if it or any operand since the last result was rounded."""
        sign = self._digits.about if shown[1] or self._rounded else "="
        self._rounded = False
        return [(f" {sign} ", ""), (form.format(shown[0]), role)]

    def fits(self, text: str, tail: Line) -> bool:
        return self.margin + 3 + text_width(text) + width_of(tail) <= self.room.width

    def row(self, label: str, text: str, tail: Line = []) -> list[Line]:  # noqa: B006 (never changed)
        """On one line if at all possible."""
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

    def sum(
        self, label: str, terms: Sequence[str], tail: Line, rows: int, around: str = "{}"
    ) -> list[Line]:
        """A sum over as many rows as it may take. The last term and the result always show."""
        opening, closing = around.split("{}")
        parts, room = signed(terms), self.room.width - max(self.margin, len(label)) - 3
        parts[0] = opening + parts[0]
        parts[-1] += closing
        while True:
            texts = [""]
            for n, part in enumerate(parts, 1):
                after = width_of(tail) if n == len(parts) else 0
                if texts[-1] and text_width(f"{texts[-1]} {part}") + after > room:
                    texts.append("")
                texts[-1] += (" " if texts[-1] else "") + part
            if len(texts) <= rows or len(parts) < 3 or parts[1:-1] == ["+ ..."]:
                break
            parts = [*parts[: max(1, len(parts) - 3)], "+ ...", parts[-1]]
        if len(texts) == 1:
            return self.row(label, texts[0], tail)
        lines = self.row(label, texts[0]) + [[(" " * (self.margin + 3) + t, "")] for t in texts[1:]]
        if width_of(lines[-1]) + width_of(tail) > self.room.width:
            lines.append([(" " * self.margin, "")])
        return [*lines[:-1], lines[-1] + tail]

    def each(
        self, slots: Sequence[Slot], write: Callable[[int, int], list[Line]], rows: int
    ) -> list[Line]:
        """Lines for as many weights as there are rows for, and how many are left out."""
        lines: list[Line] = []
        for n, slot in enumerate(slots):
            own = write(*slot)
            if len(lines) + len(own) + (n + 1 < len(slots)) > rows:
                return [*lines, [(self._words("working.more", count=len(slots) - n), "dim")]]
            lines += own
        return lines
