"""The learning curve, up to the cursor."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.run import Run
from perceptron_tui.render.charts.axes import axes, ceiling
from perceptron_tui.render.charts.figure import Dots, Figure, Path, Shape
from perceptron_tui.render.charts.view import Scene, View
from perceptron_tui.render.working.formulas import Formulas


class Series(NamedTuple):
    label: str
    points: list[tuple[int, float]]
    """(epoch, value)"""
    role: str
    style: str
    """A path's, or else a dot's sign."""


class Curve(View):
    def __init__(self, run: Run, formulas: Formulas) -> None:
        super().__init__(run, formulas)
        self._values: dict[int, list[float]] = {}

    def scored(
        self, epochs: Sequence[int], value: Callable[[Score], float]
    ) -> list[list[tuple[int, float]]]:
        """For the training sample and any control sample, with the weights as each epoch ends."""
        run, problem = self.run, self.problem
        samples = [sample for sample in (problem.training, problem.control) if sample]
        for epoch in epochs:
            if epoch not in self._values:
                weights = run.weights_at(run.epoch_ends[epoch - 1])
                self._values[epoch] = [value(Score(problem, each, weights)) for each in samples]
        return [[(e, self._values[e][n]) for e in epochs] for n in range(len(samples))]

    def series(self, epochs: Sequence[int]) -> Iterator[Series]:
        run, words, problem = self.run, self.words, self.problem
        smooth = problem.learner.lowers_error
        during = [(e, min(1e100, (run.errors if smooth else run.mistakes)[e - 1])) for e in epochs]
        yield Series(words("chart.during"), during, "line", "thick")
        if not smooth or problem.control:
            after = self.scored(epochs, lambda s: min(1e100, s.error) if smooth else len(s.wrong))
            names = (
                ("chart.training_after", "chart.control_after")
                if problem.control
                else ("chart.after",)
            )
            for name, points, role, sign in zip(
                names, after, ("class1", "class0"), "●○", strict=False
            ):
                yield Series(words(name), points, role, words.signs(sign))
        if (least := problem.learner.least_error(problem)) is not None:
            yield Series(words("chart.least"), [(e, least) for e in epochs], "old", "dashed")

    def scale(self, top: float) -> tuple[str, float]:
        """The upright axis's name, and how high it goes."""
        if self.problem.learner.lowers_error:
            return self.words("chart.squared"), ceiling(top or 1)
        return self.words("chart.patterns_wrong"), ceiling(max(top, 2))

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        done = bisect_right(self.run.epoch_ends, scene.cursor) if scene.score else 0
        return self.kept("figure", (done, width, height), lambda: self._figure(done, width, height))

    def _figure(self, done: int, width: int, height: int) -> Figure:
        last = int(ceiling(max(done, 5)))
        epochs = sorted({1, *range(0, done, 1 + last // width)[1:], done}) if done else []
        series = list(self.series(epochs))
        name, top = self.scale(max((v for own in series for _, v in own.points), default=0))
        legend = len(series) if sum(len(own.label) + 5 for own in series) > width else 1
        x, y = axes((int(last < 20), last), (0, top), width, height + 1 - legend, (True, top >= 2))
        shapes = list[Shape]()
        for label, points, role, style in series:
            places = [(x.place(epoch), y.place(value)) for epoch, value in points]
            if len(style) == 1:
                shapes.append(Dots(places, int(role[-1]), style, label))
            else:
                dash = [(places[0][0] + n, places[0][1]) for n in (-0.5, 0.5)] if done == 1 else []
                shapes.insert(0, Path([dash or places], role, style, label))
        value = self.digits(series[0].points[-1][1]) if done else ""
        latest = self.words("chart.latest", value=value) if done else self.words("chart.no_epoch")
        return Figure(x, y, shapes, (self.words("term.epoch"), name), latest)
