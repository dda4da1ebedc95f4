"""The page that practice ends on, from which it is saved to be handed in."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime

from perceptron_tui.course.practice.quiz import Practice
from perceptron_tui.course.practice.report import hand_in, score
from perceptron_tui.engine import limits
from perceptron_tui.engine.faults import Fault, Progress
from perceptron_tui.files.formats import DOCUMENTS
from perceptron_tui.language.words import Words
from perceptron_tui.render.blocks import Block, Heading, Paragraph
from perceptron_tui.render.export.handouts import set_as
from perceptron_tui.ui.flows.exporting import write_export
from perceptron_tui.ui.flows.paths import file_stem
from perceptron_tui.ui.flows.questions import ask
from perceptron_tui.ui.keys import keys
from perceptron_tui.ui.screens.reader import Reader
from perceptron_tui.ui.session import Session


def _name(text: str) -> str:
    if len(text) > limits.NAME:
        raise Fault("text_size", limit=limits.NAME)
    if not text.strip():
        raise Fault("no_name")
    return " ".join(text.split())


class ScorePage(Reader):
    BINDINGS = keys(hand_in="x")
    FOOTER = ("hand_in", *Reader.FOOTER)

    def __init__(self, session: Session, quiz: Practice) -> None:
        def content(words: Words, width: int) -> Iterator[Block]:
            yield from score(quiz, words)
            yield Heading(words("practice.to_hand_in"))
            yield Paragraph(words("practice.offer"))

        super().__init__("practice.title", content)
        self._session = session
        self._quiz = quiz

    async def _save(self, student: str) -> None:
        self._session.student = student
        words = self.words

        def make(format: str, progress: Progress) -> Iterable[str]:
            now = datetime.now().astimezone()
            return set_as(format, hand_in(self._quiz, Words(words.language), student, now))

        stem = words("practice.file_name", stem=file_stem(self._session.document))
        name_parts = re.findall(r"\w+", student[:40])
        await write_export(self, "-".join([stem, *name_parts]) + ".md", DOCUMENTS, make)

    async def action_hand_in(self) -> None:
        if self._session.student:
            await self._save(self._session.student)
        else:
            await ask(self, self.words("practice.your_name"), "", "", _name, self._save)

    def action_close(self) -> None:
        self._session.practising = False
        self._session.keep()
        super().action_close()
