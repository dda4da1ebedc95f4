"""Weighs each column as a row's code, an input or a target. Every guess can be overruled."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from perceptron_tui.files.datasets import headings
from perceptron_tui.files.datasets.profiles import Profile, truth_table_inputs, whole_values
from perceptron_tui.files.datasets.spec import DataSpec
from perceptron_tui.files.datasets.table import Table, fault_at

# The evidence that a column is the target, in points.
NAMED, HINTED = 20, 10
LAST, FIRST = 3, 1.5
FEW_VALUES, VERY_FEW, ONLY_WORDS, LEADING_WORDS = 2, 1, 1.75, 2.5
ONE_OF_A_KIND = 5.1
"""Last columns of which each row marks one. It beats numbers at the other end, but not words."""
ABOUT_AS_LIKELY = 1.5

Targets = tuple[int, ...]


@dataclass
class Roles:
    inputs: list[int]
    targets: list[int]
    left_out: dict[int, str]
    """Each with the reason, which is a message of the catalogs' `reading` table."""
    rivals: list[Targets] = field(default_factory=list)
    """Other targets that are about as likely."""
    tied: bool = False
    """Whether there is too little between them to choose."""


class Scales:
    """The evidence about one table's columns."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.of = [Profile(table, column) for column in range(len(table.columns))]

    def roles(self, spec: DataSpec, keep_bias: bool) -> Roles:
        table = self.table
        labelled = [name.casefold() for name in spec.target] != ["none"]
        targets = [table.find(name) for name in spec.target if labelled]
        kept = [table.find(name) for name in spec.keep]
        ignored = [name for name in spec.ignore if not table.is_unfilled(name)]
        left = {table.find(name): "ignored" for name in ignored}
        free = [c for c in range(len(self.of)) if c not in left]
        declared = range(len(self.of) - (table.outputs or 0), len(self.of))
        if labelled and not targets:
            targets = [c for c in declared if c in free]
        if table.picture:
            left |= {c: "names" for c in declared if c in free and c not in targets}
        else:
            left |= self.codes(free, {*kept, *targets}, labelled and not targets)
        free = [c for c in free if c not in left]
        roles = Roles([], targets, left)
        if labelled and not targets and table.outputs is None:
            self._choose_target(free, roles)
            self._weigh_truth_table(free, roles)
            self._refuse_blank_target(spec, roles)
        inputs = [c for c in free if c not in roles.targets]
        for c in (c for c in inputs if c not in kept and not self.of[c].numeric):
            if self._names_rows(c):
                left[c] = "names"
            elif self.of[c].wordy and len(self.of[c].values) == 1:
                left[c] = "one_word"
        if not (keep_bias or table.picture):
            left |= {c: "constant" for c in self.bias(inputs) if c not in kept}
        roles.inputs = [c for c in inputs if c not in left]
        return roles

    # Codes and names of rows. In a sorted file they would give the class away.

    def codes(
        self, free: Sequence[int], spared: Collection[int] = (), may_be_class: bool = False
    ) -> dict[int, str]:
        found: dict[int, str] = {}
        for column in (c for c in free if c not in spared):
            own = self.of[column]
            if headings.says_remark(own.name) and not own.numeric:
                found[column] = "remarks"
            elif len(free) - len(found) < 3:
                continue
            elif own.numeric:
                found |= {column: "index"} if self._numbers_rows(column, free) else {}
            elif self._names_rows(column) and not (may_be_class and self._one_each(column, free)):
                found[column] = "names"
        return found

    def _numbers_rows(self, column: int, free: Sequence[int]) -> bool:
        own = self.of[column]
        if headings.says_code(own.name) or (self.table.header and not own.name):
            return bool(own.whole) and own.distinct
        if headings.hints_code(own.name):
            return own.counts_rows or own.rises
        if column != free[0] or re.fullmatch(r"[xe]\d*", headings.folded(own.name)):
            return False
        others = [self.of[c] for c in free[1:]]
        if own.counts_rows:
            return own.count >= 8 or all(other.logical for other in others)
        # A serial number is long, dwarfs the measurements, and is not rounded as a price is.
        return (
            not own.name
            and own.size >= max(6, 3 + max(other.size for other in others))
            and own.count >= 8
            and own.unrounded
        )

    def _names_rows(self, column: int) -> bool:
        own = self.of[column]
        if not own.distinct or headings.says_target(own.name):
            return False
        lettered = 10 * sum(cell[0].isalpha() for cell in own.tally) >= 9 * len(own.tally)
        said = headings.says_code(own.name) or (lettered and headings.hints_code(own.name))
        return said or (lettered and len(own.tally) > 3)

    def _one_each(self, column: int, free: Sequence[int]) -> bool:
        """Are these names the classes, with a pattern or so for each, as letters have?"""
        own = self.of[column]
        others = [self.of[c] for c in free if c != column]
        if not own.values or column not in (free[0], free[-1]):
            return False
        if len(others) >= max(9, own.count / 2) and all(other.logical for other in others):
            return not any(headings.says_target(other.name) for other in others)
        if headings.says_code(own.name) or headings.hints_code(own.name):
            return False
        # Otherwise only where the class usually stands, and for want of anything better.
        better = any(
            headings.says_target(other.name) or 1 < len(other.values) <= own.count / 2
            for other in others
        )
        pixels = all(other.logical for other in others)
        return column == free[-1] and own.count <= 12 and (pixels or not better)

    def bias(self, inputs: Sequence[int]) -> list[int]:
        """A column of all 1 or all -1: the constant input that the neuron already has."""
        for column in inputs if len(inputs) > 1 else ():
            own = self.of[column]
            edge = column in (inputs[0], inputs[-1]) and own.count > 3
            likely = headings.says_bias(own.name) or (edge and not headings.says_input(own.name))
            if likely and own.codes in ({1}, {-1}) and len(own.tally) == 1:
                return [column]
        return []

    # The target

    def targets(self, free: Sequence[int]) -> list[int]:
        """The class column, or a column per class. Empty if nothing looks like one."""
        roles = Roles([], [], {})
        self._choose_target(free, roles)
        return roles.targets

    def _choose_target(self, free: Sequence[int], roles: Roles) -> None:
        if len(free) < 2:
            return
        points = self._candidates(free)
        best, *rest = sorted(points, key=lambda own: (points[own], own), reverse=True)
        chosen, first, last = self.of[best[0]], self.of[free[0]], self.of[free[-1]]
        if best == (free[-1],) and not chosen.values and headings.says_input(chosen.name):
            return
        roles.targets = list(best)
        if points[best] >= HINTED:
            return
        for other in rest:
            own, lead = self.of[other[0]], points[best] - points[other]
            plausible = not (self._twins(other[0], free) or headings.says_input(own.name))
            paired = other == (free[0],) and own.logical and self.of[free[1]].logical
            if plausible and not paired and self._rivals(other[0], best[0], lead, free, roles):
                roles.rivals.append(other)
        ends = {best, *roles.rivals[:1]} == {(free[0],), (free[-1],)}
        roles.tied = ends and 1 < len(first.codes or ()) <= 3 and len(last.codes or ()) > 5

    def _weigh_truth_table(self, free: Sequence[int], roles: Roles) -> None:
        """Once the first columns have listed every case, the rest are most likely outputs."""
        inputs = truth_table_inputs([self.of[c].cells for c in free]) if free else 0
        rest = tuple(free[inputs:])
        if not (inputs and 1 < len(rest) <= 2**inputs and roles.targets == [rest[-1]]):
            return
        for own in (self.of[c] for c in rest):
            if not own.logical or len(own.values) < 2 or re.match(r"[xX]_?\d", own.name):
                return
        if self._named(rest[-1], free):
            roles.rivals = [rest]
        else:
            roles.targets, roles.rivals = list(rest), [rest[-1:]]

    def _refuse_blank_target(self, spec: DataSpec, roles: Roles) -> None:
        """The last input is no stand-in for it. But beside d, a blank y is for the answers."""
        chosen = self.of[roles.targets[-1]] if roles.targets else None
        for number, name in self.table.unfilled.items():
            if {str(number), name.casefold()} & set(map(str.casefold, spec.ignore)):
                continue
            said = headings.says_target(name)
            if not (said or headings.hints_target(name)):
                continue
            if chosen and (headings.says_target(chosen.name) or len(roles.targets) > 1):
                continue
            hinted = chosen and headings.hints_target(chosen.name) and not self._coordinate(chosen)
            if not (chosen and hinted and (chosen.logical or not said)):
                raise fault_at(self.table.lines[0], "empty_column", column=name)

    def _coordinate(self, own: Profile) -> bool:
        return headings.folded(own.name) == "y" and "x" in map(headings.folded, self.table.header)

    def _rivals(
        self, column: int, best: int, lead: float, free: Sequence[int], roles: Roles
    ) -> bool:
        """Is this column about as likely as the best, which is `lead` points ahead?"""
        own, chosen, last = self.of[column], self.of[best], column == free[-1]
        if own.values and (last or len(own.values) <= 12):
            # A lone column of words could be the class, or an input, whichever is chosen.
            words = [c for c in free if not self.of[c].numeric]
            either = words in ([column], [best]) and {column, best} == {free[0], free[-1]}
            return lead < ABOUT_AS_LIKELY or (either and words == [free[0]] and len(own.values) > 1)
        # A quantity to fit stands last, or first if the rows' names have taken that end.
        if not last:
            return column == free[0] and roles.left_out.get(free[-1] + 1) == "names"
        # Under a name that does not say "class", words are as often an input, such as sex.
        sure = chosen.in_blocks and chosen.numeric
        sure = sure or (not chosen.name and (chosen.logical or not chosen.numeric))
        return best != free[0] or not sure

    def _candidates(self, free: Sequence[int]) -> dict[Targets, float]:
        words = [c for c in free if not self.of[c].numeric and not self.of[c].measures]
        points: dict[Targets, float] = {}
        for column in free:
            named = self._named(column, free)
            if named or column in (free[0], free[-1]) or words == [column]:
                points[column,] = named + self._looks(column, free, words)
        outputs = tuple(c for c in free if headings.says_one_output(self.of[c].name))
        together = outputs in (tuple(free[-len(outputs) :]), tuple(free[: len(outputs)]))
        if 1 < len(outputs) < len(free) and together and all(self.of[c].numeric for c in outputs):
            points = {own: n for own, n in points.items() if own[0] not in outputs}
            points[outputs] = NAMED - 1
        elif group := self._one_hot(free):
            if points[free[-1],] < HINTED:
                del points[free[-1],]
            points[group] = ONE_OF_A_KIND
        return points

    def _named(self, column: int, free: Sequence[int]) -> int:
        own = self.of[column]
        if headings.says_target(own.name):
            return NAMED
        hinted = headings.hints_target(own.name) or headings.says_one_output(own.name)
        if hinted and column == free[-1]:
            return HINTED
        coded = headings.hints_target(own.name) and own.codes
        return HINTED if coded and not self._coordinate(own) else 0

    def _looks(self, column: int, free: Sequence[int], words: Sequence[int]) -> float:
        own, last, wide = self.of[column], column == free[-1], len(free) > 9
        points = LAST if last else FIRST if column == free[0] else 0
        kinds = len(own.values)
        if not (own.numeric or column in words):
            return points
        points += ONLY_WORDS * (words == [column])
        # Bare rows that begin with their only word are nearly always a class and its inputs.
        points += LEADING_WORDS * (words == [column] == [free[0]] and not self.table.header)
        if not kinds or (kinds == 1 and own.numeric and ((wide and own.count > 8) or not last)):
            return points
        points += FEW_VALUES + VERY_FEW * (kinds <= 3)
        if twins := self._twins(column, free):
            # One more pixel, or one more answer to a questionnaire.
            points -= 3 if wide and twins >= len(free) - 2 else 1
        elif kinds == 2 and not own.numeric:
            points += 1
        elif own.logical:
            points += 1.5 if last else 0.5
        if len(free) > 16 and own.numeric and max(own.tally.values()) > 0.8 * own.count:
            points -= 3
        return points

    def _twins(self, column: int, free: Sequence[int]) -> int:
        """How many others take much the same values, if several do. Inputs are often alike."""
        own = self.of[column].values
        near = [c for c in free if c != column and abs(c - column) <= 20]
        alike = sum(
            len(own & other) >= 0.7 * len(own | other)
            or (len(own) == 2 and other < own and bool(other))
            for other in (self.of[c].values for c in near if own)
        )
        return 0 if alike < 2 else len(free) if alike == len(near) > 19 else alike

    def _one_hot(self, free: Sequence[int]) -> Targets:
        group: Targets = ()
        for column in reversed(free[1:]):
            if len(self.table.lines) < 6 or not self.of[column].logical:
                break
            group = (column, *group)
            if len(group) > 1:
                rows = set(zip(*(self.of[c].cells for c in group), strict=True))
                marks = {sum(whole_values([cell], 1) == {1} for cell in row) for row in rows}
                if marks == {1} and (len(group) > 2 or not self.of[free[0]].logical):
                    return group
                if max(marks) > 1:
                    break
        return ()
