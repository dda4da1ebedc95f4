"""Simulated annealing: change a weight at random, and keep even a bad change while it is hot."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from perceptron_tui.engine.declarations import NET, OUTPUT, PATTERN, quantity, setting, summary
from perceptron_tui.engine.functions import Real, clip, exp
from perceptron_tui.engine.rules.chance import Chance
from perceptron_tui.engine.rules.fixed import Fixed
from perceptron_tui.engine.rules.learner import Learner

CountWrong = Callable[[Learner], int]
"""How many of the training patterns a network gets wrong."""
NOT_TRIED = -1


class Anneal(Chance, Fixed):
    temperature: Real = setting(1, least=0)
    cooling: Real = setting("0.99", least=0, most=1)

    wrong_before: Real = quantity(PATTERN, "once", given=True)
    heat: Real = quantity(PATTERN, "once", given=True, kept=True)
    """The temperature now."""
    weight: Real = quantity(PATTERN, "once", given=True, names="weight")
    change: Real = quantity(PATTERN, "once", given=True)
    proposal: Real = quantity(NET, "once")
    wrong_after: Real = quantity(OUTPUT, "once")
    probability: Real = quantity(each="once")
    draw: Real = quantity(each="once", given=True)
    accepted: Real = quantity(each="once")
    standing: Real = quantity(each="once", kept=True)
    """How many patterns the weights get wrong, once they have been tried."""

    places: Sequence[tuple[int, int, int]]
    """Where each weight is: its layer, its neuron in that layer, and its index."""

    def move(self, turn: int, count_wrong: CountWrong) -> None:
        """One trial, which takes the place of presenting a pattern."""
        self.wrong_before = self.wrong_now(count_wrong)
        self.heat[0] = self.cooled()
        draw = self.any_share()
        self.weight = self.any_weight()
        self.change = self.any_change()

        k, j, i = self.places[self.weight]
        self.proposal = clip(self.layers[k].w[j, i] + self.change)
        self.wrong_after = self.wrong_with(k, j, i, count_wrong)

        if self.wrong_after <= self.wrong_before:
            self.accepted = 1
        elif self.heat[0] > 0:
            rise = self.wrong_after - self.wrong_before
            self.probability = exp(-rise / self.heat[0])
            self.draw = draw
            self.accepted = 1 if self.draw < self.probability else 0
        else:
            self.accepted = 0

        if self.accepted == 1:
            self.layers[k].w[j, i] = self.proposal
            self.standing[0] = self.wrong_after
        else:
            self.standing[0] = self.wrong_before

    # What the working only names

    @summary
    def any_weight(self) -> int:
        return int(self.chance(len(self.places)))

    @summary
    def any_change(self) -> Real:
        """From -rate to rate, in hundredths of it, and never 0."""
        hundredths = int(self.chance(200)) - 100
        if hundredths >= 0:
            hundredths += 1
        return self.rate * Fraction(hundredths, 100)

    @summary
    def cooled(self) -> float:
        """In doubles: an exact one would gain two digits at every step."""
        if self.wrong_before == 0:  # There is nothing left to look for.
            return 0.0
        if self.standing[0] == NOT_TRIED:
            return float(self.temperature)
        return float(self.heat[0] * self.cooling)

    @summary
    def wrong_now(self, count_wrong: CountWrong) -> Real:
        return count_wrong(self) if self.standing[0] == NOT_TRIED else self.standing[0]

    @summary
    def wrong_with(self, k: int, j: int, i: int, count_wrong: CountWrong) -> int:
        """With the proposal in place of one weight."""
        w = self.layers[k].w
        old = w[j, i]
        w[j, i] = self.proposal
        count = count_wrong(self)
        w[j, i] = old
        return count
