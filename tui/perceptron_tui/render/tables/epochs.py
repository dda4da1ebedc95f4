"""A row for each epoch."""

from collections.abc import Callable, Iterable
from functools import partial
from operator import attrgetter

from perceptron_tui.engine.analysis.epochs import Epoch
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.language.digits import percent
from perceptron_tui.render.tables.listing import Field, Listing
from perceptron_tui.render.working.columns import AFTER, columns, in_course_order
from perceptron_tui.render.working.formulas import Formulas

COUNTED, WEIGHTS, SCORED = range(3)
"""The table's groups of columns."""
MOST_WEIGHTS_SHOWN = 40
"""More would bury the scores, so they are only in the data."""


def _weight(neuron: int, index: int, epoch: Epoch) -> Value:
    return epoch.weights[neuron][index]


def _wrong(sample: str, epoch: Epoch) -> int:
    return len(getattr(epoch, sample).wrong)


def epoch_fields(formulas: Formulas) -> list[Field]:
    problem = formulas.problem
    words = formulas.words
    digits = formulas.digits
    graded = problem.coding.graded
    has_error = problem.rule.lowers_error

    def counted(key: str, show: Callable[[Value], str] = str) -> Field:
        return Field(key, words(f"tables.{key}"), attrgetter(key), show)

    def scored(key: str, value: Callable[[Epoch], Value], show: Callable[[float], str]) -> Field:
        return Field(key, words(f"tables.{key}"), value, show, group=SCORED)

    fields = [Field("epoch", words("term.epoch"), attrgetter("number"))]
    fields += [counted("steps"), counted("updates")]
    if graded:
        fields.append(counted("mistakes"))
    if has_error:
        fields.append(counted("error", digits))
    # The data has the weights in the usual order, and people read them in their course's.
    weights = [column for column in columns(problem) if column.group == AFTER]
    for column in weights:
        key = problem.shape.name(column.neuron, column.index)
        fields.append(Field(key, "", partial(_weight, column.neuron, column.index)))
    readable = weights if len(weights) <= MOST_WEIGHTS_SHOWN else []
    for column in in_course_order(readable, formulas):
        heading = formulas.weight(column.index, column.neuron)
        value = partial(_weight, column.neuron, column.index)
        fields.append(Field("", heading, value, digits, group=WEIGHTS))
    samples = ["training", "control"] if problem.control else ["training"]
    for sample in samples:
        if graded:
            fields.append(scored(f"{sample}_wrong", partial(_wrong, sample), str))
            fields.append(scored(f"{sample}_accuracy", attrgetter(f"{sample}.accuracy"), percent))
        if has_error:
            fields.append(scored(f"{sample}_error", attrgetter(f"{sample}.error"), digits))
    return fields


def epochs_listing(formulas: Formulas, epochs: Iterable[Epoch]) -> Listing:
    return Listing(epoch_fields(formulas), epochs, [formulas.words("tables.epochs_note")])
