"""LVQ1, written from docs/python.md alone, and checked against a plain loop."""

from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import pytest

from perceptron_tui import Prototypes, train


class LVQ1(Prototypes):
    def learn(self, x, target):
        j = self.winner
        if target[j] == 1:
            self.w[j] += self.rate * (x - self.w[j])
        else:
            self.w[j] -= self.rate * (x - self.w[j])


INPUTS = [[1, 1], [4, 3], [3, 3], [2, 0], [0, 4], [1, 3]]
CONTROL = [[0, 0], [5, 1], [2, 2], [0, 5]]
CLASSES = {"two": ("ababaa", "abba"), "three": ("ababcc", "abbc")}
RATE = Fraction(1, 2)  # Halves are exact in doubles, so nothing here is approximate.
EPOCHS = 2


class Step(NamedTuple):
    before: list
    distances: list
    winner: int
    right: bool
    after: list


def distances(w, x):
    return [sum((xi - wi) ** 2 for xi, wi in zip(x, row, strict=True)) for row in w]


def nearest(w, x):
    return distances(w, x).index(min(distances(w, x)))


def by_hand(labels, slip_at=None):
    """Every step. At `slip_at`, the winner moves the wrong way, and the work goes on from there."""
    classes = sorted(set(labels))
    w = [INPUTS[labels.index(name)] for name in classes]
    steps = []
    for x, label in list(zip(INPUTS, labels, strict=True)) * EPOCHS:
        j = nearest(w, x)
        right = classes[j] == label
        sign = 1 if right else -1
        if len(steps) + 1 == slip_at:
            sign = -sign
        after = list(w)
        after[j] = [wi + sign * RATE * (xi - wi) for xi, wi in zip(x, w[j], strict=True)]
        steps.append(Step(w, distances(w, x), j, right, after))
        w = after
    return steps


def answers(w, rows):
    return ["abc"[nearest(w, x)] for x in rows]


def wrong(w, rows, labels):
    pairs = zip(answers(w, rows), labels, strict=True)
    return [n for n, (answer, label) in enumerate(pairs, 1) if answer != label]


def updates(steps):
    return sum(step.after != step.before for step in steps)


def flat(w):
    return [value for row in w for value in row]


def trained(labels, control):
    sample = (CONTROL, list(control))
    return train(INPUTS, list(labels), rule=LVQ1, rate=RATE, max_epochs=EPOCHS, control=sample)


def table(steps):
    neurons = [f"y{j + 1}" for j in range(len(steps[0].before))]
    nets = [f"{y}.net" for y in neurons]
    weights = [f"{y}.w{i}_new" for y in neurons for i in (1, 2)]
    lines = [["step", *nets, "winner", *weights]]
    for n, step in enumerate(steps, 1):
        nets, weights = map(float, step.distances), map(float, flat(step.after))
        lines.append([n, *nets, neurons[step.winner], *weights])
    Path("mine.csv").write_text("".join(",".join(map(str, line)) + "\n" for line in lines))
    return "mine.csv"


def words(text):
    return " ".join(text.replace("{'}", "'").split())


each_problem = pytest.mark.parametrize(("labels", "control"), CLASSES.values(), ids=CLASSES)


@each_problem
def test_every_step_and_the_weights(labels, control):
    run, steps = trained(labels, control), by_hand(labels)
    assert {step.right for step in steps} == {True, False}
    assert flat(run.start) == flat(steps[0].before)
    for theirs, mine in zip(run, steps, strict=True):
        assert list(theirs.net) == mine.distances
        assert theirs.mistake == (not mine.right)
        assert flat(theirs.after) == flat(mine.after)
    assert flat(run.weights) == flat(steps[-1].after)


@each_problem
def test_a_winner_that_is_already_on_its_pattern_is_no_update(labels, control):
    steps = by_hand(labels)
    assert trained(labels, control).updates == updates(steps) < len(steps)


