"""A network's neurons and weights by name, and the weights that it starts from."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import TypeVar

from perceptron_tui.engine.data.patterns import Number, Value
from perceptron_tui.engine.data.scenario import GivenWeights, Scenario
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.rng import random_weights

Weights = tuple[tuple[Value, ...], ...]
"""(w0, w1, …) for each neuron. With no bias, w0 and x0 are both 0 and are never shown."""

Start = tuple[tuple[Number, ...], ...]

V = TypeVar("V", bound=Value)
USUAL = (Fraction(-1, 2), Fraction(1, 2))
"""The range of random weights."""
MAX_WEIGHTS = 100_000


@dataclass(frozen=True)
class Shape:
    """How many inputs and neurons a network has.

    Neurons are counted from 0, layer after layer. With `hidden=(2,)` and `outputs=1` they are
    h1, h2 and y1, and `layers` is (0, 2, 3).
    """

    inputs: int
    hidden: tuple[int, ...]
    outputs: int
    biased: bool

    @cached_property
    def layers(self) -> tuple[int, ...]:
        """Layer k is neurons `layers[k]` up to `layers[k + 1]`."""
        return (0, *accumulate((*self.hidden, self.outputs)))

    @property
    def first_output(self) -> int:
        return self.layers[-2]

    @property
    def single(self) -> bool:
        return self.layers[-1] == 1

    @property
    def alone(self) -> "Shape":
        """One neuron on the same inputs."""
        return Shape(self.inputs, (), 1, self.biased)

    @cached_property
    def neurons(self) -> tuple[str, ...]:
        """Their names. A lone neuron needs none."""
        if self.single:
            return ("",)
        hidden = [f"h{j + 1}" for j in range(self.first_output)]
        outputs = [f"y{j + 1}" for j in range(self.outputs)]
        return (*hidden, *outputs)

    @cached_property
    def widths(self) -> tuple[int, ...]:
        """How many weights each neuron has, counting w0."""
        sizes = (*self.hidden, self.outputs)
        fed_by = (self.inputs, *self.hidden)
        widths = []
        for neurons, inputs in zip(sizes, fed_by, strict=True):
            widths += [inputs + 1] * neurons
        return tuple(widths)

    def places(self, neuron: int) -> range:
        """The indices of a neuron's weights: from 0, or from 1 if there is no bias."""
        return range(0 if self.biased else 1, self.widths[neuron])

    @cached_property
    def slots(self) -> tuple[tuple[int, int], ...]:
        """(neuron, index) of every weight."""
        return tuple((j, i) for j in range(len(self.widths)) for i in self.places(j))

    @property
    def count(self) -> int:
        """How many weights there are. A million `slots` would take long to list."""
        return sum(self.widths) if self.biased else sum(self.widths) - len(self.widths)

    def name(self, neuron: int, index: int) -> str:
        return f"w{index}" if self.single else f"{self.neurons[neuron]}.w{index}"

    @cached_property
    def weight_names(self) -> tuple[str, ...]:
        return tuple(self.name(j, i) for j, i in self.slots)

    def flat(self, weights: Weights) -> list[Value]:
        return [weights[j][i] for j, i in self.slots]

    def by_name(self, weights: Sequence[Sequence[V]]) -> dict[str, dict[str, V]]:
        return {
            name: {f"w{i}": weights[j][i] for i in self.places(j)}
            for j, name in enumerate(self.neurons)
        }

    def given(self, weights: Sequence[Sequence[Number]]) -> GivenWeights:
        """These weights in the form that a scenario's `weights` takes."""
        return GivenWeights(self.by_name(weights))

    def drawn(self, given: str | GivenWeights) -> bool:
        """Will the start be random? It is if asked for, or if the weights are other neurons'."""
        if isinstance(given, GivenWeights):
            return given.loose and set(given.values) != {*self.neurons}
        return given == "random"

    def start(self, scenario: Scenario) -> Start:
        """The weights that a run of this scenario starts from."""
        given = scenario.weights
        if sum(self.widths) > MAX_WEIGHTS:
            raise Fault("too_many_weights", "hidden", limit=MAX_WEIGHTS)
        weights: list[list[Number]] = [[0] * width for width in self.widths]
        if self.drawn(given):
            low, high = scenario.weight_range or USUAL
            drawn = random_weights(scenario.seed, len(self.slots), low, high)
            for (j, i), w in zip(self.slots, drawn, strict=True):
                weights[j][i] = w
        elif isinstance(given, GivenWeights):
            if not given.loose:
                self._check(given)
            for j, i in self.slots:
                weights[j][i] = given.values[self.neurons[j]].get(f"w{i}", 0)
        elif given != "zeros":
            raise Fault("wants_weights", "weights")
        return tuple(map(tuple, weights))

    def _check(self, given: GivenWeights) -> None:
        found = []
        for neuron, weights in given.values.items():
            prefix = f"{neuron}." if neuron else ""
            found += [prefix + name for name in weights]
        wanted = self.weight_names
        if set(found) != set(wanted):
            raise Fault("weights_names", "weights", found=found, wanted=wanted)
