"""Spells one element of a traced array, or one row, as the term that a student would write."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.rounding import by_hand
from perceptron_tui.engine.tracing.arrays import COMPARISONS, WHOLE, Traced
from perceptron_tui.engine.tracing.tape import Read, flat_indices
from perceptron_tui.engine.tracing.terms import NEW, OLD, OPPOSITE, Cell, Term, made

At = tuple[Any, ...]
"""An index for each axis. One may be `WHOLE`, which asks for a vector."""
Force = Callable[[Term], bool]
"""Told of each comparison, and says how it is to come out."""
_ELEMENTWISE = {"+", "-", "·", "/", "^", "mod", "neg", "abs", "round", "clip", "max", "min"}
_ELEMENTWISE |= {"exp", "log", "sqrt", "tanh"}


class ElementsDiffer(Exception):
    """A vector has no one formula, because a choice was made for each of its elements."""


class Speller:
    def __init__(self, has_constant_input: bool, force: Force | None) -> None:
        self._no_bias = [] if has_constant_input else [0]
        """Weights are numbered from w0 even where there is none, so their vectors get a 0."""
        self._force = force
        self.reasons: list[Term] = []
        """The comparisons that have been met, each as it held."""
        self.is_writing_weights = False
        self.drops_zeros = False
        """Adding a product with a constant 0 is left out."""
        self._vectors_read: dict[object, Term] = {}
        """Every neuron of a layer may read the same long one."""

    def term(self, array: Traced, at: At) -> Term:
        operation = array.operation
        if operation in _ELEMENTWISE:
            parts = [self._operand(operand, array, at) for operand in array.operands]
            return self._simplified(self._value(array, at), operation, parts)
        if operation == "read":
            return self._read(array, at)
        if operation in ("constant", "setting", "summary"):
            cell = None if operation == "constant" else Cell(array.detail)
            if WHOLE in at and not cell:
                raise ElementsDiffer
            if WHOLE in at:
                return self._listed(array, at)
            return Term(self._value(array, at), cell=cell)
        if operation == "input":
            place = None if at[0] == WHOLE else at[0]
            return Term(self._value(array, at), cell=Cell("x", None, place))
        if operation == "outer":
            parts = [self.term(part, (i,)) for part, i in zip(array.operands, at, strict=True)]
            return self._simplified(self._value(array, at), "·", parts)
        if operation == "part of":
            return self._part(array, at)
        if operation == "where":
            return self._chosen(array, at)
        if operation == "by hand":
            return self._rounded(array, at)
        return self._listed(array, at) if WHOLE in at else self._element(array, at)

    def _element(self, array: Traced, at: At) -> Term:
        """Of an array whose vectors are just lists of their elements."""
        operation = array.operation
        operands = array.operands
        if operation == "target":
            return Term(self._value(array, at), cell=Cell("target", array.detail + at[0]))
        if operation == "@":
            return self._product(array, at)
        if operation == "list":
            return self.term(operands[at[0]], at[1:])
        if operation == "with_bias":
            return self.term(operands[1], (at[0] - 1,)) if at[0] else self.term(operands[0], ())
        if operation == "sum of":
            return self._sum(array, at)
        if operation == "//":
            return made("floor", made("/", *[self._operand(part, array, at) for part in operands]))
        if operation in (*COMPARISONS, "and", "or", "not", "any of", "all of"):
            return Term(int(self.holds(array, at)))
        # The largest or the least of several is only named: argmin(net).
        source = operands[0].detail
        given = {"target": "target", "input": "x"}.get(operands[0].operation, "…")
        of = source.slot.name if isinstance(source, Read) else given
        return Term(self._value(array, at), cell=Cell(f"{operation.removesuffix(' of')}({of})"))

    def _value(self, array: Traced, at: At) -> Any:
        if not at:
            return array.value
        if WHOLE in at:
            return self._no_bias + array.value[at].tolist()
        return array.value.item(at)

    def _listed(self, array: Traced, at: At) -> Term:
        axis = at.index(WHOLE)
        parts = [Term(zero) for zero in self._no_bias]
        for i in range(array.shape[axis]):
            parts.append(self.term(array, (*at[:axis], i, *at[axis + 1 :])))
        return Term([part.value for part in parts], "list", parts)

    def _operand(self, operand: Traced, array: Traced, at: At) -> Term:
        if operand.operation == "constant" and not operand.shape:
            return Term(operand.value)
        return self.term(operand, broadcast(operand.shape, array.shape, at))

    def _simplified(self, value: Any, sign: str, parts: list[Term]) -> Term:
        """Nobody writes out a product with 1, or adds or takes away a 0."""
        first, last = parts[0], parts[-1]
        if sign == "·":
            if self.drops_zeros and (_is(first, 0) or _is(last, 0)):
                return Term(0)
            if _is(first, 1) or _is(last, 1):
                return last if _is(first, 1) else first
        elif sign in "+-":
            if last.value == 0 and not (last.sign or last.cell):
                return first
            if sign == "+" and _is(first, 0):
                return last
        return Term(value, sign, parts)

    # Quantities

    def _read(self, array: Traced, at: At) -> Term:
        slot, writes, is_whole = array.detail
        name = slot.name
        if slot.kind.each == "neuron" and WHOLE in at:
            key = (array, len(slot.writes), self.is_writing_weights)
            if key not in self._vectors_read:
                self._vectors_read[key] = self._listed(array, at)
            return self._vectors_read[key]
        if slot.kind.each == "weight":
            neuron, place = at
            if neuron == WHOLE:
                first = self._read(array, (0, place))
                return Term(array.value[at].tolist(), "column", [Term(0, cell=first.cell)])
            place = None if place == WHOLE else place + len(self._no_bias)
            cell = Cell(name, slot.first_neuron + neuron, place)
        else:
            cell = Cell(name, slot.first_neuron + at[0] if slot.kind.each == "neuron" else None)
            at = (0,) if WHOLE in at else at
            if not (is_whole or _is_among(array, at, slot.writes[:writes])):
                raise Fault("learner_unset", name=name)
        if len(slot.writes) > writes and _is_among(array, at, slot.writes[writes:]):
            cell = cell._replace(name=OLD + name)
        elif name == "w" and not self.is_writing_weights and _is_among(array, at, slot.writes):
            cell = cell._replace(name=NEW + name)
        value = self._value(array, at)
        return Term(value + 1 if slot.kind.names else value, cell=cell)

    def _part(self, array: Traced, at: At) -> Term:
        whole = array.operands[0]
        places = flat_indices(whole.shape, [array.detail])[at]
        if WHOLE not in at:
            return self.term(whole, _unravelled(int(places), whole.shape))
        first = _unravelled(int(places[0]), whole.shape)
        for axis in reversed(range(len(first))):  # Is it a whole row, or a whole column?
            line = (*first[:axis], WHOLE, *first[axis + 1 :])
            if np.array_equal(flat_indices(whole.shape, [])[line], places):
                return self.term(whole, line)
        return self._listed(array, at)

    def _rounded(self, array: Traced, at: At) -> Term:
        exact = self.term(array.operands[0], at)
        if exact.sign == "list":
            raise ElementsDiffer
        value = self._value(array, at) if WHOLE in at else by_hand(exact.value, array.detail)
        if WHOLE in at and not exact.is_vector:
            raise ElementsDiffer
        term = Term(value, exact.sign, exact.parts, exact.cell)
        term.unrounded = exact.value
        return term

    # Sums

    def _vector(self, array: Traced, at: At) -> Term:
        try:
            term = self.term(array, at)
        except ElementsDiffer:
            return self._listed(array, at)
        return term if term.is_vector else self._listed(array, at)

    def _product(self, array: Traced, at: At) -> Term:
        left, right = array.operands
        rows = self._vector(left, (at[0], WHOLE) if left.ndim == 2 else (WHOLE,))
        if right is left:
            columns = rows
        else:
            columns = self._vector(right, (WHOLE, at[-1]) if right.ndim == 2 else (WHOLE,))
        if columns.sign == "column" and left.operation == "read":  # It is a sum over neurons.
            rows = Term(rows.value, "column", [Term(0, cell=rows[0].cell)])
        return Term(self._value(array, at), "dot", (rows, columns))

    def _sum(self, array: Traced, at: At) -> Term:
        (summed,) = array.operands
        axis = array.detail
        if axis is None:
            terms = [self.term(summed, each) for each in np.ndindex(summed.shape)]
            return _added(terms, array.value)
        line = (*at[:axis], WHOLE, *at[axis:])
        if summed.operation == "^" and np.array_equal(summed.operands[1].value, 2):
            gaps = self._vector(summed.operands[0], line)
            return Term(self._value(array, at), "dot", (gaps, gaps))
        return _added(self._listed(summed, line).parts, self._value(array, at))

    # Choices

    def _chosen(self, array: Traced, at: At) -> Term:
        test, yes, no = array.operands
        test_at = broadcast(test.shape, array.shape, at)
        if WHOLE not in test_at:
            return self._operand(yes if self.holds(test, test_at) else no, array, at)
        mask = test.operands[0] if test.operation == "part of" else test
        if mask.operation == "constant" and no.operation == "constant" and not np.any(no.value):
            kept = self._no_bias + test.value[test_at].tolist()
            return _masked(self._operand(yes, array, at), kept)
        raise ElementsDiffer

    def holds(self, test: Traced, at: At) -> bool:
        operation = test.operation
        if operation in ("constant", "summary"):
            return bool(self._value(test, at))
        if operation in ("and", "or", "not"):
            truths = (self.holds(p, broadcast(p.shape, test.shape, at)) for p in test.operands)
            return any(truths) if operation == "or" else all(truths) == (operation == "and")
        if operation in ("any of", "all of") and not at:
            (each,) = test.operands
            truths = (self.holds(each, index) for index in np.ndindex(each.shape))
            return any(truths) if operation == "any of" else all(truths)
        if operation == "part of":
            whole = test.operands[0]
            place = int(flat_indices(whole.shape, [test.detail])[at])
            return self.holds(whole, _unravelled(place, whole.shape))
        if operation in ("any of", "all of"):
            return bool(self._value(test, at))

        if operation in COMPARISONS:
            parts = [self._operand(part, test, at) for part in test.operands]
            _name_both_or_neither(test.operands, parts)
        else:
            operation, parts = "≠", [self.term(test, at), Term(0)]
        comparison = Term(bool(self._value(test, at)), operation, parts)
        holds = self._force(comparison) if self._force else comparison.value
        self.reasons.append(Term(True, operation if holds else OPPOSITE[operation], parts))
        return bool(holds)


def broadcast(shape: tuple[int, ...], result: tuple[int, ...], at: At) -> At:
    """Where in an operand of this shape the result's element `at` comes from."""
    if shape == result or not shape:
        return at if shape else ()
    pairs = zip(shape[::-1], (*result[::-1], 1, 1), (*at[::-1], 0, 0), strict=False)
    return tuple([i if length == room else 0 for length, room, i in pairs][::-1])


