import csv
import io
import json
import os
import shutil
import stat
import subprocess
from pathlib import Path

import pytest

from helpers import document, write
from perceptron_tui.engine.analysis.separability import separability
from perceptron_tui.engine.run import Run
from pty_terminal import PERCEPTRON


def runs(folder):
    return [Run(document(path).problem) for path in sorted(Path(folder, "sheets").glob("*.yaml"))]


def contents(folder):
    return {path.relative_to(folder): path.read_text("utf-8") for path in Path(folder).rglob("*.*")}


@pytest.mark.parametrize("model", ["or", "fausett", "negnevitsky", "wikipedia-nand"])
def test_exercises_differ_and_meet_the_brief(cli, model):
    cli("exercise", model, "--students", 5, "--epochs", 4, "--with-tie", "--seed", 1, "-o", "out")
    made, conventions = runs("out"), document(model).problem
    assert len({(tuple(run.problem.training.rows), run.problem.start) for run in made}) == 5
    for run in made:
        ending, how = run.finish(), run.problem.rule
        assert (ending.outcome, ending.epochs <= 4) == ("converged", True)
        for name in ("rate", "low", "tie", "lower", "upper"):
            assert getattr(how, name) == getattr(conventions.rule, name)
        assert run.problem.update == conventions.update
        assert any(how.lower <= step.net[0] <= how.upper for step in run.steps(99))


def test_exercises_that_cannot_be_learnt(cli):
    cli("exercise", "--students", 5, "--not-separable", "--seed", 1, "-o", "out")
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
    cli("exercise", model, "--students", 2, "--epochs", 2, "--seed", 1, "-o", "out")
    for own in ("student-001", "student-002"):
        assert "Correct" in cli("mark", f"out/sheets/{own}.yaml", f"out/keys/{own}.csv")[0]


def test_exercises_are_reproducible_and_overwrite_nothing(cli):
    write("names.txt", "Name\nPérez, A.\n../../escape\n/tmp/x\n\n=1+1\nperez a\n")
    for folder in ("a/out", "b/out"):
        cli("exercise", "--names", "names.txt", "--seed", 1, "-o", folder)
    assert contents("a/out") == contents("b/out")
    assert sorted(p.stem for p in Path("a/out/sheets").glob("*.md")) == [
        "1-1",
        "escape",
        "perez-a-1",
        "perez-a-2",
        "tmp-x",
    ]
    assert [p.name for p in Path("a").iterdir()] == ["out"]
    assert "nothing is overwritten" in cli("exercise", "--students", 1, "-o", "a/out", status=2)[1]
    blank = list(csv.DictReader(Path("a/out/sheets/escape.csv").read_text("utf-8").splitlines()))
    assert len(blank) == 16 and not any(row["net"] or row["w0"] or row["w0'"] for row in blank)


def test_the_gradebook_has_a_row_for_everyone(cli):
    write("names.txt", "\n".join(f"Alumno {letter}" for letter in "ABCDE") + "\n=F\n")
    cli("exercise", "--names", "names.txt", "--seed", 1, "-o", "out")
    key = Path("out/keys/alumno-b.csv").read_text("utf-8").splitlines()
    write("in/Alumno A_123_file/tabla.csv", Path("out/keys/alumno-a.csv").read_text("utf-8"))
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
    cli("exercise", "--names", "names.txt", "--seed", 1, "-o", "out")
    for own, name in (("jose-perez", "perezjose_12_34_tabla"), ("maria-nunez", "MariaNunez_tarea")):
        write(f"in/{name}.csv", Path(f"out/keys/{own}.csv").read_text("utf-8"))
    write(
        "in/john_smith.csv",
        Path("out/keys/smith-john.csv").read_text("utf-8").replace("net", "cosa"),
    )
    rows = json.loads(cli("mark", "out", "in", "--format", "json", status=1)[0])
    assert [row["status"] for row in rows] == ["correct", "correct", "unchecked"]
    assert "cosa" in rows[2]["cause"]


def modes(*paths):
    return {(path.is_dir(), stat.S_IMODE(path.stat().st_mode)) for path in paths}


