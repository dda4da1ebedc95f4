"""A run an epoch at a time, in one replay."""

from collections.abc import Iterator
from typing import NamedTuple

from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.faults import Progress, unwatched
from perceptron_tui.engine.run import Run


class Epoch(NamedTuple):
    number: int
    steps: int
    updates: int
    mistakes: int
    error: float
    """These four are of this epoch alone, as its patterns were presented."""
    weights: Weights
    training: Score
    control: Score | None
    """These three are as it ends."""


def epochs(
    run: Run, every: int = 1, updates_only: bool = False, progress: Progress = unwatched
) -> Iterator[Epoch]:
    """The first, the last, and those whose number is a multiple of `every`."""
    problem, trainer, last = run.problem, run.trainer, run.finish(progress).epochs
    state = trainer.start

    def go_to(epoch: int) -> tuple[int, int]:
        nonlocal state
        while epoch and state.at.step < run.epoch_ends[epoch - 1]:
            state, _ = trainer.advance(state, run.epoch_ends[epoch - 1])
        return state.at.step, state.at.updates

    for number in sorted({1, *range(every, last, every), last}):
        progress(number / last)
        before, after = go_to(number - 1), go_to(number)
        steps, updates = after[0] - before[0], after[1] - before[1]
        if updates or not updates_only:
            weights = trainer.weights(state)
            training = Score(problem, problem.training, weights)
            control = Score(problem, problem.control, weights) if problem.control else None
            mistakes, error = run.mistakes[number - 1], min(1e300, run.errors[number - 1])
            yield Epoch(number, steps, updates, mistakes, error, weights, training, control)
