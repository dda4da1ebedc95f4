"""Which columns of a data file are its targets: a few rules, tried in order.

docs/data.md states them in full. Where none is sure, the answer is a question.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from perceptron_tui.files.datasets import headings
from perceptron_tui.files.datasets.profiles import Profile, truth_table_inputs, whole_values
from perceptron_tui.files.datasets.table import Table

Columns = tuple[int, ...]
Wanted = Literal["classes", "any", "none"]
"""What the rule learns: classes, quantities too, or nothing that needs a target."""
MOST_OFFERED = 4
WIDE = 40
"""With more columns than this, a table is most likely of pixels."""


@dataclass(frozen=True)
class Targets:
    columns: Columns = ()
    offered: Sequence[Columns] = ()
    """If there is no telling, those to choose among."""


class TargetRules:
    def __init__(self, table: Table, profiles: Sequence[Profile], free: Sequence[int]) -> None:
        """`free` are the columns that have not been left out."""
        self._table = table
        self._profiles = profiles
        self._free = free

    def choose(self, wanted: Wanted) -> Targets:
        if len(self._free) < 2:
            return Targets()
        if named := self._named(wanted):
            if self._is_only_a_hint(named[0]) and wanted != "none":
                return Targets(offered=[(self._free[-1],), named])
            return Targets(named)
        if wanted == "none":
            return Targets(self._words_at_an_end())
        last = self._profiles[self._free[-1]]
        if headings.says_input(last.name) and not last.is_class_like:
            return Targets()
        if group := self._one_hot():
            return Targets(group)
        if offered := self._several_outputs():
            return Targets(offered=offered)
        if last.is_class_like:
            return self._beside_a_last_class()
        return self._beside_a_last_quantity(wanted)

    # 1. A heading names it

    def _named(self, wanted: Wanted) -> Columns:
        """The columns whose headings say or hint that they are targets."""
        free = self._free
        outputs = tuple(c for c in free if headings.says_one_output(self._profiles[c].name))
        at_an_end = outputs in (tuple(free[-len(outputs) :]), tuple(free[: len(outputs)]))
        named = [
            c for c in free if headings.says_target(self._profiles[c].name) and c not in outputs
        ]
        if named:
            return (named[-1],)
        if (
            1 < len(outputs) < len(free)
            and at_an_end
            and all(self._profiles[c].numeric for c in outputs)
        ):
            return outputs
        for column in reversed(free):
            if self._is_hinted(column, wanted):
                return (column,)
        return ()

    def _is_only_a_hint(self, column: int) -> bool:
        """As when a column `Type` comes before a last one that looks like a class too."""
        last = self._profiles[self._free[-1]]
        has_rival = last.is_class_like and not headings.says_input(last.name)
        is_hint = headings.hints_target(self._profiles[column].name)
        return is_hint and has_rival and column != self._free[-1]

    def _is_hinted(self, column: int, wanted: Wanted) -> bool:
        """`y`, `d` or `t` may be other things, so it must stand last or hold a few codes."""
        profile = self._profiles[column]
        if column == self._free[-1] and headings.says_one_output(profile.name):
            return wanted != "none" or profile.is_class_like or not re.search(r"\d", profile.name)
        if not headings.hints_target(profile.name):
            return False
        if column == self._free[-1] and wanted != "none":
            return True
        is_in_series = headings.is_one_of_a_series(profile.name, self._table.header)
        return profile.is_class_like and not is_in_series

    # 2. With no need of targets, only words can be a class

    def _words_at_an_end(self) -> Columns:
        for column in (self._free[-1], self._free[0]):
            if not self._profiles[column].numeric and self._lone_words() == [column]:
                return (column,) if self._profiles[column].is_class_like else ()
        return ()

    def _lone_words(self) -> list[int]:
        """The column of words, if there is just one."""
        words = [
            c for c in self._free if not (self._profiles[c].numeric or self._profiles[c].has_units)
        ]
        return words if len(words) == 1 else []

    # 3. Several last columns

    def _one_hot(self) -> Columns:
        """Last columns of which each row marks exactly one."""
        group: Columns = ()
        for column in reversed(self._free[1:]):
            if len(self._table.lines) < 6 or not self._profiles[column].is_binary:
                break
            group = (column, *group)
            if len(group) < 2:
                continue
            rows = set(zip(*(self._profiles[c].cells for c in group), strict=True))
            ones_in_a_row = {sum(whole_values([cell], 1) == {1} for cell in row) for row in rows}
            if max(ones_in_a_row) > 1:
                break
            first = self._profiles[self._free[0]]
            if ones_in_a_row == {1} and first.numeric and (len(group) > 2 or not first.is_binary):
                return group
        return ()

    def _several_outputs(self) -> list[Columns]:
        """If a truth table ends early, or a comment speaks of targets, there may be several."""
        free = self._free
        inputs = truth_table_inputs([self._profiles[c].cells for c in free])
        rest = tuple(free[inputs:])
        are_bits = all(
            self._profiles[c].is_binary and self._profiles[c].is_class_like for c in rest
        )
        are_inputs = any(headings.says_input(self._profiles[c].name) for c in rest)
        if inputs and 1 < len(rest) <= 2**inputs and are_bits and not are_inputs:
            return [rest, rest[-1:]]
        above = " ".join(self._table.grid.lines[: self._table.lines[0] - 1])
        if not self._table.header and headings.speaks_of_several_targets(above):
            return [tuple(free[-count:]) for count in (2, 3, 1) if count < len(free)]
        return []

    # 4. The last column looks like a class

    def _beside_a_last_class(self) -> Targets:
        first = self._free[0]
        last = self._free[-1]
        if self._may_be_a_pixel(last):
            return Targets(offered=[(last,)])
        if self._has_gaps(last) and self._classes_besides(last):
            return self._question(last)
        if self._ends_in_names():
            return Targets(offered=[(last,), (first,)])
        if not self._profiles[first].is_class_like or self._is_like_the_rest(first):
            return Targets((last,))
        first_has_two = len(self._profiles[first].values) == 2
        last_has_many = len(self._profiles[last].values) > 3
        is_named_word = bool(self._table.header) and not self._profiles[last].numeric
        if (
            self._is_like_the_rest(last)
            or (first_has_two and last_has_many and not is_named_word)
            or self._is_a_blank_corner(last)
        ):
            return Targets(offered=[(first,), (last,)])
        return Targets((last,))

    def _is_like_the_rest(self, column: int) -> bool:
        """Do most other columns, and at least three, take much the same values, as inputs do?"""
        values = self._profiles[column].values
        near = [
            self._profiles[c].values for c in self._free if c != column and abs(c - column) <= WIDE
        ]
        alike = 0
        for other in near:
            overlaps = len(values & other) >= 0.7 * len(values | other)
            is_always_one_of_them = len(other) == 1 and other < values
            if overlaps or is_always_one_of_them:
                alike += 1
        return alike >= 3 and 2 * alike > len(near)

    def _may_be_a_pixel(self, last: int) -> bool:
        """Are these a few bare rows of bits, as many as a picture has only with the last?"""
        count = len(self._free)
        if self._table.header or count <= len(self._table.lines) or not _fits_a_picture(count):
            return False
        return not _fits_a_picture(count - 1) and all(
            self._profiles[c].is_binary for c in self._free
        )

    def _is_a_blank_corner(self, last: int) -> bool:
        """Is the table wide and this nearly always one value, as a picture's last pixel is?"""
        profile = self._profiles[last]
        return len(self._free) > WIDE and max(profile.tally.values()) > 0.8 * profile.count

    def _has_gaps(self, column: int) -> bool:
        return self._profiles[column].tally.total() < len(self._table.lines)

    def _ends_in_names(self) -> bool:
        """Was the last column left out? Then, with no header, nothing says where the class is."""
        return self._free[-1] != len(self._profiles) - 1 and not self._table.header

    # 5. The last column does not look like a class

    def _beside_a_last_quantity(self, wanted: Wanted) -> Targets:
        first = self._profiles[self._free[0]]
        last = self._profiles[self._free[-1]]
        if len(last.tally) < 2 or last.counts_rows:
            is_label = self._starts_with_a_class() and len(first.values) * 5 <= first.count
            return Targets((self._free[0],)) if is_label else self._question(self._free[0])
        if not last.numeric and not last.has_units:
            return Targets((self._free[-1],))
        if self._starts_with_a_class():
            if wanted == "classes" and not (self._table.header or last.codes):
                return Targets((self._free[0],))
            return self._question(self._free[0])
        words = [c for c in self._lone_words() if self._profiles[c].is_class_like]
        if words and (wanted == "classes" or not self._table.header):
            return self._question(words[0])
        if wanted == "classes" and last.is_whole and last.count > 12:  # An age, say.
            return self._question(self._free[-1])
        return Targets((self._free[-1],))

    def _starts_with_a_class(self) -> bool:
        """Words, two or three codes, or codes that the file is sorted by or that lead pixels."""
        column = self._free[0]
        first = self._profiles[column]
        if not first.is_class_like or headings.says_input(first.name):
            return False
        if not first.numeric:
            return True
        is_wide = len(self._free) > WIDE
        has_few = len(first.values) <= 3 or first.in_blocks
        return (has_few or is_wide) and not self._is_like_the_rest(column)

    # The question

    def _classes_besides(self, column: int) -> list[int]:
        """The other columns that could be a class: the first, and then those with fewest values."""
        near = [c for c in self._free[:WIDE] if c != column and self._profiles[c].is_class_like]
        return sorted(near, key=lambda c: (c != self._free[0], len(self._profiles[c].values)))

    def _question(self, likeliest: int) -> Targets:
        columns = [likeliest, self._free[-1]]
        if len(self._free) <= WIDE:
            columns += self._classes_besides(likeliest)
        if (
            len(self._profiles[self._free[-1]].tally) < 2
        ):  # It may be a constant input, after the class.
            columns.append(self._free[-2])
        varying = [c for c in dict.fromkeys(columns) if len(self._profiles[c].tally) > 1]
        return Targets(offered=[(c,) for c in varying[:MOST_OFFERED] or [self._free[-1]]])


def _fits_a_picture(pixels: int) -> bool:
    """Of at least 3 by 3, and not twice as high as it is wide."""
    return any(pixels % w == 0 and w <= pixels // w < 2 * w for w in range(3, 33))
