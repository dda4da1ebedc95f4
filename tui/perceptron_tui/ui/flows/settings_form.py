"""One setting: its value, the phrase that says it, and asking for another."""

import os
import re
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path

from perceptron_tui.engine.data.exact_text import exact_text, label_text
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.settings.numbers import parse_numbers
from perceptron_tui.engine.settings.records import record_of
from perceptron_tui.files.datasets.grid import SEPARATORS
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.files.scenario.keys import SETTINGS
from perceptron_tui.files.scenario.yaml_writer import flow, setting_text
from perceptron_tui.language.words import Words
from perceptron_tui.ui.flows.questions import ask, choose
from perceptron_tui.ui.page import Page
from perceptron_tui.ui.widgets.lists import Row

FEW_WEIGHTS = 17
"""Up to this many, each weight has a row of its own: 16 inputs and the bias."""
_LONGEST_VALUE = 200
_MOST_CLASSES_OFFERED = 50
_VECTOR = re.compile(r"\s*(?:w\s*=\s*)?[(\[]?\s*([-+−–.,\d][^:)\]]*)[)\]]?\s*")
_DATA_CHOICES = {
    "data.separator": ("", *SEPARATORS),
    "data.decimal": ("", "point", "comma"),
    "data.header": ("", "true", "false"),
    "data.missing": ("", "skip"),
    "data.transpose": ("", "true", "false"),
}


def _slot(problem: Problem, key: str) -> tuple[int, int]:
    """The neuron and the index of the weight that a key such as `weights.w1` names."""
    return next(
        slot for slot in problem.shape.slots if key == f"weights.{problem.shape.name(*slot)}"
    )


def _path_text(path: Path) -> str:
    try:
        return os.path.relpath(path)
    except (OSError, ValueError):  # The current folder is gone, or is on another drive.
        return str(path)


def value_text(document: Document, key: str, words: Words) -> str:
    """A setting's value as it would be typed, with defaults settled."""
    if key.startswith("data."):
        value = getattr(document.values["data"], key.removeprefix("data."))
        if isinstance(value, Path):
            return _path_text(value)
        return ", ".join(value) if isinstance(value, tuple) else flow(value)
    if key in ("positive", "negative"):
        return label_text(document.values.get(key))
    if key in ("control", "rule"):
        value = document.values.get(key, "perceptron" if key == "rule" else "none")
        if isinstance(value, type):  # A rule of the user's own.
            value = value.__name__
        return (
            _path_text(value)
            if isinstance(value, Path)
            else setting_text(key, value)[:_LONGEST_VALUE]
        )
    if key == "scale":
        try:
            return document.problem.scale
        except Fault:  # The data form shows it for a file that cannot yet be trained.
            return str(document.values.get(key, "none"))
    problem = document.problem
    if key.startswith("weights."):
        j, i = _slot(problem, key)
        return exact_text(problem.given_start[j][i])
    if key == "weights" and not isinstance(problem.scenario.weights, str):
        return ", ".join(map(exact_text, problem.shape.flat(problem.given_start)))
    if key in problem.rule.own_keys():
        return setting_text(key, problem.rule.option(problem.scenario, key))
    if key == "activation":
        return setting_text(key, problem.scenario.activation or problem.activation)
    if key == "grid" and problem.scenario.grid == ():
        return "none"
    if key == "title":
        return words.own(problem.scenario.title)
    if key == "names":
        return flow(problem.scenario.input_names)
    if key in ("rate", "outputs", "update", "tie", "stop", "max_epochs", "tolerance"):
        value = getattr(problem, key)
    elif key == "hidden":
        value = problem.shape.hidden
    else:
        value = getattr(problem.scenario, key)
    return setting_text(key, None if value in ((), {}) else value)


def choices(document: Document, key: str) -> tuple[str, ...]:
    if key in ("positive", "negative"):
        sizes = document.scenario.patterns.sizes
        return ("", *map(label_text, sizes)) if len(sizes) <= _MOST_CLASSES_OFFERED else ()
    if key not in SETTINGS:
        return _DATA_CHOICES.get(key, ())
    return record_of(document.values.get("rule")).choices.get(key, SETTINGS[key].choices)


