"""A scenario as the user has it: a file's text, and the changes made since it was opened."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.methods import METHODS
from perceptron_tui.engine.patterns import Patterns
from perceptron_tui.engine.problem import Problem, prepare
from perceptron_tui.engine.scenario import GivenWeights, Scenario
from perceptron_tui.files import dumping, limits, values
from perceptron_tui.files.data import DataSpec, Reading, read_companion, read_data
from perceptron_tui.files.disk import read_text
from perceptron_tui.files.nodes import parse_yaml
from perceptron_tui.files.settings import SETTINGS, read_setting, setting_name, typed_setting

SCENARIO_SUFFIXES = (".yaml", ".yml", ".json")
_INLINE_VALUES = 100_000


@lru_cache(maxsize=8)
def _parse(text: str, folder: Path) -> tuple[dict[str, object], dict[str, int]]:
    """Each key's value, and its line."""
    root = parse_yaml(text)
    if root.empty:
        return {}, {}
    if not isinstance(root.value, dict):
        raise root.fault(
            "yaml_colon" if ":" in str(root.value)[:40] and root.plain else "not_a_scenario"
        )
    nodes = values.pairs(root, list(SETTINGS), "")
    found = {key: read_setting(key, node, folder) for key, node in nodes.items()}
    return found, {key: node.line for key, node in nodes.items()}


