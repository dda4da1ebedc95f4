"""Why a neuron can or cannot learn these patterns, from the verified verdict."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from perceptron_tui.engine.analysis.separability import Verdict, demands
from perceptron_tui.engine.analysis.theorem import convergence_bound
from perceptron_tui.engine.data.exact_text import exact_text
from perceptron_tui.engine.data.patterns import Number
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.step import Ending
from perceptron_tui.render.blocks import Block, Paragraph, Verbatim
from perceptron_tui.render.ending import repeats_text, verdict_text
from perceptron_tui.render.lines import Line, pad, text_width, wrap
from perceptron_tui.render.working.formulas import Formulas

_LARGEST_MULTIPLIER = 99
"""Real data needs multipliers with dozens of digits, which are shown as shares instead."""
_MOST_INPUTS_SHOWN = 3


class _Inequality(NamedTuple):
    """`#2 (0, 1) → 1   w0 + w2 ≥ 0  ×3`"""

    label: str
    net: str
    relation: str
    multiplier: str = ""


def plain_reason(formulas: Formulas, verdict: Verdict) -> Iterator[Block]:
    """Yes or no, in a beginner's words. It is left unsaid where the verdict needs qualifying."""
    problem = formulas.problem
    if problem.coding.kind != "two" or problem.shape.hidden or verdict.separable is None:
        return
    any_line_may_do = problem.shape.biased and not problem.rule.frozen_bias
    if not verdict.separable and (verdict.only_of or not any_line_may_do):
        return
    answer = "yes" if verdict.separable else "no"
    is_line = len(problem.names) == 2 and not problem.recipe.products
    yield Paragraph(formulas.words(f"why.{answer}_line" if is_line else f"why.{answer}_sum"))
    yield Paragraph("")


def has_theorem(problem: Problem, verdict: Verdict) -> bool:
    """Is there anything to say of the convergence theorem?"""
    return bool(verdict.separable) and problem.coding.kind == "two" and not problem.shape.hidden


def plain_promise(formulas: Formulas, verdict: Verdict, ending: Ending | None) -> Iterator[Block]:
    """What the convergence theorem promises, if it applies, with none of its symbols."""
    problem = formulas.problem
    if not has_theorem(problem, verdict):
        return
    if convergence_bound(problem, verdict.weights).from_start is not None:
        yield Paragraph("")
        yield Paragraph(formulas.words("why.promise"))
    yield from _updates_made(formulas, ending)


def _updates_made(formulas: Formulas, ending: Ending | None) -> Iterator[Block]:
    words = formulas.words
    if ending:
        key = "why.made" if ending.outcome == "converged" else "why.made_so_far"
        yield Paragraph(words(key, updates=words.count("updates", ending.updates)), "good")


def why_blocks(
    formulas: Formulas, verdict: Verdict, ending: Ending | None, width: int, theorem: bool = True
) -> Iterator[Block]:
    words = formulas.words
    if repeats := repeats_text(formulas.problem, words):
        yield Paragraph(repeats, "note")
    if formulas.problem.coding.kind != "two":
        yield Paragraph(words("why.two_classes"))
        if formulas.problem.coding.kind == "several":
            yield Paragraph(words("why.choose_two"))
        return
    if not formulas.problem.shape.hidden:
        yield Paragraph(verdict_text(verdict, words), "bold")
    elif verdict.separable is None or verdict.with_bias or verdict.only_of:
        yield Paragraph(words("why.one_neuron", verdict=verdict_text(verdict, words)), "bold")
    else:
        yield Paragraph(words("why.no_layer" if verdict.separable else "why.layer"), "bold")
    if verdict.separable:
        yield Paragraph(words("why.example", weights=formulas.neuron(verdict.weights, exact_text)))
        if theorem and has_theorem(formulas.problem, verdict):
            yield from _bound(formulas, verdict.weights, ending)
    elif verdict.conflict:
        yield from _contradiction(formulas, verdict.conflict, width)


