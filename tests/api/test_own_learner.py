"""Learners that are defined here and nowhere else get all that the bundled ones have."""

import csv
import io
import json
import math
import random
import re
from fractions import Fraction

import numpy as np
import pytest

from helpers import GATE, Driver, redo, write
from perceptron_tui import (
    Delta,
    Hebb,
    Learner,
    Prototypes,
    dot,
    exp,
    quantity,
    setting,
    sqrt,
    train,
)
from perceptron_tui.engine.rules.perceptron import Perceptron
from perceptron_tui.language.words import Words


class Margin(Learner):
    margin = setting(1)
    lead = quantity()

    def learn(self, x, target):
        for j in range(len(target)):
            self.lead[j] = target[j] * self.net[j]
            if self.lead[j] <= self.margin:
                self.w[j] += self.rate * target[j] * x


class ByIndex(Perceptron):
    """The same rule. It must not inherit the short cuts that skip patterns which are right."""

    margin = setting(1)

    def learn(self, x, target):
        w = self.w[0]
        if target[0] * self.net[0] <= self.margin:
            for i in range(len(x)):
                w[i] = w[i] + self.rate * target[0] * x[i]


class Adjusting(Learner):
    margin = setting(1)

    def learn(self, x, target):
        if target[0] * self.net[0] <= self.margin:
            self.adjust(0, self.rate, target[0], x)


def by_hand(inputs, targets, w, rate, margin, epochs=1000):
    """[(net, output, lead, weights after), …]"""
    rows = []
    for _ in range(epochs):
        start = len(rows)
        for x, target in zip(((1, *x) for x in inputs), targets, strict=True):
            net = sum(a * b for a, b in zip(w, x, strict=True))
            if target * net <= margin:
                w = tuple(a + rate * target * b for a, b in zip(w, x, strict=True))
            rows.append((net, 1 if net >= 0 else -1, target * net, w))
        if all(lead > margin for _, _, lead, _ in rows[start:]):
            break
    return rows


OR, HALF = [-1, 1, 1, 1], Fraction(1, 2)
ROWS = by_hand(GATE, OR, (0, 0, 0), HALF, HALF)


@pytest.fixture
def run():
    return train(GATE, OR, rule=Margin, margin=0.5, rate=0.5, weights="zeros")


@pytest.mark.parametrize("rule", [Margin, ByIndex, Adjusting])
def test_the_numbers_are_the_rules(rule):
    for seed in range(4):
        chance = random.Random(seed)
        inputs = [[Fraction(chance.randint(-30, 30), 10) for _ in "abc"] for _ in range(90)]
        targets = [1 if x[0] - x[1] > Fraction(1, 4) else -1 for x in inputs]
        rows = by_hand(inputs, targets, (0,) * 4, Fraction(1, 10), 2, 8)
        run = train(inputs, targets, rule=rule, margin=2, rate=0.1, weights="zeros", max_epochs=8)
        assert (run.steps, run.weights) == (len(rows), rows[-1][3])
        assert run.updates == sum(lead <= 2 for _, _, lead, _ in rows)
        for n in chance.sample(range(len(rows)), 20):
            assert (run[n].net, run[n].output, run[n].after) == (*rows[n][:2], rows[n][3])
            assert redo(str(run[n])) >= 3


def test_the_table_has_its_own_quantity_and_no_other(run):
    table = list(csv.DictReader(io.StringIO(run.table("csv"))))
    assert list(table[0])[-6:] == ["net", "output", "lead", "w0_new", "w1_new", "w2_new"]
    assert [tuple(Fraction(row[k]) for k in ("net", "output", "lead")) for row in table] == [
        row[:3] for row in ROWS
    ]
    assert [step["lead"] for step in json.loads(run.table("json"))["trace"]] == [r[2] for r in ROWS]
    assert run.outcome == "converged"


def test_the_working_gives_its_formulas_and_its_reasons(run):
    assert str(run[1]).split("\n")[3:] == [
        "output = -1, because -0.5 < 0",
        "lead   = target·net = 1·(-0.5) = -0.5",
        "Since lead ≤ margin (-0.5 ≤ 0.5):",
        "new w  = w + rate·target·x",
        "w0     = -0.5 + 0.5·1·1 = 0  changed",
        "w1     = 0 + 0.5·1·0 = 0",
        "w2     = 0 + 0.5·1·1 = 0.5  changed",
    ]
    assert "No change, since lead > margin (" in str(run[-1])


