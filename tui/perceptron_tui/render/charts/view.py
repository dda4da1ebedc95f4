"""What every view is given, and the shapes that they share."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle
from string import ascii_uppercase, digits
from typing import TypeVar, cast

import numpy as np

from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.data import matrices
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.declarations import UPDATE
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.step import Step
from perceptron_tui.render.charts.axes import Axis, Floats
from perceptron_tui.render.charts.figure import Area, Dots, Figure, Flags, Path, Shape, Text
from perceptron_tui.render.charts.limits import Limits, within
from perceptron_tui.render.charts.regions import Regions
from perceptron_tui.render.charts.terminal import as_lines
from perceptron_tui.render.lines import Line
from perceptron_tui.render.working.formulas import Formulas

T = TypeVar("T")

MOST_POINTS = 1000
"""On paper, a curve through more epochs or steps than this is drawn through a spread of them."""
PAPER_DETAIL = 4
"""On paper, a function or a region is worked out so many times more finely than in the terminal."""
NARROW = 60
"""In fewer columns than this, a full legend takes a second row."""
_KEYS_KEPT = 6


@dataclass(frozen=True)
class Scene:
    """The moment to draw."""

    score: Score | None
    """The weights shown, and what they make of the training sample. `None` hides the answers."""
    step: Step | None = None
    stage: int = UPDATE
    quiet: bool = False
    """Do not mark the wrong patterns."""
    marked: Sequence[int] = ()
    """Patterns to point out by number."""
    pair: tuple[int, int] = (0, 1)
    """Which two neurons or weights a view shows, when it has more to choose from."""
    part: int | None = None
    """The stage of a network's step that is being looked at."""
    plain: bool = False
    """Show where the run has got to, and not the step that took it there."""

    @property
    def number(self) -> int:
        return self.step.number if self.step else 0

    @property
    def cursor(self) -> int:
        """The last step that is wholly revealed."""
        if self.step and self.stage < UPDATE:
            return self.number - 1
        return self.number

    @property
    def current(self) -> Step | None:
        """The step, if it presents a pattern."""
        return self.step if self.step and self.step.pattern and not self.plain else None

    @property
    def move(self) -> Step | None:
        """The step, if it presents none."""
        return None if self.current or self.plain else self.step

    @property
    def moving_neuron(self) -> int | None:
        """The neuron whose turn it is in a move, counting from 0."""
        numbers = self.move.of("neuron") if self.move else ()
        return int(numbers[0]) - 1 if numbers else None

    @property
    def previous(self) -> Weights | None:
        """The weights that this step has just replaced."""
        step = self.current or self.move
        return step.before if step and self.stage == UPDATE and step.before != step.after else None


@dataclass(frozen=True, eq=False)
class Plane:
    """Patterns that stay where they are from step to step, and the axes around them."""

    x: Axis
    y: Axis
    points: Floats
    dots: list[Dots]


