"""What every view is given, and the shapes that they share."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.declarations import UPDATE
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.step import Step
from perceptron_tui.render.charts.figure import Area, Dots, Figure, Flags, Path, Shape, Text
from perceptron_tui.render.charts.regions import Regions
from perceptron_tui.render.charts.terminal import as_lines
from perceptron_tui.render.lines import Line
from perceptron_tui.render.working.formulas import Formulas

T = TypeVar("T")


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
        return self.number - (self.stage < UPDATE) if self.step else 0

    @property
    def current(self) -> Step | None:
        """The step, if it presents a pattern."""
        return self.step if self.step and self.step.pattern and not self.plain else None

    @property
    def move(self) -> Step | None:
        """The step, if it presents none."""
        return None if self.current or self.plain else self.step

    @property
    def previous(self) -> Weights | None:
        """The weights that this step has just replaced."""
        step = self.current or self.move
        return step.before if step and self.stage == UPDATE and step.before != step.after else None


class View:
    def __init__(self, run: Run, formulas: Formulas) -> None:
        self.run, self.formulas = run, formulas
        self.problem, self.words, self.digits = run.problem, formulas.words, formulas.digits
        self._kept: dict[str, list[tuple[object, Any]]] = {}

    def choices(self) -> Sequence[str]:
        """The names that `Scene.pair` picks from."""
        return ()

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        """To fit this many character cells, with its axes and legend."""
        raise NotImplementedError

    def status(self, scene: Scene) -> str:
        """How the run is going, for a learner that has no mistakes to count."""
        return ""

    def draw(self, scene: Scene, width: int, height: int) -> list[Line]:
        return as_lines(self.figure(scene, width, height), width, height, self.words.ascii)

    def kept(self, name: str, key: object, make: Callable[[], T]) -> T:
        """`make()`, remembered for the last few keys. Most steps change little of a chart."""
        recent = self._kept.setdefault(name, [])
        for known, value in recent:
            if known == key:
                return value  # type: ignore[no-any-return]
        made = make()
        recent[:] = [(key, made), *recent[:5]]
        return made

    def _classes(self) -> list[tuple[str, str]]:
        """(sign, name), without a prefix that all the names have, such as `Iris-`."""
        coding = self.problem.coding
        names = [self.formulas.mark_name(k) for k in range(len(coding.classes) * coding.graded)]
        shared = re.match(r"\w+[-_ ]", names[0]) if len(names) > 1 else None
        if shared and all(name.startswith(shared[0]) for name in names):
            names = [name.removeprefix(shared[0]) or name for name in names]
        signs = "".join(name[:1].upper() for name in names)
        if coding.kind == "two":
            signs = self.words.signs("○●")
        elif not (re.fullmatch("[A-Z0-9]+", signs) and len(set(signs)) == len(signs) == len(names)):
            signs = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789" * (1 + len(names) // 36)
        return list(zip(signs, names, strict=False))

    def legend_rows(self, width: int) -> int:
        """Beyond the first, which every chart has."""
        needed = sum(4 + min(len(name), 6) for _, name in self.kept("classes", 0, self._classes))
        return min(3, needed // max(1, width - 6)) if self.problem.shape.outputs > 2 else 0

    def patterns(self, places: Any) -> list[Dots]:
        """`places` has a point for each training pattern, in a list or an array."""
        if not self.problem.coding.graded:
            return [Dots(places, 1, self.words.signs("●"))]
        members = self.kept("members", 0, self._members)
        return [
            Dots(_picked(places, members.get(k, [])), k, sign, name, True)
            for k, (sign, name) in enumerate(self.kept("classes", 0, self._classes))
        ]

    def _members(self) -> dict[int, list[int]]:
        members: dict[int, list[int]] = {}
        for index, k in enumerate(self.problem.training.classes):
            members.setdefault(k, []).append(index)
        return members

    def pointers(self, scene: Scene, places: Any, frame: object) -> Iterator[Shape]:
        """At the wrong patterns, the marked ones and the current one. `frame` names the axes."""
        if (score := scene.score) and self.problem.coding.graded:
            yield self.kept(
                "wrong",
                (frame, score.weights, scene.quiet),
                lambda: Flags(
                    _picked(places, [] if scene.quiet else score.wrong),
                    "wrong",
                    self.words("chart.wrong"),
                ),
            )
        for index in scene.marked:
            x, y = places[index]
            yield Text((int(x) + 1, y), f"#{self.problem.training.numbers[index]}", "note", 0)
        if step := scene.current:
            yield Flags([tuple(places[step.index])], "current")

    def regions(self, found: Regions) -> list[Shape]:
        """With one output, only the side that gives 1 is tinted."""
        areas = [Area(rings, k) for k, rings in enumerate(found.rings)]
        if self.problem.shape.outputs == 1:
            areas = [Area(found.rings[1], 1, self.words("chart.gives"))]
        return [*areas, Path(found.edges, "line", "thick")]


def _picked(places: Any, indices: Sequence[int]) -> Any:
    return [places[i] for i in indices] if isinstance(places, list) else places[list(indices)]
