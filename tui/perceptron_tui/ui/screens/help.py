"""Help, made from a page's bindings."""

from collections.abc import Iterator

from textual.binding import Binding

from perceptron_tui.text.blocks import Block, Heading, Paragraph, Table
from perceptron_tui.text.words import Words
from perceptron_tui.ui.keys import key_names, keys
from perceptron_tui.ui.page import Page
from perceptron_tui.ui.screens.reader import Reader


def show_help(page: Page) -> None:
    actions = page.actions()
    if not page.check_action("quit", ()):
        del actions["quit"]
    page.open(Help(actions))


class Help(Reader):
    BINDINGS = keys(close="escape,enter,q,question_mark,f1")
    FOOTER = ("scroll_on", "page_on", "language", "close")

    def __init__(self, actions: dict[str, Binding]) -> None:
        def content(words: Words, width: int) -> Iterator[Block]:
            rows = [
                [key_names(binding, words), words(f"action.{name}")]
                for name, binding in actions.items()
            ]
            yield Table([words("help.key"), words("help.does")], rows, left=2)
            if "stages" in actions:
                yield Heading(words("help.reading"))
                yield from (
                    Paragraph(words(f"help.{topic}"))
                    for topic in ("chart", "counts", "errors", "rounded")
                )

        super().__init__("help.title", content)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "help" and super().check_action(action, parameters)
