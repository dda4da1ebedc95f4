"""What every learner has. A new one says how it learns, and inherits the rest from here."""

from collections.abc import Mapping
from typing import Any, ClassVar

from perceptron_tui.engine.arithmetic import Real, Reals, add, dot, fingerprint
from perceptron_tui.engine.data.patterns import Number
from perceptron_tui.engine.data.samples import Sample
from perceptron_tui.engine.data.scenario import Scenario
from perceptron_tui.engine.data.shape import Shape, Start
from perceptron_tui.engine.data.targets import Coding, choose_coding
from perceptron_tui.engine.declarations import (
    ERROR,
    NET,
    OUTPUT,
    UPDATE,
    Quantity,
    gather,
    quantity,
)
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.keeping import Keeping
from perceptron_tui.engine.position import CLEAN_EPOCH, GOING, NEVER, Position, TrainingData
from perceptron_tui.engine.settings.values import Setting
from perceptron_tui.engine.task import Task


class Learner(Keeping):
    """A layer of step neurons. x[0] is the constant input, so w[j][0] is neuron j's w0."""

    w: list[Reals] = quantity(UPDATE, "weight", kept=True)
    held: list[Reals] = quantity(UPDATE, "weight")
    """In batch training, the epoch's changes so far."""
    net: Reals = quantity(NET)
    output: Reals = quantity(OUTPUT)
    error: Reals = quantity(ERROR)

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

    # A step

    def answer(self, x: Reals) -> None:
        """Work out each neuron's net and output."""
        self.weigh(x)
        self.decide(self.output)

    def weigh(self, x: Reals) -> None:
        for j in range(len(self.net)):
            self.net[j] = dot(self.w[j], x)

    def decide(self, answers: Reals) -> None:
        """High or low, for each neuron of the last layer."""
        first = len(self.net) - len(answers)
        if self.compete:
            winner = self.largest(first)
            for k in range(len(answers)):
                answers[k] = self.high if first + k == winner else self.low
        else:
            for k in range(len(answers)):
                answers[k] = self.step(self.net[first + k])

    def step(self, net: Real) -> Real:
        if self.tie == self.high:
            return self.high if net >= self.lower else self.low
        if net > self.upper:
            return self.high
        return self.low if self.tie == self.low or net < self.lower else self.tie

    def largest(self, first: int) -> int:
        """The neuron with the largest net, from `first` on; or -1 if a tie is left undecided."""
        best, shared = first, False
        for j in range(first + 1, len(self.net)):
            if self.net[j] > self.net[best]:
                best, shared = j, False
            elif self.net[j] == self.net[best]:
                best, shared = (j if self.tie == self.high else best), True
        return -1 if shared and self.low < self.tie < self.high else best

    def learn(self, x: Reals, target: Reals) -> None:
        """Change the weights, having answered x. There is a target for each output neuron."""
        raise NotImplementedError

    def move(self, k: int, data: TrainingData) -> int:
        """Take a step that presents no pattern. Returns how many mistakes it counts for."""
        return 0

    def adjust(self, j: int, rate: Real, signal: Real, x: Reals) -> None:
        """w[j] ← w[j] + rate·signal·x: now, or in batch training when the epoch ends."""
        if add(self.held[j] if self.batch else self.w[j], rate, signal, x):
            self.called[0] = True

    # What the loop asks

    def decision(self, k: int) -> Real:
        """High or low: what output neuron k has just answered."""
        return self.output[k]

    def nearest(self, k: int) -> Real:
        """The `decision` of a learner that answers in its own way, perhaps between the two."""
        twice, ends = 2 * self.output[k], self.low + self.high
        return self.high if twice > ends else self.low if twice < ends else self.tie

    def predict(self, x: Reals) -> Reals:
        """The outputs for an input that it does not learn from."""
        self.answer(x)
        return self.output

    def loss(self, target: Reals) -> float:
        return 0.0

    def wrong(self, target: Reals) -> bool:
        found = False
        for k in range(len(target)):
            found |= self.decision(k) != target[k]
        return found

    def misses(self, x: Reals, target: Reals) -> bool:
        """With no learning, and no line of the working."""
        self.answer(x)
        return self.wrong(target)

    def count_wrong(self, data: TrainingData, most: int = NEVER) -> int:
        """Of an epoch's patterns, with the weights as they are."""
        count = 0
        for pattern in data.order:
            count += self.misses(data.inputs[pattern], data.targets[pattern])
            if count == most:
                break
        return count

    def updated(self) -> bool:
        """Has a change been called for since this was last asked?"""
        called, self.called[0] = self.called[0], False
        return called

    def apply_held(self) -> None:
        for j in range(len(self.w)):
            add(self.w[j], 1, 1, self.held[j])

    def clear_held(self) -> None:
        for j in range(len(self.w)):
            add(self.held[j], 1, -1, self.held[j])

    def finished(self, at: Position, data: TrainingData) -> int:
        """Asked when an epoch ends. `True` or another reason to stop, or else `GOING`."""
        return CLEAN_EPOCH if at.mistakes == 0 and at.changes == 0 else GOING

    def fingerprint(self) -> int:
        """The same for the same weights, to find cycles by."""
        total = 0
        for j in range(len(self.w)):
            total ^= fingerprint(self.w[j], 1 + 7919 * j)
        return total

    def findings(self, task: Task) -> dict[str, Any]:
        """What there is to say of its final state. The catalogs put its `findings` into words."""
        return {}

    # Setting up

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

    def aim(self, task: Task) -> str:
        """What `finished` looks for, by its name in the catalogs."""
        return "clean-epoch" if self.mistake_driven else "quiet-epoch"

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
    by_nets: ClassVar[bool] = True
    """Its class is what `decide` makes of the nets of `weigh`, which works on whole columns of
    patterns too. This one holds for as long as the way of answering is inherited."""

    def __init_subclass__(cls, name: str = "", **promises: bool) -> None:
        cls.name = name or cls.__name__
        cls.quantities = gather(cls, Quantity, "quantities")
        cls.settings = gather(cls, Setting, "settings")
        if "smooth" in vars(cls) and "lowers_error" not in vars(cls):
            cls.lowers_error = cls.smooth
        cls.summaries = [name for name in dir(cls) if hasattr(getattr(cls, name), "summary")]
        cls.mistake_driven = promises.get("mistake_driven", False)
        cls.compiles = promises.get("compiles", False)
        parent = next(base for base in cls.__bases__ if issubclass(base, Learner))
        answering = ("answer", "weigh", "decide", "step", "largest", "decision")
        inherited = all(getattr(cls, own) is getattr(parent, own) for own in answering)
        cls.by_nets = promises.get("by_nets", parent.by_nets and inherited)
        if not cls.by_nets and cls.decision is Learner.decision:
            cls.decision = Learner.nearest  # type: ignore[method-assign]


Learner.quantities = gather(Learner, Quantity, "quantities")
