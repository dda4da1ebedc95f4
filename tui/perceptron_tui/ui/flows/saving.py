"""Saving, editing in `$EDITOR`, and not leaving work behind."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from textual.app import SuspendNotSupported

from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.disk import absolute
from perceptron_tui.files.drafts import write_text
from perceptron_tui.files.saved_state import remember_file
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.files.scenario.writing import saved_text
from perceptron_tui.ui.flows.paths import ask_destination, file_stem
from perceptron_tui.ui.flows.questions import choose
from perceptron_tui.ui.page import Page
from perceptron_tui.ui.session import Session
from perceptron_tui.ui.terminal.signals import leaving_keys_to_a_child


async def save(
    page: Page, session: Session, document: Document, then: Callable[[], object] = lambda: None
) -> None:
    def write(path: Path, overwrite: bool) -> None:
        def task(_: object) -> Document:
            text = saved_text(document, path.parent)
            saved = Document(path, text, readings=document.readings).checked()
            write_text(path, [text], overwrite=overwrite)
            remember_file(path)
            return saved

        def written(saved: Document) -> None:
            session.saved_as(saved, document)
            page.tell(page.words("export.written", file=absolute(path)), "good")
            then()

        page.work(task, written)

    def warning(path: Path) -> str:
        with suppress(Fault):
            if Document.open(path).text == document.text:
                return ""
        return page.words("saving.differs")

    is_users_file = not document.bundled and document.text is not None
    if is_users_file and document.path.suffix != ".json":
        name = str(document.path)
    else:
        name = f"{file_stem(document)}.yaml"
    await ask_destination(page, page.words("action.save"), name, write, warning)


async def leave(page: Page, then: Callable[[], object]) -> None:
    """Calls `then`, having offered to save the user's edits, but not what they only tried out."""
    session = page.app.session
    words = page.words
    if session is None or not (unsaved := session.unsaved):
        then()
        return

    async def decided(answer: str) -> None:
        if answer == "save":
            await save(page, session, unsaved, then)
        elif answer == "leave":
            then()

    options = [(words(f"saving.{answer}"), answer) for answer in ("save", "leave", "stay")]
    await choose(page, words("saving.unsaved"), options, decided)


async def quit_app(page: Page) -> None:
    await leave(page, page.app.exit)


def _editor() -> str:
    usual = "notepad" if sys.platform == "win32" else "vi"
    return os.environ.get("VISUAL") or os.environ.get("EDITOR") or usual


def _run_on_windows(command: str, path: Path) -> None:
    """Windows finds only an `.exe` by its bare name, and VS Code's `code` is `code.cmd`."""
    name, *options = shlex.split(command.replace("\\", "/"))  # A backslash escapes nothing there.
    program = Path(shutil.which(name) or name)
    if program.suffix.lower() in (".cmd", ".bat") and program.is_file():
        # cmd.exe runs these. It would act on a & or a % in the file's name, but not in a variable.
        line = " ".join(f'"{part}"' for part in (program, *options, "%PERCEPTRON_FILE%"))
        variables = os.environ | {"PERCEPTRON_FILE": str(path)}
        subprocess.run(line, shell=True, env=variables, check=False)
    else:
        subprocess.run([program, *options, path], check=False)


def _runs(command: str, path: Path) -> bool:
    """Opens the file with this command and waits. False if it could not be started."""
    try:
        with leaving_keys_to_a_child():
            if sys.platform == "win32":
                _run_on_windows(command, absolute(path))
            else:
                subprocess.run([*shlex.split(command), absolute(path)], check=False)
    except (OSError, ValueError):
        return False
    return True


async def edit_externally(page: Page, session: Session) -> None:
    """What is edited is always a file of the user's own, so it may have to be saved first."""

    def run_editor() -> None:
        path = session.document.path
        command = _editor()
        started = False
        with suppress(SuspendNotSupported), page.app.suspend():
            started = _runs(command, path)
        if not started:
            page.complain(Fault("no_editor", command=command))
            return

        def reload(_: object) -> Document:
            return Document.open(path).checked()

        def use(document: Document) -> None:
            session.load(document)
            page.tell(page.words("saving.reloaded", file=path), "good")

        page.work(reload, use)

    if session.unsaved or session.document.bundled or session.document.text is None:
        await save(page, session, session.document, run_editor)
    else:
        run_editor()
