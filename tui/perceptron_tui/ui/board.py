"""Lays out the training screen: the working, the views, the table and the counts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from perceptron_tui.text.charts.view import Scene, View
from perceptron_tui.text.charts.views import make_view, view_names
from perceptron_tui.text.formulas import Formulas
from perceptron_tui.text.lines import Line, beside, indented, padded, width_of, wrap
from perceptron_tui.text.words import Words
from perceptron_tui.text.working import ALL, OUTPUT, UPDATE, Room, Working, method_rows, weight_rows
from perceptron_tui.ui.page import Message, message_lines
from perceptron_tui.ui.session import Session
from perceptron_tui.ui.table import TraceTable

MESSAGE_ROWS = 5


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
        self._needs: tuple[int, int] | None = None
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

    def _measure(self) -> tuple[int, int]:
        """The width and the rows that a step's calculation typically takes."""
        if self._needs is None:
            steps = map(self.run.step, range(1, self.run.reach(4) + 1))
            workings = [Working(self.formulas, step, UPDATE, Room(400, 1, 4)) for step in steps]
            calculations = [[w.pattern(), *w.calculation()] for w in workings]
            widest = max(width_of(line) for lines in calculations for line in lines)
            self._needs = widest, max(map(len, calculations))
        return self._needs

    def _working(self, upper: Room, lower: Room) -> tuple[Line, list[Line], list[Line]]:
        """The pattern's line, the calculation and the update."""
        session, words, step = self.session, self.words, self.session.step
        if step is None:
            rows = weight_rows(self.formulas, session.problem.start, lower.update_rows - 1)
            method = [
                line
                for row in method_rows(self.formulas)
                for line in wrap(row[0][0], upper.width, "", " " * 10)
            ]
            return (
                [(words("working.method"), "head")],
                method,
                [[(words("working.start"), "head")], *rows],
            )
        above = Working(self.formulas, step, session.stage, upper)
        return (
            above.pattern(),
            above.calculation(),
            Working(self.formulas, step, session.stage, lower).update(),
        )

    def _column(self, width: int, height: int, secret: bool) -> list[Line]:
        """All the working in one column, beside the chart."""
        problem, closing = self.session.problem, []
        if problem.shape.single and problem.coding.kind != "numbers" and not secret:
            closing = wrap(self.formulas.boundary(self.session.weights), width, "line", "  ")
            closing = closing if len(closing) < 3 and len(problem.names) < 6 else []
        spare = max(1, min(3, (height - 8 - min(len(problem.shape.slots), 8)) // 2 + 1))
        room = Room(width, max(2, spare), max(3, height - self._measure()[1] - 1))
        pattern, calculation, update = self._working(room, room)
        # Blank lines go first when rows are short, and then the boundary's equation.
        rest = height - 1 - len(calculation) - len(update)
        closing = closing if rest >= len(closing) else []
        gaps = rest - len(closing)
        usual = self._measure()[1] - 1 + (problem.shape.single and not problem.method.smooth)
        first = gaps + len(calculation) - usual > 0
        second = min(
            gaps - first, max(1, usual + (gaps + len(calculation) - usual > 2) - len(calculation))
        )
        lines = [pattern, *[[]] * first, *calculation, *[[]] * max(0, second), *update]
        return [*lines, *[[]] * (len(lines) + len(closing) < height), *closing]

    def _top(self, scene: Scene, width: int, height: int, secret: bool) -> list[Line]:
        widest, rows = self._measure()
        main = self.choices.view
        left = max(
            45, min(widest + 2, 60 if width < 130 else 90), width * 2 // 5 if width < 130 else 50
        )
        if left <= width - 32 and (widest < left or width >= 100):
            top = max(13, height * 3 // 5) if height >= 21 else height - 6
            top = max(top, min(rows + 4, height - 4))
            column, others = (
                self._column(left - 1, top, secret),
                self._companions(width, height, secret),
            )
            used = max(15, rows + 5 + min(len(self.session.problem.shape.slots), 12))
            if others and top - used >= 11:
                column = [
                    *padded(column, used),
                    *self._chart(others[0], scene, left - 3, top - used),
                ]
            return beside(
                padded(column, top), left, self._chart(main, scene, width - left - 2, top)
            )
        # A calculation too wide to stand beside the chart goes across the top.
        left = min(47, width - 30)
        single = self.session.problem.shape.single
        head = min(rows + 2 * single, max(5, height - 13))
        top = min(max(10, (height - head) * 3 // 5), height - head - 1)
        pattern, calculation, update = self._working(
            Room(width - 2, 2, ALL), Room(left - 1, 1, top)
        )
        if len(calculation) >= head:
            # The outputs and their errors matter most, so the first hidden neurons give way.
            kept = (
                calculation[: head - 2]
                if len(calculation) > 2 * head
                else calculation[1 + len(calculation) - head + 1 :]
            )
            calculation = [
                *kept,
                [(self.words("working.more", count=len(calculation) - len(kept)), "dim")],
            ]
        lower = beside(padded(update, top), left, self._chart(main, scene, width - left - 2, top))
        return [*padded([pattern, *calculation], head), *lower]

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
        first = ""
        if problem.method.smooth:
            first = (
                words("status.squared", error=self.formulas.digits(score.error))
                if score.error < 1e15
                else ""
            )
        else:
            hidden = bool(step and step.mistake and session.stage <= OUTPUT)
            key = "status.corrections" if problem.method.passive else "status.mistakes"
            first = words(key, count=step.mistakes - hidden if step else 0)
        line = [(f" {first}    ", "")]
        if problem.coding.graded and session.stage >= OUTPUT:
            text = words("status.wrong", count=len(score.wrong), total=len(problem.training))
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
                session.cursor, session.stage, last, width, rows, choices.offset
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
        room = height - len(top) - 1
        # In a tight layout a message may cover the counts, but never the chart.
        said = [
            *message_lines(
                messages,
                width,
                max(1, min(room + 1 - len(extra), max(MESSAGE_ROWS + 1, room - 6))),
                self.words,
            ),
            *extra,
        ]
        rows, others = room - len(said), self._companions(width, height, secret)
        side = width * 2 // 5 if others and room >= 12 else 0
        table = self.table.draw(
            session.cursor, session.stage, session.cursor, width - side, rows - (rows > 6)
        )
        table = padded([[]] * (rows > 6) + table, rows)
        if side and rows >= 9:
            table = beside(
                table,
                width - side,
                [[], *self._chart(others[1 % len(others)], scene, side - 1, rows - 1)],
            )
        return (
            [*top, *table, *said, self._counts(secret)][: max(height, 0)]
            if len(said) <= room + 1
            else [*top[: height - len(said)], *said]
        )
