"""Practice: the student gives each value of each step before it is shown."""

from collections import Counter
from dataclasses import dataclass, field

from perceptron_tui.course.diagnosis import diagnose
from perceptron_tui.course.hand import Hand, agrees
from perceptron_tui.engine.declarations import UPDATE
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.rounding import rounded
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.settings.numbers import parse_number
from perceptron_tui.engine.step import Step
from perceptron_tui.engine.working.terms import Cell
from perceptron_tui.text.digits import Digits
from perceptron_tui.text.words import Words
from perceptron_tui.text.working.columns import AFTER, WORKED, Column, columns, in_course_order
from perceptron_tui.text.working.formulas import Formulas

MAX_WEIGHTS = 24


@dataclass(frozen=True)
class Feedback:
    verdict: str
    """`right`, `again` or `shown`."""
    column: Column
    step: Step
    slips: list[str] = field(default_factory=list)
    typed: str = ""


class Practice:
    def __init__(self, run: Run, after: int) -> None:
        """Ask about the steps after step `after`."""
        self.run, problem = run, run.problem
        learner, size = problem.learner, len(problem.shape.slots)
        if size > MAX_WEIGHTS and learner.presenting and learner.moves:
            after = max(after, problem.presentations)  # Straight to its moves.
            size = max(problem.shape.widths)
        if size > MAX_WEIGHTS + 12 * bool(learner.moves) or run.reach(after + 1) <= after:
            raise Fault("too_big_by_hand", limit=MAX_WEIGHTS)
        self._begin(run.step(after + 1))
        self._tries = 0
        self.asked = self.right_first_time = 0
        self.slips: Counter[str] = Counter()

    def _begin(self, step: Step) -> None:
        """The questions come in the order in which the learner works, and then the weights."""
        problem = self.run.problem
        table = in_course_order(columns(problem), Formulas(problem, Words()))
        known = problem.learner.quantities
        worked = {column.cell: column for column in table if column.group == WORKED}
        self._questions = [
            worked[cell]
            for cell, term, *_ in step.working
            if cell in worked
            and not known[cell.name].given
            and not (known[cell.name].stage == UPDATE and term.cell)  # It is only a copy.
        ]
        written = {entry.cell for entry in step.working}
        every = step.pattern and (problem.shape.single or problem.coding.kind != "none")
        self._questions += [
            c
            for c in table
            if c.group == AFTER
            and (every or {Cell("w", c.neuron), Cell("w", c.neuron, c.index)} & written)
        ]
        self.step, self._index = step, 0

    @property
    def question(self) -> Column | None:
        """`None` once the step is complete."""
        return self._questions[self._index] if self._index < len(self._questions) else None

    @property
    def answered(self) -> list[Column]:
        return self._questions[: self._index]

    @property
    def stage(self) -> int:
        """How much of the step can be shown without giving anything away."""
        return min((c.stage - 1 for c in self._questions[self._index :]), default=UPDATE)

    def next_step(self) -> bool:
        number = self.step.number + 1
        if self.run.reach(number) < number:
            return False
        self._begin(self.run.step(number))
        return True

    def _hand(self) -> Hand:
        step, stale = self.step, None
        for number in range(step.number - 1, max(0, step.number - 50), -1):
            if (earlier := self.run.step(number)).before != earlier.after:
                stale = earlier.before
                break
        return Hand(self.run.recorder, self.run.state_at(step.number - 1), stale)

    def _from_screen(self, hand: Hand) -> list[Step]:
        """The step as it comes out from the rounded numbers that the student can see."""
        if not hand.problem.learner.smooth:
            return []
        step, places = self.step, Digits(hand.problem).places
        seen = {cell: float(rounded(value, places)) for cell, value in step.values.items()}
        known = {column.cell: seen[column.cell] for column in self.answered if column.cell}
        w = tuple(tuple(float(rounded(v, places)) for v in row) for row in step.before)
        own = hand.holding(w=w)
        return [own.step, own.work(lambda cell, term: known.get(cell, term.value))]

    def answer(self, text: str) -> Feedback:
        """`=` says that the remaining weights stay as they are. A `Fault` costs no try."""
        column, step, hand = self.question, self.step, self._hand()
        assert column
        unchanged = text.strip() == "=" and column.kind == "after"
        given = (
            step.before[column.neuron][column.index]
            if unchanged
            else column.number_of(text) or parse_number(text.replace(",", "."))
        )
        candidates = (step, *self._from_screen(hand))
        right = any(agrees(hand.problem, column, given, column.value(s)) for s in candidates)
        self.asked += not self._tries
        if right:
            self.right_first_time += not self._tries
            self._index, self._tries = self._index + 1, 0
            if unchanged and self.question:
                return self.answer(text)
            return Feedback("right", column, step)
        slips, typed = diagnose(hand, column, given), Digits(hand.problem).full(given)
        self.slips.update(slips if len(slips) == 1 else ())
        self._tries += 1
        if self._tries < 2:
            return Feedback("again", column, step, slips, typed)
        self._index, self._tries = self._index + 1, 0
        return Feedback("shown", column, step, slips, typed)
