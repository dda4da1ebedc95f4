"""The linear program behind the separability verdict. Its answer is a proposal, in doubles."""

from typing import Any

import highspy
import numpy as np

from perceptron_tui.engine.faults import Progress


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
        solver.run()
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
