"""What is said of a run, against NumPy's least squares and against doing as it advises."""

import json
import re
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from helpers import document, redo, screen, write
from perceptron_tui import load
from perceptron_tui.engine.analysis.separability import separability
from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.tracing.terms import Term


def table(x, y, heading="y"):
    rows = [[*(f"x{i + 1}" for i in range(len(x[0]))), heading]]
    rows += [[*row, target] for row, target in zip(x, y, strict=True)]
    return str(write("data.csv", "\n".join(",".join(map(str, row)) for row in rows)))


def facts(cli, *arguments):
    return json.loads(cli("run", *arguments, "--format", "json", "--trace", "none")[0])


def said(cli, *arguments):
    return " ".join(cli("run", *arguments, "--trace", "none")[0].split())


def measured(seed):
    """Columns of any size and offset, perhaps sorted, and a noisy linear target."""
    chance = np.random.default_rng(seed)
    count, width = chance.choice([12, 40, 150]), chance.integers(1, 5)
    z = chance.normal(size=(count, width))
    z = z[z[:, 0].argsort()] if seed % 2 else z
    x = (z + chance.choice([0, 3, 100], width)) * 10.0 ** chance.integers(-3, 6, width)
    y = z @ chance.normal(size=width) + chance.normal(size=count) * chance.choice([0.1, 1])
    y = (y + chance.choice([0, 50])) * 10.0 ** chance.integers(-3, 5)
    return ([[float(f"{v:.5g}") for v in row] for row in x], [float(f"{v:.5g}") for v in y])


def least_error(x, y):
    z = np.c_[np.ones(len(x)), (x - np.mean(x, 0)) / np.std(x, 0)]
    return np.mean((z @ np.linalg.lstsq(z, y, rcond=None)[0] - y) ** 2)


def fit(cli, path, *settings):
    return facts(cli, path, "--rule", "delta", "--set", "targets=numbers", *settings)


@pytest.mark.parametrize("seed", range(18))
def test_the_defaults_come_near_least_squares_at_any_scale(cli, seed):
    x, y = measured(seed)
    way = [(), ("--order", "shuffle"), ("--set", "batch=true")][seed % 3]
    run, least = fit(cli, table(x, y), *way), least_error(x, y)
    assert run["outcome"] == "converged" and run["least_error"] == pytest.approx(least, rel=0.01)
    w = list((run["original_weights"] or run["weights"]).values())
    assert np.mean((np.c_[np.ones(len(x)), x] @ w - y) ** 2) <= 1.15 * least


@pytest.mark.parametrize("seed", range(12))
def test_with_poor_settings_the_verdict_is_true_and_the_advice_works(cli, seed):
    x, y = measured(seed)
    poor = [("--scale", "none"), ("--rate", "0.001"), ("--rate", "5"), ("--max-epochs", "2")]
    path, least, settings = table(x, y), least_error(x, y), poor[seed % 4]
    run = fit(cli, path, *settings)
    if run["outcome"] == "converged":
        assert run["scores"]["training"]["error"] <= 1.15 * least
    for advice in run["advice"]:
        changes = [f"--set={key}={value}" for key, value in advice["settings"].items()]
        again = fit(
            cli,
            path,
            *changes,
            *(settings if settings[0][2:].replace("-", "_") not in advice["settings"] else ()),
        )
        assert again["outcome"] != "diverged"
        if advice["converges"]:
            assert (again["outcome"], again["epochs"]) == ("converged", advice["epochs"])
            assert again["scores"]["training"]["error"] <= 1.15 * least
    assert run["outcome"] == "converged" or run["advice"]


def awkward(name):
    """Data whose fit lies in digits that are small beside its range."""
    noise, years = np.random.default_rng(1).normal(size=21), np.arange(2000, 2021)
    far = np.r_[1:21, 9_999_999]
    x, y = {
        "exact with an outlier": ([1, 2, 3, 4, 5, 100_000], [2, 4, 6, 8, 10, 200_000]),
        "noisy with an outlier": (far, (2 * far + noise).round(1)),
        "nearly exact": (10 * np.r_[1:22], (100 * np.r_[1:22] + noise / 10).round(2)),
        "timestamps": (1_700_000_000 + 60 * years, (years / 10 + noise / 20).round(2)),
        "squares": (np.c_[years, years**2], ((years - 2010) ** 2 + noise).round(1)),
        "cubes": (np.c_[years, years**2, years**3], ((years - 2010) ** 3 + noise).round(1)),
    }[name]
    return np.reshape(x, (len(y), -1)), np.array(y)


LEARNABLE = ["exact with an outlier", "noisy with an outlier", "nearly exact", "timestamps"]


@pytest.mark.parametrize("scale", ["lossless", "standard", "minmax"])
@pytest.mark.parametrize("name", [*LEARNABLE, "squares", "cubes"])
def test_the_least_error_and_converged_are_true_of_the_raw_data(cli, name, scale):
    x, y = awkward(name)
    run, least = fit(cli, table(x, y), "--scale", scale), least_error(x, y)
    assert run["least_error"] <= 1.001 * least + 1e-12 and run["reason"] != "stuck"
    if run["outcome"] == "converged":
        assert run["scores"]["training"]["error"] <= 1.15 * least + 1e-6
    elif name in LEARNABLE:
        assert run["advice"][0]["settings"]["scale"] == "lossless" and run["advice"][0]["converges"]


