"""Random draws for the rules that need them. One seed always gives the same ones."""

from perceptron_tui.engine.declarations import quantity, summary
from perceptron_tui.engine.functions import Real
from perceptron_tui.engine.rng import next_state


class Chance:
    random_state: Real = quantity(each="once", kept=True, silent=True)
    """It is kept with the weights, so a step that is taken again draws the same."""

    def chance(self, count: int) -> Real:
        """A whole number from 0 to `count` - 1."""
        state = next_state(self.random_state[0])
        self.random_state[0] = state
        return state * count // 2**31

    @summary
    def any_share(self) -> Real:
        """From 0 up to 1, with four decimals."""
        return self.chance(10_000) / 10_000
