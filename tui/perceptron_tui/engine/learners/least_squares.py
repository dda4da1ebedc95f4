"""The least error that a linear neuron can have, and a rate that gets near it."""

from dataclasses import dataclass

import numpy as np

from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.task import Task


@dataclass(frozen=True)
class Least:
    error: float
    """The mean squared error at the best weights."""
    all_right: bool
    """The best weights put every pattern clearly in its class."""
    steepest: float
    """The error's largest curvature over an epoch. A batch rate of 1/that never overshoots."""
    drift: float
    """In a fixed order, each epoch ends about rate²·drift above the least error."""


def least_squares(task: Task) -> Least:
    key, derived = ("least", task.order), task.training.derived
    if key not in derived:
        derived[key] = _solve(task)
    return derived[key]  # type: ignore[no-any-return]


def _solve(task: Task) -> Least:
    order = np.asarray(task.order)
    x, targets = matrices.matrix(task.training)[order], matrices.targets(task.training).T[order]
    # The same fits come from columns that are centred and of one size, with far less rounding.
    z = x - x.mean(axis=0) * (np.arange(x.shape[1]) > 0) if task.shape.biased else x.copy()
    z /= np.where((peaks := np.abs(z).max(axis=0)) > 1e-13 * np.abs(x).max(axis=0), peaks, np.inf)
    sizes, axes = np.linalg.eigh(z.T @ z)
    # Scaled inputs are rounded, and a direction that only their rounding makes is not real.
    real = sizes > max(sizes[-1] * 1e-14, len(z) * 1e-8 * bool(task.recipe.scaling))
    basis = z @ (axes[:, real] / np.sqrt(sizes[real]))
    errors = targets - basis @ (basis.T @ targets)
    errors -= basis @ (basis.T @ errors)

    # Through an epoch the weights wander from the best by rate·(the sum of error·x so far).
    drift = 0.0
    for own in errors.T:
        pulls = x * own[:, None]
        wander = np.einsum("ij,ij->i", x, np.cumsum(pulls, axis=0) - pulls)
        drift += float(((basis.T @ wander) ** 2).sum()) / errors.size

    outputs, span = targets - errors, 1 - task.coding.low
    if task.coding.kind == "several":
        rivals = np.where(targets == 1, -np.inf, outputs).max(axis=1)
        lead = outputs[targets == 1] - rivals
    else:
        lead = span / 2 - np.where(targets == 1, errors, -errors)
    steepest = float(np.linalg.eigvalsh(x.T @ x)[-1]) if task.scenario.batch else 0.0
    all_right = task.coding.graded and bool(lead.min() > 1e-9)
    return Least(float(np.mean(errors**2)), all_right, steepest, drift)
