"""A step's calculation with the numbers put in, as a teacher writes it on the board.

It only sets out the step's own working: its heading, what is revealed and fits, and the update.
"""

from collections.abc import Container
from itertools import chain

from perceptron_tui.engine.declarations import ERROR, NET, OUTPUT, PATTERN, UPDATE
from perceptron_tui.engine.step import Step
from perceptron_tui.engine.tracing.terms import Cell
from perceptron_tui.render.lines import Line, text_width, width_of, wrap
from perceptron_tui.render.working.equations import Equations, Room
from perceptron_tui.render.working.expressions import ALL, BREAK, Expressions
from perceptron_tui.render.working.formulas import Formulas
from perceptron_tui.render.working.sums import Sums
from perceptron_tui.render.working.updating import Updating, weight_rows

_FEW_INPUTS = 8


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
        self._sums = Sums(formulas, step, self._out, self._write)
        self._entries = self._sums.entries

    def whole(self) -> list[Line]:
        if self._dialect.typeset and (line := self._in_one_line()):
            return [
                line,
                *(note for entry in self._entries.values() for note in self._sums.tie(entry)),
            ]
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
            numbers, tail = self._sums.worked(entry, ALL)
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
        return self._sums.explained(entry, alone)

    def pattern(self, brief: bool = False) -> list[Line]:
        step, words, problem = self._step, self._words, self._problem
        if not step.pattern:
            return self._move()
        key = "working.pattern_brief" if brief else "working.pattern"
        head = words(key, number=step.pattern, total=len(problem.scenario.patterns))
        name = self._formulas.class_name(problem.training.classes[step.index])
        target = self._sums.values(step.target, True)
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
        width, most = self._room.width, ALL if self._sums.one_row == ALL else self._room.width // 3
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
        for cell in (
            entry.cell for entry in step.working if self._sums.stage_of(entry.cell) == PATTERN
        ):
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
                text = (self._digits.vector if asking else self._sums.values)(step.recalled[name])
                lines += self._out.row(self._words.term(name), text)
        rows = {cell.neuron for cell in read if cell.name == "w" and cell.place is None}
        if asking and len(rows) == 1 and (j := rows.pop()) is not None:
            weights = self._digits.vector(step.before[j][not self._shape.biased :])
            lines += self._out.row(self._dialect.owned(self._shape.neurons[j], "w"), weights)
        return lines

    def calculation(self, rows: int = ALL) -> list[Line]:
        """Each part that is revealed, and then the next one as a question."""
        stages = {cell: self._sums.stage_of(cell) for cell in self._entries}
        done = {cell for cell, stage in stages.items() if stage <= self._stage}
        later = min((c for c in stages if c not in done), key=stages.__getitem__, default=None)
        if later and self._shape.single and self._entries[later].term.sign == "dot":
            return self.so_far(done, "", rows, later)
        return self.so_far(done, later and self._write.name(Cell(later.name)), rows)

    def part(self, stage: int, rows: int) -> list[Line]:
        """The values going forward, up to `OUTPUT`; or else those of `stage` alone."""
        first = NET if stage == OUTPUT else stage
        own = {
            c for c in self._entries if first <= self._sums.stage_of(c) <= min(stage, self._stage)
        }
        asking = self._stage < stage and self._words.term("output" if self._stage else "net")
        return self.so_far(own, asking or None, rows)

    def so_far(
        self, done: Container[Cell], asking: str | None, rows: int = ALL, hint: Cell | None = None
    ) -> list[Line]:
        """The cells that are `done`, and then a question. If rows are short, the first hidden
        neurons give way, since the output matters most."""
        groups = self._sums.grouped(
            [entry for cell, entry in self._entries.items() if cell in done]
        )
        tail = self._sums.formula(self._entries[hint]) if hint else []
        tail += [] if asking is None else self._out.asked(asking)
        hidden = sum(g[0].cell.name == "net" for g in groups[: self._shape.first_output][:-1])
        written: dict[int, list[Line]] = {}
        room = rows - len(tail)
        later = range(hidden, len(groups))[:: 1 if self._shape.hidden or self._shape.single else -1]
        for n in chain(later, range(hidden)[::-1]):
            lines = self._sums.lines(groups[n])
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
