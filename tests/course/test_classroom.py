import csv
import io
import json
import shutil
from pathlib import Path

import pytest

from helpers import document, write
from perceptron_tui.engine.analysis.separability import separability
from perceptron_tui.engine.run import Run


def runs(folder):
    return [Run(document(path).problem) for path in sorted(Path(folder, "sheets").glob("*.yaml"))]


def contents(folder):
    return {path.relative_to(folder): path.read_text() for path in Path(folder).rglob("*.*")}


@pytest.mark.parametrize("model", ["or", "fausett", "negnevitsky", "wikipedia-nand"])
def test_exercises_differ_and_meet_the_brief(cli, model):
    cli("exercise", model, "--students", 12, "--epochs", 4, "--with-tie", "-o", "out")
    made, conventions = runs("out"), document(model).problem
    assert len({(tuple(run.problem.training.rows), run.problem.start) for run in made}) == 12
    for run in made:
        ending, how = run.finish(), run.problem.learner
        assert (ending.outcome, ending.epochs <= 4) == ("converged", True)
        for name in ("rate", "low", "tie", "lower", "upper", "by_error"):
            assert getattr(how, name) == getattr(conventions.learner, name)
        assert any(how.lower <= step.net[0] <= how.upper for step in run.steps(99))


def test_exercises_that_cannot_be_learnt(cli):
    cli("exercise", "--students", 5, "--not-separable", "-o", "out")
    assert [separability(run.problem).separable for run in runs("out")] == [False] * 5
    assert (
        "No exercise"
        in cli(
            "exercise", "--students", 1, "--not-separable", "--patterns", 2, "-o", "b", status=2
        )[1]
    )
    assert not Path("b").exists()


@pytest.mark.parametrize("model", ["hebb", "adaline", "xor-backprop", "three-classes"])
def test_other_rules_keys_mark_as_correct(cli, model):
    cli("exercise", model, "--students", 2, "--epochs", 2, "-o", "out")
    for own in ("student-001", "student-002"):
        assert "Correct" in cli("mark", f"out/sheets/{own}.yaml", f"out/keys/{own}.csv")[0]


def test_exercises_are_reproducible_and_overwrite_nothing(cli):
    write("names.txt", "Name\nPérez, A.\n../../escape\n/tmp/x\n\n=1+1\nperez a\n")
    for folder in ("a/out", "b/out"):
        cli("exercise", "--names", "names.txt", "-o", folder)
    assert contents("a/out") == contents("b/out")
    assert sorted(p.stem for p in Path("a/out/sheets").glob("*.md")) == [
        "1-1",
        "escape",
        "perez-a",
        "perez-a-2",
        "tmp-x",
    ]
    assert [p.name for p in Path("a").iterdir()] == ["out"]
    assert "nothing is overwritten" in cli("exercise", "--students", 1, "-o", "a/out", status=2)[1]
    blank = list(csv.DictReader(Path("a/out/sheets/escape.csv").read_text().splitlines()))
    assert len(blank) == 12 and not any(row["net"] or row["w0"] or row["w0_new"] for row in blank)


def test_the_gradebook_has_a_row_for_everyone(cli):
    write("names.txt", "\n".join(f"Alumno {letter}" for letter in "ABCDE") + "\n=F\n")
    cli("exercise", "--names", "names.txt", "-o", "out")
    key = Path("out/keys/alumno-b.csv").read_text().splitlines()
    write("in/Alumno A_123_file/tabla.csv", Path("out/keys/alumno-a.csv").read_text())
    write("in/ALUMNO_B.csv", "\n".join([key[0], key[1] + "1", *key[2:]]).replace("01\n", "7\n"))
    shutil.copy("out/sheets/alumno-c.csv", "in")
    write("in/alumno-d.xlsx", "not a workbook")
    write("in/stranger.csv", "")
    rows = list(csv.DictReader(io.StringIO(cli("mark", "out", "in", status=1)[0])))
    assert [row["status"] for row in rows] == [
        "correct",
        "wrong",
        "empty",
        "unreadable",
        "missing",
        "missing",
        "unknown",
    ]
    assert (rows[1]["step"], rows[1]["column"], rows[5]["name"]) == ("1", "w2_new", "'=F")
    assert len(json.loads(cli("mark", "out", "in", "--format", "json", status=1)[0])) == 7
    assert (
        "no entregada" in cli("mark", "out", "in", "--format", "table", "--lang", "es", status=1)[0]
    )


def test_names_in_any_order_and_columns_that_could_not_be_marked(cli):
    write("names.txt", "José Pérez\nMaría Núñez\nSmith, John\n")
    cli("exercise", "--names", "names.txt", "-o", "out")
    for own, name in (("jose-perez", "perezjose_12_34_tabla"), ("maria-nunez", "MariaNunez_tarea")):
        write(f"in/{name}.csv", Path(f"out/keys/{own}.csv").read_text())
    write("in/john_smith.csv", Path("out/keys/smith-john.csv").read_text().replace("net", "cosa"))
    rows = json.loads(cli("mark", "out", "in", "--format", "json", status=1)[0])
    assert [row["status"] for row in rows] == ["correct", "correct", "unchecked"]
    assert "cosa" in rows[2]["cause"]
