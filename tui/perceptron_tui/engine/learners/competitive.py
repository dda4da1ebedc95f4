"""Competitive learning: the neuron nearest to a pattern wins, and moves towards it."""

from collections import Counter
from fractions import Fraction
from typing import Any, ClassVar

from perceptron_tui.engine.arithmetic import Real, Reals, approach, bare, distance, dot
from perceptron_tui.engine.data.patterns import Number
from perceptron_tui.engine.data.samples import Sample
from perceptron_tui.engine.data.scenario import UNSUPERVISED, GivenWeights, Scenario
from perceptron_tui.engine.data.shape import Shape, Start
from perceptron_tui.engine.data.targets import Coding
from perceptron_tui.engine.declarations import OUTPUT, quantity, summary
from perceptron_tui.engine.learner import Learner
from perceptron_tui.engine.learners.scattering import scattered
from perceptron_tui.engine.settings.values import Setting, whole
from perceptron_tui.engine.task import Task


class Competitive(Learner, name="competitive", compiles=True):
    winner = quantity(OUTPUT, "once", names="neuron")

    def answer(self, x: Reals) -> None:
        for j in range(len(self.net)):
            self.net[j] = distance(self.w[j], x) if self.by_distance else dot(self.w[j], x)
        self.winner[0] = self.best()
        self.gap[0] = bare(distance(self.w[int(bare(self.winner[0])) - 1], x))

    def learn(self, x: Reals, target: Reals) -> None:
        won, radius = int(bare(self.winner[0])) - 1, int(self.radius)
        for j in range(max(0, won - radius), min(len(self.net), won + radius + 1)):
            approach(self.w[j], self.rate, x)  # w ← w + rate·(x - w)
        self.called[0] = True

    @summary
    def best(self) -> int:
        """The winner's number. Scores that are equal on paper may differ in a double's last
        digits, so it takes more than that to beat an earlier neuron."""
        best = 0
        for j in range(1, len(self.net)):
            lead = self.net[j] - self.net[best]
            if (-lead if self.by_distance else lead) > 1e-13 * (abs(self.net[best]) + self.size):
                best = j
        return best + 1

    def decision(self, k: int) -> Real:
        return self.high if k + 1 == self.winner[0] else self.low

    def loss(self, target: Reals) -> float:
        return self.gap[0]

    def findings(self, task: Task) -> dict[str, Any]:
        wins = Counter[int]()
        for x in task.training.floats:
            self.answer(self.row(x))
            wins[self.winner[0]] += 1
        counts = {name: wins[j] for j, name in enumerate(task.shape.neurons, 1)}
        idle = [name for name, count in counts.items() if not count]
        return {"wins": counts, "idle": idle, "findings": ["wins", *["idle"] * bool(idle)]}

    uses: ClassVar[tuple[str, ...]] = ()
    options = {
        "neurons": Setting(whole(2, 500), reshapes=True),
        "winner": Setting(choices=("distance", "dot"), default="distance"),
        "radius": Setting(whole(0, 500), default=0),
    }
    choices = {**Learner.choices, "stop": ("limit",)}
    assumes = {**UNSUPERVISED, "outputs": None}
    smooth, max_epochs = True, 20
    views = ("pixels", "clusters", "curve", "algorithm")

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        how, self.radius = (self.option(task.scenario, key) for key in ("winner", "radius"))
        self.by_distance, self.topics = how == "distance", (*self.topics, how)
        self.gap = [0.0]
        """The winner's squared distance from the pattern."""
        spans = [(high - low) / task.training.unit for low, high in task.training.extents]
        peak = task.training.peak / task.training.unit
        self.size = peak * (max(spans) if self.by_distance else peak)
        """What a score's rounding error is in proportion to."""

    @classmethod
    def coding(cls, scenario: Scenario) -> Coding:
        """Its neurons are the classes. By default, as many as the data's own, if it has a few."""
        given, labels = scenario.weights, len(scenario.patterns.sizes)
        named = len(given.values) if isinstance(given, GivenWeights) and not given.loose else 0
        count = cls.option(scenario, "neurons") or max(2, named or labels * (labels <= 12))
        return Coding("none", 0, tuple(f"y{j + 1}" for j in range(count)), count)

    @classmethod
    def first_weights(cls, scenario: Scenario, shape: Shape, training: Sample) -> Start:
        """Small random weights may lie far from the data, where all but one would never win."""
        start = super().first_weights(scenario, shape, training)
        if shape.drawn(scenario.weights) and not scenario.weight_range:
            return scattered(training, shape.outputs, scenario.seed)
        return start

    def needs_no_targets(self, task: Task) -> bool:
        return True

    def usual_rate(self, task: Task) -> Number:
        return Fraction(1, 10)
