"""The engine against a loop on fractions, written straight from docs/rules.md."""

import os
import random
import shutil
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import perceptron_tui
from helpers import GATE, copy_folder, exact, problem_of, run_of
from perceptron_tui.engine.analysis.pocket import find_pocket
from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.data.scenario import GivenWeights
from perceptron_tui.engine.fast import choosing, counting
from perceptron_tui.engine.fast.skipping import SkippingStepper
from perceptron_tui.engine.run import Run

tidy = st.builds(Fraction, st.integers(-6, 6), st.sampled_from([1, 1, 2, 3, 10]))


def output_of(w, inputs, c):
    net = sum(a * b for a, b in zip(w, (c["bias"], *inputs), strict=True))
    low = -1 if c["outputs"] == "bipolar" else 0
    if abs(net - c["threshold"]) <= c["band"]:
        return net, {"high": 1, "low": low, "undecided": 0}[c["tie"]]
    return net, 1 if net > c["threshold"] else low


def plain_run(inputs, targets, w, c):
    """(outcome, [(net, output, weights after), …])"""
    rows, starts, streak = [], [], 0
    for _ in range(c["max_epochs"]):
        starts.append(w)
        total, mistakes = [0] * len(w), 0
        for n, (x, target) in enumerate(zip(inputs, targets, strict=True), 1):
            net, output = output_of(w, x, c)
            wrong = output != target
            signal = wrong * (target if c["update"] == "target" else target - output)
            total = [
                t + c["rate"] * signal * v for t, v in zip(total, (c["bias"], *x), strict=True)
            ]
            mistakes, streak = mistakes + wrong, 0 if wrong else streak + 1
            if not c["batch"] or (n == len(inputs) and mistakes):
                w, total = tuple(a + b for a, b in zip(w, total, strict=True)), [0] * len(w)
                streak *= not c["batch"]
            rows.append((net, output, w))
            if c["stop"] == "clean-run" and streak == len(inputs):
                return "converged", rows
            if wrong and c["order"] == "restart":
                break
        if c["stop"] == "clean-epoch" and not mistakes:
            return "converged", rows
        if c["stop"] != "limit" and w in starts:
            return "cycle", rows
    return "limit", rows


@st.composite
def cases(draw):
    width, bipolar, batch = draw(st.integers(1, 4)), draw(st.booleans()), draw(st.booleans())
    inputs = draw(st.lists(st.tuples(*[tidy] * width), min_size=1, max_size=7))
    targets = [draw(st.sampled_from([1, -bipolar])) for _ in inputs]
    c = {
        "outputs": "bipolar" if bipolar else "binary",
        "bias": draw(st.sampled_from([1, -1, 0])),
        "threshold": draw(st.sampled_from([0, 0, Fraction(1, 5)])),
        "band": draw(st.sampled_from([0, 0, Fraction(1, 2)])),
        "tie": draw(st.sampled_from(["high", "low", "undecided"][: 2 + bipolar])),
        "update": draw(st.sampled_from(["error", "target"][: 1 + bipolar])),
        "batch": batch,
        "order": draw(st.sampled_from(["cyclic", "restart"][: 2 - batch])),
        "stop": draw(st.sampled_from(["clean-epoch", "clean-run", "limit"])),
        "rate": abs(draw(tidy)),
        "max_epochs": draw(st.integers(1, 40)),
    }
    return inputs, targets, (draw(tidy) * abs(c["bias"]), *draw(st.tuples(*[tidy] * width))), c


@settings(max_examples=200)
@given(cases(), st.randoms(use_true_random=False))
def test_every_step_in_any_order(case, chance):
    inputs, targets, start, c = case
    outcome, rows = plain_run(*case)
    run = Run(problem_of(inputs, targets, start, **c))
    for n in chance.choices(range(len(rows)), k=8):
        step = run.step(n + 1)
        assert (step.net[0], step.output[0], step.after[0]) == rows[n]
    ending = run.finish()
    assert (ending.outcome, ending.steps, ending.weights[0]) == (outcome, len(rows), rows[-1][2])
    mistaken = [
        row[1] != targets[n]
        for row, n in zip(rows, (s.index for s in run.steps(10**6)), strict=True)
    ]
    batches = sum(any(mistaken[n : n + len(inputs)]) for n in range(0, len(rows), len(inputs)))
    assert ending.updates == (batches if c["batch"] else sum(mistaken))
    assert [step.after[0] for step in run.steps(10**6)] == [row[2] for row in rows]
    with pytest.raises(IndexError):
        run.step(len(rows) + 1)


