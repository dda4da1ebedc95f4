"""The record of competitive learning, and of Kohonen's map, which is the same rule on a grid."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from perceptron_tui.engine.data.patterns import Number
from perceptron_tui.engine.data.samples import Sample
from perceptron_tui.engine.data.scenario import UNSUPERVISED, GivenWeights, Scenario
from perceptron_tui.engine.data.shape import Start
from perceptron_tui.engine.data.targets import Coding
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.functions import Array, Real, distance, is_index, where
from perceptron_tui.engine.rounding import rounded
from perceptron_tui.engine.rules.competitive import Competitive
from perceptron_tui.engine.settings import values
from perceptron_tui.engine.settings.node import Node
from perceptron_tui.engine.settings.records.far_apart import far_apart
from perceptron_tui.engine.settings.records.judge import Judge
from perceptron_tui.engine.settings.records.prototype import (
    MOST_NEURONS,
    PrototypeJudge,
    PrototypesRecord,
)
from perceptron_tui.engine.settings.records.record import Record
from perceptron_tui.engine.settings.values import Setting
from perceptron_tui.engine.task import Task

MOST_CLASSES = 12
"""Data with more labels than this is not given a neuron for each by default."""
LAST_RADIUS = {"square": 0.9, "gaussian": 0.6}
"""By default a map's radius shrinks to this, so that it ends by tuning each winner nearly alone.
On measured data, a smaller one left the map out of order, and a larger one blurred it."""
LEAST_RADIUS = 1e-6
"""A smaller one would pull nothing but the winner either, and its square may round to 0."""


def _neurons(node: Node) -> int | tuple[int, int]:
    """`3`, or `[4, 5]` for a map of 4 rows and 5 columns."""
    sides = values.items(node)
    if len(sides) == 1:
        return values.whole(2, MOST_NEURONS)(sides[0])
    if len(sides) != 2:
        raise node.fault("wants_form", form="3, [4, 5]")
    rows, columns = map(values.whole(1, MOST_NEURONS), sides)
    if not 2 <= rows * columns <= MOST_NEURONS:
        raise node.fault("map_size", limit=MOST_NEURONS)
    return rows, columns


@dataclass(frozen=True)
class CompetitiveJudge(PrototypeJudge):
    nets_are_distances: bool
    """And have not been rounded."""

    def loss(self, learner: Any, x: Array, target: Array) -> Real:
        """The winner's squared distance from the pattern."""
        distances = learner.net if self.nets_are_distances else distance(learner.w, x)
        if x.ndim == 1:
            return distances[learner.winner]
        return where(is_index(learner.winner, len(learner.w)), distances, 0.0).sum(axis=0)

    def called_for_change(self, learner: Any, target: Array) -> Any:
        return True


