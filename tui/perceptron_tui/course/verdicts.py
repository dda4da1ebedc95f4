"""What marking finds in a table."""

from dataclasses import dataclass, field
from typing import Any

from perceptron_tui.engine.step import Step
from perceptron_tui.text.working.columns import Column


@dataclass(frozen=True)
class Slip:
    line: int
    column: Column
    written: str
    right: Step
    """The step as it follows from the cells before this one."""
    causes: list[str]


@dataclass
class Mark:
    total_steps: int
    unread: list[str]
    absent: list[str]
    """Columns of the working that the table does not have."""
    checked: list[Column]
    by_epoch: bool = False
    """It has a row for each epoch, which `missing` and `total_steps` then count."""
    slips: list[Slip] = field(default_factory=list)
    rows: int = 0
    carried: int = 0
    """Cells that are wrong only because of an earlier slip."""
    missing: int = 0
    """The first step that is absent or has a blank cell."""
    fits: dict[str, Any] | None = None
    """The fewest changed settings under which every cell is right."""
    nearly: dict[str, Any] | None = None
    """With no `fits`, those under which all is right but the output and the error."""
    done: float = 0.0
    """The share of the work that is there, right or wrong."""
    slip_cost: float = 0.0

    @property
    def status(self) -> str:
        if self.slips:
            return "wrong"
        return "empty" if not self.rows else "unfinished" if self.missing else "correct"

    @property
    def score(self) -> float:
        """From 0 to 1. A convention that is followed throughout costs no more than one slip."""
        slips = min(len(self.slips), len(self.fits or self.slips))
        exact = max(0.0, self.done - slips * self.slip_cost)
        return min(round(exact, 4), 0.9999 if slips or self.missing else 1.0)
