"""A Hopfield network's memories and probe: reading them, and telling which one was reached."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from perceptron_tui.engine.data.exact_text import label_text
from perceptron_tui.engine.data.patterns import Label, Number, Patterns, label_key
from perceptron_tui.engine.data.scenario import Scenario
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.functions import Array
from perceptron_tui.engine.rng import shuffle, stream
from perceptron_tui.engine.settings import values
from perceptron_tui.engine.settings.node import Node
from perceptron_tui.engine.task import Task

MOST_NEURONS = 1024
"""A picture of 32 by 32."""
USUAL_NOISE = Fraction(1, 10)
_MOST_NAMES_LISTED = 12


class ProbeOnly(Patterns):
    """A given matrix needs no memories. Its one pattern is then the probe, which is not one."""


def read_probe(node: Node) -> Label:
    """A tuple of cells; or one value, which is a memory's name or number."""
    items = values.items(node)
    if len(items) == 1 and isinstance(items[0].value, str):
        return values.label(items[0])
    texts = [str(item.value) for item in items]
    if set(texts) <= {"1", "0", "-1"}:  # A thousand of these need no careful reading.
        return tuple(map(int, texts))
    return values.numbers(node)


def read_noise(node: Node) -> Number:
    """A share from 0 to 1, which may be written as `20%`."""
    written = values.scalar(node)
    if written.endswith("%"):
        return Fraction(values.between(0, 100)(Node(written[:-1], node.line)), 100)
    return values.between(0, 1)(node)


@lru_cache(maxsize=4)
def _values(patterns: Patterns) -> frozenset[int]:
    return frozenset() if isinstance(patterns, ProbeOnly) else frozenset().union(*patterns.rows)


def has_zeros(scenario: Scenario) -> bool:
    """Are the memories, or with none the probe, written with 0 for a cell that is off?"""
    if isinstance(scenario.patterns, ProbeOnly):
        return -1 not in scenario.patterns.rows[0]
    return 0 in _values(scenario.patterns)


def low_state(scenario: Scenario, probe: Label) -> int:
    """-1 if it is asked for or written anywhere, and otherwise 0."""
    written = _values(scenario.patterns)
    if scenario.patterns.unit != 1 or not (written <= {0, 1} or written <= {-1, 1}):
        raise Fault("not_memories", "patterns")
    if not 2 <= scenario.patterns.width <= MOST_NEURONS:
        raise Fault("memory_size", "patterns", limit=MOST_NEURONS)
    if scenario.outputs:
        return -1 if scenario.outputs == "bipolar" else 0
    return -1 if -1 in written or (isinstance(probe, tuple) and -1 in probe) else 0


def as_state(cells: Sequence[Any], low: int, zero_is_low: bool) -> list[int]:
    """Among ±1, a 0 stands for a cell that is not known."""
    if not set(cells) <= {-1, 0, 1}:
        raise Fault("not_a_state", "probe")
    zero = low if zero_is_low and -1 not in cells else 0
    return [1 if cell == 1 else low if cell else zero for cell in cells]


@lru_cache(maxsize=4)
def stored(patterns: Patterns, low: int) -> Array:
    """A row for each memory, as a state."""
    if isinstance(patterns, ProbeOnly):
        return np.zeros((0, patterns.width), int)
    return np.where(np.array(list(patterns.rows)) == 1, 1, low)


def name_of(patterns: Patterns, index: int) -> str:
    label = patterns.labels[index]
    return f"{index + 1}" + ("" if label is None else f" ({label_text(label)})")


def source(patterns: Patterns, probe: Label) -> int | None:
    """The memory that the probe is made from, if it is. A name comes before a number."""
    if isinstance(probe, tuple):
        return None
    if probe is None:
        return 0
    names = [label_key(label) for label in patterns.labels]
    if label_key(probe) in names:
        return names.index(label_key(probe))
    if isinstance(probe, int) and 1 <= probe <= len(patterns):
        return probe - 1
    known = [name_of(patterns, index) for index in range(min(len(patterns), _MOST_NAMES_LISTED))]
    if len(patterns) > len(known):
        known.append("…")
    raise Fault("no_such_memory", "probe", name=label_text(probe), names=known)


def listed_probe(task: Task, cells: Sequence[Number]) -> list[int]:
    if len(cells) != task.shape.outputs:
        raise Fault("number_count", "probe", wanted=task.shape.outputs, found=len(cells))
    return as_state(cells, task.coding.low, has_zeros(task.scenario))


def flips(cells: int, noise: Number) -> int:
    """That share of the cells, to the nearest one. Any noise at all flips at least one."""
    return max(1, int(noise * cells + Fraction(1, 2))) if noise else 0


def noisy(state: Sequence[int], low: int, seed: int, noise: Number = USUAL_NOISE) -> list[int]:
    places = [0] * len(state)
    shuffle(places, stream(seed, "noise"), 0)
    flipped = set(places[: flips(len(state), noise)])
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
    patterns = task.scenario.patterns
    known = stored(patterns, task.coding.low)
    if not len(known):
        return {"state": state, "reached": "stable" if settled else "unsettled"}
    gaps = (known != np.array(state)).sum(axis=1).tolist()
    is_inverse = (known == task.coding.low + 1 - np.array(state)).all(axis=1).tolist()
    kind = "false"
    index = gaps.index(min(gaps))
    if not settled:
        kind = "unsettled"
    elif not gaps[index]:
        kind = "memory"
    elif True in is_inverse:
        kind = "inverse"
        index = is_inverse.index(True)
    return {
        "state": state,
        "reached": kind,
        "memory": index + 1,
        "name": name_of(patterns, index),
        "differs": gaps[index],
    }
