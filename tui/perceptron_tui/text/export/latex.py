"""Blocks as LaTeX that pdflatex compiles with only standard packages."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, islice
from typing import TYPE_CHECKING

from perceptron_tui.text.blocks import Block, Chart, Heading, Paragraph, Table, Verbatim
from perceptron_tui.text.lines import plain

if TYPE_CHECKING:
    from perceptron_tui.text.charts.figure import Figure

_MATHS = {
    "≥": "geq", "≤": "leq", "≠": "neq", "≈": "approx", "·": "cdot", "×": "times", "→": "to",
    "←": "gets", "±": "pm", "θ": "theta", "γ": "gamma", "δ": "delta", "Δ": "Delta", "Σ": "Sigma",
    "α": "alpha", "β": "beta", "η": "eta", "λ": "lambda", "μ": "mu", "σ": "sigma", "π": "pi",
    "●": "bullet", "○": "circ", "◆": "diamond",
}  # fmt: skip
_ESCAPES = {
    **{char: f"\\{char}" for char in "&%$#_{}"},
    **{char: f"{{{char}}}" for char in "[]*-<>,`'\""},
    **{char: f"\\ensuremath{{\\{name}}}" for char, name in _MATHS.items()},
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
    "|": r"\textbar{}", "…": r"\dots{}", "²": r"\textsuperscript{2}", "−": "{-}",
}  # fmt: skip
PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern,longtable,graphicx,tikz}
\usepackage[margin=2cm]{geometry}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.6em}
\setlength{\tabcolsep}{4pt}
\frenchspacing
\sloppy
\begin{document}
"""
_COLOURS = ("red!70!black", "blue!70!black", "green!50!black", "orange!90!black", "violet", "teal")
_COLUMNS_A_PAGE = 100
"""Characters across that fit between the margins."""


@cache
def _character(char: str) -> str:
    if char in _ESCAPES:
        return _ESCAPES[char]
    accented = ord(char) < 0x180 and unicodedata.decomposition(char)[:2] == "00"
    if char.isascii() or accented or char in "¿¡«»“”‘’ºª°ßæÆøØłŁœŒ€£–—":
        return char
    return f"{{[}}U+{ord(char):04X}{{]}}"  # pdflatex has no glyph for it.


def escaped(text: str) -> str:
    """A hyphen that starts a number becomes a minus sign, after which no line can break."""
    text = "".join(map(_character, unicodedata.normalize("NFC", text))).replace("{,} ", ", ")
    return re.sub(r"(^|(?<=[ (}]))\{-\}(?=\d)", "$-$", text)


def _fixed_width(text: str) -> str:
    cells = (
        rf"\makebox[0.525em]{{{_character(c)}}}" if c in _MATHS else _character(c) for c in text
    )
    return "".join(cells).replace(" ", "~")


def _tabular(
    table: Table, kept: list[int], rows: Iterable[list[str]], ruled: bool, long: bool
) -> Iterator[str]:
    layout = "".join(
        ("|" if ruled or (i in table.groups and i != kept[0]) else "")
        + ("l" if i < table.left else "r")
        for i in kept
    )
    yield f"\\begin{{longtable}}{{{layout}{'|' * ruled}}}\n\\hline\n"
    yield " & ".join(escaped(table.header[i]) for i in kept) + " \\\\\n\\hline\n"
    # A repeated header lines up only on a second pass of LaTeX, so short tables do without.
    yield "\\endhead\n" if long else ""
    for row in rows:
        cells = (
            escaped(row[i]) or (r"\rule[-1ex]{0pt}{3.6ex}\hspace{2.2em}" if ruled else "")
            for i in kept
        )
        yield " & ".join(cells) + (" \\\\ \\hline\n" if ruled else " \\\\\n")
    yield ("\\hline\n" if not ruled else "") + "\\end{longtable}\n"


