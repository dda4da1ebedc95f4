"""Files of other shapes, columns of other kinds, and the advice that leads to a right reading."""

import json
import os
import shlex
import sys
from pathlib import Path

import openpyxl
import pytest

from helpers import document, screen, write
from perceptron_tui import load
from perceptron_tui.files import saved_state
from perceptron_tui.files.scenario.writing import replay_text, saved_text
from pty_terminal import PERCEPTRON, Terminal
from teaching_data import imitations

DATA = imitations()


def read(text, **settings):
    return document(write("d.txt", text), **settings).reading


def patterns(reading):
    patterns = reading.patterns
    return [(list(patterns.inputs(i)), patterns.labels[i]) for i in range(len(patterns))]


@pytest.mark.parametrize(
    ("name", "target", "out", "is_asked"),
    [
        ("wisconsin", 11, [1], False),
        ("wdbc", 2, [1], False),
        ("wine", 1, [], False),
        ("zoo", 18, [1], False),
        ("mushroom", 1, [10], True),
        ("car", 7, [], False),
        ("abalone", 9, [], True),
        ("heart", 8, [], False),
        ("pima", 9, [], False),
        ("tic-tac-toe", 10, [], False),
        ("tennis", 6, [1], False),
        ("votes", 1, [], True),
        ("seeds", 8, [], False),
        ("glass", 11, [1], False),
        ("auto-mpg", 1, [9], True),
        ("boston", 7, [], False),
        ("mnist", 1, [], True),
        ("digits", 1, [], True),
        ("adverts", 5, [1], False),
        ("balance", 1, [], True),
    ],
)
def test_teaching_data(cli, name, target, out, is_asked):
    answer = {}
    if is_asked:
        said = cli("check", write("d.txt", DATA[name]), status=2)[1]
        assert f"--target {target} " in said
        answer = {"data__target": target}
    reading = read(DATA[name], data__missing="skip", **answer)
    assert reading.targets == (target - 1,) and not reading.doubts
    assert [c + 1 for c in range(reading.width) if c not in (*reading.inputs, target - 1)] == out
    whole = [line for line in DATA[name].splitlines() if "?" not in line]
    assert len(reading.patterns) == len(whole) - (name in ("tennis", "adverts"))


def test_every_problem_is_told_at_once_with_options_that_work(cli):
    write("t.csv", DATA["titanic"])
    assert "--target 2 " in cli("check", "t.csv", status=2)[1]
    *problems, advice = cli("check", "t.csv", "--target", 2, status=2)[1].splitlines()
    assert sorted(line.split("(")[1].split(")")[0] for line in problems) == [
        "Age", "Cabin", "Embarked", "Ticket",
    ]  # fmt: skip
    options = shlex.split(advice.partition(": ")[2])
    found = json.loads(cli("check", "t.csv", "--target", 2, *options, "--format", "json")[0])
    assert " ".join(found["inputs"]) == (
        "Pclass Sex=male Age SibSp Parch Fare Embarked=C Embarked=Q Embarked=S"
    )
    assert set(found["classes"]) == {"0", "1"}


def test_options_that_would_not_work_are_not_offered(cli):
    write("d.csv", "a,b,class\n1,?,0\n?,2,1\n3,?,1\n")
    assert "options" not in cli("check", "d.csv", status=2)[1]


def test_skipped_rows_are_listed_and_the_numbering_explained(cli):
    write("d.csv", "a,b,class\n0,0,0\n?,1,1\n1,0,1\n1,NA,1\n1,1,1\n")
    said = cli("run", "d.csv", "--set", "data.missing=skip")[1]
    assert "2 rows (3, 5)" in said and "pattern 2 is row 4" in said


T, L = ["###", ".#.", ".#.", ".#."], ["#..", "#..", "#..", "###"]
BITS = [[int(c == "#") for c in "".join(letter)] for letter in (T, L)]


def drawn(form, ink="#", paper=".", between="", letters=(("T", T), ("L", L))):
    def row(text):
        return between.join(ink if c == "#" else paper for c in text)

    return "".join(form.format(name, "\n".join(map(row, rows))) for name, rows in letters)


@pytest.mark.parametrize(
    "pen", [("#", "."), ("X", "_"), ("#", ".", " "), ("1", "0"), ("1", "0", ","), ("*", " ")]
)
@pytest.mark.parametrize("form", ["{}\n{}\n", "# {}\n\n{}\n\n", "{1}\n{0}\n\n"])
def test_bitmaps_however_they_are_drawn(pen, form):
    reading = read("Two letters of the alphabet\n\n" + drawn(form, *pen))
    assert patterns(reading) == [(BITS[0], "T"), (BITS[1], "L")] and reading.grid == (3, 4)


