"""Saving a record of the student's own work, under their name."""

import re
from collections.abc import Callable, Iterable
from datetime import datetime

from perceptron_tui.engine import limits
from perceptron_tui.engine.faults import Fault, Progress
from perceptron_tui.files.formats import DOCUMENTS
from perceptron_tui.language.words import Words
from perceptron_tui.render.blocks import Block
from perceptron_tui.render.export.handouts import set_as
from perceptron_tui.ui.flows.exporting import write_export
from perceptron_tui.ui.flows.questions import ask
from perceptron_tui.ui.page import Page

Record = Callable[[Words, str, datetime], Iterable[Block]]
"""Makes it in these words, for this student, at this time."""


def _name(text: str) -> str:
    if len(text) > limits.NAME:
        raise Fault("text_size", limit=limits.NAME)
    if not text.strip():
        raise Fault("no_name")
    return " ".join(text.split())


async def save_to_hand_in(page: Page, stem: str, record: Record) -> None:
    """The name is asked once while a scenario is open, and never stored: an account may be
    shared."""
    session = page.app.session

    async def save(student: str) -> None:
        if session:
            session.student = student

        def make(format: str, progress: Progress) -> Iterable[str]:
            now = datetime.now().astimezone()
            return set_as(format, record(Words(page.words.language), student, now))

        name_parts = re.findall(r"\w+", student[:40])
        await write_export(page, "-".join([stem, *name_parts]) + ".md", DOCUMENTS, make)

    if session and session.student:
        await save(session.student)
    else:
        await ask(page, page.words("practice.your_name"), "", "", _name, save)
