"""A lone perceptron whose exact numbers are too long for compiled loops, as with 17-digit inputs.

Its weights are always the start, plus each pattern times the mistakes that were made on it. So the
compiled loops run in plain doubles and count those mistakes, and the exact weights are made from
the counts when they are needed. A net that doubles leave in doubt gets a step in exact numbers.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import Any

import numpy as np

from perceptron_tui.engine.answering import in_doubles
from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.data.rows import INT64_LIMIT
from perceptron_tui.engine.data.samples import Sample
from perceptron_tui.engine.fast.epochs import ANY_FINITE_LOSS, Epochs
from perceptron_tui.engine.fast.recording import CannotSpell, record_all
from perceptron_tui.engine.fast.skipping import LARGEST_SAFE
from perceptron_tui.engine.fast.spelt import CompiledStepper, Program, SpeltStepper, TooLarge
from perceptron_tui.engine.fast.writer import Dialect
from perceptron_tui.engine.functions import Array, Real, where
from perceptron_tui.engine.memory import Memory, Snapshot
from perceptron_tui.engine.problem import Numbers, Problem
from perceptron_tui.engine.rounding import rounding_error
from perceptron_tui.engine.settings.records.threshold import PerceptronJudge
from perceptron_tui.engine.training.loop import Limits, Tally
from perceptron_tui.engine.training.steppers import Order

MOST_UPDATES = 100_000
"""Each adds a rounding error to the doubles, so after this many they are made afresh."""
FEW_DOUBTS = 20
STEPS_FOR_A_DOUBT = 5000
"""A doubt costs about as much as this many steps save. With more, as on a grid, it gives up."""

PIECE_BITS = 32
"""Doubles add up `MOST_UPDATES` numbers of this length, or twice that many, without error."""


def _pieces(sample: Sample) -> list[Array]:
    """Its long inputs cut into short ones, as a number is into digits. The highest comes first."""
    if "pieces" not in sample.derived:
        rest = np.array(sample.rows, np.int64 if sample.peak < INT64_LIMIT else object)
        pieces = []
        for _ in range(sample.peak.bit_length() // PIECE_BITS):
            pieces.append(np.ascontiguousarray(rest % 2**PIECE_BITS, float))
            rest >>= PIECE_BITS
        sample.derived["pieces"] = [np.ascontiguousarray(rest, float), *reversed(pieces)]
    return sample.derived["pieces"]  # type: ignore[no-any-return]


@dataclass(frozen=True)
class _DoubtingJudge(PerceptronJudge):
    lower: float
    upper: float

    def loss(self, learner: Any, x: Array, target: Array) -> Real:
        """Infinite for a net that is within the `slack` of a threshold, which stops the loop."""
        net = learner.net[0]
        is_near = (abs(net - self.lower) <= learner.slack) | (
            abs(net - self.upper) <= learner.slack
        )
        return where(is_near, inf, 0.0)


class _Rough(CompiledStepper):
    largest_weight = 0.0
    """Past it, the slack would be too small."""

    def _dialect(self) -> Dialect:
        patterns = len(self.problem.training)
        return super()._dialect()._replace(in_order=False, checked=True, counted=patterns)

    def _largest_value(self, arrays: Any) -> float:
        return self.largest_weight


class CountingStepper(SpeltStepper):
    def __init__(self, problem: Problem, order: Order, program: Program) -> None:
        record, sample = problem.rule, problem.training
        signal_varies = problem.tie == "undecided" and problem.scenario.band
        is_plain = record.mistake_driven and problem.shape.single and not record.batch
        is_steady = problem.scenario.decay == 1
        if not (is_plain and is_steady) or signal_varies or sample.peak > LARGEST_SAFE:
            raise CannotSpell
        super().__init__(problem, order, program)

        twin = in_doubles(problem).changed()
        twin.settings = {"slack": 0.0}
        twin.judge = twin.new_judge(_DoubtingJudge, twin.lower, twin.upper)
        rough = replace(problem, rule=twin, derived={})
        self._rough = _Rough(rough, order, Program(record_all(rough)))

        # On a mistake, the error is the target less the other output.
        targets = matrices.targets(sample)[0].astype(int)
        by_error = problem.update == "error"
        self._signals = 2 * targets - 1 - problem.coding.low if by_error else targets
        self._is_in_doubt = False
        self._updates = 0
        self._doubts_left: float = FEW_DOUBTS

    def order_of(self, epoch: int) -> Sequence[int]:
        return self._rough.order_of(epoch)  # type: ignore[no-any-return]

    def load(self, memory: Memory, numbers: Numbers) -> None:
        super().load(memory, numbers)
        self._refresh_doubles()

    def _refresh_doubles(self) -> None:
        sample, rough = self.problem.training, self._rough
        weights = super().values_of("w")
        rate = float(self._rate)
        rough.largest_weight = 2 * max(map(abs, weights)) + 200 * rate * sample.peak / sample.unit
        size = rough.largest_weight * sample.reach / sample.unit
        size += abs(rough.record.lower) + abs(rough.record.upper)
        if not 1 / LARGEST_SAFE < size < LARGEST_SAFE:
            raise TooLarge
        rough.record.settings["slack"] = rounding_error(size, len(weights) + 2 * MOST_UPDATES)
        rough.load({"w": (tuple(weights),)}, {"rate": rate})
        self._is_in_doubt = False
        self._updates = 0

    def _weights_after(self, counts: Array) -> Array:
        """The exact weights, with a row for each row of counts."""
        sample = self.problem.training
        wrong = np.flatnonzero(counts.any(axis=0))
        times = counts[:, wrong] * self._signals[wrong]
        total: Any = 0
        for piece in _pieces(sample):
            sums = (times @ piece.take(wrong, axis=0)).astype(np.int64)
            total = (total << PIECE_BITS) + sums.astype(object)
        rate = int(self._rate * self.units["w"]) // sample.unit
        weights: Array = np.array(self.quantities[0, "w"][0], object) + rate * total
        return weights

    def _add_what_was_counted(self) -> None:
        counts = self._rough.counts
        if counts.any():
            self.quantities[0, "w"][0][:] = self._weights_after(counts[None])[0]
            counts[:] = 0

    def take_epochs(self, first: int, count: int) -> Epochs:
        """As `CompiledStepper.take_epochs`. An epoch with a doubt is left to the loop."""
        self._add_what_was_counted()
        counts = self._rough.counts
        epochs = self._rough.watch_epochs(first, count, counts, MOST_UPDATES - self._updates)
        self._doubts_left += len(epochs.ends) * len(self.problem.order) / STEPS_FOR_A_DOUBT
        # Back to the end of the last whole epoch, if one was left half done.
        counts[:] = epochs.ends[-1] if len(epochs.ends) else 0
        if self.problem.schedule.cycles:
            epochs = epochs._replace(ends=self._weights_after(epochs.ends) / self.units["w"])
        self._add_what_was_counted()
        self._refresh_doubles()
        return epochs

    def save(self) -> Snapshot:
        self._add_what_was_counted()
        return super().save()

    def values_of(self, name: str) -> list[float]:
        self._add_what_was_counted()
        return super().values_of(name)

    def present(
        self, order: Sequence[int], first: int, stop: int, limits: Limits, loss: float
    ) -> Tally:
        if not self._is_in_doubt and self._updates < MOST_UPDATES:
            changes = min(limits.changes, MOST_UPDATES - self._updates)
            tally = self._rough.take(
                "step", order, first, stop, limits.mistakes, changes, ANY_FINITE_LOSS, 0.0
            )
            self._updates += tally.changes
            self._doubts_left += (tally.place - first) / STEPS_FOR_A_DOUBT
            self._is_in_doubt = tally.diverged
            if not tally.diverged:
                return tally
            if tally.place > first:  # The step that is in doubt was not counted. It comes next.
                return tally._replace(place=tally.place - 1, loss=0.0, diverged=False)
        if self._is_in_doubt:
            self._doubts_left -= 1
        if self._doubts_left < 0:
            raise TooLarge
        self._add_what_was_counted()
        tally = super().present(order, first, first + 1, limits, loss)
        self._refresh_doubles()
        return tally
