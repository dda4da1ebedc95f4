"""`train` and `load`. Their keywords are a scenario's keys, checked as a file's are."""

from collections.abc import Iterable, Mapping
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from perceptron_tui.api.arrays import new_patterns, patterns_of
from perceptron_tui.api.errors import NO_FILE, in_words
from perceptron_tui.api.runs import Run
from perceptron_tui.engine.data.scenario import Text
from perceptron_tui.engine.data.shape import Shape
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.rules.learner import Learner
from perceptron_tui.engine.settings import values
from perceptron_tui.engine.settings.node import Node
from perceptron_tui.engine.settings.records import record_of
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.files.scenario.keys import SETTINGS, read_setting
from perceptron_tui.files.scenario.library import open_scenario
from perceptron_tui.language.words import LANGUAGES, Words


def train(inputs: Any = None, labels: Any = None, **settings: Any) -> Run:
    """Train on a row of inputs and a target for each pattern, and return the finished run.

    >>> train([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 1], weights=[1.5, 0.5, 1.5]).epochs
    3
    """
    # `targets=` may give the labels. It is also a scenario's key, whose values are a few words.
    if labels is None and settings.get("targets") is not None:
        word = settings["targets"]
        is_key = isinstance(word, str) and word in SETTINGS["targets"].choices
        if not is_key:
            labels = settings.pop("targets")
    with in_words():
        document = Document(NO_FILE, "")
        if inputs is not None:
            patterns, names = patterns_of(inputs, labels)
            settings = {"names": names or None} | settings
            document = document.edited(patterns=patterns)
        document = _with(document, settings)
        if "title" not in document.values:
            document = document.edited(title=_rules_title(document))
        run = Run(document)
        assert run.outcome  # Asking for it trains to the end.
    return run


def load(scenario: str | PathLike[str], **settings: Any) -> Run:
    """A bundled scenario, a scenario file or a data file. It trains only as far as it is read."""
    with in_words():
        return Run(_with(open_scenario(fspath(scenario)), settings))


def _rules_title(document: Document) -> Text:
    name = record_of(document.values.get("rule")).name
    key = f"phrase.rule.{name}"
    if key not in Words():  # A rule of the caller's own.
        return {"": name}
    phrases = {language: Words(language)(key) for language in LANGUAGES}
    return {language: phrase[0].upper() + phrase[1:] for language, phrase in phrases.items()}


def _with(document: Document, settings: dict[str, Any]) -> Document:
    """The document with the caller's keywords applied.

    Three of them can take a form that no file has: `rule` a class, `weights` a list, and
    `control` a pair (inputs, targets). Those are taken out and applied on their own.
    """
    rule = settings.get("rule")
    learner_settings: dict[str, values.Setting] = {}
    if callable(rule):
        if not (isinstance(rule, type) and issubclass(rule, Learner)):
            raise Fault("learner_kind", "rule")
        document = document.edited(rule=settings.pop("rule"))
        learner_settings = record_of(rule).own_keys()
    weights = settings.pop("weights") if _is_listed(settings.get("weights")) else None
    control = settings.pop("control") if isinstance(settings.get("control"), tuple) else None

    read = _read(settings, learner_settings)
    if "data" in read:
        document = document.with_value("data", read.pop("data"))
    document = document.edited(**read)
    if control is not None:
        if len(control) != 2:
            raise Fault("wants_form", "control", form="(inputs, targets)")
        inputs, targets = control
        document = document.edited(control=new_patterns(inputs, document, targets))
    if weights is not None:
        document = _with_weights(document, weights)
    return document


def _is_listed(weights: object) -> bool:
    return isinstance(weights, Iterable) and not isinstance(weights, str | Mapping)


def _read(
    settings: Mapping[str, object], learner_settings: Mapping[str, values.Setting]
) -> dict[str, Any]:
    """Check and read each keyword as if it had been written in a file."""
    known = [*SETTINGS, *learner_settings]
    read = {}
    for name, value in settings.items():
        if name in ("lang", "language") and name not in known:
            raise Fault("use_set_language", name)
        key = name if name in known else values.known_key(name, known, Node("", 0))
        if key == "bias" and value is None:
            value = "none"  # For any other key, `None` asks for the default.
        node = Node.of(value)
        if key in learner_settings:
            read[key] = learner_settings[key].read(key, node)
        else:
            read[key] = read_setting(key, node, Path())
    return read


def _with_weights(document: Document, given: object) -> Document:
    """The document starting from (w0, w1, …), or from such a row for each neuron."""
    items = values.items(Node.of(given))
    if record_of(document.values.get("rule")).family == "recall":  # It may have no patterns.
        shape = Shape(len(items), (), len(items), biased=False)
    else:
        shape = document.edited(weights="zeros").problem.shape
    is_nested = any(isinstance(item.value, list) for item in items)
    rows = [values.items(item) for item in items] if is_nested else [items]
    lengths = [len(row) for row in rows]
    if lengths != [len(shape.places(j)) for j in range(len(shape.neurons))]:
        raise Fault("weights_count", "weights", wanted=list(shape.weight_names), found=sum(lengths))
    by_neuron = {}
    for j, row in enumerate(rows):
        by_name = {f"w{i}": item for i, item in zip(shape.places(j), row, strict=True)}
        by_neuron[shape.neurons[j]] = Node(by_name, 0)
    node = by_neuron[""] if shape.single else Node(by_neuron, 0)
    return document.edited(weights=SETTINGS["weights"].read("weights", node))
