"""Watches what a rule writes, if it is a user's own or its numbers are to be rounded."""

from functools import cache
from math import inf
from typing import Any

import numpy as np

from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.memory import as_numbers
from perceptron_tui.engine.rounding import SummedInOrder, by_hand
from perceptron_tui.engine.rules.learner import Learner
from perceptron_tui.engine.settings.records.record import Record

MOST_BITS = 12_000
"""In a weight's denominator. A rule that multiplies weights together doubles them at each step."""
WILD = 10**60
"""A weight this large has diverged."""


def guarded(record: Record, learner: Learner) -> Learner:
    """The same learner, which from now on has each assignment checked."""
    for layer in learner.layers:
        layer.__class__ = _guarded_class(layer.__class__)
        vars(layer)["_record"] = record
        for name in record.rounding.keys() & vars(layer).keys():
            vars(layer)[name] = _rounding_view(getattr(layer, name), record.rounding[name])
    return learner


@cache
def _guarded_class(kind: type) -> type:
    return type(kind.__name__, (kind,), {"__setattr__": _checked_assignment})


def _checked_assignment(layer: Any, name: str, value: Any) -> None:
    record: Record = layer._record
    if name not in record.quantities:
        # Steps are replayed from what is kept, so anything else that changed would be lost.
        raise Fault("learner_state", name=name)
    kind = record.quantities[name]
    if not (record.is_bundled or kind.names):
        value = _like(getattr(layer, name), as_numbers(record, value), kind.each)
    if name in record.rounding:
        places = record.rounding[name]
        value = _rounding_view(by_hand(np.asarray(value), places), places)
    vars(layer)[name] = value


def _like(old: Any, new: Any, each: str) -> Any:
    """Of the shape and class of the array that it replaces, unless it has columns of patterns."""
    if new.shape == old.shape:
        return new.view(SummedInOrder) if isinstance(old, SummedInOrder) else new
    if each == "weight":
        raise Fault("learner_shape")
    return np.full_like(old, new.item()) if new.size == 1 and old.ndim == 1 else new


class _Rounding(np.ndarray[Any, Any]):
    """Rounds an element that is written in it."""

    places: int | None = None

    def __array_finalize__(self, source: Any) -> None:
        """A row of it rounds too. A copy does not."""
        is_view = self.base is not None and np.may_share_memory(self, source)
        self.places = getattr(source, "places", None) if is_view else None

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(index, value if self.places is None else by_hand(value, self.places))

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array[()] if return_scalar else array


class _RoundingDoubles(_Rounding, SummedInOrder):
    __array_wrap__ = SummedInOrder.__array_wrap__


def _rounding_view(array: Any, places: int) -> Any:
    view = array.view(_RoundingDoubles if array.dtype == float else _Rounding)
    view.places = places
    return view


def round_weights(record: Record, learner: Learner) -> None:
    """Those too that the step has not written, such as given ones with more decimals."""
    if "w" in record.rounding:
        for layer in learner.layers:
            layer.w[:] = by_hand(layer.w, record.rounding["w"])


def has_diverged(record: Record, learner: Learner) -> bool:
    """Also refuses exact weights that have grown too long to work with."""
    for layer in learner.layers:
        if record.exact:
            longest = max(getattr(w, "denominator", 1).bit_length() for w in layer.w.flat)
            if longest > MOST_BITS:
                raise Fault("learner_digits")
        largest = abs(layer.w).max()
        if not largest < inf:
            raise Fault("learner_infinite")
        if largest >= WILD:
            return True
    return False
