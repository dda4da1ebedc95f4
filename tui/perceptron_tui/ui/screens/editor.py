"""The editor: patterns and settings, with the starting line drawn beside them."""

from collections.abc import Callable, Sequence

from textual import events

from perceptron_tui.engine.data.exact_text import label_text
from perceptron_tui.engine.data.patterns import Label, Patterns
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.files.scenario.library import is_custom
from perceptron_tui.render.charts.view import Scene, View
from perceptron_tui.render.charts.views import pattern_view
from perceptron_tui.render.lines import Line, beside, indented, pad, padded, shorten, wrap
from perceptron_tui.render.working.formulas import Formulas
from perceptron_tui.ui.flows import pattern_entry, saving, settings_form
from perceptron_tui.ui.flows.settings_list import SettingsList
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
        blank="b",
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
        self.session = session
        self._from_picker = from_picker
        self._pattern_cursor = Cursor(lambda: len(self._patterns), wraps=False)
        self._settings = SettingsList(lambda: session.document, first=self._leads)
        self.cursor = self._pattern_cursor if from_picker else self._settings.cursor
        self._history: list[Document] = []
        self._view: View | None = None

    @property
    def _patterns(self) -> Patterns:
        return self.session.problem.scenario.patterns

    @property
    def _untouched(self) -> bool:
        """It is still the example that Custom opens with."""
        return is_custom(self.session.document) and "patterns" not in self.session.document.edits

    def _leads(self, key: str) -> bool:
        """A few weights come first, since the line beside them follows each nudge."""
        return key.startswith("weights.") and len(self.session.problem.shape.slots) <= 5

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
        patterns = self._patterns
        words = self.words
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
        session = self.session
        words = self.words
        left = max(38 if self._on_patterns else 46, width * 2 // 5)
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
        rows = min(height, full - 3) - 3
        score = session.score(session.problem.start)
        marked = []
        if self._on_patterns:
            items = self._pattern_rows(self._view.formulas, left - 2, rows)
            hint = words("editor.hint")
            if self._untouched:
                items = [*items, [], *wrap(words("editor.offer"), left - 4, "head")]
            numbers = session.problem.training.numbers
            marked = [numbers.index(self.cursor.row + 1)] if self.cursor.row + 1 in numbers else []
        else:
            items = self._settings.lines(left - 2, rows, words)
            hint = self._settings.hint(words)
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
        first = ("blank",) * self._untouched
        return (*first, "other_list", "train", *own, "save", "undo", "help", "leave")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("more", "less"):
            return not self._on_patterns
        return (
            bool(self._history)
            if action == "undo"
            else self._on_patterns or action not in _PATTERN_ACTIONS
        )

    # Changing

    def _use(self, document: Document) -> None:
        old = self.session.document
        if document.edits == old.edits:
            return
        self.session.load(document, edited=True)
        self._history = [*self._history[-50:], old]
        coding = document.problem.coding
        if coding.kind == "several" and not set(coding.classes) <= set(old.problem.coding.classes):
            classes = coding.classes
            self.tell(self.words("editor.classes", count=len(classes), classes=classes))

    def _apply(self, make: Callable[[], Document]) -> None:
        self.work(lambda _: make().checked(), self._use)

    def _set_patterns(self, patterns: Patterns) -> None:
        self._apply(lambda: pattern_entry.with_patterns(self.session.document, patterns))

    def _show_pattern(self, row: int) -> Callable[[Document], None]:
        def use(document: Document) -> None:
            self.cursor = self._pattern_cursor
            self.cursor.row = row
            self._apply(lambda: document)

        return use

    def leap(self) -> int:
        return max(10, len(self._patterns) // 20 * self._on_patterns)

    def action_other_list(self) -> None:
        self.cursor = self._settings.cursor if self._on_patterns else self._pattern_cursor

    def _nudge(self, by: int) -> None:
        document = self.session.document
        key = self._settings.key
        if key:
            self._apply(lambda: settings_form.nudged(document, key, by, self.words))
        else:
            self._settings.unfolded = by > 0

    def action_more(self) -> None:
        self._nudge(1)

    def action_less(self) -> None:
        self._nudge(-1)

    def action_flip(self) -> None:
        patterns = self._patterns
        row = self.cursor.row
        coding = self.session.problem.coding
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

    async def action_change(self) -> None:
        document = self.session.document
        row = self.cursor.row
        if self._on_patterns:
            await pattern_entry.change(self, document, row, self._show_pattern(row))
        elif key := self._settings.choose():
            await settings_form.edit(self, document, key, lambda new: self._apply(lambda: new))

    async def action_add(self, pasted: str = "") -> None:
        use = self._show_pattern(len(self._patterns))
        await pattern_entry.add(self, self.session.document, use, pasted)

    async def action_blank(self, pasted: str = "") -> None:
        await pattern_entry.blank(self, self.session.document, self._use, pasted)

    def on_mount(self) -> None:
        """Patterns that made no problem by themselves can only have been the start of a new one."""
        typed = self.session.typed
        self.session.typed = ""
        if typed:
            self.call_next(self.action_blank, typed)

    async def type_ahead(self, event: events.Key) -> bool:
        """Pasted rows are added, or take the place of Custom's example."""
        if event.key == "paste":
            take = self.action_blank if self._untouched else self.action_add
            await take(event.character or "")
        return event.key == "paste"

    def action_delete(self) -> None:
        if len(self._patterns) == 1:
            self.tell(self.words("editor.last"))
        else:
            self._set_patterns(self._patterns.spliced(self.cursor.row, self.cursor.row + 1))

    async def action_truth_table(self) -> None:
        await pattern_entry.truth_table(self, self.session.document, self._show_pattern(0))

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
