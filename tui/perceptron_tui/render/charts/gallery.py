"""A Hopfield network's memories as pictures, for its view and for the page that edits a probe."""

from collections.abc import Sequence
from math import ceil, isqrt

from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.settings.records.memories import noisy, stored
from perceptron_tui.language.words import Words
from perceptron_tui.render.lines import Line, Span

PALE = 0.2
"""The shade of a cell that is not known, or of a memory that is not stored yet."""
DOTS_ACROSS, DOTS_DOWN = 2, 4
_NO_DOTS = 0x2800
_DOT_BITS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))
"""Unicode's braille characters have a bit for each of their dots."""
_DENSITIES = " .:*#"


def _bits(state: Sequence[int], value: int) -> int:
    """A whole number with a bit set for each cell that has this value. Those compare quickly."""
    return sum(1 << j for j, cell in enumerate(state) if cell == value)


def _cell_sign(share: float, words: Words) -> Span:
    """For a cell that is on, off, or in between."""
    if share == 1:
        return words.signs("█"), "class1"
    return "?" if 0 < share < 1 else words.signs("░"), "shade"


def cell_rows(
    shares: Sequence[float], columns: int, chosen: int | None, words: Words, scale: int = 1
) -> list[Line]:
    """A picture, a line to each row. If a cell is `chosen` it is in brackets, and the cells are
    set apart to make room for them."""
    lines = []
    for row in range(ceil(len(shares) / columns)):
        line: Line = []
        closing = ""
        for cell in range(row * columns, min(len(shares), (row + 1) * columns)):
            sign, role = _cell_sign(shares[cell], words)
            if chosen is not None:
                line.append(("[" if cell == chosen else closing or " ", "bold"))
            line.append((sign * 2 * scale, role))
            closing = "]" if cell == chosen else ""
        lines.append(line if chosen is None else [*line, (closing or " ", "bold")])
    return lines


def _dotted(block: list[list[bool]], ascii: bool) -> str:
    """One character for a block of pixels: each as a dot, or in ASCII how many are on."""
    if ascii:
        on = sum(map(sum, block))
        return _DENSITIES[round(on * (len(_DENSITIES) - 1) / (DOTS_ACROSS * DOTS_DOWN))]
    code = _NO_DOTS
    for y, row in enumerate(block):
        code += sum(_DOT_BITS[y][x] for x, is_on in enumerate(row) if is_on)
    return chr(code)


def dot_rows(shares: Sequence[float], columns: int, ascii: bool) -> list[str]:
    """A picture at eight pixels to a character, for one that would not fit otherwise."""
    is_on = [share == 1 for share in shares]
    rows = [is_on[first : first + columns] for first in range(0, len(is_on), columns)]
    lines = []
    for top in range(0, len(rows), DOTS_DOWN):
        band = rows[top : top + DOTS_DOWN]
        lefts = range(0, columns, DOTS_ACROSS)
        blocks = [[row[left : left + DOTS_ACROSS] for row in band] for left in lefts]
        lines.append("".join(_dotted(block, ascii) for block in blocks))
    return lines


class Gallery:
    def __init__(self, problem: Problem) -> None:
        scenario = problem.scenario
        self.low = problem.coding.low
        self.memories = stored(scenario.patterns, self.low).tolist()
        self.cells = scenario.patterns.width
        self._labels = scenario.patterns.labels
        self._seed = scenario.seed
        self._ones = [_bits(memory, 1) for memory in self.memories]
        side = isqrt(self.cells)
        if scenario.grid:
            self.columns = scenario.grid[0]
        elif side >= 3 and side * side == self.cells:
            self.columns = side
        else:
            self.columns = self.cells

    def name(self, index: int, words: Words) -> str:
        label = self._labels[index]
        return str(index + 1) + ("" if label is None else f" ({words.label(label)})")

    def nearest(self, state: Sequence[int]) -> tuple[int, list[int]]:
        """Which memory, and the cells in which the state differs from it."""
        high = _bits(state, 1)
        low = _bits(state, self.low)
        cells_alike = [((ones & high) | (~ones & low)).bit_count() for ones in self._ones]
        index = cells_alike.index(max(cells_alike))
        return index, [j for j, cell in enumerate(self.memories[index]) if cell != state[j]]

    def noisier(self, state: Sequence[int], draw: int) -> list[int]:
        """With another tenth of its cells flipped for each `draw`."""
        return noisy(state, self.low, self._seed + draw)

    def shares(self, state: Sequence[int]) -> list[float]:
        """As `Pixels` has them."""
        shades = {1: 1.0, self.low: 0.0}
        return [shades.get(cell, PALE) for cell in state]
