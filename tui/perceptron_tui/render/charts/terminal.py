"""A figure as lines of characters. What a shape covers is remembered for as long as it lives."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, product
from weakref import WeakKeyDictionary

from perceptron_tui.language.characters import to_ascii_in_place
from perceptron_tui.render.charts import raster, strokes
from perceptron_tui.render.charts.figure import Area, Dots, Figure, Flags, Path, Pixels, Shape, Text
from perceptron_tui.render.charts.strokes import Cell, Grid
from perceptron_tui.render.lines import Line, Span, shorten, spread, text_width, width_of, wrap

SPARSE = 40
"""Up to this many dots, there is room to write beside each."""
SHADES = '`:,"~;'
"""Stand for the classes' tints where there is no colour."""
_covered: WeakKeyDictionary[Shape, dict[Cell, Span]] = WeakKeyDictionary()


def _pixel(share: float, ascii: bool) -> Span:
    if share > 0.12:
        return ("+*#" if ascii else "░▒█")[(share > 0.3) + (share > 0.6)], "class1"
    return ("-", "class0") if share < -0.3 else (".", "shade")


def _cover(shape: Path | Dots | Pixels, grid: Grid) -> dict[Cell, Span]:
    if shape not in _covered:
        if isinstance(shape, Path):
            cells = {cell: (char, shape.role) for cell, char in strokes.path(shape, grid).items()}
        elif isinstance(shape, Dots):
            cells = dict.fromkeys(grid.cells(shape.places), (shape.sign, f"class{shape.k % 6}"))
        else:
            (wide, tall), (left, top) = shape.size, (shape.corner[0], grid.rows - shape.corner[1])
            cells = {}
            for (n, share), x, y in product(enumerate(shape.shares), range(wide), range(tall)):
                row, column = divmod(n, shape.columns)
                cell = int(left) + column * wide + x, int(top) + row * tall + y
                if (mark := _pixel(share, grid.ascii))[0] != "." or not (x or y):
                    cells[cell] = mark
        _covered[shape] = cells
    return _covered[shape]


class _Picture:
    """No line or text hides a dot."""

    def __init__(self, grid: Grid, shapes: Sequence[Shape]) -> None:
        self._grid, self._dots, self._wrong = grid, dict[Cell, Span](), set[Cell]()
        self._marks: list[dict[int, Span]] = [{} for _ in range(grid.rows)]
        self._tints: list[list[tuple[int, int, int]]] = [[] for _ in range(grid.rows)]
        for shape in shapes:
            if isinstance(shape, Area):
                for y, start, stop in strokes.filled(shape.rings, grid):
                    self._tints[y].append((start, stop, shape.k % 6))
            elif isinstance(shape, Path | Pixels):
                self._paint(_cover(shape, grid))
            elif isinstance(shape, Dots):
                own = _cover(shape, grid)
                mixed = ("#" if grid.ascii else "◆", "bold")
                self._dots |= own | dict.fromkeys(
                    own.keys() & self._dots if shape.mixes else (), mixed
                )
        self._paint(self._dots)
        self._taken = set(self._dots)
        for shape in shapes:
            if isinstance(shape, Flags):
                self._flag_wrong(shape)
            elif isinstance(shape, Text):
                self._write(shape)
        self.rows = [self._row(y, self._marks[y]) for y in range(grid.rows)]

    def _paint(self, cells: dict[Cell, Span]) -> None:
        for (x, y), mark in cells.items():
            if 0 <= y < self._grid.rows:
                self._marks[y][x] = mark

    def _beside(self, x: int, y: int, *offsets: int) -> int | None:
        free = (x + n for n in offsets if (x + n, y) not in self._dots)
        return next((column for column in free if 0 <= column < self._grid.columns), None)

    def _flag_wrong(self, flags: Flags) -> None:
        self._wrong = self._grid.cells(flags.places)
        for x, y in self._wrong:
            sparse = (x, y) in self._dots and len(self._dots) <= SPARSE
            beside = self._beside(x, y, 1, -1) if sparse else None
            self._marks[y][x if beside is None else beside] = ("!", "bad")
            self._taken.add((x if beside is None else beside, y))

    def _write(self, text: Text) -> None:
        """Where it was asked for, or else close by."""
        lines = [
            t if text_width(t) == len(t) else to_ascii_in_place(t) for t in text.text.split("\n")
        ]
        width, grid = max(map(len, lines)), self._grid
        if text.boxed:
            ends = (
                "  "
                if text.role == "cursor"
                else "[]"
                if len(lines) == 1
                else "||"
                if grid.ascii
                else "││"
            )
            lines, width = [ends[0] + line.center(width) + ends[1] for line in lines], width + 2
        left, top = round(text.at[0] - text.align * width), grid.cell(text.at)[1]
        left = max(0, min(left, grid.columns - width))
        for x, y in ((left, top), (left, top - 1), (left, top + 1), (left - width - 1, top)):
            cells = {
                (x + i, y + n): (char, text.role)
                for n, line in enumerate(lines)
                for i, char in enumerate(line)
            }
            if x >= 0 and 0 <= y < grid.rows and (text.boxed or self._free(cells)):
                self._paint(cells)
                used = (cell for cell, (char, _) in cells.items() if char != " " or text.boxed)
                self._taken.update((x + n, y) for x, y in used for n in (-1, 0, 1))
                return

    def _free(self, cells: dict[Cell, Span]) -> bool:
        blanks = {cell for cell, (char, _) in cells.items() if char == " "}
        return self._taken.isdisjoint(cells.keys() - blanks) and blanks.isdisjoint(self._dots)

    def _row(self, y: int, marks: dict[int, Span]) -> Line:
        """A role such as `line+tint1` is one on a tint. A tint's sparse marks keep clear of all
        others, and a terminal with colour fills it in."""
        cells: list[Span] = [(" ", "")] * self._grid.columns
        for start, stop, k in self._tints[y]:
            role = f"tint{k}"
            cells[start:stop] = [(" ", role)] * (stop - start)
            for x in range(start + (3 * y - start) % 6, stop, 6):
                if marks.keys().isdisjoint(range(x - 2, x + 3)):
                    cells[x] = (SHADES[k], role)
        for x, (char, role) in marks.items():
            if 0 <= x < len(cells):
                cells[x] = (char, f"{role}+{cells[x][1]}" if cells[x][1] else role)
        return [
            ("".join([cell[0] for cell in run]), role)
            for role, run in groupby(cells, lambda cell: cell[1])
        ]

    def pointing_at(self, flags: Flags) -> list[Line]:
        rows = list(self.rows)
        for x, y in self._grid.cells(flags.places):
            marks = dict(self._marks[y])
            sign, role = self._dots.get((x, y)) or marks.get(x, (".", "shade"))
            sides = {self._beside(x, y, -1): ("[", "bold"), self._beside(x, y, 1): ("]", "bold")}
            marks[x] = (sign, "cursor" if None in sides or len(self._dots) > SPARSE else role)
            if (x, y) in self._wrong and sign != "!":
                sides[self._beside(x, y, 2, -2)] = ("!", "bad")
            rows[y] = self._row(y, marks | {c: mark for c, mark in sides.items() if c is not None})
        return rows


