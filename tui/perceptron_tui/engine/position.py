"""Where a run stands, what it presents, and the reasons for which it can end."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any

from perceptron_tui.engine.rng import shuffle

GOING, OWN_GOAL, CLEAN_EPOCH, CLEAN_RUN, TOLERANCE, SETTLED, ALL_RIGHT, STILL = range(8)
UNCHANGING, EPOCH_LIMIT, STEP_LIMIT, UPDATE_LIMIT, DIVERGED = range(8, 13)
NEVER = 2**62


@dataclass(slots=True)
class Position:
    step: int = 0
    epochs: int = 0
    """Epochs completed."""
    place: int = 0
    """Steps taken since the last complete epoch."""
    updates: int = 0
    upset: int = 0
    """The last step that made a mistake, or applied a batch."""
    end: int = GOING

    # So far in the last step's epoch
    mistakes: int = 0
    changes: int = 0
    loss: float = 0.0

    # The last step
    pattern: int = 0
    mistake: bool = False
    updated: bool = False

    def copy(self) -> "Position":
        return Position(*values_of(self))


values_of = attrgetter(*(own.name for own in fields(Position)))


@dataclass
class TrainingData:
    inputs: Sequence[Any]
    targets: Sequence[Any]
    order: list[int]
    shuffle_key: int
    """-1 for a fixed order."""
    moves: list[int] = field(default_factory=list)
    """What an epoch goes through once the learner has no more patterns to see."""
    shuffled: list[int] = field(default_factory=lambda: [-1])
    """The epoch that `order`, or else `moves`, is shuffled for."""

    def arrange(self, epoch: int, learner: Any) -> None:
        if self.shuffle_key >= 0 and self.shuffled[0] != epoch:
            shuffle(self.moves if len(self.moves) else self.order, self.shuffle_key, epoch)
            self.shuffled[0] = epoch

    def verdict(self, learner: Any, at: Position) -> int:
        """Whether to stop, now that an epoch has ended."""
        return int(learner.finished(at, self))

    def after(self, place: int, last: int, learner: Any) -> int:
        """The next place to present. Short cuts pass over those that would change nothing."""
        return place + 1
