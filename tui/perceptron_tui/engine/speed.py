"""The one door to `fast/`. Without that folder, everything runs on true numbers."""

from importlib.util import find_spec

from perceptron_tui.engine.data.samples import Sample
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.trainer import Numbers, Trainer

LONG_RUN_SECONDS = 3
"""After this long without Numba, it is worth telling the user about it."""

if FAST := find_spec("perceptron_tui.engine.fast") is not None:
    from perceptron_tui.engine.fast import backend, decaying, integers


def numbers(problem: Problem, sample: Sample, weights: Weights) -> Numbers:
    whole = FAST and problem.exact and problem.learner.compiles
    return (integers.Integers if whole else Numbers)(problem, sample, weights)


def trainer(problem: Problem) -> Trainer:
    quick = FAST and problem.learner.compiles and not problem.picks
    kind = backend.FastTrainer if quick else Trainer
    kind = decaying.Decaying if FAST and decaying.decays(problem) else kind
    return kind(problem, numbers(problem, problem.training, problem.start))


def can_compile() -> bool:
    return FAST and backend.can_compile()


def expect_long_work(problem: Problem) -> None:
    """Use the compiled loop from now on for problems like this one, if Numba is installed."""
    if FAST:
        backend.expect_long_work(problem)
