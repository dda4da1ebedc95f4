"""Any text as LaTeX that prints it."""

import re
import unicodedata
from functools import cache, lru_cache

from perceptron_tui.render.maths import GREEK, SIGNS
from perceptron_tui.render.maths_markup import Markup

_MATHS = GREEK | SIGNS | {"●": "bullet", "○": "circ", "◆": "diamond"}
_ESCAPES = {
    **{char: f"\\{char}" for char in "&%$#_{}"},
    **{char: f"{{{char}}}" for char in "[]*-<>,`'\""},
    **{char: f"\\ensuremath{{\\{name}}}" for char, name in _MATHS.items()},
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
    "|": r"\textbar{}", "…": r"\dots{}", "²": r"\textsuperscript{2}", "−": "{-}",
    "½": r"\textonehalf{}", "╌": "{-}\\,{-}",
}  # fmt: skip

_IN_THE_FONT = "¿¡«»“”‘’ºª°ßæÆøØłŁœŒ€£–—"
_END_OF_LATIN = 0x180
"""Where Unicode's letters for European languages end."""


@cache
def _character(char: str) -> str:
    if char in _ESCAPES:
        return _ESCAPES[char]
    # An accented letter decomposes to an ASCII one, whose code starts with 00, and its accent.
    accented = ord(char) < _END_OF_LATIN and unicodedata.decomposition(char).startswith("00")
    if char.isascii() or accented or char in _IN_THE_FONT:
        return char
    return f"{{[}}U+{ord(char):04X}{{]}}"  # pdflatex has no glyph for it.


@lru_cache(maxsize=4096)
def escaped(text: str) -> str:
    """A hyphen that starts a number becomes a minus sign, after which no line can break."""
    text = "".join(map(_character, unicodedata.normalize("NFC", text))).replace("{,} ", ", ")
    return re.sub(r"(^|(?<=[ (}]))\{-\}(?=\d)", "$-$", text)


LATEX = Markup(escaped, lambda text: f"\\textrm{{{escaped(text)}}}", ",\\allowbreak ")


def fixed_width(text: str) -> str:
    """For a typewriter font. A sign from the mathematics font is boxed to the width of a letter."""
    cells = (
        rf"\makebox[0.525em]{{{_character(char)}}}" if char in _MATHS else _character(char)
        for char in text
    )
    return "".join(cells).replace(" ", "~")
