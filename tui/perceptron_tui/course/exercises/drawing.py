"""Makes a different, reproducible exercise for each student, and all of one length."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice
from math import ceil, prod
from statistics import median_low
from typing import Any

from perceptron_tui.course.marking.hand import added
from perceptron_tui.engine.analysis.separability import separability
from perceptron_tui.engine.data.patterns import Label, Patterns, Value
from perceptron_tui.engine.data.shape import Shape
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.problem import Problem, prepare
from perceptron_tui.engine.rng import draws, stream
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.settings.keys import SETTINGS, ignored_by, scenario_of
from perceptron_tui.language.digits import Digits

_OF_THE_DATA = (
    "title", "description", "notes", "names", "grid", "patterns", "generate", "classes",
    "positive", "negative", "targets", "control", "scale", "weights", "weight_range", "seed",
    "probe", "prototypes", "defaults",
)  # fmt: skip
"""Every other key is a convention, and is kept."""
_ATTEMPTS = 4000
"""How many candidates are drawn in search of suitable ones, before giving up."""
_TRIAL = 30
"""How many exercises are made to see what length is usual."""
_MOST_EPOCHS = 20
"""That an exercise is lengthened to, to hold the scenario's `max_steps`."""
_LARGEST_INPUT = 3
_LARGEST_WEIGHT = 4
"""In strides: see `_stride`."""
_LARGEST_SEED = 9999
_UPDATES_SPREAD = 6
"""An exercise's number of updates is within a sixth of the usual number."""
_LONG_SUMS = 50
"""How many values a student works out to four decimals in about twenty minutes."""

Settings = dict[str, Any]


@dataclass(frozen=True)
class Brief:
    """What the lecturer asked for."""

    model: Problem
    """Its conventions are kept, and its patterns and weights are not."""
    given: Mapping[str, Any]
    """The model's keys as they were written."""
    patterns: int
    inputs: int
    epochs: int
    separable: bool = True
    tie: bool = False
    seed: int = 1
    steps: int | None = None
    """If the run stops within its first epoch."""

    @classmethod
    def sized(
        cls,
        model: Problem,
        given: Mapping[str, Any],
        patterns: int | None,
        inputs: int | None,
        epochs: int | None,
        **rest: Any,
    ) -> "Brief":
        """A size that was not asked for is one that suits the rule."""
        if smaller := model.rule.small_enough_by_hand():
            given = _with_changes(given, smaller)
            keys = _with_changes(model.scenario.own, smaller)
            model = prepare(replace(model.scenario, own=keys, weights="random"))
        record = model.rule
        unsized = not (patterns or epochs or {"max_steps", "max_updates"} & given.keys())
        patterns = patterns or (2 if model.stores else 4)
        inputs = inputs or (5 if model.stores else 2)
        epochs = epochs or _usual_epochs(model, patterns)
        brief = cls(model, given, patterns, inputs, epochs, **rest)
        return _shortened(brief) if unsized and record.smooth else brief


def _with_changes(keys: Mapping[str, Any], changes: Mapping[str, object]) -> Settings:
    return {key: value for key, value in {**keys, **changes}.items() if value is not None}


def _usual_epochs(model: Problem, patterns: int) -> int:
    """Enough to show the rule at work, or to hold the steps that the scenario asks for."""
    record = model.rule
    if model.stores:
        usual = 2  # Sweeps of recall.
    elif not record.learns:
        usual = 1  # Every epoch would be the same.
    elif record.presenting:
        usual = 3
    else:
        usual = 6  # Each is a single move.
    epoch_length = patterns if record.presenting else 1
    needed = ceil((model.scenario.max_steps or 0) / epoch_length)
    return max(usual, needed) if needed <= _MOST_EPOCHS else usual


def _values_in_a_step(run: Run) -> int:
    """How many a student works out. Of neurons that compete, only some move."""
    problem = run.problem
    if not problem.rule.by_nets:
        step = run.step(1)
        moved = sum(old != new for old, new in zip(step.before, step.after, strict=True))
        weights = max(1, moved) * max(map(len, problem.start))
    else:
        weights = len(problem.shape.slots)
    return len(run.step(1).values) + weights


