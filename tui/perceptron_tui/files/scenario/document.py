"""A scenario as the user has it: a file's text, and the changes made since it was opened."""

import os
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import perceptron_tui.engine.settings.records.data_defaults as for_data
from perceptron_tui.engine import limits
from perceptron_tui.engine.data.scenario import GivenWeights, Scenario
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.problem import Problem, prepare
from perceptron_tui.engine.settings import values
from perceptron_tui.engine.settings.keys import ignored_by, scenario_of, targets_wanted
from perceptron_tui.engine.settings.records import record_of
from perceptron_tui.files.datasets.spec import DataSpec
from perceptron_tui.files.disk import absolute, read_text
from perceptron_tui.files.scenario import yaml_writer
from perceptron_tui.files.scenario.keys import SETTINGS, read_setting, setting_name, typed_setting
from perceptron_tui.files.scenario.yaml_tree import parse_yaml

if TYPE_CHECKING:  # The readers of data files are imported on first use.
    from perceptron_tui.files.datasets.reading import Reading
    from perceptron_tui.files.scenario.saved_run import SavedRun

SCENARIO_SUFFIXES = (".yaml", ".yml", ".json")


@lru_cache(maxsize=8)
def _parse(text: str, folder: Path) -> tuple[dict[str, object], dict[str, int]]:
    root = parse_yaml(text)
    if root.empty:
        return {}, {}
    if not isinstance(root.value, dict):
        lacks_a_space = root.plain and ":" in str(root.value)[:40]  # As in rate:1
        raise root.fault("yaml_colon" if lacks_a_space else "not_a_scenario")
    if "tasks" in root.value:
        raise root.value["tasks"].fault("is_a_chapter")
    nodes = values.pairs(root, list(SETTINGS), "")
    found = {key: read_setting(key, node, folder) for key, node in nodes.items()}
    return found, {key: node.line for key, node in nodes.items()}


_SOURCES = ("patterns", "data", "generate")
"""The keys that give patterns, of which a scenario has just one."""


def _reshapes(edits: Mapping[str, object]) -> bool:
    """Could these edits change how many weights there are?"""
    return any(setting.reshapes for key, setting in SETTINGS.items() if key in edits)


def _without(settings: Mapping[str, object], keys: Collection[str]) -> dict[str, object]:
    return {key: value for key, value in settings.items() if key not in keys}


def _unfit_for_rule(written: Mapping[str, object], new_rule: object) -> list[str]:
    """The keys of a file that do not carry over when the user chooses another rule."""
    rule = record_of(new_rule)
    old = record_of(written.get("rule"))
    unfit = [key for key, choices in rule.choices.items() if written.get(key) not in choices]
    if isinstance(written.get("order"), tuple) and rule.presenting == old.presenting:
        unfit.remove("order")
    if rule.smooth or old.smooth:  # A rate that suits one rule can make another diverge.
        unfit.append("rate")
    return [*ignored_by(rule), *unfit]


def _data_option_yaml(option: str, text: str) -> str:
    """The YAML for `--set data.OPTION=TEXT`."""
    if text.startswith("["):
        value = text
    elif option in ("target", "ignore", "keep"):
        columns = [part.strip() for part in text.split(",") if part.strip()]
        value = yaml_writer.flow(columns or None)
    else:
        value = yaml_writer.flow(text or None)
    return f"{{{option}: {value}}}"


def _lost_a_backslash(fault: Fault) -> bool:
    r"""YAML reads the path "C:\temp" with a tab in it, and Windows calls such a name invalid."""
    return fault.code in ("missing", "system") and not fault.file.isprintable()


