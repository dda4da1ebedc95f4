"""Files that invite a wrong reading: each is read rightly, or the other reading is named."""

import json
from fractions import Fraction

import pytest

from helpers import document, screen, write
from perceptron_tui.engine.faults import Fault


def read(text, **settings):
    return document(write("d.txt", text), **settings).reading


def asked(text, **settings):
    """The options among which the user has to choose, but for the two that are always there."""
    with pytest.raises(Fault) as caught:
        read(text, **settings)
    (question,) = (fault for fault in (caught.value, *caught.value.others) if fault.choices)
    return [choice.options for choice in question.choices[:-2]]


def offers(reading):
    return [doubt.fact[1].get("options") for doubt in reading.doubts]


def rows(reading):
    return [tuple(reading.patterns.inputs(i)) for i in range(len(reading.patterns))]


T, L = ["###", ".#.", ".#.", ".#."], ["#..", "#..", "#..", "###"]
BITS = [tuple(int(c == "#") for c in "".join(letter)) for letter in (T, L)]


def letters(*names):
    return "".join(
        "\n".join([name, *rows, ""]) for name, rows in zip(names, (T, L, T), strict=False)
    )


@pytest.mark.parametrize("training", [("T", "L"), ("T1", "L1")])
@pytest.mark.parametrize("control", [("T", "L"), ("T2", "L 3 (noisy)")])
def test_copies_of_a_letter_are_of_its_class_in_either_file(training, control):
    write("c.txt", letters(*control))
    opened = document(write("d.txt", letters(*training)), control="c.txt")
    assert opened.problem.coding.classes == ("L", "T")
    assert opened.control_reading.patterns.labels == ("T", "L")


def test_numbers_that_tell_pictures_apart_are_kept(cli):
    write("c.txt", letters("Digit 1 (noisy)", "Digit 2"))
    opened = document(write("d.txt", letters("Digit 1", "Digit 2")), control="c.txt")
    assert opened.control_reading.patterns.labels == ("Digit 1", "Digit 2")
    write("c.txt", letters("Digit 1", "Digit 3"))
    assert cli("run", "d.txt", "--control", "c.txt", status=2)[1].startswith("c.txt: ")
    digits = document(write("n.txt", letters("0", "1", "7")), rule="delta")
    assert digits.problem.coding.classes == (0, 1, 7)
    assert len(document("n.txt", rule="hopfield").problem.training) == 3


@pytest.mark.parametrize("height", [{}, {"data__rows": 4}])
@pytest.mark.parametrize(
    "pen", [("#", ".", "", " "), ("#", ".", " ", "   "), ("1", "0", " ", "\t")]
)
def test_pictures_side_by_side(pen, height):
    ink, paper, between, gap = pen
    band = "".join(
        gap.join(between.join(ink if c == "#" else paper for c in row) for row in pair) + "\n"
        for pair in zip(T, L, strict=True)
    )
    reading = read(f"T1   L1\n{band}\nT2   L2\n{band}", **height)
    assert (rows(reading), reading.patterns.labels) == (BITS * 2, ("T", "L") * 2)


NAMES = ["Ana", "Luis", "Marta", "Pedro", "Eva", "Max"]


def table(header, form):
    return header + "".join(
        "\n" + form.format(name=name, a=n + 0.5, b=7.25 - n, word=("no", "sí")[n % 2], bit=n % 2)
        for n, name in enumerate(NAMES)
    )


@pytest.mark.parametrize(
    ("header", "form", "inputs", "target", "others"),
    [
        ("city,a,b,c", "{name},{a},{b},1{a}", (1, 2), 3, []),
        ("a,b,pass,who", "{a},{b},{bit},{name}", (0, 1), 2, []),
        ("a,b,animal", "{a},{b},{name}", (0, 1), 2, ["--ignore 3"]),
        ("x1,x2,d,y", "{a},{b},{bit},", (0, 1), 2, []),
    ],
)
def test_which_column_is_the_target(header, form, inputs, target, others):
    reading = read(table(header, form))
    assert (reading.inputs, reading.targets, offers(reading)) == (inputs, (target,), others)
    assert len(reading.patterns) == len(NAMES)


def test_a_column_of_words_beside_a_last_quantity_is_asked_about():
    assert asked(table("who,a,pass,b", "{name},{a},{word},{b}")) == ["--target 3", "--target 4"]
    assert asked(table("sexo,a,b", "{word},{a},{b}")) == ["--target 1", "--target 3"]


def test_a_blank_column_can_be_ignored_but_is_no_target(cli):
    for name in ("y", "4"):
        assert read(table("x1,x2,d,y", "{a},{b},{bit},"), data__ignore=name).targets == (2,)
    assert "empty in every row" in cli("check", "d.txt", "--target", "y", status=2)[1]
    write("d.txt", table("x,y,d", "{a},{bit},"))
    assert "column d: it is empty" in cli("check", "d.txt", status=2)[1]