def test_a_name_beside_a_bitmap():
    assert patterns(read(drawn("{1} {0}\n\n"))) == [(BITS[0], "T"), (BITS[1], "L")]


def test_bitmaps_without_names_or_gaps(cli):
    assert patterns(read(drawn("{1}\n\n"))) == [(bits, None) for bits in BITS]
    assert patterns(read(drawn("{1}\n", "1", "0", " "), data__rows=4))[1] == (BITS[1], None)
    assert load("d.txt", data={"rows": 4}, rule="hopfield").outcome
    write("d.txt", drawn("{1}\n"))
    assert "data.rows" in cli("check", "d.txt", status=2)[1]
    write("d.txt", drawn("{}\n{}\n") + "U\n#.#\n#.\n#.#\n###\n")
    assert "d.txt:12: rows of 3 pixels" in cli("check", "d.txt", status=2)[1]


def test_noisy_letters_are_classes_and_other_files_are_drawn_alike(cli):
    noisy = ["###", ".#.", ".##", ".#."]
    copies = (("T1", T), ("L1", L), ("T2", noisy))
    write("d.txt", drawn("{}\n{}\n", "1", "-1", " ", copies))
    write("c.txt", drawn("{}\n{}\n", letters=[("L7", L)]))
    write("n.txt", drawn("{1}\n"))
    out = cli("run", "d.txt", "--control", "c.txt", "--classify", "n.txt", "--format", "json")[0]
    assert json.loads(out)["classified"] == ["T", "L"]
    assert patterns(document("d.txt", control="c.txt").control_reading) == [
        ([2 * bit - 1 for bit in BITS[1]], "L")
    ]
    assert load("d.txt").predict([L, "\n".join(T)]) == ["L", "T"]
    assert document(write("r.yaml", replay_text(document("d.txt")))).scenario.grid == (3, 4)


GATE = [([0, 0], 0), ([0, 1], 1), ([1, 0], 1), ([1, 1], 1)]
ROWS = "0 0 0\n0 1 1\n1 0 1\n1 1 1\n"
SHAPES = {
    "patterns counted": "4\n" + ROWS,
    "size": "4 3\n" + ROWS,
    "inputs and outputs": "2 1\n" + ROWS,
    "all three counts": "4 2 1\n" + ROWS,
    "a count to a line": "4\n2\n1\n" + ROWS,
    "FANN": "4 2 1\n0 0\n0\n0 1\n1\n1 0\n1\n1 1\n1\n",
    "LIBSVM": "0\n1 2:1\n1 1:1\n1 1:1 2:1 # both\n",
    "ARFF": "% or\n@relation r\n@attribute 'a b' real\n@attribute c real\n@attribute k {0,1}\n"
    "@data\n" + ROWS.replace(" ", ","),
    "sideways": "x1 0 0 1 1\nx2 0 1 0 1\nd 0 1 1 1\n",
    "sideways, with names": ",p1,p2,p3,p4\nx1,0,0,1,1\nx2,0,1,0,1\nclass,0,1,1,1\n",
    "units": "a b c\ncm kg -\n" + ROWS,
    "units in words": "a,b,c\nknots,degC,\n" + ROWS.replace(" ", ","),
    "a comment": "# Lab 2 data\n" + ROWS,
    "groups": ROWS[:12] + "\n" + ROWS[12:],
}


@pytest.mark.parametrize("name", SHAPES)
def test_each_layout_gives_the_same_patterns(name):
    reading = read(SHAPES[name])
    assert patterns(reading) == GATE
    names = {"ARFF": ("a b", "c"), "units": ("a", "b"), "units in words": ("a", "b")}
    assert reading.names == names.get(name, ("x1", "x2") if "sideways" in name else ())


def test_tables_that_only_resemble_other_layouts():
    assert patterns(read(f"# or\n{ROWS}\n# again\n{ROWS}")) == GATE * 2
    assert len(read("4 2 1\n3 1 0\n5 2 1\n2 2 0\n6 1 1\n").patterns) == 5
    assert len(read("A,1,2,0\nB,2,1,1\nC,3,3,0\nD,0,1,1\n").patterns) == 4


def test_csv_pasted_into_one_column():
    book = openpyxl.Workbook()
    for line in ["a;b;d", *ROWS.replace(" ", ";").split()]:
        book.active.append([None, line])
    book.save("d.xlsx")
    assert patterns(document("d.xlsx").reading) == GATE


