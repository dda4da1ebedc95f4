"""Workbooks that are damaged, far too large, or hold something other than what they seem to."""

import json
import re
import zipfile
from pathlib import Path
from time import perf_counter

import openpyxl
import pytest

from helpers import LECTURE, write

AND = [["x1", "x2", "class"], [0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 1]]
SHEET = "xl/worksheets/sheet1.xml"
HEADINGS = "step epoch x1 x2 target w0 w1 w2 net output error w0' w1' w2'"
TABLE = [HEADINGS.split(), *([float(cell) for cell in row] for row in LECTURE)]


def book(rows=AND, path="d.xlsx", **cells):
    made = openpyxl.Workbook()
    for row in rows:
        made.active.append(row)
    for name, value in cells.items():
        made.active[name] = value
    made.save(path)
    return Path(path)


def rewritten(path, pattern, new):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts[SHEET], count = re.subn(pattern, new, parts[SHEET])
    assert count
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return path


def ods(last):
    number = '<table:table-cell office:value-type="float" office:value="{}"/>'.format
    rows = "".join(
        f"<table:table-row>{number(a)}{last}{number(c)}</table:table-row>" for a, _, c in AND[1:]
    )
    with zipfile.ZipFile("d.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            '<office:document-content><office:body><office:spreadsheet><table:table table:name="a">'
            f"{rows}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return "d.ods"


def damaged(path):
    data = bytearray(book(path=path).read_bytes())
    start = data.index(SHEET.encode()) + len(SHEET)
    data[start : start + 40] = b"\xff" * 40
    path.write_bytes(data)


def encrypted(path):
    data = bytearray(book(path=path).read_bytes())
    for found in re.finditer(b"PK\x01\x02", bytes(data)):
        data[found.start() + 8] |= 1
    path.write_bytes(data)


def far_corner(path):
    book([], path, XFD1048576=1)


def false_dimension(path):
    rewritten(book(path=path, XFD1048576=1), rb"A1:XFD1048576", b"A1:C5")


def huge_cell(path):
    write(path, 'a,b\n1,2\n3,"' + "\n".join(["x" * 60_000] * 3) + '"\n')


@pytest.mark.parametrize(
    ("make", "suffix", "said"),
    [
        (damaged, ".xlsx", "cannot be read"),
        (encrypted, ".xlsx", "cannot be read"),
        (far_corner, ".xlsx", "far from the table"),
        (false_dimension, ".xlsx", "far from the table"),
        (huge_cell, ".csv", ".csv:3: this row is longer"),
    ],
)
def test_a_bad_file_is_one_row_of_the_gradebook_and_an_error_elsewhere(cli, make, suffix, said):
    cli("exercise", "--students", 2, "--seed", 1, "-o", "out")
    write("in/student-002.csv", Path("out/keys/student-002.csv").read_text())
    make(path := Path("in/student-001" + suffix))
    bad, good = json.loads(cli("mark", "out", "in", "--format", "json", status=1)[0])
    assert (bad["status"], good["status"]) == ("unreadable", "correct") and said in bad["cause"]
    for command in (["check"], ["mark", "or"], ["exercise", "-o", "b", "--names"]):
        assert said in cli(*command, path, status=2)[1]


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        ({f"B{n}": "#REF!" for n in range(2, 6)}, ":2: column 2 (x2): “#REF!” is a spreadsheet"),
        ({f"C{n}": "#REF!" for n in range(2, 6)}, ":2: column 3 (class): “#REF!”"),
        ({f"{c}2": "#N/A" for c in "ABC"}, ":2: column 1 (x1): “#N/A”"),
        ({f"{c}3": "#N/A" for c in "ABC"}, ":3: column 1 (x1): “#N/A”"),
        ({f"{c}5": "#N/A" for c in "ABC"}, ":5: column 1 (x1): “#N/A”"),
        ({"C2": "a", "C3": "a", "C4": "#NAME?", "C5": "b"}, ":4: column 3 (class): “#NAME?”"),
        ({f"B{n}": f"=1-A{n}" for n in range(2, 6)}, ":2: column 2 (x2): this formula has not"),
        ({f"{c}5": f"={c}4" for c in "ABC"}, ":5: column 1 (x1): this formula has not"),
    ],
)
def test_errors_and_formulas_without_a_value_are_refused(cli, cells, said):
    assert said in cli("check", book(**cells), status=2)[1]


