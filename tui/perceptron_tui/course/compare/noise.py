"""Recall against noise: the share of damaged probes that end on their own memory."""

from collections.abc import Sequence

from perceptron_tui.course.compare.experiment import CURVED_GROUPS, Group
from perceptron_tui.course.compare.tables import share_recalled
from perceptron_tui.language.words import Words
from perceptron_tui.render.charts.axes import FRAME_ROWS, axes
from perceptron_tui.render.charts.figure import Dots, Figure, Path, Point, Shape
from perceptron_tui.render.export.look import Plate
from perceptron_tui.render.export.pictures import WIDTH

_ROWS = 20
_PERCENT = 100


def varies_noise(groups: Sequence[Group]) -> bool:
    is_varied = "noise" in dict(groups[0].settings)
    return is_varied and all(share_recalled(group) is not None for group in groups)


def _lines(groups: Sequence[Group]) -> dict[str, list[Point]]:
    """(noise, percentage recalled), for each combination of the other settings."""
    lines: dict[str, list[Point]] = {}
    for group in groups:
        problem = group.problem
        noise = problem.rule.option(problem.scenario, "noise")
        share = share_recalled(group)
        assert share is not None
        name = " ".join(f"{key}={value}" for key, value in group.settings if key != "noise")
        lines.setdefault(name, []).append((float(noise), _PERCENT * share))
    return {name: sorted(points) for name, points in lines.items()}


def recall_plate(groups: Sequence[Group], words: Words) -> Plate:
    lines = _lines(groups)
    most_noise = max(noise for points in lines.values() for noise, _ in points)
    x, y = axes((0, most_noise or 1), (0, _PERCENT), WIDTH, _ROWS + FRAME_ROWS)
    shapes: list[Shape] = []
    for n, name in enumerate(list(lines)[:CURVED_GROUPS]):
        colour = 1 - n if n < 2 else n  # Class 1 has the plainest, so it goes first.
        shapes.append(Path([lines[name]], f"class{colour}", label=words.text(name)))
        shapes.append(Dots(lines[name], colour, "o"))
    notes = [words("image.recall_runs", count=len(groups[0].trials))]
    if len(lines) > CURVED_GROUPS:
        notes.append(words("image.first_settings", shown=CURVED_GROUPS, total=len(lines)))
    figure = Figure(x, y, shapes, (words("image.noise"), words("image.recalled")), notes=notes)
    return Plate(figure, words.own(groups[0].problem.scenario.title), words("compare.recall"))
