"""Patterns that have the same inputs and different classes, which no rule can all get right."""

from collections import defaultdict
from itertools import compress

from perceptron_tui.engine.problem import Problem


def clashes(problem: Problem) -> list[list[int]]:
    """The numbers of each such set of training patterns. Quantities may well differ."""
    sample = problem.training
    if not problem.coding.graded:
        return []
    if "clashes" not in sample.derived:
        own = sample.as_given().rows
        # Hashes take less memory than rows, and the few that repeat are then compared in full.
        hashes = list(map(hash, own))
        first: dict[int, int] = {}
        torn = {
            h for h, k in zip(hashes, sample.classes, strict=True) if first.setdefault(h, k) != k
        }
        alike = defaultdict(list)
        for i in compress(range(len(own)), map(torn.__contains__, hashes)):
            alike[own[i]].append(i)
        sample.derived["clashes"] = [
            [sample.numbers[i] for i in same]
            for same in alike.values()
            if len({sample.classes[i] for i in same}) > 1
        ]
    return list(sample.derived["clashes"])
