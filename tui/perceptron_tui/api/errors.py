"""Faults as `ValueError`, in the command line's own words."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from perceptron_tui.engine.faults import Fault
from perceptron_tui.language.words import Words, locale_language

NO_FILE = Path("Python")
"""Stands for the file of a scenario that has none."""


def words() -> Words:
    return Words(locale_language())


@contextmanager
def in_words() -> Iterator[None]:
    """Turn a `Fault` into a `ValueError`. Use it as `with in_words():` or as `@in_words()`."""
    try:
        yield
    except Fault as fault:
        if fault.file == str(NO_FILE):
            fault.file = ""
        raise ValueError(words().fault(fault)) from None
