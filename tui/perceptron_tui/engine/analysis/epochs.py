"""A run an epoch at a time, in one replay."""

from collections.abc import Iterator
from typing import NamedTuple

from perceptron_tui.engine.analysis.scoring import LARGEST_ERROR, Score
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.faults import Progress, unwatched
from perceptron_tui.engine.run import Run


class Epoch(NamedTuple):
    number: int

    # Counted during this epoch alone, as its patterns were presented:
    steps: int
    updates: int
    mistakes: int
    error: float

    # As the epoch ends:
    weights: Weights
    training: Score
    control: Score | None


def epochs(
    run: Run, every: int = 1, updates_only: bool = False, progress: Progress = unwatched
) -> Iterator[Epoch]:
    """The first epoch, the last, and those whose number is a multiple of `every`."""
    problem = run.problem
    trainer = run.trainer
    last = run.finish(progress).epochs
    state = trainer.start

    def go_to(epoch: int) -> tuple[int, int]:
        """Replay to the end of that epoch. Returns the steps and the updates so far."""
        nonlocal state
        while epoch and state.at.step < run.epoch_ends[epoch - 1]:
            state, _ = trainer.advance(state, run.epoch_ends[epoch - 1])
        return state.at.step, state.at.updates

    for number in sorted({1, *range(every, last, every), last}):
        progress(number / last)
        steps_before, updates_before = go_to(number - 1)
        steps_after, updates_after = go_to(number)
        steps = steps_after - steps_before
        updates = updates_after - updates_before
        if updates or not updates_only:
            weights = run.weights_of(state)
            training = Score(problem, problem.training, weights)
            control = Score(problem, problem.control, weights) if problem.control else None
            mistakes = run.mistakes[number - 1]
            error = min(LARGEST_ERROR, run.errors[number - 1])
            yield Epoch(number, steps, updates, mistakes, error, weights, training, control)
