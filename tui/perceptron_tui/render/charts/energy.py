"""A Hopfield network's energy, step by step of recall."""

from itertools import pairwise
from typing import NamedTuple

from perceptron_tui.engine.memory import Memory
from perceptron_tui.engine.training.loop import Pause
from perceptron_tui.render.charts.axes import axes
from perceptron_tui.render.charts.figure import Dots, Figure, Path, Point, Shape
from perceptron_tui.render.charts.view import Scene, View

FEWEST_STEPS = 4
MOST_SWEEPS = 32
"""The axis of steps doubles until it holds so many sweeps. After that it turns a page."""


class Descent(NamedTuple):
    corners: list[Point]
    """(recall step, energy), up to the cursor."""
    steps: tuple[int, int]
    energies: tuple[float, float]
    """With `steps`, a frame that holds still while recall goes on."""


class Energy(View):
    def memory(self, scene: Scene) -> Memory:
        """The probe, the state and its energy, as far as they have been revealed."""
        return self.run.step(scene.cursor).kept if scene.cursor else self.problem.start_memory

    def _changes(self, first: int, last: int) -> list[Point]:
        """(recall step, energy) at the first of these steps, and wherever the state changes."""
        storing_steps = self.problem.presentations
        state = self.run.state_at(storing_steps + first)
        stop = self.run.reach(storing_steps + last)
        found = [(float(first), float(state.memory["energy"][0]))]
        while state.at.step < stop:
            state, _ = self.run.trainer.advance(state, stop, Pause.AT_UPDATE)
            found.append((state.at.step - storing_steps, float(state.memory["energy"][0])))
        return found

    def descent(self, scene: Scene) -> Descent | None:
        """`None` until every pattern is stored."""
        done = scene.cursor - self.problem.presentations
        if done < 0:
            return None
        sweep = len(self.problem.rule.moves)
        span = max(FEWEST_STEPS, sweep)
        while span < min(done, MOST_SWEEPS * sweep):
            span *= 2
        first = max(0, done - 1) // span * span
        last = first + span if scene.score else done  # The frame would hint at what is to come.
        changes = self.kept("changes", (first, last), lambda: self._changes(first, last))
        energies = [energy for _, energy in changes]

        past = [(step, energy) for step, energy in changes if step <= done]
        corners = past[:1]
        for (_, before), (step, after) in pairwise(past):
            corners += [(step - 1, before), (step, after)]
        _, latest = past[-1]
        corners.append((done, latest))
        return Descent(corners, (first, first + span), (min(energies), max(energies)))

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        words = self.words
        descent = self.descent(scene)
        steps = descent.steps if descent else (0, FEWEST_STEPS)
        energies = descent.energies if descent else (-1.0, 0.0)
        key = (steps, energies, width, height)
        x, y = self.kept("axes", key, lambda: axes(*key, whole_x=True))
        names = (words("chart.recall_step"), words("term.energy"))
        if not descent:
            return Figure(x, y, [], names, words("chart.no_recall"))
        shapes: list[Shape] = [
            Path([descent.corners], "line", "thick"),
            Dots(descent.corners[-1:], 1, words.signs("●"), words("chart.now")),
        ]
        remark = words("chart.latest", value=self.digits(self.memory(scene)["energy"][0]))
        return Figure(x, y, shapes, names, remark)
