"""Takes the loop's steps with a rule's spelt loops: as they are, or compiled by Numba."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property, lru_cache, partial
from typing import Any

import numpy as np

from perceptron_tui.engine import rng
from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.fast.epochs import Epochs, Plan, compiled_epochs, gather
from perceptron_tui.engine.fast.loops import Source
from perceptron_tui.engine.fast.recording import CannotSpell, Recording, Write
from perceptron_tui.engine.fast.units import Units, denominator
from perceptron_tui.engine.fast.writer import Argument, Dialect
from perceptron_tui.engine.guard import MOST_BITS, WILD
from perceptron_tui.engine.memory import Memory, Snapshot, as_list
from perceptron_tui.engine.position import NEVER
from perceptron_tui.engine.problem import Numbers, Problem
from perceptron_tui.engine.settings.records.record import TryOut
from perceptron_tui.engine.training.loop import Limits, Tally, present
from perceptron_tui.engine.training.steppers import BaseStepper, Order

_FUNCTIONS = {name: getattr(math, name) for name in ("exp", "log", "sqrt", "tanh", "inf")}
MOST_UNROLLED_WEIGHTS = 300
"""Python is quickest with every loop written out, but a long source takes long to read."""


class TooLarge(Exception):
    """A number has outgrown these loops. The steps must be taken again in a slower way."""


class Program:
    """A rule's recordings, and their source in each dialect that has been asked for."""

    def __init__(self, recordings: Mapping[str, Recording]) -> None:
        self.recordings = recordings
        self._sources: dict[Dialect, Source] = {}

    def source(self, dialect: Dialect) -> Source:
        if dialect not in self._sources:
            self._sources[dialect] = Source(self.recordings, dialect)
        return self._sources[dialect]


@lru_cache(maxsize=64)
def _functions_in(text: str) -> dict[str, Any]:
    defined: dict[str, Any] = dict(_FUNCTIONS)
    exec(text, defined)  # It is made of our own forms, with nothing that a user wrote.
    return defined


