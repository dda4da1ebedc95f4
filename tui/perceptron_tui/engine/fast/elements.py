"""Spells each array of a recorded step: what to write for its element at any indices."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from perceptron_tui.engine.fast.lifetimes import is_inlined, is_reduction
from perceptron_tui.engine.fast.recording import CannotSpell, Write
from perceptron_tui.engine.fast.units import aligned_operands, is_whole
from perceptron_tui.engine.fast.writer import At, Element, Index, Shape, Writer, picked
from perceptron_tui.engine.functions import LARGEST_POWER
from perceptron_tui.engine.tracing.arrays import Key, Traced
from perceptron_tui.engine.tracing.spelling import broadcast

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


class Elements:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._dialect = writer.dialect
        self.of: dict[int, Element] = {}
        """For each array that has been added, by its `id`."""
        self._whole: set[int] = set()

    def add(self, array: Traced, is_overwritten: bool) -> None:
        """Writes the lines that work it out, unless it can be inlined."""
        if array.ndim > 2:
            raise CannotSpell
        if self._dialect.exact and is_whole(array, self._whole):
            self._whole.add(id(array))
        if array.operation in ("with_bias", "list"):
            element = self._store_joined(array)
        elif array.operation == "@":
            element = self._writer.store(array.shape, partial(self._write_product, array))
        elif is_reduction(array):
            element = self._writer.store(array.shape, partial(self._write_reduction, array))
        elif is_inlined(array) and not is_overwritten:
            element = self._expression(array)
        else:
            element = self._writer.store(array.shape, self._expression(array))
        self.of[id(array)] = element

    # Expressions. These write no line.

    def at(self, array: Traced, at: At) -> str:
        return self.of[id(array)](at)

    def _expression(self, array: Traced) -> Element:
        operation, operands = array.operation, array.operands
        if _is_literal(array):
            number = self._dialect.number_type(array.value)
            return lambda at: f"({number})"
        if operation in ("constant", "setting"):
            name = self._writer.argument("number", array)
            return self._writer.in_array(name) if array.shape else lambda at: name
        if operation in ("input", "target"):
            if self._dialect.for_numba:
                return lambda at: f"{operation}s[p, {at[0]}]"
            return self._writer.in_array("x" if operation == "input" else "target")
        if operation == "turn":
            return lambda at: "p"
        if operation == "read":
            slot = array.detail.slot
            return self._writer.in_quantity((slot.layer, slot.name))
        if operation == "part of":
            whole = operands[0]
            return lambda at: self.at(whole, self.indexed(whole.shape, [array.detail], at))
        if operation == "outer":
            return lambda at: f"({self.at(operands[0], at[:1])} * {self.at(operands[1], at[1:])})"
        if operation not in FORMS or not _means_the_same_in_loops(array):
            raise CannotSpell
        parts = [(self._operand(each, array), each.shape) for each in operands]
        return lambda at: FORMS[operation].format(
            *[element(broadcast(shape, array.shape, at)) for element, shape in parts]
        )

    def _operand(self, operand: Traced, array: Traced) -> Element:
        """An operand of `array`, ready to be added to the others or compared with them."""
        if any(operand is each for each in aligned_operands(array)):
            return self.in_unit_of(array, operand)
        return partial(self.at, operand)

    def in_unit_of(self, user: Traced | Write, array: Traced) -> Element:
        """`array`, in the unit that the sum, comparison or write that uses it needs.

        An exact run holds a fraction as its numerator. The denominator is its array's *unit*: 3/10
        is 3 in a unit of 10, and 1/4 is 1 in a unit of 4. To add them, a *multiplier* brings each
        to a unit of 20, and `3 * 2 + 1 * 5` gives 11, for 11/20. Doubles have no units.
        """
        if not self._dialect.exact or self._needs_no_multiplier(user, array):
            return partial(self.at, array)
        multiplier = self._writer.argument("multiplier", (array, user))
        return lambda at: f"({self.at(array, at)} * {multiplier})"

    def _needs_no_multiplier(self, user: Traced | Write, array: Traced) -> bool:
        """0 is 0 in any unit. And beside whole numbers, an array's own unit is the common one."""
        if _is_literal(array) and array.value == 0:
            return True
        if isinstance(user, Write):
            return False
        others = [each for each in aligned_operands(user) if each is not array]
        return all(id(each) in self._whole for each in others)

    def indexed(self, shape: Shape, keys: Sequence[Key], at: At) -> At:
        """Where in an array of this shape is element `at` of what some indexing picks."""
        if len(keys) > 1:
            inner_shape = shape_of_part(shape, keys[:1])
            return self.indexed(shape, keys[:1], self.indexed(inner_shape, keys[1:], at))
        indices: list[Index] = []
        rest = list(at)
        for part in keys[0] if keys else ():
            if part is None:
                rest.pop(0)
            elif isinstance(part, slice) and not _has_traced_end(part):
                start, _, stride = part.indices(shape[len(indices)])
                indices.append(_offset(start, stride, rest.pop(0)))
            elif isinstance(part, Traced) and not part.shape and type(part.value) is int:
                indices.append(f"int({self.at(part, ())})")
            elif type(part) is int:
                indices.append(part % shape[len(indices)])
            else:
                raise CannotSpell
        return (*indices, *rest)

    # Arrays that need lines of their own

    def _store_joined(self, array: Traced) -> Element:
        """A vector that is made of single numbers and shorter vectors."""
        if array.ndim != 1:
            raise CannotSpell
        parts = [(self._operand(part, array), part.shape) for part in array.operands]
        if array.shape[0] <= self._dialect.unrolled:
            values = [element(at) for element, shape in parts for at in np.ndindex(shape)]
            return self._writer.store(array.shape, lambda at: picked(values, at[0]))
        stored = self._writer.in_array(self._writer.argument("room", array.shape))
        start = 0
        for element, shape in parts:
            for at in self._writer.every(shape):
                index = _offset(start, 1, at[0]) if at else start
                self._writer.line(f"{stored((index,))} = {element(at)}")
            start += shape[0] if shape else 1
        return stored

    def _write_product(self, array: Traced, at: At) -> str:
        """Writes the loop for one element of `left @ right`, if it is long. Returns the sum."""
        left, right = array.operands
        length = right.shape[0]

        def term(i: Index) -> str:
            a = self.at(left, (at[0], i) if left.ndim == 2 else (i,))
            return f"{a} * {self.at(right, (i, at[-1]) if right.ndim == 2 else (i,))}"

        bias_last = self._dialect.in_order and right.ndim == 1 and not self._dialect.exact
        if length <= self._dialect.unrolled:
            order = [*range(1, length), 0] if bias_last else range(length)
            return " + ".join(map(term, order))
        total = self._writer.variable("0" if self._dialect.exact else "0.0")
        for i in self._writer.each(length, first=1 if bias_last else 0):
            self._writer.line(f"{total} += {term(i)}")
        return f"{total} + {term(0)}" if bias_last else total

    def _write_reduction(self, array: Traced, at: At) -> str:
        """Writes the loop for one element of a `sum`, `max` or the like. Returns its variable."""
        (whole,) = array.operands
        axis, operation = array.detail, array.operation.removesuffix(" of")
        if axis is None and operation.startswith("arg"):
            raise CannotSpell
        shape = whole.shape if axis is None else whole.shape[axis : axis + 1]

        def element(i: At) -> str:
            return self.at(whole, i if axis is None else (*at[:axis], *i, *at[axis:]))

        if operation in ("sum", "any", "all"):
            zero = "0" if self._dialect.exact else "0.0"
            total = self._writer.variable({"sum": zero, "any": "False", "all": "True"}[operation])
            form = {"sum": "{} += {}", "any": "{} |= {} != 0", "all": "{} &= {} != 0"}[operation]
            for i in self._writer.every(shape):
                self._writer.line(form.format(total, element(i)))
            return total
        best = self._writer.variable(element((0,) * len(shape)))
        index = self._writer.variable("0")
        for i in self._writer.every(shape):
            with self._writer.block(f"if {element(i)} {'>' if 'max' in operation else '<'} {best}"):
                self._writer.line(f"{best}, {index} = {element(i)}, {i[0]}")
        return index if operation.startswith("arg") else best


def _is_literal(array: Traced) -> bool:
    """Such as an output of 1. Written into the source, it lets Numba simplify the step."""
    return array.operation == "constant" and not array.shape and array.value in (-1, 0, 1, 2)


def _has_traced_end(part: slice) -> bool:
    return isinstance(part.start, Traced) or isinstance(part.stop, Traced)


def shape_of_part(shape: Shape, keys: Sequence[Key]) -> Shape:
    """Of what is left when an array of this shape is indexed by each key in turn."""
    array = np.empty(shape, bool)
    for key in keys:
        plain: list[Any] = [part.value if isinstance(part, Traced) else part for part in key]
        array = array[tuple(plain)]
    return array.shape


def _offset(start: int, stride: int, index: Index) -> Index:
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
