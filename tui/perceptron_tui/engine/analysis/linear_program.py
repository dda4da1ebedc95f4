"""The linear program behind the separability verdict. Its answer is a proposal, in doubles."""

from collections.abc import Callable
from typing import Any

import highspy
import numpy as np

from perceptron_tui.engine.faults import Progress

WIDE = 160
"""Past this many inputs, the simplex method takes minutes on more than a few hundred rows."""


def propose(rows: Any, strict: Any, progress: Progress) -> tuple[list[float], list[int]]:
    """Weights that may put every row above 0, and the rows that may forbid it."""
    if min(rows.shape[0] // 2, rows.shape[1]) <= WIDE:
        return widest_margin(rows, strict, progress)
    w, short = _least_shortfall(rows, progress)
    if (rows @ w).min() > 0:
        return (w / np.abs(w).max()).tolist(), []
    if len(short) > 2 * WIDE:  # The conflict is too large to be checked.
        return [], []
    return [], short[widest_margin(rows[short], strict[short], progress)[1]].tolist()


def _least_shortfall(rows: Any, progress: Progress) -> tuple[Any, Any]:
    """Newton's method on the squares by which rows fall short of 1. Returns the worst rows too."""
    w, lead = np.zeros(rows.shape[1]), np.zeros(len(rows))

    def cost(lead: Any) -> float:
        return float((np.maximum(1 - lead, 0) ** 2).sum())

    for done in range(60):
        progress(0.9 * done / (done + 6))
        short = rows[lead < 1]
        curvature = short.T @ short
        curvature[np.diag_indices(len(w))] += 1e-9 * len(rows)
        step = np.linalg.solve(curvature, short.T @ (1 - lead[lead < 1]))
        change, before = rows @ step, cost(lead)
        share = min(2.0 ** np.arange(1, -12, -0.5), key=lambda own: cost(lead + own * change))
        w, lead = w + share * step, lead + share * change
        if lead.min() > 0 or cost(lead) > before * (1 - 1e-7):
            break
    return w, np.flatnonzero(lead < 0.999)


def widest_margin(rows: Any, strict: Any, progress: Progress) -> tuple[list[float], list[int]]:
    """Maximise m, with row·w ≥ m for strict rows, row·w ≥ 0 for the others, and |w| ≤ 1.

    Returns w, and the rows that stop m from growing. Few rows ever matter, so the solver gets
    only the most violated ones, round after round, and its time hardly grows with the data.
    """
    count, width = rows.shape
    solver = highspy.Highs()
    for option, value in (
        ("output_flag", False),
        ("threads", 1),
        ("solver", "simplex"),
        ("primal_feasibility_tolerance", 1e-10),
        ("dual_feasibility_tolerance", 1e-10),
    ):
        solver.setOptionValue(option, value)
    solver.addVars(width + 1, np.full(width + 1, -1.0), np.full(width + 1, 1.0))
    solver.changeColCost(width, -1.0)
    table = np.column_stack([rows, -1.0 * strict])
    batch = 4 * width + 50
    used = np.zeros(0, int)
    new = np.unique(np.linspace(0, count - 1, batch).astype(int))
    rounds = 0
    while len(new):
        progress(0.9 * rounds / (rounds + 3))
        row_of, column_of = table[new].nonzero()
        solver.addRows(
            len(new),
            np.zeros(len(new)),
            np.full(len(new), highspy.kHighsInf),
            len(row_of),
            np.searchsorted(row_of, np.arange(len(new))).astype(np.int32),
            column_of.astype(np.int32),
            table[new][row_of, column_of],
        )
        used, rounds = np.append(used, new), rounds + 1
        _run(solver, lambda: progress(0.9 * rounds / (rounds + 3)))  # noqa: B023 (called at once)
        solution = solver.getSolution()
        point = np.array(solution.col_value)
        if point[-1] < 1e-13:
            break
        slack = table @ point
        slack[used] = 0
        worst = np.argsort(slack)[:batch]
        new = worst[slack[worst] < -1e-6 * point[-1]]
    binding = used[np.abs(solution.row_dual) > 1e-13]
    return point[:-1].tolist(), sorted(binding.tolist())


def _run(solver: Any, look_up: Callable[[], None]) -> None:
    """A few hundred iterations at a time, so that it can be cancelled."""
    solver.setOptionValue("simplex_iteration_limit", 300)
    for _ in range(1000):
        solver.run()
        if solver.getModelStatus() != highspy.HighsModelStatus.kIterationLimit:
            return
        look_up()
