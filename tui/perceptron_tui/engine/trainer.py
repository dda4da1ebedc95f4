"""Runs the loop from any saved state, in plain Python and on true numbers."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from perceptron_tui.engine.data.patterns import Value
from perceptron_tui.engine.data.samples import Sample
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.keeping import Memory
from perceptron_tui.engine.loop import NO_PAUSE, Log, train
from perceptron_tui.engine.picking import Mistakes
from perceptron_tui.engine.position import Position, TrainingData
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.rng import stream


class State(NamedTuple):
    at: Position
    memory: Memory


class Numbers:
    """A learner and a sample's inputs, held as the numbers that they are."""

    unit = 1
    """What the weights have been multiplied by."""

    def __init__(self, problem: Problem, sample: Sample, weights: Weights) -> None:
        self.learner = problem.learner.copy()
        self.learner.recall({"w": weights})
        key = ("rows", problem.exact, problem.learner.compiles)
        if key not in sample.derived:
            sample.derived[key] = [problem.row(sample, i) for i in range(len(sample))]
        self.inputs: Sequence[Any] = sample.derived[key]

    def weights(self, held: Weights) -> Weights:
        return held

    def nets(self) -> tuple[Value, ...]:
        return tuple(self.learner.net)


def training_data(problem: Problem, inputs: Sequence[Any], targets: Sequence[Any]) -> TrainingData:
    scenario = problem.scenario
    if problem.picks:
        key = stream(scenario.seed, "order")
        return Mistakes(inputs, targets, [0], key, count=len(problem.training))
    key = stream(scenario.seed, "order") if scenario.order == "shuffle" else -1
    return TrainingData(inputs, targets, list(problem.order), key, list(problem.learner.moves))


class Trainer:
    LOG_LENGTH = 256

    def __init__(self, problem: Problem, numbers: Numbers) -> None:
        self.problem, self.numbers, sample = problem, numbers, problem.training
        key = ("targets", problem.exact, problem.learner.compiles)
        if key not in sample.derived:
            coded = {t: list(map(problem.learner.number, t)) for t in set(sample.targets)}
            sample.derived[key] = [coded[target] for target in sample.targets]
        self.data = training_data(problem, numbers.inputs, sample.derived[key])
        self.stride = max(2, 400_000 // (20 + problem.learner.effort))
        """Steps that take a few hundredths of a second."""
        length = self.LOG_LENGTH if problem.scenario.decay == 1 else 1
        self._log = Log(*([0] * length for _ in Log._fields))
        self._plans = [problem.schedule._replace(pause=pause) for pause in range(3)]
        self._shown: tuple[Weights, Weights] = ((), ())
        self.start = State(Position(), numbers.learner.memory())
        self._held: State | None = self.start
        """The state that the learner is in."""

    def set_rate(self, state: State, until: int) -> int:
        """Give the learner this epoch's rate. Returns how far towards `until` it holds."""
        if self.problem.scenario.decay == 1:
            return until
        vars(self.numbers.learner)["rate"] = self.problem.rate_after(state.at.epochs)
        return min(until, state.at.step - state.at.place + self.problem.epoch_length)

    def advance(self, state: State, until: int, pause: int = NO_PAUSE) -> tuple[State, Log]:
        """Train from `state` towards step `until`. It may stop short, after at least a step."""
        learner, at = self.numbers.learner, state.at.copy()
        if state is not self._held:
            learner.recall(state.memory)
        self._held = None
        until = self.set_rate(state, min(until, at.step + self.stride))
        count = train(
            self.problem.guarded(learner), self.data, self._plans[pause], at, until, self._log
        )
        self._held = State(at, learner.memory())
        ends, mistakes, errors, prints = self._log
        return self._held, Log(ends[:count], mistakes[:count], errors[:count], prints[:count])

    def weights(self, state: State) -> Weights:
        """The same object for as long as the weights stay the same, which callers' caches use."""
        if (held := state.memory["w"]) != self._shown[0]:
            self._shown = (held, self.numbers.weights(held))
        return self._shown[1]

    def in_true_numbers(self, state: State) -> State:
        memory, true = dict(state.memory), self.numbers.weights
        for name, own in self.problem.learner.quantities.items():
            if name == "w":
                memory[name] = self.weights(state)
            elif name in memory and (own.each == "weight" or own.weighted):
                memory[name] = true((memory[name],))[0] if own.weighted else true(memory[name])
        return State(state.at, memory)
