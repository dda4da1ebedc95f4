"""Marking, practice and `compare` for the learners beyond error correction."""

import csv
import json
from fractions import Fraction

import pytest

from helpers import run_of, write
from perceptron_tui.course.practice.quiz import Practice
from perceptron_tui.course.practice.understanding import Choice

GATE = "patterns: [{inputs: [0, 0], target: 0}, {inputs: [0, 1], target: 1}, \
{inputs: [1, 0], target: 1}, {inputs: [1, 1], target: 0}]"
MEMORIES = "patterns: [{inputs: [1, 1, -1, -1]}, {inputs: [1, -1, 1, -1]}]\nprobe: [1, 1, 1, 1]"
MATRIX = "weights: {y1: {w1: 0, w2: 2, w3: -1}, y2: {w1: 2, w2: 0, w3: 1.5}, \
y3: {w1: -1, w2: 1.5, w3: 0}}"
LOPSIDED = MATRIX.replace("w1: 0", "w1: -1").replace("w3: -1", "w3: 3")
SCENARIOS = {
    "fixed": f"rule: fixed\nhidden: [2]\n{GATE}",
    "competitive": f"rule: competitive\nmax_epochs: 2\ndecay: 0.9\nrate: 0.35\n{GATE}",
    "reward": f"rule: reward\nmax_epochs: 2\n{GATE}",
    "anneal": f"rule: anneal\nhidden: [2]\nmax_epochs: 8\n{GATE}",
    "hopfield": f"rule: hopfield\nrate: 1/3\n{MEMORIES}",
    "together": f"rule: hopfield\norder: together\ntie: low\n{MEMORIES}",
    "matrix": f"rule: hopfield\nthreshold: 0.5\nprobe: [1, 0, 0]\n{MATRIX}",
    "asymmetric": f"rule: hopfield\nprobe: [1, -1, -1]\n{LOPSIDED}",
    "rounded": f"rule: backprop\nround: 2\nmax_epochs: 1\n{GATE}",
}


@pytest.fixture(params=SCENARIOS)
def scenario(request):
    return write(f"{request.param}.yaml", SCENARIOS[request.param])


def mark(cli, scenario, table, status):
    return json.loads(cli("mark", scenario, table, "--format", "json", status=status)[0])


@pytest.mark.parametrize(
    ("name", "language"), [("t.csv", "en"), ("t.json", "en"), ("t.md", "es"), ("t.tex", "en")]
)
def test_each_export_is_marked_as_correct(cli, scenario, name, language):
    cli("run", scenario, "-o", name, "--lang", language)
    found = mark(cli, scenario, name, 0)
    assert found["correct"] and not found["unread"] and found["rows"] == found["steps"]


@pytest.mark.parametrize(
    ("name", "step", "column", "written"),
    [
        ("fixed", 2, "h1.net", "7"),
        ("competitive", 3, "winner", "y9"),
        ("competitive", 5, "y1.net", "0.9999"),
        ("reward", 2, "probability", "0.1"),
        ("anneal", 2, "wrong_after", "4"),
        ("hopfield", 1, "y2.w3_new", "5"),
        ("hopfield", 4, "energy", "5"),
        ("hopfield", 3, "y4.state", "-1"),
        ("together", 3, "y2.net", "5"),
        ("matrix", 1, "net", "5"),
        ("matrix", 2, "energy", "5"),
        ("asymmetric", 2, "energy", "55"),
    ],
)
def test_a_planted_slip_is_the_first_wrong_cell(cli, name, step, column, written):
    path = write("s.yaml", SCENARIOS[name])
    rows = list(csv.DictReader(cli("run", path, "--format", "csv")[0].splitlines()))
    rows[step - 1][column] = written
    write("t.csv", "\n".join(map(",".join, [rows[0], *(row.values() for row in rows)])))
    assert mark(cli, path, "t.csv", 1)["first_wrong"] == {"step": step, "column": column}
    assert f"step {step}" in cli("mark", path, "t.csv", status=1)[0]


def test_a_competition_rounded_by_hand_is_correct(cli):
    w, lines = [[0.21, 0.63], [0.87, 0.44]], ["y1.net,y2.net,winner,y1.w1',y1.w2',y2.w1',y2.w2'"]
    write(
        "s.yaml",
        f"rule: competitive\nrate: 0.37\nmax_epochs: 3\n{GATE}\n"
        "weights: {y1: {w1: 0.21, w2: 0.63}, y2: {w1: 0.87, w2: 0.44}}",
    )
    for x in [(0, 0), (0, 1), (1, 0), (1, 1)] * 3:
        gaps = [sum(round((a - b) ** 2, 4) for a, b in zip(x, own, strict=True)) for own in w]
        j = gaps.index(min(gaps))
        w[j] = [round(b + 0.37 * (a - b), 4) for a, b in zip(x, w[j], strict=True)]
        lines.append(",".join(map(str, [*(round(g, 4) for g in gaps), j + 1, *w[0], *w[1]])))
    assert mark(cli, "s.yaml", write("t.csv", "\n".join(lines)), 0)["correct"]


def test_practice_takes_the_shown_values_and_never_asks_for_a_draw(scenario):
    quiz, asked = Practice(run_of(scenario), 0), set()
    while quiz.question or quiz.next_step():
        if isinstance(quiz.question, Choice):
            quiz.answer("1")
            continue
        column, value = quiz.question, quiz.question.written(quiz.step)
        assert quiz.answer("99").verdict == "again"
        text = f"{value:.4f}" if isinstance(value, float) else str(value)
        assert quiz.answer(text).verdict == "right", (column, Fraction(column.value(quiz.step)))
        asked.add(column.kind)
    assert len(asked) >= 3 and not asked & {"draw", "change", "weight", "heat", "neuron", "sign"}


@pytest.mark.parametrize("runs", [2, 3])
def test_compare_runs_every_learner(cli, scenario, runs):
    found = json.loads(cli("compare", scenario, "--runs", runs, "--format", "json")[0])
    assert [run["seed"] for run in found["runs"]] == list(range(1, runs + 1))
    unused = "The seed changes nothing" in cli("compare", scenario, "--runs", runs)[0]
    assert unused == ("hopfield" in scenario.read_text())


@pytest.mark.parametrize("first", [None, 1, 2])
def test_a_table_of_recall_alone_is_marked(cli, first):
    write("s.yaml", "rule: hopfield\nrate: 1/3\nprobe: [1, 1, 1]\npatterns: [{inputs: [1, 1, -1]}]")
    rows = ["1,0,1", "2,0,1", "3,-0.67,-1", "1,0.67,1", "2,0.67,1", "3,-0.67,-1"]
    lines = [f"{n},{row}" if first else row for n, row in enumerate(rows, first or 0)]
    write("t.csv", "\n".join(["step," * bool(first) + "neuron,net,output", *lines]))
    assert mark(cli, "s.yaml", "t.csv", 0)["correct"]


def test_neurons_are_named_as_on_the_screen(cli):
    write("t.csv", "x1,x2,h1,h2,y1\n0,0,0,0,0\n0,1,1,0,1\n1,0,1,0,1\n1,1,1,1,0")
    assert mark(cli, "wired-xor", "t.csv", 0)["correct"]
    path, table = write("s.yaml", SCENARIOS["competitive"]), "step,winner\n1,y{}"
    wrong = 3 - int(run_of(path).step(1).of("winner")[0])
    assert mark(cli, path, write("t.csv", table.format(wrong)), 1)["written"] == f"y{wrong}"
