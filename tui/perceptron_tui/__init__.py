"""The perceptron and its relatives, one exact step at a time. docs/python.md is the manual."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from perceptron_tui.api.errors import set_language
    from perceptron_tui.api.opening import load, train
    from perceptron_tui.engine.declarations import quantity, setting
    from perceptron_tui.engine.functions import (
        argmax,
        argmin,
        distance,
        dot,
        exp,
        log,
        maximum,
        minimum,
        outer,
        sqrt,
        tanh,
        where,
    )
    from perceptron_tui.engine.rules.competitive import Prototypes
    from perceptron_tui.engine.rules.delta import Delta
    from perceptron_tui.engine.rules.hebb import Hebb
    from perceptron_tui.engine.rules.learner import Learner

__all__ = [
    "Delta", "Hebb", "Learner", "Prototypes", "argmax", "argmin", "distance", "dot", "exp", "load",
    "log", "maximum", "minimum", "outer", "quantity", "set_language", "setting", "sqrt", "tanh",
    "train", "where",
]  # fmt: skip
_HOMES = {
    "train": "api.opening",
    "load": "api.opening",
    "set_language": "api.errors",
    "quantity": "engine.declarations",
    "setting": "engine.declarations",
    "Learner": "engine.rules.learner",
    "Delta": "engine.rules.delta",
    "Hebb": "engine.rules.hebb",
    "Prototypes": "engine.rules.competitive",
}
"""The others are in `engine.functions`."""


def __getattr__(name: str) -> Any:
    """On first use, so that the command does not pay for what only Python needs."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'engine.functions')}"), name)


def __dir__() -> list[str]:
    return __all__
