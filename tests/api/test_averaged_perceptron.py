"""The averaged perceptron, written from docs/python.md alone, and checked against a plain loop."""

import re
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest

from perceptron_tui import Learner, maximum, outer, quantity, train


class Averaged(Learner):
    """Trains as a perceptron, and once trained answers with the mean weights."""

    total = quantity(kept=True, each="weight")
    count = quantity(kept=True, each="once")

    def learn(self, x, target):
        self.error = target - self.output
        self.w += outer(self.rate * self.error, x)
        self.total += self.w
        self.count += 1

    def predict(self, x):
        self.net = (self.total / maximum(self.count, 1)) @ x
        self.output = self.step(self.net)


class AlwaysAveraged(Learner):
    """Trains in the same way, but answers with the mean weights during training too."""

    total = quantity(kept=True, each="weight")
    count = quantity(kept=True, each="once")

    def answer(self, x):
        self.net = (self.total / maximum(self.count, 1)) @ x
        self.output = self.step(self.net)

    def learn(self, x, target):
        self.error = target - self.step(self.w @ x)
        self.w += outer(self.rate * self.error, x)
        self.total += self.w
        self.count += 1


INPUTS, TARGETS = [[1, 1], [4, 3], [2, 0], [0, 2], [3, 3]], [0, 1, 1, 0, 0]
CONTROL, CONTROL_TARGETS = [[0, 1], [5, 4], [3, 2], [1, 4]], [0, 1, 1, 0]
EPOCHS = 3


class Step(NamedTuple):
    net: Fraction
    output: int
    target: int
    error: int
    before: list
    after: list
    total: list
    mean: list


def net(w, x):
    return w[0] + w[1] * x[0] + w[2] * x[1]


def answers(w, rows):
    return [int(net(w, x) >= 0) for x in rows]


def wrong(w, rows=INPUTS, targets=TARGETS):
    pairs = zip(answers(w, rows), targets, strict=True)
    return [n for n, (answer, target) in enumerate(pairs, 1) if answer != target]


def by_hand(rule, slip_at=None):
    """Every step. At `slip_at`, w1 comes out 1 too large, and the work goes on from there."""
    w = total = mean = [0, 0, 0]
    steps = []
    for n, (x, target) in enumerate(list(zip(INPUTS, TARGETS, strict=True)) * EPOCHS, 1):
        shown = net(mean if rule is AlwaysAveraged else w, x)
        error = target - int(net(w, x) >= 0)
        after = [wi + error * xi for wi, xi in zip(w, [1, *x], strict=True)]
        if n == slip_at:
            after[1] += 1
        total = [ti + wi for ti, wi in zip(total, after, strict=True)]
        mean = [Fraction(ti, n) for ti in total]
        steps.append(Step(shown, int(shown >= 0), target, error, w, after, total, mean))
        w = after
    return steps


def updates(rule, steps):
    """With its own `answer`, a change in anything kept is an update, and `count` always changes."""
    return sum(rule is AlwaysAveraged or step.after != step.before for step in steps)


def trained(rule):
    control = (CONTROL, CONTROL_TARGETS)
    return train(INPUTS, TARGETS, rule=rule, weights="zeros", max_epochs=EPOCHS, control=control)


def table(steps):
    lines = [["step", "net", "output", "error", "count", "w0_new", "w1_new", "w2_new"]]
    lines += [[n, s.net, s.output, s.error, n, *s.after] for n, s in enumerate(steps, 1)]
    Path("mine.csv").write_text("".join(",".join(map(str, line)) + "\n" for line in lines))
    return "mine.csv"


def words(text):
    """The same words for text, Markdown and LaTeX."""
    text = re.sub(r"\\text(?:rm)?\{([^}]*)\}", r"\1", text)
    return " ".join(text.replace(r"\cdot ", "·").replace("&", "").replace("$-$", "-").split())


@cache
def handout(rule, form):
    """What comes before the calculations, and the rest."""
    return words(trained(rule).solution(form)).split("Calculations")


each_rule = pytest.mark.parametrize("rule", [Averaged, AlwaysAveraged])
each_form = pytest.mark.parametrize("form", ["table", "markdown", "latex"])


@each_rule
def test_every_step_and_the_weights(rule):
    run, steps = trained(rule), by_hand(rule)
    for theirs, mine in zip(run, steps, strict=True):
        assert (theirs.net, theirs.output, theirs.error) == (mine.net, mine.output, mine.error)
        assert list(theirs.after) == mine.after
        assert list(theirs.total) == mine.total
    assert list(run.weights) == steps[-1].after


