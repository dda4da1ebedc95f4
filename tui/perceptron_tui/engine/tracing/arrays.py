"""Arrays that remember how they were made. A rule cannot tell them from NumPy's.

Each holds its true value too, and never changes. A rule's quantities, which do change, are read
and written through a `Reference`.
"""

import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Protocol, Self

import numpy as np

from perceptron_tui.engine import functions
from perceptron_tui.engine.faults import Fault

COMPARISONS = ("<", "≤", "=", "≥", ">", "≠")
WHOLE = slice(None)
_NUMPYS = (np.ndarray, np.generic)


class Tracer(Protocol):
    """What the arrays need of the tape that they are on."""

    exact: bool
    masks: dict[int, tuple["Traced", Any]]

    def made(self, array: "Traced") -> None: ...
    def holds(self, test: "Traced") -> bool: ...
    def picked_by(self, array: "Traced") -> Any: ...
    def note(self, name: str, array: "Traced") -> "Traced": ...
    def unexplained(self, function: Callable[..., Any], operands: Sequence[Any]) -> Any: ...


def _binary(operation: str, function: Callable[[Any, Any], Any], swapped: bool = False) -> Any:
    def method(self: "Operators", other: Any) -> "Traced":
        a = self.now()
        b = traced(a.tape, other)
        if swapped:
            a, b = b, a
        return Traced(a.tape, operation, (a, b), function(a.value, b.value))

    return method


def _unary(operation: str, function: Callable[[Any], Any]) -> Any:
    def method(self: "Operators") -> "Traced":
        a = self.now()
        return Traced(a.tape, operation, (a,), function(a.value))

    return method


def _reduction(operation: str) -> Any:
    def method(self: "Operators", axis: int | None = None) -> "Traced":
        a = self.now()
        if not a.shape:
            return a
        axis = 0 if a.ndim == 1 else axis if axis is None else axis % a.ndim
        value = getattr(a.value, operation)(axis=axis)
        if operation in ("any", "all"):
            value = np.asarray(value, bool)[()]
        return Traced(a.tape, f"{operation} of", (a,), value, axis)

    return method


def _rounded(value: Any, places: int | None) -> Any:
    each_rounded: Any = np.frompyfunc(round, 2, 1)
    return each_rounded(value, places) if np.ndim(value) else round(value, places)


