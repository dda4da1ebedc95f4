"""Blocks as LaTeX that pdflatex compiles with only standard packages."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from perceptron_tui.text.blocks import Block, Chart, Heading, PageBreak, Paragraph, Table, Verbatim
from perceptron_tui.text.export.latex_text import escaped, fixed_width
from perceptron_tui.text.lines import plain

PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern,longtable,graphicx,tikz}
\usetikzlibrary{patterns}
\usepackage[margin=2cm]{geometry}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.6em}
\setlength{\tabcolsep}{4pt}
\frenchspacing
\sloppy
\begin{document}
"""
_COLUMNS_A_PAGE = 100
"""Characters across that fit between the margins."""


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
                    f"\\mbox{{}}{fixed_width(plain(line).rstrip())}" for line in lines
                )
                yield f"{{\\ttfamily\\small\\raggedright\n{rows}\\par}}\n\n"
            case Chart(_, figure):
                from perceptron_tui.text.export.tikz import as_tikz

                yield from as_tikz(figure)
            case PageBreak():
                yield "\\clearpage\n"
            case Table():
                yield "{\\small\n"
                yield from _table(block, document)
                yield "}\n"
    yield "\\end{document}\n" if document else ""
