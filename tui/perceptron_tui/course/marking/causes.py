"""Names the cause of a table's first slip, if the later slips bear it out."""

from dataclasses import replace
from itertools import takewhile

from perceptron_tui.course.marking.diagnosis import SLIPS, diagnose
from perceptron_tui.course.marking.following import Taken
from perceptron_tui.course.marking.verdicts import Slip
from perceptron_tui.language.digits import Digits

DIAGNOSED_ROWS = 12
"""So many rows with slips are enough to tell a cause from a coincidence."""


def first_causes(slips: list[tuple[Slip, Taken]]) -> list[str]:
    """`slips` has the first of each row that has any. Of several causes, it gives those that best
    fit the later slips of the same kind. If those mostly fit none, the first was a coincidence."""
    (first, row), *later = slips[:DIAGNOSED_ROWS]
    causes = _causes(first, row, list(SLIPS))
    if not causes:
        return []
    alike = [
        _causes(slip, row, causes) or _causes(slip, row, list(SLIPS))
        for slip, row in later
        if slip.column.kind == first.column.kind
    ]
    fits = {cause: sum(cause in found for found in alike) for cause in causes}
    best = max(fits.values())
    if alike.count([]) > max(1, best):
        return []
    return [cause for cause in causes if fits[cause] == best]


def _causes(slip: Slip, taken: Taken, among: list[str]) -> list[str]:
    """Those, `among` the known slips, that give the value that was written."""
    if slip.column not in taken.row:
        return []
    hand = taken.hand
    step = taken.step
    hands = [hand]
    if hand.problem.rule.smooth:  # The student may have gone on from rounded values.
        earlier = takewhile(lambda cell: cell != slip.column.cell, step.values)
        right = {column.cell for column in taken.row if column not in taken.wrong}
        written = {cell: step.values[cell] for cell in earlier if cell in right}
        hands.append(replace(hand.holding(w=step.before), written=written))
        hands.append(replace(hands[-1], places=Digits(hand.problem).places))
    given = taken.row[slip.column]
    causes = []
    for possible_hand in hands:
        causes += diagnose(possible_hand, slip.column, given, taken.row, among)
    return list(dict.fromkeys(causes))
