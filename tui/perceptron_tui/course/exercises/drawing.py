"""Makes a different, reproducible exercise for each student, and all of one length."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice
from math import ceil, prod
from statistics import median_low
from typing import Any

from perceptron_tui.course.marking.hand import added
from perceptron_tui.engine.analysis.separability import separability
from perceptron_tui.engine.data.patterns import Label, Patterns
from perceptron_tui.engine.data.shape import Shape
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.keys import SETTINGS, ignored_by, scenario_of
from perceptron_tui.engine.problem import Problem, prepare
from perceptron_tui.engine.rng import draws, stream
from perceptron_tui.engine.run import Run
from perceptron_tui.language.digits import Digits

_OF_THE_DATA = (
    "title", "description", "notes", "names", "grid", "patterns", "generate", "classes",
    "positive", "negative", "targets", "control", "scale", "weights", "weight_range", "seed",
)  # fmt: skip
"""Every other key is a convention, and is kept."""
_ATTEMPTS = 4000
_TRIAL = 30
"""How many exercises are made to see what length is usual."""
_MOST_EPOCHS = 20
_LONG_SUMS = 50
"""How many values a student works out to four decimals in about twenty minutes."""

Settings = dict[str, Any]


@dataclass(frozen=True)
class Brief:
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
        learner, stores = model.learner, model.stores
        unsized = not (patterns or epochs or {"max_steps", "max_updates"} & given.keys())
        patterns, inputs = patterns or (2 if stores else 4), inputs or (5 if stores else 2)
        usual = 1 if not learner.learns else 2 if stores else 3 if learner.presenting else 6
        needed = ceil((model.scenario.max_steps or 0) / (patterns if learner.presenting else 1))
        epochs = epochs or (max(usual, needed) if needed <= _MOST_EPOCHS else usual)
        brief = cls(model, given, patterns, inputs, epochs, **rest)
        return _shortened(brief) if unsized and learner.smooth else brief


def _shortened(brief: Brief) -> Brief:
    """Sums with decimals are slow, so there are as many steps as there is time for."""
    _check(brief)
    scenario = brief.model.scenario
    _, run = next(_candidates(brief, stream(0, "trial")))
    moving = max(map(len, run.problem.start)) if run.problem.coding.kind == "none" else 0
    steps = round(_LONG_SUMS / (len(run.step(1).values) + (moving or len(run.problem.shape.slots))))
    least_epochs = 1 if scenario.decay == 1 else 2
    if steps >= brief.patterns * least_epochs:
        return replace(brief, epochs=min(brief.epochs, round(steps / brief.patterns)))
    needs_patterns = not brief.separable or isinstance(scenario.order, tuple)
    needs_epochs = scenario.batch or least_epochs > 1
    brief = replace(brief, patterns=brief.patterns if needs_patterns else 2, epochs=least_epochs)
    steps = max(steps, 2 if "momentum" in brief.model.learner.topics else 1)
    return brief if needs_epochs or steps >= brief.patterns else replace(brief, steps=steps)


def _check(brief: Brief) -> None:
    model, order = brief.model, brief.model.scenario.order
    learner, stores = model.learner, model.stores
    if brief.tie and (learner.smooth or not learner.presenting):
        raise Fault("no_ties", rule=learner.name)
    if not (brief.separable or model.coding.graded):
        raise Fault("no_classes_to_separate")
    if model.picks or (stores and order == "shuffle"):
        raise Fault("order_by_chance", "order", order=order)
    count, option = (brief.inputs, "--inputs") if stores else (brief.patterns, "--patterns")
    if isinstance(order, tuple) and max(order) != count:
        raise Fault("not_kept", "order", option=option, count=max(order))
    if (needed := 1 + max(map(max, model.recipe.products), default=0)) > brief.inputs:
        raise Fault("not_kept", "products", option="--inputs", count=needed)
    always_separable = brief.patterns == 2 and model.shape.biased and not brief.separable
    if always_separable or (stores and brief.patterns > 2**brief.inputs):
        raise Fault("no_exercise")


def _conventions(brief: Brief) -> Settings:
    model, learner = brief.model, brief.model.learner
    data = (*_OF_THE_DATA, *(key for key, own in learner.own_keys().items() if own.listed))
    settings = {k: v for k, v in brief.given.items() if k in SETTINGS and k not in data}
    settings |= {"outputs": model.outputs, "max_epochs": brief.epochs, "rate": model.rate}
    if brief.steps:
        settings["max_steps"] = brief.steps
    if learner.smooth and "rate" not in brief.given:
        linear = model.coding.kind != "none" and model.activation in ("linear", "relu")
        settings["rate"] = Fraction(1, 20 if linear else 2)
    if (learner.smooth or learner.draws) and not {"stop", "tolerance"} & {*brief.given}:
        settings["stop"] = "limit"
    if model.shape.hidden:
        settings["hidden"] = model.shape.hidden
    if products := model.recipe.products:
        settings["products"] = tuple(tuple(f"x{i + 1}" for i in own) for own in products)
    if model.coding.kind != "none" and not model.coding.graded:
        settings["targets"] = "numbers"
    return {key: value for key, value in settings.items() if key not in ignored_by(type(learner))}


def _stride(model: Problem) -> Fraction:
    """Weights in steps of the rate, or of half of it, keep the numbers tidy and let ties happen."""
    if model.learner.smooth or model.learner.draws:
        return Fraction(1, 1 if model.coding.kind == "none" else 10)
    rate = Fraction(model.rate or 1)
    return rate / 2 if rate >= 1 else rate


def _candidates(brief: Brief, key: int) -> Iterator[tuple[Settings, Run]]:
    model, series, conventions = brief.model, draws(key, 2**30), _conventions(brief)
    learner, low, stride = model.learner, model.coding.low, _stride(model)
    taught, products = model.coding.kind != "none", model.recipe.products
    outputs = model.shape.outputs if not taught else 2 if model.activation == "softmax" else 1
    shape = Shape(brief.inputs + len(products), model.shape.hidden, outputs, model.shape.biased)
    reach = max(3, brief.patterns // 2 if brief.inputs == 1 else 0)
    values = (low, 1) if model.stores else range(-reach, reach + 1)

    def between(low: int, high: int) -> int:
        return low + next(series) % (high - low + 1)

    def target(point: tuple[int, ...], line: list[int]) -> Label:
        if not model.coding.graded:
            return between(-3, 3) if taught else None
        x = (shape.biased, *point, *(prod(point[i] for i in own) for own in products))
        above = sum(a * b for a, b in zip(line, x, strict=True)) > 0
        return 1 if (above if brief.separable else between(0, 1)) else low

    while True:
        points: dict[tuple[int, ...], None] = {}
        while len(points) < brief.patterns:
            points[tuple(values[between(0, len(values) - 1)] for _ in range(brief.inputs))] = None
        line = [between(-3, 3) for _ in range(shape.inputs + 1)]
        labels = [target(point, line) for point in points]
        if taught and len(set(labels)) < 2:
            continue
        settings = conventions | {"patterns": Patterns(list(points), 1, labels)}
        if "weights" not in learner.assumes:
            start = [[between(-4, 4) * stride for _ in range(width)] for width in shape.widths]
            if sum(start[j][i] != 0 for j, i in shape.slots) < min(2, len(shape.slots)):
                continue  # A table of zeros would be one miscopy away from it.
            settings["weights"] = shape.given(start)
        if learner.draws or model.stores or model.scenario.order == "shuffle":
            settings["seed"] = between(1, 9999)
        yield settings, Run(prepare(scenario_of(settings)))


def _hidden_layer_moves(run: Run) -> bool:
    """By enough to be seen at the decimals asked for, however the student rounds."""
    first, least = run.problem.shape.first_output, 2 / 10 ** Digits(run.problem).places
    least *= 1.5 if run.problem.scenario.batch else 1  # Each pattern's part is rounded.
    changes = (added(step.after, step.before, -1)[:first] for step in run.steps(run.known))
    return any(abs(float(w)) >= least for rows in changes for row in rows for w in row)


def _must_converge(brief: Brief, problem: Problem) -> bool:
    can = (brief.separable and problem.learner.mistake_driven) or problem.stores
    return can and problem.stop != "limit"


def _has_work(run: Run) -> bool:
    problem, ending = run.problem, run.finish()
    if not problem.learner.learns:
        return len({step.output[-1] for step in run.steps(ending.steps)}) > 1 or ending.steps == 1
    if problem.stores:
        return ending.updates > problem.presentations or ending.steps <= problem.presentations
    least = min(1 if problem.scenario.batch else 2, ending.steps, problem.schedule.max_updates)
    return ending.updates >= least and (not problem.shape.hidden or _hidden_layer_moves(run))


def _solved_early(run: Run) -> bool:
    """Once no pattern is wrong, annealing has nothing left to look for."""
    if run.problem.learner.presenting:
        return False
    return any(step.of("wrong_before") == (0,) for step in run.steps(run.finish().steps))


def _suits(brief: Brief, run: Run) -> bool:
    problem, ending = run.problem, run.finish()
    ended = ending.outcome == "converged" or ending.reason in ("max_steps", "max_updates")
    if ending.outcome == "diverged" or (_must_converge(brief, problem) and not ended):
        return False
    if not _has_work(run) or _solved_early(run):
        return False
    nets = (net for step in run.steps(ending.steps) for net in step.net[:1])
    if brief.tie and not any(problem.learner.lower <= n <= problem.learner.upper for n in nets):
        return False
    if not problem.coding.graded or (brief.separable and problem.shape.biased):
        return True
    if ending.outcome == "converged" and problem.exact and problem.shape.single:
        return brief.separable
    if problem.shape.outputs > 1:  # The question is about one neuron on the two classes.
        problem = prepare(replace(problem.scenario, activation="sigmoid", weights="zeros"))
    return separability(problem).separable is brief.separable


def _length(run: Run) -> tuple[int, bool]:
    """Its steps; and whether any of them has to use all that chance gives it."""
    steps, learner = run.finish().steps, run.problem.learner
    if not learner.draws:
        return steps, False
    return steps, any(step.of("draw") for step in run.steps(steps))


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
    length = max(own for own, count in counts.items() if 3 * count >= max(counts.values()))
    return length, median_low(updates for own, updates in found if own == length)


def make_exercises(brief: Brief, lots: list[str]) -> Iterator[Settings]:
    """A lot gets the same one whoever else is on the list, unless an earlier one has drawn it."""
    _check(brief)
    (length, updates), used = _usual(brief), set[object]()
    for lot in lots:
        candidates = _candidates(brief, stream(brief.seed, f"exercise:{lot}"))
        for settings, run in islice(candidates, 10 * _ATTEMPTS):
            if abs(run.finish().updates - updates) > updates // 6 or _length(run) != length:
                continue
            patterns, start = settings["patterns"], run.problem.learner.memory()
            key = (tuple(patterns.rows), tuple(patterns.labels), *start.values())
            if key not in used and _suits(brief, run):
                used.add(key)
                # A spare epoch, so that the last row of the blank table is not the answer.
                settings["max_epochs"] += _must_converge(brief, run.problem)
                yield settings
                break
        else:
            raise Fault("no_exercise")
