"""The command palette: every action of the page, by name."""

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList

from perceptron_tui.language.characters import to_ascii
from perceptron_tui.language.words import Words
from perceptron_tui.ui.flows.questions import open_dialog
from perceptron_tui.ui.keys import Typing, key_names, keys
from perceptron_tui.ui.page import Page
from perceptron_tui.ui.widgets.dialogs import type_into

_MOVES = {
    "up": "cursor_up", "down": "cursor_down", "pageup": "page_up", "pagedown": "page_down",
    "ctrl+home": "first", "shift+home": "first", "ctrl+end": "last", "shift+end": "last",
}  # fmt: skip


async def find_command(page: Page) -> None:
    words = page.words.within(page.topics)
    labels = {
        name: f"{words(f'action.{name}')}  ({key_names(binding, words)})"
        for name, binding in page.actions().items()
        if name != "palette" and page.check_action(name, ())
    }
    await open_dialog(page, Palette(words, labels), lambda name: page.app.run_action(name, page))


class Palette(ModalScreen[tuple[str] | None], Typing):
    """Textual's palette searches in the background, and mishandles keys that arrive together."""

    BINDINGS = keys(choose="enter", dismiss="escape")

    def __init__(self, words: Words, labels: dict[str, str]) -> None:
        super().__init__()
        self._words = words
        self._labels = labels
        self._found = list(labels)
        self._input = Input(placeholder=words("dialog.search"), select_on_focus=False)
        self._list = OptionList(*map(Content, labels.values()))

    def compose(self) -> ComposeResult:
        yield self._input
        yield self._list

    def _matches(self, name: str) -> bool:
        short = self._words(f"short.{name}") if f"short.{name}" in self._words else ""
        text = to_ascii(f"{self._labels[name]} {short}").casefold()
        return all(word in text for word in to_ascii(self._input.value).casefold().split())

    async def type_ahead(self, event: events.Key) -> bool:
        if event.key in _MOVES:
            return await self.app.run_action(_MOVES[event.key], self._list)
        before = self._input.value
        taken = await type_into(self._input, event)
        if self._input.value != before:
            self._found = list(filter(self._matches, self._labels))
            shown = [self._labels[name] for name in self._found] or [self._words("dialog.no_match")]
            self._list.set_options(map(Content, shown))
            self._list.highlighted = 0
        return taken

    def action_choose(self) -> None:
        if self._found:
            self.dismiss((self._found[self._list.highlighted or 0],))
        else:
            self.dismiss(None)
