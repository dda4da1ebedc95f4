"""Spells a recorded step as Python source: plain loops over single numbers.

The source holds only indices and operations. Every number and array is in `state`, a tuple, so one
compiled function serves every run of the same shape. For the perceptron, it is much like this:

    def step(state, p):
        inputs, targets, w, rate, lower, high, low = state
        net = 0
        for i in range(61):
            net += w[0, i] * inputs[p, i]
        error = targets[p, 0] - (high if net >= lower else low)
        if rate * error:
            for i in range(61):
                w[0, i] += rate * error * inputs[p, i]
        return error != 0, error != 0, 0
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from perceptron_tui.engine.fast.recording import CannotSpell, Quantity, Recording, Write
from perceptron_tui.engine.fast.units import aligned_operands
from perceptron_tui.engine.functions import LARGEST_POWER
from perceptron_tui.engine.tracing.arrays import Key, Traced
from perceptron_tui.engine.tracing.spelling import broadcast

Shape = tuple[int, ...]
Index = int | str
At = tuple[Index, ...]
Element = Callable[[At], str]
"""Spells an array's element, given its indices."""

FORMS = {
    "+": "({0} + {1})", "-": "({0} - {1})", "·": "({0} * {1})", "/": "({0} / {1})",
    "//": "({0} // {1})", "mod": "({0} % {1})", "^": "({0} * {0})",
    "neg": "(-{0})", "abs": "abs({0})",
    "<": "({0} < {1})", "≤": "({0} <= {1})", "=": "({0} == {1})",
    "≥": "({0} >= {1})", ">": "({0} > {1})", "≠": "({0} != {1})",
    "and": "(({0} != 0) & ({1} != 0))", "or": "(({0} != 0) | ({1} != 0))", "not": "({0} == 0)",
    "where": "({1} if {0} else {2})",
    "max": "({1} if {1} > {0} else {0})", "min": "({1} if {1} < {0} else {0})",
    "exp": f"exp({{0}} if {{0}} < {LARGEST_POWER} else {LARGEST_POWER})",
    "log": "log({0})", "sqrt": "sqrt({0})", "tanh": "tanh({0})",
}  # fmt: skip
"""Of the operations that go element by element."""


class Dialect(NamedTuple):
    for_numba: bool
    """Otherwise it is for Python's lists."""
    unrolled: int
    """A loop of up to so many rounds is written out, and so short a vector is kept in variables."""
    exact: bool
    in_order: bool
    """A net is added up from its first input, and the bias last."""
    checked: bool
    """A step's loss is infinite if it has written too large a value in a kept quantity."""
    watched: Collection[str]
    """If there are any of these quantities, a step is an update when it changes one."""
    counted: int = 0
    """If there are so many patterns, each one's mistakes are counted, in steps of finite loss."""


class Argument(NamedTuple):
    """One item of `state`."""

    kind: str
    """A `quantity`, its `limit`, a `number`, a `multiplier`, `room` for an array, or `counts`."""
    of: Any


class Source:
    """A function for each recording, all of which take the same `state`."""

    def __init__(self, recordings: Mapping[str, Recording], dialect: Dialect) -> None:
        self.dialect = dialect
        self.arguments: dict[str, Argument] = {}
        """After the inputs and the targets, by name."""
        bodies = {name: _Function(self, tape).lines for name, tape in recordings.items()}
        unpack = f"    {', '.join(['inputs', 'targets', *self.arguments])} = state"
        self.text = "\n".join(
            line
            for name, body in bodies.items()
            for line in (f"def {name}(state, p):", unpack, *body)
        )

    def argument(self, kind: str, of: Any) -> str:
        name = f"{kind}{len(self.arguments)}"
        self.arguments[name] = Argument(kind, of)
        return name

    def shared(self, kind: str, quantity: Quantity) -> str:
        """A user's name for a quantity never goes into the source."""
        for name, argument in self.arguments.items():
            if argument.kind == kind and argument.of == quantity:
                return name
        return self.argument(kind, quantity)


