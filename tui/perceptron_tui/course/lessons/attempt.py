"""A student at one task: what they have set, and what the engine makes of their answers."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from perceptron_tui.course.lessons import replies
from perceptron_tui.course.lessons.chapter import CELLS, Changes, Task
from perceptron_tui.course.lessons.claims import PLACEHOLDER, Facts, is_near
from perceptron_tui.course.lessons.glossary import Labels
from perceptron_tui.course.lessons.measures import recall_memory
from perceptron_tui.course.lessons.trial import INPUT, TO_THE_END, WEIGHT, Trial
from perceptron_tui.course.marking.calculator import calculate
from perceptron_tui.engine.data.exact_text import exact_text
from perceptron_tui.engine.data.patterns import Number
from perceptron_tui.engine.faults import Fault, Progress, unwatched
from perceptron_tui.engine.rng import draws, stream
from perceptron_tui.engine.settings.numbers import is_number, parse_number
from perceptron_tui.engine.settings.records.memories import has_zeros

_LONGEST_TRAIL = 200
_BEFORE_TRAINING = ("damage", "ink", "patterns")
"""The measures that a `try` can show before it has trained."""


@dataclass(frozen=True)
class Verdict:
    right: bool
    trial: Trial
    given: str
    """The answer, as it is recorded to be handed in."""
    say: Callable[[Labels], str]


def drawn(task: Task, seed: int) -> dict[str, str]:
    """A student's numbers, where the task has several to give."""
    chances = draws(stream(seed, task.name), 2**30)
    return {name: values[next(chances) % len(values)] for name, values in task.given.items()}


def _is_same(one: str, other: str) -> bool:
    if is_number(one) and is_number(other):
        return parse_number(one) == parse_number(other)
    return one == other


class Attempt:
    def __init__(self, task: Task, numbers: Changes) -> None:
        self.task = task
        given = Trial(task.document, numbers)
        self.knobs = {name: self._first_value(given, name) for name in task.knobs}
        self.start = Trial(task.document, {**given.changes, **self.knobs})
        self.shown = self.start
        """The trial that is on the screen."""
        self.trail: list[Trial] = [] if task.kind == "try" else [self.start]
        """Those that the student has been through."""
        if task.changes:
            self.trail.append(self.outcome_of(task.changes))
        self.verdict: Verdict | None = None
        self.solved = False

    @property
    def _empty_cell(self) -> str:
        """As the scenario's own pictures write one."""
        return "0" if has_zeros(self.task.document.scenario) else "-1"

    def _first_value(self, given: Trial, name: str) -> str:
        """A knob starts where the task has it, or else at the first of its values."""
        if name in CELLS:
            probe = recall_memory(given)["probe"]
            cells = probe if name == "probe" else given.problem.scenario.patterns.inputs(0)
            return ",".join("1" if cell == 1 else self._empty_cell for cell in cells)
        values = self.task.knobs[name]
        if name in given.changes:
            text = given.changes[name]
        elif WEIGHT.fullmatch(name) or INPUT.fullmatch(name):
            text = exact_text(Facts(given).number(name))
        else:
            return values[0]
        for value in values:
            if _is_same(value, text):
                return value
        raise Fault("chapter_off_knob", name=name, value=text)

    # Changing things

    @property
    def is_untouched(self) -> bool:
        return all(self.start.changes[name] == text for name, text in self.knobs.items())

    def move(self, name: str, by: int) -> None:
        """To a knob's next value, or the one before."""
        values = self.task.knobs[name]
        place = values.index(self.knobs[name]) + by
        if 0 <= place < len(values):
            self.set({name: values[place]})

    def flip(self, name: str, cell: int) -> None:
        cells = self.knobs[name].split(",")
        cells[cell] = self._empty_cell if cells[cell] == "1" else "1"
        self.set({name: ",".join(cells)})

    def allows(self, name: str, text: str) -> bool:
        """Could the student have set a knob so? What was stored may be of an older chapter."""
        if name in CELLS and name in self.knobs:
            cells = text.split(",")
            return len(cells) == self.knobs[name].count(",") + 1 and set(cells) <= {
                self._empty_cell,
                "1",
            }
        return text in self.task.knobs.get(name, ())

    def set(self, knobs: Changes) -> None:
        self.knobs |= knobs
        self.shown = self.start.changed(self.knobs)
        if self.task.kind == "set":
            self.trail.append(self.shown)
            del self.trail[:-_LONGEST_TRAIL]

    def outcome_of(self, changes: Changes) -> Trial:
        """A value may be a sum of the starting measures, as in `{w1} + 0.5`."""
        start = Facts(self.start)
        worked = {
            name: exact_text(start.sum(text)) if PLACEHOLDER.search(text) else text
            for name, text in changes.items()
        }
        return self.start.changed(worked)

    # Answering

    def _judge(self, right: bool, given: str, facts: Facts, wrong: Callable[[Labels], str]) -> None:
        def then(labels: Labels) -> str:
            return facts.fill(self.task.then, labels.words)

        self.verdict = Verdict(right, facts.trial, given, then if right else wrong)
        self.solved = self.solved or right

    def check_knobs(self, progress: Progress = unwatched) -> None:
        """Of a `try`, this trains first."""
        task = self.task
        if task.kind == "try":
            trained = self.start.changed(self.knobs | TO_THE_END)
            trained.train(progress)
            self.shown = trained
            self.trail.append(trained)
        facts = Facts(self.shown)
        given = ", ".join(f"{name} = {text}" for name, text in self.knobs.items())
        self._judge(facts.all_hold(task.goal), given, facts, replies.to_unmet_goal(task, facts))

    @property
    def asks_a_sum(self) -> bool:
        return bool(PLACEHOLDER.search(self.task.asked))

    def truth(self) -> Number:
        """Of a prediction."""
        facts = Facts(self.outcome_of(self.task.changes))
        asked = self.task.asked
        return facts.sum(asked) if self.asks_a_sum else facts.number(asked)

    def check_number(self, typed: str) -> None:
        """A `Fault` if it is no number or sum, which costs no try."""
        task = self.task
        answer = calculate(typed)
        if task.goal:  # The number is a knob's value, and is right if it meets the goal.
            trial = self.outcome_of({**task.changes, task.asked: exact_text(answer)})
            facts = Facts(trial, answer)
            self._judge(facts.all_hold(task.goal), typed, facts, replies.to_unmet_goal(task, facts))
            self.shown = trial
            return
        facts = Facts(self.outcome_of(task.changes), answer)
        truth = self.truth()
        reply = replies.to_wrong_number(task, facts, Fraction(truth))
        self._judge(is_near(answer, truth), typed, facts, reply)
        if self.solved:
            self.shown = facts.trial

    def check_option(self, index: int, progress: Progress = unwatched) -> None:
        """Its claim is tried out, and the student sees how that goes."""
        option = self.task.options[index]
        trial = self.outcome_of(option.changes)
        trial.train(progress)
        facts = Facts(trial)
        reply = replies.to_wrong_option(option, facts)
        self._judge(facts.all_hold(option.conditions), str(index + 1), facts, reply)
        self.shown = trial

    def is_secret(self, name: str) -> bool:
        """Would showing this measure give the answer away?"""
        task = self.task
        if task.kind == "try":
            return not self.shown.steps and name not in _BEFORE_TRAINING
        if task.kind == "choose":
            claimed = {c.measure for option in task.options for c in option.conditions}
            is_unchanged = all(not option.changes for option in task.options)
            return name in claimed and is_unchanged and not self.verdict
        return name == task.asked and not self.solved
