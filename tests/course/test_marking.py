"""Slips are planted by a student written here, who shares no code with the product."""

import json
import random
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest

from helpers import LECTURE, write
from perceptron_tui.files.scenario.library import bundled_names

COLUMNS = ["step", "w0", "w1", "w2", "net", "output", "error", "w0_new", "w1_new", "w2_new"]


def student(patterns, w, rate, steps, slip=None, at=None):
    """A table with `slip` made at step `at`, or at every step."""
    number = float if slip == "float" else Fraction
    w, rate, stale, rows = list(map(number, w)), number(rate), None, []
    for step in range(1, steps + 1):
        *inputs, target = patterns[(step - 1) % len(patterns)]
        x, now = (1, *inputs), slip if at in (None, step) else None
        used = stale if now == "stale" and stale else w
        net = used[1] * x[1] + used[2] * x[2] + (0 if now == "no_bias" else used[0])
        output = int(net > 0 if now == "tie" else net >= 0)
        if now == "coding":
            output, target = 2 * output - 1, 2 * target - 1
        error = output - target if now == "sign" else target - output
        new = [
            v + (1 if now == "no_rate" else rate) * error * xi for v, xi in zip(w, x, strict=True)
        ]
        if now == "fixed_bias":
            new[0] = w[0]
        if now == "rounding":
            new = [Fraction(int(abs(v) * 10 + Fraction(1, 2)), 10 if v > 0 else -10) for v in new]
        rows.append([step, *w, net, output, error, *new])
        stale, w = w if new != w else stale, new
    return rows


def mark(cli, scenario, text, status, name="t.csv"):
    write(name, text)
    return json.loads(cli("mark", scenario, name, "--format", "json", status=status)[0])


def as_text(rows, header=COLUMNS, separator=","):
    return "\n".join(separator.join(map(str, row)) for row in (header, *rows))


@pytest.mark.parametrize(
    "slip",
    ["tie", "sign", "no_bias", "fixed_bias", "no_rate", "stale", "coding", "float", "rounding"],
)
def test_a_planted_slip_is_found_and_named(cli, slip):
    found = 0
    for seed in range(60):
        chance = random.Random(seed)
        patterns = [(chance.randint(-2, 2), chance.randint(-2, 2), n % 2) for n in range(4)]
        w = [Fraction(chance.randint(-3, 3), 10) for _ in range(3)]
        rate = Fraction(1, 4 if slip == "rounding" else 10)
        listed = ", ".join(f"{{inputs: [{a}, {b}], target: {t}}}" for a, b, t in patterns)
        write(
            "s.yaml",
            f"stop: limit\nmax_epochs: 3\nrate: {rate}\n"
            f"weights: {{w0: {w[0]}, w1: {w[1]}, w2: {w[2]}}}\npatterns: [{listed}]",
        )
        right, wrong = student(patterns, w, rate, 12), student(patterns, w, rate, 12, slip)
        differing = [
            (a[0], c)
            for a, b in zip(right, wrong, strict=True)
            for c, u, v in zip(COLUMNS, a, b, strict=True)
            if u != Fraction(str(v))
        ]
        if not differing:
            assert mark(cli, "s.yaml", as_text(wrong), 0)["correct"]
            continue
        found += 1
        result = mark(cli, "s.yaml", as_text(wrong), 1)
        assert tuple(result["first_wrong"].values()) == differing[0], seed
        assert slip in result["causes"], (seed, result)
        if slip not in ("float", "rounding"):
            once = mark(
                cli, "s.yaml", as_text(student(patterns, w, rate, 12, slip, differing[0][0])), 1
            )
            assert once["slips"] <= (3 if slip in ("coding", "stale") else 1), (seed, once)
        if found == 10:
            break
    assert found == 10


@pytest.mark.parametrize("name", bundled_names())
def test_our_own_exports_are_correct(cli, name):
    limit = ("--set", f"max_steps={42 if name == 'iris' else 18}")  # Iris's first update is late.
    for format, suffix in (
        ("csv", "csv"),
        ("markdown", "md"),
        ("latex", "tex"),
        ("json", "json"),
        ("table", "txt"),
    ):
        for trace, language in (("all", "en"), ("all" if name == "wired-xor" else "updates", "es")):
            write(
                f"t.{suffix}",
                cli("run", name, *limit, "--format", format, "--trace", trace, "--lang", language)[
                    0
                ],
            )
            assert "Correct" in cli("mark", name, f"t.{suffix}", *limit)[0]


@pytest.mark.parametrize(
    "settings",
    [
        "batch=true",
        "order=restart",
        "order=shuffle",
        "arithmetic=float",
        "decimals=1",
        "rate=1/3",
        "rule=delta",
    ],
)
def test_exports_are_correct_in_any_convention(cli, settings):
    options = ("--set", "max_steps=50", "--set", settings)
    for format, name in (("csv", "t.csv"), ("markdown", "t.md")):
        write(name, cli("run", "cloud", *options, "--format", format)[0])
        assert "Correct" in cli("mark", "cloud", name, *options)[0]


def test_a_table_as_a_student_saves_it(cli):
    rows = [[row[11], row[9], row[8], row[0], "ok"] for row in LECTURE]
    text = as_text(rows, ["W0 nuevo", "SALIDA", "Entrada neta", "Paso", "Notas"], ";").replace(
        ".", ","
    )
    result = mark(cli, "or", "Práctica 1\n\n" + text, 0)
    assert (result["correct"], result["first_wrong"], result["unread"]) == (True, None, ["Notas"])


