"""Be the neuron: set the weights by hand, with no learning."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.data.patterns import Number
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.rounding import rounded
from perceptron_tui.engine.settings.numbers import parse_number
from perceptron_tui.render.charts.view import Scene
from perceptron_tui.render.lines import Line, beside, indented, pad, padded, wrap
from perceptron_tui.render.tables.responses import response_lines
from perceptron_tui.ui.flows.questions import ask
from perceptron_tui.ui.keys import keys
from perceptron_tui.ui.page import Page
from perceptron_tui.ui.run_page import RunPage
from perceptron_tui.ui.session import Session
from perceptron_tui.ui.widgets.board import Board, Choices
from perceptron_tui.ui.widgets.lists import Cursor, RowActions

NOTCHES = (Fraction(1, 2), Fraction(1, 10), Fraction(1, 100), Fraction(1))
"""The sizes of a nudge, which a key goes through in turn."""


def manual(page: RunPage) -> None:
    page.open(Manual(page.session))


class Manual(Page, RowActions):
    BINDINGS = keys(
        next_row="down",
        previous_row="up",
        more="right,plus,pagedown",
        less="left,minus,pageup",
        notch="s",
        change="enter",
        zero="0",
        train_from="t",
        close="escape,b,q",
    )
    FOOTER = ("next_row", "more", "less", "notch", "train_from", "change", "help", "close")

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._problem = session.problem
        self._weights: list[list[Number]] = [
            [rounded(w, 4) if isinstance(w, float) else w for w in row] for row in session.weights
        ]
        self.cursor = Cursor(lambda: len(self._problem.shape.slots))
        self._notch = 0
        self._board: Board | None = None
        self._take_up(session.entries.get("manual", []))

    def _take_up(self, texts: Sequence[str]) -> None:
        """The weights that a place was left with, unless they no longer fit its data."""
        shape = self._problem.shape
        if len(texts) != shape.count:
            return
        for (j, i), text in zip(shape.slots, texts, strict=True):
            with suppress(Fault):
                self._weights[j][i] = parse_number(text)

    def _keep(self) -> None:
        slots = self._problem.shape.slots
        self._session.keep_entries("manual", (self._weights[j][i] for j, i in slots))

    @property
    def board(self) -> Board:
        if not self._board or self._board.words is not self.words:
            self._board = Board(self._session, self.words, Choices())
        return self._board

    def heading(self) -> tuple[Sequence[str], str]:
        title = self.words.own(self._problem.scenario.title)
        return [title, self.words("manual.title")], self.board.formulas.decision

    def _weight_lines(self, height: int) -> list[Line]:
        formulas = self.board.formulas
        lines: list[Line] = [[(self.words("manual.weights", notch=NOTCHES[self._notch]), "head")]]
        for n in self.cursor.window(height):
            j, i = formulas.slots[n]
            shown = formulas.digits.show(self._weights[j][i])
            text = " " + pad(formulas.digits.equation(pad(formulas.weight(i, j), 5), shown), 17)
            lines.append([(text, "cursor" if n == self.cursor.row else "")])
        return lines

    def _verdict(self, score: Score, width: int) -> list[Line]:
        """The boundary's equation, and how many patterns are wrong. For quantities, the error."""
        problem = self._problem
        formulas = self.board.formulas
        if problem.coding.kind == "numbers":
            error = formulas.digits(score.error)
            return [[(formulas.words("status.squared", error=error), "bold")]]
        lines: list[Line] = []
        if problem.shape.single and len(problem.names) < 5:
            lines += wrap(formulas.boundary(score.weights), width, "line")[:1]
        if not problem.coding.graded:
            return lines
        if wrong := len(score.wrong):
            said = self.words("status.misclassified", count=wrong, total=len(problem.training))
            return [*lines, [(said, "bold")]]
        return [*lines, [(self.words("manual.solved"), "good")]]

    def body(self, width: int, height: int) -> list[Line]:
        problem = self._problem
        board = self.board
        weights = tuple(tuple(map(problem.number, row)) for row in self._weights)
        score = self._session.score(weights)
        left = max(42, width * 2 // 5)
        pattern_rows = min(len(problem.training), 8)
        lines = self._weight_lines(max(5, height - 8 - pattern_rows))
        formulas = board.formulas
        rows = height - len(lines) - 6
        lines += [[], *response_lines(formulas, score, left, rows, formulas.words.term)]
        view = next(name for name in board.view_names if name not in ("network", "chance"))
        chart = board.view(view).draw(Scene(score), width - left - 2, height - 4)
        both = padded(beside(lines, left, chart), height - 3)
        drawn = indented([[], *both, *self._verdict(score, width - 2)])
        return self.with_notice(lambda _: drawn, width, height)

    def _set(self, value: Number) -> None:
        j, i = self.board.formulas.slots[self.cursor.row]
        self._weights[j][i] = value
        self._keep()

    def _nudge(self, sign: int) -> None:
        j, i = self.board.formulas.slots[self.cursor.row]
        self._set(self._weights[j][i] + sign * NOTCHES[self._notch])

    def action_more(self) -> None:
        self._nudge(1)

    def action_less(self) -> None:
        self._nudge(-1)

    def action_notch(self) -> None:
        self._notch = (self._notch + 1) % len(NOTCHES)

    def action_zero(self) -> None:
        self._weights = [[0] * len(row) for row in self._weights]
        self._keep()

    async def action_change(self) -> None:
        j, i = self.board.formulas.slots[self.cursor.row]
        await ask(self, self.board.formulas.weight(i, j), "", "", parse_number, self._set)

    def action_train_from(self) -> None:
        session = self._session
        weights = self._problem.shape.given(self._weights)
        session.load(session.document.ready_for_weights().edited(weights=weights))
        self.app.pop_screen()

    def action_close(self) -> None:
        self._session.keep_entries("manual", ())
        self.app.pop_screen()
