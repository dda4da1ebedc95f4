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
from perceptron_tui.engine.data.shape import Weights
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
"""More are too many to work by hand."""
_MAX_WEIGHTS_WITH_MOVES = 36
"""A move uses only a few of them."""
_STEPS_REMEMBERED = 50
"""How far back to look for the weights that a student may be using by mistake."""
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


def _first_step(run: Run, after: int) -> int:
    """The first step after `after` that can be worked by hand. A `Fault` says why there is none."""
    problem = run.problem
    rule = problem.rule
    first = after + 1
    weights_used = problem.shape.count
    too_many_to_store = problem.stores and weights_used > MAX_WEIGHTS
    if too_many_to_store:
        # Storing a pattern writes the whole matrix, but a move reads only one neuron's row.
        first = max(first, problem.presentations + 1)
        weights_used = max(problem.shape.widths)
    limit = _MAX_WEIGHTS_WITH_MOVES if rule.moves else MAX_WEIGHTS
    if weights_used > limit:
        raise Fault("too_big_by_hand", limit=limit)
    if run.reach(first) < first:
        raise Fault("nothing_to_practise")
    return first


class Practice:
    def __init__(self, run: Run, after: int) -> None:
        """Ask about the steps after step `after`."""
        self.run = run
        self.first = _first_step(run, after)
        problem = run.problem
        self._digits = Digits(problem)
        self._table = in_course_order(columns(problem), Formulas(problem, Words()))
        self.answers: list[Answer] = []
        self.asked: list[Question] = []
        """The question of each of the `answers`."""
        self.again = False
        """The question has been missed once."""
        self._begin(run.step(self.first))

    def _begin(self, step: Step) -> None:
        """The questions come in the order in which the rule works, and then the weights."""
        problem = self.run.problem
        weights = self._weights_to_ask(step)
        change = will_change(problem, step) if weights else None
        questions: list[Question | None] = [*self._sums_to_ask(step), change]
        if change is None or change.right == "yes":
            questions += [which_way(problem, step), *weights]
        questions.append(is_over(self.run, step))
        self._questions = [question for question in questions if question]
        self.step = step
        self._index = 0

    def _sums_to_ask(self, step: Step) -> list[Column]:
        worked = {column.cell: column for column in self._table if column.group == WORKED}
        sums = []
        for entry in step.working:
            quantity = self.run.problem.rule.quantities[entry.cell.name]
            only_a_copy = quantity.stage == UPDATE and entry.term.cell
            if entry.cell in worked and not quantity.given and not only_a_copy:
                sums.append(worked[entry.cell])
        return sums

    def _weights_to_ask(self, step: Step) -> list[Column]:
        """All of them if the step answers a pattern, and otherwise those that it wrote."""
        weights = [column for column in self._table if column.group == AFTER]
        if answers_pattern(self.run.problem, step):
            return weights
        written = {entry.cell for entry in step.working}
        return [
            column
            for column in weights
            if Cell("w", column.neuron) in written
            or Cell("w", column.neuron, column.index) in written
        ]

    @property
    def question(self) -> Question | None:
        """`None` once the step is complete."""
        return self._questions[self._index] if self._index < len(self._questions) else None

    @property
    def answered(self) -> list[Column]:
        return [asked for asked in self._questions[: self._index] if isinstance(asked, Column)]

    @property
    def told(self) -> list[Column]:
        """Values that the question needs, and that the student can neither work out nor see.

        Whether annealing keeps a trial depends on a random draw. Both are of one stage, which is
        hidden until it is answered, so the question itself must say `draw = 0.42`.
        """
        quantities = self.run.problem.rule.quantities
        cells = [entry.cell for entry in self.step.working]
        question = self.question
        if not (isinstance(question, Column) and question.cell in cells):
            return []
        earlier = cells[: cells.index(question.cell)]
        needed = [column for column in self._table if column.cell in earlier]
        given = [column for column in needed if quantities[column.kind].given]
        return [column for column in given if column.stage > self.stage]

    @property
    def stage(self) -> int:
        """How much of the step can be shown without giving anything away."""
        to_come = self._questions[self._index :]
        return min((question.stage - 1 for question in to_come), default=UPDATE)

    @property
    def done(self) -> int:
        """The last step that has been shown whole."""
        return self.step.number - 1 if self.stage < UPDATE else self.step.number

    def _truth(self, question: Question) -> str:
        if isinstance(question, Choice):
            return question.right
        return question.shown(self.step, self._digits)

    def take_up(self, answers: list[Answer], step: int, again: bool) -> None:
        """Go on from answers given earlier, which left off in `step`, with a second try to come
        if `again`. `ValueError` if they are not to these questions."""
        for answer in answers:
            self._pass_complete_steps(until=step)
            self._replay(answer)
        if again:
            self._reopen_last_question()
        self.again = again
        self._pass_complete_steps(until=step)
        if self.step.number < step:
            raise ValueError(step)

    def _pass_complete_steps(self, until: int) -> None:
        """Goes on to the next open question, but not past step `until` or the end of the run."""
        while not self.question and self.step.number < until:
            if not self.next_step():
                return

    def _replay(self, answer: Answer) -> None:
        question = self.question
        if not (question and self._is_answer_to(question, answer)):
            raise ValueError(answer)
        self.answers.append(answer)
        self.asked.append(question)
        self._index += 1

    def _is_answer_to(self, question: Question, answer: Answer) -> bool:
        if answer.step != self.step.number or answer.key != question.key:
            return False
        if isinstance(question, Choice) and answer.given not in question.options:
            return False
        return answer.truth == self._truth(question)

    def _reopen_last_question(self) -> None:
        """Only a sum that was missed has a second try."""
        if self.answers[-1].right or isinstance(self.asked[-1], Choice):
            raise ValueError(self.answers[-1])
        self._index -= 1

    def next_step(self) -> bool:
        number = self.step.number + 1
        if self.run.reach(number) < number:
            return False
        self._begin(self.run.step(number))
        return True

    def _hand(self) -> Hand:
        """A simulated student about to work this step, on whom likely mistakes can be tried."""
        state = self.run.state_at(self.step.number - 1)
        return Hand(self.run.recorder, state, stale=self._weights_before_last_update())

    def _weights_before_last_update(self) -> Weights | None:
        """A student who has overlooked that update is still using these."""
        now = self.step.number
        for number in range(now - 1, max(0, now - _STEPS_REMEMBERED), -1):
            earlier = self.run.step(number)
            if earlier.before != earlier.after:
                return earlier.before
        return None

    def _from_screen(self, hand: Hand) -> list[Step]:
        """The step as it comes out from the rounded numbers that the student can see: from the
        weights alone, and from the answers so far too. A weight of 0.123456 is seen as 0.1235."""
        if not hand.problem.rule.smooth:
            return []
        step = self.step
        places = self._digits.places
        seen = {cell: float(rounded(value, places)) for cell, value in step.values.items()}
        answers_seen = {column.cell: seen[column.cell] for column in self.answered if column.cell}
        weights_seen = tuple(tuple(float(rounded(w, places)) for w in row) for row in step.before)
        student = hand.holding(w=weights_seen)
        return [student.step, student.work(lambda cell, term: answers_seen.get(cell, term.value))]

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
        if self.again:
            verdict = "again"
        else:
            verdict = "right" if right else "shown"
            self._index += 1
        return Feedback(verdict, question, self.step, slips)

    def answer(self, text: str) -> Feedback:
        """`=` says that the remaining weights stay as they are. A `Fault` costs no try."""
        column = self.question
        step = self.step
        text = text.strip()
        assert column
        if isinstance(column, Choice):
            chosen = text if text in column.options else column.chosen(text)
            if not chosen:
                raise Fault("not_an_option")
            return self._note(column, chosen, chosen == column.right, [])
        hand = self._hand()
        unchanged = text == "=" and column.kind == "after"
        if unchanged:
            given = step.before[column.neuron][column.index]
        else:
            given = column.number_of(text) or calculate(text)
        ways = (step, *self._from_screen(hand))
        right = any(agrees(hand.problem, column, given, column.value(way)) for way in ways)
        slips = [] if right else diagnose(hand, column, given)
        feedback = self._note(column, self._digits(given) if unchanged else text, right, slips)
        if right and unchanged and isinstance(self.question, Column):
            return self.answer(text)
        return replace(feedback, typed=self._digits.full(given))