class SpeltStepper(BaseStepper):
    """On Python's lists, whose integers may be of any length."""

    def __init__(self, problem: Problem, order: Order, program: Program) -> None:
        super().__init__(problem, order)
        self._recordings = program.recordings
        self.source = program.source(self._dialect())
        self._functions = _functions_in(self.source.text)
        self._patterns = self._inputs_and_targets()
        self._rate: Any = None
        self._loaded_numbers: Numbers | None = None
        self._last_saved: Snapshot | None = None
        self._units: Units | None = None
        self._arguments: dict[str, Any] = {}
        self.quantities: dict[tuple[int, str], Any] = {}
        """Each layer's array of each kept quantity."""
        self.state: tuple[Any, ...] = ()

    def _dialect(self) -> Dialect:
        record, problem = self.record, self.problem
        is_small = sum(problem.shape.widths) <= MOST_UNROLLED_WEIGHTS
        return Dialect(
            for_numba=False,
            unrolled=MOST_UNROLLED_WEIGHTS if is_small else 3,
            exact=record.exact,
            number_type=int if record.exact else float,
            in_order=problem.sums_in_order,
            checked=not record.is_bundled,
            watched=() if record.is_bundled else record.updated,
        )

    def _inputs_and_targets(self) -> tuple[Any, Any]:
        sample = self.problem.training
        if self.record.exact:
            return sample.rows, sample.targets
        if "as lists" not in sample.derived:
            inputs, targets = matrices.matrix(sample), matrices.targets(sample).T
            sample.derived["as lists"] = (inputs.tolist(), targets.tolist())
        return sample.derived["as lists"]  # type: ignore[no-any-return]

    def _array(self, values: Any) -> Any:
        """A new one, of the kind that the loops work on."""
        values = as_list(values)
        return [list(row) for row in values] if isinstance(values[0], Sequence) else list(values)

    # Loading and saving

    def load(self, memory: Memory, numbers: Numbers) -> None:
        is_as_before = self._units is None or getattr(memory, "units", None) == self.units
        if numbers == self._loaded_numbers and is_as_before and isinstance(memory, Snapshot):
            arrays: Mapping[str, Sequence[Any]] = memory.arrays
        else:
            arrays = self._set_numbers(memory, numbers)
        last = len(self.problem.shape.hidden)
        self.quantities = {
            (k, name): self._array(array)
            for name, layers in arrays.items()
            for k, array in enumerate(layers, last + 1 - len(layers))
        }
        for name, argument in self.source.arguments.items():
            if argument.kind == "quantity" and argument.of in self.quantities:
                self._arguments[name] = self.quantities[argument.of]
        self.state = (*self._patterns, *self._arguments.values())

    def _set_numbers(self, memory: Memory, numbers: Numbers) -> Mapping[str, Sequence[Any]]:
        """Gives every argument its value. Returns the kept arrays, as the loops hold them."""
        record = self.record
        self._loaded_numbers = None
        self._rate = numbers["rate"]
        self._numbers = {**record.settings, **numbers}
        self._template = self.problem.new_learner(memory)
        arrays = {}
        for name in record.kept:
            is_of_weights = record.quantities[name].each == "weight"
            layers = self._template.layers if is_of_weights else [self._template]
            arrays[name] = [np.asarray(getattr(layer, name)) for layer in layers]
        if record.exact:
            least = {name: math.lcm(*map(denominator, each)) for name, each in arrays.items()}
            self._units = Units(self._recordings, self._numbers, self.problem.training.unit, least)
            if self.units["w"].bit_length() > MOST_BITS:
                raise TooLarge
        self._largest = self._largest_value(arrays)
        self._arguments = {name: self._value(each) for name, each in self.source.arguments.items()}
        self._loaded_numbers = numbers
        return {
            name: [self._in_unit(array, self.units.get(name)) for array in layers]
            for name, layers in arrays.items()
        }

    def _largest_value(self, arrays: Mapping[str, Sequence[Any]]) -> Any:
        return WILD

    @property
    def units(self) -> Mapping[str, int]:
        return self._units.of_quantity if self._units else {}

    def _in_unit(self, values: Any, unit: int | None) -> Any:
        if unit is None:
            return values + 0.0
        if isinstance(values, np.ndarray) and values.dtype == object:
            return np.frompyfunc(_whole, 2, 1)(values, unit)
        return values.astype(int) if isinstance(values, np.ndarray) else _whole(values, unit)

    def _value(self, argument: Argument) -> Any:
        kind, of = argument
        units = self._units
        if kind == "number":
            value = self._numbers[of.detail] if of.operation == "setting" else of.value
            value = self._in_unit(value, units.of[id(of)] if units else None)
            return self._array(value) if of.shape else value
        if kind == "multiplier":
            assert units
            operand, user = of
            if isinstance(user, Write):
                return units.of_quantity[user.quantity[1]] // units.of[id(operand)]
            return units.common[id(user)] // units.of[id(operand)]
        if kind == "limit":
            return int(self._largest * units.of_quantity[of[1]]) if units else float(self._largest)
        if kind == "quantity":
            of = getattr(self._template.layers[of[0]], of[1]).shape
        return self._array(np.zeros(of, int if units else float))

    def save(self) -> Snapshot:
        arrays: dict[str, list[Any]] = {name: [] for name in self.record.kept}
        for (_, name), array in self.quantities.items():
            arrays[name].append(self._array(array))
        saved = Snapshot(self.record, arrays, self.units)
        if self.record.moves:
            if self._last_saved:
                saved.share_what_is_unchanged(self._last_saved)
            self._last_saved = saved
        return saved

    def values_of(self, name: str) -> list[float]:
        values = as_list(self.quantities[len(self.problem.shape.hidden), name])
        unit = self.units.get(name, 1)
        if isinstance(values[0], list):
            return [value / unit for row in values for value in row]
        return [value / unit for value in values]

    # Steps

    def take(self, name: str, order: Any, first: int, stop: int, *limits: Any) -> Tally:
        step = self._functions[name]
        return Tally(*present(step, self.state, order, range(first, stop), *limits))

    def present(
        self, order: Sequence[int], first: int, stop: int, limits: Limits, loss: float
    ) -> Tally:
        tally = self.take("step", order, first, stop, *limits, loss)
        if tally.diverged and self.source.dialect.checked:
            raise TooLarge
        return tally

    def try_out(self, order: Sequence[int], most_mistakes: int) -> TryOut:
        tally = self.take("test", order, 0, len(order), most_mistakes, NEVER, math.inf, 0.0)
        return TryOut(tally.mistakes, tally.loss)

    def _call(self, name: str, index: int) -> Any:
        *results, too_large = self._functions[name](self.state, index)
        if too_large:
            raise TooLarge
        return results

    def move(self, turn: int) -> tuple[int, bool]:
        mistakes, updated = self._call("move", turn)
        return int(mistakes), bool(updated)

    def apply_batch(self) -> None:
        self._call("apply_batch", 0)


