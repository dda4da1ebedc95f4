"""The algorithm in a few lines, with the one in progress highlighted."""

from perceptron_tui.engine.declarations import PATTERN, UPDATE
from perceptron_tui.text.charts.view import Scene, View
from perceptron_tui.text.lines import Line, wrap
from perceptron_tui.text.working.rules import rules


class Algorithm(View):
    def _rows(self) -> list[tuple[str, int, str]]:
        """(name, depth, text)"""
        problem, words, learner = self.problem, self.words, self.problem.learner
        rows = [
            ("start", 0, words("algorithm.start")),
            ("repeat", 0, words("algorithm.repeat")),
            (str(PATTERN), 1, words("algorithm.each")),
        ]
        for rule in rules(self.formulas):
            stage, condition = learner.quantities[rule.name].stage, rule.condition
            if stage == UPDATE and learner.mistake_driven:
                condition = words.signs(f"{words('term.error')} ≠ 0")
            if condition:
                rows.append(
                    (
                        "test" if stage == UPDATE else "",
                        2,
                        words("algorithm.if", condition=condition),
                    )
                )
            label = "w" if rule.name == "w" else rule.label
            text = words.signs(f"{label} ← {rule.formula}")
            rows.append(("update" if stage == UPDATE else str(stage), 2 + bool(condition), text))
        if problem.scenario.batch:
            rows.append(("apply", 1, words("algorithm.apply")))
        return [*rows, ("stop", 0, words(f"algorithm.until_{problem.goal}"))]

    def _current(self, scene: Scene) -> str:
        step, ending = scene.step, self.run.ending
        if step is None:
            return "start"
        if scene.stage < UPDATE:
            return str(scene.stage)
        if ending and ending.steps == step.number:
            return "stop"
        if self.problem.scenario.batch and step.ends_epoch:
            return "apply"
        tested = any(name == "test" for name, _, _ in self.kept("rows", 0, self._rows))
        return "test" if tested and not step.updated else "update"

    def draw(self, scene: Scene, width: int, height: int) -> list[Line]:
        current, lines = self._current(scene), [[(self.words("algorithm.title"), "dim")]]
        indent = 1 if width < 40 else 3
        for name, depth, text in self.kept("rows", 0, self._rows):
            here, margin = name == current, " " * (depth * indent)
            for n, line in enumerate(
                wrap(text, width - 2 - len(margin), "cursor" if here else "", "  ")
            ):
                lines.append(
                    [(self.words.signs("▶ " if here and not n else "  ") + margin, "key"), *line]
                )
        return lines[len(lines) > height :][:height]
