"""A rule in general: its working down each of its branches, whichever a pattern would really take.

The rule's formulas and the table's columns are read from this, so they too are the code's.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.position import Position
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.tracing.spelling import Force
from perceptron_tui.engine.tracing.terms import OPPOSITE, Entry, Term
from perceptron_tui.engine.tracing.watcher import Watcher
from perceptron_tui.engine.training.recorder import Recorder
from perceptron_tui.engine.training.trainer import State

Working = tuple[Entry, ...]
MOST_BRANCHES = 16


class Outline(NamedTuple):
    branches: list[Working]
    is_whole: bool
    """Otherwise the rule also compares or picks neurons in ways that its formulas leave out."""


class _Branch(NamedTuple):
    working: Working
    outcomes: dict[object, bool]
    """How each form of comparison came out."""
    tests: dict[object, Term]
    """One of each form that it met, as it held."""


def whole_outline(problem: Problem, moving: bool) -> Outline:
    """Of presenting a pattern; or if `moving`, of a move."""
    if not (problem.rule.moves if moving else problem.rule.presenting):
        return Outline([], True)
    if ("outline", moving) not in problem.derived:
        recorder = Recorder(problem)
        epochs = problem.rule.presenting if moving else 0
        start = State(Position(epochs=epochs), recorder.start.memory)

        def take(force: Force) -> tuple[Working, bool]:
            return recorder.take(start, force=force)[0].working, recorder.picked_unseen

        found = _explore(take)
        if not found.branches:  # Taken as it is, the step will say what is wrong with the rule.
            found = Outline([recorder.take(start)[0].working], False)
        problem.derived["outline", moving] = found
    known: Outline = problem.derived["outline", moving]
    return known


def outline(problem: Problem, moving: bool) -> list[Working]:
    return whole_outline(problem, moving).branches


def prediction_outline(problem: Problem) -> list[Working]:
    """Of how the trained rule answers. It is taken after a step, when what the rule keeps may no
    longer be 0."""
    recorder = Recorder(problem)
    memory = recorder.take(recorder.start)[1].memory

    def predict(force: Force) -> tuple[Working, bool]:
        watcher = Watcher(problem.rule, problem.new_learner(memory), force=force)
        watcher.learner.predict(watcher.inputs(problem.inputs(problem.training, 0)))
        return watcher.working(), watcher.picks_unseen

    return _explore(predict).branches


def _explore(take: Callable[[Force], tuple[Working, bool]]) -> Outline:
    """A comparison that is met for the first time holds, and is noted down to fail another time."""
    branches: list[_Branch] = []
    waiting: list[dict[object, bool]] = [{}]
    is_whole = True

    def force(test: Term) -> bool:
        nonlocal is_whole
        if len({cell.neuron for cell in test.cells()} - {None}) > 1:
            is_whole = False  # Forcing these would make a sort, say, go on without end.
            return bool(test.value)
        form = _form(test)
        if form not in outcomes:
            waiting.append(outcomes | {form: False})
        holds = outcomes.setdefault(form, True)
        tests.setdefault(form, Term(True, test.sign if holds else OPPOSITE[test.sign], test.parts))
        return holds

    while waiting and len(branches) < MOST_BRANCHES:
        outcomes = waiting.pop()
        tests: dict[object, Term] = {}
        # A branch that this pattern would not really take may divide by 0, or read what is unset.
        with suppress(ArithmeticError, ValueError, Fault), np.errstate(all="ignore"):
            working, picked_unseen = take(force)
            branches.append(_Branch(working, outcomes, tests))
            is_whole = is_whole and not picked_unseen
    explained = [_with_conditions(branch, branches) for branch in branches]
    return Outline(explained, is_whole and not waiting)


def _with_conditions(branch: _Branch, branches: list[_Branch]) -> Working:
    """Only the first line under an `if` is given its reasons. The others get them here: those
    comparisons that, coming out the other way, would lose the line."""
    formulas = [{_formula(entry) for entry in other.working} for other in branches]

    def conditions(entry: Entry) -> tuple[Term, ...]:
        formula = _formula(entry)
        without = [
            other for other, has in zip(branches, formulas, strict=True) if formula not in has
        ]
        deciding = [_differences(branch, other) for other in without]
        return tuple(test for form, test in branch.tests.items() if [form] in deciding)

    if len(branches) == 1:
        return branch.working
    return tuple(
        entry if entry.reasons else entry._replace(reasons=conditions(entry))
        for entry in branch.working
    )


def _differences(one: _Branch, other: _Branch) -> list[object]:
    """The comparisons that both met, with different outcomes."""
    shared = [form for form in one.tests if form in other.tests]
    return [form for form in shared if one.outcomes[form] != other.outcomes[form]]


def _formula(entry: Entry) -> object:
    return entry.cell.name, _form(entry.term)


def _form(term: Term) -> object:
    """The same for a term whichever neuron or weight it is of."""
    if term.cell:
        return term.cell.name
    if term.sign == "list":
        return frozenset(map(_form, term.parts))
    return (term.sign, *map(_form, term.parts)) if term.sign else str(term.value)
