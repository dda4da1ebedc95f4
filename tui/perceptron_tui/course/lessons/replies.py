"""What is said to a wrong answer: the chapter's own reply to it, or else what was measured."""

from collections.abc import Callable, Iterable
from fractions import Fraction

from perceptron_tui.course.lessons.chapter import Condition, Option, Task
from perceptron_tui.course.lessons.claims import Facts, is_near
from perceptron_tui.course.lessons.glossary import Labels
from perceptron_tui.course.lessons.measures import column_of
from perceptron_tui.course.marking.diagnosis import cause_text, diagnose
from perceptron_tui.course.marking.hand import Hand
from perceptron_tui.render.working.columns import AFTER, WORKED

Say = Callable[[Labels], str]
"""A reply is put into words when it is drawn, since the language may change."""

_SIGN_NAMES = {
    "=": "equal",
    "!=": "unequal",
    "<": "under",
    "<=": "at_most",
    ">": "over",
    ">=": "at_least",
}
_CLOSE = Fraction(1, 10)
"""An answer within this share of the truth was probably rounded too far."""


def _chapters_reply(task: Task, facts: Facts) -> Say | None:
    reply = next((reply for reply in task.replies if facts.all_hold(reply.conditions)), None)
    if reply is None:
        return None
    return lambda labels: facts.fill(reply.text, labels.words)


def _shortfall(conditions: Iterable[Condition], facts: Facts, labels: Labels) -> str:
    """Of the first condition that does not hold."""
    words = labels.words
    unmet = next(condition for condition in conditions if not facts.holds(condition))
    name = unmet.measure
    if (name, unmet.sign, unmet.other) == (
        "wrong",
        "=",
        "0",
    ) and facts.trial.problem.shape.outputs == 1:
        return words(
            "task.miss",
            count=facts["wrong"],
            total=facts["patterns"],
            inputs=facts.shown("miss", words),
            output=facts.shown("miss.output", words),
            target=facts.shown("miss.target", words),
        )
    wanted = unmet.other if isinstance(facts[name], str) else facts.sum(unmet.other)
    return words(
        f"task.should_be_{_SIGN_NAMES[unmet.sign]}",
        name=labels(name),
        value=facts.shown(name, words),
        wanted=facts.written(wanted, words),
    )


def to_unmet_goal(task: Task, facts: Facts) -> Say:
    return _chapters_reply(task, facts) or (lambda labels: _shortfall(task.goal, facts, labels))


def to_wrong_option(option: Option, facts: Facts) -> Say:
    if option.reply:
        return lambda labels: facts.fill(option.reply, labels.words)
    return lambda labels: _shortfall(option.conditions, facts, labels)


def _slips(task: Task, facts: Facts) -> list[str]:
    """As in practice: the usual slips that give this value, if it is one of a step's."""
    trial = facts.trial
    column = column_of(trial, task.asked)
    if column is None or column.group not in (WORKED, AFTER):
        return []
    hand = Hand(trial.run.recorder, trial.run.state_at(trial.steps))
    return diagnose(hand, column, facts.number("answer"))


def to_wrong_number(task: Task, facts: Facts, truth: Fraction) -> Say:
    answer = facts.number("answer")
    slips = _slips(task, facts)

    def say(labels: Labels) -> str:
        words = labels.words
        written = facts.shown("answer", words)
        if slips:
            return cause_text(slips, written, words)
        if truth and is_near(-answer, truth):
            return words("task.other_sign", answer=written)
        if answer.denominator > 1 and abs(answer - truth) <= _CLOSE * abs(truth):
            return words("task.close", answer=written)
        return words("task.too_high" if answer > truth else "task.too_low", answer=written)

    return _chapters_reply(task, facts) or say