def _unravelled(place: int, shape: tuple[int, ...]) -> At:
    return divmod(place, shape[1]) if len(shape) == 2 else (place,) if shape else ()


def _is_among(array: Traced, at: At, writes: Sequence[Any]) -> bool:
    """Did any of these writes go to that element of a quantity, or to that row?"""
    if not writes:
        return False
    wanted = flat_indices(array.shape, [])[at]
    return any(np.isin(wanted, places).any() for places in writes)


def _is(term: Term, number: int) -> bool:
    return type(term.value) is int and term.value == number and not (term.sign or term.cell)


def _added(terms: Sequence[Term], value: Any) -> Term:
    total = terms[0]
    for term in terms[1:]:
        total = made("+", total, term)
    return Term(value, total.sign, total.parts, total.cell)


def _masked(term: Term, kept: Sequence[bool]) -> Term:
    """A product with one vector in it, with 0 for some of that vector's elements."""
    if not term.is_vector:
        return term
    values = [value if keep else 0 * value for value, keep in zip(term.value, kept, strict=True)]
    if term.sign == "list":
        pairs = zip(term.parts, kept, strict=True)
        parts = [part if keep else Term(0 * part.value + 0, cell=part.cell) for part, keep in pairs]
    elif term.sign in ("", "·"):
        parts = [_masked(part, kept) for part in term.parts]
    else:
        raise ElementsDiffer
    return Term([value + 0 for value in values], term.sign, parts, term.cell)


def _name_both_or_neither(operands: Sequence[Traced], parts: list[Term]) -> None:
    """A winner is shown by its number from 1, and so must be what it is compared with."""
    is_named = [isinstance(a.detail, Read) and bool(a.detail.slot.kind.names) for a in operands]
    if sum(is_named) == 1:
        other = is_named.index(False)
        parts[other] = Term(parts[other].value + 1)
