"""Handouts' mathematics: the text's own numbers, the course's symbols, and nobody's markup."""

import json
import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from helpers import write
from perceptron_tui import Learner, quantity, train
from perceptron_tui.engine.settings.records import RECORDS
from perceptron_tui.render import maths
from perceptron_tui.render.export.latex_text import LATEX
from perceptron_tui.render.maths import Row, Subscript

SETTINGS = [
    {},
    {"batch": True},
    {"bias": "none", "rate": "1/3"},
    {"hidden": [2], "rate": 0.00001},
    {"hidden": [2], "activation": "tanh", "outputs": "bipolar", "momentum": 0.9},
    {"notation": {"w": "v", "order": "bias-last"}},
]
COURSE = r"""
names: ["a_b} $x$ \\input{y}", "p|q*"]
weights: zeros
rate: 1/3
notation: {target: d, output: ŷ, rate: α, net: y_in, order: [w1, w2, w0]}
patterns:
  - {inputs: [0, 1], target: "$$ & %"}
  - {inputs: [1, 0], target: "<b>"}
"""


def figures(text):
    """Every number with its sign, and every ≈, in order. Those in names do not count."""
    text = re.sub(r"\^\{\([hy]_\{\d+\}\)\}|_ ?\{([hy]_\{\d+\}|\d+)\}", "", text)
    text = re.sub(r"\\tfrac\{(\d+)\}\{(\d+)\}", r"\1/\2", text)
    text = re.sub(r"\\times 10\^\{(-?\d+)\}", r"e\1", text)
    text = re.sub(r"\\frac\{", " ", text.replace("²", "^2").replace("\\approx", "≈"))
    text = re.sub(r"\+ \(-(\d+/\d+)\)", r"- \1", text.replace("{-}", "-"))
    text = re.sub(r"(?<=[^\W\d])(?<!\de)\d+", "", text)
    return re.findall(r"≈|-?\d[\d.]*(?:e-?\d+)?", text)


def steps(solution):
    calculations = re.split(r"\n(?:## )?Table\n", solution)[0]
    return re.split(r"Step \d+\.", re.sub(r"Epoch \d+", "", calculations))[1:]


@pytest.mark.parametrize("name", RECORDS)
def test_the_numbers_are_those_of_the_text(cli, name):
    chance, whole = random.Random(name), 0
    inputs = [[round(chance.uniform(-2, 2), 2) for _ in "ab"] for _ in range(4)]
    if name == "hopfield":
        inputs = [[chance.randint(0, 1) for _ in "abcd"] for _ in range(4)]
    for settings in SETTINGS:
        settings = {"rule": name, "max_steps": 7} | settings
        try:
            train(inputs, list("abab"), **settings)
        except ValueError:
            continue
        patterns = [{"inputs": x, "target": t} for x, t in zip(inputs, "abab", strict=True)]
        write("s.yaml", json.dumps(settings | {"patterns": patterns}))
        text, typeset = (
            steps(cli("run", "s.yaml", "--solution", "--format", format)[0])
            for format in ("table", "markdown")
        )
        for plain, markdown in zip(text, typeset, strict=True):
            if "$$" not in markdown or "weights stay" in markdown or "No change" in markdown:
                rest = iter(figures(plain))
                assert all(figure in rest for figure in figures(markdown)), markdown
            else:
                assert figures(markdown) == figures(plain), markdown
                whole += 1
    assert whole


def test_a_step_that_changes_nothing_takes_one_line(cli):
    lines = cli("run", "or", "--solution", "--format", "markdown")[0].split("\n\n")
    at = next(n for n, line in enumerate(lines) if line.startswith("**Step 2.**"))
    assert r"0.5\cdot 1 + 0.5\cdot 0 + 1.5\cdot 1 = 2$" in lines[at]
    assert lines[at + 1].startswith("**Step 3.**")


