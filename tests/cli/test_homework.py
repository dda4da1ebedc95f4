"""The homework page, command by command, on made-up files and scikit-learn's."""

import random
import re
import shlex
from pathlib import Path

import numpy as np
from sklearn.datasets import load_digits, load_iris

from helpers import write

PAGE = (Path(__file__).parents[2] / "docs/homework.md").read_text("utf-8")
LETTERS = {
    "T": "#####..#....#....#....#..",
    "L": "#....#....#....#....#####",
    "X": "#...#.#.#...#...#.#.#...#",
}


def bitmaps(copies, flips, chance):
    for name, pixels in list(LETTERS.items()) * copies:
        noisy = chance.sample(range(25), flips)
        cells = "".join(".#"[(c == "#") != (n in noisy)] for n, c in enumerate(pixels))
        yield "\n".join([name, *re.findall(".....", cells), ""])


def test_each_homework_is_done_with_no_script(cli):
    chance = random.Random(1)
    rows = [[round(chance.uniform(-2, 6), 4) for _ in "abc"] for _ in range(40)]
    labelled = [[*x, 1 if x[0] + x[1] > x[2] + 2 else -1] for x in rows[:30]]
    write("oil.txt", "\n".join(["x1 x2 x3 d", *(" ".join(map(str, x)) for x in labelled)]))
    write("samples.txt", "\n".join(" ".join(map(str, x)) for x in rows[30:]))
    write("letters.txt", "\n".join(bitmaps(3, 1, chance)))
    write("noisy.txt", "\n".join(bitmaps(4, 2, chance)))
    write("memories.txt", "\n".join(bitmaps(1, 0, chance)))
    pixels, digits = load_digits(return_X_y=True)
    np.savetxt("digits.csv", np.column_stack([pixels, digits])[:300], "%d", ",")
    np.savetxt("flowers.csv", np.column_stack(load_iris(return_X_y=True)), "%g", ",")
    for name, text in re.findall(r"```yaml\n# (\S+)\n(.*?)```", PAGE, re.DOTALL):
        write(name, text)
    commands = re.findall(
        "^perceptron (.*)", PAGE.replace("--runs 1000", "--runs 50"), re.MULTILINE
    )
    said = "".join(cli(*shlex.split(command))[0] for command in commands)

    def table(name):
        lines = [
            line for line in Path(name).read_text("utf-8").splitlines() if line.startswith("|")
        ]
        return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines[2:]]

    runs, samples, letters = map(table, ("five-runs.md", "samples.md", "by-letter.md"))
    assert len(runs) == 5 and all(0 < float(w) <= 1 for run in runs for w in run[5:9])
    assert len(samples) == 10 and {answer for row in samples for answer in row[4:]} == {"1", "-1"}
    assert [row[1] for row in letters if row[1] in LETTERS] == list("LTX") * 2
    assert Path("histogram.png").read_bytes().startswith(b"\x89PNG") and "median" in said
    assert Path("recall.png").read_bytes().startswith(b"\x89PNG") and "recalled" in said
    confusion = re.findall(r"^ *\d((?: +\d+){10})$", said.replace("│", " "), re.MULTILINE)
    counts = np.array([row.split() for row in confusion], int)
    assert counts.shape == (10, 10) and 55 <= np.trace(counts) <= counts.sum() == 60
    assert all(Path(f"{name}.png").exists() for name in ("wrong", "hidden", "map"))
    assert [row[1:] for row in table("confusion.md")] == counts.astype(str).tolist()
    assert len(table("neurons.md")) == 36
    assert [len(row) for row in table("matrix.md")] == [26] * 25
