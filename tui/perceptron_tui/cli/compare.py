"""`perceptron compare`: a table of runs over settings and seeds."""

from argparse import Namespace

from perceptron_tui.cli.console import (
    check_output,
    choose_format,
    deliver,
    file_words,
    load,
    progress_bar,
    tell_guesses,
)
from perceptron_tui.course.compare import compare
from perceptron_tui.course.comparison_report import export_comparison
from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.formats import IMAGES, TABLES
from perceptron_tui.text.words import Words


def main(args: Namespace, words: Words) -> int:
    choose_format(args, (*TABLES, *IMAGES))
    if args.view and args.format not in IMAGES:
        raise Fault("view_needs_image")
    document = load(args, words)
    check_output(args, words)
    tell_guesses(document, words)
    with progress_bar(words) as progress:
        comparison = compare(document, args.vary, args.runs, progress)
    own = file_words(args, words)
    if args.format in IMAGES:
        from perceptron_tui.course.comparison_figures import comparison_plate
        from perceptron_tui.text.export.pictures import page_of
        from perceptron_tui.text.export.plain_matplotlib import ignore_users_settings

        ignore_users_settings()
        deliver(
            page_of(comparison_plate(comparison, own, args.view)).as_file(args.format), args, words
        )
    else:
        deliver(export_comparison(comparison, own, args.format), args, words)
    return 0
