import csv
import io
import json
from pathlib import Path

import pytest

from helpers import document, write
from perceptron_tui.course.exercises.drawing import Brief, make_exercises
from perceptron_tui.engine.problem import prepare
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.settings.keys import scenario_of
from perceptron_tui.files.scenario.library import bundled_names
from perceptron_tui.language.words import Words
from perceptron_tui.render.working.columns import columns
from perceptron_tui.render.working.formulas import Formulas

SHEET = "out/sheets/ana.yaml"
NOTATION = "notation={target: d, output: y, rate: α, order: [w1, w2, w0]}"


def make(cli, *options, status=0):
    names = write("names.txt", "Ana")
    return cli("exercise", *options, "--names", names, "--seed", 1, "-o", "out", status=status)


def table(path, sign=","):
    return list(csv.reader(io.StringIO(Path(path).read_text("utf-8-sig")), delimiter=sign))


def test_everyone_has_as_much_to_do_and_so_has_a_latecomer():
    model = document("or")
    brief = Brief.sized(model.problem, model.values, None, None, None)
    made = [*make_exercises(brief, list("abcdefghijklmnopqrst")), *make_exercises(brief, ["late"])]
    runs = [Run(prepare(scenario_of(settings))) for settings in made]
    assert len({(run.finish().steps, run.finish().updates) for run in runs}) == 1
    assert (runs[0].finish().epochs, runs[0].problem.max_epochs) == (3, 4)


@pytest.mark.parametrize(
    "model", ["or", "xor-backprop", "wired-xor", "competitive", "hopfield", "reward", "anneal"]
)
@pytest.mark.parametrize(("language", "sign"), [("en", ","), ("es", ";")])
def test_a_sheet_s_own_table_is_read_back(cli, model, language, sign):
    make(cli, model, "--lang", language)
    problem = document(Path(SHEET)).problem
    formulas = Formulas(problem, Words(language))
    names = {column.heading(formulas): column.key for column in columns(problem)}
    key = list(csv.DictReader(Path("out/keys/ana.csv").read_text("utf-8").splitlines()))
    lines = table("out/sheets/ana.csv", sign)
    at = next(n for n, line in enumerate(lines) if line[:1] == [formulas.words.term("step")])
    for row in lines[1 : max(1, at - 1)]:
        row[1:] = [key[1][f"y{row[0]}.w{i}_new"] for i in range(1, 6)]
    for row in lines[at + 1 :]:
        right = key[int(row[0]) - 1] if int(row[0]) <= len(key) else {}
        for n, heading in enumerate(lines[at]):
            value = right.get(names[heading], "")
            assert "" in (value, row[n]) or row[n].replace(",", ".") == value
            row[n] = row[n] or value
    write("ana.csv", "\ufeff" + "\n".join(sign.join(row) for row in lines))
    facts = json.loads(cli("mark", SHEET, "ana.csv", "--format", "json")[0])
    assert (facts["score"], facts["unread"], len(facts["checked"])) == (1, [], len(lines[at]))


def test_a_sheet_follows_the_notation(cli):
    make(cli, "--set", NOTATION, "--lang", "es")
    assert (
        Path("out/sheets/ana.csv")
        .read_text("utf-8")
        .startswith("\ufeffpaso;época;patrón;x1;x2;d;w1;w2;w0;")
    )


@pytest.mark.parametrize("model", ["reward", "anneal"])
def test_the_sheet_gives_every_row_its_draw(cli, model):
    make(cli, model)
    headings, *rows = table("out/sheets/ana.csv")
    assert all(row[headings.index("draw")] for row in rows)


@pytest.mark.parametrize(
    ("model", "said"),
    [
        (
            "or",
            [
                "the scenario “OR”",
                "Rule: the perceptron rule",
                "net: 1; output: 1; error: 1; new weights: 3",
            ],
        ),
        (
            "anneal",
            [r"\text{net} \geq 0", "counts the patterns", "first layer's inputs are the pattern's"],
        ),
        ("competitive", ["Only the winner's weights change", "the lowest number wins"]),
        ("hopfield", [r"w_{ij}\cdot y_{i}\cdot y_{j}", "one triangle is enough"]),
    ],
)
def test_a_sheet_says_all_that_it_takes_to_solve_it(cli, model, said):
    make(cli, model)
    text = Path("out/sheets/ana.md").read_text("utf-8")
    assert [words for words in said if words not in text] == []


@pytest.mark.parametrize("model", bundled_names())
def test_a_default_sheet_is_short(cli, model):
    make(cli, model)
    cells = [cell for row in table("out/sheets/ana.csv") for cell in row]
    smooth = document(Path(SHEET)).problem.rule.smooth
    assert 10 < cells.count("") <= (100 if smooth else 150)


def test_a_part_that_is_worth_nothing_is_not_on_the_sheet(cli):
    make(cli, "--set", "marks={net: 0, output: 1, error: 1, weights: 2}")
    assert "net" not in table("out/sheets/ana.csv")[0]
    assert "out of 4 (output: 1; error: 1; new weights: 2)" in Path("out/sheets/ana.md").read_text(
        "utf-8"
    )
    nothing = "marks={net: 0, output: 0, error: 0}"
    said = cli("exercise", "wired-xor", "--set", nothing, "--students", 1, "-o", "b", status=2)[1]
    assert "no part is worth anything" in said


def test_one_step_of_backpropagation_under_the_model_s_conventions(cli):
    kept = ["max_steps=1", "momentum=0.5", "loss=cross-entropy", "freeze=bias", "round=3"]
    kept += ["decay=0.5"]
    make(cli, "xor-backprop", *(f"--set={own}" for own in kept))
    assert len(table("out/keys/ana.csv")) == len(table("out/sheets/ana.csv")) == 2
    made, model = document(Path(SHEET)), document("xor-backprop")
    for key, value in (own.split("=") for own in kept):
        assert made.values[key] == model.typed(key, value).values[key]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--order", "random-mistake"], "what comes next"),
        (["--order", "[4,3,2,1]", "--patterns", 3], "--patterns 4"),
        (["competitive", "--not-separable"], "no classes"),
    ],
)
def test_what_cannot_be_kept_is_refused(cli, options, said):
    assert said in make(cli, *options, status=2)[1]


def test_one_file_prints_the_class(cli):
    cli("exercise", "--students", 3, "--format", "latex", "-o", "out")
    for name in ("sheets", "keys"):
        text = Path(f"out/{name}.tex").read_text("utf-8")
        assert (text.count("\\begin{document}"), text.count("Exercise for Student")) == (1, 3)
