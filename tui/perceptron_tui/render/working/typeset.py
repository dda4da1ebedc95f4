"""A second `Formulas`, whose words, digits and dialect write mathematics in place of plain text."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from string import Formatter

from perceptron_tui.engine.data.exact_text import exact_text
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.language.digits import Digits, Shown
from perceptron_tui.language.words import Words
from perceptron_tui.render import maths
from perceptron_tui.render.maths import Node, as_text, tree_of
from perceptron_tui.render.working.columns import Column
from perceptron_tui.render.working.dialect import MathsDialect, typeset_number
from perceptron_tui.render.working.formulas import Formulas

_SYMBOLS_IN_MESSAGES = re.compile(r"((?<!\w)(?:Δ?[wET]\d*|[sy]j|yi|wij|[δΣ])(?!\w)|-?½|·)")
"""Those that the catalogs have among their words, such as `w0`, `wij` and `Σ`."""


def _symbol_in_message(text: str) -> Node:
    if text == "Σ":
        return maths.SUM_SIGN
    if text == "·":
        return text
    if text.endswith("½"):
        return maths.number(text.replace("½", "1/2"))
    return maths.symbol(re.sub("(?=[ij])", "_", text, count=1))  # wij is w_ij.


@lru_cache(maxsize=1024)
def _wording(text: str, in_formula: bool) -> Node:
    """A stretch of a message between its facts. Within a formula, its words are names."""
    if in_formula and maths.is_symbol(text):
        return maths.symbol(text)
    parts = []
    # Splitting gives words and symbols by turns.
    for n, piece in enumerate(_SYMBOLS_IN_MESSAGES.split(text)):
        if n % 2 == 1:
            parts.append(_symbol_in_message(piece))
        elif piece == " ":
            parts.append(piece)
        elif in_formula:
            parts.append(maths.name(piece))
        else:
            parts.append(maths.prose(piece))
    return maths.row(*parts)


def _fact_tree(value: object) -> Node:
    if isinstance(value, str):
        return tree_of(value)
    if isinstance(value, int | Fraction):
        return maths.number(exact_text(value))
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return str(value)


class _MathsWords(Words):
    """A message is prose, and the facts put in it must be mathematics already."""

    def __init__(self, words: Words, symbols: dict[str, str]) -> None:
        super().__init__(words.language)
        self._catalog = words._catalog
        self._symbols = symbols
        self._plain_words = words

    def __call__(self, key: str, /, **facts: object) -> str:
        message = self._catalog[key]
        table, _, name = key.partition(".")
        if table == "term" and name in self._symbols:
            return as_text(maths.symbol(message))
        if key == "term.delta":
            return "δ"
        if key in ("term.column", "term.of_neuron"):
            numbered = "{number}" in message
            index = str(facts["number"]) if numbered else maths.symbol(str(facts["neuron"]))
            return as_text(maths.indexed(_fact_tree(facts["name"]), index))
        if isinstance(message, list):
            singular, plural = message
            message = singular if facts["count"] == 1 else plural
        in_formula = table == "term" or key == "formula.hidden"
        parts = []
        for text, field, _, _ in Formatter().parse(message):
            parts.append(_wording(text, in_formula))
            if field in facts:
                parts.append(_fact_tree(facts[field]))
            elif field:
                parts.append(tree_of(self.term(field.lower())))
        return self.for_output(maths.row(*parts))

    def for_output(self, node: Node) -> str:
        """With its words in the characters that the output has. TeX itself is ASCII."""
        if self._plain_words.ascii:
            node = maths.with_words(node, self._plain_words.signs)
        return as_text(node)

    def text(self, text: str) -> str:
        return self.for_output(maths.label(text))

    def term(self, name: str) -> str:
        return self(f"term.{name}") if f"term.{name}" in self else as_text(maths.symbol(name))


class _MathsDigits(Digits):
    def marked(self, shown: Shown) -> str:
        text, rounded = shown
        return super().marked((typeset_number(text), rounded))

    def vector(self, values: Sequence[Value], most: int = 1000, given: bool = False) -> str:
        write = self.full if given else self
        pieces = []
        for value in values[:most]:
            pieces += [", ", write(value)]
        if len(values) > most:
            pieces.append(", ...")
        return maths.joined("(", *pieces[1:], ")")


def _input_name(name: str) -> Node:
    """An input may be a product of others, such as `x1·x2`."""
    parts: list[Node] = []
    for factor in name.split("·"):
        parts += ["·", maths.symbol(factor)]
    return maths.row(*parts[1:])


@lru_cache(maxsize=4)
def typeset(plain: Formulas) -> Formulas:
    """Whatever is written with these comes out as mathematics, with the same digits."""
    words = _MathsWords(plain.words, plain.symbols)
    formulas = Formulas(plain.problem, Words(words.language))
    formulas.names = [words.for_output(_input_name(name)) for name in formulas.names]
    formulas.words = words
    formulas.prose = _MathsWords(plain.prose, {})
    formulas.dialect = MathsDialect(words)
    formulas.digits = _MathsDigits(plain.problem)
    return formulas


def typeset_headings(formulas: Formulas, table: Sequence[Column]) -> Callable[[], list[str]]:
    """They are made only if a format asks for them."""
    return lambda: [column.heading(typeset(formulas)) for column in table]
