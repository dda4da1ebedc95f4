"""The editor: patterns and settings, with the starting line drawn beside them."""

from collections.abc import Callable, Sequence

from textual import events

from perceptron_tui.engine.data.exact_text import label_text
from perceptron_tui.engine.data.patterns import Label, Patterns
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.files.scenario.library import is_custom
from perceptron_tui.render.charts.view import Scene, View
from perceptron_tui.render.charts.views import pattern_view
from perceptron_tui.render.lines import Line, Span, beside, indented, pad, padded, shorten, wrap
from perceptron_tui.render.working.formulas import Formulas
from perceptron_tui.ui.flows import pattern_entry, saving, settings_form
from perceptron_tui.ui.flows.settings_list import SettingsList
from perceptron_tui.ui.keys import keys
from perceptron_tui.ui.page import Page
from perceptron_tui.ui.run_page import RunPage
from perceptron_tui.ui.session import Session
from perceptron_tui.ui.widgets.lists import Cursor, RowActions

_PATTERN_ACTIONS = ("flip", "add", "delete", "truth_table")
_MOST_INPUTS_SHOWN = 12
_WIDEST_CELL = 14
_MOST_UNDONE = 51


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
        self._settings = SettingsList(lambda: session.document, first=self._comes_first)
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

    def _comes_first(self, key: str) -> bool:
        """A few weights come first, since the line beside them follows each nudge."""
        return key.startswith("weights.") and self.session.problem.shape.count <= 5

    @property
    def _on_patterns(self) -> bool:
        return self.cursor is self._pattern_cursor

    # Drawing

    def heading(self) -> tuple[Sequence[str], str]:
        title = self.words.own(self.session.problem.scenario.title)
        state = self.words("editor.unsaved") if self.session.unsaved else ""
        return [title, self.words("editor.title")], state

    def _pattern_rows(self, formulas: Formulas, width: int, height: int) -> list[Line]:
        patterns = self._patterns
        words = self.words
        shown = self.cursor.window(height - 1, margins=(height // 2, height - 2 - height // 2))
        inputs = min(patterns.width, _MOST_INPUTS_SHOWN)
        header = ["#", *formulas.names[:inputs], words("term.target")]
        rows = []
        for i in shown:
            values = map(formulas.digits, patterns.inputs(i)[:inputs])
            rows.append([str(i + 1), *values, words.text(label_text(patterns.labels[i]))])
        widths = [
            min(_WIDEST_CELL, max(map(len, column))) for column in zip(header, *rows, strict=True)
        ]

        def joined(cells: list[str]) -> str:
            """If it is too wide, the inputs are cut short, and the target stays."""
            *first, target = (
                pad(shorten(cell, room), room + 2, right=True)
                for cell, room in zip(cells, widths, strict=True)
            )
            return pad(shorten("".join(first), width - widths[-1] - 3) + target, width)

        lines = [[(joined(header), "columns")]]
        for i, cells in zip(shown, rows, strict=True):
            lines.append([(joined(cells), "cursor" if i == self.cursor.row else "")])
        return lines

    def _tab(self, key: str, chosen: bool) -> Span:
        name = self.words(key)
        return (f"[ {name} ]", "head") if chosen else (f"  {name}  ", "dim")

    def body(self, width: int, height: int) -> list[Line]:
        return self.with_notice(lambda rows: self._draw(width, rows, height), width, height)

    def _draw(self, width: int, height: int, full: int) -> list[Line]:
        """`full` is the height with no notice, which the chart goes by so as to keep its size."""
        session = self.session
        words = self.words
        left = max(38 if self._on_patterns else 46, width * 2 // 5)
        if not self._view or self._view.run is not session.run or self._view.words is not words:
            self._view = pattern_view(session.run, Formulas(session.problem, words))
        tabs = [
            self._tab("editor.patterns", chosen=self._on_patterns),
            self._tab("editor.settings", chosen=not self._on_patterns),
        ]
        rows = min(height, full - 3) - 3
        score = session.score(session.problem.start)
        marked = []
        if self._on_patterns:
            items = self._pattern_rows(self._view.formulas, left - 2, rows)
            hint = words("editor.hint")
            if self._untouched:
                items = [*items, [], *wrap(words("editor.offer"), left - 4, "head")]
            numbers = session.problem.training.numbers
            if self.cursor.row + 1 in numbers:  # It is not, if it is in the control sample.
                marked = [numbers.index(self.cursor.row + 1)]
        else:
            items = self._settings.lines(left - 2, rows, words)
            hint = self._settings.hint(words)
        chart = self._view.draw(Scene(score, marked=marked), width - left - 2, full - 5)
        both = padded(beside([tabs, [], *items], left, chart), full - 4)
        return indented([[], *both, *wrap(hint, width - 2, "dim")])

    def footer_actions(self) -> Sequence[str]:
        first = ("blank",) if self._untouched else ()
        for_list = ("flip", "add", "truth_table") if self._on_patterns else ("change", "more")
        return (*first, "other_list", "train", *for_list, "save", "undo", "help", "leave")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("more", "less"):
            return not self._on_patterns
        if action == "undo":
            return bool(self._history)
        return self._on_patterns or action not in _PATTERN_ACTIONS

    # Changing

    def _use(self, document: Document) -> None:
        old = self.session.document
        if document.edits == old.edits:
            return
        self.session.load(document, edited=True)
        self._history = [*self._history, old][-_MOST_UNDONE:]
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
        return max(10, len(self._patterns) // 20) if self._on_patterns else 10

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
        """Gives the highlighted pattern the next class."""
        patterns = self._patterns
        row = self.cursor.row
        coding = self.session.problem.coding
        options: Sequence[Label] = (
            coding.classes if len(patterns.sizes) < 2 else list(patterns.sizes)
        )
        if coding.graded and patterns.labels[row] in options:
            label = options[(options.index(patterns.labels[row]) + 1) % len(options)]
            flipped = Patterns([patterns.rows[row]], patterns.unit, [label])
            self._set_patterns(patterns.spliced(row, row + 1, flipped))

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
        """Takes up any patterns that were being typed when the place was left.

        They made no problem by themselves, so they can only have been the start of a new one.
        """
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
