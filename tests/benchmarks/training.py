"""Training against mlxtend and scikit-learn, on the same data, order and number of epochs.

[COURSE_FILES=folder] python tests/benchmarks/training.py [PART …]

The parts are perceptron, networks, others, python, commands, compiling and sonar.
"""

import os
import random
import subprocess
import sys
import tracemalloc
import warnings
from itertools import product
from pathlib import Path
from time import perf_counter, process_time

os.environ["OPENBLAS_NUM_THREADS"] = "1"
sys.path.insert(0, str(Path(__file__).parents[1]))

import numpy as np
from data import FOLDER, data_file, is_real
from minisom import MiniSom
from mlxtend.classifier import Perceptron as MlxtendPerceptron
from sklearn.linear_model import Perceptron
from sklearn.neural_network import MLPClassifier

from helpers import document
from perceptron_tui import train
from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.fast import choosing
from perceptron_tui.engine.run import Run

# These are scikit-learn's conventions.
SAME_RULE = {"outputs": "bipolar", "tie": "undecided", "update": "target", "weights": "zeros"}
FLAGS = [f"--set={key}={value}" for key, value in SAME_RULE.items()]
WITHOUT_NUMBA = "import sys; sys.modules['numba'] = None; "
OURS = "from perceptron_tui.cli.main import main; raise SystemExit(main())"
THEIRS = """
import sys, numpy as np
from sklearn.linear_model import Perceptron
path, epochs, runs = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
table = np.loadtxt(path, str, delimiter="," if "," in open(path).readline() else None)
x, y = table[:, :-1].astype(float), np.unique(table[:, -1], return_inverse=True)[1]
for seed in range(runs):
    fitted = Perceptron(max_iter=epochs, tol=None, shuffle=runs > 1, random_state=seed).fit(x, y)
    print(fitted.coef_, fitted.score(x, y))
"""
FIRST_AND_SECOND = """
from time import process_time
from perceptron_tui import load
from perceptron_tui.engine.fast import choosing
settings = dict(stop="limit", max_epochs=20, {settings})
choosing.expect_long_work(load("{file}", **settings).document.problem)
times = []
for _ in range(2):
    run = load("{file}", **settings)
    began = process_time()
    run.epochs
    times.append(process_time() - began)
print(times[0] - times[1])
"""
warnings.simplefilter("ignore")


def best(work, rounds=3, clock=process_time):
    times = []
    for _ in range(rounds):
        began = clock()
        work()
        times.append(clock() - began)
    return min(times)


def ours(problem, compiled):
    """Seconds a pattern."""
    choosing.compiling.clear()
    choosing.can_compile = lambda: compiled
    choosing.expect_long_work(problem)
    steps = Run(problem).finish().steps
    return best(lambda: Run(problem).finish()) / steps


def arrays(problem):
    return matrices.matrix(problem.training)[:, 1:].copy(), np.array(problem.training.classes)


def show(name, time, other, rival, unit=1e6):
    sign = "µs" if unit == 1e6 else "s"
    print(
        f"{name:44}{time * unit:8.3f} {sign}  {rival} "
        f"{other * unit:7.3f} {sign}  {other / time:6.1f}x"
    )


