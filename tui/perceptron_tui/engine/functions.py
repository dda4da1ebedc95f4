"""The functions that rules are written in, beside NumPy's own operators.

Each works on a number, on one pattern's arrays, on arrays with a column for each of many patterns,
and on the traced arrays from which a step's working is read.
"""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, ParamSpec, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
"""Of doubles; or in exact arithmetic, of Python's integers and fractions."""
Real: TypeAlias = Any
"""An integer, a fraction or a double, or an array of them."""
Given = ParamSpec("Given")
Result = TypeVar("Result")

LARGEST_POWER = 700.0
"""e to much more than this is past the largest double."""


class Traceable:
    """Stands in for an array, and has to be told of the functions that it goes through."""

    __slots__ = ()

    def through(self, function: Callable[..., Any], operands: Sequence[Any]) -> Any:
        """The result of one of this module's functions."""
        raise NotImplementedError

    def without_working(self, function: Callable[..., Any], operands: Sequence[Any]) -> Any:
        raise NotImplementedError


def _traced(function: Callable[Given, Result]) -> Callable[Given, Result]:
    plain: Any = function

    @wraps(function)
    def call(*operands: Any) -> Any:
        for operand in operands:
            if isinstance(operand, Traceable):
                return operand.through(function, operands)
        return plain(*operands)

    return cast(Callable[Given, Result], call)


def unexplained(function: Callable[Given, Result]) -> Callable[Given, Result]:
    """Marks a function whose result appears in the working as a bare number."""
    plain: Any = function

    @wraps(function)
    def call(*operands: Any) -> Any:
        for operand in operands:
            if isinstance(operand, Traceable):
                return operand.without_working(function, operands)
        return plain(*operands)

    return cast(Callable[Given, Result], call)


# Vectors and matrices


def dot(a: Any, b: Any) -> Real:
    """a @ b, which may be lists."""
    if isinstance(a, Traceable) or isinstance(b, Traceable):
        return a @ b
    return np.asanyarray(a) @ np.asanyarray(b)


@_traced
def outer(a: Array, b: Array) -> Array:
    """The matrix whose row j is a[j]·b. With a column for each pattern, the sum of theirs."""
    a, b = np.asarray(a), np.asarray(b)
    if a.ndim == 1:  # As columns. Their product is twice as quick as `np.outer`.
        a, b = a[:, None], b[:, None]
    products: Array = a.dot(b.T)
    return products


def distance(w: Array, x: Array) -> Real:
    """(x0 - w0)² + … + (xn - wn)², for one neuron's weights or for each row of a matrix."""
    if x.ndim == 2:  # There is a column for each pattern.
        return np.array([distance(x.T, row) for row in w])
    gaps = x - w
    if type(gaps) is np.ndarray and gaps.dtype == float:  # The same, twice as fast on short rows.
        return np.vecdot(gaps, gaps)
    return (gaps**2).sum(axis=-1)


@_traced
def with_bias(x0: Real, values: Array) -> Array:
    """What a layer passes on: the constant input, and then its outputs."""
    return np.concatenate(([x0], values))


# Choices


@_traced
def where(test: Any, yes: Real, no: Real) -> Real:
    """`yes if test else no`, for each element."""
    if isinstance(test, np.ndarray):
        return np.where(test, yes, no)
    return yes if test else no


@_traced
def argmax(values: Array) -> Any:
    """The index of the largest value. Of several that are equal, the first."""
    return values.argmax(axis=0)


@_traced
def argmin(values: Array) -> Any:
    return values.argmin(axis=0)


@_traced
def maximum(a: Real, b: Real) -> Real:
    return where(b > a, b, a)


@_traced
def minimum(a: Real, b: Real) -> Real:
    return where(b < a, b, a)


@_traced
def clip(value: Real) -> Real:
    """Held within ±1."""
    return maximum(-1, minimum(1, value))


def is_index(index: Any, count: int) -> Array:
    """`count` truth values, of which the one at `index` is true."""
    indices = np.arange(count)
    marked: Array = index == (indices[:, None] if getattr(index, "ndim", 0) else indices)
    return marked


# Functions of each element. Their results are doubles, even in exact arithmetic.


def _doubles(value: Real) -> Real:
    return value.astype(float, copy=False) if isinstance(value, np.ndarray) else float(value)


@_traced
def exp(power: Real) -> Real:
    """e to a power, stopping short of overflow."""
    return np.exp(np.fmin(_doubles(power), LARGEST_POWER))


@_traced
def log(value: Real) -> Real:
    return np.log(_doubles(value))


@_traced
def sqrt(value: Real) -> Real:
    return np.sqrt(_doubles(value))


@_traced
def tanh(value: Real) -> Real:
    return np.tanh(_doubles(value))


@_traced
def noted(name: str, value: Real) -> Real:
    """The value, which gets a line of its own in the working as the quantity `name`."""
    return value
