"""Spells a recorded step as Python source: plain loops over single numbers.

The source holds only indices, operations and the rule's small whole numbers. Every other number and
array is in `state`, a tuple, so one compiled function serves every run of the same shape.
For the perceptron, it is much like this:

    def step(state, p):
        inputs, targets, w, rate = state
        net = 0
        for i in range(61):
            net += w[0, i] * inputs[p, i]
        error = targets[p, 0] - (1 if net >= 0 else 0)
        if rate * error:
            for i in range(61):
                w[0, i] += rate * error * inputs[p, i]
        return error != 0, error != 0, 0

A recording is a list of events: the arrays that the rule made, and its writes. They are spelt in
order. Take `net = w @ x`, for one neuron, in doubles and for Numba. It is three events:

1. `x`, an "input". No line is written. `Elements.add` only keeps its `Element`, a function from
   indices to text, which for `("i",)` gives `"inputs[p, i]"`.
2. `w`, a "read". Again there is no line. For `(0, "i")` its `Element` gives `"w[0, i]"`.
3. Their "@". This one is stored, so its lines are written now, from the text of those two:

       v0 = 0.0
       for i in range(0, 61):
           v0 += w[0, i] * inputs[p, i]
       v2 = v0

   Its own `Element` gives `"v2"`, and that is all that later events see of it.

So lines are written when an event is reached, and never by calling an `Element`. (In the real
source, `w` and `i` have numbered names, such as `quantity1` and `i1`.)

`elements.py` spells the arrays, and this module the writes. `lifetimes.py` says which arrays must
be stored, and `writer.py` holds the lines.
"""

from collections import Counter
from collections.abc import Mapping

from perceptron_tui.engine.fast import lifetimes
from perceptron_tui.engine.fast.elements import Elements, shape_of_part
from perceptron_tui.engine.fast.recording import Quantity, Recording, Write
from perceptron_tui.engine.fast.writer import Argument, At, Dialect, Element, Index, Shape, Writer
from perceptron_tui.engine.tracing.arrays import Traced
from perceptron_tui.engine.tracing.spelling import broadcast


class Source:
    """A function for each recording, all of which take the same `state`."""

    def __init__(self, recordings: Mapping[str, Recording], dialect: Dialect) -> None:
        self.dialect = dialect
        self.arguments: dict[str, Argument] = {}
        """After the inputs and the targets, by name."""
        bodies = {
            name: _Function(recording, Writer(dialect, self.arguments)).spell()
            for name, recording in recordings.items()
        }
        unpack = f"    {', '.join(['inputs', 'targets', *self.arguments])} = state"
        self.text = "\n".join(
            line
            for name, body in bodies.items()
            for line in (f"def {name}(state, p):", unpack, *body)
        )


