"""Runs the subcommand that the arguments name. Each imports only what it needs."""

import sys
from collections.abc import Sequence
from importlib import import_module

from perceptron_tui.cli.arguments import parse, words_for
from perceptron_tui.cli.console import (
    flag_named,
    say,
    stand_in_for_closed_streams,
    standard_output,
    write_in_utf8,
)
from perceptron_tui.engine.faults import Fault
from perceptron_tui.ui.terminal.checks import follow_named_locale

_BAD_INPUT = 2
# The statuses that a shell gives a command which SIGINT or SIGPIPE has ended.
_INTERRUPTED = 130
_BROKEN_PIPE = 141


def dispatch(argv: Sequence[str] | None) -> int:
    stand_in_for_closed_streams()
    follow_named_locale()
    write_in_utf8()
    argv = sys.argv[1:] if argv is None else argv
    words = words_for(argv)
    try:
        with standard_output():  # For --help and --version.
            args = parse(argv, words)
        with flag_named(args):
            status: int = import_module(f"perceptron_tui.cli.{args.command}").main(args, words)
    except Fault as fault:
        say(words.fault(fault))
        return _BAD_INPUT
    except KeyboardInterrupt:
        say(words("cli.cancelled"))
        return _INTERRUPTED
    except BrokenPipeError:
        return _BROKEN_PIPE
    return status
