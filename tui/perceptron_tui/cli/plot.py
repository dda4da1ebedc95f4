"""`perceptron plot`: a view of the run, as an image."""

from argparse import Namespace

from perceptron_tui.cli.console import check_output, deliver, load, progress_bar, tell_guesses
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.run import Run
from perceptron_tui.files.disk import typed_path
from perceptron_tui.files.formats import PLOTS, format_of
from perceptron_tui.language.words import Words
from perceptron_tui.render.charts.limits import read_limits
from perceptron_tui.render.export.pictures import Pictures
from perceptron_tui.render.export.plain_matplotlib import ignore_users_settings


def main(args: Namespace, words: Words) -> int:
    format = format_of(typed_path(args.output), PLOTS)
    try:
        limits = None if args.limits is None else read_limits(args.limits)
    except Fault as fault:
        raise fault.at("--limits") from None
    document = load(args, words)
    image_words = Words(words.language, args.ascii)
    pictures = Pictures(Run(document.problem), image_words, args.view, limits=limits)
    check_output(args, words)
    tell_guesses(document, words)
    ignore_users_settings()
    with progress_bar(words) as progress:
        image = pictures.file(format, args.step, progress)
    deliver(image, args, words)
    return 0
