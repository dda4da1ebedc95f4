"""Rosenblatt's perceptron: step neurons that are corrected on each mistake."""

from perceptron_tui.engine.arithmetic import Reals
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.learner import Learner
from perceptron_tui.engine.task import Task


class Perceptron(Learner, name="perceptron", mistake_driven=True, compiles=True):
    def learn(self, x: Reals, target: Reals) -> None:
        """`Learner.answer` has just worked out net = w·x and output = step(net)."""
        for j in range(len(target)):
            self.error[j] = target[j] - self.output[j]
            if self.by_error:
                self.adjust(j, self.rate, self.error[j], x)  # w ← w + rate·error·x
            elif self.error[j] != 0:
                self.adjust(j, self.rate, target[j], x)  # w ← w + rate·target·x

    # Setting up

    choices = {
        **Learner.choices,
        "order": ("cyclic", "shuffle", "restart", "random-mistake"),
        "update": ("error", "target"),
        "stop": ("clean-epoch", "clean-run", "limit"),
    }

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self.by_error = task.update == "error"
        if not (self.by_error or self.low):
            raise Fault("needs_bipolar", "update", what="update: target")
