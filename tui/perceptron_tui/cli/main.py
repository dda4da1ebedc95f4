"""The `perceptron` command. Each subcommand imports only what it needs, to start quickly."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from perceptron_tui.cli.arguments import parse
from perceptron_tui.cli.console import say
from perceptron_tui.engine.faults import Fault


def main(argv: Sequence[str] | None = None) -> int:
    # NumPy imports in half the time with one thread, and a shared server has none to spare.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Importing and reading data make many objects and no garbage, so looking for it can wait.
    gc.set_threshold(100_000)
    args, words = parse(sys.argv[1:] if argv is None else argv)
    try:
        status: int = import_module(f"perceptron_tui.cli.{args.command}").main(args, words)
        sys.stdout.flush()
    except Fault as fault:
        say(words.fault(fault))
        return 2
    except KeyboardInterrupt:
        say(words("cli.cancelled"))
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status
