"""Names the cause of a wrong value, by finding the slips that reproduce it. It never guesses."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import trunc

from perceptron_tui.course.marking.hand import Hand, added, agrees, last_changes
from perceptron_tui.course.marking.misconceptions import misconceptions
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.functions import Real
from perceptron_tui.engine.problem import Problem, prepare
from perceptron_tui.engine.rounding import rounded
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.step import Step
from perceptron_tui.engine.tracing.terms import Cell, Term
from perceptron_tui.language.words import Words
from perceptron_tui.render.lines import shorten
from perceptron_tui.render.working.columns import Column

LONGEST_QUOTE = 24
"""Of what a student wrote, in a message."""
_DRIFT_OF_DOUBLES = 1e-9
"""A run in doubles whose weights are further than this from the exact ones has gone another way."""
_ENDLESS_EPOCHS = 10**7
_EARLY_ROUNDINGS = (1, 2, 3)
"""The decimals that someone who rounds too early might keep."""
_MUCH_NEARER = 1000
"""A value is a slip's if it is this many times nearer to the slip's value than the right one is."""


def _stale(hand: Hand) -> Iterator[Step]:
    """Worked from the weights before the last update, with the change added to either."""
    if hand.stale:
        last = last_changes(hand.state)
        carried = {"earlier": added(hand.stale, last, -1)} if last else {}
        slipped = hand.holding(w=hand.stale, **carried).step
        yield slipped
        change = added(slipped.after, hand.stale, -1)
        yield replace(slipped, before=hand.step.before, after=added(hand.step.before, change))


@lru_cache(maxsize=2)
def _in_doubles(problem: Problem) -> Run:
    scenario = replace(
        problem.scenario, arithmetic="float", stop="limit", max_epochs=_ENDLESS_EPOCHS
    )
    return Run(prepare(scenario))


def _float(hand: Hand) -> Iterator[Step]:
    """Worked by a program in doubles, where the run is exact."""
    number = hand.step.number
    if hand.problem.exact and _in_doubles(hand.problem).reach(number) == number:
        step = _in_doubles(hand.problem).step(number)
        drift = added(step.before, hand.step.before, -1)
        same_weights = all(abs(float(w)) < _DRIFT_OF_DOUBLES for row in drift for w in row)
        if same_weights and step.index == hand.step.index:
            yield step


def _truncated(value: Value, places: int) -> Fraction:
    return Fraction(trunc(Fraction(value) * 10**places), 10**places)


def _rounding(hand: Hand) -> Iterator[Step]:
    """Worked with too few decimals, whether rounded or cut off."""
    for places, cut in product(_EARLY_ROUNDINGS, (rounded, _truncated)):
        yield from _shortened(hand, cut, places)


def _shortened(hand: Hand, cut: Callable[[Value, int], Value], places: int) -> Iterator[Step]:
    """With digits lost from the results, the old weights, the net or its products."""

    def short(value: Value) -> Value:
        return hand.problem.number(cut(value, places))

    def each(rows: Weights) -> Weights:
        return tuple(tuple(map(short, row)) for row in rows)

    def short_net(cell: Cell, term: Term) -> Real:
        return short(term.value) if cell.name == "net" else term.value

    def short_products(cell: Cell, term: Term) -> Real:
        if cell.name != "net" or term.sign != "dot":
            return term.value
        return sum(short(w * x) for w, x in zip(*(part.value for part in term.parts), strict=True))

    right = hand.step
    values = {cell: short(value) for cell, value in right.values.items()}
    yield replace(right, values=values, after=each(right.after))
    yield hand.holding(w=each(right.before)).step
    yield hand.work(short_net)
    yield hand.work(short_products)


def _under_misconception(hand: Hand, name: str) -> Iterator[Step]:
    rate = hand.step.rate
    held = hand.state.memory.get("held")
    if name == "no_rate" and held and rate:  # It would have been left out all through the batch.
        gain = hand.problem.number(1 / Fraction(rate))
        hand = hand.holding(held=tuple(tuple(change * gain for change in row) for row in held))
    for misconception in misconceptions(hand.problem):
        if misconception.name == name:
            yield hand.believing(misconception).step


SLIPS = (
    "tie", "no_repelling", "sign", "no_bias", "no_update", "fixed_bias", "bias_twice", "moved_bias",
    "no_rate", "no_input", "no_decay", "no_batch", "no_momentum", "extra_slope", "no_slope",
    "new_weights", "fixed_hidden", "stale", "coding", "thresholded", "no_penalty", "no_cooling",
    "no_heat", "all_move", "winner_alone", "no_shrinking", "no_normalising", "unsquared",
    "energy_sign", "no_half", "self_weights", "float", "rounding",
)  # fmt: skip
_ACCIDENTS = {"stale": _stale, "float": _float, "rounding": _rounding}
"""The slips that are no misconception of the rule."""


def _steps_with(slip: str, hand: Hand) -> Iterator[Step]:
    """Under a slip that nobody made, a rule may divide by 0."""
    with suppress(ArithmeticError, ValueError):
        if slip in _ACCIDENTS:
            yield from _ACCIDENTS[slip](hand)
        else:
            yield from _under_misconception(hand, slip)


def _reproduces(hand: Hand, slip: str, step: Step, column: Column, given: Value) -> bool:
    """Is `given` what this step, taken with that slip, has in the column?"""
    value = column.value(step)
    if value is not None and (slip == "float" or hand.problem.rule.smooth):
        drift = Fraction(value) - Fraction(column.value(hand.step) or 0)
        if (
            float(given) == value
            or abs(Fraction(value) - Fraction(given)) < abs(drift) / _MUCH_NEARER
        ):
            return True
    return slip != "float" and agrees(hand.problem, column, given, value)


def _has_more_decimals(row: Mapping[Column, Value]) -> bool:
    """Than anyone who rounds too early would write."""
    worked = (value for column, value in row.items() if column.kind != "draw")
    return any(Fraction(value * 10 ** max(_EARLY_ROUNDINGS)).denominator > 1 for value in worked)


def _misses(hand: Hand, slip: str, step: Step, row: Mapping[Column, Value]) -> list[str]:
    """The kind of each cell of the row that the slip does not account for."""
    return [
        column.kind
        for column, given in row.items()
        if not agrees(hand.problem, column, given, column.value(step))
        and not _reproduces(hand, slip, step, column, given)
    ]


def diagnose(
    hand: Hand,
    column: Column,
    given: Value,
    row: Mapping[Column, Value] | None = None,
    among: Iterable[str] = SLIPS,
) -> list[str]:
    """The slips that give this wrong value, and those of its kind in `row`. Of several, those that
    best fit the rest."""
    fewest_misses: dict[str, int] = {}
    for slip in among:
        if slip == "rounding" and (given == 0 or _has_more_decimals(row or {})):
            continue
        for step in _steps_with(slip, hand):
            matters = column.value(step) != column.value(hand.step)
            if matters and _reproduces(hand, slip, step, column, given):
                misses = _misses(hand, slip, step, row or {})
                if column.kind not in misses:
                    fewest_misses[slip] = min(len(misses), fewest_misses.get(slip, len(misses)))
    return [slip for slip, count in fewest_misses.items() if count == min(fewest_misses.values())]


def cause_text(slips: list[str], written: str, words: Words) -> str:
    if not slips:
        return words("slip.unknown")
    causes = words("slip.or").join(words(f"slip.{slip}") for slip in slips)
    return words("slip.fits", written=shorten(words.text(written), LONGEST_QUOTE), causes=causes)
