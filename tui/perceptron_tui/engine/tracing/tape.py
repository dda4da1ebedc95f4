"""Runs a rule on traced arrays: it gives the rule its quantities, and is told what is written."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from math import prod
from typing import Any, NamedTuple

import numpy as np

from perceptron_tui.engine.declarations import Quantity
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.functions import Array
from perceptron_tui.engine.rules.learner import Learner
from perceptron_tui.engine.settings.records.record import Record
from perceptron_tui.engine.tracing.arrays import Key, Reference, Traced, plain_key, traced


class Read(NamedTuple):
    """The `detail` of an array that was read from a quantity."""

    slot: "Slot"
    writes: int
    """How many writes the quantity had had."""
    is_whole: bool


class Slot:
    """One layer's array of one quantity."""

    def __init__(self, tape: "Tape", layer: int, name: str) -> None:
        self.tape = tape
        self.layer = layer
        self.name = name
        self.kind: Quantity = tape.record.quantities[name]
        self.first_neuron = tape.record.task.shape.layers[layer]
        self.is_whole = self.kind.kept
        """Every element has a value that this step may read."""
        self.writes: list[Array] = []
        """The flat indices that each write went to."""
        self.store = _Store(self, self.read())

    @property
    def value(self) -> Any:
        """It is kept in the real learner, where a summary can read it."""
        return getattr(self.tape.real_layers[self.layer], self.name)

    @value.setter
    def value(self, value: Any) -> None:
        setattr(self.tape.real_layers[self.layer], self.name, value)

    def read(self) -> Traced:
        return Traced(
            self.tape, "read", (), self.value, Read(self, len(self.writes), self.is_whole)
        )


class _Store:
    """What a quantity's references share, until the rule assigns it a new array."""

    def __init__(self, slot: Slot, current: Traced) -> None:
        self.slot = slot
        self.current = current
        self._replaced: list[Array | None] = []
        """For each write, the flat indices that were assigned; none if it was in place."""

    def time(self) -> int:
        return len(self._replaced)

    def write(self, keys: tuple[Key, ...], array: Traced, in_place: bool) -> None:
        slot = self.slot
        if slot.store is not self:
            raise Fault("learner_stale", name=slot.name)
        self.current = slot.tape.write(slot, keys, array)
        self._replaced.append(None if in_place else slot.writes[-1])

    def refuse_if_replaced(self, reference: Reference) -> None:
        """After `old = w[j]` and `w[j] = new`, NumPy's `old` is the new row. Nobody means that."""
        later = [places for places in self._replaced[reference.born :] if places is not None]
        if later:
            viewed = flat_indices(self.current.shape, reference.keys)
            if any(np.isin(viewed, places).all() for places in later):
                raise Fault("learner_stale", name=self.slot.name)


@lru_cache(maxsize=64)
def _numbered(shape: tuple[int, ...]) -> Array:
    return np.arange(prod(shape)).reshape(shape)


def flat_indices(shape: tuple[int, ...], keys: Sequence[Key]) -> Array:
    """Which elements of an array some indexing picks, counted row by row."""
    places = _numbered(shape)
    for key in keys:
        places = np.asarray(places[plain_key(key)])
    return places