def _table(table: Table, paged: bool) -> Iterator[str]:
    """In a document, a table too wide for the page is cut into several, each with column one."""
    rest = (list(row) for row in table.rows)
    first = list(islice(rest, 200))
    ruled = any(row and not row[-1] for row in first[:1]) and not table.left
    widths = [
        max(4 * ruled, *map(len, cells)) + 1.6 for cells in zip(table.header, *first, strict=True)
    ]
    parts, used = [[0]], widths[0]
    for i in range(1, len(widths)):
        if paged and used + widths[i] > _COLUMNS_A_PAGE and len(parts[-1]) > 1:
            parts.append([0])
            used = widths[0]
        parts[-1].append(i)
        used += widths[i]
    rows = chain(first, rest) if len(parts) == 1 else [*first, *rest]
    for kept in parts:
        yield from _tabular(table, kept, rows, ruled, len(first) > 40)


def _figure(figure: "Figure") -> Iterator[str]:
    def at(point: tuple[float, float]) -> str:
        return f"({point[0]:.4f},{point[1]:.4f})"

    def colour(index: int) -> str:
        return _COLOURS[index % len(_COLOURS)]

    def mark(index: int, point: tuple[float, float], size: float) -> str:
        style = f"draw={colour(index)},fill={colour(index) if index % 2 else 'white'}"
        if index % 4 < 2:
            return f"\\path[{style}] {at(point)} circle[radius={size}pt];\n"
        return (
            f"\\path[{style}] {at(point)} +(-{size}pt,-{size}pt) rectangle +({size}pt,{size}pt);\n"
        )

    yield "\\begin{center}\n\\begin{tikzpicture}[x=11cm,y=7.5cm,font=\\small]\n"
    for index, corners in figure.areas:
        yield f"\\fill[{colour(index)}!12] {' -- '.join(map(at, corners))} -- cycle;\n"
    for dashed, points in figure.lines:
        yield f"\\draw[{'dashed,gray' if dashed else 'thick'}] {' -- '.join(map(at, points))};\n"
    yield "\\draw (0,0) rectangle (1,1);\n"
    for place, label in figure.x_ticks:
        yield f"\\draw {at((place, 0))} -- +(0,-3pt) node[below] {{{escaped(label)}}};\n"
    for place, label in figure.y_ticks:
        yield f"\\draw {at((0, place))} -- +(-3pt,0) node[left] {{{escaped(label)}}};\n"
    yield f"\\node[below=16pt] at (0.5,0) {{{escaped(figure.x_name)}}};\n"
    yield f"\\node[above right] at (0,1) {{{escaped(figure.y_name)}}};\n"
    size = 3 if len(figure.points) < 60 else 1.4
    # Patterns closer than a dot's width are drawn once, so that TeX's memory is enough.
    for index, x, y in dict.fromkeys(
        (k, round(x * 150) / 150, round(y * 100) / 100) if size < 3 else (k, x, y)
        for k, (x, y) in figure.points
    ):
        yield mark(index, (x, y), size)
    for index, name in enumerate(figure.classes[:14]):
        point = (1.04, 0.96 - 0.07 * index)
        yield mark(index, point, 3) + f"\\node[right=4pt] at {at(point)} {{{escaped(name)}}};\n"
    yield "\\end{tikzpicture}\n\\end{center}\n"


def as_latex(blocks: Iterable[Block], document: bool = True) -> Iterator[str]:
    yield (
        PREAMBLE if document else "% Needs \\usepackage{longtable} and \\usepackage[T1]{fontenc}\n"
    )
    for block in blocks:
        match block:
            case Heading(text, level):
                yield f"\\{'sub' * (level - 1)}section*{{{escaped(text)}}}\n"
            case Paragraph(text):
                yield f"{escaped(text)}\n\n"
            case Verbatim(lines):
                newline = "\\\\*\n" if len(lines) < 30 else "\\\\\n"
                rows = newline.join(
                    f"\\mbox{{}}{_fixed_width(plain(line).rstrip())}" for line in lines
                )
                yield f"{{\\ttfamily\\small\\raggedright\n{rows}\\par}}\n\n"
            case Chart(_, figure):
                yield from _figure(figure)
            case Table():
                yield "{\\small\n"
                yield from _table(block, document)
                yield "}\n"
    yield "\\end{document}\n" if document else ""
