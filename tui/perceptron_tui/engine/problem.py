"""A scenario with every default settled and every conflict refused, ready to train."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, cast

import numpy as np

from perceptron_tui.engine import limits
from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.data.patterns import Number, Patterns, Value
from perceptron_tui.engine.data.samples import Sample, make_samples, trained_on
from perceptron_tui.engine.data.scenario import GivenWeights, Scenario
from perceptron_tui.engine.data.shape import Shape, Weights
from perceptron_tui.engine.data.targets import Scale
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.functions import Array
from perceptron_tui.engine.memory import Memory, as_numbers, new_learner, remember
from perceptron_tui.engine.position import NEVER, Schedule
from perceptron_tui.engine.rounding import Doubles, SummedInOrder
from perceptron_tui.engine.rules.learner import Learner
from perceptron_tui.engine.settings.keys import drawn
from perceptron_tui.engine.settings.records import record_of
from perceptron_tui.engine.settings.records.record import Record
from perceptron_tui.engine.task import Task

Numbers = Mapping[str, Value]
"""The rate, and any of a rule's settings, by name."""
SMALL_LAYER = 80
"""Up to about this many weights, plain Python takes a layer's step sooner than NumPy does."""


class _AsArrays(dict[int, Array]):
    """Patterns by their index, which are made into arrays only when they are presented."""

    def __init__(self, make: Callable[[int], Array]) -> None:
        self._make = make

    def __missing__(self, index: int) -> Array:
        array = self[index] = self._make(index)
        array.flags.writeable = False
        return array


