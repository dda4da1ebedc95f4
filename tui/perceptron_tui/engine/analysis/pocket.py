"""The best weights that a run passed through (Gallant's pocket)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from perceptron_tui.engine import answering
from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.faults import Progress, unwatched
from perceptron_tui.engine.memory import weights_in_doubles
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.training.trainer import State

MAX_CANDIDATES = 300_000
MAX_WORK = 4 * 10**9
"""Trying every weight on every pattern grows with the square of the data, so it has a limit."""
PATTERN_OVERHEAD = 8
"""What scoring a pattern costs besides its weights, counted in multiplications."""
NETS_AT_ONCE = 100_000
"""Candidates are scored in blocks: large enough for NumPy to be quick, and no strain on memory."""


@dataclass(frozen=True)
class Pocket:
    step: int
    weights: Weights
    wrong: int
    complete: bool
    """Every set of weights was tried. In a very long run, only a spread of them is."""


def has_pocket(run: Run) -> bool:
    """A run that converged ends on its best weights."""
    return run.problem.rule.mistake_driven and run.finish().outcome != "converged"


def find_pocket(run: Run, progress: Progress = unwatched, most: int = MAX_CANDIDATES) -> Pocket:
    """The earliest of the weights with the fewest wrong in the training sample."""
    problem = run.problem
    ending = run.finish()
    cost = len(problem.training) * (PATTERN_OVERHEAD + sum(problem.shape.widths))
    affordable = max(2, min(most, MAX_WORK // cost))
    complete = ending.updates < affordable
    states: Iterable[State]
    if complete:
        states = run.updated_states(ending.steps)
    else:
        states = run.checkpoints(ending.steps, affordable)
    best = Pocket(0, problem.start, len(problem.training) + 1, complete)

    def consider(step: int, weights: Weights) -> None:
        nonlocal best
        wrong = len(Score(problem, problem.training, weights).wrong)
        if wrong < best.wrong:
            best = Pocket(step, weights, wrong, complete)

    for state, at_least in _surely_wrong(run, states):
        if at_least < best.wrong:
            consider(state.at.step, state.memory["w"])
        progress(state.at.step / ending.steps)
    consider(ending.steps, ending.weights)
    return best


def _surely_wrong(run: Run, states: Iterable[State]) -> Iterator[tuple[State, int]]:
    """Each state, with how many patterns it gets wrong beyond doubt.

    This quick count, in doubles, rules out most states before they are scored exactly.
    """
    problem = run.problem
    sample = problem.training
    if problem.rule.rounding:
        yield from ((state, 0) for state in states)
        return
    rest = iter(states)
    size = max(1, NETS_AT_ONCE // len(sample) // problem.shape.outputs)
    while block := list(islice(rest, size)):
        weights = np.array([weights_in_doubles(state.memory) for state in block])
        classes, doubtful = answering.classes_in_doubles(problem, sample, weights.swapaxes(0, 1))
        wrong = np.count_nonzero((classes != matrices.classes(sample)) & ~doubtful, axis=1)
        yield from zip(block, wrong.tolist(), strict=True)
