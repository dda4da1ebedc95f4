"""Practice on the training screen: type each value before it is shown."""

from collections.abc import Callable, Iterator, Sequence

from textual import events

from perceptron_tui.course.marking.calculator import CHARACTERS, LONGEST
from perceptron_tui.course.marking.diagnosis import cause_text
from perceptron_tui.course.marking.hand import last_changes
from perceptron_tui.course.practice.quiz import Feedback, Practice
from perceptron_tui.course.practice.record import record_of, restored
from perceptron_tui.course.practice.understanding import Choice
from perceptron_tui.engine.declarations import UPDATE
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.step import Step
from perceptron_tui.language.words import Words
from perceptron_tui.render.blocks import Block, Paragraph
from perceptron_tui.render.lines import Line, plain, text_width
from perceptron_tui.render.settings_line import settings_text
from perceptron_tui.render.working.calculation import Working
from perceptron_tui.render.working.columns import Column
from perceptron_tui.render.working.equations import Room
from perceptron_tui.render.working.formulas import Formulas
from perceptron_tui.render.working.rules import formula_of
from perceptron_tui.ui.keys import keys
from perceptron_tui.ui.page import Page
from perceptron_tui.ui.run_page import RunPage
from perceptron_tui.ui.screens.practice_score import ScorePage
from perceptron_tui.ui.screens.reader import Reader
from perceptron_tui.ui.session import Session
from perceptron_tui.ui.widgets.bars import Message
from perceptron_tui.ui.widgets.board import Board, Choices

_LONGEST_DISCARDED = 8
"""An answer that cannot be read is cleared, unless it is a longer sum, worth putting right."""


def _open(page: RunPage, quiz: Practice) -> None:
    page.open(Practising(page.session, quiz, lambda step: page.go(lambda _: step)))


def practice(page: RunPage) -> None:
    """Practice that was left at this very step goes on, with its score."""
    session = page.session
    left = None if session.at_end else restored(session.run, session.practice, session.revealed)
    _open(page, left or Practice(session.run, 0 if session.at_end else session.revealed))


def resume(page: RunPage) -> None:
    """Back to the question that a saved place was at."""
    session = page.session
    if quiz := restored(session.run, session.practice, session.revealed):
        _open(page, quiz)
    else:
        session.practice = None
        session.practising = False
        session.keep()
        page.notice = [(page.words("practice.dropped"), "note")]


