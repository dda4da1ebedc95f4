"""What happened in a run and why, in words."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from perceptron_tui.engine.analysis.result import Result
from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.data.targets import NO_CLASS
from perceptron_tui.engine.memory import others_of, with_others
from perceptron_tui.language.digits import Digits, percent
from perceptron_tui.render.blocks import Block, Heading, Paragraph, Table
from perceptron_tui.render.ending import HUGE_ERROR, ending_text, equation_texts, role, verdict_text
from perceptron_tui.render.formula_blocks import said, weights_block
from perceptron_tui.render.tables.classes import classes_listing
from perceptron_tui.render.working.expressions import ALL
from perceptron_tui.render.working.formulas import Formulas

_MOST_FAILURES_LISTED = 200
_FEW_PATTERNS = 8
"""So few, in two classes, need no confusion matrix."""
_EXTRA_DECIMALS = (0, 1, 2, 4, 6, 9, 13, 20, 40)
"""Those that are tried. Each try scores every pattern, so they go up in growing steps."""
_ERROR_ALLOWANCE = 1.001
"""Weights as they are printed may make the error this many times larger."""


def score_blocks(score: Score, formulas: Formulas, name: str, detail: bool) -> Iterator[Block]:
    words = formulas.words
    problem = score.problem
    sample = score.sample
    name = words(f"report.{name}")
    total = len(sample)
    if problem.coding.graded:
        facts = {"wrong": len(score.wrong), "accuracy": percent(score.accuracy)}
        yield Paragraph(words("report.score", name=name, total=total, **facts))
    if problem.rule.lowers_error and score.error < HUGE_ERROR:
        yield Paragraph(words("report.error", name=name, error=formulas.digits(score.error)))
    if not problem.coding.graded or not detail:
        return
    if score.wrong and (sample is problem.training or problem.scenario.control):
        listed = ", ".join(str(sample.numbers[i]) for i in score.wrong[:_MOST_FAILURES_LISTED])
        if len(score.wrong) > _MOST_FAILURES_LISTED:
            listed += ", …"
        yield Paragraph(words("report.failed", count=len(score.wrong), patterns=listed))
    yield _confusion_matrix(score, formulas)
    yield classes_listing(formulas, {"": score.confusion}, brief=True).table()


def _confusion_matrix(score: Score, formulas: Formulas) -> Table:
    """A row for each true class, and a column for each answer."""
    classes = range(len(score.problem.coding.classes))
    answers = list(classes)
    if any(answer == NO_CLASS for _, answer in score.confusion):
        answers.append(NO_CLASS)
    rows = []
    for true_class in classes:
        counts = [str(score.confusion[true_class, answer]) for answer in answers]
        rows.append([formulas.class_name(true_class), *counts])
    header = [formulas.words("report.confusion"), *map(formulas.class_name, answers)]
    return Table(header, rows, left=1)


def _equation(result: Result, neuron: int, formulas: Formulas) -> str:
    return equation_texts(result, formulas)[neuron]


def result_blocks(result: Result, formulas: Formulas) -> Iterator[Block]:
    words = formulas.words
    problem = result.problem
    what, more = ending_text(result, formulas)
    yield Paragraph(what, role(result))
    if more:
        yield Paragraph(more)
    elif result.verdict and result.separable:
        yield Paragraph(verdict_text(result.verdict, words))
    key = "report.weights" if problem.scale == "none" else "report.scaled_weights"
    yield from _weights(key, result.training, formulas)
    yield from _kept_with_weights(result.ending.weights, formulas)
    if result.ending.outcome != "diverged":
        for n, text in enumerate(equation_texts(result, formulas)):
            if text not in more:
                yield said(formulas, partial(_equation, result, n))
    if (pocket := result.pocket) and problem.coding.graded:
        key = "report.pocket" if pocket.complete else "report.pocket_some"
        yield Paragraph(
            words(key, step=pocket.step, wrong=pocket.wrong, total=len(problem.training))
        )
        yield from _weights(
            "report.pocket_weights", Score(problem, problem.training, pocket.weights), formulas
        )
        if problem.control:
            score = Score(problem, problem.control, pocket.weights)
            yield from score_blocks(score, formulas, "pocket_control", detail=False)
    detail = len(problem.training) > _FEW_PATTERNS or problem.coding.kind == "several"
    yield from score_blocks(result.training, formulas, "training", detail)
    if result.control:
        yield from score_blocks(result.control, formulas, "control", detail=True)


def _decimals_needed(score: Score, digits: Digits) -> int:
    """How many more than usual, for the weights as they are printed to do what is said of them."""
    problem = score.problem
    for more in _EXTRA_DECIMALS:
        shown = [[digits.show(w, more) for w in row] for row in score.weights]
        if not any(rounded for row in shown for _, rounded in row):
            break
        printed = tuple(tuple(problem.number(Fraction(text)) for text, _ in row) for row in shown)
        as_printed = Score(problem, score.sample, with_others(printed, others_of(score.weights)))
        if problem.rule.lowers_error:
            half_a_last_place = 10.0**-digits.places / 2
            near = as_printed.error <= _ERROR_ALLOWANCE * score.error + half_a_last_place
        else:
            near = True
        if near and as_printed.wrong == score.wrong:
            break
    return more


def _weights(key: str, score: Score, formulas: Formulas) -> Iterator[Block]:
    more = _decimals_needed(score, formulas.digits)
    title = formulas.words(key)
    lines = formulas.weights(score.weights, more)
    plain = [f"{title} {lines[0]}"] if len(lines) == 1 else [title, *lines]
    yield weights_block(formulas, title, plain, score.weights, more)


def _kept_with_weights(weights: Weights, formulas: Formulas) -> Iterator[Block]:
    """What else the rule answers from."""
    for name, values in others_of(weights).items():
        if name != "held":
            rows = values if formulas.problem.rule.quantities[name].each == "weight" else [values]
            first = 0 if formulas.problem.shape.biased or rows is not values else 1
            shown = ", ".join(formulas.digits.vector(row[first:], ALL) for row in rows)
            title = formulas.words("report.kept", name=formulas.words.term(name))
            yield Paragraph(f"{title} {shown}")


def title_block(formulas: Formulas) -> Heading:
    return Heading(formulas.words.own(formulas.problem.scenario.title), 1)
