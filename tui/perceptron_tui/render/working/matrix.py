"""Weights set as mathematics: one neuron's as a vector, and a layer's as a matrix."""

from collections.abc import Iterator
from itertools import pairwise

from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.render import maths
from perceptron_tui.render.lines import Line
from perceptron_tui.render.working.formulas import Formulas

_MOST_ROWS = 36


def matrix_lines(formulas: Formulas, weights: Weights, more: int = 0) -> list[Line]:
    shape = formulas.problem.shape
    if shape.single:
        return [[(formulas.weights(weights, more)[0].replace(" = ", f"{maths.ALIGN}= ", 1), "")]]
    return [
        [(maths.ALIGN + array, "")]
        for first, end in pairwise(shape.layers)
        for start in range(first, end, _MOST_ROWS)
        for array in _arrays(formulas, weights, range(start, min(end, start + _MOST_ROWS)), more)
    ]


def _arrays(formulas: Formulas, weights: Weights, neurons: range, more: int) -> Iterator[str]:
    """A row for each neuron, in as many pieces as it takes to fit across the page."""
    write, places = formulas.weight_writer(weights, more), formulas.places(len(weights[neurons[0]]))
    named = len(places) <= 10
    names = [formulas.dialect.symbol(formulas.problem.shape.neurons[j]) for j in neurons]
    side = ["{}" if named else formulas.words.term("w"), *names]
    pieces, left = list[list[list[str]]](), 0.0
    for i in places:
        column = [formulas.weight(i) if named else str(i), *(write(weights[j][i]) for j in neurons)]
        size = max(map(maths.width, set(column))) + 1.3
        if size > left:
            pieces.append([side])
            left = maths.PAGE - 4
        pieces[-1].append(column)
        left -= size
    for piece in pieces:
        head, *rows = map(" & ".join, zip(*piece, strict=True))
        body = " \\\\\n".join(rows)
        layout = "r|" + "r" * (len(piece) - 1)
        yield f"\\begin{{array}}{{{layout}}}\n{head} \\\\\n\\hline\n{body}\n\\end{{array}}"
