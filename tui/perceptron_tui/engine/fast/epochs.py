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


class Epochs(NamedTuple):
    """Each has a row for each epoch that was completed."""

    mistakes: Array
    places_of_last_mistakes: Array
    ends: Array
    """What was watched, as each epoch ended."""
    diverged: bool
    """In the next, which is left half done."""


def are_uneventful(problem: Problem) -> bool:
    schedule = problem.schedule
    is_plain = problem.rule.mistake_driven and not (problem.rule.batch or problem.changes_by_epoch)
    is_unlimited = schedule.clean_run == schedule.max_updates == NEVER and not schedule.restart
    return is_plain and is_unlimited and len(problem.order) <= LONGEST_EPOCH


@lru_cache(maxsize=16)
def compiled_epochs(stretch: Any, shuffle: Any) -> Callable[..., tuple[int, bool]]:
    """`stretch` is the loop's `present`, compiled. `shuffle` is `None` for a fixed order."""
    from numba import njit

    def take(state, order, key, first, may_converge, most_mistakes, watched, tallies, ends):  # type: ignore[no-untyped-def]
        """Returns how many epochs it completed, and whether the next diverged."""
        for done in range(len(tallies)):
            if most_mistakes < len(order):
                return done, False
            if shuffle is not None:
                shuffle(order, key, first + done)
            tally = stretch(state, order, 0, len(order), NEVER, NEVER, 1.0, 0.0)
            _, mistakes, place_of_last_mistake, _, _, _, _, diverged = tally
            # An epoch with no mistake has changed nothing, so the loop can take it again and stop.
            if diverged or (may_converge and not mistakes):
                return done, diverged
            most_mistakes -= mistakes
            tallies[done, 0] = mistakes
            tallies[done, 1] = place_of_last_mistake
            for i in range(len(watched)):
                ends[done, i] = watched[i]
        return len(tallies), False

    return njit(take, nogil=True)  # type: ignore[no-any-return]


def take_epochs(
    take: Callable[..., tuple[int, bool]], arguments: tuple[Any, ...], watched: Array, count: int
) -> Epochs:
    """Up to `count` of them. `arguments` are those of `take` that come before `watched`."""
    count = min(count, 1 + ROOM // max(1, len(watched)))
    tallies = np.empty((count, 2), np.int64)
    ends = np.empty((count, len(watched)), watched.dtype)
    done, diverged = take(*arguments, watched, tallies, ends)
    return Epochs(tallies[:done, 0], tallies[:done, 1], ends[:done], diverged)
