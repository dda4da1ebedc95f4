"""One small table, saved in the ways that courses and students save theirs."""

import json
import re
from fractions import Fraction

import openpyxl
import pytest

from helpers import document, write

ROWS = [
    ("-0.65", "1.1", "0"), ("1.449", "-8", "1"), ("2.085", "0.5", "1"), ("0.26", "12.07", "0"),
    ("0.3", "7.75", "0"), ("-1", "0.001", "1"), ("4.5", "3", "0"), ("0.07", "-2.25", "1"),
]  # fmt: skip


def table(form, header="", comma=False, names=("0", "1")):
    lines = [
        form.format(a=a, b=b, c=names[int(c)], n=n, z=n - 1) for n, (a, b, c) in enumerate(ROWS, 1)
    ]
    text = "\n".join(lines) + "\n"
    return header + (text.replace(".", ",") if comma else text)


PLAIN = table("{a},{b},{c}")
SAVED = {
    "plain": PLAIN,
    "header": table("{a},{b},{c}", "x1,x2,d\n"),
    "spaces after commas": table("{a}, {b}, {c}", "x1, x2, d\n"),
    "semicolons and decimal commas": table("{a};{b};{c},000", '"x1";"x2";"d"\n', comma=True),
    "quoted decimal commas": table('"{a}","{b}",{c}', comma=True),
    "tabs": table("{a}\t{b}\t{c}", "first input\tsecond input\tclass\n"),
    "aligned": table("{a:>9}{b:>9}{c:>9}", "  in one   in two        d\n"),
    "spaces and a tab": table("{a} {b}\t{c}"),
    "spaces and decimal commas": table("{a} {b} {c}", comma=True, names=("malo", "sano")),
    "markdown": table("| {a} | {b} | {c} |", "| x1 | x2 | d |\n|---|---|---|\n"),
    "titles and notes": table("{a};{b};{c}", "Práctica 1, curso 2026;;\n;;\nx1;x2;d\n")
    + ";;\nFuente: apuntes;;\n",
    "comments and blank rows": "# made by hand\n\n" + PLAIN.replace("\n", "\n\n% next\n", 2),
    "exponents": table("{a}e0,{b}E+00,{c}")
    .replace("12.07E+00", "1.207e1")
    .replace("0.07e0", "7e-02"),
    "numpy header": table("{a} {b} {c}.000000e+00", "# x1 x2 y\n"),
    "trailing separators": table("{a};{b};{c};;", "x1;x2;d;;\n"),
    "windows line ends": PLAIN.replace("\n", "\r\n"),
    "old mac line ends": PLAIN.replace("\n", "\r"),
    "unicode minus": PLAIN.replace("-", "−"),
    "named classes in any case": table("{a},{b},{c}", names=("Melón", "Naranja")).replace(
        "Naranja", "NARANJA ", 1
    ),
    "class first": table("{c},{a},{b}"),
    "named class first": table("{c},{a},{b}", names=("no", "sí")),
    "class in the middle": table("{a},{c},{b}", "alto,Clase,ancho\n"),
    "id column": table("{n}0,{a},{b},{c}", "Id,a,b,c\n"),
    "bare pattern numbers": table("{n} {a} {b} {c}"),
    "pattern names": table("P{n},{a},{b},{c}"),
    "pandas index": table("{z},{a},{b},{c}", ",a,b,c\n"),
    "r row names": table('"{n}" {a} {b} {c}', '"a" "b" "c"\n'),
    "bias column": table("-1 {a} {b} {c}"),
    "repeated header": table("{a},{b},{c}", "a,b,c\n").replace("0.3,", "a,b,c\n0.3,"),
    "a line break in a name": table("{a},{b},{c}", '"sepal\nlength",b,c\n'),
    "a remarks column": table("{a},{b},{c},ok", "a,b,c,Observaciones\n"),
    "accents left out once": table("{a},{b},{c}", names=("Melón", "Piña")).replace(
        "Melón", "Melon.", 1
    ),
    "one column per class": table("{a},{b},{c}", names=("1,0", "0,1")),
}


def assert_is_the_table(path, **settings):
    sample = document(path, **settings).problem.training
    assert [sample.x(i)[1:] for i in range(len(sample))] == [
        (Fraction(a), Fraction(b)) for a, b, _ in ROWS
    ]
    assert sample.classes == [int(c) for *_, c in ROWS]


