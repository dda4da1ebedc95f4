"""`perceptron mark`: one table, or a whole class's."""

import os
from argparse import Namespace

from perceptron_tui.cli.arguments import MARK_FORMATS
from perceptron_tui.cli.console import (
    check_output,
    choose_format,
    deliver,
    file_words,
    load,
    progress_bar,
    typed_keys,
    with_settings,
)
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

_DRAWN = ("patterns", "data", "weights", "seed")
"""The keys in which one student's exercise differs from another's."""


def main(args: Namespace, words: Words) -> int:
    folder, table = typed_path(args.scenario), typed_path(args.table)
    if os.path.isdir(folder) and (os.path.isdir(table) or args.scenario not in bundled_names()):
        return _whole_class(args, words)
    choose_format(args, ("table", "json"))
    if args.format == "csv":
        raise Fault("option_unused", option="--format csv", format=args.table)
    check_output(args, words)
    problem = load(args, words).problem
    with progress_bar(words) as progress:
        result = mark(Run(problem), read_submission(table, problem), progress)
    if args.format == "json":
        deliver([json_text(mark_facts(result)), "\n"], args, words, private=True)
    else:
        feedback = mark_blocks(result, problem, file_words(args, words))
        deliver(as_text(feedback), args, words, private=True)
    return int(result.status != "correct")


def _whole_class(args: Namespace, words: Words) -> int:
    choose_format(args, MARK_FORMATS)
    if drawn := [key for key in typed_keys(args) if key in _DRAWN]:
        raise Fault("drawn_key", drawn[0])
    check_output(args, words)
    own = Words("en") if args.format == "json" else file_words(args, words)
    with progress_bar(words) as progress:
        rows = gradebook(
            typed_path(args.scenario),
            typed_path(args.table),
            own,
            progress,
            lambda sheet: with_settings(sheet, args),
        )
    if args.format == "json":
        deliver([json_text(rows), "\n"], args, words, private=True)
    elif args.format == "csv":
        deliver(as_csv([GRADEBOOK, *(row.values() for row in rows)]), args, words, private=True)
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
            private=True,
        )
    return int(any(row["status"] != "correct" for row in rows))