@pytest.mark.parametrize("name", [*LEARNABLE, "squares", "cubes"])
def test_by_default_the_printed_equation_has_the_reported_error(cli, name):
    x, y = awkward(name)
    run = fit(cli, path := table(x, y))
    assert run["least_error"] == pytest.approx(least_error(x, y), rel=1e-3, abs=1e-12)
    assert (run["outcome"] == "converged") == (name in LEARNABLE)
    text = said(cli, path, "--rule", "delta", "--set", "targets=numbers")
    equation = re.search(r"original units: \S+ . (.*?)\. ", text)[1].replace("·", "*")
    outputs = eval(equation, {f"x{i + 1}": column for i, column in enumerate(x.T)})
    assert np.mean((outputs - y) ** 2) <= 1.011 * run["scores"]["training"]["error"]


def test_lossless_scaling_can_be_undone_exactly():
    x = [["1/3", 7, 1e-5], [2, 7, 3e-5], [99_999, 7, 4e-5], [-5, 7, 9e-5]]
    problem = document(table(x, [0, 0, 1, 1], "class"), scale="lossless").problem
    for i in range(4):
        pairs = zip(problem.training.x(i)[1:], problem.recipe.scaling, strict=True)
        undone = tuple(z * spread + centre for z, (centre, spread) in pairs)
        assert undone == problem.scenario.patterns.inputs(i)
    z = matrices.matrix(problem.training)[:, [1, 3]]
    assert np.allclose(z.mean(0), 0, atol=0.006) and np.allclose(z.std(0), 1, atol=0.006)


def test_separability_is_of_the_raw_data_or_says_that_it_is_not(cli):
    path = table([[1], [2], [3], [4], [5], [99_999]], [0, 0, 0, 1, 1, 1], "class")
    assert "The classes are linearly separable." in said(cli, path, "--rule", "delta")
    for rule in ("delta", "perceptron"):
        text = said(cli, path, "--rule", rule, "--scale", "standard")
        assert "these classes. That is for the scaled inputs, which are rounded" in text
    # Any rounding would take the middle one of these off the line through the others.
    path = table([(10, 31), (20, 61), (70, 211), (15, 300)], [0, 1, 0, 0], "class")
    assert facts(cli, path, "--rule", "delta")["separable"] is False


def test_a_linear_neuron_is_never_stuck(cli):
    years = range(2005, 2016)
    path = table([(t, t * t) for t in years], [(t - 2010) ** 2 for t in years])
    text = said(cli, path, "--rule", "delta", "--set", "targets=numbers")
    assert "is stuck" not in text and "lowers the error by less than 1%" in text