def test_a_row_of_errors_is_refused_in_text_too(cli):
    path = write("d.csv", "a;b;c\n0;0;0\n1;1;1\n#N/D;#N/D;#N/D\n")
    assert ":4: column 1 (a): “#N/D”" in cli("check", path, status=2)[1]


def test_a_column_of_errors_can_be_left_out(cli):
    assert "4 patterns, 1 input" in cli("check", book(B2="#REF!", B3="=A3"), "--ignore", "x2")[0]


def test_formulas_are_read_by_their_values_unless_all_are_a_stand_in_zero(cli):
    path = book(**{f"B{n}": f"=A{n}" for n in range(2, 6)})
    rewritten(path, rb"<v ?/>|<v></v>", b"<v>0</v>")
    assert "this formula has not" in cli("check", path, status=2)[1]
    rewritten(path, rb"A5</f><v>0", b"A5</f><v>1")
    assert "4 patterns, 2 inputs" in cli("check", path)[0]


def test_a_formula_that_gives_empty_text_is_a_blank(cli):
    path = rewritten(book(A6='=""'), rb'<c r="A6">', b'<c r="A6" t="str">')
    assert "4 patterns, 2 inputs" in cli("check", path)[0]


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ('<table:table-cell table:formula="of:=[.A1]"/>', "this formula has not"),
        (
            '<table:table-cell table:formula="of:=1/0" office:value-type="string" '
            'office:string-value="" calcext:value-type="error"><text:p>#DIV/0!</text:p>'
            "</table:table-cell>",
            "“#DIV/0!”",
        ),
    ],
)
def test_the_same_in_an_open_document(cli, cell, said):
    assert f":1: column 2: {said}" in cli("check", ods(cell), status=2)[1]


def test_a_column_with_only_a_name_is_mentioned(cli):
    assert "Left out for being empty: x2" in cli("run", book(B2=None, B3=None, B4=None, B5=None))[1]


def test_a_hidden_sheet_is_read_only_by_name(cli):
    made = openpyxl.load_workbook(book(TABLE))
    made.active.title, made.active.sheet_state = "old", "hidden"
    made.active = shown = made.create_sheet("new")
    for row in TABLE[:5]:
        shown.append(row)
    made.save("d.xlsx")
    assert "4 patterns" in cli("check", "d.xlsx")[0]
    assert "12 patterns" in cli("check", "d.xlsx", "--set", "data.sheet=old")[0]
    assert json.loads(cli("mark", "or", "d.xlsx", "--format", "json", status=1)[0])["rows"] == 4


def test_errors_in_a_students_table(cli):
    assert "#REF!" in cli("mark", "or", book(TABLE, M3="#REF!"), status=1)[0]
    assert ":3: column w1': this formula" in cli("mark", "or", book(TABLE, M3="=G3"), status=2)[1]
    assert "all 12 rows" in cli("mark", "or", book([*TABLE, [13, 4, *["#N/A"] * 12]]))[0]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_table_filled_far_down_is_marked_quickly(cli, suffix):
    rows = [row[2:] for row in TABLE]
    if suffix == ".csv":
        path = write("d.csv", "\n".join(",".join(map(str, r)) for r in rows + rows[-4:] * 12_500))
    else:
        path = rewritten(book(rows), rb' r="\w+"', b"")
        rewritten(path, rb"(?:<row>(?:(?!<row>).)*){4}(?=</sheetData)", lambda m: m[0] * 12_500)
    began = perf_counter()
    assert "Correct" in cli("mark", "or", path)[0]
    assert perf_counter() - began < 3