@dataclass(frozen=True, eq=False)
class Problem(Task):
    rule: Record
    derived: dict[object, Any] = field(default_factory=dict)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The inputs' names, products included."""
        names = self.scenario.input_names
        return (*names, *("*".join(names[i] for i in p) for p in self.recipe.products))

    @property
    def exact(self) -> bool:
        return self.rule.exact

    @property
    def outputs(self) -> str:
        return "bipolar" if self.coding.low else "binary"

    @property
    def goal(self) -> str:
        """What training stops at: a value of `stop`, or the learner's own goal."""
        if self.picks:
            return "all-right"
        if self.stop != "clean-epoch":
            return self.stop
        rule: Any = self.rule.learner
        has_own_goal = rule.finished is not Learner.finished
        return "own" if has_own_goal else self.rule.aim(self)

    @property
    def scaled_unasked(self) -> bool:
        return self.scale != (self.scenario.scale or "none")

    @property
    def settled(self) -> Scenario:
        """With the defaults that depend on each other written in, to change one at a time."""
        targets = "scaled" if self.coding.scales else self.scenario.targets
        return replace(self.scenario, rate=self.rate, scale=self.scale, targets=targets)

    @property
    def max_epochs(self) -> int:
        usual = 20_000 if self.picks else self.rule.max_epochs
        if self.rule.max_epochs >= 1000:  # Otherwise it is the length of the run, and no limit.
            usual = max(usual, min(self.scenario.max_updates or 0, limits.EPOCHS))
        return self.scenario.max_epochs or usual

    @property
    def picks(self) -> bool:
        """Each epoch is one step, on a pattern that is picked from the wrong ones."""
        return self.scenario.order == "random-mistake"

    @property
    def tolerance(self) -> Number:
        return self.rule.tolerance(self)

    @property
    def rate(self) -> Number:
        return self.usual_rate if self.scenario.rate is None else self.scenario.rate

    def rate_after(self, epochs: int) -> Value:
        rate, decay = self.rule.rate, self.scenario.decay
        if isinstance(decay, str):
            return cast(Value, (Fraction(rate) if self.exact else rate) / (epochs + 1))
        return cast(Value, rate if decay == 1 else rate * self.number(decay) ** epochs)

    def numbers_after(self, epochs: int) -> Numbers:
        """Those that may change from one epoch to the next."""
        return {"rate": self.rate_after(epochs), **self.rule.settings_after(epochs)}

    @cached_property
    def changes_by_epoch(self) -> bool:
        return self.scenario.decay != 1 or bool(self.rule.settings_after(1))

    @property
    def epoch_length(self) -> int:
        """The most steps that an epoch has."""
        if self.picks:
            return 1
        patterns = len(self.order) if self.rule.presenting else 0
        return max(patterns, len(self.rule.moves))

    @property
    def presentations(self) -> int:
        """The steps that come before the first move."""
        return len(self.order) * self.rule.presenting

    @property
    def stores(self) -> bool:
        """Its patterns are memories, which its moves recall. They are stored once, unless the
        matrix is given."""
        return self.rule.family == "recall"

    @cached_property
    def drawn_quantities(self) -> tuple[str, ...]:
        """Those that are left to chance."""
        return tuple(self.rule.next_draws(self.new_learner()))

    @cached_property
    def usual_rate(self) -> Number:
        return self.rule.usual_rate(self)

    @cached_property
    def cut(self) -> Number:
        return self.rule.cut(self)

    def number(self, value: Value) -> Value:
        return cast(Value, self.rule.number(value))

    @cached_property
    def start(self) -> Weights:
        return self.rule.start["w"]

    def new_learner(self, memory: Memory | None = None) -> Learner:
        """The rule itself, on arrays of its own: as it starts, or with this memory."""
        return new_learner(self.rule, memory or {})

    @cached_property
    def start_memory(self) -> Memory:
        record = self.rule
        if record.start.keys() == set(record.kept):
            return record.start
        return remember(record, self.new_learner())

    @cached_property
    def is_small(self) -> bool:
        return sum(self.shape.widths) <= SMALL_LAYER * (1 + len(self.shape.hidden))

    @property
    def sums_in_order(self) -> bool:
        """Its doubles are added up as students add them, and not in the quickest order."""
        return self.is_small or not self.rule.smooth

    @cached_property
    def seconds_on_arrays(self) -> float:
        """Roughly what a step takes on NumPy's arrays, to plan by."""
        weights = sum(self.shape.widths)
        if self.rule.on_whole_numbers:  # A sweep reads each weight about once.
            return 1e-5 + 1e-9 * weights / len(self.rule.moves)
        if not self.rule.presenting:  # Each move tries every pattern.
            return 1e-4 + 2e-9 * weights * len(self.order)
        per_weight = 2e-6 if self.exact else 1e-8 if self.sums_in_order else 1e-9
        return 12e-6 * (1 + len(self.shape.hidden)) + per_weight * weights

    @cached_property
    def schedule(self) -> Schedule:
        scenario, rule, sample = self.scenario, self.rule, self.training
        diverged_above = 1e300
        if rule.smooth:
            targets = (abs(float(value)) for target in set(sample.targets) for value in target)
            weights = (abs(float(w)) for row in self.start for w in row)
            diverged_above = (1e9 * max(1.0, sample.peak / sample.unit, *weights, *targets)) ** 2
            diverged_above *= max(1.0, *self.coding.squared_units)
        # The same weights lead to the same epoch, unless something else goes into it.
        varies = scenario.order == "shuffle" or self.changes_by_epoch or rule.draws or self.picks
        repeats = rule.moves or (set(rule.kept) <= {"w", "held"} and self.goal != "own")
        return Schedule(
            restart=scenario.order == "restart",
            may_converge=self.goal not in ("clean-run", "limit"),
            clean_run=len(self.order) if self.goal == "clean-run" else NEVER,
            cycles=self.stop != "limit" and bool(repeats) and not (varies or rule.smooth),
            diverged_above=diverged_above,
            max_epochs=self.max_epochs + (rule.presenting if rule.moves else 0),
            max_steps=scenario.max_steps or NEVER,
            max_updates=scenario.max_updates or NEVER,
            presenting=rule.presenting,
        )

    def named(self, quantity: str, value: Value) -> Value | str:
        """The neuron or weight that a quantity's value is the number of, or else the value."""
        names = self.names_for(quantity)
        return names[int(value) - 1] if names and value in range(1, len(names) + 1) else value

    def in_units(self, outputs: Sequence[Any]) -> tuple[Any, ...]:
        """The last layer's outputs, in the units that the targets were given in."""
        if not self.coding.scales:
            return tuple(outputs)
        return tuple(map(Scale.undo, self.coding.scales, outputs))

    def names_for(self, quantity: str) -> Sequence[str]:
        kind = self.rule.quantities.get(quantity)
        if not (kind and kind.names):
            return ()
        return self.shape.weight_names if kind.names == "weight" else self.shape.neurons

    def inputs(self, sample: Sample, index: int) -> Array:
        """A pattern's (x0, x1, …), in the rule's arithmetic. A rule cannot write to it."""
        if self.exact:
            x = as_numbers(self.rule, sample.x(index))
        else:
            x = np.array([value / sample.unit for value in sample.rows[index]]).view(SummedInOrder)
        x.flags.writeable = False
        return x

    @cached_property
    def patterns_as_arrays(self) -> tuple[Any, Any]:
        """The training sample's inputs and its targets, each by the pattern's index."""
        sample = self.training
        targets = _AsArrays(lambda i: as_numbers(self.rule, sample.targets[i]))
        if self.exact or self.sums_in_order:
            return _AsArrays(lambda i: self.inputs(sample, i)), targets
        rows = matrices.by_rows(sample)
        return _AsArrays(
            (rows if self.rule.is_bundled else rows.view(Doubles)).__getitem__
        ), targets

    def unlabelled(self, patterns: Patterns) -> Sample:
        """New inputs, prepared as the training sample was."""
        wanted = self.scenario.patterns.width
        if patterns.width != wanted:
            raise Fault("other_width", found=patterns.width, wanted=wanted)
        return Sample(*self.recipe.apply(patterns.rows, patterns.unit))


