"""Asking for a file's name."""

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from textual.suggester import Suggester

from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.disk import absolute, reachable, typed_path
from perceptron_tui.files.formats import extension, format_of
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.language.characters import to_ascii
from perceptron_tui.ui.flows.questions import ask, choose
from perceptron_tui.ui.page import Page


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
    """A file name to suggest."""
    title = document.edits.get("title")
    name = next(iter(title.values())) if isinstance(title, dict) else document.path.stem
    return re.sub(r"[^\w-]+", "-", to_ascii(name)).strip("-")[:60] or "scenario"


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
            format_of(path, formats)
        if suffix == ".yaml":
            is_complete = path.suffix.lower() in (".yaml", ".yml")
        else:
            is_complete = bool(extension(path))
        return path if is_complete else path.with_name(path.name + suffix)

    hint = page.words("saving.where", folder=absolute(Path()))
    suggester = _PathSuggester(use_cache=False, case_sensitive=True)
    await ask(page, title, hint, value, read, then, suggester)


async def ask_destination(
    page: Page,
    title: str,
    value: str,
    then: Callable[[Path, bool], object],
    warning: Callable[[Path], str] = lambda _: "",
    formats: Sequence[str] = (),
) -> None:
    """Asks where to write, and calls `then(path, overwrite)`. Replacing a file is asked twice."""
    words = page.words

    async def chosen(path: Path) -> None:
        def decided(replace: bool) -> object:
            if replace:
                return then(path, True)
            return ask_destination(page, title, str(path), then, warning, formats)

        if not os.path.lexists(reachable(path)):
            then(path, False)
            return
        options = [(words("saving.other_name"), False), (words("saving.replace"), True)]
        await choose(page, words("saving.exists", file=path), options, decided, warning(path))

    if not os.path.isdir(absolute(Path(value)).parent):  # Its folder has been deleted.
        value = os.path.join("~", Path(value).name)
    await ask_path(page, title, value, chosen, Path(value).suffix, formats)
