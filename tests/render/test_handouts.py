"""Set GOLDEN=write to store new golden files, then read the difference before committing it."""

import csv
import io
import json
import os
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from helpers import write

GOLDEN = Path(__file__).with_name("golden")
TITLE = "[bold]x[/] <b> \\input{a} & 5% 数 `y` $z$"
HOSTILE = f"""
title: "{TITLE.replace(chr(92), chr(92) * 2)}\\e[31m"
names: ["y|z", "=cmd()"]
weights: zeros
patterns:
  - {{inputs: [0, 0], target: "=1+1"}}
  - {{inputs: [1, 1], target: "a_b & 5%"}}
"""


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("or.txt", "or"),
        ("or.csv", "or --format csv"),
        ("or.md", "or --format markdown"),
        ("or.tex", "or --format latex"),
        ("or.json", "or --format json --trace updates"),
        ("not.yaml", "not --format yaml --tie low"),
        ("or-solution.md", "or --format markdown --solution --trace updates"),
        ("xor-solucion.tex", "xor --format latex --solution --trace none --lang es"),
    ],
)
def test_golden(cli, name, arguments):
    out = cli("run", *arguments.split())[0]
    if os.environ.get("GOLDEN") == "write":
        (GOLDEN / name).write_text(out, "utf-8")
    assert out == (GOLDEN / name).read_text("utf-8")


def test_json_is_exact_and_the_same_in_every_language(cli):
    arguments = (
        "run",
        "and",
        "--rate",
        "1/3",
        "--weights",
        "w0: 0.1234567890123456789, w1: 0, w2: 0",
        "--format",
        "json",
    )
    out = cli(*arguments)[0]
    assert out == cli(*arguments, "--lang", "es")[0]
    step = json.loads(out, parse_float=str)["trace"][0]
    assert (step["net"], step["after"]["w0"]) == (
        "0.1234567890123456789",
        "-6296296329629629633/30000000000000000000",
    )


def test_names_stay_text_in_a_spreadsheet(cli):
    write("h.yaml", HOSTILE)
    write("new.csv", "0,0\n")
    assert next(csv.reader(io.StringIO(cli("run", "h.yaml", "--format", "csv")[0])))[3:5] == [
        "y|z",
        "'=cmd()",
    ]
    assert cli("run", "h.yaml", "--format", "csv", "--classify", "new.csv")[0].endswith(
        "0,0,'=1+1\n"
    )


def test_names_stay_text_in_markdown_svg_and_the_terminal(cli):
    write("h.yaml", HOSTILE)
    text = cli("run", "h.yaml", "--format", "markdown", "--solution")[0]
    page = ElementTree.fromstring(f"<p>{MarkdownIt().enable('table').render(text)}</p>")
    assert (page.find("h1").text, list(page.find("h1"))) == (TITLE + "?[31m", [])
    assert [cell.text for cell in page.iter("th")][:4] == ["pattern", "y|z", "=cmd()", "target"]
    picture = ElementTree.fromstring(cli("run", "h.yaml", "--format", "svg")[0])
    assert "[bold]x[/] <b>" in "".join(picture.itertext()).replace("\xa0", " ")
    assert "\x1b" not in cli("run", "h.yaml", "--solution")[0] + cli("check", "h.yaml")[0]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs TeX Live")
@pytest.mark.parametrize(
    "arguments",
    [
        "h.yaml",
        "or --lang es",
        "letters --set max_steps=2",
        "xor-backprop --set max_steps=2",
        "line-fit --trace none",
        "three-classes",
    ],
)
def test_latex_compiles(cli, arguments):
    write("h.yaml", HOSTILE)
    cli("run", *arguments.split(), "--format", "latex", "--solution", "-o", "s.tex")
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "s.tex"], capture_output=True, stdin=subprocess.DEVNULL
    )
    assert done.returncode == 0, done.stdout[-800:]
    assert b"Overfull" not in done.stdout
    assert "tikzpicture" in Path("s.tex").read_text("utf-8")


def test_a_solution_states_the_limit_on_updates(cli):
    assert "It stops at update 1 " in cli("run", "or", "--set", "max_updates=1", "--solution")[
        0
    ].replace("\n", " ")


@pytest.mark.parametrize(("name", "shown"), [("or", 12), ("adaline", 8), ("xor-backprop", 4)])
def test_a_long_run_s_solution_gives_its_first_steps_and_its_result(cli, name, shown):
    text = cli("run", name, "--solution")[0]
    assert f"Step {shown}. " in text and f"Step {shown + 1}. " not in text
    assert (f"These are the first {shown}" in text) == (name != "or")
    assert "Final weights" in text
