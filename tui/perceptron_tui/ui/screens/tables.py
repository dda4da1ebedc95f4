"""One table on a page of its own."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from perceptron_tui.engine.faults import Progress, unwatched
from perceptron_tui.language.words import Words
from perceptron_tui.render.blocks import Block, Paragraph
from perceptron_tui.render.tables.choice import TRACED
from perceptron_tui.render.tables.listing import Listing
from perceptron_tui.ui.flows.exporting import Lister, export_table
from perceptron_tui.ui.keys import keys
from perceptron_tui.ui.page import Page
from perceptron_tui.ui.screens.reader import Content, Reader


class TablePage(Reader):
    BINDINGS = keys(export="x")
    FOOTER = ("scroll_on", "page_on", "pan_right", "export", "help", "close")

    def __init__(self, stem: str, name: str, lister: Lister, content: Content) -> None:
        super().__init__(f"table_title.{name}", content)
        self._source = (stem, name, lister)

    async def action_export(self) -> None:
        await export_table(self, *self._source)


def show_table(
    page: Page, stem: str, name: str, lister: Lister, lead: Callable[[Words], str] | None = None
) -> None:
    """Opens a table, under any `lead`. Its records are found once, and serve in any language."""

    def work(progress: Progress) -> Listing:
        listing = lister(page.words, False, progress)
        if name in TRACED:
            return replace(listing, records=list(listing.records))
        return listing  # Patterns are answered as they are read.

    def show(found: Listing) -> None:
        unused: Listing | None = found

        def content(words: Words, width: int) -> Iterator[Block]:
            nonlocal unused
            listing = unused or lister(words, False, unwatched)
            unused = None
            if isinstance(found.records, list):
                listing = replace(listing, records=found.records)
            # Notes go first here, where the end of the table may be many pages away.
            if lead:
                yield Paragraph(lead(words))
            yield from map(Paragraph, listing.notes)
            yield listing.table()

        page.open(TablePage(stem, name, lister, content))

    page.work(work, show)
