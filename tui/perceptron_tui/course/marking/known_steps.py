"""Steps that marking has already taken. It asks for the same one many times over: under each way
of rounding, and under each misconception that turns out to make no difference to it."""

from dataclasses import dataclass, field
from typing import Any

from perceptron_tui.engine.functions import Real
from perceptron_tui.engine.step import Step
from perceptron_tui.engine.tracing.terms import Cell, Term
from perceptron_tui.engine.tracing.watcher import Adopt
from perceptron_tui.engine.training.recorder import Recorder
from perceptron_tui.engine.training.trainer import State

MOST_WEIGHTS_KEPT = 20_000
"""Between all the steps that are remembered for one problem."""


@dataclass
class _Question:
    """What the rule is about to write, and what follows from each value that was adopted for it."""

    cell: Cell
    term: Term
    following: dict[object, "_Question | tuple[Step, State]"] = field(default_factory=dict)


def take(recorder: Recorder, state: State, adopt: Adopt, **changes: Any) -> tuple[Step, State]:
    """As `recorder.take`. A step depends only on where it starts and on the values that are
    adopted, so `adopt` is asked what it was asked before, for as long as its answers are known."""
    problem = recorder.problem
    starts: dict[object, Any] = problem.derived.setdefault("known steps", {})
    if len(starts) * len(problem.shape.slots) > MOST_WEIGHTS_KEPT:
        starts.clear()
    following = starts
    key: object = (state.at.values(), *state.memory.items(), *changes.items())
    answers: list[Real] = []
    while isinstance(known := following.get(key), _Question):
        answers.append(adopt(known.cell, known.term))
        following, key = known.following, _as_key(answers[-1])
    if known:
        return known  # type: ignore[no-any-return]

    answers.reverse()

    def adopt_and_remember(cell: Cell, term: Term) -> Real:
        nonlocal following, key
        if answers:
            return answers.pop()
        question = following[key] = _Question(cell, term)
        answer = adopt(cell, term)
        following, key = question.following, _as_key(answer)
        return answer

    taken = recorder.take(state, adopt_and_remember, **changes)
    following[key] = taken
    return taken


def _as_key(value: Real) -> object:
    """The double 0.5 equals the fraction 1/2, but leads to other sums."""
    return type(value), value
