"""A Hopfield network's memories and probe: reading them, and telling which one was reached."""

from collections.abc import Sequence
from typing import Any

from perceptron_tui.engine.data.exact_text import label_text
from perceptron_tui.engine.data.patterns import Number
from perceptron_tui.engine.data.scenario import Scenario
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.rng import shuffle, stream
from perceptron_tui.engine.task import Task

MOST_NEURONS = 300


def _values(scenario: Scenario) -> set[int]:
    return {x for row in scenario.patterns.rows for x in row}


def has_zeros(scenario: Scenario) -> bool:
    return 0 in _values(scenario)


def low_state(scenario: Scenario, probe: Sequence[Number]) -> int:
    """-1 if it is asked for or written anywhere, and otherwise 0."""
    values = _values(scenario)
    if scenario.patterns.unit != 1 or not (values <= {0, 1} or values <= {-1, 1}):
        raise Fault("not_memories", "patterns")
    if not 2 <= scenario.patterns.width <= MOST_NEURONS:
        raise Fault("memory_size", "patterns", limit=MOST_NEURONS)
    is_bipolar = scenario.outputs == "bipolar" if scenario.outputs else -1 in (*values, *probe)
    return -1 if is_bipolar else 0


def as_state(values: Sequence[Any], low: int, zero_is_low: bool) -> list[int]:
    """Among ±1, a 0 stands for a cell that is not known."""
    if not set(values) <= {-1, 0, 1}:
        raise Fault("not_a_state", "probe")
    zero = low if zero_is_low and -1 not in values else 0
    return [1 if value == 1 else low if value else zero for value in values]


def stored(task: Task, low: int) -> list[list[int]]:
    return [as_state(row, low, True) for row in task.scenario.patterns.rows]


def probe(task: Task, given: Sequence[Number] | None) -> list[int]:
    """By default, the first memory with a tenth of its cells flipped."""
    low, width = task.coding.low, task.shape.outputs
    if given is None:
        return noisy(stored(task, low)[0], low, task.scenario.seed)
    if len(given) != width:
        raise Fault("number_count", "probe", wanted=width, found=len(given))
    return as_state(given, low, has_zeros(task.scenario))


def noisy(state: Sequence[int], low: int, seed: int) -> list[int]:
    places = [0] * len(state)
    shuffle(places, stream(seed, "noise"), 0)
    flipped = set(places[: max(1, (len(state) + 5) // 10)])
    return [(low if s == 1 else 1) if j in flipped else s for j, s in enumerate(state)]


def turns(scenario: Scenario) -> tuple[int, ...]:
    """The moves of one sweep."""
    order, count = scenario.order, scenario.patterns.width
    if isinstance(order, str):
        return (0,) if order == "together" else tuple(range(count))
    if max(order) > count:
        raise Fault("order_neuron", "order", number=max(order), count=count)
    return tuple(number - 1 for number in order)


def reached(task: Task, state: list[int], settled: bool) -> dict[str, Any]:
    """What kind of state it is, and the memory that it is, inverts, or is nearest to."""
    low = task.coding.low
    gaps = [sum(a != b for a, b in zip(state, memory, strict=True)) for memory in stored(task, low)]
    inverse = [low + 1 - s for s in state]
    kind, index = "false", gaps.index(min(gaps))
    if not settled:
        kind = "unsettled"
    elif not gaps[index]:
        kind = "memory"
    elif inverse in stored(task, low):
        kind, index = "inverse", stored(task, low).index(inverse)
    label = task.scenario.patterns.labels[index]
    name = f"{index + 1}" + ("" if label is None else f" ({label_text(label)})")
    return {
        "state": state,
        "reached": kind,
        "memory": index + 1,
        "name": name,
        "differs": gaps[index],
    }
