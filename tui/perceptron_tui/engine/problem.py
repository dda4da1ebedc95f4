"""A scenario with every default settled and every conflict refused, ready to train."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import floor, log10

from perceptron_tui.engine.data.patterns import Number, Patterns, Value
from perceptron_tui.engine.data.samples import Recipe, Sample, make_samples
from perceptron_tui.engine.data.targets import Coding, choose_coding
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.loop import NEVER, Plan
from perceptron_tui.engine.methods import METHODS, Method
from perceptron_tui.engine.rng import stream
from perceptron_tui.engine.rules import BY_ERROR, BY_OUTPUT, BY_TARGET, Conventions
from perceptron_tui.engine.settings.scenario import Scenario
from perceptron_tui.engine.shape import Shape, Weights


@dataclass(frozen=True, eq=False)
class Problem:
    scenario: Scenario
    method: Method
    coding: Coding
    recipe: Recipe
    training: Sample
    control: Sample | None
    shape: Shape
    given_start: tuple[tuple[Number, ...], ...]
    order: tuple[int, ...] | range
    """Indices into `training` of one epoch's patterns, before any shuffle."""
    activation: str
    update: str
    stop: str

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The inputs' names, products included."""
        names = self.scenario.input_names
        return (*names, *("*".join(names[i] for i in p) for p in self.recipe.products))

    @property
    def exact(self) -> bool:
        return not self.method.smooth and self.scenario.arithmetic == "exact"

    @property
    def outputs(self) -> str:
        return "bipolar" if self.coding.low else "binary"

    @property
    def goal(self) -> str:
        """What training stops at: a value of `stop`, or for smooth rules `tolerance`."""
        return "tolerance" if self.method.smooth and self.stop != "limit" else self.stop

    @property
    def max_epochs(self) -> int:
        return self.scenario.max_epochs or self.method.max_epochs

    @property
    def tolerance(self) -> Number:
        if self.scenario.tolerance is not None:
            return self.scenario.tolerance
        near_enough = self.coding.graded or self.activation == "sigmoid"
        return Fraction(1, 100 if self.coding.graded else 10**4 if near_enough else 10**6)

    @property
    def rate(self) -> Number:
        return self.usual_rate if self.scenario.rate is None else self.scenario.rate

    @cached_property
    def usual_rate(self) -> Number:
        """For smooth rules, a one-digit rate that is stable for inputs of this size."""
        if not self.method.smooth:
            return 1
        count = len(self.training)
        energy = sum(x * x for row in self.training.floats for x in row) or 1.0
        span = (1 - self.coding.low) ** 2
        if self.shape.hidden:
            rate = min(1, 6 * count / energy) / (count / 4 if self.scenario.batch else 1)
            # Near 0 the bipolar sigmoid is almost a line through the origin. On a few patterns,
            # large steps shrink the small starting weights to 0 before it can bend.
            rate *= min(0.25, count / 200) if self.coding.low else 1
        elif self.activation == "sigmoid":
            rate = min(1, 16 / span / energy * (1 if self.scenario.batch else 8))
        else:
            largest = max(sum(x * x for x in row) for row in self.training.floats) or 1.0
            gentle = min(0.5 / largest if self.coding.graded else 1 / largest, 4 / energy)
            rate = 1 / energy if self.scenario.batch else gentle
        unit = Fraction(10) ** floor(log10(rate))
        return max(1, floor(rate / unit + 1e-9)) * unit if rate < 1 else 1

    @property
    def cut(self) -> Number:
        """The net at which the classes divide."""
        if self.activation == "linear":
            return Fraction(1 + self.coding.low, 2)
        return self.scenario.threshold

    def number(self, value: Value) -> Value:
        """A value in this problem's arithmetic."""
        return value if self.exact else float(value)

    @cached_property
    def start(self) -> Weights:
        return tuple(tuple(map(self.number, row)) for row in self.given_start)

    @cached_property
    def how(self) -> Conventions:
        scenario, low, number = self.scenario, self.coding.low, self.number
        return Conventions(
            rate=number(self.rate),
            low=number(low),
            high=number(1),
            tie=number({"high": 1, "low": low, "undecided": 0}[scenario.tie]),
            lower=number(self.cut - scenario.band),
            upper=number(self.cut + scenario.band),
            update={"error": BY_ERROR, "target": BY_TARGET, "output": BY_OUTPUT}[self.update],
            compete=self.coding.kind == "several",
            sigmoid=self.activation == "sigmoid",
        )

    @cached_property
    def plan(self) -> Plan:
        scenario, smooth = self.scenario, self.method.smooth
        stops, shuffled = self.stop != "limit", scenario.order == "shuffle"
        progress, settles_below, diverged_above = 0.0, -1.0, 0.0
        if smooth:
            targets = [value for target in self.training.float_targets for value in target]
            inputs = max(self.training.peaks) / self.training.unit
            weights = max(abs(float(w)) for row in self.start for w in row)
            diverged_above = (1e9 * max(1.0, inputs, weights, *map(abs, targets))) ** 2
            # A slow learner makes less progress an epoch, and has not settled for that.
            progress = 3e-3 * min(1.0, float(self.rate / self.usual_rate))
            if stops and not self.shape.hidden and scenario.tolerance is None and self.rate:
                # Doing much worse than always answering the mean is being stuck, not settled.
                mean = sum(targets) / len(targets)
                settles_below = 1.3 * sum((t - mean) ** 2 for t in targets) / len(targets)
        return Plan(
            shuffle_key=stream(scenario.seed, "order") if shuffled else -1,
            restart=scenario.order == "restart",
            batch=scenario.batch,
            graded=self.coding.graded,
            clean_epoch=self.stop == "clean-epoch" and not smooth,
            clean_run=len(self.order) if self.stop == "clean-run" else NEVER,
            cycles=stops and not shuffled and not smooth,
            tolerance=float(self.tolerance) if smooth and stops else -1.0,
            confirm=scenario.tolerance is None,
            progress=progress,
            settles_below=settles_below,
            diverged_above=diverged_above,
            max_epochs=self.max_epochs,
            max_steps=scenario.max_steps or NEVER,
        )

    def unlabelled(self, patterns: Patterns) -> Sample:
        """New inputs, prepared as the training sample was."""
        wanted = self.scenario.patterns.width
        if patterns.width != wanted:
            raise Fault("other_width", found=patterns.width, wanted=wanted)
        return Sample(*self.recipe.apply(patterns.rows, patterns.unit))


