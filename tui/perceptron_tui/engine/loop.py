"""The training loop: patterns in order, epoch after epoch, until there is a reason to stop.

It is the only one. A step on the screen, a marked table and a compiled run all go through it.
`present` takes the steps, `train` strings them into epochs, and `at` says how far they have got.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from perceptron_tui.engine.learner import Learner
from perceptron_tui.engine.position import (
    CLEAN_RUN,
    DIVERGED,
    EPOCH_LIMIT,
    GOING,
    STEP_LIMIT,
    UPDATE_LIMIT,
    Position,
    TrainingData,
)


def present(learner: Learner, data: TrainingData, plan: Schedule, at: Position, count: int) -> None:
    """Present the epoch's next `count` patterns, or fewer if there is a reason to break off."""
    start, total = at.step - at.place, at.loss
    place, last = at.place - 1, at.place + count - 1
    mistake, updated = False, False
    while place < last:
        place = data.after(place, last, learner)  # The next one, unless it is known to be right.
        pattern = data.order[place]
        x, target = data.inputs[pattern], data.targets[pattern]

        learner.answer(x)
        learner.learn(x, target)

        # That was the step. The rest keeps count.
        mistake, updated = learner.wrong(target) and plan.graded, learner.updated()
        loss = learner.loss(target)
        total += loss
        if mistake or updated or loss > plan.diverged_above:
            if mistake:
                at.mistakes, at.upset = at.mistakes + 1, start + place + 1
            if updated:
                at.changes, at.updates = at.changes + 1, at.updates + (not learner.batch)
            if loss > plan.diverged_above:
                at.end = DIVERGED
            enough = at.end or at.updates >= plan.max_updates
            if enough or (mistake and plan.restart) or paused(plan, mistake, updated):
                break
    at.step, at.place, at.loss = start + place + 1, place + 1, total
    at.pattern, at.mistake, at.updated = data.order[place], mistake, updated


def move(learner: Learner, data: TrainingData, at: Position) -> None:
    """Take a step that presents no pattern, such as a neuron's turn in recall."""
    at.pattern = data.moves[at.place]
    mistakes = learner.move(at.pattern, data)
    at.step, at.place, at.mistakes = at.step + 1, at.place + 1, at.mistakes + mistakes
    at.mistake, at.updated = mistakes > 0, learner.updated()
    at.changes, at.updates = at.changes + at.updated, at.updates + at.updated


def train(
    learner: Learner, data: TrainingData, plan: Schedule, at: Position, until: int, log: Log
) -> int:
    """Move `at` on towards step `until`. Returns how many epochs were logged."""
    logged, until = 0, min(until, plan.max_steps)
    while at.step < until and at.end == GOING and logged < len(log.ends):
        if at.place == 0:
            at.mistakes, at.changes, at.loss = 0, 0, 0.0
        data.arrange(at.epochs, learner)
        if at.epochs < plan.presenting:
            length, stop = len(data.order), min(until, at.upset + plan.clean_run)
            present(learner, data, plan, at, min(length - at.place, stop - at.step))
        else:
            length = len(data.moves)
            move(learner, data, at)

        if at.place == length or (at.mistake and plan.restart):
            log.ends[logged], log.mistakes[logged] = at.step, at.mistakes
            log.errors[logged] = at.loss / (at.place * len(data.targets[0]))
            end_epoch(learner, data, plan, at)
            log.fingerprints[logged] = learner.fingerprint() if plan.cycles else 0
            logged += 1
        if at.step - at.upset >= plan.clean_run and at.end != DIVERGED:
            at.end = CLEAN_RUN
        elif at.updates >= plan.max_updates and at.end == GOING:
            at.end = UPDATE_LIMIT
        elif at.step == plan.max_steps and at.end == GOING:
            at.end = STEP_LIMIT
        if paused(plan, at.mistake, at.updated):
            break
    return logged


def end_epoch(learner: Learner, data: TrainingData, plan: Schedule, at: Position) -> None:
    if learner.batch and at.changes:
        learner.apply_held()
        learner.clear_held()
        at.updates, at.upset, at.updated = at.updates + 1, at.step, True
    at.epochs, at.place = at.epochs + 1, 0
    if at.end == GOING and plan.judged:
        at.end = data.verdict(learner, at)
    if at.end == GOING and at.epochs == plan.max_epochs:
        at.end = EPOCH_LIMIT


def paused(plan: Schedule, mistake: bool, updated: bool) -> bool:
    return (mistake and plan.pause == AT_MISTAKE) or (updated and plan.pause == AT_UPDATE)


# What the loop is told, and what it writes down

NO_PAUSE, AT_MISTAKE, AT_UPDATE = range(3)


class Schedule(NamedTuple):
    graded: bool
    """Targets are classes, so an answer is right or wrong."""
    restart: bool
    """A mistake ends the epoch."""
    judged: bool
    """The learner says when it has finished."""
    clean_run: int
    """Stop after this many right answers in a row."""
    cycles: bool
    diverged_above: float
    max_epochs: int
    max_steps: int
    max_updates: int
    presenting: int
    """Epochs that present patterns. Any later ones are made of the learner's own moves."""
    pause: int = NO_PAUSE


class Log(NamedTuple):
    """An entry for each epoch that ends during a call of `train`."""

    ends: Any
    mistakes: Any
    errors: Any
    fingerprints: Any
