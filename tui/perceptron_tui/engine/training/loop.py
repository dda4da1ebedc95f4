"""The training loop: patterns in order, epoch after epoch, until there is a reason to stop.

It is the only one. A step on the screen, a marked table and a compiled run all go through it.
`present` takes the steps, `train` strings them into epochs, and `at` says how far they have got.

A pattern's *place* is where it comes in its epoch, from 0. A *change* is a step that calls for new
weights. Each is an *update* too, except in batch training, where a whole epoch is one update.

Steps are numbered through the whole run, from 1. With four patterns, the second epoch has places 0
to 3, which are steps 5 to 8. `at.step` is the last step taken, and `at.place` the next place.
"""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol

from perceptron_tui.engine.functions import Array, Real
from perceptron_tui.engine.position import NEVER, End, Position, Schedule
from perceptron_tui.engine.rules.learner import Learner
from perceptron_tui.engine.settings.records.judge import Judge

Outcome = tuple[Any, Any, Real]
"""Of a step: was it a mistake, was it an update, and its loss."""


def take_step(learner: Learner, judge: Judge, x: Array, target: Array) -> Outcome:
    learner.answer(x)
    loss = judge.loss(learner, x, target)
    learner.learn(x, target)
    return judge.is_mistake(learner, target), judge.called_for_change(learner, target), loss


def try_pattern(learner: Learner, judge: Judge, x: Array, target: Array) -> Outcome:
    """With no learning."""
    learner.predict(x)
    return judge.is_mistake(learner, target), False, judge.loss(learner, x, target)


class Tally(NamedTuple):
    """Of the patterns that `present` went through."""

    place: int
    """The last one's, in the epoch's order."""
    mistakes: int
    place_of_last_mistake: int
    changes: int
    loss: float
    mistake: bool
    updated: bool
    diverged: bool
    """These three are of the last one."""


class Limits(NamedTuple):
    """`present` breaks off at a step that reaches one of these."""

    mistakes: int
    changes: int
    loss: float


def present(
    step: Callable[[Any, int], Outcome],
    learner: Any,
    order: Sequence[int],
    places: Iterable[int],
    most_mistakes: int,
    most_changes: int,
    most_loss: float,
    total_loss: float,
) -> tuple[int, int, int, int, float, bool, bool, bool]:
    """Take a `step` with each pattern, and keep count: a `Tally`. Numba may compile this."""
    place = place_of_last_mistake = -1
    mistakes = changes = 0
    mistake = updated = diverged = False
    for place in places:
        mistake, updated, loss = step(learner, order[place])
        total_loss += loss
        diverged = not loss <= most_loss  # So written, it is also true if the loss is not a number.
        if mistake:
            mistakes += 1
            place_of_last_mistake = place
        if updated:
            changes += 1
        if diverged or mistakes == most_mistakes or changes == most_changes:
            break
    return place, mistakes, place_of_last_mistake, changes, total_loss, mistake, updated, diverged


class Stepper(Protocol):
    """A learner with its patterns. It may hold arrays, traced arrays or compiled loops."""

    batch: bool

    def order_of(self, epoch: int) -> Sequence[int]: ...
    def present(
        self, order: Sequence[int], first: int, stop: int, limits: Limits, loss: float
    ) -> Tally: ...
    def idle_moves(self, order: Sequence[int], first: int, stop: int) -> int: ...
    def move(self, turn: int) -> tuple[int, bool]: ...
    def apply_batch(self) -> None: ...
    def convergence(self, at: Position) -> End | None: ...


class Pause(Enum):
    """After which steps `train` comes back, for the caller to look."""

    NEVER = auto()
    AT_MISTAKE = auto()
    AT_UPDATE = auto()
    AT_EPOCH = auto()


def train(
    stepper: Stepper,
    schedule: Schedule,
    at: Position,
    until: int,
    pause: Pause,
    epoch_ended: Callable[[Position, int], None],
) -> None:
    """Move `at` on towards step `until`. `epoch_ended` is told of each epoch, and of its length."""
    until = min(until, schedule.max_steps)
    while at.step < until and not at.end:
        if at.place == 0:
            at.mistakes, at.changes, at.loss = 0, 0, 0.0
        order = stepper.order_of(at.epochs)
        if at.epochs < schedule.presenting:
            _present_some(stepper, schedule, at, order, until, pause)
        else:
            _pass_over_idle_moves(stepper, at, order, until)
            _move(stepper, at, order[at.place])

        length = at.place
        if length == len(order) or (at.mistake and schedule.restart):
            _end_epoch(stepper, schedule, at)
            epoch_ended(at, length)
        at.end = _reason_to_stop(schedule, at)
        if pause is not Pause.NEVER and _has_paused(pause, at):
            break


