"""What would help a run that did not converge. Nothing is advised that has not been tried."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from perceptron_tui.engine import limits, speed
from perceptron_tui.engine.analysis.findings import findings_of
from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.faults import Progress, part
from perceptron_tui.engine.position import (
    DIVERGED,
    EPOCH_LIMIT,
    GOING,
    STEP_LIMIT,
    UPDATE_LIMIT,
)
from perceptron_tui.engine.problem import Problem, prepare
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.trainer import State

EFFORT = 3_000_000
"""Multiplications for each thing tried: about half a second. It is not a time, so that the advice
is the same on every machine."""


@dataclass(frozen=True)
class Tried:
    settings: dict[str, Any]
    """What was changed."""
    epochs: int
    converged: bool
    wrong: int
    error: float


@dataclass(frozen=True)
class Advice:
    helps: tuple[Tried, ...] = ()
    stuck: Tried | None = None
    """A run several times as long, which got no further."""
    twins: bool = False
    """Some hidden neurons started equal, and so stay equal."""
    slow: Tried | None = None
    """In place of `stuck` for a loss that has no local minimum to be stuck in."""
    dead: tuple[str, ...] = ()
    """Neurons whose slope is 0 for every pattern, as a ReLU's is when it is always off."""
    bipolar: str = ""
    """With states of ±1 in place of 0 and 1, a network `holds` its memories, or `recalls` too."""


