"""How each part of a formula is written: as plain text, or as mathematics.

Both dialects share one walk of a term. What `MathsDialect` returns is `maths.Typeset` text, so
code that serves both puts texts together with `+` or `join`, and never in an f-string.
"""

from collections.abc import Iterable
from functools import lru_cache

from perceptron_tui.language.words import Words
from perceptron_tui.render import maths
from perceptron_tui.render.lines import shorten
from perceptron_tui.render.maths import Command, Node, as_text, tree_of

BREAK = "\x1f"
"""Stands between the products of a dot product, where the screen may break or shorten it."""


def unbroken(text: str) -> str:
    return text.replace(BREAK, " ") if BREAK in text else text


class Dialect:
    """Plain text, for the screen."""

    typeset = False
    line_width = 88
    dots = "..."
    between_products = BREAK

    def __init__(self, words: Words) -> None:
        self._words = words
        self.sum_sign = words.signs("Σ")

    def join(self, separator: str, texts: Iterable[str]) -> str:
        return separator.join(texts)

    def is_negative(self, text: str) -> bool:
        return text.startswith("-")

    def without_minus(self, text: str) -> str:
        return text[1:]

    def added(self, term: str) -> str:
        """As a later term of a sum: `+ 2`, or `- 2` and never `+ -2`."""
        return "- " + self.without_minus(term) if self.is_negative(term) else "+ " + term

    def summed(self, terms: list[str]) -> str:
        return self.join(" ", [*terms[:1], *map(self.added, terms[1:])])

    def number(self, shown: str) -> str:
        return shown

    def operand(self, shown: str) -> tuple[str, bool]:
        """A number within a sum, and whether it can be raised to a power as it stands."""
        return f"({shown})" if "/" in shown else shown, True

    def symbol(self, name: str) -> str:
        """Of a neuron or an input."""
        return self._words.text(name)

    def prose(self, text: str) -> str:
        """Words or punctuation between formulas."""
        return text

    def shortened(self, name: str, width: int) -> str:
        return shorten(name, width)

    def indexed(self, name: str, index: str) -> str:
        return name + index

    def of_neuron(self, neuron: str, name: str) -> str:
        return f"{neuron}.{name}"

    def change_in(self, weight: str) -> str:
        """`Δw1`, or `h2.Δw1`"""
        neuron, dot, name = weight.rpartition(".")
        return self._words.signs(f"{neuron}{dot}Δ{name}")

    def brackets(self, text: str) -> str:
        return f"({text})"

    def fraction(self, top: str, bottom: str, on_one_line: str) -> str:
        """`on_one_line` is `top/bottom`, with any brackets that it then needs."""
        return on_one_line

    def power(self, base: str, exponent: str, bracketed_exponent: str) -> str:
        if exponent == "2" and base != "e":
            return base + self._words.signs("²")
        return f"{base}^{bracketed_exponent}"

    def absolute(self, text: str) -> str:
        return f"|{text}|"

    def call(self, function: str, arguments: str) -> str:
        name = self._words.term(function) if function == "clip" else function
        return f"{name}({arguments})"


_TALL_OPEN = Command("\\Bigl(", width=1.28)
_TALL_CLOSE = Command("\\Bigr)", width=1.28)
_LEFT_BAR = Command("\\lvert ")
_RIGHT_BAR = Command("\\rvert ")
_TEX_FUNCTIONS = ("exp", "log", "tanh", "max")
_WIDEST_UNBREAKABLE = maths.PAGE_WIDTH / 2
"""A fraction, an exponent or a root cannot be broken across lines, so a wider one is spelt out."""


def _is_tall(node: Node) -> bool:
    if isinstance(node, maths.Fraction):
        return not node.small
    return isinstance(node, str) and maths.SUM_SIGN in node


def _width(text: str) -> float:
    return maths.width(tree_of(text))


@lru_cache(maxsize=4096)
def typeset_number(shown: str) -> str:
    return as_text(maths.number(shown))


class MathsDialect(Dialect):
    """Trees of mathematics, for the handouts."""

    typeset = True
    line_width = 10**6  # No limit: `maths_markup.py` breaks the lines.
    dots = "…"
    between_products = " "

    def __init__(self, words: Words) -> None:
        super().__init__(words)
        self.sum_sign = maths.SUM_SIGN

    def join(self, separator: str, texts: Iterable[str]) -> str:
        pieces = []
        for text in texts:
            pieces += [separator, text]
        return maths.joined(*pieces[1:])

    def is_negative(self, text: str) -> bool:
        first = maths.parts_of(tree_of(text))[0]
        return isinstance(first, str) and first.startswith("-")

    def without_minus(self, text: str) -> str:
        first, *rest = maths.parts_of(tree_of(text))
        return as_text(maths.row(maths.characters(first).removeprefix("-"), *rest))

    def number(self, shown: str) -> str:
        return typeset_number(shown)

    def operand(self, shown: str) -> tuple[str, bool]:
        text = self.number(shown)
        if "×" in text:
            return "(" + text + ")", True
        return text, text == shown

    def symbol(self, name: str) -> str:
        return as_text(maths.symbol(name))

    def prose(self, text: str) -> str:
        return as_text(maths.prose(text))

    def shortened(self, name: str, width: int) -> str:
        return as_text(maths.with_words(tree_of(name), lambda words: shorten(words, width)))

    def indexed(self, name: str, index: str) -> str:
        return as_text(maths.indexed(tree_of(name), tree_of(index)))

    def of_neuron(self, neuron: str, name: str) -> str:
        return as_text(maths.of_neuron(maths.symbol(neuron), tree_of(name)))

    def change_in(self, weight: str) -> str:
        return "Δ" + weight

    def brackets(self, text: str) -> str:
        if maths.contains(tree_of(text), _is_tall):
            return as_text(maths.row(_TALL_OPEN, tree_of(text), _TALL_CLOSE))
        return "(" + text + ")"

    def fraction(self, top: str, bottom: str, on_one_line: str) -> str:
        if max(_width(top), _width(bottom)) > _WIDEST_UNBREAKABLE:
            return on_one_line
        return as_text(maths.Fraction(tree_of(top), tree_of(bottom)))

    def power(self, base: str, exponent: str, bracketed_exponent: str) -> str:
        if base == "e" and _width(exponent) > _WIDEST_UNBREAKABLE:
            return self.call("exp", exponent)
        return as_text(maths.power(tree_of(base), tree_of(exponent)))

    def absolute(self, text: str) -> str:
        return as_text(maths.row(_LEFT_BAR, tree_of(text), _RIGHT_BAR))

    def call(self, function: str, arguments: str) -> str:
        if function == "sqrt" and _width(arguments) < _WIDEST_UNBREAKABLE:
            return as_text(maths.Covered("sqrt", tree_of(arguments)))
        if function in _TEX_FUNCTIONS:
            return as_text(Command(f"\\{function}")) + self.brackets(arguments)
        return self._words.term(function) + self.brackets(arguments)
