"""What is written, where, and what is left behind when writing fails."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from helpers import write
from perceptron_tui import load
from perceptron_tui.files.formats import format_of
from perceptron_tui.render.export.handouts import SUFFIXES
from pty_terminal import PERCEPTRON


@pytest.mark.parametrize(
    ("command", "name", "format"),
    [
        *(("run or", f"a{suffix}", format) for format, suffix in SUFFIXES.items()),
        ("run or", "a.YML", "yaml"),
        ("run or", "a", "table"),
        ("run or", "rate-0.5", "table"),
        ("run or --solution", "a.tex", "latex"),
        ("run or --format json", "a.png", "json"),
        ("run or --format table", "a.csv", "table"),
        ("compare or --vary rate=1,2", "a.csv", "csv"),
        ("mark or table.csv", "a.json", "json"),
    ],
)
def test_the_extension_chooses_the_format_unless_it_is_given(cli, command, name, format):
    write("table.csv", cli("run", "or", "--format", "csv")[0])
    cli(*command.split(), "-o", name)
    assert Path(name).read_text("utf-8-sig") == cli(*command.split(), "--format", format)[0]


def test_a_picture_and_suggested_names(cli):
    cli("run", "or", "-o", "a.svg")
    assert Path("a.svg").read_text("utf-8").startswith("<svg")
    assert all(format_of(Path(f"a{s}"), list(SUFFIXES)) == f for f, s in SUFFIXES.items())


@pytest.mark.parametrize(
    ("command", "name", "offered"),
    [
        ("run or", "or.png", ".svg"),
        ("run or --solution", "or.pdf", ".txt, .md, .tex."),
        ("compare or", "or.gif", ".json, .png, .svg, .pdf."),
        ("mark or table.csv", "a.csv", ".txt, .json."),
        ("mark . .", "marks.xlsx", ".csv"),
    ],
)
def test_an_extension_that_cannot_be_written_is_told_what_can(cli, command, name, offered):
    said = cli(*command.split(), "-o", name, status=2)[1]
    assert said.startswith(name) and offered in said and "--format" in said and not os.listdir()


def test_a_wide_table_is_left_out_unless_it_is_asked_for(cli):
    rows = ([*(int(i == n) for i in range(100)), f"c{n}"] for n in range(50))
    write("wide.csv", "\n".join(",".join(map(str, row)) for row in rows))
    write("wide.yaml", "data: {file: wide.csv, target: 101}\nmax_steps: 100\n")
    out, err = cli("run", "wide.yaml")
    assert len(out) < 200_000 and "--trace all" in err
    assert len(load("wide.yaml").table()) < 200_000
    listed = cli("run", "wide.yaml", "--format", "json", "--trace", "all", "--set", "max_steps=51")
    assert len(json.loads(listed[0])["trace"]) == 51


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
@pytest.mark.posix("signals")
def test_a_terminated_export_leaves_nothing(name):
    sent = signal.Signals[name]
    command = "run xor --set stop=limit --max-epochs 200000 --format csv -o out/a.csv"
    old = write("out/a.csv", "old")

    def as_in_a_terminal():
        signal.signal(sent, signal.SIG_DFL)

    with subprocess.Popen(
        [PERCEPTRON, *command.split(), "--force"], preexec_fn=as_in_a_terminal
    ) as process:
        while not list(Path("out").glob("*/*")):
            assert process.poll() is None
            time.sleep(0.01)
        process.send_signal(sent)
    assert (process.returncode, os.listdir("out"), old.read_text()) == (
        128 + sent,
        ["a.csv"],
        "old",
    )


def shell(line):
    return subprocess.run(f"{PERCEPTRON} {line}", shell=True, capture_output=True, text=True)


@pytest.mark.parametrize("arguments", ["run or", "check or", "--version", "--help"])
@pytest.mark.posix("a shell that closes streams")
def test_a_closed_standard_output_is_said_in_one_line(arguments):
    done = shell(f"{arguments} >&-")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and "closed" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_standard_output_is_said_in_one_line():
    done = shell("run or >/dev/full")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)


@pytest.mark.posix("a shell that closes streams")
def test_streams_that_are_not_needed_may_be_closed():
    assert shell("run or -o a.csv <&- >&- 2>&-").returncode == 0
    assert shell("run or -o a.csv <&-").returncode == 2
    assert shell("run a.csv --target output --format json 2>&-").stdout.startswith("{")
