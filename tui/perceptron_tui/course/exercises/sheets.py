"""A class's folder of exercises: each student's sheet, blank table and key."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from perceptron_tui.course.exercises.blanks import blank_matrix, blank_table
from perceptron_tui.course.exercises.drawing import Brief, make_exercises
from perceptron_tui.course.marking import scheme
from perceptron_tui.course.marking.classroom import SEED, STUDENTS, Classroom
from perceptron_tui.course.marking.score_report import scheme_text
from perceptron_tui.engine.analysis.result import conclude
from perceptron_tui.engine.faults import Progress, unwatched
from perceptron_tui.engine.problem import Problem, prepare
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.settings.keys import scenario_of
from perceptron_tui.engine.settings.numbers import is_number
from perceptron_tui.files.datasets.grid import SEPARATORS
from perceptron_tui.files.drafts import for_excel, require_empty, write_private_folder
from perceptron_tui.files.scenario.writing import scenario_text
from perceptron_tui.language.characters import to_ascii
from perceptron_tui.language.words import Words
from perceptron_tui.render.blocks import Block, Heading, PageBreak, Paragraph, Table
from perceptron_tui.render.export.data_formats import inert
from perceptron_tui.render.export.handouts import SUFFIXES, export, set_as, solution, statement
from perceptron_tui.render.report import title_block
from perceptron_tui.render.working.formulas import Formulas


def _for_spreadsheet(tables: list[Table], separator: str) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=SEPARATORS[separator], lineterminator="\n")
    point = "," if separator == "semicolon" else "."
    for table in tables:
        if table is not tables[0]:
            writer.writerow([])
        writer.writerow(map(inert, table.header))
        for row in table.rows:
            writer.writerow(cell.replace(".", point) if is_number(cell) else cell for cell in row)
    return for_excel(text.getvalue())


def _topic(model: Problem, words: Words) -> str:
    rule = words(f"phrase.rule.{model.rule.name}")
    return words("exercise.topic", title=words.own(model.scenario.title), rule=rule)


def _task(formulas: Formulas, file: str) -> str:
    problem = formulas.problem
    words = formulas.words
    single = problem.shape.single and problem.rule.learns
    sentences = [words("exercise.task" if single else "exercise.network_task")]
    if problem.stop != "limit" and not problem.scenario.max_steps:
        sentences.append(words("exercise.spare"))
    if problem.rule.smooth or problem.rule.draws:
        sentences.append(words("exercise.decimals", places=formulas.digits.places))
    return " ".join([*sentences, words("exercise.hand_in", file=file)])


def _sheet(formulas: Formulas, matrix: Table | None, table: Table, file: str) -> Iterator[Block]:
    problem = formulas.problem
    words = formulas.words
    yield title_block(formulas)
    yield Paragraph(words.own(problem.scenario.description))
    yield Paragraph(_task(formulas, file))
    yield Paragraph(scheme_text(formulas))
    yield from statement(formulas)
    if matrix:
        yield Heading(words("exercise.matrix"))
        yield Paragraph(words("exercise.symmetric"))
        yield matrix
    yield Heading(words("handout.table"))
    notes = []
    if problem.stores:
        notes.append(words("exercise.recall_from", step=problem.presentations + 1))
    elif "weights" in scheme.worth(problem):
        notes.append(words("exercise.new_weights"))
    if problem.scenario.batch:
        notes.append(words("exercise.batch"))
    if problem.rule.draws:
        notes.append(words("exercise.draws"))
    if notes:
        yield Paragraph(" ".join(notes))
    yield table


def _reusable(blocks: Iterable[Block]) -> list[Block]:
    """A table's rows can be read only once, but these go in two files."""
    return [
        replace(block, rows=list(block.rows)) if isinstance(block, Table) else block
        for block in blocks
    ]


def write_exercises(
    folder: Path,
    brief: Brief,
    classroom: Classroom,
    words: Words,
    format: str,
    separator: str,
    progress: Progress = unwatched,
) -> None:
    require_empty(folder)
    students = classroom.students
    suffix = SUFFIXES[format]
    files = {SEED: f"{brief.seed}\n", STUDENTS: classroom.text()}
    for_printing: dict[str, list[Block]] = {"sheets": [], "keys": []}
    names = Counter(student.name for student in students)
    exercises = make_exercises(brief, [student.lot for student in students])
    for n, (student, settings) in enumerate(zip(students, exercises, strict=True)):
        progress(n / len(students))
        # pdflatex cannot print every alphabet, and namesakes must be told apart.
        name_is_enough = names[student.name] == 1 and "?" not in to_ascii(student.name)
        key = "exercise.title" if name_is_enough else "exercise.numbered"
        number = student.number or n + 1
        settings["title"] = {"": words(key, name=student.name, number=number)}
        settings["description"] = {"": _topic(brief.model, words)}
        result = conclude(Run(prepare(scenario_of(settings))))
        formulas = Formulas(result.problem, words)
        matrix = blank_matrix(formulas)
        table = blank_table(formulas)
        to_fill_in = [matrix, table] if matrix else [table]
        files[f"sheets/{student.id}.csv"] = _for_spreadsheet(to_fill_in, separator)
        files[f"sheets/{student.id}.yaml"] = scenario_text(settings)
        files[f"keys/{student.id}.csv"] = for_excel("".join(export(result, words, "csv")))
        for kind, blocks in (
            ("sheets", _reusable(_sheet(formulas, matrix, table, f"{student.id}.csv"))),
            ("keys", _reusable(solution(result, formulas, "all", unwatched))),
        ):
            files[f"{kind}/{student.id}{suffix}"] = "".join(set_as(format, blocks))
            if for_printing[kind]:
                for_printing[kind].append(PageBreak())
            for_printing[kind] += blocks
    files |= {
        kind + suffix: "".join(set_as(format, blocks)) for kind, blocks in for_printing.items()
    }
    write_private_folder(folder, files)
