import doctest
import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import GATE, LECTURE, exact, write
from perceptron_tui import load, train
from pty_terminal import Terminal

OR = [0, 1, 1, 1]


def test_the_manuals_examples():
    page = (Path(__file__).parents[2] / "docs/python.md").read_text("utf-8")
    test = doctest.DocTestParser().get_doctest(page.replace("```", ""), {}, "python.md", None, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    assert runner.run(test) == (0, len(test.examples)) and len(test.examples) > 12


@pytest.mark.parametrize(
    "make",
    [
        list,
        np.array,
        lambda rows: np.array(rows, np.float32),
        lambda rows: np.array(rows, bool),
        lambda rows: pd.DataFrame(rows) if np.ndim(rows) == 2 else pd.Series(rows),
        iter,
    ],
)
def test_the_lecture_from_any_container(make):
    run = train(make(GATE), make(OR), weights=np.array([1.5, 0.5, 1.5]))
    assert (run.outcome, run.epochs, run.weights) == ("converged", 3, exact("-1/2 1/2 3/2"))
    assert [step.net for step in run] == [Fraction(row[8]) for row in LECTURE]
    assert list(run.predict(make(GATE))) == OR


def test_a_tenth_is_a_tenth():
    run = train(GATE, [0, 0, 0, 1], rate=0.1, weights="zeros")
    assert (run.epochs, run.weights) == (6, exact("-0.3 0.2 0.1"))
    frame = pd.DataFrame({"a": np.array([0.1], np.float32), "b": [0.3]})
    assert train(frame, [1])[0].inputs == exact("0.1 0.3")


@given(st.lists(st.floats(-1e9, 1e9).map(lambda v: v if abs(v) > 1e-9 else 0.0), min_size=1))
def test_an_array_is_read_as_it_prints(values):
    patterns = train(np.array(values), [1] * len(values), max_steps=1).document.scenario.patterns
    assert [patterns.inputs(i)[0] for i in range(len(values))] == [
        Fraction(repr(v)) for v in values
    ]


def test_a_frames_columns_go_by_name():
    frame = pd.DataFrame({"size": [1, 2, 8, 9], "kind": list("aabb"), "age": [5, 1, 4, 2]})
    run = train(frame, "kind", control=(frame[["age", "size"]], frame.kind))
    assert "size" in run.table("csv") and run.control_accuracy == 1
    assert run.predict(frame[["age", "size"]]).tolist() == list("aabb")
    with pytest.raises(ValueError, match="the inputs are size, age"):
        run.predict(frame[["age", "size"]].rename(columns={"size": "height"}))


def test_keywords_override_a_file_as_the_command_lines_do(cli):
    write("d.csv", "class,a,b\n0,0,0\n1,0,1\n1,1,0\n1,1,1\n")
    run = load(Path("d.csv"), rule="backprop", hidden=[3], max_epochs=2, data={"ignore": "b"})
    options = "--rule backprop --set hidden=3 --max-epochs 2 --ignore b --format json"
    assert run.table("json") == cli("run", "d.csv", *options.split())[0]
    again = train(
        [[0], [0], [1], [1]], targets=OR, rule="backprop", hidden=3, weights=run.start, max_epochs=2
    )
    assert again.weights == run.weights and len(run[0].net) == 4


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("rate", -1),
        ("rate", "x"),
        ("tie", "up"),
        ("max_epochs", 0),
        ("hidden", 2),
        ("tie", "undecided"),
        ("rte", 1),
    ],
)
def test_a_bad_setting_gets_the_command_lines_words(cli, key, value):
    with pytest.raises(ValueError) as raised:
        train(GATE, OR, **{key: value})
    said = cli("run", "or", "--set", f"{key}={value}", status=2)[1]
    assert said.strip().partition(": ")[2] == str(raised.value)


@pytest.mark.parametrize(
    ("arguments", "settings", "said"),
    [
        ((GATE, OR), {"weights": [1, 2]}, "w0, w1, w2"),
        ((GATE, OR), {"weights": [1, 2, float("nan")]}, "not a number"),
        ((GATE, OR[:3]), {}, "targets given: 3; patterns: 4"),
        (([[0, 0], [1]], [0, 1]), {}, "inputs[1]: inputs in this pattern: 1"),
        ((np.array([[0, 1], [2, np.nan]]), [0, 1]), {}, "inputs[1]: column 2: “nan”"),
        ((GATE, [0, 1, None, 1]), {}, "targets[2]"),
        ((GATE,), {}, "no targets"),
        (([], []), {}, "no table"),
        ((), {}, "needs “patterns”"),
    ],
)
def test_bad_data_is_refused_with_its_place(arguments, settings, said):
    with pytest.raises(ValueError, match=re.escape(said)):
        train(*arguments, **settings)


def test_a_notebook_gets_a_table_in_which_names_stay_text():
    page = ElementTree.fromstring(load("or", names=["<b>", "x2"])._repr_html_())
    assert [cell.text for cell in page.iter("th")][3] == "<b>"
    rows = [[cell.text for cell in row] for row in page.find("table/tbody")]
    assert [row[:2] + row[3:] for row in rows] == LECTURE
    assert "first 100 of 4000" in load("xor", stop="limit")._repr_html_()


def test_training_imports_nothing_heavy():
    code = "import sys; from perceptron_tui import *; print(load('or'), train([0, 1], [1, 0])[0]);"
    code += "assert not {'textual', 'matplotlib', 'numba', 'plotext'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)


def test_show_opens_the_training_screen_and_comes_back():
    code = "from perceptron_tui import train; train([0, 1], [1, 0], rate=0.25).show(); print('on')"
    with Terminal([sys.executable, "-c", code], Path.cwd()) as terminal:
        terminal.expect("rate 0.25")
        terminal.press(" ")
        terminal.expect("Step 1")
        terminal.press("q")
        assert terminal.exit_status() == 0 and terminal.output.rstrip().endswith(b"on")
    with pytest.raises(ValueError, match="need a terminal"):
        load("or").show()
