"""Asking the user something in a dialog, and going on with the answer."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar

from textual.screen import Screen
from textual.suggester import Suggester

from perceptron_tui.ui.page import Page
from perceptron_tui.ui.widgets.dialogs import Ask, Choose
from perceptron_tui.ui.widgets.lists import Row

T = TypeVar("T")
Then = Callable[[T], Awaitable[object] | object]


async def open_dialog(page: Page, dialog: Screen[Any], then: Then[Any]) -> None:
    """Shows the dialog, and calls `then` with its answer unless the user backs out."""

    async def closed(result: tuple[object] | None) -> None:
        with page.answering():
            if result is not None:
                outcome = then(result[0])
                if isinstance(outcome, Awaitable):
                    await outcome

    await page.app.push_screen(dialog, closed)


async def ask(
    page: Page,
    title: str,
    hint: str,
    value: str,
    read: Callable[[str], T],
    then: Then[T],
    suggester: Suggester | None = None,
) -> None:
    """`read` turns the answer into a value. If it raises a `Fault`, the question stays open."""
    await open_dialog(page, Ask(page.words, title, hint, value, read, suggester), then)


async def choose(
    page: Page,
    title: str,
    options: Sequence[tuple[str | Row, T]],
    then: Then[T],
    hint: str = "",
    first: int = 0,
) -> None:
    await open_dialog(
        page, Choose(page.words, title, hint, options, first, page.app.role_styles), then
    )
