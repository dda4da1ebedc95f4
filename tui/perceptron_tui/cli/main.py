"""The `perceptron` command. It prepares the process before anything heavy is imported."""

import gc
import os
from collections.abc import Sequence


def main(argv: Sequence[str] | None = None) -> int:
    # NumPy imports in half the time with one thread, and a shared server has none to spare.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Importing and reading data make many objects and no garbage, so looking for it can wait.
    gc.set_threshold(100_000)
    from perceptron_tui.cli.dispatch import dispatch

    return dispatch(argv)
