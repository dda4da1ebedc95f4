"""The conventions in force, written as formulas. The screen and the handouts share these."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property

from perceptron_tui.engine.analysis.units import original_weights
from perceptron_tui.engine.data.exact_text import exact_text
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.settings.notation import ordered
from perceptron_tui.language.digits import Digits
from perceptron_tui.language.words import Words
from perceptron_tui.render.working.dialect import Dialect


class Formulas:
    def __init__(self, problem: Problem, words: Words) -> None:
        self.notation = problem.scenario.notation
        self.symbols = {key: own for key, own in self.notation.items() if key != "order"}
        self.prose = words.within(problem.learner.topics)
        """The same words, without the course's symbols."""
        self.problem, self.words = problem, self.prose.renamed(self.symbols)
        self.digits = Digits(problem, words.ascii)
        self.dialect = Dialect(self.words)
        self.known: dict[object, str] = {}
        """Names and formulas, which are the same from step to step."""
        self.times = words.signs("·")
        self.names = [words.text(name).replace("*", self.times) for name in problem.names]
        if "x" in self.symbols and not problem.scenario.names:
            self.names = [name.replace("x", self.words.term("x")) for name in self.names]

    def weight(self, index: int, neuron: int | None = None) -> str:
        """`w1`, or `h2.w1` if the neuron is given and is one of several."""
        own = self.dialect.indexed(self.words.term("w"), index)
        own = self.words.term("w0") if not index and "w0" in self.symbols else own
        shape = self.problem.shape
        alone = neuron is None or shape.single
        return own if alone else self.dialect.owned(shape.neurons[neuron or 0], own)

    def places(self, width: int) -> Sequence[int]:
        """Of a neuron's weights, in the order in which the course writes them."""
        return ordered(range(not self.problem.shape.biased, width), self.notation)

    @cached_property
    def slots(self) -> Sequence[tuple[int, int]]:
        shape = self.problem.shape
        if "order" not in self.notation:
            return shape.slots
        return [(j, i) for j, width in enumerate(shape.widths) for i in self.places(width)]

    def threshold(self, weights: Weights) -> str:
        """`θ = -w0 = 0.5`, for one neuron."""
        problem, value = self.problem, self.digits(self.problem.cut)
        if problem.shape.biased:
            value = self.digits(problem.number(problem.cut) - weights[0][0] * problem.scenario.bias)
            terms = self.combination([problem.cut, -problem.scenario.bias], ["", self.weight(0)])
            value = f"{summed(terms)} = {value}"
        return f"{self.words.term('threshold')} = {value}"

    @property
    def shows_threshold(self) -> bool:
        """The course has a symbol for it, which is not simply that of w0."""
        symbol, problem = self.symbols.get("threshold"), self.problem
        own = symbol not in (None, self.symbols.get("w0"))
        return own and problem.shape.single and problem.learner.by_nets and problem.coding.graded

    def class_name(self, index: int) -> str:
        coding = self.problem.coding
        return self.words.label(coding.classes[index]) if index >= 0 else self.words("class.none")

    def relation(self, high: bool) -> tuple[str, Value]:
        """How the net compares with which number, when the output is high or low."""
        how, tie = self.problem.learner, self.problem.tie
        if high:
            return (self.words.signs("≥"), how.lower) if tie == "high" else (">", how.upper)
        return (self.words.signs("≤"), how.upper) if tie == "low" else ("<", how.lower)

    @property
    def decision(self) -> str:
        """`net ≥ 0 gives 1`"""
        problem = self.problem
        if not problem.learner.by_nets or self.words("formula.decision"):
            return self.words("formula.decision")
        given = problem.scenario.activation
        if problem.learner.smooth and isinstance(given, tuple):
            return "/".join(self.words(f"formula.{name}") for name in given)
        if problem.coding.kind == "several" and given not in ("tanh", "relu", "softmax"):
            return self.words("formula.largest")
        if problem.learner.smooth:
            return self.words(f"formula.{problem.activation}")
        sign, bound = self.relation(True)
        return self.words("formula.gives", sign=sign, bound=self.digits.full(bound))

    def combination(
        self,
        factors: Sequence[Value],
        names: Sequence[str],
        write: Callable[[Value], str] | None = None,
    ) -> list[str]:
        """The terms of `0.5·x1 - x2 + 2`. An empty name makes a constant."""
        terms = []
        for factor, name in zip(factors, names, strict=True):
            if factor:
                size = (write or self.digits)(-factor if factor < 0 else factor)
                term = name if name and size == "1" else f"{size}{self.times * bool(name)}{name}"
                terms.append(("-" if factor < 0 else "") + term)
        return terms or ["0"]

    def mark_name(self, index: int) -> str:
        """A class as a chart's legend names it: by its output, if that is all that it is."""
        coding = self.problem.coding
        logical = coding.kind == "two" and coding.classes in ((0, 1), (-1, 1))
        return str((coding.low, 1)[index]) if logical else self.class_name(index)

    def boundary(self, weights: Weights) -> str:
        """The equation of a single neuron's boundary."""
        problem, (w0, *rest) = self.problem, weights[0]
        if not problem.learner.by_nets:
            return ""
        if not any(rest):
            return self.words("formula.no_line")
        terms = self.combination([*rest, w0 * problem.scenario.bias], [*self.names, ""])
        kind = "line" if len(self.names) == 2 and not problem.recipe.products else "boundary"
        left, about = summed(terms), self.digits.about
        plain = summed([re.sub(f"^(-?){about}", r"\1", term) for term in terms])
        cut, rounded = self.digits.show(problem.cut)
        sign = "=" if plain == left and not rounded else about
        return f"{self.words(f'formula.{kind}')}: {plain} {sign} {self.dialect.number(cut)}"

    def neuron(self, weights: Sequence[Value], write: Callable[[Value], str]) -> str:
        """`(w0, w1, w2) = (1, 0.5, 2)`"""
        places = self.places(len(weights))
        names = list(map(self.weight, places))
        listed = ", ".join(names if len(names) < 5 else [names[0], self.dialect.dots, names[-1]])
        return f"({listed}) = ({', '.join(write(weights[i]) for i in places)})"

    def weight_writer(self, weights: Weights, more: int) -> Callable[[Value], str]:
        """The starting weights are in full. Others have `more` decimals than usual."""
        show = self.digits.given if weights == self.problem.start else self.digits.show
        return lambda value: self.digits.marked(show(value, more))

    def weights(self, weights: Weights, more: int = 0) -> list[str]:
        """A line per neuron."""
        rows = zip(self.problem.shape.neurons, weights, strict=True)
        write = self.weight_writer(weights, more)
        tail = f", {self.threshold(weights)}" if self.shows_threshold else ""
        return [f"{name}{': ' * bool(name)}{self.neuron(row, write)}{tail}" for name, row in rows]

    def in_original_units(self, weights: Weights) -> list[str]:
        """Each linear neuron's equation in the inputs as they were before scaling."""
        names, words = self.problem.shape.neurons, self.words

        def write(value: Value) -> str:
            return self.dialect.number(exact_text(value))

        return [
            f"{self.dialect.symbol(name) or words('term.output')} {self.digits.about} "
            + summed(self.combination([*row[1:], row[0]], [*self.names, ""], write))
            for name, row in zip(names, original_weights(self.problem, weights), strict=False)
        ]


def summed(terms: Sequence[str]) -> str:
    return " ".join([*terms[:1], *(f"- {t[1:]}" if t[0] == "-" else f"+ {t}" for t in terms[1:])])
