"""A rule gives the same run on NumPy's arrays, as spelt loops, compiled, and when it is watched."""

import random
from fractions import Fraction

import numpy as np
import pytest

from helpers import redo, run_of
from perceptron_tui import Delta, Learner, argmax, outer, quantity, setting, train, where
from perceptron_tui.engine import speed
from perceptron_tui.engine.fast.spelt import CompiledStepper, SpeltStepper
from perceptron_tui.engine.run import Run
from perceptron_tui.files.scenario.library import bundled_names

ALL_IRIS = {"positive": "", "negative": ""}
NETWORK = ALL_IRIS | {"rule": "backprop"}
BUNDLED = [
    ("iris", {"negative": "virginica", "order": "shuffle", "arithmetic": "float"}),
    ("iris", ALL_IRIS | {"order": "shuffle"}),
    ("iris", NETWORK | {"hidden": "3,3", "activation": "relu,tanh,softmax", "momentum": 0.5}),
    ("iris", NETWORK | {"hidden": "40", "batch": "true", "freeze": "bias"}),
    ("competitive", {"radius": 1, "decay": 0.9, "max_epochs": 50}),
    ("reward", {"stop": "limit"}),
    ("iris", {"negative": "virginica", "decay": "1/t", "batch": "true"}),
    ("iris", {"rule": "hebb", "outputs": "bipolar", "max_epochs": 9, "rate": "1/3"}),
    ("iris", {"rule": "delta", "round": 3, "stop": "error-change"}),
    ("xor-backprop", {"momentum": 0.9, "batch": "true", "loss": "cross-entropy"}),
    ("hopfield", {"rate": "1/20", "external": "true", "order": "shuffle"}),
    ("hopfield", {"order": "together", "tie": "low"}),
    ("cloud", {"order": "random-mistake"}),
    ("wired-xor", {}),
]


def on_arrays(problem):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(speed, "FAST", False)
        return Run(problem)


def stepper_of(run):
    return run.trainer.stepper_for(run.last_state)[0]


def assert_alike(run, other):
    """To the digit if they are step neurons, and otherwise within 1e-9."""
    ending, others = run.finish(), other.finish()
    assert (ending.reason, ending.steps, ending.updates) == (
        others.reason,
        others.steps,
        others.updates,
    )
    assert run.mistakes == other.mistakes and run.errors == pytest.approx(other.errors, rel=1e-9)
    for name, values in run.last_state.memory.items():
        if run.problem.rule.smooth:
            others_values = np.hstack(other.last_state.memory[name])
            assert np.hstack(values) == pytest.approx(others_values, abs=1e-9)
        else:
            assert values == other.last_state.memory[name]


@pytest.mark.parametrize(("name", "changes"), BUNDLED)
def test_a_bundled_rule_gives_one_run_however_it_is_taken(name, changes):
    run = run_of(name, max_steps=500, **changes)
    assert_alike(run, on_arrays(run.problem))
    state = run.recorder.start
    for _ in range(min(run.known, 150)):
        state = run.recorder.take(state)[1]
    trained = np.hstack(run.weights_at(state.at.step)).astype(float)
    assert np.hstack(state.memory["w"]).astype(float) == pytest.approx(trained, abs=1e-9)
    is_wide = changes.get("hidden") == "40"
    is_spelt = not (is_wide or run.problem.rule.on_whole_numbers)
    assert isinstance(stepper_of(run), SpeltStepper) == is_spelt


@pytest.mark.parametrize(("name", "changes"), BUNDLED[:6])
@pytest.mark.numba
def test_and_when_it_is_compiled(name, changes):
    problem = run_of(name, max_steps=900, **changes).problem
    speed.expect_long_work(problem)
    compiled = Run(problem)
    assert_alike(compiled, on_arrays(problem))
    assert isinstance(stepper_of(compiled), CompiledStepper)


class Mine(Learner):
    margin = setting("1/3")
    lead = quantity()
    total = quantity(each="weight", kept=True)
    seen = quantity(each="once", kept=True)


def margin(self, x, target):
    self.lead = (2 * target - 1) * self.net
    self.w += outer(self.rate * where(self.lead <= self.margin, 2 * target - 1, 0), x)


def swaps(self, x, target):
    old = self.w
    self.w = self.total + outer(target - self.output, x)
    self.total = old


def copies_before_changing(self, x, target):
    old = self.w.copy()
    self.w += self.rate * outer(target - self.output, x)
    self.total += self.w - old


def changes_before_using(self, x, target):
    gap = outer(target, x) - where(self.w > 0, 1, 0)
    self.w -= self.rate * outer(self.output, x)
    self.w += self.rate * gap


def reverses(self, x, target):
    self.w = self.w[::-1, ::-1] + outer(target - self.output, x)


def takes_the_first_row_from_all(self, x, target):
    self.w += outer(target - self.output, x)
    self.w -= self.w[0]


def shifts_along(self, x, target):
    self.w[:, 1:] = self.w[:, :-1]
    self.w[:, 0] += self.rate * (target - self.output)


def moves_two_rows(self, x, target):
    self.seen += 1
    self.w[argmax(target)] += self.rate * x
    self.w[argmax(self.net)] -= self.rate * x


def goes_through_a_view(self, x, target):
    row = self.w[1]
    row += self.margin * x
    row[0] = row[1] - row[2]
    self.w[0] -= np.maximum(row, -1) * 0 + x


