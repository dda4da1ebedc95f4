"""The screen for `perceptron compare`."""

from collections.abc import Iterator
from functools import partial

from perceptron_tui.course.compare import (
    MAX_RUNS,
    Comparison,
    parse_vary,
)
from perceptron_tui.course.compare import compare as run_comparison
from perceptron_tui.course.comparison_figures import comparison_plate, comparison_views
from perceptron_tui.course.comparison_report import comparison_blocks, export_comparison
from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.formats import IMAGES, TABLES
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.text.blocks import Block, Paragraph
from perceptron_tui.text.export.handouts import SUFFIXES
from perceptron_tui.text.export.pictures import page_of
from perceptron_tui.text.words import Words
from perceptron_tui.ui.flows.exporting import write_export
from perceptron_tui.ui.flows.paths import file_stem
from perceptron_tui.ui.flows.questions import ask, choose
from perceptron_tui.ui.keys import keys
from perceptron_tui.ui.page import Page
from perceptron_tui.ui.run_page import RunPage
from perceptron_tui.ui.screens.reader import Reader


async def compare(page: RunPage) -> None:
    await _plan(page, page.session.document.scale_kept(), "rate=0.1,0.5,1", 1)


async def _plan(page: Page, document: Document, vary: str, runs: int) -> None:
    words = page.words

    def read_vary(text: str) -> str:
        for axis in text.split():
            for key, value in parse_vary(axis):
                document.typed(key, value)
        return text

    def read_runs(text: str) -> int:
        if not text.strip().isdecimal() or len(text) > 9 or not 1 <= int(text) <= MAX_RUNS:
            raise Fault("wants_whole", text=text, least=1, most=MAX_RUNS)
        return int(text)

    async def varied(text: str) -> None:
        def start(count: int) -> None:
            def show(comparison: Comparison) -> None:
                open_page = page.app.switch_screen if isinstance(page, Experiments) else page.open
                open_page(Experiments(document, text, count, comparison))

            page.work(
                lambda progress: run_comparison(document, text.split(), count, progress), show
            )

        await ask(
            page, words("compare.ask_runs"), words("option.runs"), str(runs), read_runs, start
        )

    await ask(
        page,
        words("compare.ask_vary"),
        words("compare.vary_hint"),
        vary,
        lambda text: read_vary(text.replace(", ", ",")),
        varied,
    )


class Experiments(Reader):
    BINDINGS = keys(compare="y", export="x")
    FOOTER = ("scroll_on", "pan_right", "compare", "export", "help", "close")

    def __init__(self, document: Document, vary: str, runs: int, comparison: Comparison) -> None:
        def content(words: Words, width: int) -> Iterator[Block]:
            yield Paragraph(words.own(document.scenario.title), "bold")
            yield from comparison_blocks(comparison, words, width)

        super().__init__("compare.title", content)
        self._plan, self._comparison = (document, vary, runs), comparison

    async def action_compare(self) -> None:
        await _plan(self, *self._plan)

    async def action_export(self) -> None:
        words = self.words
        views = comparison_views(self._plan[0].problem, self._plan[2])

        def image(view: str, format: str) -> bytes:
            plate = comparison_plate(self._comparison, Words(words.language), view)
            return page_of(plate).as_file(format)

        async def draw(view: str) -> None:
            name = words(f"export.{view}_name", stem=file_stem(self._plan[0])) + ".png"
            await write_export(self, name, IMAGES, lambda format, _: image(view, format))

        async def tabulate(format: str) -> None:
            name = words("export.runs_name", stem=file_stem(self._plan[0])) + SUFFIXES[format]
            await write_export(
                self,
                name,
                TABLES,
                lambda named, _: export_comparison(self._comparison, Words(words.language), named),
            )

        options = [
            (words(f"export.table_{format}"), partial(tabulate, format))
            for format in ("markdown", "latex", "csv", "json")
        ] + [(words(f"export.{view}"), partial(draw, view)) for view in views]
        await choose(self, words("action.export"), options, lambda write: write())
