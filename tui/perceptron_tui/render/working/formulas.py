"""The conventions in force, written as formulas. The screen and the handouts share these."""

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

_MOST_WEIGHTS_NAMED = 4
"""A longer list of names is cut to `(w0, ..., w9)`."""


class Formulas:
    """All that it takes to write about one problem: its words, digits and symbols."""

    def __init__(self, problem: Problem, words: Words) -> None:
        self.problem = problem
        self.notation = problem.scenario.notation
        self.symbols = {term: symbol for term, symbol in self.notation.items() if term != "order"}
        """The course's symbol for each term that has one."""
        self.prose = words.within(problem.rule.topics)
        """The same as `words`, without the course's symbols."""
        # A user's quantity may have the name of one of ours, and mean something else.
        as_written = {name: words.text(name) for name in problem.rule.users_names}
        self.words = self.prose.renamed(as_written | self.symbols)
        self.digits = Digits(problem, words.ascii)
        self.dialect = Dialect(self.words)
        self.cache: dict[object, str] = {}
        """Of names and formulas, which are the same from step to step."""
        self.times = words.signs("·")
        self.names = [words.text(name).replace("*", self.times) for name in problem.names]
        """Of the inputs."""
        if "x" in self.symbols and not problem.scenario.names:
            self.names = [name.replace("x", self.words.term("x")) for name in self.names]

    def weight(self, index: int, neuron: int | None = None) -> str:
        """`w1`, or `h2.w1` if the neuron is given and is one of several."""
        if index == 0 and "w0" in self.symbols:
            name = self.words.term("w0")
        else:
            name = self.dialect.indexed(self.words.term("w"), str(index))
        shape = self.problem.shape
        if neuron is None or shape.single:
            return name
        return self.dialect.of_neuron(shape.neurons[neuron], name)

    def places(self, width: int) -> Sequence[int]:
        """Of a neuron's weights, in the order in which the course writes them."""
        first = 0 if self.problem.shape.biased else 1
        return ordered(range(first, width), self.notation)

    @cached_property
    def slots(self) -> Sequence[tuple[int, int]]:
        """Every weight's (neuron, place), in the course's order."""
        shape = self.problem.shape
        if "order" not in self.notation:
            return shape.slots
        return [(j, i) for j, width in enumerate(shape.widths) for i in self.places(width)]

    def threshold(self, weights: Weights) -> str:
        """`θ = -w0 = 0.5`, for one neuron."""
        problem = self.problem
        name = self.words.term("threshold")
        if not problem.shape.biased:
            return self.digits.equation(name, self.digits.show(problem.cut))
        bias = problem.scenario.bias
        formula = self.combination([problem.cut, -bias], ["", self.weight(0)])
        value = problem.number(problem.cut) - weights[0][0] * bias
        return self.digits.equation(name + " = " + formula, self.digits.show(value))

    @property
    def shows_threshold(self) -> bool:
        """Whether the course has a symbol for it, which is not simply that of w0."""
        if self.symbols.get("threshold") in (None, self.symbols.get("w0")):
            return False
        problem = self.problem
        return problem.shape.single and problem.rule.by_nets and problem.coding.graded

    def class_name(self, index: int) -> str:
        if index < 0:
            return self.words("class.none")
        return self.words.label(self.problem.coding.classes[index])

    def relation(self, high: bool) -> tuple[str, Value]:
        """How the net compares with which number, when the output is high or low."""
        rule = self.problem.rule
        tie = self.problem.tie
        if high:
            return (self.words.signs("≥"), rule.lower) if tie == "high" else (">", rule.upper)
        return (self.words.signs("≤"), rule.upper) if tie == "low" else ("<", rule.lower)

    @property
    def decision(self) -> str:
        """How a net becomes an output, such as `net ≥ 0 gives 1`."""
        problem = self.problem
        rules_wording = self.words("formula.decision")
        if rules_wording or not problem.rule.by_nets:
            return rules_wording
        activation = problem.scenario.activation
        if problem.rule.smooth and isinstance(activation, tuple):
            return self.dialect.join("/", [self.words(f"formula.{name}") for name in activation])
        if problem.coding.kind == "several" and activation not in ("tanh", "relu", "softmax"):
            return self.words("formula.largest")
        if problem.rule.smooth:
            return self.words(f"formula.{problem.activation}")
        sign, bound = self.relation(True)
        return self.words("formula.gives", sign=sign, bound=self.digits.full(bound))

    def combination(
        self,
        factors: Sequence[Value],
        names: Sequence[str],
        write: Callable[[Value], str] | None = None,
    ) -> str:
        """`0.5·x1 - x2 + 2`. An empty name makes a constant."""
        write = write or self.digits
        terms = []
        for factor, name in zip(factors, names, strict=True):
            if not factor:
                continue
            size = -factor if factor < 0 else factor
            if not name:
                term = write(size)
            elif self.digits(size) == write(size) == "1":
                term = name
            else:
                term = write(size) + self.times + name
            terms.append("-" + term if factor < 0 else term)
        return self.dialect.summed(terms or ["0"])

    def mark_name(self, index: int) -> str:
        """A class as a chart's legend names it: by its output, if that is all that it is."""
        coding = self.problem.coding
        if coding.kind == "two" and coding.classes in ((0, 1), (-1, 1)):
            outputs = (coding.low, 1)
            return str(outputs[index])
        return self.class_name(index)

    def boundary(self, weights: Weights) -> str:
        """The equation of a single neuron's boundary. One that fits quantities has none."""
        problem = self.problem
        w0, *input_weights = weights[0]
        if not problem.rule.by_nets or problem.coding.kind == "numbers":
            return ""
        if not any(input_weights):
            return self.words("formula.no_line")

        def unmarked(value: Value) -> str:
            text, _ = self.digits.show(value)
            return self.dialect.number(text)

        # If any number is rounded, one ≈ in place of the = says so for them all.
        factors = [*input_weights, w0 * problem.scenario.bias]
        rounded = any(self.digits.show(value)[1] for value in (*factors, problem.cut))
        sign = self.digits.sign(rounded)
        left = self.combination(factors, [*self.names, ""], unmarked)
        is_line = len(self.names) == 2 and not problem.recipe.products
        title = self.words("formula.line" if is_line else "formula.boundary")
        return title + ": " + left + f" {sign} " + unmarked(problem.cut)

    def neuron(
        self, weights: Sequence[Value], write: Callable[[Value], str], equals: str = " = "
    ) -> str:
        """`(w0, w1, w2) = (1, 0.5, 2)`"""
        places = self.places(len(weights))
        names = [self.weight(i) for i in places]
        if len(names) > _MOST_WEIGHTS_NAMED:
            names = [names[0], self.dialect.dots, names[-1]]
        values = [write(weights[i]) for i in places]
        return self._vector(names) + equals + self._vector(values)

    def _vector(self, texts: Sequence[str]) -> str:
        return "(" + self.dialect.join(", ", texts) + ")"

    def weight_writer(self, weights: Weights, more: int) -> Callable[[Value], str]:
        """The starting weights are in full. Others have `more` decimals than usual."""
        show = self.digits.given if weights == self.problem.start else self.digits.show
        return lambda value: self.digits.marked(show(value, more))

    def weights(self, weights: Weights, more: int = 0, equals: str = " = ") -> list[str]:
        """A line per neuron."""
        write = self.weight_writer(weights, more)
        lines = []
        for name, row in zip(self.problem.shape.neurons, weights, strict=True):
            line = self.neuron(row, write, equals)
            if name:
                line = f"{name}: " + line
            if self.shows_threshold:
                line += ", " + self.threshold(weights)
            lines.append(line)
        return lines

    def in_original_units(self, weights: Weights) -> list[str]:
        """Each linear neuron's equation in the inputs as they were before scaling."""

        def write(value: Value) -> str:
            return self.dialect.number(exact_text(value))

        rows = original_weights(self.problem, weights)
        equations = []
        for name, (w0, *input_weights) in zip(self.problem.shape.neurons, rows, strict=False):
            left = self.dialect.symbol(name) or self.words("term.output")
            right = self.combination([*input_weights, w0], [*self.names, ""], write)
            equations.append(left + f" {self.digits.about} " + right)
        return equations
