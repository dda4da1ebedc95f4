"""Settings as rows that can be changed, for the editor, the data form and "what if"."""

import os
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path

from perceptron_tui.engine.data.exact_text import exact_text, label_text
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.keys import ignored_by, learner_of
from perceptron_tui.engine.problem import Problem
from perceptron_tui.files.datasets.grid import SEPARATORS
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.files.scenario.keys import SETTINGS
from perceptron_tui.files.scenario.yaml_writer import flow, setting_text
from perceptron_tui.text.lines import Line, pad, shorten
from perceptron_tui.text.words import Words
from perceptron_tui.ui.flows.questions import ask, choose
from perceptron_tui.ui.page import Page
from perceptron_tui.ui.widgets.cursor import Cursor

_DATA_CHOICES = {
    "data.separator": ("", *SEPARATORS),
    "data.decimal": ("", "point", "comma"),
    "data.header": ("", "true", "false"),
}


def setting_keys(document: Document) -> list[str]:
    """The settings that mean something for this scenario, with a row for each of a few weights."""
    problem = document.problem
    hidden = {"notes", "data", "patterns", "description", *ignored_by(type(problem.learner))}
    hidden |= {key for key, own in problem.learner.choices.items() if len(own) < 2}
    hidden |= set() if problem.learner.smooth else {"targets"}
    hidden |= set() if problem.scenario.patterns.width > 8 else {"grid"}
    slots = problem.shape.slots if len(problem.shape.slots) <= 17 else ()
    weights = [f"weights.{problem.shape.name(j, i)}" for j, i in slots]
    rest = [key for key in SETTINGS if key not in hidden and key not in ("title", "names")]
    return [*weights, *rest, "title", "names"]


def _slot(problem: Problem, key: str) -> tuple[int, int]:
    return next(
        slot for slot in problem.shape.slots if key == f"weights.{problem.shape.name(*slot)}"
    )


def value_text(document: Document, key: str, words: Words) -> str:
    """A setting's value as it would be typed, with defaults settled."""
    if key.startswith("data."):
        value = getattr(document.values["data"], key[5:])
        return ", ".join(value) if isinstance(value, tuple) else flow(value)
    if key in ("positive", "negative"):
        return label_text(document.values.get(key))
    if key in ("control", "rule"):
        value = document.values.get(key, "perceptron" if key == "rule" else "none")
        value = getattr(value, "name", value) if isinstance(value, type) else value
        return os.path.relpath(value) if isinstance(value, Path) else setting_text(key, value)[:200]
    problem = document.problem
    if key.startswith("weights."):
        j, i = _slot(problem, key)
        return exact_text(problem.given_start[j][i])
    if key in problem.learner.settings:
        return exact_text(getattr(problem.learner, key))
    if key == "title":
        return words.own(problem.scenario.title)
    if key == "names":
        return flow(problem.scenario.input_names)
    settled = ("rate", "outputs", "update", "activation", "stop", "max_epochs", "tolerance")
    owner = (
        problem
        if key in (*settled, "scale")
        else problem.shape
        if key == "hidden"
        else problem.scenario
    )
    return setting_text(key, getattr(owner, key) if getattr(owner, key) != () else None)


def choices(document: Document, key: str) -> tuple[str, ...]:
    if key in ("positive", "negative"):
        sizes = document.scenario.patterns.sizes
        return ("", *map(label_text, sizes)) if len(sizes) <= 50 else ()
    if key not in SETTINGS:
        return _DATA_CHOICES.get(key, ())
    if key in ("activation", "update", "stop"):
        return document.problem.learner.choices[key]
    return SETTINGS[key].choices


def explanation(key: str, value: str, words: Words) -> str:
    """What a setting is, or what its present choice means, in a line."""
    key = "weight" if key.startswith("weights.") else key
    return (
        words(choice) if (choice := f"choice.{key}.{value}") in words else words(f"setting.{key}")
    )


def changed(document: Document, key: str, text: str) -> Document:
    """The document with a setting changed, and any other that must change with it."""
    new = (document.scale_kept() if key in ("rate", "weights") else document).typed(key, text)
    if key == "rule" and new.values.get("rule") != document.values.get("rule"):
        old = learner_of(document.values.get("rule"))
        own = (*old.uses, *old.settings, *old.choices, "rate", "max_epochs")
        new = new.edited(**dict.fromkeys(own))
    if (key, text) in (("tie", "undecided"), ("update", "target")):
        new = new.edited(outputs="bipolar")
    return new


def nudged(document: Document, key: str, by: int, words: Words) -> Document:
    """With the next choice that works, or a number one notch up or down."""
    now, options = value_text(document, key, words), choices(document, key)
    if options:
        at, fault = options.index(now) if now in options else 0, None
        for n in range(1, len(options)):
            try:
                return changed(document, key, options[(at + by * n) % len(options)]).checked()
            except Fault as conflict:
                fault = conflict
        if fault:
            raise fault
    elif key.startswith("weights.") or key in ("rate", "threshold", "band", "seed"):
        value = Fraction(now) + by * (1 if key == "seed" else Fraction(1, 10))
        return changed(document, key, exact_text(value))
    return document


def rows(
    document: Document, keys: list[str], cursor: Cursor, width: int, height: int, words: Words
) -> list[Line]:
    lines = []
    for n in cursor.window(height):
        key = keys[n]
        name = key.removeprefix("weights.").removeprefix("data.")
        value = words.text(value_text(document, key, words)) or words(
            "form.automatic" if key.startswith("data.") else "form.unset"
        )
        text = f" {pad(name, 12)}{shorten(value, width - 14)}"
        lines.append(
            [(pad(text, width), "cursor")]
            if n == cursor.row
            else [(text, "changed" if key in document.edits else "")]
        )
    return lines


async def edit(
    page: Page, document: Document, key: str, then: Callable[[Document], object]
) -> None:
    """Ask for a new value: from a list that explains each choice, or typed."""
    words, now, options = page.words, value_text(document, key, page.words), choices(document, key)
    title, hint = key.removeprefix("weights.").removeprefix("data."), explanation(key, "", words)

    async def type_it() -> None:
        await ask(page, title, hint, now, lambda text: changed(document, key, text), then)

    def chosen(text: str | None) -> object:
        return type_it() if text is None else then(changed(document, key, text))

    if not options:
        await type_it()
        return
    width = max(map(len, options)) + 2
    labels: list[tuple[str, str | None]] = [
        (
            pad(words.text(option) or words("form.automatic"), width)
            + (words(own) if (own := f"choice.{key}.{option}") in words else ""),
            option,
        )
        for option in options
    ]
    labels += [(words("form.list"), None)] if key == "order" else []
    await choose(page, title, labels, chosen, hint, options.index(now) if now in options else 0)
