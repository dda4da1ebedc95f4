"""From a roster to Moodle and back. Everyone here is made up."""

import csv
import io
import json
import os
import shutil
import stat
import zipfile
from fractions import Fraction
from pathlib import Path

import pytest

from helpers import write
from perceptron_tui.engine import limits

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
    ids = json.loads(Path("out/students.json").read_text())["students"]
    return [Path(f"out/keys/{own}.csv").read_text() for own in ids]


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
    assert book[50]["score"] < book[52]["score"] < book[1]["score"] < book[0]["score"] == 1

    (headings, *before), (returned, *after) = read(fresh), read("back/moodle/grades.csv")
    assert returned == headings
    for n, (old, new) in enumerate(zip(before, after, strict=True)):
        assert (new[0], new[9]) == (old[0], old[9])
        assert not any(cell.startswith(("=", "+", "@")) for cell in new)
        if n in (51, 53, 54, 55, 60):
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
    assert set(letters) == set(range(100, 160)) - {151, 153}
    assert all(names[number - 100] in text for number, text in letters.items())
    assert "another student" in letters[150] and "Prueba" not in letters[150]
    assert [stat.S_IMODE(p.stat().st_mode) for p in Path("back").glob("*.txt")] == [0o600] * 60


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
    write(path, path.read_text().replace("Maximum grade", "Scale"))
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
    shutil.copytree(FORMAT_1, "out")
    key = {path.stem: path.read_text() for path in Path("out/keys").glob("*.csv")}
    files = {
        "ana-prueba.csv": key["ana-prueba"],
        "ana-prueba-2.csv": slipped(key["ana-prueba-2"]),
        f"{folder('Иван Пример', 5)}/student.csv": key["student-2"],
    }
    assert statuses(cli, files) == ["correct", "wrong", "missing", "correct"]
