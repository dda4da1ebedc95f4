"""Experiments: the same scenario over several settings and seeds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count, product
from math import isclose, prod
from time import perf_counter
from typing import Any

from perceptron_tui.engine.analysis.answers import Answers
from perceptron_tui.engine.analysis.pocket import MAX_CANDIDATES, Pocket, find_pocket, has_pocket
from perceptron_tui.engine.analysis.scoring import Score, findings_of
from perceptron_tui.engine.data.patterns import Patterns
from perceptron_tui.engine.data.shape import Shape, Weights
from perceptron_tui.engine.faults import Fault, Progress, part, unwatched
from perceptron_tui.engine.problem import Problem, prepare
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.speed import expect_long_work
from perceptron_tui.engine.step import Ending, Step
from perceptron_tui.files.scenario.document import Document

MAX_RUNS = 100_000
RUNS_FOR_A_SHARE = 100
"""One noisy probe is either recalled or not. It takes many to tell how often."""
CURVES_KEPT = 10
CURVED_GROUPS = 6
"""Learning curves are kept for so many seeds, of so many settings."""
POCKET_CANDIDATES = 100_000
"""Scoring every update takes far longer than training, so the runs share so many between them."""
LEAST_CANDIDATES = 128
"""For each run."""
MAX_ANSWERS = 5_000_000
_FIRST_EPOCHS = 50
_LATER_EPOCHS = 300
"""A learning curve keeps all its first epochs, and about so many of the rest."""
_SECONDS_TO_JUDGE = 0.1
_LONG_SECONDS = 1.5
_FEW_PATTERNS = 16
"""Compiling pays if the runs still to come would take long, unless their epochs are so short."""
_STRETCH = 1024
"""Steps that are compared at a time, in looking for where two runs part."""
Settings = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class ScoredPocket(Pocket):
    accuracy: float | None
    """On the control sample."""


@dataclass(frozen=True, slots=True)
class Trial:
    """What is kept of one run."""

    seed: int
    shape: Shape
    start: Weights
    ending: Ending
    wrong: int | None
    accuracy: float | None
    """On the control sample."""
    error: float | None
    control_error: float | None
    finished: bool
    """It converged, or went on for as long as it was asked to."""
    findings: Mapping[str, Any]
    curve: tuple[tuple[int, int, float], ...] = ()
    """(epoch, mistakes, error) at a few hundred epochs at most."""
    pocket: ScoredPocket | None = None
    classified: Sequence[Any] = ()
    classified_accuracy: float | None = None


@dataclass(frozen=True)
class Group:
    """The runs of one combination of settings, a seed each."""

    settings: Settings
    problem: Problem
    trials: list[Trial]

    @property
    def updates(self) -> list[int]:
        """Of each run that finished."""
        return [trial.ending.updates for trial in self.trials if trial.finished]

    def with_seed(self, seed: int) -> Problem:
        scenario = self.problem.scenario
        return self.problem if seed == scenario.seed else prepare(replace(scenario, seed=seed))


@dataclass(frozen=True)
class Parting:
    """The first step at which two runs differ, and in what."""

    what: str
    first: Step
    second: Step


@dataclass(frozen=True)
class Comparison:
    groups: list[Group]
    pair: tuple[Run, Run] | None
    """The runs, if there are just two."""
    parting: Parting | None
    new: Patterns | None = None
    """The inputs that each run has classified."""


def _split_outside_brackets(text: str, separator: str) -> list[str]:
    pieces = [""]
    depth = 0
    for char in text:
        if char in "[{":
            depth += 1
        elif char in "]}":
            depth -= 1
        if char == separator and depth == 0:
            pieces.append("")
        else:
            pieces[-1] += char
    return [piece.strip() for piece in pieces if piece.strip()]


def parse_vary(text: str) -> list[tuple[str, str]]:
    """`rate=0.1,1` or `hidden=[2],[3,3]`. With semicolons between values, commas are decimal."""
    key, _, listed = (part.strip() for part in text.partition("="))
    separator = ";" if ";" in listed else ","
    values = _split_outside_brackets(listed, separator)
    if not values:
        raise Fault("vary_form", text=text)
    # Nobody compares a rate of 0 with others: rate=0,1,0,5 is 0.1 and 0.5.
    if key == "rate" and "0" in values[:-1] and "." not in listed and separator == ",":
        raise Fault("vary_comma", text=text)
    return [(key, value) for value in values]


def usual_runs(vary: Sequence[str]) -> int:
    """For each setting, if no number is asked for."""
    keys = [key for text in vary for key, _ in parse_vary(text)]
    return RUNS_FOR_A_SHARE if "noise" in keys else 1


def _curve(run: Run) -> tuple[tuple[int, int, float], ...]:
    epochs = len(run.mistakes)
    stride = epochs // _LATER_EPOCHS + 1
    first = range(min(epochs, _FIRST_EPOCHS))
    later = range(epochs - 1, -1, -stride)  # Counted back, so that the last is among them.
    indices = sorted({*first, *later})
    return tuple((i + 1, run.mistakes[i], run.errors[i]) for i in indices)


def _pocket(run: Run, progress: Progress, candidates: int) -> ScoredPocket | None:
    problem = run.problem
    if not (candidates and has_pocket(run)):
        return None
    pocket = find_pocket(run, progress, candidates)
    accuracy = Score(problem, problem.control, pocket.weights).accuracy if problem.control else None
    return ScoredPocket(**vars(pocket), accuracy=accuracy)


def _trial(run: Run, progress: Progress, curved: bool, candidates: int) -> Trial:
    problem = run.problem
    ending = run.finish(part(progress, 0, 2))
    training = Score(problem, problem.training, ending.weights)
    graded = problem.coding.graded
    control = problem.control and Score(problem, problem.control, ending.weights)
    has_error = problem.rule.lowers_error and ending.outcome != "diverged"
    as_asked = ending.outcome == "limit" and problem.stop == "limit"
    return Trial(
        seed=problem.scenario.seed,
        shape=problem.shape,
        start=problem.start,
        ending=ending,
        wrong=len(training.wrong) if graded else None,
        accuracy=control.accuracy if control and graded else None,
        error=training.error if has_error else None,
        control_error=control.error if control and has_error else None,
        finished=ending.outcome == "converged" or ending.reason == "max_updates" or as_asked,
        findings=findings_of(run),
        curve=_curve(run) if curved else (),
        pocket=_pocket(run, part(progress, 1, 2), candidates),
    )


def compare(
    document: Document, vary: Sequence[str], runs: int, progress: Progress = unwatched
) -> Comparison:
    """Every combination of the varied values, each with `runs` seeds from the scenario's own."""
    return run_groups(plan(document, vary, runs), runs, progress)


