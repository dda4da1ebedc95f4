"""Everything that a task can ask about, by name. The engine works each one out."""

from collections.abc import Callable
from difflib import get_close_matches
from fractions import Fraction
from itertools import combinations
from typing import Any

from perceptron_tui.course.lessons.trial import INPUT, WEIGHT, Trial, loss_of, slot_of
from perceptron_tui.engine.analysis.scoring import Frozen, findings_of
from perceptron_tui.engine.analysis.separability import separability
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.settings.numbers import is_number, parse_number
from perceptron_tui.render.charts.gallery import Gallery
from perceptron_tui.render.working.columns import Column, columns

Measured = Value | str | tuple[Value, ...]
"""A number, a word such as `diverged`, or a pattern's inputs."""
Point = tuple[Value, ...]

_NUDGE = Fraction(1, 100_000)
_SLOPE_DECIMALS = 7
"""A slope that is measured with that nudge is right to about so many."""


def _slope(trial: Trial, weight: str) -> float:
    neuron, index = slot_of(trial.problem, weight)
    here = Fraction(trial.weights[neuron][index])
    rise = trial.loss_with(weight, here + _NUDGE) - trial.loss_with(weight, here - _NUDGE)
    return round(rise / float(2 * _NUDGE), _SLOPE_DECIMALS)


def _derivative(trial: Trial, neuron_name: str) -> Value:
    """Of a neuron's activation, at the next pattern. A step's is 0."""
    shape = trial.problem.shape
    if neuron_name not in shape.neurons:
        raise Fault("wants_choice", text=neuron_name, choices=shape.neurons)
    activations = trial.problem.rule.activations
    if not activations:
        return 0
    neuron = shape.neurons.index(neuron_name)
    layer = sum(first <= neuron for first in shape.layers[1:])
    return float(activations[layer].slope(trial.next_step.output[neuron]))


def _miss(trial: Trial, part: str) -> Measured:
    """Of the first pattern that is answered wrongly; or if none is, of the first of all."""
    sample = trial.problem.training
    index = next(iter(trial.score.wrong), 0)
    if not part:
        return tuple(sample.x(index)[1:])
    nets, outputs, _ = Frozen(trial.problem, sample, trial.weights).respond(index)
    return {"net": nets, "output": outputs, "target": sample.targets[index]}[part][-1]


def _is_left_of(start: Point, end: Point, point: Point) -> bool:
    across = (end[0] - start[0]) * (point[1] - start[1])
    return across > (end[1] - start[1]) * (point[0] - start[0])


def _crossings(trial: Trial) -> int:
    """How often a map's links cross each other, in the plane of the first two inputs."""
    if trial.problem.shape.inputs < 2:
        return 0
    points = [row[1:3] for row in trial.weights]
    links = [(points[a], points[b]) for a, b in trial.problem.rule.links]
    count = 0
    for (a, b), (c, d) in combinations(links, 2):
        parts_other = _is_left_of(a, b, c) != _is_left_of(a, b, d)
        is_parted = _is_left_of(c, d, a) != _is_left_of(c, d, b)
        if parts_other and is_parted and len({a, b, c, d}) == 4:
            count += 1
    return count


def _require_hopfield(trial: Trial) -> None:
    if not trial.problem.stores:
        raise Fault("chapter_needs_rule", rule="hopfield")


def recall_memory(trial: Trial) -> dict[str, Any]:
    _require_hopfield(trial)
    return dict(trial.run.state_at(trial.steps).memory)


def _damage(trial: Trial, cells: str) -> int:
    """How many cells of the probe or the state differ from the first memory."""
    state = recall_memory(trial)[cells]
    first = Gallery(trial.problem).memories[0]
    return sum(a != b for a, b in zip(state, first, strict=True))


def _finding(trial: Trial, name: str) -> Any:
    _require_hopfield(trial)
    return findings_of(trial.run)[name]


