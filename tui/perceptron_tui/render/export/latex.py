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
from perceptron_tui.render.maths_markup import Display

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
"""Rows of a table, or lines of a listing, that are kept on one page."""
_LONG_FRAGMENT = 40
"""Rows of a table for someone else's document, past which its header is repeated on each page."""
_ROWS_MEASURED = 200
_COLUMN_GAP = 1.8
"""In characters."""
_CHARACTERS_AN_EM = 2
_WIDE_BLANK = 3.6
"""In ems: room to write four decimals by hand."""
_NARROW_BLANK = 2.2
_SHORT_GROUP = 3
"""Fewer columns than this are moved to the next piece of a table, to stay with their group."""
_SHORT_DISPLAY = 10
"""Rows of equations that are kept on one page."""
_ROWS_KEPT_TOGETHER = 4
"""At each end of a longer display."""


def _layout(table: Table, columns: list[int], ruled: bool) -> str:
    """Each column's alignment, and the rules between them: `lr|rr`."""
    layout = ""
    for i in columns:
        if ruled or (i in table.groups and i != columns[0]):
            layout += "|"
        layout += "l" if i < table.left else "r"
    return layout + "|" if ruled else layout


def _tabular(
    table: Table,
    header: list[str],
    columns: list[int],
    rows: Iterable[list[str]],
    blank_ems: float,
    one_page: bool,
    repeat_header: bool,
) -> Iterator[str]:
    """A table to fill in has blank cells `blank_ems` wide, and is ruled all over."""
    ruled = blank_ems > 0
    blank = f"\\rule[-1ex]{{0pt}}{{3.6ex}}\\hspace{{{blank_ems}em}}" if ruled else ""
    environment = "tabular" if one_page else "longtable"
    if one_page:
        yield "\\centerline{%\n"
    yield f"\\begin{{{environment}}}{{{_layout(table, columns, ruled)}}}\n\\hline\n"
    if ruled:
        yield "\\rule{0pt}{3ex}"
    yield " & ".join(header[i] for i in columns) + " \\\\\n\\hline\n"
    if repeat_header:
        yield "\\endhead\n"
    end_of_row = " \\\\ \\hline\n" if ruled else " \\\\\n"
    for row in rows:
        yield " & ".join(escaped(row[i]) or blank for i in columns) + end_of_row
    if not ruled:
        yield "\\hline\n"
    yield f"\\end{{{environment}}}"
    yield "}\\medskip\n" if one_page else "\n"


def _column_widths(text_widths: list[float], blank_ems: float) -> list[float]:
    return [max(text, _CHARACTERS_AN_EM * blank_ems) + _COLUMN_GAP for text in text_widths]


def _blank_ems(text_widths: list[float]) -> float:
    """Wide blanks, unless that alone would cut the table in two."""
    narrow_fits = sum(_column_widths(text_widths, _NARROW_BLANK)) <= _COLUMNS_A_PAGE
    wide_fits = sum(_column_widths(text_widths, _WIDE_BLANK)) <= _COLUMNS_A_PAGE
    return _NARROW_BLANK if narrow_fits and not wide_fits else _WIDE_BLANK


def _pieces(table: Table, widths: list[float]) -> list[list[int]]:
    """The columns of each piece that fits across the page. Every piece starts with column 0."""
    pieces = [[0]]
    for i in range(1, len(widths)):
        piece = pieces[-1]
        if sum(widths[column] for column in piece) + widths[i] > _COLUMNS_A_PAGE and len(piece) > 1:
            # It is better cut between groups of columns, if the last group so far is short.
            starts = [
                start for start in table.groups if max(piece[1], i - _SHORT_GROUP) < start <= i
            ]
            cut = starts[-1] if starts else i
            pieces[-1] = [column for column in piece if column < cut]
            pieces.append([0, *range(cut, i)])
        pieces[-1].append(i)
    return pieces


def _table(table: Table, document: bool) -> Iterator[str]:
    """In a document, a table too wide for the page is cut into several."""
    rest = (list(row) for row in table.rows)
    first = list(islice(rest, _ROWS_MEASURED))
    text_widths = [max(map(width, set(cells))) for cells in zip(table.header, *first, strict=True)]
    ends_in_blank = any(row and not row[-1] for row in first[:1])
    blank_ems = _blank_ems(text_widths) if ends_in_blank and not table.left else 0.0
    widths = _column_widths(text_widths, blank_ems)
    pieces = _pieces(table, widths) if document else [list(range(len(widths)))]
    rows = chain(first, rest) if len(pieces) == 1 else [*first, *rest]
    one_page = document and len(first) <= _SHORT
    # A repeated header lines up only on a second pass of LaTeX, so short tables do without.
    repeat_header = len(first) > (_SHORT if document else _LONG_FRAGMENT)
    header = table.headings(LATEX)
    for columns in pieces:
        yield from _tabular(table, header, columns, rows, blank_ems, one_page, repeat_header)


def _display(display: Display) -> str:
    """A row that ends with a star stays on the same page as the next."""
    count = len(display.rows)
    text = ""
    for number, row in enumerate(display.rows[:-1], 1):
        in_the_middle = _ROWS_KEPT_TOGETHER <= number <= count - _ROWS_KEPT_TOGETHER
        may_break = count > _SHORT_DISPLAY and in_the_middle
        text += row + (" \\\\\n" if may_break else " \\\\*\n")
    return f"\\begin{{align*}}\n{text}{display.rows[-1]}\n\\end{{align*}}\n"


def _maths(block: Maths) -> Iterator[str]:
    """Equations follow their sentence with no blank line, which keeps them on its page."""
    previous: str | Display | None = None
    for passage in block.passages(LATEX, lambda text: f"\\textbf{{{text}}}"):
        if isinstance(passage, str):
            if isinstance(previous, str):
                yield "\n"
            yield passage + "\n"
        else:
            # With no sentence before it, a display would have an empty line above.
            if previous is None:
                yield "\\vspace{-0.7\\baselineskip}\n"
            elif isinstance(previous, Display):
                yield "\\par\\vspace{-\\baselineskip}\n"
            yield _display(passage)
        previous = passage
    yield "\n"


def as_latex(blocks: Iterable[Block], document: bool = True) -> Iterator[str]:
    """A whole `document`, or else a fragment to put in one."""
    if document:
        yield PREAMBLE
    else:
        yield "% Needs \\usepackage{amsmath,longtable} and \\usepackage[T1]{fontenc}\n"
    previous: Block | None = None
    for block in chosen(blocks, typeset=True):
        if document and isinstance(block, Table) and isinstance(previous, Paragraph):
            yield "\\nopagebreak\\smallskip\n"  # A table stays with the words that lead to it.
        previous = block
        match block:
            case Heading(text, level):
                if document and level == 2:
                    yield "\\keeproom{6\\baselineskip}\n"
                yield f"\\{'sub' * (level - 1)}section*{{{escaped(text)}}}\n"
            case Paragraph():
                yield block.written(LATEX) + "\n\n"
            case Maths():
                yield from _maths(block)
            case Verbatim(lines):
                newline = "\\\\*\n" if len(lines) < _SHORT else "\\\\\n"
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
    if document:
        yield "\\end{document}\n"
