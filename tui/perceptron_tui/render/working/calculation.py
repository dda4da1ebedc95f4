"""A step's calculation with the numbers put in, as a teacher writes it on the board.

It only sets out the step's own working: its heading, what is revealed and fits, and the update.

A term's `sign` is that of its operator, and never its plus or minus: "-" for `target - output`,
"dot" for `w·x`, and "" for a value that is only copied or chosen.
"""

from collections.abc import Container

from perceptron_tui.engine.declarations import ERROR, NET, OUTPUT, PATTERN, UPDATE
from perceptron_tui.engine.step import Step
from perceptron_tui.engine.tracing.terms import Cell, Entry
from perceptron_tui.render.lines import Line, text_width, width_of, wrap
from perceptron_tui.render.working.equations import Equations, Room
from perceptron_tui.render.working.expressions import ALL, Expressions
from perceptron_tui.render.working.formulas import Formulas
from perceptron_tui.render.working.sums import Sums
from perceptron_tui.render.working.updating import Updating, weight_rows

_FEW_INPUTS = 8
"""So many fit within a handout's sentence."""
_FEW_VALUES = 3
"""So do a net, an output and an error."""
_FEW_NEURONS = 40
"""With more, nobody would work a move by hand, so its numbers are not all listed."""
_LEAST_ROOM_FOR_INPUTS = 30
"""With no more than this beside the heading, long inputs go on a line of their own."""
_ROWS_OF_OLD_WEIGHTS = 12
_LONGEST_TARGET = 20
_LONGEST_ASIDE = 12


def pattern_title(formulas: Formulas, step: Step, brief: bool = False) -> str:
    """`Pattern 2 of 4`. A pattern keeps its number when others are left out of the training,
    and then no total would be true of both the numbers and the sample."""
    problem = formulas.problem
    total = len(problem.scenario.patterns)
    has_total = not brief and len(problem.training) == total
    key = "working.pattern" if has_total else "working.pattern_brief"
    return formulas.words(key, number=step.pattern, total=total)


