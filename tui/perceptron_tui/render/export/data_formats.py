"""CSV, TSV and JSON: every exact digit, and the same in every language."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache

from perceptron_tui.engine.analysis.network import network_settings, scalings
from perceptron_tui.engine.analysis.result import Result
from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.analysis.units import original_weights
from perceptron_tui.engine.data.exact_text import exact_text, label_text
from perceptron_tui.engine.data.shape import Shape, Weights
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.step import Step, Values
from perceptron_tui.engine.tracing.terms import Cell
from perceptron_tui.language.characters import clean
from perceptron_tui.render.tables.listing import DELIMITERS, Numeral

"""What parts the cells, in each format that is rows of cells."""
_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?")
_BEFORE_INNER_FORMULA = re.compile(
    r"""
    ( [;\n] )                # where a spreadsheet may start a new cell,
    (?= [\s"]* [-=+@] )      # if a formula follows, perhaps after spaces or quotes
    """,
    re.VERBOSE,
)
_LARGEST_ERROR = 1e300
"""Stands for an infinite error, since JSON has no infinity."""


def inert(text: str) -> str:
    """Text that a spreadsheet will not run as a formula.

    `=A1` becomes `'=A1`, and `a;=A1` becomes `a;'=A1`. A number such as `-3` stays as it is.
    """
    if text.lstrip()[:1] in tuple("=+-@") and not _NUMBER.fullmatch(text):
        text = f"'{text}"
    # Spreadsheets in Spanish split on semicolons, and pay no heed to quotes in mid-cell.
    return _BEFORE_INNER_FORMULA.sub(r"\1'", text)


def csv_cell(value: object) -> str:
    if type(value) is Numeral:
        return value
    if isinstance(value, int | Fraction | float):
        return exact_text(int(value) if isinstance(value, bool) else value)
    if isinstance(value, tuple):
        value = label_text(value)
    text = "" if value is None else inert(clean(str(value)))
    return '"' + text.replace('"', '""') + '"' if re.search('[",;]', text) else text


def as_csv(rows: Iterable[Iterable[object]], format: str = "csv") -> Iterator[str]:
    """TSV has the very same cells, since a spreadsheet may split it at commas as well."""
    return (DELIMITERS[format].join(map(csv_cell, row)) + "\n" for row in rows)


_quoted = lru_cache(maxsize=4096, typed=True)(json.dumps)
"""The same keys come up in every record."""


def json_text(value: object) -> str:
    match value:
        case bool() | str() | None:
            return _quoted(value)
        case int() | float() | Fraction():
            text = exact_text(value)
            return f'"{text}"' if "/" in text else text
        case Mapping():
            members = [f"{_quoted(key)}: {json_text(member)}" for key, member in value.items()]
            return "{" + ", ".join(members) + "}"
    assert isinstance(value, Iterable)
    return f"[{', '.join(map(json_text, value))}]"


def json_list(values: Iterable[object]) -> Iterator[str]:
    """A line for each."""
    yield "["
    comma = ""
    for value in values:
        yield f"{comma}\n {json_text(value)}"
        comma = ","
    yield "\n]\n"


def named_weights(shape: Shape, weights: Weights) -> Mapping[str, object]:
    """`{"h1": {"w0": 1, ...}, "y": {...}}`; or for a lone neuron, just `{"w0": 1, ...}`."""
    by_neuron = shape.by_name(weights)
    if shape.single:
        [of_lone_neuron] = by_neuron.values()
        return of_lone_neuron
    return by_neuron


def _step(problem: Problem, step: Step) -> dict[str, object]:
    shape = problem.shape
    has_targets = problem.coding.kind != "none"

    def by_output(values: Values) -> object:
        """A list, or a number if there is one output."""
        if not (has_targets and values):
            return None
        return values[0] if len(values) == 1 else values

    def worked(name: str) -> object:
        """One value if the step has only one, and otherwise a value for each neuron by name."""
        if shape.single or Cell(name) in step.values:
            return problem.named(name, step.of(name)[0])
        return {neuron: step.values.get(Cell(name, j)) for j, neuron in enumerate(shape.neurons)}

    record: dict[str, object] = {
        "step": step.number,
        "epoch": step.epoch,
        "pattern": step.pattern or None,
        "inputs": step.x[1:] or None,
    }
    if problem.scenario.decay != 1:
        record["rate"] = step.rate
    record["target"] = by_output(step.target)
    record["before"] = named_weights(shape, step.before)
    for name, quantity in problem.rule.quantities.items():
        if quantity.each == "weight":
            continue
        if name == "error":  # It takes the form of the target, and like it is there even if null.
            record[name] = by_output(step.of(name))
        elif step.of(name):
            record[name] = worked(name)
    record["after"] = named_weights(shape, step.after)
    return record


def _move(problem: Problem, step: Step) -> dict[str, object]:
    """One of the moves that follow the patterns, which are counted from 1 and change no weight."""
    record: dict[str, object] = {
        "step": step.number - problem.presentations,
        # If patterns are presented, they take the first epoch.
        "sweep": step.epoch - 1 if problem.rule.presenting else step.epoch,
    }
    for name, quantity in problem.rule.quantities.items():
        if values := step.of(name):
            record[name] = values[0] if quantity.each == "once" else values
    return record


def _original(problem: Problem, weights: Weights) -> object:
    """The weights for the inputs as they were before scaling."""
    rows = original_weights(problem, weights)
    named = [{f"w{i}": w for i, w in enumerate(row)} for row in rows]
    if not named:
        return None
    if problem.shape.single:
        return named[0]
    return dict(zip(problem.shape.neurons, named, strict=True))


def _totals(score: Score | None) -> object:
    if score is None:
        return None
    graded = score.problem.coding.graded
    return {"patterns": len(score.sample), "wrong": len(score.wrong) if graded else None}


def _confusion(score: Score) -> dict[str, dict[str, int]]:
    """For each true class, the count of each answer. An answer of no class has an empty name."""
    classes = score.problem.coding.classes
    names = ["other" if label is None else label_text(label) for label in classes]
    answers = dict(enumerate(names))
    for _, answer in score.confusion:
        answers.setdefault(answer, "")
    return {
        name: {answers[answer]: score.confusion[true_class, answer] for answer in answers}
        for true_class, name in enumerate(names)
    }


def _details(score: Score | None) -> object:
    if score is None:
        return None
    problem = score.problem
    details: dict[str, object] = {}
    if problem.coding.graded:
        details["accuracy"] = score.accuracy
        details["confusion"] = _confusion(score)
        details["failed"] = [score.sample.numbers[i] for i in score.wrong]
    if problem.rule.lowers_error:
        details["error"] = score.error
    return details


def _pocket(result: Result) -> object:
    pocket = result.pocket
    if not pocket:
        return None
    return {
        "step": pocket.step,
        "wrong": pocket.wrong,
        "weights": named_weights(result.problem.shape, pocket.weights),
        "complete": pocket.complete,
    }


def _facts_found(result: Result) -> dict[str, object]:
    """What the rule says of its final state, such as each neuron's `wins`.

    The key `findings` is no fact: it lists the sentences that put the others into words.
    """
    return {key: fact for key, fact in result.findings.items() if key != "findings"}


def run_json(
    result: Result, steps: Iterable[Step], classified: object, more: Mapping[str, object]
) -> Iterator[str]:
    """The results, and then the steps, which are written as they come."""
    problem = result.problem
    ending = result.ending
    errors = None
    if problem.rule.lowers_error:
        errors = [min(error, _LARGEST_ERROR) for error in result.run.errors]
    head = {
        "outcome": ending.outcome,
        "epochs": ending.epochs,
        "steps": ending.steps,
        "updates": ending.updates,
        "weights": named_weights(problem.shape, ending.weights),
        "mistakes_per_epoch": result.run.mistakes,
        "training": None if "no-memories" in problem.rule.topics else _totals(result.training),
        "control": _totals(result.control),
        "classified": classified,
        "reason": "stuck" if result.advice.stuck else ending.reason,
        "separable": result.separable,
        "rate": problem.rate,
        "scale": problem.scale,
        "least_error": problem.rule.least_error(problem),
        "original_weights": _original(problem, ending.weights),
        "advice": [
            {"settings": tried.settings, "epochs": tried.epochs, "converges": tried.converged}
            for tried in result.advice.helps
        ],
        "start": named_weights(problem.shape, problem.start),
        "network": {**network_settings(problem), **scalings(problem)},
        "pocket": _pocket(result),
        "scores": {"training": _details(result.training), "control": _details(result.control)},
        "error_per_epoch": errors,
        **_facts_found(result),
        **more,
    }
    yield "{\n" + "".join(f' "{key}": {json_text(value)},\n' for key, value in head.items())
    yield from _step_lists(problem, steps)
    yield "}\n"


def _step_lists(problem: Problem, steps: Iterable[Step]) -> Iterator[str]:
    """The steps that present a pattern are in one list, and any moves after them in another."""
    moves_list = problem.rule.afterwards
    open_list = "trace"
    comma = ""
    yield ' "trace": ['
    for step in steps:
        if not step.pattern and open_list != moves_list:
            open_list = moves_list
            comma = ""
            yield f'\n ],\n "{moves_list}": ['
        record = _step(problem, step) if open_list == "trace" else _move(problem, step)
        yield f"{comma}\n  {json_text(record)}"
        comma = ","
    if open_list != moves_list:
        yield f'\n ],\n "{moves_list}": ['
    yield "\n ]\n"
