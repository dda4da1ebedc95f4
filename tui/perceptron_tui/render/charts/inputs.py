"""The training patterns as pictures, taken from each class in turn."""

from collections import Counter
from functools import cached_property

from perceptron_tui.render.charts.album import Album, Picture
from perceptron_tui.render.charts.figure import Figure
from perceptron_tui.render.charts.view import Scene


class Inputs(Album):
    @cached_property
    def _order(self) -> list[int]:
        """The index of each class's first pattern, then of each one's second, and so on."""
        seen: Counter[int] = Counter()
        turns = []
        for index, k in enumerate(self.problem.training.classes):
            turns.append((seen[k], k, index))
            seen[k] += 1
        return [index for _, _, index in sorted(turns)]

    def _title(self, index: int) -> str:
        """Its class, or else its number."""
        sample = self.problem.training
        if self.problem.coding.graded:
            return self.formulas.class_name(sample.classes[index])
        return f"#{sample.numbers[index]}"

    def _figure(self, width: int, height: int) -> Figure:
        sample = self.problem.training
        layout = self.layout(len(sample), [], "", (width, height))
        shown = self._order[: layout.room]
        pictures = [Picture(self._title(index), self.as_given(sample, index)) for index in shown]
        return self.set_out(pictures, layout, self.some_of(len(shown), len(sample), width), "")

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        return self.kept("figure", (width, height), lambda: self._figure(width, height))
