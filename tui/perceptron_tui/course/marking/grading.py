"""Turns a table's right and wrong cells into marks, as an examiner would."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from perceptron_tui.course.marking import scheme
from perceptron_tui.course.marking.misconceptions import NO_UPDATE, Misconception
from perceptron_tui.course.marking.verdicts import Grade, Judged, Mark, Place
from perceptron_tui.engine.problem import Problem
from perceptron_tui.render.working.columns import AFTER, BEFORE, CHANGE, WORKED

LEAST_LOSS = Fraction(1, 100)
"""Of the total: the least that any loss costs, so that it shows in the score."""
_SEVERAL_CELLS = 3
"""It takes this many wrong cells to call a part baseless."""
TENTH = Fraction(1, 10)
"""Of the total: the most that a lone slip costs, and the least that a repeated one does."""
MOST_MISCONCEPTIONS = 3
OF_DIGITS = ("rounding", "float")
"""These touch every part a little, and cost a tenth."""

Marks = dict[str, Fraction]
MarkAgain = Callable[[Sequence[Misconception], int], Mark]
"""Marks the table again under some misconceptions, and gives up at so many slips."""


class _Held(NamedTuple):
    """A misconception that the student holds, and the wrong cells that it accounts for."""

    misconception: Misconception
    explains: list[Judged]


def grade(
    problem: Problem, mark: Mark, candidates: Sequence[Misconception], mark_again: MarkAgain
) -> Grade:
    """The table is judged under the misconceptions that it holds, which are then paid for.

    A student who forgets the bias has every net wrong. Marked as if there were no bias, the nets
    are all right, and the misconception then costs half of the marks for the net.
    """
    at_face_value = _grade(problem, mark, [])
    if not _may_hold_misconceptions(mark):
        return at_face_value
    held, under_them = _find_misconceptions(mark, candidates, mark_again)
    if not held:
        return at_face_value
    # Where the table is right, it is right, whatever the misconception would have given.
    right = {cell.place for cell in mark.cells} - _lost(mark)
    right_in_spite_of_them = _lost(under_them) & right
    under_them.cells = _forgiven(under_them.cells, right_in_spite_of_them)
    as_misled = _grade(problem, under_them, held)
    if right_in_spite_of_them:
        return _graded_as_slips(at_face_value, as_misled)
    return as_misled


def _may_hold_misconceptions(mark: Mark) -> bool:
    if not mark.slips or mark.by_epoch or _only_zeros(mark):
        return False
    # No misconception gives other inputs, or other starting weights.
    miscopied = [column for column in mark.miscopied.values() if column.kind != "target"]
    return len(miscopied) <= 1


def _graded_as_slips(at_face_value: Grade, as_misled: Grade) -> Grade:
    """For a misconception that was not held throughout. It costs no more than if it had been."""
    if at_face_value.baseless or as_misled.score is None:
        return at_face_value
    if (at_face_value.score or 0) >= as_misled.score:
        return at_face_value
    return replace(as_misled, misconceptions=(), explained=frozenset())


def _lost(mark: Mark) -> set[Place]:
    """The cells that lose marks, in the columns that the table has."""
    absent = set(mark.absent)
    return {cell.place for cell in mark.cells if _loses(cell) and cell.column not in absent}


def _loses(cell: Judged) -> bool:
    return cell.verdict == "wrong" or (cell.verdict == "blank" and cell.due)


def _forgiven(cells: Iterable[Judged], places: set[Place]) -> list[Judged]:
    return [cell._replace(verdict="right") if cell.place in places else cell for cell in cells]


def _find_misconceptions(
    mark: Mark, candidates: Sequence[Misconception], mark_again: MarkAgain
) -> tuple[list[_Held], Mark]:
    """One at a time, whichever leaves the fewest cells wrong; and the marking under them all."""
    held: list[_Held] = []
    while mark.slips and len(held) < MOST_MISCONCEPTIONS:
        known = [found.misconception for found in held]
        trials = []
        for candidate in candidates:
            is_known = any(candidate.name == other.name for other in known)
            if is_known or not _may_explain(candidate, mark):
                continue
            trial = mark_again([*known, candidate], len(mark.slips) + 1)
            if explains := _explained(mark, trial):
                trials.append((trial, _Held(candidate, explains)))
                if not _lost(trial):
                    break
        if not trials:
            break
        mark, best = min(trials, key=lambda pair: len(_lost(pair[0])))
        held.append(best)
    return held, mark


def _may_explain(candidate: Misconception, mark: Mark) -> bool:
    """Not if the table shows what it changes, and has that right."""
    changes = candidate.changes
    shown = {column.kind for column in mark.checked}
    if changes is None or not changes & shown:
        return True
    lost = {column.kind for _, column in _lost(mark)}
    if lost & {"before", "moved"}:
        lost.add("after")  # They are other ways to write a new weight.
    return bool(changes & lost)


def _explained(mark: Mark, trial: Mark) -> list[Judged]:
    """The cells that a trial puts right, unless they are too few to be more than chance."""
    before = _lost(mark)
    after = _lost(trial)
    if trial.rows < mark.rows or len(after) >= len(before):
        return []
    put_right = before - after
    explained = [cell for cell in mark.cells if cell.place in put_right]
    kinds = {cell.column.kind for cell in explained}
    remaining = [column for _, column in after if column.kind in kinds]
    few_remain = len(remaining) <= max(1, len(explained) // 4) and len(remaining) < len(explained)
    return explained if few_remain else []


def _grade(problem: Problem, mark: Mark, held: list[_Held]) -> Grade:
    worth = scheme.worth(problem)
    earned = _earned(worth, mark, mark.cells)
    _limit_lone_slip(worth, earned, mark)
    for found in held:
        _pay_for(found, worth, earned)
    doubt = _doubt(problem, mark, worth)
    baseless = _baseless(mark)
    if baseless:
        # Following through from guesses earns nothing. If much does follow, it may be real work.
        much_follows = 2 * sum(earned.values()) >= sum(worth.values())
        if much_follows and not (doubt or _only_zeros(mark)):
            doubt = "baseless"
        sound = _earned(worth, mark, _up_to_the_first_slip(mark.cells))
        earned = {part: min(earned[part], sound[part]) for part in worth}
    # One cell may be a slip, whatever else would explain it.
    certain = (NO_UPDATE.name, *OF_DIGITS)
    repeated = [
        found for found in held if len(found.explains) > 1 or found.misconception.name in certain
    ]
    return Grade(
        worth,
        earned,
        doubt,
        misconceptions=tuple(found.misconception.name for found in repeated),
        explained=frozenset(cell.place for found in repeated for cell in found.explains),
        remaining=frozenset(_lost(mark)),
        baseless=baseless,
    )


def _earned(worth: Marks, mark: Mark, cells: list[Judged]) -> Marks:
    earned = {}
    for part, marks in worth.items():
        of_part = [cell for cell in cells if scheme.part_of(cell.column) == part]
        share = _weights_share(mark, of_part) if part == "weights" else _share(mark, of_part)
        least_loss = (TENTH if _repeats_a_slip(of_part) else LEAST_LOSS) * sum(worth.values())
        loss = max(marks * (1 - share), least_loss) if share < 1 else Fraction(0)
        earned[part] = marks - min(loss, marks)
    return earned


def _repeats_a_slip(cells: list[Judged]) -> bool:
    """Is one column wrong in several steps? That may be a misconception that we do not know."""
    wrong = [cell.column for cell in cells if cell.verdict == "wrong"]
    return len(set(wrong)) < len(wrong)


def _right_share(cells: list[Judged]) -> Fraction:
    """A cell that is due earns if it is right. One that is not due loses as much if it is wrong."""
    due = sum(cell.due for cell in cells)
    gained = sum(cell.due and cell.verdict == "right" for cell in cells)
    lost = sum(not cell.due and cell.verdict == "wrong" for cell in cells)
    return Fraction(gained - lost, due or 1)


def _share(mark: Mark, cells: list[Judged]) -> Fraction:
    """Of a part's marks. Every step counts the same."""
    steps = len({cell.step for cell in cells})
    return _right_share(cells) * Fraction(steps, max(1, steps + mark.steps_left))


