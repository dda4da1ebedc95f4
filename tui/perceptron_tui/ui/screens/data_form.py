"""How a data file was read, with the means to correct it."""

import os
from collections.abc import Callable, Iterator, Sequence
from math import ceil

from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.datasets.problems import PREVIEW_ROWS, Preview, Problems
from perceptron_tui.files.datasets.questions import ANOTHER_FILE
from perceptron_tui.files.datasets.reading import Reading
from perceptron_tui.files.datasets.spec import DataSpec
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.render.blocks import Block, Paragraph, as_lines
from perceptron_tui.render.lines import Line, beside, indented, padded, wrap
from perceptron_tui.render.reading import NOT_CLASSES, coding_text, preview_lines, reading_blocks
from perceptron_tui.render.working.formulas import Formulas
from perceptron_tui.ui.flows import settings_form
from perceptron_tui.ui.flows.questions import choose
from perceptron_tui.ui.flows.settings_list import SettingsList
from perceptron_tui.ui.keys import keys
from perceptron_tui.ui.page import Page
from perceptron_tui.ui.run_page import RunPage
from perceptron_tui.ui.widgets.lists import RowActions

_READING = [
    "data.target", "data.ignore", "data.missing", "data.keep", "data.header", "data.separator",
    "data.decimal", "data.sheet", "data.rows", "data.transpose", "data.target_file",
]  # fmt: skip


def data(page: RunPage) -> None:
    session = page.session

    def keep(draft: Document | None) -> None:
        if draft:
            session.keep_edit(draft)
        else:
            session.keep()

    def use(document: Document) -> None:
        session.load(document, edited=True)

    page.open(DataForm(session.document, use, keep))


