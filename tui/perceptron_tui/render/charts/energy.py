"""A Hopfield network's energy, step by step of recall."""

from itertools import pairwise
from typing import NamedTuple

from perceptron_tui.engine.keeping import Memory
from perceptron_tui.engine.loop import AT_UPDATE
from perceptron_tui.render.charts.axes import axes
from perceptron_tui.render.charts.figure import Dots, Figure, Path, Point
from perceptron_tui.render.charts.view import Scene, View


class Descent(NamedTuple):
    corners: list[Point]
    """(recall step, energy), up to the cursor."""
    steps: tuple[int, int]
    energies: tuple[float, float]
    """With `steps`, a frame that holds still while recall goes on."""


class Energy(View):
    def memory(self, scene: Scene) -> Memory:
        """The probe, the state and its energy, as far as they have been revealed."""
        return self.run.step(scene.cursor).kept if scene.cursor else self.problem.learner.memory()

    def _changes(self, first: int, last: int) -> list[Point]:
        run, stored = self.run, self.problem.presentations
        state, stop = run.state_at(stored + first), run.reach(stored + last)
        found = [(float(first), float(state.memory["energy"][0]))]
        while state.at.step < stop:
            state, _ = run.trainer.advance(state, stop, AT_UPDATE)
            found.append((state.at.step - stored, float(state.memory["energy"][0])))
        return found

    def descent(self, scene: Scene) -> Descent | None:
        """`None` until every pattern is stored."""
        done, sweep = scene.cursor - self.problem.presentations, len(self.problem.learner.moves)
        if done < 0:
            return None
        span = max(4, sweep)
        while span < min(done, 32 * sweep):
            span *= 2
        first = max(0, done - 1) // span * span
        last = first + span if scene.score else done  # The frame would hint at what is to come.
        changes = self.kept("changes", (first, last), lambda: self._changes(first, last))
        past, energies = [p for p in changes if p[0] <= done], [energy for _, energy in changes]
        corners = past[:1]
        for (_, before), (step, after) in pairwise(past):
            corners += [(step - 1, before), (step, after)]
        corners.append((done, past[-1][1]))
        return Descent(corners, (first, first + span), (min(energies), max(energies)))

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        words, found = self.words, self.descent(scene)
        names = (words("chart.recall_step"), words("term.energy"))
        frame = (found.steps, found.energies) if found else ((0, 4), (-1.0, 0.0))
        x, y = self.kept(
            "axes", (frame, width, height), lambda: axes(*frame, width, height, (True, False))
        )
        if not found:
            return Figure(x, y, [], names, words("chart.no_recall"))
        places = [(x.place(step), y.place(energy)) for step, energy in found.corners]
        now = Dots(places[-1:], 1, words.signs("●"), words("chart.now"))
        remark = words("chart.latest", value=self.digits(self.memory(scene)["energy"][0]))
        return Figure(x, y, [Path([places], "line", "thick"), now], names, remark)
