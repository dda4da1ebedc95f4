"""How a data file was read, in words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from perceptron_tui.engine.data.patterns import Patterns
from perceptron_tui.engine.problem import Problem
from perceptron_tui.language.words import Words
from perceptron_tui.render.blocks import Block, Paragraph
from perceptron_tui.render.lines import Line, pad, shorten, text_width
from perceptron_tui.render.working.formulas import Formulas

NOT_CLASSES = ("not_classes", "vector_targets")
"""The faults of a rule that needs classes, and is given quantities."""
_MOST_CLASSES_LISTED = 50
_WIDEST_CELL = 13
_GAP = 2
_TITLE_ROWS = 2
"""A preview's column starts with its title and its role."""


def size_text(patterns: Patterns, words: Words) -> str:
    return f"{words.count('patterns', len(patterns))}, {words.count('inputs', patterns.width)}"


def classes_text(patterns: Patterns, words: Words, quantities: bool) -> str:
    sizes = patterns.sizes
    if quantities or len(sizes) > _MOST_CLASSES_LISTED:
        return words("reading.many_targets", count=len(sizes))
    listed = ", ".join(f"{words.label(label)} ({size})" for label, size in sizes.items())
    return words("reading.classes", classes=listed) if sizes else words("reading.no_classes")


def reading_blocks(
    facts: Sequence[tuple[str, dict[str, object]]],
    patterns: Patterns,
    words: Words,
    quantities: bool,
) -> Iterator[Block]:
    """How a file was read. `facts` is empty when the patterns were written in a scenario."""
    yield Paragraph(f"{size_text(patterns, words)}.", "bold")
    for code, details in facts:
        yield Paragraph(words(f"reading.{code}", **details))
    yield Paragraph(classes_text(patterns, words, quantities))


class _PreviewColumn(NamedTuple):
    texts: list[str]
    role: str
    """What the file's column is used for, such as `target`, or `out` if it is left out."""
    width: int

    def colour(self, row: int) -> str:
        if self.role == "target":
            return "head"
        if self.role == "out":
            return "dim"
        return "bold" if row < _TITLE_ROWS else ""


def _those_that_fit(columns: list[_PreviewColumn], width: int) -> list[_PreviewColumn]:
    """The first columns, then dots, and then the target and the last column."""
    pinned = [column for column in columns if column.role == "target"][:1]
    if columns[-1] not in pinned:
        pinned.append(columns[-1])
    dots = _PreviewColumn([".. "] * len(columns[0].texts), "out", len(".. "))
    left = width - dots.width - sum(column.width for column in pinned)
    first = []
    for column in columns:
        if column not in pinned:
            left -= column.width
        if left <= 0:
            break
        first.append(column)
    return [*first, dots, *(column for column in pinned if column not in first)]


def preview_lines(
    columns: Sequence[tuple[str, str, Sequence[str]]],
    first: int,
    rows: int,
    width: int,
    words: Words,
) -> list[Line]:
    """The first rows, under titles and roles. The target and the last are never cut."""
    shown = []
    for title, role, cells in columns[first:]:
        texts = [words.text(title), words(f"reading.role_{role}"), *map(words.text, cells[:rows])]
        room = min(_WIDEST_CELL, max(map(text_width, texts)))
        texts = [pad(shorten(text, room), room + _GAP) for text in texts]
        shown.append(_PreviewColumn(texts, role, room + _GAP))
    if not shown:
        return []
    if sum(column.width for column in shown) - _GAP > width:
        shown = _those_that_fit(shown, width)
    height = len(shown[0].texts)
    return [[(column.texts[n], column.colour(n)) for column in shown] for n in range(height)]


def coding_text(formulas: Formulas, advice: bool = True) -> str:
    """Which class gets which output, and how the patterns were split."""
    problem = formulas.problem
    words = formulas.words
    coding = formulas.problem.coding
    names = [words.label(label) for label in coding.classes]
    if coding.stands_for:
        parts = [words("reading.coding_prototypes", names=[names[k] for k in coding.stands_for])]
    else:
        facts = {"low": coding.low, "first": names[:1], "second": names[1:2], "classes": names}
        parts = [words(f"reading.coding_{coding.kind}", **facts)]
        is_hint_needed = not problem.shape.hidden  # A network has no trouble with several classes.
        if coding.kind == "several" and (is_hint_needed or not advice):
            parts.append(words("reading.choose_classes" if advice else "handout.one_high"))
    if problem.scaled_unasked and advice:  # A sheet has its own sentence on the scaling.
        parts.append(scaled_text(problem, words))
    if coding.scales:
        is_linear = problem.activation == "linear"
        parts.append(words("reading.standard_targets" if is_linear else "reading.scaled_targets"))
    if left_out := left_out_text(problem, words):
        parts.append(left_out)
    return " ".join(parts)


def scaled_text(problem: Problem, words: Words) -> str:
    """Says how the inputs were scaled, when nobody asked for it."""
    return words("reading.pixels" if problem.scale == "pixels" else "reading.scaled")


def left_out_text(problem: Problem, words: Words) -> str:
    """Which patterns the training does not see. Empty if it sees them all."""
    words = words.within(problem.rule.topics)
    parts = []
    if dropped := problem.coding.dropped:
        parts.append(words("reading.dropped", classes=sorted(map(words.label, dropped))))
    if control := problem.control:
        parts.append(words("reading.split", training=len(problem.training), control=len(control)))
    return " ".join(parts)
