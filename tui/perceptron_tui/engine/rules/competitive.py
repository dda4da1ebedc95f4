"""Neurons that compete: the one that is nearest to a pattern wins it."""

from perceptron_tui.engine.declarations import OUTPUT, quantity, summary
from perceptron_tui.engine.functions import Array, Real, argmax, distance
from perceptron_tui.engine.rules.learner import Learner


class Prototypes(Learner):
    """Each neuron's weights are a point among the patterns, and its net is its distance."""

    winner: Real = quantity(OUTPUT, "once", names="neuron")

    by_distance: bool
    """Otherwise the net is w·x, and the largest wins."""
    net_size: float
    """About how large a net can be, which its rounding error is in proportion to."""

    def answer(self, x: Array) -> None:
        self.net = distance(self.w, x) if self.by_distance else self.w @ x
        self.winner = self.best()

    @summary
    def best(self) -> Real:
        """Of neurons that tie, the first. Nets that are equal on paper may differ in the last
        digits of their doubles, so that much counts as a tie."""
        scores = -self.net if self.by_distance else self.net
        top = scores.max(axis=0)
        return argmax(scores >= top - 1e-13 * (abs(top) + self.net_size))


class Competitive(Prototypes):
    """With no teacher, the winner moves towards the pattern, and so may its neighbours."""

    neighbours: Array
    """Row j has a 1 for each neuron that moves when neuron j wins, and a 0 for the others."""

    def learn(self, x: Array, target: Array) -> None:
        follows = self.neighbours[self.winner][:, None]
        self.w += self.rate * follows * (x - self.w)
