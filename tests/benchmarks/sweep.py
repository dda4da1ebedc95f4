"""The same commands on many shapes of data, beside a release, with neither using Numba.

    python tests/benchmarks/sweep.py RELEASE/bin/python [WORD …]

RELEASE is an environment with the release installed. Words choose the jobs that contain them.
It flags each job that is slower than the release, and then exits with 1.
"""

import os
import shlex
import shutil
import subprocess
import sys

import numpy as np
from data import FOLDER

SHAPES = [
    (20, 2),
    (2000, 2),
    (50_000, 3),
    (300, 30),
    (5000, 30),
    (40, 500),
    (200, 784),
    (1500, 200),
]
KINDS = ("separable", "noisy", "random", "three")
SLOWER = 1.3
"""Times vary by nearly this much from run to run."""
UNNOTICED = 0.15
"""Seconds. Loading NumPy at the start takes about this, and the release put it off."""
PATIENCE = 30
PROGRAM = f"""
import resource, sys
from importlib.metadata import entry_points
resource.setrlimit(resource.RLIMIT_CPU, ({PATIENCE}, {PATIENCE}))
sys.modules["numba"] = None
sys.exit(entry_points(group="console_scripts")["perceptron"].load()())
"""
ENDLESS = "xor --set stop=limit --max-epochs 1000 --trace all"


def table(rows, inputs, kind):
    chance = np.random.default_rng([rows, inputs])
    x = chance.normal(size=(rows, inputs)).round(3)
    nets = x @ chance.normal(size=(inputs, 3))
    flipped = {"noisy": 0.05, "random": 0.5}.get(kind, 0)
    y = (
        nets.argmax(axis=1)
        if kind == "three"
        else (nets[:, 0] > 0) != (chance.random(rows) < flipped)
    )
    name = f"{rows}x{inputs}-{kind}.csv"
    header = ",".join([*(f"x{i + 1}" for i in range(inputs)), "class"])
    formats = ["%.3f"] * inputs + ["%d"]
    np.savetxt(FOLDER / name, np.column_stack([x, y]), formats, ",", header=header, comments="")
    return name


def jobs():
    for rows, inputs in SHAPES:
        for kind in KINDS:
            name = table(rows, inputs, kind)
            yield f"check {name}"
            yield f"run {name} --max-epochs 20 --trace none"
        name = table(rows, inputs, "noisy")
        briefly = f"{name} --max-epochs 3"
        for rule in ("delta", "hebb", "competitive", "backprop --set hidden=8"):
            yield f"run {briefly} --trace none --rule {rule}"
        yield f"plot {briefly} --force -o figure.png"
        yield f"compare {briefly} --runs 5"
    for format in ("table", "csv", "json", "latex"):
        yield f"run {ENDLESS} --format {format}"
    yield f"run {ENDLESS} --solution"
    for name in ("or", "xor-backprop", "adaline", "hopfield", "anneal", "reward"):
        yield f"run {name} --format csv"
        yield f"compare {name} --runs 20"
        yield f"exercise {name} --students 30 --seed 1 -o class"
        yield "mark class handed"


def seconds(python, job):
    """Processor time, in a folder that is this Python's own. Past PATIENCE, it is ended."""
    folder = FOLDER / ("ours" if python == sys.executable else "released")
    folder.mkdir(exist_ok=True)
    arguments = [FOLDER / word if word.endswith(".csv") else word for word in shlex.split(job)]
    if job.startswith("exercise"):
        shutil.rmtree(folder / "class", ignore_errors=True)
    if job.startswith("mark"):
        others = shutil.ignore_patterns("*.md", "seed.txt")
        shutil.rmtree(folder / "handed", ignore_errors=True)
        shutil.copytree(folder / "class/keys", folder / "handed", ignore=others)
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    command = [python, "-c", PROGRAM, *arguments]
    with subprocess.Popen(command, cwd=folder, env=one_thread, **quiet) as child:
        _, status, used = os.wait4(child.pid, 0)
    assert status == 0 or os.WIFSIGNALED(status), (python, job)
    return used.ru_utime + used.ru_stime


def main(released, *words):
    ratios = []
    flagged = 0
    for job in jobs():
        if words and not any(word in job for word in words):
            continue
        ours, theirs = seconds(sys.executable, job), seconds(released, job)
        is_slower = ours > SLOWER * theirs + UNNOTICED
        flagged += is_slower
        ratios.append(theirs / ours)
        print(f"{job:76}{ours:6.2f} s {theirs / ours:5.1f}x {'SLOWER' * is_slower}", flush=True)
    print(f"{flagged} of {len(ratios)} are slower. The median is {np.median(ratios):.1f}x as fast.")
    return 1 if flagged else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