def _lined_up(inequalities: list[_Inequality], width: int) -> Verbatim:
    label_width = max(text_width(inequality.label) for inequality in inequalities)
    net_width = max(text_width(inequality.net) for inequality in inequalities)
    lines: list[Line] = []
    for label, net, relation, multiplier in inequalities:
        line = f"{pad(label, label_width)}  {pad(net, net_width)}{relation}{multiplier}"
        if text_width(line) <= width:
            lines.append([(line, "")])
        else:
            lines += wrap(label + multiplier, width, "bold")
            lines += wrap(f"  {net}{relation}", width, "", "  ")
    return Verbatim(lines)


def _contradiction(
    formulas: Formulas, conflict: tuple[tuple[int, int], ...], width: int
) -> Iterator[Block]:
    """What some patterns ask of the weights, and then each class's sum, which cannot both hold.

    `conflict` has each of those patterns, with the number that its inequality is multiplied by.
    """
    words = formulas.words
    digits = formulas.digits
    sample = formulas.problem.training
    class_demands = demands(formulas.problem)
    places = formulas.places(len(sample.rows[0]))
    names = list(map(formulas.weight, places))
    largest = max(times for _, times in conflict)
    scale = largest if largest > _LARGEST_MULTIPLIER else 1
    multipliers = {i: Fraction(times, scale) for i, times in conflict}
    weighted = set(multipliers.values()) != {1}

    def net(x: Sequence[Number]) -> str:
        return formulas.combination([x[i] for i in places], names)

    def relation(class_index: int, times: Number) -> str:
        sign, _ = formulas.relation(high=class_index == 1)
        return f" {sign} {digits(class_demands[class_index].bound * times)}"

    asked = []
    for i in sorted(multipliers, key=lambda i: (sample.classes[i], i)):
        class_index = sample.classes[i]
        x = sample.x(i)
        inputs = digits.vector(x[1:]) if len(x[1:]) <= _MOST_INPUTS_SHOWN else ""
        label = words.signs(f"#{sample.numbers[i]} {inputs} → {formulas.class_name(class_index)}")
        multiplier = words.signs(f"  ×{digits(multipliers[i])}") if weighted else ""
        asked.append(_Inequality(label, net(x), relation(class_index, 1), multiplier))
    yield Paragraph(words("why.asks", count=len(multipliers)))
    yield _lined_up(asked, width)

    sums = []
    for class_index in (0, 1):
        members = [i for i in multipliers if sample.classes[i] == class_index]
        if not members:
            continue
        multiplied = [[multipliers[i] * value for value in sample.x(i)] for i in members]
        total = [sum(column) for column in zip(*multiplied, strict=True)]
        times = sum(multipliers[i] for i in members)
        label = words("why.sum", name=formulas.class_name(class_index))
        sums.append(_Inequality(label, net(total), relation(class_index, times)))
    yield Paragraph(words("why.add_weighted" if weighted else "why.add"))
    yield _lined_up(sums, width)
    yield Paragraph(words("why.both" if len(sums) == 2 else "why.false"), "bad")


def _bound(
    formulas: Formulas, weights: tuple[Number, ...], ending: Ending | None
) -> Iterator[Block]:
    """The most updates that the convergence theorem allows, given these separating weights."""
    words = formulas.words
    bound = convergence_bound(formulas.problem, weights)
    if bound.from_zero is None:
        yield Paragraph(words("why.no_margin"))
        return
    margin = f"{formulas.digits.about} {bound.margin:.4g}"
    radius = f"{formulas.digits.about} {bound.radius:.4g}"
    yield Verbatim(
        [
            [(words("why.margin", margin=margin), "bold")],
            [(words("why.radius", radius=radius), "bold")],
        ]
    )
    most = formulas.digits.equation(words.signs("(R/γ)²"), formulas.digits.show(bound.from_zero))
    yield Paragraph(words("why.theorem", bound=most))
    if bound.from_start is None:
        yield Paragraph(words("why.not_applicable"), "note")
    elif bound.from_start != bound.from_zero:
        yield Paragraph(words("why.from_start", bound=formulas.digits(bound.from_start)))
    yield from _updates_made(formulas, ending)
    yield Paragraph(words("why.conditions"), "dim")