def _weights_share(mark: Mark, cells: list[Judged]) -> Fraction:
    """They are earned on the steps where a change is due."""
    updates = len({cell.step for cell in cells if cell.due})
    if updates and not (mark.changing or mark.has_matrix):
        return Fraction(0)
    if updates or mark.updates_left:
        return _right_share(cells) * Fraction(updates, updates + mark.updates_left)
    # None is due. That can come of one slip, but several would be a way of dodging the work.
    if len(mark.slips) > 1 and mark.total_updates:
        return Fraction(0)
    return _share(mark, [cell._replace(due=True) for cell in cells])


def _limit_lone_slip(worth: Marks, earned: Marks, mark: Mark) -> None:
    """One wrong cell costs no more than a tenth. Nor does one update that has a known cause."""
    wrong = [cell for cell in mark.cells if cell.verdict == "wrong"]
    one_update = len(mark.slips) == 1 and mark.slips[0].causes
    if len(wrong) == 1 or one_update:
        without = _earned(worth, mark, _forgiven(mark.cells, {cell.place for cell in wrong}))
        for part in earned:
            earned[part] = max(earned[part], without[part] - TENTH * sum(worth.values()))


def _pay_for(held: _Held, worth: Marks, earned: Marks) -> None:
    """Half of the part that a misconception touches. Weights that never change earn nothing."""
    worked = [cell for cell in held.explains if cell.column.group >= WORKED] or held.explains
    part = scheme.part_of(worked[0].column)
    if held.misconception is NO_UPDATE:
        part = "weights"
        share = Fraction(1)
    elif len(held.explains) == 1 or held.misconception.name in OF_DIGITS:
        share = Fraction(0)
    else:
        share = Fraction(1, 2)
    owed = min(share * worth.get(part, 0), earned.get(part, Fraction(0)))
    if share < 1:
        owed = max(owed, TENTH * sum(worth.values()))
    # What that part cannot pay of a tenth comes from the others.
    for payer in sorted(earned, key=lambda other: (other != part, -earned[other])):
        paid = min(owed, earned[payer])
        earned[payer] -= paid
        owed -= paid


