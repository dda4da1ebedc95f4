"""Patterns that are drawn over several rows, in digits or in characters such as # and ."""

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

Line = tuple[int, str]


@dataclass
class _Block:
    line: int
    rows: list[list[str]] = field(default_factory=list)
    before: Line | None = None
    after: Line | None = None
    beside: str = ""


def _tokens(text: str) -> list[str]:
    return re.findall(r"[^\s,;|\[\]]+", text.replace("−", "-"))


def _pixels(tokens: list[str], grey: bool) -> list[str]:
    """Empty if the line is not a row of a picture."""
    if len(tokens) > 1 and (_BITS.issuperset(tokens) or (grey and all(map(looks_numeric, tokens)))):
        return tokens
    packed = "".join(tokens)
    drawn = _DRAWN(packed) and len(tokens) in (1, len(packed)) and len(packed) > 1
    # 0.1 and -1 are numbers, although they are written with a picture's characters.
    return list(packed) if drawn and (not re.search("[01]", packed) or packed.isdigit()) else []


def _lines(grid: Grid, most: int | None = None) -> list[Line]:
    if grid.lines:
        return [(n, line.rstrip()) for n, line in enumerate(grid.lines[:most], 1) if line.strip()]
    return [(n, " ".join(cells)) for n, cells in grid.rows[:most]]


def _on_spaces(lines: list[Line]) -> list[Line]:
    """A drawing whose paper is spaces, with dots for them."""
    drawn = {n: text for n, text in lines if re.fullmatch(r"[ #*█]+|[ X]{2,}", text)}
    if 2 * len(drawn) <= len(lines):
        return lines
    width = max(map(len, drawn.values()))
    return [(n, text.ljust(width).replace(" ", ".") if n in drawn else text) for n, text in lines]


def _blocks(lines: list[Line], width: int, height: int | None) -> list[_Block]:
    """Runs of rows, each with the lines of text that are nearest to it."""
    blocks: list[_Block] = []
    text: Line | None = None
    for number, line in lines:
        tokens = _tokens(line)
        name = ""
        row = _pixels(tokens, bool(height))
        if len(row) != width and len(tokens) > 1:
            for own, rest in ((tokens[-1], tokens[:-1]), (tokens[0], tokens[1:])):
                if (
                    own[0].isalnum()
                    and len(beside := _pixels(rest, bool(height) and own.isalpha())) == width
                ):
                    row = beside
                    name = own
                    break
        last = blocks[-1] if blocks else None
        if len(row) != width:
            if not re.fullmatch(r"[-=_~ ]{3,}", line):
                text = (number, line)
            if last and not last.after:
                last.after = text
            continue
        if not last or last.line + len(last.rows) != number or len(last.rows) == height:
            blocks.append(last := _Block(number, before=text))
        last.rows.append(row)
        last.beside = last.beside or name
        text = None
    return blocks


def _row_of_each(line: str) -> list[list[str]]:
    """A line's rows of pixels, one for each of the pictures that it crosses."""
    for gap in (r"\s{2,}|\t|\|", r"\s"):
        parts = filter(str.strip, re.split(gap, line.strip()))
        rows = [_pixels(_tokens(part), False) for part in parts]
        if rows and all(len(row) == len(rows[0]) > 2 for row in rows):
            return rows
    return []


def _captions(line: Line | None, count: int) -> list[Line | None]:
    for gap in (r"\s{2,}|\t|\|", r"\s+") if line else ():
        if line and len(names := re.split(gap, line[1].strip())) == count:
            return [(line[0], name) for name in names]
    return [None] * count


def _abreast(lines: list[Line], height: int | None) -> list[_Block]:
    """Pictures that are drawn side by side, in one band or several. Empty if they are not."""
    rows = {number: own for number, text in lines if (own := _row_of_each(text))}
    if 2 * len(rows) <= len(lines) or 2 * sum(len(own) > 1 for own in rows.values()) < len(rows):
        return []
    texts = {line[0]: line for line in lines if line[0] not in rows}
    blocks: list[_Block] = []
    band: list[_Block] = []
    for number, parts in rows.items():
        if len(parts) != len(band) or number - 1 not in rows or len(band[0].rows) == height:
            above = _captions(texts.get(number - 1) or texts.get(number - 2), len(parts))
            blocks += (band := [_Block(number, before=name) for name in above])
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
    if len(_tokens(drawn[0])) > len(next(iter(rows.values()))):
        return blocks if height or (blocks[0].before and len(blocks[0].rows) <= 16) else []
    return blocks if height and re.search(r"\b0\d", " ".join(drawn)) else []


def _names(blocks: list[_Block]) -> list[str]:
    """Empty if the pictures have none. A lone title or footnote is no name."""
    if all(block.beside for block in blocks):
        return [block.beside for block in blocks]
    before = [b.before for b in blocks]
    after = [b.after for b in blocks]
    if all(before) and all(after):
        above = sum(b.line - b.before[0] for b in blocks if b.before)
        below = sum(b.after[0] - b.line - len(b.rows) + 1 for b in blocks if b.after)
        before = after if below < above else before
    for own in (before, after):
        if all(own):
            return [line[1].strip("#%/:;,=\"' \t") or line[1] for line in own if line]
    if any(before[1:]) or any(block.beside for block in blocks):
        bare = next(block for block in blocks if not (block.before or block.beside))
        raise fault_at(bare.line, "bitmap_name")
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
    by_class = len(blocks) == 2 and len(classes[0]) == len(classes[1]) == 1
    by_class = by_class and classes[0] != classes[1] and len(inputs[0] | inputs[1]) == 2 * height
    return by_class or all(len(own) == 2 ** (width - 1) for own in inputs)


