"""Two variations on `add`. Each is written for plain numbers, and for the rows of a working."""

from perceptron_tui.engine.arithmetic import Real, Reals, Vector
from perceptron_tui.engine.tracing.terms import Cell, Term, term_of


def add_from(w: Reals, rate: Real, signal: Real, x: Reals, first: int) -> bool:
    """w ← w + rate·signal·x, leaving out the weights before `first`."""
    if isinstance(w, Term):
        return w.add(rate, signal, _from(first, x))
    return add_numbers(w, rate, signal, x, first)


def add_numbers(w: Reals, rate: Real, signal: Real, x: Reals, first: int) -> bool:
    factor = rate * signal
    for i in range(first, len(x)):
        w[i] += factor * x[i]
    return bool(signal != 0)


def glide(
    w: Reals, rate: Real, signal: Real, x: Reals, first: int, momentum: Real, earlier: Reals
) -> bool:
    """w ← w + rate·signal·x + momentum·(w − earlier), and `earlier` becomes what w was.

    The last change is read from the weights, so it is the true one even if they were rounded.
    """
    if not isinstance(w, Term):
        return glide_numbers(w, rate, signal, x, first, momentum, earlier)
    last = Term(Vector(w.value) - earlier.value, cell=Cell("earlier", w.cell.neuron))
    earlier.value[:] = w.value
    w.become(w + rate * signal * _from(first, x) + momentum * last)
    return bool(term_of(signal).value or any(last.value))


def glide_numbers(
    w: Reals, rate: Real, signal: Real, x: Reals, first: int, momentum: Real, earlier: Reals
) -> bool:
    factor, moves = rate * signal, bool(signal != 0)
    for i in range(first, len(x)):
        last, earlier[i] = w[i] - earlier[i], w[i]
        w[i] = w[i] + factor * x[i] + momentum * last
        moves |= last != 0
    return moves


def _from(first: int, x: Reals) -> Term:
    """The inputs under their own names, with 0 for those before `first`."""
    whole = term_of(x)
    parts = [Term(0.0, cell=part.cell) for part in whole.parts[:first]] + [*whole.parts[first:]]
    return Term(Vector([0.0] * first + [*whole.value[first:]]), whole.sign, parts, whole.cell)
