"""Numbers that remember how they were made, so the working cannot disagree with the rule."""

import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from perceptron_tui.engine.arithmetic import (
    Real,
    Vector,
    clip,
    distance,
    dot,
    exp,
    log,
    plain,
    sqrt,
    tanh,
)
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.rounding import by_hand

OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": operator.add, "-": operator.sub, "·": operator.mul, "/": operator.truediv,
    "^": operator.pow, "neg": operator.neg, "abs": abs, "exp": exp,
    "sqrt": sqrt, "log": log, "tanh": tanh, "round": round, "clip": clip, "max": max,
    "<": operator.lt, "≤": operator.le, "=": operator.eq,
    "≥": operator.ge, ">": operator.gt, "≠": operator.ne,
}  # fmt: skip
OPPOSITE = {"<": "≥", "≤": ">", "=": "≠", "≥": "<", ">": "≤", "≠": "="}
OLD = "old "
"""Starts the name of a row that is read after it was replaced."""


class Cell(NamedTuple):
    """Where a value is written: a quantity, `x`, `target` or a setting."""

    name: str
    neuron: int | None = None
    place: int | None = None
    """Of a weight or an input. `None` for the whole row."""


Judge = Callable[["Term"], bool]
"""Told of each comparison, and says how it comes out."""


class Term:
    """A value, with the `sign` that made it out of `parts`. With no sign it is a `cell`'s value, or
    else a constant. A vector is a term whose value is a `Vector`."""

    __slots__ = ("cell", "judge", "parts", "sign", "unrounded", "value")

    def __init__(
        self,
        value: Real,
        sign: str = "",
        parts: Sequence["Term"] = (),
        cell: Cell | None = None,
        judge: Judge | None = None,
    ) -> None:
        self.value, self.sign, self.parts, self.cell, self.judge = value, sign, parts, cell, judge
        self.unrounded: Real | None = None
        """What its parts make, if `value` is that rounded."""

    def rounded(self, places: int) -> "Term":
        each = [by_hand(own, places) for own in (self.value if self.is_vector else [self.value])]
        value = Vector(each) if self.is_vector else each[0]
        term = Term(value, self.sign, self.parts, self.cell, self.judge)
        term.unrounded = self.value
        return term

    @property
    def cut(self) -> bool:
        """Has rounding changed it?"""
        return self.unrounded is not None and abs(self.unrounded - self.value) > 1e-13

    def frozen(self) -> "Term":
        """As it is now, whatever is written afterwards."""
        return self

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
        if self.parts:
            return (self.sign, self.is_vector and len(self), *[own.form() for own in self.parts])
        return (self.cell, self.is_vector and len(self)) if self.cell else self.value

    def _made(self, sign: str, *parts: Any) -> "Term":
        terms = [term_of(part) for part in parts]
        value = OPERATIONS[sign](*[term.value for term in terms])
        return Term(value, sign, terms, None, self.judge)

    def __add__(self, other: Any) -> "Term":
        return self._made("+", self, other)

    def __radd__(self, other: Any) -> "Term":
        return self.frozen() if _is(other, 0) else self._made("+", other, self)

    def __sub__(self, other: Any) -> "Term":
        return self._made("-", self, other)

    def __rsub__(self, other: Any) -> "Term":
        return self._made("-", other, self)

    def __mul__(self, other: Any) -> "Term":
        return self.frozen() if _is(other, 1) else self._made("·", self, other)

    def __rmul__(self, other: Any) -> "Term":
        return self.frozen() if _is(other, 1) else self._made("·", other, self)

    def __truediv__(self, other: Any) -> "Term":
        return self._made("/", self, other)

    def __rtruediv__(self, other: Any) -> "Term":
        return self._made("/", other, self)

    def __pow__(self, other: Any) -> "Term":
        return self._made("^", self, other)

    def __rpow__(self, other: Any) -> "Term":
        return self._made("^", other, self)

    def __neg__(self) -> "Term":
        return self._made("neg", self)

    def __abs__(self) -> "Term":
        return self._made("abs", self)

    def __round__(self, places: int | None = None) -> "Term":
        return self._made("round", self, *([] if places is None else [places]))

    def exp(self) -> "Term":
        return self._made("exp", self)

    def through(self, function: str, *before: Any) -> "Term":
        return self._made(function, *before, self)

    def __float__(self) -> float:
        # What came back from `math` would be printed as if it were a constant of the rule.
        raise Fault("learner_function")

    __int__ = __float__

    def dot(self, other: Any) -> "Term":
        w, x = self.frozen(), term_of(other)
        return Term(dot(w.value, x.value), "dot", (w, x), None, self.judge)

    def distance(self, x: Any) -> "Term":
        """A product of a vector with itself, which is written with squares."""
        gap = (x := term_of(x)) - self
        return Term(distance(self.value, x.value), "dot", (gap, gap), None, self.judge)

    # A comparison decides which way the rule goes, so it is the reason for what follows.

    def _compared(self, sign: str, other: Any) -> bool:
        test = self._made(sign, self, other)
        if test.parts[0].is_vector != test.parts[1].is_vector:
            raise Fault("learner_vector")
        return self.judge(test) if self.judge else bool(test.value)

    def __lt__(self, other: Any) -> bool:
        return self._compared("<", other)

    def __le__(self, other: Any) -> bool:
        return self._compared("≤", other)

    def __gt__(self, other: Any) -> bool:
        return self._compared(">", other)

    def __ge__(self, other: Any) -> bool:
        return self._compared("≥", other)

    def __eq__(self, other: object) -> bool:
        return self._compared("=", other)

    def __ne__(self, other: object) -> bool:
        return self._compared("≠", other)

    def __bool__(self) -> bool:
        return self != 0

    # Vectors. An element's term is made only when it is asked for.

    @property
    def is_vector(self) -> bool:
        return isinstance(self.value, list)

    def __len__(self) -> int:
        return len(self.value)

    def __iter__(self) -> Iterator["Term"]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: Any) -> Any:
        index = range(len(self))[index]
        if isinstance(index, range):
            return term_of([self[i] for i in index])
        if self.sign == "list":
            return self.parts[index]
        if self.sign == "column":
            cell = self.parts[0].cell
            assert cell and cell.neuron is not None
            own = cell._replace(neuron=cell.neuron + index)
            return Term(self.value[index], "", (), own, self.judge)
        parts = [part[index] if part.is_vector else part for part in self.parts]
        cell = self.cell and Cell(self.cell.name, self.cell.neuron, index)
        term = Term(self.value[index], self.sign, parts, cell, self.judge)
        term.unrounded = self.unrounded and self.unrounded[index]
        return term


def term_of(value: Any) -> Term:
    if isinstance(value, Term):
        return value.frozen()
    if not isinstance(value := plain(value), list | tuple):
        return Term(value)
    parts = [term_of(item) for item in value]
    judge = next((part.judge for part in parts if part.judge), None)
    return Term(Vector([part.value for part in parts]), "list", parts, None, judge)


def _is(value: Any, constant: int) -> bool:
    """Nobody writes out a product with 1, or a sum that starts from 0."""
    return type(value) is int and value == constant