def _try(
    problem: Problem,
    settings: dict[str, Any],
    progress: Progress,
    start: State | None = None,
    past_limits: bool = True,
) -> Tried | None:
    """`None` if it diverges, or is too costly to try."""
    cost = (5 if problem.picks else len(problem.order)) * (20 + sum(problem.shape.widths))
    skips = problem.learner.mistake_driven and problem.shape.single and problem.epoch_length > 32
    done = start.at.epochs if start else 0
    epochs = min(limits.EPOCHS, done + EFFORT * (16 if skips else 1) // cost)
    if epochs <= done:
        return None
    lengths: dict[str, Any] = {"max_epochs": epochs, "max_steps": None, "max_updates": None}
    if not past_limits:
        lengths = {"max_epochs": min(epochs, problem.max_epochs)}
    other = prepare(replace(problem.settled, **lengths, **settings))
    trainer = speed.trainer(other)
    state = State(replace(start.at, end=GOING), start.memory) if start else trainer.start
    while state.at.end == GOING:
        state = trainer.advance(state, limits.EPOCHS * len(other.order))[0]
        progress(state.at.epochs / epochs)
    if state.at.end == DIVERGED:
        return None
    score, at = Score(other, other.training, trainer.weights(state)), state.at
    epochs = at.epochs + bool(at.place)
    if "rate" in settings:
        settings = settings | {"rate": other.rate}
    if epochs > problem.max_epochs:
        settings = settings | {"max_epochs": epochs}
    if at.step > problem.schedule.max_steps:
        settings = settings | {"max_steps": at.step}
    if at.updates > problem.schedule.max_updates:
        settings = settings | {"max_updates": at.updates}
    error = score.error if other.learner.smooth else 0.0
    converged = at.end not in (EPOCH_LIMIT, STEP_LIMIT, UPDATE_LIMIT)
    return Tried(settings, epochs, converged, len(score.wrong), error)


def _twins(problem: Problem) -> bool:
    """Two neurons of a hidden layer with the same weights in, and the same weights out."""
    start, layers = problem.start, problem.shape.layers
    for first, stop, last in zip(layers, layers[1:], layers[2:], strict=False):
        roles = {
            (start[j], *(row[1 + j - first] for row in start[stop:last]))
            for j in range(first, stop)
        }
        if len(roles) < stop - first:
            return True
    return False


def _dead(score: Score) -> tuple[str, ...]:
    problem = score.problem
    layers, activations = problem.shape.layers, getattr(problem.learner, "activations", ())
    rectified = [k for k, own in enumerate(activations) if own.least == 0 and own.most > 1]
    if not rectified:
        return ()
    from perceptron_tui.engine import arrays
    from perceptron_tui.engine.data.matrices import matrix

    nets = arrays.respond(problem, matrix(problem.training), score.weights)[0]
    neurons = (j for k in rectified for j in range(layers[k], layers[k + 1]))
    return tuple(problem.shape.neurons[j] or "y" for j in neurons if nets[j].max() <= 0)


def _changes(problem: Problem, twins: bool) -> Iterator[dict[str, Any]]:
    """Likeliest first. A rate of `None` is the usual one."""
    scenario, smooth = problem.scenario, problem.learner.smooth
    if twins or (problem.shape.hidden and scenario.weights == "zeros"):
        yield {"weights": "random"}
    unscaled = problem.scale == "none" and problem.training.as_given().need_scaling
    if problem.shape.biased and (unscaled or (smooth and problem.recipe.rounded_to)):
        yield {"scale": "lossless"} | ({"rate": None} if smooth else {})
    if problem.activation == "tanh" and problem.coding.graded and not problem.coding.low:
        yield {"outputs": "bipolar"}
    if smooth and problem.rate != problem.usual_rate:
        yield {"rate": None}
    if smooth and problem.rate:
        yield {"rate": Fraction(problem.rate) / 10}
    if problem.shape.hidden and scenario.weights == "random":
        yield {"hidden": tuple(min(500, 2 * size) for size in problem.shape.hidden)}


def _as_bipolar(run: Run) -> str:
    problem, found = run.problem, findings_of(run)
    if problem.coding.low or (found["reached"] == "memory" and not found["unstable"]):
        return ""
    tried = findings_of(Run(prepare(replace(problem.scenario, outputs="bipolar"))))
    if tried["unstable"]:
        return ""
    if tried["reached"] == "memory":
        return "recalls"
    return "holds" if found["unstable"] else ""


def advise(run: Run, score: Score, separable: bool | None, progress: Progress) -> Advice:
    problem, ending, learner = run.problem, run.finish(), run.problem.learner
    if problem.stores:
        return Advice(bipolar=_as_bipolar(run))
    diverged = ending.outcome == "diverged"
    wanted = ending.reason == "max_epochs" and problem.stop != "limit"
    # No setting makes one neuron converge on classes that it cannot separate.
    hopeless = separable is False and not problem.linear
    dead = _dead(score) if wanted else ()
    if not (diverged or (wanted and not hopeless)) or not learner.compiles:
        return Advice(dead=dead)
    twins, longer = _twins(problem), None
    if not diverged:
        longer = _try(problem, {}, part(progress, 0, 4), run.last_state)
    helps = [longer] if longer and longer.converged else []
    for n, settings in enumerate(_changes(problem, twins), 1):
        if helps and not ("scale" in settings and problem.scale == "none"):
            break
        if sum(problem.shape.widths) > 10_000:
            break
        share = part(progress, min(n, 3), 4)
        tried = _try(problem, settings, share, past_limits=problem.stop != "limit")
        if diverged and problem.stop != "limit" and tried and not tried.converged:
            # Nothing showed that more epochs are needed, so none are advised.
            tried = _try(problem, settings, share, past_limits=False)
        sooner = tried and tried.epochs <= ending.epochs and learner.smooth
        better = (
            tried and sooner and tried.error < score.error / 2 and tried.wrong <= len(score.wrong)
        )
        if tried and (tried.converged or better or diverged):
            helps.append(tried)
    stalled = (
        longer
        and learner.smooth
        and not longer.converged
        and longer.epochs >= max(2 * ending.epochs, learner.max_epochs)
        and longer.error > 0.99 * score.error
    )
    advice = Advice(tuple(sorted(helps, key=lambda t: t.epochs)), twins=twins, dead=dead)
    if not stalled:
        return advice
    convex = problem.linear or ("cross-entropy" in learner.topics and not problem.shape.hidden)
    return replace(advice, slow=longer) if convex else replace(advice, stuck=longer)
