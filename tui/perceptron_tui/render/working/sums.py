"""Each value that a step works out, as lines: its formula, its numbers and the reason for it.

In a network a neuron's net and output share a line, and so do the output neurons' answers and
their errors.

A term's `sign` is that of its operator, such as "-" or "dot". A value that is copied or chosen has
none. A line's `tail` is what follows its numbers: `= result`, and any remark.
"""

from collections.abc import Sequence

from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.declarations import NET, OUTPUT, PATTERN
from perceptron_tui.engine.step import Step
from perceptron_tui.engine.tracing.terms import Cell, Entry, Term
from perceptron_tui.render.lines import Line, wrap
from perceptron_tui.render.working.dialect import unbroken
from perceptron_tui.render.working.equations import Equations
from perceptron_tui.render.working.expressions import ALL, Expressions, self_evident
from perceptron_tui.render.working.formulas import Formulas

_NARROWEST_PRODUCT = len("+ 1·1 ")
_NARROWEST_VALUE = len("-1, ")
_LABEL_AND_BRACKETS = 16
"""The width that a vector's line needs besides its values."""
_FEWEST_VALUES = 6
"""A vector is never cut shorter than this."""
_LONGEST_CLASS_NAME = 15


def _only_of_nets(tests: Sequence[Term]) -> bool:
    """Whether each compares a net, which is on the line above, with a number or another net."""
    for test in tests:
        for side in test.parts:
            if side.sign or (side.cell and side.cell.name != "net"):
                return False
    return True


def _has_nested_operation(term: Term) -> bool:
    return any(part.sign for part in term.parts)


def _net_of(cell: Cell) -> Cell:
    return cell._replace(name="net")


