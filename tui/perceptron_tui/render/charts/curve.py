"""The learning curve, up to the cursor."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import ceil

from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.render.charts.axes import LARGEST, axes, ceiling
from perceptron_tui.render.charts.figure import Dots, Figure, Path, Point, Points
from perceptron_tui.render.charts.view import MOST_POINTS, NARROW, Scene, View

Series = Path | Dots
"""Its points are (epoch, value)."""


def points_of(series: Series) -> Points:
    return series.points if isinstance(series, Dots) else series.pieces[0]


def epoch_range(last: int) -> tuple[int, int]:
    """From the first epoch; or when there are many, from 0, which has a round tick."""
    return (1 if last < 20 else 0), last


class Curve(View):
    @cached_property
    def _of_error(self) -> bool:
        """Or else it counts mistakes."""
        return self.problem.rule.lowers_error

    @cached_property
    def _measured(self) -> dict[int, list[float]]:
        """For each epoch that has been scored, a value for each sample."""
        return {}

    def measure(self, score: Score) -> float:
        return min(LARGEST, score.error) if self._of_error else len(score.wrong)

    def after_each(self, epochs: Sequence[int]) -> list[list[Point]]:
        """For the training sample and any control sample, with the weights as each epoch ends."""
        problem = self.problem
        samples = [sample for sample in (problem.training, problem.control) if sample]
        for epoch in epochs:
            if epoch not in self._measured:
                weights = self.run.weights_at(self.run.epoch_ends[epoch - 1])
                scores = [Score(problem, sample, weights) for sample in samples]
                self._measured[epoch] = [self.measure(score) for score in scores]
        return [
            [(epoch, self._measured[epoch][n]) for epoch in epochs] for n in range(len(samples))
        ]

    def series(self, epochs: Sequence[int]) -> Iterator[Series]:
        """The main one first."""
        words, problem = self.words, self.problem
        by_epoch = self.run.errors if self._of_error else self.run.mistakes
        during = [(epoch, min(LARGEST, by_epoch[epoch - 1])) for epoch in epochs]
        yield Path([during], "line", "thick", words("chart.during"))
        if problem.control:
            training, control = self.after_each(epochs)
            yield Dots(training, 1, words.signs("●"), words("chart.training_after"))
            yield Dots(control, 0, words.signs("○"), words("chart.control_after"))
        elif not self._of_error:
            (training,) = self.after_each(epochs)
            yield Dots(training, 1, words.signs("●"), words("chart.after"))
        if (least := problem.rule.least_error(problem)) is not None:
            floor = [(epoch, least) for epoch in epochs]
            yield Path([floor], "old", "dashed", words("chart.least"))

    def latest(self, value: float) -> str:
        return self.digits(value)

    def scale(self, highest: float) -> tuple[str, float]:
        """The upright axis's name, and how high it goes."""
        if self._of_error:
            return self.words("chart.squared"), ceiling(highest or 1)
        return self.words("chart.patterns_wrong"), ceiling(max(highest, 2))

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        done = bisect_right(self.run.epoch_ends, scene.cursor) if scene.score else 0
        key = (done, width, height)
        return self.kept("figure", key, lambda: self._figure(*key))

    def _epochs(self, done: int, last: int, width: int) -> list[int]:
        """Those to draw. Scoring one takes time, so the terminal has about one to a column."""
        if not done:
            return []
        stride = ceil(last / MOST_POINTS) if self.on_paper else 1 + last // width
        return sorted({1, *range(stride, done, stride), done})

    def _figure(self, done: int, width: int, height: int) -> Figure:
        last = int(ceiling(max(done, 5)))
        all_series = list(self.series(self._epochs(done, last, width)))
        values = [value for series in all_series for _, value in points_of(series)]
        name, top = self.scale(max(values, default=0))
        if sum(len(f"-- {series.label}  ") for series in all_series) > width:
            height -= len(all_series) - 1  # The legend has a row for each.
        x, y = axes(epoch_range(last), (0, top), width, height, whole_x=True, whole_y=top >= 2)

        paths = [series for series in all_series if isinstance(series, Path)]
        dots = [series for series in all_series if isinstance(series, Dots)]
        shapes: list[Series] = [*reversed(paths), *dots]  # The main line lies on the others.
        if done:
            _, latest = points_of(all_series[0])[-1]
            remark = self.words("chart.latest", value=self.latest(latest))
            if len(all_series) > 1 and (self.on_paper or width >= NARROW):
                remark += f" ({all_series[0].label})"
        else:
            remark = self.words("chart.no_epoch")
        return Figure(x, y, shapes, (self.words("term.epoch"), name), remark)