@given(cases())
def test_the_pocket_holds_the_best_weights_passed_through(case):
    inputs, targets, start, c = case
    passed = [start, *(row[2] for row in plain_run(*case)[1])]
    wrong = [
        sum(output_of(w, x, c)[1] != t for x, t in zip(inputs, targets, strict=True))
        for w in passed
    ]
    pocket = find_pocket(Run(problem_of(inputs, targets, start, **c)))
    assert (pocket.wrong, pocket.step) == (min(wrong), wrong.index(min(wrong)))


def large_case(seed, size, noise):
    """Many patterns, with many exact ties, at magnitudes from tiny to past 64 bits."""
    chance = random.Random(seed)
    inputs = [
        tuple(chance.randint(-4, 4) * size + chance.randint(0, 1) for _ in "abc")
        for _ in range(350)
    ]
    targets = [1 if (x[0] + x[1] > x[2]) != (chance.random() < noise) else -1 for x in inputs]
    c = {"outputs": "bipolar", "bias": 1, "threshold": 0, "band": 0, "update": "error"}
    c |= {"tie": chance.choice(["high", "low", "undecided"]), "batch": seed % 3 == 2}
    return (
        inputs,
        targets,
        (0, 0, 0, 0),
        c | {"order": "cyclic", "stop": "limit", "rate": 1, "max_epochs": 8},
    )


SIZES = [1, Fraction(1, 10), 2**26, 2**29 - 1, 2**31, 2**40, 2**48, 2**52, 2**59, 2**61, 10**25]


@pytest.mark.parametrize("compiled", [False, pytest.param(True, marks=pytest.mark.numba)])
def test_shortcuts_and_overflow_never_change_a_run(compiled):
    for seed, size in enumerate(SIZES):
        inputs, targets, start, c = case = large_case(seed, size, 0.03)
        problem, rows = problem_of(inputs, targets, start, **c), plain_run(*case)[1]
        if compiled:
            choosing.expect_long_work(problem)
        run = Run(problem)
        assert run.finish().weights[0] == rows[-1][2], size
        assert run.step(1500).net[0] == rows[1499][0]
        wrong = [i for i, x in enumerate(inputs) if output_of(rows[-1][2], x, c)[1] != targets[i]]
        assert list(Score(problem, problem.training, run.ending.weights).wrong) == wrong


def test_a_long_run_can_be_read_anywhere_and_stores_no_steps():
    run = run_of("xor", stop="limit", max_epochs=50_000)
    assert run.finish().steps == 200_000
    for number in (199_999, 17, 100_003, 100_002):
        assert run.step(number).after == run_of("xor").step(17 + (number - 17) % 4).after
    assert len(run._checkpoints) + len(run._recent) + len(run._steps) < 1000


def test_weights_unchanged_over_an_epoch_are_not_convergence():
    ending = Run(problem_of(GATE, [0, 1, 1, 0], rate=0)).finish()
    assert (ending.outcome, ending.epochs) == ("cycle", 1)


@pytest.mark.parametrize("size", [1, 2**23, 2**47 - 1, 2**70 + 1, 10**28])
@pytest.mark.numba
def test_long_integers_meet_the_same_ties_and_cycles(size):
    for seed in range(12):
        chance = random.Random(seed)
        inputs = [(chance.randint(-2, 2) * size, chance.randint(-2, 2) * size) for _ in range(40)]
        _, _, _, c = large_case(seed, 1, 0)
        c |= {"bias": 0, "stop": "clean-epoch", "max_epochs": 60}
        case = inputs, [chance.choice([1, -1]) for _ in inputs], (0, size, 1 - size * (seed % 2)), c
        outcome, rows = plain_run(*case)
        problem = problem_of(*case[:3], **c)
        choosing.expect_long_work(problem)
        ending = Run(problem).finish()
        assert (ending.outcome, ending.steps, ending.weights[0]) == (
            outcome,
            len(rows),
            rows[-1][2],
        )


@pytest.mark.numba
def test_a_cycle_can_be_found_across_plain_and_compiled_stretches():
    plain, mixed = run_of("xor", rate="0.01"), run_of("xor", rate="0.01")
    mixed.trainer._compiled_from = plain.finish().steps - 3
    assert (mixed.finish(), mixed.ending.outcome) == (plain.ending, "cycle")


@pytest.mark.numba
def test_nets_that_doubles_cannot_tell_apart_still_have_a_winner():
    big, rows = 10**18, {"y1": (0, 1, 0), "y2": (0, 0, 1), "y3": (0, -1, -1)}
    start = GivenWeights({k: {f"w{i}": w for i, w in enumerate(v)} for k, v in rows.items()})
    inputs = [(big + 1, big), (big, big + 1), (-big, -big)] * 100
    problem = problem_of(inputs, [0, 1, 2] * 100, start, outputs="bipolar", tie="undecided")
    choosing.expect_long_work(problem)
    assert Run(problem).finish().updates == 0


