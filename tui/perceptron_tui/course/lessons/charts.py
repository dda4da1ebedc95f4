"""A task's chart: one of the training screen's views, or the loss along one weight."""

from dataclasses import replace

import numpy as np

from perceptron_tui.course.lessons.attempt import Attempt
from perceptron_tui.course.lessons.claims import Facts
from perceptron_tui.course.lessons.glossary import Labels
from perceptron_tui.course.lessons.trial import Trial, slot_of
from perceptron_tui.engine.analysis.scoring import Frozen
from perceptron_tui.engine.declarations import OUTPUT
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.run import Run
from perceptron_tui.render.charts.axes import Axis, axes
from perceptron_tui.render.charts.figure import (
    Area,
    Dots,
    Figure,
    Flags,
    Path,
    Point,
    Shape,
    Text,
    as_array,
)
from perceptron_tui.render.charts.terminal import as_lines
from perceptron_tui.render.charts.view import Scene, View
from perceptron_tui.render.charts.views import make_view, pattern_view_name, view_names
from perceptron_tui.render.lines import Line
from perceptron_tui.render.working.formulas import Formulas

_OF_ONE_STEP = ("activation", "network")
"""The views that show what the neurons make of the next pattern."""
_MOST_HIDDEN_LINES = 2
_MOST_HOPS = 12
"""Of a run's epochs on the hill."""


def _without_regions(figure: Figure) -> Figure:
    """Only the patterns and the neurons, for a task that asks who wins."""

    def is_region(shape: Shape) -> bool:
        return isinstance(shape, Area) or (isinstance(shape, Path) and shape.role == "line")

    return replace(figure, shapes=[shape for shape in figure.shapes if not is_region(shape)])


def _is_hidden_line(shape: Shape) -> bool:
    return isinstance(shape, Path) and shape.role == "old" and shape.style == "dashed"


def _with_hidden_lines_tidied(figure: Figure, trial: Trial, labels: Labels) -> Figure:
    """Many would hide the boundary of a small chart. A few have no name until it is known."""
    others = [shape for shape in figure.shapes if not _is_hidden_line(shape)]
    if trial.problem.shape.hidden:  # "Out of view" would seem to be said of those lines.
        figure = replace(figure, remark="")
    if trial.problem.shape.first_output > _MOST_HIDDEN_LINES:
        return replace(figure, shapes=others)
    if "hidden" in labels.known:
        return figure
    shapes = [
        replace(shape, label="") if isinstance(shape, Path) and _is_hidden_line(shape) else shape
        for shape in figure.shapes
    ]
    return replace(figure, shapes=shapes)


def _with_misses(figure: Figure, trial: Trial) -> Figure:
    """With a dashed line from each point to the output for it."""
    problem = trial.problem
    sample = problem.training
    frozen = Frozen(problem, sample, trial.weights)
    misses = []
    for index in range(len(sample)):
        x = float(sample.x(index)[1])
        _, outputs, _ = frozen.respond(index)
        ends = [problem.in_units(values[-1:])[0] for values in (sample.targets[index], outputs)]
        misses.append([(x, figure.y.clamp(end)) for end in ends])
    return replace(figure, shapes=[Path(misses, "note"), *figure.shapes])


def _pointing_at_inputs(figure: Figure, trial: Trial) -> Figure:
    facts = Facts(trial.start if trial.steps else trial)
    x1 = figure.x.clamp(facts.number("x1"))
    x2 = figure.y.clamp(facts.number("x2"))
    shapes = [*figure.shapes, Flags([(x1, x2)], "current")]
    dots = [as_array(shape.points) for shape in figure.shapes if isinstance(shape, Dots)]
    if not any(np.allclose(point, (x1, x2)) for points in dots for point in points):
        shapes.insert(-1, Text((x1, x2), "+", "bold"))
    return replace(figure, shapes=shapes)


