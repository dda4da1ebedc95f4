"""The command palette: every action of the page, and every word of the glossary."""

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList

from perceptron_tui.course.lessons.glossary import GLOSSARY, meaning_of, name_of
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
    meanings = {
        f"word.{word.key}": f"{name_of(word, words)}: {meaning_of(word, words)}"
        for word in GLOSSARY
    }

    async def chosen(name: str) -> None:
        if name in meanings:
            page.tell(meanings[name])
        else:
            await page.app.run_action(name, page)

    await open_dialog(page, Palette(words, labels, meanings), chosen)


class Palette(ModalScreen[tuple[str] | None], Typing):
    """Textual's palette searches in the background, and mishandles keys that arrive together."""

    BINDINGS = keys(choose="enter", dismiss="escape")

    def __init__(self, words: Words, labels: dict[str, str], meanings: dict[str, str]) -> None:
        """The glossary's `meanings` are listed only when they are searched for."""
        super().__init__()
        self._words = words
        self._commands = labels
        self._labels = labels | meanings
        self._meanings = meanings
        self._found = list(labels)
        self._input = Input(placeholder=words("dialog.search"), select_on_focus=False)
        self._list = OptionList(*map(Content, labels.values()))

    def compose(self) -> ComposeResult:
        yield self._input
        yield self._list

    def _matches(self, text: str) -> bool:
        text = to_ascii(text).casefold()
        return all(word in text for word in to_ascii(self._input.value).casefold().split())

    def _search(self) -> list[str]:
        """The commands, and then the words. A word is found by its English name too."""
        words = self._words
        found = []
        for name, label in self._commands.items():
            short = words(f"short.{name}") if f"short.{name}" in words else ""
            if self._matches(f"{label} {short}"):
                found.append(name)
        if self._input.value.strip():
            english = Words()
            found += [
                key for key in self._meanings if self._matches(f"{words(key)} {english(key)}")
            ]
        return found

    async def type_ahead(self, event: events.Key) -> bool:
        if event.key in _MOVES:
            return await self.app.run_action(_MOVES[event.key], self._list)
        before = self._input.value
        taken = await type_into(self._input, event)
        if self._input.value != before:
            self._found = self._search()
            shown = [self._labels[name] for name in self._found] or [self._words("dialog.no_match")]
            self._list.set_options(map(Content, shown))
            self._list.highlighted = 0
        return taken

    def action_choose(self) -> None:
        if self._found:
            self.dismiss((self._found[self._list.highlighted or 0],))
        else:
            self.dismiss(None)
