"""A scenario with every default settled and every conflict refused, ready to train."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, cast

from perceptron_tui.engine import limits
from perceptron_tui.engine.arithmetic import Reals
from perceptron_tui.engine.data.patterns import Number, Patterns, Value
from perceptron_tui.engine.data.samples import Sample, make_samples, trained_on
from perceptron_tui.engine.data.scenario import GivenWeights, Scenario
from perceptron_tui.engine.data.shape import Shape, Weights
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.guard import Guard
from perceptron_tui.engine.keys import drawn, learner_of
from perceptron_tui.engine.learner import Learner
from perceptron_tui.engine.loop import Schedule
from perceptron_tui.engine.position import NEVER
from perceptron_tui.engine.task import Task


@dataclass(frozen=True, eq=False)
class Problem(Task):
    learner: Learner
    """As it starts. Runs work on copies of it."""
    derived: dict[object, Any] = field(default_factory=dict)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The inputs' names, products included."""
        names = self.scenario.input_names
        return (*names, *("*".join(names[i] for i in p) for p in self.recipe.products))

    @property
    def exact(self) -> bool:
        return self.learner.exact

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
        owner = next(own for own in type(self.learner).__mro__ if "finished" in vars(own))
        return self.learner.aim(self) if "aim" in vars(owner) else "own"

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
        usual = 20_000 if self.picks else self.learner.max_epochs
        if self.learner.max_epochs >= 1000:  # Otherwise it is the length of the run, and no limit.
            usual = max(usual, min(self.scenario.max_updates or 0, limits.EPOCHS))
        return self.scenario.max_epochs or usual

    @property
    def picks(self) -> bool:
        """Each epoch is one step, on a pattern that is picked from the wrong ones."""
        return self.scenario.order == "random-mistake"

    @property
    def tolerance(self) -> Number:
        return self.learner.tolerance(self)

    @property
    def rate(self) -> Number:
        return self.usual_rate if self.scenario.rate is None else self.scenario.rate

    def rate_after(self, epochs: int) -> Value:
        rate, decay = self.learner.rate, self.scenario.decay
        own = rate / (epochs + 1) if isinstance(decay, str) else rate * self.number(decay) ** epochs
        return cast(Value, own)

    @property
    def epoch_length(self) -> int:
        """The most steps that an epoch has."""
        if self.picks:
            return 1
        return max(len(self.order) * bool(self.learner.presenting), len(self.learner.moves))

    @property
    def presentations(self) -> int:
        """The steps that come before the first move."""
        return len(self.order) * self.learner.presenting

    @property
    def stores(self) -> bool:
        """Its patterns are memories, which are stored once and which its moves then recall."""
        return bool(self.learner.presenting and self.learner.moves)

    @cached_property
    def drawn_quantities(self) -> tuple[str, ...]:
        """Those that are left to chance."""
        return tuple(self.learner.copy().next_draws())

    @cached_property
    def usual_rate(self) -> Number:
        return self.learner.usual_rate(self)

    @cached_property
    def cut(self) -> Number:
        return self.learner.cut(self)

    def number(self, value: Value) -> Value:
        return cast(Value, self.learner.number(value))

    @cached_property
    def start(self) -> Weights:
        return self.learner.memory()["w"]

    @cached_property
    def schedule(self) -> Schedule:
        scenario, learner, sample = self.scenario, self.learner, self.training
        diverged_above = 1e300
        if learner.smooth:
            targets = (abs(float(value)) for target in set(sample.targets) for value in target)
            weights = (abs(float(w)) for row in self.start for w in row)
            diverged_above = (1e9 * max(1.0, sample.peak / sample.unit, *weights, *targets)) ** 2
            diverged_above *= max(1.0, *self.coding.squared_units)
        # The same weights lead to the same epoch, unless something else goes into it.
        varies = scenario.order == "shuffle" or scenario.decay != 1 or learner.draws or self.picks
        repeats = learner.moves or (set(learner.kept) <= {"w", "held"} and self.goal != "own")
        return Schedule(
            graded=self.coding.graded,
            restart=scenario.order == "restart",
            judged=self.goal not in ("clean-run", "limit"),
            clean_run=len(self.order) if self.goal == "clean-run" else NEVER,
            cycles=self.stop != "limit" and bool(repeats) and not (varies or learner.smooth),
            diverged_above=diverged_above,
            max_epochs=self.max_epochs + (learner.presenting if learner.moves else 0),
            max_steps=scenario.max_steps or NEVER,
            max_updates=scenario.max_updates or NEVER,
            presenting=learner.presenting,
        )

    def named(self, quantity: str, value: Value) -> Value | str:
        """The neuron or weight that a quantity's value is the number of, or else the value."""
        names = self.names_for(quantity)
        return names[int(value) - 1] if names and value in range(1, len(names) + 1) else value

    def in_units(self, outputs: Sequence[Any]) -> tuple[Any, ...]:
        """The last layer's outputs, in the units that the targets were given in."""
        scales = self.coding.scales
        return tuple(scales[k].undo(own) if scales else own for k, own in enumerate(outputs))

    def names_for(self, quantity: str) -> Sequence[str]:
        own, shape = self.learner.quantities.get(quantity), self.shape
        if own and own.names == "weight":
            return shape.weight_names
        return shape.neurons if own and own.names else ()

    def row(self, sample: Sample, index: int) -> Reals:
        """A pattern's inputs, in the learner's arithmetic."""
        if not self.exact:
            return self.learner.row([x / sample.unit for x in sample.rows[index]])
        return self.learner.row(map(self.learner.number, sample.x(index)))

    def guarded(self, learner: Learner, stand_in: Learner | None = None) -> Learner:
        """What the loop is given."""
        if learner.compiles:
            return stand_in or learner
        return cast(Learner, Guard(learner, stand_in or learner))

    def unlabelled(self, patterns: Patterns) -> Sample:
        """New inputs, prepared as the training sample was."""
        wanted = self.scenario.patterns.width
        if patterns.width != wanted:
            raise Fault("other_width", found=patterns.width, wanted=wanted)
        return Sample(*self.recipe.apply(patterns.rows, patterns.unit))


def prepare(scenario: Scenario) -> Problem:
    rule, (scenario, fresh) = learner_of(scenario.rule), drawn(scenario)
    scenario = replace(scenario, **rule.assumes) if rule.assumes else scenario
    chosen, coding = _chosen(scenario, rule), rule.coding(scenario)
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
    hidden = _hidden(scenario, rule)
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
    return Problem(**vars(task), learner=rule(task))


def _chosen(scenario: Scenario, rule: type[Learner]) -> dict[str, str]:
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


def _hidden(scenario: Scenario, rule: type[Learner]) -> tuple[int, ...]:
    """With no `hidden`, weights for h1, h2, … make a layer."""
    given, usual = scenario.weights, rule.usual_hidden(scenario)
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