def test_student_numbers():
    body = "\n40213;7;8;1\n38877;3;4;0\n41520;9;6;1\n39001;2;5;0\n42316;6;9;1\n"
    assert read("Legajo;a;b;c" + body).inputs == (1, 2)
    assert offers(read("Ficha;a;b;c" + body)) == ["--ignore 1"]


def test_a_summary_is_no_pattern_but_a_class_of_that_name_is():
    assert rows(read("a;b;d\n1;2;0\n3;4;1\n5;6;1\nMedia;4;0,7\nMáximo;6;1\n")) == [
        (1, 2), (3, 4), (5, 6),
    ]  # fmt: skip
    reading = read("Alta;1;2\nBaja;3;4\nMedia;5;6\n", data__target=1)
    assert reading.patterns.labels == ("Alta", "Baja", "Media")


def test_advice_keeps_a_good_input(cli):
    text = "a;b;clase\n1;7,5;+\n2;-;-\n3;N/D;+\n4;NaN;-\n5;2;-\n6;3;+\n"
    write("d.txt", text)
    said = cli("check", "d.txt", status=2)[1]
    assert "in 3 of the 6 rows" in said and said.endswith("it: --set data.missing=skip\n")
    assert read(text, data__missing="skip").patterns.labels == ("+", "-", "+")
    for slip in ("l", "#REF!"):
        write("d.txt", f"a,b,d\n1,2,0\n3,{slip},1\n5,6,1\n7,8,0\n")
        assert "These options" not in cli("check", "d.txt", status=2)[1]


def test_a_unit_on_every_value():
    reading = read("a;hum;peso;d\n1;82%;70 kg;0\n2;7,5 %;55 kg;1\n")
    assert rows(reading) == [(1, 82, 70), (2, Fraction(15, 2), 55)]


def test_a_class_of_one_pattern_is_pointed_out(cli):
    write("d.txt", "".join(f"{n}.5,{n % 3},{c}\n" for n, c in enumerate([*"AAABBB", "Bb"])))
    assert "Only pattern 7 is of class “Bb”" in cli("run", "d.txt")[1]


@pytest.mark.parametrize("outputs", ["0 0 0 1", "0 1 1 0", "0 1 1 1"])
def test_a_gate_on_its_side(outputs):
    assert asked(f"0 0 1 1\n0 1 0 1\n{outputs}\n")[0] == "--set data.transpose=true"


def test_what_follows_a_truth_table_is_outputs():
    adder = "".join(f"{a},{b},{a ^ b},{a & b}\n" for a in (0, 1) for b in (0, 1))
    for header in ("", "A,B,Suma,Acarreo\n"):
        assert asked(header + adder) == ["--target 3,4", "--target 4"]
        reading = read(header + adder, data__target="3,4")
        assert reading.patterns.labels == ((0, 0), (1, 0), (1, 0), (0, 1))
    three = "".join(" ".join(f"{n:03b}{n > 4:d}") + "\n" for n in range(8))
    for text in ("x1,x2,x3,d\n" + adder, three):
        reading = read(text)
        assert (reading.targets, offers(reading)) == ((3,), [])


def test_quantities_are_not_listed_as_classes(cli):
    write("d.txt", table("a,b,price", "{a},{b},1{a}"))
    for rule in ("delta", "perceptron"):
        said = cli("check", "d.txt", "--rule", rule)[0]
        assert "take 6 different values" in said and "Class" not in said


async def test_the_form_offers_a_rule_that_fits_quantities():
    write("d.csv", table("a,y1,y2", "{a},{b},1{a}"))
    async with screen() as ui:
        await ui.press("f")
        shown = await ui.enter("d.csv")
        assert "a to use: --rule delta" in shown and "negative class" not in shown
        await ui.press("a")
        assert "Step 0" in await ui.press("t")
        assert ui.app.session.problem.coding.kind == "numbers"


def test_people_are_spared_the_pixels_of_new_pictures(cli):
    write(
        "d.txt", "".join(f"{n}\n" + "\n".join(rows * 2) + "\n" for n, rows in (("T", T), ("L", L)))
    )
    out = cli("run", "d.txt", "--classify", "d.txt", "--trace", "none")[0]
    assert "x24" not in out.rpartition("\n#")[2]
    assert "x24" in cli("run", "d.txt", "--classify", "d.txt", "--format", "csv")[0]
    found = json.loads(cli("run", "d.txt", "--classify", "d.txt", "--format", "json")[0])
    assert found["classified"] == ["T", "L"]


def test_a_control_file_has_no_second_file(cli):
    write("x.txt", "0 0\n0 1\n1 0\n1 1\n")
    write("y.txt", "0 1 1 1\n")
    said = cli("run", "x.txt", "--set", "data.target_file=y.txt", "--control", "x.txt", status=2)[1]
    assert "cannot take them from a second file" in said
