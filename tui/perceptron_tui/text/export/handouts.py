"""A finished run in each export format. Everything is produced a row at a time."""

from collections.abc import Iterable, Iterator
from itertools import chain

from perceptron_tui.engine.analysis.result import Result
from perceptron_tui.engine.data.patterns import Patterns
from perceptron_tui.engine.faults import Progress, unwatched
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.step import Step
from perceptron_tui.text import report
from perceptron_tui.text.blocks import (
    Block,
    Chart,
    Heading,
    Paragraph,
    Table,
    Verbatim,
    as_markdown,
    as_text,
)
from perceptron_tui.text.export.data_formats import as_csv, run_json, trace_rows
from perceptron_tui.text.export.latex import as_latex
from perceptron_tui.text.reading import coding_text
from perceptron_tui.text.words import Words
from perceptron_tui.text.working.calculation import Working
from perceptron_tui.text.working.columns import Column, columns
from perceptron_tui.text.working.formulas import Formulas
from perceptron_tui.text.working.rules import method_rows

SUFFIXES = {"table": ".txt", "csv": ".csv", "markdown": ".md", "latex": ".tex", "json": ".json"}


def longest_trace(problem: Problem, worked: bool) -> int:
    """Past this many steps, they are left out unless they are asked for."""
    steps, cells = (500, 50_000) if worked else (5000, 500_000)
    # A row is mostly weights: each is there before the update and after it.
    row, learner = 2 * sum(problem.shape.widths), problem.learner
    if learner.presenting and learner.moves and row * len(problem.order) < 2 * cells:
        row = 3 * len(problem.start)  # But not in the moves that follow the patterns.
    return min(steps, cells // row)


def set_as(format: str, blocks: Iterable[Block], document: bool = True) -> Iterator[str]:
    if format == "latex":
        return as_latex(blocks, document)
    return as_markdown(blocks) if format == "markdown" else as_text(blocks)


def chosen_steps(result: Result, trace: str, progress: Progress = unwatched) -> Iterator[Step]:
    if trace != "none":
        for step in result.run.steps(result.ending.steps, updates_only=trace == "updates"):
            progress(step.number / result.ending.steps)
            yield step


def group_starts(table: list[Column]) -> list[int]:
    return [i for i in range(1, len(table)) if table[i].group != table[i - 1].group]


def trace_table(result: Result, formulas: Formulas, steps: Iterable[Step]) -> Table:
    table, digits = columns(result.problem), formulas.digits
    last = result.run.step(result.ending.steps)
    return Table(
        [column.heading(formulas) for column in table],
        ([column.shown(step, digits) or "-" for column in table] for step in steps),
        groups=group_starts(table),
        least=[len(column.shown(last, digits)) for column in table],
    )


def statement(formulas: Formulas) -> Iterator[Block]:
    """All that is needed to work the run by hand."""
    problem, words, digits = formulas.problem, formulas.words, formulas.digits
    scenario, sample = problem.scenario, problem.training
    yield Heading(words("handout.settings"))
    yield Verbatim(method_rows(formulas))
    if problem.shape.hidden:
        yield Paragraph(words("handout.hidden", sizes=problem.shape.hidden))
    order = scenario.order if isinstance(scenario.order, str) else "list"
    sentences = [
        words("handout.rate", rate=problem.rate) * problem.learner.learns,
        report.decay_text(formulas, "handout"),
        *(
            words("handout.round", name=words.term(name), places=places)
            for name, places in (scenario.round or {}).items()
        ),
        *(f"{setting}." for setting in report.own_settings(formulas, "{} = {}")),
        words("handout.momentum") * ("momentum" in problem.learner.topics and not scenario.batch),
        words("handout.frozen") * problem.learner.frozen_bias,
        words("handout.on_mistake") if problem.learner.mistake_driven else "",
        words("handout.batch") if scenario.batch else "",
        words(f"handout.order_{order}", order=scenario.order, seed=scenario.seed),
        words(
            f"handout.stop_{problem.goal}",
            epochs=words.count("epochs", problem.max_epochs),
            tolerance=problem.tolerance,
        ),
        words("handout.cycle") if problem.schedule.cycles else "",
        words("handout.max_steps", steps=scenario.max_steps) if scenario.max_steps else "",
        words(f"handout.scale_{problem.scale}") if problem.scale != "none" else "",
        words("handout.float") if scenario.arithmetic == "float" else "",
        coding_text(formulas) if problem.control or not problem.coding.plain else "",
    ]
    yield Paragraph(" ".join(filter(None, sentences)))
    for line in formulas.weights(problem.start) * ("weights" not in problem.learner.assumes):
        yield Paragraph(f"{words('working.start')}: {line}")
    for name, own in problem.learner.quantities.items():
        if own.kept and f"handout.start_{name}" in words:
            values = digits.vector(getattr(problem.learner, name))
            yield Paragraph(words(f"handout.start_{name}", values=values))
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
    yield Table(
        [words("term.pattern"), *formulas.names, *([words("term.target")] if taught else [])], rows
    )


def solution(result: Result, formulas: Formulas, trace: str, progress: Progress) -> Iterator[Block]:
    from perceptron_tui.text.charts.views import final_chart

    words, epoch = formulas.words, 0
    yield report.title_block(formulas)
    if description := words.own(result.problem.scenario.description):
        yield Paragraph(description)
    yield from statement(formulas)
    if trace != "none":
        yield Heading(words("handout.calculations"))
        for step in chosen_steps(result, trace, progress):
            if step.epoch != epoch and (title := words("header.epoch", epoch=step.epoch)):
                epoch = step.epoch
                yield Heading(title, 3)
            head, *rest = Working(formulas, step).whole()
            yield Verbatim([[(words("header.step", step=step.number) + ". ", ""), *head], *rest])
        yield Heading(words("handout.table"))
        yield trace_table(result, formulas, chosen_steps(result, trace, progress))
    yield Heading(words("handout.chart"))
    yield Chart(*final_chart(result.run, formulas, result.ending.weights))
    two = result.problem.shape.single and result.problem.coding.kind == "two"
    if two and (line := formulas.boundary(result.ending.weights)):
        yield Paragraph(line)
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
    if format == "json":
        return run_json(result, steps, new and report.classified_values(problem, new, weights))
    if format == "csv" and new:
        answers = report.classified_values(problem, new, weights)
        rows = (
            [*new.inputs(i), *(a if isinstance(a, tuple) else [a])] for i, a in enumerate(answers)
        )
        count = len(answers[0]) if isinstance(answers[0], tuple) else 0
        outputs = [f"y{j + 1}" for j in range(count)] or [
            "class" if problem.coding.classes else "output"
        ]
        return as_csv(chain([[*problem.scenario.input_names, *outputs]], rows))
    if format == "csv":
        return as_csv(trace_rows(problem, steps))

    def blocks() -> Iterator[Block]:
        if worked:
            yield from solution(result, formulas, trace, progress)
        else:
            if format == "table":
                yield Paragraph(
                    f"{report.title_block(formulas).text}: {report.settings_text(formulas)}"
                )
            if format == "table" and not (problem.coding.plain and not problem.scaled_unasked):
                yield Paragraph(coding_text(formulas))
            if trace != "none":
                yield trace_table(result, formulas, steps)
            if format == "table" or trace == "none":
                yield from report.result_blocks(result, formulas)
        if new:
            yield Heading(words("report.classified"))
            yield report.classified_table(formulas, new, weights)

    return set_as(format, blocks(), document=worked)
