"""A Hopfield network's memories as pictures, for its view and for the page that edits a probe."""

from collections.abc import Sequence
from math import isqrt

from perceptron_tui.engine.learners.memories import noisy, stored
from perceptron_tui.engine.problem import Problem
from perceptron_tui.language.words import Words


def _bits(state: Sequence[int], value: int) -> int:
    return sum(1 << j for j, own in enumerate(state) if own == value)


class Gallery:
    def __init__(self, problem: Problem) -> None:
        scenario, self.low = problem.scenario, problem.coding.low
        self._labels, self.memories = scenario.patterns.labels, stored(problem, self.low)
        self._seed = scenario.seed
        self._ones = [_bits(memory, 1) for memory in self.memories]
        self.cells = cells = scenario.patterns.width
        square = cells >= 9 and isqrt(cells) ** 2 == cells
        self.columns = scenario.grid[0] if scenario.grid else isqrt(cells) if square else cells

    def name(self, index: int, words: Words) -> str:
        label = self._labels[index]
        return str(index + 1) + ("" if label is None else f" ({words.label(label)})")

    def nearest(self, state: Sequence[int]) -> tuple[int, list[int]]:
        """Which memory, and the cells in which the state differs from it."""
        high, low = _bits(state, 1), _bits(state, self.low)
        alike = [(ones & high | ~ones & low).bit_count() for ones in self._ones]
        index = alike.index(max(alike))
        return index, [j for j, own in enumerate(self.memories[index]) if own != state[j]]

    def noisier(self, state: Sequence[int], draw: int) -> list[int]:
        """With other cells flipped for each `draw`."""
        return noisy(state, self.low, self._seed + draw)

    def shares(self, state: Sequence[int]) -> list[float]:
        """As `Pixels` has them. A cell that is not known is pale."""
        return [1.0 if own == 1 else 0.0 if own == self.low else 0.2 for own in state]
