"""`perceptron [SCENARIO]`: the full-screen app."""

import gc
import sys
from argparse import Namespace

from perceptron_tui.cli.console import load
from perceptron_tui.engine.faults import Fault
from perceptron_tui.language.words import Words
from perceptron_tui.render.export.plain_matplotlib import ignore_users_settings
from perceptron_tui.ui.terminal.checks import require_terminal


def main(args: Namespace, words: Words) -> int:
    if args.settings and not args.scenario:
        raise Fault("set_needs_scenario").at(args.settings[0].option)
    gc.disable()  # Until `launch` has loaded everything, none of which is garbage.
    try:
        return _open(args, words)
    finally:
        gc.enable()


def _open(args: Namespace, words: Words) -> int:
    mendable = sys.stdin.isatty() and sys.stdout.isatty()
    document = load(args, words, mendable) if args.scenario else None
    if document and not (mendable and "data" in document.values):
        document.checked()
    require_terminal()

    from perceptron_tui.ui.launch import launch

    ignore_users_settings()
    return launch(document, words, keep_language=bool(args.lang))
