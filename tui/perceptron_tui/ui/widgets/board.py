"""Lays out the training screen: the working, the views, the table and the counts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from perceptron_tui.engine.declarations import OUTPUT, UPDATE
from perceptron_tui.text.charts.view import Scene, View
from perceptron_tui.text.charts.views import make_view, view_names
from perceptron_tui.text.lines import Line, beside, indented, padded
from perceptron_tui.text.words import Words
from perceptron_tui.text.working.formulas import Formulas
from perceptron_tui.ui.session import Session
from perceptron_tui.ui.widgets.messages import Message, message_lines
from perceptron_tui.ui.widgets.table import TraceTable
from perceptron_tui.ui.widgets.working_pane import WorkingPane

MESSAGE_ROWS = 5
THIRD_COLUMN = 38


@dataclass
class Choices:
    """How the user has arranged the screen. It outlives a change of scenario or language."""

    view: str = ""
    whole: str = ""
    """`table` or `chart`, when one has the whole screen."""
    pair: tuple[int, int] = (0, 1)
    offset: int = 0
    """How far the whole-screen table is scrolled sideways."""


class Board:
    def __init__(self, session: Session, words: Words, choices: Choices) -> None:
        self.session, self.words, self.choices, self.run = session, words, choices, session.run
        self.formulas = Formulas(session.problem, words)
        self.table = TraceTable(session.run, self.formulas)
        self.view_names = view_names(session.problem)
        self._views: dict[str, View] = {}
        self.pane = WorkingPane(session, self.formulas)
        if choices.view not in self.view_names:
            choices.view = self.view_names[0]

    def view(self, name: str) -> View:
        if name not in self._views:
            self._views[name] = make_view(name, self.run, self.formulas)
        return self._views[name]

    def scene(self, secret: bool = False) -> Scene:
        session = self.session
        score = None if secret else session.score(session.weights)
        return Scene(score, session.step, session.stage)

    def _chart(self, name: str, scene: Scene, width: int, height: int) -> list[Line]:
        view = self.view(name)
        if max(self.choices.pair) < len(view.choices()):
            scene = replace(scene, pair=self.choices.pair)
        return padded(view.draw(scene, width, height), height)

    def _top(self, scene: Scene, width: int, height: int, secret: bool) -> list[Line]:
        """The working and the main view. Neither moves from step to step."""
        (widest, rows), shape = self.pane.needs, self.session.problem.shape
        left = max(45, min(widest + 4, width - 33, max(47, width * 9 // 20)))
        left = min(left, width - 27)
        others = self._companions(width, height, secret)
        if shape.single or (widest < left and not shape.hidden):
            top = max(min(13, height - 5), height * 3 // 5, min(rows + 4, height - 4))
            used = rows + 6 + min(len(shape.slots), 12)
            if others and top - used >= 11 and width - left < 2 * THIRD_COLUMN + 20:
                second = self._chart(others.pop(0), scene, left - 3, top - used)
                column = padded(self.pane.column(left - 1, used - 1, secret), used) + second
            else:
                column = padded(self.pane.column(left - 1, top, secret), top)
            return beside(column, left, self._charts(scene, width - left - 2, top, others))
        # A network's calculation is too wide to stand beside the chart, so it goes across the top.
        head, left = min(rows, max(4, height - 13)) + (height > 30), min(48, width - 30)
        top = min(max(10, (height - head) * 3 // 5), height - head - 1)
        update = padded(self.pane.update(left - 1, top), top)
        charts = self._charts(scene, width - left - 2, top, others)
        return self.pane.calculation(width - 2, head) + beside(update, left, charts)

    def _charts(self, scene: Scene, width: int, height: int, others: list[str]) -> list[Line]:
        """The main view, and another beside it if it would otherwise be stretched."""
        if not others or width < 2 * THIRD_COLUMN + 18:
            return self._chart(self.choices.view, scene, width, height)
        side = max(THIRD_COLUMN, width * 2 // 5)
        main = self._chart(self.choices.view, scene, width - side - 3, height)
        return beside(main, width - side, [[], *self._chart(others[0], scene, side, height - 1)])

    def _companions(self, width: int, height: int, secret: bool) -> list[str]:
        if width < 120 or height < 34 or secret:
            return []
        names = dict.fromkeys((self.view_names[0], "neuron", "curve", "space"))
        return [name for name in names if name in self.view_names and name != self.choices.view]

    def _counts(self, secret: bool) -> Line:
        session, words, problem = self.session, self.words, self.session.problem
        step, score = session.step, session.score(session.weights)
        if secret or problem.coding.kind == "none":
            return []
        first, after = "", "_after" * bool(step and session.stage == UPDATE)
        if problem.learner.smooth:
            first = (
                words(f"status.squared{after}", error=self.formulas.digits(score.error))
                if score.error < 1e15
                else ""
            )
        else:
            hidden = bool(step and step.mistake and session.stage <= OUTPUT)
            key = "status.corrections" if problem.learner.mistake_driven else "status.mistakes"
            first = words(key, count=step.mistakes - hidden if step else 0)
        line = [(f" {first}    ", "")]
        if problem.coding.graded and session.stage >= OUTPUT:
            text = words(
                "status.wrong_too"
                if after and problem.learner.smooth
                else f"status.misclassified{after}",
                count=len(score.wrong),
                total=len(problem.training),
            )
            line.append((text, "" if score.wrong else "good"))
        return line

    def draw(
        self,
        width: int,
        height: int,
        messages: Sequence[Message],
        secret: bool = False,
        extra: Sequence[Line] = (),
    ) -> list[Line]:
        """With `secret`, nothing shows what the weights make of any pattern."""
        session, choices, scene = self.session, self.choices, self.scene(secret)
        if session.stage < OUTPUT and scene.score:
            scene = replace(scene, quiet=True)
        if choices.whole == "table":
            said = message_lines(messages, width, MESSAGE_ROWS, self.words)
            rows = height - len(said) - 1
            last = (
                session.cursor if session.stage < UPDATE else max(session.cursor, session.furthest)
            )
            table = self.table.draw(
                session.cursor, session.stage, last, width, rows, choices.offset or None
            )
            return [*padded(table, rows), *said, self._counts(secret)]
        if choices.whole == "chart":
            said = message_lines(messages, width, MESSAGE_ROWS, self.words)
            rows = (
                height
                - (MESSAGE_ROWS if height > 30 else 3 if session.problem.scenario.notes else 0)
                - 1
            )
            rows = min(rows, height - len(said) - 1)
            chart = indented(self._chart(choices.view, scene, width - 2, rows))
            return [*padded(chart, height - len(said) - 1), *said, self._counts(secret)]

        top = indented(self._top(scene, width, height, secret))
        room = height - len(top) - 1 - len(extra)
        # When rows are short a message may cover the table and the counts, but never the chart.
        most = max(1, min(room + 1, max(MESSAGE_ROWS + 1, room - 6)))
        said = message_lines(messages, width, most, self.words)
        others = self._companions(width, height, secret)
        below = self._bottom(scene, width, room - len(said), others, gap=room > 9)
        return [
            *top[: height - len(said) - len(extra)],
            *below,
            *said,
            *extra,
            self._counts(secret),
        ]

    def _bottom(
        self, scene: Scene, width: int, rows: int, others: list[str], gap: bool
    ) -> list[Line]:
        """The table, and in a large terminal another view beside it."""
        session = self.session
        side = max(0, min(width * 2 // 5, width - 84)) if others and rows >= 10 else 0
        table = self.table.draw(
            session.cursor, session.stage, session.cursor, width - side, rows - gap
        )
        lines = padded(([[]] if gap else []) + table, rows)
        if not side:
            return lines
        chart = self._chart(others[1 % len(others)], scene, side - 3, rows - 1)
        return beside(lines, width - side + 2, [[], *chart])
