"""The settings of a scenario as a list of phrases: the common ones, and the rest folded away."""

from collections.abc import Callable, Mapping, Sequence

from textual import events

from perceptron_tui.engine.settings.keys import ignored_by
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.files.scenario.keys import SETTINGS
from perceptron_tui.language.words import Words
from perceptron_tui.render.lines import Line, indented, padded, wrap
from perceptron_tui.ui.flows.settings_form import FEW_WEIGHTS, explanation, phrase, value_text
from perceptron_tui.ui.keys import keys
from perceptron_tui.ui.page import Page
from perceptron_tui.ui.widgets.lists import Cursor, Row, RowActions, row_line, row_starting

COMMON = ("rate", "tie", "weights", "outputs", "bias", "rule", "activation", "hidden", "max_epochs")
FOLD = ""
"""Stands among the keys for the row that shows or hides the rest."""
WIDE = 64
"""From this width there is room for the value beside the key, as a file would have it."""


def setting_keys(document: Document) -> list[str]:
    """The settings that mean something for this scenario, with a row for each of a few weights."""
    problem = document.problem
    hidden = {"notes", "marks", "data", "patterns", "description"}
    hidden |= set(ignored_by(type(problem.rule)))
    hidden |= {key for key, choices in problem.rule.choices.items() if len(choices) < 2}
    if not problem.scenario.generate:
        hidden.add("generate")
    if not problem.rule.learns:
        hidden.add("rate")
    if not problem.rule.smooth:
        hidden.add("targets")
    if problem.scenario.patterns.width < 3 * 3:  # Too few inputs for a picture.
        hidden.add("grid")
    slots = problem.shape.slots if problem.shape.count <= FEW_WEIGHTS else ()
    weights = [f"weights.{problem.shape.name(j, i)}" for j, i in slots]
    rest = [key for key in SETTINGS if key not in (*hidden, *COMMON, "title", "names")]
    return [*(key for key in COMMON if key not in hidden), *rest, *weights, "title", "names"]


class SettingsList:
    def __init__(
        self,
        document: Callable[[], Document],
        offered: Callable[[Document], Sequence[str]] = setting_keys,
        first: Callable[[str], bool] = lambda key: False,
    ) -> None:
        """Keys that are `first` go above the common ones. What the scenario sets is common too."""
        self._document = document
        self._offered = offered
        self._first = first
        set_here = (
            key for key in document().values if key not in SETTINGS or not SETTINGS[key].cosmetic
        )
        self._common = {*COMMON, *set_here}
        self.unfolded = False
        self.cursor = Cursor(lambda: len(self.keys))

    def _split(self) -> tuple[list[str], list[str]]:
        """The keys above the fold, and those below it."""
        offered = sorted(self._offered(self._document()), key=lambda key: not self._first(key))
        shown = [key for key in offered if self._first(key) or key in self._common]
        return shown, [key for key in offered if key not in shown]

    @property
    def keys(self) -> list[str]:
        shown, rest = self._split()
        if not rest:
            return shown
        return [*shown, FOLD, *rest] if self.unfolded else [*shown, FOLD]

    @property
    def key(self) -> str:
        return self.keys[self.cursor.row]

    def choose(self) -> str:
        """The highlighted setting. On the fold there is none, and it opens or closes."""
        key = self.key
        if key == FOLD:
            self.unfolded = not self.unfolded
        return key

    def find(self, letter: str) -> None:
        """Go to the next key that starts with this letter, unfolding if need be."""
        shown, rest = self._split()
        every = [*shown, FOLD, *rest]
        row = row_starting(letter, every, self.cursor.row)
        self.cursor.row = row
        if row > len(shown):
            self.unfolded = True

    def _row(self, key: str, wide: bool, words: Words) -> Row:
        if key == FOLD:
            count = len(self._split()[1])
            text = words("form.fewer" if self.unfolded else "form.more", count=count)
            return Row(text, role="head")
        document = self._document()
        value = value_text(document, key, words)
        word = key.removeprefix("data.")
        if wide and f"choice.{key}.{value}" in words:
            word = f"{key}: {value}"
        role = "changed" if key in document.edits else ""
        return Row(phrase(document, key, value, words), word, role)

    def lines(
        self, width: int, height: int, words: Words, instead: Mapping[str, Row] | None = None
    ) -> list[Line]:
        """The rows in view. A key that has a row in `instead` is shown as that."""
        listed = self.keys
        instead = instead or {}
        shown = self.cursor.window(height, margins=(1, 1))
        lines = []
        for n in shown:
            row = instead.get(listed[n]) or self._row(listed[n], width >= WIDE, words)
            lines.append(row_line(row, width, n == self.cursor.row))
        if shown.stop < len(listed) and lines:
            lines[-1] = [(words("picker.below"), "dim")]
        return lines

    def hint(self, words: Words) -> str:
        if (key := self.key) == FOLD:
            return words("form.fold_hint")
        return explanation(key, value_text(self._document(), key, words), words)


class SettingsPage(Page, RowActions):
    """The list on a page of its own, to choose a setting from. A letter finds its key."""

    BINDINGS = keys(
        next_row="down", previous_row="up", next_rows="pagedown", previous_rows="pageup",
        to_start="home", to_end="end", pick="enter", close="escape,q",
    )  # fmt: skip

    def __init__(self, document: Document, title: str, without: Sequence[str] = ()) -> None:
        """`title` is a catalog key. Settings that leave the run as it is are not offered."""
        super().__init__()
        unwanted = ("title", "names", "grid", *without)
        offered = [key for key in setting_keys(document) if key not in unwanted]
        self.document = document
        self._title = title
        self.settings = SettingsList(lambda: document, lambda _: offered)
        self.cursor = self.settings.cursor

    def lead(self) -> str:
        """What to do here, in a line or two."""
        raise NotImplementedError

    def replaced_rows(self) -> Mapping[str, Row]:
        """Rows to show in place of the usual ones, by their keys."""
        return {}

    async def picked(self, key: str) -> None:
        raise NotImplementedError

    def heading(self) -> tuple[Sequence[str], str]:
        return [self.words.own(self.document.scenario.title), self.words(self._title)], ""

    def body(self, width: int, height: int) -> list[Line]:
        def draw(rows: int) -> list[Line]:
            room = min(width - 2, 78)
            lead = wrap(self.lead(), room)
            rows -= len(lead) + 4  # Two blank lines, and two for the hint.
            listed = self.settings.lines(room, rows, self.words, self.replaced_rows())
            hint = wrap(self.settings.hint(self.words), room, "dim")
            return indented([*lead, [], *padded(listed, rows), [], *hint])

        return self.with_notice(draw, width, height)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "quit"

    async def type_ahead(self, event: events.Key) -> bool:
        bound = (key for binding in self.actions().values() for key in binding.key.split(","))
        if len(event.key) > 1 or event.key in bound:
            return False
        self.settings.find(event.key)
        self.redraw()
        return True

    async def action_pick(self) -> None:
        if key := self.settings.choose():
            await self.picked(key)

    def action_close(self) -> None:
        self.app.pop_screen()
