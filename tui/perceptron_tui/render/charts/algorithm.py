"""The algorithm in a few lines, with the one in progress highlighted.

Each row has a `moment`: the stage of a step at which it is carried out, or a name such as "stop".
The rows whose moment is that of the scene are highlighted.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from perceptron_tui.engine.declarations import PATTERN, UPDATE
from perceptron_tui.render.charts.view import Scene, View
from perceptron_tui.render.lines import Line, wrap
from perceptron_tui.render.working.rules import Rule, rules

_NARROW = 40
"""In fewer columns than this, rows are indented less."""
_POINTER = "▶ "
_NO_POINTER = "  "

_Moment = int | Literal["start", "test", "update", "apply", "stop"]


class _Row(NamedTuple):
    moment: _Moment | None
    """`None` if it is never highlighted."""
    depth: int
    text: str
    moving: bool | None = None
    """Whether it belongs to a move or to a pattern's presentation, if to either."""


class Algorithm(View):
    def _rows(self) -> list[_Row]:
        words = self.words
        rule = self.problem.rule
        rows = [_Row("start", 0, words("algorithm.start"))]
        if not (rule.learns or rule.moves):
            return [*rows, *self._pass(moving=False, depth=0)]
        if self.problem.stores and rule.presenting:  # They are stored once, before the moves.
            rows += self._pass(moving=False, depth=0)
        if self.problem.stores:
            rows.append(_Row(None, 0, words("algorithm.then")))
        rows.append(_Row(None, 0, words("algorithm.repeat")))
        rows += self._pass(moving=bool(rule.moves), depth=1)
        rows.append(_Row("stop", 0, words(f"algorithm.until_{self.problem.goal}")))
        return rows

    def _pass(self, moving: bool, depth: int) -> Iterator[_Row]:
        """One pass through the patterns, or through the moves."""
        is_loop = not moving or len(self.problem.rule.moves) > 1
        if is_loop:
            each = self.words("algorithm.each_move" if moving else "algorithm.each")
            yield _Row(PATTERN, depth, each, moving)
            depth += 1
        yield from self._assignments(moving, depth)
        if self.problem.scenario.batch:
            yield _Row("apply", depth - 1, self.words("algorithm.apply"))

    def _assignments(self, moving: bool, depth: int) -> Iterator[_Row]:
        """`error ← target - output` and the like. Neighbours with one condition share its `if`."""
        words = self.words
        open_condition = ""
        for rule in self._rules_in_order(moving):
            stage = self.problem.rule.quantities[rule.name].stage
            is_update = stage == UPDATE
            condition = rule.condition
            if is_update and self.problem.rule.mistake_driven:
                condition = words.signs(f"{words('term.error')} ≠ 0")
            if condition and condition != open_condition:
                test = words("algorithm.if", condition=condition)
                yield _Row("test" if is_update else None, depth, test, moving)
            open_condition = condition
            label = words.term("w") if rule.name == "w" else rule.label
            text = words.signs(f"{label} ← {rule.formula}")
            moment: _Moment = "update" if is_update else stage
            yield _Row(moment, depth + 1 if condition else depth, text, moving)

    def _rules_in_order(self, moving: bool) -> list[Rule]:
        listed = [rule for rule in rules(self.formulas) if rule.moving == moving]
        if moving:  # What only some branches work out would otherwise come last.
            quantities = self.problem.rule.quantities
            declared = list(quantities)
            listed.sort(key=lambda rule: (quantities[rule.name].stage, declared.index(rule.name)))
        return listed

    def _moment(self, scene: Scene, rows: list[_Row]) -> _Moment | None:
        step = scene.step
        if step is None:
            return "start"
        if scene.stage < UPDATE:
            return scene.stage
        if not (self.problem.rule.learns or self.problem.rule.moves):
            return rows[-1].moment
        ending = self.run.ending
        if ending and ending.steps == step.number:
            return "stop"
        if self.problem.scenario.batch and step.ends_epoch:
            return "apply"
        has_test = any(row.moment == "test" for row in rows)
        return "test" if has_test and not step.updated else "update"

    def _lines(self, row: _Row, width: int, highlighted: bool) -> list[Line]:
        indent = 1 if width < _NARROW else 3
        margin = " " * (row.depth * indent)
        room = width - len(_POINTER) - len(margin)
        lines = []
        for n, line in enumerate(wrap(row.text, room, "cursor" if highlighted else "", "  ")):
            pointer = _POINTER if highlighted and n == 0 else _NO_POINTER
            lines.append([(self.words.signs(pointer) + margin, "key"), *line])
        return lines

    def draw(self, scene: Scene, width: int, height: int) -> list[Line]:
        rows = self.kept("rows", 0, self._rows)
        moving = bool(scene.step and not scene.step.pattern)
        rows_of_step = [row for row in rows if row.moving in (None, moving)]
        moment = self._moment(scene, rows_of_step)
        lines: list[Line] = []
        end_of_highlight = 0
        for row in rows:
            highlighted = row.moment == moment and row in rows_of_step
            lines += self._lines(row, width, highlighted)
            if highlighted:
                end_of_highlight = len(lines)
        if len(lines) < height:
            return [[(self.words("algorithm.title"), "dim")], *lines]
        top = max(0, end_of_highlight - height)  # Scrolled no further than it must be.
        return lines[top : top + height]
