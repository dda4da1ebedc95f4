"""The learning curve, up to the cursor."""

from bisect import bisect_right
from collections.abc import Sequence

from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.run import Run
from perceptron_tui.text.charts.plot import Canvas, axes, framed
from perceptron_tui.text.charts.view import Scene, View
from perceptron_tui.text.lines import Line, wrap
from perceptron_tui.text.working.formulas import Formulas

REPLAYED_STEPS = 20_000
"""Beyond these, weights are scored only at checkpoints, which need no replay."""


def _ceiling(value: float) -> float:
    """The next of 1, 2, 5, 10, …, so that an axis grows seldom."""
    power = 10.0 ** int(f"{value:e}".partition("e")[2])
    return next(float(f"{n * power:.1e}") for n in (1, 2, 5, 10) if n * power >= value * (1 - 1e-9))


class Curve(View):
    def __init__(self, run: Run, formulas: Formulas) -> None:
        super().__init__(run, formulas)
        self._wrong: dict[int, list[int]] = {}

    def _scored(self, epochs: Sequence[int], last: int) -> list[tuple[int, list[int]]]:
        """(epoch, patterns wrong in each sample)"""
        run, problem = self.run, self.problem
        samples = [sample for sample in (problem.training, problem.control) if sample]
        marks = {}
        steps = [run.epoch_ends[epoch - 1] for epoch in epochs]
        if last > REPLAYED_STEPS:
            marks = {state.at.step: state.memory["w"] for state in run.checkpoints(last, 32)[1:]}
            steps = [*marks, last]
        for step in steps:
            if step not in self._wrong:
                weights = (
                    run.trainer.numbers.weights(marks[step])
                    if step in marks
                    else run.weights_at(step)
                )
                self._wrong[step] = [len(Score(problem, s, weights).wrong) for s in samples]
        return [(run.epoch_of(step), self._wrong[step]) for step in steps]

    def draw(self, scene: Scene, width: int, height: int) -> list[Line]:
        done = bisect_right(self.run.epoch_ends, scene.cursor)
        if not done:
            return [[], *wrap(self.words("chart.no_epoch"), width, "dim")]
        return self.kept("lines", (done, width, height), lambda: self._draw(done, width, height))

    def _draw(self, done: int, width: int, height: int) -> list[Line]:
        run, words, smooth = self.run, self.words, self.problem.learner.smooth
        last = int(_ceiling(max(done, 5)))
        epochs = sorted({1, *range(0, done, 1 + last // width)[1:], done})
        values = [
            min(1e100, (run.errors if smooth else run.mistakes)[epoch - 1]) for epoch in epochs
        ]
        scored = [] if smooth else self._scored(epochs, run.epoch_ends[done - 1])
        top = max([*values, *(n for _, counts in scored for n in counts)]) or 1
        x, y = axes(
            (int(last < 20), last),
            (0, _ceiling(top if smooth else max(top, 2))),
            width,
            height,
            (True, not smooth),
        )
        canvas = Canvas(x.count, y.count, words.ascii)
        path = [
            (x.place(epoch), y.place(value)) for epoch, value in zip(epochs, values, strict=True)
        ]
        canvas.paint(canvas.trace([path]), "line")
        for epoch, counts in scored:
            for count, sign, role in zip(counts, "xo", ("class1", "class0"), strict=False):
                canvas.put(*canvas.cell((x.place(epoch), y.place(count))), sign, role)
        legend: Line = []
        if scored:
            legend = [
                (words("chart.wrong_in"), "dim"),
                (" x ", "class1"),
                (words("chart.training"), "dim"),
            ]
            if self.problem.control:
                legend += [(" o ", "class0"), (words("chart.control"), "dim")]
        title = words("chart.squared" if smooth else "chart.corrections")
        latest = [(self.digits(values[-1]), "line")]
        return framed(canvas.lines(), x, y, (words("term.epoch"), title), latest, legend)
