"""Everything that decides a run. docs/scenarios.md explains each field as a key of a file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from perceptron_tui.engine.data.patterns import Label, Number, Patterns

Text = Mapping[str, str]
"""A user's text by language. Text in no particular language is under ""."""
UNSUPERVISED: Mapping[str, Any] = {
    "bias": 0, "batch": False, "products": (), "classes": (),
    "positive": None, "negative": None, "targets": None,
}  # fmt: skip
"""What a learner `assumes` when it has no teacher and no bias."""


@dataclass(frozen=True)
class GivenWeights:
    """Starting weights by neuron and name. A lone neuron is called ""."""

    values: Mapping[str, Mapping[str, Number]]
    loose: bool = False
    """They were written for another shape of network: use those that fit."""


@dataclass(frozen=True, eq=False)
class Scenario:
    """`None` leaves a setting to the rule or the data; `problem.prepare` settles it."""

    patterns: Patterns
    generate: Mapping[str, Any] | None = None
    """How `patterns` are drawn, anew for each seed."""
    title: Text = field(default_factory=dict)
    description: Text = field(default_factory=dict)
    notes: Mapping[int | str, Text] = field(default_factory=dict)
    names: tuple[str, ...] = ()
    notation: Mapping[str, Any] = field(default_factory=dict)
    marks: Mapping[str, Number] = field(default_factory=dict)
    grid: tuple[int, int] | tuple[()] | None = None
    """Empty if the inputs are never to be drawn as pictures."""
    targets: str | None = None
    positive: Label = None
    negative: Label = None
    control: Number | Patterns | None = None
    scale: str | None = None
    products: tuple[tuple[str, ...], ...] = ()
    rule: str | type = "perceptron"
    """A learner's name; or, only from Python, a learner."""
    hidden: tuple[int, ...] | None = None
    activation: str | tuple[str, ...] | None = None
    outputs: str | None = None
    bias: int = 1
    """The constant input x0; 0 stands for a neuron with no bias."""
    threshold: Number = 0
    tie: str | None = None
    band: Number = 0
    update: str | None = None
    batch: bool = False
    order: str | tuple[int, ...] = "cyclic"
    rate: Number | None = None
    decay: Number | str = 1
    round: Mapping[str, int] | None = None
    classes: tuple[Label, ...] = ()
    weights: str | GivenWeights = "random"
    weight_range: tuple[Number, Number] | None = None
    seed: int = 1
    stop: str | None = None
    max_epochs: int | None = None
    max_steps: int | None = None
    max_updates: int | None = None
    tolerance: Number | None = None
    arithmetic: str = "exact"
    decimals: int | None = None
    own: Mapping[str, Any] = field(default_factory=dict)
    """The settings that the learner itself declares."""

    @property
    def needed_scale(self) -> str:
        """The scaling that these patterns call for, if the scenario does not name one."""
        if self.rate is not None or self.weights != "random":
            return "none"  # A given rate or start was meant for the inputs as they are.
        if self.bias == 0:
            return "none"  # Only a bias can make up for moving the inputs' centre.
        return "lossless" if self.patterns.need_scaling else "none"

    @property
    def input_names(self) -> tuple[str, ...]:
        return self.names or tuple(f"x{i + 1}" for i in range(self.patterns.width))
