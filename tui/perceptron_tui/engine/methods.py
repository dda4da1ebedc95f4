"""What the rest of the product knows about each rule. Nothing else branches on a rule's name."""

from collections.abc import Callable
from dataclasses import dataclass

from perceptron_tui.engine import rules
from perceptron_tui.engine.arithmetic import Vector
from perceptron_tui.engine.rules import Conventions, Neurons


@dataclass(frozen=True)
class Method:
    """Where a field lists choices, the first is the default."""

    forward: Callable[[Neurons, Vector, Conventions], None]
    learn: Callable[[Neurons, Vector, Vector, Conventions], bool]
    activations: tuple[str, ...] = ("step",)
    updates: tuple[str, ...] = ("error",)
    stops: tuple[str, ...] = ("clean-epoch", "limit")
    hidden: tuple[int, ...] = ()
    max_epochs: int = 1000
    passive: bool = False
    """It leaves the weights alone when the answer is right."""

    @property
    def smooth(self) -> bool:
        """Its outputs vary smoothly, so it works in doubles and lowers a squared error."""
        return "step" not in self.activations

    @property
    def ignores(self) -> tuple[str, ...]:
        unused = ("threshold", "tie", "band", "arithmetic") if self.smooth else ("tolerance",)
        return unused if self.hidden else (*unused, "hidden")

    @property
    def choices(self) -> dict[str, tuple[str, ...]]:
        return {"activation": self.activations, "update": self.updates, "stop": self.stops}


METHODS = {
    "perceptron": Method(
        rules.weigh,
        rules.perceptron,
        updates=("error", "target"),
        stops=("clean-epoch", "clean-run", "limit"),
        passive=True,
    ),
    "delta": Method(rules.feed_forward, rules.descend, activations=("linear", "sigmoid")),
    "hebb": Method(
        rules.weigh,
        rules.hebb,
        updates=("target", "output"),
        stops=("limit", "clean-epoch"),
        max_epochs=1,
    ),
    "backprop": Method(
        rules.feed_forward, rules.descend, activations=("sigmoid",), hidden=(2,), max_epochs=20_000
    ),
}