class CompetitiveRecord(PrototypesRecord):
    learner = Competitive
    name = "competitive"
    options = {
        "neurons": Setting(_neurons, reshapes=True, listed=True),
        "winner": Setting(choices=("distance", "dot"), default="distance"),
        "neighbourhood": Setting(choices=("square", "gaussian"), default="square"),
        "radius_decay": Setting(values.between(0, 1), default=1),
        "normalise": Setting(values.flag, ("false", "true"), default=False),
    }
    choices = {**Record.choices, "stop": ("limit",)}
    assumes = {**UNSUPERVISED, "outputs": None}
    lowers_error = True
    views = ("map", "pixels", "clusters", "curve", "algorithm")

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        scenario = task.scenario
        neurons = self.option(scenario, "neurons")
        self.is_gaussian = self.option(scenario, "neighbourhood") == "gaussian"
        self.normalises = self.option(scenario, "normalise")
        self.radius_decay: Number = self.option(scenario, "radius_decay")
        if isinstance(neurons, tuple) and "radius" not in scenario.own:
            self._shrink_from_half_of(neurons)
        radius = self.settings["radius"]
        if self.is_gaussian and not radius:
            raise Fault("needs_radius", "neighbourhood")

        if isinstance(neurons, tuple):
            self.map_size = neurons
            self.topics += ("map",)
        elif radius:
            self.map_size = (1, task.shape.outputs)
        if self.is_gaussian:
            self.topics += ("gaussian",)
        elif radius:
            self.topics += ("square" if isinstance(neurons, tuple) else "neighbours",)
        else:
            self.topics += ("alone",)
            self.unshown += ("radius",)
        if self.settings_after(1):
            self.topics += ("shrinking",)
        if self.normalises:
            self.topics += ("normalised",)

    def _shrink_from_half_of(self, size: tuple[int, int]) -> None:
        """Kohonen's advice: at first, every winner pulls much of the map, so that it unfolds."""
        radius = max(1.0, max(size) / 2)
        self.settings["radius"] = radius
        epochs = self.task.scenario.max_epochs or self.max_epochs
        if "radius_decay" not in self.task.scenario.own and epochs > 1:
            last = LAST_RADIUS[self.option(self.task.scenario, "neighbourhood")]
            decay = (last / radius) ** (1 / (epochs - 1))
            self.radius_decay = Fraction(rounded(decay, 1 + len(str(epochs))))

    def settings_after(self, epochs: int) -> dict[str, Real]:
        radius = self.settings["radius"]
        if self.radius_decay == 1 or not radius:
            return {}
        return {"radius": max(LEAST_RADIUS, radius * float(self.radius_decay) ** epochs)}

    def small_enough_by_hand(self) -> dict[str, object]:
        """Under a Gaussian every neuron moves, so there is time for fewer."""
        size = (2, 2) if self.is_gaussian else (2, 3)
        if "map" not in self.topics or self.task.shape.outputs <= size[0] * size[1]:
            return {}
        return {"neurons": size, "radius": None, "radius_decay": None}

    def explained_facts(self) -> dict[str, object]:
        rows, columns = self.map_size or (1, self.task.shape.outputs)
        return {"rows": rows, "columns": columns, "decay": self.radius_decay}

    @classmethod
    def coding(cls, scenario: Scenario) -> Coding:
        """Its neurons are the classes. By default, as many as the data's own, if it has a few."""
        count = cls.option(scenario, "neurons")
        if isinstance(count, tuple):
            count = count[0] * count[1]
        if not count and isinstance(scenario.weights, GivenWeights) and not scenario.weights.loose:
            count = len(scenario.weights.values)
        if not count and len(scenario.patterns.sizes) <= MOST_CLASSES:
            count = len(scenario.patterns.sizes)
        count = max(2, count or 0)
        return Coding("none", 0, tuple(f"y{j + 1}" for j in range(count)), count)

    @classmethod
    def patterns_to_start_on(cls, scenario: Scenario, drawn: Start, training: Sample) -> Start:
        return far_apart(training, len(drawn), scenario.seed)

    def needs_no_targets(self, task: Task) -> bool:
        return True

    def rule_attributes(self) -> dict[str, Any]:
        count = self.task.shape.outputs
        _, columns = self.map_size or (1, count)
        row, column = np.divmod(np.arange(count, dtype=float), columns)
        down = abs(row[:, None] - row)
        across = abs(column[:, None] - column)
        return super().rule_attributes() | {
            "grid": down**2 + across**2 if self.is_gaussian else np.maximum(down, across),
            "is_gaussian": self.is_gaussian,
            "normalises": self.normalises,
        }

    @cached_property
    def judge(self) -> Judge:
        return self.new_judge(CompetitiveJudge, self.by_distance and "net" not in self.rounding)

    def findings(self, learner: Any) -> dict[str, Any]:
        """A map has too many neurons to list, and some always lie between the clusters."""
        neurons = self.task.shape.neurons
        counts = Counter(self.winners(learner))
        wins = {name: counts[j] for j, name in enumerate(neurons)}
        idle = [name for name, count in wins.items() if not count]
        found = {"wins": wins, "idle": idle}
        if "map" in self.topics:
            return found | {"busy": len(counts), "total": len(neurons), "findings": ["busy"]}
        return found | {"findings": ["wins", "idle"] if idle else ["wins"]}