def test_one_slip_carried_forward_is_not_many(cli):
    gate, w = [(0, 0, 0), (0, 1, 1), (1, 0, 1), (1, 1, 1)], ("1.5", "0.5", "1.5")
    rows = student(gate, w, 1, 16, "tie", 7)
    result = mark(cli, "or", as_text(rows), 1)
    assert result["first_wrong"] == {"step": 7, "column": "output"}
    assert (result["slips"], result["causes"], result["carried"] > 5) == (1, ["tie"], True)
    report = cli("mark", "or", "t.csv", status=1)[0]
    assert all(
        said in report
        for said in ("--tie low", "says 0, and would be 1", "because 0 ≥ 0", "another tie rule")
    )

    rows = student(gate, w, 1, 12)
    rows[1][4], rows[3][4], rows[9][4] = 77, 78, "oops"
    result = mark(cli, "or", as_text(rows), 1)
    assert (result["slips"], result["causes"]) == (3, [])


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("", "empty"),
        ("step,net,output\n", "empty"),
        ("step,x1,x2,net\n1,0,0,\n2,0,1,\n", "empty"),
        ("step,net\n1,1.5\n2,2\n", "unfinished"),
        (as_text([[row[0], row[8]] for row in LECTURE[:5]], ["step", "net"]), "unfinished"),
        (
            as_text([[row[0], row[8]] for row in LECTURE if row[0] != "6"], ["step", "net"]),
            "unfinished",
        ),
        (
            as_text([[row[8], row[9] * (row[0] != "3")] for row in LECTURE], ["net", "output"]),
            "unfinished",
        ),
    ],
)
def test_an_unfinished_table_is_neither_right_nor_wrong(cli, text, status):
    result = mark(cli, "or", text, 1)
    assert (result["correct"], result["status"], result["first_wrong"]) == (False, status, None)


def test_a_table_with_no_known_heading_is_bad_input(cli):
    Path("t.csv").write_text("1,2\n3,4\n")
    assert "no header" in cli("mark", "or", "t.csv", status=2)[1]


@pytest.mark.parametrize(
    ("header", "form"),
    [
        ("x1,x2,target,net,output,error,w0,w1,w2", "{2},{3},{4},{8},{9},{10},{11},{12},{13}"),
        ("net,output,w0,w1,w2", "{8},{9},{5},{6},{7}"),
        ("t,x1,x2,d,net,y", "{0},{2},{3},{4},{8},{9}"),
        ("step,net,ŷ,y", "{from_zero},{8},{9},{4}"),
        ("época,paso,suma ponderada,b,peso1,b'", "{1},{in_epoch},{8},{5},{6},{11}"),
        ("step,error", "{0},{bracketed}"),
        ("pattern,net,w1 nuevo", "P{in_epoch},{8},sin cambios"),
    ],
)
def test_layouts_from_textbooks(cli, header, form):
    rows = [
        form.format(*row, from_zero=n, in_epoch=n % 4 + 1, bracketed=row[10].replace("-1", "(-1)"))
        for n, row in enumerate(LECTURE)
    ]
    result = mark(cli, "or", "\n".join([header, *rows]), 0)
    assert (result["rows"], result["unread"]) == (12, [])


def test_a_sheet_abandoned_after_its_last_update_is_unfinished(cli):
    write(
        "s.yaml", "weights: zeros\npatterns: [{inputs: [0], target: 0}, {inputs: [1], target: 0}]"
    )
    assert mark(cli, "s.yaml", "step,net\n1,0\n2,\n3,\n4,\n", 1)["status"] == "unfinished"


def test_a_slip_made_all_through_a_batch(cli):
    write("t.csv", "net,w0_new\n0,0\n0,0\n0,0\n0,-3\n")
    assert (
        "leaving out the rate"
        in cli("mark", "and", "t.csv", "--rate", "0.5", "--set", "batch=true", status=1)[0]
    )


@pytest.mark.parametrize(
    ("format", "name"), [("markdown", "s.md"), ("table", "s.txt"), ("latex", "s.tex")]
)
def test_a_worked_solution_is_correct(cli, format, name):
    write(name, cli("run", "or", "--solution", "--format", format)[0])
    assert "all 12 rows" in cli("mark", "or", name)[0]


def test_the_table_may_be_on_a_later_sheet(cli):
    book = openpyxl.Workbook()
    for row in (["x1", "x2", "d"], [0, 0, 0], [0, 1, 1]):
        book.active.append(row)
    sheet = book.create_sheet()
    for row in (["net"], *([float(row[8])] for row in LECTURE)):
        sheet.append(row)
    book.save("t.xlsx")
    assert "all 12 rows" in cli("mark", "or", "t.xlsx")[0]


def test_an_exact_table_is_wrong_for_a_course_that_works_in_doubles(cli):
    settings = ("--set", "rate=0.1", "--set", "weights=zeros")
    write("exact.csv", cli("run", "and", *settings, "--format", "csv")[0])
    said = cli("mark", "and", "exact.csv", *settings, "--set", "arithmetic=float", status=1)[0]
    assert "step 15, output" in said
