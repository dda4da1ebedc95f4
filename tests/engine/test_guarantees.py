"""What `check` promises before training, and the error with the factor ½."""

import json
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest


def facts(cli, *arguments):
    return json.loads(cli(*arguments, "--format", "json")[0])


def write(inputs, targets):
    rows = [",".join(map(str, (*x, t))) for x, t in zip(inputs, targets, strict=True)]
    Path("d.csv").write_text("\n".join(["a,b,target", *rows]))


def test_the_bound_of_or_is_exactly_27(cli):
    found = facts(cli, "check", "or")  # The widest margin is that of (-1, 2, 2).
    assert (found["radius"], found["margin"]) == pytest.approx((3**0.5, 1 / 3))
    assert (found["bound"], found["stable_rate"]) == (27, None)
    text = cli("check", "or")[0]
    assert "R ≈ 1.732" in text and "γ ≈ 0.3333" in text and "is 27." in text
    found = facts(cli, "check", "xor")
    assert (found["margin"], found["bound"]) == (None, None)


@pytest.mark.parametrize("seed", range(3))
def test_the_margin_is_the_widest_of_any_few_patterns(cli, seed):
    inputs = np.random.default_rng(seed).normal(0, 3, (12, 2)).round(1)
    nets = inputs @ [1, -2.01]
    targets = (nets > np.median(nets)).astype(int)
    write(inputs, targets)
    rows = np.column_stack([np.ones(12), inputs]) * (2 * targets[:, None] - 1)
    # The best weights are the shortest that give a net of 1 to some one, two or three patterns.
    few = [rows[list(some)] for size in (1, 2, 3) for some in combinations(range(12), size)]
    tried = [np.linalg.pinv(some).sum(axis=1) for some in few]
    widest = max((rows @ w).min() / np.linalg.norm(w) for w in tried)
    found = facts(cli, "check", "d.csv")
    assert found["margin"] == pytest.approx(widest, rel=1e-9)
    run = facts(cli, "run", "d.csv", "--weights", "zeros", "--trace", "none")
    assert run["updates"] <= found["bound"]


@pytest.mark.parametrize(
    "settings",
    ["", "batch=true", "batch=true momentum=0.5", "momentum=0.6", "freeze=bias", "scale=standard"],
)
def test_real_runs_diverge_just_over_the_stable_rate(cli, settings):
    random = np.random.default_rng(3)
    write(random.normal(20, 30, (7, 2)).round(1), random.normal(0, 1, 7).round(2))
    options = ["d.csv", "--rule", "delta", *(f"--set={each}" for each in settings.split())]
    stable = facts(cli, "check", *options)["stable_rate"]
    options += ["--set", "stop=limit", "--max-epochs", 2500, "--trace", "none"]
    under = facts(cli, "run", *options, "--rate", stable * 0.99)
    errors = under["error_per_epoch"]
    assert len(errors) == 2500 and errors[-1] <= errors[1249] * (1 + 1e-6)
    assert facts(cli, "run", *options, "--rate", stable * 1.01)["outcome"] == "diverged"


def test_in_a_shuffled_order_the_rate_is_only_a_guarantee(cli):
    write([(1, 2), (3, 0), (0, 1)], [0.5, 1.5, 2.5])
    found = facts(cli, "check", "d.csv", "--rule", "delta", "--order", "shuffle")
    assert (found["stable_rate"], found["stable_rate_for"]) == (2 / (1 + 3**2), "any-order")


@pytest.mark.parametrize("scenario", ["line-fit", "adaline", "xor-backprop --max-epochs 30"])
def test_half_squared_takes_the_same_steps_and_reports_half(cli, scenario):
    whole = facts(cli, "run", *scenario.split(), "--trace", "none")
    half = facts(cli, "run", *scenario.split(), "--trace", "none", "--set", "loss=half-squared")
    assert (half["weights"], half["epochs"]) == (whole["weights"], whole["epochs"])
    assert [2 * error for error in half["error_per_epoch"]] == whole["error_per_epoch"]
    assert 2 * half["scores"]["training"]["error"] == whole["scores"]["training"]["error"]
    assert 2 * (half["least_error"] or 0) == (whole["least_error"] or 0)


def test_half_squared_stops_on_half_and_says_so(cli):
    half = ["run", "line-fit", "--set", "loss=half-squared"]
    epochs = facts(cli, "run", "line-fit", "--set", "tolerance=0.1")["epochs"]
    assert facts(cli, *half, "--set", "tolerance=0.05")["epochs"] == epochs
    text = " ".join(cli(*half, "--solution")[0].split())
    assert "has the factor ½" in text
    assert "(con 1/2)" in cli(*half, "--lang", "es", "--ascii")[0]
    assert text.count("half mean squared error") == text.count("mean squared error") > 1
