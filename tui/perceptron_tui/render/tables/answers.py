"""A row for each pattern: the answer, and what it should have been."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import attrgetter

from perceptron_tui.engine.analysis.answers import Answer, Answers, class_value
from perceptron_tui.engine.data.exact_text import multiple_text
from perceptron_tui.engine.data.patterns import Label, Value, ratio
from perceptron_tui.language.digits import percent
from perceptron_tui.render.tables.listing import Field, Listing, Numeral
from perceptron_tui.render.working.formulas import Formulas

FEW_INPUTS = 8
"""The most that are shown of patterns that people know by their numbers."""
MOST_INPUTS = 12
"""The most that are shown of new patterns."""
FEW_TOLD = 30
"""With no more patterns than this, each one's recall is also told in a sentence."""
_LARGEST_IN_FULL = 10**12


def _part(name: str, index: int) -> Callable[[Answer], Value]:
    return lambda answer: getattr(answer, name)[index]


def input_fields(formulas: Formulas, unit: int, shown: bool) -> list[Field]:
    """Of records with a `row`, in whole multiples of 1/`unit`."""
    digits = formulas.digits
    needs_no_rounding = 10**digits.places % unit == 0

    def show(x: int) -> str:
        if needs_no_rounding and abs(x) < _LARGEST_IN_FULL:
            return multiple_text(x, unit)  # The same text, without the cost of a fraction.
        return digits(ratio(x, unit))

    def field(i: int, name: str) -> Field:
        return Field(
            name,
            formulas.names[i] if shown else "",
            lambda record: record.row[i],
            show,
            partial(ratio, bottom=unit),
            numeral=lambda record: Numeral(multiple_text(record.row[i], unit)),
        )

    return [field(i, name) for i, name in enumerate(formulas.problem.scenario.input_names)]


def _answer_fields(formulas: Formulas) -> Iterator[Field]:
    problem = formulas.problem
    words = formulas.words
    digits = formulas.digits
    coding = problem.coding
    neurons = problem.shape.neurons[problem.shape.first_output :]
    kind = "net" if coding.classes and problem.activation == "step" else "output"

    def show(value: Value) -> str:
        return digits.marked(digits.net(value))

    def cell(j: int, answer: Answer) -> object:
        vector = class_value(coding, answer.chosen)
        return vector[j] if isinstance(vector, tuple) else None

    for j, name in enumerate(neurons):
        key = name if len(neurons) > 1 else "output"
        heading = words(f"term.{kind}")
        heading = f"{name}.{heading}" if name else heading
        yield Field("" if coding.classes else key, heading, _part(f"{kind}s", j), show)
    if coding.classes:
        are_vectors = isinstance(coding.classes[0], tuple)
        yield Field(
            "" if are_vectors else "class",
            words("term.class"),
            attrgetter("chosen"),
            show=formulas.class_name,
            write=partial(class_value, coding),
        )
        if are_vectors:
            yield from (Field(f"y{j + 1}", "", partial(cell, j)) for j in range(coding.outputs))


def truth_field(formulas: Formulas) -> Field:
    words = formulas.words
    if formulas.problem.coding.kind == "numbers":
        return Field("target", words("term.target"), attrgetter("truth"), words.label)
    return Field("true_class", words("tables.true_class"), attrgetter("truth"), words.label)


def _truth_fields(formulas: Formulas, answers: Answers) -> Iterator[Field]:
    words = formulas.words
    coding = formulas.problem.coding

    def target(j: int, answer: Answer) -> Label:
        if isinstance(answer.truth, tuple) and len(answer.truth) == coding.outputs:
            return answer.truth[j]
        return None

    def finding(key: str, show: Callable[[object], str] = str) -> Field:
        return Field(key, words(f"tables.{key}"), lambda answer: answer.findings.get(key), show)

    def said(right: bool) -> str:
        return words("tables.yes" if right else "tables.no")

    if answers.settles:
        yield finding("reached", lambda kind: words(f"reached.{kind}"))
        if "no-memories" not in formulas.problem.rule.topics:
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
    words = formulas.words
    total = len(answers.patterns)
    if answers.settles and not answers.numbers and total <= FEW_TOLD:
        for answer in answers:  # Their table is too wide to read to its end.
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
    numbered = bool(answers.numbers)
    show_inputs = patterns.width <= (FEW_INPUTS if numbered else MOST_INPUTS)
    answered = list(_answer_fields(formulas))
    if numbered and answers.settles and not show_inputs:
        answered = [field._replace(heading="") for field in answered]
    fields = [
        Field("pattern" if numbered else "", "#", attrgetter("number")),
        *input_fields(formulas, patterns.unit, show_inputs),
        *answered,
        *_truth_fields(formulas, answers),
    ]
    return Listing(fields, answers, list(_notes(formulas, answers)))
