"""Blocks that are plain text or mathematics, according to the format that they are set in.

A block is made from a function, `write`, which is called with plain formulas or with typeset ones.
It must use those that it is given.
"""

from collections.abc import Callable, Sequence

from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.render.blocks import Block, Either, Maths, Paragraph
from perceptron_tui.render.lines import Line
from perceptron_tui.render.working.formulas import Formulas
from perceptron_tui.render.working.matrix import matrix_lines
from perceptron_tui.render.working.typeset import typeset

_MOST_WEIGHTS_IN_SENTENCE = 5


def working(
    formulas: Formulas, write: Callable[[Formulas], Sequence[Line]], lead: str = ""
) -> Maths:
    """Lines of working, such as `lambda formulas: Working(formulas, step).whole()`."""
    return Maths(lambda: write(formulas), lambda: write(typeset(formulas)), lead)


def said(formulas: Formulas, write: Callable[[Formulas], str]) -> Paragraph:
    """A sentence with formulas in it. Its words must all come from the formulas it is given."""
    return Paragraph(write(formulas), typeset=lambda: write(typeset(formulas)))


def weights_block(
    formulas: Formulas, title: str, plain: Sequence[str], weights: Weights, more: int = 0
) -> Block:
    """The `plain` paragraphs; or as mathematics, the weights after a title."""

    def write() -> list[Line]:
        maths = typeset(formulas)
        if formulas.problem.shape.single and len(weights[0]) <= _MOST_WEIGHTS_IN_SENTENCE:
            [vector] = maths.weights(weights, more)
            return [[(maths.dialect.prose(f"{title} ") + vector, "")]]
        return [[(maths.dialect.prose(title), "")], *matrix_lines(maths, weights, more)]

    return Either([Paragraph(text) for text in plain], [Maths(lines=list, typeset=write)])
