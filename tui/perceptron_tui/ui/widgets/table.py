"""The trace table, which follows the cursor and fits itself to the width."""

from perceptron_tui.engine.declarations import OUTPUT, UPDATE
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.step import Step
from perceptron_tui.engine.tracing.terms import Cell
from perceptron_tui.render.lines import Line, pad, shorten, text_width
from perceptron_tui.render.working.columns import GIVEN, WORKED, Column, columns, in_course_order
from perceptron_tui.render.working.formulas import Formulas

_SPACED_BAR = " │ "
_TIGHT_BAR = "│"
_CRAMPED = 56
"""In fewer characters than this, the table leaves out what the screen shows elsewhere."""
_MOST_REMEMBERED_ROWS = 400
_HEADER = 0
"""Steps count from 1, so the header is remembered as row 0."""


class _ClassColumn(Column):
    """With a neuron per class, one class name in place of a column for each neuron."""

    def named(self, step: Step, formulas: Formulas) -> str:
        values = step.target if self.kind == "target" else step.output[-len(step.target) :]
        decided = formulas.problem.rule.smooth or max(values) == 1
        winner = values.index(max(values)) if decided else -1
        return shorten(formulas.class_name(winner), 15)


class TraceTable:
    def __init__(self, run: Run, formulas: Formulas) -> None:
        self._run = run
        self._formulas = formulas
        self._all = in_course_order(columns(run.problem), formulas)
        self._widths: dict[Column, int] = {}
        self._layout: tuple[int, int | None] | None = None
        self._shown: list[Column] = []
        self._rows: dict[int, str] = {}
        self._top = 1
        self._gap = " "
        self._bar = _SPACED_BAR
        self._narrow = False
        self.complete = True
        """Every column fits."""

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

    def _choose(self, width: int, offset: int | None) -> list[Column]:
        """All columns; or those from `offset` on; or else the ones that tell most."""
        whole = self._all_if_they_fit(width)
        self.complete = whole is not None
        if whole is not None:
            return whole
        if offset is not None:
            groups = [[column] for column in (self._all[0], *self._all[offset:])]
        else:
            groups = self._groups_without_error() or self._groups_by_importance(width)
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
        if not self._run.problem.rule.moves:
            groups += [[column] for column in everything if column.kind == "pattern"]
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

    def _groups_by_importance(self, width: int) -> list[list[Column]]:
        problem = self._run.problem
        cramped = width < _CRAMPED
        shows_sums = not (cramped and problem.shape.hidden)
        inputs = self._of_kind("input")
        shows_inputs = len(inputs) <= 4 and problem.training.unit == 1  # A few whole numbers.

        # When it is cramped, the header has the epoch, and the working has the target.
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
            if not cramped:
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
        if shows_sums:
            groups += [[column] for column in self._of_kind("after")[: width // 4]]
        return groups

    def _fit(self, width: int, offset: int | None) -> None:
        """The bars lose their spaces if that is what it takes to show every weight."""
        weights = [column for column in self._all if column.kind == "after"]
        self._bar = _SPACED_BAR
        self._shown = self._choose(width, offset)
        complete = self.complete
        if offset is None and len(weights) < width // 3 and set(weights) - set(self._shown):
            self._bar = _TIGHT_BAR
            tight = self._choose(width, offset)
            if set(weights).issubset(tight):
                self._shown = tight
            else:
                self._bar = _SPACED_BAR
                self.complete = complete
        roomy = (
            self._bar == _SPACED_BAR and self._total_width(self._shown) + len(self._shown) <= width
        )
        self._gap = "  " if roomy else " "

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
        cells = [
            self._cell(column, step) if column.stage <= stage else "" for column in self._shown
        ]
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
            self._fit(width - 4, offset)
        rows = height - 1
        top = max(self._top, cursor - rows + 1)  # Scroll down to the cursor,
        self._top = max(1, min(top, cursor, last - rows + 1))  # or up to it, and fill the rows.
        if _HEADER not in self._rows:
            self._rows[_HEADER] = self._join([self._heading(column) for column in self._shown])
        more = "" if self.complete or width < 60 else " >"
        lines = [[("  ", ""), (self._rows[_HEADER], "columns"), (more, "key")]]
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