class _Function:
    def __init__(self, recording: Recording, writer: Writer) -> None:
        self._recording = recording
        self._writer = writer
        self._dialect = writer.dialect
        self._elements = Elements(writer)
        self._copies: dict[Quantity, tuple[Shape, Element]] = {}
        """Of the watched quantities that are written more than once, as the step found them."""

    def spell(self) -> list[str]:
        """The lines of its body."""
        self._begin()
        self._copy_what_is_written_twice()
        self._spell_events()
        self._compare_with_copies()
        self._return()
        return self._writer.lines

    def _begin(self) -> None:
        self._writer.line("changed = too_large = False")
        arrays = [event for event in self._recording.events if isinstance(event, Traced)]
        if not self._dialect.for_numba and any(array.operation == "input" for array in arrays):
            self._writer.line("x, target = inputs[p], targets[p]")

    def _copy_what_is_written_twice(self) -> None:
        """A second write may undo the first, so then only the step's end shows a change."""
        writes = [event for event in self._recording.events if isinstance(event, Write)]
        for (quantity, shape), times in Counter(write[:2] for write in writes).items():
            if times > 1 and quantity[1] in self._dialect.watched:
                copy = self._writer.store(shape, self._writer.in_quantity(quantity))
                self._copies[quantity] = (shape, copy)

    def _spell_events(self) -> None:
        events = self._recording.events
        last_use = lifetimes.last_uses(self._recording)
        for time, event in enumerate(events):
            if isinstance(event, Write):
                self._write(event)
            elif id(event) in last_use:  # Or else nothing needs it.
                while_needed = events[time : last_use[id(event)]]
                self._elements.add(event, lifetimes.is_overwritten(event, while_needed))

    def _compare_with_copies(self) -> None:
        for quantity, (shape, before) in self._copies.items():
            now = self._writer.in_quantity(quantity)
            for at in self._writer.every(shape):
                self._writer.line(f"changed |= {now(at)} != {before(at)}")

    def _return(self) -> None:
        results = [self._elements.at(each, (0,) * each.ndim) for each in self._recording.results]
        if len(results) == 3:  # It has presented a pattern.
            mistake, updated, loss = results
            updated = "changed" if self._dialect.watched else f"{updated} != 0"
            if self._dialect.checked:
                loss = f"(inf if too_large else {loss} + 0.0)"
            mistake = f"{mistake} != 0"
            if self._dialect.counted:
                mistake = updated = self._writer.variable(f"({mistake}) & ({loss} < inf)")
                counts = self._writer.argument("counts", self._dialect.counted)
                self._writer.line(f"{counts}[p] += {mistake}")
            results = [mistake, updated, loss]
        else:
            results.append("too_large")
        if self._dialect.for_numba:
            # Numba counts references to each array, at several times the cost of a small step. It
            # leaves that out if they are all last used in one place.
            self._writer.line(f"last_use = {', '.join(self._writer.arrays())}")
        self._writer.line(f"return {', '.join(results)},")

    # Writing

    def _write(self, write: Write) -> None:
        array = write.array
        shape = shape_of_part(write.shape, write.keys)
        if lifetimes.is_increment(write):
            self._increment(write)
            return
        element = self._elements.in_unit_of(write, array)
        if lifetimes.reads_elsewhere(write):
            element = self._writer.store(array.shape, element)
        for at in self._writer.every(shape):
            place = self._elements.indexed(write.shape, write.keys, at)
            self._set(write, place, element(broadcast(array.shape, shape, at)))

    def _increment(self, write: Write) -> None:
        """w += change, passing over each row in which the change has a factor of 0."""
        current, change = write.array.operands
        element = self._elements.in_unit_of(write, change)
        factors = list(lifetimes.row_factors(change))
        for j in self._writer.each(write.shape[0]):
            usual = self._elements.of.copy()
            names = []
            for factor in factors:  # In variables, they are known not to change inside the loop.
                value = self._elements.at(factor, (j, 0)[: factor.ndim])
                names.append(self._writer.variable(value))
                self._elements.of[id(factor)] = _with_variable(usual[id(factor)], j, names[-1])
            with self._writer.block(f"if {' and '.join(names) or True}"):
                for k in self._writer.each(write.shape[1]):
                    old = self._elements.at(current, (j, k))
                    self._set(write, (j, k), f"{old} {write.array.operation} {element((j, k))}")
            self._elements.of = usual

    def _set(self, write: Write, at: At, value: str) -> None:
        place = self._writer.in_quantity(write.quantity)(at)
        name = write.quantity[1]
        is_checked = self._dialect.checked and name in self._recording.record.kept
        is_watched = name in self._dialect.watched and write.quantity not in self._copies
        if is_checked or is_watched:
            value = self._writer.variable(value)
        if is_watched:
            self._writer.line(f"changed |= {value} != {place}")
        if is_checked:
            limit = self._writer.shared("limit", write.quantity)
            self._writer.line(f"too_large |= not abs({value}) <= {limit}")
        self._writer.line(f"{place} = {value}")


def _with_variable(element: Element, row: Index, name: str) -> Element:
    """The same, but read from the variable `name` in this row."""
    return lambda at: name if at[:1] in ((), (row,)) else element(at)
