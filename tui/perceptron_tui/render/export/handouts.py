"""A finished run in each export format. Everything is produced a row at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from perceptron_tui.engine.analysis.answers import Answers
from perceptron_tui.engine.analysis.repeats import clashes
from perceptron_tui.engine.analysis.result import Result
from perceptron_tui.engine.data.patterns import Patterns
from perceptron_tui.engine.faults import Progress, unwatched
from perceptron_tui.engine.problem import Problem, prepare
from perceptron_tui.engine.step import Step
from perceptron_tui.language.words import Words
from perceptron_tui.render import maths, report, settings_line
from perceptron_tui.render.blocks import (
    Block,
    Chart,
    Either,
    Heading,
    Paragraph,
    Table,
    as_markdown,
    as_text,
)
from perceptron_tui.render.export.data_formats import as_csv, json_list, run_json
from perceptron_tui.render.export.latex import as_latex
from perceptron_tui.render.formula_blocks import said, weights_block, working
from perceptron_tui.render.lines import Line
from perceptron_tui.render.reading import coding_text
from perceptron_tui.render.tables.answers import answers_listing
from perceptron_tui.render.tables.choice import run_listing
from perceptron_tui.render.tables.listing import Listing
from perceptron_tui.render.tables.steps import chosen_steps, first_steps, steps_listing
from perceptron_tui.render.working.calculation import Working
from perceptron_tui.render.working.columns import recall_columns
from perceptron_tui.render.working.formulas import Formulas
from perceptron_tui.render.working.rules import method_rows
from perceptron_tui.render.working.typeset import typeset

SUFFIXES = {"table": ".txt", "csv": ".csv", "markdown": ".md", "latex": ".tex", "json": ".json"}


def set_as(format: str, blocks: Iterable[Block], document: bool = True) -> Iterator[str]:
    if format == "latex":
        return as_latex(blocks, document)
    return as_markdown(blocks) if format == "markdown" else as_text(blocks)


def listing_as(format: str, listing: Listing) -> Iterator[str]:
    if format == "json":
        return json_list(listing.mappings())
    return as_csv(listing.rows()) if format == "csv" else set_as(format, listing.blocks(), False)


def _notation(formulas: Formulas) -> str:
    words, meanings = formulas.prose, []
    for name, symbol in formulas.symbols.items():
        meaning = words(f"symbol.{name}") if f"symbol.{name}" in words else words.term(name)
        meanings.append(f"{formulas.dialect.symbol(symbol)}: {meaning}")
    joint = maths.prose("; ") if formulas.dialect.typeset else "; "
    return words("handout.notation", meanings=joint.join(meanings))


def _kept(name: str, formulas: Formulas) -> list[Line]:
    values = formulas.digits.vector(getattr(formulas.problem.learner, name))
    text = formulas.words(
        f"handout.start_{name}", values=maths.ALIGN * formulas.dialect.typeset + values
    )
    return [[(text, "")]]


def _step(step: Step, formulas: Formulas) -> list[Line]:
    return Working(formulas, step).whole()


def _explanations(problem: Problem) -> list[str]:
    """What the formulas leave unsaid, for whichever of its topics the catalogs explain."""
    topics = [*problem.learner.topics]
    if "radius" in problem.learner.options:
        topics.append(
            "neighbours" if problem.learner.option(problem.scenario, "radius") else "alone"
        )
    return [key for topic in topics if (key := f"explained.{topic}") in Words()]


def _explanation(key: str, formulas: Formulas) -> str:
    problem = formulas.problem
    return formulas.words(key, radius=problem.scenario.own.get("radius", 0))


def statement(formulas: Formulas) -> Iterator[Block]:
    """All that is needed to work the run by hand."""
    problem, words, digits = formulas.problem, formulas.words, formulas.digits
    scenario, sample = problem.scenario, problem.training
    yield Heading(words("handout.settings"))
    if not problem.learner.presenting:  # Its moves try the neurons, and do not spell them out.
        yield Paragraph(words("handout.each_neuron"))
        wired = Formulas(prepare(replace(scenario, rule="fixed", own={}, stop=None)), words)
        yield working(wired, partial(method_rows, only=("net", "output")))
        yield Paragraph(f"{words('working.method')}:")
    yield working(formulas, method_rows)
    for key in _explanations(problem):
        yield said(formulas, partial(_explanation, key))
    if formulas.symbols:
        yield said(formulas, _notation)
    if problem.shape.hidden:
        sizes = ", ".join(map(str, problem.shape.hidden))
        yield said(formulas, lambda own: own.words("handout.hidden", sizes=sizes))
        if "delta" in problem.learner.quantities:
            yield said(formulas, lambda own: own.words("handout.hidden_deltas"))
    order = scenario.order if isinstance(scenario.order, str) else "list"
    brief = problem.schedule.max_steps <= len(problem.order) and not problem.learner.moves
    learner = problem.learner
    moves_bias = scenario.bias and learner.learns and learner.presenting and not learner.frozen_bias
    constants = settings_line.own_settings(formulas, "{} = {}")
    sentences = [
        words("handout.rate", rate=problem.rate) * problem.learner.learns,
        settings_line.decay_text(formulas, "handout"),
        *(
            words("handout.round", name=words.term(name), places=places)
            for name, places in (scenario.round or {}).items()
        ),
        words("handout.own", settings=constants) if constants else "",
        words("handout.momentum") * ("momentum" in problem.learner.topics and not scenario.batch),
        words("handout.frozen") * problem.learner.frozen_bias,
        words("handout.x0", x0=scenario.bias) if moves_bias else "",
        words("handout.on_mistake") if problem.learner.mistake_driven else "",
        words("handout.batch") if scenario.batch else "",
        words(f"handout.order_{order}", order=scenario.order, seed=scenario.seed),
        words(
            f"handout.stop_{problem.goal}",
            epochs=words.count("epochs", problem.max_epochs),
            tolerance=problem.tolerance,
        )
        * (not brief),
        words("handout.cycle") if problem.schedule.cycles and not brief else "",
        words("handout.max_steps", steps=scenario.max_steps) if scenario.max_steps else "",
        words("handout.max_updates", updates=scenario.max_updates) if scenario.max_updates else "",
        words(f"handout.scale_{problem.scale}") if problem.scale != "none" else "",
        words("handout.float") if scenario.arithmetic == "float" else "",
        coding_text(formulas, advice=False) if problem.control or not problem.coding.plain else "",
    ]
    yield Paragraph(" ".join(filter(None, sentences)))
    if "weights" not in problem.learner.assumes:
        title = f"{words('working.start')}:"
        lines = [f"{title} {line}" for line in formulas.weights(problem.start)]
        yield weights_block(formulas, title, lines, problem.start)
    for name, own in problem.learner.quantities.items():
        if own.kept and f"handout.start_{name}" in words:
            write = partial(_kept, name)
            yield Either([Paragraph(write(formulas)[0][0][0])], [working(formulas, write)])
    yield Heading(words("handout.patterns"))
    taught = problem.coding.kind != "none"
    rows = (
        [
            str(sample.numbers[i]),
            *map(digits.full, sample.x(i)[1:]),
            *([", ".join(map(digits.full, sample.targets[i]))] if taught else []),
        ]
        for i in range(len(sample))
    )

    def header(own: Formulas) -> list[str]:
        return [own.words("term.pattern"), *own.names, *[own.words("term.target")] * taught]

    yield Table(header(formulas), rows, typeset=lambda: header(typeset(formulas)))


def solution(result: Result, formulas: Formulas, trace: str, progress: Progress) -> Iterator[Block]:
    from perceptron_tui.render.charts.views import final_chart

    words, epoch = formulas.words, 0
    yield report.title_block(formulas)
    if description := words.own(result.problem.scenario.description):
        yield Paragraph(description)
    yield from statement(formulas)
    if trace != "none" and (trace != "first" or first_steps(result)):
        yield Heading(words("handout.calculations"))
        if trace == "first" and (shown := first_steps(result)) < result.ending.steps:
            yield Paragraph(words("handout.first_steps", count=shown, total=result.ending.steps))
        for step in chosen_steps(result, trace, progress):
            if step.epoch != epoch and (title := words("header.epoch", epoch=step.epoch)):
                epoch = step.epoch
                yield Heading(title, 3)
            lead = words("header.step", step=step.number) + "."
            yield working(formulas, partial(_step, step), lead)
        yield Heading(words("handout.table"))
        steps = chosen_steps(result, trace, progress)
        if result.problem.stores:  # Its weights are a matrix, in the conclusion.
            moves = (step for step in steps if not step.pattern)
            yield steps_listing(result, formulas, moves, recall_columns(result.problem)).table()
        else:
            yield steps_listing(result, formulas, steps).table()
    yield Heading(words("handout.chart"))
    yield Chart(*final_chart(result.run, formulas, result.ending.weights))
    two = result.problem.shape.single and result.problem.coding.kind == "two"
    if two and formulas.boundary(result.ending.weights):
        yield said(formulas, lambda own: own.boundary(result.ending.weights))
    yield Heading(words("handout.conclusion"))
    yield from report.result_blocks(result, formulas)


def export(
    result: Result,
    words: Words,
    format: str,
    trace: str = "all",
    *,
    worked: bool = False,
    new: Patterns | None = None,
    progress: Progress = unwatched,
) -> Iterator[str]:
    """The table, or with `worked` the whole solution. `new` holds inputs to classify."""
    problem, weights = result.problem, result.ending.weights
    formulas, steps = Formulas(problem, words), chosen_steps(result, trace, progress)
    answers = Answers(problem, new, weights) if new else None
    answered = answers_listing(formulas, answers) if answers else None
    if format == "json":
        scored = (
            run_listing(result, formulas, "classes", new=new) if problem.coding.graded else None
        )
        telling = answers and (answers.labelled or answers.settles)
        more = {
            "per_class": scored and scored.mappings(),
            "answers": answered.mappings() if answered and telling else None,
            "classified_accuracy": answers and answers.accuracy,
            "repeated": clashes(problem) if result.training.wrong else [],
        }
        return run_json(result, steps, answers and answers.values(), more)
    if format == "csv":
        return listing_as(format, answered or steps_listing(result, formulas, steps))

    def blocks() -> Iterator[Block]:
        if worked:
            yield from solution(result, formulas, trace, progress)
        else:
            if format == "table":
                yield Paragraph(
                    f"{report.title_block(formulas).text}: {settings_line.settings_text(formulas)}"
                )
            if format == "table" and not (problem.coding.plain and not problem.scaled_unasked):
                yield Paragraph(coding_text(formulas))
            if trace != "none":
                yield steps_listing(result, formulas, steps).table()
            if format == "table" or trace == "none":
                yield from report.result_blocks(result, formulas)
        if answered:
            yield Heading(words("report.classified"))
            yield from answered.blocks()

    return set_as(format, blocks(), document=worked)
