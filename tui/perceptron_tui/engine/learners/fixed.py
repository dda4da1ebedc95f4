"""McCulloch and Pitts's networks: layers of step neurons, wired by hand. Nothing is learnt."""

from itertools import pairwise, starmap
from typing import ClassVar

from perceptron_tui.engine.arithmetic import Real, Reals, dot
from perceptron_tui.engine.data.scenario import GivenWeights, Scenario
from perceptron_tui.engine.data.targets import Coding
from perceptron_tui.engine.learner import Learner
from perceptron_tui.engine.task import Task


class Fixed(Learner, name="fixed", by_nets=True):
    def weigh(self, x: Reals) -> None:
        inputs = x
        for layer in self.inner:
            for j in layer:
                self.net[j] = dot(self.w[j], inputs)
                self.output[j] = self.step(self.net[j])
            inputs = [x[0], *(self.output[j] for j in layer)]
        for j in self.last:
            self.net[j] = dot(self.w[j], inputs)

    def answer(self, x: Reals) -> None:
        self.weigh(x)
        self.decide(answers := [self.low] * len(self.last))
        for j, answer in zip(self.last, answers, strict=True):
            self.output[j] = answer

    def learn(self, x: Reals, target: Reals) -> None:
        if self.taught:
            for j, wanted in zip(self.last, target, strict=True):
                self.error[j] = wanted - self.output[j]  # Only to be seen.

    def decision(self, k: int) -> Real:
        return self.output[self.last[k]]

    uses: ClassVar[tuple[str, ...]] = (*Learner.uses, "hidden")
    choices = {**Learner.choices, "stop": ("limit",)}
    assumes = {"rate": 0, "decay": 1, "batch": False, "round": None}
    max_epochs = 1
    views: ClassVar[tuple[str, ...]] = (
        "pixels", "network", "boundary", "cube", "distance", "hidden", "algorithm"
    )  # fmt: skip

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        *self.inner, self.last = starmap(range, pairwise(task.shape.layers))
        self.taught = task.coding.kind != "none"

    @classmethod
    def coding(cls, scenario: Scenario) -> Coding:
        """With no targets it only shows what it computes, on the outputs that its weights name."""
        if scenario.patterns.sizes:
            return super().coding(scenario)
        given, low = scenario.weights, -(scenario.outputs == "bipolar")
        names = given.values if isinstance(given, GivenWeights) else ()
        count = max(1, sum(name.startswith("y") for name in names))
        return Coding("none", low, (low, 1) * (count == 1), count)

    def needs_no_targets(self, task: Task) -> bool:
        return not self.learns
