"""The widest margin that any weights have: the γ that makes the convergence theorem tightest.

Negate the low class's patterns, and the shortest w with row·w ≥ 1 for every row has the margin
1/|w|. Goldfarb and Idnani's method (1983) finds it, by meeting one row's demand after another.
"""

import numpy as np

from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.data.matrices import Array
from perceptron_tui.engine.data.samples import Sample
from perceptron_tui.engine.faults import Progress, unwatched

PRECISION = 1e-6
"""A margin is given only if it is shown to be within this share of the widest."""
MET = 1 - 1e-9
"""A row·w this near 1 meets its demand."""
IN_THEIR_SPAN = 1e-13
"""A row with only this share of its length outside the support's span is a sum of those rows."""
ROWS_AT_ONCE = 200
"""Few rows ever matter, so each look at all the data picks this many of the worst to work on."""
MOST_WORK = 2e9
"""In multiplications: a second or two."""
LEAST_STEP_WORK = 1e5
"""What a step costs, however small its arrays."""


class _Support:
    """The rows that touch the margin. `w` is their sum, each times its multiplier."""

    def __init__(self, width: int) -> None:
        self.w = np.zeros(width)
        self.rows = np.zeros((0, width))
        self.multipliers = np.zeros(0)
        self._inverse = np.zeros((0, width))
        """Times a vector, it gives the multiples of `rows` whose sum is nearest to that."""

    @np.errstate(over="ignore")  # A step too long for a double is as good as endless.
    def meet(self, row: Array) -> bool:
        """Make row·w 1, keeping the others' at 1 or letting them go. False if no w can."""
        multiplier = 0.0
        while True:
            shares, outside = self._split(row)
            is_new = np.linalg.norm(outside) > IN_THEIR_SPAN * np.linalg.norm(row)
            to_meet = float((1 - row @ self.w) / (outside @ outside)) if is_new else np.inf
            # As this row's multiplier grows others shrink, and none may go below 0.
            room = np.full(len(shares), np.inf)
            np.divide(self.multipliers, shares, out=room, where=shares > 0)
            step = min(to_meet, room.min(initial=np.inf))
            if not np.isfinite(step):
                return False
            if is_new:
                self.w = self.w + step * outside
            self.multipliers = np.maximum(self.multipliers - step * shares, 0)
            multiplier += step
            if step == to_meet:
                self._add(row, multiplier, shares, outside)
                return True
            self._drop(int(room.argmin()))

    def _split(self, row: Array) -> tuple[Array, Array]:
        """The row as multiples of the support's, and what is left. Twice, to mend rounding."""
        shares = self._inverse @ row
        outside = row - shares @ self.rows
        more = self._inverse @ outside
        return shares + more, outside - more @ self.rows

    def _add(self, row: Array, multiplier: float, shares: Array, outside: Array) -> None:
        last = outside / (outside @ outside)
        self._inverse = np.vstack([self._inverse - np.outer(shares, last), last])
        self.rows = np.vstack([self.rows, row])
        self.multipliers = np.append(self.multipliers, multiplier)

    def _drop(self, index: int) -> None:
        gone = self._inverse[index]
        others = np.delete(self._inverse, index, axis=0)
        self._inverse = others - np.outer(others @ gone, gone / (gone @ gone))
        self.rows = np.delete(self.rows, index, axis=0)
        self.multipliers = np.delete(self.multipliers, index)


def widest_margin(sample: Sample, progress: Progress = unwatched) -> float | None:
    """Of two classes. `None` if they have no margin, or if it was not found."""
    signs = np.where(matrices.classes(sample) == 1, 1.0, -1.0)
    rows = matrices.matrix(sample) * signs[:, np.newaxis]
    support = _Support(rows.shape[1])
    work = 0.0
    while (leads := rows @ support.w).min() < MET:
        work += rows.size
        worst = rows[np.argsort(leads)[:ROWS_AT_ONCE]]
        while (leads := worst @ support.w).min() < MET:
            work += LEAST_STEP_WORK + worst.size + 10 * support.rows.size
            if work > MOST_WORK or not support.meet(worst[leads.argmin()]):
                return None
            progress(work / MOST_WORK)
        if work > MOST_WORK:
            return None
    return _verified(rows, support.rows)


def _verified(rows: Array, touching: Array) -> float | None:
    """The margin of w can be had, and no margin is wider than a mean of rows is long.

    Both are worked out afresh from the rows that touch, since rounding builds up step by step.
    """
    w = _solved(touching, np.ones(len(touching)))
    multipliers = np.maximum(_solved(touching.T, w), 0)
    margin = float((rows @ w).min() / np.linalg.norm(w))
    mean = multipliers @ touching / multipliers.sum()
    return margin if np.linalg.norm(mean) <= margin * (1 + PRECISION) else None


def _solved(matrix: Array, wanted: Array) -> Array:
    """The shortest v with matrix @ v = wanted. What is left over is solved for once more."""
    inverse = np.linalg.pinv(matrix)
    first = inverse @ wanted
    return np.asarray(first + inverse @ (wanted - matrix @ first))
