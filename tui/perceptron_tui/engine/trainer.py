"""Runs the training loop in Python, from any saved state.

Exact need not be slow: inputs and weights are scaled to integers once, the loop works on
integers, and fractions are made only for the steps that someone looks at.
"""

from collections.abc import Sequence
from math import lcm
from typing import Any, NamedTuple

from perceptron_tui.engine.data.patterns import Value, ratio
from perceptron_tui.engine.loop import NEVER, NO_PAUSE, Lesson, Log, Position, training_loop
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.rules import Conventions, Neurons
from perceptron_tui.engine.shape import Weights
from perceptron_tui.engine.step import Step

Raw = tuple[tuple[Any, ...], ...]
"""Weights as the loop holds them: scaled integers, or doubles."""


class State(NamedTuple):
    at: Position
    weights: Raw
    batch: Raw = ()


class Units:
    """The scale at which some weights, and inputs in 1/`x_unit`, are all whole numbers."""

    def __init__(self, problem: Problem, weights: Weights, x_unit: int) -> None:
        self.exact, self.x_unit, self.unit = problem.exact, x_unit, 1
        self.how: Conventions = problem.how
        if self.exact:
            rate, lower, upper = self.how.rate, self.how.lower, self.how.upper
            values = (lower, upper, *(w for row in weights for w in row))
            self.unit = lcm(x_unit * rate.denominator, *(v.as_integer_ratio()[1] for v in values))
            self.how = self.how._replace(
                rate=self._whole(rate) // x_unit,
                lower=self._whole(lower) * x_unit,
                upper=self._whole(upper) * x_unit,
            )
        self.raw: Raw = tuple(tuple(map(self._whole, row)) for row in weights)

    def _whole(self, value: Value) -> Any:
        if not self.exact:
            return float(value)
        top, bottom = value.as_integer_ratio()
        return top * (self.unit // bottom)

    def weights(self, raw: Raw) -> Weights:
        if not self.exact:
            return raw
        return tuple(tuple([ratio(w, self.unit) for w in row]) for row in raw)

    def nets(self, raw: Sequence[Any]) -> tuple[Value, ...]:
        unit = self.unit * self.x_unit
        return tuple([ratio(net, unit) for net in raw] if self.exact else raw)


def make_neurons(problem: Problem, weights: Sequence[Sequence[Any]], batch: bool) -> Neurons:
    shape, zero = problem.shape, problem.number(0)
    own = [list(row) for row in weights]
    count = len(own)
    output = [zero] * count
    return Neurons(
        weights=own,
        changed=[[zero] * len(row) for row in own] if batch else own,
        net=[zero] * count,
        output=output,
        delta=[zero] * count,
        answer=[zero] * shape.outputs if problem.method.smooth else output,
        layers=shape.layers,
        signals=[[zero] * (size + 1) for size in (*shape.hidden, shape.outputs)],
    )


class Trainer:
    LOG_LENGTH = 256

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.units = Units(problem, problem.start, problem.training.unit)
        self._neurons = make_neurons(problem, self.units.raw, problem.plan.batch)
        sample = problem.training
        self._lesson = Lesson(
            sample.rows if problem.exact else sample.floats,
            sample.targets if problem.exact else sample.float_targets,
            list(problem.order),
            [-1],
            self._neurons._replace(net=self._neurons.net[:], output=self._neurons.output[:]),
        )
        self._log = Log(*([0] * self.LOG_LENGTH for _ in Log._fields))
        self._train = training_loop(problem.method, problem.shape.single)
        self._lookahead: Any = None
        self._shown: tuple[Raw, Weights] = ((), ())
        self.start = self._state(Position())
        self._held: State | None = self.start
        """The state that the neurons are in."""

    def _state(self, at: Position) -> State:
        neurons = self._neurons
        batch = tuple(map(tuple, neurons.changed)) if self.problem.plan.batch else ()
        return State(at, tuple(map(tuple, neurons.weights)), batch)

    def look_ahead(self) -> None:
        """From now on, let NumPy skip the patterns that are surely right. It costs an import."""
        if self._lookahead is None and self.problem.method.passive and self.problem.shape.single:
            from perceptron_tui.engine.analysis.arrays import lookahead

            self._lookahead = lookahead(self.problem, self.units)

    def advance(self, state: State, until: int, pause: int = NO_PAUSE) -> tuple[State, Log]:
        """Train from `state` towards step `until`. It may stop short, after at least a step."""
        neurons = self._neurons
        if state is not self._held:
            for row, saved in zip(neurons.weights, state.weights, strict=True):
                row[:] = saved
            for row, saved in zip(neurons.changed, state.batch, strict=False):
                row[:] = saved
        look_after = 4 if self._lookahead else NEVER
        self._held = None
        at, logged = self._train(
            neurons,
            self._lesson,
            self.units.how,
            self.problem.plan,
            state.at,
            until,
            pause,
            self._log,
            self._lookahead,
            look_after,
        )
        self._held = self._state(at)
        ends, mistakes, errors, prints = self._log
        return self._held, Log(ends[:logged], mistakes[:logged], errors[:logged], prints[:logged])

    def weights(self, raw: Raw) -> Weights:
        """The same object for as long as the weights stay the same, which callers' caches use."""
        if raw != self._shown[0]:
            self._shown = (raw, self.units.weights(raw))
        return self._shown[1]

    def record(self, state: State) -> tuple[Step, State]:
        """Take the step after `state`, and write it down."""
        problem, neurons, sample = self.problem, self._neurons, self.problem.training
        before = self.weights(state.weights)
        new, _ = self.advance(state, state.at.step + 1)
        at, index = new.at, new.at.pattern
        after, batch = self.weights(new.weights), None
        if new.batch:
            applied = tuple(
                tuple(a - b for a, b in zip(now, then, strict=True))
                for now, then in zip(after, before, strict=True)
            )
            batch = self.units.weights(new.batch) if at.place else applied
        step = Step(
            number=at.step,
            epoch=state.at.epochs + 1,
            index=index,
            pattern=sample.numbers[index],
            x=sample.x(index) if problem.exact else tuple(sample.floats[index]),
            target=tuple(self._lesson.targets[index]),
            before=before,
            net=self.units.nets(neurons.net),
            output=tuple(neurons.output),
            delta=tuple(neurons.delta),
            after=after,
            batch=batch,
            mistake=at.mistake,
            updated=at.updated,
            mistakes=at.mistakes,
            ends_epoch=at.place == 0,
        )
        return step, new
