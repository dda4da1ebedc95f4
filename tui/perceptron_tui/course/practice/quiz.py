"""Practice: the student gives each value of each step before it is shown, and says what
will happen."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from perceptron_tui.course.marking.calculator import calculate
from perceptron_tui.course.marking.diagnosis import diagnose
from perceptron_tui.course.marking.hand import Hand, agrees
from perceptron_tui.course.practice.understanding import (
    Choice,
    answers_pattern,
    is_over,
    which_way,
    will_change,
)
from perceptron_tui.engine.declarations import UPDATE
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.rounding import rounded
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.step import Step
from perceptron_tui.engine.tracing.terms import Cell
from perceptron_tui.language.digits import Digits
from perceptron_tui.language.words import Words
from perceptron_tui.render.working.columns import AFTER, WORKED, Column, columns, in_course_order
from perceptron_tui.render.working.formulas import Formulas

MAX_WEIGHTS = 24
Question = Column | Choice


class Answer(NamedTuple):
    """The first that was given to a question."""

    step: int
    key: str
    given: str
    truth: str
    right: bool
    slips: tuple[str, ...] = ()
    """Of either try."""


@dataclass(frozen=True)
class Feedback:
    verdict: str
    """`right`, `again` or `shown`."""
    question: Question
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
        self.first, self._digits = after + 1, Digits(problem)
        self._table = in_course_order(columns(problem), Formulas(problem, Words()))
        self.answers: list[Answer] = []
        self.asked: list[Question] = []
        """The question of each of the `answers`."""
        self.again = False
        """The question has been missed once."""
        self._begin(run.step(self.first))

    def _begin(self, step: Step) -> None:
        """The questions come in the order in which the learner works, and then the weights."""
        problem, table = self.run.problem, self._table
        known = problem.learner.quantities
        worked = {column.cell: column for column in table if column.group == WORKED}
        sums = [
            worked[cell]
            for cell, term, *_ in step.working
            if cell in worked
            and not known[cell.name].given
            and not (known[cell.name].stage == UPDATE and term.cell)  # It is only a copy.
        ]
        written = {entry.cell for entry in step.working}
        every = answers_pattern(problem, step)
        weights = [
            c
            for c in table
            if c.group == AFTER
            and (every or {Cell("w", c.neuron), Cell("w", c.neuron, c.index)} & written)
        ]
        change = will_change(problem, step) if weights else None
        update = [which_way(problem, step), *weights] if not change or change.right == "yes" else []
        every_one = (*sums, change, *update, is_over(self.run, step))
        self._questions: list[Question] = [question for question in every_one if question]
        self.step, self._index = step, 0

    @property
    def question(self) -> Question | None:
        """`None` once the step is complete."""
        return self._questions[self._index] if self._index < len(self._questions) else None

    @property
    def answered(self) -> list[Column]:
        return [own for own in self._questions[: self._index] if isinstance(own, Column)]

    @property
    def told(self) -> list[Column]:
        """What the question needs and its stage still hides, such as a draw."""
        known, cells = self.run.problem.learner.quantities, [e.cell for e in self.step.working]
        question = self.question
        if not (isinstance(question, Column) and question.cell in cells):
            return []
        earlier = cells[: cells.index(question.cell)]
        return [
            column
            for column in self._table
            if column.cell in earlier and known[column.kind].given and column.stage > self.stage
        ]

    @property
    def stage(self) -> int:
        """How much of the step can be shown without giving anything away."""
        return min((c.stage - 1 for c in self._questions[self._index :]), default=UPDATE)

    @property
    def done(self) -> int:
        """The last step that has been shown whole."""
        return self.step.number - (self.stage < UPDATE)

    def _truth(self, question: Question) -> str:
        if isinstance(question, Choice):
            return question.right
        return question.shown(self.step, self._digits)

    def take_up(self, answers: list[Answer], step: int, again: bool) -> None:
        """Go on from answers given earlier. `ValueError` if they are not to these questions."""
        for answer in answers:
            while not self.question and self.step.number < step and self.next_step():
                pass
            asked = self.question
            if not asked or (self.step.number, asked.key, self._truth(asked)) != (
                answer.step,
                answer.key,
                answer.truth,
            ):
                raise ValueError(answer)
            if isinstance(asked, Choice) and answer.given not in asked.options:
                raise ValueError(answer)
            self.answers.append(answer)
            self.asked.append(asked)
            self._index += 1
        if again and (answers[-1].right or isinstance(self.asked[-1], Choice)):
            raise ValueError(again)
        self.again, self._index = again, self._index - again
        while self.step.number < step:
            if self.question or not self.next_step():
                raise ValueError(step)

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
        step, places = self.step, self._digits.places
        seen = {cell: float(rounded(value, places)) for cell, value in step.values.items()}
        known = {column.cell: seen[column.cell] for column in self.answered if column.cell}
        w = tuple(tuple(float(rounded(v, places)) for v in row) for row in step.before)
        own = hand.holding(w=w)
        return [own.step, own.work(lambda cell, term: known.get(cell, term.value))]

    def _note(self, question: Question, given: str, right: bool, slips: list[str]) -> Feedback:
        """A sum may be tried twice. A choice of two may not."""
        sure = tuple(slips) if len(slips) == 1 else ()
        if self.again:
            self.answers[-1] = self.answers[-1]._replace(slips=self.answers[-1].slips + sure)
        else:
            truth = self._truth(question)
            self.answers.append(Answer(self.step.number, question.key, given, truth, right, sure))
            self.asked.append(question)
        self.again = not (right or self.again or isinstance(question, Choice))
        self._index += not self.again
        verdict = "right" if right else "again" if self.again else "shown"
        return Feedback(verdict, question, self.step, slips)

    def answer(self, text: str) -> Feedback:
        """`=` says that the remaining weights stay as they are. A `Fault` costs no try."""
        column, step, text = self.question, self.step, text.strip()
        assert column
        if isinstance(column, Choice):
            if not (chosen := text if text in column.options else column.chosen(text)):
                raise Fault("not_an_option")
            return self._note(column, chosen, chosen == column.right, [])
        hand, unchanged = self._hand(), text == "=" and column.kind == "after"
        given = (
            step.before[column.neuron][column.index]
            if unchanged
            else column.number_of(text) or calculate(text)
        )
        candidates = (step, *self._from_screen(hand))
        right = any(agrees(hand.problem, column, given, column.value(s)) for s in candidates)
        slips = [] if right else diagnose(hand, column, given)
        feedback = self._note(column, self._digits(given) if unchanged else text, right, slips)
        if right and unchanged and isinstance(self.question, Column):
            return self.answer(text)
        return replace(feedback, typed=self._digits.full(given))
