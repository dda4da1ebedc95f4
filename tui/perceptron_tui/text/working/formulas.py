"""The conventions in force, written as formulas. The screen and the handouts share these."""

from collections.abc import Sequence
from functools import cached_property

from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.shape import Weights
from perceptron_tui.text.digits import Digits
from perceptron_tui.text.words import Words


class Formulas:
    def __init__(self, problem: Problem, words: Words) -> None:
        self.problem, self.words = problem, words
        self.digits = Digits(problem, words.ascii)
        self.times = words.signs("·")
        self.names = [words.text(name).replace("*", self.times) for name in problem.names]

    def class_name(self, index: int) -> str:
        coding = self.problem.coding
        return self.words.label(coding.classes[index]) if index >= 0 else self.words("class.none")

    @cached_property
    def net_terms(self) -> list[str]:
        """`w0·1`, `w1·x1`, …, with the middle of a long list left out."""
        names = [f"({b})" if (b := self.problem.scenario.bias) < 0 else str(b), *self.names]
        terms = [f"w{i}{self.times}{names[i]}" for i in self.problem.shape.places(0)]
        return terms if len(terms) < 7 else [*terms[:2], "...", terms[-1]]

    def relation(self, high: bool) -> tuple[str, Value]:
        """How the net compares with which number, when the output is high or low."""
        how, tie = self.problem.how, self.problem.scenario.tie
        if high:
            return (self.words.signs("≥"), how.lower) if tie == "high" else (">", how.upper)
        return (self.words.signs("≤"), how.upper) if tie == "low" else ("<", how.lower)

    @property
    def decision(self) -> str:
        """`net ≥ 0 gives 1`"""
        problem = self.problem
        if problem.coding.kind == "several":
            return self.words("formula.largest")
        if problem.method.smooth:
            return self.words(f"formula.{problem.activation}")
        sign, bound = self.relation(True)
        return self.words("formula.gives", sign=sign, bound=self.digits(bound))

    @property
    def activation(self) -> str:
        """The output in terms of the net."""
        problem, net = self.problem, self.words("term.net")
        if problem.activation == "sigmoid":
            return f"2/(1 + e^-{net}) - 1" if problem.coding.low else f"1/(1 + e^-{net})"
        if problem.activation == "linear":
            return net
        if problem.coding.kind == "several":
            return self.words("formula.winner")
        sign, bound = self.relation(True)
        facts = {"sign": sign, "bound": self.digits(bound), "low": problem.coding.low}
        if problem.scenario.tie == "undecided":
            return self.words("formula.three_way", lower=self.digits(problem.how.lower), **facts)
        return self.words("formula.step", **facts)

    def slope(self, output: str) -> str:
        """The sigmoid's derivative, at an output given by name or as a number."""
        if self.problem.coding.low:
            return self.words.signs(f"(1 - {output}²)/2")
        return f"{output}{self.times}(1 - {output})"

    @property
    def signal(self) -> str:
        """What multiplies rate·x."""
        if self.problem.activation == "sigmoid":
            return self.words.signs("δ").rstrip("_")
        return self.words(f"term.{self.problem.update}")

    @property
    def change(self) -> str:
        source = self.words("term.input") if self.problem.shape.hidden else "x"
        return self.times.join((self.words("term.rate"), self.signal, source))

    def combination(self, factors: Sequence[Value], names: Sequence[str]) -> list[str]:
        """The terms of `0.5·x1 - x2 + 2`. An empty name makes a constant."""
        terms = []
        for factor, name in zip(factors, names, strict=True):
            if factor:
                size = self.digits(-factor if factor < 0 else factor)
                term = name if name and size == "1" else f"{size}{self.times * bool(name)}{name}"
                terms.append(("-" if factor < 0 else "") + term)
        return terms or ["0"]

    def boundary(self, weights: Weights) -> str:
        """The equation of a single neuron's boundary."""
        problem, (w0, *rest) = self.problem, weights[0]
        if not any(rest):
            return self.words("formula.no_line")
        terms = self.combination([*rest, w0 * problem.scenario.bias], [*self.names, ""])
        kind = "line" if len(self.names) == 2 and not problem.recipe.products else "boundary"
        return f"{self.words(f'formula.{kind}')}: {summed(terms)} = {self.digits(problem.cut)}"

    def neuron(self, weights: Sequence[Value], most: int = 1000) -> str:
        """`(w0, w1, w2) = (1, 0.5, 2)`"""
        places = range(not self.problem.shape.biased, len(weights))
        names = [f"w{i}" for i in places]
        listed = ", ".join(names if len(names) < 5 else [names[0], "...", names[-1]])
        return f"({listed}) = {self.digits.vector(weights[places.start :], most)}"

    def weights(self, weights: Weights) -> list[str]:
        """A line per neuron."""
        rows = zip(self.problem.shape.neurons, weights, strict=True)
        return [f"{name}{': ' * bool(name)}{self.neuron(row)}" for name, row in rows]


def signed(terms: Sequence[str]) -> list[str]:
    """Each term with the + or - that joins it to the one before."""
    return [*terms[:1], *(f"- {t[1:]}" if t[0] == "-" else f"+ {t}" for t in terms[1:])]


def summed(terms: Sequence[str]) -> str:
    return " ".join(signed(terms))
