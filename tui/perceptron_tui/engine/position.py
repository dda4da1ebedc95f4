"""Where a run stands, how far it may go, and the reasons for which it can end."""

from dataclasses import dataclass, fields
from enum import StrEnum, auto
from operator import attrgetter
from typing import NamedTuple

NEVER = 2**62
"""A count that is never reached."""


class End(StrEnum):
    OWN_GOAL = auto()
    """The rule's own `finished` says so."""
    CLEAN_EPOCH = auto()
    CLEAN_RUN = auto()
    TOLERANCE = auto()
    SETTLED = auto()
    """A linear neuron is near the least error that it can have."""
    ALL_RIGHT = auto()
    STILL = auto()
    """A sweep of recall has changed no neuron."""
    ERROR_CHANGE = auto()
    FLAT = auto()
    """The error has stopped falling."""
    MAX_EPOCHS = auto()
    MAX_STEPS = auto()
    MAX_UPDATES = auto()
    DIVERGED = auto()

    @property
    def outcome(self) -> str:
        if self in (End.MAX_EPOCHS, End.MAX_STEPS, End.MAX_UPDATES):
            return "limit"
        return "diverged" if self is End.DIVERGED else "converged"


@dataclass(slots=True)
class Position:
    step: int = 0
    epochs: int = 0
    """Epochs completed."""
    place: int = 0
    """Steps taken since the last complete epoch."""
    updates: int = 0
    last_mistake: int = 0
    """The last step that made a mistake, or applied a batch."""
    frozen_loss: float = 0.0
    """The mean loss when the weights were last tried without learning."""
    epoch_of_fall: int = 0
    loss_at_fall: float = 0.0
    """The last epoch whose mean loss was notably lower than before, and that loss."""
    end: End | None = None

    # So far in the last step's epoch
    mistakes: int = 0
    changes: int = 0
    loss: float = 0.0

    # The last step
    pattern: int = 0
    mistake: bool = False
    updated: bool = False

    def values(self) -> tuple[object, ...]:
        values: tuple[object, ...] = _values_of(self)
        return values

    def copy(self) -> "Position":
        return Position(*_values_of(self))


_values_of = attrgetter(*(field.name for field in fields(Position)))


class Schedule(NamedTuple):
    """When epochs and the run end."""

    restart: bool
    """A mistake ends the epoch."""
    may_converge: bool
    """After each epoch, the rule's goal is tested."""
    clean_run: int
    """Stop after this many right answers in a row."""
    cycles: bool
    """The same weights lead to the same epoch, so a run that repeats itself can be stopped."""
    diverged_above: float
    max_epochs: int
    max_steps: int
    max_updates: int
    presenting: int
    """How many epochs present patterns. Any later ones are made of the rule's own moves."""
