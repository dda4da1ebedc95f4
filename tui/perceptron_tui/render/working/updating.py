"""The last part of a step's working: how each weight changes."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby, islice

from perceptron_tui.engine.arithmetic import Real
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.step import Step
from perceptron_tui.engine.tracing.terms import Cell, Term
from perceptron_tui.engine.tracing.watcher import Entry
from perceptron_tui.render.lines import Line, wrap
from perceptron_tui.render.working.columns import FEW_WEIGHTS
from perceptron_tui.render.working.equations import Equations
from perceptron_tui.render.working.expressions import ALL, BREAK, Expressions, self_evident
from perceptron_tui.render.working.matrix import matrix_lines

Slot = tuple[Entry, int]


def weight_rows(out: Equations, weights: Weights, rows: int) -> list[Line]:
    if out.formulas.dialect.typeset:
        return matrix_lines(out.formulas, weights)
    shape, write = out.formulas.problem.shape, Expressions(out.formulas)

    def row(j: int, i: int) -> list[Line]:
        shown = write.shown(Cell("w", j, i), weights[j][i])
        return out.row(out.formulas.weight(i, j), out.formulas.digits.marked(shown))

    def neuron(j: int, _: int) -> list[Line]:
        own = [weights[j][i] for i in out.formulas.places(len(weights[j]))]
        most, name = out.room.width // 6, f"{shape.neurons[j]}.{out.formulas.words.term('w')}"
        texts = (out.formulas.digits.vector(own, n) for n in range(most, 0, -1))
        return out.row(name, next((t for t in texts if out.fits(t, [])), "..."))

    if len(shape.slots) > rows and not shape.single:
        return out.each([(j, 0) for j in range(len(weights))], neuron, rows)
    return out.each(out.formulas.slots, row, rows)


def _without_ones(term: Term) -> Term:
    if not term.sign or term.sign == "dot":
        return term
    parts = [_without_ones(part) for part in term.parts]
    factors = [part for part in parts if part.sign or part.value != 1] or parts[:1]
    return (
        factors[0] if term.sign == "·" and len(factors) == 1 else Term(term.value, term.sign, parts)
    )


def _new(entry: Entry, i: int) -> Real:
    """Weight i, whether the entry wrote it alone or its whole row."""
    return entry.term.value if entry.cell.place is not None else entry.term.value[i]


def _changes(entry: Entry, i: int) -> bool:
    return bool(_new(entry, i) != entry.old[i])


def _with_batch(step: Step) -> list[Entry]:
    """When a batch is applied, the last change that was held back is written inside it."""
    last = {entry.cell: entry for entry in step.working if entry.cell.name == "held"}
    if not (last and step.working[-1].cell.name == "w"):
        return list(step.working)

    def filled(term: Term) -> Term:
        if term.cell in last:
            return last[term.cell].term
        return Term(term.value, term.sign, [*map(filled, term.parts)]) if term.sign else term

    def inside(entry: Entry) -> Entry:
        return entry._replace(term=filled(entry.term)) if entry.cell.name == "w" else entry

    return [inside(entry) for entry in step.working if entry is not last.get(entry.cell)]


class Updating:
    def __init__(self, out: Equations, step: Step) -> None:
        self._out, self._step, self._write = out, step, Expressions(out.formulas)
        self._problem, self._words = out.formulas.problem, out.formulas.words
        learner, shape = self._problem.learner, self._problem.shape
        self._entries = [
            entry
            for entry in _with_batch(step)
            if learner.quantities[entry.cell.name].each == "weight" and self._places(entry)
        ]
        if not (shape.single or learner.smooth):
            self._entries = [
                e for e in self._entries if any(_changes(e, i) for i in self._places(e))
            ]

    def _places(self, entry: Entry) -> Sequence[int]:
        width, place = self._problem.shape.widths[entry.cell.neuron or 0], entry.cell.place
        places = self._out.formulas.places(width)
        if self._problem.learner.frozen_bias:
            places = [i for i in places if i]
        return places if place is None else [place] * (place in places)

    def lines(self, rows: int) -> list[Line]:
        """With fewer than `ALL` rows it is for the screen, which leaves out what tells nothing."""
        brief, learner = rows < ALL, self._problem.learner
        if not self._entries or (brief and learner.mistake_driven and not self._step.updated):
            head = self._idle()
            many = len(self._problem.shape.slots) > FEW_WEIGHTS and learner.presenting
            if (not self._step.pattern and many) or not (
                brief or self._step.pattern * learner.learns
            ):
                return []  # It would say the same at every step.
            if self._out.formulas.dialect.typeset:
                return head  # On paper, they are just above.
            return head + weight_rows(self._out, self._step.after, rows - len(head))
        groups = [
            (formula, [(entry, i) for entry in entries for i in self._places(entry)])
            for (_, formula), entries in groupby(self._entries, self._formula)
        ]
        lines: list[Line] = []
        if learner.moves and self._step.pattern and len(self._problem.shape.slots) > FEW_WEIGHTS:
            lines = self._head(self._entries[0], groups[0][0])
            room = min(rows - len(lines), len(self._step.after))
            return lines + weight_rows(self._out, self._step.after, room)
        for formula, slots in groups:
            lines += self._head(slots[0][0], formula)
            still: list[Line] = []
            if brief and learner.smooth and not self._problem.shape.single:
                moving = list(islice(filter(self._shows, slots), rows))
                if len(moving) < min(rows, len(slots)):
                    said = self._words("working.still", count=len(slots) - len(moving))
                    slots, still = moving, [[(said, "dim")]]
            elif len(lines) + len(slots) > rows:
                slots = [slot for slot in slots if _changes(*slot)] or slots
            write = partial(self._weight, brief=brief and learner.smooth)
            lines += self._out.each(slots, write, rows - len(lines) - len(still)) + still
        return lines[: max(2, rows)]

    def _shows(self, slot: Slot) -> bool:
        """Does it change, in the decimals that are shown?"""
        (entry, i), places = slot, self._out.formulas.digits.places
        return bool(round(_new(entry, i), places) != round(entry.old[i], places))

    def weight(self, neuron: int, index: int) -> list[Line]:
        if self._problem.learner.frozen_bias and not index:
            return [[(self._words("working.frozen"), "good")]]
        own = [e for e in self._entries if e.cell.neuron == neuron and index in self._places(e)]
        return [line for entry in own for line in self._weight(entry, index)] or self._idle()

    def _formula(self, entry: Entry) -> tuple[str, str]:
        return entry.cell.name, self._write.symbols(entry.term, True, 0, entry.cell.place)

    def _reason(
        self, key: str, reasons: tuple[Term, ...], role: str, i: int | None = None
    ) -> list[Line]:
        condition, numbers = (self._write.condition(reasons, own, i) for own in (False, True))
        text = self._words(key, condition=condition, numbers=numbers)
        return wrap(text, self._out.room.width, role)

    def _idle(self) -> list[Line]:
        step, learner = self._step, self._problem.learner
        if learner.mistake_driven and not step.mistake:
            return [[(self._words("working.no_change"), "good")]]
        if step.unmet and self._problem.shape.single and not step.updated:
            return self._reason("working.unmet", step.unmet, "good")
        return [[(self._words("working.zero_change"), "good")]]

    def _head(self, entry: Entry, formula: str) -> list[Line]:
        name, words = entry.cell.name, self._words
        label = words("term.new_w") if name == "w" else self._write.name(Cell(name))
        waits = name == "held" and not self._step.ends_epoch
        lines = self._out.row(label, formula, [(f"  {words('working.batch')}", "dim")] * waits)
        if (
            entry.reasons
            and not self_evident(entry.reasons)
            and not self._problem.learner.mistake_driven
        ):
            return self._reason("working.met", entry.reasons, "note", entry.cell.place) + lines
        return lines

    def _weight(self, entry: Entry, index: int, brief: bool = False) -> list[Line]:
        out, cell = self._out, entry.cell._replace(place=index)
        term = entry.term[index] if entry.cell.place is None else entry.term
        result, changed = self._write.shown(cell, term.value), _changes(entry, index)
        changed = changed and cell.name == "w"
        text, rounded = self._write.numbers(_without_ones(term) if brief else term, result)
        text, tail = text.replace(BREAK, " "), out.equals(result, rounded, "changed" * changed)
        if not term.sign:
            text, tail = "", [(out.formulas.digits.marked(result), "changed" * changed)]
        if changed and not self._problem.learner.smooth:
            marks: list[Line] = [
                [(mark, "changed")] for mark in (f"  {self._words('working.changed')}", " <")
            ]
            tail += next((mark for mark in marks if out.fits(text, tail + mark)), [])
        return out.row(self._write.name(cell), text, tail)