def prepare(scenario: Scenario) -> Problem:
    rule = record_of(scenario.rule)
    scenario, fresh = drawn(scenario)
    scenario = replace(scenario, **rule.assumes) if rule.assumes else scenario
    chosen = _chosen(scenario, rule)
    coding = rule.coding(scenario)
    products = _products(scenario)
    split_seed = scenario.seed if isinstance(scenario.control, Fraction) else 0
    seen = trained_on(scenario.patterns, coding, scenario.control, split_seed)
    if coding.kind == "numbers" and seen is not scenario.patterns:
        coding = rule.coding(
            replace(scenario, patterns=seen, targets=scenario.targets or "numbers")
        )
    scale = scenario.scale or rule.usual_scale(replace(scenario, patterns=seen))
    recipe, training, control = make_samples(
        scenario.patterns,
        coding,
        scenario.control or fresh,
        split_seed,
        scale,
        scenario.bias,
        products,
    )
    hidden = _hidden(scenario, rule, coding.outputs)
    inputs = scenario.patterns.width + len(products)
    shape = Shape(inputs, hidden, coding.outputs, scenario.bias != 0)
    start = rule.first_weights(scenario, shape, training)
    order = _order(scenario, training) if rule.presenting == NEVER else range(len(training))
    on_mistakes = scenario.order in ("restart", "random-mistake")
    if on_mistakes and (scenario.batch or not rule.mistake_driven):
        raise Fault("restart", "order", order=scenario.order)
    if scenario.grid and scenario.grid[0] * scenario.grid[1] != scenario.patterns.width:
        raise Fault("grid_size", "grid", wanted=scenario.patterns.width)
    task = Task(scenario, coding, recipe, training, control, shape, start, order, scale, **chosen)
    return Problem(**vars(task), rule=rule(task))


def _chosen(scenario: Scenario, rule: type[Record]) -> dict[str, str]:
    """Each of the rule's `choices`. Of a list with one for each layer, it is the last."""
    chosen = {}
    for key, allowed in rule.choices.items():
        given = getattr(scenario, key) or allowed[0]
        if key == "order" and isinstance(given, tuple):
            continue
        for value in given if isinstance(given, tuple) else [given]:
            if value not in allowed:
                raise Fault(
                    "not_for_rule", key, rule=rule.name, key=key, value=value, choices=allowed
                )
            chosen[key] = value
    return {key: value for key, value in chosen.items() if key != "order"}


def _hidden(scenario: Scenario, rule: type[Record], outputs: int) -> tuple[int, ...]:
    """With no `hidden`, weights for h1, h2, … make a layer."""
    given, usual = scenario.weights, rule.usual_hidden(scenario, outputs)
    if scenario.hidden == () and usual:
        raise Fault("wants_form", "hidden", form="[3], [4, 2]")
    named = (
        isinstance(given, GivenWeights)
        and not given.loose
        and "hidden" in rule.uses
        and len(usual) < 2
    )
    count = sum(name.startswith("h") for name in given.values) if named else 0  # type: ignore[union-attr]
    return scenario.hidden or ((count,) if count else usual)


def _products(scenario: Scenario) -> tuple[tuple[int, ...], ...]:
    names, width = scenario.input_names, scenario.patterns.width
    if len(names) != width:
        raise Fault("names_count", "names", found=len(names), wanted=width)
    if not scenario.products:
        return ()
    index = {f"x{i + 1}": i for i in range(width)} | {n.casefold(): i for i, n in enumerate(names)}
    for name in (name for product in scenario.products for name in product):
        if name.casefold() not in index:
            raise Fault("no_such_input", "products", name=name, names=names)
    return tuple(tuple(index[name.casefold()] for name in p) for p in scenario.products)


def _order(scenario: Scenario, training: Sample) -> tuple[int, ...] | range:
    if isinstance(scenario.order, str):
        return range(len(training))
    index = {number: i for i, number in enumerate(training.numbers)}
    for number in scenario.order:
        if number not in index:
            raise Fault("order_pattern", "order", number=number)
    return tuple(index[number] for number in scenario.order)
