"""An experiment's histogram and learning curves, as figures."""

from collections.abc import Sequence
from dataclasses import replace
from math import isfinite
from statistics import fmean

from perceptron_tui.course.compare.experiment import CURVED_GROUPS, CURVES_KEPT, Comparison, Group
from perceptron_tui.course.compare.noise import recall_plate, varies_noise
from perceptron_tui.course.compare.report import binned, finished_name, seed_unused
from perceptron_tui.course.compare.rescaling import only_rescaled
from perceptron_tui.course.compare.tables import group_name
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.problem import Problem
from perceptron_tui.language.words import Words
from perceptron_tui.render.charts.axes import FRAME_ROWS, Axis, Tick, axes, nice_axis
from perceptron_tui.render.charts.curve import epoch_range
from perceptron_tui.render.charts.figure import Area, Dots, Figure, Path, Point, Shape
from perceptron_tui.render.export.look import Plate
from perceptron_tui.render.export.pictures import WIDTH, choose_view

_ROWS = 20
_BARS_SHARE = 0.8
"""Of a bin's width. The rest is the gap before the next."""
_WIDEST_BAR = 8
"""In characters."""
_TALLEST_ERROR = 10
"""Times the lowest first error. One run that blows up must not flatten the others."""


def comparison_views(problem: Problem, runs: int) -> list[str]:
    """The first is the default. A histogram of one run to a setting says little."""
    rule = problem.rule
    if problem.coding.kind == "none" and not (rule.lowers_error or rule.moves):
        return ["histogram"]
    return ["histogram", "curves"] if runs > 1 else ["curves", "histogram"]


def _class(n: int) -> int:
    """Whose colour and marker the nth setting has. Class 1 has the plainest, so it goes first."""
    return 1 - n if n < 2 else n


def _bins_axis(labels: Sequence[str]) -> Axis:
    """In updates, with a tick in the middle of each bin. A label is such as `7` or `10-19`."""
    bins = [[int(end) for end in label.split("-")] for label in labels]
    ticks = tuple(Tick(fmean(ends), label) for ends, label in zip(bins, labels, strict=True))
    longest_label = max(len(label) for label in labels)
    cells_per_bin = max(WIDTH // len(labels), longest_label + 2)
    return Axis(bins[0][0] - 0.5, bins[-1][-1] + 0.5, cells_per_bin * len(labels), ticks)


def _histogram(groups: Sequence[Group], words: Words) -> Figure:
    if not any(group.updates for group in groups):
        raise Fault("none_finished")
    labels, counts_by_group = binned([group.updates for group in groups])
    x = _bins_axis(labels)
    tallest = max(max(counts) for counts in counts_by_group)
    y = nice_axis((0, tallest), _ROWS, across=False, whole=True)
    bin_width = (x.high - x.low) / len(labels)
    bar_width = min(_BARS_SHARE * bin_width / len(groups), _WIDEST_BAR * x.cell_size)

    shapes: list[Shape] = []
    for n, (group, counts) in enumerate(zip(groups, counts_by_group, strict=True)):
        bars: list[list[Point]] = []
        for tick, count in zip(x.ticks, counts, strict=True):
            left = tick.value + (n - len(groups) / 2) * bar_width
            right = left + bar_width
            if count:
                bars.append([(left, 0), (left, count), (right, count), (right, 0), (left, 0)])
        name = finished_name(group, words) if group.settings else ""
        shapes += [Area(bars, _class(n), name), Path(bars, "dim")]
    # The legend names only what is drawn, and a lone setting is not in it.
    notes = [
        finished_name(group, words)
        for group in groups
        if not group.updates or (not group.settings and len(group.updates) < len(group.trials))
    ]
    return Figure(x, y, shapes, (words("compare.updates"), words("compare.runs")), notes=notes)


def _curves_of(group: Group, of_error: bool) -> list[list[Point]]:
    """(epoch, error or mistakes) for each of its first few runs."""
    return [
        [(epoch, error if of_error else mistakes) for epoch, mistakes, error in trial.curve]
        for trial in group.trials[:CURVES_KEPT]
        if trial.curve
    ]


def _top(curves: Sequence[Sequence[Point]], of_error: bool) -> float:
    """How high the upright axis goes."""
    values = [value for curve in curves for _, value in curve if isfinite(value)]
    top = max(values, default=0) or 1
    if of_error:
        first_errors = [error for (_, error), *_ in curves if isfinite(error)]
        if lowest := min(first_errors, default=0):
            return min(top, _TALLEST_ERROR * lowest)
    return top


def _curves(groups: Sequence[Group], words: Words) -> Figure:
    of_error = all(group.problem.rule.lowers_error for group in groups)
    curves_by_group = [_curves_of(group, of_error) for group in groups]
    all_curves = [curve for curves in curves_by_group for curve in curves]
    top = _top(all_curves, of_error)
    last_epoch = int(max([2, *(curve[-1][0] for curve in all_curves)]))
    height = _ROWS + FRAME_ROWS
    x, y = axes(epoch_range(last_epoch), (0, top), WIDTH, height, True, whole_y=not of_error)

    shapes: list[Shape] = []
    cut_off = False
    for n, (group, curves) in enumerate(zip(groups, curves_by_group, strict=True)):
        # Not `min`: a value that is not a number must also go to the top.
        pieces = [[(e, value if value <= top else top) for e, value in curve] for curve in curves]
        cut_off = cut_off or pieces != curves
        name = group_name(group, words) if group.settings else ""
        shapes.append(Path(pieces, f"class{_class(n)}", label=name))
        shapes.append(Dots([piece[-1] for piece in pieces], _class(n), "o"))
    notes = [words("image.curve_ends")]
    if len(groups[0].trials) > CURVES_KEPT:
        notes.append(words("image.first_seeds", shown=CURVES_KEPT, total=len(groups[0].trials)))
    if cut_off:
        notes.append(words("image.cut_off"))
    names = (words("term.epoch"), words("image.errors" if of_error else "image.mistakes"))
    return Figure(x, y, shapes, names, notes=notes)


def comparison_plate(comparison: Comparison, words: Words, view: str | None = None) -> Plate:
    groups = comparison.groups[:CURVED_GROUPS]
    problem = groups[0].problem
    of_noise = ["recall"] if varies_noise(comparison.groups) else []
    view = choose_view(view, of_noise + comparison_views(problem, len(groups[0].trials)))
    if view == "recall":
        return recall_plate(comparison.groups, words)
    figure = _histogram(groups, words) if view == "histogram" else _curves(groups, words)
    notes = list(figure.notes)
    if seed_unused(groups):
        notes.append(words("compare.seed_unused"))
    if only_rescaled(groups):
        notes.append(words("compare.rescaled"))
    if len(groups) < len(comparison.groups):
        notes.append(words("image.first_settings", shown=len(groups), total=len(comparison.groups)))
    title = words.own(problem.scenario.title)
    return Plate(replace(figure, notes=notes), title, words(f"compare.{view}"))
