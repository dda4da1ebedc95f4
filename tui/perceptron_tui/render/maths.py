"""A formula as a tree, which `maths_markup.py` spells for LaTeX or Markdown.

`0.5·x1` is `Row(("0.5·x", Subscript("1")))`. A plain string in a tree holds only our own digits,
signs and single letters. Words, and so anything that a user typed, are in a `Name` or a `Prose`,
where each format escapes them.
"""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from perceptron_tui.language.characters import clean

# The tree


@dataclass(frozen=True)
class Prose:
    """Words between formulas, such as `, because `."""

    text: str


@dataclass(frozen=True)
class Name:
    """Words within a formula, set upright, such as `net`."""

    text: str


@dataclass(frozen=True)
class Row:
    """Parts side by side. `row` makes one."""

    parts: tuple["Node", ...]


@dataclass(frozen=True)
class Group:
    """Makes one thing of its content, so that a subscript or a power applies to all of it."""

    content: "Node"


@dataclass(frozen=True)
class Subscript:
    """Of whatever comes before it in its row."""

    content: "Node"


@dataclass(frozen=True)
class Superscript:
    """Of whatever comes before it in its row."""

    content: "Node"


@dataclass(frozen=True)
class Covered:
    """Content under an accent or a root sign. `mark` is TeX's name for it: `hat`, `sqrt`."""

    mark: str
    content: "Node"


@dataclass(frozen=True)
class Fraction:
    top: "Node"
    bottom: "Node"
    small: bool = False
    """A number such as 1/3 is set no taller than its line."""


@dataclass(frozen=True)
class Command:
    """Something that TeX has a name for and we have no character for, such as a tall bracket."""

    tex: str
    width: float = 0


@dataclass(frozen=True)
class Align:
    """Makes its row an equation, and marks where it lines up with its neighbours."""


@dataclass(frozen=True)
class Matrix:
    """The first row and the first column are headings."""

    rows: tuple[tuple["Node", ...], ...]


Braced = Group | Subscript | Superscript | Covered
Node = str | Prose | Name | Row | Braced | Fraction | Command | Align | Matrix


def row(*nodes: Node) -> Node:
    """The nodes side by side. Rows never nest, and neighbouring strings become one."""
    parts: list[Node] = []
    for node in nodes:
        for part in parts_of(node):
            if isinstance(part, str) and parts and isinstance(parts[-1], str):
                parts[-1] += part
            else:
                parts.append(part)
    if len(parts) > 1:
        return Row(tuple(parts))
    return parts[0] if parts else ""


def parts_of(node: Node) -> tuple[Node, ...]:
    """Any node, taken as a row."""
    if isinstance(node, Row):
        return node.parts
    return (node,) if node else ()


def children(node: Node) -> tuple[Node, ...]:
    if isinstance(node, Row):
        return node.parts
    if isinstance(node, Braced):
        return (node.content,)
    if isinstance(node, Fraction):
        return (node.top, node.bottom)
    return ()


def contains(node: Node, wanted: Callable[[Node], bool]) -> bool:
    return wanted(node) or any(contains(child, wanted) for child in children(node))


def characters(node: Node) -> str:
    """Those that it prints, in order and with no layout."""
    if isinstance(node, str):
        return node
    if isinstance(node, Prose | Name):
        return node.text
    return "".join(map(characters, children(node)))


def with_words(node: Node, change: Callable[[str], str]) -> Node:
    """The same row, with each name and each piece of prose changed."""
    parts = []
    for part in parts_of(node):
        if isinstance(part, Prose | Name):
            part = type(part)(change(part.text))
        parts.append(part)
    return row(*parts)


# Text that carries a tree


class Typeset(str):
    """Text that remembers its tree, much as a `Term` is a number that remembers its formula.

    It lets the code that writes the screen's strings write mathematics too: `+` joins the trees.
    """

    tree: Node

    def __add__(self, other: str) -> str:
        return joined(self, other)

    def __radd__(self, other: str) -> str:
        return joined(other, self)

    def __format__(self, spec: str) -> str:
        raise TypeError("an f-string would lose the tree: use + or Dialect.join")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Typeset) and self.tree == other.tree

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


def as_text(node: Node) -> str:
    if isinstance(node, str):
        return node
    text = Typeset(characters(node))
    text.tree = node
    return text


def tree_of(text: str) -> Node:
    return text.tree if isinstance(text, Typeset) else text


def joined(*texts: str) -> str:
    """As `"".join`, but keeping the trees."""
    tree = row(*map(tree_of, texts))
    if isinstance(tree, str):
        return tree
    text = Typeset("".join(texts))
    text.tree = tree
    return text


ALIGN = as_text(Align())

# Names, numbers and symbols as trees

GREEK = {
    "α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ε": "varepsilon", "ζ": "zeta",
    "η": "eta", "θ": "theta", "ι": "iota", "κ": "kappa", "λ": "lambda", "μ": "mu", "ν": "nu",
    "ξ": "xi", "π": "pi", "ρ": "rho", "ς": "varsigma", "σ": "sigma", "τ": "tau", "υ": "upsilon",
    "φ": "varphi", "χ": "chi", "ψ": "psi", "ω": "omega", "Γ": "Gamma", "Δ": "Delta", "Θ": "Theta",
    "Λ": "Lambda", "Ξ": "Xi", "Π": "Pi", "Σ": "Sigma", "Υ": "Upsilon", "Φ": "Phi", "Ψ": "Psi",
    "Ω": "Omega", "ϵ": "epsilon", "ϕ": "phi", "ϑ": "vartheta",
}  # fmt: skip
SIGNS = {
    "≥": "geq", "≤": "leq", "≠": "neq", "≈": "approx", "·": "cdot", "×": "times", "→": "to",
    "←": "gets", "±": "pm", "…": "dots",
}  # fmt: skip
ACCENTS = {
    "\u0302": "hat", "\u0303": "tilde", "\u0304": "bar", "\u0305": "bar", "\u0307": "dot",
    "\u0308": "ddot", "\u0301": "acute", "\u0300": "grave", "\u030c": "check", "\u0306": "breve",
}  # fmt: skip
SUM_SIGN = "\N{N-ARY SUMMATION}"
"""Not the Greek letter Σ, which a user may have in a name."""

