"""Associative reward and penalty (Barto and Anandan, 1985): the neuron tries, and is only told
whether it was right."""

from typing import ClassVar

from perceptron_tui.engine.arithmetic import Real, Reals, bare, exp
from perceptron_tui.engine.data.scenario import Scenario
from perceptron_tui.engine.declarations import NET, OUTPUT, quantity, setting
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.learner import Learner
from perceptron_tui.engine.position import ALL_RIGHT, GOING, Position, TrainingData
from perceptron_tui.engine.task import Task


class Reward(Learner, name="reward", compiles=True, by_nets=True):
    penalty = setting("0.1", least=0)

    probability = quantity(NET)
    """Of firing."""
    draw = quantity(NET, given=True)
    output = quantity(OUTPUT)
    reward = quantity()
    signal = quantity()

    def answer(self, x: Reals) -> None:
        self.weigh(x)
        self.probability[0] = 1.0 / (1.0 + exp(-self.net[0]))
        self.fired[0] = bare(self.net[0]) >= 0  # Until it draws, its likelier answer stands.

    def learn(self, x: Reals, target: Reals) -> None:
        self.draw[0] = self.any_share()
        self.output[0] = 1.0 if self.draw[0] < self.probability[0] else 0.0
        self.fired[0] = bare(self.output[0]) == 1
        # This is all that the teacher does, and the only use of the target.
        self.reward[0] = 1.0 if self.output[0] == target[0] else 0.0
        self.reinforce(x)

    def reinforce(self, x: Reals) -> None:
        """Make a rewarded output likelier; and after a penalty, the other one."""
        if self.reward[0] == 1:
            self.signal[0] = self.output[0] - self.probability[0]
        else:
            self.signal[0] = self.penalty * (1.0 - self.output[0] - self.probability[0])
        self.adjust(0, self.rate, self.signal[0], x)

    def predict(self, x: Reals) -> Reals:
        self.answer(x)
        return [self.decision(0)]

    def decision(self, k: int) -> Real:
        return self.high if self.fired[0] else self.low

    def finished(self, at: Position, data: TrainingData) -> int:
        """A fully rewarded epoch may be luck, so the weights are tried with no draws."""
        return GOING if self.count_wrong(data, 1) else ALL_RIGHT

    uses: ClassVar[tuple[str, ...]] = ()
    choices = {**Learner.choices, "activation": ("sigmoid",)}
    assumes = {"outputs": "binary", "targets": "classes"}
    smooth, lowers_error, draws = True, False, True
    views = (
        "pixels", "chance", "boundary", "cube", "distance", "network", "curve", "weights",
        "algorithm",
    )  # fmt: skip

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        if task.coding.kind != "two":
            raise Fault("two_classes", "rule", rule=self.name)
        self.fired = [False]

    @classmethod
    def usual_scale(cls, scenario: Scenario) -> str:
        return scenario.needed_scale

    def next_draws(self) -> dict[str, Real]:
        return {"draw": self.any_share()}

    def aim(self, task: Task) -> str:
        return "all-right"
