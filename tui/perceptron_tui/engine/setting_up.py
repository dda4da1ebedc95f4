"""What a rule accepts and assumes, and how a scenario's settings become its numbers.

Nothing here runs during a step. A rule overrides only what is different for it.
"""

from collections.abc import Mapping
from typing import Any, ClassVar

from perceptron_tui.engine.arithmetic import Real
from perceptron_tui.engine.data.patterns import Number
from perceptron_tui.engine.data.samples import Sample
from perceptron_tui.engine.data.scenario import Scenario
from perceptron_tui.engine.data.shape import Shape, Start
from perceptron_tui.engine.data.targets import Coding, choose_coding
from perceptron_tui.engine.declarations import (
    Quantity,
    gather,
)
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.keeping import Keeping
from perceptron_tui.engine.position import NEVER
from perceptron_tui.engine.settings.values import Setting
from perceptron_tui.engine.task import Task


class SettingUp(Keeping):
    uses: ClassVar[tuple[str, ...]] = ("threshold", "tie", "band", "arithmetic")
    """Of the keys that not every learner needs, those that this one does."""
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "activation": ("step",),
        "tie": ("high", "low", "undecided"),
        "order": ("cyclic", "shuffle"),
        "update": ("error",),
        "stop": ("clean-epoch", "limit"),
    }
    """The first of each is the default."""
    options: ClassVar[Mapping[str, Setting]] = {}
    """Keys of its own which, unlike a `setting`, are not numbers in the working."""
    assumes: ClassVar[Mapping[str, Any]] = {}
    """Keys that can have only one value under this rule."""
    presenting: ClassVar[int] = NEVER
    """How many epochs present the patterns. Later ones go through its `moves`."""
    moves: tuple[int, ...] = ()
    afterwards: ClassVar[str] = "trace"
    """What its moves are called, where they are listed."""
    hidden: ClassVar[tuple[int, ...]] = ()
    frozen_bias = False
    """Every w0 stays as it started."""
    max_epochs: ClassVar[int] = 1000
    smooth: ClassVar[bool] = False
    """Its numbers vary smoothly, so it works in doubles, and by hand they are rounded."""
    lowers_error: ClassVar[bool] = False
    """Its progress is told by its `loss`, and not by counting mistakes. By default, if smooth."""
    decimals: ClassVar[int] = 6
    """How many are shown, if it is not smooth."""
    views: ClassVar[tuple[str, ...]] = (
        "pixels", "boundary", "cube", "distance", "fit", "network", "hidden", "activation", "error",
        "curve", "accuracy", "weights", "algorithm",
    )  # fmt: skip
    """Those that suit the data are offered, in this order."""

    def __init__(self, task: Task) -> None:
        """Settle the defaults, and refuse what makes no sense."""
        scenario, low = task.scenario, task.coding.low
        if task.tie == "undecided" and not low:
            raise Fault("needs_bipolar", "tie", what="tie: undecided")
        if task.coding.kind == "none" and not self.needs_no_targets(task):
            raise Fault("no_targets", "patterns")
        for key in ("threshold", "band"):
            if task.coding.kind == "several" and getattr(scenario, key):
                raise Fault("ignored_by_classes", key, key=key)
        self.exact = not self.smooth and scenario.arithmetic == "exact"
        decimals = scenario.round or {}
        self.rounding = {key.replace("weights", "w"): own for key, own in decimals.items()}
        if self.rounding or (scenario.decay != 1 and not self.smooth):
            self.compiles = False
        number, cut = self.number, self.cut(task)
        self.rate = number(self.usual_rate(task) if scenario.rate is None else scenario.rate)
        self.low, self.high = number(low), number(1)
        self.lower, self.upper = number(cut - scenario.band), number(cut + scenario.band)
        self.tie = number({"high": 1, "low": low}.get(task.tie, 0))
        """The output for a net from `lower` to `upper`."""
        self.compete = task.coding.kind == "several"
        """There is a neuron for each class, and the largest net wins."""
        self.batch, self.called = scenario.batch, [False]
        self.unshown: tuple[str, ...] = ()
        """Quantities that would tell the reader nothing, under these settings."""
        picks, fresh = (
            scenario.order == "random-mistake",
            scenario.generate and not scenario.control,
        )
        self.topics = (self.name, *["random-mistake"] * picks, *["generated"] * bool(fresh))
        """The catalogs may word a message differently for each of these."""
        self.effort = sum(task.shape.widths)
        """About how many multiplications a step takes."""
        self.equip(task)

    @classmethod
    def own_keys(cls) -> dict[str, Setting]:
        return {**cls.settings, **cls.options}

    @classmethod
    def option(cls, scenario: Scenario, key: str) -> Any:
        return scenario.own.get(key, cls.own_keys()[key].default)

    @classmethod
    def coding(cls, scenario: Scenario) -> Coding:
        """What its output neurons stand for."""
        return choose_coding(scenario, cls.smooth)

    @classmethod
    def first_weights(cls, scenario: Scenario, shape: Shape, training: Sample) -> Start:
        return shape.start(scenario)

    @property
    def learns(self) -> bool:
        return "rate" not in self.assumes

    def seeded(self, scenario: Scenario) -> bool:
        """Does the seed decide anything besides the weights, the order and the split?"""
        return self.draws

    def next_draws(self) -> dict[str, Real]:
        """What chance gives the next step, by quantity, for a sheet that is worked by hand."""
        return {}

    def needs_no_targets(self, task: Task) -> bool:
        return False

    def usual_rate(self, task: Task) -> Number:
        return 1

    @classmethod
    def usual_hidden(cls, scenario: Scenario) -> tuple[int, ...]:
        return cls.hidden

    @classmethod
    def usual_scale(cls, scenario: Scenario) -> str:
        return "none"

    def least_error(self, task: Task) -> float | None:
        """The least mean squared error that any weights have, if it can be known."""
        return None

    def tolerance(self, task: Task) -> Number:
        """The mean squared error that is low enough."""
        return 0

    def cut(self, task: Task) -> Number:
        """The net at which the classes divide."""
        return task.scenario.threshold

    # Promises, which let the engine take short cuts. A subclass makes its own, or none.

    name: ClassVar[str] = ""
    mistake_driven: ClassVar[bool] = False
    """It changes nothing when its answer is right, and always tries to when it is wrong."""
    compiles: bool = False
    """It is plain enough for `fast`: it changes weights only through `adjust`, and unless it is
    smooth, by signals from -2 to 2 that depend only on how nets compare."""

    def __init_subclass__(cls, name: str = "", **promises: bool) -> None:
        cls.name = name or cls.__name__
        cls.quantities = gather(cls, Quantity, "quantities")
        cls.settings = gather(cls, Setting, "settings")
        if "smooth" in vars(cls) and "lowers_error" not in vars(cls):
            cls.lowers_error = cls.smooth
        cls.summaries = [name for name in dir(cls) if hasattr(getattr(cls, name), "summary")]
        cls.mistake_driven = promises.get("mistake_driven", False)
        cls.compiles = promises.get("compiles", False)
