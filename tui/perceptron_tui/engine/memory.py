"""What a rule keeps from step to step, and how a rule is set up from that."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeAlias, cast

import numpy as np

from perceptron_tui.engine.data.patterns import ratio
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.data.whole_matrix import WholeMatrix, whole_of
from perceptron_tui.engine.functions import Array
from perceptron_tui.engine.rounding import Doubles, SummedInOrder
from perceptron_tui.engine.rules.learner import Learner
from perceptron_tui.engine.settings.records.record import Record

Memory: TypeAlias = Mapping[str, tuple[Any, ...]]
"""Each kept quantity's values. The weights are a row for each neuron, hidden ones first."""


class WeightsAndMore(tuple[Any, ...]):
    """The weights of a rule that answers from more than its weights, with all else that it keeps.
    So whatever is given them to score or to draw has the rule's whole state."""

    others: Memory

    def __eq__(self, other: object) -> bool:
        return super().__eq__(other) and self.others == getattr(other, "others", self.others)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__


def with_others(weights: Weights, others: Memory) -> Weights:
    if not others:
        return weights
    whole = WeightsAndMore(weights)
    whole.others = others
    return whole


def others_of(weights: Weights) -> Memory:
    return getattr(weights, "others", {})


def memory_with(weights: Weights) -> Memory:
    return {**others_of(weights), "w": weights}


class Snapshot(Memory):
    """A memory as training left it. Arrays become tuples of true numbers only when asked for."""

    def __init__(
        self,
        record: Record,
        arrays: dict[str, Any],
        units: Mapping[str, int] | None = None,
    ) -> None:
        """`arrays` has one for each layer, which nothing will change. With `units`, their values
        are whole multiples of 1/unit."""
        self._record = record
        self.arrays = arrays
        self.units = units or {}
        self._made: dict[str, list[tuple[Any, ...]]] = {name: [] for name in arrays}
        """Each quantity's true values, once they have been asked for."""

    def share_what_is_unchanged(self, earlier: "Snapshot") -> None:
        """All through recall the weights stay as they are, and need be made only once."""
        for name, layers in self.arrays.items():
            if self.units == earlier.units and layers == earlier.arrays[name]:
                self.arrays[name] = earlier.arrays[name]
                self._made[name] = earlier._made[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.arrays)

    def __len__(self) -> int:
        return len(self.arrays)

    def __contains__(self, name: object) -> bool:
        return name in self.arrays

    def __getitem__(self, name: str) -> tuple[Any, ...]:
        made = self._made[name]
        if not made:
            made.append(self._true_values(name))
        if name == "w" and self._record.predicts_in_own_way:
            others = {other: self[other] for other in self if other != "w"}
            return with_others(made[0], others)
        return made[0]

    def _true_values(self, name: str) -> tuple[Any, ...]:
        if isinstance(self.arrays[name][0], WholeMatrix):
            return cast(Weights, self.arrays[name][0])
        unit = self.units.get(name)
        divide: Any = ratio if self._record.is_bundled else Fraction

        def true(values: Sequence[Any]) -> tuple[Any, ...]:
            is_as_it_is = unit is None or (unit == 1 and self._record.is_bundled)
            if is_as_it_is:
                return tuple(values)
            numbers = {value: divide(value, unit) for value in set(values)}
            return tuple([numbers[value] for value in values])

        layers = [as_list(array) for array in self.arrays[name]]
        if self._record.quantities[name].each != "weight":
            return true(layers[-1])
        no_bias = () if self._record.has_constant_input else (0,)
        return tuple([no_bias + true(row) for rows in layers for row in rows])


def as_list(values: Any) -> Any:
    return values.tolist() if isinstance(values, np.ndarray) else values


def weights_in_doubles(memory: Memory) -> Array:
    """Of a rule with one layer. It is quicker than going through fractions."""
    if isinstance(memory, Snapshot):
        unit = memory.units.get("w", 1)
        return np.array([[w / unit for w in row] for row in as_list(memory.arrays["w"][0])], float)
    return np.array(memory["w"], float)


def new_learner(record: Record, memory: Memory, in_order: bool = True) -> Learner:
    """The rule as it stands with this memory, in which whatever is missing is as it starts.

    Unless `in_order`, products of doubles are added up in whichever order is quickest.
    """
    learner: Learner = record.learner()
    learner.hidden = [record.hidden_layer() for _ in record.task.shape.hidden]
    dtype = object if record.exact else float
    shape = record.task.shape
    for k, layer in enumerate(learner.layers):
        first, stop = shape.layers[k : k + 2]
        width = shape.widths[first] if record.has_constant_input else shape.widths[first] - 1
        shapes = {"once": (1,), "neuron": (stop - first,), "weight": (stop - first, width)}
        attributes = vars(layer)
        attributes.update(record.equipment[k])
        for name, kind in record.quantities.items():
            if name in record.kept and (name in memory or name in record.start):
                array = _layers_part(record, memory, name, k)
            elif name != "held" or record.batch:
                array = np.zeros(shapes[kind.each], dtype)
                if not record.is_bundled:
                    array = as_numbers(record, array)
            else:
                continue
            attributes[name] = array
        if in_order and not record.exact:
            layer.w = layer.w.view(SummedInOrder)
    return learner


def _layers_part(record: Record, memory: Memory, name: str, k: int) -> Array:
    if isinstance(memory, Snapshot) and memory.units.get(name, 1) == 1:
        values = memory.arrays[name][k if record.quantities[name].each == "weight" else -1]
    else:
        values = memory[name] if name in memory else record.start[name]
        if record.quantities[name].each == "weight" and not isinstance(values, WholeMatrix):
            values = values[slice(*record.task.shape.layers[k : k + 2])]
            if not record.has_constant_input:
                values = [row[1:] for row in values]
    return values.exact() if isinstance(values, WholeMatrix) else as_numbers(record, values)


def as_numbers(record: Record, values: Any) -> Array:
    """A new array, in the rule's arithmetic."""
    if not record.exact:
        doubles = np.array(values, float)
        return doubles if record.is_bundled else doubles.view(Doubles)
    array = np.array(values, object)
    if not record.is_bundled:
        flat = array.reshape(-1)
        for i, value in enumerate(flat):
            if isinstance(value, int | np.integer | np.bool_):
                flat[i] = record.number(int(value))
    return array


def remember(record: Record, learner: Learner) -> Snapshot:
    arrays = {}
    for name in record.kept:
        layers = learner.layers if record.quantities[name].each == "weight" else [learner]
        values = [getattr(layer, name) for layer in layers]
        arrays[name] = [whole_of(array) or np.array(array, ndmin=1) for array in values]
    return Snapshot(record, arrays)
