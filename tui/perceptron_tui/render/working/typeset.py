"""The same formulas, spelt as mathematics."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from string import Formatter

from perceptron_tui.engine.data.exact_text import exact_text
from perceptron_tui.language.digits import Digits, Shown
from perceptron_tui.language.words import Words
from perceptron_tui.render import maths
from perceptron_tui.render.working.columns import Column
from perceptron_tui.render.working.dialect import TeX
from perceptron_tui.render.working.formulas import Formulas

_SYMBOLS = re.compile(r"((?<!\w)(?:Δ?[wET]\d*|[sy]j|yi|wij|[δΣ])(?!\w)|-?½|·)")
"""Those that our own messages have among their words."""


@lru_cache(maxsize=1024)
def _literal(text: str, term: bool) -> str:
    if term and maths.is_symbol(text):
        return maths.symbol(text)
    written = ""
    for n, part in enumerate(_SYMBOLS.split(text)):
        if n % 2 and part[0].isalpha() and part != "Σ":
            written += maths.symbol(re.sub("(?=[ij])", "_", part, count=1))
        elif n % 2:
            written += part.replace("½", maths.number("1/2"))
        else:
            written += part if part == " " else (maths.name if term else maths.prose)(part)
    return written


class _Words(Words):
    """A message is prose, and the facts put in it must be mathematics already."""

    def __init__(self, words: Words, symbols: dict[str, str]) -> None:
        super().__init__(words.language)
        self._catalog, self._symbols = words._catalog, symbols
        self._signs = words.signs if words.ascii else None

    def __call__(self, key: str, /, **facts: object) -> str:
        message, (table, _, name) = self._catalog[key], key.partition(".")
        if table == "term" and name in self._symbols:
            return maths.symbol(message)
        if key == "term.delta":
            return "δ"
        if key in ("term.column", "term.of_neuron"):
            own, neuron = str(facts["name"]), maths.symbol(str(facts["neuron"]))
            if "{number}" in message:
                return maths.indexed(own, str(facts["number"]))
            return maths.indexed(own, neuron)
        if isinstance(message, list):
            message = message[facts["count"] != 1]
        written, term = "", table == "term" or key == "formula.hidden"
        for text, field, _, _ in Formatter().parse(message):
            written += _literal(text, term)
            if field:
                written += self._fact(facts[field]) if field in facts else self.term(field.lower())
        return self.spelt(written)

    def spelt(self, text: str) -> str:
        """With its words in the characters that the output has. TeX itself is ASCII."""
        signs = self._signs
        return maths.WORDS.sub(lambda found: signs(found[0]), text) if signs else text

    def _fact(self, value: object) -> str:
        return maths.number(exact_text(value)) if isinstance(value, int | Fraction) else str(value)

    def text(self, text: str) -> str:
        return self.spelt(maths.label(text))

    def term(self, name: str) -> str:
        return self(f"term.{name}") if f"term.{name}" in self else maths.symbol(name)


class _Digits(Digits):
    def marked(self, shown: Shown) -> str:
        return super().marked((maths.number(shown[0]), shown[1]))


@lru_cache(maxsize=4)
def typeset(formulas: Formulas) -> Formulas:
    """Whatever is written with these comes out as mathematics, with the same digits."""
    words = _Words(formulas.words, formulas.symbols)
    own = Formulas(formulas.problem, Words(words.language))
    own.names = [words.spelt("·".join(map(maths.symbol, name.split("·")))) for name in own.names]
    own.words, own.prose, own.dialect = words, _Words(formulas.prose, {}), TeX(words)
    own.digits = _Digits(formulas.problem)
    return own


def typeset_headings(formulas: Formulas, table: Sequence[Column]) -> Callable[[], list[str]]:
    return lambda: [column.heading(typeset(formulas)) for column in table]
