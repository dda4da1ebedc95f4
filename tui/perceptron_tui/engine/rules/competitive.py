"""Neurons that compete: the one that is nearest to a pattern wins it."""

from perceptron_tui.engine.declarations import ERROR, OUTPUT, quantity, setting, summary
from perceptron_tui.engine.functions import (
    Array,
    Real,
    argmax,
    distance,
    exp,
    sqrt,
    unexplained,
    where,
)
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


@unexplained
def within(steps: Array, radius: Real) -> Real:
    return where(steps <= radius, 1, 0)


@unexplained
def has_moved(pull: Array, length: Array) -> Real:
    """But not to the origin, which has no direction."""
    return (pull > 0) & (length > 0)


class Competitive(Prototypes):
    """With no teacher, the winner moves towards the pattern. In Kohonen's map the neurons stand on
    a grid, and the winner's neighbours there are pulled along."""

    radius: Real = setting(0, least=0, most=500)
    apart: Array = quantity(OUTPUT)
    """Each neuron's squared distance from the winner, on the grid."""
    pull: Array = quantity(ERROR)

    grid: Array
    """Row j says how far each neuron is from neuron j."""
    is_gaussian: bool
    normalises: bool

    def learn(self, x: Array, target: Array) -> None:
        if self.is_gaussian:
            self.apart = self.from_winner()
            self.pull = exp(-self.apart / (2 * self.radius**2))
            pull = self.pull
        else:
            pull = within(self.grid[self.winner], self.radius)
        self.w += self.rate * pull[:, None] * (x - self.w)
        if self.normalises:
            length = sqrt((self.w**2).sum(axis=1))[:, None]
            self.w[:] = where(has_moved(pull[:, None], length), self.w / length, self.w)

    @summary
    def from_winner(self) -> Real:
        return self.grid[self.winner]
