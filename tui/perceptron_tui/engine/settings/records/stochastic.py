"""The records of the rules that leave something to chance: reward, and annealing."""

from functools import cached_property
from typing import Any

from perceptron_tui.engine.data.scenario import Scenario
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.functions import Array, Real
from perceptron_tui.engine.position import End, Position
from perceptron_tui.engine.rules.anneal import NOT_TRIED, Anneal
from perceptron_tui.engine.rules.reward import Reward
from perceptron_tui.engine.settings.records.judge import Judge
from perceptron_tui.engine.settings.records.record import Record, Tries
from perceptron_tui.engine.settings.records.threshold import FixedRecord
from perceptron_tui.engine.task import Task


class RewardJudge(Judge):
    def called_for_change(self, learner: Any, target: Array) -> Any:
        return learner.signal.any()


class RewardRecord(Record):
    learner = Reward
    name = "reward"
    uses = ()
    choices = {**Record.choices, "activation": ("sigmoid",)}
    assumes = {"outputs": "binary", "targets": "classes"}
    smooth = True
    draws = True
    views = (
        "pixels", "chance", "boundary", "cube", "distance", "network", "curve", "accuracy",
        "weights", "algorithm",
    )  # fmt: skip

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        if task.coding.kind != "two":
            raise Fault("two_classes", "rule", rule=self.name)

    @classmethod
    def usual_scale(cls, scenario: Scenario) -> str:
        return scenario.needed_scale

    @cached_property
    def judge(self) -> Judge:
        return self.new_judge(RewardJudge)

    def aim(self, task: Task) -> str:
        return "all-right"

    def convergence(self, at: Position, try_out: Tries) -> End | None:
        """A fully rewarded epoch may be luck, so the weights are tried with no draws."""
        return None if try_out(most_mistakes=1).mistakes else End.ALL_RIGHT

    def next_draws(self, learner: Any) -> dict[str, Real]:
        return {"draw": float(learner.any_share())}


class AnnealJudge(Judge):
    def after_move(self, learner: Any) -> tuple[Any, Any]:
        return learner.standing[0], learner.accepted == 1


class AnnealRecord(FixedRecord):
    """An epoch is one move: a proposal, which is tried on every pattern."""

    learner = Anneal
    name = "anneal"
    choices = {**FixedRecord.choices, "order": ("cyclic",), "stop": ("clean-epoch", "limit")}
    assumes = {"decay": 1, "batch": False, "round": None, "order": "cyclic"}
    max_epochs = 10_000
    decimals = 4
    draws = True
    presenting = 0
    moves = (0,)
    views = (
        "boundary", "cube", "distance", "cooling", "network", "hidden", "pixels", "accuracy",
        "weights", "algorithm",
    )  # fmt: skip

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self.unshown += ("standing",)

    @classmethod
    def usual_scale(cls, scenario: Scenario) -> str:
        return scenario.needed_scale

    def rule_attributes(self) -> dict[str, Any]:
        shape = self.task.shape
        places = [
            (k, neuron - first, i)
            for k, first in enumerate(shape.layers[:-1])
            for neuron in range(first, shape.layers[k + 1])
            for i in shape.places(neuron)
        ]
        return super().rule_attributes() | {"places": tuple(places)}

    def first_values(self) -> dict[str, tuple[Any, ...]]:
        start = super().first_values()
        return start | {"standing": (NOT_TRIED,)}

    @cached_property
    def judge(self) -> Judge:
        return self.new_judge(AnnealJudge)

    def aim(self, task: Task) -> str:
        return "all-right"

    def convergence(self, at: Position, try_out: Tries) -> End | None:
        return End.ALL_RIGHT if at.mistakes == 0 else None

    def next_draws(self, learner: Any) -> dict[str, Real]:
        draw = float(learner.any_share())
        return {"weight": learner.any_weight() + 1, "change": learner.any_change(), "draw": draw}
