import json

import pytest

from helpers import LECTURE, screen, write
from perceptron_tui import load

LECTURES = "{target: d, output: y, rate: alpha, threshold: θ, order: [w1, w2, w0]}"
OTHER = "{w: v, w0: b, x: p, net: n, output: a, target: t, error: e, rate: η, bias: last}"


def test_the_working_and_the_table_are_the_lectures(cli):
    lines = cli("run", "or", "--set", f"notation={LECTURES}", "--solution")[0].splitlines()
    for line in (
        "net   = w1·x1 + w2·x2 + w0·1",
        "      = 0.5·0 + 1.5·0 + 1.5·1 = 1.5",
        "error = d - y = 0 - 1 = -1",
        "new w = w + α·error·x",
        "Final weights: (w1, w2, w0) = (0.5, 1.5, -0.5), θ = -w0 = 0.5",
    ):
        assert line in lines
    rows = [line.replace("|", "").split() for line in lines if line.count("|") == 4]
    assert " ".join(rows[0][3:]) == "x1 x2 d w1 w2 w0 net y error w1' w2' w0'"
    for row, own in zip(rows[1:], LECTURE, strict=True):
        assert row[6:9] + row[12:] == [own[n] for n in (6, 7, 5, 12, 13, 11)]


@pytest.mark.parametrize("format", ["csv", "json"])
def test_data_keeps_its_fixed_names(cli, format):
    plain = cli("run", "or", "--format", format)[0]
    assert cli("run", "or", "--set", f"notation={OTHER}", "--format", format)[0] == plain


@pytest.mark.parametrize("name", ["or", "xor-backprop"])
@pytest.mark.parametrize(
    ("file", "options"), [("t.md", ()), ("t.txt", ("--ascii",)), ("t.csv", ())]
)
def test_the_marker_reads_the_courses_headings(cli, name, file, options):
    settings = ("--set", f"notation={OTHER}", "--set", "max_steps=6")
    cli("run", name, *settings, "-o", file, *options)
    found = json.loads(cli("mark", name, file, *settings, "--format", "json")[0])
    assert found["correct"] and not found["unread"]


def test_a_courses_symbol_beats_its_usual_meaning(cli):
    write("t.csv", "x1,x2,y,d\n0,0,0,1")
    options = ("--set", "notation={target: y, output: d}", "--set", "max_steps=1")
    assert "Correct" in cli("mark", "or", "t.csv", *options)[0]


async def test_no_usual_name_is_left_on_the_screen_or_a_figure():
    async with screen("or", (120, 36), ascii=True, notation=OTHER) as ui:
        text = await ui.press("h space") + await ui.press("v") + await ui.press("b")
    assert "eta = 1" in text and "n     = v1*p1 + v2*p2 + b*1" in text and "b'" in text
    assert not any(word in text for word in ("w0", "w1", "x1", "target", "output ="))
    assert load("or", notation={"x": "p"}).plot().axes[0].get_xlabel() == "p1"


@pytest.mark.parametrize(
    "text", ["{target: d, output: D}", "{rate: '$x$'}", "{order: [w1, w1]}", "{goal: d}", "d"]
)
def test_a_notation_that_makes_no_sense_is_refused(cli, text):
    assert "--set: " in cli("run", "or", "--set", f"notation={text}", status=2)[1]
