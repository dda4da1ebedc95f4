"""Single tables whose score an examiner can work out by hand."""

import csv
import json
from pathlib import Path

import pytest

from helpers import LECTURE, copy_folder, write

HERE = Path(__file__).parent
HEADER = "step,epoch,x1,x2,target,w0,w1,w2,net,output,error,w0_new,w1_new,w2_new"


def mark(cli, scenario, table, *options, status=1):
    return json.loads(cli("mark", scenario, table, *options, "--format", "json", status=status)[0])


def lecture(change=lambda rows: None, header=HEADER):
    rows = [list(row) for row in LECTURE]
    change(rows)
    return write("t.csv", "\n".join([header, *map(",".join, rows)]))


@pytest.mark.parametrize(
    ("table", "scenario", "score", "fits"),
    [
        ("zeros", "adaline", None, None),
        ("backprop-zeros", "backprop", None, None),
        ("own-weights", "own-weights", None, None),
        ("frozen", "adaline", 0.5, None),
        ("norate", "adaline", 0.75, {"rate": 1}),
        ("sign", "adaline", 0.75, None),
        ("backprop-nohidden", "backprop", 0.75, None),
        ("tie", "tie", 0.9, {"tie": "low"}),
        ("working", "working", 1, {}),
        ("slide-layout", "slide-layout", 0.8333, {}),
    ],
)
def test_tables_that_a_class_handed_in(cli, table, scenario, score, fits):
    files = (HERE / "marks" / name for name in (f"{scenario}.yaml", f"{table}.csv"))
    found = mark(cli, *files, status=int(fits != {}))
    assert (found["score"], found["fits"]) == (score, fits)
    assert score is None or sum(found["parts"].values()) == pytest.approx(score, abs=2e-4)


@pytest.mark.parametrize("name", ["t.csv", "t.json", "t.md"])
def test_our_own_table_of_huge_numbers_is_right(cli, name):
    cli("run", HERE / "marks/huge-numbers.yaml", "-o", name)
    assert mark(cli, HERE / "marks/huge-numbers.yaml", name, status=0)["score"] == 1


@pytest.mark.parametrize(
    "cell", ["1.5*1+0.5*0=1.5", "net = 1.5", "1.5+0·(−1)", "1.5 (so it fires)", "1+0.5 → 1.5"]
)
def test_a_cell_may_show_its_working(cli, cell):
    def change(rows):
        rows[0][8] = cell

    assert mark(cli, "or", lecture(change), status=0)["score"] == 1


@pytest.mark.parametrize("cell", ["see photo", "=B2*C2", "#REF!"])
def test_what_cannot_be_read_is_never_a_0(cli, cell):
    def change(rows):
        rows[2][8] = cell

    found = mark(cli, "or", lecture(change))
    assert (found["score"], found["parts"], found["doubt"]) == (None, None, "illegible")
    assert f"“{cell}”, in row 4" in " ".join(cli("mark", "or", "t.csv", status=1)[0].split())


def test_a_slip_of_the_pen_counts_once_though_it_is_not_carried_on(cli):
    def change(rows):
        rows[0][8] = "-1.5"

    found = mark(cli, "or", lecture(change))
    assert (found["slips"], found["score"]) == (1, round(1 - 1 / 6 / 12, 4))


def test_a_change_that_is_not_due_loses_what_one_that_is_due_earns(cli):
    def change(rows):
        rows[11][12:] = "7", "9"

    # The run changes one weight twice, and this changes two more.
    assert mark(cli, "or", lecture(change))["parts"]["weights"] == 0


def test_two_misconceptions_and_a_slip_each_cost_their_own(cli):
    write(
        "s.yaml",
        "rate: 0.5\nstop: limit\nmax_epochs: 2\nweights: {w0: 1, w1: -1}\n"
        "patterns: [{inputs: [1], target: 1}, {inputs: [2], target: 1}, {inputs: [-1], target: 0}]",
    )
    w, lines = [1, -1], ["net,output,error,w0',w1'"]
    for step, (x, target) in enumerate([(1, 1), (2, 1), (-1, 0)] * 2, 1):
        net = w[1] * x + 5 * (step == 5)  # No bias, and later no rate.
        error = target - (net >= 0)
        w = [w[0] + error, w[1] + error * x]
        lines.append(f"{net},{int(net >= 0)},{error},{w[0]},{w[1]}")
    found = mark(cli, "s.yaml", write("t.csv", "\n".join(lines)))
    assert sorted(found["misconceptions"]) == ["no_bias", "no_rate"]
    assert found["score"] == round(1 - 1 / 10 - 1 / 4 - 1 / 6 / 6, 4)


def test_fewer_decimals_than_were_asked_for_cost_a_tenth(cli):
    short = ("--set", "max_epochs=2", "--set", "stop=limit")
    cli("run", "adaline", *short, "--set", "round=3", "--rate", "0.07", "-o", "t.csv")
    found = mark(cli, "adaline", "t.csv", *short, "--rate", "0.07")
    assert (found["score"], found["misconceptions"]) == (0.9, ["rounding"])


def test_the_lecturer_weighs_the_parts(cli):
    files = (HERE / "marks/adaline.yaml", HERE / "marks/frozen.csv")
    found = mark(cli, *files, "--set", "marks={net: 0, output: 1, delta: 1, weights: 6}")
    assert found["parts"] == {"output": 0.125, "error": 0.125, "weights": 0}


