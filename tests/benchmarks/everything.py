"""What else a class does, on large inputs, through the command line and through the screen.

python tests/benchmarks/everything.py [commands] [screens]
"""

import shutil
import subprocess
import sys
from pathlib import Path
from time import perf_counter

sys.path.insert(0, str(Path(__file__).parents[1]))

from data import FOLDER, data_file

from pty_terminal import PERCEPTRON, Terminal

BIG, PLANE = data_file("100000x10.csv"), data_file("10000x2.csv")
ENDLESS = "xor --set stop=limit --max-epochs 2500 --trace all"


def timed(arguments):
    began = perf_counter()
    done = subprocess.run([PERCEPTRON, *arguments.split()], cwd=FOLDER, capture_output=True)
    assert done.returncode == 0, done.stderr
    return perf_counter() - began


def commands():
    baseline = min(timed("run or") for _ in range(3))
    print(f"{'run or':52}{baseline:6.2f} s")
    for name, arguments in {
        "check, 100,000 x 10": f"check {BIG}",
        "run, 100,000 x 10, 5 epochs, with verdict and pocket": f"run {BIG} --max-epochs 5",
        "the same, scaled and split": f"run {BIG} --max-epochs 5 --scale standard --control 0.2",
        "classify 100,000 rows": f"run {BIG} --set max_steps=1 --classify {BIG} --format csv",
        "check, YAML of 10,000 patterns": "check big.yaml",
        **{
            f"10,000 steps as {f}": f"run {ENDLESS} --format {f}"
            for f in ("table", "csv", "json", "markdown", "latex")
        },
        "10,000 steps as a worked solution": f"run {ENDLESS} --format latex --solution",
        "200 exercises": "exercise --students 200 --seed 1 -o class",
    }.items():
        seconds = timed(arguments)
        print(f"{name:52}{seconds:6.2f} s {seconds / baseline:5.0f}x")
    others = shutil.ignore_patterns("*.md", "seed.txt")
    shutil.copytree(FOLDER / "class/keys", FOLDER / "handed", ignore=others)
    seconds = timed("mark class handed")
    print(f"{'mark 200 tables':52}{seconds:6.2f} s {seconds / baseline:5.0f}x")


def screens():
    views = [
        move for n in range(2, 6) for move in ((f"view {n}", "v"), ("  back a step", "\x1b[D"))
    ]
    moves = [
        ("step", " "),
        ("next mistake", "m"),
        ("end of epoch", "e"),
        ("back", "\x1b[D"),
        ("end of run", "f"),
        *views,
        ("first view", "v"),
        ("why", "w"),
        ("close", "\r"),
        ("details", "\r"),
        ("close", "\r"),
        ("editor", "o"),
        ("nudge a weight", "\x1b[C"),
        ("patterns", "\t"),
        ("flip a target", " "),
    ]
    for name in (BIG, FOLDER / "big.yaml"):
        print(f"\n{name.name}, 5 epochs: first paint, and last")
        with Terminal([PERCEPTRON, name, "--max-epochs", "5"], FOLDER) as terminal:
            terminal.expect("Step 0")
            print(f"{'launch':28}{terminal.last_byte - terminal.launched:6.2f} s")
            for label, keys in moves:
                began = perf_counter()
                terminal.press(keys)
                assert terminal.read(20), label
                first = terminal.last_byte - began
                terminal.settle(0.3)
                while "Working" in terminal.text:
                    terminal.settle(0.3)
                print(f"{label:28}{first:6.2f} s {terminal.last_byte - began:6.2f} s")


if __name__ == "__main__":
    timed(f"run {PLANE} --format yaml -o big.yaml")
    for part in sys.argv[1:] or ("commands", "screens"):
        {"commands": commands, "screens": screens}[part]()
