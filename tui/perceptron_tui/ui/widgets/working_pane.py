"""The working as the training screen shows it, in the rows that there are."""

from functools import cached_property

from perceptron_tui.engine.declarations import OUTPUT, UPDATE
from perceptron_tui.engine.step import Step
from perceptron_tui.engine.tracing.terms import Cell
from perceptron_tui.render.lines import Line, text_width, width_of
from perceptron_tui.render.working.calculation import Working
from perceptron_tui.render.working.columns import FEW_WEIGHTS
from perceptron_tui.render.working.equations import Equations, Room
from perceptron_tui.render.working.formulas import Formulas
from perceptron_tui.render.working.rules import method_rows
from perceptron_tui.render.working.updating import weight_rows
from perceptron_tui.ui.session import Session
from perceptron_tui.ui.widgets.tabs import tab_row


class WorkingPane:
    def __init__(self, session: Session, formulas: Formulas) -> None:
        self._session = session
        self._formulas = formulas
        self._words = formulas.words
        self.progress: tuple[set[Cell], str] | None = None
        """In practice, the cells that are answered and the one that is asked."""
        self._needs: dict[int, int] = {}

    @cached_property
    def _first_steps(self) -> list[Step]:
        """Three of them, and the first move if that comes later."""
        run = self._session.run
        numbers = {*range(1, run.reach(3) + 1)}
        if run.problem.learner.moves:
            numbers.add(run.reach(run.problem.presentations + 1))
        return [run.step(number) for number in numbers]

    @cached_property
    def widest(self) -> int:
        """Of the pattern and its calculation, judged from the first steps."""
        texts = (Working(self._formulas, step, UPDATE, Room(200, 1)) for step in self._first_steps)
        return max(width_of(line) for own in texts for line in own.pattern() + own.calculation(60))

    def _whole_rows(self, width: int) -> int:
        if width not in self._needs:
            run = self._session.run
            room = Room(width, 2)
            texts = (Working(self._formulas, step, UPDATE, room) for step in self._first_steps)
            sums = max(len(own.pattern() + own.calculation(60)) for own in texts)
            shape = run.problem.shape
            moved = len(shape.slots) if run.problem.learner.smooth else sum(shape.widths[:2])
            if run.problem.learner.presenting and run.problem.learner.moves:
                moved = len(shape.widths) if len(shape.slots) <= FEW_WEIGHTS else 0
            self._needs[width] = sums + 3 + min(moved, 12)
        return self._needs[width]

    def rows(self, width: int, rows: int, part: int | None) -> int:
        """How many of `rows` it takes. In a tall terminal some go to blank lines."""
        needed = self._whole_rows(width) + self._session.problem.shape.single + (rows > 20)
        return min(needed, rows if part is None or self.progress else max(14, rows - 6))

    def _calculation(self, room: Room, rows: int) -> tuple[list[Line], list[Line]]:
        """The heading, and what goes under it."""
        step = self._session.step
        if step is None:
            return [[(self._words("working.method"), "head")]], method_rows(self._formulas, room)
        working = Working(self._formulas, step, self._session.stage, room)
        head = working.pattern()
        if (
            self.progress
            and self._session.stage < UPDATE
            and not self._session.problem.shape.single
        ):
            return head, working.answered(*self.progress, rows - len(head))
        return head, working.calculation(rows - len(head))

    def _update(self, width: int, rows: int) -> list[Line]:
        session = self._session
        room = Room(width, 1)
        if step := session.step:
            return Working(self._formulas, step, session.stage, room).update(rows)
        start = weight_rows(Equations(self._formulas, room), session.problem.start, rows - 1)
        return [[(self._words("working.start"), "head")], *start]

    def _part(self, step: Step, part: int, width: int, rows: int) -> list[Line]:
        """One of a network's three, under a row that names them."""
        working = Working(self._formulas, step, self._session.stage, Room(width, 2))
        names = [self._words(f"working.part_{name}") for name in ("forward", "deltas", "update")]
        head = working.pattern()
        head.append(tab_row(names, part - OUTPUT, self._words("key.tab"), width, self._words))
        room = rows - len(head)
        return head + (self._update(width, room) if part == UPDATE else working.part(part, room))

    def column(self, width: int, rows: int, secret: bool, part: int | None) -> list[Line]:
        """All the working, or a `part`. Blank lines go first when rows are short."""
        session = self._session
        problem = self._session.problem
        if part and session.step and not self.progress and self._whole_rows(width) > rows:
            return self._part(session.step, part, width, rows)
        neurons = len(problem.shape.neurons)
        sums = max(2, (rows - 8) // 3) if neurons == 1 else 1 + (rows >= 3 * neurons + 6)
        moving = session.step and not session.step.pattern
        for_weights = 0 if moving else min(neurons, 8 if self.progress else 4)
        head, lines = self._calculation(Room(width, sums), rows - 1 - for_weights)
        update = self._update(width, rows - len(head) - len(lines))
        spare = rows - len(head) - len(lines) - len(update)
        closing = []
        if problem.shape.single and problem.coding.kind != "numbers" and spare > 0 and not secret:
            text = self._formulas.boundary(session.weights) if len(problem.names) < 8 else ""
            step = session.step
            bare = text.partition(": ")[2]
            if bare and step and session.weights != step.before:
                text, bare = (self._words("formula.new", line=own) for own in (text, bare))
            text = next((t for t in (text, bare) if text_width(t) <= width), "")
            closing = [[(text, "line")]] if text else []
        if self._formulas.shows_threshold and spare > len(closing) and not secret:
            closing.append([(self._formulas.threshold(session.weights), "line")])
        spare -= len(closing)
        # Room is kept for a tie's extra line and for hidden stages, so that nothing jumps about.
        between = min(spare, max(int(spare > 1 or not problem.shape.single), 5 - len(lines)))
        gap: list[Line] = [[]] if spare > between else []
        body = [*head, *gap, *lines, *[[]] * between, *update]
        return [*body, *([[]] if len(body) + len(closing) < rows else []), *closing]