@each_problem
def test_scores(labels, control):
    run, w = trained(labels, control), by_hand(labels)[-1].after
    assert run.wrong == wrong(w, INPUTS, labels) != []
    assert run.control_accuracy == 1 - len(wrong(w, CONTROL, control)) / len(CONTROL)


@each_problem
def test_epochs_table(labels, control):
    rows, steps = trained(labels, control).rows("epochs"), by_hand(labels)
    assert len(rows) == EPOCHS
    for n, row in enumerate(rows):
        epoch = steps[n * len(INPUTS) : (n + 1) * len(INPUTS)]
        w = epoch[-1].after
        assert row["updates"] == updates(epoch)
        assert row["mistakes"] == sum(not step.right for step in epoch)
        assert [[row[f"y{j + 1}.w{i}"] for i in (1, 2)] for j in range(len(w))] == w
        assert row["training_wrong"] == len(wrong(w, INPUTS, labels))
        assert row["control_wrong"] == len(wrong(w, CONTROL, control))


@each_problem
def test_predict(labels, control):
    grid = [[a, b] for a in range(-1, 7) for b in range(-1, 7)]
    assert trained(labels, control).predict(grid) == answers(by_hand(labels)[-1].after, grid)


def test_working_of_a_push_away():
    assert str(trained(*CLASSES["three"]).step(3)).splitlines() == [
        "Step 3. Pattern 3 of 6  x = (3, 3)  target a",
        "d² y1  = (3 - 1)² + (3 - 1)² = 8",
        "d² y2  = (3 - 4)² + (3 - 3)² = 1",
        "d² y3  = (3 - 0)² + (3 - 4)² = 10",
        "winner = the nearest = y2",
        "Since target ≠ 1:",
        "new w  = w - rate·(x - w)",
        "y2.w1  = 4 - 0.5·(3 - 4) = 4.5",
        "y2.w2  = 3 - 0.5·(3 - 3) = 3",
    ]


def test_working_of_a_pull_closer():
    assert str(trained(*CLASSES["three"]).step(6)).splitlines()[-3:] == [
        "new w  = w + rate·(x - w)",
        "y3.w1  = 0 + 0.5·(1 - 0) = 0.5",
        "y3.w2  = 4 + 0.5·(3 - 4) = 3.5",
    ]


FORMULAS = {
    "table": ["w + rate·(x - w) if target = 1, else w - rate·(x - w)"],
    "markdown": [r"w + \text{rate}\cdot (x - w)", r"\text{else }w - \text{rate}\cdot (x - w)"],
    "latex": [r"w + \textrm{rate}\cdot (x - w)", r"\textrm{else }w - \textrm{rate}\cdot (x - w)"],
}


@each_problem
@pytest.mark.parametrize("form", FORMULAS)
def test_handout(labels, control, form):
    rule, work = words(trained(labels, control).solution(form)).split("Calculations")
    steps = by_hand(labels)
    for sentence in [
        *FORMULAS[form],
        "the answer is the winner's class",
        "A neuron's target is 1 if the pattern is of its class.",
        "Only the winner's weights change.",
        "the one with the lowest number wins",
        "The rate is 0.5.",
        "Training stops after 2 epochs.",
        f"in this order: {', '.join(sorted(set(labels)))}.",
    ]:
        assert sentence in rule
    assert "bias" not in rule
    assert work.count("Since") == len(steps)
    assert f"({updates(steps)} updates)" in work
    assert f"The final weights get {len(wrong(steps[-1].after, INPUTS, labels))} of 6 wrong" in work


@each_problem
def test_a_right_table_gets_full_marks(labels, control):
    verdict = trained(labels, control).mark(table(by_hand(labels)))
    assert verdict.startswith("Correct: all 12 rows are right.")
    assert "Score: 100%" in verdict


@each_problem
def test_a_slip_is_found_and_counts_once(labels, control):
    verdict = words(trained(labels, control).mark(table(by_hand(labels, slip_at=3))))
    assert "step 3" in verdict.lower()
    assert "y2.w1" in verdict
    assert 90 <= float(verdict.split("Score: ")[1].split("%")[0]) <= 99
