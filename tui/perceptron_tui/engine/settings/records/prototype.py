"""The records of the rules whose neurons are points among the patterns, where the nearest wins."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar

from perceptron_tui.engine.data.matrices import matrix
from perceptron_tui.engine.data.patterns import BY_HAND, Number, label_key
from perceptron_tui.engine.data.rows import columns_of, extent
from perceptron_tui.engine.data.samples import Sample
from perceptron_tui.engine.data.scenario import Scenario
from perceptron_tui.engine.data.shape import Shape, Start
from perceptron_tui.engine.data.targets import Coding, choose_coding, neuron_for_each
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.functions import Array, Real, is_index, where
from perceptron_tui.engine.rules.competitive import Prototypes
from perceptron_tui.engine.rules.lvq import LVQ
from perceptron_tui.engine.settings import values
from perceptron_tui.engine.settings.records.judge import Judge
from perceptron_tui.engine.settings.records.record import Record
from perceptron_tui.engine.settings.values import Setting
from perceptron_tui.engine.task import Task

MOST_NEURONS = 500
UNLIKE = 4
"""An input whose range is so many times another's has sixteen times its say in a distance."""


def _are_of_unlike_size(scenario: Scenario) -> bool:
    """The widest input is set against the lower quartile, so that the few pixels at a picture's
    edge that hardly vary do not count."""
    ranges = [high - low for low, high in map(extent, columns_of(scenario.patterns.rows))]
    varying = sorted(width for width in ranges if width > 0)
    return bool(varying) and varying[-1] > UNLIKE * varying[len(varying) // 4]


class PrototypeJudge(Judge):
    def decisions(self, learner: Any) -> Real:
        return where(is_index(learner.winner, len(learner.w)), 1, self.low)

    def is_mistake(self, learner: Any, target: Array) -> Any:
        """Every neuron of the pattern's class has a target of 1, and one of them should win."""
        return self.graded and (self.decisions(learner) * target).sum(axis=0) != 1


class PrototypesRecord(Record):
    """For rules with a teacher: each neuron stands for a class."""

    learner: ClassVar[type] = Prototypes
    family = "prototype"
    uses = ()
    choices = {**Record.choices, "stop": ("limit", "clean-epoch")}
    assumes = {"bias": 0, "products": (), "outputs": None, "targets": "classes"}
    max_epochs = 20
    smooth = True
    by_nets = False
    views: ClassVar[tuple[str, ...]] = ("pixels", "clusters", "curve", "accuracy", "algorithm")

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
        """Each class's first; and its second, for a second neuron of that class."""
        taken = Counter[int]()
        start = []
        for row, k in zip(drawn, cls.coding(scenario).neurons_classes, strict=True):
            members = [i for i, of_pattern in enumerate(training.classes) if of_pattern == k]
            start.append(training.x(members[taken[k] % len(members)]) if members else row)
            taken[k] += 1
        return tuple(start)

    @classmethod
    def usual_scale(cls, scenario: Scenario) -> str:
        """A given rate or start was meant for the inputs as they are. And where directions
        matter, their centre must not move."""
        is_by_hand = scenario.rate is not None or scenario.weights != "random"
        by_direction = scenario.own.get("winner") == "dot" or scenario.own.get("normalise")
        if is_by_hand or by_direction or scenario.grid or len(scenario.patterns) <= BY_HAND:
            return "none"
        return "lossless" if _are_of_unlike_size(scenario) else "none"

    def usual_rate(self, task: Task) -> Number:
        return Fraction(1, 10)

    def rule_attributes(self) -> dict[str, Any]:
        return {"by_distance": self.by_distance, "net_size": self.size}

    def winners(self, learner: Any) -> list[int]:
        """The neuron that wins each training pattern."""
        inputs = matrix(self.task.training)
        if not self.predicts_in_own_way:
            learner.predict(inputs.T)
            return list(learner.winner.tolist())
        found = []
        for x in inputs:
            learner.predict(x)
            found.append(int(learner.winner))
        return found

    @cached_property
    def judge(self) -> Judge:
        return self.new_judge(PrototypeJudge)


class LVQJudge(PrototypeJudge):
    def called_for_change(self, learner: Any, target: Array) -> Any:
        return True


class LVQRecord(PrototypesRecord):
    learner = LVQ
    name = "lvq"
    options = {"prototypes": Setting(values.classes, reshapes=True, listed=True)}

    @classmethod
    def coding(cls, scenario: Scenario) -> Coding:
        coding = super().coding(scenario)
        labels = cls.option(scenario, "prototypes")
        if not labels or not coding.graded:
            return coding
        if len(labels) > MOST_NEURONS:
            raise Fault("too_many_prototypes", "prototypes", limit=MOST_NEURONS)
        keys = [label_key(label) for label in coding.classes]
        for label in labels:
            if label_key(label) not in keys:
                raise Fault("no_such_class", "prototypes", label=label, classes=coding.classes)
        stands_for = tuple(keys.index(label_key(label)) for label in labels)
        for k, label in enumerate(coding.classes):
            if k not in stands_for:
                raise Fault("no_prototype", "prototypes", label=label)
        return replace(coding, outputs=len(stands_for), stands_for=stands_for)

    @cached_property
    def judge(self) -> Judge:
        return self.new_judge(LVQJudge)
