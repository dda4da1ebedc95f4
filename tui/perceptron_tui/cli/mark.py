"""`perceptron mark`: one table, or a whole class's."""

import os
from argparse import Namespace

from perceptron_tui.cli.console import check_output, deliver, file_words, load, progress_bar
from perceptron_tui.course.classroom import GRADEBOOK, gradebook
from perceptron_tui.course.mark_report import mark_blocks, mark_facts
from perceptron_tui.course.marking import mark
from perceptron_tui.course.submission import read_submission
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.run import Run
from perceptron_tui.files.disk import typed_path
from perceptron_tui.files.scenario.library import bundled_names
from perceptron_tui.text.blocks import Table, as_text
from perceptron_tui.text.export.data_formats import as_csv, json_text
from perceptron_tui.text.words import Words


def main(args: Namespace, words: Words) -> int:
    check_output(args, words)
    folder, table = typed_path(args.scenario), typed_path(args.table)
    if os.path.isdir(folder) and (os.path.isdir(table) or args.scenario not in bundled_names()):
        return _whole_class(args, words)
    problem = load(args, words).problem
    submission = read_submission(table, problem)
    with progress_bar(words) as progress:
        result = mark(Run(problem), submission, progress)
    if args.format == "csv":
        raise Fault("option_unused", option="--format csv", format=args.table)
    if args.format == "json":
        deliver([json_text(mark_facts(result)), "\n"], args, words)
    else:
        deliver(as_text(mark_blocks(result, problem, file_words(args, words))), args, words)
    return int(result.status != "correct")


def _whole_class(args: Namespace, words: Words) -> int:
    args.format = args.format or "csv"
    own = Words("en") if args.format == "json" else file_words(args, words)
    with progress_bar(words) as progress:
        rows = gradebook(typed_path(args.scenario), typed_path(args.table), own, progress)
    if args.format == "json":
        deliver([json_text(rows), "\n"], args, words)
    elif args.format == "csv":
        deliver(as_csv([GRADEBOOK, *(row.values() for row in rows)]), args, words)
    else:
        cells = [
            [
                own.text(str(row["name"] or row["file"])),
                own(f"status.{row['status']}"),
                str(row["cause"] or ""),
            ]
            for row in rows
        ]
        deliver(
            as_text([Table([own(f"mark.{h}") for h in ("name", "result", "cause")], cells, 3)]),
            args,
            words,
        )
    return int(any(row["status"] != "correct" for row in rows))
