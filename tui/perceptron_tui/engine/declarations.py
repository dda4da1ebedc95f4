"""What a rule declares in its class: the quantities that it works out, and its own settings."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from perceptron_tui.engine.data.patterns import Number

Method = TypeVar("Method", bound=Callable[..., Any])
Declaration = TypeVar("Declaration")
PATTERN, NET, OUTPUT, ERROR, UPDATE = range(5)
"""The stages in which a step can be revealed."""


@dataclass(frozen=True)
class Quantity:
    stage: int
    each: str
    kept: bool
    given: bool
    names: str
    silent: bool


def quantity(
    stage: int = ERROR,
    each: str = "neuron",
    kept: bool = False,
    given: bool = False,
    names: str = "",
    silent: bool = False,
) -> Any:
    """An array with a value for each `neuron`, a row for each neuron's `weight`s, or one value
    (`once`). Whatever the rule writes in it is a line of the working and a column of the table.

    - It starts at 0, and only if it is `kept` may a step read what the one before wrote.
    - A student is told one that is `given`, such as a random draw.
    - One that `names` a `neuron` or a `weight` holds its index, and is shown as its name.
    - One that is `silent` has no line and no column.
    """
    return Quantity(stage, each, kept, given, names, silent)


@dataclass(frozen=True)
class NumberSetting:
    default: object
    least: Number | None
    most: Number | None


def setting(default: object, least: Number | None = None, most: Number | None = None) -> Any:
    """A number that is given as `rate` is, and has a name in the working."""
    return NumberSetting(default, least, most)


def summary(method: Method) -> Method:
    """Marks a method whose own sums are left out of the working, which only names its result."""
    vars(method)["is_summary"] = True
    return method


def declared(rule: type, kind: type[Declaration]) -> dict[str, Declaration]:
    """A class's quantities, or its settings, after those of its parents."""
    return {
        name: value
        for ancestor in reversed(rule.__mro__)
        for name, value in vars(ancestor).items()
        if isinstance(value, kind)
    }
