"""What a learner declares in its class: the quantities that it works out, and its own settings."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from perceptron_tui.engine.data.patterns import Number
from perceptron_tui.engine.settings import values
from perceptron_tui.engine.settings.node import Node

Method = TypeVar("Method", bound=Callable[..., Any])
PATTERN, NET, OUTPUT, ERROR, UPDATE = range(5)
"""The stages in which a step can be revealed."""


@dataclass(frozen=True)
class Quantity:
    stage: int
    each: str
    kept: bool
    given: bool
    names: str
    weighted: bool


def quantity(
    stage: int = ERROR,
    each: str = "neuron",
    kept: bool = False,
    given: bool = False,
    names: str = "",
    weighted: bool = False,
) -> Any:
    """A list with a value for each `neuron`, a row for each neuron's `weight`s, or `once` a value.

    Whatever the learner writes in it is a line of the working and a column of the table. It
    starts at 0, and only if it is `kept` may a step read what the one before wrote. A student is
    told one that is `given`, such as a draw. One that `names` a `neuron` or a `weight` holds its
    number, from 1. One that is `weighted` is in proportion to the weights, as a net is.
    """
    return Quantity(stage, each, kept, given, names, weighted)


def setting(default: object, least: Number | None = None, most: Number | None = None) -> Any:
    """A number that is given as `rate` is, and has a name in the working."""
    return values.Setting(values.between(least, most), default=values.number(Node.of(default)))


def summary(method: Method) -> Method:
    """Marks a method whose own sums are left out of the working, which only names its result."""
    vars(method)["summary"] = True
    return method


def gather(learner: type, kind: type, inherited: str) -> dict[str, Any]:
    """Take a class's quantities or settings off it, and list them after those of its parents."""
    found = {k: v for base in learner.__bases__ for k, v in getattr(base, inherited, {}).items()}
    for name, value in list(vars(learner).items()):
        if isinstance(value, kind):
            found[name] = value
            delattr(learner, name)
    return found
