"""A run's tables by name, for the command line, the screen and Python alike."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from math import ceil

from perceptron_tui.engine.analysis.answers import Answers
from perceptron_tui.engine.analysis.epochs import epochs
from perceptron_tui.engine.analysis.result import Result
from perceptron_tui.engine.data.patterns import Patterns
from perceptron_tui.engine.faults import Fault, Progress, unwatched
from perceptron_tui.engine.problem import Problem
from perceptron_tui.render.tables.answers import answers_listing
from perceptron_tui.render.tables.classes import classes_listing, confusion_listing
from perceptron_tui.render.tables.epochs import epochs_listing
from perceptron_tui.render.tables.listing import Listing
from perceptron_tui.render.tables.matrix import matrix_listing
from perceptron_tui.render.tables.neurons import neurons_listing
from perceptron_tui.render.tables.steps import chosen_steps, longest_trace, steps_listing
from perceptron_tui.render.tables.weights import weights_listing
from perceptron_tui.render.working.columns import change_columns, columns
from perceptron_tui.render.working.formulas import Formulas

TRACED = ("steps", "changes", "epochs")
"""Those whose rows `trace` chooses."""


def run_tables(problem: Problem, classifying: bool = False) -> list[str]:
    """Those that this problem has."""
    has = {
        "steps": True,
        "changes": bool(change_columns(problem)),
        "epochs": True,
        "matrix": problem.stores,
        "classes": problem.coding.graded,
        "confusion": problem.coding.graded,
        "neurons": problem.rule.family == "prototype",
        "training": "no-memories" not in problem.rule.topics,
        "control": bool(problem.control),
        "weights": not problem.stores,
        "classified": classifying,
    }
    return [name for name in has if has[name]]


def check_table(name: str, offered: Sequence[str]) -> None:
    if name not in offered:
        code = {"control": "table_control", "classified": "table_classified"}.get(name, "no_table")
        raise Fault(code, name=name, tables=offered)


def run_listing(
    result: Result,
    formulas: Formulas,
    name: str,
    trace: str | None = None,
    new: Patterns | None = None,
    progress: Progress = unwatched,
) -> Listing:
    """With no `trace`, a very long table is cut down, and says so."""
    problem = result.problem
    ending = result.ending
    words = formulas.words
    check_table(name, run_tables(problem, new is not None))
    if name == "matrix":
        return matrix_listing(formulas, ending.weights)
    most = max(2, longest_trace(problem))
    if name == "epochs":
        every = 1 if trace else ceil(ending.epochs / most)
        listing = epochs_listing(formulas, epochs(result.run, every, trace == "updates", progress))
        if every <= 1:
            return listing
        note = words("tables.some_epochs", every=every, total=ending.epochs)
        return replace(listing, notes=[*listing.notes, note])
    if name in TRACED:
        steps = islice(chosen_steps(result, trace or "all", progress), None if trace else most)
        changes = change_columns(problem) if name == "changes" else []
        listing = steps_listing(result, formulas, steps, [*columns(problem), *changes])
        if trace or ending.steps <= most:
            return listing
        return replace(listing, notes=[words("tables.some_steps", shown=most, total=ending.steps)])
    if name == "neurons":
        return neurons_listing(formulas, ending.weights)
    if name == "confusion":
        return confusion_listing(result.control or result.training, formulas)
    if name == "weights":
        return weights_listing(result, formulas)
    scores = {"training": result.training, "control": result.control}
    if score := scores.get(name):
        return answers_listing(formulas, Answers.of_sample(problem, score.sample, ending.weights))
    answers = Answers(problem, new, ending.weights) if new else None
    if answers and name == "classified":
        return answers_listing(formulas, answers)
    confusions = {sample: score.confusion for sample, score in scores.items() if score}
    if answers and answers.judged:
        confusions["classified"] = answers.confusion
    return classes_listing(formulas, confusions)
