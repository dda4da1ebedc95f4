"""A row for each pattern: the answer, and what it should have been."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, starmap
from operator import attrgetter
from typing import Any

from perceptron_tui.engine.analysis.answers import Answer, Answers, class_value
from perceptron_tui.engine.data.exact_text import multiple_text
from perceptron_tui.engine.data.patterns import Label, Value, ratio
from perceptron_tui.language.digits import percent
from perceptron_tui.render.tables.listing import Field, Listing, Numeral
from perceptron_tui.render.working.formulas import Formulas

FEW_INPUTS, MOST_INPUTS, FEW_TOLD = 8, 12, 30


def _part(name: str, index: int) -> Callable[[Answer], Any]:
    return lambda answer: getattr(answer, name)[index]


def input_fields(formulas: Formulas, unit: int, shown: bool) -> list[Field]:
    """Of records with a `row`, in whole multiples of 1/`unit`."""

    digits = formulas.digits
    short = 10**digits.places % unit == 0

    def show(x: int) -> str:
        return multiple_text(x, unit) if short and abs(x) < 10**12 else digits(ratio(x, unit))

    def field(i: int, name: str) -> Field:
        return Field(
            name,
            formulas.names[i] * shown,
            lambda record: record.row[i],
            show,
            partial(ratio, bottom=unit),
            numeral=lambda record: Numeral(multiple_text(record.row[i], unit)),
        )

    return list(starmap(field, enumerate(formulas.problem.scenario.input_names)))


def _answer_fields(formulas: Formulas) -> Iterator[Field]:
    problem, words, digits = formulas.problem, formulas.words, formulas.digits
    coding, neurons = problem.coding, problem.shape.neurons[problem.shape.first_output :]
    kind = "net" if coding.classes and problem.activation == "step" else "output"

    def show(value: Value) -> str:
        return digits.marked(digits.net(value))

    def cell(j: int, answer: Answer) -> object:
        vector = class_value(coding, answer.chosen)
        return vector[j] if isinstance(vector, tuple) else None

    for j, name in enumerate(neurons):
        key, heading = name if len(neurons) > 1 else "output", words(f"term.{kind}")
        heading = f"{name}.{heading}" if name else heading
        yield Field("" if coding.classes else key, heading, _part(f"{kind}s", j), show)
    if coding.classes:
        listed = isinstance(coding.classes[0], tuple)
        named = (formulas.class_name, partial(class_value, coding))
        yield Field("" if listed else "class", words("term.class"), attrgetter("chosen"), *named)
        if listed:
            yield from (Field(f"y{j + 1}", "", partial(cell, j)) for j in range(coding.outputs))


def truth_field(formulas: Formulas) -> Field:
    words, quantities = formulas.words, formulas.problem.coding.kind == "numbers"
    key, heading = ("target", "term.target") if quantities else ("true_class", "tables.true_class")
    return Field(key, words(heading), attrgetter("truth"), words.label)


def _truth_fields(formulas: Formulas, answers: Answers) -> Iterator[Field]:
    words, coding = formulas.words, formulas.problem.coding

    def target(j: int, answer: Answer) -> Label:
        whole = isinstance(answer.truth, tuple) and len(answer.truth) == coding.outputs
        return answer.truth[j] if whole else None  # type: ignore[index]

    def finding(key: str, show: Callable[[Any], str] = str) -> Field:
        return Field(key, words(f"tables.{key}"), lambda answer: answer.findings.get(key), show)

    def said(right: bool) -> str:
        return words("tables.yes" if right else "tables.no")

    if answers.settles:
        yield finding("reached", lambda kind: words(f"reached.{kind}"))
        yield from map(finding, ("memory", "differs"))
    if answers.labelled and coding.kind == "numbers" and coding.outputs > 1:
        for j in range(coding.outputs):
            heading = f"y{j + 1}.{words('term.target')}"
            yield Field(f"y{j + 1}.target", heading, partial(target, j), words.label)
    elif answers.labelled:
        yield truth_field(formulas)
    if answers.judged:
        yield Field("right", words("tables.agrees"), attrgetter("right"), said, int)


def _notes(formulas: Formulas, answers: Answers) -> Iterator[str]:
    words, total = formulas.words, len(answers.patterns)
    if answers.settles and not answers.numbers:  # Their table is too wide to read to its end.
        for answer in islice(answers, FEW_TOLD if total <= FEW_TOLD else 0):
            told = words(f"finding.{answer.findings['reached']}", **answer.findings)
            yield f"#{answer.number}: {told}"
    if answers.judged:
        right, judged = answers.tally
        yield words("tables.tally", right=right, total=judged, accuracy=percent(right / judged))
        if judged < total:
            yield words("tables.unjudged", count=total - judged)


def answers_listing(formulas: Formulas, answers: Answers) -> Listing:
    """People are spared many inputs, and sooner if they know the patterns by their numbers."""
    patterns = answers.patterns
    own, few = bool(answers.numbers), patterns.width <= FEW_INPUTS
    answered = list(_answer_fields(formulas))
    if own and answers.settles and not few:
        answered = [field._replace(heading="") for field in answered]
    fields = [
        Field("pattern" * own, "#", attrgetter("number")),
        *input_fields(formulas, patterns.unit, few if own else patterns.width <= MOST_INPUTS),
        *answered,
        *_truth_fields(formulas, answers),
    ]
    return Listing(fields, answers, list(_notes(formulas, answers)))
