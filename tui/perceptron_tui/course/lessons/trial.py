"""A task's scenario with some changes made to it, stopped at some moment of its training."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, lru_cache
from statistics import fmean

from perceptron_tui.course.lessons.chapter import Changes
from perceptron_tui.engine import limits
from perceptron_tui.engine.analysis.scoring import Frozen, Score
from perceptron_tui.engine.data.patterns import Label, Number, Patterns, Value
from perceptron_tui.engine.data.shape import Weights
from perceptron_tui.engine.faults import Fault, Progress, unwatched
from perceptron_tui.engine.position import NEVER
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.run import Run
from perceptron_tui.engine.settings import values
from perceptron_tui.engine.settings.node import Node
from perceptron_tui.engine.settings.numbers import parse_number
from perceptron_tui.engine.step import Step
from perceptron_tui.files.scenario.document import Document

Pattern = tuple[list[Number], Label]
"""(inputs, target)"""
WEIGHT = re.compile(r"([hy]\d+\.)?w\d+")
INPUT = re.compile(r"x\d+")
MOMENTS = ("steps", "epochs")
"""The changes that say how far to train. With neither, nothing has been learnt yet."""
TO_THE_END = {"epochs": "all"}


def _whole(text: str, least: int, most: int) -> int:
    return values.whole(least, most)(Node(text, 0))


def is_weight_or_input(name: str) -> bool:
    return bool(WEIGHT.fullmatch(name) or INPUT.fullmatch(name))


def _only(changes: Changes, names: re.Pattern[str]) -> dict[str, str]:
    return {name: text for name, text in changes.items() if names.fullmatch(name)}


def slot_of(problem: Problem, name: str) -> tuple[int, int]:
    """The neuron and the index of a weight such as `h2.w1`."""
    names = problem.shape.weight_names
    if name not in names:
        raise Fault("weights_names", found=[name], wanted=names)
    return problem.shape.slots[names.index(name)]


def with_weight(problem: Problem, weights: Weights, name: str, value: Value) -> Weights:
    neuron, index = slot_of(problem, name)
    rows = [list(row) for row in weights]
    rows[neuron][index] = problem.number(value)
    return tuple(map(tuple, rows))


def loss_of(score: Score) -> float:
    """Rules for step neurons count mistakes and have no loss, so theirs is worked out here."""
    problem = score.problem
    if problem.rule.lowers_error or not problem.coding.graded:
        return score.error
    frozen = Frozen(problem, score.sample, score.weights)
    squares = []
    for index, targets in enumerate(score.sample.targets):
        _, outputs, _ = frozen.respond(index)
        last_layer = outputs[problem.shape.first_output :]
        squares += [(t - y) ** 2 for t, y in zip(targets, last_layer, strict=True)]
    return fmean(squares)


def _with_patterns(document: Document, patterns: list[Pattern]) -> Document:
    """What came with the old ones is written in, and so are the weights, which would otherwise
    be taken for another network's."""
    inputs, labels = zip(*patterns, strict=True)
    edits = {**document.implied_by_data, **document.edits, "data": None, "generate": None}
    edits["patterns"] = Patterns.of(inputs, labels)
    edits["weights"] = document.values.get("weights")
    if "data" in document.values:
        edits["control"] = document.scenario.control
    return replace(document, edits=edits)


def _patterns_of(document: Document) -> list[Pattern]:
    patterns = document.scenario.patterns
    return [(list(patterns.inputs(i)), patterns.labels[i]) for i in range(len(patterns))]


def _presenting(document: Document, inputs: Changes) -> Document:
    """With the pattern that has these inputs first. A new one takes the first pattern's target."""
    patterns = _patterns_of(document)
    first_inputs, first_label = patterns[0]
    x = list(first_inputs)
    for name, text in inputs.items():
        x[_whole(name.removeprefix("x"), 1, len(x)) - 1] = parse_number(text)
    same = [pattern for pattern in patterns if pattern[0] == x]
    others = [pattern for pattern in patterns if pattern[0] != x]
    return _with_patterns(document, (same or [(x, first_label)]) + others)


