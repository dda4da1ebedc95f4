"""Takes a Hopfield network's steps on whole numbers, many at once where that changes nothing."""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np

from perceptron_tui.engine.data.whole_matrix import WholeMatrix
from perceptron_tui.engine.memory import Memory, Snapshot
from perceptron_tui.engine.settings.records.recall import HopfieldRecord, true_number
from perceptron_tui.engine.training.loop import Limits, Tally
from perceptron_tui.engine.training.steppers import BaseStepper

LOOK_AHEAD = 32
"""Turns that are tried at once. Those after the first flip are wasted, so more would not pay."""


class RecallStepper(BaseStepper):
    def load(self, memory: Memory, rate: Any) -> None:
        self._rule = cast(HopfieldRecord, self.record)
        self._matrix = WholeMatrix.of(memory["w"])
        self._probe = memory["probe"]
        self._learner, self._unit = self._rule.in_whole_numbers(self._matrix)
        self._rule.start_from(self._learner, self._unit, self._probe, memory["state"])
        self._learner.energy[0] = memory["energy"][0] * self._unit

    def save(self) -> Snapshot:
        learner = self._learner
        arrays = {
            "w": [self._matrix],
            "probe": [self._probe],
            "energy": [[true_number(learner.energy[0], self._unit)]],
            "state": [learner.state.astype(int).tolist()],
        }
        return Snapshot(self.record, arrays)

    def values_of(self, name: str) -> list[float]:
        values: list[float] = getattr(self._learner, name).astype(float).tolist()
        return values

    def present(
        self, order: Sequence[int], first: int, stop: int, limits: Limits, loss: float
    ) -> Tally:
        """Each is an update, and none a mistake. Runs on the same memories share the whole lot."""
        stop = min(stop, first + limits.changes)
        shared = self.problem.training.derived
        key = ("stored", self.record.rate, self._unit)
        count = stop - first
        is_whole_lot = self._matrix is self._rule.matrix and count == len(self.problem.order)
        if is_whole_lot and key in shared:
            self._matrix = shared[key]
            self._learner.w = self._matrix.in_unit(self._unit, self._learner.w.dtype)
            self._learner.reset_energy()
        else:
            self._store(order[first:stop])
        if is_whole_lot:
            shared[key] = self._matrix
        return Tally(stop - 1, 0, -1, count, loss, False, True, False)

    def _store(self, patterns: Sequence[int]) -> None:
        """All at once, with a column for each."""
        learner = self._learner
        x = np.insert(self._rule.memories[list(patterns)].T, 0, 0, axis=0)
        learner.w = learner.w.copy()
        learner.answer(x)
        learner.sign = learner.sign.astype(learner.w.dtype)
        learner.learn(x, x)
        self._matrix = WholeMatrix(learner.w, self._unit)

    def idle_moves(self, order: Sequence[int], first: int, stop: int) -> int:
        learner = self._learner
        for start in range(first, stop, LOOK_AHEAD):
            end = min(start + LOOK_AHEAD, stop)
            is_in_order = self.problem.scenario.order == "cyclic"
            neurons = slice(start, end) if is_in_order else list(order[start:end])
            learner.fire(neurons)
            [flipping] = (learner.output != learner.state[neurons]).nonzero()
            if len(flipping):
                return start + int(flipping[0]) - first
        return stop - first

    def move(self, turn: int) -> tuple[int, bool]:
        self._learner.move(turn, None)
        mistakes, updated = self.record.judge.after_move(self._learner)
        return int(mistakes), bool(updated)
