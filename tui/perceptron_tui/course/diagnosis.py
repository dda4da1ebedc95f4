"""Names the cause of a wrong value, by finding the slips that reproduce it. It never guesses."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from math import trunc

from perceptron_tui.course.hand import Hand, added, agrees
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.problem import Problem, prepare
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.shape import Weights
from perceptron_tui.engine.step import Step
from perceptron_tui.text.digits import rounded
from perceptron_tui.text.words import Words
from perceptron_tui.text.working.columns import Column


def _tie(hand: Hand) -> Iterator[Step]:
    how = hand.problem.how
    if not hand.problem.method.smooth:
        for tie in {how.high, how.low, 0} - {how.tie}:
            yield hand.work(how=how._replace(tie=tie))


def _sign(hand: Hand) -> Iterator[Step]:
    right = hand.work()
    slipped = hand.work(how=hand.problem.how._replace(rate=-hand.problem.how.rate))
    yield replace(slipped, delta=tuple(-delta for delta in right.delta))


def _without_w0(after: Weights, before: Weights) -> Weights:
    return tuple((old[0], *new[1:]) for old, new in zip(before, after, strict=True))


def _no_bias(hand: Hand) -> Iterator[Step]:
    before = hand.step.before
    slipped = hand.work(before=tuple((0 * row[0], *row[1:]) for row in before))
    yield replace(
        slipped, before=before, after=added(before, added(slipped.after, slipped.before, -1))
    )


def _fixed_bias(hand: Hand) -> Iterator[Step]:
    right = hand.work()
    yield replace(right, after=_without_w0(right.after, right.before))


def _no_rate(hand: Hand) -> Iterator[Step]:
    yield hand.work(how=hand.problem.how._replace(rate=hand.problem.number(1)))


def _stale(hand: Hand) -> Iterator[Step]:
    if hand.stale:
        slipped = hand.work(before=hand.stale)
        yield slipped
        change = added(slipped.after, hand.stale, -1)
        yield replace(slipped, before=hand.step.before, after=added(hand.step.before, change))


def _coding(hand: Hand) -> Iterator[Step]:
    how = hand.problem.how
    if hand.problem.coding.kind != "numbers":
        low = -1 - how.low
        other = how._replace(low=low, tie=low if how.tie == how.low else how.tie)
        target = tuple(low if t == how.low else t for t in hand.step.target)
        yield hand.work(how=other, target=target)
        yield hand.work(how=other)


@lru_cache(maxsize=2)
def _in_doubles(problem: Problem) -> Run:
    scenario = replace(problem.scenario, arithmetic="float", stop="limit", max_epochs=10**7)
    return Run(prepare(scenario))


def _float(hand: Hand) -> Iterator[Step]:
    number = hand.step.number
    if hand.problem.exact and _in_doubles(hand.problem).reach(number) == number:
        step = _in_doubles(hand.problem).step(number)
        drift = added(step.before, hand.step.before, -1)
        if step.index == hand.step.index and all(
            abs(float(w)) < 1e-9 for row in drift for w in row
        ):
            yield step


def _rounding(hand: Hand) -> Iterator[Step]:
    problem, right = hand.problem, hand.work()

    def cut(value: Value, places: int) -> Fraction:
        return Fraction(trunc(Fraction(value) * 10**places), 10**places)

    for places in (1, 2, 3):
        for shorten in (rounded, cut):

            def short(
                rows: Weights,
                places: int = places,
                shorten: Callable[[Value, int], Fraction] = shorten,
            ) -> Weights:
                return tuple(tuple(problem.number(shorten(v, places)) for v in row) for row in rows)

            net, output, delta = short((right.net, right.output, right.delta))
            yield replace(right, net=net, output=output, delta=delta, after=short(right.after))
            yield hand.work(before=short(right.before))
            yield hand.work(net=net)
            if not problem.shape.hidden:
                terms = short(
                    tuple(
                        tuple(w * x for w, x in zip(row, right.x, strict=True))
                        for row in right.before
                    )
                )
                yield hand.work(net=tuple(map(sum, terms)))


SLIPS: dict[str, Callable[[Hand], Iterator[Step]]] = {
    "tie": _tie,
    "sign": _sign,
    "no_bias": _no_bias,
    "fixed_bias": _fixed_bias,
    "no_rate": _no_rate,
    "stale": _stale,
    "coding": _coding,
    "float": _float,
    "rounding": _rounding,
}


def _reproduces(hand: Hand, slip: str, step: Step, column: Column, given: Value) -> bool:
    value = column.value(step)
    if slip == "sign" and column.kind == "error":
        value = -value
    if slip == "float":
        drift = Fraction(value) - Fraction(column.value(hand.work()))
        return float(given) == value or abs(Fraction(value) - Fraction(given)) < abs(drift) / 1000
    return agrees(hand.problem, column, given, value)


def diagnose(
    hand: Hand, column: Column, given: Value, row: "dict[Column, Value] | None" = None
) -> list[str]:
    """The slips that give this wrong value. Of several, those that best fit the rest of `row`."""
    fits: dict[str, int] = {}
    for slip, variants in SLIPS.items():
        for step in variants(hand):
            if _reproduces(hand, slip, step, column, given):
                others = sum(
                    _reproduces(hand, slip, step, c, v) or agrees(hand.problem, c, v, c.value(step))
                    for c, v in (row or {}).items()
                )
                fits[slip] = max(others, fits.get(slip, 0))
    return [slip for slip, count in fits.items() if count == max(fits.values())]


def cause_text(slips: list[str], words: Words) -> str:
    if not slips:
        return words("slip.unknown")
    return words("slip.fits", causes=words("slip.or").join(words(f"slip.{slip}") for slip in slips))