def _values(blocks: list[_Block], blank: str) -> list[list[str]]:
    flat = [[pixel for row in block.rows for pixel in row] for block in blocks]
    used = set[str]().union(*flat)
    # With nothing darker beside it, o is the ink.
    ink = {*_INK} if used & {*_INK} else {"o", "O"}
    value = {p: p if looks_numeric(p) else "1" if p in ink else blank for p in used}
    return [[value[pixel] for pixel in own] for own in flat]


def pixels_of(drawing: str, blank: str) -> list[str]:
    """The values of one picture, written as text."""
    rows = [_pixels([row], False) or [row] for row in drawing.split()]
    if strange := [p for row in rows for p in row if not (looks_numeric(p) or _DRAWN(p))]:
        raise Fault("not_a_number", text=strange[0])
    return _values([_Block(0, rows)], blank)[0]


def _stem(name: str) -> str:
    return _COPY.sub("", name) or name


def _class_among(name: str, known: Collection[str]) -> str:
    """The name, shortened until the training file knows it. If it never does, it stays whole."""
    own = name
    while own.casefold() not in known and _stem(own) != own:
        own = _stem(own)
    return own if own.casefold() in known else name


def _classes(names: Sequence[str], like: Picture | None) -> Sequence[str]:
    if like:
        return [_class_among(name, like.classes) for name in names]
    # Digit 1 and Digit 2 have only their numbers to tell them apart.
    stems = list(map(_stem, names))
    return stems if len(set(stems)) > 1 else names


def _stacked(grid: Grid, rows: int | None, like: Picture | None) -> tuple[list[_Block], bool]:
    """Pictures one under another, if any, and whether they could pass for a table of numbers."""
    height = like.height if like else rows
    grey = bool(height and height > 1)
    head = _on_spaces(_lines(grid, 200))
    found = [(row, tokens) for _, t in head if (row := _pixels(tokens := _tokens(t), grey))]
    if grey and not found and not like:
        # Every row may carry its picture's name.
        cut = (own for _, t in head for own in (_tokens(t)[:-1], _tokens(t)[1:]))
        found = [(row, own) for own in cut if (row := _pixels(own, grey))]
    if not found or (not grey and 2 * len(found) < len(head)):
        if grey and not like:
            raise Fault("no_bitmaps", rows=height)
        return [], False
    width = Counter(len(row) for row, _ in found).most_common(1)[0][0]
    plain = all(len(t) > 1 and looks_numeric(row[0]) for row, t in found if len(row) == width)
    if plain and not grey and (rows or len(_blocks(head, width, None)) < 2):
        return [], False
    if like and width != like.width:
        return [], False
    blocks = _blocks(_on_spaces(_lines(grid)), width, height)
    if plain and not grey and _are_a_table(blocks, width):
        return [], False
    if not height and len(blocks) == 1:
        lone = blocks[0]
        if len(lone.rows) > 2 * width or width > 16 or lone.rows[0][0].isdigit():
            raise fault_at(lone.line, "bitmap_rows", count=len(lone.rows))
    return blocks, plain


def find_bitmaps(grid: Grid, rows: int | None, like: Picture | None) -> Table | None:
    """`None` if the file is not one of pictures. `like` is how the training file drew its own."""
    height = like.height if like else rows
    if height != 1 and _abreast(_lines(grid, 60), height):
        blocks = _abreast(_lines(grid), height)
        plain = False
    else:
        blocks, plain = _stacked(grid, rows, like)
    if not blocks:
        return None
    width = len(blocks[0].rows[0])
    height = height or Counter(len(block.rows) for block in blocks).most_common(1)[0][0]
    for block in blocks:
        if len(block.rows) != height:
            facts = {"found": len(block.rows), "wanted": height, "width": width}
            raise fault_at(block.line, "bitmap_height", **facts)
    check_size(len(blocks), width * height)

    names = _names(blocks)
    values = _values(blocks, like.blank if like else "0")
    classes = _classes(names, like)
    for own, name in zip(values, classes, strict=False):
        own.append(name)
    table = Table.of(grid, [(b.line, own) for b, own in zip(blocks, values, strict=True)])
    blank = "-1" if "-1" in values[0][:-1] else "0"
    picture = Picture(width, height, blank, frozenset(map(str.casefold, classes)))
    table = replace(table, outputs=int(bool(names)), picture=picture)
    table = table.noting(
        "bitmaps_plain" if plain and not rows else "bitmaps", width=width, height=height
    )
    for name, stem in zip(names, classes, strict=True):
        if name != stem:
            return table.noting("stems", name=name, stem=stem)
    return table


def unpacked(table: Table) -> Table:
    """A pattern written as one word, such as 0110 or .##., becomes a column for each pixel."""
    for c, cells in enumerate(table.columns if len(table.columns) in (2, 3) else ()):
        width = len(cells[0])
        if width < 4 or not all(len(_pixels([cell], False)) == width for cell in cells):
            continue
        if all(cell[0] == "1" for cell in cells) and width < 9:
            continue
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
