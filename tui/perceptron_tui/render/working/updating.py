"""The last part of a step's working: how each weight changes.

An entry writes either one weight or, if its cell has no `place`, a neuron's whole row. In a batch
it writes to `held`, the changes that are held back until the epoch ends.
"""

from collections.abc import Sequence
from functools import partial
from itertools import groupby, islice

from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.step import Step
from perceptron_tui.engine.tracing.terms import Cell, Entry, Term
from perceptron_tui.render.lines import Line, wrap
from perceptron_tui.render.working.columns import FEW_WEIGHTS
from perceptron_tui.render.working.dialect import unbroken
from perceptron_tui.render.working.equations import Equations
from perceptron_tui.render.working.expressions import ALL, Expressions, self_evident
from perceptron_tui.render.working.matrix import matrix_lines

Slot = tuple[Entry, int]
"""One weight: the entry that wrote it, and its place in its neuron's row."""
_USUAL_WEIGHT_WIDTH = len("0.25, ")


def weight_rows(out: Equations, weights: Weights, rows: int) -> list[Line]:
    """The weights as they stand: a row each if there is room, and else a row for each neuron."""
    formulas = out.formulas
    if formulas.dialect.typeset:
        return matrix_lines(formulas, weights)
    shape = formulas.problem.shape
    write = Expressions(formulas)

    def one_weight(j: int, i: int) -> list[Line]:
        shown = write.shown(Cell("w", j, i), weights[j][i])
        return out.value(formulas.weight(i, j), shown)

    def whole_neuron(j: int, _: int) -> list[Line]:
        values = [weights[j][i] for i in formulas.places(len(weights[j]))]
        label = f"{shape.neurons[j]}.{formulas.words.term('w')}"
        for count in range(out.room.width // _USUAL_WEIGHT_WIDTH, 0, -1):
            text = formulas.digits.vector(values, count)
            if out.fits(text, []):
                return out.row(label, text)
        return out.row(label, "...")

    if shape.count > rows and not shape.single:
        return out.each([(j, 0) for j in range(len(weights))], whole_neuron, rows)
    return out.each(formulas.slots, one_weight, rows)


def _without_ones(term: Term) -> Term:
    """With any factor of 1 left out, to save room: `0.5 + 1·0.2·1` becomes `0.5 + 0.2`."""
    if not term.sign or term.sign == "dot":
        return term
    parts = [_without_ones(part) for part in term.parts]
    if term.sign == "·":
        factors = [part for part in parts if part.sign or part.value != 1]
        if len(factors) <= 1:
            return factors[0] if factors else parts[0]
    return Term(term.value, term.sign, parts)


def _new_weight(entry: Entry, i: int) -> Value:
    """Weight i, whether the entry wrote it alone or its whole row."""
    weight: Value = entry.term.value[i] if entry.cell.place is None else entry.term.value
    return weight


def _changes(entry: Entry, i: int) -> bool:
    return bool(_new_weight(entry, i) != entry.old[i])


def _with_batch(step: Step) -> list[Entry]:
    """When a batch is applied, the last change that was held back is written inside it.

    The two entries `held = held + change` and `w = w + held` become `w = w + (held + change)`.
    """
    last_held = {entry.cell: entry for entry in step.working if entry.cell.name == "held"}
    if not last_held or step.working[-1].cell.name != "w":
        return list(step.working)

    def spelt_out(term: Term) -> Term:
        if term.cell in last_held:
            return last_held[term.cell].term
        if not term.sign:
            return term
        return Term(term.value, term.sign, [spelt_out(part) for part in term.parts])

    entries = []
    for entry in step.working:
        if entry.cell.name == "w":
            entries.append(entry._replace(term=spelt_out(entry.term)))
        elif entry is not last_held.get(entry.cell):
            entries.append(entry)
    return entries


class Updating:
    def __init__(self, out: Equations, step: Step) -> None:
        self._out = out
        self._step = step
        self._write = Expressions(out.formulas)
        self._problem = out.formulas.problem
        self._words = out.formulas.words
        rule = self._problem.rule
        self._entries = [
            entry
            for entry in _with_batch(step)
            if rule.quantities[entry.cell.name].each == "weight" and self._places(entry)
        ]
        if not (self._problem.shape.single or rule.smooth):
            self._entries = [entry for entry in self._entries if self._changes_any(entry)]

    def _places(self, entry: Entry) -> Sequence[int]:
        """The indices, in its neuron's row, of the weights that it wrote."""
        places = self._out.formulas.places(self._problem.shape.widths[entry.cell.neuron or 0])
        if self._problem.rule.frozen_bias:
            places = [i for i in places if i != 0]
        if entry.cell.place is None:
            return places
        return [entry.cell.place] if entry.cell.place in places else []

    def _changes_any(self, entry: Entry) -> bool:
        return any(_changes(entry, i) for i in self._places(entry))

    def lines(self, rows: int) -> list[Line]:
        """With fewer than `ALL` rows it is for the screen, which leaves out what tells nothing."""
        rule = self._problem.rule
        step = self._step
        nothing_to_see = rows < ALL and rule.mistake_driven and not step.updated
        if not self._entries or nothing_to_see:
            return self._unchanged(rows)
        if rule.moves and step.pattern and self._problem.shape.count > FEW_WEIGHTS:
            # It stores a pattern in a large matrix, so only the rule and the result are shown.
            lines = self._rule_lines(self._entries[0])
            room = min(rows - len(lines), len(step.after))
            return lines + weight_rows(self._out, step.after, room)
        lines = []
        for _, same_formula in groupby(self._entries, self._name_and_formula):
            entries = list(same_formula)
            lines += self._rule_lines(entries[0])
            slots = [(entry, i) for entry in entries for i in self._places(entry)]
            lines += self._weight_lines(slots, rows, used=len(lines))
        return lines[: max(2, rows)]

    def _unchanged(self, rows: int) -> list[Line]:
        """Says so, unless it would say the same at every step."""
        rule = self._problem.rule
        step = self._step
        many_weights = self._problem.shape.count > FEW_WEIGHTS
        if not step.pattern and many_weights and self._problem.stores:
            return []
        if rows >= ALL and not (step.pattern and rule.learns):
            return []
        reason = self._why_unchanged()
        if self._out.formulas.dialect.typeset:
            return reason  # On paper, the weights are just above.
        return reason + weight_rows(self._out, step.after, rows - len(reason))

    def _weight_lines(self, slots: list[Slot], rows: int, used: int) -> list[Line]:
        """A line for each. If they would not fit, those that do not change are left out."""
        brief = rows < ALL and self._problem.rule.smooth
        note: list[Line] = []
        if brief and used + len(slots) > rows:  # If there is a winner, it comes first.
            slots = sorted(slots, key=lambda slot: slot[0].cell.neuron != self._step.winner)
        if brief and not self._problem.shape.single:
            changing = list(islice(filter(self._changes_visibly, slots), rows))
            if len(changing) < min(rows, len(slots)):
                note = [[(self._words("working.still", count=len(slots) - len(changing)), "dim")]]
                slots = changing
        elif used + len(slots) > rows:
            slots = [slot for slot in slots if _changes(*slot)] or slots
        write = partial(self._weight, brief=brief)
        return self._out.each(slots, write, rows - used - len(note)) + note

    def _changes_visibly(self, slot: Slot) -> bool:
        """Does it change, in the decimals that are shown?"""
        entry, i = slot
        decimals = self._out.formulas.digits.places
        return bool(round(_new_weight(entry, i), decimals) != round(entry.old[i], decimals))

    def weight(self, neuron: int, index: int) -> list[Line]:
        """The working of one weight."""
        if self._problem.rule.frozen_bias and index == 0:
            return [[(self._words("working.frozen"), "good")]]
        lines: list[Line] = []
        for entry in self._entries:
            if entry.cell.neuron == neuron and index in self._places(entry):
                lines += self._weight(entry, index)
        return lines or self._why_unchanged()

    def _name_and_formula(self, entry: Entry) -> tuple[str, str]:
        return entry.cell.name, self._write.rule(entry.term, entry.cell.place)

    def _reason(
        self, key: str, reasons: tuple[Term, ...], role: str, place: int | None = None
    ) -> list[Line]:
        condition = self._write.condition(reasons, place=place)
        numbers = self._write.condition(reasons, numbers=True)
        text = self._words(key, condition=condition, numbers=numbers)
        return wrap(text, self._out.room.width, role)

    def _why_unchanged(self) -> list[Line]:
        step = self._step
        if self._problem.rule.mistake_driven and not step.mistake:
            return [[(self._words("working.no_change"), "good")]]
        if step.unmet and self._problem.shape.single and not step.updated:
            return self._reason("working.unmet", step.unmet, "good")
        return [[(self._words("working.zero_change"), "good")]]

    def _rule_lines(self, entry: Entry) -> list[Line]:
        """The rule in symbols, after the reason why it applies."""
        name, formula = self._name_and_formula(entry)
        label = self._words("term.new_w") if name == "w" else self._write.name(Cell(name))
        tail: Line = []
        if name == "held" and not self._step.ends_epoch:
            tail = [("  " + self._words("working.batch"), "dim")]
        lines = self._out.row(label, formula, tail)
        if self._problem.rule.mistake_driven or not entry.reasons:
            return lines
        if self_evident(entry.reasons):
            is_on_a_line_above = all(
                test.parts[0].cell in self._step.values for test in entry.reasons
            )
            if is_on_a_line_above:
                return lines
            return self._reason("working.met_plainly", entry.reasons, "note") + lines
        return self._reason("working.met", entry.reasons, "note", entry.cell.place) + lines

    def _weight(self, entry: Entry, index: int, brief: bool = False) -> list[Line]:
        out = self._out
        cell = entry.cell._replace(place=index)
        term = entry.term[index] if entry.cell.place is None else entry.term
        result = self._write.shown(cell, term.value)
        changed = cell.name == "w" and _changes(entry, index)
        role = "changed" if changed else ""
        sign = "="
        if term.sign:
            numbers, rounded = self._write.numbers(_without_ones(term) if brief else term, result)
            numbers = unbroken(numbers)
            tail = out.equals(result, rounded, role)
        else:
            numbers = ""
            text, rounded = result
            sign = out.formulas.digits.sign(rounded)
            tail = [(out.formulas.dialect.number(text), role)]
        if changed and not self._problem.rule.smooth:
            tail += self._changed_mark(numbers, tail)
        return out.row(self._write.name(cell), numbers, tail, sign)

    def _changed_mark(self, numbers: str, tail: Line) -> Line:
        """A word that points out a changed weight, or else an arrow, if either fits."""
        for text in ("  " + self._words("working.changed"), " <"):
            mark = [(text, "changed")]
            if self._out.fits(numbers, tail + mark):
                return mark
        return []
