"""The wrong ideas of a rule that students hold, each as a change to how a step is taken.

They serve twice: to name the cause of one wrong value, and to follow a table that holds one
from its first row to its last.
"""

import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.functions import Real
from perceptron_tui.engine.memory import Memory
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.tracing.terms import Cell, Term, made


class SoFar(NamedTuple):
    """What a student has at hand in the middle of a step."""

    problem: Problem
    memory: Memory
    rate: Real
    values: Mapping[Cell, Real]


@dataclass(frozen=True, eq=False)
class Misconception:
    """Each field but the name is one way to depart from the rule, and most use only one.

    `Misconception("sign", {"error": _negated})` takes output - target for the error, and
    `Misconception("no_update", weights=lambda old, new: old)` never changes a weight.
    """

    name: str
    """Its key in the catalogs' `slip` table. Several variants may share one."""
    formulas: Mapping[str, Callable[[Cell, Term, SoFar], Term]] = field(default_factory=dict)
    """For some quantities, the formula that is used in place of the right one."""
    rate: Callable[[Real], Real] = lambda rate: rate
    weights: Callable[[Weights, Weights], Weights] = lambda old, new: new
    """The new weights that are written, given the old ones and those that the rule gives."""
    factors: Mapping[str, int] = field(default_factory=dict)
    """Quantities that are written as a multiple of what they are, with no effect on the rest."""
    attributes: Mapping[str, object] = field(default_factory=dict)
    """In place of those of the rule's record."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    """In place of the scenario's own."""

    @property
    def changes(self) -> set[str] | None:
        """The quantities whose own formulas it changes, if that can be told without trying it."""
        if self.attributes or self.settings:
            return None
        return {*self.formulas, *self.factors} or {"after"}


def misconceptions(problem: Problem) -> list[Misconception]:
    """Those that can be held under this problem's rule."""
    families = (_ties, _signs, _of_updates, _of_the_bias, _of_deltas, _of_outputs, _of_other_rules)
    return [misconception for family in families for misconception in family(problem)]


# Ties


def _ties(problem: Problem) -> Iterator[Misconception]:
    rule = problem.rule
    if "tie" in rule.uses:
        may_keep = "keep" in rule.choices["tie"]
        for output in dict.fromkeys((rule.high, rule.low, 0)):
            if output != rule.tie or problem.tie == "keep":
                keeps = {"keeps": False} if may_keep else {}
                yield Misconception("tie", attributes={"tie": output, **keeps})
        if may_keep and problem.tie != "keep":
            yield Misconception("tie", attributes={"keeps": True})
    if "winner" in rule.quantities:
        yield Misconception("tie", {"winner": _last_of_equals})


def _last_of_equals(cell: Cell, winner: Term, so_far: SoFar) -> Term:
    """The last of the neurons that share the winning net. They are numbered from 1."""
    nets = [value for other, value in so_far.values.items() if other.name == "net"]
    best = nets[int(winner.value) - 1]
    return Term(max(number for number, net in enumerate(nets, 1) if abs(net - best) < 1e-9))


# Signs


def _signs(problem: Problem) -> Iterator[Misconception]:
    if "lvq" in problem.rule.topics:
        yield Misconception("no_repelling", {"signal": lambda cell, signal, so_far: Term(1)})
    flipped = {"error": _negated, "signal": _negated}
    yield Misconception("sign", flipped)
    if "proposal" in problem.rule.quantities:
        yield Misconception("sign", {"proposal": _change_subtracted})
    else:
        yield Misconception("sign", rate=lambda rate: -rate)
        # As in books that take output - target, and subtract the change.
        yield Misconception("sign", flipped, rate=lambda rate: -rate)


def _negated(cell: Cell, term: Term, so_far: SoFar) -> Term:
    return made("neg", term)


def _change_subtracted(cell: Cell, proposal: Term, so_far: SoFar) -> Term:
    """`clip(weight + change)` becomes `clip(weight - change)`."""
    weight, change = proposal.parts[0].parts
    return made("clip", made("-", weight, change))


# The update

