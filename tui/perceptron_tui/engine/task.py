"""What a learner is given: the patterns as its neurons will see them, and the settings."""

from dataclasses import dataclass

from perceptron_tui.engine.data.patterns import Number
from perceptron_tui.engine.data.samples import Recipe, Sample
from perceptron_tui.engine.data.scenario import Scenario
from perceptron_tui.engine.data.shape import Shape
from perceptron_tui.engine.data.targets import Coding


@dataclass(frozen=True, eq=False)
class Task:
    scenario: Scenario
    coding: Coding
    recipe: Recipe
    training: Sample
    control: Sample | None
    shape: Shape
    given_start: tuple[tuple[Number, ...], ...]
    order: tuple[int, ...] | range
    """Indices into `training` of one epoch's patterns, before any shuffle."""
    scale: str
    activation: str
    """The name of the last layer's activation."""
    tie: str
    update: str
    stop: str

    @property
    def linear(self) -> bool:
        """The whole network is one layer of linear neurons."""
        return self.activation == "linear" and not self.shape.hidden

    def remade(self, recipe: Recipe) -> Sample:
        """The training sample as another recipe would make it."""
        patterns = self.scenario.patterns
        training = self.training
        given = [patterns.rows[number - 1] for number in training.numbers]
        rows, unit = recipe.apply(given, patterns.unit)
        return Sample(rows, unit, training.numbers, training.classes, training.targets)
