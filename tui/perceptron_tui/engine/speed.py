"""The one door to `fast/`. Without that folder, every rule runs on NumPy's arrays."""

from importlib.util import find_spec

from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.training.trainer import Trainer

LONG_RUN_SECONDS = 3
"""After this long without Numba, it is worth telling the user about it."""

if FAST := find_spec("perceptron_tui.engine.fast") is not None:
    from perceptron_tui.engine.fast import choosing


def trainer(problem: Problem) -> Trainer:
    return choosing.FastTrainer(problem) if FAST else Trainer(problem)


def can_compile() -> bool:
    return FAST and choosing.can_compile()


def expect_long_work(problem: Problem) -> None:
    """Compile runs like this one from now on, if Numba is installed."""
    if FAST:
        choosing.expect_long_work(problem)
