"""`order: random-mistake`. Each epoch is one step, on a pattern that is wrong when it begins."""

from dataclasses import dataclass
from typing import Any

from perceptron_tui.engine.position import ALL_RIGHT, GOING, Position, TrainingData
from perceptron_tui.engine.rng import first_state, next_state


@dataclass
class Mistakes(TrainingData):
    count: int = 0
    """Of the patterns."""

    def _wrong(self, learner: Any, pattern: int) -> bool:
        return bool(learner.misses(self.inputs[pattern], self.targets[pattern]))

    def arrange(self, epoch: int, learner: Any) -> None:
        # A few draws usually hit a wrong one. Either way, each wrong one is as likely.
        state = first_state(self.shuffle_key, epoch)
        for _ in range(self.count):
            state = next_state(state)
            self.order[0] = (state * self.count) >> 31
            if self._wrong(learner, self.order[0]):
                return
        wrong = [i for i in range(self.count) if self._wrong(learner, i)] or [0]
        self.order[0] = wrong[(next_state(state) * len(wrong)) >> 31]

    def verdict(self, learner: Any, at: Position) -> int:
        return GOING if any(self._wrong(learner, i) for i in range(self.count)) else ALL_RIGHT
