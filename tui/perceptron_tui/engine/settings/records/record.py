"""What goes with a rule, and is not its mathematics. Each rule overrides only what differs."""

from collections.abc import Callable, Mapping
from copy import copy
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, ClassVar, NamedTuple, Protocol, Self

from perceptron_tui.engine.data.patterns import Number, Patterns, Value
from perceptron_tui.engine.data.samples import Sample
from perceptron_tui.engine.data.scenario import Scenario
from perceptron_tui.engine.data.shape import Shape, Start
from perceptron_tui.engine.data.targets import Coding, choose_coding
from perceptron_tui.engine.declarations import NumberSetting, Quantity, declared
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.functions import Real
from perceptron_tui.engine.position import NEVER, End, Position
from perceptron_tui.engine.rng import first_state, stream
from perceptron_tui.engine.rules.activations import Activation, LargestWins, Threshold
from perceptron_tui.engine.rules.learner import Layer, Learner
from perceptron_tui.engine.settings import values
from perceptron_tui.engine.settings.node import Node
from perceptron_tui.engine.settings.records.judge import Judge
from perceptron_tui.engine.settings.values import Setting
from perceptron_tui.engine.task import Task


class TryOut(NamedTuple):
    """What an epoch's patterns give with the weights frozen."""

    mistakes: int
    loss: float


class Tries(Protocol):
    def __call__(self, most_mistakes: int = NEVER) -> TryOut:
        """Tries the weights on an epoch's patterns. It may stop at that many mistakes."""


