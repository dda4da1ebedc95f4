"""Takes one step through the loop with the rule watched, and writes it down."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.memory import Memory
from perceptron_tui.engine.position import NEVER, Position
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.rules.learner import Learner, apply_batch
from perceptron_tui.engine.settings.records.record import Record
from perceptron_tui.engine.step import Step
from perceptron_tui.engine.tracing.spelling import Force
from perceptron_tui.engine.tracing.terms import Cell
from perceptron_tui.engine.tracing.watcher import Adopt, Watcher
from perceptron_tui.engine.training.loop import Outcome, Pause, take_step, train
from perceptron_tui.engine.training.recalling import RecallStepper
from perceptron_tui.engine.training.steppers import NO_LIMITS, GuardedStepper, Order
from perceptron_tui.engine.training.trainer import State


class _WatchedStepper(GuardedStepper):
    """The rule runs on the watcher's arrays, and the real learner is given its values."""

    watcher: Watcher
    x: Sequence[Any] = ()
    target: Sequence[Any] = ()
    only_values: Collection[Cell] = ()
    """If there are any, the step is not watched, and these are read when it is over."""

    def watch(
        self, problem: Problem, memory: Memory, adopt: Adopt | None, force: Force | None
    ) -> None:
        self.problem = problem
        self.record = problem.rule
        self._judge = self.record.judge
        self.learner = problem.new_learner(memory)
        self.watcher = Watcher(self.record, self.learner, adopt, force)
        self.x = self.target = ()
        self._is_followed = adopt is not None
        """A student's values are gone on from, and so all of them are needed."""

    def _step(self, learner: Learner, pattern: int) -> Outcome:
        if self.only_values:
            return self._unwatched_step(pattern)
        if self.record.is_bundled and not self.record.rounding:
            return self._watched_step(pattern)
        return self._checked(lambda: self._watched_step(pattern))

    def _unwatched_step(self, pattern: int) -> Outcome:
        x, target = self._inputs[pattern], self._targets[pattern]
        self.x, self.target = x.tolist(), target.tolist()
        outcome = take_step(self.learner, self._judge, x, target)
        found = {name: self._values_of(name) for name in {cell.name for cell in self.only_values}}
        self.watcher.values = {cell: found[cell.name][cell.neuron] for cell in self.only_values}
        return outcome

    def _values_of(self, name: str) -> dict[int | None, Any]:
        """By the neuron's number, or under `None` if the step has just one."""
        kind = self.record.quantities[name]
        if kind.each == "once":
            value = np.asarray(getattr(self.learner, name)).item()
            return {None: value + 1 if kind.names else value}  # People count from 1.
        values: dict[int | None, Any] = {}
        for layer, first in zip(self.learner.layers, self.problem.shape.layers, strict=False):
            if name in vars(layer):
                values.update(enumerate(np.ravel(getattr(layer, name)).tolist(), first))
        return values

    def _watched_step(self, pattern: int) -> Outcome:
        """As `take_step`, but that the judge's own sums are no part of the working."""
        watcher, judge, learner = self.watcher, self._judge, self.learner
        x: Any = watcher.inputs(self._inputs[pattern])
        watcher.learner.answer(x)
        target: Any = watcher.targets(self._targets[pattern])
        loss = judge.loss(learner, x.value, target.value)
        watcher.reasons.clear()
        if self.record.abridges and not (self._is_followed or watcher.new_weights):
            self._store_abridged(pattern)
        else:
            watcher.learner.learn(x, target)
        self.x, self.target = x.value.tolist(), target.value.tolist()
        mistake = judge.is_mistake(learner, target.value)
        return mistake, judge.called_for_change(learner, target.value), loss

    def _store_abridged(self, pattern: int) -> None:
        """The first neuron's weights are watched, and all of them are made as in training."""
        unwatched = RecallStepper(self.problem, self.order)
        unwatched.load(self.save(), self.record.rate)
        unwatched.present([pattern], 0, 1, NO_LIMITS, 0)
        self.watcher.learner.store(slice(0, 1))
        self.learner = self.problem.new_learner(unwatched.save())

    def move(self, turn: int) -> tuple[int, bool]:
        self.watcher.learner.move(turn, self.count_wrong)
        mistakes, updated = self._judge.after_move(self.learner)
        return int(mistakes), bool(updated)

    def apply_batch(self) -> None:
        self.watcher.reasons.clear()
        for watched, layer in zip(self.watcher.learner.layers, self.learner.layers, strict=True):
            apply_batch(watched)
            layer.held = layer.held - layer.held


