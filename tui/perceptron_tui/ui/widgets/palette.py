"""The command palette: every action of the page, by name."""

from collections.abc import Callable
from functools import partial

from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from perceptron_tui.text.characters import to_ascii
from perceptron_tui.ui.keys import key_names
from perceptron_tui.ui.screens.page import Page


def palette(page: Page) -> CommandPalette:
    words = page.words
    labels = {
        name: f"{words(f'action.{name}')}  ({key_names(binding, words)})"
        for name, binding in page.actions().items()
        if name != "palette" and page.check_action(name, ())
    }

    def command(name: str) -> Callable[[], object]:
        return partial(page.app.run_action, name, page)

    def matches(name: str, query: str) -> bool:
        short = words(f"short.{name}") if f"short.{name}" in words else ""
        text = to_ascii(f"{labels[name]} {short}").casefold()
        return all(word in text for word in to_ascii(query).casefold().split())

    class Actions(Provider):
        async def discover(self) -> Hits:
            for name, label in labels.items():
                yield DiscoveryHit(Content(label), command(name), label)

        async def search(self, query: str) -> Hits:
            found = [name for name in labels if matches(name, query)]
            for rank, name in enumerate(found, 1):
                yield Hit(1 / rank, Content(labels[name]), command(name), labels[name])
            if not found:
                yield Hit(1, Content(words("dialog.no_match")), page.redraw, "")

    return CommandPalette([Actions], placeholder=words("dialog.search"))
