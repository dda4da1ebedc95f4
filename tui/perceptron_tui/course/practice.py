"""Practice: the student gives each value of each step before it is shown."""

from collections import Counter
from dataclasses import dataclass, field

from perceptron_tui.course.diagnosis import diagnose
from perceptron_tui.course.hand import Hand, agrees
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.settings.numbers import parse_number
from perceptron_tui.engine.shape import Weights
from perceptron_tui.engine.step import Step
from perceptron_tui.text.digits import Digits, rounded
from perceptron_tui.text.working.calculation import NET, UPDATE
from perceptron_tui.text.working.columns import KINDS, Column, columns

MAX_WEIGHTS = 24


@dataclass(frozen=True)
class Feedback:
    verdict: str
    """`right`, `again` or `shown`."""
    column: Column
    step: Step
    slips: list[str] = field(default_factory=list)


class Practice:
    def __init__(self, run: Run, after: int) -> None:
        """Ask about the steps after step `after`."""
        self.run, problem = run, run.problem
        if len(problem.shape.slots) > MAX_WEIGHTS:
            raise Fault("too_big_by_hand", limit=MAX_WEIGHTS)
        asked = [column for column in columns(problem) if column.stage >= NET]

        def place(column: Column) -> tuple[int, int]:
            """Forwards through the neurons, each net before its output; then deltas, backwards."""
            if column.kind in ("net", "output"):
                return (0, column.neuron if problem.method.smooth else 0)
            backwards = -problem.shape.layer_of(column.neuron) if column.kind == "delta" else 0
            return (KINDS.index(column.kind), backwards)

        self._questions = sorted(asked, key=place)
        self.step = run.step(after + 1)
        self._index, self._tries = 0, 0
        self.asked = self.right_first_time = 0
        self.slips: Counter[str] = Counter()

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
        self.step, self._index = self.run.step(number), 0
        return True

    def _hand(self) -> Hand:
        step, stale = self.step, None
        for number in range(step.number - 1, max(0, step.number - 50), -1):
            if (earlier := self.run.step(number)).before != earlier.after:
                stale = earlier.before
                break
        previous = self.run.step(step.number - 1) if step.number > 1 else None
        pending = previous.batch if previous and not previous.ends_epoch else None
        return Hand(self.run.problem, step, stale, pending)

    def _from_screen(self, hand: Hand) -> list[Step]:
        """The step as it comes out from the rounded numbers that the student can see."""
        problem, step = hand.problem, self.step
        places = Digits(problem).places

        def seen(rows: Weights) -> Weights:
            return tuple(tuple(float(rounded(v, places)) for v in row) for row in rows)

        if not problem.method.smooth:
            return []
        net, output = seen((step.net, step.output))
        before = seen(step.before)
        return [
            hand.work(before=before),
            hand.work(before=before, net=net),
            hand.work(before=before, output=output),
        ]

    def answer(self, text: str) -> Feedback:
        """`=` says that the remaining weights stay as they are. A `Fault` costs no try."""
        column, step, hand = self.question, self.step, self._hand()
        assert column
        unchanged = text.strip() == "=" and column.kind == "after"
        given = (
            step.before[column.neuron][column.index]
            if unchanged
            else parse_number(text.replace(",", "."))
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
        slips = diagnose(hand, column, given)
        self.slips.update(slips if len(slips) == 1 else ())
        self._tries += 1
        if self._tries < 2:
            return Feedback("again", column, step, slips)
        self._index, self._tries = self._index + 1, 0
        return Feedback("shown", column, step, slips)