def plan(document: Document, vary: Sequence[str], runs: int) -> list[Group]:
    """The combinations, checked and yet to be run."""
    axes = [parse_vary(text) for text in vary]
    total = runs * prod(map(len, axes))
    if not 1 <= total <= MAX_RUNS:
        raise Fault("run_count", limit=MAX_RUNS)
    groups = []
    for settings in product(*axes):
        varied = document
        for key, value in settings:
            varied = varied.typed(key, value)
        groups.append(Group(settings, varied.problem, []))
    return groups


def run_groups(
    groups: list[Group], runs: int, progress: Progress = unwatched, pockets: str = "shared"
) -> Comparison:
    """`pockets` is the effort spent on them: `none`, `shared`, or as `full` as for a lone run."""
    total = runs * len(groups)
    shared = max(LEAST_CANDIDATES, POCKET_CANDIDATES // total)
    candidates = {"none": 0, "shared": shared, "full": MAX_CANDIDATES}[pockets]
    kept = []
    done = 0
    began = perf_counter()
    for g, group in enumerate(groups):
        scenario = group.problem.scenario
        for n in range(runs):
            problem = group.with_seed(scenario.seed + n)
            spent = perf_counter() - began
            to_come = spent / max(1, done) * (total - done)
            is_long = spent > _SECONDS_TO_JUDGE and to_come > _LONG_SECONDS
            if is_long and len(problem.order) > _FEW_PATTERNS:
                expect_long_work(problem)
            run = Run(problem)
            curved = n < CURVES_KEPT and g < CURVED_GROUPS
            group.trials.append(_trial(run, part(progress, done, total), curved, candidates))
            if total == 2:
                kept.append(run)
            done += 1
    pair = (kept[0], kept[1]) if kept else None
    return Comparison(groups, pair, parting(*pair, progress) if pair else None)


def check_answers(runs: int, new: Patterns) -> None:
    if runs * len(new) > MAX_ANSWERS:
        raise Fault("too_many_answers", limit=MAX_ANSWERS)


def classified(comparison: Comparison, new: Patterns, progress: Progress = unwatched) -> Comparison:
    """With each run's answers to these inputs. Each seed may have its own split and scaling."""
    total = sum(len(group.trials) for group in comparison.groups)
    done = count()
    check_answers(total, new)

    def answered(group: Group, trial: Trial) -> Trial:
        progress(next(done) / total)
        answers = Answers(group.with_seed(trial.seed), new, trial.ending.weights)
        return replace(trial, classified=answers.values(), classified_accuracy=answers.accuracy)

    groups = [
        replace(group, trials=[answered(group, trial) for trial in group.trials])
        for group in comparison.groups
    ]
    return replace(comparison, groups=groups, new=new)


def _close(a: Weights, b: Weights) -> bool:
    """Equal but for rounding in the last bits of a double."""
    if a == b:
        return True
    first = [w for row in a for w in row]
    second = [w for row in b for w in row]
    if len(first) != len(second):
        return False
    if not any(isinstance(w, float) for w in first + second):
        return first == second
    # A weight near 0 is judged by the size of the largest, whose rounding it has shared in.
    tolerance = 1e-9 * max(abs(float(w)) for w in first) + 1e-15
    return all(isclose(x, y, abs_tol=tolerance) for x, y in zip(first, second, strict=True))


def _difference(a: Step, b: Step) -> str:
    """The first thing in which two steps differ. Empty if they do not."""
    if a.pattern != b.pattern:
        return "pattern"
    if not _close(a.before, b.before):
        return "start"
    if a.output and a.net and not _close((a.output,), (b.output,)):
        return "output"
    if not _close(a.after, b.after):
        return "weights"
    return "" if a.pattern or a.values == b.values else "move"


def parting(first: Run, second: Run, progress: Progress = unwatched) -> Parting | None:
    """`None` if the runs agree for as long as both last."""
    last = min(first.finish(progress).steps, second.finish(progress).steps)
    for start in range(0, last, _STRETCH):
        progress(start / last)
        stop = min(start + _STRETCH, last)
        # Far into a run, a stretch that ends alike after as many updates was alike throughout.
        may_skip = start > 0 and first.updates_at(stop) == second.updates_at(stop)
        if may_skip and not _difference(first.step(stop), second.step(stop)):
            continue
        for number in range(start + 1, stop + 1):
            a, b = first.step(number), second.step(number)
            if what := _difference(a, b):
                return Parting(what, a, b)
    return None
