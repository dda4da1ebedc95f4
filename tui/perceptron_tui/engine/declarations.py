"""What a learner declares in its class: the quantities that it works out, and its own settings."""

from dataclasses import dataclass
from typing import Any

from perceptron_tui.engine.settings import values
from perceptron_tui.engine.settings.node import Node

PATTERN, NET, OUTPUT, ERROR, UPDATE = range(5)
"""The stages in which a step can be revealed."""


@dataclass(frozen=True)
class Quantity:
    stage: int
    each: str
    kept: bool


def quantity(stage: int = ERROR, each: str = "neuron", kept: bool = False) -> Any:
    """A list with a value for each `neuron`, a row for each neuron's `weight`s, or `once` a value.

    Whatever the learner writes in it is a line of the working and a column of the table. It
    starts at 0, and only if it is `kept` may a step read what the one before wrote.
    """
    return Quantity(stage, each, kept)


def setting(default: object) -> Any:
    """A number that is given as `rate` is, and has a name in the working."""
    return values.Setting(values.number, default=values.number(Node.of(default)))


def gather(learner: type, kind: type, inherited: str) -> dict[str, Any]:
    """Take a class's quantities or settings off it, and list them after those of its parents."""
    found = {k: v for base in learner.__bases__ for k, v in getattr(base, inherited, {}).items()}
    for name, value in list(vars(learner).items()):
        if isinstance(value, kind):
            found[name] = value
            delattr(learner, name)
    return found
