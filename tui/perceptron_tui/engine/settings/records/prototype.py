"""The records of the rules whose neurons are points among the patterns, where the nearest wins."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import Any, ClassVar

import numpy as np

from perceptron_tui.engine.data.matrices import matrix
from perceptron_tui.engine.data.patterns import Number
from perceptron_tui.engine.data.samples import Sample
from perceptron_tui.engine.data.scenario import UNSUPERVISED, GivenWeights, Scenario
from perceptron_tui.engine.data.shape import Shape, Start
from perceptron_tui.engine.data.targets import Coding, choose_coding, neuron_for_each
from perceptron_tui.engine.functions import Array, Real, distance, is_index, where
from perceptron_tui.engine.rng import draws, stream
from perceptron_tui.engine.rules.competitive import Competitive, Prototypes
from perceptron_tui.engine.settings.records.judge import Judge
from perceptron_tui.engine.settings.records.record import Record
from perceptron_tui.engine.settings.values import Setting, whole
from perceptron_tui.engine.task import Task

MOST_CLASSES = 12
"""Data with more labels than this is not given a neuron for each by default."""


class PrototypeJudge(Judge):
    def decisions(self, learner: Any) -> Real:
        return where(is_index(learner.winner, len(learner.w)), 1, self.low)


class PrototypesRecord(Record):
    """For rules with a teacher: there is a neuron for each class."""

    learner: ClassVar[type] = Prototypes
    family = "prototype"
    uses = ()
    choices = {**Record.choices, "stop": ("limit", "clean-epoch")}
    assumes = {"bias": 0, "products": (), "outputs": None, "targets": "classes"}
    max_epochs = 20
    smooth = True
    by_nets = False
    views: ClassVar[tuple[str, ...]] = ("pixels", "clusters", "curve", "accuracy", "algorithm")
    radius = 0

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        winner = task.scenario.own.get("winner", "distance")
        self.by_distance = winner == "distance"
        self.topics += (winner, "by-class") if task.coding.graded else (winner,)
        sample = task.training
        widest = max(high - low for low, high in sample.extents) / sample.unit
        peak = sample.peak / sample.unit
        self.size = peak * (widest if self.by_distance else peak)
        """About how large a net can be."""

    @classmethod
    def coding(cls, scenario: Scenario) -> Coding:
        return neuron_for_each(choose_coding(replace(scenario, outputs="binary"), smooth=False))

    @classmethod
    def first_weights(cls, scenario: Scenario, shape: Shape, training: Sample) -> Start:
        """Small random weights may lie far from the data, where all but one would never win."""
        start = super().first_weights(scenario, shape, training)
        if shape.drawn(scenario.weights) and not scenario.weight_range:
            return cls.patterns_to_start_on(scenario, start, training)
        return start

    @classmethod
    def patterns_to_start_on(cls, scenario: Scenario, drawn: Start, training: Sample) -> Start:
        """Each class's first."""
        classes = training.classes
        return tuple(
            training.x(classes.index(k)) if k in classes else row for k, row in enumerate(drawn)
        )

    def usual_rate(self, task: Task) -> Number:
        return Fraction(1, 10)

    def rule_attributes(self) -> dict[str, Any]:
        return {"by_distance": self.by_distance, "net_size": self.size}

    @cached_property
    def judge(self) -> Judge:
        return self.new_judge(PrototypeJudge)


@dataclass(frozen=True)
class CompetitiveJudge(PrototypeJudge):
    nets_are_distances: bool
    """And have not been rounded."""

    def loss(self, learner: Any, x: Array, target: Array) -> Real:
        """The winner's squared distance from the pattern."""
        distances = learner.net if self.nets_are_distances else distance(learner.w, x)
        return where(is_index(learner.winner, len(learner.w)), distances, 0.0).sum(axis=0)

    def called_for_change(self, learner: Any, target: Array) -> Any:
        return True


