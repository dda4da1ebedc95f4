"""One step worked from a student's own numbers, with the engine's rules."""

from dataclasses import dataclass, replace
from fractions import Fraction

from perceptron_tui.engine.data.exact_text import decimal_places
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.rules import Conventions, activation, decide
from perceptron_tui.engine.shape import Weights
from perceptron_tui.engine.step import Step, Values
from perceptron_tui.engine.trainer import make_neurons
from perceptron_tui.text.digits import Digits
from perceptron_tui.text.working.columns import Column


@dataclass(frozen=True)
class Hand:
    """What a student has in front of them at one step."""

    problem: Problem
    step: Step
    """Only its pattern, place in the run and `before` weights are used."""
    stale: Weights | None = None
    """The weights that were replaced most recently."""
    pending: Weights | None = None
    """In batch training, the epoch's changes before this step."""

    def work(
        self,
        *,
        before: Weights | None = None,
        how: Conventions | None = None,
        x: Values | None = None,
        target: Values | None = None,
        net: Values | None = None,
        output: Values | None = None,
        error: Values | None = None,
    ) -> Step:
        """The step, with any of its quantities taken as given."""
        problem, step = self.problem, self.step
        before, how = before or step.before, how or problem.how
        x, target, first = x or step.x, target or step.target, problem.shape.first_output
        neurons = make_neurons(problem, before, batch=True)
        problem.method.forward(neurons, x, how)
        if net:
            neurons.net[:] = net
            if problem.method.smooth:
                neurons.output[:] = [activation(float(value), how) for value in net]
        decide(neurons.net, neurons.answer, how)
        if output:
            neurons.output[:] = output
        aim = target
        if error and problem.update == "error":
            aim = tuple(o + e for o, e in zip(neurons.output[first:], error, strict=True))
        updated = problem.method.learn(neurons, x, aim, how)
        pending = self.pending
        if pending and problem.how.rate:  # Another rate would have been used all through the epoch.
            gain = problem.number(Fraction(how.rate) / Fraction(problem.how.rate))
            pending = tuple(tuple(change * gain for change in row) for row in pending)
        total = added(tuple(map(tuple, neurons.changed)), pending)
        waits = problem.plan.batch and not step.ends_epoch
        return replace(
            step,
            target=target,
            before=before,
            net=tuple(neurons.net),
            output=tuple(neurons.output),
            delta=tuple(neurons.delta),
            after=before if waits else added(before, total),
            batch=total if problem.plan.batch else None,
            mistake=problem.coding.graded and tuple(neurons.answer) != target,
            updated=updated or (not waits and any(map(any, total))),
        )


def added(a: Weights, b: Weights | None, sign: int = 1) -> Weights:
    if b is None:
        return a
    return tuple(
        tuple(v + sign * w for v, w in zip(*rows, strict=True)) for rows in zip(a, b, strict=True)
    )


def agrees(problem: Problem, column: Column, given: Value, truth: Value) -> bool:
    """What can be written exactly must be exact. The rest must agree to the digits shown."""
    if given == truth:
        return True
    digits, chosen = Digits(problem), problem.scenario.decimals
    gap, (shown, is_rounded) = abs(Fraction(given) - Fraction(truth)), digits.show(truth)
    if column.kind in ("step", "epoch", "pattern"):
        return False
    if problem.method.smooth:
        # Hand work starts from rounded numbers, so the last digit may be off by one.
        return gap <= Fraction(1, 10**digits.places) or Fraction(shown) == given
    if not problem.exact and gap <= 1e-9 * max(1e-6, abs(float(truth))):
        return True
    if not (is_rounded or "/" in shown):
        return False
    endless = problem.exact and decimal_places(Fraction(truth).denominator) is None
    written = decimal_places(Fraction(given).denominator)
    least = digits.places if chosen is not None or not endless else 2
    # Spreadsheets hold 15 digits, and show more that mean nothing.
    places = min(14, max(least, written)) if written is not None else None
    return Fraction(shown) == given or (places is not None and gap <= Fraction(1, 2 * 10**places))
