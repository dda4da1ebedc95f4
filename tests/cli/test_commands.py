import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from helpers import COMMAND, LECTURE, write


def test_run_prints_the_lectures_table(cli):
    rows = [line.replace("|", " ").split() for line in cli("run", "or")[0].splitlines()[3:15]]
    assert [row[:2] + row[3:] for row in rows] == LECTURE
    header, *rows = csv.reader(io.StringIO(cli("run", "or", "--format", "csv")[0]))
    assert (
        ",".join(header)
        == "step,epoch,pattern,x1,x2,target,w0,w1,w2,net,output,error,w0_new,w1_new,w2_new"
    )
    assert [row[:2] + row[3:] for row in rows] == LECTURE


@pytest.mark.parametrize(
    ("trace", "steps"), [("all", list(range(1, 13))), ("updates", [1, 5]), ("none", [])]
)
def test_json_and_trace(cli, trace, steps):
    result = json.loads(cli("run", "or", "--format", "json", "--trace", trace)[0])
    assert [step["step"] for step in result.pop("trace")] == steps
    assert result.items() >= {
        "outcome": "converged", "epochs": 3, "steps": 12, "updates": 2,
        "weights": {"w0": -0.5, "w1": 0.5, "w2": 1.5}, "mistakes_per_epoch": [1, 1, 0],
        "training": {"patterns": 4, "wrong": 0}, "control": None, "classified": None,
    }.items()  # fmt: skip


def test_check(cli):
    assert (
        json.loads(cli("check", "or", "--format", "json")[0]).items()
        >= {
            "patterns": 4,
            "inputs": ["x1", "x2"],
            "first": [0, 0],
            "classes": {"0": 1, "1": 3},
            "separable": True,
        }.items()
    )
    assert (
        json.loads(cli("check", "iris", "--positive", "", "--negative", "", "--format", "json")[0])[
            "separable"
        ]
        is None
    )
    assert "2·w0 + w1 + w2 < 0" in cli("check", "xor")[0]


def test_a_limit_claims_only_what_is_known(cli):
    out = " ".join(cli("run", "and", "--max-epochs", 2)[0].split())
    assert "limit of 2 epochs" in out and "are linearly separable" in out and "the pocket" in out


def test_language_comes_from_the_locale_or_the_flag(cli, monkeypatch):
    monkeypatch.setenv("LC_ALL", "es_MX.UTF-8")
    assert "Pesos finales" in cli("run", "or")[0]
    assert "Final weights" in cli("--lang", "en", "run", "or")[0]
    assert cli("run", "--help")[0].startswith("uso: perceptron run ESCENARIO")
    assert "falta: ESCENARIO" in cli("run", status=2)[1]
    assert cli("run", "or", "--ascii")[0].isascii()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("run xr", "Did you mean xor?"),
        ("run or --set rate", "rate=0.5"),
        ("run or --set rte=1", "“rate”"),
        ("run or --rate x", "not a number"),
        ("run or --format pdf", "not one of"),
        ("run or --solution --format csv", "worked solution"),
        ("compare or --vary rate", "its values"),
        ("compare or --vary rate=0,1,0,5", "semicolons"),
        ("compare or --runs 999999", "limit"),
        ("run or -o no/such/folder.txt", "no such file"),
        ("or", "ssh -t"),
    ],
)
def test_bad_arguments(cli, arguments, said):
    out, err = cli(*arguments.split(), status=2)
    assert not out and said in err


def test_an_export_says_where_it_went_and_overwrites_nothing(cli):
    write("t.csv", "mine")
    assert "--force" in cli("run", "or", "-o", "t.csv", status=2)[1]
    assert Path("t.csv").read_text() == "mine"
    assert (
        str(Path("t.csv").absolute())
        in cli("run", "or", "--format", "csv", "-o", "t.csv", "--force")[1]
    )
    assert Path("t.csv").read_text().startswith("step,")


def test_a_course_folder_is_searched_by_name(cli, monkeypatch):
    write("course/week1.yaml", "title: Week one\npatterns: [{inputs: [1], target: 1}]")
    monkeypatch.setenv("PERCEPTRON_SCENARIOS", "course")
    assert cli("run", "week1")[0].startswith("Week one")


@pytest.mark.parametrize("arguments", ["run or", "run or --format json", "--help", "--version"])
def test_plain_commands_import_nothing_heavy(arguments):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "perceptron_tui", *arguments.split()],
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.stdout and not imported & {"textual", "numba", "matplotlib", "plotext"}


def test_a_long_export_streams_and_a_closed_pipe_is_quiet():
    arguments = "run xor --set stop=limit --max-epochs 20000 --format csv"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, *arguments.split()], **pipes) as process:
        assert process.stdout.readline().startswith(b"step,")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_a_long_run_without_numba_mentions_it_once(cli, monkeypatch):
    monkeypatch.setattr("perceptron_tui.cli.run.LONG_RUN_SECONDS", -1)
    monkeypatch.setattr("perceptron_tui.cli.run.can_compile", lambda: False)
    assert cli("run", "xor", "--set", "stop=limit", "--trace", "none")[1].count("[fast]") == 1


def test_the_option_that_is_refused_is_the_one_with_no_effect(cli):
    _, said = cli("run", "or", "--format", "svg", "--step", 1, "--classify", "new.csv", status=2)
    assert "--classify cannot be used with svg" in said


def test_numpy_is_held_to_one_thread_before_it_is_imported():
    code = "import sys, perceptron_tui.cli.main; assert 'numpy' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
