"""The linear program behind the separability verdict. Its answer is a proposal, in doubles.

Each row is a pattern's inputs, negated for the low class, so weights w separate the classes if
row·w > 0 for every row. A row that is not `strict` may also have row·w = 0.
"""

from collections.abc import Callable

import highspy
import numpy as np
from numpy.typing import NDArray

from perceptron_tui.engine.data.matrices import Array
from perceptron_tui.engine.faults import Progress

Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]

SIMPLEX_WORK = 400_000
"""The simplex method takes time as the inputs, times the square of the rows that can matter.
This much is about a tenth of a second. Past it, Newton's method is much the quicker."""
MAX_CONFLICT = 160
"""Checking a conflict exactly takes time as the fourth power of its size."""
SOLVING_SHARE = 0.9
"""Of the progress bar. The rest is for checking the answer."""

NEGLIGIBLE = 1e-13
"""A smaller number from the solver is rounding error, and counts as 0."""
SOLVER_TOLERANCE = 1e-10
"""The tightest that HiGHS allows."""
VIOLATION = 1e-6
"""A row that misses the margin by less than this share of it is taken to meet it."""
ITERATIONS_AT_ONCE = 300
MOST_RESUMPTIONS = 1000

NEWTON_STEPS = 60
RIDGE = 1e-9
"""Added to the curvature for each row, so that Newton's equations always have a solution."""
STEP_SHARES = 2.0 ** np.arange(1, -12, -0.5)
"""The multiples of a Newton step that are tried, from 2 down to about 1/3000."""
LEAST_GAIN = 1e-7
"""Newton's method stops when a step cuts the cost by less than this share."""
NEARLY_ONE = 0.999


def propose(rows: Array, strict: Flags, progress: Progress) -> tuple[list[float], list[int]]:
    """Weights that may put every row above 0, and the indices of rows that may forbid it."""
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
    if width > MAX_CONFLICT:
        return [], []
    # The margin may be too thin for Newton's method.
    return widest_margin(rows, strict, progress)


def _evenly_spread(count: int, wanted: int) -> Indices:
    """Up to `wanted` of the indices below `count`."""
    return np.unique(np.linspace(0, count - 1, wanted).astype(int))


def _cancelling(rows: Array, strict: Flags, progress: Progress) -> list[int]:
    """A few rows, some of them strict, of which positive multiples add up to 0. Or none."""
    count, width = rows.shape
    # Each column must add up to 0, and the multiples of the strict rows to 1.
    totals = np.append(np.zeros(width), 1.0)
    size = 4 * width
    while True:
        tried = _evenly_spread(count, size)
        solver = _solver()
        solver.setOptionValue("presolve", "off")  # It finds nothing in a dense table, slowly.
        solver.addVars(len(tried), np.zeros(len(tried)), np.full(len(tried), highspy.kHighsInf))
        _add_rows(solver, np.vstack([rows[tried].T, strict[tried]]), totals, totals)
        _run(solver, lambda: progress(SOLVING_SHARE))
        if solver.getModelStatus() == highspy.HighsModelStatus.kOptimal:
            multiples = np.array(solver.getSolution().col_value)
            return list(tried[multiples > NEGLIGIBLE])
        if size >= count:
            return []
        size *= 4


def _least_shortfall(rows: Array, progress: Progress) -> tuple[Array, Indices]:
    """Newton's method on the squares by which each row·w falls short of 1.

    Returns w, and the indices of the rows that still fall short.
    """
    w = np.zeros(rows.shape[1])
    leads = np.zeros(len(rows))  # Always rows @ w.

    def cost(leads: Array) -> float:
        return float((np.maximum(1 - leads, 0) ** 2).sum())

    for done in range(NEWTON_STEPS):
        progress(_share_done(done, typical=6))
        is_short = leads < 1
        short = rows[is_short]
        curvature = short.T @ short
        curvature[np.diag_indices(len(w))] += RIDGE * len(rows)
        step = np.linalg.solve(curvature, short.T @ (1 - leads[is_short]))
        change = rows @ step
        before = cost(leads)
        share = min(STEP_SHARES, key=lambda tried: cost(leads + tried * change))
        w = w + share * step
        leads = leads + share * change
        if leads.min() > 0 or cost(leads) > before * (1 - LEAST_GAIN):
            break
    return w, np.flatnonzero(leads < NEARLY_ONE)


def widest_margin(rows: Array, strict: Flags, progress: Progress) -> tuple[list[float], list[int]]:
    """Maximise m, with row·w ≥ m for strict rows, row·w ≥ 0 for the others, and |w| ≤ 1.

    Returns w, and the rows that stop m from growing. Few rows ever matter, so the solver gets
    only the most violated ones, round after round, and its time hardly grows with the data.
    """
    count, width = rows.shape
    solver = _solver()
    # The variables are the weights and then m. The solver minimises, so its cost is -m.
    solver.addVars(width + 1, np.full(width + 1, -1.0), np.full(width + 1, 1.0))
    solver.changeColCost(width, -1.0)
    table = np.column_stack([rows, np.where(strict, -1.0, 0.0)])
    batch = 4 * width + 50
    used = np.zeros(0, int)
    new = _evenly_spread(count, batch)
    rounds = 0

    def report() -> None:
        progress(_share_done(rounds, typical=3))

    while len(new):
        report()
        _add_rows(solver, table[new], np.zeros(len(new)), np.full(len(new), highspy.kHighsInf))
        used = np.append(used, new)
        rounds += 1
        _run(solver, report)
        solution = solver.getSolution()
        point = np.array(solution.col_value)
        margin = point[-1]
        if margin < NEGLIGIBLE:
            break
        slack = table @ point
        slack[used] = 0
        worst = np.argsort(slack)[:batch]
        new = worst[slack[worst] < -VIOLATION * margin]
    binding = used[np.abs(solution.row_dual) > NEGLIGIBLE]
    return point[:-1].tolist(), sorted(binding.tolist())


def _share_done(rounds: int, typical: int) -> float:
    """For a job of unknown length: half way after `typical` rounds, and never quite there."""
    return SOLVING_SHARE * rounds / (rounds + typical)


def _solver() -> highspy.Highs:
    solver = highspy.Highs()
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("threads", 1)
    solver.setOptionValue("solver", "simplex")
    solver.setOptionValue("primal_feasibility_tolerance", SOLVER_TOLERANCE)
    solver.setOptionValue("dual_feasibility_tolerance", SOLVER_TOLERANCE)
    return solver


def _add_rows(solver: highspy.Highs, table: Array, least: Array, most: Array) -> None:
    """Require least ≤ table @ variables ≤ most.

    HiGHS takes only the entries that are not 0, with their columns and where each row starts.
    """
    row_of, column_of = table.nonzero()
    starts = np.searchsorted(row_of, np.arange(len(table))).astype(np.int32)
    values = table[row_of, column_of]
    solver.addRows(len(table), least, most, len(values), starts, column_of.astype(np.int32), values)


def _run(solver: highspy.Highs, report: Callable[[], None]) -> None:
    """Solve a few hundred iterations at a time, so that `report` can cancel the job."""
    solver.setOptionValue("simplex_iteration_limit", ITERATIONS_AT_ONCE)
    for _ in range(MOST_RESUMPTIONS):
        solver.run()
        if solver.getModelStatus() != highspy.HighsModelStatus.kIterationLimit:
            return
        report()
