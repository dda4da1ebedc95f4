"""How a data file was read, with the means to correct it."""

from collections.abc import Callable, Sequence

from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.text.blocks import Block, Paragraph, as_lines
from perceptron_tui.text.lines import Line, beside, indented, padded, wrap
from perceptron_tui.text.reading import coding_text, reading_blocks
from perceptron_tui.text.working.formulas import Formulas
from perceptron_tui.ui.flows import settings_form
from perceptron_tui.ui.flows.settings_list import SettingsList
from perceptron_tui.ui.keys import keys
from perceptron_tui.ui.page import Page
from perceptron_tui.ui.run_page import RunPage
from perceptron_tui.ui.widgets.cursor import RowActions

_READING = [
    f"data.{key}" for key in ("target", "ignore", "keep", "separator", "decimal", "header", "sheet")
]


def data(page: RunPage) -> None:
    session = page.session
    page.open(DataForm(session.document, lambda document: session.load(document, edited=True)))


class DataForm(Page, RowActions):
    BINDINGS = keys(next_row="down", previous_row="up", change="enter", train="t", close="escape,q")
    FOOTER = ("next_row", "change", "train", "help", "close")

    def __init__(self, document: Document, then: Callable[[Document], object]) -> None:
        super().__init__()
        self._first = self._document = document
        self._settings = SettingsList(lambda: self._document, lambda _: self._keys, lambda _: True)
        self._then, self.cursor = then, self._settings.cursor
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
        return [
            *_READING,
            *(["positive", "negative"] if self._readable else []),
            "rule",
            "control",
            "scale",
        ]

    def heading(self) -> tuple[Sequence[str], str]:
        return [
            self.words.text(self._document.values["data"].file.name),
            self.words("reading.title"),
        ], ""

    def body(self, width: int, height: int) -> list[Line]:
        document, words = self._document, self.words
        blocks: list[Block] = [Paragraph(words.fault(self._fault), "bad")] if self._fault else []
        if self._readable and (reading := document.reading):
            blocks += reading_blocks(reading.facts, reading.patterns, words)
        if not self._fault:
            formulas = Formulas(document.problem, words)
            first = formulas.digits.vector(document.scenario.patterns.inputs(0), 8)
            blocks += [
                Paragraph(coding_text(formulas)),
                Paragraph(words("reading.first", inputs=first)),
            ]
        left = min(46, width // 2)
        rows = self._settings.lines(left, height - 3, words)
        both = beside(rows, left + 2, list(as_lines(blocks, width - left - 4)))
        lines = padded([[], *both], height - 2) + wrap(self._settings.hint(words), width - 2, "dim")
        return self.with_notice(lambda _: indented(lines), width, height)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "train" or not self._fault

    async def action_change(self) -> None:
        def changed(document: Document) -> None:
            def use(found: tuple[bool, Fault | None]) -> None:
                self._document, (self._readable, self._fault) = document, found

            self.work(lambda _: self._examine(document), use)

        await settings_form.edit(self, self._document, self._settings.key, changed)

    def action_train(self) -> None:
        self.app.pop_screen()
        if self._document is not self._first:
            self._then(self._document)

    def action_close(self) -> None:
        if self._fault:
            self.app.pop_screen()
        else:
            self.action_train()
