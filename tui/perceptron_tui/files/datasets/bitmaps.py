"""Patterns that are drawn over several rows, in digits or in characters such as # and .

Throughout, `like` is how the training file drew its pictures, when this is a file to go with it,
and `grey` says that their height is known, so that a pixel may be any number.
"""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.datasets.grid import Grid, check_size, looks_numeric
from perceptron_tui.files.datasets.table import Picture, Table, fault_at

_INK = "#Xx*@█■●+1"
_PAPER = "._-·□░○oO0"
_DRAWN = re.compile(f"[{re.escape(_INK + _PAPER)}]+").fullmatch
_BITS = frozenset(("0", "1", "-1", "+1"))
_COPY = re.compile(r"(?<=\S)[ _-]*(\(.*\)|(?<![\d.])\d+)$|[ ,_-]+(font|fuente|noisy|ruido).*")
"""What tells the copies of a letter apart: A1, A_2, A (noisy)."""

_WIDE_GAP = r"\s{2,}|\t|\|"
# The first lines that are enough to tell each layout by. Most files are of neither.
_SAMPLE_SIDE_BY_SIDE = 60
_SAMPLE_STACKED = 200
_LONGEST_SIDE = 16
"""A picture is believed to be larger than this only if there is other evidence."""

Line = tuple[int, str]
"""A line's number and its text."""


@dataclass
class _Block:
    """One picture, and the text above, below and beside it, any of which may be its name."""

    line: int
    rows: list[list[str]] = field(default_factory=list)
    before: Line | None = None
    after: Line | None = None
    beside: str = ""


def _tokens(text: str) -> list[str]:
    return re.findall(r"[^\s,;|\[\]]+", text.replace("−", "-"))


def _pixels(tokens: list[str], grey: bool) -> list[str]:
    """A line's pixels, or none if it is not a row of a picture. Grey pixels are any numbers."""
    are_values = _BITS.issuperset(tokens) or (grey and all(map(looks_numeric, tokens)))
    if are_values and len(tokens) > 1:
        return tokens
    packed = "".join(tokens)
    if len(packed) < 2 or not _DRAWN(packed):
        return []
    if len(tokens) not in (1, len(packed)):  # It is one word, or else a word for each pixel.
        return []
    # 0.1 and -1 are numbers, although they are written with a picture's characters.
    if re.search("[01]", packed) and not packed.isdigit():
        return []
    return list(packed)


def _lines(grid: Grid, most: int | None = None) -> list[Line]:
    """The lines that are not blank, among the first `most`."""
    if grid.lines:
        return [(n, line.rstrip()) for n, line in enumerate(grid.lines[:most], 1) if line.strip()]
    return [(n, " ".join(cells)) for n, cells in grid.rows[:most]]


def _spaces_as_dots(lines: list[Line]) -> list[Line]:
    """A drawing whose paper is spaces, with dots for them."""
    drawn = {n: text for n, text in lines if re.fullmatch(r"[ #*█]+|[ X]{2,}", text)}
    if 2 * len(drawn) <= len(lines):
        return lines
    width = max(map(len, drawn.values()))
    return [(n, text.ljust(width).replace(" ", ".") if n in drawn else text) for n, text in lines]


def _row_and_name(tokens: list[str], width: int, grey: bool) -> tuple[list[str], str]:
    """A line's pixels, and the picture's name if that is written after or before them."""
    row = _pixels(tokens, grey)
    if len(row) != width and len(tokens) > 1:
        for name, rest in ((tokens[-1], tokens[:-1]), (tokens[0], tokens[1:])):
            if name[0].isalnum():
                beside = _pixels(rest, grey and name.isalpha())
                if len(beside) == width:
                    return beside, name
    return row, ""


