import json
import math
from fractions import Fraction

import numpy as np
import pytest

from helpers import problem_of, run_of
from perceptron_tui.engine.analysis.result import conclude
from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.run import Run

THREE_SPECIES = {"positive": "", "negative": "", "control": "none", "rate": ""}


@pytest.mark.parametrize("outputs", ["binary", "bipolar"])
@pytest.mark.parametrize("hidden", [(), (2,), (3, 2)])
@pytest.mark.parametrize("bias", [1, -1])
def test_each_change_is_minus_the_gradient(outputs, hidden, bias):
    x, target = (Fraction(7, 10), Fraction(-13, 10)), (Fraction(1, 5), Fraction(9, 10))
    rule = {"rule": "backprop", "hidden": hidden} if hidden else {"rule": "delta"}
    settings = {"activation": "sigmoid", "outputs": outputs, "bias": bias, "rate": 1}
    step = Run(problem_of([x], [target], "random", **rule, **settings)).step(1)

    def loss(weights):
        signal, rows = list(map(float, x)), list(weights)
        for size in (*hidden, 2):
            nets = [np.dot(rows.pop(0), [bias, *signal]) for _ in range(size)]
            signal = [
                math.tanh(n / 2) if outputs == "bipolar" else 1 / (1 + math.exp(-n)) for n in nets
            ]
        return sum((t - o) ** 2 for t, o in zip(target, signal, strict=True)) / 2

    for j, row in enumerate(step.before):
        for i in range(len(row)):
            up, down = ([list(own) for own in step.before] for _ in "ab")
            up[j][i] += 1e-6
            down[j][i] -= 1e-6
            slope = (loss(up) - loss(down)) / 2e-6
            assert step.after[j][i] - row[i] == pytest.approx(-slope, abs=1e-8)


def test_the_batch_delta_rule_reaches_least_squares():
    run = run_of("line-fit", batch="true", stop="limit", rate="")
    sample = run.problem.training
    best = np.linalg.lstsq(matrices.matrix(sample), matrices.targets(sample).T)[0]
    assert run.finish().weights[0] == pytest.approx(best[:, 0])


@pytest.mark.parametrize("name", ["or", "and", "majority", "iris"])
@pytest.mark.parametrize("activation", ["linear", "sigmoid"])
def test_defaults_converge(name, activation):
    result = conclude(run_of(name, rule="delta", activation=activation, rate=""))
    assert (result.ending.outcome, list(result.training.wrong)) == ("converged", [])


def test_a_linear_unit_divides_the_classes_at_one_half():
    problem = problem_of([(1,), (2,)], [0, 1], (0, Fraction(3, 10)), rule="delta", rate=0)
    assert not conclude(Run(problem)).training.wrong


@pytest.mark.parametrize("rate", ["2", "1e30"])
def test_too_large_a_rate_diverges_and_shows_only_numbers(cli, rate):
    for format in ("table", "csv", "latex", "json"):
        out, _ = cli("run", "adaline", "--rate", rate, "--format", format)
        assert not {"inf", "nan"} & set(out.lower().replace(",", " ").replace("-", " ").split())
    assert json.loads(out)["outcome"] == "diverged"
    assert "With “rate: 0.1” it converges" in cli("run", "adaline", "--rate", rate)[0]


@pytest.mark.parametrize("outputs", ["binary", "bipolar"])
def test_three_hidden_neurons_solve_xor(outputs):
    runs = (
        run_of("xor", rule="backprop", hidden=3, seed=seed, outputs=outputs)
        for seed in range(1, 11)
    )
    assert sum(not conclude(run).training.wrong for run in runs) >= 9


def test_backpropagation_learns_standardised_iris():
    run = run_of(
        "iris", rule="backprop", hidden=3, scale="standard", max_epochs=200, **THREE_SPECIES
    )
    assert len(conclude(run).training.wrong) <= 6


def test_a_network_that_makes_no_progress_says_what_was_measured(cli):
    options = ("--rule", "backprop", "--weights", "zeros", "--set", "batch=true")
    out, _ = cli("run", "xor", *options, "--max-epochs", 50)
    assert "lowers the error by less than 1%" in " ".join(out.split())


def test_several_classes_move_the_right_neuron_up_and_the_winner_down():
    run = run_of("three-classes")
    assert run.step(1).after == ((1, -2, 1), (0, 0, 0), (-1, 2, -1))
    result = conclude(run)
    assert result.training.confusion == {(0, 0): 4, (1, 1): 4, (2, 2): 4}


def test_an_error_that_is_low_only_while_the_weights_chase_it_is_not_convergence():
    # At rate 1 the bias alone follows each run of a class, with one error in 200 patterns.
    inputs, targets = [(0,)] * 400, [0] * 200 + [1] * 200
    run = Run(problem_of(inputs, targets, rule="delta", rate=1, max_epochs=30))
    assert run.finish().outcome == "limit"
    assert max(run.errors) < 0.01 < conclude(run).training.error


def test_an_epochs_error_is_the_mean_over_patterns_and_outputs():
    run = run_of("iris", positive="", negative="", rule="backprop", max_epochs=1)
    errors = [step.of("error") for step in run.steps(1000)]
    assert len(errors[0]) == 3 and run.errors[0] == pytest.approx(np.mean(np.square(errors)))
