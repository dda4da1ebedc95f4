"""Square inputs as pictures, against scikit-learn's digits."""

from functools import cache

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_digits

from drawn import Drawn
from helpers import document, problem_of, run_of, screen, write
from perceptron_tui.files.scenario.writing import replay_text
from perceptron_tui.render.charts.figure import Pixels, Text
from perceptron_tui.render.charts.picture_grid import picture_grid
from perceptron_tui.render.charts.views import view_names

NETWORK = {
    "rule": "backprop",
    "hidden": 6,
    "max_epochs": 1,
    "rate": 0.5,
    "scale": "standard",
    "order": "cyclic",
}


@cache
def digits():
    inputs, classes = load_digits(return_X_y=True)
    return inputs[:150].astype(int), classes[:150]


def digits_file():
    np.savetxt("digits.csv", np.column_stack(digits()), "%d", ",")
    return "digits.csv"


def guessed(inputs, **settings):
    rows = np.round(1.0 * inputs).astype(int).tolist()
    return picture_grid(problem_of(rows, [n % 2 for n in range(len(rows))], **settings))


def test_a_square_is_guessed_only_from_evidence():
    inputs, _ = digits()
    chance = np.random.default_rng(0)
    assert guessed(inputs) == guessed(16 - inputs) == guessed(inputs > 7) == (8, 8)
    assert guessed(inputs[:, :9], names=tuple(f"pixel{n}" for n in range(9))) == (3, 3)
    measurements = 1000 * load_breast_cancer().data[:100]
    tables = [measurements[:, :count] for count in (4, 9, 16, 25)]
    shuffled = inputs[:, chance.permutation(64)]
    series = chance.normal(0, 50, (60, 64)).cumsum(axis=1)
    answers = chance.integers(1, 6, (60, 25))
    for table in (*tables, shuffled, series, answers, np.zeros((40, 36))):
        assert guessed(table) is None


def test_grid_none_turns_pictures_off_and_is_kept():
    assert view_names(document(digits_file()).problem)[:3] == ["pixels", "wrong", "inputs"]
    replay = write("replay.yaml", replay_text(document("digits.csv", grid="none")))
    assert not {"pixels", "wrong", "inputs"} & set(view_names(document(replay).problem))


@pytest.mark.parametrize("control", ["0.3", "none"])
def test_the_wrong_ones_are_drawn_as_given_under_their_class_and_answer(control):
    run = run_of(digits_file(), control=control, **NETWORK)
    problem = run.problem
    chart = Drawn(run, "wrong", 10**6, (400, 200))
    inputs, classes = digits()
    training = inputs[np.array(problem.training.numbers) - 1]
    chosen = np.array((problem.control or problem.training).numbers) - 1
    deviations = np.where(training.std(axis=0), training.std(axis=0), 1)
    scaled = (inputs[chosen] - training.mean(axis=0)) / deviations
    first, second = np.array(chart.weights[:6]), np.array(chart.weights[6:])
    hidden = 1 / (1 + np.exp(-(scaled @ first[:, 1:].T + first[:, 0])))
    answers = (hidden @ second[:, 1:].T + second[:, 0]).argmax(axis=1)
    wrong = answers != classes[chosen]
    titles = [f"{a} -> {b}" for a, b in zip(classes[chosen][wrong], answers[wrong], strict=True)]
    assert titles and [text.text for text in chart.shapes(Text)] == titles
    assert np.allclose([p.shares for p in chart.shapes(Pixels)], inputs[chosen][wrong] / 16)

    chart = Drawn(run, "pixels", 5, (200, 60))
    pattern, *neurons = (picture.shares for picture in chart.shapes(Pixels))
    assert np.allclose(pattern, training[4] / 16)
    weights = np.array(chart.weights[:6])[:, 1:]
    assert np.allclose(neurons, weights / abs(weights).max(axis=1, keepdims=True))


def test_a_large_picture_keeps_every_pixel_in_a_small_terminal():
    picture = np.random.default_rng(0).integers(0, 2, (28, 28))
    problem = problem_of([picture.ravel().tolist()] * 3, [0, 1, 2], grid=(28, 28))
    chart = Drawn(problem, "inputs", size=(31, 15), ascii=False)
    dots = [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1), (3, 0), (3, 1)]  # Unicode's order.
    read = np.zeros((28, 28), int)
    for y, line in enumerate(chart.text.split("\n")[2:9]):
        for x, char in enumerate(line[:14].replace(" ", "\u2800")):
            for bit, (row, column) in enumerate(dots):
                read[4 * y + row, 2 * x + column] = (ord(char) - 0x2800) >> bit & 1
    assert (read == picture).all() and "1 more" in chart.text
    assert Drawn(problem, "inputs", size=(31, 15)).text.isascii()


async def test_the_screen_and_plot_show_digits_with_no_grid(cli):
    async with screen(digits_file(), control=0.2, **NETWORK) as ui:
        assert "[Pixels]" in await ui.press("space") and "w h1" in ui.text
        assert "of 30 wrong" in await ui.press("v") and ui.text.count(" → ") == 4
    cli(
        "plot",
        "digits.csv",
        "--max-epochs",
        1,
        "--scale",
        "none",
        "--view",
        "wrong",
        "-o",
        "wrong.svg",
    )
    with open("wrong.svg", encoding="utf-8") as image:
        assert "of 150 wrong" in image.read()
