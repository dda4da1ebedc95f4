"""Be the neuron: set the weights by hand, with no learning."""

from collections.abc import Sequence
from fractions import Fraction

from perceptron_tui.engine.analysis.scoring import Frozen
from perceptron_tui.engine.data.patterns import Number
from perceptron_tui.engine.rounding import rounded
from perceptron_tui.engine.settings.numbers import parse_number
from perceptron_tui.render.blocks import Table, as_lines
from perceptron_tui.render.charts.view import Scene
from perceptron_tui.render.lines import Line, beside, indented, pad, padded, width_of, wrap
from perceptron_tui.ui.flows.questions import ask
from perceptron_tui.ui.keys import keys
from perceptron_tui.ui.page import Page
from perceptron_tui.ui.run_page import RunPage
from perceptron_tui.ui.session import Session
from perceptron_tui.ui.widgets.board import Board, Choices
from perceptron_tui.ui.widgets.cursor import Cursor, RowActions

NOTCHES = (Fraction(1, 2), Fraction(1, 10), Fraction(1, 100), Fraction(1))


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
        self.cursor = Cursor(self._problem.shape.slots.__len__)
        self._notch = 0
        self._board: Board | None = None

    @property
    def board(self) -> Board:
        if not self._board or self._board.words is not self.words:
            self._board = Board(self._session, self.words, Choices())
        return self._board

    def heading(self) -> tuple[Sequence[str], str]:
        title = self.words.own(self._problem.scenario.title)
        return [title, self.words("manual.title")], self.board.formulas.decision

    def body(self, width: int, height: int) -> list[Line]:
        problem = self._problem
        words = self.words
        board = self.board
        shape = problem.shape
        sample = problem.training
        digits = board.formulas.digits
        weights = tuple(tuple(map(problem.number, row)) for row in self._weights)
        score = self._session.score(weights)
        left = max(42, width * 2 // 5)

        lines: list[Line] = [[(words("manual.weights", notch=NOTCHES[self._notch]), "head")]]
        for n in self.cursor.window(max(5, height - 8 - min(len(sample), 8))):
            j, i = board.formulas.slots[n]
            text = f" {pad(board.formulas.weight(i, j), 6)}= {pad(digits(self._weights[j][i]), 9)}"
            lines.append([(text, "cursor" if n == self.cursor.row else "")])

        frozen = Frozen(problem, sample, weights)
        wrong = set(score.wrong)

        hidden = shape.first_output * (shape.first_output <= 4 and not problem.learner.smooth)

        def row(index: int, few: bool) -> list[str]:
            nets, outputs, chosen = frozen.respond(index)
            inputs = list(map(digits, sample.x(index)[1:])) if few else [str(sample.numbers[index])]
            inputs += [digits(output) for output in outputs[:hidden]]
            answer = [digits(nets[-1]), digits(outputs[-1]), digits(sample.targets[index][0])]
            if shape.outputs > 1 and problem.coding.graded:
                answer = [
                    board.formulas.class_name(k)[:12] for k in (chosen, sample.classes[index])
                ]
            return [*inputs, *answer[: len(terms)], "!" if index in wrong else ""]

        terms = (
            ("output", "target")
            if shape.outputs > 1 and problem.coding.graded
            else ("net", "output", "target")
        )
        terms = terms[:2] if problem.coding.kind == "none" else terms
        room = height - len(lines) - 6
        shown = range(len(sample)) if len(sample) <= room else [*score.wrong[:room]] or range(room)
        for few in (True, False)[len(problem.names) > 3 :]:  # The inputs, if there is room.
            header = [name[:6] for name in board.formulas.names] if few else ["#"]
            header += [*shape.neurons[:hidden], *(board.formulas.words.term(t) for t in terms), ""]
            table = list(as_lines([Table(header, (row(i, few) for i in shown))], left))
            if max(map(width_of, table)) < left:
                break
        lines += [
            [],
            *([(text, "bad" if text.endswith("!") else role)] for ((text, role),) in table),
        ]

        verdict: list[Line] = []
        if problem.coding.graded:
            said = (
                words("status.misclassified", count=len(wrong), total=len(sample))
                if wrong
                else words("manual.solved")
            )
            verdict = [[(said, "bold" if wrong else "good")]]
        if shape.single:
            verdict = (
                wrap(board.formulas.boundary(weights), width - 2, "line")[:1]
                * (len(problem.names) < 5)
                + verdict
            )
        view = next(name for name in board.view_names if name not in ("network", "chance"))
        chart = board.view(view).draw(Scene(score), width - left - 2, height - 4)
        drawn = indented([[], *padded(beside(lines, left, chart), height - 3), *verdict])
        return self.with_notice(lambda _: drawn, width, height)

    def _set(self, value: Number) -> None:
        j, i = self.board.formulas.slots[self.cursor.row]
        self._weights[j][i] = value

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

    async def action_change(self) -> None:
        j, i = self.board.formulas.slots[self.cursor.row]
        await ask(self, self.board.formulas.weight(i, j), "", "", parse_number, self._set)

    def action_train_from(self) -> None:
        session = self._session
        weights = self._problem.shape.given(self._weights)
        session.load(session.document.ready_for_weights().edited(weights=weights))
        self.app.pop_screen()

    def action_close(self) -> None:
        self.app.pop_screen()
