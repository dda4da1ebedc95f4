"""The algorithm in a few lines, with the one in progress highlighted."""

from perceptron_tui.text.charts.view import Scene, View
from perceptron_tui.text.lines import Line, wrap
from perceptron_tui.text.working.calculation import UPDATE


class Algorithm(View):
    def _rows(self) -> list[tuple[str, int, str]]:
        """(name, depth, text)"""
        problem, words, formulas = self.problem, self.words, self.formulas
        passive, batch = problem.method.passive, problem.scenario.batch
        output = words("algorithm.output") if problem.method.smooth else formulas.decision
        target = "Δw" if batch else "w"
        rows = [
            ("start", 0, words("algorithm.start")),
            ("repeat", 0, words("algorithm.repeat")),
            ("0", 1, words("algorithm.each")),
            ("1", 2, words("algorithm.forward" if problem.shape.hidden else "algorithm.net")),
            ("2", 2, output),
        ]
        if problem.coding.kind != "none":
            rows.append(("3", 2, words("algorithm.error")))
        if problem.activation == "sigmoid":
            rows.append(
                ("3", 2, words("algorithm.backward" if problem.shape.hidden else "algorithm.delta"))
            )
        if passive:
            rows.append(("test", 2, words("algorithm.if_wrong")))
        rows.append(
            ("update", 2 + passive, words.signs(f"{target} ← {target} + {formulas.change}"))
        )
        if batch:
            rows.append(("apply", 1, words.signs("w ← w + Δw")))
        return [*rows, ("stop", 0, words(f"algorithm.until_{problem.goal}"))]

    def _current(self, scene: Scene) -> str:
        step, ending = scene.step, self.run.ending
        if step is None:
            return "start"
        if scene.stage < UPDATE:
            return str(scene.stage)
        if ending and ending.steps == step.number:
            return "stop"
        if step.batch and step.ends_epoch:
            return "apply"
        return "update" if step.mistake or not self.problem.method.passive else "test"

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
        return lines[len(lines) > height :]
