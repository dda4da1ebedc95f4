"""Names the cause of a wrong value, by finding the slips that reproduce it. It never guesses."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial
from itertools import product
from math import trunc

from perceptron_tui.course.hand import Hand, added, agrees, last_changes
from perceptron_tui.engine.arithmetic import Real, dot
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.problem import Problem, prepare
from perceptron_tui.engine.recorder import Recorder
from perceptron_tui.engine.rounding import by_hand, rounded
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.step import Step
from perceptron_tui.engine.working.terms import Cell, Term
from perceptron_tui.engine.working.watcher import Adopt
from perceptron_tui.text.lines import shorten
from perceptron_tui.text.words import Words
from perceptron_tui.text.working.columns import Column


def _changed(name: str, change: Callable[[Cell, Term], Value]) -> Adopt:
    return lambda cell, term: change(cell, term) if cell.name == name else term.value


def _tie(hand: Hand) -> Iterator[Step]:
    learner = hand.problem.learner
    if "tie" in learner.uses:
        for tie in {learner.high, learner.low, 0} - {learner.tie}:
            yield hand.work(tie=tie)


def _sign(hand: Hand) -> Iterator[Step]:
    flipped = _changed("error", lambda _, term: -term.value)
    backwards = hand.work(rate=-hand.step.rate)
    yield from (hand.work(flipped), backwards)
    yield replace(hand.work(flipped), after=backwards.after)


def _no_decay(hand: Hand) -> Iterator[Step]:
    if hand.step.rate != hand.problem.learner.rate:
        yield hand.work(rate=hand.problem.learner.rate)


def _no_bias(hand: Hand) -> Iterator[Step]:
    w, x0 = hand.step.before, hand.problem.scenario.bias
    yield hand.work(_changed("net", lambda cell, term: term.value - w[cell.neuron or 0][0] * x0))


def _no_update(hand: Hand) -> Iterator[Step]:
    yield replace(hand.step, after=hand.step.before)


def _fixed_bias(hand: Hand) -> Iterator[Step]:
    pairs = zip(hand.step.before, hand.step.after, strict=True)
    yield replace(hand.step, after=tuple((old[0], *new[1:]) for old, new in pairs))


def _moved_bias(hand: Hand) -> Iterator[Step]:
    if hand.problem.learner.frozen_bias:
        yield hand.work(frozen_bias=False)


def _no_momentum(hand: Hand) -> Iterator[Step]:
    if last_changes(hand.state):
        yield hand.work(momentum=0.0)


def _bias_twice(hand: Hand) -> Iterator[Step]:
    pairs = zip(hand.step.before, hand.step.after, strict=True)
    yield replace(hand.step, after=tuple((2 * new[0] - old[0], *new[1:]) for old, new in pairs))


def _fixed_hidden(hand: Hand) -> Iterator[Step]:
    if first := hand.problem.shape.first_output:
        step = hand.step
        yield replace(step, after=step.before[:first] + step.after[first:])


def _without_slope(neurons: range, cell: Cell, term: Term) -> Real:
    return term.parts[0].value if cell.neuron in neurons and term.sign == "·" else term.value


def _no_slope(hand: Hand) -> Iterator[Step]:
    """A delta is a share of the error times the activation's slope."""
    first, count = hand.problem.shape.first_output, len(hand.step.before)
    if hand.step.of("delta"):
        for neurons in {range(count), range(first), range(first, count)}:
            yield hand.work(_changed("delta", partial(_without_slope, neurons)))


def _extra_slope(hand: Hand) -> Iterator[Step]:
    """Under cross-entropy an output's delta is a plain copy of its error."""
    outputs = hand.step.output

    def delta(cell: Cell, term: Term) -> Real:
        output = outputs[cell.neuron or 0]
        return term.value if term.sign else term.value * output * (1 - output)

    if "cross-entropy" in hand.problem.learner.topics:
        yield hand.work(_changed("delta", delta))


def _new_weights(hand: Hand) -> Iterator[Step]:
    outputs = hand.step.output

    last, momentum = last_changes(hand.state), getattr(hand.problem.learner, "momentum", 0)

    def glided(weights: Term) -> list[Real]:
        cells = (cell for weight in weights for cell in weight.cells())
        return [momentum * last[c.neuron or 0][c.place or 0] if last else 0 for c in cells]

    def delta(cell: Cell, term: Term) -> Real:
        share, slope = term.parts if term.sign == "·" else (term, Term(1))
        if share.sign != "dot":
            return term.value
        moved = hand.step.rate * outputs[cell.neuron or 0]
        deltas, old = (part.value for part in share.parts)
        new = [by_hand(w, hand.places or 15) for w in old + moved * deltas + glided(share.parts[1])]
        return dot(new, deltas) * slope.value

    if hand.problem.shape.hidden:
        yield hand.work(_changed("delta", delta))


def _no_rate(hand: Hand) -> Iterator[Step]:
    rate, held = hand.step.rate, hand.state.memory.get("held")
    if held and rate:  # It would have been left out all through the epoch.
        gain = hand.problem.number(1 / Fraction(rate))
        hand = hand.holding(held=tuple(tuple(change * gain for change in row) for row in held))
    yield hand.work(rate=hand.problem.number(1))


