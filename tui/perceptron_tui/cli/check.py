"""`perceptron check`: how a file was read, and whether its classes are separable."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace

from perceptron_tui.cli.console import deliver, load, progress_bar, say
from perceptron_tui.course.lessons.why import why_blocks
from perceptron_tui.engine.analysis.repeats import clashes
from perceptron_tui.engine.analysis.separability import Verdict, separability
from perceptron_tui.engine.data.exact_text import label_text
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.problem import Problem, prepare
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.language.words import Words
from perceptron_tui.render.blocks import Block, Heading, Paragraph, as_text
from perceptron_tui.render.export.data_formats import json_text, named_weights
from perceptron_tui.render.reading import NOT_CLASSES, coding_text, reading_blocks
from perceptron_tui.render.repeats import repeats_text
from perceptron_tui.render.working.formulas import Formulas


def _trainable(document: Document) -> Problem | None:
    """`None` for a data file that reads well but has no classes to learn."""
    try:
        return document.problem
    except Fault as fault:
        if document.text is None and fault.code in ("no_targets", "one_class", *NOT_CLASSES):
            return None
        raise


def main(args: Namespace, words: Words) -> int:
    document = load(args, words)
    scenario = document.scenario
    problem = _trainable(document)
    verdict = Verdict(None)
    patterns = scenario.patterns
    reading = document.reading
    # The question is about the patterns as they were read, before any split.
    whole = problem and prepare(replace(scenario, control=None, scale="none"))
    if whole:
        with progress_bar(words) as progress:
            verdict = separability(whole, progress)

    def blocks() -> Iterator[Block]:
        yield Heading(words.own(scenario.title))
        quantities = problem.coding.kind == "numbers" if problem else len(patterns.sizes) > 1
        yield from reading_blocks(reading.facts if reading else [], patterns, words, quantities)
        if problem and whole:
            formulas = Formulas(whole, words)
            yield Paragraph(coding_text(Formulas(problem, words)))
            yield Paragraph(
                words("reading.first", inputs=formulas.digits.vector(patterns.inputs(0), 12))
            )
            if whole.coding.kind == "two":
                yield Heading(words("why.title"))
                yield from why_blocks(formulas, verdict, None, 100, theorem=False)
            elif repeats := repeats_text(whole, words):
                yield Paragraph(repeats)

    facts = {
        "patterns": len(patterns),
        "inputs": scenario.input_names,
        "first": patterns.inputs(0),
        "classes": {label_text(label): size for label, size in patterns.sizes.items()},
        "separable": verdict.separable,
        "weights": named_weights(whole.shape.alone, (verdict.weights,))
        if whole and verdict.weights
        else None,
        "separable_with_bias": verdict.with_bias or verdict.separable,
        "conflict": [whole.training.numbers[i] for i, _ in verdict.conflict] if whole else [],
        "reading": [Words("en")(f"reading.{code}", **own) for code, own in reading.facts]
        if reading
        else [],
        "repeated": clashes(whole) if whole else [],
    }
    if reading and args.format == "json":
        for code, own in (doubt.fact for doubt in reading.doubts):
            say(f"{words.text(reading.file.name)}: {words(f'reading.{code}', **own)}")
    deliver([json_text(facts), "\n"] if args.format == "json" else as_text(blocks()), args, words)
    return 0
