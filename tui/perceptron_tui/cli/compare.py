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
from perceptron_tui.course.compare.experiment import (
    check_answers,
    classified,
    plan,
    run_groups,
    usual_runs,
)
from perceptron_tui.course.compare.histogram import check_column
from perceptron_tui.course.compare.report import export_comparison
from perceptron_tui.course.compare.tables import comparison_tables
from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.disk import typed_path
from perceptron_tui.files.formats import DATA, IMAGES, TABLES
from perceptron_tui.language.words import Words
from perceptron_tui.render.tables.choice import check_table


def _pocket_effort(args: Namespace) -> str:
    """How hard to look for each run's best weights: not at all, if they will not be shown."""
    if args.table == "pocket":
        return "full"
    if args.of and args.of.startswith("pocket"):
        return "shared"
    if args.format in IMAGES or args.table in ("weights", "classified"):
        return "none"
    return "shared"


def _check_options(args: Namespace) -> None:
    """Refuses an option that would have no effect."""
    is_image = args.format in IMAGES
    if args.view and not is_image:
        raise Fault("view_needs_image")
    if is_image and args.table:
        raise Fault("option_unused", option="--table", format=args.format)
    if is_image and args.classify and args.of != "classified_accuracy":
        raise Fault("option_unused", option="--classify", format=args.format)
    if args.of and args.table:
        raise Fault("not_with_table", option="--of", name=args.table)
    if args.of and args.format in DATA:
        raise Fault("option_unused", option="--of", format=args.format)
    if args.of and args.view not in (None, "histogram"):
        raise Fault("option_unused", option="--of", format=f"--view {args.view}")


def main(args: Namespace, words: Words) -> int:
    choose_format(args, (*TABLES, *IMAGES))
    _check_options(args)
    args.runs = args.runs or usual_runs(args.vary)
    document = load(args, words)
    with progress_bar(words):
        groups = plan(document, args.vary, args.runs)
        new = document.new_inputs(typed_path(args.classify)) if args.classify else None
    if args.table:
        check_table(args.table, comparison_tables(groups, new is not None))
    if args.of:
        check_column(args.of, groups)
    if new:
        check_answers(len(groups) * args.runs, new.patterns)
    check_output(args, words)
    tell_guesses(document, words, new)
    with progress_bar(words) as progress:
        comparison = run_groups(groups, args.runs, progress, _pocket_effort(args))
        if new:
            comparison = classified(comparison, new.patterns, progress)
    output_words = file_words(args, words)
    if args.format in IMAGES:
        from perceptron_tui.course.compare.figures import comparison_plate
        from perceptron_tui.render.export.pictures import page_of
        from perceptron_tui.render.export.plain_matplotlib import ignore_users_settings

        ignore_users_settings()
        view = "histogram" if args.of else args.view
        page = page_of(comparison_plate(comparison, output_words, view, args.of or "updates"))
        deliver(page.as_file(args.format), args, words)
    else:
        text = export_comparison(comparison, output_words, args.format, args.table, args.of)
        deliver(text, args, words)
    return 0
