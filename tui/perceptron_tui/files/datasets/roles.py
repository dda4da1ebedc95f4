"""Sorts a table's columns into inputs, targets, and those that are left out.

Every guess can be overruled, and where two are about as likely, the user is asked.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from perceptron_tui.files.datasets import headings
from perceptron_tui.files.datasets.profiles import Profile
from perceptron_tui.files.datasets.spec import DataSpec
from perceptron_tui.files.datasets.table import Table, fault_at
from perceptron_tui.files.datasets.targets import Columns, TargetRules, Wanted


@dataclass
class Roles:
    inputs: list[int]
    targets: list[int]
    left_out: dict[int, str]
    """Each with the reason, which is a message of the catalogs' `reading` table."""
    offered: Sequence[Columns] = ()
    """If the target is in doubt, those that it may be."""
    serial: int | None = None
    """An input that is as likely to be each pattern's serial number."""


class ColumnRoles:
    """Guesses what each column is for. Throughout, `free` are the columns not yet left out."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.profiles = [Profile(table, column) for column in range(len(table.columns))]

    def roles(self, spec: DataSpec, keep_bias: bool, wanted: Wanted) -> Roles:
        """What the options say comes first, then what the layout declares, and then guesses."""
        table = self.table
        labelled = [name.casefold() for name in spec.target] != ["none"]
        targets = [table.find(name) for name in spec.target] if labelled else []
        kept = [table.find(name) for name in spec.keep]
        ignored = [name for name in spec.ignore if not table.is_unfilled(name)]
        left_out = {table.find(name): "ignored" for name in ignored}
        free = [c for c in range(len(self.profiles)) if c not in left_out]
        declared = range(len(self.profiles) - (table.outputs or 0), len(self.profiles))
        if labelled and not targets:
            targets = [c for c in declared if c in free]
        if table.picture:
            left_out |= {c: "names" for c in declared if c in free and c not in targets}
        elif not table.all_inputs:
            left_out |= self.codes(free, {*kept, *targets}, may_be_class=labelled and not targets)
        free = [c for c in free if c not in left_out]
        roles = Roles([], targets, left_out)
        first_is_undecided = (
            bool(free) and free[0] not in (*kept, *targets) and not table.all_inputs
        )
        if first_is_undecided and self._may_be_serial(free):
            roles.serial = free[0]
        elif labelled and not targets and table.outputs is None:
            found = TargetRules(table, self.profiles, free).choose(wanted)
            roles.targets = list(found.columns)
            roles.offered = found.offered
            if wanted != "none":
                self._refuse_blank_target(spec, roles)
        inputs = [c for c in free if c not in roles.targets]
        left_out |= self._useless_words([c for c in inputs if c not in kept])
        if not (keep_bias or table.picture or table.all_inputs or wanted == "none"):
            left_out |= {c: "constant" for c in self.bias(inputs) if c not in kept}
        roles.inputs = [c for c in inputs if c not in left_out]
        return roles

    def _useless_words(self, inputs: Sequence[int]) -> dict[int, str]:
        """Inputs with a different word in nearly every row, or the same word in all."""
        found = {}
        for column in inputs:
            profile = self.profiles[column]
            if profile.numeric:
                continue
            if self._names_rows(column):
                found[column] = "names"
            elif profile.holds_words and len(profile.values) == 1:
                found[column] = "one_word"
        return found

    def targets(self, free: Sequence[int]) -> list[int]:
        """The likeliest targets, for a file whose classes can be checked against another's."""
        found = TargetRules(self.table, self.profiles, free).choose("any")
        return list(found.offered[0] if found.offered else found.columns)

    def codes(
        self, free: Sequence[int], spared: Collection[int] = (), may_be_class: bool = False
    ) -> dict[int, str]:
        """Columns that number, name, date or remark on the rows, each with which it does.

        They are left out, because in a sorted file they would give the class away. `may_be_class`
        says that the target is still to be found, so a column of names may be it.
        """
        found: dict[int, str] = {}
        for column in (c for c in free if c not in spared):
            profile = self.profiles[column]
            if headings.says_remark(profile.name) and not profile.numeric:
                found[column] = "remarks"
            elif profile.holds_dates and len(free) - len(found) > 1:
                found[column] = "dates"
            elif len(free) - len(found) < 3:
                continue
            elif profile.numeric:
                if self._numbers_rows(column, free):
                    found[column] = "index"
            elif self._names_rows(column) and not (may_be_class and self._one_each(column, free)):
                found[column] = "names"
        return found

    def _numbers_rows(self, column: int, free: Sequence[int]) -> bool:
        """Is this column of numbers a counter or a serial number?"""
        profile = self.profiles[column]
        if headings.says_code(profile.name) or (self.table.header and not profile.name):
            return bool(profile.whole) and profile.mostly_distinct
        if headings.hints_code(profile.name):
            return profile.counts_rows or profile.rises
        if column != free[0] or re.fullmatch(r"[xe]\d*", headings.folded(profile.name)):
            return False
        others = [self.profiles[c] for c in free[1:]]
        if profile.counts_rows:
            return profile.count >= 8 or all(other.is_binary for other in others)
        return profile.digits >= 6 and self._dwarfs(column, free[1:], 3)

    def _may_be_serial(self, free: Sequence[int]) -> bool:
        return (
            len(free) > 2
            and self.profiles[free[0]].digits >= 5
            and self._dwarfs(free[0], free[1:], 1)
        )

    def _dwarfs(self, column: int, others: Sequence[int], digits: int) -> bool:
        """A serial number has no name, is longer than the measurements by so many digits, and is
        not rounded as a price is."""
        profile = self.profiles[column]
        if profile.name or profile.count < 8 or not profile.unrounded:
            return False
        return all(profile.digits >= digits + self.profiles[other].digits for other in others)

    def _names_rows(self, column: int) -> bool:
        """Does this column of words give each row a name?"""
        profile = self.profiles[column]
        if not profile.mostly_distinct or headings.says_target(profile.name):
            return False
        tally = profile.tally
        lettered = 10 * sum(cell[0].isalpha() for cell in tally) >= 9 * len(tally)
        said = headings.says_code(profile.name) or (lettered and headings.hints_code(profile.name))
        return said or (lettered and len(tally) > 3)

    def _one_each(self, column: int, free: Sequence[int]) -> bool:
        """Are these names the classes, with a pattern or so for each, as letters have?"""
        profile = self.profiles[column]
        others = [self.profiles[c] for c in free if c != column]
        if not profile.values or column not in (free[0], free[-1]):
            return False
        pixels = all(other.is_binary for other in others)
        named = any(headings.says_target(other.name) for other in others)
        if pixels and len(others) >= max(9, profile.count / 2):
            return not named
        if headings.says_code(profile.name) or headings.hints_code(profile.name):
            return False
        # Otherwise only where the class usually stands, and for want of anything better.
        better = named or any(1 < len(other.values) <= profile.count / 2 for other in others)
        return column == free[-1] and profile.count <= 12 and (pixels or not better)

    def bias(self, inputs: Sequence[int]) -> list[int]:
        """A column of all 1 or all -1: the constant input that the neuron already has."""
        if len(inputs) < 2:
            return []
        for column in inputs:
            profile = self.profiles[column]
            edge = column in (inputs[0], inputs[-1]) and profile.count > 3
            unnamed_edge = edge and not headings.says_input(profile.name)
            likely = headings.says_bias(profile.name) or unnamed_edge
            if likely and profile.codes in ({1}, {-1}) and len(profile.tally) == 1:
                return [column]
        return []

    def _refuse_blank_target(self, spec: DataSpec, roles: Roles) -> None:
        """Raises a fault if an empty column is headed as the target, so no input is taken for it.

        Beside a filled d, though, a blank y is only there for the student's answers.
        """
        chosen = self.profiles[roles.targets[-1]] if roles.targets else None
        if chosen and (headings.says_target(chosen.name) or len(roles.targets) > 1):
            return
        hinted = (
            chosen is not None
            and headings.hints_target(chosen.name)
            and not headings.is_one_of_a_series(chosen.name, self.table.header)
        )
        for number, name in self.table.unfilled.items():
            if {str(number), name.casefold()} & set(map(str.casefold, spec.ignore)):
                continue
            said = headings.says_target(name)
            excused = chosen and hinted and (chosen.is_binary or not said)
            if (said or headings.hints_target(name)) and not excused:
                raise fault_at(self.table.lines[0], "empty_column", column=name)
