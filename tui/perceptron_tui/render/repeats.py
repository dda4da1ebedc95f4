"""Says which patterns are repeated with another target."""

from perceptron_tui.engine.analysis.repeats import clashes
from perceptron_tui.engine.problem import Problem
from perceptron_tui.language.words import Words

_NAMED = 4


def repeats_text(problem: Problem, words: Words) -> str:
    """Empty if there are none."""
    sets = clashes(problem)
    named = [words("repeats.set", others=own[:-1], last=own[-1]) for own in sets[:_NAMED]]
    named += [words("repeats.more", count=len(sets) - _NAMED)] * (len(sets) > _NAMED)
    return words("repeats.said", count=len(sets), sets="; ".join(named)) if sets else ""
