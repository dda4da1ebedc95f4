"""All that is reported about a finished run."""

from dataclasses import dataclass

from perceptron_tui.engine.analysis.pocket import Pocket, find_pocket
from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.analysis.separability import separability
from perceptron_tui.engine.faults import Progress, part, unwatched
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.step import Ending


@dataclass(frozen=True, eq=False)
class Result:
    run: Run
    ending: Ending
    training: Score
    control: Score | None
    separable: bool | None
    pocket: Pocket | None

    @property
    def problem(self) -> Problem:
        return self.run.problem

    @property
    def trouble(self) -> str:
        """For a smooth rule at its limit: is the error `growing`, `stuck` or still `falling`?"""
        errors, problem = self.run.errors, self.problem
        if not problem.learner.smooth or self.ending.outcome != "limit" or len(errors) < 10:
            return ""
        tenth = len(errors) // 10
        late, earlier = sum(errors[-tenth:]), sum(errors[-2 * tenth : -tenth])
        if late > 1.2 * earlier and errors[-1] > errors[0]:
            return "growing"
        if errors[-1] <= problem.tolerance:
            return ""
        return "stuck" if late > 0.995 * earlier else "falling"


def conclude(run: Run, progress: Progress = unwatched) -> Result:
    problem, ending = run.problem, run.finish(progress)
    training = Score(problem, problem.training, ending.weights)
    control = Score(problem, problem.control, ending.weights) if problem.control else None
    separable, pocket = None, None
    if problem.coding.kind == "two" and not problem.shape.hidden and problem.learner.by_nets:
        proven = problem.exact and not training.wrong
        separable = proven or separability(problem, part(progress, 0, 2)).separable
    if problem.learner.mistake_driven and ending.outcome != "converged":
        pocket = find_pocket(run, part(progress, 1, 2))
    return Result(run, ending, training, control, separable, pocket)
