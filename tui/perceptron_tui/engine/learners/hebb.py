"""Hebb's rule: every pattern is added to the weights, right or wrong."""

from perceptron_tui.engine.arithmetic import Reals
from perceptron_tui.engine.learner import Learner
from perceptron_tui.engine.position import CLEAN_EPOCH, GOING, Position, TrainingData
from perceptron_tui.engine.task import Task


class Hebb(Learner, name="hebb", compiles=True):
    def learn(self, x: Reals, target: Reals) -> None:
        for j in range(len(target)):
            if self.taught:
                self.error[j] = target[j] - self.output[j]  # Only to be seen.
            # With no teacher, the neuron's own output stands for the target.
            self.adjust(j, self.rate, target[j] if self.by_target else self.output[j], x)

    def finished(self, at: Position, data: TrainingData) -> int:
        return CLEAN_EPOCH if at.mistakes == 0 else GOING

    choices = {**Learner.choices, "update": ("target", "output"), "stop": ("limit", "clean-epoch")}
    max_epochs = 1

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self.taught, self.by_target = task.coding.kind != "none", task.update == "target"

    def aim(self, task: Task) -> str:
        return "clean-epoch"

    def needs_no_targets(self, task: Task) -> bool:
        return task.update == "output" and task.stop == "limit"
