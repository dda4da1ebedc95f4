"""The screen for `perceptron compare`."""

from collections.abc import Callable, Iterator
from functools import partial

from perceptron_tui.course.compare.experiment import Comparison, classified
from perceptron_tui.course.compare.figures import comparison_plate, comparison_views
from perceptron_tui.course.compare.noise import varies_noise
from perceptron_tui.course.compare.report import comparison_blocks, export_comparison
from perceptron_tui.course.compare.tables import comparison_listing, comparison_tables
from perceptron_tui.engine.data.patterns import Patterns
from perceptron_tui.files.formats import IMAGES, TABLES
from perceptron_tui.language.words import Words
from perceptron_tui.render.blocks import Block, Paragraph
from perceptron_tui.render.export.handouts import SUFFIXES
from perceptron_tui.render.export.pictures import page_of
from perceptron_tui.ui.flows.compare_plan import Plan, Planner, last_plan
from perceptron_tui.ui.flows.exporting import Lister, choose_table, export_table, write_export
from perceptron_tui.ui.flows.new_inputs import ask_new_inputs
from perceptron_tui.ui.flows.paths import file_stem
from perceptron_tui.ui.flows.questions import choose
from perceptron_tui.ui.keys import keys
from perceptron_tui.ui.page import Page
from perceptron_tui.ui.run_page import RunPage
from perceptron_tui.ui.screens.reader import Reader
from perceptron_tui.ui.screens.tables import show_table


def compare(page: RunPage) -> None:
    plan = last_plan(page.session)
    page.open(Planner(plan, lambda *found: page.open(Experiments(*found))))


class Experiments(Reader):
    BINDINGS = keys(compare="y", export="x", tables="t", classify="k")
    FOOTER = ("scroll_on", "pan_right", "compare", "export", "tables", "classify", "help", "close")

    def __init__(self, plan: Plan, comparison: Comparison) -> None:
        def content(words: Words, width: int) -> Iterator[Block]:
            yield Paragraph(words.own(plan.document.scenario.title), "bold")
            yield from comparison_blocks(self._comparison, words, width)

        super().__init__("compare.title", content)
        self._plan = plan
        self._comparison = comparison

    def action_compare(self) -> None:
        self.open(Planner(self._plan, lambda *found: self.app.switch_screen(Experiments(*found))))

    async def _choose_table(self, then: Callable[[Page, str, str, Lister], object]) -> None:
        found = self._comparison
        stem = file_stem(self._plan.document)

        def chosen(name: str) -> object:
            return then(self, stem, name, lambda words, *_: comparison_listing(found, words, name))

        await choose_table(self, comparison_tables(found.groups, found.new is not None), chosen)

    async def action_tables(self) -> None:
        await self._choose_table(show_table)

    async def action_classify(self) -> None:
        def show(found: Comparison) -> None:
            self._comparison = found
            self._made_for = None  # So that the text is made again.
            stem = file_stem(self._plan.document)
            name = "classified"
            show_table(self, stem, name, lambda words, *_: comparison_listing(found, words, name))

        def answer(new: Patterns) -> None:
            self.work(partial(classified, self._comparison, new), show)

        await ask_new_inputs(self, self._plan.document, answer)

    async def action_export(self) -> None:
        words = self.words
        views = comparison_views(self._plan.document.problem, self._plan.seeds)
        if varies_noise(self._comparison.groups):
            views.insert(0, "recall")

        def image(view: str, format: str) -> bytes:
            plate = comparison_plate(self._comparison, Words(words.language), view)
            return page_of(plate).as_file(format)

        async def draw(view: str) -> None:
            name = words(f"export.{view}_name", stem=file_stem(self._plan.document)) + ".png"
            await write_export(self, name, IMAGES, lambda format, _: image(view, format))

        async def tabulate(format: str) -> None:
            name = words("export.runs_name", stem=file_stem(self._plan.document)) + SUFFIXES[format]
            await write_export(
                self,
                name,
                TABLES,
                lambda named, _: export_comparison(self._comparison, Words(words.language), named),
            )

        options = [
            (words(f"export.table_{format}"), partial(tabulate, format))
            for format in ("markdown", "latex", "csv", "json")
        ]
        options += [(words(f"export.{view}"), partial(draw, view)) for view in views]
        options.append((words("export.tables"), partial(self._choose_table, export_table)))
        await choose(self, words("action.export"), options, lambda write: write())
