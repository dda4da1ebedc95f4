"""The page that practice ends on, from which it is saved to be handed in."""

from collections.abc import Iterator
from functools import partial

from perceptron_tui.course.practice.quiz import Practice
from perceptron_tui.course.practice.report import hand_in, score
from perceptron_tui.language.words import Words
from perceptron_tui.render.blocks import Block, Heading, Paragraph
from perceptron_tui.ui.flows.handing_in import save_to_hand_in
from perceptron_tui.ui.flows.paths import file_stem
from perceptron_tui.ui.keys import keys
from perceptron_tui.ui.screens.reader import Reader
from perceptron_tui.ui.session import Session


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

    async def action_hand_in(self) -> None:
        stem = self.words("practice.file_name", stem=file_stem(self._session.document))
        await save_to_hand_in(self, stem, partial(hand_in, self._quiz))

    def action_close(self) -> None:
        self._session.practising = False
        self._session.keep()
        super().action_close()
