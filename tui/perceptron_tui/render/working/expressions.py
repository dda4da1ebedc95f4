"""A term of the working as text: in symbols, or with the numbers put in."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.tracing.terms import NEW, OLD, OPERATIONS, Cell, Term
from perceptron_tui.language.digits import Shown, read_back
from perceptron_tui.render.working.dialect import Dialect, unbroken
from perceptron_tui.render.working.formulas import Formulas

SUM, PRODUCT, ATOM = range(3)
"""How tightly an expression holds together. It needs brackets within one that is tighter."""
ALL = 10**6
"""As a number of rows or of products: no limit."""
AS_SIGMA = 0
"""As a number of products: none is spelt out, and a dot product is `Σ w·x`."""
_MOST_EXTRA_DECIMALS = 16
"""A double has no more digits to show."""
_MOST_CACHED = 2000
_MIRRORED = {"≥": "≤", ">": "<"}


class _Expression(NamedTuple):
    text: str
    precedence: int
    value: float | None = None
    """What a reader would get from the numbers in the text."""


class _Comparison(NamedTuple):
    left: str
    sign: str
    right: str


class _Writer:
    """Walks a term. `leaf` writes each cell or constant, and this puts in signs and brackets."""

    def __init__(
        self, formulas: Formulas, leaf: Callable[[Term], _Expression], most_products: int
    ) -> None:
        self._formulas = formulas
        self._dialect = formulas.dialect
        self._leaf = leaf
        self._most_products = most_products
        self._between_products = formulas.dialect.between_products

    def write(self, term: Term) -> _Expression:
        sign = term.sign
        if sign in ("", "list", "column"):
            return self._leaf(term)
        if sign == "dot":
            return self._dot(*term.parts)
        if sign == "·" and term.parts[0].cell and term.parts[0].cell == term.parts[1].cell:
            square = Term(term.value, "^", (term.parts[0], Term(2)))
            return self.write(square)
        parts = [self.write(part) for part in term.parts]
        text, precedence = self._operation(sign, parts[0], parts[-1])
        return _Expression(text, precedence, _as_read(sign, parts))

    def _operand(self, part: _Expression, precedence: int, first: bool = False) -> str:
        """In brackets if it is looser than `precedence`, or its minus would follow another sign."""
        if part.precedence < precedence or (not first and self._dialect.is_negative(part.text)):
            return self._dialect.brackets(part.text)
        return part.text

    def _operation(self, sign: str, a: _Expression, b: _Expression) -> tuple[str, int]:
        """The text and its precedence. If there is one operand, it is both `a` and `b`."""
        dialect = self._dialect
        match sign:
            case "·":
                return self._product(a, b, first=True), PRODUCT
            case "+" if self._most_products == AS_SIGMA and a.text in (b.text, self._sigma(b.text)):
                return self._sigma(b.text), SUM  # The same term of several neurons, added up.
            case "+" if b.precedence == PRODUCT and dialect.is_negative(b.text):
                return a.text + " - " + dialect.without_minus(b.text), SUM
            case "+" | "-":
                return a.text + f" {sign} " + self._operand(b, PRODUCT), SUM
            case "/":
                on_one_line = self._operand(a, PRODUCT, first=True) + "/" + self._operand(b, ATOM)
                return dialect.fraction(a.text, b.text, on_one_line), PRODUCT
            case "^":
                base = self._operand(a, ATOM)
                return dialect.power(base, b.text, self._operand(b, ATOM)), PRODUCT
            case "neg":
                return self._negated(a)
            case "exp" if " " in a.text:
                return dialect.power("e", a.text, dialect.brackets(a.text)), PRODUCT
            case "exp":
                return dialect.power("e", a.text, self._operand(a, ATOM, first=True)), PRODUCT
            case "abs":
                return dialect.absolute(a.text), ATOM
        arguments = (
            a.text if a is b and sign not in ("max", "min", "mod") else a.text + ", " + b.text
        )
        return dialect.call(sign, arguments), ATOM

    def _negated(self, part: _Expression) -> tuple[str, int]:
        if part.text == "0":
            return "0", ATOM
        if part.precedence != ATOM:
            return "-" + self._dialect.brackets(part.text), PRODUCT
        if self._dialect.is_negative(part.text):
            return self._dialect.without_minus(part.text), ATOM
        return "-" + part.text, ATOM

    def _product(self, a: _Expression, b: _Expression, first: bool) -> str:
        return self._operand(a, PRODUCT, first) + self._formulas.times + self._operand(b, PRODUCT)

    def _square(self, part: _Expression) -> str:
        return self._dialect.power(self._operand(part, ATOM), "2", "2")

    def _sigma(self, text: str) -> str:
        return self._dialect.sum_sign + " " + text

    def _dot(self, w: Term, x: Term) -> _Expression:
        if self._most_products == AS_SIGMA:
            a, b = self.write(w), self.write(x)
            product = self._square(a) if w is x else self._product(a, b, first=False)
            return _Expression(self._sigma(product), SUM)
        separator = self._between_products
        self._between_products = " "  # Only a term's first dot product may be broken.
        places = self._places(w)
        shortened = len(places) > self._most_products
        if shortened:
            # The dots and the last product take the room of about four.
            places = [*places[: max(2, self._most_products - 4)], places[-1]]
        texts: list[str] = []
        total = None if shortened else 0.0
        for i in places:
            a, b = self.write(w[i]), self.write(x[i])
            product = self._square(a) if w is x else self._product(a, b, first=True)
            texts.append(self._dialect.added(product) if texts else product)
            if total is None or a.value is None or b.value is None:
                total = None
            else:
                total += a.value * b.value
        if shortened:
            texts.insert(-1, f"+ {self._dialect.dots}")
        precedence = SUM if len(texts) > 1 else PRODUCT
        return _Expression(self._dialect.join(separator, texts), precedence, total)

    def _places(self, vector: Term) -> Sequence[int]:
        """A neuron's weights are taken in the course's order, and any other vector in its own."""
        if vector.sign != "column" and len(vector) in self._formulas.problem.shape.widths:
            return self._formulas.places(len(vector))
        return range(len(vector))


def _as_read(sign: str, parts: Sequence[_Expression]) -> float | None:
    """The operation's result, from its operands as they are printed."""
    values = [part.value for part in parts]
    try:
        if sign == "round":
            values[1:] = [int(places or 0) for places in values[1:]]
        return None if None in values else float(OPERATIONS[sign](*values))
    except (ArithmeticError, TypeError, ValueError):
        return float("inf")  # Such as a division by a number that was rounded to 0.


