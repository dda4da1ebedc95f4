"""How a learner holds its numbers, so that any step can be taken again from its `memory`."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar, Self

from perceptron_tui.engine.arithmetic import Real, Reals, Vector
from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.declarations import Quantity, summary
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.rng import first_state, next_state, stream
from perceptron_tui.engine.rounding import Rounded, by_hand
from perceptron_tui.engine.settings.values import Setting
from perceptron_tui.engine.task import Task

Memory = Mapping[str, tuple[Any, ...]]
"""The values that are kept from step to step."""


class Keeping:
    quantities: Mapping[str, Quantity]
    settings: ClassVar[Mapping[str, Setting]]
    summaries: ClassVar[Sequence[str]] = ()
    draws: ClassVar[bool] = False
    """It calls `chance`."""
    exact: bool
    compiles: bool
    batch: bool
    rounding: Mapping[str, int]
    """The decimals that some quantities are rounded to as they are written."""

    def equip(self, task: Task) -> None:
        """Give each setting its value, and each quantity its list."""
        number, scenario, widths = self.number, task.scenario, task.shape.widths
        kept = (name for name, own in self.quantities.items() if own.kept)
        self.kept = (*kept, *["held"] * self.batch, *["luck"] * self.draws)
        self.unit = 1
        """What the weights have been multiplied by, to make them whole numbers."""
        self.luck = [first_state(stream(scenario.seed, "chance"), 0) if self.draws else 0]
        for name in (*self.quantities, *self.settings):
            if hasattr(self, name):
                raise Fault("learner_name", name=name)
        for name, setting in self.settings.items():
            setattr(self, name, number(scenario.own.get(name, setting.default)))
        for name, own in self.quantities.items():
            values = [number(0)] * (1 if own.each == "once" else len(widths))
            if own.each == "weight":
                values = [self.row(values[:1] * width) for width in widths]
            elif name in self.rounding:
                values = Rounded(values, self.rounding[name])
            setattr(self, name, values)
        self.w = [self.row(map(number, row)) for row in task.given_start]

    def chance(self, count: int) -> int:
        """A whole number from 0 to `count` - 1, which the scenario's seed decides."""
        self.luck[0] = next_state(self.luck[0])
        return (self.luck[0] * count) >> 31

    @summary
    def any_share(self) -> Real:
        """From 0 up to 1, with four decimals."""
        return self.chance(10_000) / 10_000

    def number(self, value: Value) -> Real:
        """A value in this learner's arithmetic. With fractions throughout, 1/3 stays a third."""
        return float(value) if not self.exact else value if self.compiles else Fraction(value)

    def row(self, values: Any) -> Reals:
        return list(values) if self.compiles else Vector(values)

    def round_weights(self) -> None:
        if "w" in self.rounding:
            for row in self.w:
                row[:] = [by_hand(weight, self.rounding["w"]) for weight in row]

    def memory(self) -> Memory:
        return {name: _copied(getattr(self, name), tuple) for name in self.kept}

    def recall(self, memory: Memory) -> None:
        for name, saved in memory.items():
            getattr(self, name)[:] = [self.row(v) if type(v) is tuple else v for v in saved]

    def copy(self, **changes: object) -> Self:
        """One that shares no list with this."""
        twin = object.__new__(type(self))
        own = {k: _copied(v, list) if type(v) is list else v for k, v in vars(self).items()}
        own |= {k: Rounded(v, v.places) for k, v in own.items() if type(v) is Rounded}
        vars(twin).update(own, **changes, sealed=True)
        return twin

    def __setattr__(self, name: str, value: object) -> None:
        # Steps are replayed from `memory`, so anything else that changed would give wrong numbers.
        if "sealed" in vars(self):
            raise Fault("learner_state", name=name)
        vars(self)[name] = value


def _copied(values: list[Any], kind: type) -> Any:
    if not values or not isinstance(values[0], list):
        return kind(values)
    return kind([(type(row) if kind is list else kind)(row) for row in values])
