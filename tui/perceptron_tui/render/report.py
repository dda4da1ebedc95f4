"""What happened in a run and why, in words."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from perceptron_tui.engine.analysis.result import Result
from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.memory import others_of, with_others
from perceptron_tui.engine.problem import Problem
from perceptron_tui.language.digits import Digits, percent
from perceptron_tui.render.blocks import Block, Heading, Paragraph, Table
from perceptron_tui.render.ending import HUGE_ERROR, ending_text, equation_texts, role, verdict_text
from perceptron_tui.render.formula_blocks import said, weights_block
from perceptron_tui.render.tables.classes import classes_listing, confusion_listing
from perceptron_tui.render.working.expressions import ALL
from perceptron_tui.render.working.formulas import Formulas

_MOST_FAILURES_LISTED = 200
_FAILURES_IN_A_LINE = 8
_MOST_CLASSES_IN_SUMMARY = 10
_MOST_NEURONS_LISTED = 8
_MOST_WEIGHTS_LISTED = 80
"""More would not leave room on a screen for the results."""
_FEW_PATTERNS = 8
"""So few, in two classes, need no confusion matrix."""
_EXTRA_DECIMALS = (0, 1, 2, 4, 6, 9, 13, 20, 40)
"""Those that are tried. Each try scores every pattern, so they go up in growing steps."""
_ERROR_ALLOWANCE = 1.001
"""Weights as they are printed may make the error this many times larger."""


def score_blocks(score: Score, formulas: Formulas, name: str, detail: bool) -> Iterator[Block]:
    problem = score.problem
    words = formulas.words
    if problem.coding.graded:
        yield Paragraph(_accuracy_text(score, formulas, name))
    if problem.rule.lowers_error and score.error < HUGE_ERROR:
        error = formulas.digits(score.error)
        yield Paragraph(words("report.error", name=words(f"report.{name}"), error=error))
    if problem.coding.graded and detail:
        yield from _failures(score, formulas, _MOST_FAILURES_LISTED)
        yield _confusion_matrix(score, formulas)
        yield classes_listing(formulas, {"": score.confusion}, brief=True).table()


def _accuracy_text(score: Score, formulas: Formulas, name: str) -> str:
    return formulas.words(
        "report.score",
        name=formulas.words(f"report.{name}"),
        wrong=len(score.wrong),
        total=len(score.sample),
        accuracy=percent(score.accuracy),
    )


def _failures(score: Score, formulas: Formulas, most: int) -> Iterator[Block]:
    """The numbers of the patterns that are wrong, unless they are made-up ones that have none."""
    problem = score.problem
    if score.wrong and (score.sample is problem.training or problem.scenario.control):
        listed = ", ".join(str(score.sample.numbers[i]) for i in score.wrong[:most])
        if len(score.wrong) > most:
            listed += ", …"
        yield Paragraph(formulas.words("report.failed", count=len(score.wrong), patterns=listed))


def _confusion_matrix(score: Score, formulas: Formulas) -> Table:
    return confusion_listing(score, formulas).table()


def _equation(result: Result, neuron: int, formulas: Formulas) -> str:
    return equation_texts(result, formulas)[neuron]


def result_blocks(
    result: Result, formulas: Formulas, every_weight: bool = False
) -> Iterator[Block]:
    """The ending, the weights unless they would fill pages, and each sample's scores in full."""
    problem = result.problem
    yield from _ending(result, formulas)
    lists_weights = every_weight or _has_few_weights(problem)
    yield from _what_was_learnt(result, formulas, lists_weights)
    if not lists_weights:
        yield Paragraph(
            formulas.words(
                "report.many_weights", count=problem.shape.count, name=_weights_table(problem)
            )
        )
    yield from score_blocks(result.training, formulas, "training", _needs_detail(problem))
    if result.control:
        yield from score_blocks(result.control, formulas, "control", detail=True)


def summary_blocks(result: Result, formulas: Formulas) -> Iterator[Block]:
    """The results in about a screen. Only the sample that tells most gets any detail."""
    problem = result.problem
    words = formulas.words
    yield from _ending(result, formulas, counts=not result.control)
    lists_weights = _has_few_weights(problem)
    yield from _what_was_learnt(result, formulas, lists_weights)
    tables = [] if lists_weights else [_weights_table(problem)]
    if problem.rule.family == "prototype":
        tables.append("neurons")
    shown = result.control or result.training
    if not result.control:
        yield from score_blocks(shown, formulas, "training", detail=False)
    elif problem.coding.graded:  # The ending has given both samples' errors.
        yield Paragraph(_accuracy_text(result.training, formulas, "training"))
        yield Paragraph(_accuracy_text(result.control, formulas, "control"))
    if problem.coding.graded and (result.control or _needs_detail(problem)):
        yield from _failures(shown, formulas, _FAILURES_IN_A_LINE)
        tables += ["classes", "control" if result.control else "training"]
    if tables:
        yield Paragraph(words("report.tables", options=[f"--table {name}" for name in tables]))
    if "classes" in tables and len(problem.coding.classes) <= _MOST_CLASSES_IN_SUMMARY:
        yield _confusion_matrix(shown, formulas)


def _weights_table(problem: Problem) -> str:
    return "matrix" if problem.stores else "weights"


def _needs_detail(problem: Problem) -> bool:
    return len(problem.training) > _FEW_PATTERNS or problem.coding.kind == "several"


def _has_few_weights(problem: Problem) -> bool:
    shape = problem.shape
    return len(shape.widths) <= _MOST_NEURONS_LISTED and shape.count <= _MOST_WEIGHTS_LISTED


def _ending(result: Result, formulas: Formulas, counts: bool = True) -> Iterator[Block]:
    what, more = ending_text(result, formulas, counts)
    yield Paragraph(what, role(result))
    if more:
        yield Paragraph(more)
    elif result.verdict and result.separable:
        yield Paragraph(verdict_text(result.verdict, formulas.words))


def _what_was_learnt(result: Result, formulas: Formulas, lists_weights: bool) -> Iterator[Block]:
    """The final weights, and the pocket's."""
    problem = result.problem
    pocket = result.pocket if problem.coding.graded else None
    if lists_weights:
        yield from _final_weights(result, formulas)
    if pocket:
        key = "report.pocket" if pocket.complete else "report.pocket_some"
        facts = {"step": pocket.step, "wrong": pocket.wrong, "total": len(problem.training)}
        yield Paragraph(formulas.words(key, **facts))
        if lists_weights:
            score = Score(problem, problem.training, pocket.weights)
            yield from _weights("report.pocket_weights", score, formulas)
        if problem.control:
            score = Score(problem, problem.control, pocket.weights)
            yield from score_blocks(score, formulas, "pocket_control", detail=False)


def _final_weights(result: Result, formulas: Formulas) -> Iterator[Block]:
    key = "report.weights" if result.problem.scale == "none" else "report.scaled_weights"
    yield from _weights(key, result.training, formulas)
    yield from _kept_with_weights(result.ending.weights, formulas)
    if result.ending.outcome != "diverged":
        _, already_said = ending_text(result, formulas)
        for n, text in enumerate(equation_texts(result, formulas)):
            if text not in already_said:
                yield said(formulas, partial(_equation, result, n))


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