@pytest.mark.posix("permission bits")
def test_exercises_gradebooks_and_feedback_are_private(cli):
    Path("out").mkdir(0o755)
    cli("exercise", "--students", 1, "-o", "out")
    assert modes(Path("out"), *Path("out").rglob("*")) == {(True, 0o700), (False, 0o600)}
    key = write("in/student-001.csv", Path("out/keys/student-001.csv").read_text("utf-8"))
    cli("mark", "out", "in", "-o", write("book.json", "old"), "--force")
    cli("mark", "out/sheets/student-001.yaml", key, "-o", "feedback.txt")
    assert modes(Path("book.json"), Path("feedback.txt")) == {(False, 0o600)}
    assert json.loads(Path("book.json").read_text("utf-8"))[0]["status"] == "correct"


@pytest.mark.parametrize("model", ["or", "xor-backprop"])
def test_the_seed_is_secret_and_kept_with_the_keys(cli, model):
    brief = ("exercise", model, "--students", 3, "--order", "shuffle", "-o")
    said = cli(*brief, "a")[1]
    cli(*brief, "b")
    seed = Path("a/keys/seed.txt").read_text("utf-8").strip()
    assert contents("a/sheets") != contents("b/sheets") and str(Path("a/keys/seed.txt")) in said
    assert [path.as_posix() for path, text in contents("a").items() if seed in text] == [
        "keys/seed.txt"
    ]
    cli(*brief, "c", "--seed", seed)
    assert contents("a") == contents("c")


def test_a_seed_counts_as_given_unless_only_a_bundled_file_has_it(cli):
    public = document("xor-backprop").written[0]["seed"]
    write("mine.yaml", f"seed: {public}\npatterns: [{{inputs: [1], target: 1}}]")
    cases = [["mine.yaml"], ["xor-backprop", "--seed", public], ["xor-backprop"]]
    for n, case in enumerate(cases):
        cli("exercise", *case, "--students", 1, "-o", n)
    seeds = [int(Path(f"{n}/keys/seed.txt").read_text("utf-8")) for n in range(3)]
    assert seeds[0] == seeds[1] == public != seeds[2]


@pytest.mark.parametrize("folder", ["empty", "empty/new/deep"])
@pytest.mark.posix("a limit on the size of files")
def test_a_failed_exercise_leaves_things_as_they_were(folder):
    import resource

    Path("empty").mkdir(0o755)
    before = modes(Path("empty"))
    done = subprocess.run(
        [PERCEPTRON, "exercise", "--students", "3", "-o", folder],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1500, 1500)),
        capture_output=True,
    )
    assert (done.returncode, os.listdir("empty"), modes(Path("empty"))) == (2, [], before)


def test_a_class_is_marked_under_the_settings_given(cli):
    cli("exercise", "--students", 1, "--with-tie", "--seed", 1, "-o", "out")
    Path("out/keys/seed.txt").unlink()  # Folders made by 0.1.0 have none.
    table = cli("run", "out/sheets/student-001.yaml", "--tie", "low", "--format", "csv")[0]
    write("in/student-001.csv", table)
    assert ",wrong," in cli("mark", "out", "in", status=1)[0]
    assert ",correct," in cli("mark", "out", "in", "--tie", "low")[0]
    assert "sideways" in cli("mark", "out", "in", "--tie", "sideways", status=2)[1]
    for own in ("seed=1", "weights.w1=2"):
        assert "each student" in cli("mark", "out", "in", "--set", own, status=2)[1]


@pytest.mark.posix("control characters in a file's name")
def test_whatever_one_table_does_to_the_marker_is_one_row(cli, monkeypatch):
    cli("exercise", "--students", 2, "-o", "out")
    write("in/student-001 \x1b[2J.csv", Path("out/keys/student-001.csv").read_text("utf-8"))
    monkeypatch.setattr("perceptron_tui.course.marking.gradebook.mark", lambda *_: 1 / 0)
    out = cli("mark", "out", "in", status=1)[0]
    assert [row["status"] for row in csv.DictReader(io.StringIO(out))] == ["unreadable", "missing"]
    assert "\x1b" not in out