@dataclass(frozen=True, eq=False)
class Document:
    path: Path
    text: str | None
    """`None` for a data file that was opened by itself."""
    bundled: bool = False
    edits: Mapping[str, object] = field(default_factory=dict)
    """`None` puts a key back to its default."""

    @classmethod
    def open(cls, path: Path) -> "Document":
        is_scenario = path.suffix.lower() in SCENARIO_SUFFIXES
        if not is_scenario:
            return cls(path, None)
        # Text pasted from slides or a web page has no-break spaces, which YAML takes for letters.
        return cls(path, read_text(path, limits.SCENARIO_BYTES).replace("\xa0", " "))

    @property
    def _written(self) -> tuple[dict[str, object], dict[str, int]]:
        if self.text is None:
            return {"data": DataSpec(self.path)}, {}
        try:
            return _parse(self.text, self.path.parent)
        except Fault as fault:
            raise fault.at(self.path) from None

    @cached_property
    def values(self) -> dict[str, Any]:
        """The keys that are set. The file's own give way to edits that would conflict."""
        written, edits = dict(self._written[0]), self.edits
        if "rule" in edits and edits["rule"] != written.get("rule", "perceptron"):
            method = METHODS[str(edits["rule"] or "perceptron")]
            unfit = [k for k, choices in method.choices.items() if written.get(k) not in choices]
            for key in (*method.ignores, *unfit):
                written.pop(key, None)
        if edits.get("stop") == "limit":
            written.pop("tolerance", None)
        if "patterns" in edits or "data" in edits:
            written.pop("data" if "patterns" in edits else "patterns", None)
        weights = written.get("weights")
        if isinstance(weights, GivenWeights) and any(SETTINGS[key].reshapes for key in edits):
            written["weights"] = replace(weights, loose=True)
        return {key: value for key, value in (written | dict(edits)).items() if value is not None}

    @property
    def changes_run(self) -> bool:
        return any(not SETTINGS[key].cosmetic for key in self.edits)

    def edited(self, **changes: object) -> "Document":
        edits, written = dict(self.edits), self._written[0]
        weights = edits.get("weights")
        if isinstance(weights, GivenWeights) and any(SETTINGS[key].reshapes for key in changes):
            edits["weights"] = replace(weights, loose=True)
        edits |= changes
        return replace(self, edits={k: v for k, v in edits.items() if v != written.get(k)})

    def typed(self, key: str, text: str) -> "Document":
        """With one key set as in `--set`. `data.target` and `weights.w1` set part of a key."""
        key, _, inner = key.strip().partition(".")
        key, text = setting_name(key), text.strip()
        if inner and key == "weights":
            return self._with_weight(inner.casefold(), text)
        if inner and key == "data":
            listed = inner in ("target", "ignore", "keep") and not text.startswith("[")
            parts = [part.strip() for part in text.split(",") if part.strip()] if listed else text
            text = f"{{{inner}: {text if text.startswith('[') else dumping.flow(parts or None)}}}"
        elif inner:
            setting_name(f"{key}.{inner}")
        value = typed_setting(key, text)
        if isinstance(value, DataSpec):
            old = self.values.get("data", DataSpec())
            value = (
                replace(old, **{inner: getattr(value, inner)})
                if inner in vars(old)
                else old.amended(value)
            )
        return self.edited(**{key: value})

    def _with_weight(self, name: str, text: str) -> "Document":
        shape = self.problem.shape
        weights = shape.by_name(self.problem.given_start)
        neuron, _, own = name.rpartition(".")
        if own not in weights.get(neuron, ()):
            wanted = [shape.name(j, i) for j, i in shape.slots]
            raise Fault("weights_names", "weights", found=[name], wanted=wanted)
        weights[neuron][own] = values.number(parse_yaml(text))
        return self.edited(weights=GivenWeights(weights))

    @cached_property
    def reading(self) -> Reading | None:
        spec = self.values.get("data")
        if spec is None:
            return None
        if spec.file is None:
            raise self.located(Fault("wants_form", "data", form="{file: data.csv}"))
        try:
            # With no bias of its own, the neuron needs the file's constant column.
            return read_data(spec, keep_bias=self.values.get("bias") == 0)
        except Fault as fault:
            if fault.code == "missing" and self.text is not None:
                raise self.located(Fault("data_missing", "data", file=spec.file)) from None
            raise

    @cached_property
    def scenario(self) -> Scenario:
        given = dict(self.values)
        if ("data" in given) == ("patterns" in given):
            raise self.located(
                Fault("both_sources", "data") if "data" in given else Fault("no_patterns")
            )
        if reading := self.reading:
            del given["data"]
            given = {"patterns": reading.patterns, "names": reading.names} | given
        given.setdefault("title", {"": self.path.name if self.text is None else self.path.stem})
        control = given.pop("control", None)
        scenario = Scenario(**given)
        for key in METHODS[scenario.rule].ignores:
            if key in given:
                raise self.located(Fault("ignored", key, key=key, rule=scenario.rule))
        if isinstance(control, Path):
            if not control.exists():
                raise self.located(Fault("data_missing", "control", file=control))
            control = read_companion(control, scenario.input_names, reading, True).patterns
        return replace(scenario, control=control)

    @cached_property
    def problem(self) -> Problem:
        try:
            return prepare(self.scenario)
        except Fault as fault:
            raise self.located(fault) from None

    def checked(self) -> "Document":
        """Itself, having read its files and found that it can be trained. Otherwise a `Fault`."""
        assert self.problem
        return self

    def located(self, fault: Fault) -> Fault:
        """A fault of a setting, placed at its line unless the user has just changed it."""
        lines = self._written[1]
        if fault.setting == "patterns" and "data" in self.values:
            fault.setting = ""
            return fault.at(self.values["data"].file)
        line = 0 if fault.setting in self.edits else lines.get(fault.setting, 0)
        return fault.at(self.path.stem if self.bundled else self.path, line)

    def new_inputs(self, path: Path) -> Patterns:
        return read_companion(path, self.scenario.input_names, self.reading, False).patterns

    # Writing

    def saved_text(self, folder: Path) -> str:
        """The file with the edits in it, to be stored in `folder`."""
        written, starts = self._written
        now = dict(self.values)
        if isinstance(now.get("weights"), GivenWeights) and now["weights"].loose:
            now["weights"] = self.problem.shape.given(self.problem.given_start)
        if self.bundled and self.changes_run:
            # The lesson and the description tell of the original run.
            now = {
                k: v for k, v in now.items() if k not in ("notes", "description") or k in self.edits
            }
        moved = self.text is None or folder.resolve() != self.path.parent.resolve()
        changed = [
            key
            for key in SETTINGS
            if now.get(key) != written.get(key)
            or (moved and isinstance(now.get(key), DataSpec | Path))
        ]
        text, lines = self.text or "", (self.text or "").split("\n")
        if any(not lines[start - 1][:1].isalpha() for start in starts.values()):
            # Written in braces or indented: there are no whole lines to replace.
            text, starts, changed = dumping.only_comments(text), {}, list(SETTINGS)
        return dumping.splice(
            text, starts, {k: dumping.block(k, now.get(k), folder) for k in changed}
        )

    def replay_text(self) -> str:
        """A scenario that gives this very run, standing alone unless its data is very large."""
        scenario = self.scenario
        now = self.values | {"title": scenario.title}
        if now.get("weights", "random") != "random":
            now["weights"] = self.problem.shape.given(self.problem.given_start)
        if self.problem.method.smooth:
            now["rate"] = self.problem.rate
        if self.changes_run:
            now.pop("notes", None)
        if (
            len(scenario.patterns) * (scenario.patterns.width + 5) < 4 * _INLINE_VALUES
            or "data" not in now
        ):
            now |= {"data": None, "patterns": scenario.patterns, "names": scenario.names or None}
            if (
                isinstance(scenario.control, Patterns)
                and len(scenario.control) * scenario.control.width < _INLINE_VALUES // 2
            ):
                now["control"] = scenario.control
        return scenario_text(now)


def scenario_text(settings: Mapping[str, object]) -> str:
    return "".join(
        f"{line}\n" for k in SETTINGS for line in dumping.block(k, settings.get(k), None)
    )
