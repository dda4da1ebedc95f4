"""The records of the rules that go down a gradient: the delta rule, and backpropagation."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import atanh
from typing import Any, ClassVar

import numpy as np

import perceptron_tui.engine.settings.records.data_defaults as for_data
import perceptron_tui.engine.settings.records.gradient_choices as chosen
import perceptron_tui.engine.settings.records.gradient_defaults as defaults
import perceptron_tui.engine.settings.records.gradient_goals as goals
from perceptron_tui.engine.data.patterns import Number
from perceptron_tui.engine.data.samples import Sample
from perceptron_tui.engine.data.scenario import Scenario
from perceptron_tui.engine.data.shape import Shape, Start
from perceptron_tui.engine.data.targets import Coding
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.functions import Array, Real, where
from perceptron_tui.engine.position import End, Position
from perceptron_tui.engine.rules.backprop import Backprop
from perceptron_tui.engine.rules.delta import Delta, SmoothLayer
from perceptron_tui.engine.settings.records.judge import Judge
from perceptron_tui.engine.settings.records.least_squares import least_squares
from perceptron_tui.engine.settings.records.record import Record, Tries
from perceptron_tui.engine.settings.values import Setting
from perceptron_tui.engine.task import Task

DIVERGED_LOSS = 1e300


@dataclass(frozen=True)
class GradientJudge(Judge):
    """For smooth neurons, whose outputs are seldom exactly high or low, and which have a loss."""

    scales: tuple[float, ...]
    """What each output's cost is multiplied by, if not 1."""
    runaway: float | None
    """A net that only diverging weights give. An output that levels off would hide them."""

    def decisions(self, learner: Any) -> Real:
        if self.has_own_outputs:  # A user's outputs need not follow from the nets.
            return super().decisions(learner)
        return learner.step(learner.net)

    def loss(self, learner: Any, x: Array, target: Array) -> Real:
        costs = learner.loss.cost(target, learner.output)
        if self.runaway:
            costs = where(abs(learner.net) > self.runaway, DIVERGED_LOSS, costs)
        return np.array(self.scales) @ costs if self.scales else costs.sum(axis=0)

    def called_for_change(self, learner: Any, target: Array) -> Any:
        has_delta = learner.delta.any()  # If no output neuron has one, then no hidden one has.
        if not learner.has_momentum:
            return has_delta
        if learner.batch:  # Its momentum is added when the epoch ends, whatever the steps did.
            return True
        for layer in learner.layers:  # With momentum, weights that have just moved move again.
            has_delta = has_delta | layer.last_change.any()
        return has_delta


