"""A view at one step, to be read back from its characters and shapes."""

from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.run import Run
from perceptron_tui.language.words import Words
from perceptron_tui.render.charts.view import Scene
from perceptron_tui.render.charts.views import make_view
from perceptron_tui.render.lines import plain
from perceptron_tui.render.working.formulas import Formulas


class Drawn:
    def __init__(self, run, name="boundary", step=0, size=(40, 18), ascii=True, **scene):
        run = run if isinstance(run, Run) else Run(run)
        step, problem = run.reach(step), run.problem
        self.weights = run.weights_at(step)
        score = Score(problem, problem.training, self.weights)
        view = make_view(name, run, Formulas(problem, Words("en", ascii)))
        moment = Scene(score, run.step(step) if step else None, **scene)
        self.figure, self.lines = view.figure(moment, *size), view.draw(moment, *size)
        self.x, self.y = self.figure.x, self.figure.y
        self.text = "\n".join(map(plain, self.lines))
        margin = self.y.margin if self.figure.names else 0
        self.cells = {
            (x, self.y.cells - 1 - y): cell
            for y, line in enumerate(self.lines[1 : 1 + self.y.cells])
            for x, cell in enumerate([(c, role) for text, role in line for c in text][margin:])
        }
        """By (column, row from the bottom)."""

    def centre(self, cell):
        """In the data's units."""
        across, up = (cell[0] + 0.5) / self.x.cells, (cell[1] + 0.5) / self.y.cells
        return self.x.value_at(across), self.y.value_at(up)

    def cell(self, point):
        """One on the edge between two is in the later."""
        across = (point[0] - self.x.low) / self.x.cell_size
        up = (point[1] - self.y.low) / self.y.cell_size
        return int(across + 1e-9), int(up + 1e-9)

    def having(self, role):
        return {cell for cell, (_, roles) in self.cells.items() if role in roles.split("+")}

    def shapes(self, kind, label=None):
        return [
            s
            for s in self.figure.shapes
            if type(s) is kind and label in (None, getattr(s, "label", ""))
        ]
