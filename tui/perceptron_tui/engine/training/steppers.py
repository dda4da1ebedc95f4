"""Takes the loop's steps by calling the rule on NumPy's arrays, in the order that was asked for."""

from collections.abc import Sequence
from functools import cached_property
from math import inf
from typing import Any, NamedTuple

import numpy as np

from perceptron_tui.engine import answering, guard
from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.memory import Memory, Snapshot, new_learner, remember
from perceptron_tui.engine.position import NEVER, End, Position
from perceptron_tui.engine.problem import Numbers, Problem
from perceptron_tui.engine.rng import first_state, next_state, shuffle, stream
from perceptron_tui.engine.rules.learner import Learner, apply_batch
from perceptron_tui.engine.settings.records.record import TryOut
from perceptron_tui.engine.training.loop import (
    Limits,
    Outcome,
    Tally,
    present,
    take_step,
    try_pattern,
)

NO_LIMITS = Limits(NEVER, NEVER, inf)


class Order:
    """Each epoch's patterns, or its moves. It remembers the last shuffle."""

    def __init__(self, problem: Problem) -> None:
        record = problem.rule
        self._patterns: Any = problem.order
        self._moves: Any = record.moves
        self._presenting = record.presenting
        self.key = stream(problem.scenario.seed, "order")
        self.is_shuffled = problem.scenario.order == "shuffle"
        self._shuffled = [0] * len(record.moves or problem.order) if self.is_shuffled else []
        self._epoch = -1

    def of(self, epoch: int) -> Sequence[int]:
        order: Sequence[int] = self._patterns if epoch < self._presenting else self._moves
        if not self.is_shuffled or (self._moves and epoch < self._presenting):
            return order
        if epoch != self._epoch:
            shuffle(self._shuffled, self.key, epoch)
            self._epoch = epoch
        return self._shuffled


class BaseStepper:
    """What is the same however the steps are taken."""

    def __init__(self, problem: Problem, order: Order) -> None:
        self.problem = problem
        self.record = problem.rule
        self.order = order
        self.batch = self.record.batch
        self._picks = problem.picks

    def load(self, memory: Memory, numbers: Numbers) -> None:
        """Go on from this memory, with this rate and these settings."""
        raise NotImplementedError

    def save(self) -> Snapshot:
        raise NotImplementedError

    def values_of(self, name: str) -> list[float]:
        """A kept quantity as doubles, which are the same whichever stepper has it."""
        raise NotImplementedError

    def present(
        self, order: Sequence[int], first: int, stop: int, limits: Limits, loss: float
    ) -> Tally:
        raise NotImplementedError

    def idle_moves(self, order: Sequence[int], first: int, stop: int) -> int:
        """How many moves from place `first` on are known to change nothing."""
        return 0

    def move(self, turn: int) -> tuple[int, bool]:
        raise NotImplementedError

    def apply_batch(self) -> None:
        raise NotImplementedError

    def try_out(self, order: Sequence[int], most_mistakes: int) -> TryOut:
        """These patterns, with the weights frozen."""
        raise NotImplementedError

    def order_of(self, epoch: int) -> Sequence[int]:
        return [self._a_wrong_pattern(epoch)] if self._picks else self.order.of(epoch)

    def _a_wrong_pattern(self, epoch: int) -> int:
        """A few draws usually hit one. Either way, each wrong one is as likely."""
        count = len(self.problem.training)
        state = first_state(self.order.key, epoch)
        for _ in range(count):
            state = next_state(state)
            pattern = (state * count) >> 31
            if self.try_out([pattern], 1).mistakes:
                return pattern
        wrong = [i for i in range(count) if self.try_out([i], 1).mistakes] or [0]
        return wrong[(next_state(state) * len(wrong)) >> 31]

    def convergence(self, at: Position) -> End | None:
        if self._picks:
            return None if self.try_every_pattern(1).mistakes else End.ALL_RIGHT
        return self.record.convergence(at, self.try_every_pattern)

    def try_every_pattern(self, most_mistakes: int = NEVER) -> TryOut:
        return self.try_out(self.problem.order, most_mistakes)


class TrainingData(NamedTuple):
    """What a rule's own `finished` is given."""

    inputs: Sequence[Any]
    targets: Sequence[Any]
    order: Sequence[int]


