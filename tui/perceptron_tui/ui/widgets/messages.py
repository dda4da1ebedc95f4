"""What a page says to the user, under its body."""

from collections.abc import Sequence

from perceptron_tui.language.words import Words
from perceptron_tui.render.lines import Line, wrap

Message = tuple[str, str]
"""(text, role). The text may have several lines."""


def message_lines(messages: Sequence[Message], width: int, most: int, words: Words) -> list[Line]:
    """Messages with a bar down their left side."""
    lines = [
        [(words.signs(" ▌ "), role or "head"), *line]
        for text, role in messages
        if text
        for part in text.split("\n")
        for line in wrap(part, width - 4, role if role in ("good", "bad") else "")
    ]
    if len(lines) > most:
        lines[most - 1 :] = [[lines[most - 1][0], (words("page.more"), "dim")]]
    return lines
