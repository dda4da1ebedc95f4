"""Weights set as mathematics: one neuron's as a vector, and a layer's as a matrix."""

from collections.abc import Iterator
from itertools import pairwise

from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.render import maths
from perceptron_tui.render.lines import Line
from perceptron_tui.render.maths import Matrix, Node, tree_of
from perceptron_tui.render.maths_markup import MOST_ROWS
from perceptron_tui.render.working.formulas import Formulas

_MOST_NAMED = 10
"""With more weights than this, a column is headed by the weight's number and not its name."""
_COLUMN_GAP = 1.3
_NAMES_WIDTH = 4
"""Of the first column, which has the neurons' names."""


def matrix_lines(formulas: Formulas, weights: Weights, more: int = 0) -> list[Line]:
    """The weights, with `more` decimals than usual."""
    shape = formulas.problem.shape
    if shape.single:
        [vector] = formulas.weights(weights, more, equals=maths.ALIGN + "= ")
        return [[(vector, "")]]
    lines: list[Line] = []
    for first, end in pairwise(shape.layers):
        for start in range(first, end, MOST_ROWS):
            neurons = range(start, min(end, start + MOST_ROWS))
            for matrix in _matrices(formulas, weights, neurons, more):
                lines.append([(maths.ALIGN + maths.as_text(matrix), "")])
    return lines


def _matrices(formulas: Formulas, weights: Weights, neurons: range, more: int) -> Iterator[Matrix]:
    """A row for each neuron, in as many pieces as it takes to fit across the page."""
    write = formulas.weight_writer(weights, more)
    places = formulas.places(len(weights[neurons[0]]))
    named = len(places) <= _MOST_NAMED
    corner = maths.Group("") if named else tree_of(formulas.words.term("w"))
    names = [corner, *(maths.symbol(formulas.problem.shape.neurons[j]) for j in neurons)]
    pieces: list[list[list[Node]]] = []
    left = 0.0
    for i in places:
        heading = formulas.weight(i) if named else str(i)
        column = [tree_of(heading), *(tree_of(write(weights[j][i])) for j in neurons)]
        width = max(map(maths.width, column)) + _COLUMN_GAP
        if width > left:
            pieces.append([names])
            left = maths.PAGE_WIDTH - _NAMES_WIDTH
        pieces[-1].append(column)
        left -= width
    for columns in pieces:
        yield Matrix(tuple(zip(*columns, strict=True)))