def _present_some(
    stepper: Stepper,
    schedule: Schedule,
    at: Position,
    order: Sequence[int],
    until: int,
    pause: Pause,
) -> None:
    """As many of the epoch's patterns as can go by before there may be a reason to stop."""
    first_step = at.step + 1 - at.place  # Of this epoch. So a place's step is first_step + place.
    stop = at.place + _steps_to_take(schedule, at, len(order), until)
    most_mistakes = 1 if schedule.restart or pause is Pause.AT_MISTAKE else NEVER
    most_changes = NEVER if stepper.batch else schedule.max_updates - at.updates
    if pause is Pause.AT_UPDATE:
        most_changes = 1
    limits = Limits(most_mistakes, most_changes, schedule.diverged_above)

    tally = stepper.present(order, at.place, stop, limits, at.loss)

    at.step = first_step + tally.place
    at.place = tally.place + 1
    at.pattern = int(order[tally.place])
    at.mistake, at.updated, at.loss = tally.mistake, tally.updated, tally.loss
    at.mistakes += tally.mistakes
    at.changes += tally.changes
    if tally.mistakes:
        at.last_mistake = first_step + tally.place_of_last_mistake
    if not stepper.batch:
        at.updates += tally.changes
    if tally.diverged:
        at.end = End.DIVERGED


def _steps_to_take(schedule: Schedule, at: Position, epoch_length: int, until: int) -> int:
    """Up to the end of the epoch, a possible clean run, or step `until`: whichever comes first."""
    left_in_epoch = epoch_length - at.place
    right_in_a_row = at.step - at.last_mistake
    left_for_clean_run = max(schedule.clean_run - right_in_a_row, 1)  # Always at least one step.
    return min(left_in_epoch, left_for_clean_run, until - at.step)


def _pass_over_idle_moves(stepper: Stepper, at: Position, order: Sequence[int], until: int) -> None:
    """Those that would change nothing. One move is always left, to be taken in full."""
    last_place = min(len(order), at.place + until - at.step) - 1
    count = stepper.idle_moves(order, at.place, last_place)
    at.step += count
    at.place += count


def _move(stepper: Stepper, at: Position, turn: int) -> None:
    """A step that presents no pattern, such as a neuron's turn in recall."""
    mistakes, at.updated = stepper.move(int(turn))
    at.step += 1
    at.place += 1
    at.pattern = int(turn)
    at.mistake = mistakes > 0
    at.mistakes += mistakes
    if at.updated:
        at.changes += 1
        at.updates += 1


def _end_epoch(stepper: Stepper, schedule: Schedule, at: Position) -> None:
    if stepper.batch and at.changes:
        stepper.apply_batch()
        at.updates += 1
        at.updated = True
        at.last_mistake = at.step
    at.epochs += 1
    at.place = 0
    if not at.end and schedule.may_converge:
        at.end = stepper.convergence(at)
    if not at.end and at.epochs == schedule.max_epochs:
        at.end = End.MAX_EPOCHS


def _reason_to_stop(schedule: Schedule, at: Position) -> End | None:
    # A clean run comes before the reason that `_end_epoch` may have just given: a run that
    # completes one on the very last step of its last epoch has converged, and not run out.
    right_in_a_row = at.step - at.last_mistake
    if right_in_a_row >= schedule.clean_run and at.end is not End.DIVERGED:
        return End.CLEAN_RUN
    if at.end:
        return at.end
    if at.updates >= schedule.max_updates:
        return End.MAX_UPDATES
    return End.MAX_STEPS if at.step == schedule.max_steps else None


def _has_paused(pause: Pause, at: Position) -> bool:
    if pause is Pause.AT_EPOCH:
        return at.place == 0
    return at.mistake if pause is Pause.AT_MISTAKE else at.updated
