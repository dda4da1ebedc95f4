"""Experiments: the same scenario over several settings and seeds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count, product
from math import isclose, prod
from time import perf_counter
from typing import Any

from perceptron_tui.engine.analysis.answers import Answers
from perceptron_tui.engine.analysis.findings import findings_of
from perceptron_tui.engine.analysis.pocket import MAX_CANDIDATES, Pocket, find_pocket, has_pocket
from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.data.patterns import Patterns
from perceptron_tui.engine.data.shape import Shape, Weights
from perceptron_tui.engine.faults import Fault, Progress, part, unwatched
from perceptron_tui.engine.problem import Problem, prepare
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.speed import expect_long_work
from perceptron_tui.engine.step import Ending, Step
from perceptron_tui.files.scenario.document import Document

MAX_RUNS = 100_000
CURVES_KEPT, CURVED_GROUPS = 10, 6
"""Learning curves are kept for so many seeds, of so many settings."""
POCKET_CANDIDATES, LEAST_CANDIDATES = 100_000, 128
"""Scoring every update takes far longer than training, so the runs share so many between them."""
MAX_ANSWERS = 5_000_000
Settings = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class ScoredPocket(Pocket):
    accuracy: float | None
    """On the control sample."""


@dataclass(frozen=True, slots=True)
class Trial:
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


def parse_vary(text: str) -> list[tuple[str, str]]:
    """`rate=0.1,1` or `hidden=[2],[3,3]`. With semicolons between values, commas are decimal."""
    key, _, listed = (part.strip() for part in text.partition("="))
    separator, values, depth = ";" if ";" in listed else ",", [""], 0
    for char in listed:
        depth += (char in "[{") - (char in "]}")
        if char == separator and not depth:
            values.append("")
        else:
            values[-1] += char
    values = [value.strip() for value in values if value.strip()]
    if not values:
        raise Fault("vary_form", text=text)
    # Nobody compares a rate of 0 with others: rate=0,1,0,5 is 0.1 and 0.5.
    if key == "rate" and "0" in values[:-1] and "." not in listed and separator == ",":
        raise Fault("vary_comma", text=text)
    return [(key, value) for value in values]


def _curve(run: Run) -> tuple[tuple[int, int, float], ...]:
    last = len(run.mistakes)
    indices = sorted({*range(min(last, 50)), *range(last - 1, -1, -1 - last // 300)})
    return tuple((i + 1, run.mistakes[i], run.errors[i]) for i in indices)


def _pocket(run: Run, progress: Progress, candidates: int) -> ScoredPocket | None:
    problem = run.problem
    if not (candidates and has_pocket(run)):
        return None
    pocket = find_pocket(run, progress, candidates)
    accuracy = Score(problem, problem.control, pocket.weights).accuracy if problem.control else None
    return ScoredPocket(**vars(pocket), accuracy=accuracy)


def _trial(run: Run, progress: Progress, curved: bool, candidates: int) -> Trial:
    problem, ending = run.problem, run.finish(part(progress, 0, 2))
    training, graded = Score(problem, problem.training, ending.weights), problem.coding.graded
    control = problem.control and Score(problem, problem.control, ending.weights)
    measured = problem.learner.lowers_error and ending.outcome != "diverged"
    return Trial(
        problem.scenario.seed,
        problem.shape,
        problem.start,
        ending,
        len(training.wrong) if graded else None,
        control.accuracy if control and graded else None,
        training.error if measured else None,
        control.error if control and measured else None,
        ending.outcome == "converged"
        or ending.reason == "max_updates"
        or (ending.outcome == "limit" and problem.stop == "limit"),
        findings_of(run),
        _curve(run) if curved else (),
        _pocket(run, part(progress, 1, 2), candidates),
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
    kept, done, began = [], 0, perf_counter()
    for g, group in enumerate(groups):
        scenario = group.problem.scenario
        for n in range(runs):
            problem = group.with_seed(scenario.seed + n)
            spent = perf_counter() - began
            if (
                spent > 0.1
                and spent / max(1, done) * (total - done) > 1.5
                and len(problem.order) > 16
            ):
                expect_long_work(problem)
            run = Run(problem)
            curved = n < CURVES_KEPT and g < CURVED_GROUPS
            group.trials.append(_trial(run, part(progress, done, total), curved, candidates))
            kept += [run] if total == 2 else []
            done += 1
    pair = (kept[0], kept[1]) if kept else None
    return Comparison(groups, pair, parting(*pair, progress) if pair else None)


def check_answers(runs: int, new: Patterns) -> None:
    if runs * len(new) > MAX_ANSWERS:
        raise Fault("too_many_answers", limit=MAX_ANSWERS)


def classified(comparison: Comparison, new: Patterns, progress: Progress = unwatched) -> Comparison:
    """With each run's answers to these inputs. Each seed may have its own split and scaling."""
    total, done = sum(len(group.trials) for group in comparison.groups), count()
    check_answers(total, new)

    def answered(group: Group, trial: Trial) -> Trial:
        progress(next(done) / total)
        answers = Answers(group.with_seed(trial.seed), new, trial.ending.weights)
        return replace(trial, classified=answers.values(), classified_accuracy=answers.accuracy)

    groups = [replace(g, trials=[answered(g, t) for t in g.trials]) for g in comparison.groups]
    return replace(comparison, groups=groups, new=new)


def _close(a: Weights, b: Weights) -> bool:
    """Equal but for rounding in the last bits of a double."""
    flat = [[w for row in weights for w in row] for weights in (a, b)]
    if len(flat[0]) != len(flat[1]):
        return False
    if not any(isinstance(w, float) for own in flat for w in own):
        return flat[0] == flat[1]
    scale = max(1e-300, *(abs(float(w)) for w in flat[0]))
    return all(isclose(x, y, abs_tol=1e-9 * scale + 1e-15) for x, y in zip(*flat, strict=True))


def _difference(a: Step, b: Step) -> str:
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
    last, stride = min(first.finish(progress).steps, second.finish(progress).steps), 1024
    for start in range(0, last, stride):
        progress(start / last)
        stop = min(start + stride, last)
        # Far into a run, a stretch that ends alike after as many updates was alike throughout.
        if (
            start
            and first.updates_at(stop) == second.updates_at(stop)
            and not _difference(first.step(stop), second.step(stop))
        ):
            continue
        for number in range(start + 1, stop + 1):
            a, b = first.step(number), second.step(number)
            if what := _difference(a, b):
                return Parting(what, a, b)
    return None
