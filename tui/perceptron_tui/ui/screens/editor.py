"""The editor: patterns and settings, with the starting line drawn beside them."""

from collections.abc import Callable, Sequence
from itertools import product

from perceptron_tui.engine.data.exact_text import exact_text, label_text
from perceptron_tui.engine.data.patterns import Label, Patterns, label_key
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.settings.numbers import parse_label, parse_numbers, parse_row
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.files.scenario.writing import fit_in_a_scenario
from perceptron_tui.text.charts.view import Scene, View
from perceptron_tui.text.charts.views import pattern_view
from perceptron_tui.text.lines import Line, beside, indented, pad, padded, shorten, wrap
from perceptron_tui.text.working.formulas import Formulas
from perceptron_tui.ui.flows import saving, settings_form
from perceptron_tui.ui.flows.questions import ask, choose
from perceptron_tui.ui.keys import keys
from perceptron_tui.ui.page import Page
from perceptron_tui.ui.run_page import RunPage
from perceptron_tui.ui.session import Session
from perceptron_tui.ui.widgets.cursor import Cursor, RowActions

_PATTERN_ACTIONS = ("flip", "add", "delete", "truth_table")


def edit(page: RunPage) -> None:
    page.app.switch_screen(Editor(page.session, from_picker=False))


class Editor(Page, RowActions):
    BINDINGS = keys(
        next_row="down",
        previous_row="up",
        next_rows="pagedown",
        previous_rows="pageup",
        other_list="tab",
        change="enter",
        flip="space",
        add="a",
        delete="d,delete",
        truth_table="n",
        more="right,plus",
        less="left,minus",
        undo="u",
        train="t",
        save="s",
        external="e",
        leave="escape",
    )

    def __init__(self, session: Session, from_picker: bool) -> None:
        super().__init__()
        self.session, self._from_picker = session, from_picker
        self._pattern_cursor = Cursor(lambda: len(self._patterns), wraps=False)
        self._setting_cursor = Cursor(lambda: len(self._keys), wraps=False)
        self.cursor = self._pattern_cursor if from_picker else self._setting_cursor
        self._history: list[Document] = []
        self._view: View | None = None

    @property
    def _patterns(self) -> Patterns:
        return self.session.problem.scenario.patterns

    @property
    def _keys(self) -> list[str]:
        return settings_form.setting_keys(self.session.document)

    @property
    def _on_patterns(self) -> bool:
        return self.cursor is self._pattern_cursor

    # Drawing

    def heading(self) -> tuple[Sequence[str], str]:
        title = self.words.own(self.session.problem.scenario.title)
        return [title, self.words("editor.title")], self.words(
            "editor.unsaved"
        ) if self.session.unsaved else ""

    def _pattern_rows(self, formulas: Formulas, width: int, height: int) -> list[Line]:
        patterns, words = self._patterns, self.words
        shown = self.cursor.window(height - 1, (height // 2, height - 2 - height // 2))
        table = [["#", *formulas.names[: min(patterns.width, 12)], words("term.target")]]
        table += [
            [
                str(i + 1),
                *map(formulas.digits, patterns.inputs(i)[:12]),
                words.text(label_text(patterns.labels[i])),
            ]
            for i in shown
        ]
        widths = [min(14, max(map(len, column))) + 2 for column in zip(*table, strict=True)]
        lines = []
        for index, cells in zip((-1, *shown), table, strict=True):
            *first, target = (
                pad(shorten(cell, w - 2), w, right=True)
                for cell, w in zip(cells, widths, strict=True)
            )
            text = shorten("".join(first), width - widths[-1] - 1) + target
            lines.append(
                [
                    (
                        pad(text, width),
                        "cursor" if index == self.cursor.row else "columns" if index < 0 else "",
                    )
                ]
            )
        return lines

    def body(self, width: int, height: int) -> list[Line]:
        return self.with_notice(lambda rows: self._draw(width, rows, height), width, height)

    def _draw(self, width: int, height: int, full: int) -> list[Line]:
        session, words, left = self.session, self.words, max(38, width * 2 // 5)
        if not self._view or self._view.run is not session.run or self._view.words is not words:
            self._view = pattern_view(session.run, Formulas(session.problem, words))
        tabs: Line = []
        for own, key in ((True, "editor.patterns"), (False, "editor.settings")):
            chosen = own == self._on_patterns
            tabs.append(
                (
                    f"[ {words(key)} ]" if chosen else f"  {words(key)}  ",
                    "head" if chosen else "dim",
                )
            )
        rows, score, marked = min(height, full - 3) - 3, session.score(session.problem.start), []
        if self._on_patterns:
            items, hint = (
                self._pattern_rows(self._view.formulas, left - 2, rows),
                words("editor.hint"),
            )
            numbers = session.problem.training.numbers
            marked = [numbers.index(self.cursor.row + 1)] if self.cursor.row + 1 in numbers else []
        else:
            key = self._keys[self.cursor.row]
            items = settings_form.rows(
                session.document, self._keys, self.cursor, left - 2, rows, words
            )
            hint = settings_form.explanation(
                key, settings_form.value_text(session.document, key, words), words
            )
        chart = self._view.draw(Scene(score, marked=marked), width - left - 2, full - 5)
        return indented(
            [
                [],
                *padded(beside([tabs, [], *items], left, chart), full - 4),
                *wrap(hint, width - 2, "dim"),
            ]
        )

    def footer_actions(self) -> Sequence[str]:
        own = ("flip", "add", "truth_table") if self._on_patterns else ("change", "more")
        return ("other_list", "train", *own, "save", "undo", "help", "leave")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("more", "less"):
            return not self._on_patterns
        return (
            bool(self._history)
            if action == "undo"
            else self._on_patterns or action not in _PATTERN_ACTIONS
        )

    # Changing

    def _apply(self, make: Callable[[], Document]) -> None:
        def checked(_: object) -> Document:
            return make().checked()

        def use(document: Document) -> None:
            if document.edits != self.session.document.edits:
                self._history = [*self._history[-50:], self.session.document]
                self.session.load(document, edited=True)

        self.work(checked, use)

    def _set_patterns(self, patterns: Patterns, **others: object) -> None:
        document = self.session.document
        if document.reading and not fit_in_a_scenario(patterns):
            raise Fault("edit_the_data").at(document.reading.file)
        if document.reading:
            others = {"names": document.scenario.names or None, "data": None} | others
        self._apply(lambda: document.edited(patterns=patterns, **others))

    def leap(self) -> int:
        return max(10, len(self._patterns) // 20 * self._on_patterns)

    def action_other_list(self) -> None:
        self.cursor = self._setting_cursor if self._on_patterns else self._pattern_cursor

    def action_more(self) -> None:
        self._apply(
            lambda: settings_form.nudged(
                self.session.document, self._keys[self.cursor.row], 1, self.words
            )
        )

    def action_less(self) -> None:
        self._apply(
            lambda: settings_form.nudged(
                self.session.document, self._keys[self.cursor.row], -1, self.words
            )
        )

    def action_flip(self) -> None:
        patterns, row, coding = self._patterns, self.cursor.row, self.session.problem.coding
        options: Sequence[Label] = (
            coding.classes if len(patterns.sizes) < 2 else list(patterns.sizes)
        )
        if coding.graded and patterns.labels[row] in options:
            label = options[(options.index(patterns.labels[row]) + 1) % len(options)]
            self._set_patterns(
                patterns.spliced(
                    row, row + 1, Patterns([patterns.rows[row]], patterns.unit, [label])
                )
            )

    def _read_pattern(self, text: str) -> Patterns:
        """`0.5 2 = 1`: inputs, then the target. The `=` may be left out."""
        patterns, like = self._patterns, self._patterns.labels[0]
        inputs, equals, target = text.rpartition("=")
        if like is None:
            return Patterns.of([parse_numbers(text, patterns.width)], [None])
        if not equals:
            inputs, _, target = text.strip().rpartition(" " if " " in text.strip() else ",")
        if not inputs.strip() or not target.strip():
            raise Fault("pattern_form", count=patterns.width)
        label = tuple(parse_row(target)) if isinstance(like, tuple) else parse_label(target.strip())
        label = next(
            (k for k in patterns.sizes if label_key(k) == label_key(label)),
            label,
        )
        if isinstance(like, tuple) and isinstance(label, tuple) and len(label) != len(like):
            raise Fault("targets_mixed")
        if patterns.width > 1 and len(parse_row(inputs.strip(" ,;"))) != patterns.width:
            raise Fault("pattern_form", count=patterns.width)
        return Patterns.of([parse_numbers(inputs.strip(" ,;"), patterns.width)], [label])

    async def _ask_pattern(self, title: str, value: str, start: int, stop: int) -> None:
        def use(new: Patterns) -> None:
            self.cursor.row = start
            self._set_patterns(new)

        hint = self.words("editor.pattern_hint", count=self._patterns.width)
        await ask(
            self,
            title,
            hint,
            value,
            lambda text: self._patterns.spliced(start, stop, self._read_pattern(text)),
            use,
        )

    async def action_change(self) -> None:
        if not self._on_patterns:
            await settings_form.edit(
                self,
                self.session.document,
                self._keys[self.cursor.row],
                lambda new: self._apply(lambda: new),
            )
            return
        row, label = self.cursor.row, self._patterns.labels[self.cursor.row]
        value = " ".join(map(exact_text, self._patterns.inputs(row))) + (
            f" = {label_text(label)}" if label is not None else ""
        )
        await self._ask_pattern(
            self.words("editor.change", number=row + 1), self.words.text(value), row, row + 1
        )

    async def action_add(self) -> None:
        await self._ask_pattern(
            self.words("action.add"), "", len(self._patterns), len(self._patterns)
        )

    def action_delete(self) -> None:
        if len(self._patterns) == 1:
            self.tell(self.words("editor.last"))
        else:
            self._set_patterns(self._patterns.spliced(self.cursor.row, self.cursor.row + 1))

    async def action_truth_table(self) -> None:
        def make(count: int) -> None:
            rows, self.cursor.row = list(product((0, 1), repeat=count)), 0
            labels = [self.session.problem.coding.low] * (len(rows) - 1) + [1]
            unfit = (
                "names",
                "products",
                "grid",
                "control",
                "positive",
                "negative",
                "order",
                "targets",
            )
            self._set_patterns(Patterns(rows, 1, labels), **dict.fromkeys(unfit))

        options = [
            (f"{self.words.count('inputs', n)}, {self.words.count('patterns', 2**n)}", n)
            for n in range(1, 9)
        ]
        await choose(self, self.words("action.truth_table"), options, make, first=1)

    def action_undo(self) -> None:
        self.session.load(self._history.pop(), edited=True)

    # Leaving

    def action_train(self) -> None:
        self.app.show(self.session)

    async def action_save(self) -> None:
        await saving.save(self, self.session, self.session.document)

    async def action_external(self) -> None:
        await saving.edit_externally(self, self.session)

    async def action_leave(self) -> None:
        if self._from_picker:
            await saving.leave(self, self.app.show_picker)
        else:
            self.action_train()