class DataForm(Page, RowActions):
    BINDINGS = keys(
        next_row="down", previous_row="up", change="enter", accept="a", train="t",
        more_columns="right", earlier_columns="left", more_text="space", close="escape,q",
    )  # fmt: skip
    FOOTER = ("accept", "train", "next_row", "change", "more_columns", "help", "close")

    def __init__(
        self,
        document: Document,
        then: Callable[[Document], object],
        keep: Callable[[Document | None], None],
        opening: bool = False,
        is_old: bool = False,
    ) -> None:
        """`keep` is told each change, in case the link drops, and `None` if they are given up.

        While `opening`, there is no run to go back to. If it `is_old`, it is for a saved place
        that does not say how its file was read.
        """
        super().__init__()
        self._is_old = is_old
        self._opening = opening
        self._column = 0
        self._page = 0
        self._first = document
        self._document = document
        self._settings = SettingsList(
            lambda: self._document, offered=lambda _: self._keys, first=lambda _: True
        )
        self._then = then
        self._keep = keep
        self.cursor = self._settings.cursor
        self._readable, self._fault = self._examine(document)

    @staticmethod
    def _examine(document: Document) -> tuple[bool, Fault | None]:
        """Can the file be read, and what, if anything, stops training?"""
        readable = False
        try:
            readable = bool(document.scenario)
            return bool(document.problem), None
        except Fault as fault:
            return readable, fault

    @property
    def _keys(self) -> list[str]:
        classes = ["positive", "negative"] if self._readable else []
        return [*_READING, *classes, "rule", "control", "scale"]

    def heading(self) -> tuple[Sequence[str], str]:
        file = self._document.values["data"].file
        return [self.words.text(file.name), self.words("reading.title")], ""

    @property
    def _reading(self) -> Reading | None:
        return self._document.reading if self._readable else None

    @property
    def _preview(self) -> Preview | None:
        if reading := self._reading:
            return reading.preview
        return self._fault.preview if isinstance(self._fault, Problems) else None

    @property
    def _quantities(self) -> bool:
        """Are the targets quantities to fit, and not classes?"""
        if self._fault:
            return self._fault.code in NOT_CLASSES
        return self._document.problem.coding.kind == "numbers"

    @property
    def _faults(self) -> list[Fault]:
        return [self._fault, *self._fault.others] if self._fault else []

    @property
    def _question(self) -> Fault | None:
        return next((fault for fault in self._faults if fault.choices), None)

    @property
    def _suggested(self) -> tuple[str, dict[str, object]] | None:
        """Options as they would be typed, and the settings that they change."""
        if self._fault and self._quantities:
            return "--rule delta", {"rule": "delta"}
        if self._fault and self._fault.code == "no_targets":
            return "--rule competitive", {"rule": "competitive"}
        spec = self._fault.remedy if isinstance(self._fault, Problems) else None
        if reading := self._reading:
            spec = next((doubt.spec for doubt in reading.doubts if doubt.spec), None)
        return (self._document.values["data"].options_for(spec), {"data": spec}) if spec else None

    def _account(self) -> Iterator[Block]:
        """How the file was read, starting with what needs a decision."""
        document = self._document
        words = self.words
        if self._is_old:
            yield Paragraph(words("reading.old_place"), "note")
        for fault in self._faults:
            folder = os.path.dirname(fault.file) + os.sep
            yield Paragraph(words.cause(fault).removeprefix(folder), "bad")
            for choice in fault.choices:
                yield Paragraph(f"- {words.answer(choice)}")
        if reading := self._reading:
            doubts = [doubt.fact for doubt in reading.doubts]
            for code, details in doubts:
                yield Paragraph(words(f"reading.{code}", **details), "note")
            routine = [fact for fact in reading.facts if fact not in reading.guesses]
            facts = [fact for fact in reading.guesses + routine if fact not in doubts]
            yield from reading_blocks(facts, reading.patterns, words, self._quantities)
        if not self._fault:
            formulas = Formulas(document.problem, words)
            first = formulas.digits.vector(document.scenario.patterns.inputs(0), 8)
            yield Paragraph(coding_text(formulas))
            yield Paragraph(words("reading.first", inputs=first))

    def _text(self, width: int, height: int) -> list[Line]:
        lines = list(as_lines(self._account(), width))
        room = max(1, height - 1)
        if len(lines) <= height:
            return lines
        pages = ceil(len(lines) / room)
        start = (self._page % pages) * room
        return [*padded(lines[start:], room), [(self.words("reading.more"), "dim")]]

    def body(self, width: int, height: int) -> list[Line]:
        words = self.words
        top: list[Line] = []
        if (preview := self._preview) and height > 14:
            rows = 3 if height < 30 else PREVIEW_ROWS
            top = preview_lines(preview.columns, self._column, rows, width - 2, words)
        hint_rows = 2 if width < 100 else 1
        foot = padded(wrap(self._settings.hint(words), width - 2, "dim"), hint_rows)
        if self._question:
            foot = [*wrap(words("reading.take_choice"), width - 2, "bold"), *foot]
        elif suggested := self._suggested:
            options, _ = suggested
            key = "reading.take" if self._fault else "reading.take_doubt"
            foot = [*wrap(words(key, options=options), width - 2, "bold"), *foot]
        left = min(46, width * 9 // 20)
        room = height - len(top) - len(foot) - 1
        both = beside(
            self._settings.lines(left, room, words), left + 2, self._text(width - left - 4, room)
        )
        lines = [*top, [], *padded(both, room), *foot]
        return self.with_notice(lambda _: indented(lines), width, height)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "accept":
            return self._suggested is not None or self._question is not None
        if action in ("more_columns", "earlier_columns"):
            return self._preview is not None
        return action != "train" or not self._fault

    def _use(self, document: Document) -> None:
        def use(found: tuple[bool, Fault | None]) -> None:
            self._document = document
            self._readable, self._fault = found
            self._page = 0
            self._keep(document)

        self.work(lambda _: self._examine(document), use)

    async def action_change(self) -> None:
        await settings_form.edit(self, self._document, self._settings.key, self._use)

    async def action_accept(self) -> None:
        if question := self._question:
            options = [(self.words.answer(choice), choice.value) for choice in question.choices]
            await choose(self, self.words(f"reading.{question.code}"), options, self._answered)
        elif suggested := self._suggested:
            _, changes = suggested
            self._use(self._document.edited(**changes))

    async def _answered(self, spec: DataSpec) -> None:
        if spec.target_file == ANOTHER_FILE:
            await settings_form.edit(self, self._document, "data.target_file", self._use)
        else:
            self._use(self._document.edited(data=spec))

    def action_more_text(self) -> None:
        self._page += 1

    def action_more_columns(self, by: int = 1) -> None:
        assert self._preview
        self._column = (self._column + by) % len(self._preview.columns)

    def action_earlier_columns(self) -> None:
        self.action_more_columns(-1)

    def action_train(self) -> None:
        self.app.pop_screen()
        if self._opening or self._document is not self._first:
            self._then(self._document)

    def action_close(self) -> None:
        if self._fault or self._opening:
            self._keep(None)
            self.app.pop_screen()
        else:
            self.action_train()
