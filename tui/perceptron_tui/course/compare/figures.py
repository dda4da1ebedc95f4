"""An experiment's histogram and learning curves, as figures."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import isfinite

from perceptron_tui.course.compare.experiment import CURVED_GROUPS, CURVES_KEPT, Comparison, Group
from perceptron_tui.course.compare.report import binned, finished_name, seed_unused
from perceptron_tui.course.compare.rescaling import only_rescaled
from perceptron_tui.course.compare.tables import group_name
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.problem import Problem
from perceptron_tui.language.words import Words
from perceptron_tui.render.charts.axes import Axis, axes, nice_axis
from perceptron_tui.render.charts.figure import Area, Dots, Figure, Path, Shape
from perceptron_tui.render.export.look import Plate
from perceptron_tui.render.export.pictures import SIZE, choose_view

_ROWS = 20


def comparison_views(problem: Problem, runs: int) -> list[str]:
    """The first is the default. A histogram of one run to a setting says little."""
    curves = ["curves"] * (
        problem.coding.kind != "none" or problem.learner.lowers_error or bool(problem.learner.moves)
    )
    return ["histogram", *curves] if runs > 1 else [*curves, "histogram"]


def _class(n: int) -> int:
    """Class 1 has the plainest marks, so it goes first."""
    return 1 - n if n < 2 else n


def _histogram(groups: Sequence[Group], words: Words) -> tuple[Figure, list[str]]:
    if not any(group.updates for group in groups):
        raise Fault("none_finished")
    labels, counts = binned([group.updates for group in groups])
    # An odd number of cells to a bin puts its tick in the middle.
    cells = max(SIZE[0] // len(labels) - 1, *(len(label) + 1 for label in labels)) | 1
    ticks = tuple((n * cells + cells // 2, label) for n, label in enumerate(labels))
    x = Axis(Fraction(0), Fraction(1), cells * len(labels), ticks)
    y = nice_axis(0, max(map(max, counts)), _ROWS, across=False, whole=True)
    width = min(0.8 * cells / len(groups), 8)
    shapes: list[Shape] = []
    for k, (group, own) in enumerate(zip(groups, counts, strict=True)):
        bars = []
        for n, count in enumerate(own):
            left = (n + 0.5) * cells + (k - len(groups) / 2) * width
            corners = ((0, 0), (0, count), (width, count), (width, 0), (0, 0))
            bars += [[(left + along, y.place(up)) for along, up in corners]] if count else []
        name = finished_name(group, words) if group.settings else ""
        shapes += [Area(bars, _class(k), name), Path(bars, "dim")]
    # The legend names only what is drawn, and a lone setting is not in it.
    notes = [
        finished_name(group, words)
        for group in groups
        if not group.updates or (not group.settings and len(group.updates) < len(group.trials))
    ]
    return Figure(x, y, shapes, (words("compare.updates"), words("compare.runs"))), notes


def _curves(groups: Sequence[Group], words: Words) -> tuple[Figure, list[str]]:
    smooth = all(group.problem.learner.lowers_error for group in groups)
    series = [
        [
            [(epoch, error if smooth else mistakes) for epoch, mistakes, error in trial.curve]
            for trial in group.trials[:CURVES_KEPT]
        ]
        for group in groups
    ]
    curves = [curve for own in series for curve in own]
    values = [value for curve in curves for _, value in curve if isfinite(value)]
    top = max(values, default=1) or 1
    if smooth:  # One run that blows up must not flatten the others.
        starts = [curve[0][1] for curve in curves if curve and isfinite(curve[0][1])]
        top = min(top, 10 * min(starts, default=top) or top)
    last = max((curve[-1][0] for curve in curves if curve), default=1)
    x, y = axes((int(last < 20), max(2, last)), (0, top), SIZE[0], _ROWS + 4, (True, not smooth))
    shapes: list[Shape] = []
    for k, (group, own) in enumerate(zip(groups, series, strict=True)):
        pieces = [
            [(x.place(epoch), y.place(value if value <= top else top)) for epoch, value in curve]
            for curve in own
            if curve
        ]
        name = group_name(group, words) if group.settings else ""
        shapes += [
            Path(pieces, f"class{_class(k)}", label=name),
            Dots([piece[-1] for piece in pieces], _class(k), "o"),
        ]
    notes = [words("image.curve_ends")]
    if len(groups[0].trials) > CURVES_KEPT:
        notes.append(words("image.first_seeds", shown=CURVES_KEPT, total=len(groups[0].trials)))
    if any(not value <= top for curve in curves for _, value in curve):
        notes.append(words("image.cut_off"))
    names = (words("term.epoch"), words("image.errors" if smooth else "image.mistakes"))
    return Figure(x, y, shapes, names), notes


def comparison_plate(comparison: Comparison, words: Words, view: str | None = None) -> Plate:
    groups = comparison.groups[:CURVED_GROUPS]
    problem = groups[0].problem
    view = choose_view(view, comparison_views(problem, len(groups[0].trials)))
    figure, notes = (_histogram if view == "histogram" else _curves)(groups, words)
    if seed_unused(groups):
        notes.append(words("compare.seed_unused"))
    if only_rescaled(groups):
        notes.append(words("compare.rescaled"))
    if len(groups) < len(comparison.groups):
        notes.append(words("image.first_settings", shown=len(groups), total=len(comparison.groups)))
    title = words.own(problem.scenario.title)
    return Plate(replace(figure, notes=notes), title, words(f"compare.{view}"))
