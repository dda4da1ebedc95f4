"""A ReLU and softmax network with momentum, worked by a student written here."""

import json
import math
import random
from pathlib import Path

import pytest
import yaml

from helpers import write
from perceptron_tui.course.practice.quiz import Practice
from perceptron_tui.course.practice.understanding import Choice
from perceptron_tui.engine.run import Run
from perceptron_tui.files.scenario.library import open_scenario

NEURONS = ("h1", "h2", "y1", "y2")


def network(seed, **settings):
    chance = random.Random(seed)
    weights = {n: {f"w{i}": chance.randint(-4, 9) / 10 for i in range(3)} for n in NEURONS}
    patterns = [
        {"inputs": [chance.randint(-1, 3), chance.randint(-2, 2)], "target": n % 2}
        for n in range(3)
    ]
    scenario = {"rule": "backprop", "activation": ["relu", "softmax"], "rate": 0.25}
    scenario |= {"momentum": 0.9, "stop": "limit", "max_epochs": 2}
    scenario |= {"weights": weights, "patterns": patterns} | settings
    write("s.yaml", yaml.safe_dump(scenario))
    return scenario


def student(scenario, habit, slip=None):
    def short(value):
        return math.copysign(math.floor(abs(value) * 1e4 + 0.5 + 1e-9), value) / 1e4

    cell = short if habit in ("cells", "operations") else float
    op, kept = short if habit == "operations" else float, float if habit == "all digits" else short
    w = [list(scenario["weights"][name].values()) for name in NEURONS]
    rate, momentum = scenario["rate"], 0 if slip == "no_momentum" else scenario["momentum"]
    first, last, rows = int("freeze" in scenario and slip != "moved_bias"), [[0] * 3] * 4, []

    def net_of(row, x):
        return cell(sum(op(a * b) for a, b in zip(row, x, strict=True)))

    def moved(j, delta, x):
        return w[j][:first] + [
            kept(w[j][i] + op(op(rate * delta) * x[i]) + op(momentum * last[j][i]))
            for i in range(first, 3)
        ]

    for pattern in scenario["patterns"] * 2:
        x = (1, *pattern["inputs"])
        nets = [net_of(row, x) for row in w[:2]]
        h = (1, *(max(0, net) for net in nets))
        nets += [net_of(row, h) for row in w[2:]]
        total = cell(sum(op(math.exp(net)) for net in nets[2:]))
        y = [cell(op(math.exp(net)) / total) for net in nets[2:]]
        dy = [(k == pattern["target"]) - y[k] for k in (0, 1)]
        if slip == "extra_slope":
            dy = [cell(d * o * (1 - o)) for d, o in zip(dy, y, strict=True)]
        top = [moved(2 + k, dy[k], h) for k in (0, 1)]
        back = top if slip == "new_weights" else w[2:]
        dh = [
            net_of([row[i] for row in back], dy) * (h[i] > 0 or slip == "no_slope") for i in (1, 2)
        ]
        new = [moved(j, dh[j], x) for j in (0, 1)] + top
        row = {"denominator": total}
        for j, name in enumerate(NEURONS):
            row |= {f"{name}.net": nets[j], f"{name}.output": (*h[1:], *y)[j]}
            row |= {f"{name}.delta": (dh + dy)[j]}
            row |= {f"{name}.w{i}_new": new[j][i] for i in range(3)}
        rows.append({key: f"{short(value):.4f}" for key, value in row.items()})
        w, last = new, [[new[j][i] - w[j][i] for i in range(3)] for j in range(4)]
    return rows


def marked(cli, rows, status):
    write("t.csv", "\n".join(map(",".join, [rows[0], *(row.values() for row in rows)])))
    return json.loads(cli("mark", "s.yaml", "t.csv", "--format", "json", status=status)[0])


@pytest.mark.parametrize("habit", ["cells", "operations", "weights", "all digits"])
def test_honest_work_passes(cli, habit):
    for seed in range(4):
        scenario = network(seed, **({"freeze": "bias"} if seed % 2 else {}))
        assert marked(cli, student(scenario, habit), 0)["rows"] == 6


@pytest.mark.parametrize(
    "slip", ["no_momentum", "moved_bias", "extra_slope", "new_weights", "no_slope"]
)
def test_a_slip_is_named(cli, slip):
    scenario = network(2, freeze="bias")
    assert marked(cli, student(scenario, "cells", slip), 1)["causes"] == [slip]


@pytest.mark.parametrize("batch", [False, True])
@pytest.mark.parametrize("places", [2, {"output": 3, "delta": 4}, {"weights": 3}])
def test_a_table_that_carries_its_rounding_is_right_only_under_that_rounding(cli, batch, places):
    network(1, batch=batch, round=places, decay="1/t", decimals=6)
    write("t.csv", cli("run", "s.yaml", "--format", "csv")[0])
    cli("mark", "s.yaml", "t.csv", status=0)
    network(1, batch=batch, decay="1/t", decimals=6)
    cli("mark", "s.yaml", "t.csv", status=1)


def test_exercises_keep_softmax_and_the_momentum(cli):
    cli("exercise", "softmax", "--set", "momentum=0.5", "--students", 1, "-o", "class")
    (key,) = Path("class/keys").glob("*.csv")
    cli("mark", f"class/sheets/{key.stem}.yaml", key, status=0)
    assert "denominator" in key.read_text("utf-8")
    assert all("momentum: 0.5" in own.read_text("utf-8") for own in Path("class").rglob("*.yaml"))


def test_practice_accepts_a_students_values():
    rows = student(network(1), "all digits")
    quiz = Practice(Run(open_scenario("s.yaml").problem), 0)
    for row in rows:
        while question := quiz.question:
            key = question.key.replace("error", "delta")
            text = question.right if isinstance(question, Choice) else row[key]
            assert quiz.answer(text).verdict == "right", question
        quiz.next_step()
    assert sum(not isinstance(own, Choice) for own in quiz.asked) == 6 * 27
