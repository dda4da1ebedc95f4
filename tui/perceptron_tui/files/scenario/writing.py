"""A document as the text of a scenario file."""

import os
from collections.abc import Mapping
from pathlib import Path

import perceptron_tui.engine.settings.records.data_defaults as for_data
from perceptron_tui.engine import limits
from perceptron_tui.engine.data.patterns import Patterns
from perceptron_tui.engine.data.scenario import GivenWeights
from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.datasets.spec import DataSpec
from perceptron_tui.files.disk import absolute
from perceptron_tui.files.scenario import yaml_writer
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.files.scenario.keys import SETTINGS, named_files

# What `  - {inputs: [], target: }` takes, before its numbers are put in.
_BYTES_PER_PATTERN = 27
_VALUES_PER_PATTERN = 5


def fit_in_a_scenario(*lists: Patterns) -> bool:
    """Would a scenario file that lists these patterns be within the limits? It errs towards no."""
    values = 0
    size = 0
    for patterns in lists:
        largest = max(max(map(max, patterns.rows)), -min(map(min, patterns.rows)))
        number_size = len(str(max(largest, patterns.unit))) + len("-.")
        labels = (yaml_writer.flow(label).encode() for label in patterns.sizes)
        label_size = max(map(len, labels), default=0)
        # A label may be a list, with a value to every three characters or more.
        values += len(patterns) * (_VALUES_PER_PATTERN + patterns.width + label_size // 3)
        inputs_size = patterns.width * (number_size + len(", "))
        size += len(patterns) * (_BYTES_PER_PATTERN + label_size + inputs_size)
    # A tenth is left for the other keys.
    return values < 0.9 * limits.YAML_VALUES and size < 0.9 * limits.SCENARIO_BYTES


def scenario_text(settings: Mapping[str, object]) -> str:
    lines = (line for key in SETTINGS for line in yaml_writer.block(key, settings.get(key), None))
    return "".join(f"{line}\n" for line in lines)


def _data_written_out(document: Document) -> dict[str, object]:
    """The keys that make a scenario stand without its data files. None if they are too large."""
    scenario = document.scenario
    control = [scenario.control] if isinstance(scenario.control, Patterns) else []
    if scenario.generate or not fit_in_a_scenario(scenario.patterns, *control):
        return {}
    implied = {
        key: value for key, value in document.implied_by_data.items() if key not in document.values
    }
    return implied | {"data": None, "patterns": scenario.patterns, "control": scenario.control}


def saved_text(document: Document, folder: Path) -> str:
    """The file with the edits in it, to be stored in `folder`."""
    written, starts = document.written
    settings = dict(document.values)
    problem = document.problem
    if isinstance(settings.get("weights"), GivenWeights) and settings["weights"].loose:
        settings["weights"] = problem.shape.given(problem.given_start)
    if settled := document.settled_data:
        settings["data"] = settled
    if for_data.are_used(problem.scenario) and "rate" in settings:
        settings["defaults"] = "data"  # A rate in a file would otherwise end them.
    if document.bundled and document.changes_run:
        # The lesson and the description tell of the original run.
        for key in {"notes", "description"} - set(document.edits):
            settings.pop(key, None)
    same_folder = absolute(folder).resolve() == absolute(document.path.parent).resolve()
    moved = document.text is None or not same_folder
    if moved and not all(map(os.path.exists, named_files(settings))):
        settings |= _data_written_out(document)
    changed = [
        key
        for key in SETTINGS
        if settings.get(key) != written.get(key)
        or (moved and isinstance(settings.get(key), DataSpec | Path))
    ]
    text = document.text or ""
    lines = text.split("\n")
    if any(not lines[min(start, len(lines)) - 1][:1].isalpha() for start in starts.values()):
        # Written in braces or indented: there are no whole lines to replace.
        text = yaml_writer.only_comments(text)
        starts = {}
        changed = list(SETTINGS)
    rewritten = yaml_writer.with_dependants(text, starts, changed)
    blocks = {
        key: yaml_writer.block(key, settings.get(key), folder)
        for key in SETTINGS
        if key in rewritten
    }
    text = yaml_writer.splice(text, starts, blocks)
    if len(text.encode(errors="replace")) > limits.SCENARIO_BYTES:
        raise Fault("file_size", limit=limits.SCENARIO_BYTES // 2**20)
    return text


def replay_text(document: Document) -> str:
    """A scenario that gives this very run, standing alone unless its data is very large."""
    scenario = document.scenario
    problem = document.problem
    settings = document.scale_kept().values | {"title": scenario.title}
    if settings.get("weights", "random") != "random":
        settings["weights"] = problem.shape.given(problem.given_start)
    if problem.rule.smooth:
        settings["rate"] = problem.rate
    if settled := document.settled_data:
        settings["data"] = settled
    if document.changes_run:
        settings.pop("notes", None)
    return scenario_text(settings | _data_written_out(document))