def _blocks(lines: list[Line], width: int, height: int | None) -> list[_Block]:
    """Runs of rows, each with the lines of text that are nearest to it."""
    blocks: list[_Block] = []
    text: Line | None = None
    for number, line in lines:
        row, name = _row_and_name(_tokens(line), width, grey=bool(height))
        last = blocks[-1] if blocks else None
        if len(row) != width:
            if not re.fullmatch(r"[-=_~ ]{3,}", line):
                text = (number, line)
            if last and not last.after:
                last.after = text
            continue
        if not last or last.line + len(last.rows) != number or len(last.rows) == height:
            last = _Block(number, before=text)
            blocks.append(last)
        last.rows.append(row)
        last.beside = last.beside or name
        text = None
    return blocks


def _row_of_each(line: str) -> list[list[str]]:
    """A line's rows of pixels, one for each of the pictures that it crosses."""
    for gap in (_WIDE_GAP, r"\s"):
        parts = filter(str.strip, re.split(gap, line.strip()))
        rows = [_pixels(_tokens(part), False) for part in parts]
        if rows and all(len(row) == len(rows[0]) > 2 for row in rows):
            return rows
    return []


def _captions(line: Line | None, count: int) -> list[Line | None]:
    """A name for each of `count` pictures that stand side by side, if the line has as many."""
    if line:
        number, text = line
        for gap in (_WIDE_GAP, r"\s+"):
            names = re.split(gap, text.strip())
            if len(names) == count:
                return [(number, name) for name in names]
    return [None] * count


def _side_by_side(lines: list[Line], height: int | None) -> list[_Block]:
    """Pictures that are drawn side by side, in one band or several. Empty if they are not."""
    rows = {number: parts for number, text in lines if (parts := _row_of_each(text))}
    crossing_several = sum(len(parts) > 1 for parts in rows.values())
    if 2 * len(rows) <= len(lines) or 2 * crossing_several < len(rows):
        return []
    texts = {line[0]: line for line in lines if line[0] not in rows}
    blocks: list[_Block] = []
    band: list[_Block] = []
    for number, parts in rows.items():
        if len(parts) != len(band) or number - 1 not in rows or len(band[0].rows) == height:
            above = _captions(texts.get(number - 1) or texts.get(number - 2), len(parts))
            band = [_Block(number, before=name) for name in above]
            blocks += band
        below = _captions(texts.get(number + 1), len(parts))
        for block, row, name in zip(band, parts, below, strict=True):
            block.rows.append(row)
            block.after = name
    used = {pixel for block in blocks for row in block.rows for pixel in row}
    if len(used) < 2 or len({len(block.rows[0]) for block in blocks}) > 1:
        return []
    if not any(map(looks_numeric, used)):
        return blocks
    # Digits in groups may well be a table of numbers, so they need more to go by.
    drawn = [text for number, text in lines if number in rows]
    first_parts = next(iter(rows.values()))
    pixels_are_spaced = len(_tokens(drawn[0])) > len(first_parts)
    if pixels_are_spaced:
        is_captioned = blocks[0].before and len(blocks[0].rows) <= _LONGEST_SIDE
        return blocks if height or is_captioned else []
    has_leading_zero = re.search(r"\b0\d", " ".join(drawn))
    return blocks if height and has_leading_zero else []


def _names(blocks: list[_Block]) -> list[str]:
    """The pictures' names. Empty if they have none: a lone title or footnote is no name."""
    if all(block.beside for block in blocks):
        return [block.beside for block in blocks]
    before = [block.before for block in blocks]
    after = [block.after for block in blocks]
    if all(before) and all(after):
        distance_above = sum(block.line - block.before[0] for block in blocks if block.before)
        distance_below = sum(
            block.after[0] - block.line - len(block.rows) + 1 for block in blocks if block.after
        )
        if distance_below < distance_above:
            before = after
    for captions in (before, after):
        if all(captions):
            return [line[1].strip("#%/:;,=\"' \t") or line[1] for line in captions if line]
    if any(before[1:]) or any(block.beside for block in blocks):
        unnamed = next(block for block in blocks if not (block.before or block.beside))
        raise fault_at(unnamed.line, "bitmap_name")
    return []


