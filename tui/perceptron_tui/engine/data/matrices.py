"""A sample as NumPy's arrays. Each is made on first use, and then kept in `sample.derived`."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from perceptron_tui.engine.data.samples import Sample

Array: TypeAlias = NDArray[np.float64]
EXACT_IN_DOUBLES = 2**53
"""A double holds every whole number up to this exactly."""


def matrix(sample: Sample) -> Array:
    """The inputs, a row per pattern. Each column lies together in memory, for scoring."""
    if "matrix" not in sample.derived:
        if max(sample.unit, sample.peak) <= EXACT_IN_DOUBLES:
            rows = np.array(sample.rows, float) / sample.unit
        else:  # Python divides long integers with a single rounding.
            rows = np.array([[x / sample.unit for x in row] for row in sample.rows])
        sample.derived["matrix"] = np.asfortranarray(rows)
    inputs: Array = sample.derived["matrix"]
    return inputs


def by_rows(sample: Sample) -> Array:
    """The same as `matrix`, with each row together in memory, for training."""
    if "by rows" not in sample.derived:
        sample.derived["by rows"] = np.ascontiguousarray(matrix(sample))
        sample.derived["by rows"].flags.writeable = False
    inputs: Array = sample.derived["by rows"]
    return inputs


def classes(sample: Sample) -> NDArray[np.int_]:
    """The index of each pattern's class."""
    if "classes" not in sample.derived:
        sample.derived["classes"] = np.array(sample.classes)
    indices: NDArray[np.int_] = sample.derived["classes"]
    return indices


def targets(sample: Sample) -> Array:
    """The targets, with a row for each output neuron and a column for each pattern."""
    if "targets" not in sample.derived:
        sample.derived["targets"] = np.array(sample.targets, float).T
    table: Array = sample.derived["targets"]
    return table