class DeltaRecord(Record):
    """All about the delta rule but its mathematics, which is in `rules/delta.py`: the keys that it
    takes, their defaults, what its layers are given, and when it has converged."""

    learner: ClassVar[type] = Delta
    hidden_layer = SmoothLayer
    name = "delta"
    family = "gradient"
    uses: ClassVar[tuple[str, ...]] = ("tolerance",)
    choices = {
        **Record.choices,
        "activation": tuple(chosen.ACTIVATIONS),
        "stop": ("clean-epoch", "error-change", "limit"),
    }
    options = {
        "loss": Setting(choices=("squared", "half-squared", "cross-entropy")),
        "freeze": Setting(choices=("none", "bias"), default="none"),
    }
    smooth = True
    lowers_error = True

    def __init__(self, task: Task) -> None:
        scenario = task.scenario
        self.criterion = chosen.loss(task)
        self.activations = chosen.activations(task)
        self.activation = self.activations[-1]
        if self.option(scenario, "momentum") == 1:
            raise Fault("endless_momentum", "momentum")
        super().__init__(task)
        self.frozen_bias = self.option(scenario, "freeze") == "bias"
        self.has_momentum = self.settings["momentum"] > 0
        if self.frozen_bias and not task.shape.biased:
            raise Fault("nothing_to_freeze", "freeze")
        if scenario.tolerance is not None and task.stop == "limit":
            raise Fault("tolerance_unused", "tolerance")

        # `topics` are tags for what this run involves. With "momentum", for one, the catalogs'
        # `[for-momentum]` messages replace the usual ones, and marking looks for slips in it.
        # The working leaves out whatever is `unshown`.
        self.topics += (chosen.reported_loss(scenario),)
        if self.has_momentum:
            self.topics += ("momentum",)
        else:
            self.unshown += ("momentum",)
        if self.frozen_bias:
            self.topics += ("frozen-bias",)
        if task.linear:  # Its δ is its error.
            self.unshown += ("delta",)

        self._least_squares_applies = task.linear and not self.frozen_bias
        """Then its best weights, and so its least error, can be worked out without training."""
        has_usual_goal = scenario.tolerance is None and task.stop == "clean-epoch"
        self._aims_at_least_error = self._least_squares_applies and has_usual_goal
        self._stops_when_flat = for_data.are_used(scenario) and has_usual_goal

    # Keys and defaults

    @classmethod
    def option(cls, scenario: Scenario, key: str) -> Any:
        return chosen.reported_loss(scenario) if key == "loss" else super().option(scenario, key)

    @classmethod
    def coding(cls, scenario: Scenario) -> Coding:
        return chosen.coding(scenario, cls.choices["activation"][0])

    @classmethod
    def first_weights(cls, scenario: Scenario, shape: Shape, training: Sample) -> Start:
        return defaults.first_weights(scenario, shape)

    @classmethod
    def usual_scale(cls, scenario: Scenario) -> str:
        return for_data.scale(scenario) if for_data.are_used(scenario) else scenario.needed_scale

    def usual_rate(self, task: Task) -> Number:
        return defaults.usual_rate(task)

    def cut(self, task: Task) -> Number:
        """The net whose output is half way from the low target to 1."""
        half_way = Fraction(1 + task.coding.low, 2)  # 0.5, or 0 for targets of ±1.
        if task.activation == "tanh":
            return Fraction(atanh(half_way))
        # A sigmoid is half way at a net of 0. A linear neuron's output, or a ReLU's, is its net.
        return 0 if task.activation in ("sigmoid", "softmax") else half_way

    # What the rule is given

    def layer_attributes(self, k: int) -> dict[str, Any]:
        shape = self.task.shape
        width = shape.widths[shape.layers[k]]
        return super().layer_attributes(k) | {
            "activation": self.activations[k],
            "movable": np.arange(width) > 0 if self.frozen_bias else None,
            "has_momentum": self.has_momentum,
        }

    def rule_attributes(self) -> dict[str, Any]:
        return {"loss": self.criterion}

    @cached_property
    def kept(self) -> tuple[str, ...]:
        """Only momentum needs the earlier weights from one step to the next."""
        return tuple(name for name in super().kept if name != "earlier" or self.has_momentum)

    def first_values(self) -> dict[str, tuple[Any, ...]]:
        start = super().first_values()
        return start | {"earlier": start["w"]} if self.has_momentum else start

    @cached_property
    def judge(self) -> Judge:
        task = self.task
        scales = task.coding.squared_units  # A loss is reported in the data's own units.
        if task.activation == "softmax":
            # The mean loss divides by the number of outputs. Softmax's make up one answer between
            # them, so that division is undone here.
            scales = [scale * task.shape.outputs for scale in scales]
        is_unbounded = any(activation.most > 1 for activation in self.activations[:-1])
        runaway = defaults.runaway_net(task) if is_unbounded else None
        return self.new_judge(GradientJudge, () if set(scales) == {1} else tuple(scales), runaway)

    # When it has converged

    def aim(self, task: Task) -> str:
        """The catalogs' name for its goal, which sheets and the screen state."""
        if self._aims_at_least_error:
            return "least"
        if self._stops_when_flat:
            return "flat"
        return "learnt" if task.coding.graded and task.scenario.tolerance is None else "tolerance"

    def tolerance(self, task: Task) -> Number:
        given = task.scenario.tolerance
        if given is not None:
            return given
        return defaults.usual_tolerance(task) * chosen.loss_share(task.scenario)

    def least_error(self, task: Task) -> float | None:
        if not self._least_squares_applies:
            return None
        return least_squares(task).error * chosen.loss_share(task.scenario)

    @cached_property
    def _goal(self) -> goals.Goal:
        task = self.task
        kind: type[goals.Goal] = goals.Learnt
        if task.stop == "error-change":
            kind = goals.SmallChange
        elif task.scenario.tolerance is not None:
            kind = goals.GivenTolerance
        elif self._aims_at_least_error:
            kind = goals.NearTheLeast
        elif self._stops_when_flat:
            kind = goals.LowOrFlat
        return kind(task, float(self.tolerance(task)))

    def convergence(self, at: Position, try_out: Tries) -> End | None:
        return self._goal.reached(at, try_out)


class BackpropRecord(DeltaRecord):
    learner = Backprop
    name = "backprop"
    uses = (*DeltaRecord.uses, "hidden")
    choices = {
        **DeltaRecord.choices,
        "activation": tuple(dict.fromkeys(("sigmoid", *chosen.ACTIVATIONS))),
    }
    options = {
        **DeltaRecord.options,
        "defaults": Setting(choices=("textbook", "data"), default="textbook", reshapes=True),
    }
    max_epochs = 20_000

    @classmethod
    def completed(cls, scenario: Scenario, has_order: bool) -> Scenario:
        return for_data.completed(scenario, has_order, cls.max_epochs)

    @classmethod
    def usual_hidden(cls, scenario: Scenario, outputs: int) -> tuple[int, ...]:
        return defaults.usual_hidden(scenario, outputs)
