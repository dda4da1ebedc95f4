"""`perceptron [SCENARIO]`: the full-screen app."""

import os
import sys
from argparse import Namespace

from perceptron_tui.cli.console import load
from perceptron_tui.engine.faults import Fault
from perceptron_tui.text.words import Words


def main(args: Namespace, words: Words) -> int:
    if args.settings and not args.scenario:
        raise Fault("set_needs_scenario")
    document = load(args, words) if args.scenario else None
    if document:
        document.checked()
    streams = (sys.stdin, sys.stdout, sys.stderr)
    if not all(stream and stream.isatty() for stream in streams):
        raise Fault("no_terminal")
    if os.name != "nt" and os.environ.get("TERM", "") in ("", "dumb", "unknown"):
        raise Fault("dumb_terminal")

    from perceptron_tui.ui.launch import launch

    return launch(document, words, keep_language=bool(args.lang))
