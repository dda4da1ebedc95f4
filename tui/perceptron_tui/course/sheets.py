"""A class's folder of exercises: each student's sheet, blank table and key."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import cast

from perceptron_tui.course.classroom import SEED, STUDENTS, Classroom
from perceptron_tui.course.exercises import Brief, make_exercises
from perceptron_tui.engine.analysis.result import conclude
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.faults import Progress, unwatched
from perceptron_tui.engine.keys import scenario_of
from perceptron_tui.engine.problem import Problem, prepare
from perceptron_tui.engine.run import Run
from perceptron_tui.files.datasets.grid import SEPARATORS
from perceptron_tui.files.drafts import require_empty, write_private_folder
from perceptron_tui.files.scenario.writing import scenario_text
from perceptron_tui.text.blocks import Block, Heading, PageBreak, Paragraph, Table
from perceptron_tui.text.characters import to_ascii
from perceptron_tui.text.export.data_formats import inert
from perceptron_tui.text.export.handouts import SUFFIXES, export, set_as, solution, statement
from perceptron_tui.text.report import title_block
from perceptron_tui.text.tables.listing import group_starts
from perceptron_tui.text.words import Words
from perceptron_tui.text.working.columns import GIVEN, columns, in_course_order
from perceptron_tui.text.working.formulas import Formulas
from perceptron_tui.text.working.typeset import typeset_headings


def _blank_table(formulas: Formulas) -> Table:
    """Rows for every epoch allowed, so that their number does not tell when the run ends."""
    problem, table = formulas.problem, in_course_order(columns(formulas.problem), formulas)
    # When a mistake restarts the epoch, which pattern comes next is part of the answer.
    restart = problem.schedule.restart
    order = "cyclic" if restart else problem.scenario.order
    full = Run(
        prepare(replace(problem.scenario, stop="limit", rate=0, order=order, max_updates=None))
    )
    given = [
        c.kind == "step" or (c.group <= GIVEN and c.kind != "rate" and not restart) for c in table
    ]
    rows = [
        [
            c.shown(step, formulas.digits) if known else ""
            for c, known in zip(table, given, strict=True)
        ]
        for step in full.steps(full.finish().steps)
    ]
    headings = [column.heading(formulas) for column in table]
    groups = group_starts([column.group for column in table])
    return Table(headings, rows, groups=groups, typeset=typeset_headings(formulas, table))


def _for_spreadsheet(table: Table, separator: str) -> str:
    """Without a byte-order mark, Excel would not take accents and Greek letters for UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=SEPARATORS[separator], lineterminator="\n")
    writer.writerows([map(inert, table.header), *table.rows])
    return "\ufeff" * (not text.getvalue().isascii()) + text.getvalue()


def _draws(formulas: Formulas, steps: int) -> Iterator[Block]:
    """For every row, since which steps need theirs is part of the answer."""
    problem, words = formulas.problem, formulas.words
    if not problem.learner.draws:
        return
    learner = deepcopy(problem.learner)
    draws = [learner.next_draws() for _ in range(steps)]

    def shown(name: str, value: Value) -> str:
        named = problem.named(name, value)
        return named if isinstance(named, str) else formulas.digits.full(named)

    yield Heading(words("exercise.draws"))
    yield Paragraph(words("exercise.use_draws"))
    yield Table(
        [words.term(name) for name in ("step", *draws[0])],
        [
            [str(n), *(shown(name, cast(Value, value)) for name, value in own.items())]
            for n, own in enumerate(draws, 1)
        ],
    )


def _sheet(formulas: Formulas, blank: Table, file: str) -> Iterator[Block]:
    problem, words = formulas.problem, formulas.words
    yield title_block(formulas)
    spare = words("exercise.spare") * (problem.stop != "limit" and not problem.scenario.max_steps)
    parts = (words(f"exercise.{_task(problem)}"), spare, words("exercise.hand_in", file=file))
    yield Paragraph(" ".join(filter(None, parts)))
    if problem.learner.smooth or problem.learner.draws:
        yield Paragraph(words("exercise.decimals", places=formulas.digits.places))
    yield from statement(formulas)
    yield from _draws(formulas, len(list(blank.rows)))
    yield Heading(words("handout.table"))
    yield blank


def _task(problem: Problem) -> str:
    return "task" if problem.shape.single and problem.learner.learns else "network_task"


def _reusable(blocks: Iterable[Block]) -> list[Block]:
    return [replace(b, rows=list(b.rows)) if isinstance(b, Table) else b for b in blocks]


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
    students, suffix = classroom.students, SUFFIXES[format]
    files = {SEED: f"{brief.seed}\n", STUDENTS: classroom.text()}
    whole: dict[str, list[Block]] = {"sheets": [], "keys": []}
    names = Counter(student.name for student in students)
    exercises = make_exercises(brief, [student.lot for student in students])
    for n, (student, settings) in enumerate(zip(students, exercises, strict=True)):
        progress(n / len(students))
        # pdflatex cannot print every alphabet, and namesakes must be told apart.
        plain = names[student.name] == 1 and "?" not in to_ascii(student.name)
        key, number = "exercise.title" if plain else "exercise.numbered", student.number or n + 1
        settings["title"] = {"": words(key, name=student.name, number=number)}
        result = conclude(Run(prepare(scenario_of(settings))))
        formulas, own = Formulas(result.problem, words), student.id
        blank = _blank_table(formulas)
        files |= {
            f"sheets/{own}.csv": _for_spreadsheet(blank, separator),
            f"sheets/{own}.yaml": scenario_text(settings),
            f"keys/{own}.csv": "".join(export(result, words, "csv")),
        }
        for kind, blocks in (
            ("sheets", _reusable(_sheet(formulas, blank, f"{own}.csv"))),
            ("keys", _reusable(solution(result, formulas, "all", unwatched))),
        ):
            files[f"{kind}/{own}{suffix}"] = "".join(set_as(format, blocks))
            whole[kind] += [PageBreak(), *blocks] if n else blocks
    files |= {kind + suffix: "".join(set_as(format, blocks)) for kind, blocks in whole.items()}
    write_private_folder(folder, files)