def _are_a_table(blocks: list[_Block], width: int) -> bool:
    """Rows of 0 and 1 may only be patterns, set out in groups."""
    heights = Counter(len(block.rows) for block in blocks)
    height, alike = heights.most_common(1)[0]
    if alike < 2 or 3 * alike < 2 * len(blocks) or height < 3 or width < 3:
        return True
    above = [_tokens(block.before[1].lstrip("#%/")) for block in blocks if block.before]
    if above and len(above[0]) == width and all(names == above[0] for names in above):
        return True
    classes = [{row[-1] for row in block.rows} for block in blocks]
    inputs = [{tuple(row[:-1]) for row in block.rows} for block in blocks]
    if len(blocks) == 2:
        a_class_each = len(classes[0]) == len(classes[1]) == 1 and classes[0] != classes[1]
        if a_class_each and len(inputs[0] | inputs[1]) == 2 * height:
            return True
    # Each group may be a whole truth table.
    return all(len(cases) == 2 ** (width - 1) for cases in inputs)


def _values(blocks: list[_Block], blank: str) -> list[list[str]]:
    """Each picture's pixels as numbers, row after row: 1 for ink, and `blank` for paper."""
    flat = [[pixel for row in block.rows for pixel in row] for block in blocks]
    used = set[str]().union(*flat)
    # With nothing darker beside it, o is the ink.
    ink = {*_INK} if used & {*_INK} else {"o", "O"}
    value = {}
    for pixel in used:
        if looks_numeric(pixel):
            value[pixel] = pixel
        else:
            value[pixel] = "1" if pixel in ink else blank
    return [[value[pixel] for pixel in picture] for picture in flat]


def pixels_of(drawing: str, blank: str) -> list[str]:
    """The values of one picture, written as text."""
    rows = [_pixels([row], False) or [row] for row in drawing.split()]
    for row in rows:
        for pixel in row:
            if not (looks_numeric(pixel) or _DRAWN(pixel)):
                raise Fault("not_a_number", text=pixel)
    return _values([_Block(0, rows)], blank)[0]


def _stem(name: str) -> str:
    """The name without what marks it as a copy: A for A_2."""
    return _COPY.sub("", name) or name


def _class_among(name: str, known: Collection[str]) -> str:
    """The name, shortened until the training file knows it. If it never does, it stays whole."""
    shortened = name
    while shortened.casefold() not in known and _stem(shortened) != shortened:
        shortened = _stem(shortened)
    return shortened if shortened.casefold() in known else name


def _classes(names: Sequence[str], like: Picture | None) -> Sequence[str]:
    if like:
        return [_class_among(name, like.classes) for name in names]
    # Digit 1 and Digit 2 have only their numbers to tell them apart.
    stems = list(map(_stem, names))
    return stems if len(set(stems)) > 1 else names


def _sample_rows(head: list[Line], grey: bool, like: Picture | None) -> list[tuple[list[str], int]]:
    """The rows of pixels among the first lines, each with the number of words that spell it."""
    lines = [_tokens(text) for _, text in head]
    found = [(row, len(tokens)) for tokens in lines if (row := _pixels(tokens, grey))]
    if grey and not found and not like:
        # Every row may carry its picture's name.
        for tokens in lines:
            for rest in (tokens[:-1], tokens[1:]):
                if row := _pixels(rest, grey):
                    found.append((row, len(rest)))
    return found