def _stale(hand: Hand) -> Iterator[Step]:
    if hand.stale:
        last = last_changes(hand.state)
        carried = {"earlier": added(hand.stale, last, -1)} if last else {}
        slipped = hand.holding(w=hand.stale, **carried).step
        yield slipped
        change = added(slipped.after, hand.stale, -1)
        yield replace(slipped, before=hand.step.before, after=added(hand.step.before, change))


@lru_cache(maxsize=2)
def _recoded(problem: Problem) -> Recorder | None:
    with suppress(Fault):
        outputs = "binary" if problem.coding.low else "bipolar"
        return Recorder(prepare(replace(problem.settled, outputs=outputs)))
    return None


def _recoded_target(low: Value, cell: Cell, term: Term) -> Value:
    return term.value if term.value == 1 else low


def _coding(hand: Hand) -> Iterator[Step]:
    learner = hand.problem.learner
    if hand.problem.coding.kind == "numbers" or "outputs" in learner.assumes:
        return
    low = -1 - learner.low
    other = {"low": low, "tie": low if learner.tie == learner.low else learner.tie}
    # A smooth neuron's activation goes with its outputs.
    hand = replace(hand, recorder=_recoded(hand.problem) or hand.recorder)
    for target in (low, learner.low):
        recoded = _changed("target", partial(_recoded_target, target))
        yield hand.work(recoded, **other)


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


def _truncated(value: Value, places: int) -> Fraction:
    return Fraction(trunc(Fraction(value) * 10**places), 10**places)


def _rounding(hand: Hand) -> Iterator[Step]:
    for places, cut in product((1, 2, 3), (rounded, _truncated)):
        yield from _shortened(hand, lambda v, p=places, s=cut: hand.problem.number(s(v, p)))  # type: ignore[misc]


def _shortened(hand: Hand, short: Callable[[Value], Value]) -> Iterator[Step]:
    def each(rows: Weights) -> Weights:
        return tuple(tuple(map(short, row)) for row in rows)

    def by_product(cell: Cell, term: Term) -> Real:
        if term.sign != "dot":
            return term.value
        return sum(short(w * x) for w, x in zip(*(part.value for part in term.parts), strict=True))

    right = hand.step
    values = {cell: short(value) for cell, value in right.values.items()}
    yield replace(right, values=values, after=each(right.after))
    yield hand.holding(w=each(right.before)).step
    yield hand.work(_changed("net", lambda _, term: short(term.value)))
    yield hand.work(_changed("net", by_product))


SLIPS: dict[str, Callable[[Hand], Iterator[Step]]] = {
    "tie": _tie,
    "sign": _sign,
    "no_bias": _no_bias,
    "no_update": _no_update,
    "fixed_bias": _fixed_bias,
    "bias_twice": _bias_twice,
    "moved_bias": _moved_bias,
    "no_rate": _no_rate,
    "no_decay": _no_decay,
    "no_momentum": _no_momentum,
    "extra_slope": _extra_slope,
    "no_slope": _no_slope,
    "new_weights": _new_weights,
    "fixed_hidden": _fixed_hidden,
    "stale": _stale,
    "coding": _coding,
    "float": _float,
    "rounding": _rounding,
}


def _possible(steps: Iterator[Step]) -> Iterator[Step]:
    """Under a slip that nobody made, a rule may divide by 0."""
    with suppress(ArithmeticError, ValueError):
        yield from steps


def _reproduces(hand: Hand, slip: str, step: Step, column: Column, given: Value) -> bool:
    value = column.value(step)
    if value is not None and (slip == "float" or hand.problem.learner.smooth):
        drift = Fraction(value) - Fraction(column.value(hand.step) or 0)
        if float(given) == value or abs(Fraction(value) - Fraction(given)) < abs(drift) / 1000:
            return True
    return slip != "float" and agrees(hand.problem, column, given, value)


def diagnose(
    hand: Hand,
    column: Column,
    given: Value,
    row: Mapping[Column, Value] | None = None,
    among: Iterable[str] = SLIPS,
) -> list[str]:
    """The slips that give this wrong value, and those of its kind in `row`. Of several, those that
    best fit the rest."""
    fits: dict[str, int] = {}
    for slip in among:
        for step in _possible(SLIPS[slip](hand)):
            matters = column.value(step) != column.value(hand.step)
            if matters and _reproduces(hand, slip, step, column, given):
                misses = [
                    c.kind
                    for c, v in (row or {}).items()
                    if not agrees(hand.problem, c, v, c.value(step))
                    and not _reproduces(hand, slip, step, c, v)
                ]
                if column.kind not in misses:
                    fits[slip] = min(len(misses), fits.get(slip, len(misses)))
    return [slip for slip, count in fits.items() if count == min(fits.values())]


def cause_text(slips: list[str], written: str, words: Words) -> str:
    if not slips:
        return words("slip.unknown")
    causes = words("slip.or").join(words(f"slip.{slip}") for slip in slips)
    return words("slip.fits", written=shorten(words.text(written), 24), causes=causes)
