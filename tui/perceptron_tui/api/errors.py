"""Faults as `ValueError`, in the command line's own words."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from perceptron_tui.engine.faults import Fault
from perceptron_tui.language.words import Words, locale_language

NO_FILE = Path("Python")
"""Stands for the file of a scenario that has none."""


def words(format: str = "table") -> Words:
    """Plain text is for printing, so it is in ASCII unless standard output can take any sign.

    A pipe on Windows cannot. Every other format is for files, and is the same everywhere.
    """
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return Words(locale_language(), ascii=format == "table" and "utf" not in encoding.lower())


@contextmanager
def in_words() -> Iterator[None]:
    """Turn a `Fault` into a `ValueError`. Use it as `with in_words():` or as `@in_words()`."""
    try:
        yield
    except Fault as fault:
        if fault.file == str(NO_FILE):
            fault.file = ""
        raise ValueError(words().fault(fault)) from None
