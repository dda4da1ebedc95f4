"""What can be promised before training, in words: the most updates, and the largest rate."""

from collections.abc import Iterator
from decimal import ROUND_DOWN, Context

from perceptron_tui.engine.analysis.stability import StableRate
from perceptron_tui.engine.analysis.theorem import TightestBound, theorem_applies
from perceptron_tui.engine.problem import Problem
from perceptron_tui.language.words import Words
from perceptron_tui.render.blocks import Block, Heading, Paragraph

_DIGITS = 4


def bound_blocks(bound: TightestBound, problem: Problem, words: Words) -> Iterator[Block]:
    """`bound` is of the patterns as they were read, and `problem` is what would be trained."""
    yield Heading(words("guarantee.theorem_title"))
    yield Paragraph(words("guarantee.radius", radius=f"{bound.radius:.{_DIGITS}g}"))
    if bound.margin is None:
        yield Paragraph(words("guarantee.no_margin"))
        return
    yield Paragraph(words("guarantee.margin", margin=f"{bound.margin:.{_DIGITS}g}"))
    yield Paragraph(words("guarantee.bound", bound=bound.updates))
    if problem.scale != "none":
        yield Paragraph(words("guarantee.unscaled"))
    elif problem.rule.mistake_driven and not theorem_applies(problem):
        yield Paragraph(words("why.not_applicable"))


def rate_blocks(stable: StableRate, scaled_unasked: bool, words: Words) -> Iterator[Block]:
    # Rounded down, so that what is said of lower rates stays true.
    rate = Context(_DIGITS, ROUND_DOWN).create_decimal(f"{stable.rate:.12g}")
    yield Heading(words("guarantee.rate_title"))
    yield Paragraph(words(f"guarantee.{stable.kind}", rate=f"{float(rate):g}"))
    if scaled_unasked:
        yield Paragraph(words("guarantee.rate_unscaled"))
