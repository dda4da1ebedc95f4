"""Tables printed by students' own programs, which share no code with the product."""

import json
import random
import re
import shlex
from fractions import Fraction

import pytest

from helpers import GATE, LECTURE, write

STEPS = "epoch,x1,x2,target,net,output,error,w0_new,w1_new,w2_new"


def program(patterns, w, rate, epochs, tie="high", low=0, update="error", bias=1, total=sum):
    rows = []
    for epoch in range(1, epochs + 1):
        for *inputs, positive in patterns:
            x, target = (bias, *inputs), 1 if positive else low
            net = total([a * b for a, b in zip(w, x, strict=True)])
            output = 1 if net > 0 else low if net < 0 else {"high": 1, "low": low}.get(tie, 0)
            signal = target - output if update == "error" else target * (target != output)
            w = [a + rate * signal * b for a, b in zip(w, x, strict=True)]
            rows.append([epoch, *inputs, target, net, output, target - output, *w])
    return rows


def table(header, rows):
    return write("t.csv", "\n".join([header, *(",".join(map(str, row)) for row in rows)]))


def mark(cli, scenario, path, *options, status=1):
    return json.loads(cli("mark", scenario, path, *options, "--format", "json", status=status)[0])


def scenario(patterns, more=""):
    listed = [{"inputs": inputs, "target": target} for *inputs, target in patterns]
    return write("s.yaml", f"patterns: {json.dumps(listed)}\nstop: limit\nmax_epochs: 4\n{more}")


@pytest.mark.parametrize("seed", range(30))
def test_the_fewest_settings_that_fit_are_found_and_work(cli, seed):
    chance = random.Random(seed)
    patterns = [(chance.randint(-2, 2), n - 2, n % 2) for n in range(4)]
    own = chance.choice(
        [{"tie": "low"}, {"low": -1}, {"low": -1, "update": "target", "tie": "undecided"}]
    )
    own |= chance.choice([{}, {"bias": -1}])
    rate = chance.choice([1, 1, Fraction(1, 4)])
    path = scenario(patterns, "weights: zeros")
    rows = table(STEPS, program(patterns, [0, 0, 0], rate, 4, **own))
    found = mark(cli, path, rows)
    assert 1 <= len(found["fits"]) <= len(own) + (rate != 1)
    said = " ".join(cli("mark", path, rows, status=1)[0].split())
    options = re.match(r"The whole table is right under other settings: ((--\S+ \S+ )+)", said)[1]
    assert mark(cli, path, rows, *shlex.split(options), status=0)["fits"] == {}


def test_one_slip_fits_no_settings_and_costs_its_share(cli):
    patterns = [(*x, int(x == (1, 1))) for x in GATE]
    rows = program(patterns, [0, 0, 0], 1, 4)
    rows[5][4] += 7
    found = mark(cli, scenario(patterns, "weights: zeros"), table(STEPS, rows))
    assert (found["fits"], found["slips"]) == (None, 1 + (rows[5][4] - 7 < 0))
    assert found["score"] == round(1 - found["slips"] / 6 / 16, 4)


@pytest.mark.parametrize("total", [sum, lambda terms: sum(reversed(terms))])
@pytest.mark.parametrize("digits", [17, 4])
def test_a_program_in_floating_point_is_recognised_however_it_adds_up(cli, total, digits):
    chance, parted = random.Random(2), 0
    patterns = [(*x, int(x == (1, 1))) for x in GATE]
    for _ in range(12):
        w = [chance.randint(-5, 5) / 10 for _ in "abc"]
        path = scenario(patterns, f"rate: 0.1\nweights: {{w0: {w[0]}, w1: {w[1]}, w2: {w[2]}}}")
        doubles = program(patterns, w, 0.1, 4, total=total)
        exact = program(patterns, [Fraction(str(v)) for v in w], Fraction(1, 10), 4)
        if [row[5] for row in doubles] != [row[5] for row in exact]:
            rows = table(STEPS, [[round(v, digits) for v in row] for row in doubles])
            assert mark(cli, path, rows)["fits"] in ({"arithmetic": "float"}, {"tie": "low"})
            assert mark(cli, path, rows, "--set", "arithmetic=float", status=0)["correct"]
            parted += 1
    assert parted >= 3


@pytest.mark.parametrize(
    "shape", ["ends", "from 0", "with start", "starts", "unnumbered", "sparse"]
)
def test_a_row_for_each_epoch(cli, shape):
    rows = program([(*x, int(x == (1, 1))) for x in GATE], [0, 0, 0], Fraction(1, 10), 6)
    ends = [[float(w) for w in row[-3:]] for row in rows[3::4]]
    own = {
        "ends": [[n, *w] for n, w in enumerate(ends, 1)],
        "from 0": [[n, *w] for n, w in enumerate(ends)],
        "with start": [[n, *w] for n, w in enumerate([[0, 0, 0], *ends])],
        "starts": [[n, *w] for n, w in enumerate([[0, 0, 0], *ends[:-1]], 1)],
        "unnumbered": [["", *w] for w in ends],
        "sparse": [[n, *ends[n - 1]] for n in (2, 4, 6)],
    }[shape]
    header = ",b,w1,w2" if shape == "unnumbered" else "Época,b,w1,w2"
    found = mark(cli, "and", table(header, own), "--rate", 0.1, status=0)
    assert found["by_epoch"] and found["score"] == 0.5
    own[2][2] = 9
    found = mark(cli, "and", table(header, own), "--rate", 0.1)
    assert (found["first_wrong"]["column"], found["written"]) == ("w1_new", "9")