def uses_numpys_names(self, x, target):
    self.error = target - self.output
    is_far = (np.abs(self.net) > 2) & ~(self.error == 0) | (np.sum(x**2) < 1)
    self.w += np.outer(np.where(is_far, 2, 1) * self.error, x)


def moves_one_row_there_and_back(self, x, target):
    self.w[argmax(target)] += x
    self.w[argmax(self.net)] -= x


def goes_on_from_a_copy(self, x, target):
    old = self.w.copy()
    self.w += outer(target, x)
    self.w = old + outer(target - self.output, x)


def uses_a_factor_twice(self, x, target):
    error = target - self.output
    self.w += outer(error, x) * error[0]


def has_constants(self, x, target):
    self.w += outer(np.sign(target - self.output), np.arange(len(x)) * np.clip(x, -1, 1))


OWN = [
    moves_one_row_there_and_back, goes_on_from_a_copy, uses_a_factor_twice, has_constants,
    margin, swaps, copies_before_changing, changes_before_using, reverses,
    takes_the_first_row_from_all, shifts_along, moves_two_rows, goes_through_a_view,
    uses_numpys_names,
]  # fmt: skip


def own_run(learn, width, parent=Mine, **settings):
    draw = random.Random(width)
    inputs = [[draw.randint(-20, 20) / 10 for _ in range(width)] for _ in range(12)]
    rule = type("Rule", (parent,), {"learn": learn})
    return train(inputs, [0, 1, 2] * 4, rule=rule, stop="limit", max_epochs=3, **settings)


@pytest.mark.parametrize("arithmetic", ["exact", "float"])
@pytest.mark.parametrize("width", [2, 110])
@pytest.mark.parametrize("learn", OWN)
def test_an_array_that_is_overwritten_means_what_it_does_in_numpy(learn, width, arithmetic):
    mine = own_run(learn, width, rate="0.3", arithmetic=arithmetic)
    assert isinstance(stepper_of(mine._run), SpeltStepper)
    assert_alike(mine._run, on_arrays(mine.document.problem))
    assert width > 2 or arithmetic == "float" or redo(str(mine[20])) >= 3


@pytest.mark.parametrize("learn", [margin, swaps, moves_two_rows, shifts_along])
@pytest.mark.numba
def test_a_users_exact_rule_is_compiled(learn):
    problem = own_run(learn, 5, rate="1/7").document.problem
    speed.expect_long_work(problem)
    compiled = Run(problem)
    assert_alike(compiled, on_arrays(problem))
    assert isinstance(stepper_of(compiled), CompiledStepper)


def with_if(self, x, target):
    if self.net[0] > 0:
        self.w -= outer(target, x)


def with_a_mask(self, x, target):
    self.w += outer(target, x)
    self.w[self.w > 3] = 3


def halves(self, x, target):
    self.w = Fraction(1, 2) * self.w + outer(target, x)


def divides(self, x, target):
    self.w += outer(target, x) / 3


@pytest.mark.parametrize("learn", [with_if, with_a_mask, halves, divides])
def test_what_cannot_be_spelt_runs_on_arrays_and_stays_exact(learn):
    mine = own_run(learn, 2)
    assert not isinstance(stepper_of(mine._run), SpeltStepper)
    assert {type(w) for row in mine.weights for w in row} <= {int, Fraction}


@pytest.mark.parametrize("compiled", [False, pytest.param(True, marks=pytest.mark.numba)])
def test_weights_that_run_away_end_at_the_same_step(compiled):
    def triples(self, x, target):
        self.w = 1000 * self.w + outer(target, x)

    for parent in (Mine, Delta):
        problem = own_run(triples, 2, parent).document.problem
        if compiled:
            speed.expect_long_work(problem)
        ending, on_numpy = Run(problem).finish(), on_arrays(problem).finish()
        assert (ending.outcome, ending.steps) == ("diverged", on_numpy.steps)
        assert parent is Delta or ending.weights == on_numpy.weights


def test_the_source_holds_no_number_of_a_run_and_no_name_of_a_users():
    sources = {
        stepper_of(own_run(margin, 2, rate=rate, margin=size, seed=seed)._run).source.text
        for rate, size, seed in (("0.37", "4/9", 1), ("2", "0", 2))
    }
    (source,) = sources
    assert "margin" not in source and "lead" not in source


def test_rounding_the_outputs_of_several_classes_keeps_a_run_exact():
    inputs = [[0.1, -0.8], [-0.9, 0], [-0.7, -0.9], [0.7, -0.4]]
    plain = train(inputs, list("abca"), rate=0.1, weights="zeros")
    rounded = train(inputs, list("abca"), rate=0.1, weights="zeros", round={"output": 0})
    assert (rounded.updates, rounded.weights) == (12, plain.weights)


@pytest.mark.parametrize("arithmetic", ["exact", "float"])
def test_a_weight_is_rounded_each_time_that_it_is_written(arithmetic):
    def twice(self, x, target):
        self.w += Fraction(4, 100)
        self.w[0] += Fraction(4, 100)
        self.w[1][0] += Fraction(6, 100)
        self.total += self.w

    run = own_run(twice, 2, weights="zeros", round={"weights": 1}, arithmetic=arithmetic)
    assert np.array(run[0].total, float).tolist() == [[0, 0, 0], [0.1, 0, 0], [0, 0, 0]]


@pytest.mark.parametrize("name", bundled_names())
def test_a_step_without_its_working_has_the_same_values(name):
    run = run_of(name)
    for plain, watched in zip(run.steps(14, working=False), run.steps(14), strict=True):
        assert plain == watched and repr(plain.values) == repr(watched.values)
