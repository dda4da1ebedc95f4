"""The sums that learners are written in.

Each works on plain lists of numbers, and hands anything else to the object itself. That is how
one rule runs on fractions, on whole columns of patterns, and on terms that remember their making.
"""

import math
import struct
from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import chain, repeat
from operator import add as plus
from operator import mul, sub, truediv
from typing import Any, Self

Real = Any
"""An integer, a fraction or a double, or something that calculates like one."""
Reals = list[Real]


def dot(w: Reals, x: Reals) -> Real:
    """w0·x0 + w1·x1 + … + wn·xn"""
    if type(w) is not list:
        return w.dot(x)  # type: ignore[attr-defined]
    if type(x[0]) is not float:
        return sum(map(mul, w, x))
    # In doubles the order matters: inputs left to right and the bias last, as students sum.
    total = 0.0
    for i in range(1, len(x)):
        total += w[i] * x[i]
    return total + w[0] * x[0]


def dot_column(values: Reals, w: list[Reals], neurons: range, i: int) -> Real:
    """The sum of values[k]·w[k][i] over some neurons k."""
    if type(w) is not list:
        return w.dot_column(values, neurons, i)  # type: ignore[attr-defined]
    total = 0.0
    for k in neurons:
        total += values[k] * w[k][i]
    return total


def add(w: Reals, rate: Real, signal: Real, x: Reals) -> bool:
    """w ← w + rate·signal·x. Returns whether the signal called for a change."""
    if type(w) is not list:
        return w.add(rate, signal, x)  # type: ignore[attr-defined, no-any-return]
    if signal == 0:
        return False
    factor = rate * signal
    for i in range(len(x)):
        w[i] += factor * x[i]
    return True


def distance(w: Reals, x: Reals) -> Real:
    """(x1 - w1)² + … + (xn - wn)²"""
    if hasattr(w, "distance"):
        return w.distance(x)
    total = 0.0
    for i in range(1, len(x)):
        total += (x[i] - w[i]) * (x[i] - w[i])
    return total


def approach(w: Reals, rate: Real, x: Reals) -> None:
    """w ← w + rate·(x - w)"""
    if type(w) is not list:
        w += rate * (x - w)  # type: ignore[operator]
        return
    for i in range(len(x)):
        w[i] += rate * (x[i] - w[i])


def clip(value: Real) -> Real:
    """Held within ±1."""
    return value.through("clip") if hasattr(value, "through") else max(-1, min(1, value))


def larger(a: Real, b: Real) -> Real:
    if hasattr(b, "through"):
        return b.through("max", a)
    return b.clip(min=a) if _column(b) else b if b > a else a


def less(value: Real, amount: Real) -> Real:
    """value - amount. The working does not write out taking 0 away."""
    return value - amount if _column(amount) or amount else value


def _column(value: Real) -> bool:
    return getattr(value, "ndim", 0) > 0


def bare(value: Real) -> Real:
    """Just the number, to count or to choose with. The working shows nothing of that."""
    return getattr(value, "value", value)


def exp(power: Real) -> Real:
    """e to a power, stopping short of overflow."""
    if type(power) is float:
        return math.exp(power if power < 700.0 else 700.0)
    if hasattr(power, "exp"):
        return power.exp()
    if hasattr(power, "clip"):
        return power.__array_namespace__().exp(power.clip(max=700.0))
    return exp(float(power))


def _function(name: str) -> Callable[[Real], Real]:
    def call(value: Real) -> Real:
        if hasattr(value, "through"):
            return value.through(name)
        return getattr(value.__array_namespace__() if _column(value) else math, name)(value)

    return call


sqrt, log, tanh = map(_function, ("sqrt", "log", "tanh"))


def plain(value: Any) -> Any:
    """A NumPy array as a list, and a NumPy number as Python's."""
    return value.tolist() if hasattr(value, "tolist") else value


def fingerprint(w: Reals, seed: int) -> int:
    """Equal weights give equal fingerprints, so a cycle is found without storing every epoch.

    It is a sum of multiples of the weights, so it does not depend on how they are held.
    """
    total = 0
    for value in w:
        seed = (seed * 1103515245 + 12345) & 0x7FFFFFFF
        total += seed * (value if type(value) is int else _stand_in(value))
    return total & (2**62 - 1)


def _stand_in(value: Real) -> int:
    if type(value) is not float:
        return int(value) if value == int(value) else hash(value)
    bits: int = struct.unpack("q", struct.pack("d", value + 0.0))[0]
    return bits + (bits >> 32)


class Vector(list[Any]):
    """A list with a vector's arithmetic, so that a rule can say `w += rate * error * x`."""

    def _each(self, operation: Callable[[Any, Any], Any], other: Any) -> Any:
        if isinstance(other := plain(other), list | tuple):
            return Vector([operation(a, b) for a, b in zip(self, other, strict=True)])
        return Vector(map(operation, self, repeat(other)))

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return Vector(found) if type(index) is slice else found

    def __add__(self, other: Any) -> Any:
        nothing = type(other) is Vector and len(other) == len(self) and not any(other)
        return Vector(self) if nothing else self._each(plus, other)

    def __sub__(self, other: Any) -> Any:
        return self._each(sub, other)

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __mul__(self, other: Any) -> Any:
        if type(other) in (int, Fraction) and not other:  # As it is at every right answer.
            return Vector([other] * len(self))
        return self._each(mul, other)

    def __truediv__(self, other: Any) -> Any:
        return self._each(truediv, other)

    def __neg__(self) -> Any:
        return self * -1

    __radd__, __rmul__ = __add__, __mul__

    def _become(self, values: Iterable[Any]) -> Self:
        self[:] = plain(values)
        return self

    def __iadd__(self, other: Any) -> Self:
        return self._become(self + other)

    def __isub__(self, other: Any) -> Self:
        return self._become(self - other)

    def __imul__(self, other: Any) -> Self:
        return self._become(self * other)

    def __itruediv__(self, other: Any) -> Self:
        return self._become(self / other)

    def dot(self, x: Reals) -> Real:
        kinds = set(map(type, chain(self, x)))
        if kinds == {int} or not kinds <= {int, Fraction}:
            return dot(list(self), list(x))
        # Over one denominator, fractions add up three times as fast.
        pairs = [(a.as_integer_ratio(), b.as_integer_ratio()) for a, b in zip(self, x, strict=True)]
        unit = math.lcm(*{a[1] * b[1] for a, b in pairs})
        return Fraction(sum([a[0] * b[0] * (unit // (a[1] * b[1])) for a, b in pairs]), unit)

    def add(self, rate: Real, signal: Real, x: Reals) -> bool:
        self += Vector(x) * (rate * signal)
        return bool(signal)
