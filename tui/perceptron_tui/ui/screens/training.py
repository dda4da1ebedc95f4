"""The training screen: moving through a run."""

from collections.abc import Sequence
from itertools import combinations

from perceptron_tui.engine.declarations import OUTPUT, PATTERN, UPDATE
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.position import NEVER
from perceptron_tui.render.lines import Line
from perceptron_tui.render.settings_line import settings_text
from perceptron_tui.ui.keys import keys
from perceptron_tui.ui.run_page import RunPage
from perceptron_tui.ui.session import Session
from perceptron_tui.ui.widgets.autoplay import Autoplay
from perceptron_tui.ui.widgets.board import Board, Choices

_COLUMNS_PER_SCROLL = 4
_MOST_STEP_DIGITS = 15


class Training(RunPage):
    BINDINGS = keys(
        step="space,right,pagedown,down", back="left,pageup,up,backspace", mistake="m", epoch="e",
        finish="f,end", go_to="g", restart="r,home", reseed="n", carry_on="c",
        play="a", faster="plus,equals_sign", slower="minus", stages="s",
        table="t", columns_on="greater_than_sign,full_stop", columns_back="less_than_sign,comma",
        view="v", view_back="V", part="tab", zoom="z", axes="j", notes="h", details="enter",
        why="w", what_if="i", restore="u", manual="b", practice="p",
        probe="b", noise="n",
        edit="o", data="d", classify="k", compare="y", export="x", scenarios="escape",
    )  # fmt: skip

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.choices = Choices()
        self.staged = False
        self._board: Board | None = None
        self._autoplay = Autoplay(self, self._tick)

    @property
    def board(self) -> Board:
        board = self._board
        if board is None or board.run is not self.session.run or board.words is not self.words:
            board = Board(self.session, self.words, self.choices)
            self._board = board
        return board

    @property
    def topics(self) -> tuple[str, ...]:
        return self.session.problem.rule.topics

    # Drawing

    def heading(self) -> tuple[Sequence[str], str]:
        session = self.session
        words = self.board.formulas.words
        step = self.session.step
        title = words.own(session.problem.scenario.title)
        if session.unsaved or session.document.changes_run:
            title += "*"
        parts = [
            title,
            words("header.step", step=session.cursor),
            words("header.epoch", epoch=step.epoch) if step else "",
        ]
        if self._autoplay.playing:
            return parts, words("header.playing", speed=self._autoplay.speed)
        return parts, settings_text(self.board.formulas)

    def body(self, width: int, height: int) -> list[Line]:
        board = self.board
        opens_lesson = self.session.cursor == 0 and self.note() and not self.choices.full_screen
        if opens_lesson:
            said = self.messages()
            return self.with_notice(lambda rows: board.opening(width, rows, said), width, height)
        return board.draw(width, height, self.notice or self.messages())

    def footer_actions(self) -> Sequence[str]:
        if self._autoplay.playing:
            actions = "play faster slower"
        elif self.choices.full_screen == "table":
            actions = "step back columns_on table finish export"
        elif self.choices.full_screen:
            actions = "step back view axes zoom mistake"
        elif self.session.at_end:
            actions = "back why probe noise carry_on restart restore details scenarios table"
        else:
            actions = (
                "step back probe noise mistake epoch finish table view play stages why"
                " practice edit"
            )
        return (*filter(self._worth_offering, actions.split()), "help", "quit")

    def _worth_offering(self, action: str) -> bool:
        """False for a leap that would take only one step, or go about as far as the end."""
        problem = self.session.problem
        rule = self.session.problem.rule
        if action == "mistake":
            return problem.stores or bool(rule.presenting and problem.coding.graded)
        return action != "epoch" or (problem.max_epochs > 1 and not rule.moves)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        session = self.session
        if action == "carry_on":
            ending = session.run.ending
            was_cut_short = ending is not None and ending.outcome in ("limit", "cycle")
            can_change = session.problem.rule.learns or session.problem.stores
            return session.at_end and was_cut_short and can_change
        if action == "restore":
            return session.document.edits != session.original.edits
        if action in ("columns_on", "columns_back"):
            return self.choices.full_screen == "table" and not self.board.table.complete
        if action == "why":
            return session.problem.coding.graded
        if action == "manual":
            return session.problem.coding.kind != "none" or session.problem.shape.single
        if action == "reseed":
            return "weights" not in session.problem.rule.assumes
        if action in ("probe", "noise"):
            return "probe" in session.problem.rule.options
        if action == "part":
            return self.board.part is not None
        if action == "axes":
            return len(self.board.view(self.choices.view).choices()) > 2
        return action != "data" or session.document.reading is not None

    def before_action(self, action: str) -> None:
        super().before_action(action)
        looking = ("view", "view_back", "part", "zoom", "table", "language", "notes")
        if action not in ("play", "faster", "slower", *looking):
            self._autoplay.pause()

    # Moving

    def action_step(self) -> None:
        session = self.session
        if session.stage < UPDATE:
            next_stage = min(stage for stage in session.stages if stage > session.stage)
            session.move(session.cursor, next_stage)
            self.choices.part = UPDATE
        elif not session.at_end:
            number = session.cursor + 1
            stage = PATTERN if self.staged else UPDATE
            if session.needs_preparing(number):
                self.go(lambda _: number, stage)
            else:
                session.move(number, stage)

    def action_back(self) -> None:
        session = self.session
        if self.staged and session.cursor and session.stage > PATTERN:
            previous_stage = max(stage for stage in session.stages if stage < session.stage)
            session.move(session.cursor, previous_stage)
        else:
            session.move(max(0, session.cursor - 1))

    def action_mistake(self) -> None:
        run = self.session.run
        cursor = self.session.cursor
        self.go(
            lambda progress: run.next_mistake(cursor, progress),
            PATTERN if self.staged and not self.session.at_end else UPDATE,
        )

    def action_epoch(self) -> None:
        run = self.session.run
        done = self.session.revealed
        self.go(lambda progress: run.epoch_end(done, progress))

    def action_finish(self) -> None:
        self.go(lambda _: NEVER)

    def action_restart(self) -> None:
        self.session.move(0)

    async def action_go_to(self) -> None:
        from perceptron_tui.ui.flows.questions import ask

        def read(text: str) -> int:
            digits = text.strip().replace(" ", "").replace("_", "")
            if not digits.isdecimal() or len(digits) > _MOST_STEP_DIGITS:
                raise Fault("wants_whole", text=text, least=0, most=10**_MOST_STEP_DIGITS - 1)
            return int(digits)

        await ask(
            self, self.words("action.go_to"), "", "", read, lambda step: self.go(lambda _: step)
        )

    def action_stages(self) -> None:
        self.staged = not self.staged
        self.session.move(self.session.cursor)
        self.tell(self.words("training.staged" if self.staged else "training.unstaged"))

    # Autoplay

    def _tick(self) -> None:
        if not self.is_active:  # Another screen covers this one.
            self._autoplay.pause()
            self.redraw_soon()
            return
        if not self.app.jobs.idle:
            return
        self.action_step()
        if self.app.jobs.running:  # Only the last step takes a job, and its stages are yet to come.
            stop = not self.staged
        else:
            stop = self.session.at_end or bool(self.note())
        if stop:
            self._autoplay.pause()
        self.redraw_soon()

    def action_play(self) -> None:
        if self._autoplay.playing:
            self._autoplay.pause()
            return
        if self.session.at_end:
            self.session.move(0)
        self._autoplay.play()

    def _change_speed(self, notches: int) -> None:
        self._autoplay.change_speed(notches)
        if not self._autoplay.playing:
            self.tell(self.words("training.speed", speed=self._autoplay.speed))

    def action_faster(self) -> None:
        self._change_speed(1)

    def action_slower(self) -> None:
        self._change_speed(-1)

    # Arranging

    def show_main_view(self) -> None:
        self.choices.view = ""
        self._board = None

    def action_table(self) -> None:
        self.choices.full_screen = "" if self.choices.full_screen == "table" else "table"

    def action_zoom(self) -> None:
        self.choices.full_screen = "" if self.choices.full_screen == "chart" else "chart"

    def action_columns_on(self) -> None:
        offset = self.choices.offset + _COLUMNS_PER_SCROLL if self.choices.offset else 3
        self.choices.offset = min(offset, self.board.table.last_offset())

    def action_columns_back(self) -> None:
        self.choices.offset = max(self.choices.offset - _COLUMNS_PER_SCROLL, 0)

    def action_view(self, by: int = 1) -> None:
        names = self.board.view_names
        self.choices.explored = True
        self.choices.view = names[(names.index(self.choices.view) + by) % len(names)]
        if self.choices.full_screen == "table":
            self.choices.full_screen = ""
        self.draw_ahead()

    def action_view_back(self) -> None:
        self.action_view(-1)

    def action_part(self) -> None:
        if self.session.stage < UPDATE:
            self.action_step()
        else:
            self.choices.part = self.choices.part + 1 if self.choices.part < UPDATE else OUTPUT

    async def action_axes(self) -> None:
        from perceptron_tui.ui.flows.questions import ask, choose

        names = list(self.board.view(self.choices.view).choices())
        title = self.words("action.axes")

        def use(pair: tuple[int, int]) -> None:
            self.choices.pair = pair

        def read(text: str) -> tuple[int, int]:
            known = [name.casefold() for name in names]
            separator = "," if "," in text else None
            chosen = [part.strip() for part in text.casefold().split(separator)]
            if len(set(chosen)) != 2 or len(chosen) != 2 or not set(chosen) <= set(known):
                raise Fault("two_of", names=names)
            return known.index(chosen[0]), known.index(chosen[1])

        if len(names) > 5:
            await ask(self, title, "", ", ".join(names[:2]), read, use)
        else:
            pairs = [
                (f"{names[a]}, {names[b]}", (a, b)) for a, b in combinations(range(len(names)), 2)
            ]
            await choose(self, title, pairs, use)

    async def action_scenarios(self) -> None:
        from perceptron_tui.ui.flows.saving import leave

        if self.choices.full_screen:
            self.choices.full_screen = ""
        else:
            await leave(self, self.app.show_picker)
