"""A report as a list of blocks, written once and set as plain text, Markdown, HTML or LaTeX."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import TYPE_CHECKING

from perceptron_tui.render.lines import Line, pad, plain, text_width, wrap
from perceptron_tui.render.maths import joined, tree_of
from perceptron_tui.render.maths_markup import Display, Markup, markdown_word

if TYPE_CHECKING:
    from perceptron_tui.render.charts.figure import Figure

_ROWS_MEASURED = 500
"""A table's columns are sized by its first rows, so that the rest need not be held in memory."""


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

    def written(self, markup: Markup) -> str:
        if self.typeset:
            return markup.sentence(tree_of(self.typeset()))
        return markup.text(self.text)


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
            return [markup.sentence(tree_of(heading)) for heading in self.typeset()]
        return list(map(markup.text, self.header))


@dataclass(frozen=True)
class Verbatim:
    """Lines that keep their layout, in letters of fixed width."""

    lines: Sequence[Line]


@dataclass(frozen=True)
class Maths:
    """Working, which is written only in the form that is asked for."""

    lines: Callable[[], Sequence[Line]]
    typeset: Callable[[], Sequence[Line]]
    lead: str = ""
    """Words that start its first line."""

    def passages(self, markup: Markup, bold: Callable[[str], str]) -> list[str | Display]:
        trees = [tree_of(joined(*(text for text, _ in line))) for line in self.typeset()]
        passages = list(markup.passages(trees))
        if self.lead:
            starts_with_sentence = passages and isinstance(passages[0], str)
            sentence = passages.pop(0) if starts_with_sentence else ""
            passages.insert(0, f"{bold(markup.text(self.lead))} {sentence}")
        return passages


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
    """The blocks, with each `Either` replaced by one of its alternatives."""
    for block in blocks:
        if isinstance(block, Either):
            yield from block.typeset if typeset else block.plain
        else:
            yield block


def _measured(table: Table) -> tuple[list[int], Iterator[Sequence[str]]]:
    """Its columns' widths, and its rows."""
    rows = iter(table.rows)
    first = list(islice(rows, _ROWS_MEASURED))
    widths = [max(map(text_width, cells)) for cells in zip(table.header, *first, strict=True)]
    return list(map(max, widths, table.least or widths)), chain(first, rows)


def _aligned(table: Table, cells: Sequence[str], widths: Sequence[int]) -> list[str]:
    return [pad(cell, widths[i], right=i >= table.left) for i, cell in enumerate(cells)]


def _table_lines(table: Table, bar: str) -> Iterator[Line]:
    widths, rows = _measured(table)
    gaps = [""]
    for i in range(1, len(widths)):
        gaps.append(f" {bar} " if i in table.groups else "  ")

    def text(cells: Sequence[str]) -> str:
        aligned = _aligned(table, cells, widths)
        return "".join([gap + cell for gap, cell in zip(gaps, aligned, strict=False)]).rstrip()

    yield [(text(table.header), "bold")]
    for cells in rows:
        yield [(text(cells), "")]


def as_lines(blocks: Iterable[Block], width: int, bar: str = "│") -> Iterator[Line]:
    previous: Block | None = None
    for block in chosen(blocks, typeset=False):
        if isinstance(block, PageBreak):
            if previous:
                previous = block  # So that a blank line follows.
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
                    yield [(f"{lead} ", ""), *line] if lead and n == 0 else line
            case Table():
                yield from _table_lines(block, bar)


def as_text(blocks: Iterable[Block], width: int = 100) -> Iterator[str]:
    return (plain(line).rstrip() + "\n" for line in as_lines(blocks, width, "|"))


_MEANINGFUL_TO_MARKDOWN = re.compile(
    r"[\\`*_\[\]<>|#&$~^!@]"
    r"|:(?=[/\w]+[/:])"  # The colon of a link or of an emoji's name.
    r"|(?<=www)\."  # The dot that would make a link.
)


def markdown_text(text: str) -> str:
    """Any text as Markdown that shows it."""
    return _MEANINGFUL_TO_MARKDOWN.sub(r"\\\g<0>", text).replace("\\<", "&lt;")


MARKDOWN = Markup(markdown_text, markdown_word)


def _markdown_passage(passage: str | Display) -> str:
    if isinstance(passage, Display):
        rows = " \\\\\n".join(passage.rows)
        return f"$$\n\\begin{{aligned}}\n{rows}\n\\end{{aligned}}\n$$\n"
    # A paragraph that starts with `-` or `1.` would be taken for a list.
    return re.sub(r"^([-+=])|^(\d+)([.)])", r"\2\\\1\3", passage.strip()) + "\n"


def _markdown_code(lines: Sequence[Line]) -> str:
    """The fence is longer than any run of backticks within it."""
    text = "".join(plain(line).rstrip() + "\n" for line in lines)
    longest_run = max(map(len, re.findall("`+", text)), default=0)
    fence = "`" * max(3, longest_run + 1)
    return f"{fence}text\n{text}{fence}\n"


def _markdown_table(table: Table) -> Iterator[str]:
    escaped_rows = ([markdown_text(cell) for cell in row] for row in table.rows)
    table = Table(table.headings(MARKDOWN), escaped_rows, table.left)
    widths, rows = _measured(table)
    widths = [max(len("-:"), width) for width in widths]
    # A colon at the end of a column's rule sets the column to the right.
    rules = ["-" * (width - 1) + ("-" if i < table.left else ":") for i, width in enumerate(widths)]
    for cells in chain([table.header, rules], rows):
        yield f"| {' | '.join(_aligned(table, cells, widths))} |\n"


def as_markdown(blocks: Iterable[Block]) -> Iterator[str]:
    for n, block in enumerate(chosen(blocks, typeset=True)):
        if n > 0:
            yield "\n"
        match block:
            case Heading(text, level):
                yield f"{'#' * level} {markdown_text(text)}\n"
            case Paragraph():
                yield _markdown_passage(block.written(MARKDOWN))
            case Maths():
                passages = block.passages(MARKDOWN, lambda text: f"**{text}**")
                yield "\n".join(map(_markdown_passage, passages))
            case Verbatim(lines) | Chart(lines):
                yield _markdown_code(lines)
            case PageBreak():
                yield '---\n\n<div style="page-break-after: always"></div>\n'
            case Table():
                yield from _markdown_table(block)


def as_html(blocks: Iterable[Block]) -> Iterator[str]:
    """For a notebook, which would also take text between dollar signs for mathematics."""
    from html import escape

    def row(cells: Sequence[str], tag: str) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>\n"

    yield '<div class="tex2jax_ignore mathjax_ignore">\n'
    for block in chosen(blocks, typeset=False):
        if isinstance(block, Table):
            yield f"<table><thead>{row(block.header, 'th')}</thead><tbody>\n"
            yield from (row(cells, "td") for cells in block.rows)
            yield "</tbody></table>\n"
        elif isinstance(block, Heading | Paragraph):
            yield f"<p>{escape(block.text)}</p>\n"
        elif lines := "".join(as_text([block])):
            yield f"<pre>{escape(lines)}</pre>\n"
    yield "</div>\n"