class Working:
    """One step's working, revealed up to `stage`."""

    def __init__(
        self, formulas: Formulas, step: Step, stage: int = UPDATE, room: Room | None = None
    ) -> None:
        self._formulas = formulas
        self._step = step
        self._stage = stage
        self._problem = formulas.problem
        self._shape = formulas.problem.shape
        self._words = formulas.words
        self._digits = formulas.digits
        self._dialect = formulas.dialect
        self._out = Equations(formulas, room)
        self._room = self._out.room
        self._write = Expressions(formulas)
        self._sums = Sums(formulas, step, self._out, self._write)
        self._entries = self._sums.entries

    def whole(self) -> list[Line]:
        if self._dialect.typeset and self._is_small() and self._changes_nothing():
            lines = [self._in_one_line()]
            for entry in self._entries.values():
                lines += self._sums.tie(entry)
            return lines
        return [*self.pattern(), *self.calculation(), *self.update(ALL)]

    def _is_small(self) -> bool:
        few_inputs = len(self._step.x) <= _FEW_INPUTS
        return self._shape.single and few_inputs and len(self._entries) <= _FEW_VALUES

    def _changes_nothing(self) -> bool:
        """Whether it could have changed the weights, but does not: neither now nor in its batch."""
        step = self._step
        rule = self._problem.rule
        if step.updated or not step.pattern or not rule.learns:
            return False
        return not step.mistake if rule.mistake_driven else not self._problem.scenario.batch

    def _in_one_line(self) -> Line:
        line = self.pattern(brief=True)[0]
        separator = ": "
        for cell, entry in self._entries.items():
            line.append((separator + self._write.name(cell), ""))
            separator = "  "
            numbers, tail = self._sums.worked(entry, ALL)
            has_operator = bool(entry.term.sign)
            no_error = cell.name == "error" and not entry.term.value
            if has_operator and not no_error:
                line.append((" = " + numbers, ""))
            line += tail
        return [*line, (self._words("working.same"), "")]

    def explain(self, kind: str, neuron: int, index: int, alone: bool = False) -> list[Line]:
        """The working of one cell of the table; if `alone`, without the other outputs' answers."""
        if kind == "before":
            return weight_rows(self._out, self._step.before, _ROWS_OF_OLD_WEIGHTS)
        if kind == "after":
            return Updating(self._out, self._step).weight(neuron, index)
        entry = self._entries.get(Cell(kind, neuron)) or self._entries.get(Cell(kind))
        if entry is None:
            return self.pattern()
        return self._sums.explained(entry, alone)

    # The heading

    def pattern(self, brief: bool = False) -> list[Line]:
        """The heading: which pattern this is, with its inputs and its target."""
        step = self._step
        if not step.pattern:
            return self._move()
        title = pattern_title(self._formulas, step, brief)
        target = self._target()
        if not self._dialect.typeset:
            return self._heading_on_screen(title, target)
        name = self._words.term("x")
        inputs = self._digits.vector(step.x[1:], ALL, given=True)
        if brief or len(step.x) > _FEW_INPUTS:
            return [[(title, "head"), (target, "")], *self._out.row(name, inputs)]
        return [[(title, "head"), ("  " + name + " = " + inputs + target, "")]]

    def _target(self) -> str:
        """`target 1 (setosa)`, after a gap."""
        problem = self._problem
        dialect = self._dialect
        if problem.coding.kind == "none":
            return ""
        class_name = self._formulas.class_name(problem.training.classes[self._step.index])
        target = self._sums.values(self._step.target, given=True)
        if problem.coding.kind == "several":
            target = dialect.shortened(class_name, _LONGEST_TARGET)
        elif problem.coding.kind == "two" and class_name != target:
            aside = dialect.shortened(class_name, _LONGEST_ASIDE)
            target += dialect.prose(" (") + aside + dialect.prose(")")
        targets = self._step.target
        is_marked = len(targets) == 1 and self._digits.given(targets[0])[1]  # Its ≈ is its sign.
        if ("target" in self._formulas.symbols or dialect.typeset) and not is_marked:
            target = "= " + target
        return "  " + self._words("working.target", value=target)

    def _heading_on_screen(self, title: str, target: str) -> list[Line]:
        """The inputs go beside the title or else below it, and only as many as fit."""
        width = self._room.width
        beside = width - text_width(f"{title}  {target}")
        if self._sums.minor_rows == ALL:
            inputs = self._inputs(ALL)
        else:
            inputs = self._inputs_within(beside if beside > _LEAST_ROOM_FOR_INPUTS else width)
        if len(inputs) <= beside:
            return [[(title, "head"), (f"  {inputs}{target}", "")]]
        return [[(title, "head"), (target, "")], *wrap(inputs, width, "", "     ")]

    def _inputs(self, count: int) -> str:
        """`x = (1, 0, ...)`, for a count of 2."""
        return f"x = {self._digits.vector(self._step.x[1:], count, given=True)}"

    def _inputs_within(self, room: int) -> str:
        """With as many values as fit, and at least one.

        Values differ in width, so the count is cut in proportion until they do. If 40 values
        take twice the room, the next try has about 20.
        """
        count = self._room.width // len("1, ")  # No line could hold more.
        text = self._inputs(count)
        while count > 1 and len(text) > room:
            shown = min(count, len(self._step.x) - 1)
            count = max(1, shown * room // (len(text) + len(", ...")))
            text = self._inputs(count)
        return text

    def _move(self) -> list[Line]:
        """The heading of a step that presents no pattern, with what it is given."""
        step = self._step
        number = step.number - self._problem.presentations
        # If patterns are presented, they take the first epoch.
        sweep = step.epoch - 1 if self._problem.rule.presenting else step.epoch
        lines = [[(self._words("working.move", number=number, sweep=sweep), "head")]]
        for entry in step.working:
            cell = entry.cell
            if self._sums.stage_of(cell) != PATTERN:
                continue
            if f"working.given_{cell.name}" in self._words:
                said = self._words(f"working.given_{cell.name}", number=int(step.values[cell]))
                lines[-1].append((said, "head"))
                continue
            shown = self._write.shown(cell, step.values[cell])
            text = "  " + self._digits.equation(self._write.name(cell), shown)
            if width_of(lines[-1]) + text_width(text) > self._room.width:
                lines.append([])
            lines[-1].append((text, ""))
        return lines + self._what_move_reads()

    def _what_move_reads(self) -> list[Line]:
        """The neurons' state. While a student is working the move out, its weights too."""
        step = self._step
        cells_read = {cell for entry in step.working for cell in entry.term.cells()}
        names_read = {cell.name for cell in cells_read}
        by_hand = self._stage < UPDATE and len(self._shape.widths) <= _FEW_NEURONS
        write_vector = self._digits.vector if by_hand else self._sums.values
        lines: list[Line] = []
        for name, quantity in self._problem.rule.quantities.items():
            if quantity.kept and quantity.each == "neuron" and name in names_read:
                lines += self._out.row(self._words.term(name), write_vector(step.recalled[name]))
        rows_read = {cell.neuron for cell in cells_read if cell.name == "w" and cell.place is None}
        if by_hand and len(rows_read) == 1 and (j := rows_read.pop()) is not None:
            weights = step.before[j] if self._shape.biased else step.before[j][1:]
            label = self._dialect.of_neuron(self._shape.neurons[j], "w")
            lines += self._out.row(label, self._digits.vector(weights))
        return lines

    # The values

    def _revealed(self) -> set[Cell]:
        return {cell for cell in self._entries if self._sums.stage_of(cell) <= self._stage}

    def calculation(self, rows: int = ALL) -> list[Line]:
        """Each part that is revealed, and then the next one as a question."""
        stage_of = self._sums.stage_of
        done = self._revealed()
        to_come = [cell for cell in self._entries if cell not in done]
        if not to_come:
            return self._so_far(done, rows, question=[])
        return self._so_far(done, rows, self._question(min(to_come, key=stage_of)))

    def _question(self, cell: Cell) -> list[Line]:
        """`output = ?`; or for a lone neuron's net, its formula with a bare `= ?` under it."""
        entry = self._entries[cell]
        if self._shape.single and entry.term.sign == "dot":
            return self._sums.formula(entry) + self._out.asked(label="")
        return self._out.asked(self._write.name(Cell(cell.name)))

    def part(self, stage: int, rows: int) -> list[Line]:
        """The values going forward, up to `OUTPUT`; or else those of `stage` alone."""
        first = NET if stage == OUTPUT else stage
        last = min(stage, self._stage)
        done = {cell for cell in self._entries if first <= self._sums.stage_of(cell) <= last}
        question: list[Line] = []
        if self._stage < stage:
            name = "net" if self._stage == PATTERN else "output"
            question = self._out.asked(self._words.term(name))
        return self._so_far(done, rows, question)

    def _so_far(self, done: Container[Cell], rows: int, question: list[Line]) -> list[Line]:
        """The working of the cells that are `done`, or of those that fit above the question."""
        entries = [entry for cell, entry in self._entries.items() if cell in done]
        groups = self._sums.grouped(entries)
        ending = list(question)
        written: dict[int, list[Line]] = {}
        room = rows - len(ending)
        for n in self._by_importance(groups):
            lines = self._sums.lines(groups[n])
            is_last = len(written) == len(groups) - 1
            available = room if is_last else room - 1  # One is kept to say that there are more.
            if written and len(lines) > available:
                more = self._words("working.more", count=len(groups) - len(written))
                ending.insert(0, [(more, "dim")])
                break
            written[n] = lines
            room -= len(lines)
        return [line for n in sorted(written) for line in written[n]] + ending

    def _by_importance(self, groups: list[list[Entry]]) -> list[int]:
        """The groups' indices, in the order in which they get a row when rows are short.

        A lone neuron:   net, output, error           as they are
        One layer:       y1, y2, outputs, errors      errors, outputs, y2, y1
        A hidden layer:  h1, h2, h3, y, error         h3, y, error, h2, h1
        Competing:       y1, y2, y3, winner (y2)      winner, y2, y1, y3
        """
        indices = list(range(len(groups)))
        if self._shape.single:
            return indices
        winner = self._step.winner
        if winner is not None and self._stage >= OUTPUT:
            neurons = [group[0].cell.neuron for group in groups]
            away = [-1 if neuron is None else abs(neuron - winner) for neuron in neurons]
            return sorted(indices, key=away.__getitem__)
        if not self._shape.hidden:
            return indices[::-1]
        hidden_groups = groups[: self._shape.first_output]
        all_but_last = hidden_groups[:-1]  # One always shows, as a sample of the rest.
        spare = sum(group[0].cell.name == "net" for group in all_but_last)
        return [*indices[spare:], *reversed(indices[:spare])]

    def answered(self, answers: set[Cell], asking: str, rows: int) -> list[Line]:
        """Every value that is revealed or among the `answers`, and `asking = ?`. If rows are
        short, without the working."""
        revealed = self._revealed()
        if self._shape.single and answers <= revealed:
            return self.calculation(rows)
        done = answers | revealed
        question = self._out.asked(asking) if self._stage < ERROR else []
        in_full = self._so_far(done, ALL, question=[]) + question
        if len(in_full) <= rows:
            return in_full
        lines: list[Line] = []
        for cell in self._entries:
            if cell not in done:
                continue
            shown = self._digits.show(self._step.values[cell])
            text = self._digits.equation(self._write.name(cell), shown)
            if not lines or width_of(lines[-1]) + text_width(text) > self._room.width:
                lines.append([])
            lines[-1].append((f"{text}   ", ""))
        for line in lines:
            last_text, role = line[-1]
            line[-1] = (last_text.rstrip(), role)
        return lines + question

    # The weights

    def update(self, rows: int) -> list[Line]:
        """How the weights change; or, until that is revealed, the weights as they stand."""
        if self._stage == UPDATE:
            return Updating(self._out, self._step).lines(rows)
        if self._is_one_neurons_turn():
            return []  # Its one row of weights is in the heading.
        comes_next = self._stage == ERROR and self._problem.rule.learns and self._step.pattern
        head = self._out.asked(self._words("term.new_w")) if comes_next else [[]]
        return head + weight_rows(self._out, self._step.before, rows - 1)

    def _is_one_neurons_turn(self) -> bool:
        """As in Hopfield's recall. Such a step has just one net, so its cell names no neuron."""
        return Cell("net", neuron=None) in self._entries
