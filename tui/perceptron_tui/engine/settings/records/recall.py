"""The record of Hopfield's network, which stores its patterns and then recalls one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, lru_cache
from math import lcm
from typing import Any, cast

import numpy as np

from perceptron_tui.engine.data.patterns import Number, Patterns, ratio
from perceptron_tui.engine.data.samples import Sample
from perceptron_tui.engine.data.scenario import UNSUPERVISED, GivenWeights, Scenario
from perceptron_tui.engine.data.shape import Shape, Start
from perceptron_tui.engine.data.targets import Coding
from perceptron_tui.engine.data.whole_matrix import LARGEST_WHOLE, WholeMatrix, whole_of
from perceptron_tui.engine.declarations import NET, OUTPUT, quantity
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.position import End, Position
from perceptron_tui.engine.rules.activations import Threshold
from perceptron_tui.engine.rules.hopfield import Hopfield
from perceptron_tui.engine.rules.learner import EVERY_NEURON
from perceptron_tui.engine.settings.records import memories
from perceptron_tui.engine.settings.records.judge import Judge
from perceptron_tui.engine.settings.records.record import Record, Tries
from perceptron_tui.engine.settings.values import Setting, flag
from perceptron_tui.engine.task import Task

MOST_ROWS_SPELT = 64
"""With more neurons, the working of storing a pattern has only the first one's weights."""


def true_number(multiple: Any, unit: int) -> Number:
    """Of a whole multiple of 1/unit, or of half of one, which an energy may be."""
    return ratio(int(2 * multiple), 2 * unit)


@lru_cache(maxsize=1)
def _zeros(neurons: int) -> WholeMatrix:
    """The runs of an experiment all start from this one."""
    return WholeMatrix(np.zeros((neurons, neurons), np.int8), 1)


class HopfieldJudge(Judge):
    def called_for_change(self, learner: Any, target: Any) -> Any:
        return True

    def after_move(self, learner: Any) -> tuple[Any, Any]:
        return learner.flips, learner.flips != 0


