"""Takes a rule through one step, and notes each thing that it writes as a line of the working."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.functions import Array, Real
from perceptron_tui.engine.memory import as_numbers
from perceptron_tui.engine.rounding import by_hand
from perceptron_tui.engine.rules.learner import Learner
from perceptron_tui.engine.settings.records.record import Record
from perceptron_tui.engine.tracing.arrays import WHOLE, Key, Operators, Traced
from perceptron_tui.engine.tracing.spelling import At, ElementsDiffer, Force, Speller, broadcast
from perceptron_tui.engine.tracing.tape import Slot, Tape
from perceptron_tui.engine.tracing.terms import Cell, Entry, Term

Adopt = Callable[[Cell, Term], Real]
"""Given what is about to be written in a cell, returns the value to go on with."""


class Watcher(Tape):
    def __init__(
        self,
        record: Record,
        learner: Learner,
        adopt: Adopt | None = None,
        force: Force | None = None,
    ) -> None:
        super().__init__(record, learner)
        self._adopt = adopt
        self._speller = Speller(record.has_constant_input, force)
        self._written: set[Cell] = set()
        self.new_weights: Weights | None = None
        """A student's, to go on from in place of those that the rule writes."""
        self.picks_unseen = False
        """The rule has picked neurons in a way that no formula states, as with `argmax`."""
        self.entries: list[Entry] = []
        self.values: dict[Cell, Real] = {}
        """All that was written, but for the weights."""

    @property
    def reasons(self) -> list[Term]:
        """The comparisons since the last entry."""
        return self._speller.reasons

    def working(self) -> tuple[Entry, ...]:
        """A rule works a layer at a time. By hand, a neuron's output is worked out right after its
        net, and its δ right after its error."""
        if self.record.task.shape.single:
            return tuple(self.entries)
        followers: dict[Cell, list[Entry]] = {}
        leaders = []
        for entry in self.entries:
            if (leader := self._leader(entry)) and leader in followers:
                followers[leader].append(entry)
            else:
                leaders.append(entry)
                followers[entry.cell] = []
        return tuple(each for entry in leaders for each in (entry, *followers.pop(entry.cell, ())))

    def _leader(self, entry: Entry) -> Cell | None:
        name, neuron, _ = entry.cell
        if name == "delta":
            return Cell("error", neuron)
        is_hidden = neuron is not None and neuron < self.record.task.shape.first_output
        if name != "output" or not (is_hidden or self.record.smooth):
            return None
        read = {cell for term in (entry.term, *entry.reasons) for cell in term.cells()}
        return read.pop() if read == {Cell("net", neuron)} else None

    # What the rule is given

    def inputs(self, x: Array) -> Traced:
        x = self._adopted(x, [Cell("x", None, i) for i in range(len(x))] if self._adopt else [])
        return Traced(self, "input", (), x)

    def targets(self, target: Array) -> Traced:
        first = len(self.record.task.shape.widths) - len(target)
        target = self._adopted(target, [Cell("target", first + k) for k in range(len(target))])
        return Traced(self, "target", (), target, first)

    def _adopted(self, values: Array, cells: list[Cell]) -> Array:
        if not self._adopt:
            return values
        pairs = zip(cells, values.tolist(), strict=True)
        adopted = [self._adopt(cell, Term(value)) for cell, value in pairs]
        return as_numbers(self.record, adopted).view(type(values))

    # What the rule does

    def holds(self, test: Traced) -> bool:
        return self._speller.holds(test, (0,) * test.ndim)

    def picked_by(self, array: Traced) -> Any:
        self._note_picking(array)
        return array.value

    def _note_picking(self, index: Traced) -> None:
        """Picking the `winner`, or any other quantity, has a line of its own in the working."""
        if index.operation != "read" or index.shape:
            self.picks_unseen = True

    def rounded(self, array: Traced, places: int) -> Traced:
        return Traced(self, "by hand", (array,), by_hand(array.value, places), places)

    def unexplained(self, function: Callable[..., Any], operands: Sequence[Any]) -> Any:
        return Traced(self, "constant", (), function(*map(_untraced, operands)))

    def summary(self, method: Callable[..., Any], operands: Sequence[Any]) -> Any:
        """It runs on the real learner, whose kept quantities it may change."""
        kept = [slot for slot in self.slots.values() if slot.kind.kept and slot.name != "w"]
        for slot in kept:
            slot.value = slot.value.copy()
        value = method(self.real_layers[-1], *map(_untraced, operands))
        for slot in kept:
            slot.store.current = slot.read()
        return Traced(self, "summary", (), value, method.__name__)

    def written(self, slot: Slot, keys: tuple[Key, ...], places: Array, array: Traced) -> Any:
        if slot.kind.silent:
            return array.value
        for index in (part for key in keys for part in key if isinstance(part, Traced)):
            self._note_picking(index)
        self._speller.is_writing_weights = slot.name == "w"
        if slot.kind.each == "weight":
            self._note_weights(slot, places, array)
            if self.new_weights and slot.name == "w":
                rows = self.new_weights[slot.first_neuron :][: len(slot.value)]
                return as_numbers(self.record, rows).reshape(-1)[places]
            return array.value
        values = np.empty(places.shape, object)
        before = self.reasons.copy()
        for at in np.ndindex(places.shape) if places.ndim != 1 else zip(range(len(places))):
            self.reasons[:] = before
            values[at] = self._note_value(slot, int(places[at]), array, places.shape, at)
        if slot.name not in self.record.unshown:
            self.reasons.clear()
        if not (self.record.is_bundled or slot.kind.names):
            values = as_numbers(self.record, values)
        return values if values.shape else values.item()

    def after_write(self, slot: Slot, keys: tuple[Key, ...], array: Traced) -> Traced:
        """A quantity that is not shown stands for its own formula."""
        is_spelt_out = slot.name in self.record.unshown and not (slot.kind.silent or slot.kind.kept)
        return array if is_spelt_out and not keys and array.shape else slot.read()

    def _note_value(
        self, slot: Slot, place: int, array: Traced, shape: tuple[int, ...], at: At
    ) -> Real:
        neuron = slot.first_neuron + place if slot.kind.each == "neuron" else None
        cell = Cell(slot.name, neuron)
        if cell in self._written:
            raise Fault("learner_twice", name=slot.name)
        self._written.add(cell)
        term = self._speller.term(array, broadcast(array.shape, shape, at))
        if slot.kind.names:  # People count from 1.
            term = Term(int(term.value) + 1, term.sign, term.parts, term.cell)
        value = term.value
        if slot.name not in self.record.unshown:
            self._note(cell, term)
            value = self._adopt(cell, term) if self._adopt else value
        self.values[cell] = value
        if not slot.kind.names:
            return value
        shape_of = self.record.task.shape
        count = len(shape_of.slots) if slot.kind.names == "weight" else shape_of.outputs
        return (int(value) - 1) % count

    def _note_weights(self, slot: Slot, places: Array, array: Traced) -> None:
        """A line for each whole row that has one formula, and else for each weight."""
        width = slot.value.shape[1]
        before = self.reasons.copy()
        count = len(self.entries)
        self._speller.drops_zeros = True
        for row in np.ndindex(places.shape[:-1]) if places.ndim != 2 else zip(range(len(places))):
            self.reasons[:] = before
            line = places[row]
            is_whole_row = line.shape == (width,) and line[-1] - line[0] == width - 1
            if not (
                is_whole_row and self._note_row(slot, int(line[0]) // width, array, places, row)
            ):
                for at in np.ndindex(line.shape):
                    self.reasons[:] = before
                    neuron, place = divmod(int(line[at]), width)
                    term = self._speller.term(array, broadcast(array.shape, places.shape, row + at))
                    self._note_change(slot, neuron, place, term)
        self._speller.drops_zeros = False
        if len(self.entries) > count:
            self.reasons.clear()

    def _note_row(self, slot: Slot, neuron: int, array: Traced, places: Array, row: At) -> bool:
        try:
            term = self._speller.term(array, broadcast(array.shape, places.shape, (*row, WHOLE)))
        except ElementsDiffer:
            return False
        if not term.is_vector or term.sign == "list":
            return False
        self._note_change(slot, neuron, None, term)
        return True

    def _note_change(self, slot: Slot, neuron: int, place: int | None, term: Term) -> None:
        no_bias = [] if self.record.has_constant_input else [0]
        cell = Cell(slot.name, slot.first_neuron + neuron, place and place + len(no_bias))
        if term.cell != cell:  # Otherwise the rule has chosen to leave it as it is.
            self._note(cell, term, no_bias + slot.value[neuron].tolist())

    def _note(self, cell: Cell, term: Term, old: Sequence[Real] = ()) -> None:
        """Its reasons are the comparisons that are not about another neuron or weight."""
        reasons = [
            reason
            for reason in self.reasons
            if (cell.neuron is None or _is_only_about(cell.neuron, reason))
            and (cell.place is None or reason.place in (cell.place, None))
        ]
        self.entries.append(Entry(cell, term, tuple(reasons), tuple(old)))


def _is_only_about(neuron: int, reason: Term) -> bool:
    return all(cell.neuron in (neuron, None) for cell in reason.cells())


def _untraced(value: Any) -> Any:
    return value.now().value if isinstance(value, Operators) else value
