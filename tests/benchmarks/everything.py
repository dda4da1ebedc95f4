"""What else a class does, on large inputs: by the command line, from Python and on the screen.

python tests/benchmarks/everything.py [PART …]

The parts are reading, tables, figures, lessons, later_rules, calls and screens.

Commands are timed by the processor time that they use, which other work disturbs least.
"""

import pickle
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from time import perf_counter, process_time

sys.path.insert(0, str(Path(__file__).parents[1]))

import numpy as np
from data import FOLDER, data_file

from pty_terminal import PERCEPTRON, Terminal

BIG, PLANE = data_file("100000x10.csv"), data_file("10000x2.csv")
ENDLESS = "xor --set stop=limit --max-epochs 2500 --trace all"
# A child starts with its parent's peak memory, so a small process stands between them.
METER = """
import os, subprocess, sys
_, status, used = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / (2**20 if sys.platform == "darwin" else 1024))
sys.exit(bool(status))
"""


def measure(jobs):
    for name, arguments in jobs.items():
        command = [sys.executable, "-c", METER, PERCEPTRON, *shlex.split(arguments)]
        done = subprocess.run(command, cwd=FOLDER, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        seconds, memory = map(float, done.stdout.split())
        print(f"{name:52}{seconds:6.2f} s {memory:5.0f} MB", flush=True)


def written(name, lines):
    (FOLDER / name).write_text("".join(f"{line}\n" for line in lines))
    return name


def layouts():
    """The same 20,000 x 10 patterns in each layout, as what follows `check`."""
    from openpyxl import Workbook

    rows = [line.split(",") for line in BIG.read_text().split()[:20_000]]
    plain, names = list(map(",".join, rows)), [*(f"x{i}" for i in range(1, 11)), "class"]
    spanish = (line.replace(",", ";").replace(".", ",") for line in plain)
    worded = (f"{('red', 'green', 'blue')[n % 3]},{line}" for n, line in enumerate(plain))
    gappy = (",".join(["?", *row[1:]] if n % 50 == 7 else row) for n, row in enumerate(rows))
    pairs = (" ".join([d, *(f"{i}:{v}" for i, v in enumerate(x, 1))]) for *x, d in rows)
    fann = ["20000 10 1", *(f"{' '.join(x)}\n{d}" for *x, d in rows)]
    arff = ["@relation r", *(f"@attribute {name} numeric" for name in names), "@data", *plain]
    inputs = written("inputs.csv", (",".join(row[:-1]) for row in rows))
    targets = written("targets.txt", (row[-1] for row in rows))
    turned = (",".join(own) for own in zip(names, *rows[:1000], strict=True))
    drawn = np.random.default_rng(1).choice([".", "#"], (2000, 7, 5))
    pictures = ("\n".join(["TL"[n % 2], *map("".join, own), ""]) for n, own in enumerate(drawn))
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(list(map(float, row)))
    book.save(FOLDER / "book.xlsx")
    return {
        "CSV": written("plain.csv", plain),
        "with decimal commas": written("commas.csv", spanish),
        "with a column of words": written("words.csv", worded),
        "with missing values": written("gaps.csv", gappy) + " --set data.missing=skip",
        "with a target file": f"{inputs} --set data.target_file={targets}",
        "LIBSVM": written("sparse.libsvm", pairs),
        "FANN": written("fann.data", fann),
        "ARFF": written("weka.arff", arff),
        "a workbook": "book.xlsx",
        "1,000 x 10, transposed": written("turned.csv", turned),
        "2,000 bitmaps of 5 x 7": written("pictures.txt", pictures),
    }


def reading():
    measure({f"check, {name}": f"check {file}" for name, file in layouts().items()})
    (FOLDER / "most.csv").write_text(BIG.read_text() * 5)
    measure(
        {
            "check, YAML of 10,000 x 2": "check big.yaml",
            "check, 100,000 x 10": f"check {BIG}",
            "check, 100,000 x 10 of 17 decimals": f"check {data_file('100000x10-doubles.csv')}",
            "check, 500,000 x 10": "check most.csv",
            "check, 100,000 x 10 generated": "check "
            + written("drawn.yaml", ["generate: {patterns: 100000, inputs: 10, flip: 0.02}"]),
        }
    )


def tables():
    run, once = f"run {BIG} --max-epochs 5", f"run {BIG} --set max_steps=1"
    compare = f"compare {PLANE} --runs 20 --max-epochs 5"
    formats = ("table", "csv", "json", "markdown", "latex")
    measure(
        {
            "run, 100,000 x 10, 5 epochs, with verdict and pocket": run,
            "  scaled and split, --table classes": f"{run} --scale standard --control 0.2 "
            "--table classes",
            "  one step, --table training": f"{once} --table training",
            "  one step, --classify 100,000 rows as csv": f"{once} --classify {BIG} --format csv",
            **{f"10,000 steps as {f}": f"run {ENDLESS} --format {f}" for f in formats},
            "10,000 steps, --table changes": f"run {ENDLESS} --table changes",
            "2,500 epochs, --table epochs": f"run {ENDLESS} --table epochs",
            "10,000 steps as a worked solution": f"run {ENDLESS} --format latex --solution",
            "iris, 1,000 exact epochs with decay 0.99": "run iris --negative virginica "
            "--positive versicolor --set decay=0.99",
            "compare, 20 runs of 10,000 x 2, --table pocket": f"{compare} --table pocket",
            "  --classify 10,000 rows": f"{compare} --classify {PLANE} --table classified",
        }
    )


def figures():
    """Of 10,000 x 2, but `distance` of 100,000 x 10."""
    plane, network = f"{PLANE} --max-epochs 5", "--rule backprop --set hidden=[2]"
    views = dict.fromkeys(("boundary", "curve", "weights"), plane)
    views |= dict.fromkeys(("network", "hidden", "activation", "accuracy"), f"{plane} {network}")
    views |= {
        "error": f"{plane} --rule delta",
        "fit": f"{plane} --rule delta --set targets=numbers",
        "clusters": f"{plane} --rule competitive",
        "distance": f"{BIG} --max-epochs 5",
    }
    measure(
        {
            "plot or": "plot or --force -o figure.png",
            **{
                f"plot, {view}": f"plot {own} --view {view} --force -o figure.png"
                for view, own in views.items()
            },
            "a GIF of or": "plot or --force -o figure.gif",
            "a GIF of 10,000 x 2, 60 frames": f"plot {plane} --force -o figure.gif",
        }
    )


def lessons():
    measure({"600 exercises": "exercise --students 600 --seed 1 -o class"})
    others = shutil.ignore_patterns("*.md", "seed.txt")
    shutil.copytree(FOLDER / "class/keys", FOLDER / "handed", ignore=others)
    shutil.make_archive(FOLDER / "handed", "zip", FOLDER / "handed")
    measure(
        {
            "mark 600 tables": "mark class handed",
            "  in a zip, with feedback": "mark class handed.zip --feedback back",
        }
    )


def later_rules():
    """Maps, memories and networks on pictures, at a usual size and at ten times that."""
    from sklearn.datasets import load_digits

    digits = np.column_stack(load_digits(return_X_y=True))
    chance = np.random.default_rng(1)
    for times, side in ((1, 10), (10, 32)):
        name = f"digits{times}.csv"
        np.savetxt(FOLDER / name, np.tile(digits, (times, 1)), "%d", ",")
        drawn = chance.choice([".", "#"], (5, side, side))
        pictures = ("\n".join([f"m{n}", *map("".join, own), ""]) for n, own in enumerate(drawn))
        memories = f"{written(f'memories{side}.txt', pictures)} --rule hopfield"
        network, image = f"{name} --rule backprop --control 0.2", "--force -o figure.png"
        grid = f"{name} --rule competitive --set neurons=10,10"
        print(f"{len(digits) * times} digits, and memories of {side} x {side}")
        measure(
            {
                "  backpropagation": f"run {network}",
                "  its wrong digits": f"plot {network} --view wrong {image}",
                "  a web page of it": f"plot {network} --force -o run.html",
                "  a 10 x 10 map": f"run {grid}",
                "  its figure": f"plot {grid} --view map {image}",
                "  LVQ": f"run {name} --rule lvq",
                "  the margin of 0 against the rest": f"check {name} --positive 0",
                "  one recall": f"run {memories}",
                "  recall against three levels of noise": f"compare {memories} "
                "--vary noise=0.1,0.3,0.5",
            }
        )
    measure(
        {"a web page of or": "plot or --force -o run.html", "the course": "learn --format json"}
    )


def calls():
    import pandas as pd
    from sklearn.model_selection import cross_val_score

    from perceptron_tui import train
    from perceptron_tui.estimators import Classifier

    def timed(name, call, *given, **settings):
        began = process_time()
        result = call(*given, **settings)
        print(f"{name:52}{process_time() - began:6.2f} s", flush=True)
        return result

    x = np.random.default_rng(1).normal(size=(100_000, 10))
    y, short = (x.sum(axis=1) > 0).astype(int), x.round(4)
    for name, inputs in {
        "an array of 4 decimals": short,
        "an array of doubles": x,
        "an array of singles": x.astype(np.float32),
        "a frame of 4 decimals": pd.DataFrame(short),
        "lists of 4 decimals": short.tolist(),
    }.items():
        run = timed(f"train one step, 100,000 x 10, {name}", train, inputs, y, max_steps=1)
    timed("predict 100,000 rows", run.predict, short)
    timed("score them", run.score, short, y)
    timed("pickle the run, and read it back", lambda: pickle.loads(pickle.dumps(run)).weights)
    timed("a frame of 10,000 steps", train(short, y, max_steps=10_000).frame)
    for rows in (1000, 10_000):
        model = Classifier(max_epochs=20)
        timed(f"five folds of {rows} x 10, 20 epochs", cross_val_score, model, x[:rows], y[:rows])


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
    measure({"run or": "run or", "10,000 x 2 as YAML": f"run {PLANE} --format yaml -o big.yaml"})
    parts = {
        own.__name__: own
        for own in (reading, tables, figures, lessons, later_rules, calls, screens)
    }
    for name in sys.argv[1:] or parts:
        parts[name]()