def celsius():
    return table([[c] for c in range(0, 101, 10)], [c * 9 // 5 + 32 for c in range(0, 101, 10)])


def test_a_line_is_given_in_its_original_units(cli):
    text = said(cli, celsius(), "--rule", "delta", "--order", "shuffle")
    slope, constant = re.search(r"original units: \S+ . ([\d.]+)·x1 \+ ([\d.]+\d)", text).groups()
    assert (float(slope), float(constant)) == pytest.approx((1.8, 32), rel=1e-3)
    assert "inputs are standardised" in text


def test_given_values_are_in_full_and_every_line_adds_up(cli):
    settings = ("--rule", "delta", "--scale", "none", "--rate", "0.00009", "--max-epochs", "2")
    text = cli("run", celsius(), *settings, "--solution")[0]
    assert "0.00009·" in text and redo(text[text.index("Calculations") : text.index("Table")]) > 80


@pytest.mark.parametrize("rule", ["delta", "backprop"])
def test_classes_of_unscaled_measurements_are_learnt(cli, rule):
    chance = np.random.default_rng(0)
    classes = np.repeat(range(3), 30)
    x = (chance.normal(size=(90, 3)) + 6 * np.eye(3)[classes] + 20) * [0.01, 1, 300]
    run = facts(cli, table(x.round(4), np.array(list("abc"))[classes], "class"), "--rule", rule)
    assert (run["outcome"], run["training"]["wrong"], run["scale"]) == ("converged", 0, "lossless")


def test_small_inputs_and_given_settings_are_not_scaled(cli):
    assert facts(cli, "and", "--rule", "backprop", "--set", "weights=random")["scale"] == "none"
    for given in (("--rate", "0.0001"), ("--set", "weights=zeros")):
        assert fit(cli, celsius(), *given, "--max-epochs", "1")["scale"] == "none"


async def test_drawing_new_weights_on_the_screen_keeps_the_scaling():
    async with screen(celsius(), rule="delta") as ui:
        assert "standardised" in ui.text
        await ui.press("n")
        assert ui.app.session.problem.scale == "lossless"
        assert ui.app.session.problem.scenario.weights != "random"


def test_a_least_error_that_leaves_patterns_wrong_comes_first(cli):
    text = said(cli, "xor", "--rule", "delta", "--set", "weights=random")
    assert "Not learnt: even the least error" in text and "Converged" not in text
    assert "the least possible is 0.25" in text


def test_a_rare_class_is_not_learnt_while_it_is_wrong(cli):
    rows = list(product((0, 1), repeat=7))
    run = facts(cli, table(rows, [int(all(row)) for row in rows], "class"), "--rule", "backprop")
    assert (run["outcome"], run["training"]["wrong"]) == ("converged", 0)


def test_a_run_that_only_needs_time_is_not_stuck(cli):
    text, epochs = said(cli, "xor-backprop", "--max-epochs", "100"), load("xor-backprop").epochs
    assert "stuck" not in text and f"“max_epochs: {epochs}” it converges" in text


def test_hidden_neurons_that_started_equal(cli):
    text = said(cli, "xor-backprop", "--set", "weights=zeros", "--max-epochs", "300")
    assert "equal weights stay equal" in text and "With “weights: random”" in text


def test_a_slow_perceptron_is_told_that_scaling_helps(cli):
    path = table([[1000 + n] for n in range(20)], [int(n > 9) for n in range(20)], "class")
    advice = facts(cli, path)["advice"][0]
    assert advice["settings"] == {"scale": "lossless"}
    assert facts(cli, path, "--scale", "lossless")["epochs"] == advice["epochs"]


def test_a_missing_bias_is_named(cli):
    path = table([(2, 3), (3, 2), (7, 8), (8, 7)], [0, 0, 1, 1], "class")
    assert "A bias would separate" in " ".join(cli("check", path, "--set", "bias=none")[0].split())
    assert (
        "bias would" not in cli("check", "xor", "--set", "bias=none", "--set", "weights=zeros")[0]
    )


def test_a_rate_does_not_outlive_its_rule(cli):
    assert facts(cli, "iris", "--rule", "delta")["outcome"] == "converged"


def test_compare_keeps_failed_runs_out_of_its_means(cli):
    text = cli("compare", "adaline", "--vary", "rate=0.1,5", "--format", "json")[0]
    good, bad = json.loads(text)["summary"]
    assert good["epochs"] > 10 and (bad["epochs"], bad["updates"], bad["diverged"]) == (
        None,
        None,
        1,
    )
    settings = ("--rule", "delta", "--set", "control=30%", "--runs", "2")
    assert "control error" in cli("compare", celsius(), *settings)[0]


@pytest.mark.parametrize("seed", range(6))
def test_the_separating_weights_work_as_they_are_printed(cli, seed):
    chance = np.random.default_rng(seed)
    x = np.c_[chance.integers(1990, 2025, 22), chance.integers(100, 500, 22) * 1000]
    high = x[:, 1] - 300_000 > 7_000 * (x[:, 0] - 2007)
    path = table(x, high.astype(int), "class")
    printed = re.search(r"= \(([^)]+)\) gets", " ".join(cli("check", path)[0].split()))[1]
    given = json.loads(cli("check", path, "--format", "json")[0], parse_float=Fraction)["weights"]
    for w in (printed.split(", "), given.values()):
        w0, w1, w2 = map(Fraction, w)
        assert [w0 + w1 * a + w2 * b >= 0 for a, b in x.tolist()] == high.tolist()


def test_the_verdict_on_wide_data_is_true_and_can_be_cancelled():
    chance, calls = np.random.default_rng(0), []
    x = chance.integers(-9, 10, (900, 200))
    high = x @ chance.normal(size=200) > 0
    problem = document(table(x, high.astype(int), "class")).problem
    w0, *w = separability(problem, calls.append).weights
    assert ((x.astype(object) @ w + w0 >= 0) == high).all() and len(calls) > 2


async def test_two_sets_of_weights_on_one_screen_are_told_apart():
    async with screen("or") as ui:
        text = await ui.press("space")
        assert "Wrong after this step" in text and "(new)" in text
        assert "weights before the update" in await ui.press("v")
    async with screen("xor-backprop") as ui:
        assert "not about the network" in " ".join(
            line[:49].strip() for line in (await ui.press("f w")).split("\n")
        )


async def test_working_that_is_not_shown_is_not_written(monkeypatch):
    made, make = [], Term.__getitem__
    monkeypatch.setattr(Term, "__getitem__", lambda *given: made.append(1) or make(*given))
    async with screen("xor", rule="backprop", hidden="100,100") as ui:
        assert "more (enter shows all)" in await ui.press("space")
    assert len(made) < 5_000  # There are over 10,000 weights.


def test_figures_name_their_axes_and_classes(cli):
    assert "U+" not in cli("run", "majority", "--solution", "--format", "latex")[0]
    settings = ("--set", "outputs=bipolar", "--solution", "--format", "latex")
    assert "{tikzpicture}~$-$1" in cli("run", "and", *settings)[0]
