"""The trace table, which follows the cursor and fits itself to the width."""

from collections.abc import Container

from perceptron_tui.engine.declarations import OUTPUT, UPDATE
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.step import Step
from perceptron_tui.engine.tracing.terms import Cell
from perceptron_tui.render.lines import Line, pad, shorten, text_width
from perceptron_tui.render.working.calculation import pattern_title
from perceptron_tui.render.working.columns import GIVEN, WORKED, Column, columns, in_course_order
from perceptron_tui.render.working.formulas import Formulas

_SPACED_BAR = " │ "
_TIGHT_BAR = "│"
_CRAMPED = 56
"""In fewer characters than this, the table leaves out what the screen shows elsewhere."""
_ROOM_FOR_TARGET = 50
"""In fewer than this, the target gives way to the weights, since the working has it too."""
_MOST_REMEMBERED_ROWS = 400
_SCROLLING_WIDTH = 60
"""From this width on, a `>` shows that there are more columns."""
_FULL_MARK = "working.left_out"
_BRIEF_MARK = "working.left_out_brief"
_MARGIN = len("▶ ")
_HEADER = 0
"""Steps count from 1, so the header is remembered as row 0."""


class _ClassColumn(Column):
    """With a neuron per class, one class name in place of a column for each neuron."""

    def named(self, step: Step, formulas: Formulas) -> str:
        values = step.target if self.kind == "target" else step.output[-len(step.target) :]
        decided = formulas.problem.rule.smooth or max(values) == 1
        classes = formulas.problem.coding.neurons_classes
        winner = classes[values.index(max(values))] if decided else -1
        return shorten(formulas.class_name(winner), 15)


def _has_more_working(chosen: list[Column], others: list[Column]) -> bool:
    """Does it show anything besides weights that the `others` do not?"""
    return any(column.kind != "after" and column not in others for column in chosen)


