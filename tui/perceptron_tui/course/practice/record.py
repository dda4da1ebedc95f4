"""Practice as plain data, so that it can be taken up again after a dropped link."""

from contextlib import suppress
from typing import Any

from perceptron_tui.course.marking.diagnosis import SLIPS
from perceptron_tui.course.practice.quiz import Answer, Practice
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.run import Run

FORMAT = 1


def record_of(quiz: Practice) -> dict[str, object]:
    return {
        "format": FORMAT,
        "first": quiz.first,
        "step": quiz.step.number,
        "again": quiz.again,
        "answers": tuple(quiz.answers),
    }


def _answer(stored: Any) -> Answer:
    answer = Answer(*stored)
    kinds = [type(field) for field in answer[:-1]]
    if kinds != [int, str, str, str, bool] or not set(answer.slips) <= set(SLIPS):
        raise ValueError(stored)
    return answer._replace(slips=tuple(answer.slips))


def restored(run: Run, record: Any, done: int) -> Practice | None:
    """`None` if it is damaged, if this run asks other questions or has other answers, or if it
    did not leave off after step `done`."""
    with suppress(Fault, ValueError, TypeError, LookupError):
        first = record["first"]
        last = record["step"]
        are_whole = type(first) is int and type(last) is int
        if record["format"] == FORMAT and are_whole and 0 < first <= last <= done + 1:
            quiz = Practice(run, first - 1)
            quiz.take_up(list(map(_answer, record["answers"])), last, bool(record["again"]))
            return quiz if quiz.done == done else None
    return None
