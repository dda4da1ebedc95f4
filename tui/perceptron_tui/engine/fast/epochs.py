"""Many of a perceptron's epochs in one compiled call.

Going from one epoch to the next takes Python as long as a thousand compiled steps. But while each
epoch has a mistake, and the only limit is on epochs or steps, nothing happens between them.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from perceptron_tui.engine.functions import Array
from perceptron_tui.engine.position import NEVER
from perceptron_tui.engine.problem import Problem

LONGEST_EPOCH = 20_000
"""Beside a longer one, Python's time between epochs is nothing."""
ROOM = 250_000
"""How many numbers may be copied at the epochs' ends, in one call."""
ANY_FINITE_LOSS = 1.0
"""A perceptron's loss is 0, but for a step that the loops cannot be trusted with."""


class Epochs(NamedTuple):
    """Each has a row for each epoch that was completed."""

    mistakes: Array
    places_of_last_mistakes: Array
    ends: Array
    """What was watched, as each epoch ended."""
    broke_off: bool
    """The next is left half done, at a step whose loss was infinite."""


def are_uneventful(problem: Problem) -> bool:
    schedule = problem.schedule
    is_plain = problem.rule.mistake_driven and not (problem.rule.batch or problem.changes_by_epoch)
    is_unlimited = schedule.clean_run == schedule.max_updates == NEVER and not schedule.restart
    return is_plain and is_unlimited and len(problem.order) <= LONGEST_EPOCH


class Plan(NamedTuple):
    """Numba takes a named tuple as it takes a plain one."""

    key: int
    """Of the shuffles' stream."""
    first: int
    """The number of the first epoch, from 0."""
    may_converge: bool
    most_mistakes: int
    """No epoch is begun that might take them past this."""


@lru_cache(maxsize=16)
def compiled_epochs(stretch: Any, shuffle: Any) -> Callable[..., tuple[int, bool]]:
    """`stretch` is the loop's `present`, compiled. `shuffle` is `None` for a fixed order."""
    from numba import njit

    def fill(state, order, plan, watched, tallies, ends):  # type: ignore[no-untyped-def]
        """Returns how many epochs it completed, and whether the next broke off."""
        mistakes_left = plan.most_mistakes
        for done in range(len(tallies)):
            if mistakes_left < len(order):
                return done, False
            if shuffle is not None:
                shuffle(order, plan.key, plan.first + done)
            tally = stretch(state, order, 0, len(order), NEVER, NEVER, ANY_FINITE_LOSS, 0.0)
            _, mistakes, place_of_last_mistake, _, _, _, _, broke_off = tally
            # An epoch with no mistake has changed nothing, so the loop can take it again and stop.
            if broke_off or (plan.may_converge and not mistakes):
                return done, broke_off
            mistakes_left -= mistakes
            tallies[done, 0] = mistakes
            tallies[done, 1] = place_of_last_mistake
            for i in range(len(watched)):
                ends[done, i] = watched[i]
        return len(tallies), False

    return njit(fill, nogil=True)  # type: ignore[no-any-return]


def gather(fill: Callable[..., tuple[int, bool]], watched: Array, count: int) -> Epochs:
    """Up to `count` epochs. `fill` is a compiled one, with its state, order and plan."""
    count = min(count, 1 + ROOM // max(1, len(watched)))
    tallies = np.empty((count, 2), np.int64)
    ends = np.empty((count, len(watched)), watched.dtype)
    done, broke_off = fill(watched, tallies, ends)
    return Epochs(tallies[:done, 0], tallies[:done, 1], ends[:done], broke_off)
