"""A row of names with the current one lit, and the key that moves along it."""

from collections.abc import Sequence

from perceptron_tui.language.words import Words
from perceptron_tui.render.lines import Line, text_width


def tab_row(names: Sequence[str], current: int, key: str, width: int, words: Words) -> Line:
    """If they do not all fit, those from the current one on do."""
    first = 0
    stop = len(names)
    room = width - len(key) - 1
    while sum(text_width(name) + 2 for name in names[first:stop]) > room - 2 * (
        stop - first < len(names)
    ):
        first, stop = (first + 1, stop) if first < current - 1 else (first, stop - 1)
        if stop <= current + 1:
            break
    line: Line = [(key, "key"), (" " + words.signs("‹") * bool(first), "dim")]
    for n in range(first, stop):
        line.append((f"[{names[n]}]", "cursor") if n == current else (f" {names[n]} ", "dim"))
    return [*line, (words.signs("›") * (stop < len(names)), "dim")]
