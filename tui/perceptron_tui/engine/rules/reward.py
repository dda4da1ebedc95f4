"""Associative reward and penalty (Barto and Anandan, 1985): the neuron tries, and is only told
whether it was right."""

from perceptron_tui.engine.declarations import NET, quantity, setting
from perceptron_tui.engine.functions import Array, Real, exp, outer, where
from perceptron_tui.engine.rules.chance import Chance
from perceptron_tui.engine.rules.learner import Learner


class Reward(Chance, Learner):
    penalty: Real = setting("0.1", least=0)

    probability: Array = quantity(NET)
    """That the output is 1."""
    draw: Array = quantity(NET, given=True)
    reward: Array = quantity()
    signal: Array = quantity()

    def answer(self, x: Array) -> None:
        self.net = self.w @ x
        self.probability = 1.0 / (1.0 + exp(-self.net))

    def learn(self, x: Array, target: Array) -> None:
        self.draw = self.any_share()
        self.output = where(self.draw < self.probability, 1.0, 0.0)
        # This is all that the teacher does, and the only use of the target.
        self.reward = where(self.output == target, 1.0, 0.0)

        # Make a rewarded output likelier; and after a penalty, the other one.
        towards_this = self.output - self.probability
        towards_other = 1.0 - self.output - self.probability
        self.signal = where(self.reward == 1, towards_this, self.penalty * towards_other)
        self.change_weights(outer(self.rate * self.signal, x))

    def predict(self, x: Array) -> None:
        """With no draw, it gives its likelier answer."""
        self.answer(x)
        self.output = where(self.net >= 0, 1.0, 0.0)
