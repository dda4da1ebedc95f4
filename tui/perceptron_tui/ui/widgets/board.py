"""Lays out the training screen: the working, the views, the table and the counts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from perceptron_tui.engine.declarations import OUTPUT, UPDATE
from perceptron_tui.files.scenario.library import BUNDLED
from perceptron_tui.language.words import Words
from perceptron_tui.render.charts.view import Scene, View
from perceptron_tui.render.charts.views import make_view, pattern_view_name, view_names
from perceptron_tui.render.lines import Line, beside, indented, padded, spread
from perceptron_tui.render.working.formulas import Formulas
from perceptron_tui.ui.session import Session
from perceptron_tui.ui.widgets.messages import Message, message_lines
from perceptron_tui.ui.widgets.table import TraceTable
from perceptron_tui.ui.widgets.tabs import tab_row
from perceptron_tui.ui.widgets.working_pane import WorkingPane

MESSAGE_ROWS = 5
LEAST_CHART = 33
"""Columns."""


@dataclass
class Choices:
    """How the user has arranged the screen. It outlives a change of scenario or language."""

    view: str = ""
    explored: bool = False
    """The user has asked for another view."""
    whole: str = ""
    """`table` or `chart`, when one has the whole screen."""
    pair: tuple[int, int] = (0, 1)
    offset: int = 0
    """How far the whole-screen table is scrolled sideways."""
    part: int = OUTPUT
    """Of a network's step: the last stage of the values going forward, the deltas or the update."""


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
        """While a step is revealed in stages, it is the one that has been reached."""
        session = self.session
        if session.problem.shape.single or "delta" not in session.problem.learner.quantities:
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
        wanted = max(45, self.pane.widest + 3, min(width // 2, 84) * (width >= 140))
        return min(wanted, max(45, width - LEAST_CHART), max(47, width * 11 // 20), width - 27)

    def _column(self, scene: Scene, width: int, rows: int, spare: int, secret: bool) -> list[Line]:
        """The working, the table, and in a large terminal another view. None moves between steps,
        but the table takes the `spare` rows that no message needs."""
        session = self.session
        side = list[Line]()
        used = min(rows, self.pane.rows(width - 1, rows, self.part))
        working = padded(self.pane.column(width - 1, used, secret, self.part), used)
        if rows - used >= 18 and not secret:
            names = (self.view_names[0], "network", "curve", "energy")
            name = next((n for n in names if n in self.view_names and n != self.choices.view), "")
            tall = min(20, rows - used - 7)
            side = [[], *self._chart(name, scene, width - 3, tall - 1)] if name else []
        room = rows + spare * (not side) - used - len(side)
        cursor = session.cursor
        gap = [Line()] * (room > 5)
        table = self.table.draw(cursor, session.stage, cursor, width + 1, room - len(gap))
        return [*indented(working), *padded(gap + table, room), *indented(side)]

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
        session = self.session
        words = self._words
        problem = self.session.problem
        step = session.step
        score = session.score(session.weights)
        if secret:
            return []
        if problem.coding.kind == "none":
            return [(f" {self.view(pattern_view_name(problem)).status(self.scene())}", "")]
        first = ""
        after = "_after" * bool(step and session.stage == UPDATE)
        if problem.learner.lowers_error:
            key = "status.training_error" if problem.control else f"status.squared{after}"
            first = (
                words(key, error=self.formulas.digits(score.error)) if score.error < 1e15 else ""
            )
        else:
            hidden = bool(step and step.mistake and session.stage <= OUTPUT)
            key = "status.corrections" if problem.learner.mistake_driven else "status.mistakes"
            first = words(key, count=step.mistakes - hidden if step else 0)
        line = [(f" {first}    " if first else " ", "")]
        if problem.coding.graded and session.stage >= OUTPUT:
            text = words(
                "status.wrong_too"
                if after and problem.learner.lowers_error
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
        session = self.session
        choices = self.choices
        scene = self.scene(secret)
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
        tabs = [] if extra else [self._tabs(width)]
        said = message_lines(messages, width, MESSAGE_ROWS + 1, self.words)
        # The chart keeps its size. A long message covers its legend, and then its labels.
        kept = 2 if height < 21 else 3 if height < 32 else 4
        rows = height - len(tabs) - kept - 1 - len(extra)
        below = len(said) + 1 + len(extra)
        if choices.whole == "chart":
            body = indented(self._chart(choices.view, scene, width - 2, rows))
        elif self.pane.progress and width < 120 and not session.problem.shape.single:
            # In practice, several neurons' numbers need the room more than the chart does.
            body = self._column(scene, width - 1, height - max(below, 5), 0, secret)
        else:
            left = self._left_width(width)
            column = self._column(scene, left, rows, max(0, kept - len(said)), secret)
            body = beside(
                column, left + 1, self._chart(choices.view, scene, width - left - 2, rows)
            )
        return [*padded(tabs + body, height - below), *said, *extra, self._counts(secret)]
