"""The share of each sample that is right as each epoch ends."""

from collections.abc import Iterator, Sequence

from perceptron_tui.render.charts.curve import Curve, Series


class Accuracy(Curve):
    def series(self, epochs: Sequence[int]) -> Iterator[Series]:
        training, *control = self.scored(epochs, lambda score: 100 * score.accuracy)
        yield Series(self.words("chart.training_after"), training, "line", "thick")
        for points in control:
            yield Series(self.words("chart.control_after"), points, "class0", self.words.signs("○"))

    def scale(self, top: float) -> tuple[str, float]:
        return self.words("chart.percent_right"), 100
