"""When a recorded step reads each array, and so which arrays must be stored. It writes no source.

Most arrays are *stored* where the rule makes them. Some are *inlined*: `outer(a, b)` has no lines
of its own, and whatever uses it says `a[j] * b[k]`. That reads `a` and `b` later than the rule did,
which is wrong if a write has changed them in between. These functions find such cases.

An event's *time* is its index in `Recording.events`.
"""

from collections.abc import Iterator, Sequence

from perceptron_tui.engine.fast.recording import Quantity, Recording, Write
from perceptron_tui.engine.tracing.arrays import Traced


def is_reduction(array: Traced) -> bool:
    """Such as "sum of" or "argmax of"."""
    return array.operation.endswith(" of") and array.operation != "part of"


def is_inlined(array: Traced) -> bool:
    """True of what the step is given or reads, of a part of an array, and of most matrices."""
    if not array.operands or array.operation == "part of":
        return True
    return array.ndim == 2 and array.operation != "@" and not is_reduction(array)


def last_uses(recording: Recording) -> dict[int, int]:
    """The time at which each array is last read, by its `id`. One that is never needed is left out.

    It goes backwards, so that it comes to an array after everything that uses it.
    """
    end = len(recording.events)
    last_use = {id(result): end for result in recording.results}

    def note_read(arrays: Sequence[Traced], time: int) -> None:
        for array in arrays:
            last_use[id(array)] = max(time, last_use.get(id(array), 0))

    for time in reversed(range(end)):
        event = recording.events[time]
        if isinstance(event, Write):
            indices = [part for key in event.keys for part in key if isinstance(part, Traced)]
            note_read([event.array, *indices], time)
        elif id(event) in last_use:
            # An inlined array reads its operands whenever it is read itself.
            note_read(event.operands, last_use[id(event)] if is_inlined(event) else time)
    return last_use


def _reads(array: Traced, quantity: Quantity) -> bool:
    if array.operation != "read":
        return False
    return (array.detail.slot.layer, array.detail.slot.name) == quantity


def is_overwritten(array: Traced, later: Sequence[Traced | Write]) -> bool:
    """Is it a quantity that is written to, before the last use of what it holds now?"""
    return any(isinstance(event, Write) and _reads(array, event.quantity) for event in later)


def reads_elsewhere(write: Write) -> bool:
    """Might an element's new value come from another element, which is already written?

    It would in `w[:] = w[::-1]`.
    """

    def reaches(array: Traced, is_moved: bool) -> bool:
        if _reads(array, write.quantity):
            return is_moved
        is_moved = is_moved or array.operation == "part of"
        return is_inlined(array) and any(reaches(each, is_moved) for each in array.operands)

    return reaches(write.array, bool(write.keys))


def is_increment(write: Write) -> bool:
    """Is it `w += change` or `w -= change`, for a whole matrix?"""
    array = write.array
    if write.keys or array.ndim != 2 or array.operation not in ("+", "-"):
        return False
    current, change = array.operands
    is_plain = change.shape == current.shape and not reads_elsewhere(write)
    return is_plain and _reads(current, write.quantity) and current.detail.writes == write.number


def row_factors(change: Traced) -> Iterator[Traced]:
    """Those of a product that are the same all along a row."""
    if change.operation == "outer":
        yield change.operands[0]
    elif change.operation == "·":
        for factor in change.operands:
            if factor.shape in ((), (change.shape[0], 1)):
                yield factor
            elif factor.shape == change.shape:
                yield from row_factors(factor)