class ArrayStepper(BaseStepper):
    learner: Learner

    def __init__(self, problem: Problem, order: Order) -> None:
        super().__init__(problem, order)
        self._judge = self.record.judge
        self._inputs, self._targets = problem.patterns_as_arrays

    def load(self, memory: Memory, numbers: Numbers) -> None:
        self.learner = new_learner(self.record, memory, self.problem.sums_in_order)
        vars(self.learner).update(numbers)

    def save(self) -> Snapshot:
        return remember(self.record, self.learner)

    def values_of(self, name: str) -> list[float]:
        return [float(value) for value in getattr(self.learner, name).flat]

    def _step(self, learner: Learner, pattern: int) -> Outcome:
        return take_step(learner, self._judge, self._inputs[pattern], self._targets[pattern])

    def _try(self, learner: Learner, pattern: int) -> Outcome:
        return try_pattern(learner, self._judge, self._inputs[pattern], self._targets[pattern])

    def present(
        self, order: Sequence[int], first: int, stop: int, limits: Limits, loss: float
    ) -> Tally:
        tally = Tally(*present(self._step, self.learner, order, range(first, stop), *limits, loss))
        return tally._replace(
            loss=float(tally.loss), mistake=bool(tally.mistake), updated=bool(tally.updated)
        )

    def try_out(self, order: Sequence[int], most_mistakes: int) -> TryOut:
        if self.record.family == "gradient" and answering.takes_columns(self.record):
            return self._try_all_at_once(order)
        places = range(len(order))
        tally = Tally(
            *present(self._try, self.learner, order, places, most_mistakes, NEVER, inf, 0)
        )
        return TryOut(tally.mistakes, float(tally.loss))

    def _try_all_at_once(self, order: Sequence[int]) -> TryOut:
        sample = self.problem.training
        chosen = slice(None) if isinstance(order, range) else list(order)
        inputs = matrices.matrix(sample)[chosen].T
        targets = matrices.targets(sample)[:, chosen]
        learner = answering.frozen_copy(self.record, self.save(), self.problem.sums_in_order)
        mistakes, _, losses = try_pattern(learner, self._judge, inputs, targets)
        return TryOut(int(np.sum(mistakes)), float(np.sum(losses)))

    def move(self, turn: int) -> tuple[int, bool]:
        learner: Any = self.learner
        learner.move(turn, self.count_wrong)
        mistakes, updated = self._judge.after_move(learner)
        return int(mistakes), bool(updated)

    def count_wrong(self, learner: Learner) -> int:
        sample = self.problem.training
        weights = tuple(tuple(row) for layer in learner.layers for row in layer.w.tolist())
        classes = answering.classify(self.problem, sample, weights)
        return int((classes != matrices.classes(sample)).sum())

    def apply_batch(self) -> None:
        for layer in self.learner.layers:
            apply_batch(layer)
            layer.held -= layer.held


class GuardedStepper(ArrayStepper):
    """For a user's own rule, for rounding as it goes, and for exact numbers that may grow long."""

    def load(self, memory: Memory, numbers: Numbers) -> None:
        super().load(memory, numbers)
        guard.guarded(self.record, self.learner)

    def _answered_from(self) -> list[Any]:
        layers = self.learner.layers
        return [np.array(getattr(layer, name)) for name in self.record.updated for layer in layers]

    def _step(self, learner: Learner, pattern: int) -> Outcome:
        return self._checked(lambda: ArrayStepper._step(self, learner, pattern))

    def _checked(self, step: Any) -> Outcome:
        record = self.record
        before = self._answered_from()
        mistake, called, loss = step()
        after = self._answered_from()
        changed = [old.tolist() != new.tolist() for old, new in zip(before, after, strict=True)]
        if self.batch and changed[0]:
            raise Fault("learner_batch")
        if not self.batch:
            guard.round_weights(record, self.learner)
        if changed[0] and guard.has_diverged(record, self.learner):
            loss = inf
        return mistake, any(changed) or (record.is_bundled and called), loss

    def apply_batch(self) -> None:
        super().apply_batch()
        guard.round_weights(self.record, self.learner)

    def convergence(self, at: Position) -> End | None:
        if self.problem.goal != "own":
            return super().convergence(at)
        return End.OWN_GOAL if self.learner.finished(at, self._data) else None

    @cached_property
    def _data(self) -> TrainingData:
        patterns = range(len(self.problem.training))
        inputs = [self._inputs[i] for i in patterns]
        return TrainingData(inputs, [self._targets[i] for i in patterns], self.problem.order)


def array_stepper(problem: Problem, order: Order) -> ArrayStepper:
    record = problem.rule
    grows_long = record.exact and problem.scenario.decay != 1
    is_guarded = record.rounding or grows_long or not record.is_bundled
    return (GuardedStepper if is_guarded else ArrayStepper)(problem, order)
