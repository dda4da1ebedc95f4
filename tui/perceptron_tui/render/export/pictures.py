"""A run's views as images: which figures to draw, and the files that they make."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.faults import Fault, Progress, unwatched
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.run import Run
from perceptron_tui.language.words import Words
from perceptron_tui.render.charts.limits import Limits, cut_to
from perceptron_tui.render.charts.unscaling import AS_GIVEN, AxisUnits, scaled_limits, unscaled
from perceptron_tui.render.charts.view import Scene
from perceptron_tui.render.charts.views import make_view, view_names
from perceptron_tui.render.export.animation import as_gif, telling_steps
from perceptron_tui.render.export.look import Plate
from perceptron_tui.render.export.plain_matplotlib import plain_matplotlib
from perceptron_tui.render.export.stepper import as_stepper, as_web_page
from perceptron_tui.render.working.formulas import Formulas

if TYPE_CHECKING:
    from perceptron_tui.render.export.image import Page

WIDTH, HEIGHT = 66, 30
"""The room that a figure has, in characters of its text."""
_PLANNING = 0.25
"""The share of an animation's time that goes on working its figures out, before any is drawn."""


def drawable_views(problem: Problem) -> list[str]:
    return [name for name in view_names(problem) if name != "algorithm"]


def choose_view(name: str | None, suited: Sequence[str]) -> str:
    """With no name, the first that suits. Past two inputs, other views show the boundary."""
    if name == "boundary":
        name = next((other for other in ("cube", "distance", "fit") if other in suited), name)
    if not suited:
        raise Fault("no_views")
    if name and name not in suited:
        raise Fault("view_unsuited", text=name, choices=list(suited))
    return name or suited[0]


def page_of(plate: Plate, page: "Page | None" = None) -> "Page":
    """matplotlib is slow to import and may be missing, so that waits until a page is drawn."""
    with plain_matplotlib():
        from perceptron_tui.render.export.image import draw

        return draw(plate, page=page)


class Pictures:
    """Of one view of a run. A step of `None` is the last, without the marks of its pattern."""

    def __init__(
        self,
        run: Run,
        words: Words,
        view: str | None = None,
        pair: tuple[int, int] = (0, 1),
        limits: Limits | None = None,
        size: tuple[int, int] = (WIDTH, HEIGHT),
    ) -> None:
        self.name = choose_view(view, drawable_views(run.problem))
        self._formulas = Formulas(run.problem, words)
        self._view = make_view(self.name, run, self._formulas, on_paper=True)
        self._run = run
        self._size = size
        self._words = self._view.words
        self._pair = pair if max(pair) < len(self._view.choices()) else (0, 1)
        self._units = self._units_of_axes()
        if limits:
            self._view.limits = scaled_limits(limits, *self._units)
            self.plate(0)  # A view that has no such axes is refused before any training.

    def _units_of_axes(self) -> tuple[AxisUnits, AxisUnits]:
        scaling = self._run.problem.recipe.scaling
        shown = self._view.inputs_along_axes(self._pair) if scaling else ()
        across, up, *_ = [*(AxisUnits(*scaling[i]) for i in shown), AS_GIVEN, AS_GIVEN]
        return across, up

    def _reach(self, step: int | None, progress: Progress) -> int:
        if step is None:
            return self._run.finish(progress).steps
        if step < 0 or self._run.reach(step, progress) < step:
            raise Fault("no_such_step", step=step, last=self._run.finish(progress).steps)
        return step

    def plate(self, step: int | None, progress: Progress = unwatched) -> Plate:
        run = self._run
        number = self._reach(step, progress)
        score = Score(run.problem, run.problem.training, run.weights_at(number))
        return self.plate_of(Scene(score, run.step(number) if number else None, plain=step is None))

    def plate_of(self, scene: Scene) -> Plate:
        words = self._words
        scene = replace(scene, pair=self._pair)
        width, height = self._size
        figure = self._view.figure(scene, width, height)
        if figure.names and not figure.y.ticks:  # Its height means nothing.
            figure = self._view.figure(scene, width, height // 2)
        if self._view.limits:
            figure = cut_to(self._view.limits, figure)
        if self._units != (AS_GIVEN, AS_GIVEN):
            figure = unscaled(figure, *self._units)
        # A tab's name is often too short for a caption.
        caption = f"caption.{self.name}"
        view = words(caption if caption in words else f"view.{self.name}")
        subtitle = words("image.start", view=view)
        if step := scene.step:
            when = "image.final" if scene.plain else "image.step"
            subtitle = words(when, view=view, step=step.number, epoch=step.epoch)
        return Plate(figure, words.own(self._run.problem.scenario.title), subtitle)

    def _plates(self, steps: Sequence[int], progress: Progress) -> list[Plate]:
        plates = []
        for n, number in enumerate(steps):
            progress(_PLANNING * n / len(steps))
            plates.append(self.plate(number))
        return plates

    def telling_steps(self, last: int | None, progress: Progress = unwatched) -> list[int]:
        return telling_steps(self._run, self._reach(last, progress), progress)

    def stepper(self, steps: Sequence[int], progress: Progress = unwatched) -> str:
        plates = self._plates(steps, progress)
        return as_stepper(self._run, self._formulas, steps, plates, _after_planning(progress))

    def file(self, format: str, step: int | None, progress: Progress = unwatched) -> bytes:
        """A GIF or a web page has the run as far as `step`."""
        if format not in ("gif", "html"):
            return page_of(self.plate(step, progress)).as_file(format)
        steps = self.telling_steps(step, progress)
        if format == "gif":
            return as_gif(self._plates(steps, progress), _after_planning(progress))
        title = self._words.own(self._run.problem.scenario.title)
        return as_web_page(title, self.stepper(steps, progress)).encode()


def _after_planning(progress: Progress) -> Progress:
    return lambda share: progress(_PLANNING + (1 - _PLANNING) * share)
