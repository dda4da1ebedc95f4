"""What a flow may ask of the page that shows the run: to go to a step, and to speak of it."""

from collections.abc import Callable
from typing import NamedTuple

from perceptron_tui.engine.declarations import UPDATE
from perceptron_tui.engine.faults import Progress
from perceptron_tui.engine.run import Run
from perceptron_tui.language.words import Words
from perceptron_tui.render.ending import ending_text, role
from perceptron_tui.render.reading import classes_text, left_out_text, scaled_text
from perceptron_tui.render.working.formulas import Formulas
from perceptron_tui.ui.page import LEAST_HEIGHT, LEAST_WIDTH, Page
from perceptron_tui.ui.session import Session
from perceptron_tui.ui.widgets.bars import Message

LARGE = 50_000
"""Patterns times weights, past which a new view or a far step may be slow to draw."""


class _Remark(NamedTuple):
    run: Run
    step: int
    say: Callable[[Words], list[Message]]


class RunPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._notes_shown = True
        self._remark: _Remark | None = None

    def go(self, find: Callable[[Progress], int], stage: int = UPDATE) -> None:
        """Moves to the step that `find` gives. A job finds it, and runs that far."""
        session = self.session

        def arrive(step: int) -> None:
            session.move(step, stage)
            self.draw_ahead()

        self.work(lambda progress: session.prepare(find(progress), progress), arrive)

    def draw_ahead(self) -> None:
        """For a large problem, do in a job the work that the next drawing will find done."""
        problem = self.session.problem
        width, height = self.app.size
        fits = width >= LEAST_WIDTH and height >= LEAST_HEIGHT
        if fits and len(problem.training) * problem.shape.count > LARGE:
            self.work(lambda _: self.body(width, height - 2), lambda _: None)

    def show_main_view(self) -> None:
        raise NotImplementedError

    def remark(self, step: int, say: Callable[[Words], list[Message]]) -> None:
        """Something to say about this run, while the cursor is at this step."""
        self._remark = _Remark(self.session.run, step, say)

    def note(self) -> str:
        """What the scenario's lesson says at this step, unless the user has changed the run."""
        session = self.session
        if not self._notes_shown or session.document.changes_run or session.stage < UPDATE:
            return ""
        notes = session.document.scenario.notes
        found = (notes.get(session.cursor), notes.get("end") if session.at_end else None)
        texts = ["\n".join(self.words.own_lines(text)) for text in found if text]
        separator = "\n" if any("\n" in text for text in texts) else " "
        return separator.join(texts)

    def messages(self) -> list[Message]:
        session = self.session
        words = self.words
        remark = self._remark
        if remark and remark.run is session.run and remark.step == session.cursor:
            return remark.say(words)
        said: list[Message] = []
        if session.at_end and session.result:
            what, more = ending_text(session.result, Formulas(session.problem, words))
            said = [(what, role(session.result)), (more, "")]
        elif session.cursor == 0 and (reading := session.document.reading):
            guesses = [words(f"reading.{code}", **facts) for code, facts in reading.guesses]
            quantities = session.problem.coding.kind == "numbers"
            classes = classes_text(reading.patterns, words, quantities)
            said = [(" ".join([words("reading.correct"), *guesses, classes]), "")]
        if session.cursor == 0 and session.problem.scaled_unasked:
            said.append((scaled_text(session.problem, words), ""))
        said.append((self.note(), ""))
        if session.cursor == 0:
            said.append((left_out_text(session.problem, words), ""))
        return said

    def action_notes(self) -> None:
        self._notes_shown = not self._notes_shown
