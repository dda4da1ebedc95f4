"""The algorithm in a few lines, with the one in progress highlighted."""

from collections.abc import Iterator
from typing import NamedTuple

from perceptron_tui.engine.declarations import PATTERN, UPDATE
from perceptron_tui.render.charts.view import Scene, View
from perceptron_tui.render.lines import Line, wrap
from perceptron_tui.render.working.rules import rules


class _Row(NamedTuple):
    name: str
    depth: int
    text: str
    moving: bool | None = None
    """Whether it belongs to a move or to a pattern's presentation, if to either."""


class Algorithm(View):
    def _phase(self, moving: bool, depth: int) -> Iterator[_Row]:
        problem, words, learner = self.problem, self.words, self.problem.learner
        if not moving or len(learner.moves) > 1:
            each = words("algorithm.each_move" if moving else "algorithm.each")
            yield _Row(str(PATTERN), depth, each, moving)
            depth += 1
        listed, known, tested = (
            [r for r in rules(self.formulas) if r.moving == moving],
            learner.quantities,
            "",
        )
        if moving:  # What only some branches work out would otherwise come last.
            listed.sort(key=lambda rule: (known[rule.name].stage, list(known).index(rule.name)))
        for rule in listed:
            stage, condition = known[rule.name].stage, rule.condition
            if stage == UPDATE and learner.mistake_driven:
                condition = words.signs(f"{words('term.error')} ≠ 0")
            if condition and condition != tested:
                test = words("algorithm.if", condition=condition)
                yield _Row("test" if stage == UPDATE else "", depth, test, moving)
            tested = condition
            label = words.term("w") if rule.name == "w" else rule.label
            text, name = words.signs(f"{label} ← {rule.formula}"), str(stage)
            yield _Row("update" if stage == UPDATE else name, depth + bool(condition), text, moving)
        if problem.scenario.batch:
            yield _Row("apply", depth - 1, words("algorithm.apply"))

    def _rows(self) -> list[_Row]:
        problem, words, learner = self.problem, self.words, self.problem.learner
        rows, moves = [_Row("start", 0, words("algorithm.start"))], bool(learner.moves)
        if not learner.learns:
            return [*rows, *self._phase(False, 0)]
        if moves and learner.presenting:
            rows += [*self._phase(False, 0), _Row("", 0, words("algorithm.then"))]
        rows += [_Row("repeat", 0, words("algorithm.repeat")), *self._phase(moves, 1)]
        return [*rows, _Row("stop", 0, words(f"algorithm.until_{problem.goal}"))]

    def _current(self, scene: Scene, rows: list[_Row]) -> str:
        step, ending = scene.step, self.run.ending
        if step is None:
            return "start"
        if scene.stage < UPDATE:
            return str(scene.stage)
        if not self.problem.learner.learns:
            return rows[-1].name
        if ending and ending.steps == step.number:
            return "stop"
        if self.problem.scenario.batch and step.ends_epoch:
            return "apply"
        tested = any(row.name == "test" for row in rows)
        return "test" if tested and not step.updated else "update"

    def draw(self, scene: Scene, width: int, height: int) -> list[Line]:
        rows, moving = self.kept("rows", 0, self._rows), bool(scene.step and not scene.step.pattern)
        rows_now = [row for row in rows if row.moving in (None, moving)]
        current, lines = self._current(scene, rows_now), list[Line]()
        indent, reached = 1 if width < 40 else 3, 0
        for row in rows:
            here, margin = row.name == current and row in rows_now, " " * (row.depth * indent)
            for n, line in enumerate(
                wrap(row.text, width - 2 - len(margin), "cursor" if here else "", "  ")
            ):
                lines.append(
                    [(self.words.signs("▶ " if here and not n else "  ") + margin, "key"), *line]
                )
            reached = len(lines) if here else reached
        if len(lines) < height:
            return [[(self.words("algorithm.title"), "dim")], *lines]
        return lines[max(0, reached - height) :][:height]
