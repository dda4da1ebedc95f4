"""What does not fit on the training screen: a step's whole working, results, and new inputs."""

import os
from collections.abc import Iterator

from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.data.patterns import Patterns
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.settings.numbers import is_number, parse_numbers
from perceptron_tui.files.disk import typed_path
from perceptron_tui.text import report
from perceptron_tui.text.blocks import Block, Heading, Paragraph, Verbatim
from perceptron_tui.text.export.handouts import statement
from perceptron_tui.text.words import Words
from perceptron_tui.text.working.calculation import Working
from perceptron_tui.text.working.equations import Room
from perceptron_tui.text.working.formulas import Formulas
from perceptron_tui.ui.flows.questions import ask
from perceptron_tui.ui.run_page import RunPage
from perceptron_tui.ui.screens.reader import Reader


def details(page: RunPage) -> None:
    session, problem, step = page.session, page.session.problem, page.session.step

    def content(words: Words, width: int) -> Iterator[Block]:
        formulas = Formulas(problem, words)
        finished = session.result if session.at_end else None
        said = [page.note()] if finished else [text for text, _ in page.messages()]
        yield from map(Paragraph, filter(None, "\n".join(said).split("\n")))
        if finished:
            yield Heading(words("handout.conclusion"))
            yield from report.result_blocks(finished, formulas)
        if step is None:
            yield from statement(formulas)
            return
        yield Heading(words("header.step", step=step.number))
        yield Verbatim(Working(formulas, step, session.stage, Room(width)).whole())
        if problem.control and not finished:
            yield Heading(words("details.so_far"))
            yield from report.score_blocks(
                Score(problem, problem.control, session.weights), formulas, "control", True
            )

    page.open(Reader("details.title", content))


async def classify(page: RunPage) -> None:
    session, words = page.session, page.words
    names, weights = session.problem.scenario.input_names, session.weights

    def show(patterns: Patterns) -> None:
        def content(words: Words, width: int) -> Iterator[Block]:
            yield Paragraph(words("details.with_weights", step=session.cursor))
            yield report.classified_table(Formulas(session.problem, words), patterns, weights)

        page.open(Reader("report.classified", content))

    def read(text: str) -> Patterns | str:
        if os.path.isfile(typed_path(text.strip())):
            return text.strip()
        if not is_number(text.strip(" ([").replace(";", " ").replace(",", " ").partition(" ")[0]):
            raise Fault("numbers_or_file", count=len(names))
        return Patterns.of([parse_numbers(text, len(names))], [None])

    def answered(given: Patterns | str) -> None:
        if isinstance(given, str):
            page.work(lambda _: session.document.new_inputs(typed_path(given)).patterns, show)
        else:
            show(given)

    await ask(
        page, words("action.classify"), words("details.inputs", names=names), "", read, answered
    )