def _capacity(trial: Trial) -> int:
    """How many of the task's pictures can be stored, in order, before one is lost."""
    total = len(trial.document.scenario.patterns)
    for count in range(1, total + 1):
        if _finding(trial.changed({"count": str(count)}), "count"):
            return count - 1
    return total


def _separable(trial: Trial) -> str:
    return {True: "yes", False: "no", None: "unknown"}[separability(trial.problem).separable]


def _mistakes(trial: Trial) -> int:
    return trial.run.step(trial.steps).mistakes if trial.steps else 0


MEASURES: dict[str, Callable[[Trial], Measured]] = {
    "wrong": lambda trial: len(trial.score.wrong),
    "loss": lambda trial: trial.loss,
    "accuracy": lambda trial: 100 * trial.score.accuracy,
    "patterns": lambda trial: len(trial.problem.training),
    "control_wrong": lambda trial: len(trial.control_score.wrong),
    "control_loss": lambda trial: loss_of(trial.control_score),
    "control_accuracy": lambda trial: 100 * trial.control_score.accuracy,
    "control_patterns": lambda trial: len(trial.control_score.sample),
    "miss": lambda trial: _miss(trial, ""),
    "miss.net": lambda trial: _miss(trial, "net"),
    "miss.output": lambda trial: _miss(trial, "output"),
    "miss.target": lambda trial: _miss(trial, "target"),
    "separable": _separable,
    "rate": lambda trial: trial.problem.rate,
    "threshold": lambda trial: trial.problem.scenario.threshold,
    "steps": lambda trial: trial.steps,
    "epochs": lambda trial: trial.run.epoch_of(trial.steps) if trial.steps else 0,
    "mistakes": _mistakes,
    "outcome": lambda trial: trial.run.finish().outcome,
    "crossings": _crossings,
    "energy": lambda trial: recall_memory(trial)["energy"][0],
    "damage": lambda trial: _damage(trial, "probe"),
    "differences": lambda trial: _damage(trial, "state"),
    "ink": lambda trial: list(trial.problem.scenario.patterns.inputs(0)).count(1),
    "reached": lambda trial: _finding(trial, "reached"),
    "capacity": _capacity,
    "unstable": lambda trial: _finding(trial, "count"),
}
WORDS = {
    "outcome": ("converged", "cycle", "limit", "diverged"),
    "separable": ("yes", "no"),
    "reached": ("memory", "inverse", "false", "unsettled"),
}
"""What the measures that are no numbers can be."""


def column_of(trial: Trial, name: str) -> Column | None:
    """The column of the table of steps that has this name in a CSV file."""
    return next((column for column in columns(trial.problem) if column.key == name), None)


def measure(trial: Trial, name: str) -> Measured:
    """`start.NAME` is the measure as the task began."""
    owner, _, last = name.rpartition(".")
    if name.startswith("start."):
        return measure(trial.start, name.removeprefix("start."))
    if name in MEASURES:
        return MEASURES[name](trial)
    if name.startswith("slope."):
        return _slope(trial, name.removeprefix("slope."))
    if last == "derivative":
        return _derivative(trial, owner)
    if owner == "cell" and last.isdecimal() and 0 < int(last) <= trial.problem.shape.inputs:
        cell: Value = recall_memory(trial)["state"][int(last) - 1]
        return cell
    if WEIGHT.fullmatch(name):
        neuron, index = slot_of(trial.problem, name)
        return trial.weights[neuron][index]
    if name in trial.changes and not (INPUT.fullmatch(name) and trial.steps):
        text = trial.changes[name]
        return parse_number(text) if is_number(text) else text
    if INPUT.fullmatch(name) and 0 < int(name[1:]) <= trial.problem.shape.inputs:
        return trial.next_step.x[int(name[1:])]
    column = column_of(trial, name)
    if column and (value := column.written(trial.next_step)) is not None:
        return value
    known = [*MEASURES, *(column.key for column in columns(trial.problem))]
    if nearest := get_close_matches(name[:40], set(known) - {name}, n=1):
        raise Fault("chapter_measure_near", name=name, nearest=nearest[0])
    raise Fault("chapter_measure", name=name)
