"""Data for the benchmarks: the real files if a folder of them is given, or else stand-ins."""

import os
import tempfile
from pathlib import Path

import numpy as np

FOLDER = Path(tempfile.mkdtemp())
# name: (rows, inputs, decimals, share of classes flipped)
SHAPES = {
    "banknote.txt": (1372, 4, 10, 0.003),
    "sonar.csv": (208, 60, 4, 0.1),
    "hw1_15_train.dat": (400, 4, 5, 0.0),
    "100000x10.csv": (100_000, 10, 4, 0.02),
    "100000x10-separable.csv": (100_000, 10, 4, 0.0),
    "100000x10-doubles.csv": (100_000, 10, 17, 0.02),
    "100000x10-three.csv": (100_000, 10, 4, 0.02),
    "500x40.csv": (500, 40, 3, 0.05),
    "3000x20-three.csv": (3000, 20, 3, 0.05),
    "200x784.csv": (200, 784, 3, 0.0),
    "10000x2.csv": (10_000, 2, 3, 0.02),
}


def is_real(name):
    return Path(os.environ.get("COURSE_FILES", FOLDER / "none"), name).exists()


def data_file(name):
    if is_real(name):
        return Path(os.environ["COURSE_FILES"], name)
    path = FOLDER / name
    if not path.exists():
        rows, inputs, decimals, flipped = SHAPES[name]
        chance = np.random.default_rng(rows)
        x = chance.normal(size=(3 * rows, inputs))
        net = x @ chance.normal(size=inputs) + 0.3
        x, net = x[abs(net) > 0.2][:rows], net[abs(net) > 0.2][:rows]
        y = (net > 0) != (chance.random(rows) < flipped)
        if "three" in name:
            y = (x @ chance.normal(size=(inputs, 3))).argmax(axis=1)
            y = (y + (chance.random(rows) < flipped)) % 3
        if inputs == 784:  # As many classes as there are digits.
            y = (x @ chance.normal(size=(inputs, 10))).argmax(axis=1)
        np.savetxt(path, np.column_stack([x, y]), [f"%.{decimals}f"] * inputs + ["%d"], ",")
    return path
