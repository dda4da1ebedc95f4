"""A file that `run --format json` wrote, as the start of another run."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from perceptron_tui.engine import limits
from perceptron_tui.engine.analysis.network import NETWORK_KEYS, scalings
from perceptron_tui.engine.data.exact_text import exact_text
from perceptron_tui.engine.data.scenario import GivenWeights
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.problem import Problem
from perceptron_tui.engine.settings import forms
from perceptron_tui.engine.settings.keys import SETTINGS, ignored_by
from perceptron_tui.engine.settings.node import Node
from perceptron_tui.engine.settings.records.record import Record
from perceptron_tui.files.disk import blamed, read_text

_STEPS_START = '\n "trace": ['
"""What follows this is most of the file, and is not needed."""
_TINY = 1e-30
"""A smaller double can have more decimals than a scenario's numbers may."""


def _number_text(text: str) -> str:
    """Numbers stay text, as in YAML, so that they are read exactly."""
    value = float(text)
    return f"{value:.{limits.DIGITS}f}" if "e" in text and abs(value) < _TINY else text


@dataclass(frozen=True, eq=False)
class SavedRun:
    path: Path
    facts: Mapping[str, Any]
    """The file's `weights` and `network`, with every number as text."""

    @classmethod
    def read(cls, path: Path) -> "SavedRun":
        text = read_text(path, limits.DATA_BYTES)
        results, has_steps, _ = text.partition(_STEPS_START)
        if has_steps and '\n "weights": ' in results and '\n "network": ' in results:
            text = results.removesuffix(",") + "}"
        try:
            found = json.loads(text, parse_int=str, parse_float=_number_text)
        except (ValueError, RecursionError) as error:
            raise Fault("not_a_run").at(path, getattr(error, "lineno", 0)) from None
        with blamed(path):
            if not isinstance(found, dict) or not isinstance(found.get("weights"), dict):
                raise Fault("not_a_run")
            if found.get("outcome") == "diverged":
                raise Fault("saved_diverged")
            if "network" not in found and found.get("scale", "none") != "none":
                raise Fault("saved_scaling_unknown")
            network = found.get("network", {})
            if not isinstance(network, dict):
                raise Fault("not_a_run")
        return cls(path, {"weights": found["weights"], "network": network})

    @cached_property
    def weights(self) -> GivenWeights:
        with blamed(self.path):
            weights = forms.weights(Node.of(self.facts["weights"]))
        assert isinstance(weights, GivenWeights)
        return weights

    @cached_property
    def _hidden(self) -> tuple[int, ...]:
        """Working back from the outputs: a layer has a neuron for each weight that it feeds."""
        neurons = list(self.weights.values.values())
        unplaced = sum(name.startswith("h") for name in self.weights.values)
        sizes: list[int] = []
        while 0 < unplaced < len(neurons):
            size = len(neurons[unplaced].keys() - {"w0"})
            if not 0 < size <= unplaced:
                raise Fault("not_a_run").at(self.path)
            sizes.insert(0, size)
            unplaced -= size
        return tuple(sizes)

    def settings_for(self, rule: type[Record]) -> dict[str, object]:
        """The settings that its weights go with, of those that this rule can take."""
        if self._hidden and "hidden" not in rule.uses:
            raise Fault("saved_hidden", rule=rule.name).at(self.path)
        network = {"hidden": self._hidden or None} | self.facts["network"]
        ignored = ("rule", *ignored_by(rule))
        settings = {}
        for key in NETWORK_KEYS:
            if key in ignored or key not in network:
                continue
            with blamed(self.path):
                value = (SETTINGS | rule.own_keys())[key].read(key, Node.of(network[key]))
            last = value[-1] if isinstance(value, tuple) and value else value
            is_unfit = key in rule.choices and last not in rule.choices[key]
            if not is_unfit and not (key == "hidden" and not value):
                settings[key] = value
        return settings

    def check_scaling(self, problem: Problem) -> None:
        """Weights mean nothing for inputs or targets that are scaled in another way."""
        network = self.facts["network"]
        scale = network.get("scale", "none")
        if scale != problem.scale:
            raise Fault("saved_scale", saved=scale, scale=problem.scale).at(self.path)
        here = {
            name: [list(map(exact_text, numbers)) for numbers in scaling]
            for name, scaling in scalings(problem).items()
        }
        if here["input_scaling"] != network.get("input_scaling", []):
            raise Fault("saved_inputs").at(self.path)
        if here["target_scaling"] != network.get("target_scaling", []):
            raise Fault("saved_targets").at(self.path)