class Tape:
    """A subclass says what becomes of each write, and of each `if`."""

    def __init__(self, record: Record, learner: Learner) -> None:
        """`learner` is given the values that are written."""
        self.record = record
        self.exact = record.exact
        self.masks: dict[int, tuple[Traced, Any]] = {}
        self.real_layers = learner.layers
        self.slots: dict[tuple[int, str], Slot] = {}
        *hidden, self.learner = [self._stand_in(k) for k in range(len(self.real_layers))]
        vars(self.learner)["hidden"] = hidden

    def _stand_in(self, k: int) -> Any:
        """For a layer. Its quantities are properties, which come here."""
        record = self.record
        layer: Any = object.__new__(
            _traced_class(self.real_layers[k].__class__, *record.quantities)
        )
        attributes = vars(layer)
        for name, value in record.equipment[k].items():
            if name == "rate" or name in record.settings:
                value = Traced(self, "setting", (), value, name)
            elif isinstance(value, np.ndarray):
                value = Traced(self, "constant", (), value)
            attributes[name] = value
        attributes["_tape"] = self
        attributes["_layer"] = k
        return layer

    def slot(self, layer: int, name: str) -> Slot:
        if (slot := self.slots.get((layer, name))) is None:
            slot = self.slots[layer, name] = Slot(self, layer, name)
        return slot

    def get(self, layer: int, name: str) -> Any:
        store = self.slot(layer, name).store
        return Reference(store) if store.current.shape else store.current

    def assign(self, layer: int, name: str, value: Any) -> None:
        slot = self.slot(layer, name)
        if not (isinstance(value, Reference) and value.store is slot.store and not value.keys):
            slot.store = _Store(slot, self.write(slot, (), traced(self, value), assigned=True))

    def note(self, name: str, array: Traced) -> Traced:
        self.assign(len(self.real_layers) - 1, name, array)
        return self.slot(len(self.real_layers) - 1, name).store.current

    def write(
        self, slot: Slot, keys: tuple[Key, ...], array: Traced, assigned: bool = False
    ) -> Traced:
        """Returns the whole quantity, as it is from now on."""
        old = slot.value
        # A quantity with just one value becomes a plain number, if it is assigned one.
        is_number = assigned and slot.kind.each == "once" and not (array.shape or slot.kind.kept)
        shape = () if is_number else getattr(old, "shape", ())
        places = flat_indices(shape, keys)
        if array.shape != places.shape and not _fits(array.shape, places.shape):
            raise Fault("learner_shape")
        if slot.name in self.record.rounding:
            array = self.rounded(array, self.record.rounding[slot.name])
        values = self.written(slot, keys, places, array)
        slot.writes.append(places)
        slot.is_whole = slot.is_whole or not keys
        if shape:
            new = old.copy()  # Arrays that were read from it keep their values.
            if keys:
                new.reshape(-1)[places] = values
            else:
                new[...] = values
            values = new
        slot.value = values
        return self.after_write(slot, keys, array)

    def close(self) -> None:
        """Its arrays refer to it and it to them, which would leave each step to the collector."""
        for slot in self.slots.values():
            vars(slot).clear()
        vars(self).clear()

    # For a subclass

    def made(self, array: Traced) -> None:
        """Told of every array."""

    def written(self, slot: Slot, keys: tuple[Key, ...], places: Array, array: Traced) -> Any:
        """Told of a write before it is made. Returns the values to write."""
        raise NotImplementedError

    def after_write(self, slot: Slot, keys: tuple[Key, ...], array: Traced) -> Traced:
        raise NotImplementedError

    def rounded(self, array: Traced, places: int) -> Traced:
        raise NotImplementedError

    def holds(self, test: Traced) -> bool:
        """For an `if`."""
        raise NotImplementedError

    def picked_by(self, array: Traced) -> Any:
        """Its plain value, by which the rule picks some neurons or weights."""
        raise NotImplementedError

    def unexplained(self, function: Callable[..., Any], operands: Sequence[Any]) -> Any:
        raise NotImplementedError

    def summary(self, method: Callable[..., Any], operands: Sequence[Any]) -> Any:
        raise NotImplementedError


def _fits(shape: tuple[int, ...], wanted: tuple[int, ...]) -> bool:
    """By NumPy's broadcasting."""
    pairs = zip(shape[::-1], (*wanted[::-1], 1, 1), strict=False)
    return all(length in (1, room) for length, room in pairs)


@cache
def _traced_class(kind: type, *quantities: str) -> type:
    def quantity(name: str) -> property:
        return property(lambda layer: layer._tape.get(layer._layer, name))

    def summary(method: Callable[..., Any]) -> Callable[..., Any]:
        return lambda layer, *operands: layer._tape.summary(method, operands)

    def assign(layer: Any, name: str, value: Any) -> None:
        if name not in quantities:
            raise Fault("learner_state", name=name)
        layer._tape.assign(layer._layer, name, value)

    members: dict[str, Any] = {name: quantity(name) for name in quantities}
    for name in dir(kind):
        if hasattr(getattr(kind, name), "is_summary"):
            members[name] = summary(getattr(kind, name))
    return type(kind.__name__, (kind,), members | {"__setattr__": assign})
