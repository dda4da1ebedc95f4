"""Mathematics on its way to LaTeX or Markdown.

It is TeX, except that signs and Greek letters are still characters, and that words are fenced off
by control characters. No user's text can hold those, so each format can escape every word.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from perceptron_tui.language.characters import clean

PROSE, NAME, END, ALIGN = "\x02\x04\x03\x05"
"""Prose is between formulas, and a name is within one. An equation is aligned at `ALIGN`."""
WORDS = re.compile(f"([{PROSE}{NAME}][^{END}]*{END})")
PAGE = 88
"""The width of a line, in digits."""

_LETTERS = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi _ pi rho varsigma "
    "sigma tau upsilon varphi chi psi omega"
)
_CAPITALS = "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
GREEK = {chr(ord("α") + n): name for n, name in enumerate(_LETTERS.split()) if name != "_"}
GREEK |= dict(zip("ΓΔΘΛΞΠΣΥΦΨΩϵϕϑ", f"{_CAPITALS} epsilon phi vartheta".split(), strict=True))
SIGNS = {
    "≥": "geq", "≤": "leq", "≠": "neq", "≈": "approx", "·": "cdot", "×": "times", "→": "to",
    "←": "gets", "±": "pm", "…": "dots",
}  # fmt: skip
ACCENTS = {
    "\u0302": "hat", "\u0303": "tilde", "\u0304": "bar", "\u0305": "bar", "\u0307": "dot",
    "\u0308": "ddot", "\u0301": "acute", "\u0300": "grave", "\u030c": "check", "\u0306": "breve",
}  # fmt: skip
_GREEK = "".join(GREEK)
_SYMBOL = re.compile(
    f"(Δ?)([A-Za-z{_GREEK}])([{''.join(ACCENTS)}]?)(?:_?([0-9]+)|_([A-Za-z0-9]{{1,3}}))?(['²]?)"
)
_LOWERED = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_NUMBER = re.compile(r"(-?)([0-9]+(?:\.[0-9]+)?)(?:/([0-9]+)|e(-?[0-9]+))?")


def prose(text: str) -> str:
    return f"{PROSE}{clean(text)}{END}" if text else ""


def name(text: str) -> str:
    """Any text, upright within a formula."""
    parts = re.split(f"([{_GREEK}±])", clean(text))
    return "".join(
        own.replace("Σ", "\\Sigma ") if n % 2 else f"{NAME}{own}{END}" * bool(own)
        for n, own in enumerate(parts)
    )


@lru_cache(maxsize=4096)
def number(shown: str) -> str:
    """Digits as they are shown, or the name of the neuron or weight that stands for a number."""
    if not (found := _NUMBER.fullmatch(shown)):
        neuron, dot, own = shown.rpartition(".")
        return owned(symbol(neuron), symbol(own)) if dot else symbol(shown)
    sign, digits, bottom, power = found.groups()
    if bottom:
        return f"{sign}\\tfrac{{{digits}}}{{{bottom}}}"
    return f"{sign}{digits}×10^{{{power}}}" if power else shown


def label(text: str) -> str:
    return number(text) if _NUMBER.fullmatch(text) else name(text)


def is_symbol(text: str) -> bool:
    return bool(_SYMBOL.fullmatch(_decomposed(text)))


def _decomposed(text: str) -> str:
    return unicodedata.normalize("NFD", text.translate(_LOWERED))


@lru_cache(maxsize=4096)
def symbol(text: str) -> str:
    """A letter, with any accent and subscript. Anything else is a name."""
    if not (found := _SYMBOL.fullmatch(_decomposed(text))):
        return name(text)
    change, letter, accent, digits, letters, prime = found.groups()
    letter = letter.replace("Σ", "\\Sigma ")
    letter = f"\\{ACCENTS[accent]}{{{letter}}}" if accent else letter
    return change + indexed(letter, digits or letters or "") + prime.replace("²", "^{2}")


def indexed(base: str, index: str) -> str:
    if not index:
        return base
    return f"{{{base}}}_{{{index}}}" if "_" in WORDS.sub("", base) else f"{base}_{{{index}}}"


def owned(neuron: str, base: str) -> str:
    """In braces, so that a prime or a power may follow."""
    return f"{{{base}^{{({neuron})}}}}"


_UNSEEN = re.compile(rf"\\[A-Za-z]+|[{{}}^_ {PROSE}{NAME}{END}{ALIGN}]")


def width(text: str) -> float:
    """About how many digits wide it is set."""
    count = text.count
    signs = 1.5 * (count(" + ") + count(" - ")) + 1.7 * (count("=") + count("≈")) + count("·") / 2
    capitals = sum(map(str.isupper, text)) / 2 + count("m") / 2 + count("w") / 2
    narrow = (count(".") + count("(") / 2 + count(")") / 2) * 0.44
    return len(_UNSEEN.sub("", text)) + signs + capitals + count("-") * 0.55 - narrow


_TOKENS = re.compile(f"{WORDS.pattern}|[{{}}]| (?=[-+=≈] )|(?<=,) |  |(?=·)")


def _pieces(text: str) -> Iterator[str]:
    """Between which a line may break: never within braces."""
    depth = start = 0
    for found in _TOKENS.finditer(text):
        depth += {"{": 1, "}": -1}.get(found[0], 0)
        least = 0 if found[0] else PAGE / 3  # Only a long product is broken.
        if not depth and found[0][:1] not in ("}", NAME) and found.start() - start > least:
            yield text[start : found.start()]
            start = found.start()
    yield text[start:]


def broken(text: str, room: float) -> list[str]:
    """In lines that fit, each starting at an equals sign if it can."""
    if len(text) < room / 2 or width(text) <= room:
        return [text]
    sides: list[list[str]] = []
    for piece in _pieces(text):
        if not sides or piece.startswith((" = ", " ≈ ", PROSE)):
            sides.append([])
        sides[-1].append(piece)
    lines, left = [""], room
    for side in sides:
        sizes = list(map(width, side))
        for n, (piece, size) in enumerate(zip(side, sizes, strict=True)):
            if (size if n else sum(sizes)) > left and left < room - 4:
                lines.append("")
                left = room - 2
            lines[-1] += piece
            left -= size
    return lines