class Operators(functions.Traceable):
    """NumPy's operators and methods, for both kinds of array."""

    __slots__ = ()

    def now(self) -> "Traced":
        """As it is at this moment, whatever is written afterwards."""
        raise NotImplementedError

    __add__ = _binary("+", operator.add)
    __radd__ = _binary("+", operator.add, swapped=True)
    __sub__ = _binary("-", operator.sub)
    __rsub__ = _binary("-", operator.sub, swapped=True)
    __mul__ = _binary("·", operator.mul)
    __rmul__ = _binary("·", operator.mul, swapped=True)
    __truediv__ = _binary("/", operator.truediv)
    __rtruediv__ = _binary("/", operator.truediv, swapped=True)
    __floordiv__ = _binary("//", operator.floordiv)
    __mod__ = _binary("mod", operator.mod)
    __pow__ = _binary("^", operator.pow)
    __rpow__ = _binary("^", operator.pow, swapped=True)
    __matmul__ = _binary("@", operator.matmul)
    __rmatmul__ = _binary("@", operator.matmul, swapped=True)
    __lt__ = _binary("<", operator.lt)
    __le__ = _binary("≤", operator.le)
    __eq__ = _binary("=", operator.eq)
    __ge__ = _binary("≥", operator.ge)
    __gt__ = _binary(">", operator.gt)
    __ne__ = _binary("≠", operator.ne)
    __and__ = __rand__ = _binary("and", operator.and_)
    __or__ = __ror__ = _binary("or", operator.or_)
    __invert__ = _unary("not", np.logical_not)
    __neg__ = _unary("neg", operator.neg)
    __abs__ = _unary("abs", abs)
    dot = __matmul__
    sum = _reduction("sum")
    max = _reduction("max")
    min = _reduction("min")
    any = _reduction("any")
    all = _reduction("all")
    argmax = _reduction("argmax")
    argmin = _reduction("argmin")

    def __round__(self, places: int | None = None) -> "Traced":
        a = self.now()
        operands = (a,) if places is None else (a, traced(a.tape, places))
        return Traced(a.tape, "round", operands, _rounded(a.value, places))

    def mean(self, axis: int | None = None) -> Any:
        return self.sum(axis) / (self.now().value.size if axis is None else self.now().shape[axis])

    def clip(self, least: Any, most: Any) -> Any:
        raised = self if least is None else functions.maximum(least, self)
        return raised if most is None else functions.minimum(most, raised)

    def argsort(self) -> Any:
        return self.now().tape.picked_by(self.now()).argsort()

    def reshape(self, *shape: Any) -> Any:
        """A vector, as a column or as a row."""
        wanted = self.now().value.reshape(*shape).shape
        if self.ndim != 1 or wanted not in ((len(self), 1), (1, len(self))):
            raise Fault("learner_function", name=".reshape")
        return self[:, None] if wanted[1] == 1 else self[None, :]

    def copy(self) -> "Traced":
        return self.now()

    @property
    def ndim(self) -> int:
        return len(self.now().shape)

    def __len__(self) -> int:
        return len(self.now().value)

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, key: Any) -> Any:
        a = self.now()
        key = as_key(a.tape, key)
        if key == (WHOLE,):
            return a
        indices = tuple(part for part in key if isinstance(part, Traced))
        return Traced(a.tape, "part of", (a, *indices), a.value[plain_key(key)], key)

    # Python's own ways of looking at a value

    def __bool__(self) -> bool:
        a = self.now()
        if a.shape not in ((), (1,)):
            raise Fault("learner_vector")
        return a.tape.holds(a)

    def __index__(self) -> int:
        a = self.now()
        if not (isinstance(a.value, int) and (a.operation.startswith("arg") or not a.operands)):
            raise Fault("learner_function", name="int")
        return int(a.tape.picked_by(a))

    def __float__(self) -> float:
        # What came back from `math` would be printed as if it were a constant of the rule.
        raise Fault("learner_function", name="float")

    def __getattr__(self, name: str) -> Any:
        if hasattr(np.ndarray, name) and not name.startswith("_"):
            raise Fault("learner_function", name=f".{name}")
        raise AttributeError(name)

    # Functions, ours and NumPy's

    def through(self, function: Callable[..., Any], operands: Sequence[Any]) -> Any:
        tape = self.now().tape
        name = function.__name__
        if name == "noted":
            return tape.note(operands[0], self.now())
        if name in ("argmax", "argmin"):
            return getattr(self, name)(axis=0)
        arrays = tuple([traced(tape, operand) for operand in operands])
        value = function(*[array.value for array in arrays])
        return Traced(tape, {"maximum": "max", "minimum": "min"}.get(name, name), arrays, value)

    def without_working(self, function: Callable[..., Any], operands: Sequence[Any]) -> Any:
        return self.now().tape.unexplained(function, operands)

    def __array_ufunc__(self, ufunc: Any, method: str, *operands: Any, **options: Any) -> Any:
        if method != "__call__" or options:
            raise Fault("learner_function", name=f"np.{ufunc.__name__}")
        return self.__array_function__(ufunc, (), operands, {})

    def __array_function__(self, function: Any, kinds: Any, operands: Any, options: Any) -> Any:
        name = function.__name__
        fails_on_fractions = (
            name in ("exp", "log", "sqrt", "tanh", "norm") and self.now().tape.exact
        )
        if name not in _NUMPY_FUNCTIONS or fails_on_fractions:
            raise Fault("learner_function", name=f"np.{name}")
        first, *others = operands
        return _NUMPY_FUNCTIONS[name](traced(self.now().tape, first), *others, **options)

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        """An ordinary array, each of whose elements is traced."""
        if dtype not in (None, object):
            raise Fault("learner_function", name="float")
        a = self.now()
        elements = np.empty(a.shape, object)
        for at in np.ndindex(a.shape):
            elements[at] = a[at] if at else a
        return elements


_NUMPY_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "add": operator.add, "subtract": operator.sub, "multiply": operator.mul,
    "divide": operator.truediv, "power": operator.pow, "negative": operator.neg, "absolute": abs,
    "matmul": operator.matmul, "dot": operator.matmul, "square": lambda a: a**2,
    "less": operator.lt, "less_equal": operator.le, "equal": operator.eq,
    "greater_equal": operator.ge, "greater": operator.gt, "not_equal": operator.ne,
    "bitwise_and": operator.and_, "bitwise_or": operator.or_, "copy": Operators.copy,
    **{name: getattr(Operators, name) for name in ("sum", "max", "min", "any", "all")},
    **{name: getattr(Operators, name) for name in ("argmax", "argmin", "argsort", "mean", "clip")},
    "sign": lambda a: functions.where(a > 0, 1, functions.where(a < 0, -1, 0)),
    "norm": lambda a, axis=None: functions.sqrt((a**2).sum(axis)),
    "array_equal": lambda a, b: (a == b).all(),
    **{
        name: getattr(functions, name)
        for name in ("outer", "where", "maximum", "minimum", "exp", "log", "sqrt", "tanh")
    },
}  # fmt: skip