def test_the_worked_solution_states_the_rule(run):
    text = run.solution()
    for said in ("new w  = w + rate·target·x if lead ≤ margin", "margin = 0.5.", "and no change"):
        assert said in " ".join(text.split("\n"))
    assert "only on a mistake" not in text and "tikzpicture" in run.solution("latex")
    assert redo(text[text.index("Calculations") : text.index("Table")]) > 3 * len(ROWS)


def test_marking(run):
    def table(rows):
        lines = (",".join(map(str, [*row[:3], *row[3]])) for row in rows)
        return write("t.csv", "\n".join(["net,output,lead,w0_new,w1_new,w2_new", *lines]))

    assert run.mark(table(ROWS)).startswith(f"Correct: all {len(ROWS)} rows")
    said = run.mark(table(by_hand(GATE, OR, (0, 0, 0), 1, HALF)))
    assert "step 1, w0'. It says -1, and would be -0.5" in said and "leaving out the rate" in said
    wrong_lead = [
        ROWS[0],
        (*ROWS[1][:2], 1, ROWS[0][3]),
        *by_hand(GATE[2:], OR[2:], ROWS[0][3], HALF, HALF, 1),
    ]
    said = run.mark(table(wrong_lead))
    assert "step 2, lead" in said and "1·(-0.5) = -0.5" in said and "only slip" in said


async def screen_of(run, keys):
    from perceptron_tui.ui.app import PerceptronApp

    app = PerceptronApp(run.document, Words(), remembers=False)
    async with app.run_test(size=(80, 24)) as pilot:
        ui, seen = Driver(app, pilot), []
        for own in keys:
            seen.append(await (ui.enter(own[1:]) if own[0] == "=" else ui.press(own)))
    return seen


async def test_the_screen_and_practice(run):
    keys = ["f", "V", "v w", "escape o", "t r p", "=0", "=1", "=0", "y +", "=-1", "=-0.5"]
    end, algorithm, why, _, _, _, _, lead, _, wrong, right = await screen_of(run, keys)
    w0, w1, w2 = (f"{float(w):g}" for w in ROWS[-1][3])
    assert f"Line: {w1}·x1 + {w2}·x2 - {w0[1:]} = 0" in end and "margin 0.5" in end
    assert "if lead ≤ margin" in algorithm and "linearly separable" in why
    assert "Right: lead is 0" in lead and "leaving out the rate" in wrong
    assert "Right: w0' is -0.5" in right


class Circle(Learner):
    """It answers in its own way: high within 1 of its weights."""

    def answer(self, x):
        gap = x[1:] - self.w[0][1:]
        self.net[0] = 1 - dot(gap, gap)
        self.output[0] = 1 if self.net[0] >= 0 else 0

    def learn(self, x, target):
        self.error[0] = target[0] - self.output[0]
        self.w[0] += self.rate * self.error[0] * (x - self.w[0])


async def test_a_learner_that_answers_in_its_own_way_is_drawn_and_scored_by_it():
    points = [(a / 2, b / 2) for a in range(-6, 7) for b in range(-6, 7)]
    inside = [int((a - 1) ** 2 + b**2 <= 0.3) for a, b in points]
    run = train(points, inside, rule=Circle, bias="none", weights=[1, 0], rate=0, max_epochs=1)
    answers = [int((a - 1) ** 2 + b**2 <= 1) for a, b in points]
    assert run.predict(points) == answers == [step.output for step in run]
    assert len(run.wrong) == sum(answers) - sum(inside)
    assert redo(str(run[84])) >= 3 and "separa" not in str(run)
    (text,) = await screen_of(run, ["space"])
    assert "Line:" not in text and "gives 1 " not in text.split("\n")[0]


class Averaging(Learner):
    total = quantity(each="weight", kept=True)
    seen = quantity(each="once", kept=True)

    def learn(self, x, target):
        self.seen[0] = self.seen[0] + 1
        self.total[0] += target[0] * x
        self.w[0] = self.total[0] / self.seen[0]


def test_what_a_learner_keeps_is_replayed():
    run = train(GATE, OR, rule=Averaging, stop="limit", max_epochs=200)
    assert run.weights == (HALF, HALF, HALF)
    for n in (700, 3, 402):
        sums = [
            sum(t * x[i] for x, t in zip([(1, *x) for x in GATE * 200][:n], OR * 200, strict=False))
            for i in range(3)
        ]
        assert (run.step(n).seen, run.step(n).after) == (n, tuple(Fraction(s, n) for s in sums))
        assert redo(str(run.step(n))) >= 8
    assert run[-1].total == (400, 400, 400) and "total(w2)" in str(run[-1])


