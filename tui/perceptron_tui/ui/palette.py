"""The command palette: every action of the page, by name."""

from functools import partial

from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from perceptron_tui.text.characters import to_ascii
from perceptron_tui.ui.keys import key_names
from perceptron_tui.ui.page import Page


def palette(page: Page) -> CommandPalette:
    words = page.words
    commands = {
        f"{words(f'action.{name}')}  ({key_names(binding, words)})": partial(
            page.app.run_action, name, page
        )
        for name, binding in page.actions().items()
        if name != "palette" and page.check_action(name, ())
    }

    class Actions(Provider):
        async def discover(self) -> Hits:
            for text, command in commands.items():
                yield DiscoveryHit(Content(text), command, text)

        async def search(self, query: str) -> Hits:
            wanted = to_ascii(query).casefold().split()
            found = [t for t in commands if all(word in to_ascii(t).casefold() for word in wanted)]
            for n, text in enumerate(found):
                yield Hit(1 / (n + 1), Content(text), commands[text], text)
            if not found:
                yield Hit(1, Content(words("dialog.no_match")), page.redraw, "")

    return CommandPalette([Actions], placeholder=words("dialog.search"))