_GREEK_LETTERS = "".join(GREEK)
_SYMBOL = re.compile(
    "(?P<delta>Δ?)"
    f"(?P<letter>[A-Za-z{_GREEK_LETTERS}])"
    f"(?P<accent>[{''.join(ACCENTS)}]?)"
    "(?:_?(?P<digits>[0-9]+)|_(?P<letters>[A-Za-z0-9]{1,3}))?"
    "(?P<ending>['²]?)"
)
_NUMBER = re.compile(
    r"(?P<sign>-?)(?P<digits>[0-9]+(?:\.[0-9]+)?)(?:/(?P<bottom>[0-9]+)|e(?P<power>-?[0-9]+))?"
)
_SUBSCRIPT_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")


def prose(text: str) -> Node:
    return Prose(clean(text)) if text else ""


def name(text: str) -> Node:
    """Any text, upright within a formula. Greek letters and ± exist only as mathematics."""
    parts: list[Node] = []
    for piece in re.split(f"([{_GREEK_LETTERS}±])", clean(text)):
        if piece in GREEK or piece == "±":
            parts.append(piece)
        elif piece:
            parts.append(Name(piece))
    return row(*parts)


@lru_cache(maxsize=4096)
def number(shown: str) -> Node:
    """Digits as they are shown, or the name of the neuron or weight that stands for a number."""
    found = _NUMBER.fullmatch(shown)
    if not found:
        neuron, dot, weight = shown.rpartition(".")
        return of_neuron(symbol(neuron), symbol(weight)) if dot else symbol(shown)
    if found["bottom"]:
        return row(found["sign"], Fraction(found["digits"], found["bottom"], small=True))
    if found["power"]:
        return row(found["sign"], found["digits"], "×10", Superscript(found["power"]))
    return shown


def label(text: str) -> Node:
    """A class's label, which may be a number or any text."""
    return number(text) if _NUMBER.fullmatch(text) else name(text)


def _match_symbol(text: str) -> re.Match[str] | None:
    # NFD parts a letter from its accent: ŷ becomes y and a circumflex.
    return _SYMBOL.fullmatch(unicodedata.normalize("NFD", text.translate(_SUBSCRIPT_DIGITS)))


def is_symbol(text: str) -> bool:
    return bool(_match_symbol(text))


@lru_cache(maxsize=4096)
def symbol(text: str) -> Node:
    """A letter with any accent and subscript, such as `ŷ`, `Δw1` or `y_in`. Else it is a name."""
    found = _match_symbol(text)
    if not found:
        return name(text)
    letter: Node = found["letter"]
    if found["accent"]:
        letter = Covered(ACCENTS[found["accent"]], letter)
    index = found["digits"] or found["letters"] or ""
    ending = Superscript("2") if found["ending"] == "²" else found["ending"]
    return row(found["delta"], indexed(letter, index), ending)


def indexed(base: Node, index: Node) -> Node:
    if not index:
        return base
    if contains(base, lambda node: isinstance(node, Subscript)):
        base = Group(base)  # TeX refuses two subscripts on one letter.
    return row(base, Subscript(index))


def of_neuron(neuron: Node, base: Node) -> Node:
    """With the neuron raised in brackets. It is a group, so that a prime or a power may follow."""
    return Group(row(base, Superscript(row("(", neuron, ")"))))


def power(base: Node, exponent: Node) -> Node:
    last = parts_of(base)[-1]
    primed = isinstance(last, str) and last.endswith("'")
    if primed or isinstance(last, Braced | Fraction):
        base = Group(base)
    return row(base, Superscript(exponent))


# Measuring, to know where a line must break

PAGE_WIDTH = 88
"""In digits, as every width is."""
_EXTRA_WIDTHS = {
    " + ": 1.5, " - ": 1.5, "=": 1.7, "≈": 1.7, "-": 0.55, "·": 0.5, "m": 0.5, "w": 0.5,
    SUM_SIGN: 0.5, ".": -0.44, "(": -0.22, ")": -0.22,
    " ": -1, "_": -1, "^": -1, "{": -1, "}": -1,
}  # fmt: skip
"""How much wider than a digit each is set. TeX chooses the spaces in a formula for itself."""
_EXTRA_FOR_CAPITAL = 0.5


def width(node: Node) -> float:
    """About how wide it is set."""
    if isinstance(node, Command):
        return node.width
    if isinstance(node, str | Prose | Name):
        return _text_width(characters(node))
    return sum(map(width, children(node)))


@lru_cache(maxsize=4096)
def _text_width(text: str) -> float:
    extras = sum(text.count(piece) * extra for piece, extra in _EXTRA_WIDTHS.items())
    capitals = sum(map(str.isupper, text))
    return len(text) + extras + capitals * _EXTRA_FOR_CAPITAL