def test_doubles_are_summed_as_students_sum_them():
    weights = exact("-0.3 0.1 0.2")
    run = Run(problem_of([(1, 1)], [1], weights, arithmetic="float"))
    assert run.step(1).net == (0.1 + 0.2 - 0.3,) != (-0.3 + 0.1 + 0.2,)


def test_hebb_can_stop_at_an_epoch_with_no_mistake():
    settings = {"rule": "hebb", "outputs": "bipolar", "stop": "clean-epoch", "max_epochs": 9}
    ending = Run(problem_of([(1,), (-1,)], [-1, 1], **settings)).finish()
    assert (ending.outcome, ending.epochs, ending.weights) == ("converged", 2, ((0, -4),))


def plain_classes(inputs, classes, count, tie, epochs):
    """The weights of a neuron for each class, with bipolar outputs and rate 1."""
    w = [[0] * (len(inputs[0]) + 1) for _ in range(count)]
    for _ in range(epochs):
        for x, k in zip(((1, *x) for x in inputs), classes, strict=True):
            nets = [sum(a * b for a, b in zip(row, x, strict=True)) for row in w]
            best = [j for j in range(count) if nets[j] == max(nets)]
            won = {"high": best[-1], "low": best[0], "undecided": best[0] if len(best) == 1 else -1}
            for j in range(count):
                error = 2 * ((j == k) - (j == won[tie]))
                w[j] = [a + error * b for a, b in zip(w[j], x, strict=True)]
    return tuple(map(tuple, w))


@pytest.mark.parametrize(
    ("tie", "compiled"),
    [
        ("high", False),
        ("low", False),
        ("undecided", False),
        pytest.param("undecided", True, marks=pytest.mark.numba),
    ],
)
def test_ties_between_several_classes(tie, compiled):
    for size in (1, 2**40, 10**17 + 3):
        chance = random.Random(size)
        inputs = [
            (chance.randint(-2, 2) * size, chance.randint(-2, 2) * size + n % 2) for n in range(60)
        ]
        classes = [n % 3 for n in range(60)]
        settings = {"outputs": "bipolar", "tie": tie, "stop": "limit", "max_epochs": 30}
        problem = problem_of(inputs, classes, **settings)
        if compiled:
            choosing.expect_long_work(problem)
        assert Run(problem).finish().weights == plain_classes(inputs, classes, 3, tie, 30)


@pytest.mark.parametrize(("places", "threshold"), [(17, "1/3"), (0, "0.1234567")])
@pytest.mark.parametrize("compiled", [False, pytest.param(True, marks=pytest.mark.numba)])
def test_long_numbers_stay_exact(places, threshold, compiled):
    chance = random.Random(1)
    inputs = [tuple(round(Fraction(chance.gauss(0, 2)), places) for _ in "abc") for _ in range(200)]
    _, _, start, c = large_case(0, 1, 0)
    c |= {"threshold": Fraction(threshold), "band": Fraction(1, 7), "rate": Fraction(3, 10)}
    case = inputs, [1 if x[0] > x[1] * x[2] else -1 for x in inputs], start, c
    problem = problem_of(*case[:3], **c)
    if compiled:
        choosing.expect_long_work(problem)
    assert Run(problem).finish().weights[0] == plain_run(*case)[1][-1][2]