NO_UPDATE = Misconception("no_update", weights=lambda old, new: old)


def _of_updates(problem: Problem) -> Iterator[Misconception]:
    rule = problem.rule
    first_output = problem.shape.first_output
    if not rule.learns:
        return
    yield NO_UPDATE
    yield Misconception("no_rate", rate=lambda rate: problem.number(-1 if rate < 0 else 1))
    if problem.scenario.decay != 1:
        yield Misconception("no_decay", attributes={"rate": rule.rate})
    if problem.scenario.batch:
        yield Misconception("no_batch", settings={"batch": False})
    if problem.shape.biased and rule.presenting and not rule.frozen_bias:
        yield Misconception("no_input", weights=partial(_without_inputs, problem.scenario.bias))
    if "momentum" in rule.topics:
        yield Misconception("no_momentum", attributes={"momentum": 0.0})
    if first_output:
        yield Misconception(
            "fixed_hidden", weights=lambda old, new: old[:first_output] + new[first_output:]
        )


def _without_inputs(x0: int, old: Weights, new: Weights) -> Weights:
    """Every weight changes as one whose input is 1 does."""
    return tuple(
        tuple(weight + (after[0] - before[0]) * x0 for weight in before)
        for before, after in zip(old, new, strict=True)
    )


# The bias


def _of_the_bias(problem: Problem) -> Iterator[Misconception]:
    if not problem.shape.biased:
        return
    yield Misconception("no_bias", {"net": _without_bias})
    if problem.rule.frozen_bias:
        yield Misconception("moved_bias", attributes={"frozen_bias": False})
    elif problem.rule.learns:
        yield Misconception("fixed_bias", weights=partial(_bias_updated, 0))
        yield Misconception("bias_twice", weights=partial(_bias_updated, 2))


def _without_bias(cell: Cell, net: Term, so_far: SoFar) -> Term:
    w0 = so_far.memory["w"][cell.neuron or 0][0]
    return made("-", net, Term(w0 * so_far.problem.scenario.bias))


def _bias_updated(times: int, old: Weights, new: Weights) -> Weights:
    return tuple(
        (before[0] + times * (after[0] - before[0]), *after[1:])
        for before, after in zip(old, new, strict=True)
    )


# Deltas, which are a share of the error times the activation's slope


def _of_deltas(problem: Problem) -> Iterator[Misconception]:
    rule = problem.rule
    shape = problem.shape
    if "delta" not in rule.quantities or "delta" in rule.unshown:
        return
    if "cross-entropy" in rule.topics:
        yield Misconception("extra_slope", {"delta": _with_slope})
    every_neuron = range(len(shape.widths))
    forgotten_in = [every_neuron]
    if shape.first_output:  # Or only in the hidden neurons, or only in the outputs.
        forgotten_in += [every_neuron[: shape.first_output], every_neuron[shape.first_output :]]
    for neurons in forgotten_in:
        yield Misconception("no_slope", {"delta": partial(_without_slope, neurons)})
    if shape.hidden:
        yield Misconception("new_weights", {"delta": _from_new_weights})


def _without_slope(neurons: range, cell: Cell, delta: Term, so_far: SoFar) -> Term:
    """`share·slope` becomes `share`."""
    return delta.parts[0] if cell.neuron in neurons and delta.sign == "·" else delta


def _with_slope(cell: Cell, delta: Term, so_far: SoFar) -> Term:
    """Under cross-entropy an output's delta is a plain copy of its error."""
    output = so_far.values[Cell("output", cell.neuron)]
    return delta if delta.sign else made("·", delta, Term(output * (1 - output)))


def _from_new_weights(cell: Cell, delta: Term, so_far: SoFar) -> Term:
    """A hidden neuron's Σ δ·w, taken with the weights that this very step is about to give."""
    share, slope = delta.parts if delta.sign == "·" else (delta, Term(1))
    if share.sign != "dot":
        return delta
    deltas, weights = share.parts
    passed_on = so_far.values[Cell("output", cell.neuron)]
    momentum = so_far.problem.rule.settings["momentum"]
    earlier = so_far.memory.get("earlier", so_far.memory["w"])
    share_of_new = 0.0
    for fed, weight in zip(deltas, weights, strict=True):
        _, neuron, place = next(weight.cells())
        last_change = weight.value - earlier[neuron or 0][place]
        new_weight = weight.value + so_far.rate * fed.value * passed_on + momentum * last_change
        share_of_new += fed.value * new_weight
    return made("·", Term(share_of_new), slope)


