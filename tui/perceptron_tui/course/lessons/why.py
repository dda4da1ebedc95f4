"""Why a neuron can or cannot learn these patterns, from the verified verdict."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from perceptron_tui.engine.analysis.separability import Verdict, demands
from perceptron_tui.engine.analysis.theorem import convergence_bound
from perceptron_tui.engine.data.exact_text import exact_text
from perceptron_tui.engine.data.patterns import Number
from perceptron_tui.engine.step import Ending
from perceptron_tui.render.blocks import Block, Paragraph, Verbatim
from perceptron_tui.render.ending import verdict_text
from perceptron_tui.render.lines import Line, pad, text_width, wrap
from perceptron_tui.render.repeats import repeats_text
from perceptron_tui.render.working.formulas import Formulas, summed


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
        if theorem and not formulas.problem.shape.hidden:
            yield from _bound(formulas, verdict.weights, ending)
    elif verdict.conflict:
        yield from _contradiction(formulas, verdict.conflict, width)


def _contradiction(
    formulas: Formulas, conflict: tuple[tuple[int, int], ...], width: int
) -> Iterator[Block]:
    problem, words, digits = formulas.problem, formulas.words, formulas.digits
    sample, wants = problem.training, demands(problem)
    places = formulas.places(len(sample.rows[0]))
    names = list(map(formulas.weight, places))
    # Real data needs multipliers with dozens of digits, which are shown as shares instead.
    largest = max(times for _, times in conflict)
    shares = {i: Fraction(times, 1 if largest < 100 else largest) for i, times in conflict}

    def inequality(x: Sequence[Number], k: int, times: Number) -> tuple[str, str]:
        bound = digits(wants[k].bound * times)
        return summed(
            formulas.combination([x[i] for i in places], names)
        ), f" {formulas.relation(k == 1)[0]} {bound}"

    def table(rows: list[tuple[str, str, str, str]]) -> Verbatim:
        label_width, sum_width = (max(text_width(row[n]) for row in rows) for n in (0, 1))
        lines: list[Line] = []
        for label, total, relation, factor in rows:
            line = f"{pad(label, label_width)}  {pad(total, sum_width)}{relation}{factor}"
            if text_width(line) <= width:
                lines.append([(line, "")])
            else:
                lines += wrap(label + factor, width, "bold") + wrap(
                    f"  {total}{relation}", width, "", "  "
                )
        return Verbatim(lines)

    weighted = set(shares.values()) != {1}
    rows = []
    for i in sorted(shares, key=lambda i: (sample.classes[i], i)):
        k, x = sample.classes[i], sample.x(i)
        where = digits.vector(x[1:]) if len(x) < 5 else ""
        label = words.signs(f"#{sample.numbers[i]} {where} → {formulas.class_name(k)}")
        factor = words.signs(f"  ×{digits(shares[i])}") if weighted else ""
        rows.append((label, *inequality(x, k, 1), factor))
    yield Paragraph(words("why.asks", count=len(shares)))
    yield table(rows)

    rows = []
    for k in (0, 1):
        if own := [i for i in shares if sample.classes[i] == k]:
            columns = zip(*(sample.x(i) for i in own), strict=True)
            total = [
                sum(shares[i] * v for i, v in zip(own, column, strict=True)) for column in columns
            ]
            label = words("why.sum", name=formulas.class_name(k))
            rows.append((label, *inequality(total, k, sum(shares[i] for i in own)), ""))
    yield Paragraph(words("why.add_weighted" if weighted else "why.add"))
    yield table(rows)
    yield Paragraph(words("why.both" if len(rows) == 2 else "why.false"), "bad")


def _bound(
    formulas: Formulas, weights: tuple[Number, ...], ending: Ending | None
) -> Iterator[Block]:
    problem, words = formulas.problem, formulas.words
    bound = convergence_bound(problem, weights)
    if bound.from_zero is None:
        yield Paragraph(words("why.no_margin"))
        return
    margin, radius = (
        f"{formulas.digits.about} {value:.4g}" for value in (bound.margin, bound.radius)
    )
    yield Verbatim(
        [
            [(words("why.margin", margin=margin), "bold")],
            [(words("why.radius", radius=radius), "bold")],
        ]
    )
    yield Paragraph(words("why.theorem", bound=formulas.digits(bound.from_zero)))
    if bound.from_start is None:
        yield Paragraph(words("why.not_applicable"), "note")
    elif bound.from_start != bound.from_zero:
        yield Paragraph(words("why.from_start", bound=formulas.digits(bound.from_start)))
    if ending:
        key = "why.made" if ending.outcome == "converged" else "why.made_so_far"
        yield Paragraph(words(key, updates=words.count("updates", ending.updates)), "good")
    yield Paragraph(words("why.conditions"), "dim")