@pytest.mark.numba
def test_counting_mistakes_in_doubles_gives_the_exact_run(monkeypatch):
    """Some patterns are a hair apart, or on the line, and the doubles are often made afresh."""
    monkeypatch.setattr(counting, "MOST_UPDATES", 150)
    monkeypatch.setattr(counting, "FEW_DOUBTS", 10**6)
    for seed in range(8):
        chance = random.Random(seed)
        inputs = [tuple(round(Fraction(chance.gauss(0, 2)), 17) for _ in "abc") for _ in range(90)]
        inputs += [(a + Fraction(1, 10**17), b, c) for a, b, c in inputs[:5]] + [(0, 0, 0)]
        _, _, start, c = large_case(3 * seed, 1, 0)
        c |= {"rate": Fraction(3, 10), "max_epochs": 25, "order": ["cyclic", "restart"][seed % 2]}
        c |= {"stop": ["clean-epoch", "clean-run", "limit"][seed % 3], "bias": int(seed < 6)}
        case = inputs, [1 if x[0] > x[1] * x[2] else -1 for x in inputs], start, c
        problem, (outcome, rows) = problem_of(*case[:3], **c), plain_run(*case)
        choosing.expect_long_work(problem)
        run = Run(problem)
        ending = run.finish()
        assert (ending.outcome, ending.steps, ending.weights[0]) == (
            outcome,
            len(rows),
            rows[-1][2],
        )
        assert run.step(len(rows) // 2).after[0] == rows[len(rows) // 2 - 1][2]
        assert isinstance(run.trainer.stepper_for(run.last_state)[0], counting.CountingStepper)


def test_the_engine_works_without_its_fast_folder(tmp_path):
    copy = tmp_path / "perceptron_tui"
    copy_folder(Path(perceptron_tui.__file__).parent, copy, ignore=shutil.ignore_patterns("fast"))
    call = [sys.executable, "-m", "perceptron_tui", "run", "iris", "--format", "json"]
    call += ["--negative", "virginica", "--max-epochs", "20", "--trace", "updates"]
    # With -S the installed package is not found, and the copy's `fast` cannot be taken from it.
    paths = os.pathsep.join([str(tmp_path), *filter(None, sys.path)])
    copy_folder(Path(__file__).parents[2] / "scenarios", copy / "scenarios", dirs_exist_ok=True)
    without = subprocess.run(
        [call[0], "-S", *call[1:]], capture_output=True, env=os.environ | {"PYTHONPATH": paths}
    )
    assert without.stderr == b""
    assert without.stdout == subprocess.run(call, capture_output=True, cwd="/").stdout


@pytest.mark.parametrize("size", [1, 10**7 + 1, 10**17 + 1])
def test_passing_over_right_patterns_misses_no_tie(size):
    """Points on a grid make ties common, and large ones hide them from doubles."""
    chance = random.Random(size)
    grid = [(chance.randint(-4, 4), chance.randint(-4, 4)) for _ in range(333)]
    inputs = [(a * size, b * size + chance.randint(-1, 1), a + b) for a, b in grid]
    targets = [1 if a > b and n % 50 else -1 for n, (a, b) in enumerate(grid)]
    _, _, start, c = large_case(0, 1, 0)
    run = Run(problem_of(inputs, targets, start, **c))
    assert run.finish().weights[0] == plain_run(inputs, targets, start, c)[1][-1][2]
    assert isinstance(run.trainer.stepper_for(run.last_state)[0], SkippingStepper)


@pytest.mark.numba
def test_a_loop_whose_length_numba_is_not_told():
    chance = random.Random(1)
    inputs = [[chance.randint(-9, 9) for _ in range(20)] for _ in range(60)]
    problem = problem_of(inputs, [chance.randint(0, 1) for _ in inputs], max_epochs=30)
    plain = Run(problem).finish()
    choosing.expect_long_work(problem)
    assert Run(problem).finish() == plain


@pytest.mark.numba
@pytest.mark.parametrize(("size", "places"), [(3, 0), (2**27, 0), (2, 17)])
def test_epochs_that_are_taken_together_are_logged_as_if_one_by_one(size, places, monkeypatch):
    monkeypatch.setattr(counting, "MOST_UPDATES", 400)
    outcomes = set()
    for seed in range(12):
        chance = random.Random(seed)
        inputs = [[round(Fraction(chance.gauss(0, size)), places) for _ in "ab"] for _ in range(12)]
        inputs = inputs if seed % 3 else [inputs[0], inputs[1]] * 6  # Those soon make a cycle.
        targets = [int(a > b) if seed % 4 == 1 else chance.randint(0, 1) for a, b in inputs]
        order = "shuffle" if seed in (2, 5, 7) else "cyclic"
        stop = "limit" if seed in (7, 8, 9) else "clean-epoch"
        settings = {"order": order, "stop": stop, "max_epochs": 90, "max_steps": 1000 + 20 * seed}
        problem = problem_of(inputs, targets, **settings)
        monkeypatch.setattr(choosing, "compiling", set())
        plain = Run(problem)
        plain.finish()
        choosing.expect_long_work(problem)
        quick = Run(problem)
        assert (quick.finish(), quick.last_state.at) == (plain.ending, plain.last_state.at)
        assert (quick.mistakes, quick.epoch_ends) == (plain.mistakes, plain.epoch_ends)
        outcomes.add(quick.ending.outcome)
    assert outcomes == {"converged", "cycle", "limit"}


@pytest.mark.numba
@pytest.mark.parametrize(("rate", "size"), [("1e-25", 10**17 + 1), ("1e-20", 10**16)])
def test_numbers_too_long_for_any_compiled_loop_are_left_to_python(rate, size):
    inputs = [(0, Fraction(1, 3)), (size, 0), (1, 1)]
    settings = {"rate": Fraction(rate), "threshold": Fraction("0.123456789"), "max_epochs": 50}
    problem = problem_of(inputs, [0, 1, 1], **settings)
    plain = Run(problem).finish()
    choosing.expect_long_work(problem)
    assert Run(problem).finish() == plain
