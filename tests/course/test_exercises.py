import csv
import io
import json
from pathlib import Path

import pytest

from helpers import document, write
from perceptron_tui.course.exercises import Brief, make_exercises
from perceptron_tui.engine.keys import scenario_of
from perceptron_tui.engine.problem import prepare
from perceptron_tui.engine.run import Run
from perceptron_tui.text.working.columns import columns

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
    (headings, *blank), (_, *key) = table("out/sheets/ana.csv", sign), table("out/keys/ana.csv")
    for given, row in zip(blank, key, strict=False):
        assert all(cell in ("", right) for cell, right in zip(given, row, strict=True))
    assert headings[0] == {"en": "step", "es": "paso"}[language]
    rows = [headings, *key, *blank[len(key) :]]
    write("ana.csv", "\ufeff" + "\n".join(sign.join(row) for row in rows))
    facts = json.loads(cli("mark", SHEET, "ana.csv", "--format", "json")[0])
    assert (facts["score"], facts["unread"]) == (1, [])
    assert len(facts["checked"]) == len(columns(document(Path(SHEET)).problem))


def test_a_sheet_follows_the_notation(cli):
    make(cli, "--set", NOTATION, "--lang", "es")
    assert (
        Path("out/sheets/ana.csv")
        .read_text()
        .startswith("\ufeffpaso;época;patrón;x1;x2;d;w1;w2;w0;")
    )


@pytest.mark.parametrize("model", ["reward", "anneal"])
def test_the_sheet_gives_the_draws_that_the_key_uses(cli, model):
    make(cli, model)
    part = Path("out/sheets/ana.md").read_text().split("Random draws")[1].split("##")[0]
    lines = [line for line in part.splitlines() if line.startswith("|")][2:]
    given = [[cell.strip(" $") for cell in line.strip("|").split("|")] for line in lines]
    key = list(csv.DictReader(Path("out/keys/ana.csv").read_text().splitlines()))
    assert any(row["draw"] for row in key)
    for cells, row in zip(given, key, strict=True):
        assert cells[-1] and row["draw"] in ("", cells[-1])
        assert model == "reward" or cells[1:3] == [row["weight"], row["change"]]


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
        text = Path(f"out/{name}.tex").read_text()
        assert (text.count("\\begin{document}"), text.count("Exercise for Student")) == (1, 3)
