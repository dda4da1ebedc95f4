"""`train` and `load`. Their keywords are a scenario's keys, checked as a file's are."""

from collections.abc import Iterable, Mapping
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from perceptron_tui.api.arrays import new_patterns, patterns_of
from perceptron_tui.api.errors import NO_FILE, in_words
from perceptron_tui.api.runs import Run
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.learner import Learner
from perceptron_tui.engine.settings import values
from perceptron_tui.engine.settings.node import Node
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.files.scenario.keys import SETTINGS, read_setting
from perceptron_tui.files.scenario.library import open_scenario


def train(inputs: Any = None, labels: Any = None, **settings: Any) -> Run:
    """Train on a row of inputs and a target for each pattern, and return the finished run.

    >>> train([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 1], weights=[1.5, 0.5, 1.5]).epochs
    3
    """
    # `targets` is also a scenario's key, whose only values are two words.
    if labels is None and settings.get("targets") is not None:
        word = settings["targets"]
        is_key = isinstance(word, str) and word in SETTINGS["targets"].choices
        labels = None if is_key else settings.pop("targets")
    with in_words():
        document = Document(NO_FILE, "")
        if inputs is not None:
            patterns, names = patterns_of(inputs, labels)
            settings = {"names": names or None} | settings
            document = document.edited(patterns=patterns)
        run = Run(_with(document, settings))
        assert run.outcome
    return run


def load(scenario: str | PathLike[str], **settings: Any) -> Run:
    """A bundled scenario, a scenario file or a data file. It trains only as far as it is read."""
    with in_words():
        return Run(_with(open_scenario(fspath(scenario)), settings))


def _with(document: Document, settings: dict[str, Any]) -> Document:
    rule, own = settings.get("rule"), dict[str, values.Setting]()
    if callable(rule):
        if not (isinstance(rule, type) and issubclass(rule, Learner)):
            raise Fault("learner_kind", "rule")
        document, own = document.edited(rule=settings.pop("rule")), rule.own_keys()
    listed = isinstance(settings.get("weights"), Iterable) and not isinstance(
        settings["weights"], str | Mapping
    )
    weights = settings.pop("weights") if listed else None
    control = settings.pop("control") if isinstance(settings.get("control"), tuple) else None
    read = {}
    for name, value in settings.items():
        known = name in own or name in SETTINGS
        key = name if known else values.known_key(name, [*SETTINGS, *own], Node("", 0))
        node = Node.of("none" if key == "bias" and value is None else value)
        read[key] = own[key].read(key, node) if key in own else read_setting(key, node, Path())
    if "data" in read:
        document = document.with_value("data", read.pop("data"))
    document = document.edited(**read)
    if control is not None:
        if len(control) != 2:
            raise Fault("wants_form", "control", form="(inputs, targets)")
        held = new_patterns(control[0], document, control[1])
        document = document.edited(control=held)
    return _with_weights(document, weights) if listed else document


def _with_weights(document: Document, given: Any) -> Document:
    """(w0, w1, …), or such a row for each neuron."""
    shape, node = document.edited(weights="zeros").problem.shape, Node.of(given)
    nested = any(isinstance(item.value, list) for item in values.items(node))
    rows = [values.items(row) for row in values.items(node)] if nested else [values.items(node)]
    if list(map(len, rows)) != [len(shape.places(j)) for j in range(len(shape.widths))]:
        wanted = [shape.name(j, i) for j, i in shape.slots]
        raise Fault("weights_count", "weights", wanted=wanted, found=sum(map(len, rows)))
    named = {
        name: Node({f"w{i}": item for i, item in zip(shape.places(j), row, strict=True)}, 0)
        for j, (name, row) in enumerate(zip(shape.neurons, rows, strict=True))
    }
    node = named[""] if shape.single else Node(named, 0)
    return document.edited(weights=SETTINGS["weights"].read("weights", node))
