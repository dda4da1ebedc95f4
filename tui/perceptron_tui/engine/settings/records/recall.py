"""The record of Hopfield's network, which stores its patterns and then recalls one."""

from functools import cached_property
from typing import Any

import numpy as np

from perceptron_tui.engine.data.patterns import ratio
from perceptron_tui.engine.data.scenario import UNSUPERVISED, Scenario
from perceptron_tui.engine.data.targets import Coding
from perceptron_tui.engine.declarations import NET, OUTPUT, quantity
from perceptron_tui.engine.position import End, Position
from perceptron_tui.engine.rules.hopfield import Hopfield
from perceptron_tui.engine.settings.records import memories
from perceptron_tui.engine.settings.records.judge import Judge
from perceptron_tui.engine.settings.records.record import Record, Tries
from perceptron_tui.engine.settings.values import Setting, flag, numbers
from perceptron_tui.engine.task import Task


class HopfieldJudge(Judge):
    def called_for_change(self, learner: Any, target: Any) -> Any:
        return True

    def after_move(self, learner: Any) -> tuple[Any, Any]:
        return learner.flips, learner.flips != 0


class HopfieldRecord(Record):
    """Its first epoch stores the patterns. Each later one is a sweep of recall."""

    learner = Hopfield
    name = "hopfield"
    family = "recall"
    uses = ("tie",)
    options = {
        "probe": Setting(numbers, listed=True),
        "external": Setting(flag, ("false", "true"), default=False),
    }
    choices = {
        **Record.choices,
        "tie": ("keep", "high", "low"),
        "order": ("cyclic", "shuffle", "together"),
    }
    assumes = {
        **UNSUPERVISED,
        "weights": "zeros", "weight_range": None, "generate": None,
        "scale": "none", "control": None, "decay": 1, "round": None,
    }  # fmt: skip
    max_epochs = 100
    views = ("recall", "energy", "matrix", "algorithm")
    afterwards = "recall"
    by_nets = False
    has_constant_input = False
    presenting = 1

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        scenario = task.scenario
        self.together = scenario.order == "together"
        self.keeps = task.tie == "keep"
        self.external = self.option(scenario, "external")
        self.moves = memories.turns(scenario)
        self.probe = tuple(memories.probe(task, self.option(scenario, "probe")))
        if self.external:
            self.topics += ("external",)
        if not self.together:  # A step has one net and one output.
            self.quantities |= {"net": quantity(NET, "once"), "output": quantity(OUTPUT, "once")}

    @classmethod
    def coding(cls, scenario: Scenario) -> Coding:
        low = memories.low_state(scenario, cls.option(scenario, "probe") or ())
        return Coding("none", low, outputs=scenario.patterns.width)

    def seeded(self, scenario: Scenario) -> bool:
        return self.option(scenario, "probe") is None

    def needs_no_targets(self, task: Task) -> bool:
        return True

    def rule_attributes(self) -> dict[str, Any]:
        return {
            "links": ~np.eye(self.task.shape.outputs, dtype=bool),
            "low": self.low,
            "keeps_on_tie": self.keeps,
            "external": self.external,
            "together": self.together,
        }

    def first_values(self) -> dict[str, tuple[Any, ...]]:
        return super().first_values() | {"probe": self.probe, "state": self.probe}

    @cached_property
    def judge(self) -> Judge:
        return self.new_judge(HopfieldJudge)

    def aim(self, task: Task) -> str:
        return "still"

    def convergence(self, at: Position, try_out: Tries) -> End | None:
        return End.STILL if at.epochs > 1 and not at.changes else None

    @cached_property
    def _zero_is_low(self) -> bool:
        return memories.has_zeros(self.task.scenario)

    def _in_whole_numbers(self, learner: Any) -> int:
        """Weights are multiples of the rate. Times its denominator, which this returns, they give
        nets of the same signs, and take a fraction of the work."""
        unit: int = self.rate.denominator
        if unit > 1 and learner.rate == self.rate:
            whole = [w.numerator * (unit // w.denominator) for w in learner.w.flat]
            learner.w = np.array(whole, object).reshape(learner.w.shape)
            learner.probe *= unit
            learner.rate *= unit
        return unit

    def recall(self, learner: Any, x: Any) -> None:
        """From x as the probe, in the fixed order, until a state comes round again."""
        unit = self._in_whole_numbers(learner)
        learner.state[:] = memories.as_state(list(x[1:]), self.task.coding.low, self._zero_is_low)
        learner.probe = unit * learner.state
        seen = set()
        while (state := tuple(learner.state)) not in seen:
            seen.add(state)
            for turn in self.moves:
                learner.move(turn, None)
        learner.net = np.array([ratio(net, unit) for net in np.atleast_1d(learner.net).tolist()])
        learner.output = learner.state

    def findings(self, learner: Any) -> dict[str, Any]:
        unit = self._in_whole_numbers(learner)
        state = learner.state.tolist()
        energy = ratio(int(learner.whole_energy()), unit)

        def is_stable(state: list[int], probe: Any) -> bool:
            learner.state = np.array(state, object)
            learner.probe = np.array(probe, object)
            learner.fire(slice(None))
            return bool((learner.output == learner.state).all())

        settled = is_stable(state, learner.probe)
        unstable = []
        for number, memory in enumerate(memories.stored(self.task, self.task.coding.low), 1):
            if not is_stable(memory, [unit * cell for cell in memory]):
                unstable.append(number)
        found = memories.reached(self.task, state, settled)
        said = [found["reached"]]
        if not (settled or self.together) and len(set(self.moves)) < len(state):
            said.append("skips")
        if unstable:
            said.append("unstable")
        more = {"energy": energy, "unstable": unstable, "count": len(unstable), "findings": said}
        return found | more