class Charts:
    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self._view: View | None = None
        self._hill_key: object = None
        self._hill: tuple[Axis, Axis, Path] | None = None

    def _view_of(self, name: str, run: Run, labels: Labels) -> View:
        """The same one for as long as it can be, since it keeps what it has drawn."""
        if name not in view_names(run.problem):
            raise Fault("wants_choice", "show", text=name, choices=view_names(run.problem))
        view = self._view
        if not (view and view.run is run and view.words.language == labels.words.language):
            view = make_view(name, run, Formulas(run.problem, labels.words))
            view.may_stretch = bool(run.problem.shape.hidden) and run.problem.rule.smooth
            self._view = view
        return view

    def _figure(self, name: str, labels: Labels, width: int, height: int) -> Figure:
        attempt = self._attempt
        trial = attempt.shown
        plain_views = {
            "points": pattern_view_name(trial.problem),
            "misses": "fit",
        }
        view_name = plain_views.get(name, name)
        run = trial.run_for_charts
        scene = Scene(trial.score)
        if name in _OF_ONE_STEP and trial.has_inputs and not trial.steps:
            scene = Scene(trial.score, trial.next_step, OUTPUT)
        elif trial.steps and not trial.has_inputs:
            run = trial.run
            scene = Scene(trial.score, run.step(trial.steps), plain=True)
        if trial.has_inputs:
            scene = replace(scene, quiet=True)
        figure = self._view_of(view_name, run, labels).figure(scene, width, height)
        if name == "points" and not attempt.solved:
            figure = _without_regions(figure)
        if view_name == "boundary":
            figure = _with_hidden_lines_tidied(figure, trial, labels)
        if name == "misses" and trial.problem.shape.inputs == 1:
            figure = _with_misses(figure, trial)
        if view_name in ("boundary", "clusters") and trial.has_inputs:
            is_in_plane = trial.problem.scenario.patterns.width == 2
            figure = _pointing_at_inputs(figure, trial) if is_in_plane else figure
        return figure

    def _ground(self, width: int, height: int) -> tuple[Axis, Axis, Path]:
        """The axes, and the loss for each value of the weight, the others being as they start."""
        assert self._attempt.task.hill
        weight, low, high = self._attempt.task.hill
        if not self._hill or self._hill_key != (width, height):
            values = np.linspace(low, high, 2 * width).tolist()
            losses = [self._attempt.start.loss_with(weight, value) for value in values]
            margin = (max(losses) - min(losses)) / 8
            span = (max(0, min(losses) - margin), max(losses) + margin)
            x, y = axes((low, high), span, width, height)
            self._hill = (x, y, Path([list(zip(values, losses, strict=True))], "old"))
            self._hill_key = (width, height)
        return self._hill

    def _hill_figure(self, labels: Labels, width: int, height: int) -> Figure:
        attempt = self._attempt
        trial = attempt.shown
        assert attempt.task.hill
        weight = attempt.task.hill[0]
        neuron, index = slot_of(trial.problem, weight)
        x, y, ground = self._ground(width, height)

        def point(value: float) -> Point:
            return x.clamp(value), y.clamp(trial.loss_with(weight, value))

        shapes: list[Shape] = []
        if attempt.task.kind != "set" or attempt.solved:
            shapes.append(ground)
        else:  # The student feels their way: only where they have been is known.
            visited = {float(earlier.weights[neuron][index]): earlier for earlier in attempt.trail}
            marks = [(x.clamp(at), y.clamp(earlier.loss)) for at, earlier in visited.items()]
            shapes.append(Dots(marks, 0, labels.words.signs("○")))
        here = point(float(trial.weights[neuron][index]))
        if trial.steps:
            ends = [0, *trial.run.epoch_ends[:_MOST_HOPS]]
            hops = [trial.run.weights_at(end) for end in ends if end <= trial.steps]
            shapes.append(Path([[point(float(w[neuron][index])) for w in hops]], "note"))
        shapes.append(Dots([here], 1, labels.words.signs("●"), large=True))
        return Figure(x, y, shapes, (labels(weight), labels("loss")))

    def draw(self, name: str, labels: Labels, width: int, height: int) -> list[Line]:
        if name == "hill":  # It has no legend, and takes that row too.
            height += 1
            figure = self._hill_figure(labels, width, height)
        else:
            figure = self._figure(name, labels, width, height)
        return as_lines(figure, width, height, labels.words.ascii)
