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
from perceptron_tui.ui.widgets.bars import tab_row

# Far more than a step needs, to measure it when nothing is cut short.
_AMPLE_WIDTH = 200
_AMPLE_ROWS = 60


class WorkingPane:
    def __init__(self, session: Session, formulas: Formulas) -> None:
        self._session = session
        self._formulas = formulas
        self._words = formulas.words
        self.progress: tuple[set[Cell], str] | None = None
        """In practice, the cells that are answered and the one that is asked."""
        self._rows_needed: dict[int, int] = {}

    @cached_property
    def _first_steps(self) -> list[Step]:
        """Three of them, and the first move if that comes later."""
        run = self._session.run
        numbers = {*range(1, run.reach(3) + 1)}
        if run.problem.rule.moves:
            numbers.add(run.reach(run.problem.presentations + 1))
        return [run.step(number) for number in numbers]

    def _first_calculations(self, room: Room) -> list[list[Line]]:
        workings = (Working(self._formulas, step, UPDATE, room) for step in self._first_steps)
        return [working.pattern() + working.calculation(_AMPLE_ROWS) for working in workings]

    @cached_property
    def widest(self) -> int:
        """The width of the longest line of a pattern and its sums, in the first steps."""
        calculations = self._first_calculations(Room(_AMPLE_WIDTH, 1))
        return max(width_of(line) for lines in calculations for line in lines)

    def _whole_rows(self, width: int) -> int:
        """The rows that a step's whole working takes: its sums, and the weights that move."""
        if width not in self._rows_needed:
            run = self._session.run
            sums = max(map(len, self._first_calculations(Room(width, 2))))
            shape = run.problem.shape
            moved = shape.count if run.problem.rule.smooth else sum(shape.widths[:2])
            if run.problem.stores:
                moved = len(shape.widths) if shape.count <= FEW_WEIGHTS else 0
            self._rows_needed[width] = sums + 3 + min(moved, 12)
        return self._rows_needed[width]

    def rows(self, width: int, rows: int, part: int | None) -> int:
        """How many of `rows` it takes. In a tall terminal some go to blank lines."""
        needed = self._whole_rows(width)
        if self._session.problem.shape.single:
            needed += 1  # For the boundary's equation.
        if rows > 20:
            needed += 1
        if part is None or self.progress:
            return min(needed, rows)
        return min(needed, max(14, rows - 6))  # Shown a part at a time, it leaves the table room.

    def _calculation(self, room: Room, rows: int) -> tuple[list[Line], list[Line]]:
        """The heading, and what goes under it."""
        step = self._session.step
        if step is None:
            return [[(self._words("working.method"), "head")]], method_rows(self._formulas, room)
        working = Working(self._formulas, step, self._session.stage, room)
        head = working.pattern()
        if self.progress and self._session.stage < UPDATE:
            return head, working.answered(*self.progress, rows - len(head))
        return head, working.calculation(rows - len(head))

    def starting_weights(self, width: int, rows: int) -> list[Line]:
        out = Equations(self._formulas, Room(width, 1))
        start = weight_rows(out, self._session.problem.start, rows - 1)
        return [[(self._words("working.start"), "head")], *start]

    def _update(self, width: int, rows: int) -> list[Line]:
        session = self._session
        if step := session.step:
            return Working(self._formulas, step, session.stage, Room(width, 1)).update(rows)
        return self.starting_weights(width, rows)

    def _part(self, step: Step, part: int, width: int, rows: int) -> list[Line]:
        """One of the three parts of a network's step, under a row that names them."""
        working = Working(self._formulas, step, self._session.stage, Room(width, 2))
        names = [self._words(f"working.part_{name}") for name in ("forward", "deltas", "update")]
        head = working.pattern()
        head.append(tab_row(names, part - OUTPUT, self._words("key.tab"), width, self._words))
        room = rows - len(head)
        return head + (self._update(width, room) if part == UPDATE else working.part(part, room))

    def _boundary(self, width: int) -> str:
        """The boundary's equation, without its label if that does not fit; or else nothing."""
        session = self._session
        if len(session.problem.names) >= 8:
            return ""
        labelled = self._formulas.boundary(session.weights)
        equation = labelled.partition(": ")[2]
        step = session.step
        if equation and step and session.weights != step.before:
            labelled = self._words("formula.new", line=labelled)
            equation = self._words("formula.new", line=equation)
        return next((text for text in (labelled, equation) if text_width(text) <= width), "")

    def _closing(self, width: int, rows: int) -> list[Line]:
        """The boundary and the threshold, as far as there are rows for them."""
        problem = self._session.problem
        lines: list[Line] = []
        if problem.shape.single and rows > 0 and (text := self._boundary(width)):
            lines.append([(text, "line")])
        if self._formulas.shows_threshold and rows > len(lines):
            lines.append([(self._formulas.threshold(self._session.weights), "line")])
        return lines

    def column(self, width: int, rows: int, secret: bool, part: int | None) -> list[Line]:
        """All the working, or a `part`. Blank lines go first when rows are short."""
        session = self._session
        problem = self._session.problem
        if part and session.step and not self.progress and self._whole_rows(width) > rows:
            return self._part(session.step, part, width, rows)
        neurons = len(problem.shape.neurons)
        if neurons == 1:
            rows_per_sum = max(2, (rows - 8) // 3)
        else:
            rows_per_sum = 2 if rows >= 3 * neurons + 6 else 1
        moving = session.step and not session.step.pattern
        for_weights = 0 if moving else min(neurons, 8 if self.progress else 4)
        head, lines = self._calculation(Room(width, rows_per_sum), rows - 1 - for_weights)
        update = self._update(width, rows - len(head) - len(lines))
        spare = rows - len(head) - len(lines) - len(update)
        closing = [] if secret else self._closing(width, spare)
        spare -= len(closing)
        # Room is kept for a tie's extra line and for hidden stages, so that nothing jumps about.
        least_blanks = 1 if spare > 1 or not problem.shape.single else 0
        blanks = min(spare, max(least_blanks, 5 - len(lines)))
        body = list(head)
        if spare > blanks:
            body.append([])
        body += lines
        body += [[] for _ in range(blanks)]
        body += update
        if len(body) + len(closing) < rows:
            body.append([])
        return body + closing
