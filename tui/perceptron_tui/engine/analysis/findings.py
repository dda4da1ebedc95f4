"""What a learner says of the state that a run left it in."""

from typing import Any

from perceptron_tui.engine.learner import Learner
from perceptron_tui.engine.run import Run


def findings_of(run: Run) -> dict[str, Any]:
    learner, ending = run.problem.learner, run.finish()
    if ending.outcome == "diverged" or type(learner).findings is Learner.findings:
        return {}
    learner = run.trainer.numbers.learner.copy()
    learner.recall(run.last_state.memory)
    return learner.findings(run.problem)