def name(key: str, words: Words) -> str:
    """What a setting is called, in the user's language."""
    if key.startswith("weights."):
        return words("name.weight", name=key.removeprefix("weights."))
    return words(f"name.{key}") if f"name.{key}" in words else words.text(key)


def phrase(document: Document, key: str, value: str, words: Words) -> str:
    """A setting with this value, as a lecturer would say it."""
    message = f"phrase.{key}.{value or 'unset'}"
    if message not in words:
        unset = words("form.automatic" if key.startswith("data.") else "form.unset")
        return words("phrase.any", name=name(key, words), value=value[:_LONGEST_VALUE] or unset)
    if key == "tie":
        return words(message, net=document.scenario.threshold, low=document.problem.coding.low)
    return words(message)


def options(document: Document, key: str, words: Words) -> list[tuple[Row, str]]:
    """Each choice as a phrase, beside its word in a file."""
    return [
        (Row(phrase(document, key, value, words), words.text(value)), value)
        for value in choices(document, key)
    ]


def explanation(key: str, value: str, words: Words) -> str:
    """What a setting is, or what its present choice means, in a line."""
    key = "weight" if key.startswith("weights.") else key
    for message in (f"choice.{key}.{value}", f"setting.{key}"):
        if message in words:
            return words(message)
    return ""


def changed(document: Document, key: str, text: str) -> Document:
    """The document with a setting changed, and any other that must change with it."""
    if key == "weights" and (vector := _VECTOR.fullmatch(text)):
        shape = document.problem.shape
        given = dict(zip(shape.slots, parse_numbers(vector[1], len(shape.slots)), strict=True))
        rows = [[given.get((j, i), 0) for i in range(n)] for j, n in enumerate(shape.widths)]
        return document.ready_for_weights().edited(weights=shape.given(rows))
    start = document.ready_for_weights() if key in ("rate", "weights") else document
    new = start.typed(key, text)
    if key == "rule" and new.values.get("rule") != document.values.get("rule"):
        old = record_of(document.values.get("rule"))
        of_the_old_rule = (
            *old.uses,
            *old.own_keys(),
            *old.choices.keys() - {"tie", "order"},
            "rate",
            "max_epochs",
        )
        new = new.edited(**dict.fromkeys(of_the_old_rule))
    if (key, text) in (("tie", "undecided"), ("update", "target")):
        new = new.edited(outputs="bipolar")
    return new


def nudged(document: Document, key: str, by: int, words: Words) -> Document:
    """With the next choice that works, or a number one notch up or down."""
    now = value_text(document, key, words)
    listed = choices(document, key)
    if listed:
        place = listed.index(now) if now in listed else 0
        fault = None
        for n in range(1, len(listed)):
            try:
                return changed(document, key, listed[(place + by * n) % len(listed)]).checked()
            except Fault as conflict:
                fault = conflict
        if fault:
            raise fault
    elif key.startswith("weights.") or key in ("rate", "threshold", "band", "seed"):
        notch = 1 if key == "seed" else Fraction(1, 10)
        value = Fraction(now) + by * notch
        return changed(document, key, exact_text(value))
    return document


async def edit(
    page: Page, document: Document, key: str, then: Callable[[Document], object]
) -> None:
    """Ask for a new value: from a list of phrases, or typed."""
    words = page.words
    now = value_text(document, key, page.words)
    listed = choices(document, key)
    title = f"{name(key, words)} ({key.removeprefix('data.')})"
    hint = explanation(key, "", words)
    if key == "weights":
        shape = document.problem.shape
        hint = words("form.weights", names=[shape.name(*slot) for slot in shape.slots])

    async def type_it() -> None:
        await ask(page, title, hint, now, lambda text: changed(document, key, text), then)

    def chosen(text: str | None) -> object:
        return type_it() if text is None else then(changed(document, key, text))

    if not listed:
        await type_it()
        return
    rows: list[tuple[Row, str | None]] = [*options(document, key, words)]
    if key == "order":
        rows.append((Row(words("form.list")), None))
    first = listed.index(now) if now in listed else 0
    await choose(page, title, rows, chosen, hint, first)