# 0 and 1, or -1 and 1


def _of_outputs(problem: Problem) -> Iterator[Misconception]:
    rule = problem.rule
    if problem.coding.kind == "numbers" or "outputs" in rule.assumes:
        return
    if problem.linear and problem.shape.single:
        for cut in dict.fromkeys((0, problem.cut)):
            yield Misconception("thresholded", {"output": partial(_thresholded, cut)})
    low = -1 - rule.low  # The other coding's: -1 for 0, and 0 for -1.
    attributes = {"low": low, "tie": low if rule.tie == rule.low else rule.tie}
    # A smooth neuron's activation goes with its outputs.
    settings = {"outputs": "bipolar" if low else "binary"}
    for low_target in (low, rule.low):
        formulas = {"target": partial(_recoded_target, low_target)}
        yield Misconception("coding", formulas, attributes=attributes, settings=settings)


def _thresholded(cut: Real, cell: Cell, output: Term, so_far: SoFar) -> Term:
    return Term(1.0 if output.value >= cut else so_far.problem.rule.low)


def _recoded_target(low: Real, cell: Cell, target: Term, so_far: SoFar) -> Term:
    return target if target.value == 1 else Term(low)


# Reward, annealing, competition and Hopfield's network


def _of_other_rules(problem: Problem) -> Iterator[Misconception]:
    rule = problem.rule
    if "penalty" in rule.settings:
        yield Misconception("no_penalty", attributes={"penalty": 1.0})
        yield Misconception("no_penalty", attributes={"penalty": 0.0})
    if "cooling" in rule.settings:
        yield Misconception("no_cooling", attributes={"cooling": problem.number(1)})
        yield Misconception("no_heat", {"accepted": partial(_refused_if, operator.gt)})
        yield Misconception("tie", {"accepted": partial(_refused_if, operator.eq)})
        yield Misconception("no_heat", {"accepted": partial(_refused_if, operator.ge)})
    if "radius" in rule.settings:
        everyone = {"radius": 1e6 if "gaussian" in rule.topics else len(problem.start)}
        yield Misconception("all_move", attributes=everyone)
        if rule.settings["radius"]:
            yield Misconception("winner_alone", attributes={"radius": 1e-6})
    if "shrinking" in rule.topics:
        yield Misconception("no_shrinking", attributes={"radius": rule.settings["radius"]})
    if "normalised" in rule.topics:
        yield Misconception("no_normalising", attributes={"normalises": False})
    if "distance" in rule.topics:
        yield Misconception("unsquared", {"net": lambda cell, net, so_far: made("sqrt", net)})
    if "energy" in rule.quantities:
        yield Misconception("energy_sign", factors={"energy": -1})
        yield Misconception("no_half", factors={"energy": 2})
    if problem.stores and rule.learns:
        yield Misconception("self_weights", weights=partial(_fed_by_itself, problem))


def _refused_if(test: Callable[[Real, Real], bool], cell: Cell, kept: Term, so_far: SoFar) -> Term:
    """A trial is not kept if its E' and the E before it pass the test."""
    after = so_far.values[Cell("wrong_after")]
    before = so_far.values[Cell("wrong_before")]
    return Term(0) if test(after, before) else kept


def _fed_by_itself(problem: Problem, old: Weights, new: Weights) -> Weights:
    """Storing a pattern adds rate·sj·sj, which is the rate, to the diagonal. Recall adds none."""
    if new == old:
        return new
    rows = [list(row) for row in new]
    for neuron, row in enumerate(rows):
        row[neuron + 1] += problem.rule.rate
    return tuple(map(tuple, rows))
