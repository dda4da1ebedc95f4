"""Steps that marking has already taken. It asks for the same one many times over: under each way
of rounding, and under each misconception that turns out to make no difference to it.

A step depends only on where it starts and on the value that is adopted for each cell. So the steps
from one start make a tree, which forks wherever two of them adopted different values:

    start ── net? ─┬─ 0.25 ── output? ── 1 ── … ── a step
                   └─ 0.3 ─── output? ─┬─ 1 ── … ── another
                                       └─ 0 ── … ── a third
"""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from perceptron_tui.engine.functions import Real
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.step import Step
from perceptron_tui.engine.tracing.terms import Cell, Term
from perceptron_tui.engine.tracing.watcher import Adopt
from perceptron_tui.engine.training.recorder import Recorder
from perceptron_tui.engine.training.trainer import State

MOST_WEIGHTS_KEPT = 20_000
"""Between all the steps that are remembered for one problem."""


class _Question(NamedTuple):
    """What the rule is about to write."""

    cell: Cell
    term: Term


@dataclass(slots=True)
class _Node:
    """It has a question, or at the end of a branch, a step. A new one has neither."""

    question: _Question | None = None
    following: dict[object, "_Node"] = field(default_factory=dict)
    """By the answer to the question."""
    taken: tuple[Step, State] | None = None

    def after(self, answer: Real) -> "_Node":
        key = _as_key(answer)
        if key not in self.following:
            self.following[key] = _Node()
        return self.following[key]


def take(recorder: Recorder, state: State, adopt: Adopt, **changes: Any) -> tuple[Step, State]:
    """As `recorder.take`. Whether or not the step is known, `adopt` is asked each question once."""
    node, answers = _walk(_root(recorder.problem, state, changes), adopt)
    if node.taken:
        return node.taken
    branch = _NewBranch(node, answers, adopt)
    taken = recorder.take(state, branch.adopt, **changes)
    branch.tip.taken = taken
    return taken


def _root(problem: Problem, state: State, changes: Mapping[str, Any]) -> _Node:
    roots: dict[object, _Node] = problem.derived.setdefault("known steps", {})
    if len(roots) * problem.shape.count > MOST_WEIGHTS_KEPT:
        roots.clear()
    start = (state.at.values(), *state.memory.items(), *changes.items())
    return roots.setdefault(start, _Node())


def _walk(node: _Node, adopt: Adopt) -> tuple[_Node, list[Real]]:
    """Follows `adopt`'s answers as far as the tree goes. Returns where it got to, and those."""
    answers = []
    while node.question:
        answer = adopt(*node.question)
        answers.append(answer)
        node = node.after(answer)
    return node, answers


class _NewBranch:
    """Grows from where a walk ended, while the rule takes the step from its beginning."""

    def __init__(self, tip: _Node, answers: list[Real], adopt: Adopt) -> None:
        self.tip = tip
        self._to_replay = deque(answers)
        self._ask = adopt

    def adopt(self, cell: Cell, term: Term) -> Real:
        if self._to_replay:  # The walk has asked this already.
            return self._to_replay.popleft()
        return self._record(_Question(cell, term))

    def _record(self, question: _Question) -> Real:
        self.tip.question = question
        answer = self._ask(*question)
        self.tip = self.tip.after(answer)
        return answer


def _as_key(value: Real) -> object:
    """The double 0.5 equals the fraction 1/2, but leads to other sums."""
    return type(value), value
