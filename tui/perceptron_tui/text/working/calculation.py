"""A step's calculation with the numbers put in, as a teacher writes it on the board."""

from collections.abc import Callable, Container, Sequence

from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.step import Step
from perceptron_tui.text.lines import Line, shorten, text_width, wrap
from perceptron_tui.text.working.equations import ALL, Equations, Room
from perceptron_tui.text.working.formulas import Formulas, summed
from perceptron_tui.text.working.updating import Updating, weight_rows

PATTERN, NET, OUTPUT, ERROR, UPDATE = range(5)
"""The stages in which a step can be revealed."""


class Working:
    """One step's working, revealed up to `stage`."""

    def __init__(
        self, formulas: Formulas, step: Step, stage: int = UPDATE, room: Room | None = None
    ) -> None:
        self._formulas, self._step, self._stage = formulas, step, stage
        self._problem, self._words, self._digits = formulas.problem, formulas.words, formulas.digits
        self._shape, self._room = self._problem.shape, room or Room()
        self._out = Equations(formulas, self._room)
        self._one_row = ALL if self._room.sum_rows == ALL else 1

    def whole(self) -> list[Line]:
        return [*self.pattern(), *self.calculation(), *self.update(ALL)]

    def explain(self, kind: str, neuron: int, index: int) -> list[Line]:
        """The working of one cell of the trace, and of no cell that comes after it."""
        single, smooth = self._shape.single, self._problem.method.smooth
        by_kind: dict[str, Callable[[], list[Line]]] = {
            "before": lambda: weight_rows(self._out, self._step.before, 12),
            "net": self._one_net if single else lambda: self._net(neuron, False),
            "output": lambda: self._net(neuron, True) if smooth and not single else self._output(),
            "error": self._error,
            "delta": lambda: self._delta(neuron),
            "after": lambda: Updating(self._out, self._step).weight(neuron, index),
        }
        return by_kind.get(kind, self.pattern)()

    def pattern(self) -> list[Line]:
        step, words, problem = self._step, self._words, self._problem
        head = words("working.pattern", number=step.pattern, total=len(problem.scenario.patterns))
        name, target = (
            self._formulas.class_name(problem.training.classes[step.index]),
            self._values(step.target),
        )
        if problem.coding.kind == "several":
            target = shorten(name, 20)
        elif problem.coding.kind == "two" and name != target:
            target += f" ({shorten(name, 12)})"
        tail = f"  {words('term.target')} {target}" if problem.coding.kind != "none" else ""
        width, most = self._room.width, ALL if self._one_row == ALL else self._room.width // 3
        x = f"x = {self._digits.vector(step.x[1:], most)}"
        beside = width - text_width(f"{head}  {tail}")
        room = beside if beside > 30 or len(x) <= beside else width
        while 1 < most < ALL and len(x) > room:
            most = min(most, len(step.x) - 1) * room // (len(x) + 5) or 1
            x = f"x = {self._digits.vector(step.x[1:], most)}"
        if len(x) <= beside:
            return [[(head, "head"), (f"  {x}{tail}", "")]]
        return [[(head, "head"), (tail, "")], *wrap(x, width, "", "     ")]

    def calculation(self) -> list[Line]:
        """Each part that is revealed, and then the next one as a question."""
        stage, words, out = self._stage, self._words, self._out
        if self._shape.single:
            lines = self._one_net()
        elif stage < NET:
            lines = out.asked(words("term.net"))
        else:
            neurons = range(len(self._step.net))
            lines = [
                line
                for j in neurons
                for line in self._net(j, stage >= OUTPUT or j < self._shape.first_output)
            ]
        if stage >= NET:
            lines += self._output() if stage >= OUTPUT else out.asked(words("term.output"))
        if stage >= OUTPUT and self._problem.coding.kind != "none":
            lines += self._error() if stage >= ERROR else out.asked(words("term.error"))
        if stage >= ERROR and self._problem.activation == "sigmoid":
            for j in sorted(range(len(self._step.net)), key=lambda j: -self._shape.layer_of(j)):
                lines += self._delta(j)
        return lines

    def so_far(self, done: Container[tuple[str, int]], asking: str) -> list[Line]:
        """A network's working for just the (kind, neuron) that are done, and then a question."""
        neurons, lines = range(len(self._step.net)), []
        for j in neurons:
            lines += self._net(j, ("output", j) in done) if ("net", j) in done else []
        if all(("output", j) in done for j in neurons):
            lines += self._output()
        if ("error", neurons[-1]) in done:
            lines += self._error()
        for j in sorted(neurons, key=lambda j: -self._shape.layer_of(j)):
            lines += self._delta(j) if ("delta", j) in done else []
        return lines + self._out.asked(asking)

    def update(self, rows: int) -> list[Line]:
        if self._stage == UPDATE:
            return Updating(self._out, self._step).lines(rows)
        head = self._out.asked(self._words("term.new_w")) if self._stage == ERROR else [[]]
        return head + weight_rows(self._out, self._step.before, rows - 1)

    def _values(self, values: Sequence[Value]) -> str:
        return self._digits(values[0]) if len(values) == 1 else self._digits.vector(values)

    def _terms(self, neuron: int, rows: int) -> list[str]:
        """Terms that could never fit are not worth formatting."""
        places, most = self._shape.places(neuron), rows * self._room.width // 6
        inputs, weights = self._step.inputs_of(self._shape, neuron), self._step.before[neuron]
        shown = places if len(places) <= most else [*places[:most], places[-1]]
        return [self._out.product(weights[i], inputs[i]) for i in shown]

    def _one_net(self) -> list[Line]:
        out, rows = self._out, self._room.sum_rows
        lines = out.sum(self._words("term.net"), self._formulas.net_terms, [], self._one_row)
        if self._stage < NET:
            return lines + out.asked("")
        terms = self._terms(0, rows)
        return lines + out.sum("", terms, out.equals(self._digits.net(self._step.net[0])), rows)

    def _net(self, neuron: int, with_output: bool) -> list[Line]:
        out, step, name = self._out, self._step, self._shape.neurons[neuron]
        terms, net = self._terms(neuron, self._one_row), self._digits.net(step.net[neuron])
        if self._problem.activation == "sigmoid":
            tail = out.equals(net, "", "f({})")
            tail += out.equals(self._digits.show(step.output[neuron])) if with_output else []
            return out.sum(name, terms, tail, self._one_row, "f({})")
        tail = out.equals(net)
        if self._problem.coding.kind == "several":
            tail.append((f"  {shorten(self._formulas.class_name(neuron), 15)}", "dim"))
        label = name if self._problem.method.smooth else f"{self._words('term.net')} {name}"
        return out.sum(label, terms, tail, self._one_row)

    def _output(self) -> list[Line]:
        step, words, out, problem = self._step, self._words, self._out, self._problem
        label = words("term.output")
        if problem.method.smooth:
            if not self._shape.single:
                return []
            formula = self._formulas.activation
            if problem.activation == "sigmoid":
                formula = formula.replace("-" + words("term.net"), out.operand(-step.net[0], True))
            return out.row(label, formula, out.equals(self._digits.show(step.output[0])))
        reason, note = f": {self._formulas.decision}", ""
        if self._shape.single:
            reason, note = self._because()
        elif problem.coding.kind == "several" and step.net.count(max(step.net)) > 1:
            reason, note = "", words(f"working.shared_{problem.scenario.tie}")
        lines = out.row(label, "", [(self._values(step.output), "bold"), (reason, "")])
        return lines + (wrap(note, self._room.width, "note") if note else [])

    def _because(self) -> tuple[str, str]:
        """The comparison that decided the output, and a note if it was a tie."""
        how, digits, words = self._problem.how, self._digits, self._words
        net, output = self._step.net[0], self._step.output[0]
        shown, tie, banded = (
            digits.marked(digits.net(net)),
            how.lower <= net <= how.upper,
            how.lower != how.upper,
        )
        if tie and banded:
            reason = words.signs(f"{digits(how.lower)} ≤ {shown} ≤ {digits(how.upper)}")
        elif how.low < output < how.high:
            reason = f"{shown} = {digits(how.upper)}"
        else:
            sign, bound = self._formulas.relation(output == how.high)
            reason = f"{shown} {sign} {digits(bound)}"
        facts = {
            "bound": digits(how.upper),
            "tie": self._problem.scenario.tie,
            "output": digits(output),
        }
        note = words("working.tie_band" if banded else "working.tie", **facts) if tie else ""
        return words("working.because", reason=reason), note

    def _error(self) -> list[Line]:
        step, words, out = self._step, self._words, self._out
        outputs = step.output[self._shape.first_output :]
        role = "bad" if step.mistake else "bold" if self._problem.method.smooth else "good"
        formula = f"{words('term.target')} - {words('term.output')}"
        if len(outputs) == 1:
            numbers = f"{out.operand(step.target[0], True)} - {out.operand(outputs[0])}"
            tail = out.equals(self._digits.show(step.error[0]), role)
            forms = [f"{formula} = {numbers}", numbers]
        else:
            numbers = f"{self._values(step.target)} - {self._values(outputs)}"
            tail = [(" = ", ""), (self._values(step.error), role)]
            forms = [f"{formula} = {numbers}", numbers, formula]
        return out.row(
            words("term.error"), next((f for f in forms if out.fits(f, tail)), forms[-1]), tail
        )

    def _delta(self, neuron: int) -> list[Line]:
        step, shape, words, out = self._step, self._shape, self._words, self._out
        name, layer = shape.neurons[neuron] or words("term.output"), shape.layer_of(neuron)
        if neuron >= shape.first_output:
            symbols = [words("term.error")]
            terms = [out.operand(step.error[neuron - shape.first_output], True)]
        else:
            fed, place = (
                range(*shape.layers[layer + 1 : layer + 3]),
                1 + neuron - shape.layers[layer],
            )
            symbols = [words.signs(f"δ{shape.neurons[k]}·{shape.name(k, place)}") for k in fed]
            terms = [out.product(step.delta[k], step.before[k][place]) for k in fed]
        group = ("({})" if len(terms) > 1 else "{}") + self._formulas.times
        around = group + self._formulas.slope(out.operand(step.output[neuron]))
        tail = out.equals(self._digits.show(step.delta[neuron]))
        label = words.signs(f"δ{shape.neurons[neuron]}").rstrip("_")
        formula = group.format(summed(symbols)) + self._formulas.slope(name)
        if out.fits(both := f"{formula} = {around.format(summed(terms))}", tail):
            return out.row(label, both, tail)
        if self._one_row == ALL or shape.single:
            return out.row(label, formula) + out.sum("", terms, tail, ALL, around)
        return out.sum(label, terms, tail, 1, around)


def method_rows(formulas: Formulas, room: Room | None = None) -> list[Line]:
    """What each step will do, in symbols."""
    words, out = formulas.words, Equations(formulas, room or Room())
    error = out.row(words("term.error"), f"{words('term.target')} - {words('term.output')}")
    return [
        *out.sum(words("term.net"), formulas.net_terms, [], 2),
        *out.row(words("term.output"), formulas.activation),
        *error * (formulas.problem.coding.kind != "none"),
        *out.row(words("term.new_w"), f"w + {formulas.change}"),
    ]
