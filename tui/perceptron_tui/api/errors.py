"""The language that Python is answered in, and faults as `ValueError` in that language."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from perceptron_tui.engine.faults import Fault
from perceptron_tui.language.words import LANGUAGES, Words, locale_language

NO_FILE = Path("Python")
"""Stands for the file of a scenario that has none."""
_chosen_language: str | None = None


def set_language(language: str | None) -> None:
    """`"en"` or `"es"`, for all text from now on. `None` goes back to the system's."""
    global _chosen_language
    with in_words():
        if language is not None and language not in LANGUAGES:
            raise Fault("wants_choice", "language", text=str(language), choices=LANGUAGES)
    _chosen_language = language


def words(format: str = "table") -> Words:
    """Plain text is for printing, so it is in ASCII unless standard output can take any sign.

    A pipe on Windows cannot. Every other format is for files, and is the same everywhere.
    """
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    ascii_only = format == "table" and "utf" not in encoding.lower()
    return Words(_chosen_language or locale_language(), ascii=ascii_only)


@contextmanager
def in_words() -> Iterator[None]:
    """Turn a `Fault` into a `ValueError`. Use it as `with in_words():` or as `@in_words()`."""
    try:
        yield
    except Fault as fault:
        if fault.file == str(NO_FILE):
            fault.file = ""
        raise ValueError(words().fault(fault)) from None
