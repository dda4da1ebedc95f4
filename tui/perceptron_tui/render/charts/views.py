"""Which views suit which problem. A view's module is imported when it is first shown."""

from collections.abc import Callable
from importlib import import_module

from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.run import Run
from perceptron_tui.render.charts.figure import Figure
from perceptron_tui.render.charts.picture_grid import picture_grid
from perceptron_tui.render.charts.view import Scene, View
from perceptron_tui.render.lines import Line
from perceptron_tui.render.working.formulas import Formulas


def _cuts_with_a_plane(problem: Problem) -> bool:
    return problem.shape.single and problem.rule.by_nets and problem.coding.kind != "numbers"


def _has_pictures(problem: Problem) -> bool:
    return picture_grid(problem) is not None


def _always(problem: Problem) -> bool:
    return True


VIEWS: dict[str, Callable[[Problem], bool]] = {
    "pixels": _has_pictures,
    "wrong": lambda p: p.coding.graded and _has_pictures(p),
    "inputs": _has_pictures,
    "boundary": lambda p: p.scenario.patterns.width <= 2 and p.coding.kind != "numbers",
    "cube": lambda p: p.scenario.patterns.width == p.shape.inputs == 3 and _cuts_with_a_plane(p),
    "distance": lambda p: p.scenario.patterns.width > 2 and p.coding.kind != "numbers",
    "fit": lambda p: p.coding.kind == "numbers",
    "network": lambda p: p.rule.by_nets,
    "hidden": lambda p: bool(p.shape.hidden) and p.rule.by_nets,
    "activation": lambda p: p.rule.by_nets and (p.rule.smooth or not p.rule.compete),
    "error": lambda p: p.rule.lowers_error and p.shape.single and p.shape.count > 1,
    "curve": lambda p: p.coding.kind != "none" or p.rule.lowers_error,
    "accuracy": lambda p: p.coding.graded,
    "weights": lambda p: p.shape.count > 1,
    "recall": _always,
    "energy": _always,
    "matrix": _always,
    "map": lambda p: "map" in p.rule.topics and p.scenario.patterns.width > 2,
    "clusters": _always,
    "chance": _always,
    "cooling": _always,
    "algorithm": _always,
}
"""Each is a module beside this one, holding a class of the same name. Of a rule's `views`,
the first that suits is the default."""
PICTURE_VIEWS = ("pixels", "wrong", "inputs")
"""A rule that lists the first has them all."""


def view_names(problem: Problem) -> list[str]:
    names: list[str] = []
    for name in problem.rule.views:
        names += PICTURE_VIEWS if name == "pixels" else [name]
    return [name for name in names if VIEWS[name](problem)]


def make_view(name: str, run: Run, formulas: Formulas, on_paper: bool = False) -> View:
    module = import_module(f"{__package__}.{name}")
    view_class: type[View] = getattr(module, name.title())
    return view_class(run, formulas, on_paper)


def pattern_view_name(problem: Problem) -> str:
    """The view that plots the patterns."""
    others = (*PICTURE_VIEWS, "network", "chance")
    return next(name for name in view_names(problem) if name not in others)


def pattern_view(run: Run, formulas: Formulas) -> View:
    return make_view(pattern_view_name(run.problem), run, formulas)


def final_chart(run: Run, formulas: Formulas, weights: Weights) -> tuple[list[Line], Figure]:
    """For a worked solution: in characters, and as a figure for LaTeX."""
    name = pattern_view_name(run.problem)
    last = run.step(run.finish().steps)
    scene = Scene(Score(run.problem, run.problem.training, weights), last, plain=True)
    lines = make_view(name, run, formulas).draw(scene, width=64, height=22)
    figure = make_view(name, run, formulas, on_paper=True).figure(scene, width=66, height=28)
    return lines, figure
