"""From a roster to Moodle and back. Everyone here is made up."""

import csv
import html
import io
import json
import os
import stat
import zipfile
from fractions import Fraction
from pathlib import Path

import pytest

from helpers import copy_folder, write
from perceptron_tui.engine import limits
from perceptron_tui.files.roster import read_roster
from perceptron_tui.files.worksheet import read_worksheet

ENGLISH = (
    "Identifier,Full name,Email address,Status,Grade,Maximum grade,Grade can be changed,"
    "Last modified (submission),Online text,Last modified (grade),Feedback comments"
)
SPANISH = (
    "Identificador,Nombre completo,Dirección de correo,Estado,Calificación,Calificación máxima,"
    "La calificación puede ser cambiada,Última modificación (entrega),Texto en línea,"
    "Última modificación (calificación),Comentarios de retroalimentación"
)
SITES = {
    "en": (ENGLISH, "Participant ", "100.00", "Yes"),
    "es": (SPANISH, "Participante", "10,00", "Sí"),
    "es_mx": (SPANISH.replace("máxima", "Máxima"), "Participante ", "10.00", "Sí"),
}
AWKWARD = [
    "Ana Prueba", "Ana Prueba", "李测试", "王测试", "Иван Пример", "Пётр Пример", "مثال تجريبي",
    "=Fórmula Falsa", "O'Ejemplo, Ñandú", "Ana Prueba Larga", "Guion_Bajo Ficticio",
]  # fmt: skip
FORMAT_1 = Path(__file__).parent / "format1"


def worksheet(names, site="en", first=100, change=lambda rows: None):
    headings, prefix, most, yes = SITES[site]
    rows = [
        [f"{prefix}{n}", name, f"{n - first}@example.org", "", "", most, yes, "-", "=1\n2", "-", ""]
        for n, name in enumerate(names, first)
    ]
    change(rows)
    text = io.StringIO()
    csv.writer(text).writerows([headings.split(","), *rows])
    return write("worksheet.csv", "\ufeff" + text.getvalue())


def read(path):
    return list(csv.reader(io.StringIO(Path(path).read_text("utf-8-sig"))))


def keys(cli, roster):
    cli("exercise", "--names", roster, "--seed", 1, "-o", "out")
    ids = json.loads(Path("out/students.json").read_text("utf-8"))["students"]
    return [Path(f"out/keys/{own}.csv").read_text("utf-8") for own in ids]