@lru_cache(maxsize=1024)
def _number(shown: str, dialect: Dialect) -> _Expression:
    text, is_atom = dialect.operand(shown)
    return _Expression(text, ATOM if is_atom else PRODUCT, read_back(shown))


def self_evident(tests: Sequence[Term]) -> bool:
    """Whether, as with `reward = 1`, putting the numbers in would add nothing."""
    for test in tests:
        left, right = test.parts
        if test.sign not in "=≠" or not left.cell or any(right.cells()):
            return False
    return True


class Expressions:
    def __init__(self, formulas: Formulas) -> None:
        self._formulas = formulas
        self._problem = formulas.problem
        self._words = formulas.words
        self._digits = formulas.digits
        self._dialect = formulas.dialect

    # In symbols

    def symbols(
        self, term: Term, general: bool = False, most_products: int = 6, place: int | None = None
    ) -> str:
        """If `general`, they do not say which neuron's; nor which weight's, if it is `place`."""
        place_is_implied = place is not None and term.place == place
        cache = self._formulas.cache
        key = (term.form(), general, most_products, place_is_implied)
        if key not in cache:
            if len(cache) > _MOST_CACHED:
                cache.clear()
            cache[key] = self._symbols(term, general, most_products, place_is_implied)
        return cache[key]

    def rule(self, term: Term, place: int | None = None) -> str:
        """As a textbook states it, for any neuron: `Σ w·x`, or `w + rate·error·x`."""
        return self.symbols(term, general=True, most_products=AS_SIGMA, place=place)

    def _symbols(
        self, term: Term, general: bool, most_products: int, place_is_implied: bool
    ) -> str:
        def leaf(part: Term) -> _Expression:
            if part.sign == "list":
                return _Expression(self._list_name(part), ATOM)
            is_column = part.sign == "column"
            cell = part.parts[0].cell if is_column else part.cell
            if not cell:
                text, _ = self._digits.given(part.value)
                return _number(text, self._dialect)._replace(value=None)
            if not general:
                return _Expression(self.name(cell), ATOM)
            if cell.neuron is not None and f"term.own_{cell.name}" in self._words:
                return _Expression(self._words(f"term.own_{cell.name}"), ATOM)
            any_place = place_is_implied or (is_column and most_products == AS_SIGMA)
            place = None if any_place else cell.place
            return _Expression(self.name(Cell(cell.name, None, place)), ATOM)

        return _Writer(self._formulas, leaf, most_products).write(term).text

    def _list_name(self, vector: Term) -> str:
        """The quantity that all its parts are of, or else just `input`."""
        names = {part.cell.name for part in vector.parts if part.cell}
        return self.name(Cell(names.pop())) if len(names) == 1 else self._words("term.input")

    def name(self, cell: Cell) -> str:
        cache = self._formulas.cache
        if cell not in cache:
            cache[cell] = self._name(cell)
        return cache[cell]

    def _name(self, cell: Cell) -> str:
        if cell.name.startswith(OLD):
            return self._words("term.old", name=self.name(_whenever(cell)))
        if cell.name.startswith(NEW):
            return self._words("term.new", name=self.name(_whenever(cell)))
        if cell.name == "x":
            return self._input_name(cell.place)
        if cell.name in ("w", "held") or cell.place is not None:
            return self._weight_name(cell)
        return self._quantity_name(cell.name, cell.neuron)

    def _input_name(self, place: int | None) -> str:
        if place is None:
            return self._words.term("input" if self._problem.shape.hidden else "x")
        if place == 0:
            return str(self._problem.scenario.bias)
        return self._formulas.names[place - 1]

    def _weight_name(self, cell: Cell) -> str:
        """Of a weight, or of something that each weight has."""
        if cell.place is None:
            weight = self._words.term("w")
        else:
            weight = self._formulas.weight(cell.place, cell.neuron)
        if cell.name == "w":
            return weight
        if cell.name == "held":  # The change that waits for the end of its batch.
            return self._words.signs("Δ") + weight
        return self._dialect.symbol(cell.name) + "(" + weight + ")"

    def _quantity_name(self, name: str, j: int | None) -> str:
        problem = self._problem
        words = self._words
        is_the_only_one = problem.shape.outputs == 1 and name in ("target", "error")
        neuron = "" if j is None or is_the_only_one else problem.shape.neurons[j]
        if name == "delta" and name not in self._formulas.symbols:
            if not neuron:
                return words.signs("δ").rstrip("_")  # Its ASCII form expects an index.
            return self._dialect.indexed(words.signs("δ"), self._dialect.symbol(neuron))
        if j is None or not neuron:
            return words.term(name)
        if name == "output" and (problem.rule.smooth or problem.shape.hidden):
            return self._dialect.symbol(neuron)
        return words("term.of_neuron", name=words.term(name), neuron=neuron, number=j + 1)

    # In numbers

    def shown(self, cell: Cell | None, value: Value, more: int = 0) -> Shown:
        """What was given is in full. What was worked out may get `more` decimals than usual."""
        digits = self._digits
        problem = self._problem
        if cell and cell.name.startswith((OLD, NEW)):
            cell = _whenever(cell)
        if cell is None or cell.name not in problem.rule.quantities:
            return digits.given(value, more)
        if isinstance(name := problem.named(cell.name, value), str):
            return name, False
        if cell.name == "w" and value == problem.start[cell.neuron or 0][cell.place or 0]:
            return digits.given(value, more)
        return digits.net(value, more) if cell.name == "net" else digits.show(value, more)

    def _numbers(self, term: Term, more: int, most_products: int) -> tuple[_Expression, bool]:
        """The expression, and whether any number in it is rounded."""
        any_rounded = False

        def leaf(part: Term) -> _Expression:
            nonlocal any_rounded
            text, rounded = self.shown(part.cell, part.value, more)
            any_rounded |= rounded
            return _number(text, self._dialect)

        expression = _Writer(self._formulas, leaf, most_products).write(term)
        return expression, any_rounded

    def numbers(self, term: Term, result: Shown, most_products: int = ALL) -> Shown:
        """With as many decimals as it takes for the sum, as it is printed, to give `result`."""
        was_rounded = term.cut  # By the scenario's `round`.
        if was_rounded:
            wanted = float(term.unrounded or 0)
            tolerance = 10.0**-self._digits.places
        else:
            wanted = read_back(result[0])
            tolerance = self._digits.last_place(result[0])
        for more in range(_MOST_EXTRA_DECIMALS + 1):
            written, rounded = self._numbers(term, more, most_products)
            if not rounded or written.value is None or abs(written.value - wanted) <= tolerance:
                break
        return written.text, rounded or was_rounded

    # Comparisons

    def condition(
        self,
        reasons: Sequence[Term],
        numbers: bool = False,
        place: int | None = None,
        general: bool = True,
    ) -> str:
        """`net ≥ 0`, or `-0.2 ≤ net ≤ 0.2`. A bound replaces an earlier one on the same side."""
        tests = {(self.symbols(test.parts[0]), _bound_side(test.sign)): test for test in reasons}
        if numbers:
            comparisons = [self._in_numbers(test) for test in tests.values()]
        else:
            comparisons = [self._in_symbols(test, place, general) for test in tests.values()]
        subjects = {subject for subject, _ in tests}
        sides = {side for _, side in tests}
        if len(subjects) == 1 and sides == {"upper", "lower"}:
            upper, lower = sorted(comparisons, key=lambda bound: _bound_side(bound.sign) == "lower")
            if lower.right == upper.right:
                return self._spaced(upper.left, "=", lower.right)
            return self._spaced(lower.right, _MIRRORED[lower.sign], *upper)
        texts = [self._spaced(*comparison) for comparison in comparisons]
        return self._dialect.join(self._words("formula.and"), texts)

    def _spaced(self, *texts: str) -> str:
        return self._words.signs(self._dialect.join(" ", texts))

    def _in_symbols(self, test: Term, place: int | None, general: bool) -> _Comparison:
        left, right = (self.symbols(part, general, AS_SIGMA, place) for part in test.parts)
        return _Comparison(left, test.sign, right)

    def _in_numbers(self, test: Term) -> _Comparison:
        """With as many decimals as it takes for the comparison, as it is printed, to be true."""
        for more in range(_MOST_EXTRA_DECIMALS + 1):
            left, left_rounded = self._numbers(test.parts[0], more, ALL)
            right, right_rounded = self._numbers(test.parts[1], more, ALL)
            if not (left_rounded or right_rounded):
                break
            if OPERATIONS[test.sign](left.value, right.value):
                break
        return _Comparison(
            self._marked(left, left_rounded), test.sign, self._marked(right, right_rounded)
        )

    def _marked(self, expression: _Expression, rounded: bool) -> str:
        text = unbroken(expression.text)
        return self._digits.about + text if rounded else text


def _whenever(cell: Cell) -> Cell:
    """The cell itself, whether its old value or its new one is meant."""
    return cell._replace(name=cell.name.removeprefix(OLD).removeprefix(NEW))


def _bound_side(sign: str) -> str:
    """Which bound a comparison puts on its left-hand side."""
    if sign in "<≤":
        return "upper"
    return "lower" if sign in ">≥" else "neither"
