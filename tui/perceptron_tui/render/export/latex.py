"""Blocks as LaTeX that pdflatex compiles with only standard packages."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from perceptron_tui.render.blocks import (
    Block,
    Chart,
    Heading,
    Maths,
    PageBreak,
    Paragraph,
    Table,
    Verbatim,
    chosen,
)
from perceptron_tui.render.export.latex_text import LATEX, escaped, fixed_width
from perceptron_tui.render.lines import plain
from perceptron_tui.render.maths import width

PREAMBLE = r"""\documentclass[10pt,a4paper,fleqn]{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern,amsmath,longtable,graphicx,tikz}
\usetikzlibrary{patterns}
\usepackage[margin=2cm]{geometry}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.4em}
\setlength{\mathindent}{1.5em}
\setlength{\jot}{1pt}
\setlength{\arraycolsep}{3pt}
\makeatletter
\renewcommand{\section}{\@startsection{section}{1}{0pt}{-2ex}{0.5ex}{\Large\bfseries}}
\renewcommand{\subsection}{\@startsection{subsection}{2}{0pt}{-1.5ex}{0.3ex}{\large\bfseries}}
\renewcommand{\subsubsection}{\@startsection{subsubsection}{3}{0pt}{-1ex}{0.1ex}{\bfseries\itshape}}
\g@addto@macro\normalsize{\abovedisplayskip=3pt\belowdisplayskip=3pt}
\makeatother
% Starts a new page unless there is this much room, as a long table may break before its first row.
\newcommand{\keeproom}[1]{\par\vskip #1\penalty9999\vskip -#1\vskip 0pt}
\clubpenalty=10000
\widowpenalty=10000
\raggedbottom
\allowdisplaybreaks
\renewcommand{\arraystretch}{1.1}
\setlength{\tabcolsep}{4pt}
\frenchspacing
\raggedright
\begin{document}
"""
_COLUMNS_A_PAGE = 102
"""Characters across that fit between the margins."""
_SHORT = 30
"""Rows of a table that is kept on one page."""


def _tabular(
    table: Table, kept: list[int], rows: Iterable[list[str]], ruled: float, kind: str, long: bool
) -> Iterator[str]:
    """A table to fill in is `ruled`, with blank cells of so many ems."""
    blank = f"\\rule[-1ex]{{0pt}}{{3.6ex}}\\hspace{{{ruled}em}}" if ruled else ""
    layout = "".join(
        ("|" if ruled or (i in table.groups and i != kept[0]) else "")
        + ("l" if i < table.left else "r")
        for i in kept
    )
    header = table.headings(LATEX)
    yield "\\centerline{%\n" * (kind == "tabular")
    yield f"\\begin{{{kind}}}{{{layout}{'|' * bool(ruled)}}}\n\\hline\n"
    yield "\\rule{0pt}{3ex}" if ruled else ""
    yield " & ".join(header[i] for i in kept) + " \\\\\n\\hline\n"
    # A repeated header lines up only on a second pass of LaTeX, so short tables do without.
    yield "\\endhead\n" if long and kind == "longtable" else ""
    for row in rows:
        cells = (escaped(row[i]) or blank for i in kept)
        yield " & ".join(cells) + (" \\\\ \\hline\n" if ruled else " \\\\\n")
    yield ("\\hline\n" if not ruled else "") + f"\\end{{{kind}}}"
    yield "}\\medskip\n" if kind == "tabular" else "\n"


def _table(table: Table, paged: bool) -> Iterator[str]:
    """In a document, a table too wide for the page is cut into several, each with column one."""
    rest = (list(row) for row in table.rows)
    first = list(islice(rest, 200))
    written = [max(map(width, set(cells))) for cells in zip(table.header, *first, strict=True)]

    def measured(ems: float) -> list[float]:
        return [max(2 * ems, own) + 1.8 for own in written]

    ruled = 0.0
    if any(row and not row[-1] for row in first[:1]) and not table.left:
        # Room for four decimals by hand, unless that alone would cut the table in two.
        ruled = 2.2 if sum(measured(2.2)) <= _COLUMNS_A_PAGE < sum(measured(3.6)) else 3.6
    widths = measured(ruled)
    kind = "tabular" if paged and len(first) <= _SHORT else "longtable"
    parts, used = [[0]], widths[0]
    for i in range(1, len(widths)):
        if paged and used + widths[i] > _COLUMNS_A_PAGE and len(parts[-1]) > 1:
            # It is better cut between groups of columns, if the last group so far is short.
            starts = [
                start for start in table.groups if parts[-1][1] < start <= i and i - start < 3
            ]
            moved = [column for column in parts[-1] if starts and column >= starts[-1]]
            parts[-1:] = [[column for column in parts[-1] if column not in moved], [0, *moved]]
            used = sum(widths[column] for column in parts[-1])
        parts[-1].append(i)
        used += widths[i]
    rows = chain(first, rest) if len(parts) == 1 else [*first, *rest]
    for kept in parts:
        yield from _tabular(
            table, kept, rows, ruled, kind, len(first) > (_SHORT // 2 if paged else 40)
        )


def _maths(block: Maths) -> Iterator[str]:
    """Equations follow their sentence with no blank line, which keeps them on its page."""
    parts = block.parts(LATEX, "\\textbf{%s}")
    for n, part in enumerate(parts):
        after_equations = n and not isinstance(parts[n - 1], str)
        if isinstance(part, str):
            yield "\n" * bool(n and not after_equations) + part + "\n"
        else:
            last = len(part) - 1
            ends = ("" if 2 < k < last - 3 and last > 9 else "*" for k in range(last))
            rows = "".join(map("{} \\\\{}\n".format, part, ends)) + part[-1]
            yield "\\par\\vspace{-\\baselineskip}\n" * bool(after_equations)
            yield "\\vspace{-0.7\\baselineskip}\n" * (not n)
            yield f"\\begin{{align*}}\n{rows}\n\\end{{align*}}\n"
    yield "\n"


def as_latex(blocks: Iterable[Block], document: bool = True) -> Iterator[str]:
    yield (
        PREAMBLE
        if document
        else "% Needs \\usepackage{amsmath,longtable} and \\usepackage[T1]{fontenc}\n"
    )
    previous: Block | None = None
    for block in chosen(blocks, True):
        if document and isinstance(block, Table) and isinstance(previous, Paragraph):
            yield "\\nopagebreak\\smallskip\n"  # A table stays with the words that lead to it.
        previous = block
        match block:
            case Heading(text, level):
                yield "\\keeproom{6\\baselineskip}\n" * (document and level == 2)
                yield f"\\{'sub' * (level - 1)}section*{{{escaped(text)}}}\n"
            case Paragraph(text, _, write):
                yield f"{LATEX.sentence(write()) if write else escaped(text)}\n\n"
            case Maths():
                yield from _maths(block)
            case Verbatim(lines):
                newline = "\\\\*\n" if len(lines) < 30 else "\\\\\n"
                rows = newline.join(
                    f"\\mbox{{}}{fixed_width(plain(line).rstrip())}" for line in lines
                )
                yield f"{{\\ttfamily\\small\\raggedright\n{rows}\\par}}\n\n"
            case Chart(_, figure):
                from perceptron_tui.render.export.tikz import as_tikz

                yield from as_tikz(figure)
            case PageBreak():
                yield "\\clearpage\n"
            case Table():
                yield "{\\small\n"
                yield from _table(block, document)
                yield "}\n"
    yield "\\end{document}\n" if document else ""
