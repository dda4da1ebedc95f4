"""Hopfield's network at work: the memories, the probe, and the state as it mends.

The memories stand on shelves at the top. Under them are the probe and the state, and the energy
goes under those or beside them if there is room.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import ceil
from typing import NamedTuple

from perceptron_tui.render.charts.axes import diagram_axis
from perceptron_tui.render.charts.energy import Descent, Energy
from perceptron_tui.render.charts.figure import Figure, Flags, Path, Pixels, Point, Shape, Text
from perceptron_tui.render.charts.gallery import DOTS_ACROSS, DOTS_DOWN, PALE, Gallery, dot_rows
from perceptron_tui.render.charts.matrix import page_with
from perceptron_tui.render.charts.view import Scene
from perceptron_tui.render.lines import shorten

_PIXEL_SIZES = ((6, 3), (4, 2), (2, 1), (1, 1))
"""In columns and rows."""
_TITLE_WIDTH = 8
"""A narrower picture still takes so many columns."""
_FEWEST_ENERGY_ROWS, _MOST_ENERGY_ROWS = 4, 8
"""For a plot of the energy under the pictures."""
_LARGE_PICTURE = 256
"""With so many cells, it matters more to see a picture whole than to pick out each one."""


class _Layout(NamedTuple):
    """Of pictures at one size."""

    wide: int
    tall: int
    """The columns and rows of one pixel."""
    columns: int
    rows: int
    """Of a picture's pixels that are in view."""
    pitch: int
    """The columns from one picture to the next."""
    across: int
    """How many pictures go side by side."""

    @property
    def drop(self) -> int:
        """The rows from one picture to the next: its title, its pixels and a gap."""
        return self.rows * self.tall + 2

    def centre(self, corner: Point, pixel: int) -> Point:
        row, column = divmod(pixel, self.columns)
        left, top = corner
        return left + (column + 0.5) * self.wide, top - 1 - (row + 0.5) * self.tall


class _Plan(NamedTuple):
    state: _Layout
    memories: _Layout
    shelves: int
    """Rows of memories."""
    probe: bool
    """There is room for it."""

    @property
    def stacked(self) -> bool:
        """The state is under the probe, and not beside it."""
        return self.probe and self.state.across == 1

    @property
    def depth(self) -> int:
        """The rows that all the pictures take."""
        state_rows = 2 * self.state.drop if self.stacked else self.state.drop
        return self.shelves * self.memories.drop + state_rows - 1