def _shortened(brief: Brief) -> Brief:
    """Sums with decimals are slow, so there are as many steps as there is time for."""
    _check(brief)
    scenario = brief.model.scenario
    _, run = next(_candidates(brief, stream(0, "trial")))
    steps = round(_LONG_SUMS / _values_in_a_step(run))
    least_epochs = 2 if brief.model.changes_by_epoch else 1
    if steps >= brief.patterns * least_epochs:
        return replace(brief, epochs=min(brief.epochs, round(steps / brief.patterns)))
    needs_patterns = not brief.separable or isinstance(scenario.order, tuple)
    needs_epochs = scenario.batch or least_epochs > 1
    brief = replace(brief, patterns=brief.patterns if needs_patterns else 2, epochs=least_epochs)
    steps = max(steps, 2 if "momentum" in brief.model.rule.topics else 1)
    return brief if needs_epochs or steps >= brief.patterns else replace(brief, steps=steps)


def _check(brief: Brief) -> None:
    """Refuses what no exercise could satisfy."""
    model = brief.model
    order = brief.model.scenario.order
    record = model.rule
    stores = model.stores
    if brief.tie and (record.smooth or not (record.presenting or stores)):
        raise Fault("no_ties", rule=record.name)
    if not (brief.separable or model.coding.graded):
        raise Fault("no_classes_to_separate")
    if model.picks or (stores and order == "shuffle"):
        raise Fault("order_by_chance", "order", order=order)
    count, option = (brief.inputs, "--inputs") if stores else (brief.patterns, "--patterns")
    if isinstance(order, tuple) and max(order) != count:
        raise Fault("not_kept", "order", option=option, count=max(order))
    inputs_in_products = 1 + max(map(max, model.recipe.products), default=0)
    if inputs_in_products > brief.inputs:
        raise Fault("not_kept", "products", option="--inputs", count=inputs_in_products)
    always_separable = brief.patterns == 2 and model.shape.biased and not brief.separable
    if always_separable or (stores and brief.patterns > 2**brief.inputs):
        raise Fault("no_exercise")


def _conventions(brief: Brief) -> Settings:
    """The settings that every student's exercise shares."""
    model = brief.model
    record = model.rule
    settings = {
        key: value
        for key, value in brief.given.items()
        if key in SETTINGS and key not in _OF_THE_DATA
    }
    settings |= {"outputs": model.outputs, "max_epochs": brief.epochs, "rate": model.rate}
    if brief.steps:
        settings["max_steps"] = brief.steps
    if record.smooth and "rate" not in brief.given:
        linear = record.by_nets and model.activation in ("linear", "relu")
        # An output that has no bound would blow up at the larger rate.
        settings["rate"] = Fraction(1, 20) if linear else Fraction(1, 2)
    if (record.smooth or record.draws) and not {"stop", "tolerance"} & {*brief.given}:
        settings["stop"] = "limit"
    if model.shape.hidden:
        settings["hidden"] = model.shape.hidden
    if products := model.recipe.products:
        settings["products"] = tuple(tuple(f"x{i + 1}" for i in factors) for factors in products)
    if model.coding.kind != "none" and not model.coding.graded:
        settings["targets"] = "numbers"
    return {key: value for key, value in settings.items() if key not in ignored_by(type(record))}


def _stride(model: Problem) -> Fraction:
    """Weights in steps of the rate, or of half of it, keep the numbers tidy and let ties happen."""
    if model.rule.smooth or model.rule.draws:
        are_points = model.coding.kind == "none" or not model.rule.by_nets
        return Fraction(1) if are_points else Fraction(1, 10)
    rate = Fraction(model.rate or 1)
    return rate / 2 if rate >= 1 else rate


def _has_a_neuron_for_each_class(model: Problem) -> bool:
    """Even when there are only two."""
    return model.activation == "softmax" or not model.rule.by_nets


def _shape(brief: Brief) -> Shape:
    """The model's network, for the brief's inputs and for two classes."""
    model = brief.model
    if model.coding.kind == "none":
        outputs = model.shape.outputs
    else:
        outputs = 2 if _has_a_neuron_for_each_class(model) else 1
    inputs = brief.inputs + len(model.recipe.products)
    return Shape(inputs, model.shape.hidden, outputs, model.shape.biased)


