"""A row for each competing neuron: where it stands, and which patterns it wins."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from perceptron_tui.engine.analysis.territories import (
    Territory,
    place_in_data,
    territories,
    winners,
)
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.render.tables.listing import Field, Listing
from perceptron_tui.render.working.formulas import Formulas


class _Record(NamedTuple):
    neuron: int
    territory: Territory
    place: list[float]


def _coordinate(i: int, record: _Record) -> float:
    return record.place[i]


def neurons_listing(formulas: Formulas, weights: Weights) -> Listing:
    problem = formulas.problem
    words = formulas.words
    found = territories(problem, winners(problem, weights))
    records = [_Record(j, found[j], place_in_data(problem, row)) for j, row in enumerate(weights)]

    def field(key: str, value: Callable[[_Record], Any], show: Any = str) -> Field:
        return Field(key, words(f"neurons.{key}"), value, show)

    fields = [field("neuron", lambda record: problem.shape.neurons[record.neuron])]
    if size := problem.rule.map_size:
        columns = size[1]
        fields.append(field("row", lambda record: record.neuron // columns + 1))
        fields.append(field("column", lambda record: record.neuron % columns + 1))
    coding = problem.coding
    if coding.graded:
        own = [coding.classes[k] for k in coding.neurons_classes]
        fields.append(field("stands_for", lambda record: own[record.neuron], words.label))
    fields.append(field("wins", lambda record: record.territory.wins))
    if problem.scenario.patterns.sizes:
        fields.append(field("commonest", lambda record: record.territory.commonest, words.label))
        fields.append(field("of_that_class", lambda record: record.territory.commonest_wins))
    for i, name in enumerate(problem.names):
        fields.append(
            Field(name, formulas.names[i], partial(_coordinate, i), formulas.digits, group=1)
        )
    return Listing(fields, records, [words("neurons.note")], left=1)
