"""A document as the text of a scenario file."""

import os
from collections.abc import Mapping
from pathlib import Path

from perceptron_tui.engine import limits
from perceptron_tui.engine.data.patterns import Patterns
from perceptron_tui.engine.data.scenario import GivenWeights
from perceptron_tui.engine.faults import Fault
from perceptron_tui.files.datasets.spec import DataSpec
from perceptron_tui.files.disk import absolute
from perceptron_tui.files.scenario import yaml_writer
from perceptron_tui.files.scenario.document import Document
from perceptron_tui.files.scenario.keys import SETTINGS, named_files


def fit_in_a_scenario(*lists: Patterns) -> bool:
    """Would a scenario file that lists these patterns be within the limits? It errs towards no."""
    values = size = 0
    for patterns in lists:
        peak = max(max(map(max, patterns.rows)), -min(map(min, patterns.rows)))
        digits = len(str(max(peak, patterns.unit))) + 2
        label = max((len(yaml_writer.flow(label).encode()) for label in patterns.sizes), default=0)
        values += len(patterns) * (patterns.width + 5 + label // 3)
        size += len(patterns) * (27 + label + patterns.width * (digits + 2))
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
    implied = {k: v for k, v in document.implied_by_data.items() if k not in document.values}
    return implied | {"data": None, "patterns": scenario.patterns, "control": scenario.control}


def saved_text(document: Document, folder: Path) -> str:
    """The file with the edits in it, to be stored in `folder`."""
    (written, starts) = document.written
    now = dict(document.values)
    problem = document.problem
    if isinstance(now.get("weights"), GivenWeights) and now["weights"].loose:
        now["weights"] = problem.shape.given(problem.given_start)
    if settled := document.settled_data:
        now["data"] = settled
    if document.bundled and document.changes_run:
        # The lesson and the description tell of the original run.
        for key in {"notes", "description"} - set(document.edits):
            now.pop(key, None)
    moved = document.text is None or (
        absolute(folder).resolve() != absolute(document.path.parent).resolve()
    )
    if moved and not all(map(os.path.exists, named_files(now))):
        now |= _data_written_out(document)
    changed = [
        key
        for key in SETTINGS
        if now.get(key) != written.get(key) or (moved and isinstance(now.get(key), DataSpec | Path))
    ]
    text = document.text or ""
    lines = text.split("\n")
    if any(not lines[min(start, len(lines)) - 1][:1].isalpha() for start in starts.values()):
        # Written in braces or indented: there are no whole lines to replace.
        text = yaml_writer.only_comments(text)
        starts = {}
        changed = list(SETTINGS)
    anew = yaml_writer.with_dependants(text, starts, changed)
    text = yaml_writer.splice(
        text, starts, {k: yaml_writer.block(k, now.get(k), folder) for k in SETTINGS if k in anew}
    )
    if len(text.encode(errors="replace")) > limits.SCENARIO_BYTES:
        raise Fault("file_size", limit=limits.SCENARIO_BYTES // 2**20)
    return text


def replay_text(document: Document) -> str:
    """A scenario that gives this very run, standing alone unless its data is very large."""
    scenario = document.scenario
    problem = document.problem
    now = document.scale_kept().values | {"title": scenario.title}
    if now.get("weights", "random") != "random":
        now["weights"] = problem.shape.given(problem.given_start)
    if problem.learner.smooth:
        now["rate"] = problem.rate
    if settled := document.settled_data:
        now["data"] = settled
    if document.changes_run:
        now.pop("notes", None)
    return scenario_text(now | _data_written_out(document))
