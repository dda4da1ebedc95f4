"""The lines around a page's content: messages to the user, and rows of tabs."""

from collections.abc import Sequence

from perceptron_tui.language.words import Words
from perceptron_tui.render.lines import Line, text_width, wrap

Message = tuple[str, str]
"""(text, role). The text may have several lines."""


def message_lines(messages: Sequence[Message], width: int, most: int, words: Words) -> list[Line]:
    """Messages with a bar down their left side, cut short if they take over `most` lines."""
    lines: list[Line] = []
    for text, role in messages:
        if not text:
            continue
        bar = (words.signs(" ▌ "), role or "head")
        text_role = role if role in ("good", "bad") else ""
        for paragraph in text.split("\n"):
            lines += [[bar, *line] for line in wrap(paragraph, width - 4, text_role)]
    if len(lines) > most:
        last_bar = lines[most - 1][0]
        lines[most - 1 :] = [[last_bar, (words("page.more"), "dim")]]
    return lines


def tab_row(names: Sequence[str], current: int, key: str, width: int, words: Words) -> Line:
    """Names with the current one lit, after the key that moves along them.

    If they do not all fit, those on the left go first, and arrows show that there are more.
    """
    first = 0
    stop = len(names)
    room = width - len(key) - 1

    def fits() -> bool:
        arrows = 2 if stop - first < len(names) else 0
        return sum(text_width(name) + 2 for name in names[first:stop]) + arrows <= room

    while not fits():
        if first < current - 1:
            first += 1
        else:
            stop -= 1
        if stop <= current + 1:
            break
    more_before = words.signs("‹") if first > 0 else ""
    more_after = words.signs("›") if stop < len(names) else ""
    line: Line = [(key, "key"), (f" {more_before}", "dim")]
    for n in range(first, stop):
        line.append((f"[{names[n]}]", "cursor") if n == current else (f" {names[n]} ", "dim"))
    return [*line, (more_after, "dim")]
