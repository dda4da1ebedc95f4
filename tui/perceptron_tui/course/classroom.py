"""A class's folder of exercises: writing it, and marking what comes back."""

import json
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import permutations
from pathlib import Path

from perceptron_tui.course.exercises import Brief, make_exercises
from perceptron_tui.course.mark_report import cause
from perceptron_tui.course.marking import Mark, mark
from perceptron_tui.course.submission import read_submission
from perceptron_tui.engine import limits
from perceptron_tui.engine.analysis.result import conclude
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.faults import Fault, Progress, unwatched
from perceptron_tui.engine.problem import prepare
from perceptron_tui.engine.run import Run
from perceptron_tui.files.datasets.grid import WORKBOOKS, read_grid
from perceptron_tui.files.datasets.headings import folded
from perceptron_tui.files.disk import blamed, read_text
from perceptron_tui.files.drafts import require_empty, write_private_folder
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.files.scenario.writing import scenario_text
from perceptron_tui.text.blocks import Block, Heading, Paragraph, Table
from perceptron_tui.text.characters import clean, to_ascii
from perceptron_tui.text.export.data_formats import as_csv
from perceptron_tui.text.export.handouts import SUFFIXES, export, set_as, statement
from perceptron_tui.text.report import title_block
from perceptron_tui.text.tables.listing import group_starts
from perceptron_tui.text.words import Words
from perceptron_tui.text.working.columns import GIVEN, columns
from perceptron_tui.text.working.formulas import Formulas

MAX_STUDENTS = 5000
ROSTER = "students.json"
SEED = "keys/seed.txt"
GRADEBOOK = (
    "student",
    "name",
    "status",
    "step",
    "column",
    "slips",
    "carried",
    "rows",
    "steps",
    "cause",
    "file",
)
_NAME_HEADING = re.compile(
    "(first|last|full|sur)?name|nombres?(completo|yapellidos)?|apellidos?(s|ynombre)?|students?|alumn[oa]s?|estudiantes?"
)


def read_names(path: Path) -> list[str]:
    """A name a line; or a table, from its columns headed name, surname, nombre or apellidos."""
    if path.suffix.lower() in (".csv", ".tsv", *WORKBOOKS):
        rows = [
            cells
            for _, cells in read_grid(path, "comma" if path.suffix.lower() == ".csv" else None).rows
        ]
        rows = [re.split("[;\t]", row[0]) if len(row) == 1 else row for row in rows]
    else:
        rows = [
            [line] for line in read_text(path, limits.SCENARIO_BYTES).split("\n") if line.strip()
        ]
    for n, row in enumerate(rows[:10]):
        if named := [i for i, cell in enumerate(row) if _NAME_HEADING.fullmatch(folded(cell))]:
            rows = [[cells[i] for i in named if i < len(cells)] for cells in rows[n + 1 :]]
            break
    names = [" ".join(clean(" ".join(row)).split())[: limits.NAME] for row in rows]
    if not any(names):
        raise Fault("no_names").at(path)
    return list(filter(None, names))


def _slug(text: str) -> str:
    return re.sub("[^a-z0-9]+", "-", to_ascii(text).lower())[:60].strip("-")


def _ids(names: list[str]) -> dict[str, str]:
    """File names of letters, digits and hyphens only, so that no name can become a path."""
    ids: dict[str, str] = {}
    for name in names:
        stem = own = _slug(name) or "student"
        copy = 1
        while own in ids:
            copy += 1
            own = f"{stem}-{copy}"
        ids[own] = name
    return ids


def _blank_rows(run: Run) -> list[list[Value | str | None]]:
    """Rows for every epoch allowed, so that their number does not tell when the run ends."""
    problem = run.problem
    full = Run(
        prepare(
            replace(
                problem.scenario,
                stop="limit",
                rate=0,
                order="cyclic" if problem.schedule.restart else problem.scenario.order,
            )
        )
    )
    # When a mistake restarts the epoch, which pattern comes next is part of the answer.
    given = [
        c.kind == "step" or (c.group <= GIVEN and not problem.schedule.restart)
        for c in columns(problem)
    ]
    return [
        [
            column.value(step) if known else ""
            for column, known in zip(columns(problem), given, strict=True)
        ]
        for step in full.steps(full.finish().steps)
    ]


def _sheet(run: Run, words: Words, own: str) -> Iterator[Block]:
    formulas, table = Formulas(run.problem, words), columns(run.problem)
    yield title_block(formulas)
    yield Paragraph(words("exercise.task", file=f"{own}.csv"))
    if run.problem.learner.smooth:
        yield Paragraph(words("exercise.decimals", places=formulas.digits.places))
    yield from statement(formulas)
    yield Heading(words("handout.table"))
    rows = (
        [
            "" if cell is None or isinstance(cell, str) else formulas.digits.full(cell)
            for cell in row
        ]
        for row in _blank_rows(run)
    )
    yield Table(
        [column.heading(formulas) for column in table],
        rows,
        groups=group_starts([c.group for c in table]),
    )


