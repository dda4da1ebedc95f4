"""Hopfield's network at work: the memories, the probe, and the state as it mends."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from perceptron_tui.render.charts.axes import blank
from perceptron_tui.render.charts.energy import Descent, Energy
from perceptron_tui.render.charts.figure import Figure, Flags, Path, Pixels, Point, Shape, Text
from perceptron_tui.render.charts.gallery import Gallery
from perceptron_tui.render.charts.view import Scene
from perceptron_tui.render.lines import shorten


class _Layout(NamedTuple):
    size: tuple[int, int]
    """Of a cell."""
    columns: int
    rows: int
    """Of a picture's cells that are in view."""
    pitch: int
    across: int
    """How many pictures go side by side."""

    @property
    def drop(self) -> int:
        """A picture, its title and a gap."""
        return self.rows * self.size[1] + 2

    def centre(self, corner: Point, cell: int) -> Point:
        (row, column), (wide, tall) = divmod(cell, self.columns), self.size
        return corner[0] + (column + 0.5) * wide, corner[1] - 1 - (row + 0.5) * tall


class _Plan(NamedTuple):
    state: _Layout
    memories: _Layout
    shelves: int
    """Rows of memories."""
    probe: bool
    """There is room for it."""

    @property
    def stacked(self) -> bool:
        return self.probe and self.state.across == 1

    @property
    def depth(self) -> int:
        return self.shelves * self.memories.drop + (1 + self.stacked) * self.state.drop - 1