def _input_values(brief: Brief) -> Sequence[int]:
    if brief.model.stores:
        return (brief.model.coding.low, 1)
    largest = _LARGEST_INPUT
    if brief.inputs == 1:  # There must be enough different values to go round.
        largest = max(largest, brief.patterns // 2)
    return range(-largest, largest + 1)


def _entries(model: Problem) -> Iterator[tuple[int, int, Value]]:
    """(row, column, weight) of a given matrix, counted from 0."""
    return ((j, i, w) for j, row in enumerate(model.start) for i, w in enumerate(row[1:]))


def _candidates(brief: Brief, key: int) -> Iterator[tuple[Settings, Run]]:
    """Endless random exercises, which `key` decides. Their classes are the two sides of a line."""
    model = brief.model
    record = model.rule
    series = draws(key, 2**30)
    conventions = _conventions(brief)
    stride = _stride(model)
    shape = _shape(brief)
    values = _input_values(brief)
    taught = model.coding.kind != "none"

    def between(low: int, high: int) -> int:
        return low + next(series) % (high - low + 1)

    def target(point: tuple[int, ...], line: list[int]) -> Label:
        if not model.coding.graded:
            return between(-3, 3) if taught else None
        if not brief.separable:
            return 1 if between(0, 1) else model.coding.low
        products = [prod(point[i] for i in factors) for factors in model.recipe.products]
        x = (1 if shape.biased else 0, *point, *products)
        net = sum(weight * value for weight, value in zip(line, x, strict=True))
        return 1 if net > 0 else model.coding.low

    def weight() -> Fraction:
        return between(-_LARGEST_WEIGHT, _LARGEST_WEIGHT) * stride

    def matrix_and_probe() -> Settings:
        """Like the model's matrix, it is symmetric or not, and has a diagonal or not."""
        cells = range(brief.inputs)
        is_symmetric = all(w == model.start[i][j + 1] for j, i, w in _entries(model))
        has_diagonal = any(w for j, i, w in _entries(model) if i == j)
        rows = [[0, *(between(-_LARGEST_INPUT, _LARGEST_INPUT) for _ in cells)] for _ in cells]
        for j in cells:
            if not has_diagonal:
                rows[j][j + 1] = 0
            if is_symmetric:
                rows[j][1 : j + 1] = [rows[i][j + 1] for i in range(j)]
        network = Shape(brief.inputs, (), brief.inputs, biased=False)
        probe = tuple(values[between(0, 1)] for _ in cells)
        return {"weights": network.given(rows), "probe": probe}

    while model.stores and not record.learns:
        settings = conventions | matrix_and_probe()
        settings.pop("noise", None)
        yield settings, Run(prepare(scenario_of(settings)))

    while True:
        points: list[tuple[int, ...]] = []
        while len(points) < brief.patterns:
            point = tuple(values[between(0, len(values) - 1)] for _ in range(brief.inputs))
            if point not in points:
                points.append(point)
        line = [between(-3, 3) for _ in range(shape.inputs + 1)]
        labels = [target(point, line) for point in points]
        if taught and len(set(labels)) < 2:
            continue
        settings = conventions | {"patterns": Patterns(points, 1, labels)}
        if "weights" not in record.assumes:
            start = [[weight() for _ in range(width)] for width in shape.widths]
            if sum(start[j][i] != 0 for j, i in shape.slots) < min(2, len(shape.slots)):
                continue  # A table of zeros would be one miscopy away from it.
            settings["weights"] = shape.given(start)
        if record.draws or model.stores or model.scenario.order == "shuffle":
            settings["seed"] = between(1, _LARGEST_SEED)
        yield settings, Run(prepare(scenario_of(settings)))


def _hidden_layer_moves(run: Run) -> bool:
    """By enough to be seen at the decimals asked for, however the student rounds."""
    first = run.problem.shape.first_output
    least = 2 / 10 ** Digits(run.problem).places
    if run.problem.scenario.batch:
        least *= 1.5  # Each pattern's part is rounded.
    changes = (
        added(step.after, step.before, -1)[:first] for step in run.steps(run.known, working=False)
    )
    return any(abs(float(w)) >= least for rows in changes for row in rows for w in row)


def _must_converge(brief: Brief, problem: Problem) -> bool:
    can = (brief.separable and problem.rule.mistake_driven) or problem.stores
    return can and problem.stop != "limit"


def _has_work(run: Run) -> bool:
    """Does enough happen in it? An answer that is the same at every step could be guessed."""
    problem = run.problem
    ending = run.finish()
    if problem.stores:
        return ending.updates > problem.presentations or ending.steps <= problem.presentations
    if not problem.rule.learns:
        return (
            len({step.output[-1] for step in run.steps(ending.steps, working=False)}) > 1
            or ending.steps == 1
        )
    if problem.coding.graded and not problem.rule.by_nets and ending.steps > 1:
        return len({step.mistake for step in run.steps(ending.steps, working=False)}) == 2
    least = min(1 if problem.scenario.batch else 2, ending.steps, problem.schedule.max_updates)
    return ending.updates >= least and (not problem.shape.hidden or _hidden_layer_moves(run))


def _solved_early(run: Run) -> bool:
    """Once no pattern is wrong, annealing has nothing left to look for."""
    if run.problem.rule.presenting or run.problem.stores:
        return False
    return any(
        step.of("wrong_before") == (0,) for step in run.steps(run.finish().steps, working=False)
    )


def _suits(brief: Brief, run: Run) -> bool:
    problem = run.problem
    ending = run.finish()
    ended = ending.outcome == "converged" or ending.reason in ("max_steps", "max_updates")
    if ending.outcome == "diverged" or (_must_converge(brief, problem) and not ended):
        return False
    if not _has_work(run) or _solved_early(run):
        return False
    nets = (net for step in run.steps(ending.steps, working=False) for net in step.net[:1])
    if brief.tie and not any(problem.rule.lower <= n <= problem.rule.upper for n in nets):
        return False
    return _is_as_separable_as_asked(brief, run)


def _is_as_separable_as_asked(brief: Brief, run: Run) -> bool:
    problem = run.problem
    if not (problem.coding.graded and problem.rule.by_nets):
        return True
    if brief.separable and problem.shape.biased:
        return True
    if run.finish().outcome == "converged" and problem.exact and problem.shape.single:
        return brief.separable
    if problem.shape.outputs > 1:  # The question is about one neuron on the two classes.
        problem = prepare(replace(problem.scenario, activation="sigmoid", weights="zeros"))
    return separability(problem).separable is brief.separable


def _length(run: Run) -> tuple[int, bool]:
    """Its steps; and whether any of them has to use all that chance gives it."""
    steps = run.finish().steps
    record = run.problem.rule
    if not record.draws:
        return steps, False
    return steps, any(step.of("draw") for step in run.steps(steps, working=False))


def _usual(brief: Brief) -> tuple[tuple[int, bool], int]:
    """The greatest length that is common, and its usual number of updates.

    They depend neither on the class nor on the seed, so a latecomer's are the same.
    """
    tried = (run for _, run in islice(_candidates(brief, stream(0, "trial")), _ATTEMPTS))
    runs = islice((run for run in tried if _suits(brief, run)), _TRIAL)
    found = [(_length(run), run.finish().updates) for run in runs]
    if not found:
        raise Fault("no_exercise")
    counts = Counter(length for length, _ in found)
    commonest = max(counts.values())
    usual = max(length for length, count in counts.items() if count >= commonest / 3)
    return usual, median_low(updates for length, updates in found if length == usual)


def make_exercises(brief: Brief, lots: list[str]) -> Iterator[Settings]:
    """A lot gets the same one whoever else is on the list, unless an earlier one has drawn it."""
    _check(brief)
    length, updates = _usual(brief)
    used: set[object] = set()
    for lot in lots:
        candidates = _candidates(brief, stream(brief.seed, f"exercise:{lot}"))
        for settings, run in islice(candidates, 10 * _ATTEMPTS):
            unusual_updates = abs(run.finish().updates - updates) > updates // _UPDATES_SPREAD
            if unusual_updates or _length(run) != length:
                continue
            patterns = run.problem.scenario.patterns
            start = run.problem.start_memory
            key = (tuple(patterns.rows), tuple(patterns.labels), *start.values())
            if key not in used and _suits(brief, run):
                used.add(key)
                # A spare epoch, so that the last row of the blank table is not the answer.
                if _must_converge(brief, run.problem):
                    settings["max_epochs"] += 1
                yield settings
                break
        else:
            raise Fault("no_exercise")
