"""`perceptron check`: how a file was read, whether its classes are separable, and what follows."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace

from perceptron_tui.cli.console import deliver, load, progress_bar, say
from perceptron_tui.course.lessons.why import why_blocks
from perceptron_tui.engine.analysis.repeats import clashes
from perceptron_tui.engine.analysis.separability import Verdict, separability
from perceptron_tui.engine.analysis.stability import StableRate, stable_rate
from perceptron_tui.engine.analysis.theorem import TightestBound, tightest_bound
from perceptron_tui.engine.data.exact_text import label_text
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.problem import Problem, prepare
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.language.words import Words
from perceptron_tui.render.blocks import Block, Heading, Paragraph, as_text
from perceptron_tui.render.ending import repeats_text
from perceptron_tui.render.export.data_formats import json_text, named_weights
from perceptron_tui.render.guarantees import bound_blocks, rate_blocks
from perceptron_tui.render.reading import NOT_CLASSES, coding_text, reading_blocks
from perceptron_tui.render.working.formulas import Formulas


def _trainable(document: Document) -> Problem | None:
    """`None` for a data file that reads well but has no classes to learn."""
    try:
        return document.problem
    except Fault as fault:
        if document.text is None and fault.code in ("no_targets", "one_class", *NOT_CLASSES):
            return None
        raise


def _stable_rate(problem: Problem) -> StableRate | None:
    """For a run that is given a rate, whose inputs are then scaled only if it asks."""
    if problem.linear and problem.scaled_unasked:
        problem = prepare(replace(problem.scenario, rate=problem.rate))
    return stable_rate(problem)


def main(args: Namespace, words: Words) -> int:
    document = load(args, words)
    scenario = document.scenario
    problem = _trainable(document)
    whole = None
    verdict = Verdict(None)
    bound = None
    stable = None
    if problem:
        # The question is about the patterns as they were read, before any split.
        whole = prepare(replace(scenario, control=None, scale="none"))
        with progress_bar(words) as progress:
            verdict = separability(whole, progress)
            bound = tightest_bound(whole, bool(verdict.separable), progress)
            stable = _stable_rate(problem)
    if args.format != "json":
        blocks = list(_report(document, problem, whole, verdict, words))
        if problem and bound and whole and whole.coding.kind == "two":
            blocks += bound_blocks(bound, problem, words)
        if problem and stable:
            blocks += rate_blocks(stable, problem.scaled_unasked, words)
        deliver(as_text(blocks), args, words)
        return 0
    facts = _facts(document, whole, verdict) | _guarantees(bound, stable)
    if reading := document.reading:
        for doubt in reading.doubts:
            code, details = doubt.fact
            say(f"{words.text(reading.file.name)}: {words(f'reading.{code}', **details)}")
    deliver([json_text(facts), "\n"], args, words)
    return 0


def _report(
    document: Document,
    problem: Problem | None,
    whole: Problem | None,
    verdict: Verdict,
    words: Words,
) -> Iterator[Block]:
    """For people. `whole` is `problem` with no control sample and no scaling."""
    patterns = document.scenario.patterns
    reading = document.reading
    yield Heading(words.own(document.scenario.title))
    if problem and "no-memories" in problem.rule.topics:
        yield Paragraph(coding_text(Formulas(problem, words)))
        return
    quantities = problem.coding.kind == "numbers" if problem else len(patterns.sizes) > 1
    yield from reading_blocks(reading.facts if reading else [], patterns, words, quantities)
    if not (problem and whole):
        return
    formulas = Formulas(whole, words)
    yield Paragraph(coding_text(Formulas(problem, words)))
    first_inputs = formulas.digits.vector(patterns.inputs(0), most=12)
    yield Paragraph(words("reading.first", inputs=first_inputs))
    if whole.coding.kind == "two":
        yield Heading(words("why.title"))
        yield from why_blocks(formulas, verdict, ending=None, width=100, theorem=False)
    elif repeats := repeats_text(whole, words):
        yield Paragraph(repeats)


def _facts(document: Document, whole: Problem | None, verdict: Verdict) -> dict[str, object]:
    """For programs, and so always in English."""
    patterns = document.scenario.patterns
    weights = None
    if whole and verdict.weights:
        weights = named_weights(whole.shape.alone, (verdict.weights,))
    english = Words("en")
    how_read = document.reading.facts if document.reading else []
    return {
        "patterns": len(patterns),
        "inputs": document.scenario.input_names,
        "first": patterns.inputs(0),
        "classes": {label_text(label): size for label, size in patterns.sizes.items()},
        "separable": verdict.separable,
        "weights": weights,
        "separable_with_bias": verdict.with_bias or verdict.separable,
        "conflict": [whole.training.numbers[i] for i, _ in verdict.conflict] if whole else [],
        "reading": [english(f"reading.{code}", **details) for code, details in how_read],
        "repeated": clashes(whole) if whole else [],
    }


def _guarantees(bound: TightestBound | None, stable: StableRate | None) -> dict[str, object]:
    return {
        "radius": bound.radius if bound else None,
        "margin": bound.margin if bound else None,
        "bound": bound.updates if bound else None,
        "stable_rate": stable.rate if stable else None,
        "stable_rate_for": stable.kind if stable else None,
    }