class Record:
    """The class says what a rule accepts. An instance holds its numbers for one task.

    This one is for a layer of step neurons.
    """

    learner: ClassVar[type] = Learner
    """The rule itself."""
    name: ClassVar[str] = ""
    family: ClassVar[str] = "threshold"
    """Or `gradient`, `prototype` or `recall`. The catalogs word some messages for each."""

    # Its keys and their defaults

    uses: ClassVar[tuple[str, ...]] = ("threshold", "tie", "band", "arithmetic")
    """Of the keys that not every rule needs, those that this one does."""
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
    max_epochs: ClassVar[int] = 1000

    # How it is shown

    views: ClassVar[tuple[str, ...]] = (
        "pixels", "boundary", "cube", "distance", "fit", "network", "hidden", "activation", "error",
        "curve", "accuracy", "weights", "algorithm",
    )  # fmt: skip
    """Those that suit the data are offered, in this order."""
    decimals: ClassVar[int] = 6
    """How many are shown, if it is not smooth."""
    afterwards: ClassVar[str] = "trace"
    """What its moves are called, where they are listed."""

    # What kind of rule it is

    smooth: ClassVar[bool] = False
    """Its numbers vary smoothly, so it works in doubles, and by hand they are rounded."""
    lowers_error: ClassVar[bool] = False
    """Its progress is told by its loss, and not by counting mistakes."""
    by_nets: ClassVar[bool] = True
    """Its class is decided by weighted sums, so that a lone neuron's boundary is a line."""
    mistake_driven: ClassVar[bool] = False
    """It changes nothing when its answer is right, and always tries to when it is wrong."""
    draws: ClassVar[bool] = False
    """It leaves something to chance."""
    has_constant_input: ClassVar[bool] = True
    """Its matrix of weights has a first column for x0."""
    presenting: int = NEVER
    """How many epochs present the patterns. Later ones go through its `moves`."""
    moves: tuple[int, ...] = ()
    on_whole_numbers = False
    """It is trained on whole numbers, by `training/recalling.py`."""
    abridges = False
    """It has too many weights to spell them all out in a step's working."""
    frozen_bias = False
    activations: tuple[Activation, ...] = ()
    """Each layer's, if they are smooth."""
    map_size: tuple[int, int] | None = None
    """(rows, columns), if its neurons stand on a grid and pull their neighbours."""

    # What a user's own rule has changed

    is_bundled: ClassVar[bool] = True
    has_own_answer: ClassVar[bool] = False
    has_own_predict: ClassVar[bool] = False
    predicts_in_own_way: ClassVar[bool] = False
    """It has either of them."""

    def __init__(self, task: Task) -> None:
        """Settle the defaults, and refuse what makes no sense."""
        self._refuse_conflicts(task)
        scenario = task.scenario
        self.task = task
        self.exact = not self.smooth and scenario.arithmetic == "exact"
        self.batch = scenario.batch
        self.rounding = {
            name.replace("weights", "w"): places for name, places in (scenario.round or {}).items()
        }
        """The decimals that some quantities are rounded to as they are written."""
        self.quantities = dict(_quantities(self.learner))
        self.unshown = tuple(name for name, kind in self.quantities.items() if kind.silent)
        """Quantities and settings that would tell the reader nothing."""
        self.settings = {
            name: self.number(scenario.own.get(name, setting.default))
            for name, setting in _settings(self.learner).items()
        }
        """The value of each `setting` that the rule declares."""

        number = self.number
        self.rate = number(self.usual_rate(task) if scenario.rate is None else scenario.rate)
        self.low = number(task.coding.low)
        self.high = number(1)
        self.lower = number(self.cut(task) - scenario.band)
        self.upper = number(self.cut(task) + scenario.band)
        self.tie = number({"high": 1, "low": task.coding.low}.get(task.tie, 0))
        """The output for a net from `lower` to `upper`."""
        self.compete = task.coding.kind == "several" and self.family != "prototype"
        """There is a neuron for each class, and the largest net wins."""

        self.topics: tuple[str, ...] = (self.family, self.name)
        """The catalogs may word a message differently for each of these."""
        if scenario.order == "random-mistake":
            self.topics += ("random-mistake",)
        if scenario.generate and not scenario.control:
            self.topics += ("generated",)
        if self.has_own_predict:
            self.topics += ("own-predict",)
        if self.predicts_in_own_way and self._keeps_more():
            self.topics += ("more-than-weights",)

    @cached_property
    def users_names(self) -> tuple[str, ...]:
        """The quantities and settings that a user's own class has declared."""
        if self.is_bundled:
            return ()
        inherited: Any = type(self).__mro__[1]
        known = {*_quantities(inherited.learner), *_settings(inherited.learner)}
        return tuple(name for name in (*self.quantities, *self.settings) if name not in known)

    def _keeps_more(self) -> bool:
        usual = ("w", "earlier")
        return any(kind.kept and name not in usual for name, kind in self.quantities.items())

    def _refuse_conflicts(self, task: Task) -> None:
        if task.tie == "undecided" and not task.coding.low:
            raise Fault("needs_bipolar", "tie", what="tie: undecided")
        if task.coding.kind == "none" and not self.needs_no_targets(task):
            raise Fault("no_targets", "patterns")
        for key in ("threshold", "band"):
            if task.coding.kind == "several" and getattr(task.scenario, key):
                raise Fault("ignored_by_classes", key, key=key)

    def changed(self, **changes: object) -> Self:
        """A copy with other values for some of its numbers or settings."""
        twin = copy(self)
        vars(twin).pop("judge", None)
        vars(twin).pop("equipment", None)
        twin.settings = {name: changes.pop(name, value) for name, value in self.settings.items()}
        vars(twin).update(changes)
        return twin

    def number(self, value: Value) -> Real:
        """A value in the rule's arithmetic. A user's rule may divide, and 1/3 must stay a third,
        so there even whole numbers are fractions."""
        if not self.exact:
            return float(value)
        return value if self.is_bundled else Fraction(value)

    # Keys and defaults

    @classmethod
    def own_keys(cls) -> dict[str, Setting]:
        return {**_settings(cls.learner), **cls.options}

    @classmethod
    def option(cls, scenario: Scenario, key: str) -> Any:
        return scenario.own.get(key, cls.own_keys()[key].default)

    @classmethod
    def own_values(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        """Of a scenario's keys, what goes into `Scenario.own`."""
        return {key: given[key] for key in cls.own_keys() if key in given}

    @classmethod
    def keys_taken(cls, own: Mapping[str, Any]) -> tuple[str, ...]:
        """The keys that those values came from."""
        return tuple(own)

    @classmethod
    def implied_patterns(cls, given: Mapping[str, Any]) -> Patterns:
        """For a scenario that gives none."""
        raise Fault("no_patterns")

    @classmethod
    def completed(cls, scenario: Scenario, has_order: bool) -> Scenario:
        """With any defaults of its own for the keys that every rule has."""
        return scenario

    @classmethod
    def coding(cls, scenario: Scenario) -> Coding:
        """What its output neurons stand for."""
        return choose_coding(scenario, cls.smooth)

    @classmethod
    def first_weights(cls, scenario: Scenario, shape: Shape, training: Sample) -> Start:
        return shape.start(scenario)

    @classmethod
    def usual_hidden(cls, scenario: Scenario, outputs: int) -> tuple[int, ...]:
        return ()

    @classmethod
    def usual_scale(cls, scenario: Scenario) -> str:
        return "none"

    def usual_rate(self, task: Task) -> Number:
        return 1

    def settings_after(self, epochs: int) -> dict[str, Real]:
        """Those of its settings that change as the epochs go by, if any do."""
        return {}

    def explained_facts(self) -> dict[str, object]:
        """What the catalogs' `explained` sentences for its topics may name."""
        return {}

    def small_enough_by_hand(self) -> dict[str, object]:
        """Changes to its own keys, for an exercise. `None` puts one back to its default."""
        return {}

    def needs_no_targets(self, task: Task) -> bool:
        return False

    def cut(self, task: Task) -> Number:
        """The net at which the classes divide."""
        return task.scenario.threshold

    @cached_property
    def links(self) -> list[tuple[int, int]]:
        """The pairs of neurons that are next to each other on the map, if there is one."""
        rows, columns = self.map_size or (0, 0)
        count = rows * columns
        across = [(j, j + 1) for j in range(count) if (j + 1) % columns]
        down = [(j, j + columns) for j in range(count - columns)]
        return across + down

    @property
    def learns(self) -> bool:
        return "rate" not in self.assumes

    def seeded(self, scenario: Scenario) -> bool:
        """Does the seed decide anything besides the weights, the order and the split?"""
        return self.draws

    # What the rule is given

    @cached_property
    def equipment(self) -> list[dict[str, Any]]:
        """For each layer, the attributes that stay the same all through a run. The output layer
        is the rule itself, and has its rate too."""
        count = len(self.task.shape.hidden) + 1
        layers = [self.layer_attributes(k) | self.settings for k in range(count)]
        layers[-1] |= {"rate": self.rate, **self.rule_attributes()}
        return layers

    def layer_attributes(self, k: int) -> dict[str, Any]:
        step: Callable[..., Any] = Threshold(self.low, self.high, self.tie, self.lower, self.upper)
        if self.compete and k == len(self.task.shape.hidden):
            of_equals: Any = {self.low: "first", self.high: "last"}.get(self.tie, "none")
            step = LargestWins(self.low, self.high, of_equals)
        return {"step": step, "batch": self.batch}

    def rule_attributes(self) -> dict[str, Any]:
        return {}

    hidden_layer: ClassVar[type[Layer]] = Layer

    @cached_property
    def kept(self) -> tuple[str, ...]:
        """The quantities that last from step to step."""
        kept = tuple(name for name, kind in self.quantities.items() if kind.kept)
        return (*kept, "held") if self.batch else kept

    @cached_property
    def updated(self) -> tuple[str, ...]:
        """A step is an update if it changes one of these, which a user's rule answers from."""
        if self.has_own_answer:
            return self.kept
        return ("w", "held") if self.batch else ("w",)

    @cached_property
    def start(self) -> dict[str, tuple[Any, ...]]:
        return self.first_values()

    def first_values(self) -> dict[str, tuple[Any, ...]]:
        """Of the kept quantities that do not start at 0."""
        start: dict[str, tuple[Any, ...]] = {
            "w": tuple(tuple(map(self.number, row)) for row in self.task.given_start)
        }
        if self.draws:
            key = stream(self.task.scenario.seed, "chance")
            return start | {"random_state": (first_state(key, 0),)}
        return start

    # Steps and endings

    @cached_property
    def judge(self) -> Judge:
        return self.new_judge(Judge)

    def new_judge(self, kind: type[Judge], *more: object) -> Judge:
        return kind(self.task.coding.graded, self.low, self.tie, self.predicts_in_own_way, *more)

    def aim(self, task: Task) -> str:
        """What `convergence` looks for, by its name in the catalogs."""
        return "clean-epoch" if self.mistake_driven else "quiet-epoch"

    def convergence(self, at: Position, try_out: Tries) -> End | None:
        """Asked when an epoch ends: why the run has converged, if it has."""
        return End.CLEAN_EPOCH if at.mistakes == 0 and at.changes == 0 else None

    def tolerance(self, task: Task) -> Number:
        """The mean loss that is low enough."""
        return 0

    def least_error(self, task: Task) -> float | None:
        """The least mean squared error that any weights have, if it can be known."""
        return None

    def recall(self, learner: Any, x: Any) -> None:
        """Have the trained rule answer an input."""
        learner.predict(x)

    def findings(self, learner: Any) -> dict[str, Any]:
        """What there is to say of its final state. The catalogs put its `findings` into words."""
        return {}

    def next_draws(self, learner: Any) -> dict[str, Real]:
        """What chance gives the next step, by quantity, for a sheet that is worked by hand."""
        return {}


@cache
def _quantities(rule: type) -> dict[str, Quantity]:
    quantities = declared(rule, Quantity)
    for name in (*quantities, *declared(rule, NumberSetting)):
        if any(_is_taken(name, ancestor) for ancestor in rule.__mro__):
            raise Fault("learner_name", name=name)
    return quantities


def _is_taken(name: str, rule: type) -> bool:
    """Is it a method, or something that the rule is given, such as its rate?"""
    if name in vars(rule):
        return not isinstance(vars(rule)[name], Quantity | NumberSetting)
    return name in vars(rule).get("__annotations__", ())


@cache
def _settings(rule: type) -> dict[str, Setting]:
    return {
        name: Setting(
            values.between(setting.least, setting.most),
            default=values.number(Node.of(setting.default)),
        )
        for name, setting in declared(rule, NumberSetting).items()
    }