def _stacked(grid: Grid, rows: int | None, like: Picture | None) -> tuple[list[_Block], bool]:
    """Pictures one under another, if any, and whether they could pass for a table of numbers."""
    height = like.height if like else rows
    grey = bool(height and height > 1)
    head = _spaces_as_dots(_lines(grid, _SAMPLE_STACKED))
    found = _sample_rows(head, grey, like)
    if not found or (not grey and 2 * len(found) < len(head)):
        if grey and not like:
            raise Fault("no_bitmaps", rows=height)
        return [], False
    width = Counter(len(row) for row, _ in found).most_common(1)[0][0]
    like_a_table = all(
        words > 1 and looks_numeric(row[0]) for row, words in found if len(row) == width
    )
    may_be_a_table = like_a_table and not grey
    if may_be_a_table and (rows or len(_blocks(head, width, None)) < 2):
        return [], False
    if like and width != like.width:
        return [], False
    blocks = _blocks(_spaces_as_dots(_lines(grid)), width, height)
    if may_be_a_table and _are_a_table(blocks, width):
        return [], False
    if not height and len(blocks) == 1:
        # One tall or wide picture may be several with no gaps, and only the user can say.
        lone = blocks[0]
        if len(lone.rows) > 2 * width or width > _LONGEST_SIDE or lone.rows[0][0].isdigit():
            raise fault_at(lone.line, "bitmap_rows", count=len(lone.rows))
    return blocks, like_a_table


def find_bitmaps(grid: Grid, rows: int | None, like: Picture | None) -> Table | None:
    """A row for each picture, or `None` if there are none. `rows` is their height, if given."""
    height = like.height if like else rows
    if height != 1 and _side_by_side(_lines(grid, _SAMPLE_SIDE_BY_SIDE), height):
        blocks = _side_by_side(_lines(grid), height)
        like_a_table = False
    else:
        blocks, like_a_table = _stacked(grid, rows, like)
    if not blocks:
        return None
    width = len(blocks[0].rows[0])
    height = height or Counter(len(block.rows) for block in blocks).most_common(1)[0][0]
    for block in blocks:
        if len(block.rows) != height:
            raise fault_at(
                block.line, "bitmap_height", found=len(block.rows), wanted=height, width=width
            )
    check_size(len(blocks), width * height)
    fact = "bitmaps_plain" if like_a_table and not rows else "bitmaps"
    return _picture_table(grid, blocks, like, fact)


def _picture_table(grid: Grid, blocks: list[_Block], like: Picture | None, fact: str) -> Table:
    """Pictures of one size as a table: their pixels, and last their class if they have names."""
    width = len(blocks[0].rows[0])
    height = len(blocks[0].rows)
    names = _names(blocks)
    values = _values(blocks, like.blank if like else "0")
    classes = _classes(names, like)
    for cells, name in zip(values, classes, strict=False):
        cells.append(name)
    table = Table.of(
        grid, [(block.line, cells) for block, cells in zip(blocks, values, strict=True)]
    )
    blank = "-1" if "-1" in values[0][:-1] else "0"
    picture = Picture(width, height, blank, frozenset(map(str.casefold, classes)))
    table = replace(table, outputs=1 if names else 0, picture=picture)
    table = table.noting(fact, width=width, height=height)
    for name, stem in zip(names, classes, strict=True):
        if name != stem:
            return table.noting("stems", name=name, stem=stem)
    return table


def unpacked(table: Table) -> Table:
    """A pattern written as one word, such as 0110 or .##., becomes a column for each pixel."""
    if len(table.columns) not in (2, 3):
        return table
    for c, cells in enumerate(table.columns):
        width = len(cells[0])
        if width < 4 or not all(len(_pixels([cell], False)) == width for cell in cells):
            continue
        if all(cell[0] == "1" for cell in cells) and width < 9:
            continue  # 1000 and 1100 may well be numbers.
        check_size(len(cells), width)
        pixels = _values([_Block(0, [list(cell)]) for cell in cells], "0")
        columns = [*table.columns[:c], *zip(*pixels, strict=True), *table.columns[c + 1 :]]
        names = [f"x{i + 1}" for i in range(width)]
        header = table.header and [*table.header[:c], *names, *table.header[c + 1 :]]
        numbers = list(range(1, len(columns) + 1))
        wide = replace(table, columns=columns, header=header, numbers=numbers)
        if c == len(table.columns) - 2:
            wide = replace(wide, outputs=1)
        return wide.noting("unpacked", column=table.title(c), count=width)
    return table