class Recorder:
    """It never stops, since a student may go on past the end of a run."""

    def __init__(self, problem: Problem, order: Order | None = None) -> None:
        """Given a trainer's `order`, it need not shuffle an epoch again."""
        self.problem = problem
        self._stepper = _WatchedStepper(problem, order or Order(problem))
        self._schedule = problem.schedule._replace(
            may_converge=False,
            clean_run=NEVER,
            max_epochs=NEVER,
            max_steps=NEVER,
            max_updates=NEVER,
        )
        self._changed: dict[object, Problem] = {}
        self.picked_unseen = False
        """In the last step, the rule picked neurons in a way that no formula states."""
        self.start = State(Position(), problem.start_memory)

    def _problem_with(self, changes: dict[str, Any]) -> Problem:
        key = tuple(changes.items())
        if key and key not in self._changed:
            if len(self._changed) > MOST_CHANGED:
                self._changed.clear()
            record = self.problem.rule.changed(**changes)
            self._changed[key] = replace(self.problem, rule=record, derived={})
        return self._changed.get(key, self.problem)

    def take(
        self,
        state: State,
        adopt: Adopt | None = None,
        force: Force | None = None,
        new_weights: Weights | None = None,
        only_values: Collection[Cell] = (),
        **changes: Any,
    ) -> tuple[Step, State]:
        """The step after `state`. For it, `changes` replace some numbers of the rule's record.

        Whatever the rule writes to its weights, it goes on from `new_weights`, if they are given.
        With `only_values` it has no working, and is several times as quick.
        """
        problem, stepper = self.problem, self._stepper
        if problem.changes_by_epoch:
            changes = {**problem.numbers_after(state.at.epochs), **changes}
        stepper.watch(self._problem_with(changes), state.memory, adopt, force)
        stepper.watcher.new_weights = new_weights
        stepper.only_values = only_values
        record = stepper.record
        at = state.at.copy()
        at.end = None
        with np.errstate(all="ignore"):
            train(stepper, self._schedule, at, at.step + 1, Pause.NEVER, lambda at, length: None)

        watcher, memory = stepper.watcher, stepper.save()
        is_move = state.at.epochs >= record.presenting
        before = state.memory["w"]
        has_new_weights = at.updated and not (is_move and problem.stores)
        step = Step(
            number=at.step,
            epoch=state.at.epochs + 1,
            index=at.pattern,
            pattern=0 if is_move else problem.training.numbers[at.pattern],
            rate=record.rate,
            x=tuple(stepper.x),
            target=tuple(stepper.target),
            before=before,
            after=memory["w"] if has_new_weights or record.predicts_in_own_way else before,
            values=_standing(record, memory) | watcher.values if is_move else watcher.values,
            recalled=state.memory,
            kept=memory,
            working=watcher.working(),
            unmet=tuple(watcher.reasons),
            mistake=at.mistake,
            updated=at.updated,
            mistakes=at.mistakes,
            ends_epoch=at.place == 0,
        )
        self.picked_unseen = watcher.picks_unseen
        watcher.close()
        return step, State(at, memory)


MOST_CHANGED = 200
"""Changed problems that a recorder keeps. A rate that decays makes one for each epoch."""


def _standing(record: Record, memory: Memory) -> dict[Cell, Any]:
    """A move may change one neuron's value, and the table still has all the others'."""
    return {
        Cell(name, j): value
        for name, kind in record.quantities.items()
        if kind.kept and kind.each == "neuron" and name not in record.unshown
        for j, value in enumerate(memory[name])
    }