def prepare(scenario: Scenario) -> Problem:
    method = METHODS[scenario.rule]
    chosen = {key: getattr(scenario, key) or values[0] for key, values in method.choices.items()}
    for key, value in chosen.items():
        if value not in method.choices[key]:
            facts = {"key": key, "value": value, "choices": method.choices[key]}
            raise Fault("not_for_rule", key, rule=scenario.rule, **facts)

    coding = choose_coding(scenario, method.smooth)
    products = _products(scenario)
    split_seed = scenario.seed if isinstance(scenario.control, Fraction) else 0
    recipe, training, control = make_samples(
        scenario.patterns,
        coding,
        scenario.control,
        split_seed,
        scenario.scale,
        scenario.bias,
        products,
    )
    hidden = scenario.hidden or method.hidden
    inputs = scenario.patterns.width + len(products)
    shape = Shape(inputs, hidden, coding.outputs, scenario.bias != 0)
    start = shape.start(scenario.weights, scenario.seed)
    order = _order(scenario, training)
    problem = Problem(
        scenario, method, coding, recipe, training, control, shape, start, order, **chosen
    )
    _refuse_conflicts(problem)
    return problem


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


def _refuse_conflicts(problem: Problem) -> None:
    scenario, coding = problem.scenario, problem.coding
    if coding.kind == "none" and (problem.update != "output" or problem.stop != "limit"):
        raise Fault("no_targets", "patterns")
    if scenario.tie == "undecided" and not coding.low:
        raise Fault("needs_bipolar", "tie", what="tie: undecided")
    if problem.update == "target" and problem.method.passive and not coding.low:
        raise Fault("needs_bipolar", "update", what="update: target")
    if scenario.order == "restart" and (scenario.batch or not problem.method.passive):
        raise Fault("restart", "order")
    if scenario.tolerance is not None and problem.stop == "limit":
        raise Fault("tolerance_unused", "tolerance")
    for key in ("threshold", "band"):
        if coding.kind == "several" and getattr(scenario, key):
            raise Fault("ignored_by_classes", key, key=key)
    if coding.kind == "numbers" and problem.activation == "sigmoid":
        for value in (value for target in problem.training.targets for value in target):
            if not coding.low <= value <= 1:
                raise Fault("out_of_reach", "patterns", value=value, low=coding.low)
    if scenario.grid and scenario.grid[0] * scenario.grid[1] != scenario.patterns.width:
        raise Fault("grid_size", "grid", wanted=scenario.patterns.width)
