"""All that is reported about a finished run."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from perceptron_tui.engine.analysis.advice import Advice, advise
from perceptron_tui.engine.analysis.epochs import Lowest, early_lowest
from perceptron_tui.engine.analysis.pocket import Pocket, find_pocket, has_pocket
from perceptron_tui.engine.analysis.scoring import Score, findings_of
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
    """What the rule says of its final state."""

    @property
    def problem(self) -> Problem:
        return self.run.problem

    @property
    def separable(self) -> bool | None:
        return self.verdict.separable if self.verdict else None

    @cached_property
    def lowest_control(self) -> Lowest | None:
        """`None` unless that was long before the end. It is reported, and decides nothing."""
        return early_lowest(self.run, self.control) if self.control else None


def conclude(run: Run, progress: Progress = unwatched) -> Result:
    """Finish the run, score its final weights, and look into why it did not do better."""
    problem = run.problem
    ending = run.finish(progress)
    training = Score(problem, problem.training, ending.weights)
    control = Score(problem, problem.control, ending.weights) if problem.control else None
    verdict = None
    if problem.coding.kind == "two" and not problem.shape.hidden and problem.rule.by_nets:
        if problem.exact and not training.wrong:
            # The run's own weights are the proof.
            verdict = Verdict(True, only_of=scope(problem))
        else:
            verdict = separability(problem, part(progress, 0, 3))
    pocket = find_pocket(run, part(progress, 1, 3)) if has_pocket(run) else None
    separable = verdict.separable if verdict else None
    advice = advise(run, training, separable, part(progress, 2, 3))
    return Result(run, ending, training, control, verdict, pocket, advice, findings_of(run))
