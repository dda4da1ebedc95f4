"""The working as the training screen shows it, in the rows that there are."""

from functools import cached_property

from perceptron_tui.engine.declarations import ERROR, UPDATE
from perceptron_tui.engine.working.terms import Cell
from perceptron_tui.text.lines import Line, padded, text_width, width_of
from perceptron_tui.text.working.calculation import Working
from perceptron_tui.text.working.equations import Equations, Room
from perceptron_tui.text.working.formulas import Formulas
from perceptron_tui.text.working.rules import method_rows
from perceptron_tui.text.working.updating import weight_rows
from perceptron_tui.ui.session import Session


class WorkingPane:
    def __init__(self, session: Session, formulas: Formulas) -> None:
        self._session, self._formulas, self._words = session, formulas, formulas.words
        self.progress: tuple[set[Cell], str] | None = None
        """In practice, the cells that are answered and the one that is asked."""

    @cached_property
    def needs(self) -> tuple[int, int]:
        """The width and rows of the pattern and its calculation, judged from the first steps."""
        run = self._session.run
        workings = (
            Working(self._formulas, run.step(n + 1), UPDATE, Room(200, 1))
            for n in range(run.reach(3))
        )
        texts = [working.pattern() + working.calculation(60) for working in workings]
        nets = 1 + len(run.problem.shape.neurons) + run.problem.shape.single
        return max(width_of(line) for own in texts for line in own[:nets]), max(map(len, texts))

    def _calculation(self, room: Room, rows: int) -> tuple[list[Line], list[Line]]:
        """The heading, and what goes under it."""
        step = self._session.step
        if step is None:
            return [[(self._words("working.method"), "head")]], method_rows(self._formulas, room)
        working = Working(self._formulas, step, self._session.stage, room)
        head = working.pattern()
        if self.progress and self._session.stage < ERROR and not self._session.problem.shape.single:
            return head, working.so_far(*self.progress, rows - len(head))
        return head, working.calculation(rows - len(head))

    def update(self, width: int, rows: int) -> list[Line]:
        session, room = self._session, Room(width, 1)
        if step := session.step:
            return Working(self._formulas, step, session.stage, room).update(rows)
        start = weight_rows(Equations(self._formulas, room), session.problem.start, rows - 1)
        return [[(self._words("working.start"), "head")], *start]

    def calculation(self, width: int, rows: int) -> list[Line]:
        head, lines = self._calculation(Room(width, 2), rows)
        return padded(head + lines, rows)

    def column(self, width: int, rows: int, secret: bool) -> list[Line]:
        """All the working. Blank lines go first when rows are short, and then the equation."""
        session, problem = self._session, self._session.problem
        head, lines = self._calculation(Room(width, max(2, (rows - 8) // 3)), rows - 2)
        update = self.update(width, rows - len(head) - len(lines))
        spare, closing = rows - len(head) - len(lines) - len(update), []
        if problem.shape.single and problem.coding.kind != "numbers" and spare > 0 and not secret:
            text = self._formulas.boundary(session.weights) if len(problem.names) < 8 else ""
            step, bare = session.step, text.partition(": ")[2]
            if bare and step and session.weights != step.before:
                text, bare = (self._words("formula.new", line=own) for own in (text, bare))
            text = next((t for t in (text, bare) if text_width(t) <= width), "")
            closing = [[(text, "line")]] if text else []
        spare -= len(closing)
        # Room is kept for a tie's extra line and for hidden stages, so that nothing jumps about.
        between = min(spare, max(int(spare > 1 or not problem.shape.single), 5 - len(lines)))
        gap: list[Line] = [[]] if spare > between else []
        body = [*head, *gap, *lines, *[[]] * between, *update]
        return [*body, *([[]] if len(body) + len(closing) < rows else []), *closing]
