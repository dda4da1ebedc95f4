"""Traces a rule's step, for any values: a list of the arrays that it makes, and of its writes."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from perceptron_tui.engine.functions import Array
from perceptron_tui.engine.memory import new_learner
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.rounding import by_hand
from perceptron_tui.engine.rules.learner import apply_batch
from perceptron_tui.engine.tracing.arrays import Key, Traced, traced
from perceptron_tui.engine.tracing.tape import Slot, Tape
from perceptron_tui.engine.training.loop import take_step, try_pattern

Quantity = tuple[int, str]
"""A layer's number, and a name."""


class CannotSpell(Exception):
    """The rule does something that depends on its values, such as an `if`, or that loops lack."""


class Write(NamedTuple):
    quantity: Quantity
    shape: tuple[int, ...]
    keys: tuple[Key, ...]
    array: Traced
    number: int
    """How many writes the quantity had had before."""


class Recording(Tape):
    def __init__(self, problem: Problem) -> None:
        self.events: list[Traced | Write] = []
        self.results: tuple[Traced, ...] = ()
        record = problem.rule
        if record.is_bundled:  # Only shapes matter here, and fractions would be slow.
            record = record.changed(rate=record.number(1))
        super().__init__(record, new_learner(record, {}))

    def made(self, array: Traced) -> None:
        self.events.append(array)

    def written(self, slot: Slot, keys: tuple[Key, ...], places: Array, array: Traced) -> Any:
        return array.value

    def after_write(self, slot: Slot, keys: tuple[Key, ...], array: Traced) -> Traced:
        shape = getattr(slot.value, "shape", ())
        if slot.name not in self.record.kept and not keys and array.shape == shape:
            return array  # It lasts no longer than the step, so it need not be stored.
        if not shape:
            raise CannotSpell
        self.events.append(Write((slot.layer, slot.name), shape, keys, array, len(slot.writes) - 1))
        return slot.read()

    def rounded(self, array: Traced, places: int) -> Traced:
        if self.record.exact:
            raise CannotSpell
        return by_hand(array, places)  # type: ignore[no-any-return]

    def holds(self, test: Traced) -> bool:
        raise CannotSpell

    def picked_by(self, array: Traced) -> Any:
        raise CannotSpell

    def unexplained(self, function: Callable[..., Any], operands: Sequence[Any]) -> Any:
        return function(*operands)

    def summary(self, method: Callable[..., Any], operands: Sequence[Any]) -> Any:
        return method(self.learner, *operands)


def record_all(problem: Problem) -> dict[str, Recording]:
    """Each thing that the loop may ask of the rule: `step`, `test`, `move` and `apply_batch`."""
    record, judge = problem.rule, problem.rule.judge

    def with_pattern(take: Callable[..., Any]) -> Callable[[Recording], Any]:
        def run(tape: Recording) -> Any:
            inputs, targets = problem.patterns_as_arrays
            x = Traced(tape, "input", (), inputs[0])
            return take(tape.learner, judge, x, Traced(tape, "target", (), targets[0]))

        return run

    def move(tape: Recording) -> Any:
        tape.learner.move(Traced(tape, "turn", (), record.moves[0]), None)
        return judge.after_move(tape.learner)

    def end_batch(tape: Recording) -> Any:
        for layer in tape.learner.layers:
            apply_batch(layer)
            layer.held -= layer.held
        return ()

    parts = {"step": with_pattern(take_step)}
    if problem.picks or (record.smooth and problem.schedule.may_converge):
        parts["test"] = with_pattern(try_pattern)
    if record.moves:
        parts["move"] = move
    if record.batch:
        parts["apply_batch"] = end_batch

    recordings = {}
    for name, part in parts.items():
        tape = recordings[name] = Recording(problem)
        tape.results = tuple(traced(tape, result) for result in part(tape))
    return recordings