def one_file(name, steps, compiled, shuffle=False):
    rows = len(document(data_file(name)).scenario.patterns)
    epochs = max(2, steps // rows)
    settings = SAME_RULE | ({"order": "shuffle"} if shuffle else {})
    problem = document(data_file(name), **settings, stop="limit", max_epochs=epochs).problem
    x, y = arrays(problem)
    rival = Perceptron(max_iter=epochs, tol=None, shuffle=shuffle)
    if not compiled:
        rival = MlxtendPerceptron(eta=1, epochs=epochs, random_seed=1)
    other = best(lambda: rival.fit(x, y), 3 if compiled else 1) / (epochs * rows)
    label = f"{name}{'' if is_real(name) else ' (made up)'}, {'fast' if compiled else 'default'}"
    label += ", shuffled" * shuffle
    show(label, ours(problem, compiled), other, "scikit-learn" if compiled else "mlxtend     ")


def perceptron():
    print("\nPer pattern")
    large = [f"100000x10{kind}.csv" for kind in ("-separable", "", "-doubles", "-three")]
    small = ("10000x2.csv", "500x40.csv", "3000x20-three.csv")
    for name in ("banknote.txt", "sonar.csv", *small, *large):
        if "three" not in name:  # mlxtend has only two classes.
            one_file(name, 200_000, compiled=False)
        one_file(name, 20_000_000, compiled=True)
    for name in ("banknote.txt", "sonar.csv", "500x40.csv", "100000x10.csv"):
        one_file(name, 10_000_000, compiled=True, shuffle=True)


def networks():
    print("\nBackpropagation, per pattern")
    wide = data_file("200x784.csv")
    for name, hidden in (("iris", 3), ("iris", 10), (data_file("sonar.csv"), 10), (wide, 32)):
        settings = {
            "positive": "",
            "negative": "",
            "control": "none",
            "rate": "0.1",
            "scale": "standard",
        }
        epochs = {"rule": "backprop", "hidden": hidden, "stop": "limit", "max_epochs": 100}
        problem = document(name, **settings, **epochs).problem
        x, y = arrays(problem)
        rival = MLPClassifier(
            (hidden,), activation="logistic", solver="sgd", alpha=0, batch_size=1, momentum=0,
            learning_rate_init=0.1, max_iter=100, n_iter_no_change=100, shuffle=False,
        )  # fmt: skip
        other = best(lambda: rival.fit(x, y), 1) / (100 * len(y))  # noqa: B023 (used at once)
        for compiled in (False, True):
            label = f"backprop {x.shape[1]}-{hidden}-{problem.shape.outputs}, "
            label += "fast" if compiled else "default"
            show(label, ours(problem, compiled), other, "MLPClassifier")


def recall_in_numpy(memories, probe, sweeps):
    weights = memories.T @ memories - len(memories) * np.eye(len(probe))
    state = probe.astype(float)
    for _ in range(sweeps):
        for j in range(len(state)):
            net = weights[j] @ state
            state[j] = 1 if net > 0 else -1 if net < 0 else state[j]
    return list(state)


def hopfield(size, count):
    chance = np.random.default_rng(size)
    memories = chance.choice([-1, 1], (count, size))
    probe = memories[0] * chance.choice([1, -1], size, p=[0.85, 0.15])
    long = train(memories, rule="hopfield", probe=probe, stop="limit", max_epochs=500)
    assert long.findings["state"] == recall_in_numpy(memories, probe, 500)
    other = best(lambda: recall_in_numpy(memories, probe, 500)) / 500 / size
    show(f"recall of {size} cells", ours(long.document.problem, False), other, "NumPy")
    sweeps = train(memories, rule="hopfield", probe=probe).epochs - 1
    whole = best(lambda: train(memories, rule="hopfield", probe=probe))
    show("  one whole call", whole, best(lambda: recall_in_numpy(memories, probe, sweeps)), "NumPy")


def others():
    print("\nA 10 x 10 map, per pattern; and recall, per turn")
    for name, neighbourhood in product(("iris", data_file("sonar.csv")), ("square", "gaussian")):
        settings = {"rule": "competitive", "neurons": "10,10", "neighbourhood": neighbourhood}
        problem = document(name, **settings, control="none", max_epochs=100).problem
        x, steps = arrays(problem)[0], 100 * len(problem.order)
        function = {"square": "bubble"}.get(neighbourhood, neighbourhood)
        rival = MiniSom(10, 10, x.shape[1], 5, 0.1, neighborhood_function=function)
        other = best(lambda: rival.train(x, steps), 1) / steps  # noqa: B023 (used at once)
        for compiled in (False, True):
            label = f"{neighbourhood} map, {x.shape[1]} inputs, {'fast' if compiled else 'default'}"
            show(label, ours(problem, compiled), other, "MiniSom")
    for size, count in ((25, 3), (100, 8), (300, 20)):
        hopfield(size, count)


def python():
    print("\nFrom Python, whole calls")
    choosing.compiling.clear()
    choosing.can_compile = lambda: True
    gate, targets = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 1]
    epochs = train(gate, targets, **SAME_RULE).epochs
    rival = Perceptron(max_iter=epochs, tol=None, shuffle=False)
    time = best(lambda: train(gate, targets, **SAME_RULE), 200)
    show("train() on OR", time, best(lambda: rival.fit(gate, targets), 200), "fit")
    time, other = map(
        command, ("from perceptron_tui import train", "from sklearn.linear_model import Perceptron")
    )
    show("importing it, in a new process", time, other, "Perceptron", 1)
    for name in ("100000x10.csv", "100000x10-doubles.csv"):
        table = np.loadtxt(data_file(name), delimiter=",")
        x, y, limit = table[:, :-1], table[:, -1], {"stop": "limit", "max_epochs": 1000}
        time = best(lambda: train(x, y, **SAME_RULE, **limit), 2)  # noqa: B023 (used at once)
        other = best(lambda: Perceptron(max_iter=1000, tol=None, shuffle=False).fit(x, y), 1)  # noqa: B023
        show(f"train() on {name}, 1,000 epochs", time, other, "fit", 1)


