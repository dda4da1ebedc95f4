"""Tries a task out before a student meets it, so that a chapter's faults are found at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from math import prod

from perceptron_tui.course.lessons.attempt import Attempt
from perceptron_tui.course.lessons.chapter import Changes, Chapter, Condition, Task
from perceptron_tui.course.lessons.claims import PLACEHOLDER, Facts
from perceptron_tui.course.lessons.glossary import KEYS, Labels
from perceptron_tui.course.lessons.stage import Stage
from perceptron_tui.course.lessons.trial import MOMENTS, TO_THE_END
from perceptron_tui.engine.data.scenario import Text
from perceptron_tui.engine.faults import Fault, Progress, part, unwatched
from perceptron_tui.language.words import Words

_MOST_DRAWS = 20
_MOST_TRIED = {"set": 1000, "try": 20}
"""With no more settings of its knobs than this, a task is searched for one that solves it."""


@contextmanager
def blamed_on(chapter: Chapter, task: Task) -> Iterator[None]:
    """A fault is, unless it is at a line of a data file, at the task's."""
    try:
        yield
    except Fault as fault:
        if fault.setting or not fault.line:
            fault.file = str(chapter.path)
            fault.line = task.line
        raise


def _try_out(facts: Facts, texts: list[Text], conditions: list[Condition]) -> None:
    for text in texts:
        for name in PLACEHOLDER.findall(" ".join(text.values())):
            facts[name]
    for condition in conditions:
        facts.holds(condition)


def _can_be_solved(attempt: Attempt, progress: Progress) -> bool:
    """True, too, if there are too many settings to tell."""
    task = attempt.task
    count = prod(map(len, task.knobs.values()))
    if not 0 < count <= _MOST_TRIED[task.kind]:
        return True
    for values in product(*task.knobs.values()):
        knobs = dict(zip(task.knobs, values, strict=True))
        trial = attempt.start.changed(knobs | TO_THE_END if task.kind == "try" else knobs)
        trial.train(progress)
        if Facts(trial).all_hold(task.goal):
            return True
    return False


def _check_answers(attempt: Attempt, progress: Progress) -> None:
    task = attempt.task
    if task.kind == "try" and (moments := set(MOMENTS) & set(task.knobs)):
        raise Fault("chapter_idle", key=min(moments), kind="try")
    outcome = attempt.outcome_of(TO_THE_END if task.kind == "try" else task.changes)
    outcome.train(progress)
    replies = [reply.text for reply in task.replies]
    conditions = [condition for reply in task.replies for condition in reply.conditions]
    _try_out(Facts(outcome), [*replies, task.then], [*task.goal, *conditions])
    if task.knobs and Facts(outcome).all_hold(task.goal):
        raise Fault("chapter_solved")
    if task.knobs and not _can_be_solved(attempt, progress):
        raise Fault("chapter_unsolvable")
    if task.asked and task.goal:
        attempt.outcome_of({task.asked: "1"}).run.reach(1)
    elif task.asked:
        attempt.truth()


def _check_options(attempt: Attempt, progress: Progress) -> None:
    holding = 0
    for option in attempt.task.options:
        trial = attempt.outcome_of(option.changes)
        trial.train(progress)
        facts = Facts(trial)
        is_right = facts.all_hold(option.conditions)
        holding += is_right
        _try_out(facts, [attempt.task.then if is_right else option.reply], list(option.conditions))
    if holding != 1:
        raise Fault("chapter_options", count=holding)


def _check_attempt(attempt: Attempt, progress: Progress) -> None:
    task = attempt.task
    attempt.start.train(progress)
    opening = [task.say, *task.hints, *(option.text for option in task.options)]
    _try_out(Facts(attempt.start), opening, [])
    for name in task.watch:
        Facts(attempt.start)[name]
    for name, values in task.knobs.items():
        for value in values[:1] + values[-1:]:
            attempt.start.changed({name: value}).run.reach(1)
    if task.options:
        _check_options(attempt, progress)
    else:
        _check_answers(attempt, progress)
    Stage(attempt).draw(Labels(Words(), KEYS, task.captions), width=78, height=12)


def _draws(task: Task) -> Iterator[Changes]:
    """Enough of them for each value that a student might draw to come up once."""
    longest = max(map(len, task.given.values()), default=1)
    for n in range(min(longest, _MOST_DRAWS)):
        yield {name: values[n % len(values)] for name, values in task.given.items()}


def check_chapter(chapter: Chapter, progress: Progress = unwatched) -> None:
    for n, task in enumerate(chapter.tasks):
        with blamed_on(chapter, task):
            for numbers in _draws(task):
                _check_attempt(Attempt(task, numbers), part(progress, n, len(chapter.tasks)))
    if chapter.opens:
        chapter.opens.checked()
