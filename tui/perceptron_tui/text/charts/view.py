"""What every view is given, and the marks that they share."""

import re
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.declarations import UPDATE
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.step import Step
from perceptron_tui.text.charts.figure import Figure
from perceptron_tui.text.charts.plot import Canvas
from perceptron_tui.text.lines import Line, Span, shorten, width_of
from perceptron_tui.text.working.formulas import Formulas

T = TypeVar("T")
SPARSE = 40
"""Up to this many patterns, there is room to write beside each."""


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
    """Which two inputs or weights a view shows, when it has more to choose from."""

    @property
    def cursor(self) -> int:
        """The last step that is wholly revealed."""
        return self.step.number - (self.stage < UPDATE) if self.step else 0

    @property
    def previous(self) -> Weights | None:
        """The weights that this step has just replaced."""
        step = self.step
        return step.before if step and self.stage == UPDATE and step.before != step.after else None


class View:
    def __init__(self, run: Run, formulas: Formulas) -> None:
        self.run, self.formulas = run, formulas
        self.problem, self.words, self.digits = run.problem, formulas.words, formulas.digits
        self._kept: dict[str, list[tuple[object, Any]]] = {}

    def choices(self) -> Sequence[str]:
        """The names that `Scene.pair` picks from."""
        return ()

    def draw(self, scene: Scene, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def figure(self, score: Score) -> Figure:
        """Only the views that can be a scenario's first have one."""
        raise NotImplementedError

    def kept(self, name: str, key: object, make: Callable[[], T]) -> T:
        """`make()`, remembered for the last few keys. Most steps change little of a chart."""
        recent = self._kept.setdefault(name, [])
        for known, value in recent:
            if known == key:
                return value  # type: ignore[no-any-return]
        made = make()
        recent[:] = [(key, made), *recent[:5]]
        return made

    def mark(self, index: int) -> Span:
        """How a class's patterns are drawn."""
        coding = self.problem.coding
        if coding.kind == "two":
            return (self.words.signs("○●"[index]), f"class{index}")
        if not coding.graded:
            return (self.words.signs("●"), "class1")
        letters = self.kept("letters", 0, self._letters)
        return (letters[index], f"class{index % 6}")

    def _names(self) -> list[str]:
        """The classes, without a prefix that they all have, such as `Iris-`."""
        coding = self.problem.coding
        names = [self.formulas.mark_name(k) for k in range(len(coding.classes) * coding.graded)]
        shared = re.match(r"\w+[-_ ]", names[0]) if len(names) > 1 else None
        if shared and all(name.startswith(shared[0]) for name in names):
            return [name.removeprefix(shared[0]) or name for name in names]
        return names

    def _letters(self) -> str:
        names = self._names()
        initials = "".join(name[:1].upper() for name in names)
        if re.fullmatch("[A-Z0-9]+", initials) and len(set(initials)) == len(initials) == len(
            names
        ):
            return initials
        return "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789" * (1 + len(names) // 36)

    def legend(self, width: int, *extras: Line) -> Line:
        """The classes, then as many extras as fit."""
        names, line = self._names(), Line()
        first = width_of(extras[0]) + 2 if extras and len(names) < 3 else 0
        room = max(4, (width - first + 2) // max(1, len(names)) - 4)
        for k, name in enumerate(names):
            sign, role = self.mark(k)
            line += [(sign, role), (f" {shorten(name, room)}  " if name != sign else " ", "dim")]
        for extra in extras:
            if width_of(line) + width_of(extra) <= width:
                line += [*extra, ("  ", "dim")]
        return [*line[:-1], (line[-1][0].rstrip(), "dim")] if line else line

    @property
    def wrong_key(self) -> Line:
        return [("!", "bad"), (f" {self.words('chart.wrong')}", "dim")]

    def point_out(
        self,
        canvas: Canvas,
        scene: Scene,
        cell_of: Callable[[int], tuple[int, int]],
        taken: Container[tuple[int, int]],
        wrong: Container[tuple[int, int]] = (),
    ) -> None:
        """Bracket the current pattern and number the marked ones, without hiding any other."""
        sample = self.problem.training

        def write(x: int, y: int, text: str, role: str) -> bool:
            free = all(
                (x + n, y) not in taken and 0 <= x + n < canvas.width for n in range(len(text))
            )
            if free:
                canvas.put(x, y, text, role)
            return free

        def point_at(index: int, sides: tuple[str, str], role: str) -> tuple[int, int]:
            (x, y), (sign, own) = cell_of(index), self.mark(sample.classes[index])
            roomy = all(
                [write(x - len(sides[0]), y, sides[0], role), write(x + 1, y, sides[1], role)]
            )
            canvas.put(x, y, sign, own if roomy and len(sample) <= SPARSE else "cursor")
            return x, y

        for index in scene.marked:
            label = f"#{sample.numbers[index]}"
            fits = cell_of(index)[0] + len(label) < canvas.width
            point_at(index, ("", label) if fits else (label, ""), "note")
        if scene.step:
            x, y = point_at(scene.step.index, ("[", "]"), "bold")
            if (x, y) in wrong and not write(x + 2, y, "!", "bad"):
                write(x - 2, y, "!", "bad")
