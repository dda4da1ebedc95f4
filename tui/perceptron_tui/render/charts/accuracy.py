"""The share of each sample that is right as each epoch ends."""

from collections.abc import Iterator, Sequence

from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.language.digits import percent
from perceptron_tui.render.charts.curve import Curve, Series
from perceptron_tui.render.charts.figure import Dots, Path


class Accuracy(Curve):
    def measure(self, score: Score) -> float:
        return 100 * score.accuracy

    def series(self, epochs: Sequence[int]) -> Iterator[Series]:
        training, *control = self.after_each(epochs)
        yield Path([training], "line", "thick", self.words("chart.training_after"))
        if control:
            yield Dots(control[0], 0, self.words.signs("○"), self.words("chart.control_after"))

    def latest(self, value: float) -> str:
        return percent(value / 100)

    def scale(self, highest: float) -> tuple[str, float]:
        return self.words("chart.percent_right"), 100
