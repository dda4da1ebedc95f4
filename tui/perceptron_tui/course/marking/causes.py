"""Names the cause of a table's first slip, if the later slips bear it out."""

from collections import Counter
from dataclasses import replace
from itertools import takewhile

from perceptron_tui.course.marking.diagnosis import SLIPS, diagnose
from perceptron_tui.course.marking.following import Taken
from perceptron_tui.course.marking.hand import Hand
from perceptron_tui.course.marking.verdicts import Slip
from perceptron_tui.language.digits import Digits

DIAGNOSED_ROWS = 12
"""So many rows with slips are enough to tell a cause from a coincidence."""


def first_causes(slips: list[tuple[Slip, Taken]]) -> list[str]:
    """`slips` has the first of each row that has any. The later slips of the same kind vote.

    Say that causes A and B both give the first slip, and three later ones fit A, A and B, and
    nothing. A has two votes and B one, so it is A. If there are two or more that nothing explains,
    and they outnumber the best cause's votes, the first was a coincidence and no cause is named.
    """
    (first, first_row), *later = slips[:DIAGNOSED_ROWS]
    candidates = _causes(first, first_row, list(SLIPS))
    if not candidates:
        return []
    votes: Counter[str] = Counter()
    unexplained = 0
    for slip, row in later:
        if slip.column.kind != first.column.kind:
            continue
        fitting = _causes(slip, row, candidates)
        votes.update(fitting)
        # A slip that has some other known cause counts neither for the candidates nor against.
        if not fitting and not _causes(slip, row, list(SLIPS)):
            unexplained += 1
    most_votes = max(votes[cause] for cause in candidates)
    if unexplained > max(1, most_votes):
        return []
    return [cause for cause in candidates if votes[cause] == most_votes]


def _causes(slip: Slip, taken: Taken, among: list[str]) -> list[str]:
    """Those, `among` the known slips, that give the value that was written."""
    if slip.column not in taken.row:
        return []
    given = taken.row[slip.column]
    causes = []
    for hand in _possible_hands(slip, taken):
        causes += diagnose(hand, slip.column, given, taken.row, among)
    return list(dict.fromkeys(causes))


def _possible_hands(slip: Slip, taken: Taken) -> list[Hand]:
    """Under a smooth rule, the student may have come to the slip by way of rounded values."""
    unrounded = taken.hand
    if not unrounded.problem.rule.smooth:
        return [unrounded]
    step = taken.step
    earlier = takewhile(lambda cell: cell != slip.column.cell, step.values)
    right = {column.cell for column in taken.row if column not in taken.wrong}
    written = {cell: step.values[cell] for cell in earlier if cell in right}
    from_written_values = replace(unrounded.holding(w=step.before), written=written)
    rounding_every_value = replace(from_written_values, places=Digits(unrounded.problem).places)
    return [unrounded, from_written_values, rounding_every_value]
