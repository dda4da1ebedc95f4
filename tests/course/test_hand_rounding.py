"""Backpropagation worked by a student written here, who rounds in one way or another."""

import json
import math
import random
from decimal import Decimal
from pathlib import Path

import pytest
import yaml

from helpers import GATE, screen, write

NEURONS = ("h1", "h2", "y1")
WEIGHTS = [f"{name}.w{i}" for name in NEURONS for i in range(3)]


def student(scenario, places, convention, slip=None):
    """A list of rows, each a dict by column."""

    def short(value):
        return math.copysign(math.floor(abs(value) * 10**places + 0.5 + 1e-9), value) / 10**places

    if convention.endswith(" to even"):

        def short(value):
            return float(round(Decimal(f"{value:.12f}"), places))

    elif convention.endswith(" in Python"):

        def short(value):
            return round(value, places)

    cell = short if convention.startswith(("cells", "operations")) else float
    op = short if convention.startswith("operations") else float
    kept = float if convention == "all digits" else short
    w = [list(map(float, scenario["weights"][name].values())) for name in NEURONS]
    rate, rows = float(scenario["rate"]), []

    def neuron(row, x):
        net = cell(sum(op(a * b) for a, b in zip(row, x, strict=True)))
        return net, cell(1 / (1 + op(math.exp(-net))))

    def plus(row, changes):
        return [a + b for a, b in zip(row, changes, strict=True)]

    def changes(delta, x):
        return [op(op(rate * delta) * b) for b in x]

    def moved(row, delta, x):
        return list(map(kept, plus(row, changes(delta, x))))

    count = len(scenario["patterns"])
    for step, pattern in enumerate(scenario["patterns"] * scenario["max_epochs"]):
        if step % count == 0:
            held = [[0] * 3] * 3
        x = (1, *pattern["inputs"])
        (n1, h1), (n2, h2) = neuron(w[0], x), neuron(w[1], x)
        net, y = neuron(w[2], (1, h1, h2))
        error = cell(pattern["target"] - y)
        dy = error if slip == "no_slope" else cell(error * op(y * (1 - y)))
        top = moved(w[2], dy, (1, h1, h2))
        back = top if slip == "new_weights" else w[2]
        d1, d2 = (
            cell(op(dy * back[i]) * (1 if slip == "no_slope" else op(h * (1 - h))))
            for i, h in ((1, h1), (2, h2))
        )
        new = [*(w[:2] if slip == "fixed_hidden" else map(moved, w, (d1, d2), (x, x))), top]
        if scenario.get("batch"):
            held = list(map(plus, held, map(changes, (d1, d2, dy), (x, x, (1, h1, h2)))))
            new = w if (step + 1) % count else [list(map(kept, r)) for r in map(plus, w, held)]
        new = w if slip == "no_update" else new
        row = dict(zip(WEIGHTS, sum(w, []), strict=True)) | {"error": error}  # noqa: RUF017
        worked = {"net": (n1, n2, net), "output": (h1, h2, y), "delta": (d1, d2, dy)}
        row |= {f"{n}.{k}": own[j] for k, own in worked.items() for j, n in enumerate(NEURONS)}
        row |= {f"{name}_new": new[n // 3][n % 3] for n, name in enumerate(WEIGHTS)}
        rows.append({key: f"{short(value):.{places}f}" for key, value in row.items()})
        w = new
    return rows


def network(seed, places, **settings):
    chance = random.Random(seed)
    weights = {n: {f"w{i}": chance.randint(-9, 9) / 10 for i in range(3)} for n in NEURONS}
    patterns = [
        {"inputs": [chance.randint(-9, 9), chance.randint(-3, 3)], "target": n % 2}
        for n in range(4)
    ]
    scenario = {"rule": "backprop", "rate": chance.choice([0.5, 1, 0.25]), "stop": "limit"}
    scenario |= {"max_epochs": 3, "decimals": places, "weights": weights, "patterns": patterns}
    scenario |= settings
    write("s.yaml", yaml.safe_dump(scenario))
    return scenario


def marked(cli, rows, status, scenario="s.yaml", keep=""):
    keys = [key for key in rows[0] if keep in key]
    write("t.csv", "\n".join(map(",".join, [keys, *([row[k] for k in keys] for row in rows)])))
    return json.loads(cli("mark", scenario, "t.csv", "--format", "json", status=status)[0])


@pytest.mark.parametrize("places", [2, 3, 4, 6])
@pytest.mark.parametrize("convention", ["cells", "operations", "weights", "all digits"])
def test_honest_work_passes_at_any_precision(cli, convention, places):
    for seed in range(6):
        rows = student(network(seed, places), places, convention)
        assert marked(cli, rows, 0, keep=["", "_new", ""][seed % 3])["rows"] == 12


@pytest.mark.parametrize("batch", [False, True])
@pytest.mark.parametrize(
    "convention", ["operations", "operations to even", "operations in Python", "cells to even"]
)
def test_halves_may_go_either_way_in_batch_training_too(cli, convention, batch):
    for seed in range(6):
        places = 3 + seed % 2
        rows = student(network(seed, places, batch=batch), places, convention)
        assert marked(cli, rows, 0, keep=["", "_new", ""][seed % 3])["rows"] == 12


@pytest.mark.parametrize("batch", [False, True])
@pytest.mark.parametrize("places", [2, 4])
def test_a_table_that_never_updates_is_told_so(cli, places, batch):
    for seed in range(4):
        rows = student(network(seed, places, batch=batch), places, "cells", "no_update")
        assert marked(cli, rows, 1)["causes"] == ["no_update"]


@pytest.mark.parametrize("rule", ["delta", "perceptron"])
def test_one_neuron_that_never_updates_is_told_so(cli, rule):
    lines = ["x1,x2,target,net,w0_new,w1_new,w2_new"]
    lines += [f"{a},{b},{a * b},{(1 - a) / 10},0.1,-0.1,0" for a, b in GATE * 2]
    settings = ("--rule", rule, "--rate", "0.05", "--set", "weights={w0: 0.1, w1: -0.1, w2: 0}")
    table = write("t.csv", "\n".join(lines))
    said = cli("mark", "and", table, *settings, "--format", "json", status=1)[0]
    assert json.loads(said)["causes"] == ["no_update"]


@pytest.mark.parametrize("places", [2, 3, 4])
def test_a_hidden_layer_that_never_learns_fails_every_exercise(cli, places):
    settings = ("--rule", "backprop", "--set", f"decimals={places}", "--seed", "1")
    cli("exercise", "xor", "--students", "4", "-o", "week", *settings)
    sheets = sorted(Path("week/sheets").glob("*.yaml"))
    for n, sheet in enumerate(sheets):
        scenario = yaml.safe_load(sheet.read_text("utf-8"))
        convention, keep = ["cells", "all digits"][n % 2], ["", "_new"][n // 2]
        assert marked(cli, student(scenario, places, convention), 0, str(sheet), keep)["correct"]
        rows = student(scenario, places, convention, "fixed_hidden")
        assert "fixed_hidden" in marked(cli, rows, 1, str(sheet), keep)["causes"]
    assert len(sheets) == 4
    assert r"\sum \delta \cdot w" in sheets[0].with_suffix(".md").read_text("utf-8")


@pytest.mark.parametrize("slip", ["no_slope", "new_weights", "fixed_hidden"])
@pytest.mark.parametrize("convention", ["cells", "all digits"])
def test_backpropagations_slips_are_named(cli, convention, slip):
    for seed in range(2):
        rows = student(network(seed, 4), 4, convention, slip)
        assert marked(cli, rows, 1, keep=["", "_new"][seed % 2])["causes"] == [slip]


def and_table(times):
    w, lines = [0, 0, 0], ["epoch,x1,x2,target,output,w0,w1,w2"]
    for n, (a, b) in enumerate(GATE * 3):
        output = int(w[0] + w[1] * a + w[2] * b >= 0)
        w = [v + (a * b - output) * x for v, x in zip(w, (times(n), a, b), strict=True)]
        lines.append(",".join(map(str, (1 + n // 4, a, b, a * b, output, *(v / 10 for v in w)))))
    return write("t.csv", "\n".join(lines))


@pytest.mark.parametrize(
    ("times", "causes"), [(lambda n: 2, ["bias_twice"]), (lambda n: 7 + n if n else 2, [])]
)
def test_a_cause_must_fit_the_rest_of_the_table(cli, times, causes):
    settings = ("--set", "rate=0.1", "--set", "weights=zeros", "--format", "json")
    said = cli("mark", "and", str(and_table(times)), *settings, status=1)[0]
    assert json.loads(said)["causes"] == causes


async def test_practice_blames_the_value_that_was_typed():
    async with screen("or") as ui:
        await ui.press("p")
        await ui.enter("0")
        text = " ".join((await ui.enter("0")).replace("▌", "").split())
    assert "The 0 that you wrote comes from leaving the bias w0 out of the net. The answer" in text
