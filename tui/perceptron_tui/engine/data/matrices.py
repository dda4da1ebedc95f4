"""A sample as NumPy's arrays. Each is made on first use, and then kept in `sample.derived`."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from perceptron_tui.engine import limits
from perceptron_tui.engine.data.rows import Rows
from perceptron_tui.engine.data.samples import Sample

Array: TypeAlias = NDArray[np.float64]
EXACT_IN_DOUBLES = 2**53
"""A double holds every whole number up to this exactly."""
BLOCK = 2000
"""Rows that are made into doubles at a time, in a very large sample."""


def matrix(sample: Sample) -> Array:
    """The inputs, a row per pattern. Each column lies together in memory, for scoring, unless
    there are too many to keep twice."""
    if "matrix" not in sample.derived:
        if len(sample) * len(sample.rows[0]) > limits.CELLS:
            sample.derived["matrix"] = _in_blocks(sample)
        else:
            sample.derived["matrix"] = np.asfortranarray(_doubles(sample.rows, sample))
    inputs: Array = sample.derived["matrix"]
    return inputs


def _doubles(rows: Rows, sample: Sample) -> Array:
    """Some of the sample's rows."""
    if max(sample.unit, sample.peak) <= EXACT_IN_DOUBLES:
        doubles = np.array(rows, float)
        doubles /= sample.unit
        return doubles
    # Python divides long integers with a single rounding.
    return np.array([[x / sample.unit for x in row] for row in rows])


def _in_blocks(sample: Sample) -> Array:
    """With each row together, and with no second copy on the way."""
    inputs = np.empty((len(sample), len(sample.rows[0])))
    for first in range(0, len(sample), BLOCK):
        inputs[first : first + BLOCK] = _doubles(sample.rows[first : first + BLOCK], sample)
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