def test_the_same_weights_with_other_memory_are_not_a_cycle():
    def waits(self, x, target):
        self.seen[0] = self.seen[0] + 1
        if self.seen[0] > 20:
            self.adjust(0, 1, target[0] - self.output[0], x)

    rule = rule_of(waits, seen=quantity(each="once", kept=True))
    assert train(GATE, OR, rule=rule, weights="zeros").outcome == "converged"


def halfway(self, x, target):
    old = self.w[0].copy()
    self.w[0] = old + (target[0] - self.output[0]) * x
    self.w[0] = (self.w[0] + old) / 2


def forgets_to_copy(self, x, target):
    old = self.w[0]
    self.w[0] = old + x
    self.w[0] = (self.w[0] + old) / 2


def normalised(self, x, target):
    self.w[0] += (target[0] - self.output[0]) * x
    self.w[0] /= sum(abs(w) for w in self.w[0])


def unit_steps(self, x, target):
    self.w[0] += (target[0] - self.output[0]) * x / sqrt(sum(v**2 for v in x))


def winnow(self, x, target):
    for i in range(len(x)):
        if self.output[0] > target[0] and x[i] == 1:
            self.w[0][i] /= 2


def with_numpy(self, x, target):
    self.w[0] += (target[0] - self.output[0]) * np.array(x)


def rounds(self, x, target):
    self.w[0] = [round(w / 3, 2) for w in self.w[0]]


@pytest.mark.parametrize(
    ("learn", "after", "said"),
    [
        (halfway, (0, -1, 0.25), "new w  = (w + old w)/2"),
        (normalised, (-2 / 7, -4 / 7, 1 / 7), "w/(|w0| + |w1| + |w2|)"),
        (unit_steps, (-0.5, -1, 0.25), "x/sqrt(1² + x1² + x2²)"),
        (winnow, (0.25, -1, 0.25), "Since output > target and x = 1 ("),
        (with_numpy, (-0.5, -1, 0.25), "w0     = 0.5 + (0 - 1)·1 = -0.5"),
        (rounds, (0.17, -0.33, 0.08), "round(0.5/3, 2) = 0.17"),
    ],
)
def test_ordinary_python_means_what_it_always_does(learn, after, said):
    run = train(GATE, [0, 1, 1, 1], rule=rule_of(learn), weights=[0.5, -1, 0.25], max_epochs=2)
    assert tuple(map(float, run[0].after)) == after and run[1].before == run[0].after
    assert said in str(run[0])


class Logistic(Learner):
    def answer(self, x):
        self.net[0] = dot(self.w[0], x)
        self.output[0] = 1 / (1 + exp(-self.net[0]))

    def learn(self, x, target):
        self.adjust(0, self.rate, target[0] - self.output[0], x)


async def test_an_output_between_the_classes_counts_as_the_nearer():
    run = train(GATE, [0, 1, 1, 1], rule=Logistic, max_epochs=50)
    assert (run.wrong, run.predict(GATE)) == ([], [0, 1, 1, 1])
    assert "out of view" not in (await screen_of(run, ["f"]))[0]


def test_rules_that_fit_quantities_or_have_no_targets():
    class Normalised(Delta):
        def learn(self, x, target):
            self.error[0] = target[0] - self.output[0]
            self.w[0] += self.error[0] * x / dot(x, x)

    class Oja(Hebb):
        def learn(self, x, target):
            self.w[0] += self.rate * self.net[0] * (x - self.net[0] * self.w[0])

    line = train([1, 2, 3], [2.5, 4.5, 6.5], rule=Normalised, stop="limit", max_epochs=300)
    assert line.weights == pytest.approx((0.5, 2))
    settings = {"update": "output", "bias": None, "arithmetic": "float", "max_epochs": 200}
    axis = train([[3, 4], [-3, -4]], rule=Oja, rate=0.01, weights=[1, 0], **settings)
    assert axis.weights == pytest.approx((0.6, 0.8))


def test_a_wrong_cell_is_marked_whatever_the_rule_computes():
    class Shifted(Learner):
        def answer(self, x):
            self.net = self.w @ x - 1
            self.output = self.step(self.net)

        def learn(self, x, target):
            self.w[0] += x / target[0]

    run = train(GATE, OR, rule=Shifted, max_epochs=1)
    assert "step 1, net" in run.mark(write("t.csv", "net,output\n77,1"))


