"""Lays out the training screen: the working, the views, the table and the counts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from perceptron_tui.engine.declarations import OUTPUT, UPDATE
from perceptron_tui.files.scenario.library import BUNDLED
from perceptron_tui.language.words import Words
from perceptron_tui.render.charts.view import Scene, View
from perceptron_tui.render.charts.views import make_view, pattern_view_name, view_names
from perceptron_tui.render.ending import HUGE_ERROR
from perceptron_tui.render.lines import Line, beside, indented, padded, spread
from perceptron_tui.render.working.formulas import Formulas
from perceptron_tui.ui.session import Session
from perceptron_tui.ui.widgets.bars import Message, message_lines, tab_row
from perceptron_tui.ui.widgets.opening import task_lines
from perceptron_tui.ui.widgets.table import TraceTable
from perceptron_tui.ui.widgets.working_pane import WorkingPane

MESSAGE_ROWS = 5
LEAST_CHART = 33
LEAST_WORKING = 45
"""The columns that the chart and the working should each have."""
_LEAST_TABLE = 2
"""Rows: the table's header, and the current step."""
_WIDEST_OPENING = 100
"""Longer lines of prose are hard to read."""
_MOST_OPENING_WEIGHT_ROWS = 7
_LEAST_UNDER_OPENING = 8
"""The rows that a lesson's opening text leaves for the chart."""


@dataclass
class Choices:
    """How the user has arranged the screen. It outlives a change of scenario or language."""

    view: str = ""
    explored: bool = False
    """The user has asked for another view."""
    full_screen: str = ""
    """`table` or `chart`, when one has the whole screen."""
    pair: tuple[int, int] = (0, 1)
    offset: int = 0
    """How far the whole-screen table is scrolled sideways."""
    part: int = OUTPUT
    """Of a network's step: the last stage of the values going forward, the deltas or the update."""


def _rows_for_messages(height: int) -> int:
    if height < 21:
        return 2
    return 3 if height < 32 else 4


