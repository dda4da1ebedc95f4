"""How an experiment's runs fall among the values of one column."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor, isfinite
from typing import Any, NamedTuple

from perceptron_tui.course.compare.experiment import Group, Trial
from perceptron_tui.course.compare.tables import FINDINGS, cell, facts, group_name, later_facts
from perceptron_tui.engine.faults import Fault
from perceptron_tui.language.words import Words
from perceptron_tui.render.charts.axes import round_step, tick_label

_MOST_BINS = 10
_MOST_WEIGHTS_NAMED = 4
"""In a message that lists the columns."""
_LARGEST_COUNT = 10**7
"""Past this, whole numbers are binned as any others are, to keep the labels short."""
_EFFORTS = ("epochs", "steps", "updates")
"""These count only for runs that finished: one that fails early is not a quick one."""
_GIVENS = ("seed", "outcome")
"""Every run has these, even if it diverged."""
_SCORES = ("wrong", "error", "control_accuracy", "control_error", "classified_accuracy")
_POCKET = ("pocket_wrong", "pocket_control_accuracy", "pocket_step", "pocket_complete")


class Histogram(NamedTuple):
    labels: list[str]
    """Of the bins."""
    counts: list[list[int]]
    """For each group, how many of its runs are in each bin."""
    edges: Sequence[Fraction] = ()
    """Where the bins begin and end, if the values are numbers."""
    whole: bool = False
    """Each bin holds some whole numbers, so its edges are halves."""


def _weight_names(groups: Sequence[Group]) -> list[str]:
    shapes = [group.problem.shape for group in groups]
    return list(dict.fromkeys(shape.name(j, i) for shape in shapes for j, i in shape.slots))


def check_column(column: str, groups: Sequence[Group]) -> None:
    """Before any run is made, refuses a name that no run could have."""
    varied = [key for key, _ in groups[0].settings]
    named = [*_EFFORTS, *_GIVENS, *_SCORES, *_POCKET, *FINDINGS, *varied]
    weights = _weight_names(groups)
    if column not in named and column.removesuffix("_start") not in weights:
        choices = [*named, *weights[:_MOST_WEIGHTS_NAMED], f"{weights[0]}_start"]
        raise Fault("compare_column", text=column, choices=choices)


def _values(group: Group, column: str) -> list[Any]:
    """Of the runs that count."""
    shape = group.problem.shape
    slots = {shape.name(j, i): (j, i) for j, i in shape.slots}
    slot = slots.get(column.removesuffix("_start"))
    settings = dict(group.settings)

    def value(trial: Trial) -> object:
        if column in _GIVENS:
            return facts(trial)[column]
        if column in settings:
            return settings[column]
        if slot and column.endswith("_start"):
            return trial.start[slot[0]][slot[1]]
        if trial.ending.outcome == "diverged" or (column in _EFFORTS and not trial.finished):
            return None
        if slot:
            return trial.ending.weights[slot[0]][slot[1]]
        known = facts(trial) | later_facts(trial)
        if group.problem.rule.mistake_driven and not trial.pocket:  # Its last weights are its best.
            known |= {"pocket_wrong": trial.wrong, "pocket_control_accuracy": trial.accuracy}
        return known.get(column)

    values = [value(trial) for trial in group.trials]
    known = [found for found in values if found is not None]
    return [found for found in known if not isinstance(found, float) or isfinite(found)]


def _by_name(series: Sequence[Sequence[str]]) -> Histogram:
    labels = list(dict.fromkeys(name for names in series for name in names))
    return Histogram(labels, [[names.count(label) for label in labels] for names in series])


def _counted(series: Sequence[Sequence[Fraction]], edges: Sequence[Fraction]) -> list[list[int]]:
    """A value on an edge is in the later bin, but the last bin has both of its edges."""
    starts = edges[:-1]
    counters = [Counter(bisect_right(starts, value) - 1 for value in values) for values in series]
    return [[counts[n] for n in range(len(starts))] for counts in counters]


def _by_size(series: Sequence[Sequence[Fraction]], is_share: bool, words: Words) -> Histogram:
    every_value = [value for values in series for value in values]
    low = min(every_value)
    high = max(every_value)
    are_whole = all(value.denominator == 1 for value in every_value)
    if are_whole and not is_share and max(-low, high) < _LARGEST_COUNT:
        size = (high - low) // _MOST_BINS + 1
        starts = range(int(low), int(high) + 1, size)
        labels = []
        for start in starts:
            end = start + size - 1
            if size == 1:
                labels.append(str(start))
            elif low < 0:  # A dash would be lost among the minus signs.
                labels.append(words("compare.bin", low=str(start), high=str(end)))
            else:
                labels.append(f"{start}-{end}")
        edges = [start - Fraction(1, 2) for start in (*starts, starts[-1] + size)]
        return Histogram(labels, _counted(series, edges), edges, whole=True)

    if low == high:
        return Histogram([tick_label(low)], [[len(values)] for values in series])
    step = round_step((high - low) / _MOST_BINS)
    edges = [n * step for n in range(floor(low / step), ceil(high / step) + 1)]
    labels = [
        words("compare.bin", low=tick_label(start), high=tick_label(start + step))
        for start in edges[:-1]
    ]
    return Histogram(labels, _counted(series, edges), edges)


def histogram(groups: Sequence[Group], column: str, words: Words) -> Histogram:
    """Numbers go into about ten bins, with accuracies as percentages. Words have a bin each."""
    series = [_values(group, column) for group in groups]
    every_value = [value for values in series for value in values]
    if not every_value:
        raise Fault("none_finished") if column in _EFFORTS else Fault("column_empty", text=column)
    if any(isinstance(value, str | bool | dict) for value in every_value):
        return _by_name([[cell(column, value, words) for value in values] for values in series])
    is_share = column.endswith("accuracy")
    factor = 100 if is_share else 1
    # Through its text, so that the double for 0.3 is not a little under the edge at 0.3.
    numbers = [[factor * Fraction(str(value)) for value in values] for values in series]
    return _by_size(numbers, is_share, words)


def column_name(column: str, words: Words) -> str:
    key = f"of.{column}"
    return words(key) if key in words else words.text(column)


def histogram_title(column: str, words: Words) -> str:
    if column == "updates":
        return words("compare.histogram")
    return words("compare.histogram_of", name=column_name(column, words))


def counted_name(group: Group, count: int, column: str, words: Words) -> str:
    """With how many of its runs are counted, unless all are."""
    total = len(group.trials)
    name = group_name(group, words)
    if count == total:
        return name
    key = "compare.some" if column in _EFFORTS else "compare.some_counted"
    return f"{name} ({words(key, count=count, total=total)})"