def test_single_numbers_and_the_data_are_pythons_own():
    def signs(self, x, target):
        sign = (self.net[0] > 0) - (self.net[0] < 0)
        if sign != target[0]:
            self.w[0] += ((x[1] > 0) + (x[2] > 0) + 1) * target[0] * x

    def is_finished(self, at, data):
        pairs = zip(data.inputs, data.targets, strict=True)
        return all(dot(self.w[0], x) * target[0] > 0 for x, target in pairs)

    rule = rule_of(signs, finished=is_finished)
    exact, doubles = (
        train(GATE, OR, rule=rule, weights="zeros", arithmetic=kind) for kind in ("exact", "float")
    )
    assert (doubles.outcome, doubles.wrong, doubles.weights) == ("converged", [], exact.weights)


def by_a_mask(self, x, target):
    self.w[self.output != target] += self.rate * target[0] * x


def with_a_streak(self, x, target):
    if self.output[0] == target[0]:
        self.best[0] += 1
    else:
        self.best[0] = 0
        self.w[0] += self.rate * target[0] * x


@pytest.mark.parametrize("learn", [by_a_mask, with_a_streak])
def test_the_handout_gives_the_condition_that_decides(learn):
    rule = rule_of(learn, best=quantity(each="once", kept=True))
    said = " ".join(train(GATE, OR, rule=rule, weights="zeros").solution().split())
    assert "new w = w + rate·target·x if output ≠ target" in said and "nearest" not in said


def test_a_handout_does_not_say_which_neurons_move_unless_it_knows():
    class TwoNearest(Prototypes):
        def learn(self, x, target):
            for j in np.argsort(self.net)[:2]:
                self.w[j] += self.rate * (2 * target[j] - 1) * (x - self.w[j])

    said = " ".join(train(GATE, list("abca"), rule=TwoNearest, max_epochs=1).solution().split())
    assert "Only the winner" not in said and "formulas do not show" in said


def rule_of(learn, **attributes):
    return type("Mine", (Learner,), {"learn": learn, **attributes})


def counts(self, x, target):
    self.count = 1


def changes_its_target(self, x, target):
    target -= self.output


def divides_by_zero(self, x, target):
    self.w += self.w / (0 * x)


def squares(self, x, target):
    self.w[0] = self.w[0] * self.w[0] + Fraction(1, 7)


@pytest.mark.parametrize(
    ("rule", "settings", "said"),
    [
        (rule_of(counts), {}, "quantity(kept=True)"),
        (rule_of(lambda self, x, t: self.adjust(0, 1, self.error[0], x)), {}, "before this step"),
        (rule_of(lambda self, x, t: self.net.__setitem__(0, 1)), {}, "twice"),
        (rule_of(counts, step=quantity()), {}, "already has a “step”"),
        (rule_of(forgets_to_copy), {}, "take a .copy()"),
        (rule_of(lambda self, x, t: math.tanh(self.net[0])), {}, "Import exp, log, sqrt or tanh"),
        (rule_of(lambda self, x, t: np.sqrt(x @ x)), {}, "uses “np.sqrt”"),
        (rule_of(lambda self, x, t: np.cumsum(x)), {}, "uses “np.cumsum”"),
        (rule_of(changes_its_target), {}, "changes x or target in place"),
        (rule_of(divides_by_zero), {"arithmetic": "float"}, "infinite, or not a number"),
        (rule_of(lambda self, x, t: 1 if x > 0 else 0), {}, "“if” on a whole array"),
        (rule_of(lambda self, x, t: self.adjust(0, 1, random.random(), x)), {}, "taken again"),
        (rule_of(squares), {}, "Set arithmetic to float"),
        (Margin, {"batch": True}, "Use self.adjust"),
        (Margin, {"margin": "wide"}, "margin: “wide” is not a number"),
        (Margin, {"margn": 1}, "Did you mean “margin”"),
        (Margin, {"hidden": [2]}, "the Margin rule would ignore"),
        (counts, {}, "derived from Learner"),
    ],
)
def test_what_would_give_wrong_numbers_is_refused(rule, settings, said):
    with pytest.raises(ValueError, match=re.escape(said)):
        train(GATE, OR, rule=rule, **settings)


def test_a_scenario_file_never_runs_code(cli):
    write("s.yaml", "rule: test_own_learner.Margin\npatterns: [{inputs: [1], target: 1}]")
    assert "is not one of perceptron" in cli("run", "s.yaml", status=2)[1]
