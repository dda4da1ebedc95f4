"""Kohonen's map as its grid, with each neuron's commonest class and its wins."""

from collections.abc import Sequence
from functools import cached_property

from perceptron_tui.engine.analysis.territories import Territory, territories
from perceptron_tui.engine.data.patterns import Label
from perceptron_tui.engine.data.targets import MAX_CLASSES
from perceptron_tui.engine.declarations import OUTPUT
from perceptron_tui.render.charts.axes import diagram_axis
from perceptron_tui.render.charts.clusters import Clusters
from perceptron_tui.render.charts.figure import Area, Figure, Path, Point, Shape, Text
from perceptron_tui.render.charts.view import Scene
from perceptron_tui.render.lines import wrap

_WIDEST_CELL = 8
_TALLEST_CELL = 3
_COLOURS = 6


class Map(Clusters):
    def choices(self) -> Sequence[str]:
        return ()

    @cached_property
    def _labels(self) -> list[Label]:
        """Training never sees them. Many different ones are no classes."""
        labels = list(self.problem.scenario.patterns.sizes)
        return labels if len(labels) <= MAX_CLASSES else []

    def _whole_class_names(self) -> list[str]:
        return [self.words.label(label) for label in self._labels]

    def _class_of(self, territory: Territory) -> int | None:
        is_known = territory.commonest in self._labels
        return self._labels.index(territory.commonest) if is_known else None

    def _text(self, territory: Territory, room: int) -> str:
        """`A 12`, or as much of it as there is room for. A + stands for too many digits."""
        if not territory.wins:
            return self.words.signs("·")
        k = self._class_of(territory)
        sign = "" if k is None else self._class_signs[k]
        gap = ":" if sign.isdigit() else " "
        wins = str(territory.wins)
        forms = [sign + gap + wins, sign + wins, sign + "+", sign] if sign else [wins, "+"]
        if sign.isdigit():  # It would run into the wins.
            forms = [sign + gap + wins, sign + gap + "+", sign]
        return next((text for text in forms if len(text) <= room), forms[-1])

    def _note(self) -> str:
        if not self._labels:
            return self.words("chart.map_wins")
        signs = zip(self._class_signs, self._class_names, strict=True)
        key = ", ".join(f"{sign} {name}" for sign, name in signs if sign != name)
        return f"{self.words('chart.map_classes')} {key}".rstrip()

    def inputs_along_axes(self, pair: tuple[int, int]) -> tuple[int, ...]:
        return ()

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        assert self.problem.rule.map_size
        rows, columns = self.problem.rule.map_size
        note = self._note()
        room = max(1, height - 1 - len(wrap(note, width)))
        wide = max(1, min(_WIDEST_CELL, width // columns))
        tall = max(1, min(_TALLEST_CELL, room // rows, wide // 2))
        x = diagram_axis(min(width, wide * columns))
        y = diagram_axis(min(room, tall * rows))
        weights = scene.score.weights if scene.score else self.problem.start
        found = self.kept(
            "territories",
            weights,
            lambda: territories(self.problem, self.winners(weights)[0].tolist()),
        )
        step = scene.current if scene.stage >= OUTPUT else None
        winner = step.winner if step else None

        cells: list[list[Point]] = []
        tints: list[Shape] = []
        texts: list[Shape] = []
        for neuron, territory in enumerate(found):
            left = neuron % columns * wide
            top = y.high - neuron // columns * tall
            right = left + wide
            bottom = top - tall
            if right > x.high or bottom < 0:
                continue
            cells.append([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)])
            k = self._class_of(territory) if scene.score else None
            role = "dim" if not territory.wins else "bold"
            if k is not None:
                role = f"class{k % _COLOURS}"
                tints.append(Area([cells[-1]], k))
            text = self._text(territory, max(1, wide - 1)) if scene.score else f"y{neuron + 1}"
            centre = (left + wide / 2, top - tall / 2)
            texts.append(Text(centre, text[:wide], "cursor" if neuron == winner else role))

        left_out = len(found) - len(cells)
        remark = self.words("chart.more", count=left_out) if left_out else ""
        under = [*tints, Path(cells, "frame")] if self.on_paper else []
        return Figure(x, y, [*under, *texts], remark=remark, notes=[note])
