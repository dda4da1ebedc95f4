"""A step's calculation with the numbers put in, as a teacher writes it on the board."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from perceptron_tui.engine.patterns import Value
from perceptron_tui.engine.shape import Weights
from perceptron_tui.engine.step import Step
from perceptron_tui.text.digits import Shown
from perceptron_tui.text.formulas import Formulas, signed, summed
from perceptron_tui.text.lines import Line, pad, shorten, text_width, width_of

PATTERN, NET, OUTPUT, ERROR, UPDATE = range(5)
"""The stages in which a step can be revealed."""
ALL = 10**6


@dataclass(frozen=True)
class Room:
    width: int = 88
    sum_rows: int = ALL
    """How many rows one sum may take before its middle is left out."""
    update_rows: int = ALL


class Working:
    """One step's working, revealed up to `stage`."""

    def __init__(
        self, formulas: Formulas, step: Step, stage: int = UPDATE, room: Room = Room()
    ) -> None:
        self._formulas, self._step, self._stage, self._room = formulas, step, stage, room
        self._problem, self._words, self._digits = formulas.problem, formulas.words, formulas.digits
        self._shape, self._times = self._problem.shape, formulas.times
        self._margin = margin(formulas)
        self._inexact = False

    def whole(self) -> list[Line]:
        return [self.pattern(), *self.calculation(), *self.update()]

    def explain(self, kind: str, neuron: int, index: int) -> list[Line]:
        """The working of one cell of the trace, and of no cell that comes after it."""
        if kind in ("net", "output") and self._shape.single:
            return self._one_net()[-self._room.sum_rows :] if kind == "net" else self._one_output()
        if kind == "net" or (kind == "output" and self._problem.method.smooth):
            return self._neuron_net(neuron, kind == "output")
        if kind == "after" and self._step.updated and self._step.batch is None:
            return [self._weight(neuron, index)]
        by_kind: dict[str, Callable[[], list[Line]]] = {
            "output": self._outputs,
            "error": self._errors,
            "delta": lambda: self._delta(neuron),
            "after": lambda: self.update()[: None if self._step.batch else 1],
            "before": lambda: weight_rows(self._formulas, self._step.before, 12),
        }
        return by_kind[kind]() if kind in by_kind else [self.pattern()]

    def pattern(self) -> Line:
        step, words, problem = self._step, self._words, self._problem
        head = words("working.pattern", number=step.pattern, total=len(problem.scenario.patterns))
        target = ""
        if problem.coding.kind == "several":
            target = self._formulas.class_name(problem.training.classes[step.index])
        elif problem.coding.kind != "none":
            target = self._values(step.target)
            name = self._formulas.class_name(problem.training.classes[step.index])
            if problem.coding.kind == "two" and name != target:
                target += f" ({shorten(name, 16)})"
        tail = f"  {words('term.target')} {target}" if target else ""
        room = self._room.width - text_width(head + tail) - 6
        most = ALL if self._room.sum_rows == ALL else max(1, room // 3)
        while text_width(x := self._digits.vector(step.x[1:], most)) > room and 1 < most < ALL:
            most = min(most, len(step.x) - 1) * 3 // 4 or 1
        return [(head, "head"), (f"  x = {x}{tail}", "")]

    # Pieces

    def _operand(self, value: Value, first: bool = False) -> str:
        text, rounded = self._digits.show(value)
        self._inexact |= rounded
        return f"({text})" if "/" in text or (text[0] == "-" and not first) else text

    def _product(self, a: Value, b: Value) -> str:
        sign = "-" if a < 0 else ""
        return f"{sign}{self._operand(abs(a))}{self._times}{self._operand(b)}"

    def _equals(self, shown: Shown, role: str = "bold", form: str = "{}") -> Line:
        """`= result`, or `≈` if anything in this calculation was rounded."""
        sign = self._digits.about if shown[1] or self._inexact else "="
        self._inexact = False
        return [(f" {sign} ", ""), (form.format(shown[0]), role)]

    def _values(self, values: Sequence[Value]) -> str:
        return self._digits(values[0]) if len(values) == 1 else self._digits.vector(list(values))

    def _row(self, label: str, text: str, *tail: tuple[str, str]) -> Line:
        return [(f"{pad(label, self._margin)} = {text}", ""), *tail]

    def _asked(self, label: str) -> Line:
        return self._row(label, "", ("?", "ask"))

    def _sum(
        self, label: str, terms: Sequence[str], tail: Line, rows: int, around: str = "{}"
    ) -> list[Line]:
        """A sum over as many rows as it may take. The last term and the result always show."""
        opening, closing = around.split("{}")
        parts = signed(terms)
        parts[0], room = opening + parts[0], self._room.width - self._margin - 3
        parts[-1] += closing
        needed = width_of(tail)
        while True:
            texts = [""]
            for i, part in enumerate(parts):
                size = text_width(texts[-1]) + 1 + text_width(part)
                if texts[-1] and size + needed * (i == len(parts) - 1) > room:
                    texts.append("")
                texts[-1] += " " * bool(texts[-1]) + part
            if len(texts) <= rows or len(parts) < 3 or parts[1:-1] == ["+ ..."]:
                break
            parts = [*parts[: max(1, len(parts) - 3)], "+ ...", parts[-1]]
        lines = [self._row(label, texts[0])]
        lines += [[(" " * (self._margin + 3) + text, "")] for text in texts[1:]]
        lines[-1] += tail
        return lines

    def _shown_places(self, neuron: int, rows: int) -> Sequence[int]:
        """Terms that could never fit are not worth formatting."""
        places, most = self._shape.places(neuron), rows * self._room.width // 6
        return places if len(places) <= most else [*places[:most], places[-1]]

    def _net_terms(self, neuron: int, rows: int) -> list[str]:
        step = self._step
        inputs, weights = step.inputs_of(self._shape, neuron), step.before[neuron]
        return [self._product(weights[i], inputs[i]) for i in self._shown_places(neuron, rows)]

    # Net, output and error

    def calculation(self) -> list[Line]:
        if self._shape.single:
            lines = self._one_net() + self._one_output()
        else:
            lines = self._nets() + self._outputs()
        if self._problem.coding.kind != "none" and self._stage >= OUTPUT:
            lines += (
                self._errors() if self._stage >= ERROR else [self._asked(self._words("term.error"))]
            )
        if self._problem.activation == "sigmoid" and self._stage >= ERROR:
            for neuron in sorted(
                range(len(self._step.net)), key=lambda j: -self._shape.layer_of(j)
            ):
                lines += self._delta(neuron)
        return lines

    def _one_net(self) -> list[Line]:
        label, rows = self._words("term.net"), self._room.sum_rows
        terms = self._formulas.net_terms()
        terms = terms if len(terms) < 7 else [*terms[:3], "...", terms[-1]]
        lines = self._sum(label, terms, [], 1 if rows < ALL else ALL)
        if self._stage < NET:
            return [*lines, self._asked("")]
        terms = self._net_terms(0, rows)
        return lines + self._sum("", terms, self._equals(self._digits.net(self._step.net[0])), rows)

    def _one_output(self) -> list[Line]:
        step, words, digits = self._step, self._words, self._digits
        label, net, output = words("term.output"), step.net[0], step.output[0]
        if self._stage < OUTPUT:
            return [self._asked(label)] if self._stage == NET else []
        if self._problem.method.smooth:
            formula = self._formulas.activation
            if self._problem.activation == "sigmoid":
                formula = formula.replace("-" + words("term.net"), self._operand(-net, True))
            return [self._row(label, formula, *self._equals(digits.show(output)))]
        how, shown = self._problem.how, digits.marked(digits.net(net))
        tie = how.lower <= net <= how.upper
        if tie and how.lower != how.upper:
            reason = words.signs(f"{digits(how.lower)} ≤ {shown} ≤ {digits(how.upper)}")
        elif tie and how.low < output < how.high:
            reason = f"{shown} = {digits(how.upper)}"
        else:
            sign, bound = self._formulas.relation(output == how.high)
            reason = f"{shown} {sign} {digits(bound)}"
        because = words("working.because", reason=reason)
        lines = [self._row(label, "", (digits(output), "bold"), (because, ""))]
        if tie:
            key = "working.tie" if how.lower == how.upper else "working.tie_band"
            note = words(
                key, bound=digits(how.upper), tie=self._problem.scenario.tie, output=digits(output)
            )
            lines.append([(note, "note")])
        return lines

    def _nets(self) -> list[Line]:
        if self._stage < NET:
            return [self._asked(self._words("term.net"))]
        first, lines = self._shape.first_output, []
        for j in range(len(self._step.net)):
            lines += self._neuron_net(j, j < first or self._stage >= OUTPUT)
        return lines

    def _neuron_net(self, neuron: int, with_output: bool) -> list[Line]:
        step, name = self._step, self._shape.neurons[neuron]
        rows = ALL if self._room.sum_rows == ALL else 1
        terms, net = self._net_terms(neuron, rows), self._digits.net(step.net[neuron])
        if self._problem.activation == "sigmoid":
            tail = self._equals(net, "", "f({})")
            if with_output:
                tail += self._equals(self._digits.show(step.output[neuron]))
            return self._sum(name, terms, tail, rows, "f({})")
        tail = self._equals(net)
        if self._problem.coding.kind == "several":
            tail.append((f"  {shorten(self._formulas.class_name(neuron), 15)}", "dim"))
        label = name if self._problem.method.smooth else f"{self._words('term.net')} {name}"
        return self._sum(label, terms, tail, rows)

    def _outputs(self) -> list[Line]:
        step, words, label = self._step, self._words, self._words("term.output")
        if self._stage < OUTPUT:
            return [self._asked(label)] if self._stage == NET else []
        if self._problem.method.smooth:
            return []
        reason = self._formulas.decision
        if self._problem.coding.kind == "several" and step.net.count(max(step.net)) > 1:
            reason = words(f"working.shared_{self._problem.scenario.tie}")
        return [self._row(label, "", (self._values(step.output), "bold"), (f": {reason}", ""))]

    def _errors(self) -> list[Line]:
        step, words, first = self._step, self._words, self._shape.first_output
        label, outputs = words("term.error"), step.output[first:]
        role = "bad" if step.mistake else "good" if self._problem.coding.graded else "bold"
        formula = f"{words('term.target')} - {words('term.output')}"
        if len(outputs) == 1:
            numbers = f"{self._operand(step.target[0], True)} - {self._operand(outputs[0])}"
            return [
                self._row(
                    label,
                    f"{formula} = {numbers}",
                    *self._equals(self._digits.show(step.error[0]), role),
                )
            ]
        result = (self._values(step.error), role)
        line = self._row(label, f"{self._values(step.target)} - {self._values(outputs)} = ", result)
        return [
            line
            if width_of(line) <= self._room.width
            else self._row(label, f"{formula} = ", result)
        ]

    def _delta(self, neuron: int) -> list[Line]:
        step, shape, words, times = self._step, self._shape, self._words, self._times
        name, layer = shape.neurons[neuron] or words("term.output"), shape.layer_of(neuron)
        if neuron >= shape.first_output:
            symbols = [words("term.error")]
            terms = [self._operand(step.error[neuron - shape.first_output], True)]
        else:
            fed, place = (
                range(*shape.layers[layer + 1 : layer + 3]),
                1 + neuron - shape.layers[layer],
            )
            symbols = [words.signs(f"δ{shape.neurons[k]}·{shape.name(k, place)}") for k in fed]
            terms = [self._product(step.delta[k], step.before[k][place]) for k in fed]
        group = "({})" if len(terms) > 1 else "{}"
        around = group + times + self._formulas.slope(self._operand(step.output[neuron]))
        tail = self._equals(self._digits.show(step.delta[neuron]))
        label = words.signs(f"δ{shape.neurons[neuron]}").rstrip("_")
        formula = group.format(summed(symbols)) + times + self._formulas.slope(name)
        line = self._row(label, f"{formula} = {around.format(summed(terms))}", *tail)
        if width_of(line) <= self._room.width:
            return [line]
        if self._room.sum_rows == ALL or shape.single:
            return [self._row(label, formula), *self._sum("", terms, tail, ALL, around)]
        return self._sum(label, terms, tail, 1, around)

    # The update

    def update(self) -> list[Line]:
        step, words, shape = self._step, self._words, self._shape
        label, slots = words("term.new_w"), shape.slots
        if self._stage < UPDATE:
            head = self._asked(label) if self._stage == ERROR else []
            return [head, *weight_rows(self._formulas, step.before, self._room.update_rows - 1)]
        if step.batch is not None:
            return self._batch(step.batch)
        idle = not step.updated and (self._problem.update != "error" or not shape.single)
        if idle:
            head = [
                (words("working.no_change" if not step.mistake else "working.zero_change"), "good")
            ]
            return [head, *weight_rows(self._formulas, step.after, self._room.update_rows - 1)]
        if not shape.single and not self._problem.method.smooth:
            slots = tuple((j, i) for j, i in slots if step.delta[j])

        head = self._row(label, f"w + {self._formulas.change}")
        return [head, *_some(self._formulas, slots, self._weight, self._room.update_rows - 1)]

    def _weight(self, neuron: int, index: int) -> Line:
        old, new = self._step.before[neuron][index], self._step.after[neuron][index]
        text = f"{self._operand(old, True)} + {self._change(neuron, index)}"
        return self._result(self._shape.name(neuron, index), text, old, new)

    def _change(self, neuron: int, index: int) -> str:
        step = self._step
        factors = (
            self._problem.how.rate,
            step.delta[neuron],
            step.inputs_of(self._shape, neuron)[index],
        )
        return self._times.join(map(self._operand, factors))

    def _result(self, label: str, text: str, old: Value, new: Value) -> Line:
        line = self._row(
            label, text, *self._equals(self._digits.show(new), "changed" if new != old else "")
        )
        mark = f"  {self._words('working.changed')}"
        if new != old and not self._problem.method.smooth:
            fits = width_of(line) + len(mark) <= self._room.width
            line.append((mark if fits else " <", "changed"))
        return line

    def _batch(self, total: Weights) -> list[Line]:
        step, shape, words = self._step, self._shape, self._words

        def row(j: int, i: int) -> Line:
            change = self._problem.how.rate * step.delta[j] * step.inputs_of(shape, j)[i]
            earlier = total[j][i] - change
            text = f"{self._operand(earlier, True)} + {self._change(j, i)}"
            if step.ends_epoch:
                text = f"{self._operand(step.before[j][i], True)} + ({text})"
                return self._result(shape.name(j, i), text, step.before[j][i], step.after[j][i])
            return self._row(
                words.signs("Δ") + shape.name(j, i),
                text,
                *self._equals(self._digits.show(total[j][i]), ""),
            )

        added = words.signs(f"Δw + {self._formulas.change}")
        head = (
            self._row(words("term.new_w"), f"w + ({added})")
            if step.ends_epoch
            else self._row(words.signs("Δw"), added, (f"  {words('working.batch')}", "dim"))
        )
        return [head, *_some(self._formulas, shape.slots, row, self._room.update_rows - 1)]


def margin(formulas: Formulas) -> int:
    """The width of the labels to the left of the equals signs."""
    return max(len(formulas.words(f"term.{term}")) for term in ("output", "new_w"))


def _some(
    formulas: Formulas, slots: Sequence[tuple[int, int]], row: Callable[[int, int], Line], rows: int
) -> list[Line]:
    if len(slots) <= rows:
        return [row(j, i) for j, i in slots]
    shown = max(0, rows - 1)
    more = formulas.words("working.more", count=len(slots) - shown)
    return [*(row(j, i) for j, i in slots[:shown]), [(more, "dim")]]


def weight_rows(formulas: Formulas, weights: Weights, rows: int) -> list[Line]:
    shape, width = formulas.problem.shape, margin(formulas)

    def row(j: int, i: int) -> Line:
        return [(f"{pad(shape.name(j, i), width)} = {formulas.digits(weights[j][i])}", "")]

    return _some(formulas, shape.slots, row, rows)


def method_rows(formulas: Formulas) -> list[Line]:
    """What each step will do, in symbols."""
    words, problem, width = formulas.words, formulas.problem, margin(formulas)
    terms = formulas.net_terms()
    rows = {
        "net": summed(terms if len(terms) < 4 else [*terms[:2], "...", terms[-1]]),
        "output": formulas.activation,
        "error": f"{words('term.target')} - {words('term.output')}",
        "new_w": f"w + {formulas.change}",
    }
    if problem.coding.kind == "none":
        del rows["error"]
    return [[(f"{pad(words(f'term.{term}'), width)} = {text}", "")] for term, text in rows.items()]
