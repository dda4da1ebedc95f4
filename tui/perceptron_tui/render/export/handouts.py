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
from perceptron_tui.engine.training.outline import whole_outline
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
from perceptron_tui.render.ending import ending_text, flat_facts
from perceptron_tui.render.export.data_formats import as_csv, json_list, run_json
from perceptron_tui.render.export.latex import as_latex
from perceptron_tui.render.formula_blocks import said, weights_block, working
from perceptron_tui.render.lines import Line, plain
from perceptron_tui.render.reading import coding_text
from perceptron_tui.render.tables.answers import answers_listing
from perceptron_tui.render.tables.choice import run_listing
from perceptron_tui.render.tables.listing import DELIMITERS, Listing
from perceptron_tui.render.tables.steps import chosen_steps, first_steps, steps_listing
from perceptron_tui.render.working.calculation import Working
from perceptron_tui.render.working.columns import recall_columns
from perceptron_tui.render.working.formulas import Formulas
from perceptron_tui.render.working.rules import method_rows, moves_only_the_winner, prediction_rows
from perceptron_tui.render.working.typeset import typeset

SUFFIXES = {"table": ".txt", "csv": ".csv", "markdown": ".md", "latex": ".tex", "json": ".json"}
_STEPS_ON_A_SCREEN = 16
"""A table of more steps than this goes after the results."""


def set_as(format: str, blocks: Iterable[Block], document: bool = True) -> Iterator[str]:
    if format == "latex":
        return as_latex(blocks, document)
    return as_markdown(blocks) if format == "markdown" else as_text(blocks)


def listing_as(format: str, listing: Listing) -> Iterator[str]:
    if format == "json":
        return json_list(listing.mappings())
    if format in DELIMITERS:
        return as_csv(listing.rows(), format)
    return set_as(format, listing.blocks(), document=False)


def _notation(formulas: Formulas) -> str:
    """What each of the course's symbols stands for."""
    words = formulas.prose
    dialect = formulas.dialect
    meanings = []
    for name, symbol in formulas.symbols.items():
        meaning = words(f"symbol.{name}") if f"symbol.{name}" in words else words.term(name)
        meanings.append(dialect.symbol(symbol) + ": " + meaning)
    return words("handout.notation", meanings=dialect.join(dialect.prose("; "), meanings))


def _starting_state(name: str, formulas: Formulas) -> list[Line]:
    """The first values of a quantity that is kept from step to step, such as a probe."""
    values = formulas.digits.vector(formulas.problem.start_memory[name])
    if formulas.dialect.typeset:
        values = maths.ALIGN + values
    return [[(formulas.words(f"handout.start_{name}", values=values), "")]]


def _step(step: Step, formulas: Formulas) -> list[Line]:
    return Working(formulas, step).whole()


def _explanations(problem: Problem) -> list[str]:
    """What the formulas leave unsaid, for whichever of its topics the catalogs explain."""
    topics = list(problem.rule.topics)
    if "by-class" in topics:
        topics.append("alone" if moves_only_the_winner(problem) else "ties")
    keys = (f"explained.{topic}" for topic in topics)
    return [key for key in keys if key in Words()]


def _explanation(key: str, formulas: Formulas) -> str:
    problem = formulas.problem
    return formulas.words(key, threshold=problem.cut, **problem.rule.explained_facts())


def _method(formulas: Formulas) -> Iterator[Block]:
    """The rule's formulas, and what they mean."""
    problem = formulas.problem
    scenario = problem.scenario
    words = formulas.words
    if not (problem.rule.presenting or problem.stores):
        # Its moves try the neurons, and do not spell them out.
        yield Paragraph(words("handout.each_neuron"))
        wired = Formulas(prepare(replace(scenario, rule="fixed", own={}, stop=None)), words)
        yield working(wired, partial(method_rows, only=("net", "output")))
        yield Paragraph(f"{words('working.method')}:")
    yield working(formulas, method_rows)
    if not (problem.rule.is_bundled or whole_outline(problem, moving=False).is_whole):
        yield Paragraph(words("handout.picks"))
    if "own-predict" in problem.rule.topics:
        yield Paragraph(words("handout.prediction"))
        yield working(formulas, prediction_rows)
    for key in _explanations(problem):
        yield said(formulas, partial(_explanation, key))
    if formulas.symbols:
        yield said(formulas, _notation)
    if problem.shape.hidden:
        sizes = ", ".join(map(str, problem.shape.hidden))
        yield said(formulas, lambda formulas: formulas.words("handout.hidden", sizes=sizes))
        if "delta" in problem.rule.quantities:
            yield said(formulas, lambda formulas: formulas.words("handout.hidden_deltas"))


