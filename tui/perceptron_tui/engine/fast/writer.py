"""Writes the lines of one function: its variables and loops, and the names of its arguments.

It knows nothing of rules. `loops.py` has an example of the whole.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Any, NamedTuple

from perceptron_tui.engine.fast.recording import Quantity

Shape = tuple[int, ...]
Index = int | str
"""A number, or the source of one, such as a loop's variable."""
At = tuple[Index, ...]
Element = Callable[[At], str]
"""Gives the source of an array's element, and writes no line: `(0, "i")` may give `"w[0, i]"`."""
Calculation = Callable[[At], str]
"""The same, but it may first write lines, such as a sum's loop. Only `Writer.store` calls one."""

UNTOLD_LENGTHS = range(14, 57)
"""Told that a loop is this long, Numba would write it out, and so work on one number at a time."""


class Dialect(NamedTuple):
    for_numba: bool
    """Otherwise it is for Python's lists."""
    unrolled: int
    """A loop of up to so many rounds is written out, and so short a vector is kept in variables."""
    exact: bool
    """The run is in fractions, which are held as whole numbers, as `units.py` explains."""
    number_type: type
    """`int` or `float`. Doubles too can hold whole numbers."""
    in_order: bool
    """A net is added up from its first input, and the bias last."""
    checked: bool
    """A step's loss is infinite if it has written too large a value in a kept quantity."""
    watched: Collection[str]
    """If there are any of these quantities, a step is an update when it changes one."""
    counted: int = 0
    """If there are so many patterns, each one's mistakes are counted, in steps of finite loss."""


class Argument(NamedTuple):
    """One item of `state`."""

    kind: str
    """A `quantity`, its `limit`, a `number`, a `multiplier`, a loop's `length`, `room` for an
    array, or `counts`."""
    of: Any


class Writer:
    def __init__(self, dialect: Dialect, arguments: dict[str, Argument]) -> None:
        """It adds to `arguments`, which all the functions of a source share."""
        self.dialect = dialect
        self.lines: list[str] = []
        self._arguments = arguments
        self._depth = 1
        self._numbers = count()

    # Names for what is in `state`. These write no line.

    def argument(self, kind: str, of: Any) -> str:
        name = f"{kind}{len(self._arguments)}"
        self._arguments[name] = Argument(kind, of)
        return name

    def shared(self, kind: str, of: Quantity | int) -> str:
        """The same argument each time. A user's name for a quantity never goes into the source."""
        for name, argument in self._arguments.items():
            if argument.kind == kind and argument.of == of:
                return name
        return self.argument(kind, of)

    def arrays(self) -> list[str]:
        """The names of those so far that are not single numbers."""
        names = ["inputs", "targets"]
        for name, (kind, of) in self._arguments.items():
            if kind in ("quantity", "room", "counts") or (kind == "number" and of.shape):
                names.append(name)
        return names

    def in_array(self, name: str) -> Element:
        joint = ", " if self.dialect.for_numba else "]["
        return lambda at: f"{name}[{joint.join(map(str, at))}]"

    def in_quantity(self, quantity: Quantity) -> Element:
        return self.in_array(self.shared("quantity", quantity))

    # Lines

    def line(self, text: str) -> None:
        self.lines.append("    " * self._depth + text)

    def variable(self, value: str) -> str:
        name = f"v{next(self._numbers)}"
        self.line(f"{name} = {value}")
        return name

    @contextmanager
    def block(self, head: str) -> Iterator[None]:
        self.line(f"{head}:")
        self._depth += 1
        yield
        self._depth -= 1

    def each(self, length: int, first: int = 0) -> Iterator[Index]:
        """Yields a `for` loop's variable once, and lines written meanwhile are inside that loop.
        For a short loop it yields 0, 1, 2… instead, so those lines are written for each."""
        if length <= self.dialect.unrolled:
            yield from range(first, length)
        else:
            name = f"i{next(self._numbers)}"
            is_untold = self.dialect.for_numba and length in UNTOLD_LENGTHS
            end = self.shared("length", length) if is_untold else length
            with self.block(f"for {name} in range({first}, {end})"):
                yield name

    def every(self, shape: Sequence[int]) -> Iterator[At]:
        """As `each`, with a loop for each axis."""
        if not shape:
            yield ()
            return
        for i in self.each(shape[0]):
            for rest in self.every(shape[1:]):
                yield (i, *rest)

    def store(self, shape: Shape, calculation: Calculation) -> Element:
        """Writes the lines that work out a whole array now. The result reads what they stored."""
        if not shape:
            name = self.variable(calculation(()))
            return lambda at: name
        if len(shape) == 1 and shape[0] <= self.dialect.unrolled:
            names = [self.variable(calculation((i,))) for i in range(shape[0])]
            return lambda at: picked(names, at[0])
        stored = self.in_array(self.argument("room", shape))
        for at in self.every(shape):
            value = calculation(at)
            self.line(f"{stored(at)} = {value}")
        return stored


def picked(names: Sequence[str], index: Index) -> str:
    return names[index] if isinstance(index, int) else f"({', '.join(names)},)[{index}]"