class Board:
    def __init__(self, session: Session, words: Words, choices: Choices) -> None:
        self.session = session
        self.words = words
        self.choices = choices
        self.run = session.run
        self.formulas = Formulas(session.problem, words)
        self._words = self.formulas.words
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

    @property
    def part(self) -> int | None:
        """Which part of a network's step is showing. In stages, it is the one reached so far."""
        session = self.session
        if session.problem.shape.single or "delta" not in session.problem.rule.quantities:
            return None
        return self.choices.part if session.stage == UPDATE else max(OUTPUT, session.stage)

    def scene(self, secret: bool = False) -> Scene:
        session = self.session
        score = None if secret else session.score(session.weights)
        return Scene(score, session.step, session.stage, part=self.part)

    def _chart(self, name: str, scene: Scene, width: int, height: int) -> list[Line]:
        view = self.view(name)
        if max(self.choices.pair) < len(view.choices()):
            scene = replace(scene, pair=self.choices.pair)
        return padded(view.draw(scene, width, height), height)

    def _left_width(self, width: int) -> int:
        """The columns for the working and the table. The chart has the rest."""
        wanted = max(LEAST_WORKING, self.pane.widest + 3)
        just_over_half = max(47, width * 11 // 20)
        if width >= 100:  # A wide terminal has room for more of the table.
            wanted = max(wanted, min(just_over_half, 84))
        beside_chart = max(LEAST_WORKING, width - LEAST_CHART)
        beside_cramped_chart = width - 27
        return min(wanted, beside_chart, just_over_half, beside_cramped_chart)

    def _second_view(self, scene: Scene, width: int, rows: int) -> list[Line]:
        """A view besides the main one, if these rows can hold it and some of the table."""
        if rows < 18:
            return []
        for name in (self.view_names[0], "network", "curve", "energy"):
            if name in self.view_names and name != self.choices.view:
                height = min(20, rows - 7)
                return [[], *self._chart(name, scene, width - 3, height - 1)]
        return []

    def _column(self, scene: Scene, width: int, rows: int, spare: int, secret: bool) -> list[Line]:
        """The working, the table, and in a large terminal another view. None moves between steps,
        but the table takes the `spare` rows that no message needs."""
        session = self.session
        cursor = session.cursor
        # In practice the working comes first, since the answers are worked out from it.
        for_table = _LEAST_TABLE if cursor and not self.pane.progress else 0
        used = min(rows - for_table, self.pane.rows(width - 1, rows, self.part))
        working = padded(self.pane.column(width - 1, used, secret, self.part), used)
        second_view = [] if secret else self._second_view(scene, width, rows - used)
        room = rows - used - len(second_view)
        if not second_view:
            room += spare
        gap: list[Line] = [[]] if room > 5 else []
        table: list[Line] = []
        if cursor:
            table = self.table.draw(cursor, session.stage, cursor, width + 1, room - len(gap))
        return [*indented(working), *padded(gap + table, room), *indented(second_view)]

    def _tabs(self, width: int) -> Line:
        names = self.view_names
        words = self._words
        document = self.session.document
        first_lesson = document.bundled and document.path.stem == BUNDLED["first"][0]
        if first_lesson and not (self.choices.explored or self.session.result):
            return []  # A newcomer has enough to take in.
        titles = [words(f"view.{name}") for name in names]
        row = tab_row(titles, names.index(self.choices.view), "v", width - 2, words)
        return spread([], row, width - 1)

    def _counts(self, secret: bool) -> Line:
        """The bottom line: the error or the mistakes so far, and how many patterns are wrong."""
        session = self.session
        words = self._words
        problem = self.session.problem
        step = session.step
        score = session.score(session.weights)
        if secret:
            return []
        if problem.coding.kind == "none":
            return [(f" {self.view(pattern_view_name(problem)).status(self.scene())}", "")]
        after = "_after" if step and session.stage == UPDATE else ""
        lowers_error = problem.rule.lowers_error
        first = ""
        if not lowers_error:
            mistakes = step.mistakes if step else 0
            if step and step.mistake and session.stage <= OUTPUT:  # This one is yet to be revealed.
                mistakes -= 1
            key = "status.corrections" if problem.rule.mistake_driven else "status.mistakes"
            first = words(key, count=mistakes)
        elif score.error < HUGE_ERROR:
            key = "status.training_error" if problem.control else f"status.squared{after}"
            first = words(key, error=self.formulas.digits(score.error))
        line = [(f" {first}    " if first else " ", "")]
        if problem.coding.graded and session.stage >= OUTPUT:
            key = "status.wrong_too" if after and lowers_error else f"status.misclassified{after}"
            text = words(key, count=len(score.wrong), total=len(problem.training))
            line.append((text, "" if score.wrong else "good"))
        return line

    def _whole_table(self, width: int, height: int, messages: Sequence[Message]) -> list[Line]:
        session = self.session
        said = message_lines(messages, width, MESSAGE_ROWS, self.words)
        rows = height - len(said)
        last = session.cursor if session.stage < UPDATE else max(session.cursor, session.furthest)
        offset = self.choices.offset or None
        table = self.table.draw(session.cursor, session.stage, last, width, rows, offset)
        return [*padded(table, rows), *said]

    def opening(self, width: int, height: int, messages: Sequence[Message]) -> list[Line]:
        """A lesson's first screen: its text, over the task, the weights and the chart."""
        words = self._words
        most_said = max(2, height - _LEAST_UNDER_OPENING - 3)
        said = message_lines(messages, min(width, _WIDEST_OPENING), most_said, self.words)
        top = [self._tabs(width), *said, []]
        rows = height - len(top) - 1
        left = self._left_width(width)
        column = task_lines(self.formulas, left - 1, rows)
        weight_rows = min(_MOST_OPENING_WEIGHT_ROWS, rows - len(column) - 1)
        column += [[], *self.pane.starting_weights(left - 1, weight_rows)]
        chart = self._chart(self.choices.view, self.scene(), width - left - 2, rows)
        hint = [(f" {words('key.enter')}", "key"), (f" {words('training.formulas')}", "dim")]
        return [*top, *padded(beside(indented(column), left + 1, chart), rows), hint]

    def draw(
        self,
        width: int,
        height: int,
        messages: Sequence[Message],
        secret: bool = False,
        extra: Sequence[Line] = (),
    ) -> list[Line]:
        """With `secret`, nothing shows what the weights make of any pattern."""
        session = self.session
        choices = self.choices
        scene = self.scene(secret)
        if session.stage < OUTPUT and scene.score:
            scene = replace(scene, quiet=True)
        if choices.full_screen == "table":
            return [*self._whole_table(width, height - 1, messages), self._counts(secret)]
        tabs = [] if extra else [self._tabs(width)]
        said = message_lines(messages, width, MESSAGE_ROWS + 1, self.words)
        # Rows are kept for a message, so that only an unusually long one makes the chart shrink.
        kept = max(_rows_for_messages(height), len(said))
        rows = height - len(tabs) - kept - 1 - len(extra)
        below = len(said) + 1 + len(extra)
        if choices.full_screen == "chart":
            body = indented(self._chart(choices.view, scene, width - 2, rows))
        elif self.pane.progress and width < 120 and not session.problem.shape.single:
            # In practice, several neurons' numbers need the room more than the chart does.
            body = self._column(scene, width - 1, height - max(below, 5), 0, secret)
        else:
            left = self._left_width(width)
            column = self._column(scene, left, rows, kept - len(said), secret)
            chart = self._chart(choices.view, scene, width - left - 2, rows)
            body = beside(column, left + 1, chart)
        return [*padded(tabs + body, height - below), *said, *extra, self._counts(secret)]