def write_exercises(
    folder: Path,
    brief: Brief,
    names: list[str],
    words: Words,
    format: str,
    progress: Progress = unwatched,
) -> None:
    if len(names) > MAX_STUDENTS:
        raise Fault("student_count", limit=MAX_STUDENTS)
    require_empty(folder)
    ids, suffix = _ids(names), SUFFIXES[format]
    files = {SEED: f"{brief.seed}\n"}
    for n, (own, (settings, run)) in enumerate(
        zip(ids, make_exercises(brief, list(ids)), strict=True)
    ):
        progress(n / len(ids))
        title = {"": words("exercise.title", name=ids[own])}
        run = Run(prepare(replace(run.problem.scenario, title=title)))
        result = conclude(run)
        files |= {
            f"sheets/{own}{suffix}": "".join(set_as(format, _sheet(run, words, own))),
            f"sheets/{own}.csv": "".join(
                as_csv([[c.key for c in columns(run.problem)], *_blank_rows(run)])
            ),
            f"sheets/{own}.yaml": scenario_text(settings | {"title": title}),
            f"keys/{own}{suffix}": "".join(export(result, words, format, worked=True)),
            f"keys/{own}.csv": "".join(export(result, words, "csv")),
        }
    files[ROSTER] = json.dumps({"format": 1, "students": ids}, indent=1) + "\n"
    write_private_folder(folder, files)


def _roster(folder: Path) -> dict[str, str]:
    try:
        students = json.loads(read_text(folder / ROSTER, limits.SCENARIO_BYTES))["students"]
        return {own: str(name) for own, name in students.items() if re.fullmatch("[a-z0-9-]+", own)}
    except (Fault, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Fault("not_exercises").at(folder) from None


def _spellings(ids: dict[str, str]) -> dict[str, str]:
    """Each name run together, with its words in any order that is nobody else's too."""
    owners = defaultdict(set)
    for own in ids:
        words = own.split("-")
        for order in permutations(words) if len(words) < 6 else [words]:
            owners["".join(order)].add(own)
    unique = {text: own.pop() for text, own in owners.items() if len(own) == 1}
    return unique | {own.replace("-", ""): own for own in ids} | {own: own for own in ids}


def _handed_in(folder: Path, ids: dict[str, str]) -> dict[str, list[Path]]:
    """Each student's files, known by their name or their folder's. Others are under ""."""
    found: dict[str, list[Path]] = {own: [] for own in (*ids, "")}
    known = _spellings(ids)
    with blamed(folder):
        os.listdir(folder)
        paths = sorted(p for p in folder.rglob("*") if not os.path.isdir(p))
    for path in paths:
        parts = path.relative_to(folder).parts
        if not any(part.startswith((".", "~$", "__MACOSX")) for part in parts):
            names = [_slug(text).split("-") for text in (path.stem, *reversed(parts[:-1]))]
            phrases = (
                joint.join(words[start : start + size])
                for words in names
                for size in range(len(words), 0, -1)
                for start in range(len(words) - size + 1)
                for joint in ("-", "")
            )
            found[next((known[phrase] for phrase in phrases if phrase in known), "")].append(path)
    return found


def gradebook(
    folder: Path,
    submissions: Path,
    words: Words,
    progress: Progress = unwatched,
    amend: Callable[[Document], Document] = lambda sheet: sheet,
) -> list[dict[str, object]]:
    """A row per student, and one for each file that belongs to nobody.

    `amend` gives the scenario to mark by, from the one that the student was set.
    """
    ids = _roster(folder)
    files, rows = _handed_in(submissions, ids), list[dict[str, object]]()
    for n, (own, name) in enumerate(ids.items()):
        progress(n / len(ids))
        tables = [
            p for p in files[own] if p.suffix.lower() in (".csv", ".tsv", *WORKBOOKS)
        ] or files[own]
        row: dict[str, object] = {
            "student": own,
            "name": name,
            "file": ", ".join(clean(str(p.relative_to(submissions))) for p in tables),
        }
        if len(tables) != 1:
            status = "several" if tables else "missing"
            row |= {"status": status, "cause": words(f"mark.{status}")}
        else:
            row |= _marked(folder / "sheets" / f"{own}.yaml", tables[0], words, amend)
        rows.append(row)
    for path in files[""]:
        rows.append(
            {
                "status": "unknown",
                "cause": words("mark.unknown"),
                "file": clean(str(path.relative_to(submissions))),
            }
        )
    return [{key: row.get(key) for key in GRADEBOOK} for row in rows]


def _marked(
    scenario: Path, table: Path, words: Words, amend: Callable[[Document], Document]
) -> dict[str, object]:
    try:
        sheet = Document.open(scenario).checked()
    except Fault as fault:
        return {"status": "unreadable", "cause": words.fault(fault)}
    problem = amend(sheet).problem  # A fault here is the lecturer's, and no student's.
    try:
        if not os.path.isfile(table) or os.path.islink(table):
            raise Fault("not_a_file").at(table)
        return _verdict(mark(Run(problem), read_submission(table, problem)), words)
    except Fault as fault:
        return {"status": "unreadable", "cause": words.fault(fault)}
    except Exception as error:  # Whatever one file holds, the rest of the class is marked.
        unforeseen = Fault("unmarkable", reason=repr(error)).at(table)
        return {"status": "unreadable", "cause": words.fault(unforeseen)}


def _verdict(result: Mark, words: Words) -> dict[str, object]:
    first = result.slips[0] if result.slips else None
    remarks = [
        cause(result, words),
        words("mark.unread", headings=result.unread) if result.unread else "",
        words("mark.absent", headings=result.absent) if result.absent and result.rows else "",
    ]
    unchecked = result.status == "correct" and result.unread and result.absent
    return {
        "status": "unchecked" if unchecked else result.status,
        "step": first and first.right.number,
        "column": first and first.column.key,
        "slips": len(result.slips),
        "carried": result.carried,
        "rows": result.rows,
        "steps": result.total_steps,
        "cause": " ".join(filter(None, remarks)),
    }