def _doubt(problem: Problem, mark: Mark, worth: Marks) -> str:
    """Why a person must look at the table. Empty if nobody need."""
    if not (mark.rows or mark.has_matrix):
        return "empty"
    if mark.illegible:
        return "illegible"
    lacking = {scheme.part_of(column) for column in mark.absent} & worth.keys()
    if mark.unread and lacking:
        return "unread"
    if mark.stray_numbers and "weights" in lacking:
        return "matrix"
    return "givens" if len(mark.miscopied) > 1 or _invents_weights(mark) else ""


def _invents_weights(mark: Mark) -> bool:
    """Does it go on from weights that neither the sheet nor its own working gives?

    They show as several wrong new weights: in its only update, or in its first row, if the net
    there is wrong too or no starting weights are written.
    """
    wrong = [cell for cell in mark.cells if cell.verdict == "wrong"]
    if not wrong or mark.rows < 2 or mark.has_matrix or _baseless(mark):
        return False
    new = [cell for cell in wrong if cell.column.group in (CHANGE, AFTER)]
    in_first_row = [cell for cell in new if cell.step == 1]
    if len(in_first_row) > 1 and scheme.part_of(wrong[0].column) == "net":
        return True
    shows_start = any(column.group == BEFORE for column in mark.checked)
    if sum(not cell.due for cell in in_first_row) > 1 and not shows_start:
        return True
    explained = len(mark.slips) == 1 and mark.slips[0].causes
    if len(mark.changing) != 1 or explained:
        return False
    return sum(cell.step == mark.changing[0] for cell in new) > 1


def _baseless(mark: Mark) -> str:
    """A part that the rest is worked from, if over a third of it is wrong, and three cells; or
    the net, if it is 0 throughout, which takes no working."""
    if _only_zeros(mark):
        return "net"
    worked = [
        cell for cell in mark.cells if cell.column.group == WORKED and cell.verdict != "blank"
    ]
    parts = {scheme.part_of(cell.column) for cell in worked}
    first = next((part for part in ("net", "output") if part in parts), "")
    bases = {
        "weights": [cell for cell in mark.cells if cell.column.storing],
        first: [cell for cell in worked if scheme.part_of(cell.column) == first],
    }
    for part, cells in bases.items():
        wrong = sum(cell.verdict == "wrong" for cell in cells)
        if wrong >= _SEVERAL_CELLS and wrong > len(cells) / 3:
            return part
    return ""


def _only_zeros(mark: Mark) -> bool:
    return mark.nets == {0} and mark.rows > 1 and bool(mark.slips)


def _up_to_the_first_slip(cells: list[Judged]) -> list[Judged]:
    """With nothing earned from the first wrong cell on, nor by the rest of its step's part."""
    first = next(cell for cell in cells if cell.verdict == "wrong")

    def is_of_same_part(cell: Judged) -> bool:
        same_step = cell.step == first.step
        return same_step and scheme.part_of(cell.column) == scheme.part_of(first.column)

    cut = next(n for n, cell in enumerate(cells) if is_of_same_part(cell))
    return [*cells[:cut], *(cell._replace(verdict="wrong") for cell in cells[cut:])]