def command(code, *arguments):
    call = [sys.executable, "-c", code, *map(str, arguments)]
    return best(
        lambda: subprocess.run(call, check=True, capture_output=True, cwd=FOLDER), 3, perf_counter
    )


def commands():
    print("\nWhole commands, best of 3")
    banknote, sonar, small = map(data_file, ("banknote.txt", "sonar.csv", "hw1_15_train.dat"))
    time = command(WITHOUT_NUMBA + OURS, "run", banknote, *FLAGS, "--max-epochs=100")
    show("banknote, 100 epochs, default", time, command(THEIRS, banknote, 100, 1), "script", 1)

    epochs = Run(document(sonar, **SAME_RULE, max_epochs=300_000).problem).finish().epochs
    time = command(OURS, "run", sonar, *FLAGS, "--max-epochs=300000")
    show(f"sonar, {epochs} epochs, fast", time, command(THEIRS, sonar, epochs, 1), "script", 1)

    shuffled = [
        Run(document(small, **SAME_RULE, order="shuffle", seed=s).problem) for s in range(200)
    ]
    epochs = round(np.mean([run.finish().epochs for run in shuffled]))
    other = command(THEIRS, small, epochs, 2000)
    for label, code in (("default", WITHOUT_NUMBA + OURS), ("fast", OURS)):
        time = command(code, "compare", small, *FLAGS, "--order=shuffle", "--runs=2000")
        show(f"compare, 2,000 runs of about {epochs} epochs, {label}", time, other, "script", 1)


def compiling():
    print("\nThe first long run in a process, less the second")
    for name, settings in (
        ("500x40.csv", ""),
        ("500x40.csv", "order='shuffle'"),
        ("3000x20-three.csv", ""),
        ("sonar.csv", "rule='backprop'"),
        ("sonar.csv", "rule='competitive', neurons=[10, 10]"),
    ):
        code = FIRST_AND_SECOND.format(file=data_file(name), settings=settings)
        seconds = float(subprocess.check_output([sys.executable, "-c", code]))
        print(f"{name:20}{settings:40}{seconds:6.2f} s")


def sonar():
    problem = document(data_file("sonar.csv"), **SAME_RULE, max_epochs=300_000).problem
    choosing.can_compile = lambda: True
    choosing.expect_long_work(problem)
    Run(problem).reach(10_000)
    tracemalloc.start()
    run = Run(problem)
    ending, (kept, peak) = run.finish(), tracemalloc.get_traced_memory()
    tracemalloc.stop()
    numbers = random.Random(1).sample(range(1, ending.steps), 200)
    slowest = max(best(lambda: run.step(n), 1) for n in numbers)  # noqa: B023 (used at once)
    print(
        f"\nsonar: {ending.outcome} in epoch {ending.epochs}, "
        f"{ending.updates} updates, {ending.steps} steps"
    )
    print(
        f"history {kept / 2**20:.0f} MB (peak {peak / 2**20:.0f}); "
        f"slowest of 200 jumps {slowest * 1e3:.0f} ms"
    )


if __name__ == "__main__":
    parts = {
        part.__name__: part
        for part in (perceptron, networks, others, python, commands, compiling, sonar)
    }
    for part in sys.argv[1:] or parts:
        parts[part]()
