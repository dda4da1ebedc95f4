"""The final weights, with a row for each neuron."""

from collections.abc import Sequence
from typing import NamedTuple

from perceptron_tui.engine.analysis.result import Result
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.render.tables.listing import Field, Listing
from perceptron_tui.render.working.formulas import Formulas


class _Neuron(NamedTuple):
    name: str
    weights: Sequence[Value]


def weights_listing(result: Result, formulas: Formulas) -> Listing:
    """The pocket's follow them, if the run has one. A narrower layer's last cells are blank."""
    problem = result.problem
    shape = problem.shape
    words = formulas.words
    names = [name or "y" for name in shape.neurons]
    neurons = list(map(_Neuron, names, result.ending.weights))
    notes = [] if problem.scale == "none" else [words("tables.for_scaled")]
    if result.pocket:
        neurons += map(_Neuron, [f"pocket.{name}" for name in names], result.pocket.weights)

    def weight_field(index: int) -> Field:
        def weight(neuron: _Neuron) -> Value | None:
            return neuron.weights[index] if index < len(neuron.weights) else None

        return Field(f"w{index}", f"w{index}", weight, formulas.digits, group=1)

    first = 0 if shape.biased else 1
    fields = [Field("neuron", words("tables.neuron"), lambda neuron: neuron.name)]
    fields += map(weight_field, range(first, max(shape.widths)))
    return Listing(fields, neurons, notes, left=1)