def zipped(files):
    with zipfile.ZipFile("in.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return "in.zip"


def folder(name, number):
    return f"{name.replace('_', ' ')}_{number}_assignsubmission_file"


def marked(cli, submissions, *options):
    return json.loads(cli("mark", "out", submissions, "--format", "json", *options, status=1)[0])


def statuses(cli, files):
    return [row["status"] for row in marked(cli, zipped(files))]


def slipped(key):
    """The last weight of the last row is off by 7."""
    start, _, last = key.rstrip().rpartition(",")
    return f"{start},{float(Fraction(last) + 7)}\n"


def test_sixty_students_from_the_worksheet_and_back(cli):
    names = AWKWARD + [f"Ficticio Número{n}" for n in range(60 - len(AWKWARD))]
    tables = keys(cli, worksheet(names, "es"))
    work = dict(enumerate(tables)) | {n: slipped(tables[n]) for n in range(1, 50, 4)}
    work |= {50: tables[0], 51: "\0", 52: "\n".join(tables[52].splitlines()[:7])}
    del work[53]
    styles = ("/ana-prueba-100.csv", "_/tabla.csv", "_student.csv")
    files = {folder(names[n], 100 + n) + styles[n % 3]: text for n, text in work.items()}

    def since(rows):
        rows[54][6], rows[55][4], rows[55][9] = "No", "3,00", "lunes, 4 de enero de 2027, 10:00"

    fresh = worksheet([*names, "Tardía Inventada"], "es", change=since)
    book = marked(cli, zipped(files), "--worksheet", fresh, "--feedback", "back")
    wanted = ["wrong" if n % 4 == 1 else "correct" for n in range(50)]
    wanted += ["wrong", "unreadable", "unfinished", "missing", *["correct"] * 6]
    assert [row["status"] for row in book] == wanted
    assert [n for n, row in enumerate(book) if "(ana-prueba-100)" in row["cause"]] == [50]
    assert list(book[0])[11:] == ["score", *SPANISH.split(",")]
    assert (
        book[50]["score"] is None and book[52]["score"] < book[1]["score"] < book[0]["score"] == 1
    )

    (headings, *before), (returned, *after) = read(fresh), read("back/moodle/grades.csv")
    assert returned == headings
    for n, (old, new) in enumerate(zip(before, after, strict=True)):
        assert (new[0], new[9]) == (old[0], old[9])
        assert new[:4] + new[5:9] == old[:4] + old[5:9]
        if n in (50, 51, 53, 54, 55, 60):
            assert (new[4], new[10]) == (old[4], "")
        else:
            assert "." not in new[4] and new[10]
            assert float(new[4].replace(",", ".")) == pytest.approx(
                10 * book[n]["score"], abs=0.006
            )

    with zipfile.ZipFile("back/moodle/feedback.zip") as archive:
        letters = {int(own.split("_")[1]): archive.read(own).decode() for own in archive.namelist()}
        assert {own.split("_", 2)[2] for own in archive.namelist()} == {
            "assignsubmission_file_feedback.txt"
        }
    assert set(letters) == set(range(100, 160)) - {150, 151, 153, 154, 155}
    assert all(names[number - 100] in text for number, text in letters.items())
    copied = next(Path("back").glob("*_150_*")).read_text("utf-8")
    assert "another student" in copied and "Prueba" not in copied
    modes = [stat.S_IMODE(path.stat().st_mode) for path in Path("back").glob("*.txt")]
    assert len(modes) == 60
    if os.name == "posix":  # Windows has no permission bits.
        assert set(modes) == {0o600}


@pytest.mark.parametrize(("site", "full"), [("en", "100.00"), ("es_mx", "10.00")])
def test_a_plain_list_is_joined_to_a_worksheet_by_name(cli, site, full):
    names = ["Ana Prueba", "Beto Falso", "Beto Falso"]
    tables = keys(cli, write("names.csv", "Apellidos;Nombre\nPrueba;Ana\nFalso;Beto\nFalso;Beto"))
    files = {f"{folder(names[n], 100 + n)}/t.csv": tables[n] for n in range(3)}
    book = marked(cli, zipped(files), "--worksheet", worksheet(names, site), "--feedback", "back")
    assert [row["status"] for row in book] == ["correct", *["ambiguous"] * 4]
    assert [row[4] for row in read("back/moodle/grades.csv")[1:]] == [full, "", ""]


def test_a_scale_is_refused(cli):
    keys(cli, path := worksheet(["Ana Prueba"]))
    write(path, path.read_text("utf-8").replace("Maximum grade", "Scale"))
    said = cli("mark", "out", zipped({}), "--worksheet", path, "--feedback", "back", status=2)[1]
    assert "scale" in said and not Path("back").exists()


def test_numbers_come_first_unless_they_are_something_else_s(cli):
    ana, beto, _ = keys(cli, worksheet(["Ana Prueba", "Beto Falso", "Ceci Nadie"]))
    renamed = {f"{folder('Participant', 100)}/t.csv": ana, f"{folder('B. F.', 101)}/t.csv": beto}
    assert statuses(cli, renamed) == ["correct", "correct", "missing"]
    namesake = renamed | {f"{folder('Ceci Nadie', 999)}/t.csv": ana}
    assert statuses(cli, namesake)[2:] == ["ambiguous", "ambiguous"]
    assert "correct" not in statuses(cli, {f"{folder('Group A', 100)}/ana-prueba.csv": ana})
    assert statuses(cli, {f"{folder('Stranger', 7)}/ana-prueba.csv": ana})[::3] == [
        "missing",
        "unknown",
    ]
    next_week = zipped({f"{folder('Ana Prueba', 700)}/t.csv": ana})
    assert marked(cli, next_week)[0]["status"] == "ambiguous"
    fresh = worksheet(["Ana Prueba", "Beto Falso"], first=700)
    book = marked(cli, next_week, "--worksheet", fresh, "--feedback", "back")
    assert book[0]["status"] == "correct"


def test_once_a_number_has_proved_stale_no_number_alone_gives_a_file_an_owner(cli):
    ana, beto, ceci, _ = keys(
        cli, worksheet(["Ana Prueba", "Beto Falso", "Ceci Nadie", "Dora Nula"])
    )
    files = {
        f"{folder('Ana Prueba', 100)}/t.csv": ana,
        f"{folder('Dora Nula', 102)}/t.csv": ceci,
        f"{folder('B. F.', 101)}/t.csv": beto,
    }
    assert statuses(cli, files)[:2] == ["correct", "ambiguous"]


def filled(cli, text, work):
    """The worksheet that goes back, when these participants hand in these tables."""
    Path("w.csv").write_bytes(text.encode())
    files = {f"{folder('Participant', number)}/t.csv": table for number, table in work.items()}
    cli("mark", "out", zipped(files), "--worksheet", "w.csv", "--feedback", "back", status=1)
    return Path("back/moodle/grades.csv").read_bytes().decode()


@pytest.mark.parametrize(
    "online_text",
    [
        "C:\\",
        '"a \\"" b, c"',
        '"as old PHP writes \\"this\\", undoubled"',
        '"two\r\nlines"',
        "=1+1",
    ],
)
def test_cells_that_are_not_ours_go_back_byte_for_byte(cli, online_text):
    ana, beto, _ = keys(cli, worksheet(["Ana Prueba", "Beto Falso", "Ceci Nadie"]))
    date = '"Monday, 4 January 2027, 9:05 PM"'
    row = '"Participant {}","{}",x@example.org,,{},10.00,Yes,-,{},' + date + ",{}\n"
    comment = '"- see step 3; +1 for neatness"'

    def text(first, second):
        return (
            f"\ufeff{ENGLISH}\r\n"
            + row.format(100, "Ana Prueba", first, online_text, comment)
            + row.format(101, "Beto Falso", second, online_text, comment)
            + row.format(102, "Ceci Nadie", "", online_text, "")
        )

    # A slip that is repeated costs a tenth.
    lines = [line.split(",") for line in beto.splitlines()]
    for line in lines[-3:]:
        line[9] = str(Fraction(line[9]) * 2)
    back = filled(cli, text("", ""), {100: ana, 101: "\n".join(map(",".join, lines))})
    assert back == text('"10.00"', '"9.00"')


@pytest.mark.parametrize(("score", "grade"), [(0.9167, "9,17"), (0.8333, "8,33"), (0.0625, "0,63")])
def test_a_grade_is_rounded_to_the_nearest(score, grade):
    sheet = read_worksheet(worksheet(["Ana Prueba"], "es"))
    assert sheet.graded(sheet.roster.rows[0], score, "")[sheet.grade] == grade


@pytest.mark.parametrize(
    ("date", "importable"),
    [
        ("lunes, 4 de enero de 2027, 10:00", "2027-01-04 10:00"),
        ("miércoles, 15 de septiembre de 2027, 9:05", "2027-09-15 09:05"),
        ("sábado, 4 de diciembre de 2027, 12:30 a. m.", "2027-12-04 00:30"),
        ("martes, 3 de agosto de 2027, 01:15 p.\u00a0m.", "2027-08-03 13:15"),
        ("Monday, 4 de January de 2027, 10:00", "2027-01-04 10:00"),
        ("Monday, January 4, 2027, 1:00\u202fPM", "2027-01-04 13:00"),
        ("Monday, 4 January 2027, 10:00 AM", "Monday, 4 January 2027, 10:00 AM"),
        ("-", "-"),
        ("dilluns, 4 de gener 2027, 10:00", None),
    ],
)
def test_a_graded_row_gets_a_date_that_moodle_can_read(cli, date, importable):
    def dated(rows):
        rows[0][9] = rows[1][9] = date

    path = worksheet(["Ana Prueba", "Beto Falso"], "es", change=dated)
    ana, _ = keys(cli, path)
    files = zipped({f"{folder('Ana Prueba', 100)}/t.csv": ana})
    said = cli("mark", "out", files, "--feedback", "back", status=1)[1]
    graded, other = read("back/moodle/grades.csv")[1:]
    assert (graded[4], graded[9]) == (("10,00", importable) if importable else ("", date))
    assert other[9] == date and ("1 new grade" in said) == bool(importable)


@pytest.mark.parametrize("language", ["en", "es"])
def test_feedback_opens_with_the_comment_and_has_no_flags(cli, language):
    names = ["Ana Prueba", "Beto Falso", "Ceci Nadie", "Dora Nula"]
    cli("exercise", "--names", worksheet(names), "--with-tie", "--seed", 1, "-o", "out")
    sheets = sorted(Path("out/sheets").glob("*.yaml"))
    options = [["--tie", "low"], ["--rate", 2], [], []]
    tables = [
        cli("run", *pair, "--format", "csv")[0]
        for pair in ([s, *o] for s, o in zip(sheets, options, strict=True))
    ]
    tables[2] = "\n".join(
        ",".join(cells[:9] + cells[10:]) for cells in csv.reader(tables[2].splitlines())
    )
    tables[3] = "1,2\n3,4"
    files = {f"{folder(name, 100 + n)}/t.csv": tables[n] for n, name in enumerate(names)}
    book = marked(cli, zipped(files), "--feedback", "back", "--lang", language)
    rows = read("back/moodle/grades.csv")[1:]
    letters = [
        " ".join(path.read_text("utf-8").split()) for path in sorted(Path("back").glob("*.txt"))
    ]
    for letter, row, entry in list(zip(letters, rows, book, strict=True))[:3]:
        assert html.unescape(row[10]) in letter and f"{entry['score'] * 100:.3g}%" in letter
    assert not any("--" in letter for letter in letters)
    assert (book[2]["score"], book[3]["score"], rows[3][4]) == (0.8333, None, "")
    assert {"en": "no column for net", "es": "falta la columna neta"}[language] in letters[2]


@pytest.mark.parametrize(
    "text",
    [
        "```\nAna Prueba\nBeto Falso\n```\n",
        "```text\nStudent\nAna Prueba\nBeto Falso\n```",
        "# Group 3\n\n- Ana Prueba\n- Beto Falso\n",
        "1. Ana Prueba\n2. Beto Falso\n",
        "| Name | Group |\n|---|---|\n| Ana Prueba | 3 |\n| Beto Falso | 3 |\n",
        "Group 3\n\nName\nAna Prueba\nBeto Falso\n",
    ],
)
def test_a_list_of_names_as_people_paste_it(text):
    assert read_roster(write("names.txt", text)).names == ["Ana Prueba", "Beto Falso"]


@pytest.mark.parametrize("name", ["names.txt", "names.csv"])
def test_names_above_a_heading_are_not_lost_in_silence(cli, name):
    write(name, "Ana Prueba\nBeto Falso\nStudent\nCeci Nadie\n")
    said = cli("exercise", "--names", name, "-o", "out", status=2)[1]
    assert said.startswith(f"{name}:3:") and "Ana Prueba" in said


def test_a_file_that_names_two_students_is_nobody_s(cli):
    ana, _, li, _ = keys(cli, write("names.txt", "Ana Prueba\nBeto Falso\n李测试\n王测试"))
    for name in ("Ana Prueba y Beto Falso.csv", "Beto Falso/ana-prueba.csv"):
        found = statuses(cli, {name: ana, "李测试.csv": li})
        assert found == ["ambiguous", "ambiguous", "correct", "missing", "ambiguous"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_names_in_a_zip_that_does_not_say_its_encoding(cli, encoding):
    key, _ = keys(cli, write("names.txt", "Iñigo Ejemplo\nBeto Falso"))
    name = "Iñigo Ejemplo.csv".encode(encoding)
    path = Path(zipped({"x" * len(name): key}))
    path.write_bytes(path.read_bytes().replace(b"x" * len(name), name))
    assert marked(cli, path)[0]["file"] == "Iñigo Ejemplo.csv"


def test_a_zip_is_held_to_its_limits_and_its_place(cli, monkeypatch):
    key, *_ = keys(cli, write("names.txt", "Ana\nBeto\nCeci"))
    files = {"../ana.csv": key, "beto.csv": "0" * 2**21, "ceci.zip": "PK"}
    book = marked(cli, zipped(files))
    assert [row["status"] for row in book] == ["correct", "unreadable", "unreadable"]
    assert "200 times" in book[1]["cause"] and "not opened" in book[2]["cause"]
    assert not Path("../ana.csv").exists() and not Path("ana.csv").exists()
    monkeypatch.setattr(limits, "ZIP_FILES", 2)
    assert "up to 2 files" in cli("mark", "out", "in.zip", status=2)[1]
    assert "nor a zip" in cli("mark", "out", write("bad.zip", "PK"), status=2)[1]


@pytest.mark.parametrize(("name", "other"), [("Ana", "missing"), ("Group B", "unreadable")])
def test_an_unreadable_folder_is_not_nothing(cli, monkeypatch, name, other):
    write(f"in/{name}/t.csv", keys(cli, write("names.txt", "Ana\nBeto"))[0])
    scandir = os.scandir

    def refusing(path):  # Permissions would not stop root.
        if str(path).endswith(name):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    assert [row["status"] for row in marked(cli, "in")][:2] == ["unreadable", other]


def test_a_folder_of_format_1_is_still_marked(cli):
    copy_folder(FORMAT_1, "out")
    key = {path.stem: path.read_text("utf-8") for path in Path("out/keys").glob("*.csv")}
    files = {
        "ana-prueba.csv": key["ana-prueba"],
        "ana-prueba-2.csv": slipped(key["ana-prueba-2"]),
        f"{folder('Иван Пример', 5)}/student.csv": key["student-2"],
    }
    assert statuses(cli, files) == ["correct", "wrong", "missing", "correct"]
