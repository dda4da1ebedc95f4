"""The trace table, which follows the cursor and fits itself to the width."""

from perceptron_tui.engine.declarations import OUTPUT, UPDATE
from perceptron_tui.engine.learner import Learner
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.step import Step
from perceptron_tui.engine.tracing.terms import Cell
from perceptron_tui.render.lines import Line, pad, shorten, text_width
from perceptron_tui.render.working.columns import GIVEN, WORKED, Column, columns, in_course_order
from perceptron_tui.render.working.formulas import Formulas


class _ClassColumn(Column):
    """With a neuron per class, one class name in place of a column for each neuron."""

    def named(self, step: Step, formulas: Formulas) -> str:
        values = step.target if self.kind == "target" else step.output[-len(step.target) :]
        decided = formulas.problem.learner.smooth or max(values) == 1
        return shorten(formulas.class_name(values.index(max(values)) if decided else -1), 15)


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
        self._bar = " │ "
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

    def _total(self, chosen: list[Column]) -> int:
        bars = (len(self._bar) - 1) * (len({c.group for c in chosen}) - 1)
        return sum(self._width(c) + 1 for c in chosen) - 1 + bars

    def _choose(self, width: int, offset: int | None) -> list[Column]:
        """All columns; or those from `offset` on; or else the ones that tell most."""
        problem = self._run.problem
        everything = self._all
        plain = problem.scenario.order == "cyclic" and len(problem.training) <= 8
        for chosen in (
            everything,
            [c for c in everything if c.kind != "pattern"] if plain else everything,
        ):
            self.complete = len(chosen) < width // 3 and self._total(chosen) <= width
            if self.complete:
                return [c for c in chosen if c.kind != "pattern" or not plain or width > 100]
        if offset is not None:
            groups = [[column] for column in (everything[0], *everything[offset:])]
        elif (own := [c for c in everything if c.cell == Cell(c.kind)]) and not any(
            c.kind == "error" for c in everything
        ):
            # What a step has just one of says the most about it.
            groups = [everything[:1], *([column] for column in own)]
            groups[1:1] = [
                [c] for c in everything if c.kind == "pattern" and not problem.learner.moves
            ]
            groups.append([c for c in everything if c.kind == "net" and c not in own])
        else:
            first = problem.shape.first_output

            def of(*kinds: str) -> list[Column]:
                return [
                    c
                    for c in everything
                    if c.kind in kinds and (c.neuron >= first or c.group != WORKED)
                ]

            inputs = [of("input")] if len(of("input")) <= 4 and problem.training.unit == 1 else []
            groups = [
                of("step", "epoch", "pattern"),
                of("target"),
                of("output"),
                *inputs,
                of("net") if width >= 56 or not problem.shape.hidden else [],
                of("error"),
            ]
            if width < 56:  # The header has the epoch, and the working has the target.
                groups[:2] = [of("step") + of("pattern") * (not inputs), []]
            if problem.coding.kind == "several":
                groups[1:3] = [
                    [_ClassColumn("target", "target", GIVEN)],
                    [_ClassColumn("output", "output", WORKED, stage=OUTPUT)],
                ]
                groups.pop()
            groups += [
                of(name)
                for name in problem.learner.quantities
                if name not in Learner.quantities and problem.shape.single and of(name)
            ]
            some = width // 4 if width >= 56 or not problem.shape.hidden else 0
            groups += [[column] for column in of("after")[:some]]
        chosen = []
        for group in groups:
            if self._total(chosen + group) <= width:
                chosen += group
            elif len(group) == 1:
                break
        kinds = list(dict.fromkeys(column.kind for column in everything))
        return sorted(chosen, key=lambda column: kinds.index(column.kind))

    def _fit(self, width: int, offset: int | None) -> None:
        """The bars lose their spaces if that is what it takes to show every weight."""
        weights = [column for column in self._all if column.kind == "after"]
        self._bar = " │ "
        self._shown = self._choose(width, offset)
        complete = self.complete
        if offset is None and len(weights) < width // 3 and set(weights) - set(self._shown):
            self._bar = "│"
            if set(weights).issubset(tight := self._choose(width, offset)):
                self._shown = tight
            else:
                self._bar = " │ "
                self.complete = complete
        roomy = self._bar != "│" and self._total(self._shown) + len(self._shown) <= width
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
        """`None` if a cell has outgrown its column."""
        if stage == UPDATE and number in self._rows:
            return self._rows[number]
        step = self._run.step(number)
        cells = [self._cell(c, step) if c.stage <= stage else "" for c in self._shown]
        grown = {
            c: len(t) for c, t in zip(self._shown, cells, strict=True) if len(t) > self._widths[c]
        }
        if grown:
            self._widths |= grown
            return None
        if len(self._rows) > 400:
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
        self._top = max(1, min(max(self._top, cursor - rows + 1), cursor, last - rows + 1))
        if 0 not in self._rows:
            self._rows[0] = self._join([self._heading(column) for column in self._shown])
        header = self._rows[0]
        lines = [
            [("  ", ""), (header, "columns"), ("" if self.complete or width < 60 else " >", "key")]
        ]
        for number in range(self._top, min(last, self._top + rows - 1) + 1):
            text = self._row(number, stage if number == cursor else UPDATE)
            if text is None:
                self._layout = None
                return self.draw(cursor, stage, last, width, height, offset)
            here = number == cursor
            marker = self._formulas.words.signs("▶ ") if here else "  "
            lines.append(
                [
                    (marker, "key" if here else ""),
                    (text, "bold" if here else "dim" if number > cursor else ""),
                ]
            )
        return lines