@each_rule
def test_updates(rule):
    assert trained(rule).updates == updates(rule, by_hand(rule))


@each_rule
def test_scores_are_those_of_the_mean_weights(rule):
    run, last = trained(rule), by_hand(rule)[-1]
    assert run.wrong == wrong(last.mean) != wrong(last.after)
    mean, final = (len(wrong(w, CONTROL, CONTROL_TARGETS)) for w in (last.mean, last.after))
    assert mean != final
    assert run.control_accuracy == 1 - mean / len(CONTROL)


@each_rule
def test_epochs_table(rule):
    rows, steps = trained(rule).rows("epochs"), by_hand(rule)
    assert len(rows) == EPOCHS
    for n, row in enumerate(rows):
        epoch = steps[n * len(INPUTS) : (n + 1) * len(INPUTS)]
        assert row["updates"] == updates(rule, epoch)
        assert row["mistakes"] == sum(step.output != step.target for step in epoch)
        assert [row["w0"], row["w1"], row["w2"]] == epoch[-1].after
        assert row["training_wrong"] == len(wrong(epoch[-1].mean))
        assert row["control_wrong"] == len(wrong(epoch[-1].mean, CONTROL, CONTROL_TARGETS))


@each_rule
def test_predict_uses_the_mean_weights(rule):
    grid, last = [[a, b] for a in range(-2, 6) for b in range(-2, 6)], by_hand(rule)[-1]
    assert trained(rule).predict(grid) == answers(last.mean, grid) != answers(last.after, grid)


def test_working():
    lines = str(trained(Averaged).step(2)).splitlines()
    assert lines[:10] == [
        "Step 2. Pattern 2 of 5  x = (4, 3)  target 1",
        "net    = w0·1 + w1·x1 + w2·x2",
        "       = -1·1 - 1·4 - 1·3 = -8",
        "output = 0, because -8 < 0",
        "error  = target - output = 1 - 0 = 1",
        "count  = count + 1 = 1 + 1 = 2",
        "new w  = w + rate·error·x",
        "w0     = -1 + 1·1·1 = 0  changed",
        "w1     = -1 + 1·1·4 = 3  changed",
        "w2     = -1 + 1·1·3 = 2  changed",
    ]
    assert lines[-3:] == [
        "total(w0) = -1 + 0 = -1",
        "total(w1) = -1 + 3 = 2",
        "total(w2) = -1 + 2 = 1",
    ]


def test_working_of_an_answer_from_the_mean_weights():
    working = str(trained(AlwaysAveraged).step(3))
    assert "= -1/max(2, 1)·1 + 2/max(2, 1)·2 + 1/max(2, 1)·0 = 1.5" in working
    assert "output = 1, because 1.5 ≥ 0" in working


def test_working_keeps_both_arguments_of_max_when_they_are_equal():
    assert "-1/max(1, 1)·1" in str(trained(AlwaysAveraged).step(2))


@each_rule
@each_form
def test_handout(rule, form):
    settings, work = handout(rule, form)
    steps = by_hand(rule)
    for sentence in ["new w = w + rate·error·x", "count = count + 1", "max(count, 1)"]:
        assert sentence in settings
    assert ("Once it is trained, it answers in this way" in settings) == (rule is Averaged)
    assert f"without converging ({updates(rule, steps)} updates)" in work
    assert f"the trained rule gets {len(wrong(steps[-1].mean))} of 5 wrong" in work
    assert "The final weights get" not in work
    assert f"Final total: {tuple(steps[-1].total)}" in work


@each_form
def test_handout_says_that_the_new_weights_are_added_to_the_total(form):
    """In the line above, `w` is the old weights and `new w` the new ones."""
    settings, _ = handout(Averaged, form)
    assert "total + new w" in settings


@each_form
def test_handout_says_where_the_total_and_the_count_start(form):
    settings, _ = handout(Averaged, form)
    assert re.search(r"(total|count)[^.=]* (start|from)|Starting (total|count)", settings)


@each_rule
def test_a_right_table_gets_full_marks(rule):
    verdict = trained(rule).mark(table(by_hand(rule)))
    assert verdict.startswith("Correct: all 15 rows are right.")
    assert "Score: 100%" in verdict


@each_rule
def test_a_slip_is_found_and_counts_once(rule):
    verdict = words(trained(rule).mark(table(by_hand(rule, slip_at=2))))
    assert "step 2" in verdict.lower()
    assert "w1" in verdict
    assert "It is the only slip." in verdict
    assert 90 <= float(verdict.split("Score: ")[1].split("%")[0]) <= 99