class _Function:
    """Vectors and single numbers are worked out where the rule makes them. A matrix is not stored:
    its elements are spelt out inside whatever uses them."""

    def __init__(self, source: Source, recording: Recording) -> None:
        self._source = source
        self._dialect = source.dialect
        self._kept = recording.record.kept
        self._depth = 1
        self._numbers = count()
        self._elements: dict[int, Element] = {}
        self.lines: list[str] = []

        self._line("changed = too_large = False")
        if not self._dialect.for_numba and any(_is(e, "input") for e in recording.events):
            self._line("x, target = inputs[p], targets[p]")
        self._before = self._copies_to_compare(recording)
        last_use = _last_uses(recording)
        for time, event in enumerate(recording.events):
            if isinstance(event, Write):
                self._write(event)
            elif id(event) in last_use:
                later = recording.events[time : last_use[id(event)]]
                self._elements[id(event)] = self._made(event, _is_overwritten(event, later))
        for quantity, (shape, before) in self._before.items():
            now = self._in_array(self._source.shared("quantity", quantity))
            for at in self._every(shape):
                self._line(f"changed |= {now(at)} != {before(at)}")
        self._return([self._at(result, (0,) * result.ndim) for result in recording.results])

    def _copies_to_compare(self, recording: Recording) -> dict[Quantity, tuple[Shape, Element]]:
        """A second write may undo the first, so then only the step's end shows a change."""
        writes = [event for event in recording.events if isinstance(event, Write)]
        copies = {}
        for (quantity, shape), times in Counter(write[:2] for write in writes).items():
            if times > 1 and quantity[1] in self._dialect.watched:
                now = self._in_array(self._source.shared("quantity", quantity))
                copies[quantity] = (shape, self._stored(shape, now))
        return copies

    def _return(self, results: list[str]) -> None:
        if len(results) == 3:
            mistake, updated, loss = results
            updated = "changed" if self._dialect.watched else f"{updated} != 0"
            if self._dialect.checked:
                loss = f"(inf if too_large else {loss} + 0.0)"
            mistake = f"{mistake} != 0"
            if self._dialect.counted:
                mistake = updated = self._variable(f"{mistake} and {loss} < inf")
                with self._block(f"if {mistake}"):
                    self._line(f"{self._source.argument('counts', self._dialect.counted)}[p] += 1")
            results = [mistake, updated, loss]
        else:
            results.append("too_large")
        self._line(f"return {', '.join(results)},")

    # Lines and loops

    def _line(self, text: str) -> None:
        self.lines.append("    " * self._depth + text)

    def _variable(self, value: str) -> str:
        name = f"v{next(self._numbers)}"
        self._line(f"{name} = {value}")
        return name

    @contextmanager
    def _block(self, head: str) -> Iterator[None]:
        self._line(f"{head}:")
        self._depth += 1
        yield
        self._depth -= 1

    def _each(self, length: int, first: int = 0) -> Iterator[Index]:
        """The lines that are written meanwhile are inside the loop."""
        if length <= self._dialect.unrolled:
            yield from range(first, length)
        else:
            name = f"i{next(self._numbers)}"
            with self._block(f"for {name} in range({first}, {length})"):
                yield name

    def _every(self, shape: Sequence[int]) -> Iterator[At]:
        if not shape:
            yield ()
            return
        for i in self._each(shape[0]):
            for rest in self._every(shape[1:]):
                yield (i, *rest)

    def _in_array(self, name: str) -> Element:
        joint = ", " if self._dialect.for_numba else "]["
        return lambda at: f"{name}[{joint.join(map(str, at))}]"

    def _stored(self, shape: tuple[int, ...], element: Element) -> Element:
        if not shape:
            name = self._variable(element(()))
            return lambda at: name
        if len(shape) == 1 and shape[0] <= self._dialect.unrolled:
            names = [self._variable(element((i,))) for i in range(shape[0])]
            return lambda at: _picked(names, at[0])
        stored = self._in_array(self._source.argument("room", shape))
        for at in self._every(shape):
            self._line(f"{stored(at)} = {element(at)}")
        return stored

    # Arrays

    def _at(self, array: Traced, at: At) -> str:
        return self._elements[id(array)](at)

    def _operand(self, operand: Traced, array: Traced) -> Element:
        """In the unit that `array` needs it in."""
        if not (self._dialect.exact and any(operand is each for each in aligned_operands(array))):
            return lambda at: self._at(operand, at)
        multiplier = self._source.argument("multiplier", (operand, array))
        return lambda at: f"({self._at(operand, at)} * {multiplier})"

    def _made(self, array: Traced, is_overwritten: bool) -> Element:
        if array.ndim > 2:
            raise CannotSpell
        if array.operation in ("with_bias", "list"):
            return self._joined(array)
        element = self._element(array)
        if _is_spelt_out(array) and not is_overwritten:
            return element
        return self._stored(array.shape, element)

    def _element(self, array: Traced) -> Element:
        operation, operands = array.operation, array.operands
        if operation in ("constant", "setting"):
            name = self._source.argument("number", array)
            return self._in_array(name) if array.shape else lambda at: name
        if operation in ("input", "target"):
            if self._dialect.for_numba:
                return lambda at: f"{operation}s[p, {at[0]}]"
            return self._in_array("x" if operation == "input" else "target")
        if operation == "turn":
            return lambda at: "p"
        if operation == "read":
            slot = array.detail.slot
            return self._in_array(self._source.shared("quantity", (slot.layer, slot.name)))
        if operation == "part of":
            whole = operands[0]
            return lambda at: self._at(whole, self._indexed(whole.shape, [array.detail], at))
        if operation == "outer":
            return lambda at: f"({self._at(operands[0], at[:1])} * {self._at(operands[1], at[1:])})"
        if operation == "@":
            return lambda at: self._product(array, at)
        if operation.endswith(" of"):
            return lambda at: self._reduced(array, at)
        if operation not in FORMS or not _means_the_same_in_loops(array):
            raise CannotSpell
        parts = [(self._operand(each, array), each.shape) for each in operands]
        return lambda at: FORMS[operation].format(
            *[element(broadcast(shape, array.shape, at)) for element, shape in parts]
        )

    def _joined(self, array: Traced) -> Element:
        """A vector that is made of single numbers and shorter vectors."""
        if array.ndim != 1:
            raise CannotSpell
        parts = [(self._operand(part, array), part.shape) for part in array.operands]
        if array.shape[0] <= self._dialect.unrolled:
            values = [element(at) for element, shape in parts for at in np.ndindex(shape)]
            return self._stored(array.shape, lambda at: _picked(values, at[0]))
        stored = self._in_array(self._source.argument("room", array.shape))
        start = 0
        for element, shape in parts:
            for at in self._every(shape):
                self._line(f"{stored((_sum(start, 1, at[0]) if at else start,))} = {element(at)}")
            start += shape[0] if shape else 1
        return stored

    def _indexed(self, shape: tuple[int, ...], keys: Sequence[Key], at: At) -> At:
        """Where in an array of this shape is element `at` of what some indexing picks."""
        if len(keys) > 1:
            inner_shape = np.empty(shape, bool)[tuple(_plain(part) for part in keys[0])].shape
            return self._indexed(shape, keys[:1], self._indexed(inner_shape, keys[1:], at))
        indices: list[Index] = []
        rest = list(at)
        for part in keys[0] if keys else ():
            if part is None:
                rest.pop(0)
            elif isinstance(part, slice) and not any(map(_is_traced, (part.start, part.stop))):
                start, _, stride = part.indices(shape[len(indices)])
                indices.append(_sum(start, stride, rest.pop(0)))
            elif isinstance(part, Traced) and not part.shape and type(part.value) is int:
                indices.append(f"int({self._at(part, ())})")
            elif type(part) is int:
                indices.append(part % shape[len(indices)])
            else:
                raise CannotSpell
        return (*indices, *rest)

    def _product(self, array: Traced, at: At) -> str:
        left, right = array.operands
        length = right.shape[0]

        def term(i: Index) -> str:
            a = self._at(left, (at[0], i) if left.ndim == 2 else (i,))
            return f"{a} * {self._at(right, (i, at[-1]) if right.ndim == 2 else (i,))}"

        bias_last = self._dialect.in_order and right.ndim == 1 and not self._dialect.exact
        if length <= self._dialect.unrolled:
            order = [*range(1, length), 0] if bias_last else range(length)
            return " + ".join(map(term, order))
        total = self._variable("0" if self._dialect.exact else "0.0")
        for i in self._each(length, first=1 if bias_last else 0):
            self._line(f"{total} += {term(i)}")
        return f"{total} + {term(0)}" if bias_last else total

    def _reduced(self, array: Traced, at: At) -> str:
        (whole,) = array.operands
        axis, operation = array.detail, array.operation.removesuffix(" of")
        if axis is None and operation.startswith("arg"):
            raise CannotSpell
        shape = whole.shape if axis is None else whole.shape[axis : axis + 1]

        def element(i: At) -> str:
            return self._at(whole, i if axis is None else (*at[:axis], *i, *at[axis:]))

        if operation in ("sum", "any", "all"):
            zero = "0" if self._dialect.exact else "0.0"
            total = self._variable({"sum": zero, "any": "False", "all": "True"}[operation])
            form = {"sum": "{} += {}", "any": "{} |= {} != 0", "all": "{} &= {} != 0"}[operation]
            for i in self._every(shape):
                self._line(form.format(total, element(i)))
            return total
        best = self._variable(element((0,) * len(shape)))
        index = self._variable("0")
        for i in self._every(shape):
            with self._block(f"if {element(i)} {'>' if 'max' in operation else '<'} {best}"):
                self._line(f"{best}, {index} = {element(i)}, {i[0]}")
        return index if operation.startswith("arg") else best

    # Writing

    def _write(self, write: Write) -> None:
        array = write.array
        shape = np.empty(write.shape, bool)
        for key in write.keys:
            shape = shape[tuple(_plain(part) for part in key)]
        if _is_increment(write):
            self._increment(write)
            return
        element = self._in_unit_of(write, array)
        if _reads_elsewhere(write):
            element = self._stored(array.shape, element)
        for at in self._every(shape.shape):
            place = self._indexed(write.shape, write.keys, at)
            self._set(write, place, element(broadcast(array.shape, shape.shape, at)))

    def _in_unit_of(self, write: Write, array: Traced) -> Element:
        if not self._dialect.exact:
            return lambda at: self._at(array, at)
        multiplier = self._source.argument("multiplier", (array, write))
        return lambda at: f"({self._at(array, at)} * {multiplier})"

    def _increment(self, write: Write) -> None:
        """w += change, passing over each row in which the change has a factor of 0."""
        current, change = write.array.operands
        element = self._in_unit_of(write, change)
        factors = list(_row_factors(change))
        for j in self._each(write.shape[0]):
            usual = self._elements.copy()
            names = []
            for factor in factors:  # In variables, they are known not to change inside the loop.
                names.append(self._variable(self._at(factor, (j, 0)[: factor.ndim])))
                self._elements[id(factor)] = _with_variable(usual[id(factor)], j, names[-1])
            with self._block(f"if {' and '.join(names) or True}"):
                for k in self._each(write.shape[1]):
                    value = f"{self._at(current, (j, k))} {write.array.operation} {element((j, k))}"
                    self._set(write, (j, k), value)
            self._elements = usual

    def _set(self, write: Write, at: At, value: str) -> None:
        place = self._in_array(self._source.shared("quantity", write.quantity))(at)
        name = write.quantity[1]
        is_checked = self._dialect.checked and name in self._kept
        is_watched = name in self._dialect.watched and write.quantity not in self._before
        if is_checked or is_watched:
            value = self._variable(value)
        if is_watched:
            self._line(f"changed |= {value} != {place}")
        if is_checked:
            limit = self._source.shared("limit", write.quantity)
            self._line(f"too_large |= not abs({value}) <= {limit}")
        self._line(f"{place} = {value}")


