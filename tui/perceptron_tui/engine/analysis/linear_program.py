"""The linear program behind the separability verdict. Its answer is a proposal, in doubles."""

from collections.abc import Callable
from typing import Any

import highspy
import numpy as np

from perceptron_tui.engine.faults import Progress

SIMPLEX_WORK = 400_000
"""The simplex method takes time as the inputs, times the square of the rows that can matter.
This much is about a tenth of a second. Past it, Newton's method is much the quicker."""
MAX_CONFLICT = 160
"""Checking a conflict exactly takes time as the fourth power of its size."""


def propose(rows: Any, strict: Any, progress: Progress) -> tuple[list[float], list[int]]:
    """Weights that may put every row above 0, and the rows that may forbid it."""
    count, width = rows.shape
    if width * min(count, width) ** 2 <= SIMPLEX_WORK:
        return widest_margin(rows, strict, progress)
    w, short = _least_shortfall(rows, progress)
    if (rows @ w).min() > 0:
        return (w / np.abs(w).max()).tolist(), []
    if width > MAX_CONFLICT and len(short) > 2 * MAX_CONFLICT:
        return [], []
    if conflict := _cancelling(rows[short], strict[short], progress):
        return [], short[conflict].tolist()
    # The margin may be too thin for Newton's method.
    return widest_margin(rows, strict, progress) if width <= MAX_CONFLICT else ([], [])


def _cancelling(rows: Any, strict: Any, progress: Progress) -> list[int]:
    """A few rows, some of them strict, of which positive multiples add up to 0. Or none."""
    count, width = rows.shape
    totals = np.append(np.zeros(width), 1.0)
    size = 4 * width
    while True:
        tried = np.unique(np.linspace(0, count - 1, size).astype(int))
        solver = _solver()
        solver.setOptionValue("presolve", "off")  # It finds nothing in a dense table, slowly.
        solver.addVars(len(tried), np.zeros(len(tried)), np.full(len(tried), highspy.kHighsInf))
        _add_rows(solver, np.vstack([rows[tried].T, strict[tried]]), totals, totals)
        _run(solver, lambda: progress(0.9))
        if solver.getModelStatus() == highspy.HighsModelStatus.kOptimal:
            multiples = np.array(solver.getSolution().col_value)
            return list(tried[multiples > 1e-13])
        if size >= count:
            return []
        size *= 4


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
        share = min(2.0 ** np.arange(1, -12, -0.5), key=lambda tried: cost(lead + tried * change))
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
    solver = _solver()
    solver.addVars(width + 1, np.full(width + 1, -1.0), np.full(width + 1, 1.0))
    solver.changeColCost(width, -1.0)
    table = np.column_stack([rows, -1.0 * strict])
    batch = 4 * width + 50
    used = np.zeros(0, int)
    new = np.unique(np.linspace(0, count - 1, batch).astype(int))
    rounds = 0
    while len(new):
        progress(0.9 * rounds / (rounds + 3))
        _add_rows(solver, table[new], np.zeros(len(new)), np.full(len(new), highspy.kHighsInf))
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


def _solver() -> Any:
    solver = highspy.Highs()
    for option, value in (
        ("output_flag", False),
        ("threads", 1),
        ("solver", "simplex"),
        ("primal_feasibility_tolerance", 1e-10),
        ("dual_feasibility_tolerance", 1e-10),
    ):
        solver.setOptionValue(option, value)
    return solver


def _add_rows(solver: Any, table: Any, least: Any, most: Any) -> None:
    row_of, column_of = table.nonzero()
    starts = np.searchsorted(row_of, np.arange(len(table))).astype(np.int32)
    values = table[row_of, column_of]
    solver.addRows(len(table), least, most, len(values), starts, column_of.astype(np.int32), values)


def _run(solver: Any, look_up: Callable[[], None]) -> None:
    """A few hundred iterations at a time, so that it can be cancelled."""
    solver.setOptionValue("simplex_iteration_limit", 300)
    for _ in range(1000):
        solver.run()
        if solver.getModelStatus() != highspy.HighsModelStatus.kIterationLimit:
            return
        look_up()
