"""The best weights that a run passed through (Gallant's pocket)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from perceptron_tui.engine.analysis.scoring import FEW, Score
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.faults import Progress, unwatched
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.trainer import State

MAX_CANDIDATES = 300_000
MAX_WORK = 4 * 10**9
"""Trying every weight on every pattern grows with the square of the data, so it has a limit."""


@dataclass(frozen=True)
class Pocket:
    step: int
    weights: Weights
    wrong: int
    complete: bool
    """Every set of weights was tried. In a very long run, only a spread of them is."""


def has_pocket(run: Run) -> bool:
    """A run that converged ends on its best weights."""
    return run.problem.learner.mistake_driven and run.finish().outcome != "converged"


def find_pocket(run: Run, progress: Progress = unwatched, most: int = MAX_CANDIDATES) -> Pocket:
    """The earliest of the weights with the fewest wrong in the training sample."""
    problem, ending = run.problem, run.finish()
    cost = len(problem.training) * (8 + sum(problem.shape.widths))
    affordable = max(2, min(most, MAX_WORK // cost))
    complete = ending.updates < affordable
    states = (
        run.updated_states(ending.steps) if complete else run.checkpoints(ending.steps, affordable)
    )
    best = Pocket(0, problem.start, len(problem.training) + 1, complete)

    def consider(step: int, weights: Weights) -> None:
        nonlocal best
        wrong = len(Score(problem, problem.training, weights).wrong)
        if wrong < best.wrong:
            best = Pocket(step, weights, wrong, complete)

    few = cost * ending.updates < 100 * FEW or not problem.learner.by_nets
    for state, at_least in ((s, 0) for s in states) if few else _surely_wrong(run, states):
        if at_least < best.wrong:
            consider(state.at.step, run.trainer.weights(state))
        progress(state.at.step / ending.steps)
    consider(ending.steps, ending.weights)
    return best


def _surely_wrong(run: Run, states: Iterable[State]) -> Iterator[tuple[State, int]]:
    """Each state, with how many patterns it gets wrong beyond doubt."""
    import numpy as np

    from perceptron_tui.engine import arrays
    from perceptron_tui.engine.data import matrices

    problem, sample, rest = run.problem, run.problem.training, iter(states)
    unit, size = run.trainer.numbers.unit, max(1, 100_000 // len(sample) // problem.shape.outputs)
    while block := list(islice(rest, size)):
        weights = np.array(
            [[[w / unit for w in row] for row in s.memory["w"]] for s in block], float
        )
        chosen, doubtful = arrays.classify(problem, sample, weights.swapaxes(0, 1))
        wrong = np.count_nonzero((chosen != matrices.classes(sample)) & ~doubtful, axis=1)
        yield from zip(block, wrong.tolist(), strict=True)
