"""A Hopfield network's weights as a square table."""

from functools import cache

from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.render.tables.listing import Field, Listing
from perceptron_tui.render.working.formulas import Formulas


def matrix_listing(formulas: Formulas, weights: Weights) -> Listing:
    """Row j has the weights by which neuron j multiplies each neuron's state."""
    neurons = formulas.problem.shape.neurons
    show = cache(formulas.digits)  # A million weights have only a few different values.

    def column(i: int, name: str) -> Field:
        return Field(name, name, lambda j: weights[j][i], show, group=1)

    fields = [Field("neuron", formulas.words.term("w"), neurons.__getitem__)]
    fields += [column(i, name) for i, name in enumerate(neurons, 1)]
    return Listing(fields, range(len(neurons)), left=1)