@pytest.mark.parametrize("targets", ["0\n1\n1\n1\n", "0 1 1 1", "id,y\n1,0\n2,1\n3,1\n4,1\n"])
def test_a_second_file_of_targets(targets):
    write("y.txt", targets)
    assert patterns(read("0 0\n0 1\n1 0\n1 1\n", data__target_file="y.txt")) == GATE


def test_a_fault_in_the_targets_names_their_file(cli):
    write("d.txt", "0 0\n0 1\n1 0\n1 1\n")
    for text, said in (("0\n1\n1\n", "y.txt: targets given: 3"), ("0\n1\nl\n1\n", "y.txt:3: “l”")):
        write("y.txt", text)
        assert said in cli("check", "d.txt", "--set", "data.target_file=y.txt", status=2)[1]


def test_the_new_options_are_saved_and_followed():
    write("in/x.txt", "0 0 1 ? 1\n0 1 0 1 1\n")
    write("in/y.txt", "0 1 1 0 1\n")
    options = {"target_file": "in/y.txt", "transpose": "true", "missing": "skip"}
    opened = document("in/x.txt", **{f"data__{key}": value for key, value in options.items()})
    text = saved_text(opened, Path("out"))
    assert 'target_file: "../in/y.txt"' in text
    assert patterns(document(write("out/s.yaml", text)).reading) == GATE
    keeper = saved_state.Keeper()
    keeper.keep(saved_state.Place(opened, 0, opened))
    keeper.flush()
    assert patterns(next(saved_state.places()).document.reading) == GATE
    assert load("out/s.yaml").predict(write("n.txt", "0 1 1\n0 1 0\n")) == [0, 1, 1]


WORDS = (
    "size,colour,ripe,class\n1,red,no,a\n2,Green,yes,b\n3,blue,no,a\n4,RED,yes,b\n1,blue,yes,b\n"
)


def test_words_are_coded_alike_everywhere(cli):
    reading = read(WORDS)
    assert reading.names == ("size", "colour=blue", "colour=Green", "colour=red", "ripe=yes")
    assert patterns(reading)[3] == ([4, 0, 0, 1, 1], "b")
    for text in ("2,green,yes\n", "ripe,size,colour\nYES,2,green\n"):
        assert patterns(document("d.txt").new_inputs(write("n.csv", text))) == [
            ([2, 0, 1, 0, 1], None)
        ]
    run = load("d.txt")
    assert run.predict([[1, "red", "no"], [2, "green", "yes"]]) == ["a", "b"]
    with pytest.raises(ValueError, match=r"“pink” is not among .* blue, Green, red"):
        run.predict([[1, "pink", "no"]])
    write("n.csv", "2,green,yes\n1,pink,no\n")
    assert "n.csv:2: column 2: “pink”" in cli("run", "d.txt", "--classify", "n.csv", status=2)[1]
    assert "no is 0 and yes is 1" in cli("run", "d.txt")[1]


def test_one_row_of_words_can_be_classified():
    write("d.csv", DATA["tennis"])
    new = document("d.csv").new_inputs(write("n.csv", "Sunny,Cool,High,Strong\n"))
    assert patterns(new) == [([0, 0, 1, 1, 0, 0, 0, 0], None)]


async def test_a_doubt_is_settled_before_training_and_a_plain_file_is_not_held_up():
    write("abalone.csv", DATA["abalone"])
    write("wine.csv", DATA["wine"])
    async with screen() as ui:
        await ui.press("f")
        shown = await ui.enter("abalone.csv")
        assert "it is not clear which" in shown
        assert "none: every column is an input" in await ui.press("a")
        assert "coded" in await ui.press("down enter")
        assert "Step 0" in await ui.press("t")
        assert ui.app.session.problem.names[:3] == ("x1=F", "x1=I", "x1=M")
    async with screen() as ui:
        await ui.press("f")
        assert "Step 0" in await ui.enter("wine.csv")


def test_a_file_with_problems_opens_in_the_form():
    write("t.csv", DATA["titanic"])
    with Terminal(
        [PERCEPTRON, "t.csv"], Path.cwd(), PYTHONPATH=os.pathsep.join(sys.path)
    ) as terminal:
        terminal.expect("Press a to choose")
        terminal.press("a\x1b[B\r")
        terminal.expect("Press a to use")
        terminal.press("at")
        terminal.expect("Step 0")
