"""What a flow may ask of the page that shows the run: to go to a step, and to speak of it."""

from collections.abc import Callable

from perceptron_tui.engine.declarations import UPDATE
from perceptron_tui.engine.faults import Progress
from perceptron_tui.language.words import Words
from perceptron_tui.render.working.formulas import Formulas
from perceptron_tui.ui.page import SMALLEST, Page
from perceptron_tui.ui.session import Session
from perceptron_tui.ui.widgets.messages import Message

LARGE = 50_000
"""Patterns times weights, past which a new view or a far step may be slow to draw."""


class RunPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._notes_shown = True
        self._remark: tuple[object, int, Callable[[Words], list[Message]]] | None = None

    def go(self, find: Callable[[Progress], int], stage: int = UPDATE) -> None:
        session = self.session

        def arrive(step: int) -> None:
            session.move(step, stage)
            self.draw_ahead()

        self.work(lambda progress: session.prepare(find(progress), progress), arrive)

    def draw_ahead(self) -> None:
        """For a large problem, do in a job the work that the next drawing will find done."""
        problem = self.session.problem
        (width, height) = self.app.size
        fits = width >= SMALLEST[0] and height >= SMALLEST[1]
        if fits and len(problem.training) * len(problem.shape.slots) > LARGE:
            self.work(lambda _: self.body(width, height - 2), lambda _: None)

    def show_main_view(self) -> None:
        raise NotImplementedError

    def remark(self, step: int, say: Callable[[Words], list[Message]]) -> None:
        """Something to say about this run, while the cursor is at this step."""
        self._remark = (self.session.run, step, say)

    def note(self) -> str:
        session = self.session
        if not self._notes_shown or session.document.changes_run or session.stage < UPDATE:
            return ""
        notes = session.document.scenario.notes
        found = (notes.get(session.cursor), notes.get("end") if session.at_end else None)
        said = [self.words.own_lines(text) for text in found if text]
        return ("\n" if any(len(lines) > 1 for lines in said) else " ").join(map("\n".join, said))

    def messages(self) -> list[Message]:
        session = self.session
        words = self.words
        if self._remark and self._remark[:2] == (session.run, session.cursor):
            return self._remark[2](words)
        said: list[Message] = []
        if session.at_end and session.result:
            from perceptron_tui.render.ending import ending_text, role

            what, more = ending_text(session.result, Formulas(session.problem, words))
            said = [(what, role(session.result)), (more, "")]
        elif not session.cursor and (reading := session.document.reading):
            from perceptron_tui.render.reading import classes_text

            facts = (words(f"reading.{code}", **own) for code, own in reading.guesses)
            said = [
                (
                    " ".join(
                        (
                            words("reading.correct"),
                            *facts,
                            classes_text(
                                reading.patterns,
                                words,
                                self.session.problem.coding.kind == "numbers",
                            ),
                        )
                    ),
                    "",
                )
            ]
        if not session.cursor and session.problem.scaled_unasked:
            said.append((words("reading.scaled"), ""))
        return [*said, (self.note(), "")]

    def action_notes(self) -> None:
        self._notes_shown = not self._notes_shown
