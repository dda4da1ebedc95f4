"""Mathematics as LaTeX or Markdown has it: within a sentence, or as aligned equations.

GitHub reads a backslash before punctuation as Markdown even between dollars, so none is used.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from perceptron_tui.render import maths
from perceptron_tui.render.maths import ALIGN, END, NAME, PROSE, WORDS

_COMMANDS = {char: f"\\{name} " for char, name in (maths.GREEK | maths.SIGNS).items()}
_TRANSLATION = str.maketrans(_COMMANDS | {"Σ": "\\sum "})
_PROSE = re.compile(f"{PROSE}([^{END}]*){END}")
_MOST_ROWS = 36
"""In one display, which a reader of Markdown cannot break across pages."""


def _tex(text: str) -> str:
    text = text.replace("= ≈", "≈ ")
    if "≈" in text:
        text = re.sub("≈(?! )", "{≈}", text).replace("{≈}-", "{≈}{-}")
    text = text.replace("  ", "\\quad ").replace(": ", "\\colon ")
    return text.translate(_TRANSLATION).replace("  ", " ")


@dataclass(frozen=True)
class Markup:
    text: Callable[[str], str]
    """Escapes words outside a formula."""
    word: Callable[[str], str]
    """Sets words within one."""
    comma: str = ", "
    """Within a sentence, in a long list."""

    def formula(self, text: str) -> str:
        parts = WORDS.split(text.replace(f" {END}-", f" {END}{{-}}"))
        words = [self.word(own[1:-1]) for own in parts[1::2]]
        parts[::2] = _tex(END.join(parts[::2])).split(END)
        parts[1::2] = words
        # After a brace, Markdown would take an underscore for the start of emphasis.
        return "".join(parts).replace("}_{", "}_ {").strip()

    def sentence(self, text: str) -> str:
        parts = WORDS.split(text)
        gap, colon = maths.prose(", "), maths.prose(": ")
        parts[::2] = [own.replace("  ", gap).replace(": ", colon) for own in parts[::2]]
        parts = _PROSE.split("".join(parts))
        return "".join(self.text(p) if n % 2 else self._inline(p) for n, p in enumerate(parts))

    def _inline(self, text: str) -> str:
        if not (core := text.strip(" ")):
            return text
        if core[0] == NAME and WORDS.fullmatch(core):
            written = self.text(core[1:-1])
        elif re.fullmatch(r"[0-9.]+", core):
            written = core
        else:
            written = self.formula(core)
            written = f"${written.replace(', ', self.comma) if core.count(',') > 5 else written}$"
        return text.replace(core, written)

    def parts(self, lines: Iterable[str]) -> Iterator[str | list[str]]:
        """Each sentence, and the rows of each run of equations."""
        for aligned, run in groupby(filter(None, lines), lambda line: ALIGN in line):
            if not aligned:
                yield from map(self.sentence, run)
                continue
            equations = [line.split(ALIGN) for line in run]
            room = maths.PAGE - max(maths.width(label) for label, _ in equations)
            rows: list[str] = []
            for label, rest in equations:
                if rest.startswith("\\begin"):
                    yield from filter(None, [rows, [f"&{self.formula(rest)}"]])
                    rows = []
                    continue
                first, *more = maths.broken(rest, max(room, maths.PAGE / 2))
                if rows and len(rows) + len(more) >= _MOST_ROWS:
                    yield rows
                    rows = []
                rows.append(f"{self.formula(label)} &{self.formula(first)}".lstrip())
                for own in more:
                    indent = "" if own.startswith((" = ", " ≈ ")) else "\\quad {}"
                    rows.append(f"&{indent}{self.formula(own)}")
            yield from filter(None, [rows])


_WIDE = {ord(char): chr(ord(char) + 0xFEE0) for char in "\\{}$%#&^~`*<>|[]@"}


def markdown_word(text: str) -> str:
    """No escape means the same to every reader of Markdown, so signs take their wide forms."""
    parts = (f"\\text{{{own}}}" * bool(own) for own in text.translate(_WIDE).split("_"))
    return "\\underline{\\ }".join(parts)


_CHARACTERS = {name: char for char, name in maths.GREEK.items()}
_ACCENTS = {name: char for char, name in reversed(maths.ACCENTS.items())}


def plain_heading(heading: str) -> str:
    """What a heading that was set as mathematics says: `$\\hat{y}$` is ŷ."""
    if not re.search(r"[\\^]|_ ?\{?[hy]_", heading):
        return heading
    text = re.sub(r"\\(?:text(?:rm)?|mathrm|underline|ensuremath)|[${}]", "", heading)
    text = re.sub(rf"\\({'|'.join(_CHARACTERS)}) ?", lambda m: _CHARACTERS[m[1]], text)
    text = re.sub(rf"\\({'|'.join(_ACCENTS)})(\w)", lambda m: m[2] + _ACCENTS[m[1]], text)
    text = re.sub(r"^(.*)[_^] ?\(?([hy])_ ?(\d+)\)?", r"\2\3.\1", text.replace("\\cdot", "·"))
    return unicodedata.normalize("NFC", text)
