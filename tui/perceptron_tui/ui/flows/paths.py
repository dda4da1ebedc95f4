"""Asking for a file's name.

Awaiting one of these questions waits only until its dialog is on the screen. The answer comes
later, as a call to `then`, or never if the user backs out.
"""

import os
import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from textual.suggester import Suggester

from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.disk import absolute, reachable, typed_path
from perceptron_tui.files.formats import extension, format_of
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.language.characters import to_ascii
from perceptron_tui.ui.flows.questions import ask, choose
from perceptron_tui.ui.page import Page

_LONGEST_STEM = 60


class _PathSuggester(Suggester):
    async def get_suggestion(self, value: str) -> str | None:
        folder, start = os.path.split(value)
        try:
            names = sorted(os.listdir(typed_path(folder or ".")))
        except OSError:
            return None
        for name in names:
            if name.startswith(start) and name.isprintable():
                return os.path.join(folder, name)
        return None


def file_stem(document: Document) -> str:
    """A file name to suggest: from the title if it has been edited, or else the file's own.

    The title `{"en": "My first AND"}` gives `My-first-AND`.
    """
    title_by_language = document.edits.get("title")
    if isinstance(title_by_language, dict):
        name = next(iter(title_by_language.values()))
    else:
        name = document.path.stem
    return re.sub(r"[^\w-]+", "-", to_ascii(name)).strip("-")[:_LONGEST_STEM] or "scenario"


def _check_extension(path: Path, formats: Sequence[str]) -> None:
    """Raises a `Fault` that lists the right extensions, unless it has one of them or none."""
    format_of(path, formats)


def _completed(path: Path, suffix: str) -> Path:
    """With `.csv`, `run` becomes `run.csv` and `run.md` stays. A scenario must end as YAML does."""
    if suffix == ".yaml":
        is_complete = path.suffix.lower() in (".yaml", ".yml")
    else:
        is_complete = bool(extension(path))
    return path if is_complete else path.with_name(path.name + suffix)


async def ask_path(
    page: Page,
    title: str,
    value: str,
    then: Callable[[Path], object],
    suffix: str = "",
    formats: Sequence[str] = (),
) -> None:
    """`suffix` completes a bare name. With `formats`, the name must be that of one of them."""

    def read(text: str) -> Path:
        path = typed_path(text.strip())
        if not path.name or os.path.isdir(path):
            raise Fault("not_a_file").at(text)
        if formats:
            _check_extension(path, formats)
        return _completed(path, suffix)

    hint = page.words("saving.where", folder=absolute(Path()))
    suggester = _PathSuggester(use_cache=False, case_sensitive=True)
    await ask(page, title, hint, value, read, then, suggester)


async def ask_destination(
    page: Page,
    title: str,
    value: str,
    then: Callable[[Path, bool], None],
    warning: Callable[[Path], str] = lambda _: "",
    formats: Sequence[str] = (),
) -> None:
    """Asks where to write, and calls `then(path, overwrite)`, which must not be `async`.

    If the file exists, a second dialog offers to replace it or to ask for another name.
    """
    words = page.words

    async def chosen(path: Path) -> None:
        if os.path.lexists(reachable(path)):
            options = [(words("saving.other_name"), False), (words("saving.replace"), True)]
            question = words("saving.exists", file=path)
            await choose(page, question, options, partial(decided, path), warning(path))
        else:
            then(path, False)

    async def decided(path: Path, replace: bool) -> None:
        if replace:
            then(path, True)
        else:
            await ask_destination(page, title, str(path), then, warning, formats)

    if not os.path.isdir(absolute(Path(value)).parent):  # Its folder has been deleted.
        value = os.path.join("~", Path(value).name)
    await ask_path(page, title, value, chosen, Path(value).suffix, formats)
