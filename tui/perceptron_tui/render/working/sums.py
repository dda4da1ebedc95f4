"""Each value that a step works out, as lines: its formula, its numbers and the reason for it.

In a network a neuron's net and output share a line, and so do the output neurons' answers and
their errors.
"""

from collections.abc import Sequence

from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.declarations import NET, OUTPUT, PATTERN
from perceptron_tui.engine.step import Step
from perceptron_tui.engine.tracing.terms import Cell, Term
from perceptron_tui.engine.tracing.watcher import Entry
from perceptron_tui.render.lines import Line, wrap
from perceptron_tui.render.working.equations import Equations
from perceptron_tui.render.working.expressions import ALL, BREAK, Expressions, self_evident
from perceptron_tui.render.working.formulas import Formulas


def _only_of_nets(tests: Sequence[Term]) -> bool:
    """Each compares a net, which is on the line above, with a number or another net."""
    parts = [part for test in tests for part in test.parts]
    return all(not own.sign and (not own.cell or own.cell.name == "net") for own in parts)


class Sums:
    def __init__(self, formulas: Formulas, step: Step, out: Equations, write: Expressions) -> None:
        self._formulas, self._step, self._out, self._write = formulas, step, out, write
        self._problem, self._words, self._digits = formulas.problem, formulas.words, formulas.digits
        self._shape, self._room, self._dialect = self._problem.shape, out.room, formulas.dialect
        rows = self._room.sum_rows
        self.one_row = rows if rows == ALL or not self._shape.single else 1
        known, headed = self._problem.learner.quantities, not step.pattern
        each = (e for e in step.working if known[e.cell.name].each != "weight")
        self.entries = {
            e.cell: e for e in each if not (headed and known[e.cell.name].stage == PATTERN)
        }
        """All but the weights, and what the heading of a move gives."""

    # Which entries share a line

    def stage_of(self, cell: Cell) -> int:
        stage = self._problem.learner.quantities[cell.name].stage
        hidden = cell.neuron is not None and cell.neuron < self._shape.first_output
        return NET if hidden and stage == OUTPUT else stage

    def _joins_net(self, entry: Entry) -> bool:
        if entry.cell.name != "output" or self._shape.single or entry.reasons:
            return False
        return set(entry.term.cells()) == {entry.cell._replace(name="net")}

    def _alike(self, entry: Entry) -> list[Entry]:
        """The output neurons' entries of its kind, if they make one sum of vectors."""
        name, neurons = entry.cell.name, range(self._shape.first_output, len(self._shape.widths))
        if entry.cell.neuron not in neurons or len(neurons) < 2 or self._joins_net(entry):
            return []
        found = [self.entries.get(Cell(name, j)) for j in neurons]
        sign = entry.term.sign
        alike = [
            own
            for own in found
            if own and own.term.sign == sign and not any(part.sign for part in own.term.parts)
        ]
        return alike if sign in ("", "+", "-") and len(alike) == len(found) else []

    def grouped(self, entries: list[Entry]) -> list[list[Entry]]:
        groups: dict[Cell, list[Entry]] = {}
        done, placed = {entry.cell for entry in entries}, set[Cell]()
        for entry in (own for own in entries if own.cell not in placed):
            net = entry.cell._replace(name="net")
            if net in groups and self._joins_net(entry):
                groups[net].append(entry)
                continue
            alike = self._alike(entry)
            whole = alike and all(own.cell in done for own in alike)
            groups[entry.cell] = alike if whole else [entry]
            placed.update(own.cell for own in groups[entry.cell])
        return list(groups.values())

    # Lines

    def explained(self, entry: Entry, alone: bool) -> list[Line]:
        """One entry, with those that it shares a line with."""
        alike = self._alike(entry) if not (entry.term.sign or alone) else []
        return self.lines(
            [self.entries[entry.cell._replace(name="net")], entry]
            if self._joins_net(entry)
            else alike or [entry]
        )

    def lines(self, group: list[Entry]) -> list[Line]:
        first = group[0]
        one_of_many = first.cell.neuron is not None and not self._shape.single
        if first.cell.name == "net" and first.term.sign and one_of_many:
            return self._neuron(*group)
        if len(group) > 1:
            return self._vectors(group)
        return self._sum(first) if first.term.sign else self._chosen(first)

    def values(self, values: Sequence[Value], given: bool = False) -> str:
        most = ALL if self._room.sum_rows == ALL else max(6, (self._room.width - 16) // 4)
        text = self._digits.vector(values, most, given)
        return text[1:-1] if len(values) == 1 else text

    def _role(self, entry: Entry) -> str:
        if entry.cell.name != "error":
            return "bold"
        return "bad" if self._step.mistake else "bold" if self._problem.learner.smooth else "good"

    def worked(self, entry: Entry, rows: int, form: str = "{}") -> tuple[str, Line]:
        """The numbers and the result. Products that could never fit are not worth formatting."""
        result = self._write.shown(entry.cell, entry.term.value)
        most = min(ALL, 5 + rows * self._room.width // 6)
        text, rounded = self._write.numbers(entry.term, result, most)
        role = self._role(entry) if form == "{}" else ""
        return form.format(text), self._out.equals(result, rounded, role, form)

    def formula(self, entry: Entry) -> list[Line]:
        name = self._write.name(entry.cell)
        return self._out.sum(name, self._write.symbols(entry.term), [], self.one_row)

    def _sum(self, entry: Entry) -> list[Line]:
        out, term, single = self._out, entry.term, self._shape.single
        rows = self._room.sum_rows if single else self.one_row
        (numbers, tail), name = self.worked(entry, rows), self._write.name(entry.cell)
        both = f"{self._write.symbols(term)} = {numbers}".replace(BREAK, " ")
        involved = term.sign == "dot" or any(part.sign for part in term.parts)
        involved &= single or self.stage_of(entry.cell) != OUTPUT  # A layer must fit the screen.
        if term.sign != "dot" and out.fits(both, tail):
            lines = out.row(name, both, tail)
        elif rows == ALL or (rows > 1 and involved):
            lines = self.formula(entry) + out.sum("", numbers, tail, rows)
        else:
            lines = out.sum(name, numbers, tail, rows)
        if self._dialect.typeset:
            return [*lines[:-1], [*lines[-1], (self._because(entry), "")]]
        return lines + (
            wrap(self._because(entry).replace(", ", "", 1), out.room.width, "note")
            if entry.reasons
            else []
        )

    def _neuron(self, net: Entry, output: Entry | None = None) -> list[Line]:
        assert net.cell.neuron is not None
        problem, own = self._problem, self.entries.get(net.cell._replace(name="output"))
        joined = own is not None and self._joins_net(own)
        bent = joined and own is not None and bool(own.term.sign)
        numbers, tail = self.worked(net, self.one_row, "f({})" if bent else "{}")
        if bent and output:
            rounded = self._write.shown(net.cell, net.term.value)[1] or output.term.cut
            tail += self._out.equals(self._digits.show(output.term.value), rounded)
        if problem.learner.compete and not bent and not self._shape.hidden:
            tail.append(
                (
                    f"  {self._dialect.shortened(self._formulas.class_name(net.cell.neuron), 15)}",
                    "dim",
                )
            )
        neuron = self._dialect.symbol(self._shape.neurons[net.cell.neuron])
        name = neuron if joined else self._write.name(net.cell)
        return self._out.sum(name, numbers, tail, self.one_row)

    def _because(self, entry: Entry) -> str:
        tests, condition = entry.reasons, self._write.condition
        if not tests:
            return ""
        if _only_of_nets(tests) and not entry.term.sign:
            reason = condition(tests, True)
        else:
            reason = condition(tests) + f": {condition(tests, True)}" * (not self_evident(tests))
        return self._words("working.because", reason=reason)

    def _chosen(self, entry: Entry) -> list[Line]:
        """A value that is copied or decided, and not calculated."""
        out, name = self._out, self._write.name(entry.cell)
        result, because = self._write.shown(entry.cell, entry.term.value), self._because(entry)
        if entry.term.cell:
            source, tail = self._write.name(entry.term.cell), out.equals(result, False)
            return out.row(name, source, [*tail, (because, "")] if because else tail)
        lines = out.row(name, "", [(self._digits.marked(result), "bold"), (because, "")])
        return lines + self.tie(entry)

    def _vectors(self, group: list[Entry]) -> list[Line]:
        out, first = self._out, group[0]
        name = self._write.name(Cell(first.cell.name))
        result = (self.values([entry.term.value for entry in group]), self._role(first))
        if not first.term.sign:
            note = self.tie(first)
            decides = first.cell.name == "output" and self._formulas.decision and not note
            return (
                out.row(name, "", [result, (f": {self._formulas.decision}" * bool(decides), "")])
                + note
            )
        columns = zip(*(entry.term.parts for entry in group), strict=True)
        numbers = f" {first.term.sign} ".join(
            self.values([part.value for part in parts], parts[0].cell not in self.entries)
            for parts in columns
        )
        formula, tail = self._write.symbols(first.term, True, 0), [(" = ", ""), result]
        # The operands have too few decimals to give a tiny result.
        tiny = any("e-" in self._digits.show(entry.term.value)[0] for entry in group)
        forms = [f"{formula} = {numbers}", numbers] * (not tiny)
        return out.row(name, next((f for f in forms if out.fits(f, tail)), formula), tail)

    def tie(self, entry: Entry) -> list[Line]:
        """A note, if an output was left to the tie rule."""
        learner, nets, tie = self._problem.learner, self._step.net, self._problem.tie
        note = ""
        if entry.cell.name != "output" or not (learner.by_nets and _only_of_nets(entry.reasons)):
            return []
        if learner.compete and nets.count(max(nets)) > 1:
            note = self._words(f"working.shared_{tie}")
        elif self._shape.single and learner.lower <= nets[0] <= learner.upper:
            note = self._words(
                "working.tie" if learner.lower == learner.upper else "working.tie_band",
                bound=self._digits.full(learner.upper),
                output=self._digits(entry.term.value),
            )
        return wrap(note, self._room.width, "note") if note else []
