"""The pictures that the weights get wrong: of the control sample, if there is one."""

from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.render.charts.album import Album, Picture
from perceptron_tui.render.charts.axes import diagram_axis
from perceptron_tui.render.charts.figure import Figure
from perceptron_tui.render.charts.view import Scene


class Wrong(Album):
    def _title(self, true: int, given: int) -> str:
        name = self.formulas.class_name
        return f"{name(true)} {self.words.signs('→')} {name(given)}"

    def _figure(self, training: Score, width: int, height: int) -> Figure:
        words = self.words
        control = self.problem.control
        score = Score(self.problem, control, training.weights) if control else training
        sample = score.sample
        wrong = score.wrong
        key = "chart.wrong_control" if control else "chart.wrong_training"
        remark = words(key, count=len(wrong), total=len(sample))
        if not wrong:
            return Figure(diagram_axis(width), diagram_axis(1), [], remark=remark)

        arrow = words.signs("→")
        confused = {(sample.classes[index], int(score.chosen[index])) for index in wrong}
        titles = [self._title(true, given) for true, given in confused]
        longest_note = words("chart.wrong_some", arrow=arrow, shown=self.most_on_paper)
        layout = self.layout(len(wrong), titles, longest_note, (width, height))
        shown = min(len(wrong), layout.room)
        pictures = []
        for n in range(shown):
            # A spread of them, since a file may list its patterns class by class.
            index = wrong[n * len(wrong) // shown]
            title = self._title(sample.classes[index], int(score.chosen[index]))
            pictures.append(Picture(title, self.as_given(sample, index)))
        key = "chart.wrong_titles" if shown == len(wrong) else "chart.wrong_some"
        return self.set_out(pictures, layout, remark, words(key, arrow=arrow, shown=shown))

    def figure(self, scene: Scene, width: int, height: int) -> Figure:
        score = scene.score
        gives_answer_away = scene.quiet and not self.problem.control
        if score is None or gives_answer_away:
            return Figure(diagram_axis(width), diagram_axis(1), [])
        key = (score.weights, width, height)
        return self.kept("figure", key, lambda: self._figure(score, width, height))