def _with_variable(element: Element, row: Index, name: str) -> Element:
    return lambda at: name if at[:1] in ((), (row,)) else element(at)


def _is(event: Traced | Write, operation: str) -> bool:
    return isinstance(event, Traced) and event.operation == operation


def _is_traced(value: object) -> bool:
    return isinstance(value, Traced)


def _plain(part: Any) -> Any:
    return part.value if isinstance(part, Traced) else part


def _picked(names: Sequence[str], index: Index) -> str:
    return names[index] if isinstance(index, int) else f"({', '.join(names)},)[{index}]"


def _sum(start: int, stride: int, index: Index) -> Index:
    if isinstance(index, int):
        return start + stride * index
    return index if (start, stride) == (0, 1) else f"({start} + {stride} * {index})"


def _means_the_same_in_loops(array: Traced) -> bool:
    kinds = [np.asarray(operand.value).dtype.kind for operand in array.operands]
    if array.operation == "^":
        power = array.operands[1]
        return power.operation == "constant" and not power.shape and power.value == 2
    if array.operation in ("and", "or", "not"):  # On whole numbers, NumPy's are bit by bit.
        return set(kinds) == {"b"}
    return array.operation != "+" or kinds != ["b", "b"]  # For NumPy, True + True is True.


def _is_spelt_out(array: Traced) -> bool:
    """Inside whatever uses it, and so perhaps long after it was made."""
    if not array.operands or array.operation == "part of":
        return True
    return array.ndim == 2 and (array.operation == "outer" or array.operation in FORMS)


