"""Practice on the training screen: type each value before it is shown."""

from collections.abc import Callable, Iterator, Sequence

from textual import events

from perceptron_tui.course.diagnosis import cause_text
from perceptron_tui.course.hand import last_changes
from perceptron_tui.course.practice import Feedback, Practice
from perceptron_tui.engine.declarations import UPDATE
from perceptron_tui.engine.faults import Fault
from perceptron_tui.text.blocks import Block, Heading, Paragraph
from perceptron_tui.text.digits import percent
from perceptron_tui.text.lines import Line, plain
from perceptron_tui.text.report import settings_text
from perceptron_tui.text.words import Words
from perceptron_tui.text.working.calculation import Working
from perceptron_tui.text.working.columns import Column
from perceptron_tui.text.working.equations import Room
from perceptron_tui.text.working.formulas import Formulas
from perceptron_tui.text.working.rules import formula_of
from perceptron_tui.ui.keys import keys
from perceptron_tui.ui.page import Page
from perceptron_tui.ui.run_page import RunPage
from perceptron_tui.ui.screens.reader import Reader
from perceptron_tui.ui.session import Session
from perceptron_tui.ui.widgets.board import Board, Choices
from perceptron_tui.ui.widgets.messages import Message

_TYPED = set("0123456789.,/-+=ey−")


def practice(page: RunPage) -> None:
    session = page.session
    done = 0 if session.at_end else session.revealed
    quiz = Practice(session.run, done)
    page.open(Practising(session, quiz, lambda step: page.go(lambda _: step)))


class Practising(Page):
    BINDINGS = keys(answer="enter", erase="backspace", score="escape,q")
    FOOTER = ("answer", "help", "score")

    def __init__(self, session: Session, quiz: Practice, then: Callable[[int], None]) -> None:
        """`then` is given the last step that was completed."""
        super().__init__()
        self._session, self._quiz, self._then = session, quiz, then
        self._typed = ""
        self._feedback: Feedback | None = None
        self._board: Board | None = None
        self._follow()

    def _follow(self) -> None:
        self._session.move(self._quiz.step.number, self._quiz.stage)

    @property
    def board(self) -> Board:
        if not self._board or self._board.words is not self.words:
            problem = self._session.problem
            plots = problem.scenario.patterns.width <= (
                1 if problem.coding.kind == "numbers" else 2
            )
            self._board = Board(self._session, self.words, Choices("" if plots else "algorithm"))
        return self._board

    def heading(self) -> tuple[Sequence[str], str]:
        words, step = self.board.formulas.words, self._quiz.step
        parts = [
            words("practice.title"),
            words("header.step", step=step.number),
            words("header.epoch", epoch=step.epoch),
        ]
        return parts, settings_text(self.board.formulas)

    def _messages(self, width: int) -> list[Message]:
        feedback, words, formulas = self._feedback, self.words, self.board.formulas
        if feedback is None:
            key = "practice.rounded" if self._session.problem.learner.smooth else "practice.how"
            return [(words(key, places=formulas.digits.places), "")] if not self._quiz.asked else []
        column, step = feedback.column, feedback.step
        if feedback.verdict == "again":
            cause = cause_text(feedback.slips, feedback.typed, words) if feedback.slips else ""
            return [(f"{words('practice.again')} {cause}", "bad")]
        if feedback.verdict == "right":
            value = column.shown(step, formulas.digits)
            return [
                (words("practice.right", heading=column.heading(formulas), value=value), "good")
            ]
        working = Working(formulas, step, UPDATE, Room(width - 5, 2)).explain(
            column.kind, column.neuron, column.index, alone=True
        )
        said = words(
            "practice.shown",
            heading=column.heading(formulas),
            value=column.shown(step, formulas.digits),
        )
        cause = cause_text(feedback.slips, feedback.typed, words) if feedback.slips else ""
        return [
            (f"{cause} {said}".lstrip(), "bad"),
            *((" ".join(plain(line).split()), "") for line in working),
        ]

    def _hint(self, question: Column) -> str:
        """The formula for the value that is asked."""
        formulas, words = self.board.formulas, self.words
        if question.kind == "after":
            old = formulas.digits(self._quiz.step.before[question.neuron][question.index])
            if last := last_changes(self._session.run.state_at(self._quiz.step.number - 1)):
                change = formulas.digits(last[question.neuron][question.index])
                return words("practice.glides", old=old, change=change)
            return words("practice.same", old=old)
        single = formulas.problem.shape.single
        told = question.kind == "error" or (question.kind == "net" and single)
        return "" if told else formula_of(formulas, question.kind, question.neuron)

    def body(self, width: int, height: int) -> list[Line]:
        question, board = self._quiz.question, self.board
        prompt: Line = [(f" {self.words('practice.next')}", "bold")]
        if question:
            heading = question.heading(board.formulas)
            board.pane.progress = (
                {column.cell for column in self._quiz.answered if column.cell},
                heading,
            )
            prompt = [(f" {heading} = ", "head"), (self._typed, "bold"), (" ", "cursor")]
            prompt.append((f"   {self._hint(question)}", "dim"))
        return board.draw(
            width, height, self.notice or self._messages(width), bool(question), [prompt]
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "quit"

    async def type_ahead(self, event: events.Key) -> bool:
        if (
            event.key == "paste"
            or not event.is_printable
            or event.character in ("?", ":", "l", "q")
        ):
            return False
        if event.character not in _TYPED:
            self.tell(self.words("practice.numbers"))
            return True
        if not self._quiz.question:
            self.action_answer()
        self._typed, self.notice = f"{self._typed}{event.character}"[:40], []
        self.redraw()
        return True

    def action_erase(self) -> None:
        self._typed = self._typed[:-1]

    def action_answer(self) -> None:
        if not self._quiz.question:
            self._feedback = None
            if not self._quiz.next_step():
                self.action_score()
                return
        elif self._typed:
            try:
                self._feedback, self._typed = self._quiz.answer(self._typed), ""
            except Fault as fault:
                self.notice, self._typed = [(self.words.fault(fault), "bad")], ""
        else:
            self.open(Reader("details.title", self._all_weights))
        self._follow()

    def _all_weights(self, words: Words, width: int) -> Iterator[Block]:
        return map(
            Paragraph, Formulas(self._session.problem, words).weights(self._quiz.step.before)
        )

    def action_score(self) -> None:
        quiz = self._quiz

        def content(words: Words, width: int) -> Iterator[Block]:
            share = percent(quiz.right_first_time / quiz.asked)
            yield Paragraph(
                words("practice.score", right=quiz.right_first_time, asked=quiz.asked, share=share),
                "bold",
            )
            for repeated in (True, False):
                if slips := [
                    (slip, n) for slip, n in quiz.slips.most_common() if (n > 1) == repeated
                ]:
                    yield Heading(words("practice.recurred" if repeated else "practice.once"))
                    yield from (
                        Paragraph(words("practice.slip", slip=words(f"slip.{slip}"), count=n))
                        for slip, n in slips
                    )

        done = quiz.step.number - bool(quiz.question)
        self.app.pop_screen()
        self._session.move(done)
        if quiz.asked:
            self.open(Reader("practice.title", content))
        self._then(done)
