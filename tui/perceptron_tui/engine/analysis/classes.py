"""How well each class is told from all the others."""

from collections import Counter
from typing import NamedTuple


class ClassScore(NamedTuple):
    """One class's counts and shares. A share that would be 0/0 is `None`."""

    which: int
    """The class's index."""
    patterns: int
    """How many patterns are of this class."""
    answered: int
    """How many patterns, of any class, were given this one."""
    right: int
    precision: float | None
    """right / answered"""
    recall: float | None
    """right / patterns"""
    accuracy: float | None
    """The share of all patterns that were rightly given this class, or rightly not given it."""
    f1: float | None
    """The harmonic mean of precision and recall."""


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def class_scores(confusion: Counter[tuple[int, int]], classes: int) -> list[ClassScore]:
    """An undecided answer counts against its pattern's recall, and in no class's precision."""
    total = confusion.total()
    scores = []
    for k in range(classes):
        patterns = sum(n for (true, _), n in confusion.items() if true == k)
        answered = sum(n for (_, given), n in confusion.items() if given == k)
        right = confusion[k, k]
        missed = patterns - right
        false_alarms = answered - right
        precision = _share(right, answered)
        recall = _share(right, patterns)
        accuracy = _share(total - missed - false_alarms, total)
        f1 = _share(2 * right, patterns + answered)
        scores.append(ClassScore(k, patterns, answered, right, precision, recall, accuracy, f1))
    return scores
