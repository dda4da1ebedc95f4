"""Spells a tree of `maths.py` for LaTeX or Markdown: within a sentence, or as aligned equations.

Both formats take TeX, and differ only in how they escape words. GitHub reads a backslash before
punctuation as Markdown even between dollars, so none is used.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from perceptron_tui.render import maths
from perceptron_tui.render.maths import (
    Align,
    Command,
    Covered,
    Fraction,
    Group,
    Matrix,
    Name,
    Node,
    Prose,
    Row,
    Subscript,
    Superscript,
    parts_of,
    row,
)

MOST_ROWS = 36
"""In one display, which a reader of Markdown cannot break across pages."""
_LONG_LIST = 5
"""With more commas than this, a formula within a sentence may be broken at them."""
_COMMAND_NAMES = maths.GREEK | maths.SIGNS | {maths.SUM_SIGN: "sum"}
_COMMANDS = str.maketrans({char: f"\\{name} " for char, name in _COMMAND_NAMES.items()})
_GAP = "  "
"""On the screen, two spaces part one formula from the next."""
_ROUNDED_MARK = re.compile("≈(?! )")
"""With no space after it, ≈ is no relation: it marks the next number as rounded."""
_MEANINGFUL_TO_TEX = re.compile(r"[\\{}$%#&^_~]")


@dataclass(frozen=True)
class Display:
    """Equations that are set apart from the text, and lined up at the `&` in each row."""

    rows: list[str]


@dataclass(frozen=True)
class Markup:
    """One format's way of writing mathematics."""

    text: Callable[[str], str]
    """Escapes words outside a formula."""
    word: Callable[[str], str]
    """Escapes words within a formula, and sets them upright."""
    breakable_comma: str = ", "

    def formula(self, node: Node) -> str:
        """As TeX, without the dollars round it."""
        # After a brace, Markdown would take an underscore for the start of emphasis.
        return self._tex(node).replace("}_{", "}_ {").strip()

    def _tex(self, node: Node) -> str:
        match node:
            case str() if _MEANINGFUL_TO_TEX.search(node):
                return self.word(node)  # None of our signs is one of these, so it must be text.
            case str():
                return _signs_as_tex(node)
            case Prose(text) | Name(text):
                return self.word(text)
            case Row(parts):
                return self._row(parts)
            case Group(content):
                return self._braced(content)
            case Subscript(content):
                return "_" + self._braced(content)
            case Superscript(content):
                return "^" + self._braced(content)
            case Covered(mark, content):
                return f"\\{mark}" + self._braced(content)
            case Fraction(top, bottom, small):
                command = "\\tfrac" if small else "\\frac"
                return command + self._braced(top) + self._braced(bottom)
            case Command(tex):
                return tex
            case Align():
                return "&"
            case Matrix():
                return self._matrix(node)

    def _braced(self, node: Node) -> str:
        return "{" + self._tex(node) + "}"

    def _row(self, parts: Iterable[Node]) -> str:
        spelt = []
        after_word = False
        for part in parts:
            tex = self._tex(part)
            if after_word and tex.startswith("-"):
                tex = "{-}" + tex[1:]  # In braces it is a negative sign, and not a subtraction.
            spelt.append(tex)
            after_word = isinstance(part, Prose | Name) and part.text.endswith(" ")
        return "".join(spelt)

    def _matrix(self, matrix: Matrix) -> str:
        head, *rows = (" & ".join(map(self.formula, cells)) for cells in matrix.rows)
        body = " \\\\\n".join(rows)
        layout = "r|" + "r" * (len(matrix.rows[0]) - 1)
        return f"\\begin{{array}}{{{layout}}}\n{head} \\\\\n\\hline\n{body}\n\\end{{array}}"

    def sentence(self, node: Node) -> str:
        """Its prose as text, and each formula between dollars."""
        spelt = []
        for is_prose, parts in groupby(_punctuated(node), lambda part: isinstance(part, Prose)):
            if is_prose:
                spelt += [self.text(maths.characters(part)) for part in parts]
            else:
                spelt.append(self._inline(row(*parts)))
        return "".join(spelt)

    def _inline(self, node: Node) -> str:
        before, core, after = _without_outer_spaces(node)
        if isinstance(core, Name):
            return before + self.text(core.text) + after
        if isinstance(core, str) and re.fullmatch(r"[0-9.]*", core):
            return before + core + after
        tex = self.formula(core)
        if maths.characters(core).count(",") > _LONG_LIST:
            tex = tex.replace(", ", self.breakable_comma)
        return f"{before}${tex}${after}"

    def passages(self, lines: Iterable[Node]) -> Iterator[str | Display]:
        """Each sentence, and the displays of each run of equations."""
        for are_equations, run in groupby(filter(None, lines), _is_equation):
            if are_equations:
                yield from self._displays([_label_and_rest(line) for line in run])
            else:
                yield from map(self.sentence, run)

    def _displays(self, equations: list[tuple[Node, Node]]) -> Iterator[Display]:
        widest_label = max(maths.width(label) for label, _ in equations)
        room = max(maths.PAGE_WIDTH - widest_label, maths.PAGE_WIDTH / 2)
        rows: list[str] = []
        for label, rest in equations:
            is_matrix = isinstance(rest, Matrix)  # It has a display to itself.
            new_rows = self._equation_rows(label, rest, room)
            if rows and (is_matrix or len(rows) + len(new_rows) > MOST_ROWS):
                yield Display(rows)
                rows = []
            if is_matrix:
                yield Display(new_rows)
            else:
                rows += new_rows
        if rows:
            yield Display(rows)

    def _equation_rows(self, label: Node, rest: Node, room: float) -> list[str]:
        first, *later = _broken(rest, room)
        rows = [f"{self.formula(label)} &{self.formula(first)}".lstrip()]
        for line in later:
            indent = "" if _starts_with_equals(line) else "\\quad {}"
            rows.append(f"&{indent}{self.formula(line)}")
        return rows


