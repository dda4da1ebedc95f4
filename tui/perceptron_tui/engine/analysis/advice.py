"""What would help a run that did not converge. Nothing is advised that has not been tried."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from perceptron_tui.engine import answering, limits, speed
from perceptron_tui.engine.analysis.scoring import Score, findings_of
from perceptron_tui.engine.data.matrices import matrix
from perceptron_tui.engine.faults import Progress, part
from perceptron_tui.engine.position import End
from perceptron_tui.engine.problem import Problem, prepare
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.settings.forms import WIDEST_LAYER
from perceptron_tui.engine.training.trainer import State

EFFORT = 3_000_000
"""Multiplications for each thing tried: about half a second. It is not a time, so that the advice
is the same on every machine."""
STEP_OVERHEAD = 20
"""What a step costs besides its weights, counted in multiplications."""
PICKED_STEPS = 5
"""An epoch of a run that picks its patterns is costed as this many steps."""
LONG_EPOCH = 32
SKIPPING_GAIN = 16
"""In a long epoch a lone perceptron skips what it gets right, so it can afford more epochs."""
MOST_WEIGHTS = 10_000
"""No other settings are tried on a larger network."""
STALLED = 0.99
"""A much longer run that keeps over this share of the error has got no further."""
PARTS = 4
"""Of the progress bar: the longer run, two changes, and all the other changes."""


@dataclass(frozen=True)
class Tried:
    """How a run went with some settings changed."""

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


def _affordable_epochs(problem: Problem) -> int:
    steps = PICKED_STEPS if problem.picks else len(problem.order)
    epoch_cost = steps * (STEP_OVERHEAD + sum(problem.shape.widths))
    if problem.rule.mistake_driven and problem.shape.single and problem.epoch_length > LONG_EPOCH:
        return EFFORT * SKIPPING_GAIN // epoch_cost
    return EFFORT // epoch_cost


def _try(
    problem: Problem,
    settings: dict[str, Any],
    progress: Progress,
    start: State | None = None,
    past_limits: bool = True,
) -> Tried | None:
    """Train with some settings changed. `None` if that diverges, or is too costly to try."""
    done = start.at.epochs if start else 0
    most_epochs = min(limits.EPOCHS, done + _affordable_epochs(problem))
    if most_epochs <= done:
        return None
    lengths: dict[str, Any]
    if past_limits:
        lengths = {"max_epochs": most_epochs, "max_steps": None, "max_updates": None}
    else:
        lengths = {"max_epochs": min(most_epochs, problem.max_epochs)}
    other = prepare(replace(problem.settled, **lengths, **settings))
    trainer = speed.trainer(other)
    state = State(replace(start.at, end=None), start.memory) if start else trainer.start
    while not state.at.end:
        state, _ = trainer.advance(state, limits.EPOCHS * len(other.order))
        progress(state.at.epochs / most_epochs)
    if state.at.end is End.DIVERGED:
        return None

    at = state.at
    epochs = at.epochs + 1 if at.place else at.epochs  # One that was begun counts.
    # All that the user would have to set to get this same run.
    needed = dict(settings)
    if "rate" in settings:
        needed["rate"] = other.rate
    if epochs > problem.max_epochs:
        needed["max_epochs"] = epochs
    if at.step > problem.schedule.max_steps:
        needed["max_steps"] = at.step
    if at.updates > problem.schedule.max_updates:
        needed["max_updates"] = at.updates
    score = Score(other, other.training, state.memory["w"])
    error = score.error if other.rule.smooth else 0.0
    converged = at.end is not None and at.end.outcome == "converged"
    return Tried(needed, epochs, converged, len(score.wrong), error)


def _has_twins(problem: Problem) -> bool:
    """Do two neurons of a hidden layer start with the same weights in, and the same out?"""
    layers = problem.shape.layers
    for k in range(len(problem.shape.hidden)):
        layer = problem.start[layers[k] : layers[k + 1]]
        next_layer = problem.start[layers[k + 1] : layers[k + 2]]
        seen = set()
        for place, weights_in in enumerate(layer, 1):  # Place 0 of the next layer is its bias.
            weights_out = tuple(row[place] for row in next_layer)
            if (weights_in, weights_out) in seen:
                return True
            seen.add((weights_in, weights_out))
    return False


def _dead(score: Score) -> tuple[str, ...]:
    """The names of the ReLU neurons that are off for every pattern, and so cannot learn."""
    problem = score.problem
    layers = problem.shape.layers
    activations = problem.rule.activations
    rectified = [k for k, each in enumerate(activations) if each.least == 0 and each.most > 1]
    if not rectified:
        return ()
    nets = answering.respond(problem, matrix(problem.training), score.weights)[0]
    neurons = (j for k in rectified for j in range(layers[k], layers[k + 1]))
    return tuple(problem.shape.neurons[j] or "y" for j in neurons if nets[j].max() <= 0)


def _changes(problem: Problem, twins: bool) -> Iterator[dict[str, Any]]:
    """The changes that are worth trying, likeliest first. A rate of `None` is the usual one."""
    scenario = problem.scenario
    smooth = problem.rule.smooth
    if twins or (problem.shape.hidden and scenario.weights == "zeros"):
        yield {"weights": "random"}
    unscaled = problem.scale == "none" and problem.training.as_given().need_scaling
    if problem.shape.biased and (unscaled or (smooth and problem.recipe.rounded_to)):
        yield {"scale": "lossless", "rate": None} if smooth else {"scale": "lossless"}
    if problem.activation == "tanh" and problem.coding.graded and not problem.coding.low:
        yield {"outputs": "bipolar"}
    if smooth and problem.rate != problem.usual_rate:
        yield {"rate": None}
    if smooth and problem.rate:
        yield {"rate": Fraction(problem.rate) / 10}
    if problem.shape.hidden and scenario.weights == "random":
        yield {"hidden": tuple(min(WIDEST_LAYER, 2 * size) for size in problem.shape.hidden)}


def _as_bipolar(run: Run) -> str:
    """What a memory network would gain from states of ±1. See `Advice.bipolar`."""
    problem = run.problem
    found = findings_of(run)
    if problem.coding.low or not problem.rule.learns:
        return ""
    if found["reached"] == "memory" and not found["unstable"]:
        return ""
    tried = findings_of(Run(prepare(replace(problem.scenario, outputs="bipolar"))))
    if tried["unstable"]:
        return ""
    if tried["reached"] == "memory":
        return "recalls"
    return "holds" if found["unstable"] else ""


def _can_try_again(problem: Problem) -> bool:
    """Is it a rule of ours, of which further runs are quick?"""
    rule = problem.rule
    is_steady = rule.smooth or problem.scenario.decay == 1
    return bool(rule.is_bundled and rule.presenting and is_steady and not rule.rounding)


def _is_much_better(tried: Tried, run: Run, score: Score) -> bool:
    """Under half the error, in no more epochs and with no more patterns wrong."""
    if not run.problem.rule.smooth or tried.epochs > run.finish().epochs:
        return False
    return tried.error < score.error / 2 and tried.wrong <= len(score.wrong)


def _has_stalled(longer: Tried, run: Run, score: Score) -> bool:
    rule = run.problem.rule
    if not rule.smooth or longer.converged:
        return False
    is_much_longer = longer.epochs >= max(2 * run.finish().epochs, rule.max_epochs)
    return is_much_longer and longer.error > STALLED * score.error


def _what_helps(
    run: Run, score: Score, longer: Tried | None, twins: bool, progress: Progress
) -> list[Tried]:
    """The first thing that helps, be it only the `longer` run; and scaling, if that is next."""
    problem = run.problem
    helps = [longer] if longer and longer.converged else []
    if sum(problem.shape.widths) > MOST_WEIGHTS:
        return helps
    diverged = run.finish().outcome == "diverged"
    past_limits = problem.stop != "limit"
    for n, settings in enumerate(_changes(problem, twins), 1):
        adds_scaling = "scale" in settings and problem.scale == "none"
        if helps and not adds_scaling:
            break
        share = part(progress, min(n, PARTS - 1), PARTS)
        tried = _try(problem, settings, share, past_limits=past_limits)
        if diverged and past_limits and tried and not tried.converged:
            # Nothing showed that more epochs are needed, so none are advised.
            tried = _try(problem, settings, share, past_limits=False)
        if tried and (tried.converged or diverged or _is_much_better(tried, run, score)):
            helps.append(tried)
    return helps


def advise(run: Run, score: Score, separable: bool | None, progress: Progress) -> Advice:
    """If the run diverged or ran out of epochs, try it for longer and with other settings."""
    problem = run.problem
    ending = run.finish()
    if problem.stores:
        return Advice(bipolar=_as_bipolar(run))
    diverged = ending.outcome == "diverged"
    ran_out = ending.reason == "max_epochs" and problem.stop != "limit"
    # No setting makes one neuron converge on classes that it cannot separate.
    hopeless = separable is False and not problem.linear
    dead = _dead(score) if ran_out else ()
    needs_help = diverged or (ran_out and not hopeless)
    if not needs_help or not _can_try_again(problem):
        return Advice(dead=dead)

    twins = _has_twins(problem)
    longer = None if diverged else _try(problem, {}, part(progress, 0, PARTS), run.last_state)
    helps = _what_helps(run, score, longer, twins, progress)
    helps.sort(key=lambda tried: tried.epochs)
    advice = Advice(tuple(helps), twins=twins, dead=dead)
    if not longer or not _has_stalled(longer, run, score):
        return advice
    is_logistic = "cross-entropy" in problem.rule.topics and not problem.shape.hidden
    if problem.linear or is_logistic:  # Their losses are convex.
        return replace(advice, slow=longer)
    return replace(advice, stuck=longer)
