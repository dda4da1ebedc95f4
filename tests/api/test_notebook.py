"""What a notebook's users expect of a run."""

import json
import pickle
import re
import shutil
import subprocess
from html import unescape
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from nbclient import NotebookClient
from sklearn.datasets import load_diabetes, load_iris
from sklearn.metrics import accuracy_score, r2_score

from helpers import GATE, LECTURE
from perceptron_tui import load, set_language, train

EXAMPLE = Path(__file__).parents[2] / "docs/example.ipynb"
HOSTILE = '</pre><script>document.title="run"</script><img src=x> $x$ &amp;'
SHOWN_ONCE = ("run.plot()", "import matplotlib.pyplot as plt; run.plot(ax=plt.gca())")
KEYS = """<script>
const stepper = document.querySelector(".perceptron-stepper");
const shown = () => [...stepper.querySelectorAll("section")].filter((one) => one.offsetHeight);
const seen = [];
for (const move of ["", "ArrowRight", "ArrowRight", "ArrowLeft", "End", "ArrowRight", 1, 0]) {
  const key = new KeyboardEvent("keydown", {key: move, bubbles: true});
  if (typeof move === "number") stepper.querySelectorAll("button")[move].click();
  else document.activeElement.dispatchEvent(key);
  seen.push(shown().map((one) => one.innerText));
}
const images = document.images.length;
const found = {seen, images, title: document.title, text: stepper.innerText};
document.body.textContent = "FOUND" + JSON.stringify(found) + "FOUND";
</script>"""


@pytest.fixture
def figures():
    pyplot.switch_backend("agg")
    yield pyplot
    pyplot.close("all")


def test_the_example_notebook():
    notebook = nbformat.read(EXAMPLE, as_version=4)
    for source in SHOWN_ONCE:
        notebook.cells.append(nbformat.v4.new_code_cell(source))
    NotebookClient(notebook).execute()
    cells = [cell.outputs for cell in notebook.cells if cell.cell_type == "code"]
    (table,), (stepper,), overlay, (printed,), *plots = cells
    for outputs in plots:
        assert sum("image/png" in output.data for output in outputs) == 1
    assert "<table" in table.data["text/html"]
    assert stepper.data["text/html"].count("<section") == 1 + len(LECTURE)
    assert overlay[0].data["text/plain"] == "[1]"
    assert sum("image/png" in output.data for output in overlay) == 1
    assert float(printed.text) > 0.95


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_stepper_in_a_browser():
    names = ["<b>a", "&lt;"]
    run = train(GATE, [0, 1, 1, 1], weights=[1.5, 0.5, 1.5], title=HOSTILE, names=names)
    run.plot("or.html")
    page = Path("or.html").resolve()
    page.write_text(page.read_text("utf-8") + KEYS, "utf-8")
    browser = ["chromium", "--headless", "--no-sandbox", "--disable-background-networking"]
    dump = subprocess.run([*browser, "--dump-dom", page.as_uri()], capture_output=True, check=True)
    found = json.loads(unescape(dump.stdout.decode().split("FOUND")[1]))
    frames = [frame for (frame,) in found["seen"]]
    steps = [re.match(r"Step (\d+) of 12", frame) for frame in frames]
    assert [int(step[1]) if step else 0 for step in steps] == [0, 1, 2, 1, 12, 12, 11, 0]
    assert "= 1.5·1 + 0.5·0 + 1.5·0 = 1.5" in frames[1] and "w1·<b>a + w2·&lt;" in frames[1]
    assert found["title"] == HOSTILE and HOSTILE in found["text"] and found["images"] == 13


@pytest.mark.parametrize(
    ("rule", "scale"), [("perceptron", "none"), ("backprop", "lossless"), ("lvq", "minmax")]
)
def test_given_axes_are_in_the_datas_units(rule, scale, figures):
    inputs = np.array([[10, 300], [20, 100], [60, 900], [70, 700]])
    run = train(inputs, [0, 0, 1, 1], rule=rule, scale=scale, max_epochs=5)
    _, (left, right) = figures.subplots(1, 2)
    assert run.plot(ax=left) is left and not right.has_data()
    marked = [line.get_xydata() for line in left.lines if line.get_linestyle() == "None"]
    marked += [dots.get_offsets() for dots in left.collections]
    assert all(any(np.allclose(x, point, rtol=1e-3) for point in np.vstack(marked)) for x in inputs)


def test_a_loop_gives_pyplot_a_figure_each_time(figures):
    run = load("or")
    drawn = [run.plot(step=step) for step in (1, 2)]
    assert [figures.figure(number) for number in figures.get_fignums()] == drawn


def test_a_frame_holds_numbers():
    frame = load("or").frame()
    assert frame.net.tolist() == [float(row[8]) for row in LECTURE]
    assert frame.select_dtypes("number").shape == frame.shape
    many = load("and", weights="random").compare("rate=0.1,1", runs=3)
    assert many.frame("summary").converged.tolist() == [3, 3] and "<table" in many._repr_html_()


def test_a_wide_run_shows_its_results_without_a_column_for_each_weight():
    page = train(np.eye(40), [0, 1] * 20, rule="backprop", max_epochs=1)._repr_html_()
    assert "Training sample" in page and "<th>step</th>" not in page
    assert "<th>step</th>" in load("xor-backprop", max_epochs=1)._repr_html_()


def test_answers_and_scores_are_scikit_learns():
    inputs, classes = load_iris(return_X_y=True)
    run = train(inputs, classes, rule="backprop", activation="softmax", max_epochs=1)
    answers = run.predict(pd.DataFrame(inputs))
    assert (answers == classes).mean() == run.score(inputs, classes)
    assert run.score(inputs, classes) == accuracy_score(classes, answers) < 1
    shares = run.predict_proba(inputs)
    assert np.allclose(shares.sum(axis=1), 1) and (shares.argmax(axis=1) == answers).all()

    inputs, targets = load_diabetes(return_X_y=True, scaled=False)
    run = train(inputs, targets, rule="delta", max_epochs=2)
    assert run.score(inputs, targets) == pytest.approx(r2_score(targets, run.predict(inputs)))
    with pytest.raises(ValueError, match="probabilit"):
        run.predict_proba(inputs)


@pytest.mark.parametrize("name", ["or", "iris", "xor-backprop", "hopfield", "lvq"])
def test_a_run_is_pickled_after_a_step_has_been_read(name):
    run = load(name)
    working = str(run.step(3))
    copy = pickle.loads(pickle.dumps(run))
    assert (str(copy.step(3)), copy.steps, copy.weights) == (working, run.steps, run.weights)


def test_the_language_can_be_chosen_and_a_figure_is_titled_by_its_rule():
    run = train(GATE, [0, 1, 1, 1], rule="delta")
    try:
        set_language("es")
        assert str(run.step(1)).startswith("Paso 1")
        run.plot("run.svg")
    finally:
        set_language(None)
    drawing = Path("run.svg").read_text("utf-8")
    assert "regla delta" in drawing.lower() and "Python" not in drawing
    assert str(run.step(1)).startswith("Step 1")
    with pytest.raises(ValueError, match="en, es"):
        set_language("fr")