@lru_cache(maxsize=4096)
def _signs_as_tex(text: str) -> str:
    r"""`δ = η·x` becomes `\delta = \eta \cdot x`."""
    text = _with_rounding_marked(text)
    text = text.replace(_GAP, "\\quad ").replace(": ", "\\colon ")
    text = text.translate(_COMMANDS)
    # A command ends in a space, which may now stand beside another. No gap is left to mistake.
    return text.replace("  ", " ")


def _with_rounding_marked(text: str) -> str:
    """`= ≈0.3` becomes the relation `≈ 0.3`, and `2·≈0.3` becomes `2·{≈}0.3`.

    Braces keep TeX from spacing a mark as a relation, or a minus after it as a subtraction.
    """
    text = text.replace("= ≈", "≈ ")
    text = _ROUNDED_MARK.sub("{≈}", text)
    return text.replace("{≈}-", "{≈}{-}")


# Sentences

_PUNCTUATION = {_GAP: Prose(", "), ": ": Prose(": ")}
"""What parts two formulas on the screen, and what does so in a sentence."""
_AT_PUNCTUATION = re.compile(f"({_GAP}|: (?! ))")
"""A gap, or a colon that no gap follows. The brackets make `split` keep them."""


def _punctuated(node: Node) -> Iterator[Node]:
    for part in parts_of(node):
        if isinstance(part, str):
            for piece in filter(None, _AT_PUNCTUATION.split(part)):
                yield _PUNCTUATION.get(piece, piece)
        else:
            yield part


def _without_outer_spaces(node: Node) -> tuple[str, Node, str]:
    """The spaces before it, the rest of it, and the spaces after it."""
    parts = list(parts_of(node))
    before = after = ""
    if isinstance(first := parts[0], str):
        parts[0] = stripped = first.lstrip(" ")
        before = first.removesuffix(stripped)
    if isinstance(last := parts[-1], str):
        parts[-1] = stripped = last.rstrip(" ")
        after = last.removeprefix(stripped)
    return before, row(*parts), after


