"""The working as data: each number, with the sum that made it. `render/working/` sets it out."""

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from perceptron_tui.engine.functions import LARGEST_POWER, Real, clip

OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": operator.add, "-": operator.sub, "·": operator.mul, "/": operator.truediv,
    "^": operator.pow, "neg": operator.neg, "abs": abs, "round": round,
    "floor": math.floor, "mod": operator.mod, "clip": clip, "max": max, "min": min,
    "exp": lambda power: math.exp(min(power, LARGEST_POWER)),
    "sqrt": math.sqrt, "log": math.log, "tanh": math.tanh,
    "<": operator.lt, "≤": operator.le, "=": operator.eq,
    "≥": operator.ge, ">": operator.gt, "≠": operator.ne,
}  # fmt: skip
"""What each sign of a term does to single numbers."""
OPPOSITE = {"<": "≥", "≤": ">", "=": "≠", "≥": "<", ">": "≤", "≠": "="}
OLD = "old "
"""Starts the name of a value that is read after it was replaced."""
NEW = "new "
"""Starts the name of a weight that another quantity is worked out from, once it has changed."""


class Cell(NamedTuple):
    """Where a value is written: a quantity, `x`, `target` or a setting."""

    name: str
    neuron: int | None = None
    place: int | None = None
    """Of a weight or an input. `None` for the whole row."""


class Term:
    """A value, with the `sign` that made it out of `parts`. With no sign it is a `cell`'s value, or
    else a constant.

    A vector's value is a list. Besides those of `OPERATIONS`, its sign may be `list`, with a part
    for each element; or `column`, for the same cell of several neurons, from its one part's on.
    The sign `dot` is the product of two vectors.
    """

    __slots__ = ("cell", "parts", "sign", "unrounded", "value")

    def __init__(
        self, value: Real, sign: str = "", parts: Sequence["Term"] = (), cell: Cell | None = None
    ) -> None:
        self.value = value
        self.sign = sign
        self.parts = parts
        self.cell = cell
        self.unrounded: Real | None = None
        """What its parts make, if `value` is that rounded."""

    @property
    def cut(self) -> bool:
        """Has rounding changed it?"""
        return self.unrounded is not None and abs(self.unrounded - self.value) > 1e-13

    def cells(self) -> Iterator[Cell]:
        if self.cell:
            yield self.cell
        for part in self.parts:
            yield from part.cells()

    @property
    def place(self) -> int | None:
        """The weight or input that it is about, if there is just one."""
        places = {cell.place for cell in self.cells()} - {None}
        return places.pop() if len(places) == 1 else None

    def form(self) -> object:
        """The same for terms that differ only in the values of their cells."""
        length = self.is_vector and len(self)
        if self.parts:
            return (self.sign, length, *[part.form() for part in self.parts])
        if self.cell:
            return (self.cell, length)
        return tuple(self.value) if self.is_vector else self.value

    # Vectors. An element's term is made only when it is asked for.

    @property
    def is_vector(self) -> bool:
        return isinstance(self.value, list)

    def __bool__(self) -> bool:
        return True

    def __len__(self) -> int:
        return len(self.value)

    def __iter__(self) -> Iterator["Term"]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: int) -> "Term":
        if self.sign == "list":
            return self.parts[index]
        if self.sign == "column":
            first = self.parts[0].cell
            assert first and first.neuron is not None
            return Term(self.value[index], cell=first._replace(neuron=first.neuron + index))
        parts = [part[index] if part.is_vector else part for part in self.parts]
        cell = self.cell and Cell(self.cell.name, self.cell.neuron, index)
        term = Term(self.value[index], self.sign, parts, cell)
        term.unrounded = self.unrounded and self.unrounded[index]
        return term


def made(sign: str, *parts: Term) -> Term:
    """The term that an operation makes of single numbers."""
    return Term(OPERATIONS[sign](*[part.value for part in parts]), sign, parts)


class Entry(NamedTuple):
    """One line of the working."""

    cell: Cell
    term: Term
    reasons: tuple[Term, ...]
    """The comparisons that led to it, each as it held."""
    old: tuple[Real, ...] = ()
    """For a weight, its neuron's whole row until then."""
