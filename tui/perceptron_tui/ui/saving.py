"""Saving, editing in `$EDITOR`, and not leaving work behind."""

import os
import re
import shlex
import subprocess
from collections.abc import Callable
from pathlib import Path

from textual.app import SuspendNotSupported
from textual.suggester import Suggester

from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.disk import typed_path, write_text
from perceptron_tui.files.document import SCENARIO_SUFFIXES, Document
from perceptron_tui.files.state import remember_file
from perceptron_tui.text.characters import to_ascii
from perceptron_tui.ui.dialogs import ask, choose
from perceptron_tui.ui.page import Page
from perceptron_tui.ui.session import Session
from perceptron_tui.ui.training import Training


class _PathSuggester(Suggester):
    async def get_suggestion(self, value: str) -> str | None:
        folder, start = os.path.split(value)
        try:
            names = sorted(os.listdir(typed_path(folder or ".")))
        except OSError:
            return None
        found = next(
            (name for name in names if name.startswith(start) and name.isprintable()), None
        )
        return found and os.path.join(folder, found)


def file_stem(document: Document) -> str:
    """A file name to suggest."""
    title = document.edits.get("title")
    name = next(iter(title.values())) if isinstance(title, dict) else document.path.stem
    return re.sub(r"[^\w-]+", "-", to_ascii(name)).strip("-")[:60] or "scenario"


async def ask_path(
    page: Page, title: str, value: str, then: Callable[[Path], object], suffix: str = ""
) -> None:
    def read(text: str) -> Path:
        path = typed_path(text.strip())
        if not path.name or os.path.isdir(path):
            raise Fault("not_a_file").at(text)
        if suffix == ".yaml" and path.suffix.lower() not in SCENARIO_SUFFIXES[:2]:
            return path.with_name(path.name + suffix)
        return path if path.suffix or not suffix else path.with_name(path.name + suffix)

    hint = page.words("saving.where", folder=os.path.abspath("."))
    await ask(
        page, title, hint, value, read, then, _PathSuggester(use_cache=False, case_sensitive=True)
    )


async def ask_destination(
    page: Page, title: str, value: str, then: Callable[[Path, bool], object]
) -> None:
    """`then(path, overwrite)`. Replacing a file takes a second, explicit answer."""
    words = page.words

    async def chosen(path: Path) -> None:
        def decided(replace: bool) -> object:
            return then(path, True) if replace else ask_destination(page, title, str(path), then)

        if not os.path.lexists(path):
            then(path, False)
            return
        options = [(words("saving.other_name"), False), (words("saving.replace"), True)]
        await choose(page, words("saving.exists", file=path), options, decided)

    await ask_path(page, title, value, chosen, Path(value).suffix)


async def save(page: Page, session: Session, then: Callable[[], object] = lambda: None) -> None:
    document = session.document

    def write(path: Path, overwrite: bool) -> None:
        def task(_: object) -> Document:
            saved = Document(path, document.saved_text(path.parent))
            saved.checked()
            write_text(path, [saved.text or ""], overwrite=overwrite)
            remember_file(path)
            return saved

        def written(saved: Document) -> None:
            session.saved_as(saved)
            page.tell(page.words("export.written", file=path.absolute()), "good")
            then()

        page.work(task, written)

    own = not document.bundled and document.text is not None and document.path.suffix != ".json"
    await ask_destination(
        page,
        page.words("action.save"),
        str(document.path) if own else f"{file_stem(document)}.yaml",
        write,
    )


async def leave(page: Page, then: Callable[[], object]) -> None:
    session, words = page.app.session, page.words
    if session is None or not session.unsaved:
        then()
        return

    def decided(answer: str) -> object:
        return (
            save(page, session, then) if answer == "save" else then() if answer == "leave" else None
        )

    options = [(words(f"saving.{answer}"), answer) for answer in ("save", "leave", "stay")]
    await choose(page, words("saving.unsaved"), options, decided)


async def scenarios(page: Training) -> None:
    if page.choices.whole:
        page.choices.whole = ""
    else:
        await leave(page, page.app.show_picker)


async def edit_externally(page: Page, session: Session) -> None:
    """What is edited is always a file of the user's own, so it may have to be saved first."""

    def run_editor() -> None:
        path = session.document.path
        command = os.environ.get("VISUAL") or os.environ.get("EDITOR") or "vi"
        try:
            with page.app.suspend():
                try:
                    failed = (
                        subprocess.run(
                            [*shlex.split(command), path.absolute()], check=False
                        ).returncode
                        == 127
                    )
                except (OSError, ValueError):
                    failed = True
        except SuspendNotSupported:
            failed = True
        if failed:
            page.complain(Fault("no_editor", command=command))
            return

        def reload(_: object) -> Document:
            return Document.open(path).checked()

        def use(document: Document) -> None:
            session.load(document)
            page.tell(page.words("saving.reloaded", file=path), "good")

        page.work(reload, use)

    if session.unsaved or session.document.bundled or session.document.text is None:
        await save(page, session, run_editor)
    else:
        run_editor()