def test_epochs_have_their_mistakes_checked_and_their_conventions_found(cli):
    rows = program([(*x, int(x == (1, 1))) for x in GATE], [0, 0, 0], 1, 6, tie="low")
    own = [
        [n + 1, sum(r[6] != 0 for r in rows[4 * n : 4 * n + 4]), *rows[4 * n + 3][-3:]]
        for n in range(6)
    ]
    path = table("epoch,errors,w0,w1,w2", own)
    assert mark(cli, "and", path)["fits"] == {"tie": "low"}
    assert "Columns checked: mistakes, w0" in cli("mark", "and", path, "--tie", "low")[0]
    own[3][1] += 1
    said = cli("mark", "and", table("epoch,errors,w0,w1,w2", own), "--tie", "low", status=1)[0]
    assert "First wrong cell: epoch 4, mistakes" in said and "only slip" in said


@pytest.mark.parametrize("name", ["or", "adaline", "three-classes"])
def test_our_own_table_of_epochs_is_correct(cli, name):
    cli("run", name, "--table", "epochs", "-o", "t.csv")
    assert mark(cli, name, "t.csv", status=0)["by_epoch"]


def test_the_lectures_table_as_printed_is_marked_whole(cli):
    header = "i,x1,x2,d (t),w1(t),w2(t),w0(t),y,error,w1(t+1),w2(t+1),w0(t+1)"
    rows = [
        [r[1] * (n % 4 == 0), *(r[k] for k in (2, 3, 4, 6, 7, 5, 9, 10, 12, 13, 11))]
        for n, r in enumerate(LECTURE)
    ]
    found = mark(cli, "or", table(header, rows), status=0)
    assert (found["unread"], len(found["checked"]), found["score"]) == ([], 12, 0.8333)
    assert "no column for net" in cli("mark", "or", "t.csv")[0]
    assert mark(cli, "or", "t.csv", "--set", "marks=net: 0", status=0)["score"] == 1


def test_the_score_counts_missing_work_and_nothing_for_another_exercise(cli):
    header = "step,epoch,x1,x2,target,w0,w1,w2,net,output,error,w0_new,w1_new,w2_new"
    assert mark(cli, "or", table(header, LECTURE), status=0)["score"] == 1
    assert mark(cli, "or", table(header, LECTURE[:4]))["score"] == round(1 / 2 / 3 + 1 / 2 / 2, 4)
    other = program([(2, 3, 1), (-1, 2, 0), (3, -2, 1), (-2, -2, 0)], [1, 1, 1], 1, 3)
    assert mark(cli, "or", table(STEPS, other))["score"] is None


def test_a_table_that_stops_at_a_clean_run_is_told_so(cli):
    rows = [[row[0], *row[8:]] for row in LECTURE[:9]]
    found = mark(cli, "or", table("step,net,output,error,w0',w1',w2'", rows))
    assert (found["status"], found["fits"]) == ("unfinished", {"stop": "clean-run"})


def test_guesses_that_agree_with_each_other_score_less_than_honest_half_work(cli):
    header = "x1,x2,target,net,output,error,w0_new,w1_new,w2_new"
    invented = [[*r[2:5], 2 * int(r[4]) - 1, r[4], 0, 1.5, 0.5, 1.5] for r in LECTURE]
    assert mark(cli, "or", table(header, invented))["score"] < 0.2


def test_a_program_that_keeps_its_bias_apart_counts_from_0(cli):
    rows = [[*r[2:5], r[12], r[13], r[11]] for r in LECTURE]
    found = mark(cli, "or", table("x[0],x[1],label,w[0],w[1],bias", rows), status=0)
    assert found["unread"] == [] and found["rows"] == 12


def test_a_program_that_prints_by_one_test_and_updates_by_another_is_told_so(cli):
    patterns = [(*x, int(x == (1, 1))) for x in GATE[::-1]]
    rows = program(patterns, [0, 0, 0], 1, 4, tie="undecided", low=-1, update="target")
    rows = [[*row[:5], 1 if row[4] >= 0 else -1, *row[7:]] for row in rows]
    path = table(STEPS.replace("error,", ""), rows)
    said = cli("mark", scenario(patterns, "weights: zeros"), path, status=1)[0]
    assert said.startswith("But for its output") and "--tie undecided" in said