class CompetitiveRecord(PrototypesRecord):
    learner = Competitive
    name = "competitive"
    options = {
        "neurons": Setting(whole(2, 500), reshapes=True),
        "winner": Setting(choices=("distance", "dot"), default="distance"),
        "radius": Setting(whole(0, 500), default=0),
    }
    choices = {**Record.choices, "stop": ("limit",)}
    assumes = {**UNSUPERVISED, "outputs": None}
    lowers_error = True
    views = ("pixels", "clusters", "curve", "algorithm")

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self.radius = self.option(task.scenario, "radius")
        self.topics += ("neighbours" if self.radius else "alone",)

    @classmethod
    def coding(cls, scenario: Scenario) -> Coding:
        """Its neurons are the classes. By default, as many as the data's own, if it has a few."""
        count = cls.option(scenario, "neurons")
        if not count and isinstance(scenario.weights, GivenWeights) and not scenario.weights.loose:
            count = len(scenario.weights.values)
        if not count and len(scenario.patterns.sizes) <= MOST_CLASSES:
            count = len(scenario.patterns.sizes)
        count = max(2, count or 0)
        return Coding("none", 0, tuple(f"y{j + 1}" for j in range(count)), count)

    @classmethod
    def patterns_to_start_on(cls, scenario: Scenario, drawn: Start, training: Sample) -> Start:
        return _far_apart(training, len(drawn), scenario.seed)

    def needs_no_targets(self, task: Task) -> bool:
        return True

    def rule_attributes(self) -> dict[str, Any]:
        places = np.arange(self.task.shape.outputs)
        are_near = abs(places[:, None] - places) <= self.radius
        return super().rule_attributes() | {"neighbours": are_near.astype(int)}

    @cached_property
    def judge(self) -> Judge:
        return self.new_judge(CompetitiveJudge, self.by_distance and "net" not in self.rounding)

    def findings(self, learner: Any) -> dict[str, Any]:
        wins = Counter[int]()
        if self.predicts_in_own_way:
            for x in matrix(self.task.training):
                learner.predict(x)
                wins[int(learner.winner)] += 1
        else:
            learner.predict(matrix(self.task.training).T)
            wins.update(learner.winner.tolist())
        counts = {name: wins[j] for j, name in enumerate(self.task.shape.neurons)}
        idle = [name for name, count in counts.items() if not count]
        return {"wins": counts, "idle": idle, "findings": ["wins", "idle"] if idle else ["wins"]}


MOST_CANDIDATES = 1000
"""Of a larger sample, so many patterns are drawn to choose among."""


def _far_apart(sample: Sample, count: int, seed: int) -> Start:
    """Greedy k-means++ (Arthur and Vassilvitskii, 2007): a pattern is drawn in proportion to its
    squared distance from those chosen, and the best of a few such draws is kept."""
    shares = (draw / 2**30 for draw in draws(stream(seed, "weights"), 2**30))
    candidates = list(range(len(sample)))
    if len(sample) > MOST_CANDIDATES:
        candidates = [int(next(shares) * len(sample)) for _ in range(MOST_CANDIDATES)]
    points = np.array([[x / sample.unit for x in sample.rows[i]] for i in candidates])
    tries = 3 if count * points.shape[1] < 1000 else 1

    def gaps_after_choosing(i: int) -> list[float]:
        # These sums are taken in order, so that a seed chooses alike on every machine.
        to_this = np.add.accumulate((points - points[i]) ** 2, axis=1)[:, -1]
        return list(np.minimum(gaps, to_this).tolist())

    gaps = [1e300 / len(points)] * len(points)  # Each point's, from the nearest that is chosen.
    chosen = []
    for _ in range(count):
        totals = list(accumulate(gaps if any(gaps) else [1.0] * len(gaps)))
        drawn = [bisect_right(totals, next(shares) * totals[-1]) for _ in range(tries)]
        after = {i: gaps_after_choosing(i) for i in drawn}
        best = min(after, key=lambda i: sum(after[i]))
        gaps = after[best]
        chosen.append(sample.x(candidates[best]))
    return tuple(chosen)
