"""An experiment's histogram and learning curves, as figures."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from math import isfinite

from perceptron_tui.course.compare.experiment import (
    CURVED_GROUPS,
    CURVES_KEPT,
    Comparison,
    Group,
    Trial,
)
from perceptron_tui.course.compare.histogram import (
    Histogram,
    column_name,
    counted_name,
    histogram,
    histogram_title,
)
from perceptron_tui.course.compare.noise import recall_plate, varies_noise
from perceptron_tui.course.compare.report import seed_unused
from perceptron_tui.course.compare.rescaling import only_rescaled
from perceptron_tui.course.compare.tables import group_name
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.problem import Problem
from perceptron_tui.language.words import Words
from perceptron_tui.render.charts.axes import FRAME_ROWS, Axis, Tick, axes, nice_axis, tick_label
from perceptron_tui.render.charts.curve import epoch_range
from perceptron_tui.render.charts.figure import Area, Dots, Figure, Path, Point, Shape
from perceptron_tui.render.export.look import Plate
from perceptron_tui.render.export.pictures import WIDTH, choose_view

_ROWS = 20
_BARS_SHARE = 0.8
"""Of a bin's width. The rest is the gap before the next."""
_WIDEST_BAR = 8
"""In characters."""
_MOST_BARS = 40
_MOST_NAMED_RUNS = 6
"""There are so many colours."""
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


def _bins_axis(found: Histogram) -> Axis:
    """In the column's units, if it has any. A bin of whole numbers or of a word is labelled in its
    middle, and any other at its edges."""
    bins = len(found.labels)
    edges = found.edges or [Fraction(n) for n in range(bins + 1)]
    if found.edges and not found.whole:
        ticks = [Tick(float(edge), tick_label(edge)) for edge in edges]
    else:
        middles = [float(start + end) / 2 for start, end in pairwise(edges)]
        ticks = list(map(Tick, middles, found.labels))
    longest_label = max(len(tick.label) for tick in ticks)
    cells_per_bin = max(WIDTH // bins, longest_label + 2)
    return Axis(float(edges[0]), float(edges[-1]), cells_per_bin * bins, tuple(ticks))


def _histogram(groups: Sequence[Group], column: str, words: Words) -> Figure:
    found = histogram(groups, column, words)
    if len(found.labels) > _MOST_BARS:
        raise Fault("too_many_bars", text=column, limit=_MOST_BARS)
    x = _bins_axis(found)
    tallest = max(max(counts) for counts in found.counts)
    y = nice_axis((0, tallest), _ROWS, across=False, whole=True)
    bin_width = (x.high - x.low) / len(found.labels)
    bar_width = min(_BARS_SHARE * bin_width / len(groups), _WIDEST_BAR * x.cell_size)

    shapes: list[Shape] = []
    notes = []
    for n, (group, counts) in enumerate(zip(groups, found.counts, strict=True)):
        bars: list[list[Point]] = []
        for place, count in enumerate(counts):
            middle = x.low + (place + 0.5) * bin_width
            left = middle + (n - len(groups) / 2) * bar_width
            right = left + bar_width
            if count:
                bars.append([(left, 0), (left, count), (right, count), (right, 0), (left, 0)])
        name = counted_name(group, sum(counts), column, words)
        shapes += [Area(bars, _class(n), name if group.settings else ""), Path(bars, "dim")]
        # The legend names only what is drawn, and a lone setting is not in it.
        if not bars or (not group.settings and sum(counts) < len(group.trials)):
            notes.append(name)
    return Figure(x, y, shapes, (column_name(column, words), words("compare.runs")), notes=notes)


def _named_runs(groups: Sequence[Group], words: Words) -> list[tuple[str, list[Trial]]]:
    """The legend's entries: each run if they are few, and otherwise each setting."""
    seeds = len(groups[0].trials)
    named = []
    for group in groups:
        setting = group_name(group, words) if group.settings else ""
        if seeds == 1 or seeds * len(groups) > _MOST_NAMED_RUNS:
            named.append((setting, group.trials[:CURVES_KEPT]))
            continue
        for trial in group.trials:
            seed = words("image.seed", seed=str(trial.seed))
            named.append((f"{setting}, {seed}" if setting else seed, [trial]))
    return named


def _curves_of(trials: Sequence[Trial], of_error: bool) -> list[list[Point]]:
    """(epoch, error or mistakes) for each run."""
    return [
        [(epoch, error if of_error else mistakes) for epoch, mistakes, error in trial.curve]
        for trial in trials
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
    named_curves = [
        (name, _curves_of(trials, of_error)) for name, trials in _named_runs(groups, words)
    ]
    all_curves = [curve for _, curves in named_curves for curve in curves]
    top = _top(all_curves, of_error)
    last_epoch = int(max([2, *(curve[-1][0] for curve in all_curves)]))
    height = _ROWS + FRAME_ROWS
    x, y = axes(epoch_range(last_epoch), (0, top), WIDTH, height, True, whole_y=not of_error)

    shapes: list[Shape] = []
    cut_off = False
    for n, (name, curves) in enumerate(named_curves):
        # Not `min`: a value that is not a number must also go to the top.
        pieces = [[(e, value if value <= top else top) for e, value in curve] for curve in curves]
        cut_off = cut_off or pieces != curves
        shapes.append(Path(pieces, f"class{_class(n)}", label=name))
        shapes.append(Dots([piece[-1] for piece in pieces], _class(n), "o"))
    notes = [words("image.curve_ends")]
    if len(groups[0].trials) > CURVES_KEPT:
        notes.append(words("image.first_seeds", shown=CURVES_KEPT, total=len(groups[0].trials)))
    if cut_off:
        notes.append(words("image.cut_off"))
    names = (words("term.epoch"), words("image.errors" if of_error else "image.mistakes"))
    return Figure(x, y, shapes, names, notes=notes)


def comparison_plate(
    comparison: Comparison, words: Words, view: str | None = None, column: str = "updates"
) -> Plate:
    """`column` is what a histogram counts the runs by."""
    groups = comparison.groups[:CURVED_GROUPS]
    problem = groups[0].problem
    of_noise = ["recall"] if varies_noise(comparison.groups) else []
    view = choose_view(view, of_noise + comparison_views(problem, len(groups[0].trials)))
    if view == "recall":
        return recall_plate(comparison.groups, words)
    if view == "histogram":
        figure = _histogram(groups, column, words)
        subtitle = histogram_title(column, words)
    else:
        figure = _curves(groups, words)
        subtitle = words("compare.curves")
    notes = list(figure.notes)
    if seed_unused(groups):
        notes.append(words("compare.seed_unused"))
    if only_rescaled(groups):
        notes.append(words("compare.rescaled"))
    if len(groups) < len(comparison.groups):
        notes.append(words("image.first_settings", shown=len(groups), total=len(comparison.groups)))
    title = words.own(problem.scenario.title)
    return Plate(replace(figure, notes=notes), title, subtitle)
