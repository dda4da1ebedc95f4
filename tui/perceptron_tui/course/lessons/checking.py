"""Tries a task out before a student meets it, so that a chapter's faults are found at once."""

from collections.abc import Iterator
from contextlib import contextmanager

from perceptron_tui.course.lessons.attempt import Attempt
from perceptron_tui.course.lessons.chapter import Chapter, Condition, Task
from perceptron_tui.course.lessons.claims import PLACEHOLDER, Facts
from perceptron_tui.course.lessons.glossary import KEYS, Labels
from perceptron_tui.course.lessons.stage import Stage
from perceptron_tui.course.lessons.trial import TO_THE_END
from perceptron_tui.engine.data.scenario import Text
from perceptron_tui.engine.faults import Fault, Progress, part, unwatched
from perceptron_tui.language.words import Words


@contextmanager
def blamed_on(chapter: Chapter, task: Task) -> Iterator[None]:
    """A fault that is not at a line of some other file is at the task's."""
    try:
        yield
    except Fault as fault:
        if not fault.line:
            fault.file = str(chapter.path)
            fault.line = task.line
        raise


def _try_out(facts: Facts, texts: list[Text], conditions: list[Condition]) -> None:
    for text in texts:
        for name in PLACEHOLDER.findall(" ".join(text.values())):
            facts[name]
    for condition in conditions:
        facts.holds(condition)


def _check_answers(attempt: Attempt) -> None:
    task = attempt.task
    outcome = attempt.outcome_of(TO_THE_END if task.kind == "try" else task.changes)
    replies = [reply.text for reply in task.replies]
    conditions = [condition for reply in task.replies for condition in reply.conditions]
    _try_out(Facts(outcome), [*replies, task.then], [*task.goal, *conditions])
    if task.knobs and Facts(outcome).hold(task.goal):
        raise Fault("chapter_solved")
    if task.asked and task.goal:
        attempt.outcome_of({task.asked: "1"}).run.reach(1)
    elif task.asked:
        attempt.truth()


def _check_options(attempt: Attempt) -> None:
    options = attempt.task.options
    right = [n + 1 for n in range(len(options)) if attempt.is_right(n)]
    if len(right) != 1:
        raise Fault("chapter_options", count=len(right))
    for number, option in enumerate(options, 1):
        said = attempt.task.then if number in right else option.reply
        _try_out(Facts(attempt.outcome_of(option.changes)), [said], list(option.conditions))


def check_task(task: Task, seed: int) -> None:
    attempt = Attempt(task, seed)
    opening = [task.say, *task.hints, *(option.text for option in task.options)]
    _try_out(Facts(attempt.start), opening, [])
    for name in task.watch:
        Facts(attempt.start)[name]
    for name, values in task.knobs.items():
        for value in values[:1] + values[-1:]:
            attempt.start.changed({name: value}).run.reach(1)
    if task.options:
        _check_options(attempt)
    else:
        _check_answers(attempt)
    Stage(attempt).draw(Labels(Words(), KEYS, task.captions), width=78, height=12)


def check_chapter(chapter: Chapter, seed: int, progress: Progress = unwatched) -> None:
    for n, task in enumerate(chapter.tasks):
        part(progress, n, len(chapter.tasks))(0)
        with blamed_on(chapter, task):
            check_task(task, seed)
    if chapter.opens:
        chapter.opens.checked()