class Recall(Energy):
    @cached_property
    def _gallery(self) -> Gallery:
        return Gallery(self.problem)

    def _nearest(self, state: Sequence[int]) -> tuple[int, list[int]]:
        return self.kept("nearest", state, lambda: self._gallery.nearest(state))

    def status(self, scene: Scene) -> str:
        words, memory, total = self.words, self.memory(scene), self.problem.presentations
        if scene.cursor < total:
            return words("status.stored", count=scene.cursor, total=total)
        index, differing = self._nearest(memory["state"])
        name, energy = self._gallery.name(index, words), self.digits(memory["energy"][0])
        return words("status.recall", energy=energy, name=shorten(name, 16), count=len(differing))

    def _layouts(self, width: int) -> Iterator[_Layout]:
        """From large cells to small. Only the smallest may break a picture's rows."""
        gallery = self._gallery
        for wide, tall in ((6, 3), (4, 2), (2, 1), (1, 1)):
            columns = min(gallery.columns, width // wide)
            if wide == 1 or (
                columns == gallery.columns and (tall == 1 or 3 * columns * wide < width)
            ):
                rows, side = -(-gallery.cells // columns), max(columns * wide, 8)
                across = max(1, (width + 1) // (side + 1))
                gap = min(tall + 1, (width - across * side) // max(1, across - 1))
                yield _Layout((wide, tall), columns, rows, side + max(1, gap), across)

    def _plan(self, width: int, height: int) -> _Plan:
        """The largest cells at which all fits. Failing that, memories go first, then the probe."""
        layouts, plans = list(self._layouts(width)), list[_Plan]()
        for n, large in enumerate(layouts):
            for small in layouts[n : n + 2]:
                needed = -(-len(self._gallery.memories) // small.across)
                fitting = (height - _Plan(large, small, 0, True).depth) // small.drop
                if fitting >= needed:
                    return _Plan(large, small, needed, True)
                plans += [_Plan(large, small, fitting, True)] * (
                    fitting >= 0 and large.size[1] == 1
                )
        cropped = large._replace(rows=min(large.rows, max(1, height - 1)))
        alone = _Plan(cropped, large, 0, large.across > 1)
        return max(plans, key=lambda own: own.shelves > 0, default=alone)

    def _picture(
        self, layout: _Layout, corner: Point, title: str, role: str, shares: Sequence[float]
    ) -> list[Shape]:
        def make() -> list[Shape]:
            (left, top), text = corner, shorten(title, layout.pitch - 1)
            pixels = Pixels((left, top - 1), layout.columns, shares, layout.size)
            return [pixels, Text((left, top - 0.5), text, role, 0)]

        return self.kept(f"picture {corner}", (layout, title, role, shares), make)

    def _shelves(self, scene: Scene, plan: _Plan, top: int, wanted: int) -> Iterator[Shape]:
        """The memories around the `wanted` one. Those that are not stored yet are pale."""
        gallery, layout = self._gallery, plan.memories
        room = plan.shelves * layout.across
        first = min(wanted // max(1, room) * room, max(0, len(gallery.memories) - room))
        for n, memory in enumerate(gallery.memories[first : first + room]):
            index = first + n
            corner = (n % layout.across * layout.pitch, top - n // layout.across * layout.drop)
            shares = [
                share / (1 if index < scene.cursor else 5) for share in gallery.shares(memory)
            ]
            role = "cursor" if index == wanted and scene.step and scene.score else "head"
            yield from self._picture(layout, corner, gallery.name(index, self.words), role, shares)

    def _turn(self, scene: Scene, layout: _Layout) -> tuple[list[int], slice]:
        """The neuron whose turn it is, if one has it; and the cells in view, which include it."""
        turn = [int(number) - 1 for number in scene.move.of("neuron")] if scene.move else []
        room = layout.rows * layout.columns
        first = turn[0] // room * room if turn else 0
        return turn, slice(first, first + room)

    def _state(self, scene: Scene, layout: _Layout, corner: Point) -> Iterator[Shape]:
        state, (turn, shown) = self.memory(scene)["state"], self._turn(scene, layout)
        first, shares = shown.start, self._gallery.shares(state[shown])
        yield from self._picture(layout, corner, self.words("chart.now"), "head", shares)
        if scene.score:
            cells = (j - first for j in self._nearest(state)[1] if first <= j < shown.stop)
            places = [layout.centre(corner, cell) for cell in cells]
            yield Flags(places, "wrong", self.words("chart.differs"))
        for x, y in (layout.centre(corner, j - first) for j in turn):
            if layout.size[0] > 1:
                yield Flags([(x, y)], "current")
            else:  # Brackets would hide its neighbours.
                yield Text((x, y), "+" if state[turn[0]] == 1 else "-", "cursor")

    def _falling(self, descent: Descent, corner: Point, width: int, rows: int) -> Iterator[Shape]:
        (left, top), (first, last), (low, high) = corner, descent.steps, descent.energies
        bottom = top - 1 - rows
        places = [
            (
                left + 1.2 + (step - first) / (last - first) * (width - 1.5),
                bottom
                + 1.3
                + ((energy - low) / (high - low) if high > low else 0.5) * (rows - 1.6),
            )
            for step, energy in descent.corners
        ]
        frame = [
            (left + 0.3, top - 1.1),
            (left + 0.3, bottom + 0.3),
            (left + width - 0.2, bottom + 0.3),
        ]
        yield self.kept("frame", frame, lambda: Path([frame], "frame"))
        yield Path([places], "line", "thick")
        yield Text((left, top - 0.5), self.words("term.energy"), "head", 0)

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        words, gallery, memory = self.words, self._gallery, self.memory(scene)
        plan = self.kept("plan", (width, height), lambda: self._plan(width, height - 2))
        layout, recalling = plan.state, scene.cursor >= self.problem.presentations
        width = min(width, max(4 * layout.pitch, plan.memories.pitch * len(gallery.memories)))
        beside = plan.probe and not plan.stacked
        right, spare = layout.pitch * (1 + beside), height - 2 - plan.depth
        under = min(spare - 2, 8) if spare >= 6 else 0
        rows = plan.depth + (under + 2 if under else 0)
        top = rows - plan.shelves * plan.memories.drop

        wanted = self._nearest(memory["state"])[0] if recalling else max(0, scene.number - 1)
        wanted = scene.current.index if scene.current else wanted
        shapes = list(self._shelves(scene, plan, rows, wanted))
        if plan.probe:
            shares = gallery.shares(memory["probe"][self._turn(scene, layout)[1]])
            shapes += self._picture(layout, (0, top), words("term.probe"), "head", shares)
        if recalling or not plan.probe:
            below = layout.drop * plan.stacked
            shapes += self._state(scene, layout, (layout.pitch * beside, top - below))
        if scene.score and (descent := self.descent(scene)):
            if under:
                shapes += self._falling(descent, (0, under + 1), width, under)
            elif width - right >= 7 and layout.drop >= 5:
                shapes += self._falling(descent, (right, top), width - right, layout.drop - 2)

        hidden = len(gallery.memories) - plan.shelves * plan.memories.across
        remark = words("chart.memories")
        if hidden > 0:
            remark = words("chart.some_memories", count=hidden)
        return Figure(blank(width), blank(rows), shapes, None, remark)
