"""A task's sentences, set in lines."""

import re

from perceptron_tui.language.words import Words
from perceptron_tui.render.lines import Line, plain, wrap

_WITHIN_A_FORMULA = re.compile(r" [-+=≈~≥<] |(?<=\d), (?=[-≈~]*[\d.]+[,)])")
"""The spaces of `w0 + w1 = 2` and of `(0, 1)`."""
_TIE = "\xa0"
"""A space at which lines are not broken."""


def prose_lines(text: str, width: int) -> list[Line]:
    """A formula that fits on a line is kept on one."""
    tied = _WITHIN_A_FORMULA.sub(lambda found: found[0].replace(" ", _TIE), text)
    if max(map(len, tied.split(" "))) > width:
        tied = text
    return [[(plain(line).replace(_TIE, " "), "")] for line in wrap(tied, width)]


def _lit(text: str, word: str) -> Line:
    if not word:
        return [(text, "")]
    parts = re.split(rf"\b({re.escape(word)}s?)\b", text, flags=re.IGNORECASE)
    return [(part, "head" if n % 2 else "") for n, part in enumerate(parts)]


def reply_lines(
    opening: str, text: str, role: str, width: int, words: Words, new_word: str = ""
) -> list[Line]:
    """Beside a bar. Its opening is in the bar's colour, and a new word stands out."""
    bar = (words.signs(" ▌ "), role)
    tied_word = new_word.replace(" ", _TIE)
    whole = f"{opening} {text.replace(new_word, tied_word)}"
    first, *rest = map(plain, prose_lines(whole, width - 4))
    return [
        [bar, (opening, role), *_lit(first.removeprefix(opening), new_word)],
        *([bar, *_lit(line, new_word)] for line in rest),
    ]
