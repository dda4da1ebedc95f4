"""The training screen: moving through a run."""

from collections.abc import Callable, Sequence
from itertools import combinations

from perceptron_tui.engine.faults import Fault, Progress
from perceptron_tui.engine.loop import NEVER
from perceptron_tui.text.lines import Line
from perceptron_tui.text.report import ROLES, classes_text, ending_text, settings_text
from perceptron_tui.text.words import Words
from perceptron_tui.text.working.calculation import PATTERN, UPDATE
from perceptron_tui.ui.keys import keys
from perceptron_tui.ui.screens.page import Message, Page
from perceptron_tui.ui.session import Session
from perceptron_tui.ui.widgets.autoplay import Autoplay
from perceptron_tui.ui.widgets.board import Board, Choices


class Training(Page):
    BINDINGS = keys(
        step="space,right,pagedown,down", back="left,pageup,up,backspace", mistake="m", epoch="e",
        finish="f,end", go_to="g", restart="r,home", reseed="n", carry_on="c",
        play="a", faster="plus,equals_sign", slower="minus", stages="s",
        table="t", columns_on="greater_than_sign,full_stop", columns_back="less_than_sign,comma",
        view="v", zoom="z", axes="j", notes="h", details="enter",
        why="w", what_if="i", restore="u", manual="b", practice="p",
        edit="o", data="d", classify="k", compare="y", export="x", scenarios="escape",
    )  # fmt: skip

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.choices = session, Choices()
        self.staged, self.notes_shown = False, True
        self.remark: tuple[object, int, Callable[[Words], list[Message]]] | None = None
        """Something to say about this run, while the cursor stays at this step."""
        self._board: Board | None = None
        self._autoplay = Autoplay(self, self._tick)

    @property
    def board(self) -> Board:
        board = self._board
        if board is None or board.run is not self.session.run or board.words is not self.words:
            board = self._board = Board(self.session, self.words, self.choices)
        return board

    # Drawing

    def heading(self) -> tuple[Sequence[str], str]:
        session, words, step = self.session, self.words, self.session.step
        title = words.own(session.problem.scenario.title) + (
            "*" if session.unsaved or session.document.changes_run else ""
        )
        parts = [
            title,
            words("header.step", step=session.cursor),
            words("header.epoch", epoch=step.epoch) if step else "",
        ]
        if self._autoplay.playing:
            return parts, words("header.playing", speed=self._autoplay.speed)
        return parts, settings_text(self.board.formulas)

    def note(self) -> str:
        session = self.session
        if not self.notes_shown or session.document.changes_run or session.stage < UPDATE:
            return ""
        notes = session.document.scenario.notes
        found = (notes.get(session.cursor), notes.get("end") if session.at_end else None)
        return " ".join(self.words.own(text) for text in found if text)

    def messages(self) -> list[Message]:
        session, words = self.session, self.words
        if self.remark and self.remark[:2] == (session.run, session.cursor):
            return self.remark[2](words)
        said: list[Message] = []
        if session.at_end and session.result:
            what, more = ending_text(session.result, self.board.formulas)
            said = [(what, ROLES[session.result.ending.outcome]), (more, "")]
        elif not session.cursor and (reading := session.document.reading):
            facts = (words(f"reading.{code}", **own) for code, own in reading.guesses)
            said = [
                (
                    " ".join(
                        (words("reading.correct"), *facts, classes_text(reading.patterns, words))
                    ),
                    "",
                )
            ]
        return [*said, (self.note(), "")]

    def body(self, width: int, height: int) -> list[Line]:
        return self.board.draw(width, height, self.notice or self.messages())

    def footer_actions(self) -> Sequence[str]:
        if self._autoplay.playing:
            own: tuple[str, ...] = ("play", "faster", "slower")
        elif self.choices.whole == "table":
            own = ("step", "back", "columns_on", "table", "finish", "export")
        elif self.choices.whole:
            own = ("step", "back", "view", "axes", "zoom", "mistake")
        elif self.session.at_end:
            own = ("back", "why", "carry_on", "restart", "restore", "details", "scenarios", "table")
        else:
            own = (
                "step",
                "back",
                "mistake",
                "epoch",
                "finish",
                "table",
                "view",
                "play",
                "stages",
                "why",
                "practice",
                "edit",
            )
        return (*own, "help", "quit")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        session = self.session
        if action == "carry_on":
            return session.at_end and bool(
                session.run.ending and session.run.ending.outcome in ("limit", "cycle")
            )
        if action == "restore":
            return session.document.edits != session.original.edits
        if action in ("columns_on", "columns_back"):
            return self.choices.whole == "table" and not self.board.table.complete
        if action == "axes":
            return len(self.board.view(self.choices.view).choices()) > 2
        return action != "data" or session.document.reading is not None

    def before_action(self, action: str) -> None:
        super().before_action(action)
        if action not in ("play", "faster", "slower", "view", "zoom", "table", "language", "notes"):
            self._autoplay.pause()

    # Moving

    def go(self, find: Callable[[Progress], int], stage: int = UPDATE) -> None:
        session = self.session
        self.work(
            lambda progress: session.prepare(find(progress), progress),
            lambda step: session.move(step, stage),
        )

    def action_step(self) -> None:
        session = self.session
        if session.stage < UPDATE:
            skip = session.problem.coding.kind == "none" and session.stage == UPDATE - 2
            session.move(session.cursor, session.stage + 1 + skip)
        elif not session.at_end:
            number, stage = session.cursor + 1, PATTERN if self.staged else UPDATE
            if session.needs_preparing(number):
                self.go(lambda _: number, stage)
            else:
                session.move(number, stage)

    def action_back(self) -> None:
        session = self.session
        if self.staged and session.cursor and session.stage > PATTERN:
            session.move(session.cursor, session.stage - 1)
        else:
            session.move(max(0, session.cursor - 1))

    def action_mistake(self) -> None:
        run, cursor = self.session.run, self.session.cursor
        self.go(
            lambda progress: run.next_mistake(cursor, progress),
            PATTERN if self.staged and not self.session.at_end else UPDATE,
        )

    def action_epoch(self) -> None:
        run, done = self.session.run, self.session.revealed
        self.go(lambda progress: run.epoch_end(done, progress))

    def action_finish(self) -> None:
        self.go(lambda _: NEVER)

    def action_restart(self) -> None:
        self.session.move(0)

    async def action_go_to(self) -> None:
        from perceptron_tui.ui.widgets.dialogs import ask

        def read(text: str) -> int:
            digits = text.strip().replace(" ", "").replace("_", "")
            if not digits.isdecimal() or len(digits) > 15:
                raise Fault("wants_whole", text=text, least=0, most=10**15 - 1)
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
        if self.is_active:
            self.action_step()
        if not self.is_active or self.session.at_end or self.note():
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

    def action_table(self) -> None:
        self.choices.whole = "" if self.choices.whole == "table" else "table"

    def action_zoom(self) -> None:
        self.choices.whole = "" if self.choices.whole == "chart" else "chart"

    def action_columns_on(self) -> None:
        self.choices.offset = min(
            self.choices.offset + 4 if self.choices.offset else 3, self.board.table.last_offset()
        )

    def action_columns_back(self) -> None:
        self.choices.offset = max(self.choices.offset - 4, 0)

    def action_view(self) -> None:
        names = self.board.view_names
        self.choices.view = names[(names.index(self.choices.view) + 1) % len(names)]
        self.choices.whole = self.choices.whole.replace("table", "")

    async def action_axes(self) -> None:
        from perceptron_tui.ui.widgets.dialogs import ask, choose

        names, title = list(self.board.view(self.choices.view).choices()), self.words("action.axes")

        def use(pair: tuple[int, int]) -> None:
            self.choices.pair = pair

        def read(text: str) -> tuple[int, int]:
            chosen = text.casefold().replace(",", " ").split()
            if len(set(chosen)) != 2 or len(chosen) != 2 or not set(chosen) <= set(names):
                raise Fault("two_of", names=names)
            return names.index(chosen[0]), names.index(chosen[1])

        if len(names) > 5:
            await ask(self, title, "", " ".join(names[:2]), read, use)
        else:
            pairs = [
                (f"{names[a]}, {names[b]}", (a, b)) for a, b in combinations(range(len(names)), 2)
            ]
            await choose(self, title, pairs, use)

    def action_notes(self) -> None:
        self.notes_shown = not self.notes_shown

    # Leaving for other screens, which are imported on first use to keep the launch quick

    def action_details(self) -> None:
        from perceptron_tui.ui.screens.details import details

        details(self)

    async def action_classify(self) -> None:
        from perceptron_tui.ui.screens.details import classify

        await classify(self)

    def action_data(self) -> None:
        from perceptron_tui.ui.screens.data_form import data

        data(self)

    def action_why(self) -> None:
        from perceptron_tui.ui.screens.why import why

        why(self)

    def action_manual(self) -> None:
        from perceptron_tui.ui.screens.be_the_neuron import manual

        manual(self)

    def action_practice(self) -> None:
        from perceptron_tui.ui.screens.practice import practice

        practice(self)

    async def action_compare(self) -> None:
        from perceptron_tui.ui.screens.experiments import compare

        await compare(self)

    async def action_export(self) -> None:
        from perceptron_tui.ui.flows.exporting import export

        await export(self)

    def action_edit(self) -> None:
        from perceptron_tui.ui.screens.editor import edit

        edit(self)

    async def action_what_if(self) -> None:
        from perceptron_tui.ui.flows.what_if import what_if

        await what_if(self)

    def action_restore(self) -> None:
        from perceptron_tui.ui.flows.what_if import restore

        restore(self)

    def action_reseed(self) -> None:
        from perceptron_tui.ui.flows.what_if import reseed

        reseed(self)

    def action_carry_on(self) -> None:
        from perceptron_tui.ui.flows.what_if import carry_on

        carry_on(self)

    async def action_scenarios(self) -> None:
        from perceptron_tui.ui.flows.saving import leave

        if self.choices.whole:
            self.choices.whole = ""
        else:
            await leave(self, self.app.show_picker)
