"""A sample as NumPy's doubles, made once."""

from typing import Any

import numpy as np

from perceptron_tui.engine.data.samples import Sample

Array = Any


def matrix(sample: Sample) -> Array:
    """The inputs, a row per pattern."""
    if "matrix" not in sample.derived:
        small = sample.unit < 1e100 and max(sample.peaks) < 1e100
        rows = np.array(sample.rows, float) / sample.unit if small else np.array(sample.floats)
        sample.derived["matrix"] = np.asfortranarray(rows)
    return sample.derived["matrix"]


def classes(sample: Sample) -> Array:
    if "classes" not in sample.derived:
        sample.derived["classes"] = np.array(sample.classes)
    return sample.derived["classes"]


def targets(sample: Sample) -> Array:
    if "targets" not in sample.derived:
        sample.derived["targets"] = np.array(sample.targets, float).T
    return sample.derived["targets"]