def test_the_course_is_followed_and_names_stay_text(cli):
    write("c.yaml", COURSE)
    text = cli("run", "c.yaml", "--solution", "--format", "markdown")[0]
    assert r"\text{error} &= d - \hat{y}" in text
    assert r"w + \alpha \cdot \text{error}\cdot x" in text
    assert "$(w_{1}, w_{2}, w_{0}) = (0, 0, 0)$" in text
    assert r"w_{2} &= 0 + \tfrac{1}{3}\cdot (-1)\cdot 1 = -\tfrac{1}{3}" in text
    displays = re.findall(r"^\$\$\n(.*?)\n\$\$$", text, re.S | re.M)
    assert displays
    for display in displays:
        assert not re.search(r"\\input|[$%*|]|<b", display)
        assert display.count("{") == display.count("}")


@pytest.mark.parametrize("suffix", ["md", "tex"])
@pytest.mark.parametrize("name", ["c.yaml", "xor-backprop", "competitive", "hopfield"])
def test_typeset_headings_are_read_back(cli, name, suffix):
    write("c.yaml", re.sub("names: .*", "names: [sepal_length, β2]", COURSE))
    write("s.yaml", cli("run", name, "--set", "max_steps=5", "--format", "yaml")[0])
    cli("run", "s.yaml", "--solution", "--lang", "es", "-o", f"whole.{suffix}")
    cli("run", "s.yaml", "-o", f"table.{suffix}")
    cli("run", "s.yaml", "-o", "table.csv")
    assert "_{1}" in Path(f"table.{suffix}").read_text("utf-8")
    assert cli("mark", "s.yaml", f"table.{suffix}")[0] == cli("mark", "s.yaml", "table.csv")[0]
    if name == "c.yaml":
        assert cli("mark", "s.yaml", f"whole.{suffix}")[0] == cli("mark", "s.yaml", "table.csv")[0]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs TeX Live")
@pytest.mark.parametrize("language", ["en", "es"])
def test_or_fits_on_two_pages(cli, language):
    cli("run", "or", "--solution", "--lang", language, "-o", "s.tex")
    log = subprocess.run(["pdflatex", "s.tex"], capture_output=True, stdin=subprocess.DEVNULL)
    assert b"(2 pages" in log.stdout
    assert b"Overfull" not in log.stdout


def test_ascii_output_stays_ascii(cli):
    for format in ("latex", "markdown"):
        arguments = ("reward", "--set", "max_steps=2", "--lang", "es", "--format", format)
        text = cli("run", *arguments, "--solution", "--ascii")[0]
        assert "senal" in text
        assert text.split("Grafica")[0].isascii()


def test_a_record_of_ones_own_is_typeset():
    class Damped(Learner):
        my_gap = quantity()

        def learn(self, x, target):
            self.my_gap[0] = (target[0] - self.net[0]) / (1 + abs(self.net[0])) ** 3
            self.w[0] += self.rate * self.my_gap[0] * x

    run = train([[1], [2]], [1, -1], rule=Damped, weights="zeros", max_steps=1)
    assert r"\frac{1 - 0}{(1 + \lvert 0\rvert )^{3}} = 1" in run.solution(format="latex")


def test_no_gap_follows_an_absolute_value():
    class Sized(Learner):
        size = quantity()

        def learn(self, x, target):
            self.size[0] = abs(self.net[0]) + 1
            self.w[0] += self.rate * self.size[0] * x

    run = train([[1], [2]], [1, -1], rule=Sized, weights="zeros", max_steps=1)
    assert re.search(r"\\lvert 0\\rvert +\+ 1", run.solution(format="latex"))


def test_text_keeps_its_tree_or_refuses_to_lose_it():
    x1 = maths.as_text(maths.symbol("x1"))
    assert maths.tree_of("0.5·" + x1 + " + 1") == Row(("0.5·x", Subscript("1"), " + 1"))
    with pytest.raises(TypeError):
        f"{x1} + 1"


def test_text_that_lost_its_tree_is_still_not_taken_for_tex():
    assert LATEX.formula(r"\input{x}") == r"\textrm{\textbackslash{}input\{x\}}"


def test_a_rule_names_its_layer_as_the_text_does():
    settings = {"rule": "backprop", "hidden": [2, 2], "activation": ["relu", "tanh", "sigmoid"]}
    run = train([[1], [2]], [0, 1], max_steps=1, **settings)
    assert r"\text{, layer }1 &=" in run.solution(format="markdown")
