"""Every key of a scenario, declared once. The loader, `--set` and the form all follow this."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from perceptron_tui.engine import limits
from perceptron_tui.engine.faults import Fault
from perceptron_tui.engine.methods import METHODS
from perceptron_tui.files.datasets.reading import DataSpec
from perceptron_tui.files.scenario import values
from perceptron_tui.files.scenario.yaml_tree import Node, parse_yaml


@dataclass(frozen=True)
class Setting:
    reader: Callable[[Node], object] | None = None
    """`None` for a setting that is just one of its `choices`."""
    choices: tuple[str, ...] = ()
    cosmetic: bool = False
    """It does not change the run."""
    reshapes: bool = False
    """It can change which weights there are."""

    def read(self, node: Node) -> object:
        return self.reader(node) if self.reader else values.choice(node, self.choices)


SETTINGS = {
    "title": Setting(values.text, cosmetic=True),
    "description": Setting(values.text, cosmetic=True),
    "names": Setting(values.names, cosmetic=True),
    "weights": Setting(values.weights),
    "rate": Setting(values.not_negative),
    "tie": Setting(choices=("high", "low", "undecided")),
    "outputs": Setting(choices=("binary", "bipolar")),
    "bias": Setting(values.bias, ("1", "-1", "none"), reshapes=True),
    "threshold": Setting(values.number),
    "band": Setting(values.not_negative),
    "update": Setting(choices=("error", "target", "output")),
    "batch": Setting(values.flag, ("false", "true")),
    "order": Setting(values.order, ("cyclic", "shuffle", "restart")),
    "stop": Setting(choices=("clean-epoch", "clean-run", "limit")),
    "max_epochs": Setting(values.whole(1, limits.EPOCHS)),
    "max_steps": Setting(values.whole(1, 10**15)),
    "seed": Setting(values.whole(0, 10**18)),
    "arithmetic": Setting(choices=("exact", "float")),
    "decimals": Setting(values.whole(0, 20), cosmetic=True),
    "rule": Setting(choices=tuple(METHODS), reshapes=True),
    "activation": Setting(choices=("step", "linear", "sigmoid")),
    "hidden": Setting(values.hidden, reshapes=True),
    "tolerance": Setting(values.not_negative),
    "products": Setting(values.products, reshapes=True),
    "positive": Setting(values.label, reshapes=True),
    "negative": Setting(values.label, reshapes=True),
    "targets": Setting(choices=("classes", "numbers"), reshapes=True),
    "control": Setting(values.control),
    "scale": Setting(choices=("none", "standard", "minmax")),
    "grid": Setting(values.grid, cosmetic=True),
    "notes": Setting(values.notes, cosmetic=True),
    "data": Setting(values.data, reshapes=True),
    "patterns": Setting(values.patterns, reshapes=True),
}


def read_setting(key: str, node: Node, folder: Path) -> object:
    """`None` means the default. Paths are taken as relative to `folder`."""
    if node.empty or (node.value == "none" and key in ("max_steps", "products", "grid")):
        return None
    try:
        value = SETTINGS[key].read(node)
    except Fault as fault:
        fault.setting, fault.line = key, fault.line or node.line
        raise
    if isinstance(value, DataSpec) and value.file:
        return replace(value, file=folder / value.file)
    return folder / value if isinstance(value, Path) else value


def typed_setting(key: str, text: str) -> object:
    """A value as it is typed on the command line or in a form."""
    prose = key in ("title", "description", "positive", "negative") and not text.startswith("{")
    if key in ("names", "hidden", "grid", "order") and "," in text and not text.startswith("["):
        text = f"[{text}]"
    if key == "weights" and ":" in text and not text.startswith("{"):
        text = f"{{{text}}}"
    try:
        return read_setting(key, Node(text, 0, not text) if prose else parse_yaml(text), Path())
    except Fault as fault:
        fault.setting, fault.line = key, 0
        raise


def setting_name(key: str) -> str:
    return values.known_key(key, SETTINGS, Node("", 0))