class Recall(Energy):
    @cached_property
    def _gallery(self) -> Gallery:
        return Gallery(self.problem)

    def _nearest(self, state: Sequence[int]) -> tuple[int, list[int]]:
        return self.kept("nearest", state, lambda: self._gallery.nearest(state))

    def _recalling(self, scene: Scene) -> bool:
        return scene.cursor >= self.problem.presentations

    def status(self, scene: Scene) -> str:
        if not self._recalling(scene):
            return self.words("status.stored", count=scene.cursor, total=self.problem.presentations)
        memory = self.memory(scene)
        energy = self.digits(memory["energy"][0])
        if not self._gallery.memories:
            return self.words("status.energy", energy=energy)
        index, differing = self._nearest(memory["state"])
        name = shorten(self._gallery.name(index, self.words), 16)
        return self.words("status.recall", energy=energy, name=name, count=len(differing))

    # What fits

    def _layouts(self, width: int) -> Iterator[_Layout]:
        """From large pixels to small."""
        gallery = self._gallery
        for wide, tall in _PIXEL_SIZES:
            columns = min(gallery.columns, width // wide)
            if wide > 1 and columns < gallery.columns:
                continue  # Only the smallest may break a picture's rows.
            if tall > 1 and 3 * columns * wide >= width:
                continue  # Large pixels are for when three pictures go side by side.
            picture_width = max(columns * wide, _TITLE_WIDTH)
            across = max(1, (width + 1) // (picture_width + 1))
            gap = min(tall + 1, (width - across * picture_width) // max(1, across - 1))
            rows = ceil(gallery.cells / columns)
            yield _Layout(wide, tall, columns, rows, picture_width + max(1, gap), across)

    def _plan(self, width: int, height: int) -> _Plan:
        """The largest pixels at which all fits. Failing that, memories go first, then the probe."""
        layouts = list(self._layouts(width))
        partial: list[_Plan] = []
        for n, state in enumerate(layouts):
            for memories in layouts[n : n + 2]:  # As large as the state, or a size smaller.
                needed = ceil(len(self._gallery.memories) / memories.across)
                fitting = (height - _Plan(state, memories, 0, True).depth) // memories.drop
                if fitting >= needed:
                    return _Plan(state, memories, needed, True)
                if fitting >= 0 and state.tall == 1:
                    partial.append(_Plan(state, memories, fitting, True))
        if partial:
            return next((plan for plan in partial if plan.shelves), partial[0])
        smallest = layouts[-1]
        cropped = smallest._replace(rows=min(smallest.rows, max(1, height - 1)))
        return _Plan(cropped, smallest, 0, probe=smallest.across > 1)

    # The pictures

    def _picture(
        self, layout: _Layout, corner: Point, title: str, role: str, shares: Sequence[float]
    ) -> list[Shape]:
        def make() -> list[Shape]:
            left, top = corner
            return [
                Pixels((left, top - 1), layout.columns, shares, (layout.wide, layout.tall)),
                Text((left, top - 0.5), shorten(title, layout.pitch - 1), role, "left"),
            ]

        return self.kept(f"picture {corner}", (layout, title, role, shares), make)

    def _memory_in_question(self, scene: Scene) -> int:
        """The one that is being stored, or else that recall is nearest to."""
        if scene.current:
            return scene.current.index
        if self._recalling(scene):
            return self._nearest(self.memory(scene)["state"])[0]
        return max(0, scene.number - 1)

    def _shelves(self, scene: Scene, plan: _Plan, top: int) -> Iterator[Shape]:
        """The memories around the one in question. Those that are not stored yet are pale."""
        if not plan.shelves:
            return
        gallery, layout = self._gallery, plan.memories
        wanted = self._memory_in_question(scene)
        shown = page_with(wanted, len(gallery.memories), plan.shelves * layout.across)
        for n, index in enumerate(shown):
            shelf, position = divmod(n, layout.across)
            corner = (position * layout.pitch, top - shelf * layout.drop)
            shares = gallery.shares(gallery.memories[index])
            if scene.cursor <= index < self.problem.presentations:
                shares = [share * PALE for share in shares]
            role = "cursor" if index == wanted and scene.step and scene.score else "head"
            yield from self._picture(layout, corner, gallery.name(index, self.words), role, shares)

    def _in_view(self, scene: Scene, layout: _Layout) -> slice:
        """The neurons that there is room for, which include the one whose turn it is."""
        room = layout.rows * layout.columns
        first = (scene.moving_neuron or 0) // room * room
        return slice(first, first + room)

    def _probe(self, scene: Scene, layout: _Layout, corner: Point) -> list[Shape]:
        shares = self._gallery.shares(self.memory(scene)["probe"][self._in_view(scene, layout)])
        return self._picture(layout, corner, self.words("term.probe"), "head", shares)

    def _state(self, scene: Scene, layout: _Layout, corner: Point) -> Iterator[Shape]:
        state = self.memory(scene)["state"]
        shown = self._in_view(scene, layout)
        shares = self._gallery.shares(state[shown])
        yield from self._picture(layout, corner, self.words("chart.now"), "head", shares)
        if scene.score and self._gallery.memories:
            _, differing = self._nearest(state)
            pixels = [j - shown.start for j in differing if shown.start <= j < shown.stop]
            points = [layout.centre(corner, pixel) for pixel in pixels]
            yield Flags(points, "wrong", self.words("chart.differs"))
        if (neuron := scene.moving_neuron) is not None:
            centre = layout.centre(corner, neuron - shown.start)
            if layout.wide > 1:
                yield Flags([centre], "current")
            else:  # Brackets would hide its neighbours.
                yield Text(centre, "+" if state[neuron] == 1 else "-", "cursor")

    def _energy(self, descent: Descent, corner: Point, width: int, rows: int) -> Iterator[Shape]:
        """A small plot under a title, with two sides of a frame and no numbers."""
        left, top = corner
        bottom = top - 1 - rows
        first, last = descent.steps
        low, high = descent.energies
        # The fractions keep each line inside its cells, and the curve a cell clear of the frame.
        frame = [
            (left + 0.3, top - 1.1),
            (left + 0.3, bottom + 0.3),
            (left + width - 0.2, bottom + 0.3),
        ]
        curve = []
        for step, energy in descent.corners:
            across = (step - first) / (last - first)
            up = (energy - low) / (high - low) if high > low else 0.5
            curve.append((left + 1.2 + across * (width - 1.5), bottom + 1.3 + up * (rows - 1.6)))
        yield self.kept("frame", frame, lambda: Path([frame], "frame"))
        yield Path([curve], "line", "thick")
        yield Text((left, top - 0.5), self.words("term.energy"), "head", "left")

    # Large pictures

    def _compared(self, scene: Scene) -> list[tuple[str, Sequence[int]]]:
        """The pictures that tell how it is going, with their titles. The last matters most."""
        memory = self.memory(scene)
        pictures = [(self.words("term.probe"), memory["probe"])]
        if self._gallery.memories:
            index = self._memory_in_question(scene)
            name = self.words("chart.memory", name=self._gallery.name(index, self.words))
            is_being_stored = scene.step is not None and bool(scene.step.pattern)
            place = 1 if is_being_stored else 0
            pictures.insert(place, (name, tuple(self._gallery.memories[index])))
        if self._recalling(scene) and not (scene.step and scene.step.pattern):
            pictures.append((self.words("chart.now"), memory["state"]))
        return list(pictures)

    def _in_small(self, scene: Scene, width: int, height: int) -> Figure | None:
        """Whole pictures side by side, with pixels smaller than a character. `None` if none fit."""
        gallery = self._gallery
        pictures = self._compared(scene)
        pixel_width = 1 / DOTS_ACROSS
        if self.on_paper:
            pixel_width = (width // len(pictures) - 1) / gallery.columns
        pixel_height = pixel_width * DOTS_ACROSS / DOTS_DOWN
        pitch = ceil(gallery.columns * pixel_width) + 1
        rows = ceil(gallery.cells / gallery.columns * pixel_height) + 1
        across = min(len(pictures), (width + 1) // pitch)
        if not across or (rows > height and not self.on_paper):
            return None
        shapes: list[Shape] = []
        for n, (title, state) in enumerate(pictures[-across:]):
            left = n * pitch
            shares = gallery.shares(state)
            shapes.append(Text((left, rows - 0.5), shorten(title, pitch - 1), "head", "left"))
            if self.on_paper:
                size = (pixel_width, pixel_height)
                shapes.append(Pixels((left, rows - 1), gallery.columns, shares, size))
            else:
                dots = "\n".join(dot_rows(shares, gallery.columns, self.words.ascii))
                shapes.append(Text((left, rows - 1.5), dots, "class1", "left"))
        return Figure(diagram_axis(across * pitch - 1), diagram_axis(rows), shapes)

    def _is_too_large(self, plan: _Plan) -> bool:
        """For a character to each pixel. The plan would break its rows, or show no memory."""
        gallery = self._gallery
        if gallery.cells < _LARGE_PICTURE or gallery.columns == gallery.cells:
            return False
        return plan.state.columns < gallery.columns or not plan.shelves

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        height -= 2  # For the remark and the legend.
        plan = self.kept("plan", (width, height), lambda: self._plan(width, height))
        if self._is_too_large(plan) and (small := self._in_small(scene, width, height)):
            return small
        layout = plan.state
        memory_count = len(self._gallery.memories)
        width = min(width, max(4 * layout.pitch, plan.memories.pitch * memory_count))
        energy_rows = min(height - plan.depth - 2, _MOST_ENERGY_ROWS)  # After a gap and a title.
        energy_is_under = energy_rows >= _FEWEST_ENERGY_ROWS
        rows = plan.depth + 2 + energy_rows if energy_is_under else plan.depth

        shapes = list(self._shelves(scene, plan, rows))
        top = rows - plan.shelves * plan.memories.drop
        state_corner = (0, top)
        if plan.probe:
            shapes += self._probe(scene, layout, (0, top))
            state_corner = (0, top - layout.drop) if plan.stacked else (layout.pitch, top)
        if self._recalling(scene) or not plan.probe:
            shapes += self._state(scene, layout, state_corner)
        if scene.score and (descent := self.descent(scene)):
            left = state_corner[0] + layout.pitch
            if energy_is_under:
                shapes += self._energy(descent, (0, energy_rows + 1), width, energy_rows)
            elif width - left >= 7 and layout.drop >= 5:  # Any smaller, and no slope would show.
                shapes += self._energy(descent, (left, top), width - left, layout.drop - 2)

        left_out = memory_count - plan.shelves * plan.memories.across
        if left_out > 0:
            remark = self.words("chart.some_memories", count=left_out)
        else:
            remark = self.words("chart.memories")
        return Figure(diagram_axis(width), diagram_axis(rows), shapes, remark=remark)