class HopfieldRecord(Record):
    """Its first epoch stores the patterns. Each later one is a sweep of recall.

    With a given matrix nothing is stored, and every epoch is a sweep.
    """

    learner = Hopfield
    name = "hopfield"
    family = "recall"
    uses = ("tie", "threshold")
    options = {
        "probe": Setting(memories.read_probe, listed=True),
        "noise": Setting(memories.read_noise, default=memories.USUAL_NOISE),
        "external": Setting(flag, ("false", "true"), default=False),
    }
    choices = {
        **Record.choices,
        "tie": ("keep", "high", "low"),
        "order": ("cyclic", "shuffle", "together"),
    }
    assumes = {
        **UNSUPERVISED,
        "weights": "zeros", "weight_range": None, "generate": None,
        "scale": "none", "control": None, "decay": 1, "round": None,
    }  # fmt: skip
    max_epochs = 100
    views = ("recall", "energy", "matrix", "algorithm")
    afterwards = "recall"
    by_nets = False
    has_constant_input = False
    presenting = 1

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        scenario = task.scenario
        self.together = scenario.order == "together"
        self.keeps = task.tie == "keep"
        self.external = self.option(scenario, "external")
        self.threshold = self.number(scenario.threshold)
        self.moves = memories.turns(scenario)
        self.memories = memories.stored(scenario.patterns, task.coding.low)
        self.source = memories.source(scenario.patterns, self.option(scenario, "probe"))
        """The index of the memory that the probe is made from, unless its cells are listed."""
        self.probe = tuple(self._first_probe())
        self.matrix = WholeMatrix.of(task.given_start)
        """As it starts."""
        self.is_symmetric = True
        self.never_rises = True
        """No turn of one neuron can raise the energy."""
        if "matrix" in scenario.own:
            self._take_given_matrix()
        self.on_whole_numbers = self.is_bundled and self.exact
        self.abridges = self.on_whole_numbers and task.shape.outputs > MOST_ROWS_SPELT
        if self.external:
            self.topics += ("external",)
        if self.threshold:
            self.topics += ("external-threshold" if self.external else "recall-threshold",)
        if not self.together:  # A step has one net and one output.
            self.quantities |= {"net": quantity(NET, "once"), "output": quantity(OUTPUT, "once")}

    def _first_probe(self) -> list[int]:
        scenario = self.task.scenario
        if self.source is not None:
            memory = self.memories[self.source].tolist()
            noise = self.option(scenario, "noise")
            return memories.noisy(memory, self.task.coding.low, scenario.seed, noise)
        if "noise" in scenario.own:
            raise Fault("noise_unused", "noise")
        return memories.listed_probe(self.task, self.option(scenario, "probe"))

    def _take_given_matrix(self) -> None:
        multiples = self.matrix.multiples
        is_mirrored = bool((multiples == multiples.T).all())
        self.is_symmetric = is_mirrored and not multiples.diagonal().any()
        self.never_rises = is_mirrored and multiples.diagonal().min() >= 0
        self.presenting = 0
        self.topics += ("given-matrix",)
        if not len(self.memories):
            self.topics += ("no-memories",)

    @classmethod
    def own_values(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        """Given weights are no start for storing, but the whole `matrix`."""
        own = super().own_values(given)
        if isinstance(given.get("weights"), GivenWeights):
            if given.get("rate", 1) != 1:
                raise Fault("rate_unused", "rate")
            own["matrix"] = given["weights"]
        return own

    @classmethod
    def keys_taken(cls, own: Mapping[str, Any]) -> tuple[str, ...]:
        return (*own, "weights") if "matrix" in own else tuple(own)

    @classmethod
    def implied_patterns(cls, given: Mapping[str, Any]) -> Patterns:
        matrix = given.get("weights")
        if not isinstance(matrix, GivenWeights):
            return super().implied_patterns(given)
        probe = given.get("probe")
        if not isinstance(probe, tuple):
            raise Fault("needs_probe", "probe" if "probe" in given else "weights")
        if not set(probe) <= {-1, 0, 1}:
            raise Fault("not_a_state", "probe")
        if len(probe) != len(matrix.values) > 1:
            raise Fault("number_count", "probe", wanted=len(matrix.values), found=len(probe))
        return memories.ProbeOnly([tuple(map(int, probe))], 1, (None,))

    @classmethod
    def coding(cls, scenario: Scenario) -> Coding:
        low = memories.low_state(scenario, cls.option(scenario, "probe"))
        return Coding("none", low, outputs=scenario.patterns.width)

    @classmethod
    def first_weights(cls, scenario: Scenario, shape: Shape, training: Sample) -> Start:
        if matrix := scenario.own.get("matrix"):
            return shape.start(replace(scenario, weights=replace(matrix, loose=False)))
        return cast(Start, _zeros(shape.outputs))

    @property
    def learns(self) -> bool:
        return bool(self.presenting)

    def seeded(self, scenario: Scenario) -> bool:
        return self.source is not None and 0 < self.option(scenario, "noise") < 1

    def needs_no_targets(self, task: Task) -> bool:
        return True

    def rule_attributes(self) -> dict[str, Any]:
        return {
            "links": ~np.eye(self.task.shape.outputs, dtype=bool),
            "low": self.low,
            "threshold": self.threshold,
            "is_symmetric": self.is_symmetric,
            "keeps_on_tie": self.keeps,
            "external": self.external,
            "together": self.together,
        }

    def first_values(self) -> dict[str, tuple[Any, ...]]:
        learner, unit = self.in_whole_numbers(self.matrix)
        self.start_from(learner, unit, self.probe, self.probe)
        energy = self.number(true_number(Hopfield.whole_energy(learner), unit))
        weights: Any = {"w": self.matrix} if self.on_whole_numbers else super().first_values()
        return {**weights, "probe": self.probe, "energy": (energy,), "state": self.probe}

    @cached_property
    def judge(self) -> Judge:
        return self.new_judge(HopfieldJudge)

    def aim(self, task: Task) -> str:
        return "still"

    def convergence(self, at: Position, try_out: Tries) -> End | None:
        return End.STILL if at.epochs > self.presenting and not at.changes else None

    # On whole numbers

    def in_whole_numbers(self, matrix: WholeMatrix) -> tuple[Any, int]:
        """The rule with its weights, rate and threshold all multiplied by a unit, and that unit.
        The neurons then do the same, with no fractions. Doubles hold them, if they fit."""
        true_rate = Fraction(self.rate)
        true_threshold = Fraction(self.threshold)
        unit = lcm(matrix.unit, true_rate.denominator, true_threshold.denominator)
        rate = int(true_rate * unit)
        threshold = int(true_threshold * unit)
        largest_weight = matrix.largest * (unit // matrix.unit) + len(self.memories) * rate
        largest_energy = len(matrix) ** 2 * (largest_weight + abs(threshold) + unit)
        dtype = float if 2 * largest_energy < LARGEST_WHOLE else object

        learner: Any = Hopfield()
        vars(learner).update(self.equipment[0])
        learner.w = matrix.in_unit(unit, dtype)
        learner.energy = np.zeros(1, dtype)
        learner.rate = rate
        learner.threshold = threshold
        learner.step = Threshold(self.low, self.high, self.tie, threshold, threshold)
        return learner, unit

    def start_from(self, learner: Any, unit: int, probe: Any, state: Any) -> None:
        """Each may have a column for each of many states."""
        learner.probe = np.array(probe).astype(learner.w.dtype) * unit
        learner.state = np.array(state).astype(learner.w.dtype)

    def _quickest_twin(self, learner: Any) -> tuple[Any, int]:
        """With its unit. Any other rule than our own exact one needs its numbers as they are."""
        if not self.on_whole_numbers:
            return learner, 1
        matrix = whole_of(learner.w) or WholeMatrix.of([(0, *row) for row in learner.w])
        return self.in_whole_numbers(matrix)

    def recall(self, learner: Any, x: Any) -> None:
        """From x as the probe, in the fixed order, until a state comes round again."""
        zero_is_low = memories.has_zeros(self.task.scenario)
        probe = memories.as_state(list(x[1:]), self.task.coding.low, zero_is_low)
        twin, unit = self._quickest_twin(learner)
        self.start_from(twin, unit, probe, probe)
        seen = set()
        while (state := tuple(twin.state.tolist())) not in seen:
            seen.add(state)
            for turn in self.moves:
                twin.move(turn, None)
        nets = [Fraction(net) / unit for net in np.atleast_1d(twin.net).tolist()]
        self.start_from(learner, 1, probe, list(map(int, state)))
        learner.net = np.array([ratio(*net.as_integer_ratio()) for net in nets])
        learner.output = learner.state

    def findings(self, learner: Any) -> dict[str, Any]:
        state = list(map(int, learner.state))
        probe = list(map(int, learner.probe))
        twin, unit = self._quickest_twin(learner)

        def is_stable(state: Sequence[int], probe: Sequence[int]) -> bool:
            self.start_from(twin, unit, probe, state)
            twin.fire(EVERY_NEURON)
            return bool((twin.output == twin.state).all())

        settled = is_stable(state, probe)
        energy = ratio(*(Fraction(twin.whole_energy()) / unit).as_integer_ratio())
        numbered = enumerate(self.memories, 1)
        unstable = [number for number, memory in numbered if not is_stable(memory, memory)]
        found = memories.reached(self.task, state, settled)
        said = [found["reached"]]
        if self.source is not None and tuple(probe) == self.probe:
            found["source"] = memories.name_of(self.task.scenario.patterns, self.source)
            found["recalled"] = state == self.memories[self.source].tolist()
            if found["reached"] == "memory" and not found["recalled"]:
                said.append("other_memory")
        if not (settled or self.together) and len(set(self.moves)) < len(state):
            said.append("skips")
        if unstable:
            said.append("unstable")
        if not self.never_rises:
            said.append("may_rise")
        more = {"energy": energy, "unstable": unstable, "count": len(unstable), "findings": said}
        return found | more