class View:
    """One way to draw a run. `on_paper` is for images and LaTeX, which can show finer detail."""

    def __init__(self, run: Run, formulas: Formulas, on_paper: bool = False) -> None:
        self.run = run
        self.problem = run.problem
        self.formulas = formulas
        self.words = formulas.words
        self.digits = formulas.digits
        self.on_paper = on_paper
        self.detail = PAPER_DETAIL if on_paper else 1
        self.may_stretch = False
        """The patterns may fill the plot, though their two inputs share a unit."""
        self.limits: Limits | None = None
        """The ends of the axes, if the user has chosen them."""
        self._kept: dict[str, list[tuple[object, object]]] = {}

    def choices(self) -> Sequence[str]:
        """The names that `Scene.pair` picks from."""
        return ()

    def inputs_along_axes(self, pair: tuple[int, int]) -> tuple[int, ...]:
        """The inputs that run across and up, counting from 0, if any do."""
        return ()

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        """To fit the room of this many characters, with its axes and legend."""
        raise NotImplementedError

    def status(self, scene: Scene) -> str:
        """How the run is going, for a rule that has no mistakes to count."""
        return ""

    def draw(self, scene: Scene, width: int, height: int) -> list[Line]:
        return as_lines(self.figure(scene, width, height), width, height, self.words.ascii)

    def kept(self, name: str, key: object, make: Callable[[], T]) -> T:
        """`make()`, remembered for the last few keys. Most steps change little of a chart."""
        recent = self._kept.setdefault(name, [])
        for known, value in recent:
            if known == key:
                return cast(T, value)
        made = make()
        recent.insert(0, (key, made))
        del recent[_KEYS_KEPT:]
        return made

    def framed(self, x: Axis, y: Axis) -> tuple[Axis, Axis]:
        """These axes, or else the user's. A view whose shapes fill the plot must go by these."""
        return within(self.limits, x, y) if self.limits else (x, y)

    def along(self, axis: Axis, per_cell: int) -> Floats:
        """Values from end to end of an axis, close enough together to draw a function through."""
        return np.linspace(axis.low, axis.high, per_cell * self.detail * axis.cells + 1)

    def most_points(self, in_terminal: int) -> int:
        """How many of a long run's epochs or steps are worth drawing."""
        return MOST_POINTS if self.on_paper else in_terminal

    def equation(self, name: str, number: str) -> str:
        """`w1 = 0.5`; or for a number that is marked as rounded, `w1 ≈ 0.33`."""
        about = self.digits.about
        return self.digits.equation(name, (number.removeprefix(about), number.startswith(about)))

    def _whole_class_names(self) -> list[str]:
        coding = self.problem.coding
        count = len(coding.classes) if coding.graded else 0
        return [self.formulas.mark_name(k) for k in range(count)]

    @cached_property
    def _class_names(self) -> list[str]:
        """Without a prefix that they all have, such as `Iris-`."""
        names = self._whole_class_names()
        prefix = re.match(r"\w+[-_ ]", names[0]) if len(names) > 1 else None
        if prefix and all(name.startswith(prefix[0]) for name in names):
            return [name.removeprefix(prefix[0]) or name for name in names]
        return names

    @cached_property
    def _class_signs(self) -> str:
        """The names' initials, if those tell them apart."""
        if self.problem.coding.kind == "two":
            return self.words.signs("○●")
        names = self._class_names
        initials = "".join(name[:1].upper() for name in names)
        if re.fullmatch("[A-Z0-9]+", initials) and len(set(initials)) == len(initials) == len(
            names
        ):
            return initials
        alphabet = cycle(ascii_uppercase + digits)
        return "".join(next(alphabet) for _ in names)

    def legend_rows(self, width: int) -> int:
        """Beyond the first, which every chart has."""
        if self.problem.shape.outputs <= 2:
            return 0
        # A class takes its sign, three spaces, and enough of its name to be known by.
        needed = sum(4 + min(len(name), 6) for name in self._class_names)
        return min(3, needed // max(1, width - 6))

    def patterns(self, points: Floats) -> list[Dots]:
        """`points` has a row for each training pattern."""
        if not self.problem.coding.graded:
            return [Dots(points, 1, self.words.signs("●"))]
        classes = matrices.classes(self.problem.training)
        return [
            Dots(points[classes == k], k, self._class_signs[k], name, mixes=True)
            for k, name in enumerate(self._class_names)
        ]

    def pointers(self, scene: Scene, points: Floats, layout: object) -> Iterator[Shape]:
        """At the wrong patterns, the marked ones and the current one.

        `layout` is whatever the points depend on, besides the weights.
        """
        if (score := scene.score) and self.problem.coding.graded:

            def flag_wrong() -> Flags:
                wrong = [] if scene.quiet else list(score.wrong)
                return Flags(points[wrong], "wrong", self.words("chart.wrong"))

            yield self.kept("wrong", (layout, score.weights, scene.quiet), flag_wrong)
        for index in scene.marked:
            x, y = points[index]
            number = self.problem.training.numbers[index]
            yield Text((x, y), f"#{number}", "note", "left", offset=(0.5, 0))
        if step := scene.current:
            yield Flags(points[[step.index]], "current")

    def regions(self, found: Regions) -> tuple[list[Area], Path]:
        """The classes' tints, and the line between. With one output, only its 1 is tinted."""
        if self.problem.shape.outputs == 1:
            areas = [Area(found.rings[1], 1, self.words("chart.gives"))]
        else:
            areas = [Area(rings, k) for k, rings in enumerate(found.rings)]
        return areas, Path(found.edges, "line", "thick")
