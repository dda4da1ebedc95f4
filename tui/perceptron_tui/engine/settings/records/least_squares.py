"""The least error that a linear neuron can have, and a rate that gets near it."""

from dataclasses import dataclass, replace

import numpy as np

from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.data.matrices import Array
from perceptron_tui.engine.data.samples import Sample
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


def _basis(task: Task, sample: Sample, noise: float = 0.0) -> Array:
    """Orthonormal columns that span all the nets that weights can give, a row per step.

    `noise` is the inputs' rounding. A direction that only it makes is not real.
    """
    # The same fits come from columns that are centred and of one size. In integers, that
    # loses nothing, however far from 0 an input is.
    z = np.array(sample.rows, np.int64 if sample.peak < 2**60 else object)[np.asarray(task.order)]
    if task.shape.biased:
        z[:, 1:] = 2 * z[:, 1:] - (z[:, 1:].min(axis=0) + z[:, 1:].max(axis=0))
    peaks = np.abs(z).max(axis=0)
    z = (z[:, peaks > 0] / peaks[peaks > 0]).astype(float)
    if not z.size:
        return np.asarray(z)
    squares, axes = np.linalg.eigh(z.T @ z)
    if squares[0] > max(1e-8 * squares[-1], len(z) * noise**2):
        return np.asarray(z @ (axes / np.sqrt(squares)))
    # Some input is almost a combination of others, which takes a slower and finer method.
    basis, sizes, _ = np.linalg.svd(z, full_matrices=False)
    return basis[:, sizes > max(sizes[0] * max(z.shape) * 1e-15, np.sqrt(len(z)) * noise)]


def _errors(basis: Array, targets: Array) -> Array:
    errors = targets - basis @ (basis.T @ targets)
    return errors - basis @ (basis.T @ errors)


def _solve(task: Task) -> Least:
    order, recipe = np.asarray(task.order), task.recipe
    x, targets = matrices.matrix(task.training)[order], matrices.targets(task.training).T[order]
    basis = _basis(task, task.training, 1 / recipe.rounded_to if recipe.rounded_to else 0.0)
    errors = _errors(basis, targets)
    least = float(np.mean(errors**2))
    if recipe.rounded_to:  # What the rounding costs is no part of the least possible.
        unrounded = _basis(task, task.remade(replace(recipe, rounded_to=10**30)))
        least = min(least, float(np.mean(_errors(unrounded, targets) ** 2)))

    # Through an epoch the weights wander from the best by rate·(the sum of error·x so far).
    drift = 0.0
    for of_one_output in errors.T:
        pulls = x * of_one_output[:, None]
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
    return Least(least, all_right, steepest, drift)
