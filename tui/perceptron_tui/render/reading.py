"""How a data file was read, in words."""

from collections.abc import Iterator, Sequence

from perceptron_tui.engine.data.patterns import Patterns
from perceptron_tui.language.words import Words
from perceptron_tui.render.blocks import Block, Paragraph
from perceptron_tui.render.lines import Line, pad, shorten, text_width
from perceptron_tui.render.working.formulas import Formulas


def size_text(patterns: Patterns, words: Words) -> str:
    return f"{words.count('patterns', len(patterns))}, {words.count('inputs', patterns.width)}"


NOT_CLASSES = ("not_classes", "vector_targets")
"""The faults of a rule that needs classes, and is given quantities."""


def classes_text(patterns: Patterns, words: Words, quantities: bool) -> str:
    sizes = patterns.sizes
    if quantities or len(sizes) > 50:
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


def preview_lines(
    columns: Sequence[tuple[str, str, Sequence[str]]],
    first: int,
    rows: int,
    width: int,
    words: Words,
) -> list[Line]:
    """The first rows, under titles and roles. The target and the last are never cut."""
    looks = {"target": "head", "out": "dim"}
    shown = []
    for title, role, cells in columns[first:]:
        texts = [words.text(title), words(f"reading.role_{role}"), *map(words.text, cells[:rows])]
        room = min(13, max(map(text_width, texts)))
        shown.append(([pad(shorten(text, room), room + 2) for text in texts], role, room + 2))
    if sum(room for *_, room in shown) > width + 2:
        pinned = [own for own in shown if own[1] == "target"][:1]
        pinned += [shown[-1]] * (shown[-1] not in pinned)
        left, count = width - 3 - sum(room for *_, room in pinned), 0
        while (left := left + shown[count][2] * (shown[count] in pinned) - shown[count][2]) > 0:
            count += 1
        dots = ([".. "] * len(shown[0][0]), "out", 3)
        shown = [*shown[:count], dots, *(own for own in pinned if own not in shown[:count])]
    return [
        [(texts[n], looks.get(role, "bold" * (n < 2))) for texts, role, _ in shown]
        for n in range(len(shown[0][0]) if shown else 0)
    ]


def coding_text(formulas: Formulas, advice: bool = True) -> str:
    """Which class gets which output, and how the patterns were split."""
    problem, words, coding = formulas.problem, formulas.words, formulas.problem.coding
    names = [words.label(label) for label in coding.classes]
    parts = [
        words(
            f"reading.coding_{coding.kind}",
            low=coding.low,
            first=names[:1],
            second=names[1:2],
            classes=names,
        )
    ]
    if coding.kind == "several":
        parts.append(words("reading.choose_classes" if advice else "handout.one_high"))
    if coding.dropped:
        parts.append(words("reading.dropped", classes=sorted(map(words.label, coding.dropped))))
    if problem.scaled_unasked:
        parts.append(words("reading.scaled"))
    if coding.scales:
        parts.append(words("reading.scaled_targets"))
    if problem.control:
        parts.append(
            words("reading.split", training=len(problem.training), control=len(problem.control))
        )
    return " ".join(parts)