@dataclass(frozen=True, eq=False)
class Document:
    path: Path
    text: str | None
    """`None` for a data file that was opened by itself."""
    bundled: bool = False
    edits: Mapping[str, object] = field(default_factory=dict)
    """`None` puts a key back to its default."""
    readings: dict[object, "Reading"] = field(default_factory=dict)
    """Shared with edited copies, so that an edit never reads a file again and finds it changed."""
    saved_runs: dict[str, "SavedRun"] = field(default_factory=dict)
    """The files that `weights` has named, by their real paths. They are shared in the same way."""

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle leaves out all that is worked out from these."""
        return Document, (self.path, self.text, self.bundled, self.edits, self.readings)

    @classmethod
    def open(cls, path: Path) -> "Document":
        is_scenario = path.suffix.lower() in SCENARIO_SUFFIXES
        if not is_scenario:
            return cls(path, None)
        # Text pasted from slides or a web page has no-break spaces, which YAML takes for letters.
        return cls(path, read_text(path, limits.SCENARIO_BYTES).replace("\xa0", " "))

    @property
    def written(self) -> tuple[dict[str, object], dict[str, int]]:
        """The file's own keys: each one's value, and its line."""
        if self.text is None:
            return {"data": DataSpec(self.path)}, {}
        try:
            return _parse(self.text, self.path.parent)
        except Fault as fault:
            raise fault.at(self.path) from None

    @cached_property
    def values(self) -> dict[str, Any]:
        """The keys that are set. The file's own give way to edits that would conflict."""
        written = dict(self.written[0])
        edits = self.edits
        if "rule" in edits and edits["rule"] != written.get("rule", "perceptron"):
            written = _without(written, _unfit_for_rule(written, edits["rule"]))
        if edits.get("weight_range"):
            written.pop("weights", None)
        if edits.get("noise") is not None and isinstance(written.get("probe"), tuple):
            del written["probe"]
        if isinstance(edits.get("probe"), tuple):
            written.pop("noise", None)
        if edits.get("stop") == "limit":
            written.pop("tolerance", None)
        if any(edits.get(key) for key in _SOURCES):
            written = _without(written, _SOURCES)
        if edits.get("generate") and "generate" not in self.written[0]:
            written = _without(written, ("names", "grid", "control"))
        weights = written.get("weights")
        if isinstance(weights, GivenWeights) and _reshapes(edits):
            written["weights"] = replace(weights, loose=True)
        merged = written | dict(edits)
        if saved := self.saved_run:
            # Its settings give way to those that were chosen along with it, or since.
            chosen = edits if "weights" in edits else merged
            implied = saved.settings_for(record_of(merged.get("rule")))
            merged = {**merged, **implied, **chosen, "weights": saved.weights}
        return {key: value for key, value in merged.items() if value is not None}

    @property
    def saved_run(self) -> "SavedRun | None":
        """The run whose final weights are the start, if `weights` names a file."""
        written = None if self.edits.get("weight_range") else self.written[0].get("weights")
        path = self.edits.get("weights", written)
        if not isinstance(path, Path):
            return None
        from perceptron_tui.files.scenario.saved_run import SavedRun

        real_path = os.path.realpath(absolute(path))
        if real_path not in self.saved_runs:
            try:
                self.saved_runs[real_path] = SavedRun.read(path)
            except Fault as fault:
                if fault.code == "missing" and "weights" not in self.edits:
                    raise self.located(Fault("data_missing", "weights", file=path)) from None
                raise
        return self.saved_runs[real_path]

    @property
    def changes_run(self) -> bool:
        return any(key not in SETTINGS or not SETTINGS[key].cosmetic for key in self.edits)

    def edited(self, **changes: object) -> "Document":
        edits = dict(self.edits)
        written = self.written[0]
        weights = edits.get("weights")
        if isinstance(weights, GivenWeights) and _reshapes(changes):
            edits["weights"] = replace(weights, loose=True)
        if any(changes.get(key) for key in _SOURCES):
            edits.pop("generate", None)
        edits |= changes
        # Under another rule the file's value may have been dropped, so repeating it is an edit.
        same_rule = edits.get("rule", written.get("rule")) == written.get("rule")
        needless = [
            key
            for key, value in edits.items()
            if value == written.get(key) and (same_rule or value is None)
        ]
        if isinstance(edits.get("weights"), Path):  # Repeating a value keeps it from the run's.
            needless = []
        return replace(self, edits=_without(edits, needless))

    def typed(self, key: str, text: str) -> "Document":
        """With one key set as in `--set`. `data.target` or `weights.w1` sets part of a key."""
        key, _, inner = key.strip().partition(".")
        key = setting_name(key)
        text = text.strip()
        if inner and key == "weights":
            return self._with_weight(inner.casefold(), text)
        if inner and key in ("notation", "marks"):
            part = typed_setting(key, f"{{{inner}: {text}}}")
            assert isinstance(part, Mapping)
            return self.edited(**{key: {**self.values.get(key, {}), **part}})
        if inner and key == "data":
            text = _data_option_yaml(inner, text)
        elif inner:
            setting_name(f"{key}.{inner}")  # There is no such key, so this raises the fault.
        return self.with_value(key, typed_setting(key, text), inner)

    def with_value(self, key: str, value: object, inner: str = "") -> "Document":
        """Options for reading a data file are added to those that it has."""
        if isinstance(value, DataSpec):
            old = self.values.get("data", DataSpec())
            if inner in vars(old):
                value = replace(old, **{inner: getattr(value, inner)})
            else:
                value = old.amended(value)
        return self.edited(**{key: value})

    def _with_weight(self, name: str, text: str) -> "Document":
        shape = self.problem.shape
        weights = shape.by_name(self.problem.given_start)
        neuron, _, weight = name.rpartition(".")
        if weight not in weights.get(neuron, ()):
            wanted = [shape.name(j, i) for j, i in shape.slots]
            raise Fault("weights_names", "weights", found=[name], wanted=wanted)
        weights[neuron][weight] = values.number(parse_yaml(text))
        return self.ready_for_weights().edited(weights=GivenWeights(weights))

    def scale_kept(self) -> "Document":
        """With the defaults for its data written in, which giving a rate or weights would end."""
        problem = self.problem
        kept = self.edited(scale=problem.scale) if problem.scaled_unasked else self
        if for_data.are_used(problem.scenario):
            kept = kept.edited(defaults="data")
        if problem.coding.scales:
            kept = replace(kept, edits={**kept.edits, "targets": "scaled"})
        return kept

    def ready_for_weights(self) -> "Document":
        """With the defaults written in that would change if the starting weights were given."""
        problem = self.problem
        kept = self.scale_kept()
        if saved := self.saved_run:
            implied = saved.settings_for(type(problem.rule))
            kept = kept.edited(**{key: self.values.get(key) for key in implied})
        recoded = problem.rule.coding(replace(problem.scenario, weights="zeros"))
        return kept if recoded.low == problem.coding.low else kept.edited(outputs=problem.outputs)

    def _read(self, key: object, read: Callable[[], "Reading"]) -> "Reading":
        if key not in self.readings:
            self.readings[key] = read()
        return self.readings[key]

    @cached_property
    def reading(self) -> "Reading | None":
        spec = self.values.get("data")
        if spec is None:
            return None
        if spec.file is None:
            raise self.located(Fault("wants_form", "data", form="{file: data.csv}"))
        from perceptron_tui.files.datasets.reading import read_data

        # With no bias of its own, the neuron needs the file's constant column.
        keep_bias = self.values.get("bias") == 0
        wanted = targets_wanted(self.values)
        try:
            return self._read((spec, keep_bias, wanted), lambda: read_data(spec, keep_bias, wanted))
        except Fault as fault:
            if self.text is not None and _lost_a_backslash(fault):
                raise self.located(Fault("yaml_backslash", "data")) from None
            if fault.code == "missing" and self.text is not None:
                raise self.located(Fault("data_missing", "data", file=fault.file)) from None
            raise

    @property
    def settled_data(self) -> DataSpec | None:
        """Its `data`, with the guesses written in. What is stored must not change with them."""
        try:
            return self.reading.settled if self.reading else None
        except Fault:  # The file has gone since, or has yet to be read rightly.
            return None

    @property
    def implied_by_data(self) -> dict[str, Any]:
        """The keys that its data file stands for, unless they are set."""
        if not (reading := self.reading):
            return {}
        implied: dict[str, Any] = {"patterns": reading.patterns}
        if reading.names:
            implied["names"] = reading.names
        if reading.grid:
            implied["grid"] = reading.grid
        record = record_of(self.values.get("rule"))
        if reading.numbered_pictures and "targets" not in ignored_by(record):
            implied["targets"] = "classes"
        if reading.picture and "probe" in record.options:  # As memories, pictures are ±1.
            implied["outputs"] = "bipolar"
        return implied

    @property
    def has_rate_for_network(self) -> bool:
        """Its file gives backpropagation a rate, which was chosen for the textbook's defaults."""
        return all(
            keys.get("rule") == "backprop" and "rate" in keys
            for keys in (self.written[0], self.values)
        )

    @cached_property
    def scenario(self) -> Scenario:
        given = dict(self.values)
        sources = [key for key in _SOURCES if key in given]
        if not sources and ("weights" not in given or "control" in given):
            raise self.located(Fault("no_patterns"))
        if len(sources) > 1:
            raise self.located(Fault("both_sources", sources[-1]))
        if self.reading:
            del given["data"]
            given = self.implied_by_data | given
        if self.has_rate_for_network:
            given.setdefault("defaults", "textbook")
        given.setdefault("title", {"": self.path.name if self.text is None else self.path.stem})
        if isinstance(given.get("control"), Path) and "generate" in given:
            raise self.located(Fault("generated_control", "control"))
        if isinstance(given.get("control"), Path):
            names = Scenario(given["patterns"], names=given.get("names", ())).input_names
            given["control"] = self._control_reading(given["control"], names).patterns
        try:
            return scenario_of(given)
        except Fault as fault:
            raise self.located(fault) from None

    def _control_reading(self, path: Path, names: tuple[str, ...]) -> "Reading":
        from perceptron_tui.files.datasets.control_file import read_companion

        try:
            return self._read(
                (path, names, self.reading),
                lambda: read_companion(path, names, (), self.reading, labelled=True),
            )
        except Fault as fault:
            if self.text is not None and _lost_a_backslash(fault):
                raise self.located(Fault("yaml_backslash", "control")) from None
            if fault.code == "missing":
                raise self.located(Fault("data_missing", "control", file=path)) from None
            raise

    @property
    def control_reading(self) -> "Reading | None":
        path = self.values.get("control")
        if not isinstance(path, Path):
            return None
        return self._control_reading(path, self.scenario.input_names)

    @cached_property
    def problem(self) -> Problem:
        saved = self.saved_run
        try:
            problem = prepare(self.scenario)
        except Fault as fault:
            if saved and fault.code == "weights_names":
                fault = Fault("saved_shape", **fault.facts).at(saved.path)
            raise self.located(fault) from None
        if saved:
            saved.check_scaling(problem)
        return problem

    def checked(self) -> "Document":
        """Itself, having read its files and found that it can be trained. Otherwise a `Fault`."""
        assert self.problem
        return self

    def located(self, fault: Fault) -> Fault:
        """A fault of a setting, placed at its line unless the user has just changed it."""
        lines = self.written[1]
        if fault.setting == "patterns" and "data" in self.values:
            fault.setting = ""
            return fault.at(self.values["data"].file)
        if fault.code == "control_class" and isinstance(self.values.get("control"), Path):
            fault.setting = ""
            return fault.at(self.values["control"])
        line = 0 if fault.setting in self.edits else lines.get(fault.setting, 0)
        return fault.at(self.path.stem if self.bundled else self.path, line)

    def new_inputs(self, path: Path) -> "Reading":
        """A file of inputs to classify, read to match the training patterns."""
        from perceptron_tui.files.datasets.control_file import read_companion

        names = self.scenario.input_names
        labels = self.scenario.patterns.sizes
        return read_companion(path, names, labels, self.reading, labelled=False)
