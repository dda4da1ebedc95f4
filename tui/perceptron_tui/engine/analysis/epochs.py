"""A run an epoch at a time."""

from collections.abc import Iterator
from typing import NamedTuple

from perceptron_tui.engine.analysis.scoring import LARGEST_ERROR, Score
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.faults import Progress, unwatched
from perceptron_tui.engine.run import Run

FEWEST_EPOCHS_AFTER = 5
NOTABLE_RISE = 1.05
"""A smaller rise in the control error may be no more than one epoch's jitter."""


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
    """The first epoch, the last, and the multiples of `every`, in one replay."""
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


class Lowest(NamedTuple):
    """The epoch that ended with the least control error."""

    epoch: int
    error: float
    every: int
    """A long run is looked at only once in so many epochs."""


def early_lowest(run: Run, final: Score) -> Lowest | None:
    """If the control error was lowest in the run's first half, and has notably risen since."""
    ending = run.finish()
    if ending.outcome == "diverged" or not run.kept_epochs:
        return None
    errors = {
        epoch: Score(run.problem, final.sample, memory["w"]).error
        for epoch, memory in run.kept_epochs.items()
    }
    epoch = min(errors, key=errors.__getitem__)
    is_early = ending.epochs - epoch >= max(epoch, FEWEST_EPOCHS_AFTER)
    if is_early and final.error > NOTABLE_RISE * errors[epoch]:
        return Lowest(epoch, errors[epoch], run.kept_every)
    return None
