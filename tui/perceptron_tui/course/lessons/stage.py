"""What a task shows under its text: things to change on the left, and a chart on the right."""

from collections.abc import Iterator

from perceptron_tui.course.lessons import panels
from perceptron_tui.course.lessons.attempt import Attempt
from perceptron_tui.course.lessons.chapter import CELLS
from perceptron_tui.course.lessons.charts import Charts
from perceptron_tui.course.lessons.claims import Facts
from perceptron_tui.course.lessons.drawings import neuron_lines, picture_lines
from perceptron_tui.course.lessons.glossary import Labels
from perceptron_tui.course.lessons.reading import CHARTS
from perceptron_tui.course.lessons.trial import is_weight_or_input
from perceptron_tui.render.lines import Line, beside, pad, text_width, width_of, wrap

_GAP = 3
"""Columns between the two sides."""
_WIDEST_LEFT = 50
_ROOM_FOR_ANSWERS = 38
"""The columns that a table of answers needs, to name each pattern by its inputs."""


class Stage:
    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self.chosen: int | None = 0 if attempt.task.knobs else None
        """The knob, cell or option at the cursor. No option is chosen until the student does."""
        self.typed = ""
        self._charts = Charts(attempt)

    @property
    def picture(self) -> str:
        """The name of the knob, if it is a picture."""
        return next((name for name in self.attempt.knobs if name in CELLS), "")

    @property
    def knob(self) -> str:
        """The name of the one at the cursor."""
        names = list(self.attempt.knobs)
        return self.picture or (names[self.chosen or 0] if names else "")

    def _knobs(self, labels: Labels) -> list[Line]:
        """Those that no drawing has a place for."""
        knobs = self.attempt.knobs
        names = [name for name in knobs if name not in CELLS]
        if "neuron" in self.attempt.task.show:
            names = [name for name in names if not is_weight_or_input(name)]
        column = max((text_width(labels(name)) for name in names), default=0)
        lines = []
        for name in names:
            value = labels.words.text(knobs[name])
            span = panels.knob_span(value, name == self.knob, labels.words)
            lines.append([(f"{pad(labels(name), column)} ", ""), span])
        return lines

    def _options(self, labels: Labels, width: int) -> list[Line]:
        lines: list[Line] = []
        start = Facts(self.attempt.start)
        for n, option in enumerate(self.attempt.task.options):
            is_chosen = n == self.chosen
            text = wrap(
                start.fill(option.text, labels.words), width - 4, "bold" if is_chosen else ""
            )
            number = (f"[{n + 1}]", "cursor") if is_chosen else (f" {n + 1} ", "key")
            lines += beside([[number]], 4, text)
        return lines

    def _prompt(self, labels: Labels, width: int) -> list[Line]:
        asked = self.attempt.task.asked
        if not asked:
            return []
        name = labels.caption("answer") or labels("answer" if self.attempt.asks_a_sum else asked)
        asking = (f"{name} = ", "head")
        typed = labels.words.signs(self.typed)[1 - width :]
        answer: Line = [(typed, "bold"), ("" if self.attempt.solved else "_", "cursor")]
        if width_of([asking, *answer]) <= width:
            return [[asking, *answer]]
        return [[asking], answer]

    def _blocks(self, labels: Labels, width: int) -> Iterator[list[Line]]:
        attempt = self.attempt
        show = attempt.task.show
        if "neuron" in show:
            yield neuron_lines(attempt, labels, self.knob)
        if "pictures" in show or self.picture:
            yield picture_lines(attempt, labels, self.chosen if self.picture else None, width)
        yield self._knobs(labels) + self._options(labels, width)
        if "trials" not in show:
            yield panels.watched(attempt, labels)
        if "weight-table" in show:
            yield panels.weights(attempt, labels)
        if "working" in show:
            yield panels.working(attempt, labels, width)

    def _column(self, labels: Labels, width: int, height: int) -> list[Line]:
        """The tables that can shrink take the rows that are left, and the prompt always shows."""
        attempt = self.attempt
        blocks = [block for block in self._blocks(labels, width) if block]
        prompt = self._prompt(labels, width)

        def rows_left() -> int:
            return height - sum(map(len, blocks)) - len(prompt)

        if "answers" in attempt.task.show:
            blocks.append(panels.answers(attempt, labels, width, max(1, rows_left() - 1)))
        if "trials" in attempt.task.show:
            rows = rows_left() - len(blocks) - len(prompt)
            blocks.append(panels.trials(attempt, labels, width, max(3, rows)))
        blocks = [block for block in blocks if block]
        spare = rows_left()
        lines: list[Line] = []
        for n, block in enumerate(blocks):
            lines += [[], *block] if 0 < n <= spare else block
        if prompt and 0 < len(lines) < height - len(prompt):
            lines.append([])
        return lines[: height - len(prompt)] + prompt if prompt else lines

    @property
    def chart(self) -> str:
        task = self.attempt.task
        return "hill" if task.hill else next((name for name in task.show if name in CHARTS), "")

    def draw(self, labels: Labels, width: int, height: int) -> list[Line]:
        if not self.chart:
            return self._column(labels, width, height)
        left = min(_WIDEST_LEFT, (width - _GAP) * 9 // 20)
        if "answers" in self.attempt.task.show:
            left = max(left, _ROOM_FOR_ANSWERS)
        drawn = self._charts.draw(self.chart, labels, width - left - _GAP, height)
        return beside(self._column(labels, left, height), left + _GAP, drawn)
