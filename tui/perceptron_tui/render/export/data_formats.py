"""CSV and JSON: every exact digit, and the same in every language."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache

from perceptron_tui.engine.analysis.result import Result
from perceptron_tui.engine.analysis.scoring import Score
from perceptron_tui.engine.analysis.units import original_weights
from perceptron_tui.engine.data.exact_text import exact_text, label_text
from perceptron_tui.engine.data.shape import Shape, Weights
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.step import Step, Values
from perceptron_tui.engine.tracing.terms import Cell
from perceptron_tui.language.characters import clean
from perceptron_tui.render.tables.listing import Numeral

_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?")


def inert(text: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    if text.lstrip()[:1] in tuple("=+-@") and not _NUMBER.fullmatch(text):
        text = f"'{text}"
    # Spreadsheets in Spanish split on semicolons, and pay no heed to quotes in mid-cell.
    return re.sub(r"([;\n])(?=[\s\"]*[-=+@])", r"\1'", text)


def csv_cell(value: object) -> str:
    if type(value) is Numeral:
        return value
    if isinstance(value, int | Fraction | float):
        return exact_text(int(value) if isinstance(value, bool) else value)
    if isinstance(value, tuple):
        value = label_text(value)
    text = "" if value is None else inert(clean(str(value)))
    return '"' + text.replace('"', '""') + '"' if re.search('[",;]', text) else text


def as_csv(rows: Iterable[Iterable[object]]) -> Iterator[str]:
    return (",".join(map(csv_cell, row)) + "\n" for row in rows)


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
            return f"{{{', '.join([f'{_quoted(k)}: {json_text(v)}' for k, v in value.items()])}}}"
    assert isinstance(value, Iterable)
    return f"[{', '.join(map(json_text, value))}]"


def json_list(values: Iterable[object]) -> Iterator[str]:
    """A line for each."""
    yield "["
    yield from (f"{',' * bool(n)}\n {json_text(value)}" for n, value in enumerate(values))
    yield "\n]\n"


def named_weights(shape: Shape, weights: Weights) -> Mapping[str, object]:
    named = shape.by_name(weights)
    return named[""] if shape.single else named


def _step(problem: Problem, step: Step) -> dict[str, object]:
    shape, taught = problem.shape, problem.coding.kind != "none"

    def by_output(values: Values) -> object:
        return None if not (taught and values) else values[0] if len(values) == 1 else values

    def worked(name: str) -> object:
        if name == "error":
            return by_output(step.of(name))
        if shape.single or Cell(name) in step.values:
            return problem.named(name, step.of(name)[0])
        return {own: step.values.get(Cell(name, j)) for j, own in enumerate(shape.neurons)}

    names = (k for k, own in problem.learner.quantities.items() if own.each != "weight")
    return {
        "step": step.number,
        "epoch": step.epoch,
        "pattern": step.pattern or None,
        "inputs": step.x[1:] or None,
        **({"rate": step.rate} if problem.scenario.decay != 1 else {}),
        "target": by_output(step.target),
        "before": named_weights(shape, step.before),
        **{name: worked(name) for name in names if name == "error" or step.of(name)},
        "after": named_weights(shape, step.after),
    }


def _move(problem: Problem, step: Step) -> dict[str, object]:
    """One of the moves that follow the patterns, which are counted from 1 and change no weight."""
    before, quantities = problem.learner.presenting, problem.learner.quantities
    return {
        "step": step.number - problem.presentations,
        "sweep": step.epoch - before,
        **{
            name: values[0] if own.each == "once" else values
            for name, own in quantities.items()
            if (values := step.of(name))
        },
    }


def _original(problem: Problem, weights: Weights) -> object:
    rows = original_weights(problem, weights)
    named = [{f"w{i}": w for i, w in enumerate(row)} for row in rows]
    if not named:
        return None
    return (
        named[0] if problem.shape.single else dict(zip(problem.shape.neurons, named, strict=True))
    )


def _totals(score: Score | None) -> object:
    if score is None:
        return None
    graded = score.problem.coding.graded
    return {"patterns": len(score.sample), "wrong": len(score.wrong) if graded else None}


def _details(score: Score | None) -> object:
    if score is None:
        return None
    problem, details = score.problem, dict[str, object]()
    if problem.coding.graded:
        names = [
            "other" if label is None else label_text(label) for label in problem.coding.classes
        ]
        given = {
            k: names[k] if k >= 0 else ""
            for k in (*range(len(names)), *(g for _, g in score.confusion))
        }
        details = {
            "accuracy": score.accuracy,
            "confusion": {
                name: {given[g]: score.confusion[k, g] for g in given}
                for k, name in enumerate(names)
            },
            "failed": [score.sample.numbers[i] for i in score.wrong],
        }
    return details | ({"error": score.error} if problem.learner.lowers_error else {})


def run_json(
    result: Result, steps: Iterable[Step], classified: object, more: Mapping[str, object]
) -> Iterator[str]:
    problem, ending, pocket = result.problem, result.ending, result.pocket
    head = {
        "outcome": ending.outcome,
        "epochs": ending.epochs,
        "steps": ending.steps,
        "updates": ending.updates,
        "weights": named_weights(problem.shape, ending.weights),
        "mistakes_per_epoch": result.run.mistakes,
        "training": _totals(result.training),
        "control": _totals(result.control),
        "classified": classified,
        "reason": "stuck" if result.advice.stuck else ending.reason,
        "separable": result.separable,
        "rate": problem.rate,
        "scale": problem.scale,
        "least_error": problem.learner.least_error(problem),
        "original_weights": _original(problem, ending.weights),
        "advice": [
            {"settings": tried.settings, "epochs": tried.epochs, "converges": tried.converged}
            for tried in result.advice.helps
        ],
        "start": named_weights(problem.shape, problem.start),
        "pocket": pocket
        and {
            "step": pocket.step,
            "wrong": pocket.wrong,
            "weights": named_weights(problem.shape, pocket.weights),
            "complete": pocket.complete,
        },
        "scores": {"training": _details(result.training), "control": _details(result.control)},
        "error_per_epoch": [min(e, 1e300) for e in result.run.errors]
        if problem.learner.lowers_error
        else None,
        **{key: value for key, value in result.findings.items() if key != "findings"},
        **more,
    }
    yield "{\n" + "".join(f' "{key}": {json_text(value)},\n' for key, value in head.items())
    listed, comma = "trace", ""
    yield ' "trace": ['
    for step in steps:
        if not step.pattern and listed != problem.learner.afterwards:
            listed, comma = problem.learner.afterwards, ""
            yield f'\n ],\n "{listed}": ['
        yield f"{comma}\n  {json_text((_step if listed == 'trace' else _move)(problem, step))}"
        comma = ","
    if listed != problem.learner.afterwards:
        yield f'\n ],\n "{problem.learner.afterwards}": ['
    yield "\n ]\n}\n"