class Practising(Page):
    BINDINGS = keys(answer="enter", erase="backspace", score="escape,q")
    FOOTER = ("answer", "help", "score")

    def __init__(self, session: Session, quiz: Practice, then: Callable[[int], None]) -> None:
        """`then` is given the last step that was completed."""
        super().__init__()
        self._session = session
        self._quiz = quiz
        self._then = then
        self._typed = ""
        self._feedback: Feedback | None = None
        self._board: Board | None = None
        self._just_chose = False
        """An enter that follows a one-key answer is only habit."""
        self._follow()

    def _follow(self) -> None:
        """Brings the session to the step and the stage that the quiz has reached."""
        self._session.practice = record_of(self._quiz)
        self._session.practising = True
        self._session.move(self._quiz.step.number, self._quiz.stage)

    @property
    def board(self) -> Board:
        if not self._board or self._board.words is not self.words:
            problem = self._session.problem
            most_inputs = 1 if problem.coding.kind == "numbers" else 2
            plots = problem.scenario.patterns.width <= most_inputs
            self._board = Board(self._session, self.words, Choices("" if plots else "algorithm"))
        return self._board

    def heading(self) -> tuple[Sequence[str], str]:
        words = self.board.formulas.words
        step = self._quiz.step
        parts = [
            words("practice.title"),
            words("header.step", step=step.number),
            words("header.epoch", epoch=step.epoch),
        ]
        return parts, settings_text(self.board.formulas)

    def _stop_rule(self) -> list[Message]:
        """When training stops, if the question turns on that."""
        question = self._quiz.question
        problem = self._session.problem
        if not (isinstance(question, Choice) and question.goal):
            return []
        words = self.board.formulas.words
        epochs = words.count("epochs", problem.max_epochs)
        return [(words(f"handout.stop_{question.goal}", epochs=epochs), "")]

    def _messages(self, width: int) -> list[Message]:
        if self._feedback is not None:
            return self._feedback_messages(self._feedback, width)
        formulas = self.board.formulas
        words = formulas.prose
        if self._quiz.again:
            return [(words("practice.again"), "bad")]
        if self._quiz.asked:
            return []
        key = "practice.rounded" if self._session.problem.rule.smooth else "practice.how"
        return [(words(key, places=formulas.digits.places), "")]

    def _feedback_messages(self, feedback: Feedback, width: int) -> list[Message]:
        formulas = self.board.formulas
        words = formulas.prose
        question = feedback.question
        is_right = feedback.verdict == "right"
        if isinstance(question, Choice):
            said = words("practice.chose_right" if is_right else "practice.chose_wrong")
            return [(f"{said} {question.why(formulas)}", "good" if is_right else "bad")]
        heading = question.heading(formulas)
        value = question.shown(feedback.step, formulas.digits)
        if is_right:
            return [(words("practice.right", heading=heading, value=value), "good")]
        cause = cause_text(feedback.slips, feedback.typed, words) if feedback.slips else ""
        if feedback.verdict == "again":
            return [(f"{words('practice.again')} {cause}", "bad")]
        # The tries are used up, so the value is shown with its working.
        said = words("practice.shown", equation=self._equation(question, feedback.step))
        working = Working(formulas, feedback.step, UPDATE, Room(width - 5, 2))
        lines = working.explain(question.kind, question.neuron, question.index, alone=True)
        return [
            (f"{cause} {said}".lstrip(), "bad"),
            *((" ".join(plain(line).split()), "") for line in lines),
        ]

    def _equation(self, column: Column, step: Step) -> str:
        """`net = 0.5`"""
        formulas = self.board.formulas
        digits = formulas.digits
        shown = digits.unmarked(column.shown(step, digits))
        return digits.equation(column.heading(formulas), shown)

    def _hint(self, question: Column) -> str:
        """The formula for the value that is asked."""
        formulas = self.board.formulas
        words = self.board.formulas.words
        if question.kind == "after":
            old = formulas.digits(self._quiz.step.before[question.neuron][question.index])
            if last := last_changes(self._session.run.state_at(self._quiz.step.number - 1)):
                change = formulas.digits(last[question.neuron][question.index])
                return words("practice.glides", old=old, change=change)
            return words("practice.same", old=old)
        single = formulas.problem.shape.single
        told = question.kind == "error" or (question.kind == "net" and single)
        parts = [] if told else [formula_of(formulas, question.kind, question.neuron)]
        step = self._quiz.step
        quantity = formulas.problem.rule.quantities[question.kind]
        if quantity.kept and quantity.each == "once":
            parts.append(
                words("practice.was", old=formulas.digits(step.recalled[question.kind][0]))
            )
        parts += [self._equation(column, step) for column in self._quiz.told]
        return "; ".join(parts)

    def _prompt(self, width: int) -> tuple[Line, Line]:
        """The question, and what goes under it."""
        question = self._quiz.question
        formulas = self.board.formulas
        if not question:
            return [(f" {self.words('practice.next')}", "bold")], []
        heading = question.heading(formulas)
        if isinstance(question, Choice):
            options: Line = []
            for name in question.options:
                options.append((f" {self.words(f'practice.key_{name}')}", "key"))
                options.append((f" {question.option(name, formulas)}  ", ""))
            return [(f" {heading}", "head")], options
        typed = self.words.signs(self._typed)[-(width - text_width(heading) - 6) :]
        line: Line = [(f" {heading} = ", "head"), (typed, "bold"), (" ", "cursor")]
        return line, [(f" {self._hint(question)}", "dim")]

    def body(self, width: int, height: int) -> list[Line]:
        question = self._quiz.question
        board = self.board
        answered = {column.cell for column in self._quiz.answered if column.cell}
        asking = question.heading(board.formulas) if isinstance(question, Column) else ""
        board.pane.progress = (answered, asking)
        board.table.answered = answered
        prompt, under = self._prompt(width)
        said = [*(self.notice or self._messages(width)), *self._stop_rule()]
        *lines, counts = board.draw(width, height, said, bool(question), [prompt])
        return [*lines, under or counts]

    def footer_actions(self) -> Sequence[str]:
        if isinstance(self._quiz.question, Choice):  # One key answers it, with no enter.
            return ("help", "score")
        return self.FOOTER

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "quit"

    async def type_ahead(self, event: events.Key) -> bool:
        text = event.character or ""
        pasted = event.key == "paste"
        chose = self._just_chose
        self._just_chose = False
        if chose and event.key == "enter" and self._quiz.question:
            return True
        if not pasted and (not event.is_printable or text in ("?", ":", "l", "q")):
            return False
        self.notice = []
        if not self._quiz.question and not self._go_on():
            return True
        question = self._quiz.question
        if isinstance(question, Choice):
            self._submit(text)
            self._just_chose = not self.notice
        elif question and set(text) <= {*CHARACTERS, "=", *"".join(question.names)}:
            # One too many is kept, so that a sum that is too long is refused and not cut short.
            self._typed = f"{self._typed}{text}".lstrip()[: LONGEST + 1]
        else:
            self.notice = [(self.words("practice.numbers"), "note")]
        self.redraw()
        return True

    def action_erase(self) -> None:
        self._typed = self._typed[:-1]

    def _go_on(self) -> bool:
        """Starts the next step. If there is none, it shows the score and returns False."""
        self._feedback = None
        if going := self._quiz.next_step():
            self._follow()
        else:
            self.action_score()
        return going

    def _submit(self, text: str) -> None:
        try:
            self._feedback = self._quiz.answer(text)
            self._typed = ""
        except Fault as fault:
            self.notice = [(self.words.fault(fault), "bad")]
            if len(text) <= _LONGEST_DISCARDED:
                self._typed = ""
        self._follow()

    def action_answer(self) -> None:
        if not self._quiz.question:
            self._go_on()
        elif self._typed:
            self._submit(self._typed)
        else:
            self.open(Reader("details.title", self._all_weights))

    def _all_weights(self, words: Words, width: int) -> Iterator[Block]:
        return map(Paragraph, Formulas(self._session.problem, words).weights(self._session.weights))

    def action_score(self) -> None:
        quiz = self._quiz
        session = self._session
        self.app.pop_screen()
        session.practising = bool(quiz.answers)
        session.move(quiz.done)
        if quiz.answers:
            self.open(ScorePage(session, quiz))
        self._then(quiz.done)