# Equations, and breaking long ones. With room for 24 digits:
#
#   the equation   = 10·1 + 20·2 + 30·3 = 140 (a tie)
#   `_pieces`      = 10·1 | + 20·2 | + 30·3 | = 140 | (a tie)
#   `_sides`       = 10·1 + 20·2 + 30·3 | = 140 | (a tie)
#   `_broken`      = 10·1 + 20·2 + 30·3
#                  = 140 (a tie)

_BREAK_POINTS = re.compile(
    r"""
      (?= [ ] [-+=≈] [ ] )   # before a sign that has a space on each side
    | (?<= , ) (?= [ ] )     # between a comma and its space
    | (?= [ ]{2} )           # before a gap
    | (?= · )                # before a multiplication
    """,
    re.VERBOSE,
)
"""Each matches between two characters, so splitting at them loses nothing."""
_LONG_PRODUCT = maths.PAGE_WIDTH / 3
"""A product of fewer characters is never broken."""
_INDENT = 2
"""The width of the space that starts each line after the first."""
_NEARLY_EMPTY = 4
"""A line that holds no more than this is not worth ending."""


def _is_equation(line: Node) -> bool:
    return Align() in parts_of(line)


def _label_and_rest(equation: Node) -> tuple[Node, Node]:
    parts = parts_of(equation)
    at = parts.index(Align())
    return row(*parts[:at]), row(*parts[at + 1 :])


def _starts_with_equals(node: Node) -> bool:
    first = parts_of(node)[0]
    return isinstance(first, str) and first.startswith((" = ", " ≈ "))


def _pieces(node: Node) -> Iterator[Node]:
    """The stretches of a row between the places where a line may break."""
    piece: Node = ""
    for part in parts_of(node):
        if isinstance(part, Prose) and piece:
            yield piece
            piece = ""
        if not isinstance(part, str):  # A fraction, say, is never broken.
            piece = row(piece, part)
            continue
        rest_of_piece, *after_break_points = _BREAK_POINTS.split(part)
        piece = row(piece, rest_of_piece)
        for text in after_break_points:
            if piece and not _continues_short_product(piece, text):
                yield piece
                piece = ""
            piece = row(piece, text)
    yield piece


def _continues_short_product(piece: Node, text: str) -> bool:
    is_factor = maths.characters(text).startswith("·")
    return is_factor and len(maths.characters(piece)) <= _LONG_PRODUCT


def _sides(node: Node) -> list[list[Node]]:
    """The pieces, grouped from one equals sign or remark to the next."""
    sides: list[list[Node]] = []
    for piece in _pieces(node):
        if not sides or _starts_with_equals(piece) or isinstance(parts_of(piece)[0], Prose):
            sides.append([])
        sides[-1].append(piece)
    return sides


def _broken(node: Node, room: float) -> list[Node]:
    """In lines that fit, each starting at an equals sign if it can."""
    if maths.width(node) <= room:
        return [node]
    lines: list[list[Node]] = [[]]
    room_left = room
    for side in _sides(node):
        for n, piece in enumerate(side):
            # A side starts a new line unless all of it fits on this one.
            needed = sum(map(maths.width, side)) if n == 0 else maths.width(piece)
            is_nearly_empty = room_left >= room - _NEARLY_EMPTY
            if needed > room_left and not is_nearly_empty:
                lines.append([])
                room_left = room - _INDENT
            lines[-1].append(piece)
            room_left -= maths.width(piece)
    return [row(*pieces) for pieces in lines]


# Words in Markdown's formulas

_TO_FULL_WIDTH = 0xFEE0
"""How far Unicode's wide form of each ASCII sign is from the sign itself."""
_WIDE_FORMS = {ord(char): ord(char) + _TO_FULL_WIDTH for char in "\\{}$%#&^~`*<>|[]@"}


def markdown_word(text: str) -> str:
    r"""No escape means the same to every reader of Markdown, so signs take their wide forms.

    An underscore is drawn as an underlined space: `a_b` becomes `\text{a}\underline{\ }\text{b}`.
    """
    pieces = text.translate(_WIDE_FORMS).split("_")
    as_text = [f"\\text{{{piece}}}" if piece else "" for piece in pieces]
    return "\\underline{\\ }".join(as_text)