def _update_sentences(formulas: Formulas) -> Iterator[str]:
    """The constants of the update, and when it is made."""
    problem = formulas.problem
    scenario = problem.scenario
    record = problem.rule
    words = formulas.words
    if record.learns:
        yield words("handout.rate", rate=problem.rate)
    yield settings_line.decay_text(formulas, "handout")
    for name, places in (scenario.round or {}).items():
        yield words("handout.round", name=words.term(name), places=places)
    if settings := settings_line.rule_settings(formulas):
        yield words("handout.own", settings=[f"{name} = {value}" for name, value in settings])
    if kept := [words.term(name) for name in record.users_names if name in record.kept]:
        yield words("handout.kept", names=kept, count=len(kept))
    if "momentum" in record.topics and not scenario.batch:
        yield words("handout.momentum")
    if record.frozen_bias:
        yield words("handout.frozen")
    elif scenario.bias and record.learns and record.presenting:
        yield words("handout.x0", x0=scenario.bias)
    if record.mistake_driven:
        yield words("handout.on_mistake")
    if scenario.batch:
        yield words("handout.batch")


def _schedule_sentences(problem: Problem, words: Words) -> Iterator[str]:
    """The order of the patterns, and when to stop."""
    scenario = problem.scenario
    order = scenario.order if isinstance(scenario.order, str) else "list"
    yield words(f"handout.order_{order}", order=scenario.order, seed=scenario.seed)
    within_one_epoch = problem.schedule.max_steps <= len(problem.order)
    if problem.rule.moves or not within_one_epoch:
        epochs = words.count("epochs", problem.max_epochs)
        yield words(
            f"handout.stop_{problem.goal}",
            epochs=epochs,
            tolerance=problem.tolerance,
            **flat_facts(problem),
        )
        if problem.schedule.cycles:
            yield words("handout.cycle")
    if scenario.max_steps:
        yield words("handout.max_steps", steps=scenario.max_steps)
    if scenario.max_updates:
        yield words("handout.max_updates", updates=scenario.max_updates)


def _data_sentences(formulas: Formulas) -> Iterator[str]:
    problem = formulas.problem
    if problem.scale != "none":
        yield formulas.words(f"handout.scale_{problem.scale}")
    if problem.scenario.arithmetic == "float":
        yield formulas.words("handout.float")
    if problem.control or not problem.coding.plain:
        yield coding_text(formulas, advice=False)


def _patterns_table(formulas: Formulas) -> Table:
    sample = formulas.problem.training
    has_targets = formulas.problem.coding.kind != "none"

    def header(formulas: Formulas) -> list[str]:
        headings = [formulas.words("term.pattern"), *formulas.names]
        if has_targets:
            headings.append(formulas.words("term.target"))
        return headings

    def row(i: int) -> list[str]:
        cells = [str(sample.numbers[i]), *map(formulas.digits.full, sample.x(i)[1:])]
        if formulas.problem.coding.graded and formulas.problem.rule.family == "prototype":
            cells.append(formulas.class_name(sample.classes[i]))  # A class may have many neurons.
        elif has_targets:
            cells.append(", ".join(map(formulas.digits.full, sample.targets[i])))
        return cells

    rows = map(row, range(len(sample)))
    return Table(header(formulas), rows, typeset=lambda: header(typeset(formulas)))


