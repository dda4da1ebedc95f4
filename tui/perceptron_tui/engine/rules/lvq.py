"""Learning vector quantisation: competing neurons, each of which stands for a class."""

from perceptron_tui.engine.declarations import quantity
from perceptron_tui.engine.functions import Array, Real, where
from perceptron_tui.engine.rules.competitive import Prototypes


class LVQ(Prototypes):
    signal: Real = quantity(each="once")

    def learn(self, x: Array, target: Array) -> None:
        """The winner moves towards a pattern of its own class, and away from any other."""
        j = self.winner
        self.signal = where(target[j] == 1, 1, -1)
        self.w[j] += self.rate * self.signal * (x - self.w[j])
