"""A term of the working as text: in symbols, or with the numbers put in."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.tracing.terms import OLD, OPERATIONS, Cell, Term
from perceptron_tui.language.digits import Shown, read_back
from perceptron_tui.render.working.dialect import Dialect
from perceptron_tui.render.working.formulas import Formulas

SUM, PRODUCT, ATOM = range(3)
BREAK = "\x1f"
"""Stands between the products of a dot product, where a long line may be broken or shortened."""
ALL = 10**6
_MIRRORED = {"≥": "≤", ">": "<"}


class _Text(NamedTuple):
    text: str
    rank: int
    value: float | None
    """What a reader would get from the numbers in the text."""


class _Writer:
    """`leaf` writes a cell or a constant. A dot product gets up to `most` products, 0 for Σ."""

    def __init__(self, formulas: Formulas, leaf: Callable[[Term], _Text], most: int) -> None:
        self._formulas, self._leaf, self._most, self._joint = formulas, leaf, most, BREAK
        self._dialect = formulas.dialect

    def _within(self, part: _Text, rank: int, first: bool = False) -> str:
        bare = part.rank >= rank and (first or part.text[0] != "-")
        return part.text if bare else self._dialect.brackets(part.text)

    def __call__(self, term: Term) -> _Text:
        sign = term.sign
        if not sign or term.sign in ("list", "column"):
            return self._leaf(term)
        if sign == "dot":
            return self._dot(*term.parts)
        if sign == "·" and term.parts[0].cell and term.parts[0].cell == term.parts[1].cell:
            return self(Term(term.value, "^", (term.parts[0], Term(2))))
        parts = [self(part) for part in term.parts]
        values = [part.value for part in parts]
        try:
            values[1:] = [int(v or 0) if sign == "round" else v for v in values[1:]]
            value = None if None in values else float(OPERATIONS[sign](*values))
        except (ArithmeticError, TypeError, ValueError):
            value = float("inf")
        return _Text(*self._joined(sign, parts[0], parts[-1]), value)

    def _joined(self, sign: str, a: _Text, b: _Text) -> tuple[str, int]:
        dialect = self._dialect
        match sign:
            case "·":
                return self._product(a, b, False, True), PRODUCT
            case "+" if not self._most and a.text in (b.text, self._every(b)):
                return self._every(b), SUM
            case "+" if b.rank == PRODUCT and b.text[0] == "-":
                return f"{a.text} - {b.text[1:]}", SUM
            case "+" | "-":
                return f"{a.text} {sign} {self._within(b, PRODUCT)}", SUM
            case "/":
                top, bottom = self._within(a, PRODUCT, True), self._within(b, ATOM)
                return dialect.fraction(top, bottom, (a.text, b.text)), PRODUCT
            case "^":
                return dialect.power(self._within(a, ATOM), self._within(b, ATOM), b.text), PRODUCT
            case "neg" if a.text == "0":
                return a.text, ATOM
            case "neg" if a.rank == ATOM:
                return (a.text[1:] if a.text[0] == "-" else f"-{a.text}"), ATOM
            case "neg":
                return f"-{dialect.brackets(a.text)}", PRODUCT
            case "exp":
                exponent = f"({a.text})" if " " in a.text else self._within(a, ATOM, True)
                return dialect.power("e", exponent, a.text), PRODUCT
            case "abs":
                return dialect.size(a.text), ATOM
        return dialect.call(sign, a.text if a is b else f"{a.text}, {b.text}"), ATOM

    def _product(self, a: _Text, b: _Text, square: bool, first: bool) -> str:
        if square:
            return self._dialect.power(self._within(a, ATOM), "2", "2")
        return self._within(a, PRODUCT, first) + self._formulas.times + self._within(b, PRODUCT)

    def _every(self, part: _Text) -> str:
        """The same term of several neurons, added up."""
        return f"{self._formulas.words.signs('Σ')} {part.text}"

    def _dot(self, w: Term, x: Term) -> _Text:
        signs = self._formulas.words.signs
        if not self._most:
            product = self._product(self(w), self(x), w is x, False)
            return _Text(f"{signs('Σ')} {product}", SUM, None)
        joint, self._joint = self._joint, " "
        rows = w.sign != "column" and len(w) in self._formulas.problem.shape.widths
        places = self._formulas.places(len(w)) if rows else range(len(w))
        whole = len(places) <= self._most
        texts, total = list[str](), 0.0 if whole else None
        for i in places if whole else [*places[: max(2, self._most - 4)], places[-1]]:
            a, b = self(w[i]), self(x[i])
            text = self._product(a, b, w is x, True)
            texts.append(text if not texts else f"- {text[1:]}" if text[0] == "-" else f"+ {text}")
            known = total is not None and a.value is not None and b.value is not None
            total = total + a.value * b.value if known else None  # type: ignore[operator]
        if not whole:
            texts.insert(-1, f"+ {self._dialect.dots}")
        return _Text(joint.join(texts), SUM if len(texts) > 1 else PRODUCT, total)


def self_evident(tests: Sequence[Term]) -> bool:
    """As with `reward = 1`, putting the numbers in would add nothing."""
    return all(t.sign in "=≠" and t.parts[0].cell and not any(t.parts[1].cells()) for t in tests)


class Expressions:
    def __init__(self, formulas: Formulas) -> None:
        self._formulas, self._digits, self._problem = formulas, formulas.digits, formulas.problem
        self._dialect = formulas.dialect

    # In symbols

    def symbols(
        self, term: Term, general: bool = False, most: int = 6, place: int | None = None
    ) -> str:
        """In `general`, they do not say which neuron's; nor which weight's, if it is `place`."""
        implied = place is not None and term.place == place
        known, key = self._formulas.known, (term.form(), general, most, implied)
        if key not in known:
            if len(known) > 2000:
                known.clear()
            known[key] = self._symbols(term, general, most, implied)
        return known[key]

    def _symbols(self, term: Term, general: bool, most: int, implied: bool) -> str:
        words = self._formulas.words

        def leaf(own: Term) -> _Text:
            if own.sign == "list":
                name, *others = {part.cell.name for part in own.parts if part.cell} or {""}
                mixed = words("term.input")
                return _Text(mixed if others or not name else self.name(Cell(name)), ATOM, None)
            if cell := (own.parts[0] if own.sign else own).cell:
                if general and cell.neuron is not None and f"term.own_{cell.name}" in words:
                    return _Text(words(f"term.own_{cell.name}"), ATOM, None)
                if general:
                    cell = Cell(
                        cell.name, None, None if implied or (own.sign and not most) else cell.place
                    )
                return _Text(self.name(cell), ATOM, None)
            return _number(self._digits.given(own.value)[0], self._dialect)._replace(value=None)

        return _Writer(self._formulas, leaf, most)(term).text

    def name(self, cell: Cell) -> str:
        known = self._formulas.known
        return known.get(cell) or known.setdefault(cell, self._name(cell))

    def _name(self, cell: Cell) -> str:
        problem, words, (name, j, i) = self._problem, self._formulas.words, cell
        shape = problem.shape
        if name.startswith(OLD):
            return words("term.old", name=self.name(cell._replace(name=name[len(OLD) :])))
        if name == "x" and i is not None:
            return self._formulas.names[i - 1] if i else str(problem.scenario.bias)
        if name == "x":
            return words("term.input") if shape.hidden else words.term("x")
        if name in ("w", "held") or i is not None:
            own = words.term("w") if i is None else self._formulas.weight(i, j)
            other = f"{self._dialect.symbol(name)}({own})"
            return {"w": own, "held": words.signs("Δ") + own}.get(name, other)
        neuron = (
            ""
            if j is None or (shape.outputs == 1 and name in ("target", "error"))
            else shape.neurons[j]
        )
        if name == "delta" and name not in self._formulas.symbols:
            return self._dialect.indexed(words.signs("δ"), self._dialect.symbol(neuron)).rstrip("_")
        if name == "output" and neuron and (problem.learner.smooth or shape.hidden):
            return self._dialect.symbol(neuron)
        if j is None or not neuron:
            return words.term(name)
        return words("term.of_neuron", name=words.term(name), neuron=neuron, number=j + 1)

    # In numbers

    def shown(self, cell: Cell | None, value: Value, more: int = 0) -> Shown:
        """What was given is in full. What was worked out may get `more` decimals than usual."""
        digits, learner = self._digits, self._problem.learner
        if cell and cell.name.startswith(OLD):
            cell = cell._replace(name=cell.name[len(OLD) :])
        if cell is None or cell.name not in learner.quantities:
            return digits.given(value, more)
        if isinstance(name := self._problem.named(cell.name, value), str):
            return name, False
        if cell.name == "w" and value == self._problem.start[cell.neuron or 0][cell.place or 0]:
            return digits.given(value, more)
        return digits.net(value, more) if cell.name == "net" else digits.show(value, more)

    def _numbers(self, term: Term, more: int, most: int) -> tuple[_Text, bool]:
        rounded = False

        def leaf(own: Term) -> _Text:
            nonlocal rounded
            text, inexact = self.shown(own.cell, own.value, more)
            rounded |= inexact
            return _number(text, self._dialect)

        return _Writer(self._formulas, leaf, most)(term), rounded

    def numbers(self, term: Term, result: Shown, most: int = ALL) -> Shown:
        """With as many decimals as it takes for the sum, as it is printed, to give `result`."""
        value, unit = read_back(result[0]), self._digits.last_place(result[0])
        if cut := term.cut:
            value, unit = float(term.unrounded or 0), 10.0**-self._digits.places
        for more in range(17):
            written, rounded = self._numbers(term, more, most)
            if not rounded or written.value is None or abs(written.value - value) <= unit:
                break
        return written.text, rounded or cut

    # Comparisons

    def condition(
        self, reasons: Sequence[Term], numbers: bool = False, place: int | None = None
    ) -> str:
        """`net ≥ 0`, or `-0.2 ≤ net ≤ 0.2`. A bound replaces an earlier one on the same side."""
        kept = {
            (self.symbols(test.parts[0]), test.sign in "<≤", test.sign in ">≥"): test
            for test in reasons
        }
        sides = [self._sides(test, numbers, place) for test in kept.values()]
        words = self._formulas.words
        if len({key[0] for key in kept}) == 1 and {key[1:] for key in kept} == {(1, 0), (0, 1)}:
            (value, below, high), (_, above, low) = sorted(sides, key=lambda s: s[1] in ">≥")
            same = low == high
            return words.signs(
                f"{value} = {low}" if same else f"{low} {_MIRRORED[above]} {value} {below} {high}"
            )
        return words("formula.and").join(words.signs(" ".join(own)) for own in sides)

    def _sides(self, test: Term, numbers: bool, place: int | None) -> tuple[str, str, str]:
        texts = [self.symbols(part, True, 0, place) for part in test.parts]
        for more in range(17 * numbers):
            (a, rough), (b, coarse) = (self._numbers(part, more, ALL) for part in test.parts)
            texts = [self._digits.about * rough + a.text, self._digits.about * coarse + b.text]
            if not (rough or coarse) or OPERATIONS[test.sign](a.value, b.value):
                break
        return texts[0].replace(BREAK, " "), test.sign, texts[1].replace(BREAK, " ")


@lru_cache(maxsize=1024)
def _number(shown: str, dialect: Dialect) -> _Text:
    text, whole = dialect.operand(shown)
    return _Text(text, ATOM if whole else PRODUCT, read_back(shown))