def statement(formulas: Formulas) -> Iterator[Block]:
    """All that is needed to work the run by hand."""
    problem = formulas.problem
    words = formulas.words
    yield Heading(words("handout.settings"))
    yield from _method(formulas)
    sentences = [
        *_update_sentences(formulas),
        *_schedule_sentences(problem, words),
        *_data_sentences(formulas),
    ]
    yield Paragraph(" ".join(filter(None, sentences)))
    if "weights" not in problem.rule.assumes or not problem.rule.learns:
        title = f"{words('working.start')}:"
        lines = [f"{title} {line}" for line in formulas.weights(problem.start)]
        yield weights_block(formulas, title, lines, problem.start)
    for name, quantity in problem.rule.quantities.items():
        if quantity.kept and f"handout.start_{name}" in words:
            write = partial(_starting_state, name)
            [line] = write(formulas)
            yield Either([Paragraph(plain(line))], [working(formulas, write)])
    if "no-memories" not in problem.rule.topics:
        yield Heading(words("handout.patterns"))
        yield _patterns_table(formulas)


def _calculations(
    result: Result, formulas: Formulas, trace: str, progress: Progress
) -> Iterator[Block]:
    """Each step's working, and then the table of the same steps."""
    words = formulas.words
    yield Heading(words("handout.calculations"))
    if trace == "first" and (shown := first_steps(result)) < result.ending.steps:
        yield Paragraph(words("handout.first_steps", count=shown, total=result.ending.steps))
    epoch = 0
    for step in chosen_steps(result, trace, progress, working=True):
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


def solution(result: Result, formulas: Formulas, trace: str, progress: Progress) -> Iterator[Block]:
    from perceptron_tui.render.charts.views import final_chart

    words = formulas.words
    yield report.title_block(formulas)
    if description := words.own(result.problem.scenario.description):
        yield Paragraph(description)
    yield from statement(formulas)
    if trace != "none" and (trace != "first" or first_steps(result)):
        yield from _calculations(result, formulas, trace, progress)
    yield Heading(words("handout.chart"))
    yield Chart(*final_chart(result.run, formulas, result.ending.weights))
    has_one_boundary = result.problem.shape.single and result.problem.coding.kind == "two"
    if has_one_boundary and formulas.boundary(result.ending.weights):
        yield said(formulas, lambda formulas: formulas.boundary(result.ending.weights))
    yield Heading(words("handout.conclusion"))
    yield from report.result_blocks(result, formulas, every_weight=True)


def _table_and_results(
    result: Result, formulas: Formulas, format: str, trace: str, progress: Progress
) -> Iterator[Block]:
    """Plain text has the settings and the results too. Markdown and LaTeX have only the table."""
    problem = result.problem
    steps = []
    if trace != "none":
        steps = [steps_listing(result, formulas, chosen_steps(result, trace, progress)).table()]
    if format != "table":
        yield from steps or report.result_blocks(result, formulas)
        return
    title = report.title_block(formulas).text
    yield Paragraph(f"{title}: {settings_line.settings_text(formulas)}")
    if problem.scaled_unasked or not problem.coding.plain:
        yield Paragraph(coding_text(formulas))
    rows = result.ending.updates if trace == "updates" else result.ending.steps
    if steps and rows <= _STEPS_ON_A_SCREEN:
        yield from steps
        yield from report.summary_blocks(result, formulas)
        return
    yield from report.summary_blocks(result, formulas)
    if steps:
        yield from steps
        what, _ = ending_text(result, formulas)
        yield Paragraph(what)  # On a terminal, the results have scrolled out of sight.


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
    problem = result.problem
    weights = result.ending.weights
    formulas = Formulas(problem, words)
    steps = chosen_steps(result, trace, progress)
    answers = Answers(problem, new, weights) if new else None
    answered = answers_listing(formulas, answers) if answers else None
    if format == "json":
        scored = (
            run_listing(result, formulas, "classes", new=new) if problem.coding.graded else None
        )
        worth_listing = answers and (answers.labelled or answers.settles)
        more = {
            "per_class": scored and scored.mappings(),
            "answers": answered.mappings() if answered and worth_listing else None,
            "classified_accuracy": answers and answers.accuracy,
            "repeated": clashes(problem) if result.training.wrong else [],
        }
        return run_json(result, steps, answers and answers.values(), more)
    if format in DELIMITERS:
        return listing_as(format, answered or steps_listing(result, formulas, steps))

    def blocks() -> Iterator[Block]:
        if worked:
            yield from solution(result, formulas, trace, progress)
        else:
            yield from _table_and_results(result, formulas, format, trace, progress)
        if answered:
            yield Heading(words("report.classified"))
            yield from answered.blocks()

    return set_as(format, blocks(), document=worked)