def _whole(value: Any, unit: int) -> int:
    return int(value.numerator * (unit // value.denominator))


class CompiledStepper(SpeltStepper):
    """On NumPy's arrays of doubles, which the processor multiplies several at a time. In an exact
    run they hold whole numbers, which they do without error up to `largest_whole`."""

    number_type: type = float
    largest_whole = 2**53

    def __init__(self, problem: Problem, order: Order, program: Program) -> None:
        super().__init__(problem, order, program)
        self._functions = _compiled(
            self.source.text, self.source.dialect.in_order and not problem.exact
        )
        self._fixed_order = np.array(problem.order, np.uint32)
        self._shuffled = self._fixed_order.copy()
        self._shuffled_for = -1

    def _dialect(self) -> Dialect:
        plain = super()._dialect()
        checked = plain.checked or plain.exact
        return plain._replace(
            for_numba=True, unrolled=3, number_type=self.number_type, checked=checked
        )

    def _inputs_and_targets(self) -> tuple[Any, Any]:
        sample = self.problem.training
        key = ("as arrays", self.record.exact, self.number_type)
        if key not in sample.derived:
            if self.record.exact and sample.peak >= self.largest_whole:
                raise CannotSpell
            inputs = sample.rows if self.record.exact else matrices.by_rows(sample)
            targets = matrices.targets(sample).T
            sample.derived[key] = tuple(
                np.ascontiguousarray(a, self.number_type) for a in (inputs, targets)
            )
        return sample.derived[key]  # type: ignore[no-any-return]

    def _array(self, values: Any) -> Any:
        return np.array(values, self.number_type, order="C")

    def _value(self, argument: Argument) -> Any:
        if argument.kind == "length":
            return argument.of
        value = super()._value(argument)
        return value if isinstance(value, np.ndarray) else self.number_type(value)

    def save(self) -> Snapshot:
        saved = super().save()
        if self.record.exact:
            arrays = saved.arrays.items()
            saved.arrays = {name: [a.astype(np.int64) for a in layers] for name, layers in arrays}
        return saved

    def _largest_value(self, arrays: Mapping[str, Sequence[Any]]) -> Any:
        if not self._units:
            return WILD
        sample = self.problem.training
        largest = self._units.largest_safe(sample.peak / sample.unit, self.largest_whole)
        now = max(abs(array).max() for layers in arrays.values() for array in layers)
        if now > largest or largest * min(self.units.values()) < 1:
            raise TooLarge
        return largest

    @cached_property
    def _counts_name(self) -> str:
        return next(name for name, each in self.source.arguments.items() if each.kind == "counts")

    @property
    def counts(self) -> Any:
        """Of each pattern's mistakes, if the dialect counts them."""
        return self._arguments[self._counts_name]

    def order_of(self, epoch: int) -> Any:
        if not self.order.is_shuffled:
            return self._fixed_order
        if epoch != self._shuffled_for:
            _compiled_shuffle()(self._shuffled, self.order.key, epoch)
            self._shuffled_for = epoch
        return self._shuffled

    def try_every_pattern(self, most_mistakes: int = NEVER) -> TryOut:
        return self.try_out(self._fixed_order, most_mistakes)  # type: ignore[arg-type]

    def take(self, name: str, order: Any, first: int, stop: int, *limits: Any) -> Tally:
        return Tally(*self._functions[name](self.state, order, first, stop, *limits))

    def watch_epochs(self, first: int, count: int, watched: Any, most_mistakes: int) -> Epochs:
        """From epoch number `first`, while they cannot go past `most_mistakes` between them."""
        schedule = self.problem.schedule
        order, shuffle = self._fixed_order, None
        if self.order.is_shuffled:
            order, shuffle = self._shuffled, _compiled_shuffle()
            self._shuffled_for = -1
        fill = compiled_epochs(self._functions["step"], shuffle)
        plan = Plan(self.order.key, first, schedule.may_converge, most_mistakes)
        return gather(partial(fill, self.state, order, plan), watched, count)

    def take_epochs(self, first: int, count: int) -> Epochs:
        """Up to `count`. If cycles are looked for, their `ends` are what `values_of("w")` gives."""
        weights = self.quantities[0, "w"].reshape(-1)
        watched = weights if self.problem.schedule.cycles else weights[:0]
        epochs = self.watch_epochs(first, count, watched, NEVER)
        if epochs.broke_off:
            raise TooLarge
        # Python divides long integers with a single rounding.
        ends = epochs.ends if self.number_type is float else epochs.ends.astype(object)
        return epochs._replace(ends=ends / self.units.get("w", 1))


class CompiledIntegersStepper(CompiledStepper):
    """For an exact run whose numbers are too long for doubles."""

    number_type = int
    largest_whole = 2**62


@lru_cache(maxsize=16)
def _compiled(text: str, in_order: bool) -> dict[str, Any]:
    """Numba compiles each function when it is first called. Nothing is written to disk."""
    from numba import njit

    # Adding a wide layer's products in any order lets the processor add several at once.
    options: dict[str, Any] = {"error_model": "numpy", "nogil": True}
    options["fastmath"] = False if in_order else {"reassoc", "contract", "nsz"}
    loop = njit(present, inline="always", **options)

    def looping(function: Callable[..., Any]) -> Any:
        step = njit(function, inline="always", **options)

        def stretch(state, order, first, stop, mistakes, changes, most_loss, loss):  # type: ignore[no-untyped-def]
            return loop(step, state, order, range(first, stop), mistakes, changes, most_loss, loss)

        return njit(stretch, **options)

    functions = _functions_in(text)
    compiled = {name: looping(functions[name]) for name in functions.keys() & {"step", "test"}}
    if "apply_batch" in functions:
        compiled["apply_batch"] = njit(functions["apply_batch"], **options)
    return compiled


@cache
def _compiled_shuffle() -> Any:
    from numba import njit
    from numba.extending import register_jitable

    for helper in (rng.first_state, rng.next_state):
        register_jitable(helper)
    return njit(rng.shuffle, nogil=True)
