"""Hopfield's network with a given matrix, a threshold and noise, against a few lines of NumPy."""

import csv
import json
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from helpers import document, screen, write
from perceptron_tui import train

MATRIX = """rule: hopfield
threshold: 0.5
probe: [1, 0, 0]
weights:
  y1: {w1: 0, w2: 2, w3: -1}
  y2: {w1: 2, w2: 0, w3: 1.5}
  y3: {w1: -1, w2: 1.5, w3: 0}
"""


def sweep(w, state, threshold=0, low=-1, together=False):
    """Changes `state`, and yields it after each step."""
    for j in [slice(None)] if together else range(len(state)):
        net = w[j] @ state
        state[j] = np.where(net > threshold, 1, np.where(net < threshold, low, state[j]))
        yield state


def stored(memories):
    return memories.T @ memories - len(memories) * np.eye(memories.shape[1], dtype=int)


def settled(w, probe):
    state, before = np.array(probe), None
    while state.tolist() != before:
        before = state.tolist()
        list(sweep(w, state))
    return before


def pictures(memories, side):
    rows = np.where(memories > 0, "#", ".").reshape(-1, side, side)
    drawn = ("\n".join([f"P{n}", *map("".join, each), ""]) for n, each in enumerate(rows, 1))
    return write("pictures.txt", "\n".join(drawn))


@pytest.mark.parametrize(
    ("low", "kind", "together"),
    list(product((0, -1), ("symmetric", "diagonal", "any"), (False, True))),
)
def test_a_given_matrix_takes_numpys_steps(low, kind, together):
    chance = np.random.default_rng(len(kind) + together)
    for threshold in (0, 0.5, -1):
        w = chance.integers(-3, 4, (5, 5)) / 2
        w = w if kind == "any" else w + w.T
        np.fill_diagonal(w, 0 if kind == "symmetric" else w.diagonal())
        state = np.array([1, low, *chance.choice([low, 1], 3)])
        order = "together" if together else "cyclic"
        run = train(rule="hopfield", weights=w, probe=state, threshold=threshold, order=order)
        steps = iter(run)
        for _ in range(run.epochs):
            before = state.tolist()
            for y in sweep(w, state, threshold, low, together):
                step = next(steps)
                assert list(step.state) == y.tolist()
                assert step.energy == -y @ w @ y / 2 + threshold * y.sum()
        assert run.findings["state"] == state.tolist() and run.findings["energy"] == step.energy
        assert run.outcome == ("converged" if before == state.tolist() else "cycle")


@pytest.mark.parametrize("rate", [1, Fraction(1, 70), Fraction(10**20, 3)])
@pytest.mark.parametrize("order", ["cyclic", "shuffle", [70, 3, 3, 1]])
def test_passing_over_idle_turns_gives_the_watched_run(rate, order):
    memories = np.random.default_rng(1).choice([-1, 1], (4, 70))
    settings = {"rate": rate, "order": order, "noise": 0.3, "threshold": rate, "external": True}
    run = train(memories, rule="hopfield", max_steps=80, **settings)._run
    state = run.recorder.start
    for number in range(1, run.known + 1):
        state = run.recorder.take(state)[1]
        if number % 9 == 2 or number == run.known:
            assert state.memory == run.state_at(number).memory
            assert state.at.updates == run.updates_at(number)
    assert [list(row[1:]) for row in run.ending.weights] == (
        stored(memories) * Fraction(rate)
    ).tolist()


def test_the_share_recalled_is_numpys(cli):
    memories = np.random.default_rng(2).choice([-1, 1], (5, 36))
    path = pictures(memories, 6)
    options = ("--rule", "hopfield", "--set", "probe=P3", "--vary", "noise=0,0.25,0.4")
    found = json.loads(cli("compare", path, *options, "--runs", 25, "--format", "json")[0])
    shares = []
    for noise, flips in ((0, 0), (0.25, 9), (0.4, 14)):
        opened = document(path, rule="hopfield", probe=3, noise=noise)
        probes = [opened.edited(seed=seed).problem.rule.probe for seed in range(1, 26)]
        assert {int((memories[2] != probe).sum()) for probe in probes} == {flips}
        ends = [settled(stored(memories), probe) for probe in probes]
        shares.append(ends.count(memories[2].tolist()) / 25)
    assert [group["recalled"] for group in found["summary"]] == shares
    assert shares[0] > shares[2] > 0


def test_a_name_comes_before_a_number():
    run = train([[1, 1, -1, -1], [1, -1, 1, -1]], [2, 7], rule="hopfield", probe=2, noise=0)
    assert run.findings["state"] == [1, 1, -1, -1] and run.findings["recalled"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (MATRIX.replace("[1, 0, 0]", "A"), "s.yaml:3: probe: a given matrix"),
        (MATRIX.replace("[1, 0, 0]", "[1, 0]"), "s.yaml:3: probe"),
        (MATRIX.replace(", w3: 0", ""), "weights"),
        (MATRIX + "noise: 0.2", "s.yaml:8: noise"),
        (MATRIX + "rate: 0.2", "s.yaml:8: rate"),
        ("rule: hopfield\nprobe: Z\npatterns: [{inputs: [1, 0], target: A}]", "are: 1 (A)"),
    ],
)
def test_what_makes_no_sense_is_refused(cli, text, said):
    assert said in cli("run", write("s.yaml", text), status=2)[1]


def test_only_a_matrix_that_allows_it_is_said_to_raise_the_energy(cli):
    assert "not bound to fall" not in cli("run", write("s.yaml", MATRIX))[0]
    assert "not bound to fall" in cli("run", write("a.yaml", MATRIX.replace("w1: 2", "w1: 3")))[0]


def test_each_student_gets_a_matrix_and_the_key_is_marked_right(cli):
    cli("exercise", write("s.yaml", MATRIX), "--students", 2, "--seed", 1, "-o", "class")
    sheets = [f"class/sheets/student-00{n}.yaml" for n in (1, 2)]
    first, second = (np.array(document(sheet).problem.start[:])[:, 1:] for sheet in sheets)
    assert (first == first.T).all() and (first != second).any()
    key = "class/keys/student-001.csv"
    assert json.loads(cli("mark", sheets[0], key, "--format", "json")[0])["score"] == 1


async def test_a_given_matrix_on_the_screen():
    async with screen(write("s.yaml", MATRIX)) as ui:
        assert "output = 0, because 0 < 0.5" in await ui.press("space")
        assert "memor" not in await ui.press("b m space")
        assert "It reached the stable state (" in await ui.press("escape f")


async def test_pictures_of_32_by_32(cli):
    memories = np.random.default_rng(3).choice([-1, 1], (2, 1024))
    path = pictures(memories, 32)
    async with screen(path, rule="hopfield", rate="1/1024") as ui:
        assert "Storing memory 1 of 2" in await ui.press("space")
        problem = ui.app.session.problem
        net = stored(memories)[0] @ problem.rule.probe / 1024
        assert f"{net:.6f}".rstrip("0") in await ui.press("space space")
        text = await ui.press("f")
        assert "It reached memory 1 (P1)" in text
        dots = sum((ord(c) - 0x2800).bit_count() for c in text if "⠀" <= c <= "⣿")
        assert dots == (memories[0] == 1).sum()


def test_the_matrix_is_a_table(cli):
    memories = np.random.default_rng(4).choice([-1, 1], (3, 25))
    options = ("--rule", "hopfield", "--table", "matrix", "--format", "csv")
    _, *rows = csv.reader(cli("run", pictures(memories, 5), *options)[0].splitlines())
    assert [list(map(int, row[1:])) for row in rows] == stored(memories).tolist()