def _starting_from(document: Document, weights: Changes) -> Document:
    problem = document.problem
    rows = [list(row) for row in problem.given_start]
    for name, text in weights.items():
        neuron, index = slot_of(problem, name)
        rows[neuron][index] = parse_number(text)
    return document.ready_for_weights().edited(weights=problem.shape.given(rows))


def _changed(document: Document, changes: Changes) -> Document:
    for name, text in changes.items():
        if name == "count":
            patterns = _patterns_of(document)
            document = _with_patterns(document, patterns[: _whole(text, 1, len(patterns))])
        elif name == "drawing":
            (first, label), *others = _patterns_of(document)
            cells = [parse_number(cell) for cell in text.split(",")]
            if len(cells) != len(first):
                raise Fault("number_count", name, wanted=len(first), found=len(cells))
            document = _with_patterns(document, [(cells, label), *others])
        elif not is_weight_or_input(name):
            document = document.typed(name, text)
    if inputs := _only(changes, INPUT):
        document = _presenting(document, inputs)
    if weights := _only(changes, WEIGHT):
        document = _starting_from(document, weights)
    return document


@lru_cache(maxsize=32)
def _run(document: Document, changes: tuple[tuple[str, str], ...]) -> Run:
    return Run(_changed(document, dict(changes)).problem)


class Trial:
    """Nothing is worked out until it is asked for, so a nudge costs only what is on the screen."""

    def __init__(self, document: Document, changes: Changes, start: "Trial | None" = None) -> None:
        self.document = document
        self.changes = changes
        self.start = start or self
        """The task as it was first shown."""

    def changed(self, changes: Changes) -> "Trial":
        kept = dict(self.changes)
        if any(name in MOMENTS for name in changes):
            kept = {name: text for name, text in kept.items() if name not in MOMENTS}
        return Trial(self.document, kept | dict(changes), self.start)

    def _run_with(self, changes: Changes) -> Run:
        lasting = tuple((name, text) for name, text in changes.items() if name not in MOMENTS)
        return _run(self.document, lasting)

    @cached_property
    def run(self) -> Run:
        return self._run_with(self.changes)

    @cached_property
    def run_for_charts(self) -> Run:
        """The run without the student's weights and inputs. Its charts hold still as they move."""
        settings = {
            name: text for name, text in self.changes.items() if not is_weight_or_input(name)
        }
        return self._run_with(settings | _only(self.start.changes, WEIGHT))

    @property
    def problem(self) -> Problem:
        return self.run_for_charts.problem

    @property
    def has_inputs(self) -> bool:
        """It is about one pattern, whose inputs it gives."""
        return bool(_only(self.changes, INPUT))

    def train(self, progress: Progress = unwatched) -> int:
        """As far as its moment. Returns the number of steps."""
        if "steps" in self.changes:
            return self.run.reach(_whole(self.changes["steps"], 0, limits.EPOCHS), progress)
        epochs = self.changes.get("epochs", "0")
        if epochs == "all":
            return self.run.reach(NEVER, progress)
        count = _whole(epochs, 0, limits.EPOCHS)
        if count == 0:
            return 0
        self.run.reach(count * self.run.problem.epoch_length, progress)
        return self.run.epoch_ends[:count][-1]

    @cached_property
    def steps(self) -> int:
        return self.train()

    @cached_property
    def weights(self) -> Weights:
        if self.steps:
            return self.run.weights_at(self.steps)
        weights = self.problem.start
        for name, text in _only(self.changes, WEIGHT).items():
            weights = with_weight(self.problem, weights, name, parse_number(text))
        return weights

    @cached_property
    def score(self) -> Score:
        return Score(self.problem, self.problem.training, self.weights)

    @cached_property
    def loss(self) -> float:
        return loss_of(self.score)

    @cached_property
    def control_score(self) -> Score:
        if not self.problem.control:
            raise Fault("chapter_lacks", key="control")
        return Score(self.problem, self.problem.control, self.weights)

    @cached_property
    def next_step(self) -> Step:
        if self.run.reach(self.steps + 1) <= self.steps:
            raise Fault("chapter_no_step")
        return self.run.step(self.steps + 1)

    def loss_with(self, name: str, value: Value) -> float:
        """If one weight had this value."""
        weights = with_weight(self.problem, self.weights, name, Fraction(value))
        return loss_of(replace(self.score, weights=weights))
