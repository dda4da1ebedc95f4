"""`perceptron run`: train and print."""

import sys
from argparse import Namespace
from time import monotonic

from perceptron_tui.cli.arguments import RUN_FORMATS
from perceptron_tui.cli.console import (
    check_output,
    choose_format,
    deliver,
    file_words,
    load,
    progress_bar,
    say,
    tell_guesses,
)
from perceptron_tui.engine.analysis.result import Result, conclude
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.speed import LONG_RUN_SECONDS, can_compile
from perceptron_tui.files.disk import typed_path
from perceptron_tui.files.formats import DATA, DOCUMENTS, TABLES
from perceptron_tui.files.scenario.writing import replay_text
from perceptron_tui.language.words import Words
from perceptron_tui.render.ending import ending_text
from perceptron_tui.render.export.handouts import export, listing_as
from perceptron_tui.render.tables.choice import TRACED, check_table, run_listing, run_tables
from perceptron_tui.render.tables.steps import is_too_large
from perceptron_tui.render.working.formulas import Formulas


def _check_table(args: Namespace, problem: Problem) -> None:
    check_table(args.table, run_tables(problem, bool(args.classify)))
    if args.format not in TABLES:
        raise Fault("option_unused", option="--table", format=args.format)
    unused = {
        "--solution": args.solution,
        f"--trace {args.trace}": args.trace == "none" or (args.trace and args.table not in TRACED),
        "--classify": args.classify and args.table not in ("classes", "classified"),
    }
    for option, is_unused in unused.items():
        if is_unused:
            raise Fault("not_with_table", option=option, name=args.table)


def _check_options(args: Namespace, problem: Problem) -> None:
    """Refuses an option that would have no effect."""
    if args.solution and args.format not in DOCUMENTS:
        raise Fault("solution_format")
    if args.step is not None and args.format != "svg":
        raise Fault("option_unused", option="--step", format=args.format)
    if args.classify and args.format in ("svg", "yaml", "html"):
        raise Fault("option_unused", option="--classify", format=args.format)
    if args.table:
        _check_table(args, problem)


def _train(problem: Problem, words: Words) -> Result:
    """Runs to the end. If that is slow without Numba, it says once how to make it faster."""
    run = Run(problem)
    hint_at = monotonic() + LONG_RUN_SECONDS
    with progress_bar(words) as bar:

        def progress(share: float) -> None:
            nonlocal hint_at
            if monotonic() > hint_at and not can_compile():
                hint_at = float("inf")
                over_the_bar = "\r" if sys.stderr.isatty() else ""
                say(over_the_bar + words("cli.fast"))
            bar(share)

        run.finish(progress)
        return conclude(run, bar)


def _web_page(run: Run, words: Words) -> bytes:
    from perceptron_tui.render.export.pictures import Pictures
    from perceptron_tui.render.export.plain_matplotlib import ignore_users_settings

    ignore_users_settings()
    with progress_bar(words) as progress:
        return Pictures(run, words).file("html", None, progress)


def main(args: Namespace, words: Words) -> int:
    if args.solution:
        choose_format(args, DOCUMENTS)
    else:
        choose_format(args, RUN_FORMATS, "extension_plot")
    document = load(args, words)
    problem = document.problem
    output_words = file_words(args, words)
    _check_options(args, problem)
    with progress_bar(words):
        new = document.new_inputs(typed_path(args.classify)) if args.classify else None
    check_output(args, words)
    tell_guesses(document, words, new)
    if args.format == "yaml":
        deliver([replay_text(document)], args, words)
        return 0

    result = _train(problem, words)
    if args.format == "svg":
        from perceptron_tui.ui.launch import screenshot

        step = result.ending.steps if args.step is None else args.step
        deliver([screenshot(document, output_words, step)], args, words)
        return 0

    if args.format == "html":
        deliver(_web_page(result.run, output_words), args, words)
        return 0

    trace = args.trace
    patterns = new.patterns if new else None
    if args.solution:
        trace = trace or "first"
    elif not trace and not args.table and is_too_large(result, args.format):
        trace = "none"
        say(words("cli.long_trace", steps=result.ending.steps))
    # A bar would get mixed up with results that go to the same terminal.
    with progress_bar(words, wanted=bool(args.output) or not sys.stdout.isatty()) as bar:
        if args.table:
            if not trace and args.format in DATA:
                trace = "all"
            listing = run_listing(
                result, Formulas(problem, output_words), args.table, trace, patterns, bar
            )
            if result.ending.outcome != "converged" and problem.stop != "limit":
                say(ending_text(result, Formulas(problem, words))[0])  # No table would tell.
            text = listing_as(args.format, listing)
        else:
            text = export(
                result,
                output_words,
                args.format,
                trace or "all",
                worked=args.solution,
                new=patterns,
                progress=bar,
            )
        deliver(text, args, words)
    return 0
