"""A report as a list of blocks, written once and set as plain text, Markdown, HTML or LaTeX."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import TYPE_CHECKING

from perceptron_tui.render.lines import Line, pad, plain, text_width, wrap
from perceptron_tui.render.maths_markup import Markup, markdown_word

if TYPE_CHECKING:
    from perceptron_tui.render.charts.figure import Figure


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    text: str
    role: str = ""
    typeset: Callable[[], str] | None = field(default=None, compare=False)
    """The same with its formulas as mathematics."""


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
    typeset: Callable[[], Sequence[str]] | None = None
    """The header as mathematics."""

    def headings(self, markup: Markup) -> list[str]:
        if self.typeset:
            return list(map(markup.sentence, self.typeset()))
        return list(map(markup.text, self.header))


@dataclass(frozen=True)
class Verbatim:
    lines: Sequence[Line]


@dataclass(frozen=True)
class Maths:
    """Working, which is written only in the form that is asked for."""

    lines: Callable[[], Sequence[Line]]
    typeset: Callable[[], Sequence[Line]]
    lead: str = ""
    """Words that start its first line."""

    def parts(self, markup: Markup, bold: str) -> list[str | list[str]]:
        parts = list(markup.parts(map(plain, self.typeset())))
        if self.lead:
            first = parts.pop(0) if parts and isinstance(parts[0], str) else ""
            parts.insert(0, f"{bold % markup.text(self.lead)} {first}")
        return parts


@dataclass(frozen=True)
class Either:
    """Other blocks, according to whether the format has mathematics."""

    plain: Sequence["Block"]
    typeset: Sequence["Block"]


@dataclass(frozen=True)
class Chart:
    lines: Sequence[Line]
    figure: "Figure"


@dataclass(frozen=True)
class PageBreak:
    """What follows starts a new page, where the format has pages."""


Block = Heading | Paragraph | Table | Verbatim | Maths | Either | Chart | PageBreak


def chosen(blocks: Iterable[Block], typeset: bool) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, Either):
            yield from block.typeset if typeset else block.plain
        else:
            yield block


def _measured(table: Table) -> tuple[list[int], Iterator[Sequence[str]]]:
    rows = iter(table.rows)
    first = list(islice(rows, 500))
    widths = [max(map(text_width, cells)) for cells in zip(table.header, *first, strict=True)]
    return list(map(max, widths, table.least or widths)), chain(first, rows)


def _aligned(table: Table, cells: Sequence[str], widths: Sequence[int]) -> list[str]:
    return [pad(cell, widths[i], right=i >= table.left) for i, cell in enumerate(cells)]


def as_lines(blocks: Iterable[Block], width: int, bar: str = "│") -> Iterator[Line]:
    previous: Block | None = None
    for block in chosen(blocks, False):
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
            case Maths(write, _, lead):
                for n, line in enumerate(write()):
                    yield [(f"{lead} ", ""), *line] if lead and not n else line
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
    text = re.sub(r"([\\`*_\[\]<>|#&$~^!@]|:(?=[/\w]+[/:])|(?<=www)\.)", r"\\\1", text)
    return text.replace("\\<", "&lt;")


MARKDOWN = Markup(markdown_text, markdown_word)


def _markdown_part(part: str | list[str]) -> str:
    if isinstance(part, str):
        return re.sub(r"^([-+=])|^(\d+)([.)])", r"\2\\\1\3", part.strip()) + "\n"
    rows = " \\\\\n".join(part)
    return f"$$\n\\begin{{aligned}}\n{rows}\n\\end{{aligned}}\n$$\n"


def as_markdown(blocks: Iterable[Block]) -> Iterator[str]:
    for n, block in enumerate(chosen(blocks, True)):
        yield "\n" if n else ""
        match block:
            case Heading(text, level):
                yield f"{'#' * level} {markdown_text(text)}\n"
            case Paragraph(text, _, write):
                yield _markdown_part(MARKDOWN.sentence(write()) if write else markdown_text(text))
            case Maths():
                yield "\n".join(map(_markdown_part, block.parts(MARKDOWN, "**%s**")))
            case Verbatim(lines) | Chart(lines):
                text = "".join(plain(line).rstrip() + "\n" for line in lines)
                fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", text))])
                yield f"{fence}text\n{text}{fence}\n"
            case PageBreak():
                yield '---\n\n<div style="page-break-after: always"></div>\n'
            case Table():
                safe = ([markdown_text(cell) for cell in row] for row in block.rows)
                table = Table(block.headings(MARKDOWN), safe, block.left)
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
    for block in chosen(blocks, False):
        if isinstance(block, Table):
            yield f"<table><thead>{row(block.header, 'th')}</thead><tbody>\n"
            yield from (row(cells, "td") for cells in block.rows)
            yield "</tbody></table>\n"
        elif isinstance(block, Heading | Paragraph):
            yield f"<p>{escape(block.text)}</p>\n"
    yield "</div>\n"