@lru_cache(maxsize=24)
def _picture(grid: Grid, shapes: tuple[Shape, ...]) -> _Picture:
    return _Picture(grid, shapes)


def _keys(shapes: Sequence[Shape], ascii: bool) -> Iterator[tuple[Span, str]]:
    """The classes come first, since a narrow legend may have to stop short."""
    for shape in sorted(shapes, key=lambda own: (Dots, Flags, type(own)).index(type(own))):
        if isinstance(shape, Text | Pixels) or not shape.label:
            continue
        if isinstance(shape, Dots):
            yield (shape.sign, f"class{shape.k % 6}"), shape.label
        elif isinstance(shape, Flags):
            yield ("!", "bad"), shape.label
        elif isinstance(shape, Area):
            yield (SHADES[shape.k % 6] + " ", f"tint{shape.k % 6}"), shape.label
        else:
            signs = {"thick": ("━━", "--"), "dashed": ("╌╌", "- -")}.get(shape.style, ("──", "--"))
            yield (signs[ascii], shape.role), shape.label


@lru_cache(maxsize=24)
def _legend(keys: tuple[tuple[Span, str], ...], width: int, rows: int) -> list[Line]:
    classes = sum(role.startswith("class") and len(sign) == 1 for (sign, role), _ in keys)
    room = max(4, (width + 2) // -(-classes // rows) - 4) if classes > 1 else width
    lines: list[Line] = [[]]
    for n, (sign, label) in enumerate(keys):
        label = shorten(label, min(room if n < classes else width, width - len(sign[0]) - 1))
        entry = [sign, (f" {label}" * (label != sign[0]), "dim")]
        if width_of(lines[-1] + entry) + 2 * bool(lines[-1]) <= width:
            lines[-1] += [("  ", "")] * bool(lines[-1]) + entry
        elif len(lines) < rows:
            lines.append(entry)
    return lines if keys else []


def as_lines(figure: Figure, width: int, height: int, ascii: bool) -> list[Line]:
    x, y, names = figure.x, figure.y, figure.names
    current = [own for own in figure.shapes if isinstance(own, Flags) and own.kind == "current"]
    picture = _picture(
        Grid(x.count, y.count, ascii), tuple(own for own in figure.shapes if own not in current)
    )
    rows = picture.pointing_at(current[0]) if current else picture.rows
    keys, remark = list(_keys(figure.shapes, ascii)), [(shorten(figure.remark, width), "dim")]
    # Faint lines come and go, so they are named above the plot, and the legend stays still.
    if not figure.remark and (faint := [key for key in keys if key[0][1] == "old"]):
        remark = [(shorten(f"{faint[0][0][0]} {faint[0][1]}", width - 3), "old")]
        keys.remove(faint[0])
    if names is None:
        lines = [remark, *rows]
    else:
        frame, full = raster.frame(x.count, y.count, x.ticks, y.ticks), x.count + y.margin
        names = names if names[1] or len(names[0]) < 12 else ("", names[0])  # It would hide ticks.
        x_name = f" {shorten(names[0], full * 2 // 3)}" if names[0] else ""
        y_name = shorten(names[1], max(6, full - width_of(remark) - 1))
        lines = [
            spread([(y_name, "dim")], remark, full),
            *([(edge[: y.margin], "frame"), *row] for edge, row in zip(frame, rows, strict=False)),
            [(frame[-2][: full - text_width(x_name)], "frame"), (x_name, "dim")],
            [(frame[-1].rstrip(), "frame")],
        ]
    notes = [line for note in figure.notes for line in wrap(note, width, "dim")]
    legend = _legend(tuple(keys), width, max(1, height - len(lines) - len(notes)))
    lines = [*lines, *legend, *notes][:height]
    if ascii:
        return [[(to_ascii_in_place(text), role) for text, role in line] for line in lines]
    return lines
