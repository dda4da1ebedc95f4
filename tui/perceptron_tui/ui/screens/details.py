"""What does not fit on the training screen: a step's whole working, results, and new inputs."""

from collections.abc import Iterator

from perceptron_tui.engine.analysis.answers import Answers
from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.data.patterns import Patterns
from perceptron_tui.language.words import Words
from perceptron_tui.render import report
from perceptron_tui.render.blocks import Block, Heading, Paragraph, Verbatim
from perceptron_tui.render.export.handouts import statement
from perceptron_tui.render.tables.answers import answers_listing
from perceptron_tui.render.tables.choice import run_tables
from perceptron_tui.render.working.calculation import Working
from perceptron_tui.render.working.equations import Room
from perceptron_tui.render.working.formulas import Formulas
from perceptron_tui.ui.flows.exporting import choose_table, run_lister
from perceptron_tui.ui.flows.new_inputs import ask_new_inputs
from perceptron_tui.ui.flows.paths import file_stem
from perceptron_tui.ui.keys import keys
from perceptron_tui.ui.run_page import RunPage
from perceptron_tui.ui.screens.reader import Content, Reader
from perceptron_tui.ui.screens.tables import show_table
from perceptron_tui.ui.session import Session


class Results(Reader):
    """The details of a run's end, from which its other tables can be opened."""

    BINDINGS = keys(tables="t")
    FOOTER = ("scroll_on", "page_on", "pan_right", "tables", "help", "close")

    def __init__(self, session: Session, content: Content) -> None:
        super().__init__("details.title", content)
        self._session = session

    async def action_tables(self) -> None:
        session = self._session
        stem = file_stem(self._session.document)
        await choose_table(
            self,
            run_tables(session.problem)[1:],
            lambda name: show_table(self, stem, name, run_lister(session, name)),
        )


def details(page: RunPage) -> None:
    session = page.session
    problem = page.session.problem
    step = page.session.step

    def content(words: Words, width: int) -> Iterator[Block]:
        formulas = Formulas(problem, words)
        finished = session.result if session.at_end else None
        said = [page.note()] if finished else [text for text, _ in page.messages()]
        for line in "\n".join(said).split("\n"):
            if line:
                yield Paragraph(line)
        if finished:
            yield Heading(words("handout.conclusion"))
            yield from report.result_blocks(finished, formulas)
            yield Paragraph(words("details.own_program"), "dim")
        if step is None:
            yield from statement(formulas)
            return
        yield Heading(words("header.step", step=step.number))
        yield Verbatim(Working(formulas, step, session.stage, Room(width)).whole())
        if problem.control and not finished:
            yield Heading(words("details.so_far"))
            score = Score(problem, problem.control, session.weights)
            yield from report.score_blocks(score, formulas, "control", True)

    page.open(Results(session, content) if session.at_end else Reader("details.title", content))


async def classify(page: RunPage) -> None:
    session = page.session

    def show(patterns: Patterns) -> None:
        answers = Answers(session.problem, patterns, session.weights)
        show_table(
            page,
            file_stem(session.document),
            "classified",
            lambda words, *_: answers_listing(Formulas(session.problem, words), answers),
            lambda words: words("details.with_weights", step=session.cursor),
        )

    await ask_new_inputs(page, session.document, show)
