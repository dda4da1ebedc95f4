"""How each part of a formula is spelt: as plain text, or in TeX. Both share one walk of a term."""

from perceptron_tui.language.words import Words
from perceptron_tui.render import maths
from perceptron_tui.render.lines import shorten


class Dialect:
    typeset, width, dots = False, 88, "..."

    def __init__(self, words: Words) -> None:
        self._words = words

    def number(self, shown: str) -> str:
        return shown

    def operand(self, shown: str) -> tuple[str, bool]:
        """A number within a sum, and whether it can be raised to a power as it stands."""
        return f"({shown})" if "/" in shown else shown, True

    def symbol(self, name: str) -> str:
        """Of a neuron or an input."""
        return self._words.text(name)

    def shortened(self, name: str, width: int) -> str:
        return shorten(name, width)

    def aside(self, text: str) -> str:
        return f" ({text})"

    def indexed(self, name: str, index: object) -> str:
        return f"{name}{index}"

    def owned(self, neuron: str, name: str) -> str:
        return f"{neuron}.{name}"

    def brackets(self, text: str) -> str:
        return f"({text})"

    def fraction(self, top: str, bottom: str, bare: tuple[str, str]) -> str:
        """Each part is given with any brackets that it needs on one line, and `bare`."""
        return f"{top}/{bottom}"

    def power(self, base: str, exponent: str, bare: str) -> str:
        return base + (self._words.signs("²") if bare == "2" and base != "e" else f"^{exponent}")

    def size(self, text: str) -> str:
        return f"|{text}|"

    def call(self, function: str, arguments: str) -> str:
        return f"{self._words.term(function) if function == 'clip' else function}({arguments})"


class TeX(Dialect):
    typeset, width, dots = True, 10**6, "…"

    def number(self, shown: str) -> str:
        return maths.number(shown)

    def operand(self, shown: str) -> tuple[str, bool]:
        text = maths.number(shown)
        return (f"({text})", True) if "×" in text else (text, text == shown)

    def symbol(self, name: str) -> str:
        return maths.symbol(name)

    def shortened(self, name: str, width: int) -> str:
        return maths.WORDS.sub(lambda m: m[0][0] + shorten(m[0][1:-1], width) + maths.END, name)

    def aside(self, text: str) -> str:
        return maths.prose(" (") + text + maths.prose(")")

    def indexed(self, name: str, index: object) -> str:
        return maths.indexed(name, str(index))

    def owned(self, neuron: str, name: str) -> str:
        return maths.owned(maths.symbol(neuron), name)

    def brackets(self, text: str) -> str:
        tall = "\\frac" in text or "Σ" in text
        return f"\\Bigl({text}\\Bigr)" if tall else f"({text})"

    def fraction(self, top: str, bottom: str, bare: tuple[str, str]) -> str:
        if max(map(maths.width, bare)) > maths.PAGE / 2:
            return f"{top}/{bottom}"  # A fraction cannot be broken across lines.
        return "\\frac{{{}}}{{{}}}".format(*bare)

    def power(self, base: str, exponent: str, bare: str) -> str:
        if base == "e" and maths.width(bare) > maths.PAGE / 2:
            return self.call("exp", bare)
        return f"{{{base}}}^{{{bare}}}" if base[-1] in "}'" else f"{base}^{{{bare}}}"

    def size(self, text: str) -> str:
        return f"\\lvert {text}\\rvert "

    def call(self, function: str, arguments: str) -> str:
        if function == "sqrt" and maths.width(arguments) < maths.PAGE / 2:
            return f"\\sqrt{{{arguments}}}"
        known = function in ("exp", "log", "tanh", "max")
        return (f"\\{function}" if known else self._words.term(function)) + self.brackets(arguments)
