"""Exact need not be slow: each array of a step is held in whole multiples of some 1/unit.

A product's unit is the product of its operands' units. Before two arrays are added or compared,
each is multiplied up to a unit that they have in common. So a step needs no fraction.
"""

from collections.abc import Container, Iterable, Iterator, Mapping
from fractions import Fraction
from math import lcm, prod
from typing import Any

import numpy as np

from perceptron_tui.engine.fast.recording import CannotSpell, Recording, Write
from perceptron_tui.engine.tracing.arrays import COMPARISONS, Traced

PRODUCTS = ("·", "outer", "@")
ALIGNED = ("+", "-", "max", "min", "with_bias", "list", "where", *COMPARISONS)
"""Their operands must have one unit; but not the test of a `where`."""
SAME_UNIT = ("neg", "abs", "part of", "sum of", "max of", "min of")
COUNTS = ("and", "or", "not", "any of", "all of", "argmax of", "argmin of", "turn")
"""Truth values and indices, whose unit is 1."""
ROUNDS = 4


def denominator(values: Any) -> int:
    """The least that makes a number, or each number of an array, whole."""
    if isinstance(values, np.ndarray) and values.dtype != object:
        if values.dtype.kind == "f":
            raise CannotSpell
        return 1
    flat = list(values.flat) if isinstance(values, np.ndarray) else [values]
    if not all(isinstance(value, int | Fraction) for value in flat):
        raise CannotSpell  # A double makes the run inexact from there on.
    return lcm(*{value.denominator for value in flat})


def aligned_operands(array: Traced) -> tuple[Traced, ...]:
    if array.operation not in ALIGNED:
        return ()
    return array.operands[1:] if array.operation == "where" else array.operands


def is_whole(array: Traced, known: Container[int]) -> bool:
    """Is its unit 1 in every run? `known` has the `id` of each earlier array whose unit is."""
    operation = array.operation
    if operation == "constant":
        return denominator(array.value) == 1
    if operation in (*COUNTS, *COMPARISONS, "target"):
        return True
    if operation in (*ALIGNED, *PRODUCTS, *SAME_UNIT):
        return all(id(each) in known for each in aligned_operands(array) or array.operands)
    return False


def events_of(recordings: Mapping[str, Recording]) -> Iterator[Traced | Write]:
    for recording in recordings.values():
        yield from recording.events


class Units:
    def __init__(
        self,
        recordings: Mapping[str, Recording],
        numbers: Mapping[str, Any],
        input_unit: int,
        kept: Mapping[str, int],
    ) -> None:
        """`numbers` are the rate and the settings. `kept` has the least unit of each quantity."""
        self._events = list(events_of(recordings))
        self._numbers = numbers
        self._input_unit = input_unit
        self.of_quantity = dict(kept)
        self.of: dict[int, int] = {}
        """By the array's `id`, as is `common`: the unit that its operands are brought to."""
        self.common: dict[int, int] = {}
        # A quantity's unit must suit whatever is written in it, which may depend on that unit.
        for _ in range(ROUNDS):
            if not self._widen():
                return
        raise CannotSpell  # Its denominators grow at every step.

    def _widen(self) -> bool:
        """Goes through the step. Did some quantity need a larger unit?"""
        widened = False
        for event in self._events:
            if isinstance(event, Write):
                name = event.quantity[1]
                unit = lcm(self.of_quantity.get(name, 1), self.of[id(event.array)])
                widened = widened or unit != self.of_quantity.get(name, 1)
                self.of_quantity[name] = unit
            else:
                self.of[id(event)] = self._unit(event)
        return widened

    def _unit(self, array: Traced) -> int:
        operation = array.operation
        if operation in ALIGNED:
            common = lcm(*[self.of[id(operand)] for operand in aligned_operands(array)])
            self.common[id(array)] = common
            return 1 if operation in COMPARISONS else common
        if operation in PRODUCTS:
            return prod([self.of[id(operand)] for operand in array.operands])
        if operation == "read":
            return self.of_quantity.get(array.detail.slot.name, 1)
        if operation == "constant":
            return denominator(array.value)
        if operation == "setting":
            return denominator(self._numbers[array.detail])
        if operation == "input":
            return self._input_unit
        if operation in SAME_UNIT:
            return self.of[id(array.operands[0])]
        if operation == "^" and array.operands[1].operation == "constant":
            return self.of[id(array.operands[0])] ** 2  # Only squares are spelt.
        if operation in (*COUNTS, "target"):
            return 1
        raise CannotSpell

    def largest_safe(self, largest_input: float, largest_whole: int) -> float:
        """How large the kept quantities may be, with no whole number in a step being too large."""
        least, most = -64, 62  # Its power of two is found by halving this range.
        while most - least > 1:
            middle = (least + most) // 2
            if self._largest_whole(2.0**middle, largest_input) < largest_whole:
                least = middle
            else:
                most = middle
        is_safe = self._largest_whole(2.0**least, largest_input) < largest_whole
        return 2.0**least if is_safe else 0.0

    def _largest_whole(self, largest_kept: float, largest_input: float) -> float:
        largest = 0.0
        sizes: dict[int, float] = {}
        """The most that each array's values can be, in true numbers."""
        written: dict[Any, float] = {}
        for event in self._events:
            if isinstance(event, Write):
                size = sizes[id(event.array)]
                key = (event.array.tape, event.quantity[1])
                written[key] = max(size, written.get(key, 0))
                scaled: Iterable[float] = [size * self.of_quantity[event.quantity[1]]]
            else:
                if event.operation == "read":
                    key = (event.tape, event.detail.slot.name)
                    size = max(largest_kept, written.get(key, 0))
                else:
                    size = self._size(event, sizes, largest_input)
                sizes[id(event)] = size
                common = self.common.get(id(event), 0)
                operands = [max(sizes[id(each)], 1) * common for each in aligned_operands(event)]
                scaled = [size * self.of[id(event)], *operands]
            largest = max(largest, *scaled)
        return largest

    def _size(self, array: Traced, sizes: Mapping[int, float], largest_input: float) -> float:
        operation = array.operation
        operands = [sizes[id(operand)] for operand in array.operands]
        if operation == "constant":
            return float(np.max(np.abs(np.asarray(array.value, float))))
        if operation == "setting":
            return abs(float(self._numbers[array.detail]))
        if operation == "input":
            return largest_input
        if operation in ("argmax of", "argmin of", "turn"):
            return 1e6  # No layer has so many neurons.
        if operation in (*COUNTS, *COMPARISONS, "target"):
            return 1
        if operation in ("+", "-"):
            return sum(operands)
        if operation == "@":
            return array.operands[1].shape[0] * prod(operands)
        if operation in PRODUCTS:
            return prod(operands)
        if operation == "^":
            return operands[0] ** 2
        if operation == "sum of":
            return operands[0] * prod(array.operands[0].shape)
        return operands[0] if operation == "part of" else max(operands)