def _last_uses(recording: Recording) -> dict[int, int]:
    """For each array that is needed, the last event at which its elements are read."""
    end = len(recording.events)
    last_use = {id(result): end for result in recording.results}
    for time in reversed(range(end)):
        event = recording.events[time]
        if isinstance(event, Write):
            indices = [part for key in event.keys for part in key if _is_traced(part)]
            used, when = [event.array, *indices], time
        elif id(event) in last_use:
            used = list(event.operands)
            when = last_use[id(event)] if _is_spelt_out(event) else time
        else:
            continue
        for operand in used:
            last_use[id(operand)] = max(when, last_use.get(id(operand), 0))
    return last_use


def _reads(array: Traced, quantity: Quantity) -> bool:
    return _is(array, "read") and (array.detail.slot.layer, array.detail.slot.name) == quantity


def _is_overwritten(array: Traced, later: Sequence[Traced | Write]) -> bool:
    """Is it a quantity that is written to, before the last use of what it holds now?"""
    return any(isinstance(event, Write) and _reads(array, event.quantity) for event in later)


def _reads_elsewhere(write: Write) -> bool:
    """Might an element's new value come from another element, which is already written?"""

    def reaches(array: Traced, is_moved: bool) -> bool:
        if _reads(array, write.quantity):
            return is_moved
        is_moved = is_moved or array.operation == "part of"
        return _is_spelt_out(array) and any(reaches(each, is_moved) for each in array.operands)

    return reaches(write.array, bool(write.keys))


def _is_increment(write: Write) -> bool:
    array = write.array
    if write.keys or array.ndim != 2 or array.operation not in ("+", "-"):
        return False
    current, change = array.operands
    is_plain = change.shape == current.shape and not _reads_elsewhere(write)
    return is_plain and _reads(current, write.quantity) and current.detail.writes == write.number


def _row_factors(change: Traced) -> Iterator[Traced]:
    """Those of a product that are the same all along a row."""
    if change.operation == "outer":
        yield change.operands[0]
    elif change.operation == "·":
        for factor in change.operands:
            if factor.shape in ((), (change.shape[0], 1)):
                yield factor
            elif factor.shape == change.shape:
                yield from _row_factors(factor)
