"""Starts the app in a terminal, or without one to take its picture."""

import asyncio
import gc
import os
import signal
from typing import TYPE_CHECKING

from perceptron_tui.files import saved_state
from perceptron_tui.files.drafts import abandon_drafts
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.files.scenario.library import is_custom
from perceptron_tui.language.words import LANGUAGES, Words
from perceptron_tui.ui.app import PerceptronApp
from perceptron_tui.ui.session import needs_review
from perceptron_tui.ui.terminal import driver
from perceptron_tui.ui.terminal.checks import follow_named_locale
from perceptron_tui.ui.terminal.screen_diff import Shadow

if TYPE_CHECKING:
    from perceptron_tui.course.lessons.syllabus import Syllabus


def launch(
    document: Document | None,
    words: Words,
    keep_language: bool,
    remembers: bool = True,
    course: "tuple[Syllabus, int | None] | None" = None,
) -> int:
    follow_named_locale()
    remembered = saved_state.preferences().get("language")
    if remembered in LANGUAGES and not keep_language:
        words = Words(remembered, words.ascii)
    shadow = Shadow()
    reviews = None
    if document and document.text is None:
        if needs_review(document):
            reviews = document
            document = None
        else:
            document = document.checked()
    app = PerceptronApp(
        document, words, remembers=remembers, shadow=shadow, driver_class=driver.prepare(shadow)
    )
    app.reviews = reviews
    app.course = course
    app.opens_editor = bool(remembers and document and is_custom(document))

    def clean_up() -> None:
        try:
            app.flush()
        finally:
            abandon_drafts()

    driver.exit_on_hang_up(clean_up)
    if remembers and document and not document.bundled:
        saved_state.remember_file(document.path)

    async def run() -> None:
        if os.name == "posix":
            asyncio.get_running_loop().add_signal_handler(
                signal.SIGTERM, app.exit, None, 128 + signal.SIGTERM
            )
        await app.run_async(mouse=False)
        # Python would wait for a job that cannot be interrupted, such as reading a large file.
        if not app.jobs.thread_ended.wait(0.3):
            clean_up()
            os._exit(app.return_code or 0)

    # What is loaded by now lives to the end, so the collector need never pause a key to scan it.
    gc.freeze()
    gc.enable()
    try:
        asyncio.run(run())
    finally:
        app.flush()
    return app.return_code or 0


def screenshot(
    document: Document, words: Words, step: int, size: tuple[int, int] = (80, 24)
) -> str:
    """The training screen at a step, as SVG."""
    app = PerceptronApp(document, words, remembers=False)
    assert app.session
    app.session.move(app.session.prepare(step))

    async def take() -> str:
        async with app.run_test(size=size) as pilot:
            await pilot.pause()
            return app.export_screenshot(title=words.own(document.scenario.title))

    return asyncio.run(take())