class TraceTable:
    def __init__(self, run: Run, formulas: Formulas) -> None:
        self._run = run
        self._formulas = formulas
        self._all = in_course_order(columns(run.problem), formulas)
        self._weight_count = len(self._of_kind("after"))
        self._widths: dict[Column, int] = {}
        self._layout: tuple[int, int | None] | None = None
        self._shown: list[Column] = []
        self._rows: dict[int, str] = {}
        self._top = 1
        self._gap = " "
        self._bar = _SPACED_BAR
        self._mark_key = _FULL_MARK
        self._narrow = False
        self.complete = True
        """Every column fits."""
        self.answered: Container[Cell] = ()
        """In practice, cells of the current row that are known before their stage is."""

    def _heading(self, column: Column) -> str:
        return shorten(column.heading(self._formulas, self._narrow), 12)

    def _cell(self, column: Column, step: Step) -> str:
        if isinstance(column, _ClassColumn):
            return column.named(step, self._formulas)
        return column.shown(step, self._formulas.digits)

    def _width(self, column: Column) -> int:
        """Judged from the first steps, and only ever grown, so that columns seldom move."""
        if column not in self._widths:
            few = 12 if sum(self._run.problem.shape.widths) < 10_000 else 1
            steps = map(self._run.step, range(1, self._run.reach(few) + 1))
            cells = (text_width(self._cell(column, step)) for step in steps)
            self._widths[column] = max(2, text_width(self._heading(column)), *cells)
        return self._widths[column]

    def _total_width(self, chosen: list[Column]) -> int:
        bars = (len(self._bar) - 1) * (len({column.group for column in chosen}) - 1)
        return sum(self._width(column) + 1 for column in chosen) - 1 + bars

    def _choose(self, width: int, offset: int | None, target_first: bool) -> list[Column]:
        """All columns; or those from `offset` on; or else the ones that tell most."""
        whole = self._all_if_they_fit(width)
        if whole is not None:
            return whole
        if offset is not None:
            groups = [[column] for column in (self._all[0], *self._all[offset:])]
        else:
            groups = self._groups_without_error() or self._groups_by_importance(width, target_first)
        # A group is shown whole or not at all. Once even one column is too many, it is full.
        chosen: list[Column] = []
        for group in groups:
            if self._total_width(chosen + group) <= width:
                chosen += group
            elif len(group) == 1:
                break
        kinds = list(dict.fromkeys(column.kind for column in self._all))
        return sorted(chosen, key=lambda column: kinds.index(column.kind))

    def _all_if_they_fit(self, width: int) -> list[Column] | None:
        """A few patterns taken in turn need no numbers, so that column is only for wide tables."""

        def fit(chosen: list[Column]) -> bool:
            # Counting them first saves measuring thousands of columns.
            return len(chosen) < width // 3 and self._total_width(chosen) <= width

        problem = self._run.problem
        if problem.scenario.order != "cyclic" or len(problem.training) > 8:
            return self._all if fit(self._all) else None
        unnumbered = [column for column in self._all if column.kind != "pattern"]
        if fit(self._all):
            return self._all if width > 100 else unnumbered
        return unnumbered if fit(unnumbered) else None

    def _groups_without_error(self) -> list[list[Column]]:
        """For a rule that has no error: what a step has just one of says the most about it."""
        everything = self._all
        singles = [column for column in everything if column.cell == Cell(column.kind)]
        if not singles or any(column.kind == "error" for column in everything):
            return []
        groups = [everything[:1]]
        problem = self._run.problem
        if not problem.rule.moves:
            groups += [[column] for column in everything if column.kind == "pattern"]
        if problem.coding.graded and problem.rule.family == "prototype":
            groups.append([_ClassColumn("target", "target", GIVEN)])
        groups += [[column] for column in singles]
        groups.append(
            [column for column in everything if column.kind == "net" and column not in singles]
        )
        return groups

    def _of_kind(self, *kinds: str) -> list[Column]:
        """The columns of these kinds, but for what hidden neurons work out."""
        first_output = self._run.problem.shape.first_output
        return [
            column
            for column in self._all
            if column.kind in kinds and (column.neuron >= first_output or column.group != WORKED)
        ]

    def _groups_by_importance(self, width: int, target_first: bool) -> list[list[Column]]:
        problem = self._run.problem
        cramped = width < _CRAMPED
        shows_sums = not (cramped and problem.shape.hidden)
        inputs = self._of_kind("input")
        shows_inputs = len(inputs) <= 4 and problem.training.unit == 1  # A few whole numbers.

        # When it is cramped, the epoch is left to the header.
        if not cramped:
            groups = [self._of_kind("step", "epoch", "pattern")]
        elif shows_inputs:
            groups = [self._of_kind("step")]
        else:
            groups = [self._of_kind("step") + self._of_kind("pattern")]
        several_classes = problem.coding.kind == "several"
        if several_classes:
            groups.append([_ClassColumn("target", "target", GIVEN)])
            groups.append([_ClassColumn("output", "output", WORKED, stage=OUTPUT)])
        else:
            if target_first:
                groups.append(self._of_kind("target"))
            groups.append(self._of_kind("output"))
        if shows_inputs:
            groups.append(inputs)
        if shows_sums:
            groups.append(self._of_kind("net"))
        if not several_classes:
            groups.append(self._of_kind("error"))
        if problem.shape.single:
            for name in problem.rule.quantities:
                if name not in ("net", "output", "error"):  # Those that this rule adds.
                    groups.append(self._of_kind(name))
        weights = self._of_kind("after")
        if shows_sums and target_first:
            groups += [[column] for column in weights[: width // 4]]
        elif shows_sums and len(weights) <= width // 4:
            groups.append(weights)  # All of them or none, which leaves room for the target.
        if not (several_classes or target_first):
            groups.append(self._of_kind("target"))
        return groups

    def _weights_left_out(self, chosen: list[Column]) -> int:
        return self._weight_count - sum(column.kind == "after" for column in chosen)

    def _left_out_mark(self, count: int) -> str:
        """Ends the header, so that a few of the weights never pass for all of them."""
        return " " + self._formulas.words(self._mark_key, count=count) if count else ""

    def _is_worth_tightening(self, spaced: list[Column], tight: list[Column]) -> bool:
        """It is if that shows every weight, or else more of what a step works out."""
        if not self._weights_left_out(spaced):
            return False
        return not self._weights_left_out(tight) or _has_more_working(tight, spaced)

    def _arrange(self, width: int, offset: int | None, target_first: bool) -> None:
        """Chooses the columns, and whether the bars between them keep their spaces."""
        self._bar = _TIGHT_BAR
        tight = self._choose(width, offset, target_first)
        self._bar = _SPACED_BAR
        self._shown = self._choose(width, offset, target_first)
        if offset is None and self._is_worth_tightening(self._shown, tight):
            self._bar = _TIGHT_BAR
            self._shown = tight

    def _arrange_with_mark(
        self, key: str, width: int, offset: int | None, target_first: bool
    ) -> int:
        """Keeps room for a mark of the weights that are left out. Returns what the columns have."""
        self._mark_key = key
        room = width - text_width(self._left_out_mark(self._weight_count))
        self._arrange(room, offset, target_first)
        return room

    def _fit(self, width: int, offset: int | None) -> None:
        room = width - 2 * _MARGIN
        target_first = room >= _ROOM_FOR_TARGET
        self._arrange(room, offset, target_first)
        if self._weights_left_out(self._shown):
            # With no `>` in it, the right margin can be narrower.
            whole = room + 1 if width < _SCROLLING_WIDTH else room
            self._arrange_with_mark(_BRIEF_MARK, whole, offset, target_first)
            beside_brief_mark = self._shown
            room = self._arrange_with_mark(_FULL_MARK, whole, offset, target_first)
            if _has_more_working(beside_brief_mark, self._shown):
                room = self._arrange_with_mark(_BRIEF_MARK, whole, offset, target_first)
        self.complete = self._all_if_they_fit(room) is not None
        has_spare = self._total_width(self._shown) + len(self._shown) <= room
        self._gap = "  " if self._bar == _SPACED_BAR and has_spare else " "

    def _join(self, cells: list[str]) -> str:
        bar = self._formulas.words.signs(self._bar) + self._gap[1:]
        text = ""
        for n, (column, cell) in enumerate(zip(self._shown, cells, strict=True)):
            if n:
                text += self._gap if column.group == self._shown[n - 1].group else bar
            text += pad(cell, self._widths[column], right=True)
        return text

    def _row(self, number: int, stage: int) -> str | None:
        """A step's row, filled in up to `stage`. `None` if a cell has outgrown its column."""
        if stage == UPDATE and number in self._rows:
            return self._rows[number]
        step = self._run.step(number)
        cells = []
        for column in self._shown:
            is_known = column.stage <= stage or column.cell in self.answered
            cells.append(self._cell(column, step) if is_known else "")
        grown = {
            column: len(cell)
            for column, cell in zip(self._shown, cells, strict=True)
            if len(cell) > self._widths[column]
        }
        if grown:
            self._widths |= grown
            return None
        if len(self._rows) > _MOST_REMEMBERED_ROWS:
            self._rows.clear()
        text = self._join(cells)
        if step.pattern and self._run.problem.stores and not any(cells[1:]):
            # The columns are those of recall, so a pattern that is being stored gets words.
            text = f"{text.rstrip()} {pattern_title(self._formulas, step)}"
        if stage == UPDATE:
            self._rows[number] = text
        return text

    def last_offset(self) -> int:
        return len(self._all) - 3

    def draw(
        self, cursor: int, stage: int, last: int, width: int, height: int, offset: int | None = None
    ) -> list[Line]:
        """Rows up to `last`. Those past the cursor are dimmed."""
        if height < 2:
            return []
        if self._layout != (width, offset):
            self._layout = (width, offset)
            self._rows = {}
            if self._narrow != (width < 100):
                self._narrow = width < 100
                self._widths = {}
            self._fit(width, offset)
        rows = height - 1
        top = max(self._top, cursor - rows + 1)  # Scroll down to the cursor,
        self._top = max(1, min(top, cursor, last - rows + 1))  # or up to it, and fill the rows.
        if _HEADER not in self._rows:
            self._rows[_HEADER] = self._join([self._heading(column) for column in self._shown])
        left_out = self._left_out_mark(self._weights_left_out(self._shown))
        more = "" if self.complete or width < _SCROLLING_WIDTH else " >"
        lines = [[("  ", ""), (self._rows[_HEADER], "columns"), (left_out, "dim"), (more, "key")]]
        for number in range(self._top, min(last, self._top + rows - 1) + 1):
            text = self._row(number, stage if number == cursor else UPDATE)
            if text is None:
                self._layout = None
                return self.draw(cursor, stage, last, width, height, offset)
            if number == cursor:
                lines.append([(self._formulas.words.signs("▶ "), "key"), (text, "bold")])
            else:
                lines.append([("  ", ""), (text, "dim" if number > cursor else "")])
        return lines
