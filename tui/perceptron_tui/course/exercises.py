"""Makes a different, reproducible exercise for each student."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from perceptron_tui.course.hand import added
from perceptron_tui.engine.analysis.separability import separability
from perceptron_tui.engine.data.patterns import Patterns
from perceptron_tui.engine.data.shape import Shape
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.keys import scenario_of
from perceptron_tui.engine.problem import Problem, prepare
from perceptron_tui.engine.rng import draws, stream
from perceptron_tui.engine.run import Run
from perceptron_tui.text.digits import Digits

_CONVENTIONS = (
    "rule", "activation", "hidden", "bias", "threshold", "tie", "band", "update", "batch",
    "order", "stop", "arithmetic", "decimals", "notation",
)  # fmt: skip
_ATTEMPTS = 4000


@dataclass(frozen=True)
class Brief:
    model: Problem
    """Its conventions are kept, and its patterns and weights are not."""
    given: Mapping[str, Any]
    """The model's keys as they were written."""
    patterns: int = 4
    inputs: int = 2
    epochs: int = 3
    separable: bool = True
    tie: bool = False
    seed: int = 1


def _candidates(brief: Brief, name: str) -> Iterator[dict[str, Any]]:
    model, series = brief.model, draws(stream(brief.seed, f"exercise:{name}"), 2**30)
    settings = {
        key: brief.given[key]
        for key in (*_CONVENTIONS, *model.learner.own_keys())
        if key in brief.given
    }
    settings |= {"hidden": model.shape.hidden} if model.shape.hidden else {}
    if isinstance(settings.get("order"), tuple):
        del settings["order"]
    rate = (
        model.rate
        if "rate" in brief.given or not model.learner.smooth
        else Fraction(1, 2 if model.activation in ("sigmoid", "tanh", "softmax") else 20)
    )
    settings |= {"outputs": model.outputs, "rate": rate, "max_epochs": brief.epochs}
    if model.learner.smooth:
        settings["stop"] = "limit"
    outputs = 2 if model.activation == "softmax" else 1
    shape = Shape(brief.inputs, model.shape.hidden, outputs, model.shape.biased)
    # Weights in steps of the rate, or of half of it, keep the numbers tidy and let ties happen.
    stride = (
        Fraction(1, 10) if model.learner.smooth else Fraction(rate or 1) / (2 if rate >= 1 else 1)
    )
    reach = max(3, brief.patterns // 2 if brief.inputs == 1 else 0)

    def between(low: int, high: int) -> int:
        return low + next(series) % (high - low + 1)

    while True:
        points: dict[tuple[int, ...], None] = {}
        while len(points) < brief.patterns:
            points[tuple(between(-reach, reach) for _ in range(brief.inputs))] = None
        line = [between(-3, 3) for _ in range(brief.inputs + 1)]
        sides = [
            line[0] * shape.biased + sum(a * x for a, x in zip(line[1:], point, strict=True)) > 0
            if brief.separable
            else between(0, 1)
            for point in points
        ]
        labels = [1 if side else model.coding.low for side in sides]
        start = tuple(
            tuple(between(-4, 4) * stride for _ in range(width)) for width in shape.widths
        )
        drawn = {"patterns": Patterns(list(points), 1, labels), "weights": shape.given(start)}
        if len(set(labels)) == 2:
            yield (
                settings
                | drawn
                | ({"seed": between(1, 9999)} if settings.get("order") == "shuffle" else {})
            )


def _hidden_layer_moves(run: Run) -> bool:
    """By enough to be seen at the decimals asked for, however the student rounds."""
    first, least = run.problem.shape.first_output, 2 / 10 ** Digits(run.problem).places
    least *= 1.5 if run.problem.scenario.batch else 1  # Each pattern's part is rounded.
    changes = (added(step.after, step.before, -1)[:first] for step in run.steps(run.known))
    return any(abs(float(w)) >= least for rows in changes for row in rows for w in row)


def _suits(brief: Brief, run: Run) -> bool:
    problem, ending = run.problem, run.finish()
    converges = brief.separable and problem.learner.mistake_driven and problem.stop != "limit"
    if ending.outcome == "diverged" or (converges and ending.outcome != "converged"):
        return False
    if ending.updates < (1 if problem.scenario.batch else 2):
        return False
    if problem.shape.hidden and not _hidden_layer_moves(run):
        return False
    if brief.tie and not any(
        problem.learner.lower <= s.net[0] <= problem.learner.upper for s in run.steps(ending.steps)
    ):
        return False
    if ending.outcome == "converged" and problem.exact:
        return brief.separable
    if problem.shape.outputs > 1:  # The question is about one neuron on the two classes.
        problem = prepare(replace(problem.scenario, activation="sigmoid", weights="zeros"))
    return separability(problem).separable is brief.separable


def make_exercises(brief: Brief, names: list[str]) -> Iterator[tuple[dict[str, Any], Run]]:
    """Each student's settings and run. A name gets the same one whoever else is on the list,
    unless an earlier name has already drawn it."""
    learner = brief.model.learner
    if learner.moves or learner.draws or "positive" in learner.assumes or not learner.learns:
        raise Fault("no_exercises_for", rule=learner.name)
    if brief.tie and brief.model.learner.smooth:
        raise Fault("no_ties", rule=brief.model.learner.name)
    used: set[object] = set()
    for name in names:
        for attempt, settings in enumerate(_candidates(brief, name)):
            if attempt > _ATTEMPTS:
                raise Fault("no_exercise")
            run = Run(prepare(scenario_of(settings)))
            patterns = settings["patterns"]
            key = (tuple(patterns.rows), tuple(patterns.labels), run.problem.start)
            if key not in used and _suits(brief, run):
                used.add(key)
                yield settings, run
                break
