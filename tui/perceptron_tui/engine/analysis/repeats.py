"""Patterns that have the same inputs and different classes, which no rule can all get right."""

from collections import defaultdict

from perceptron_tui.engine.data.rows import hashes
from perceptron_tui.engine.data.samples import Sample
from perceptron_tui.engine.problem import Problem


def clashes(problem: Problem) -> list[list[int]]:
    """The numbers of each such set of training patterns, such as [[2, 7], [3, 4, 9]].

    Only classes clash. Two measurements of a quantity may well differ.
    """
    sample = problem.training
    if not problem.coding.graded:
        return []
    if "clashes" not in sample.derived:
        sample.derived["clashes"] = _find_clashes(sample)
    return list(sample.derived["clashes"])


def _find_clashes(sample: Sample) -> list[list[int]]:
    rows = sample.as_given().rows
    # Hashes take less memory than rows, and the few that clash are then compared in full.
    row_hashes = hashes(rows)
    first_class: dict[int, int] = {}
    suspects = set()
    for row_hash, its_class in zip(row_hashes, sample.classes, strict=True):
        if first_class.setdefault(row_hash, its_class) != its_class:
            suspects.add(row_hash)
    if not suspects:
        return []

    indices_by_row = defaultdict(list)
    for i, row_hash in enumerate(row_hashes):
        if row_hash in suspects:
            indices_by_row[rows[i]].append(i)
    found = []
    for indices in indices_by_row.values():
        classes = {sample.classes[i] for i in indices}
        if len(classes) > 1:
            found.append([sample.numbers[i] for i in indices])
    return found
