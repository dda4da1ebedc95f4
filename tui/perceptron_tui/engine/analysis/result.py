"""All that is reported about a finished run."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from perceptron_tui.engine.analysis.advice import Advice, advise
from perceptron_tui.engine.analysis.findings import findings_of
from perceptron_tui.engine.analysis.pocket import Pocket, find_pocket, has_pocket
from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.analysis.separability import Verdict, scope, separability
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
    verdict: Verdict | None
    """`None` unless it is one neuron on two classes."""
    pocket: Pocket | None
    advice: Advice
    findings: Mapping[str, Any]
    """What the learner says of its final state."""

    @property
    def problem(self) -> Problem:
        return self.run.problem

    @property
    def separable(self) -> bool | None:
        return self.verdict.separable if self.verdict else None


def conclude(run: Run, progress: Progress = unwatched) -> Result:
    problem, ending = run.problem, run.finish(progress)
    training = Score(problem, problem.training, ending.weights)
    control = Score(problem, problem.control, ending.weights) if problem.control else None
    verdict, pocket = None, None
    if problem.coding.kind == "two" and not problem.shape.hidden and problem.learner.by_nets:
        if problem.exact and not training.wrong:
            verdict = Verdict(True, only_of=scope(problem))
        else:
            verdict = separability(problem, part(progress, 0, 3))
    if has_pocket(run):
        pocket = find_pocket(run, part(progress, 1, 3))
    advice = advise(run, training, verdict.separable if verdict else None, part(progress, 2, 3))
    return Result(run, ending, training, control, verdict, pocket, advice, findings_of(run))
