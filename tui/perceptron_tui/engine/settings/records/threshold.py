"""The records of the rules for step neurons: the perceptron, Hebb's rule and wired networks."""

from functools import cached_property
from typing import Any, ClassVar

from perceptron_tui.engine.data.scenario import GivenWeights, Scenario
from perceptron_tui.engine.data.targets import Coding
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.functions import Array
from perceptron_tui.engine.position import End, Position
from perceptron_tui.engine.rules.fixed import Fixed
from perceptron_tui.engine.rules.hebb import Hebb
from perceptron_tui.engine.rules.perceptron import Perceptron
from perceptron_tui.engine.settings.records.judge import Judge
from perceptron_tui.engine.settings.records.record import Record, Tries
from perceptron_tui.engine.task import Task


class PerceptronJudge(Judge):
    def called_for_change(self, learner: Any, target: Array) -> Any:
        return self.is_mistake(learner, target)


class PerceptronRecord(Record):
    learner = Perceptron
    name = "perceptron"
    mistake_driven = True
    choices = {
        **Record.choices,
        "order": ("cyclic", "shuffle", "restart", "random-mistake"),
        "update": ("error", "target"),
        "stop": ("clean-epoch", "clean-run", "limit"),
    }

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        if task.update == "target" and not self.low:
            raise Fault("needs_bipolar", "update", what="update: target")

    def rule_attributes(self) -> dict[str, Any]:
        return {"by_target": self.task.update == "target"}

    @cached_property
    def judge(self) -> Judge:
        return self.new_judge(PerceptronJudge)


class HebbJudge(Judge):
    def called_for_change(self, learner: Any, target: Array) -> Any:
        return (target if learner.by_target else learner.output).any()


class HebbRecord(Record):
    learner = Hebb
    name = "hebb"
    choices = {**Record.choices, "update": ("target", "output"), "stop": ("limit", "clean-epoch")}
    max_epochs = 1

    def needs_no_targets(self, task: Task) -> bool:
        return task.update == "output" and task.stop == "limit"

    def rule_attributes(self) -> dict[str, Any]:
        task = self.task
        return {"has_targets": task.coding.kind != "none", "by_target": task.update == "target"}

    @cached_property
    def judge(self) -> Judge:
        return self.new_judge(HebbJudge)

    def aim(self, task: Task) -> str:
        return "clean-epoch"

    def convergence(self, at: Position, try_out: Tries) -> End | None:
        return End.CLEAN_EPOCH if at.mistakes == 0 else None


class FixedRecord(Record):
    learner: ClassVar[type] = Fixed
    name = "fixed"
    uses = (*Record.uses, "hidden")
    choices = {**Record.choices, "stop": ("limit",)}
    assumes = {"rate": 0, "decay": 1, "batch": False, "round": None}
    max_epochs = 1
    views: ClassVar[tuple[str, ...]] = (
        "pixels", "network", "boundary", "cube", "distance", "hidden", "accuracy", "algorithm"
    )  # fmt: skip

    @classmethod
    def coding(cls, scenario: Scenario) -> Coding:
        """With no targets it only shows what it computes, on the outputs that its weights name."""
        if scenario.patterns.sizes:
            return super().coding(scenario)
        low = -1 if scenario.outputs == "bipolar" else 0
        neurons = scenario.weights.values if isinstance(scenario.weights, GivenWeights) else ()
        count = max(1, sum(name.startswith("y") for name in neurons))
        return Coding("none", low, (low, 1) if count == 1 else (), count)

    def needs_no_targets(self, task: Task) -> bool:
        return not self.learns

    def rule_attributes(self) -> dict[str, Any]:
        return {"has_targets": self.task.coding.kind != "none"}