class Sums:
    def __init__(self, formulas: Formulas, step: Step, out: Equations, write: Expressions) -> None:
        self._formulas = formulas
        self._step = step
        self._out = out
        self._write = write
        self._problem = formulas.problem
        self._shape = formulas.problem.shape
        self._words = formulas.words
        self._digits = formulas.digits
        self._dialect = formulas.dialect
        self._room = out.room
        rows = self._room.sum_rows
        self.minor_rows = 1 if self._shape.single and rows != ALL else rows
        """The rows for a formula, or for one neuron's sum among several."""
        self.entries: dict[Cell, Entry] = {}
        """All but the weights, and what the heading of a move gives."""
        quantities = self._problem.rule.quantities
        for entry in step.working:
            quantity = quantities[entry.cell.name]
            in_heading = not step.pattern and quantity.stage == PATTERN
            if quantity.each != "weight" and not in_heading:
                self.entries[entry.cell] = entry

    # Which entries share a line

    def stage_of(self, cell: Cell) -> int:
        """When it is revealed. A hidden neuron's output comes with the nets, which need it."""
        stage = self._problem.rule.quantities[cell.name].stage
        hidden = cell.neuron is not None and cell.neuron < self._shape.first_output
        return NET if hidden and stage == OUTPUT else stage

    def _joins_net(self, entry: Entry) -> bool:
        """Whether it is an output that is made from its neuron's net alone."""
        if entry.cell.name != "output" or self._shape.single or entry.reasons:
            return False
        return set(entry.term.cells()) == {_net_of(entry.cell)}

    def _across_outputs(self, entry: Entry) -> list[Entry]:
        """The output neurons' entries of its kind, if they make one sum of vectors."""
        neurons = range(self._shape.first_output, len(self._shape.widths))
        if entry.cell.neuron not in neurons or len(neurons) < 2:
            return []
        if entry.term.sign not in ("", "+", "-") or self._joins_net(entry):
            return []
        alike = []
        for j in neurons:
            other = self.entries.get(Cell(entry.cell.name, j))
            if not other or other.term.sign != entry.term.sign or _has_nested_operation(other.term):
                return []
            alike.append(other)
        return alike

    def grouped(self, entries: list[Entry]) -> list[list[Entry]]:
        """The entries, with those that share a line together.

        Two sigmoid outputs give `[net 1, output 1], [net 2, output 2], [error 1, error 2]`.
        """
        groups: dict[Cell, list[Entry]] = {}
        revealed = {entry.cell for entry in entries}
        placed: set[Cell] = set()
        for entry in entries:
            if entry.cell in placed:
                continue
            net = _net_of(entry.cell)
            if net in groups and self._joins_net(entry):
                groups[net].append(entry)
                continue
            group = self._across_outputs(entry)
            if not group or any(other.cell not in revealed for other in group):
                group = [entry]
            groups[entry.cell] = group
            placed.update(member.cell for member in group)
        return list(groups.values())

    # Lines

    def explained(self, entry: Entry, alone: bool) -> list[Line]:
        """One entry, with those that it shares a line with."""
        if self._joins_net(entry):
            return self.lines([self.entries[_net_of(entry.cell)], entry])
        if entry.term.sign or alone:
            return self.lines([entry])
        return self.lines(self._across_outputs(entry) or [entry])

    def lines(self, group: list[Entry]) -> list[Line]:
        """One group, in the form that suits it: a neuron, vectors, a sum or a choice."""
        first = group[0]
        one_of_many = first.cell.neuron is not None and not self._shape.single
        if first.cell.name == "net" and first.term.sign and one_of_many:
            return self._neuron(*group)
        if len(group) > 1:
            return self._vectors(group)
        return self._sum(first) if first.term.sign else self._chosen(first)

    def values(self, values: Sequence[Value], given: bool = False) -> str:
        """A vector, or a single value without brackets. What is `given` is written in full."""
        if len(values) == 1:
            return self._digits.full(values[0]) if given else self._digits(values[0])
        most = ALL
        if self._room.sum_rows != ALL:
            fitting = (self._room.width - _LABEL_AND_BRACKETS) // _NARROWEST_VALUE
            most = max(_FEWEST_VALUES, fitting)
        return self._digits.vector(values, most, given)

    def _role(self, entry: Entry) -> str:
        """The colour of its result."""
        if entry.cell.name != "error":
            return "bold"
        if self._step.mistake:
            return "bad"
        return "bold" if self._problem.rule.smooth else "good"

    def worked(self, entry: Entry, rows: int) -> tuple[str, Line]:
        """The sum in numbers, and `= result`."""
        result = self._write.shown(entry.cell, entry.term.value)
        # Products that could never fit are not worth formatting. A few spare do no harm.
        most_products = min(ALL, rows * self._room.width // _NARROWEST_PRODUCT + 5)
        numbers, rounded = self._write.numbers(entry.term, result, most_products)
        return numbers, self._out.equals(result, rounded, self._role(entry))

    def formula(self, entry: Entry) -> list[Line]:
        name = self._write.name(entry.cell)
        return self._out.sum(name, self._write.symbols(entry.term), [], self.minor_rows)

    def _sum(self, entry: Entry) -> list[Line]:
        """Its formula and numbers on one line; or on a line each; or else only the numbers."""
        out = self._out
        rows = self._room.sum_rows
        name = self._write.name(entry.cell)
        numbers, tail = self.worked(entry, rows)
        both = unbroken(self._write.symbols(entry.term) + " = " + numbers)
        if entry.term.sign != "dot" and out.fits(both, tail):
            lines = out.row(name, both, tail)
        elif rows == ALL or (rows > 1 and self._deserves_formula(entry)):
            lines = self.formula(entry) + out.sum("", numbers, tail, rows)
        else:
            lines = out.sum(name, numbers, tail, rows)
        if not entry.reasons:
            return lines
        because = self._because(entry)
        if self._dialect.typeset:
            return [*lines[:-1], [*lines[-1], (because, "")]]
        return lines + wrap(because.replace(", ", "", 1), out.room.width, "note")

    def _deserves_formula(self, entry: Entry) -> bool:
        """Whether its formula is worth a line of the screen."""
        if not self._shape.single and self.stage_of(entry.cell) == OUTPUT:
            return False  # A whole layer must fit.
        return entry.term.sign == "dot" or _has_nested_operation(entry.term)

    def _neuron(self, net: Entry, revealed_output: Entry | None = None) -> list[Line]:
        """`h1 = f(0.5·1 + 2·0) = f(0.5) ≈ 0.6225`, or as much of that as applies."""
        j = net.cell.neuron
        assert j is not None
        name = self._write.name(net.cell)
        has_activation = False
        output = self.entries.get(Cell("output", j, net.cell.place))
        if output and self._joins_net(output):
            name = self._dialect.symbol(self._shape.neurons[j])
            has_activation = bool(output.term.sign)
        numbers, tail = self.worked(net, self.minor_rows)
        if has_activation:
            equals, (result, _) = tail
            numbers = "f(" + numbers + ")"
            tail = [equals, ("f(" + result + ")", "")]
            if revealed_output:
                term = revealed_output.term
                _, net_rounded = self._write.shown(net.cell, net.term.value)
                tail += self._out.equals(self._digits.show(term.value), net_rounded or term.cut)
        elif self._problem.rule.compete and not self._shape.hidden:
            class_name = self._dialect.shortened(self._formulas.class_name(j), _LONGEST_CLASS_NAME)
            tail.append(("  " + class_name, "dim"))
        return self._out.sum(name, numbers, tail, self.minor_rows)

    def _because(self, entry: Entry) -> str:
        """The tests that chose its value: in numbers, in symbols, or if need be in both."""
        tests = entry.reasons
        if not tests:
            return ""
        condition = self._write.condition
        if _only_of_nets(tests) and not entry.term.sign:
            reason = condition(tests, numbers=True)
        elif self_evident(tests):
            # A line that is of no one neuron must say whose quantities it tested.
            reason = condition(tests, general=entry.cell.neuron is not None)
        else:
            reason = condition(tests) + ": " + condition(tests, numbers=True)
        return self._words("working.because", reason=reason)

    def _chosen(self, entry: Entry) -> list[Line]:
        """A value that is copied or decided, and not calculated."""
        out = self._out
        name = self._write.name(entry.cell)
        result = self._write.shown(entry.cell, entry.term.value)
        because = self._because(entry)
        if entry.term.cell:
            tail = out.equals(result, operands_rounded=False)
            if because:
                tail.append((because, ""))
            return out.row(name, self._write.name(entry.term.cell), tail)
        lines = out.value(name, result, "bold", because)
        return lines + self.tie(entry)

    def _vectors(self, group: list[Entry]) -> list[Line]:
        """`error = target - output = (1, 0) - (0, 1) = (1, -1)`, or as much of that as fits."""
        out = self._out
        first = group[0]
        name = self._write.name(Cell(first.cell.name))
        result = (self.values([entry.term.value for entry in group]), self._role(first))
        if not first.term.sign:
            tie = self.tie(first)
            remark = ""
            if first.cell.name == "output" and self._formulas.decision and not tie:
                remark = ": " + self._formulas.decision
            return out.row(name, "", [result, (remark, "")]) + tie
        numbers = self._dialect.join(f" {first.term.sign} ", self._operand_vectors(group))
        formula = self._write.rule(first.term)
        tail = [(" = ", ""), result]
        # The operands have too few decimals to give a tiny result.
        tiny = any("e-" in self._digits.show(entry.term.value)[0] for entry in group)
        if not tiny:
            for text in (formula + " = " + numbers, numbers):
                if out.fits(text, tail):
                    return out.row(name, text, tail)
        return out.row(name, formula, tail)

    def _operand_vectors(self, group: list[Entry]) -> list[str]:
        """The errors `1 - 0` and `0 - 1` give the targets `(1, 0)` and the outputs `(0, 1)`."""
        vectors = []
        for operands in zip(*(entry.term.parts for entry in group), strict=True):
            given = operands[0].cell not in self.entries
            vectors.append(self.values([operand.value for operand in operands], given))
        return vectors

    def tie(self, entry: Entry) -> list[Line]:
        """A note, if an output was left to the tie rule."""
        rule = self._problem.rule
        if entry.cell.name != "output" or not (rule.by_nets and _only_of_nets(entry.reasons)):
            return []
        nets = self._step.net
        note = ""
        if rule.compete and nets.count(max(nets)) > 1:
            note = self._words(f"working.shared_{self._problem.tie}")
        elif self._shape.single and rule.lower <= nets[0] <= rule.upper:
            note = self._words(
                "working.tie" if rule.lower == rule.upper else "working.tie_band",
                bound=self._digits.full(rule.upper),
                output=self._digits(entry.term.value),
            )
        return wrap(note, self._room.width, "note") if note else []
