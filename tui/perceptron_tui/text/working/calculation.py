"""A step's calculation with the numbers put in, as a teacher writes it on the board.

It only sets out the step's own working. In a network a neuron's net and output share a line, and
so do the output neurons' answers and their errors.
"""

from collections.abc import Container, Sequence
from functools import cached_property
from itertools import chain

from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.declarations import ERROR, NET, OUTPUT, PATTERN, UPDATE
from perceptron_tui.engine.step import Step
from perceptron_tui.engine.working.terms import Cell, Term
from perceptron_tui.engine.working.watcher import Entry
from perceptron_tui.text.lines import Line, text_width, width_of, wrap
from perceptron_tui.text.working.equations import Equations, Room
from perceptron_tui.text.working.expressions import ALL, BREAK, Expressions, self_evident
from perceptron_tui.text.working.formulas import Formulas
from perceptron_tui.text.working.updating import Updating, weight_rows

_FEW_INPUTS = 8


def _only_of_nets(tests: Sequence[Term]) -> bool:
    """Each compares a net, which is on the line above, with a number or another net."""
    parts = [part for test in tests for part in test.parts]
    return all(not own.sign and (not own.cell or own.cell.name == "net") for own in parts)


class Working:
    """One step's working, revealed up to `stage`."""

    def __init__(
        self, formulas: Formulas, step: Step, stage: int = UPDATE, room: Room | None = None
    ) -> None:
        self._formulas, self._step, self._stage = formulas, step, stage
        self._problem, self._words, self._digits = formulas.problem, formulas.words, formulas.digits
        self._out, self._write = Equations(formulas, room), Expressions(formulas)
        self._shape, self._room = self._problem.shape, self._out.room
        self._dialect = formulas.dialect
        self._one_row = (
            self._room.sum_rows if self._room.sum_rows == ALL or not self._shape.single else 1
        )

    def whole(self) -> list[Line]:
        if self._dialect.typeset and (line := self._in_one_line()):
            return [line, *(note for entry in self._entries.values() for note in self._tie(entry))]
        return [*self.pattern(), *self.calculation(), *self.update(ALL)]

    def _in_one_line(self) -> Line:
        """A small step that changes nothing, neither now nor when its batch is applied."""
        step, learner = self._step, self._problem.learner
        idle = not step.mistake if learner.mistake_driven else not self._problem.scenario.batch
        small = self._shape.single and len(step.x) <= _FEW_INPUTS and len(self._entries) <= 3
        if step.updated or not (idle and small and step.pattern and learner.learns):
            return []
        line = self.pattern(brief=True)[0]
        for n, (cell, entry) in enumerate(self._entries.items()):
            line.append((("  " if n else ": ") + self._write.name(cell), ""))
            numbers, tail = self._worked(entry, ALL)
            if entry.term.sign and (cell.name != "error" or entry.term.value):
                line.append((f" = {numbers}".replace(BREAK, " "), ""))
            line += tail
        return [*line, (self._words("working.same"), "")]

    def explain(self, kind: str, neuron: int, index: int, alone: bool = False) -> list[Line]:
        """The working of one cell of the table; if `alone`, without the other outputs' answers."""
        if kind == "before":
            return weight_rows(self._out, self._step.before, 12)
        if kind == "after":
            return Updating(self._out, self._step).weight(neuron, index)
        entry = self._entries.get(Cell(kind, neuron)) or self._entries.get(Cell(kind))
        if entry is None:
            return self.pattern()
        alike = self._alike(entry) if not (entry.term.sign or alone) else []
        return self._lines(
            [self._entries[Cell("net", neuron)], entry]
            if self._joins_net(entry)
            else alike or [entry]
        )

    def pattern(self, brief: bool = False) -> list[Line]:
        step, words, problem = self._step, self._words, self._problem
        if not step.pattern:
            return self._move()
        key = "working.pattern_brief" if brief else "working.pattern"
        head = words(key, number=step.pattern, total=len(problem.scenario.patterns))
        name = self._formulas.class_name(problem.training.classes[step.index])
        target = self._values(step.target, True)
        if problem.coding.kind == "several":
            target = self._dialect.shortened(name, 20)
        elif problem.coding.kind == "two" and name != target:
            target += self._dialect.aside(self._dialect.shortened(name, 12))
        target = "= " * ("target" in self._formulas.symbols or self._dialect.typeset) + target
        tail = f"  {words('working.target', value=target)}" * (problem.coding.kind != "none")
        if self._dialect.typeset:
            name, values = words.term("x"), self._digits.vector(step.x[1:], ALL, True)
            if brief or len(step.x) > _FEW_INPUTS:
                return [[(head, "head"), (tail, "")], *self._out.row(name, values)]
            return [[(head, "head"), (f"  {name} = {values}{tail}", "")]]
        width, most = self._room.width, ALL if self._one_row == ALL else self._room.width // 3
        x = f"x = {self._digits.vector(step.x[1:], most, True)}"
        beside = width - text_width(f"{head}  {tail}")
        room = beside if beside > 30 or len(x) <= beside else width
        while 1 < most < ALL and len(x) > room:
            most = min(most, len(step.x) - 1) * room // (len(x) + 5) or 1
            x = f"x = {self._digits.vector(step.x[1:], most, True)}"
        if len(x) <= beside:
            return [[(head, "head"), (f"  {x}{tail}", "")]]
        return [[(head, "head"), (tail, "")], *wrap(x, width, "", "     ")]

    def _move(self) -> list[Line]:
        """The heading of a step that presents no pattern, with what it is given."""
        step, problem, write = self._step, self._problem, self._write
        before = problem.learner.presenting
        number, sweep = step.number - problem.presentations, step.epoch - before
        lines = [[(self._words("working.move", number=number, sweep=sweep), "head")]]
        for cell in (entry.cell for entry in step.working if self._stage_of(entry.cell) == PATTERN):
            text = (
                f"{write.name(cell)} = {self._digits.marked(write.shown(cell, step.values[cell]))}"
            )
            if width_of(lines[-1]) + 2 + text_width(text) > self._room.width:
                lines.append([])
            lines[-1].append((f"  {text}", ""))
        read = {cell for entry in step.working for cell in entry.term.cells()}
        asking = self._stage < UPDATE and len(self._shape.widths) <= 40
        for name, own in problem.learner.quantities.items():
            if own.kept and own.each == "neuron" and name in {cell.name for cell in read}:
                text = (self._digits.vector if asking else self._values)(step.recalled[name])
                lines += self._out.row(self._words.term(name), text)
        rows = {cell.neuron for cell in read if cell.name == "w" and cell.place is None}
        if asking and len(rows) == 1 and (j := rows.pop()) is not None:
            weights = self._digits.vector(step.before[j][not self._shape.biased :])
            lines += self._out.row(self._dialect.owned(self._shape.neurons[j], "w"), weights)
        return lines

    def calculation(self, rows: int = ALL) -> list[Line]:
        """Each part that is revealed, and then the next one as a question."""
        stages = {cell: self._stage_of(cell) for cell in self._entries}
        done = {cell for cell, stage in stages.items() if stage <= self._stage}
        later = min((c for c in stages if c not in done), key=stages.__getitem__, default=None)
        if later and self._shape.single and self._entries[later].term.sign == "dot":
            return self.so_far(done, "", rows, later)
        return self.so_far(done, later and self._write.name(Cell(later.name)), rows)

    def part(self, stage: int, rows: int) -> list[Line]:
        """The values going forward, up to `OUTPUT`; or else those of `stage` alone."""
        first = NET if stage == OUTPUT else stage
        own = {c for c in self._entries if first <= self._stage_of(c) <= min(stage, self._stage)}
        asking = self._stage < stage and self._words.term("output" if self._stage else "net")
        return self.so_far(own, asking or None, rows)

    def so_far(
        self, done: Container[Cell], asking: str | None, rows: int = ALL, hint: Cell | None = None
    ) -> list[Line]:
        """The cells that are `done`, and then a question. If rows are short, the first hidden
        neurons give way, since the output matters most."""
        groups = self._grouped([entry for cell, entry in self._entries.items() if cell in done])
        tail = self._formula(self._entries[hint]) if hint else []
        tail += [] if asking is None else self._out.asked(asking)
        hidden = sum(g[0].cell.name == "net" for g in groups[: self._shape.first_output][:-1])
        written: dict[int, list[Line]] = {}
        room = rows - len(tail)
        later = range(hidden, len(groups))[:: 1 if self._shape.hidden or self._shape.single else -1]
        for n in chain(later, range(hidden)[::-1]):
            lines = self._lines(groups[n])
            if written and len(lines) + (len(written) + 1 < len(groups)) > room:
                more = self._words("working.more", count=len(groups) - len(written))
                tail.insert(0, [(more, "dim")])
                break
            written[n], room = lines, room - len(lines)
        return [line for n in sorted(written) for line in written[n]] + tail

    def answered(self, done: Container[Cell], asking: str, rows: int) -> list[Line]:
        """As `so_far`, but every value shows: if rows are short, without its working."""
        question = self._out.asked(asking) if self._stage < ERROR else []
        if len(lines := self.so_far(done, None) + question) <= rows:
            return lines
        lines = [[]]
        for cell in (own for own in self._entries if own in done):
            text = f"{self._write.name(cell)} = {self._digits(self._step.values[cell])}"
            if lines[-1] and width_of(lines[-1]) + text_width(text) > self._room.width:
                lines.append([])
            lines[-1].append((f"{text}   ", ""))
        return [[*line[:-1], (line[-1][0].rstrip(), "")] for line in lines if line] + question

    def update(self, rows: int) -> list[Line]:
        if self._stage == UPDATE:
            return Updating(self._out, self._step).lines(rows)
        if Cell("net") in self._entries:
            return []  # Its one row of weights is in the heading.
        last = self._stage == ERROR and self._problem.learner.learns and bool(self._step.pattern)
        head = self._out.asked(self._words("term.new_w")) if last else [[]]
        return head + weight_rows(self._out, self._step.before, rows - 1)

    # Which entries share a line

    @cached_property
    def _entries(self) -> dict[Cell, Entry]:
        known = self._problem.learner.quantities
        each = (e for e in self._step.working if known[e.cell.name].each != "weight")
        headed = not self._step.pattern
        return {e.cell: e for e in each if not (headed and known[e.cell.name].stage == PATTERN)}

    def _stage_of(self, cell: Cell) -> int:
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
        found = [self._entries.get(Cell(name, j)) for j in neurons]
        sign = entry.term.sign
        alike = [
            own
            for own in found
            if own and own.term.sign == sign and not any(part.sign for part in own.term.parts)
        ]
        return alike if sign in ("", "+", "-") and len(alike) == len(found) else []

    def _grouped(self, entries: list[Entry]) -> list[list[Entry]]:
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

    def _lines(self, group: list[Entry]) -> list[Line]:
        first = group[0]
        one_of_many = first.cell.neuron is not None and not self._shape.single
        if first.cell.name == "net" and first.term.sign and one_of_many:
            return self._neuron(*group)
        if len(group) > 1:
            return self._vectors(group)
        return self._sum(first) if first.term.sign else self._chosen(first)

    def _values(self, values: Sequence[Value], given: bool = False) -> str:
        most = ALL if self._room.sum_rows == ALL else max(6, (self._room.width - 16) // 4)
        text = self._digits.vector(values, most, given)
        return text[1:-1] if len(values) == 1 else text

    def _role(self, entry: Entry) -> str:
        if entry.cell.name != "error":
            return "bold"
        return "bad" if self._step.mistake else "bold" if self._problem.learner.smooth else "good"

    def _worked(self, entry: Entry, rows: int, form: str = "{}") -> tuple[str, Line]:
        """The numbers and the result. Products that could never fit are not worth formatting."""
        result = self._write.shown(entry.cell, entry.term.value)
        most = min(ALL, 5 + rows * self._room.width // 6)
        text, rounded = self._write.numbers(entry.term, result, most)
        role = self._role(entry) if form == "{}" else ""
        return form.format(text), self._out.equals(result, rounded, role, form)

    def _formula(self, entry: Entry) -> list[Line]:
        name = self._write.name(entry.cell)
        return self._out.sum(name, self._write.symbols(entry.term), [], self._one_row)

    def _sum(self, entry: Entry) -> list[Line]:
        out, term, single = self._out, entry.term, self._shape.single
        rows = self._room.sum_rows if single else self._one_row
        (numbers, tail), name = self._worked(entry, rows), self._write.name(entry.cell)
        both = f"{self._write.symbols(term)} = {numbers}".replace(BREAK, " ")
        involved = term.sign == "dot" or any(part.sign for part in term.parts)
        involved &= single or self._stage_of(entry.cell) != OUTPUT  # A layer must fit the screen.
        if term.sign != "dot" and out.fits(both, tail):
            lines = out.row(name, both, tail)
        elif rows == ALL or (rows > 1 and involved):
            lines = self._formula(entry) + out.sum("", numbers, tail, rows)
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
        problem, own = self._problem, self._entries.get(net.cell._replace(name="output"))
        joined = own is not None and self._joins_net(own)
        bent = joined and own is not None and bool(own.term.sign)
        numbers, tail = self._worked(net, self._one_row, "f({})" if bent else "{}")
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
        return self._out.sum(name, numbers, tail, self._one_row)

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
        return lines + self._tie(entry)

    def _vectors(self, group: list[Entry]) -> list[Line]:
        out, first = self._out, group[0]
        name = self._write.name(Cell(first.cell.name))
        result = (self._values([entry.term.value for entry in group]), self._role(first))
        if not first.term.sign:
            note = self._tie(first)
            decides = first.cell.name == "output" and self._formulas.decision and not note
            return (
                out.row(name, "", [result, (f": {self._formulas.decision}" * bool(decides), "")])
                + note
            )
        columns = zip(*(entry.term.parts for entry in group), strict=True)
        numbers = f" {first.term.sign} ".join(
            self._values([part.value for part in parts], parts[0].cell not in self._entries)
            for parts in columns
        )
        formula, tail = self._write.symbols(first.term, True, 0), [(" = ", ""), result]
        # The operands have too few decimals to give a tiny result.
        tiny = any("e-" in self._digits.show(entry.term.value)[0] for entry in group)
        forms = [f"{formula} = {numbers}", numbers] * (not tiny)
        return out.row(name, next((f for f in forms if out.fits(f, tail)), formula), tail)

    def _tie(self, entry: Entry) -> list[Line]:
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
