"""Reads a chapter's YAML. Whatever is wrong with it is a `Fault` with its line."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from perceptron_tui.course.lessons.chapter import (
    CELLS,
    Changes,
    Chapter,
    Condition,
    Option,
    Reply,
    Task,
    Word,
)
from perceptron_tui.course.lessons.glossary import KEYS
from perceptron_tui.engine import limits
from perceptron_tui.engine.data.exact_text import exact_text
from perceptron_tui.engine.data.scenario import Text
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.settings import values
from perceptron_tui.engine.settings.node import Node
from perceptron_tui.engine.settings.values import items, pairs, scalar
from perceptron_tui.files.disk import read_text
from perceptron_tui.files.scenario import library
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.files.scenario.keys import SETTINGS, read_setting
from perceptron_tui.files.scenario.yaml_tree import parse_yaml
from perceptron_tui.render.charts.views import VIEWS

T = TypeVar("T")

KINDS = ("set", "try", "predict", "choose")
TABLES = ("answers", "trials", "weight-table", "working")
DRAWINGS = ("neuron", "pictures")
CHARTS = ("points", "misses", *(name for name in VIEWS if name != "algorithm"))
MOST_TASKS = 30
MOST_OPTIONS = 5
MOST_KNOBS = 9
MOST_VALUES = 1000
"""Of one knob."""
LONGEST_TEXT = 400
"""Characters, so that a task's text and its reply fit on a small screen with its picture."""

_CHAPTER_KEYS = ("title", "description", "scenario", "captions", "tasks", "opens", "closing")
_TASK_KEYS = (
    "name", "say", "scenario", "given", *KINDS, "goal", "with", "show", "watch", "hill",
    "captions", "hints", "replies", "then", "word",
)  # fmt: skip
_COMPARISON = re.compile(r"(<=|>=|!=|<|>|=)?\s*(.*)", re.DOTALL)


def read_chapter(path: Path, bundled: bool = False) -> Chapter:
    try:
        return _chapter(parse_yaml(read_text(path, limits.SCENARIO_BYTES)), path, bundled)
    except Fault as fault:
        raise fault.at(path) from None


class _Keys:
    """A mapping's known keys."""

    def __init__(self, node: Node, known: tuple[str, ...]) -> None:
        self._node = node
        found = pairs(node, known, f"{{{known[0]}: …, {known[1]}: …}}")
        self._found = {key: value for key, value in found.items() if not value.empty}

    def __contains__(self, key: str) -> bool:
        return key in self._found

    def needed(self, key: str, read: Callable[[Node], T]) -> T:
        if key not in self._found:
            raise self._node.fault("chapter_lacks", key=key)
        return read(self._found[key])

    def optional(self, key: str, read: Callable[[Node], T], default: T) -> T:
        return read(self._found[key]) if key in self._found else default

    def refuse(self, key: str, kind: str) -> None:
        if key in self._found:
            raise self._found[key].fault("chapter_idle", key=key, kind=kind)


def _each(read: Callable[[Node], T]) -> Callable[[Node], tuple[T, ...]]:
    """A reader of lists. One value alone is a list of one."""
    return lambda node: tuple(map(read, [node] if isinstance(node.value, dict) else items(node)))


def _by_name(read: Callable[[Node], T]) -> Callable[[Node], dict[str, T]]:
    """A reader of mappings whose keys are the names of measures or knobs."""

    def read_mapping(node: Node) -> dict[str, T]:
        if not isinstance(node.value, dict):
            raise node.fault("wants_form", form="{w1: …}")
        return {name.strip().casefold(): read(value) for name, value in node.value.items()}

    return read_mapping


def _chapter(root: Node, path: Path, bundled: bool) -> Chapter:
    keys = _Keys(root, _CHAPTER_KEYS)
    nothing = Document(path, "")
    document = keys.optional("scenario", lambda node: _scenario(node, nothing, path), nothing)
    captions: dict[str, Text] = keys.optional("captions", _by_name(_text), {})

    def tasks(node: Node) -> tuple[Task, ...]:
        if not 0 < len(items(node)) <= MOST_TASKS:
            raise node.fault("chapter_count", key="tasks", least=1, most=MOST_TASKS)
        found: dict[str, Task] = {}
        for number, item in enumerate(items(node), 1):
            task = _task(item, str(number), document, captions, path)
            if task.name in found:
                raise item.fault("names_repeat")
            found[task.name] = task
        return tuple(found.values())

    return Chapter(
        name=path.stem,
        path=path,
        bundled=bundled,
        title=keys.optional("title", _text, {"": path.stem}),
        description=keys.optional("description", _text, {}),
        tasks=keys.needed("tasks", tasks),
        opens=keys.optional("opens", lambda node: _named_scenario(node, path), None),
        closing=keys.optional("closing", _text, {}),
    )


def _task(
    node: Node, number: str, document: Document, captions: Mapping[str, Text], path: Path
) -> Task:
    keys = _Keys(node, _TASK_KEYS)
    kinds = [kind for kind in KINDS if kind in keys]
    if len(kinds) != 1:
        raise node.fault("chapter_kind", kinds=KINDS)
    (kind,) = kinds
    has_knobs = kind in ("set", "try")
    if kind != "predict":
        keys.refuse("with", kind)
    if kind == "choose":
        keys.refuse("goal", kind)
        keys.refuse("replies", kind)
    return Task(
        name=keys.optional("name", scalar, number),
        line=node.line,
        kind=kind,
        document=keys.optional("scenario", lambda n: _scenario(n, document, path), document),
        given=keys.optional("given", _given, {}),
        knobs=keys.needed(kind, _knobs) if has_knobs else {},
        goal=keys.needed("goal", _conditions) if has_knobs or "goal" in keys else (),
        asked=keys.optional("predict", scalar, "").casefold(),
        changes=keys.optional("with", _changes, {}),
        options=keys.optional("choose", _options, ()),
        say=keys.needed("say", _text),
        show=keys.optional("show", _each(_panel), ()),
        watch=keys.optional("watch", _each(lambda n: scalar(n).casefold()), ()),
        hill=keys.optional("hill", _hill, None),
        captions={**captions, **keys.optional("captions", _by_name(_text), {})},
        hints=keys.optional("hints", _each(_text), ()),
        replies=keys.optional("replies", _each(_reply), ()),
        then=keys.optional("then", _text, {}),
        word=keys.optional("word", _word, None),
    )


