"""Keeps users' text harmless, and turns anything into ASCII for terminals that need it."""

import re
import unicodedata
from functools import cache

_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_GREEK = {
    letter: name.split()[-1].lower().replace("lamda", "lambda")
    for letter in map(chr, range(ord("Α"), ord("ω") + 1))
    if " LETTER " in (name := unicodedata.name(letter, ""))
}
_SPELT = _GREEK | {
    "≥": ">=", "≤": "<=", "≠": "!=", "…": "...", "→": "->", "←": "<-", "²": "^2", "¿": "", "¡": "",
    "δ": "d_", "Δ": "d", "Σ": "sum", "±": "+-", "ß": "ss", "º": "o", "½": "1/2",
}  # fmt: skip
_LOOK_ALIKES = {
    "-": "─━╌═−–—▔▁▄▀",
    "|": "│┃║▌▐▏▕▎▊",
    "+": "✓┌┐└┘╭╮╰╯├┤┬┴┼╔╗╚╝┏┓┗┛",
    "*": "·×•",
    "~": "≈",
    ">": "▶▸›→🔎",
    "<": "◀◂‹",
    "^": "▲↑",
    "v": "▼↓",
    "o": "○",
    "x": "●",
    "#": "▒█▉▇▆▅▃▂▋▍◆",
    ".": "░",
    '"': "“”«»",
    "'": "‘’",
    "/": "↗↙",
    "\\": "↖↘",
}
_ONE_FOR_ONE = {char: plain for plain, chars in _LOOK_ALIKES.items() for char in chars}


def clean(text: str) -> str:
    """One line with no control characters, so no escape codes either."""
    if text.isprintable():
        return text
    return _UNSAFE.sub(lambda found: " " if found[0] in "\t\n\r" else "?", text)


@cache
def _nearest_ascii(char: str) -> str:
    """A look-alike or the letter without its accent; nothing for a mark; or else `?`."""
    if char in _ONE_FOR_ONE:
        return _ONE_FOR_ONE[char]
    if unicodedata.combining(char) or unicodedata.category(char) in ("Cf", "Mn"):
        return ""
    letter = unicodedata.normalize("NFKD", char)[0]
    return letter if letter.isascii() else "?"


def _spelt_out(char: str) -> str:
    return _SPELT[char] if char in _SPELT else _nearest_ascii(char)


def to_ascii(text: str) -> str:
    if text.isascii():
        return text
    return "".join([char if char.isascii() else _spelt_out(char) for char in text])


def to_ascii_in_place(text: str) -> str:
    """As `to_ascii`, for text that is already laid out: every character keeps its width."""
    if text.isascii():
        return text
    from rich.cells import cell_len

    def same_width(char: str) -> str:
        width = cell_len(char)
        return _nearest_ascii(char).ljust(width)[:width]

    return "".join([char if char.isascii() else same_width(char) for char in text])
