"""Writing handouts from the screen."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Protocol, cast

from perceptron_tui.engine.analysis.result import conclude
from perceptron_tui.engine.faults import Progress
from perceptron_tui.files.disk import absolute
from perceptron_tui.files.drafts import Content, write_file
from perceptron_tui.files.formats import DATA, DOCUMENTS, IMAGES, TABLES, format_of
from perceptron_tui.files.scenario.writing import replay_text
from perceptron_tui.language.words import Words
from perceptron_tui.render.export import handouts
from perceptron_tui.render.tables.choice import run_listing, run_tables
from perceptron_tui.render.tables.listing import Listing
from perceptron_tui.render.tables.steps import longest_trace
from perceptron_tui.render.working.formulas import Formulas
from perceptron_tui.ui.flows.paths import ask_destination, file_stem
from perceptron_tui.ui.flows.questions import Then, choose
from perceptron_tui.ui.page import Page
from perceptron_tui.ui.run_page import RunPage
from perceptron_tui.ui.session import Session
from perceptron_tui.ui.widgets.board import Board

Lister = Callable[[Words, bool, Progress], Listing]
"""Makes a table in these words. It is told whether every row is wanted, however many."""


_KINDS = (
    "solution_markdown", "solution_latex", "table_markdown", "table_latex", "table_csv",
    "table_json", "screen", "replay", "figure", "animation", "stepper", "tables",
)  # fmt: skip
"""What can be exported, in the menu's order."""


async def write_export(
    page: Page, name: str, formats: Sequence[str], make: Callable[[str, Progress], Content]
) -> None:
    """Asks where to write, suggesting `name`. `make` is given the format that the answer names."""

    def write(path: Path, overwrite: bool) -> None:
        format = format_of(path, formats)
        page.work(
            lambda progress: write_file(path, make(format, progress), overwrite=overwrite),
            lambda _: page.tell(page.words("export.written", file=absolute(path)), "good"),
        )

    await ask_destination(page, page.words("action.export"), name, write, formats=formats)


async def export_table(page: Page, stem: str, name: str, lister: Lister) -> None:
    words = page.words

    def make(format: str, progress: Progress) -> Iterable[str]:
        return handouts.listing_as(format, lister(Words(words.language), format in DATA, progress))

    async def chosen(format: str) -> None:
        file = f"{stem}-{words(f'table_file.{name}')}{handouts.SUFFIXES[format]}"
        await write_export(page, file, TABLES, make)

    formats = ("markdown", "latex", "csv", "json")
    options = [(words(f"export.table_{format}"), format) for format in formats]
    await choose(page, words(f"table_title.{name}"), options, chosen)


async def choose_table(page: Page, names: Sequence[str], then: Then[str]) -> None:
    options = [(page.words(f"table_title.{name}"), name) for name in names]
    await choose(page, page.words("action.tables"), options, then)


def run_lister(session: Session, name: str) -> Lister:
    def lister(words: Words, whole: bool, progress: Progress) -> Listing:
        result = session.result or conclude(session.run, progress)
        trace = "all" if whole else None
        return run_listing(result, Formulas(result.problem, words), name, trace, None, progress)

    return lister


class _WithBoard(Protocol):
    board: Board


async def _export_view(page: RunPage, whole_run: str = "") -> None:
    """The view that is on the screen. The pseudocode has no figure, so the first stands in.

    `whole_run` is a format that has every frame, in place of the present one.
    """
    from perceptron_tui.render.export.pictures import Pictures, drawable_views, page_of

    session = page.session
    board = cast(_WithBoard, page).board
    view = board.choices.view if board.choices.view in drawable_views(session.problem) else None
    pictures = Pictures(session.run, Words(page.words.language), view, board.choices.pair)
    name = f"{file_stem(session.document)}-{pictures.name}"
    scene = board.scene()

    def draw(format: str, progress: Progress) -> bytes:
        if whole_run or session.at_end:
            return pictures.file(format, None, progress)
        return page_of(pictures.plate_of(scene)).as_file(format)

    if whole_run:
        await write_export(page, f"{name}.{whole_run}", [whole_run], draw)
    else:
        await write_export(page, f"{name}-{session.cursor}.png", IMAGES, draw)


async def _export_run(page: RunPage, format: str, trace: str, worked: bool = False) -> None:
    """The run's table, or if `worked` its solution. `trace` says which steps are in it."""
    session = page.session
    words = page.words

    def make(named: str, progress: Progress) -> Iterable[str]:
        result = session.result or conclude(session.run, progress)
        return handouts.export(
            result, Words(words.language), named, trace, worked=worked, progress=progress
        )

    stem = file_stem(session.document)
    name = words("export.solution_name" if worked else "export.table_name", stem=stem)
    formats = DOCUMENTS if worked else TABLES
    await write_export(page, name + handouts.SUFFIXES[format], formats, make)


async def _export_steps(page: RunPage, format: str) -> None:
    """The table of steps. For a long run, it first asks which of them."""
    session = page.session
    words = page.words
    most = longest_trace(session.problem)
    if session.run.reach(most + 1) <= most:
        await _export_run(page, format, "all")
        return
    traces = ("updates", "all") if format == "csv" else ("none", "updates", "all")
    options = [(words(f"export.trace_{trace}"), trace) for trace in traces]
    await choose(
        page, words("export.long"), options, lambda trace: _export_run(page, format, trace)
    )


async def export(page: RunPage) -> None:
    session = page.session
    words = page.words
    stem = file_stem(session.document)
    # It is taken now, before a dialog covers the screen.
    picture = page.app.export_screenshot(title=words.own(session.problem.scenario.title))

    async def chosen(kind: str) -> None:
        what, _, format = kind.partition("_")
        if what == "figure":
            await _export_view(page)
        elif what in ("animation", "stepper"):
            await _export_view(page, "gif" if what == "animation" else "html")
        elif what == "tables":
            await choose_table(
                page,
                run_tables(session.problem)[1:],
                lambda name: export_table(page, stem, name, run_lister(session, name)),
            )
        elif what == "screen":
            await write_export(page, f"{stem}-{session.cursor}.svg", ["svg"], lambda *_: [picture])
        elif what == "replay":
            file = words("export.replay_name", stem=stem) + ".yaml"
            await write_export(page, file, ["yaml"], lambda *_: [replay_text(session.document)])
        elif what == "solution":
            await _export_run(page, format, "first", worked=True)
        else:
            await _export_steps(page, format)

    options = [(words(f"export.{kind}"), kind) for kind in _KINDS]
    await choose(page, words("action.export"), options, chosen)