@pytest.mark.parametrize("name", SAVED)
def test_each_way_of_saving_gives_the_same_patterns(name):
    assert_is_the_table(write("d.txt", SAVED[name]))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    path = write(
        "d.csv", table("{a};{b};{c}", "Diámetro;Año;Clase\n", names=("Limón", "Piña")), encoding
    )
    problem = document(path).problem
    assert (problem.names, problem.coding.classes) == (("Diámetro", "Año"), ("Limón", "Piña"))


def test_a_workbook_with_a_cover_sheet_a_title_and_a_margin():
    book = openpyxl.Workbook()
    book.active.append(["Portada"])
    sheet = book.create_sheet("Datos")
    for row in ([], [None, "Práctica 1"], [None, "a", "b", "clase"]):
        sheet.append(row)
    for a, b, c in ROWS:
        sheet.append([None, 0.1 + 0.2 if a == "0.3" else float(a), float(b), bool(int(c))])
    book.save("d.xlsx")
    assert_is_the_table("d.xlsx")


def test_thousands_marks_follow_the_files_decimal_mark():
    for text in ("1.250,5;0\n2.000;1\n0,5;1\n", '"1,250.5",0\n"2,000",1\n0.5,1\n'):
        patterns = document(write(f"{len(text)}.csv", text)).scenario.patterns
        assert [patterns.inputs(i)[0] for i in range(3)] == [
            Fraction(2501, 2),
            2000,
            Fraction(1, 2),
        ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PLAIN.replace("0.5", ""), ":3: column 2: the value is missing"),
        (PLAIN.replace("0.5,1", "0.5,"), ":3: column 3: the value is missing"),
        (PLAIN.replace("0.5,1", "0.5,?"), ":3: column 3: the value is missing"),
        ("a,b,c\n" + PLAIN.replace("7.75", "alto"), ":6: column 2 (b): “alto” is not a number"),
        (PLAIN.replace("-0.65", "-0.6S"), ":1: column 1: “-0.6S”"),
        (PLAIN.replace("0.07", "O.07"), ":8: column 1: “O.07”"),
        (PLAIN.replace("0.07,-2.25", "O.07,x"), ":8: column 1: “O.07”"),
        (PLAIN.replace("4.5", "4,5"), ":7: cells in this row: 4"),
        (PLAIN.replace(",", " ").replace("0.26 ", ""), ":4: cells in this row: 2"),
        (PLAIN.replace("4.5", "1e5000000"), ":7: column 1: 1e5000000 is past the limits"),
        ("a,b,c\n1,5,2,5,0\n3,5,4,5,1\n", ":1: names in the header: 3"),
        ("950;0\n1.250;1\n", ":2: column 1: “1.250” could be 1.250 or 1250"),
        (PLAIN.replace("0.26", "#DIV/0!"), ":4: column 1: “#DIV/0!”"),
        ("x1,x2,class\n0,0,\n0,1,\n1,0,\n", ":2: column class: it is empty in every row"),
        ("10,200\n20,30\n8,150\n26,30\n", "do not look like classes"),
        ("just some words\n", "no table of numbers"),
        ("", "no table of numbers"),
        ("1,2\n\0\0", "not a text file"),
        ("x1 x2\n0.5 1.5\n2.5 3.5\n", "no targets"),
        ("0.5 1.5\n2.5 3.5\n1.5 0.25\n", "do not look like classes"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_unusable_or_ambiguous_is_named(cli, text, message):
    write("d.csv", text)
    err = cli("run", "d.csv", status=2)[1]
    assert err.startswith("d.csv") and message in err


def test_guesses_are_reported_and_can_be_overruled(cli):
    write("d.csv", "A title\n" + table("{n};1;{a};{b};{c}", "n;x0;a;b;d\n"))
    out = cli("check", "d.csv")[0]
    for said in (
        "semicolon",
        "Target column: 5 (d)",
        "summaries: 1.",
        "1 (n) only numbers",
        "2 (x0) is a constant",
        "0 (4), 1 (4)",
    ):
        assert said in out
    assert "only numbers the patterns" in cli("run", "d.csv", "--trace", "none")[1]
    assert document("d.csv", data__keep="1", data__ignore="a").problem.names == ("n", "b")
    assert document("d.csv", bias="none").problem.names == ("x0", "a", "b")
    assert_is_the_table(write("s.yaml", "data: {file: d.csv, target: d, ignore: [1, x0]}"))


def test_a_gate_is_not_mistaken_for_anything_else():
    for text in (
        "0 0 0\n0 1 0\n1 0 0\n1 1 1\n",
        "0,0,1\n0,1,0\n1,0,0\n1,1,0\n",
        "1 0 0 0\n2 0 1 1\n3 1 0 1\n4 1 1 1\n",
    ):
        patterns = document(write("g.dat", text)).scenario.patterns
        assert patterns.rows == [(0, 0), (0, 1), (1, 0), (1, 1)]


def test_control_and_new_inputs_follow_the_training_file(cli):
    write("train.csv", "id,clase,a,b\n1,no,0,0\n2,si,0,1\n3,si,1,0\n4,si,1,1\n")
    write("test.csv", "9,NO,0,0\n7,no,1,1\n")
    write("new.csv", "b;a\n0;0\n1;0,5\n")
    out = cli(
        "run", "train.csv", "--control", "test.csv", "--classify", "new.csv", "--format", "json"
    )[0]
    result = json.loads(out)
    assert (result["control"], result["classified"]) == ({"patterns": 2, "wrong": 1}, ["no", "si"])
    assert result["scores"]["control"] == {
        "accuracy": 0.5,
        "confusion": {"no": {"no": 1, "si": 1}, "si": {"no": 0, "si": 0}},
        "failed": [2],
    }
    write("three.csv", "0.5 2.5 7.5 1.5 8.5 9.5\n")
    assert re.match(
        "three.csv: it is not clear which", cli("run", "or", "--classify", "three.csv", status=2)[1]
    )


@pytest.mark.parametrize(
    ("text", "names", "labels"),
    [
        ("x1,x2,y,peso\n0,0,0,1.5\n0,1,1,2.5\n1,0,1,0.3\n1,1,1,4\n", "x1 x2 peso", [0, 1, 1, 1]),
        ("N,P,label\n90,42,a\n85,58,a\n20,60,b\n25,70,b\n", "N P", list("aabb")),
        ("x1,d1,d2\n0.1,0,0\n0.2,0,1\n1.4,1,1\n", "x1", [(0, 0), (0, 1), (1, 1)]),
        ("0,1,2\n0,0,0\n0,1,1\n1,0,1\n1,1,1\n", "x1 x2", [0, 1, 1, 1]),
        (",0,1,2\n0,0,0,0\n1,0,1,1\n2,1,0,1\n3,1,1,1\n", "x1 x2", [0, 1, 1, 1]),
    ],
)
def test_columns_whose_names_mislead(text, names, labels):
    scenario = document(write("d.csv", text)).scenario
    assert (scenario.input_names, list(scenario.patterns.labels)) == (tuple(names.split()), labels)


def test_quantities_in_mixed_units_are_not_patterns_names(cli):
    write("d.csv", "peso;alto;clase\n70 kg;1,7;1\n176 lb;1,8;1\n55 kg;1,5;0\n60 kg;1,6;0\n")
    assert "“70 kg” is not a number" in cli("run", "d.csv", status=2)[1]


def test_new_inputs_are_not_matched_by_place_against_the_evidence(cli):
    write("d.csv", "largo,ancho,y\n0,0,0\n0,1,0\n1,0,1\n1,1,1\n")
    write("numbered.csv", "1,0,0\n2,0,1\n3,1,0\n4,1,1\n")
    out, err = cli("run", "d.csv", "--classify", "numbered.csv", "--format", "json")
    assert json.loads(out)["classified"] == [0, 0, 1, 1] and "Input columns: 2, 3" in err
    write("renamed.csv", "ancho,longitud\n0,1\n")
    assert "those names" in cli("run", "d.csv", "--classify", "renamed.csv", status=2)[1]


@pytest.mark.parametrize(
    ("rows", "classes"),
    [
        ("21 0 0\n22 5 5\n23 0 1\n", [0, 1, 0]),
        ("0 0\n5 5\n", [0, 1]),
        ("5 5 1\n0 0 0\n", [1, 0]),
        ("7 0 0 0\n3 5 5 1\n", [0, 1]),
        ("21 5 5\n", None),
    ],
)
def test_new_inputs_with_or_without_their_numbers_and_classes(cli, rows, classes):
    write(
        "d.txt",
        "".join(f"{n + 1} {5 * (n % 2)} {n % 2 * 4 + n % 3 // 2} {n % 2}\n" for n in range(20)),
    )
    write("new.txt", rows)
    out, err = cli(
        "run", "d.txt", "--classify", "new.txt", "--format", "json", status=0 if classes else 2
    )
    assert json.loads(out)["classified"] == classes if classes else "not clear which" in err


def test_a_control_file_may_have_its_class_elsewhere(cli):
    write("d.csv", "a,b,clase\n0,0,no\n3,3,si\n")
    write("c.csv", "si,3,3\nno,0,0\n")
    assert (
        json.loads(cli("run", "d.csv", "--control", "c.csv", "--format", "json")[0])["control"][
            "wrong"
        ]
        == 0
    )
