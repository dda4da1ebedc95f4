"""A report as a list of blocks, written once and set as plain text, Markdown, HTML or LaTeX."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import TYPE_CHECKING

from perceptron_tui.text.lines import Line, pad, plain, text_width, wrap

if TYPE_CHECKING:
    from perceptron_tui.text.charts.figure import Figure


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    text: str
    role: str = ""


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Iterable[Sequence[str]]
    """Read once, so a long table need never be held in memory."""
    left: int = 0
    """How many of the first columns are words, set to the left."""
    groups: Sequence[int] = ()
    """Columns that have a rule before them."""
    least: Sequence[int] = ()
    """Widths to allow for, beyond those of the first rows."""


@dataclass(frozen=True)
class Verbatim:
    lines: Sequence[Line]


@dataclass(frozen=True)
class Chart:
    lines: Sequence[Line]
    figure: "Figure"


@dataclass(frozen=True)
class PageBreak:
    """What follows starts a new page, where the format has pages."""


Block = Heading | Paragraph | Table | Verbatim | Chart | PageBreak


def _measured(table: Table) -> tuple[list[int], Iterator[Sequence[str]]]:
    rows = iter(table.rows)
    first = list(islice(rows, 500))
    widths = [max(map(text_width, cells)) for cells in zip(table.header, *first, strict=True)]
    return list(map(max, widths, table.least or widths)), chain(first, rows)


def _aligned(table: Table, cells: Sequence[str], widths: Sequence[int]) -> list[str]:
    return [pad(cell, widths[i], right=i >= table.left) for i, cell in enumerate(cells)]


def as_lines(blocks: Iterable[Block], width: int, bar: str = "│") -> Iterator[Line]:
    previous: Block | None = None
    for block in blocks:
        if isinstance(block, PageBreak):
            previous = previous and block
            continue
        run_on = isinstance(previous, Paragraph) and isinstance(block, Paragraph)
        if previous and not isinstance(previous, Heading) and not run_on:
            yield []
        previous = block
        match block:
            case Heading(text):
                yield from wrap(text, width, "head")
            case Paragraph(text, role):
                yield from wrap(text, width, role)
            case Verbatim(lines) | Chart(lines):
                yield from lines
            case Table():
                widths, rows = _measured(block)
                gaps = [
                    f" {bar} " if i in block.groups else ("  " if i else "")
                    for i in range(len(widths))
                ]
                for n, cells in enumerate(chain([block.header], rows)):
                    text = "".join(map(str.__add__, gaps, _aligned(block, cells, widths)))
                    yield [(text.rstrip(), "" if n else "bold")]


def as_text(blocks: Iterable[Block], width: int = 100) -> Iterator[str]:
    return (plain(line).rstrip() + "\n" for line in as_lines(blocks, width, "|"))


def markdown_text(text: str) -> str:
    text = re.sub(r"([\\`*_\[\]<>|#&$~!@]|:(?=[/\w]+[/:])|(?<=www)\.)", r"\\\1", text)
    return text.replace("\\<", "&lt;")


def as_markdown(blocks: Iterable[Block]) -> Iterator[str]:
    for n, block in enumerate(blocks):
        yield "\n" if n else ""
        match block:
            case Heading(text, level):
                yield f"{'#' * level} {markdown_text(text)}\n"
            case Paragraph(text):
                yield (
                    re.sub(r"^([-+=])|^(\d+)([.)])", r"\2\\\1\3", markdown_text(text.strip()))
                    + "\n"
                )
            case Verbatim(lines) | Chart(lines):
                text = "".join(plain(line).rstrip() + "\n" for line in lines)
                fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", text))])
                yield f"{fence}text\n{text}{fence}\n"
            case PageBreak():
                yield '---\n\n<div style="page-break-after: always"></div>\n'
            case Table():
                safe = ([markdown_text(cell) for cell in row] for row in block.rows)
                table = Table([markdown_text(cell) for cell in block.header], safe, block.left)
                widths, rows = _measured(table)
                widths = [max(2, width) for width in widths]
                rules = [
                    "-" * (w - 1) + ("-" if i < table.left else ":") for i, w in enumerate(widths)
                ]
                for cells in chain([table.header, rules], rows):
                    yield f"| {' | '.join(_aligned(table, cells, widths))} |\n"


def as_html(blocks: Iterable[Block]) -> Iterator[str]:
    """For a notebook, which would also take text between dollar signs for mathematics."""
    from html import escape

    def row(cells: Sequence[str], tag: str) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>\n"

    yield '<div class="tex2jax_ignore mathjax_ignore">\n'
    for block in blocks:
        if isinstance(block, Table):
            yield f"<table><thead>{row(block.header, 'th')}</thead><tbody>\n"
            yield from (row(cells, "td") for cells in block.rows)
            yield "</tbody></table>\n"
        elif isinstance(block, Heading | Paragraph):
            yield f"<p>{escape(block.text)}</p>\n"
    yield "</div>\n"
