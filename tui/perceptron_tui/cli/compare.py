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
from perceptron_tui.files.formats import TABLES
from perceptron_tui.text.words import Words


def main(args: Namespace, words: Words) -> int:
    choose_format(args, TABLES)
    document = load(args, words)
    check_output(args, words)
    tell_guesses(document, words)
    with progress_bar(words) as progress:
        comparison = compare(document, args.vary, args.runs, progress)
    deliver(export_comparison(comparison, file_words(args, words), args.format), args, words)
    return 0