def _text(node: Node) -> Text:
    text = values.text(node)
    if any(len(written) > LONGEST_TEXT for written in text.values()):
        raise node.fault("text_size", limit=LONGEST_TEXT)
    return text


def _named_scenario(node: Node, path: Path) -> Document:
    """A bundled one, or a file beside the chapter."""
    name = scalar(node, limits.TEXT)
    is_bundled = name.casefold() in library.bundled_names()
    try:
        document = library.open_scenario(name if is_bundled else str(path.parent / name))
    except Fault as fault:
        fault.file = ""
        fault.line = node.line
        raise
    assert document.written  # Its own faults are reported at its own lines.
    return document


def _scenario(node: Node, document: Document, path: Path) -> Document:
    """Another scenario, by its name; or some keys that are added to this one."""
    if not isinstance(node.value, dict):
        return _named_scenario(node, path)
    nodes = pairs(node, list(SETTINGS), "")
    edits = {key: read_setting(key, value, path.parent) for key, value in nodes.items()}
    return replace(document, edits={**document.edits, **edits})


def _values(node: Node) -> tuple[str, ...]:
    """`[0.1, 1]`, or `{from: -2, to: 2, by: 0.5}`."""
    if not isinstance(node.value, dict):
        listed = tuple(scalar(item, limits.TEXT) for item in items(node))
        if not 0 < len(listed) <= MOST_VALUES:
            raise node.fault("chapter_values", most=MOST_VALUES)
        if len(set(listed)) < len(listed):
            raise node.fault("chapter_repeats")
        return listed
    keys = _Keys(node, ("from", "to", "by"))
    first = keys.needed("from", values.number)
    last = keys.needed("to", values.number)
    by = keys.needed("by", values.number) if "by" in keys else 1
    if by <= 0 or not 0 <= (last - first) // by < MOST_VALUES:
        raise node.fault("chapter_values", most=MOST_VALUES)
    return tuple(exact_text(first + n * by) for n in range((last - first) // by + 1))


def _knobs(node: Node) -> dict[str, tuple[str, ...]]:
    """A picture is named alone, as in `set: probe`, and has no list of values."""
    if not isinstance(node.value, dict):
        return {values.choice(node, CELLS): ()}
    if not 0 < len(node.value) <= MOST_KNOBS:
        raise node.fault("chapter_count", key="set, try", least=1, most=MOST_KNOBS)
    return _by_name(_values)(node)


def _given(node: Node) -> dict[str, tuple[str, ...]]:
    """A picture's cells are one value, though they may be written as a list."""
    if isinstance(node.value, dict):
        for name, value in node.value.items():
            cells = [scalar(cell, limits.TEXT) for cell in items(value)] if name in CELLS else []
            if len(cells) > 1 and not any("," in cell for cell in cells):
                value.value = ",".join(cells)
    return _by_name(_values)(node)


def _changes(node: Node) -> Changes:
    return _by_name(lambda value: scalar(value, limits.TEXT))(node)


def _conditions(node: Node) -> tuple[Condition, ...]:
    """`{wrong: 0, loss: ["> 1", "< 2"]}`"""
    conditions = []
    for measure, tests in _by_name(_each(scalar))(node).items():
        for test in tests:
            found = _COMPARISON.fullmatch(test)
            assert found
            conditions.append(Condition(measure, found[1] or "=", found[2].casefold()))
    if not conditions:
        raise node.fault("wants_form", form="{wrong: 0}")
    return tuple(conditions)


def _reply(node: Node) -> Reply:
    keys = _Keys(node, ("if", "say"))
    return Reply(keys.optional("if", _conditions, ()), keys.needed("say", _text))


def _option(node: Node) -> Option:
    keys = _Keys(node, ("say", "holds", "with", "reply"))
    return Option(
        text=keys.needed("say", _text),
        changes=keys.optional("with", _changes, {}),
        conditions=keys.needed("holds", _conditions),
        reply=keys.optional("reply", _text, {}),
    )


def _options(node: Node) -> tuple[Option, ...]:
    if not 2 <= len(items(node)) <= MOST_OPTIONS:
        raise node.fault("chapter_count", key="choose", least=2, most=MOST_OPTIONS)
    return _each(_option)(node)


def _panel(node: Node) -> str:
    return values.choice(node, (*TABLES, *DRAWINGS, *CHARTS))


def _hill(node: Node) -> tuple[str, float, float]:
    match list(_by_name(values.numbers)(node).items()):
        case [(weight, (low, high))] if low < high:
            return weight, float(low), float(high)
    raise node.fault("wants_form", form="{w1: [-2, 2]}")


def _word(node: Node) -> Word:
    if not isinstance(node.value, dict):
        return Word(values.choice(node, KEYS))
    keys = _Keys(node, ("name", "means"))
    return Word("", keys.needed("name", _text), keys.needed("means", _text))