def test_a_course_s_own_headings_are_given_in_its_notation(cli):
    table = lecture(header=HEADER.replace("net,output", "Neti,Yc"))
    assert mark(cli, "or", table, status=0)["score"] is None
    assert "notation.net=Neti" in cli("mark", "or", table)[0]
    options = ("--set", "notation.net=Neti", "--set", "notation.output=Yc")
    assert mark(cli, "or", table, *options, status=0)["score"] == 1


MEMORIES = "rule: hopfield\nprobe: [1, 1, 1, -1]\npatterns: [{inputs: [1, 1, -1, -1]}]"
RECALL = "neuron,net,output,energy\n1,1,1,0\n2,1,1,0\n3,-3,-1,-6\n4,-3,-1,-6\n"
RECALL += "1,3,1,-6\n2,3,1,-6\n3,-3,-1,-6\n4,-3,-1,-6\n"
MATRICES = [
    "0,1,-1,-1\n1,0,-1,-1\n-1,-1,0,1\n-1,-1,1,0\n",
    "W\n,1,-1,-1\n,,-1,-1\n,,,1\n",
    "0\n1,0\n-1,-1,0\n-1,-1,1,0\n",
    "w,1,2,3,4\n1,0,,,\n2,1,0,,\n3,-1,-1,0,\n4,-1,-1,1,0\n",
    ",y1,y2,y3,y4\ny1,-,1,-1,-1\ny2,,-,-1,-1\ny3,,,-,1\ny4,,,,-\n",
    "y1,1,-1,-1\ny2,-1,-1\ny3,1\n",
]


@pytest.mark.parametrize("matrix", MATRICES)
@pytest.mark.parametrize("layout", ["{matrix}\n{recall}", "{matrix}{recall}", "{recall}\n{matrix}"])
def test_a_matrix_of_weights_as_people_write_it(cli, matrix, layout):
    table = write("t.csv", layout.format(matrix=matrix, recall=RECALL))
    assert mark(cli, write("s.yaml", MEMORIES), table, status=0)["score"] == 1


def test_recall_and_its_matrix_each_earn_their_half(cli):
    scenario = write("s.yaml", MEMORIES)
    assert mark(cli, scenario, write("t.csv", RECALL), status=0)["score"] == 0.5
    assert mark(cli, scenario, write("t.csv", MATRICES[0]))["score"] == 0.5
    ragged = write("t.csv", f"0,1,-1\n1,0,-1,-1\n\n{RECALL}")
    assert mark(cli, scenario, ragged, status=0)["score"] is None
    slipped = write("t.csv", f"{MATRICES[3].replace('2,1,0', '2,3,0')}\n{RECALL}")
    assert "the matrix's row 2, column 1. It says 3" in cli("mark", scenario, slipped, status=1)[0]


@pytest.mark.parametrize("model", ["or", "xor-backprop", "hopfield", "anneal"])
def test_a_folder_of_format_2_is_still_marked_on_its_own_sheets(cli, model):
    copy_folder(HERE / "format2" / model, "out")
    blank, key = (
        list(csv.reader(Path(f"out/{folder}/ana-prueba.csv").read_text("utf-8-sig").splitlines()))
        for folder in ("sheets", "keys")
    )
    write("in/ana-prueba.csv", "\n".join(map(",".join, [blank[0], *key[1:], *blank[len(key) :]])))
    (row,) = mark(cli, "out", "in", status=0)
    assert (row["status"], row["score"]) == ("correct", 1)


BATCH = "batch: true\nstop: limit\nmax_epochs: 1\nweights: {w0: 0.5, w1: 0}\n"
BATCH += "patterns: [{inputs: [1], target: 0}, {inputs: [2], target: 0}, {inputs: [3], target: 1}]"


@pytest.mark.parametrize(
    ("rows", "score"),
    [
        ("0.5,1,-1,0.5,0 0.5,1,-1,0.5,0 0.5,1,0,-1.5,-3", 1),
        ("0.5,1,-1,-0.5,-1 0.5,1,-1,-1.5,-3 0.5,1,0,-1.5,-3", 1),  # The total so far.
        ("0.5,1,-1,-0.5,-1 -2.5,0,0,-0.5,-1 -3.5,0,1,0.5,2", 0.9),  # No batch at all.
    ],
)
def test_a_batch(cli, rows, score):
    table = write("t.csv", "net,output,error,w0',w1'\n" + rows.replace(" ", "\n"))
    assert mark(cli, write("s.yaml", BATCH), table, status=int(score < 1))["score"] == score


def test_a_mistake_that_has_no_name_costs_a_tenth_once_it_is_repeated(cli):
    def change(rows):
        rows[1][8], rows[5][8] = "7", "8"

    assert mark(cli, "or", lecture(change))["score"] == 0.9


def test_good_recall_from_a_wrong_matrix_goes_to_a_person(cli):
    matrix = "0,1,1,1\n1,0,1,1\n1,1,0,1\n1,1,1,0\n"
    recall = "neuron,net,output,energy\n1,1,1,0\n2,1,1,0\n3,1,1,0\n4,3,1,-6\n"
    recall += "".join(f"{neuron},3,1,-6\n" for neuron in range(1, 5))
    found = mark(cli, write("s.yaml", MEMORIES), write("t.csv", f"{matrix}\n{recall}"))
    assert (found["score"], found["doubt"], found["slips"]) == (None, "baseless", 4)
