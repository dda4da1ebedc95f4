"""Patterns that have the same inputs and different classes, which no rule can all get right."""

from collections import defaultdict

from perceptron_tui.engine.problem import Problem


def clashes(problem: Problem) -> list[list[int]]:
    """The numbers of each such set of training patterns. Quantities may well differ."""
    sample, rows = problem.training, problem.scenario.patterns.rows
    if not problem.coding.graded:
        return []
    if "clashes" not in sample.derived:
        first: dict[tuple[int, ...], int] = {}
        pairs = zip(sample.numbers, sample.classes, strict=True)
        torn = {rows[n - 1] for n, k in pairs if first.setdefault(rows[n - 1], k) != k}
        sets = defaultdict(list)
        for number in sample.numbers if torn else ():
            if rows[number - 1] in torn:
                sets[rows[number - 1]].append(number)
        sample.derived["clashes"] = list(sets.values())
    return list(sample.derived["clashes"])
