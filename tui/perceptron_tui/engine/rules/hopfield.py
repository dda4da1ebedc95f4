"""Hopfield's network: Hebb's rule stores the patterns, and then a probe settles into one."""

from fractions import Fraction
from typing import Any

from perceptron_tui.engine.declarations import NET, PATTERN, UPDATE, quantity, summary
from perceptron_tui.engine.functions import Array, Real, outer, where
from perceptron_tui.engine.rules.learner import EVERY_NEURON, Learner


class Hopfield(Learner):
    """Each neuron is fed by all the others: w[j, i] is neuron j's weight for neuron i's state."""

    sign: Array = quantity(NET, given=True)
    """The pattern that is being stored, as ±1."""
    neuron: Real = quantity(PATTERN, "once", given=True)
    probe: Array = quantity(PATTERN, kept=True, silent=True)
    energy: Array = quantity(each="once", kept=True)
    state: Array = quantity(UPDATE, kept=True)
    flips: Real = quantity(each="once", silent=True)
    """How many neurons have just changed their state."""

    links: Array
    """True for each two different neurons, since none feeds itself."""
    low: Real
    threshold: Real
    is_symmetric: bool
    """wij = wji, and no neuron feeds itself. A given matrix may not be so."""
    keeps_on_tie: bool
    external: bool
    """The probe is added to the nets."""
    together: bool
    """All neurons change at once, and not in turn."""

    # Storing

    def answer(self, x: Array) -> None:
        self.sign = self.bipolar(x[1:])

    def learn(self, x: Array, target: Array) -> None:
        self.store(EVERY_NEURON)
        self.reset_energy()

    def store(self, j: slice) -> None:
        self.w[j] += where(self.links[j], outer(self.rate * self.sign[j], self.sign), 0)

    # Recalling

    def move(self, j: int, count_wrong: Any) -> None:
        """Neuron j's turn, which takes the place of presenting a pattern."""
        if self.together:
            self.fire(EVERY_NEURON)
            self.flips = self.count_flips(EVERY_NEURON)
            self.state = self.output
            self.energy[0] = self.whole_energy()
        else:
            self.neuron = self.next_in_turn(j)
            self.fire(j)
            self.flips = self.count_flips(j)
            if self.is_symmetric:
                self.energy -= (self.output - self.state[j]) * (self.net - self.threshold)
            self.state[j] = self.output
            if not self.is_symmetric:  # That short cut would be wrong.
                self.energy[0] = self.whole_energy()

    def fire(self, j: int | slice | list[int]) -> None:
        net = self.w[j] @ self.state
        self.net = net + self.probe[j] if self.external else net
        if self.keeps_on_tie:
            otherwise = where(self.net < self.threshold, self.low, self.state[j])
            self.output = where(self.net > self.threshold, 1, otherwise)
        else:
            self.output = self.step(self.net)

    # What the working only names

    @summary
    def bipolar(self, cells: Array) -> Real:
        return where(cells > 0, 1, -1)

    @summary
    def next_in_turn(self, j: int) -> int:
        return j + 1

    @summary
    def count_flips(self, j: int | slice) -> Real:
        flips = where(self.output != self.state[j], 1, 0)
        return flips.sum() if isinstance(j, slice) else flips

    @summary
    def whole_energy(self) -> Real:
        """-½·Σ wij·yi·yj + threshold·Σ y, less Σ probe·y if the probe is added to the nets."""
        energy = Fraction(-1, 2) * (self.state @ (self.w @ self.state))
        energy += self.threshold * self.state.sum()
        return energy - self.probe @ self.state if self.external else energy

    @summary
    def reset_energy(self) -> None:
        self.energy[0] = self.whole_energy()
