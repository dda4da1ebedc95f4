"""`perceptron mark`: one table, or a whole class's."""

import os
from argparse import Namespace
from pathlib import Path

from perceptron_tui.cli.arguments import MARK_FORMATS
from perceptron_tui.cli.console import (
    check_output,
    choose_format,
    deliver,
    file_words,
    load,
    progress_bar,
    say,
    typed_keys,
    with_settings,
)
from perceptron_tui.course.marking.classroom import Classroom
from perceptron_tui.course.marking.feedback import FILES, GRADES, feedback_files, fill_worksheet
from perceptron_tui.course.marking.gradebook import Verdict, gradebook, mark_class
from perceptron_tui.course.marking.mark_report import mark_blocks, mark_facts
from perceptron_tui.course.marking.marker import mark
from perceptron_tui.course.marking.submission import read_submission
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.run import Run
from perceptron_tui.files.disk import typed_path
from perceptron_tui.files.drafts import require_empty, write_private_folder
from perceptron_tui.files.handed_in import handed_in
from perceptron_tui.files.scenario.library import bundled_names
from perceptron_tui.files.worksheet import Worksheet, read_worksheet
from perceptron_tui.language.words import Words
from perceptron_tui.render.blocks import Table, as_text
from perceptron_tui.render.export.data_formats import as_csv, json_text
from perceptron_tui.render.tables.listing import DELIMITERS
from perceptron_tui.ui.terminal.signals import unwinding_when_terminated

_DRAWN = ("patterns", "data", "weights", "seed")
"""The keys in which one student's exercise differs from another's."""


def main(args: Namespace, words: Words) -> int:
    folder = typed_path(args.scenario)
    table = typed_path(args.table)
    many = os.path.isdir(table) or table.suffix.lower() == ".zip"
    if os.path.isdir(folder) and (many or args.scenario not in bundled_names()):
        return _whole_class(args, words)
    if args.feedback or args.worksheet:
        raise Fault("only_for_class")
    choose_format(args, ("table", "json"))
    if args.format in DELIMITERS:
        raise Fault("option_unused", option=f"--format {args.format}", format=args.table)
    check_output(args, words)
    problem = load(args, words).problem
    with progress_bar(words) as progress:
        result = mark(Run(problem), read_submission(table, problem), progress)
    if args.format == "json":
        deliver([json_text(mark_facts(result)), "\n"], args, words, private=True)
    else:
        feedback = mark_blocks(result, problem, file_words(args, words))
        deliver(as_text(feedback), args, words, private=True)
    return 0 if result.status == "correct" else 1


def _whole_class(args: Namespace, words: Words) -> int:
    choose_format(args, MARK_FORMATS)
    if drawn := [key for key in typed_keys(args) if key in _DRAWN]:
        raise Fault("drawn_key", drawn[0])
    check_output(args, words)
    folder = typed_path(args.scenario)
    classroom = Classroom.open(folder)
    worksheet = Worksheet.of(classroom.roster)
    if args.worksheet:
        if not args.feedback:
            raise Fault("worksheet_needs_feedback")
        worksheet = read_worksheet(typed_path(args.worksheet))
        classroom = classroom.numbered_by(worksheet)
    if args.feedback:
        require_empty(typed_path(args.feedback))
    with (
        progress_bar(words) as progress,
        unwinding_when_terminated(),
        handed_in(typed_path(args.table)) as files,
    ):
        verdicts = mark_class(
            folder, classroom, files, lambda sheet: with_settings(sheet, args), progress
        )
    if args.feedback:
        _give_back(typed_path(args.feedback), verdicts, worksheet, args, words)
    output_words = Words("en") if args.format == "json" else file_words(args, words)
    rows = gradebook(verdicts, classroom, output_words)
    if args.format == "json":
        deliver([json_text(rows), "\n"], args, words, private=True)
    elif args.format in DELIMITERS:
        cells = [rows[0], *(row.values() for row in rows)]
        deliver(as_csv(cells, args.format), args, words, private=True)
    else:
        deliver(as_text([_summary_table(rows, output_words)]), args, words, private=True)
    return 0 if all(row["status"] == "correct" for row in rows) else 1


def _summary_table(rows: list[dict[str, object]], words: Words) -> Table:
    keys = ("mark.name", "mark.result", "gradebook.score", "mark.cause")
    cells = [
        [
            words.text(str(row["name"] or row["file"])),
            words(f"status.{row['status']}"),
            "" if row["score"] is None else f"{row['score']:.2f}",
            words.text(str(row["cause"] or "")),
        ]
        for row in rows
    ]
    return Table([words(key) for key in keys], cells, left=len(keys))


def _give_back(
    folder: Path,
    verdicts: list[Verdict],
    worksheet: Worksheet | None,
    args: Namespace,
    words: Words,
) -> None:
    """Writes the students' feedback, and Moodle's worksheet with their grades if there is one."""
    feedback_words = words if args.ascii else Words(words.language)
    files = feedback_files(verdicts, worksheet, feedback_words)
    messages = [words("gradebook.feedback_written", folder=folder)]
    if FILES in files:
        messages.append(words("gradebook.files_written", file=folder / FILES))
    if worksheet and not worksheet.in_points:
        messages.append(words.fault(Fault("not_in_points").at(args.scenario)))
    elif worksheet:
        files[GRADES], names = fill_worksheet(worksheet, verdicts, feedback_words)
        graded = len(names.pop("graded", []))
        messages.append(words("gradebook.grades_written", file=folder / GRADES, count=graded))
        messages += [
            words(f"gradebook.{why}", names=who, count=len(who)) for why, who in names.items()
        ]
    with unwinding_when_terminated():
        write_private_folder(folder, files)
    say("\n".join(messages))
