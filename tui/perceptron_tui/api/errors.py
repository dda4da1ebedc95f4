"""The language that Python is answered in, and faults as `ValueError` in that language."""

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


def words() -> Words:
    return Words(_chosen_language or locale_language())


@contextmanager
def in_words() -> Iterator[None]:
    """Turn a `Fault` into a `ValueError`. Use it as `with in_words():` or as `@in_words()`."""
    try:
        yield
    except Fault as fault:
        if fault.file == str(NO_FILE):
            fault.file = ""
        raise ValueError(words().fault(fault)) from None
