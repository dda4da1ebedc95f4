"""The perceptron and its relatives, one exact step at a time. docs/python.md is the manual."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from perceptron_tui.api.opening import load, train
    from perceptron_tui.engine.arithmetic import dot, exp, log, sqrt, tanh
    from perceptron_tui.engine.declarations import quantity, setting
    from perceptron_tui.engine.learner import Learner
    from perceptron_tui.engine.learners.gradient import Delta
    from perceptron_tui.engine.learners.hebb import Hebb

__all__ = [
    "Delta", "Hebb", "Learner", "dot", "exp", "load", "log", "quantity", "setting", "sqrt", "tanh",
    "train",
]  # fmt: skip
_HOMES = {
    "train": "api.opening",
    "load": "api.opening",
    "Learner": "engine.learner",
    "quantity": "engine.declarations",
    "setting": "engine.declarations",
    "Delta": "engine.learners.gradient",
    "Hebb": "engine.learners.hebb",
    **dict.fromkeys(("dot", "exp", "log", "sqrt", "tanh"), "engine.arithmetic"),
}


def __getattr__(name: str) -> Any:
    """On first use, so that the command does not pay for what only Python needs."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