class Traced(Operators):
    """A `value`, which an `operation` made of some `operands`.

    With no operands it is a `constant`, a `setting`, an `input`, or was `read` from a quantity.
    """

    __slots__ = ("detail", "operands", "operation", "shape", "tape", "value")
    __hash__ = object.__hash__

    def __init__(
        self,
        tape: Tracer,
        operation: str,
        operands: tuple["Traced", ...],
        value: Any,
        detail: Any = None,
    ) -> None:
        """`detail` is an axis, an index or a name, according to the operation."""
        self.tape = tape
        self.operation = operation
        self.operands = operands
        self.detail = detail
        if isinstance(value, _NUMPYS):
            self.shape: tuple[int, ...] = value.shape
            self.value: Any = value if value.shape else value.item()
        else:
            self.shape = ()
            self.value = value
        tape.made(self)

    def now(self) -> "Traced":
        return self

    def __setitem__(self, key: Any, value: Any) -> None:
        raise Fault("learner_temporary")

    def _refuse_if_given(self, other: Any) -> Any:
        """For `+=` and the like, which Python then takes as making a new array."""
        if self.operation in ("input", "target"):
            raise Fault("learner_pattern")
        return NotImplemented

    __iadd__ = __isub__ = __imul__ = __itruediv__ = _refuse_if_given


def traced(tape: Tracer, value: Any) -> Traced:
    """Whatever a rule uses as an array."""
    if isinstance(value, Operators):
        return value.now()
    is_of_objects = isinstance(value, np.ndarray) and value.dtype == object and value.ndim
    if is_of_objects or type(value) in (list, tuple):
        parts = tuple([traced(tape, part) for part in value])
        is_exact = not all(np.asarray(part.value).dtype.kind in "fb" for part in parts)
        values = np.array([part.value for part in parts], object if is_exact else None)
        return Traced(tape, "list", parts, values)
    return Traced(tape, "constant", (), value)


Key = tuple[Any, ...]
"""What is between the brackets of `w[j, 1:]`."""


def as_key(tape: Tracer, key: Any) -> Key:
    parts = key if isinstance(key, tuple) else (key,)
    return _Key(_index(tape, part.now()) if isinstance(part, Operators) else part for part in parts)


def _index(tape: Tracer, array: Traced) -> Any:
    """A mask, as in `w[output != target]`, is an `if` for each of its elements."""
    if not array.shape:
        return array
    if array.value.dtype != bool:
        return tape.picked_by(array)
    if id(array) not in tape.masks:  # `w[mask] += change` uses it twice.
        truths = [tape.holds(array[at]) for at in np.ndindex(array.shape)]
        tape.masks[id(array)] = (array, np.array(truths).reshape(array.shape))
    return tape.masks[id(array)][1]


class _Key(tuple[Any, ...]):
    """Compared with no comparing of the arrays in it."""

    def __eq__(self, other: Any) -> bool:
        return len(self) == len(other) and all(
            a is b or (type(a) in (int, slice) and type(a) is type(b) and a == b)
            for a, b in zip(self, other, strict=True)
        )

    __hash__ = None  # type: ignore[assignment]


def plain_key(key: Key) -> Key:
    return tuple([part.value if isinstance(part, Traced) else part for part in key])


class Store(Protocol):
    """One of NumPy's arrays, as a quantity's references see it."""

    current: Traced

    def write(self, keys: tuple[Key, ...], array: Traced, in_place: bool) -> None: ...
    def refuse_if_replaced(self, reference: "Reference") -> None: ...
    def time(self) -> int: ...


class Reference(Operators):
    """A quantity or a part of one, which can be written to. Like a view of NumPy's, it always has
    the latest values."""

    __slots__ = ("_seen", "born", "keys", "store")

    def __init__(self, store: Store, keys: tuple[Key, ...] = ()) -> None:
        self.store = store
        self.keys = keys
        self.born = store.time()
        self._seen: tuple[Traced, Traced] | None = None

    def now(self) -> Traced:
        whole = self.store.current
        if not self.keys:
            return whole
        if self._seen is None or self._seen[0] is not whole:
            self.store.refuse_if_replaced(self)
            part = whole
            for key in self.keys:
                part = part[key]
            self._seen = (whole, part)
        return self._seen[1]

    @property
    def shape(self) -> tuple[int, ...]:
        return self.now().shape

    def _keys_with(self, key: Any) -> tuple[Key, ...]:
        key = as_key(self.store.current.tape, key)
        return self.keys if key == (WHOLE,) else (*self.keys, key)

    def __getitem__(self, key: Any) -> Any:
        part = Reference(self.store, self._keys_with(key))
        return part if part.shape else part.now()

    def __setitem__(self, key: Any, value: Any) -> None:
        keys = self._keys_with(key)
        # `w[j] += change` has already changed the row, by the time that Python assigns it.
        if not (isinstance(value, Reference) and value.store is self.store and value.keys == keys):
            self.store.write(keys, traced(self.store.current.tape, value), in_place=False)

    def _become(self, array: Traced) -> Self:
        self.store.write(self.keys, array, in_place=True)
        return self

    def __iadd__(self, other: Any) -> Any:  # type: ignore[misc]
        return self._become(self + other)

    def __isub__(self, other: Any) -> Any:  # type: ignore[misc]
        return self._become(self - other)

    def __imul__(self, other: Any) -> Any:  # type: ignore[misc]
        return self._become(self * other)

    def __itruediv__(self, other: Any) -> Any:  # type: ignore[misc]
        return self._become(self / other)
