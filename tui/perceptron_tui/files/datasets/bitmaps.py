"""Patterns that are drawn over several rows, in digits or in characters such as # and ."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.datasets.grid import Grid, check_size, looks_numeric
from perceptron_tui.files.datasets.table import Picture, Table, fault_at

_INK, _PAPER = "#Xx*@█■●+1", "._-·□░○oO0"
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
        tokens, name = _tokens(line), ""
        row = _pixels(tokens, bool(height))
        if len(row) != width and len(tokens) > 1:
            for own, rest in ((tokens[-1], tokens[:-1]), (tokens[0], tokens[1:])):
                if (
                    own[0].isalnum()
                    and len(beside := _pixels(rest, bool(height) and own.isalpha())) == width
                ):
                    row, name = beside, own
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
        last.beside, text = last.beside or name, None
    return blocks


def _names(blocks: list[_Block]) -> list[str]:
    """Empty if the pictures have none. A lone title or footnote is no name."""
    if all(block.beside for block in blocks):
        return [block.beside for block in blocks]
    before, after = [b.before for b in blocks], [b.after for b in blocks]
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


def _stems(names: Sequence[str]) -> list[str]:
    return [_COPY.sub("", name) or name for name in names]


def find_bitmaps(grid: Grid, rows: int | None, like: Picture | None) -> Table | None:
    """`None` if the file is not one of pictures. `like` is how the training file drew its own."""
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
        return None
    width = Counter(len(row) for row, _ in found).most_common(1)[0][0]
    plain = all(len(t) > 1 and looks_numeric(row[0]) for row, t in found if len(row) == width)
    if plain and not grey and (rows or len(_blocks(head, width, None)) < 2):
        return None
    if like and width != like.width:
        return None
    blocks = _blocks(_on_spaces(_lines(grid)), width, height)
    if plain and not grey and _are_a_table(blocks, width):
        return None
    if not height and len(blocks) == 1:
        lone = blocks[0]
        if len(lone.rows) > 2 * width or width > 16 or lone.rows[0][0].isdigit():
            raise fault_at(lone.line, "bitmap_rows", count=len(lone.rows))
    height = height or Counter(len(block.rows) for block in blocks).most_common(1)[0][0]
    for block in blocks:
        if len(block.rows) != height:
            facts = {"found": len(block.rows), "wanted": height, "width": width}
            raise fault_at(block.line, "bitmap_height", **facts)
    check_size(len(blocks), width * height)

    names, values = _names(blocks), _values(blocks, like.blank if like else "0")
    stems = like.stems if like else 1 < len(set(_stems(names))) < len(set(names))
    for own, name in zip(values, _stems(names) if stems else names, strict=False):
        own.append(name)
    table = Table.of(grid, [(b.line, own) for b, own in zip(blocks, values, strict=True)])
    picture = Picture(width, height, "-1" if "-1" in values[0][:-1] else "0", stems)
    table = replace(table, outputs=int(bool(names)), picture=picture)
    table = table.noting("bitmaps_plain" if plain and not rows else "bitmaps", **vars(picture))
    return table.noting("stems", name=names[0], stem=_stems(names)[0]) if stems and names else table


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
